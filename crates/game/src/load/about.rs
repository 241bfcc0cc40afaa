//! The `[game]` table.

use minijinja::Value;
use punchboard_base::colour::hex;
use punchboard_base::diagnostic::Span;

use super::loader::Loader;
use super::setting::{Setting, check_folder_name};
use crate::document::Node;
use crate::keys::{self, Key};
use crate::model::{About, RulebookForm, Theme, reported};
use crate::value::{carry, empty, text};

/// The table, and what templates see of it as `game`. Whatever cannot be read keeps its default.
pub fn read(loader: &Loader) -> (About, Value) {
    let (table, known) = (loader.table("game"), keys::names(keys::GAME));
    loader.check_keys(table, &known);
    if table
        .get("id")
        .is_none_or(|id| id.plain().and_then(Value::as_str) == Some(""))
    {
        loader.report(keys::missing(table, &known, "id", "[game]", "\"my-game\""));
    }
    let id = loader.option_or_none(table, "id", |setting| {
        let id = setting.text()?;
        check_folder_name(&id, &setting.span)?;
        Ok(id)
    });
    let id = id.unwrap_or("game".into());
    let text = |key| loader.option_or_none(table, key, |setting| setting.text());
    let path = |key| loader.option_or_none(table, key, |setting| setting.path());
    let about = About {
        title: text("title").unwrap_or(id.clone()),
        id,
        language: loader.languages.chosen.clone(),
        languages: loader.languages.all.clone(),
        rules: path("rules"),
        cover: path("cover"),
        tagline: text("tagline"),
        designers: loader
            .option_or_none(table, "designers", |names| names.texts())
            .unwrap_or_default(),
        players: text("players"),
        age: text("age"),
        duration: text("duration"),
        theme: theme(loader, table),
        rulebook: rulebook(loader, table),
        print: print(loader, table),
        words: loader.option_or_none(table, "words", |words| {
            Ok((reported(&words.value), words.span.clone()))
        }),
        span: table.span.clone(),
    };
    let value = for_templates(loader, table, &about);
    (about, value)
}

fn rulebook(loader: &Loader, game: &Node) -> RulebookForm {
    let read = |table: &Setting| {
        table.only_keys(&keys::names(keys::RULEBOOK))?;
        let given = |key| table.at(key).given();
        let truth = |key| given(key).map_or(Ok(false), |truth| truth.truth());
        let columns = given("columns").map_or(Ok(1), |columns| columns.whole())?;
        if !(1..=2).contains(&columns) {
            return Err(table.at("columns").is_not("1 or 2", "write one of those"));
        }
        Ok(RulebookForm {
            paper: given("paper")
                .as_ref()
                .map(super::sizes::read)
                .transpose()?,
            has_two_columns: columns == 2,
            has_contents: truth("contents")?,
            is_booklet: truth("booklet")?,
        })
    };
    loader
        .option_or_none(game, "rulebook", read)
        .unwrap_or_default()
}

fn print(loader: &Loader, game: &Node) -> Vec<(&'static str, String, Span)> {
    let Some(table) = subtable(loader, game, "print", keys::PRINT) else {
        return Vec::new();
    };
    let as_flag = |setting: &Setting| {
        let values: Vec<_> = setting
            .elements()
            .iter()
            .map(|part| text(&part.value))
            .collect();
        Ok((values.join(","), setting.span.clone()))
    };
    let given = keys::PRINT.iter().filter_map(|key| {
        let (value, span) = loader.option_or_none(table, key.name, as_flag)?;
        Some((key.name, value, span))
    });
    given.collect()
}

/// A table inside `[game]`. Keys that are not `known` are reported.
pub fn subtable<'n>(
    loader: &'n Loader,
    game: &'n Node,
    name: &str,
    known: &[Key],
) -> Option<&'n Node> {
    let table = loader.localise(game.get(name)?);
    if !table.is_table() {
        let setting = Setting::new(
            name,
            table.plain().cloned().unwrap_or_default(),
            &table.span,
        );
        loader.report(setting.is_not("a table", format!("start it with [game.{name}]")));
        return None;
    }
    loader.check_keys(table, &keys::names(known));
    Some(table)
}

fn theme(loader: &Loader, game: &Node) -> Theme {
    let given = subtable(loader, game, "theme", keys::THEME);
    let font = |key| loader.option_or_none(given?, key, |setting| setting.text());
    let colour = |key| loader.option_or_none(given?, key, |setting| setting.colour());
    Theme {
        display_font: font("display_font").unwrap_or("Alegreya".into()),
        text_font: font("text_font").unwrap_or("Source Sans 3".into()),
        text_colour: colour("text_colour").unwrap_or([0x22, 0x22, 0x26]),
        accent_colour: colour("accent_colour").unwrap_or([0x1f, 0x4e, 0x6b]),
        tint_colour: colour("tint_colour").unwrap_or([0xed, 0xf3, 0xf6]),
    }
}

fn for_templates(loader: &Loader, table: &Node, about: &About) -> Value {
    let theme = Value::from_pairs([
        ("display_font", about.theme.display_font.clone()),
        ("text_font", about.theme.text_font.clone()),
        ("text_colour", hex(about.theme.text_colour)),
        ("accent_colour", hex(about.theme.accent_colour)),
        ("tint_colour", hex(about.theme.tint_colour)),
    ]);
    let value = |key: &'static str| match (key, table.get(key)) {
        ("id", _) => about.id.as_str().into(),
        ("title", _) => about.title.as_str().into(),
        ("languages", _) => about.languages.clone().into(),
        ("designers", _) => about.designers.clone().into(),
        ("theme", _) => theme.clone(),
        // Its checks are about figures that only a playtest has.
        ("play", Some(play)) => Value::from_pairs(play.get("seats").map(|seats| {
            let seats = loader.shared(seats, "game.play.seats");
            ("seats", seats.unwrap_or_else(|error| carry(error).into()))
        })),
        (_, Some(node)) => loader
            .shared(node, &format!("game.{key}"))
            .unwrap_or_else(|error| carry(error).into()),
        (_, None) => empty(),
    };
    Value::from_pairs(keys::GAME.iter().map(|key| (key.name, value(key.name))))
}
