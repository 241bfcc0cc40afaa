//! A working deck from a spreadsheet's columns, whatever their names.

use std::collections::BTreeSet;

use punchboard_base::diagnostic::{Diagnostics, Span};
use punchboard_base::files::{Files, GAME_FILE, Source};
use punchboard_game::sheet::Row;
use punchboard_game::{FileRef, sheet};
use toml::Table;

use super::reading::Reading;
use super::roles::{Column, Roles, headings, split_language};
use super::{Draft, caption, id};

const COLOURS: [&str; 8] = [
    "#2b5f8a", "#a8432f", "#2e6b4f", "#6b448c", "#96601a", "#1f6f78", "#9a3a62", "#4d5566",
];
/// How many kinds of card get a line of their own in the game file.
const MOST_COLOURS: usize = 40;
/// The letters of text that a poker card holds at a readable size.
const POKER_LETTERS: usize = 700;

/// A game with this title for the spreadsheet that `source` has as its game file.
///
/// The spreadsheet and its pictures are part of the draft, unless they are `in_place` already.
pub fn first_deck(
    title: &str,
    source: &Source,
    sheet: Option<&str>,
    in_place: bool,
    problems: &mut Diagnostics,
) -> Option<Draft> {
    let Source {
        files,
        game_file: name,
        bundle,
        ..
    } = source.clone();
    let data = FileRef {
        path: name.as_str().into(),
        span: Span::line(name.as_str(), 1),
    };
    let bytes = problems.ok(files.read(&name, &data.span))?;
    let sheets = sheet.map_or_else(
        || sheet::sheet_names(&bytes, &name),
        |sheet| vec![sheet.into()],
    );
    let mut reading = Reading::of_items(&*files, &data, &sheets);
    problems.extend(std::mem::take(&mut reading.problems));
    let rows = reading.rows.take().filter(|_| !problems.has_errors())?;

    let mut roles = Roles::guess(&rows, reading.count_field(&rows).as_deref());
    let pictures = roles
        .picture
        .as_ref()
        .and_then(|column| pictures(&*files, column, &data.span));
    if pictures.is_none() {
        roles.notes.extend(roles.picture.take());
    }
    let size = if most_letters(&rows, &roles) > POKER_LETTERS {
        "[\"88.9mm\", \"124.5mm\"]"
    } else {
        "\"poker\""
    };
    let keys = [("data", name.as_str().into())]
        .into_iter()
        .chain(reading.keys());
    let cards = lines(keys.map(|(key, value): (&str, toml::Value)| {
        (key.into(), value.as_str().map(literal).unwrap_or(value))
    }));
    let (game, cards) = (about(title, &rows), format!("size = {size}\n{cards}"));

    let mut draft = Draft::of(&bundle.templates.folder("first-deck"));
    draft.edit(GAME_FILE, |text| {
        fill(text, &[&game, &cards, &colours(&rows, roles.kind.as_ref())])
    });
    draft.edit("card.svg", |text| {
        fill(
            text,
            &[
                &bindings(&roles),
                if is_markdown(&roles) { MARKDOWN } else { "" },
            ],
        )
    });
    if !in_place {
        draft.0.extend(
            pictures
                .into_iter()
                .flatten()
                .chain([(name, bytes.to_vec())]),
        );
    }
    Some(draft)
}

/// The files that a column names, if they all lie in the spreadsheet's folder.
fn pictures(files: &dyn Files, column: &Column, span: &Span) -> Option<Vec<(String, Vec<u8>)>> {
    let paths: BTreeSet<_> = column
        .cells
        .iter()
        .map(|path| path.replace('\\', "/").replace("./", ""))
        .collect();
    let stays_inside =
        |path: &String| !path.starts_with('/') && !path.contains("..") && !path.contains(':');
    if !column.cells.iter().all(stays_inside) {
        return None;
    }
    paths
        .into_iter()
        .map(|path| Some((path.clone(), files.read(&path, span).ok()?.to_vec())))
        .collect()
}

fn most_letters(rows: &[Row], roles: &Roles) -> usize {
    let letters = |row: &Row, column: &Column| {
        let texts = column
            .sources
            .iter()
            .filter_map(|name| row.fields.get_attr(name).ok());
        texts
            .map(|text| {
                text.to_string()
                    .lines()
                    .map(|line| line.chars().count() + 20)
                    .sum()
            })
            .max()
            .unwrap_or(0)
    };
    rows.iter()
        .map(|row| roles.notes.iter().map(|column| letters(row, column)).sum())
        .max()
        .unwrap_or(0)
}

