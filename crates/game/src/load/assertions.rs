//! The `[[checks]]`.

use std::sync::Arc;

use punchboard_base::diagnostic::{Code, Diagnostic, suggest};

use super::Outcome;
use super::loader::Loader;
use super::setting::Setting;
use crate::document::{Content, Node};
use crate::item_table::ItemTable;
use crate::keys;
use crate::rules::Assertion;

/// The checks in a table that can be read. The others are reported.
pub fn read(loader: &Loader, table: &Node) -> Vec<Assertion> {
    let Some(checks) = table.get("checks") else {
        return Vec::new();
    };
    match &checks.content {
        Content::List(tables) if tables.iter().all(|table| table.is_table()) => tables
            .iter()
            .filter_map(|table| loader.ok(assertion(loader, table)))
            .collect(),
        _ => {
            let hint = "start each check with [[checks]], in double brackets";
            loader.report(Diagnostic::error(
                Code::BadValue,
                &checks.span,
                "`checks` must be a list of tables",
                hint,
            ));
            Vec::new()
        }
    }
}

fn assertion(loader: &Loader, table: &Node) -> Outcome<Assertion> {
    let known = keys::names(keys::CHECK);
    loader.check_keys(table, &known);
    keys::check_spelling(table, &known, &["for_each"])?;
    let missing = || {
        keys::missing(
            table,
            &known,
            "assert",
            "this check",
            "\"count('card') >= 40\"",
        )
    };
    let origin = loader.localise(table.get("assert").ok_or_else(missing)?);
    let written = plain_text(origin, "assert")?;
    let unbraced = written
        .trim()
        .strip_prefix("{{")
        .and_then(|rest| rest.strip_suffix("}}"));
    let expression = unbraced.unwrap_or(&written).to_string();
    loader.engine.validate(&expression, origin)?;
    let message = table.get("message").map(|message| loader.localise(message));
    let message = message
        .filter(|message| loader.ok(plain_text(message, "message")).is_some())
        .cloned();
    let for_each = loader.option(table, "for_each", |component| item_table(loader, component))?;
    Ok(Assertion {
        expression,
        for_each,
        run: None,
        origin: origin.clone(),
        message,
    })
}

fn plain_text(node: &Node, key: &str) -> Outcome<String> {
    let hint = "write it in quotes; a table by language takes the codes in game.languages";
    let text = node.plain().map(crate::value::text);
    text.ok_or_else(|| {
        Diagnostic::error(
            Code::BadValue,
            &node.span,
            format!("`{key}` must be a text"),
            hint,
        )
    })
}

fn item_table(loader: &Loader, setting: &Setting) -> Outcome<Arc<ItemTable>> {
    let id = setting.text()?;
    if let Some(component) = loader.component(&id) {
        return loader.item_table(component);
    }
    if let Some(table) = loader.tables.get(&id) {
        return Ok(table?.items.clone());
    }
    let components = loader.table("components").entries().iter();
    let ids = components
        .map(|entry| &*entry.key)
        .chain(loader.tables.ids());
    Err(setting.bad(
        format!("there is no component `{id}`"),
        suggest(&id, ids).unwrap_or("give the id of a component or of a table".into()),
    ))
}
