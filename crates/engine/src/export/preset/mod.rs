//! What a vendor asks for, read from TOML.

mod offers;
mod stated_offer;

use std::collections::BTreeMap;
use std::str::FromStr;

use punchboard_base::diagnostic::suggest;
use punchboard_base::files::{Bundle, Bytes};
use punchboard_base::limits;
use punchboard_base::piece::Side;
use punchboard_base::units::{Length, Size, mm};
use punchboard_game::Component;
use punchboard_render::pdf::press::{Cmyk, Standard};
use serde::Deserialize;

use self::stated_offer::StatedOffer;

const FORMAT: u32 = 1;
/// The least that a flattened face, or an extended edge, is drawn at.
pub const PRINT_DPI: u32 = 300;
const WIDEST_MARGIN: Length = mm(30.0);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Preset {
    format: u32,
    pub name: String,
    bleed: Margin,
    #[serde(default)]
    safe: Margin,
    dpi: Option<u32>,
    /// How its PDFs are made; without it, the preset is for PNG files.
    pub shop: Option<Shop>,
    #[serde(default)]
    component_bleed: BTreeMap<String, Margin>,
    #[serde(default)]
    rects: BTreeMap<String, StatedOffer<Size>>,
    #[serde(default)]
    circles: BTreeMap<String, StatedOffer<Length>>,
    #[serde(default)]
    hexes: BTreeMap<String, StatedOffer<Length>>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shop {
    pub standard: Standard,
    /// Which side of each piece comes first.
    pub first: Side,
    /// Whether a component with no backs at all still gets a page for each.
    #[serde(default)]
    pub blank_backs: bool,
    pub ink_limit: u16,
    rich_black: Option<[u8; 4]>,
    #[serde(default)]
    pub overprint_black: bool,
    /// The names of the spot colours for cuts and for folds.
    pub die_line: Option<String>,
    pub fold_line: Option<String>,
    pub punchboard: Option<Punchboard>,
}

/// The sheets of thick board that small pieces are punched from.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Punchboard {
    #[serde(deserialize_with = "parsed")]
    pub size: Size,
    /// The board that stays between a piece's bleed and the sheet's edge.
    pub edge: Margin,
    /// The board that stays between the bleeds of two pieces.
    #[serde(default)]
    pub gap: Margin,
    /// Pieces that are no cards and have no longer side than this go on them.
    #[serde(deserialize_with = "parsed")]
    pub largest: Length,
    /// The ids of the components that go on them, in place of that rule.
    pub components: Option<Vec<String>>,
}

fn parsed<'de, D: serde::Deserializer<'de>, T: FromStr<Err = String>>(
    from: D,
) -> Result<T, D::Error> {
    String::deserialize(from)?
        .parse()
        .map_err(serde::de::Error::custom)
}

/// The names of the built-in presets.
pub fn built_in_names(bundle: &Bundle) -> Vec<String> {
    let files = bundle.templates.folder("presets");
    files
        .iter()
        .filter_map(|(path, _)| Some(path.strip_suffix(".toml")?.to_owned()))
        .collect()
}

/// The file of a built-in preset.
pub fn built_in(bundle: &Bundle, name: &str) -> Result<Bytes, String> {
    let path = format!("presets/{}.toml", name.to_lowercase());
    let found = bundle.templates.iter().find(|(known, _)| *known == path);
    found.map(|(_, bytes)| bytes.clone()).ok_or_else(|| {
        let names = built_in_names(bundle);
        let hint = suggest(name, names.iter().map(String::as_str)).unwrap_or_default();
        format!("there is no preset called `{name}`; {hint}")
    })
}

impl Preset {
    /// Reads a preset's file. `name` is what an error calls it.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, String> {
        let text =
            str::from_utf8(bytes).map_err(|_| format!("{name} is not text; save it as UTF-8"))?;
        let preset: Self = toml::from_str(text).map_err(|error| format!("{name}: {error}"))?;
        let Err((key, fault)) = preset.check() else {
            return Ok(preset);
        };
        let sets_key = |line: &str| {
            line.split(['=', '.'])
                .next()
                .is_some_and(|name| name.trim().trim_matches(['"', '\'']) == key)
                || line.trim_end().ends_with(&format!(".{key}]"))
        };
        let line = text.lines().position(sets_key).unwrap_or(0) + 1;
        Err(format!("{name}:{line}: `{key}` {fault}"))
    }

    /// The first key that is out of range, and what it must be.
    fn check(&self) -> Result<(), (&str, String)> {
        let least = if self.shop.is_some() { PRINT_DPI } else { 1 };
        if self.format != FORMAT {
            return Err(("format", format!("must be {FORMAT} for this Punchboard")));
        }
        if !(least..=limits::DPI).contains(&self.dpi()) {
            return Err(("dpi", format!("must be from {least} to {}", limits::DPI)));
        }
        self.check_pixels()?;
        self.shop.as_ref().map_or(Ok(()), Shop::check)
    }

    pub fn dpi(&self) -> u32 {
        self.dpi.unwrap_or(PRINT_DPI)
    }

    pub fn bleed(&self, component: &Component) -> Length {
        self.component_bleed
            .get(&component.id)
            .unwrap_or(&self.bleed)
            .0
    }

    pub fn usual_bleed(&self) -> Length {
        self.bleed.0
    }

    /// How far text should stay from a cut.
    pub fn safe(&self) -> Length {
        self.safe.0
    }
}

impl Shop {
    fn check(&self) -> Result<(), (&'static str, String)> {
        if !(150..=400).contains(&self.ink_limit) {
            return Err(("ink_limit", "must be from 150 to 400, in percent".into()));
        }
        if let Some(inks) = self.rich_black {
            let [cyan, magenta, yellow, black] = inks.map(u16::from);
            let total = cyan + magenta + yellow + if self.overprint_black { 100 } else { black };
            if inks.iter().any(|ink| *ink > 100) || total > self.ink_limit {
                let fault = format!(
                    "takes four inks of at most 100, and {} in all",
                    self.ink_limit
                );
                return Err(("rich_black", fault));
            }
        }
        if self.punchboard.is_some() && self.die_line.is_none() {
            return Err(("punchboard", "needs a `die_line` to be cut by".into()));
        }
        const TAKEN: [&str; 7] = ["", "All", "None", "Cyan", "Magenta", "Yellow", "Black"];
        let unfit =
            |name: &String| TAKEN.contains(&name.trim()) || name.len() > 100 || name.contains('\0');
        let names = [("die_line", &self.die_line), ("fold_line", &self.fold_line)];
        match names
            .into_iter()
            .find(|(_, name)| name.as_ref().is_some_and(unfit))
        {
            Some((key, _)) => Err((
                key,
                "must be a short name that no process ink has, such as \"Die\"".into(),
            )),
            None => Ok(()),
        }
    }

    pub fn rich_black(&self) -> Option<Cmyk> {
        self.rich_black
            .map(|inks| inks.map(|percent| (u16::from(percent) * 255 / 100) as u8))
    }
}

/// A band along the cut.
#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct Margin(pub Length);

impl TryFrom<String> for Margin {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let length =
            Some(text.parse()?).filter(|length| (Length::ZERO..=WIDEST_MARGIN).contains(length));
        length
            .map(Self)
            .ok_or_else(|| format!("write a length from 0 mm to {WIDEST_MARGIN}"))
    }
}