/// Puts each part in place of the next `@NAME@`.
fn fill(text: &str, parts: &[&str]) -> String {
    let pieces = text.split('@').step_by(2);
    pieces
        .zip(parts.iter().copied().chain([""]))
        .flat_map(|(piece, part)| [piece, part])
        .collect()
}

fn lines(pairs: impl IntoIterator<Item = (String, toml::Value)>) -> String {
    Table::from_iter(pairs).to_string().trim_end().into()
}

/// Text for a game file, where it must not be taken for an expression.
fn literal(text: &str) -> toml::Value {
    if text.contains('{') {
        format!("{{{{ {} }}}}", quoted(text)).into()
    } else {
        text.into()
    }
}

/// The keys of `[game]`.
fn about(name: &str, rows: &[Row]) -> String {
    let headings = headings(rows);
    let mut languages = Vec::new();
    if headings.iter().any(|column| {
        split_language(column).is_some_and(|(name, _)| headings.iter().any(|h| h == name))
    }) {
        // The columns without a code are in a language too.
        languages.push(if headings.iter().any(|column| column.ends_with(".en")) {
            "und"
        } else {
            "en"
        });
    }
    for (_, code) in headings.iter().filter_map(|column| split_language(column)) {
        if !languages.contains(&code) {
            languages.push(code);
        }
    }
    let languages = (!languages.is_empty()).then(|| ("languages".into(), languages.into()));
    lines(
        [
            ("id".into(), id(name).into()),
            ("title".into(), literal(&caption(name))),
        ]
        .into_iter()
        .chain(languages),
    )
}

/// The keys of `[vars.colours]`. A kind has one colour in every language.
fn colours(rows: &[Row], kind: Option<&Column>) -> String {
    let (mut table, mut unused) = (Table::new(), COLOURS.into_iter().cycle());
    for row in rows {
        let cells = kind
            .iter()
            .flat_map(|kind| &kind.sources)
            .filter_map(|name| row.fields.get_attr(name).ok());
        let names: Vec<_> = cells
            .map(|cell| cell.to_string())
            .filter(|name| !name.is_empty())
            .collect();
        if table.len() < MOST_COLOURS && names.first().is_some_and(|name| !table.contains_key(name))
        {
            let colour = unused.next().unwrap_or_default();
            table.extend(names.into_iter().map(|name| (name, colour.into())));
        }
    }
    lines(table)
}

/// Colons are escaped because the sheet's icons, such as `:wood:`, are not drawn yet.
const MARKDOWN: &str = r#" | replace(":", "\\:") | markdown"#;

fn is_markdown(roles: &Roles) -> bool {
    let cells = || roles.notes.iter().flat_map(|column| &column.cells);
    cells().any(|text| text.matches("**").count() > 1) && !cells().any(|text| text.contains("!["))
}

/// The lines of the template that say which column goes where.
fn bindings(roles: &Roles) -> String {
    let one = |column: &Option<Column>| column.as_ref().map_or_else(|| "\"\"".into(), field);
    let many = |columns: &[Column], alone: bool| {
        let label = |column: &Column| {
            if alone || column.is_body() {
                String::new()
            } else {
                caption(&column.name)
            }
        };
        let pairs = columns
            .iter()
            .map(|column| format!("\n    [{}, {}],", quoted(&label(column)), field(column)));
        format!("[{}\n  ]", pairs.collect::<String>())
    };
    let bindings = [
        (
            "title",
            roles
                .title
                .as_ref()
                .map_or_else(|| "game.title".into(), field),
        ),
        ("kind", one(&roles.kind)),
        ("badge", one(&roles.badge)),
        ("picture", one(&roles.picture)),
        ("stats", many(&roles.stats, false)),
        ("notes", many(&roles.notes, roles.notes.len() == 1)),
    ];
    bindings
        .map(|(name, value)| format!("  {{% set {name} = {value} %}}"))
        .join("\n")
}

fn field(column: &Column) -> String {
    let name = &column.name;
    let is_word = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_word {
        format!("item.{name}")
    } else {
        format!("item[{}]", quoted(name))
    }
}

/// A Jinja text that is safe anywhere in an SVG file.
fn quoted(text: &str) -> String {
    let escape = |c: char| {
        if c.is_control() || "\"\\<>&{}%".contains(c) {
            format!("\\u{:04x}", c as u32)
        } else {
            c.into()
        }
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
