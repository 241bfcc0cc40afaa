//! A colour for each kind of piece in a spreadsheet.

use punchboard_game::sheet::Row;
use toml::Table;

use super::roles::Column;

/// White text can be read on each.
const COLOURS: [&str; 8] = [
    "#2b5f8a", "#a8432f", "#2e6b4f", "#6b448c", "#96601a", "#1f6f78", "#9a3a62", "#4d5566",
];
/// How many kinds get a line of their own in the game file.
const MOST_COLOURS: usize = 40;
/// The lightest ground, out of 255, for white text.
const MOST_LUMA: f32 = 100.0;

/// The keys of `[vars.colours]`. A kind has one colour in every language.
pub fn by_kind(rows: &[Row], kind: Option<&Column>) -> Table {
    let (mut table, mut unused) = (Table::new(), COLOURS.into_iter().cycle());
    for row in rows {
        let names: Vec<_> = kind.into_iter().flat_map(|kind| kind.texts(row)).collect();
        let is_new = names.first().is_some_and(|name| !table.contains_key(name));
        if is_new && table.len() < MOST_COLOURS {
            let named = names.iter().find_map(|name| named_colour(name));
            let colour = named.unwrap_or_else(|| unused.next().unwrap_or_default().into());
            table.extend(names.into_iter().map(|name| (name, colour.as_str().into())));
        }
    }
    table
}

/// A deep shade of the colour that a kind such as `Red` is named after.
fn named_colour(kind: &str) -> Option<String> {
    let colour: svgtypes::Color = kind.to_lowercase().parse().ok()?;
    let muted = |channel: u8| 40.0 + 0.55 * f32::from(channel);
    let [red, green, blue] = [colour.red, colour.green, colour.blue].map(muted);
    let luma = 0.3 * red + 0.59 * green + 0.11 * blue;
    let [red, green, blue] =
        [red, green, blue].map(|channel| (channel * (MOST_LUMA / luma).min(1.0)) as u8);
    Some(format!("#{red:02x}{green:02x}{blue:02x}"))
}
