//! A `[components.ID]` table.

use std::sync::Arc;

use punchboard_base::diagnostic::suggest;
use punchboard_base::units::{Length, mm};

use super::loader::Loader;
use super::setting::{Setting, check_folder_name};
use super::{Outcome, tiles};
use crate::document::Entry;
use crate::item_table::{ItemRow, ItemTable};
use crate::keys;
use crate::model::{Component, Construction, Item};
use crate::rules::ComponentRules;

const DEFAULT_SAFE: Length = mm(2.0);

/// The component, if all of it can be read, and its rules, if its items can.
pub fn read(loader: &Loader, entry: &Entry) -> (Option<Component>, Option<ComponentRules>) {
    loader.check_keys(&entry.node, &keys::names(keys::COMPONENT));
    let total = loader.option_or_none(&entry.node, "total", |total| {
        Ok((total.whole()?, total.span.clone()))
    });
    let component_rules = loader
        .item_table(entry)
        .ok()
        .map(|item_table| ComponentRules {
            tiles: tiles::read(loader, entry, &item_table),
            total,
            item_table,
        });
    (component(loader, entry).ok(), component_rules)
}

fn component(loader: &Loader, entry: &Entry) -> Outcome<Component> {
    let table = &entry.node;
    let id = check_folder_name(&entry.key, &entry.span).map_err(|error| loader.report(error));
    let [name, note] =
        ["name", "note"].map(|key| loader.option_or_none(table, key, |text| text.text()));
    let [bleed, safe] =
        ["bleed", "safe"].map(|key| loader.option(table, key, |length| length.length()));
    let hidden = loader.option(table, "hidden", |hidden| {
        Ok(hidden.truth()?.then(|| hidden.span.clone()))
    });
    let (item_table, constructions) = (loader.item_table(entry), loader.constructions(entry));
    let item_table = item_table?;
    let back_shows = loader.option(table, "back_shows", |fields| {
        known_fields(fields, &item_table)
    });
    let item = |(record, make): (&Arc<ItemRow>, &Arc<Construction>)| Item {
        id: record.id.clone(),
        count: record.count,
        value: record.value(),
        make: make.clone(),
    };
    let mut component = Component {
        backs_show_kinds: false,
        id: id.map(|()| entry.key.to_string())?,
        name: name.unwrap_or_else(|| entry.key.to_string()),
        note,
        bleed: bleed?.unwrap_or(Length::ZERO),
        safe: safe?.unwrap_or(DEFAULT_SAFE),
        hidden: hidden
            .ok()
            .flatten()
            .flatten()
            .filter(|_| back_shows.is_ok()),
        back_shows: back_shows.ok().flatten().unwrap_or_default(),
        items: item_table
            .records()
            .iter()
            .zip(constructions?.iter())
            .map(item)
            .collect(),
        span: table.span.clone(),
    };
    component.backs_show_kinds = backs_show_kinds(&component);
    Ok(component)
}

fn backs_show_kinds(component: &Component) -> bool {
    if component.hidden.is_none() || component.back_shows.is_empty() {
        return false;
    }
    let mut kinds = rustc_hash::FxHashMap::<Vec<String>, usize>::default();
    for item in &component.items {
        let shown = component
            .back_shows
            .iter()
            .map(|field| item.field_text(field));
        *kinds.entry(shown.collect()).or_default() += 1;
    }
    kinds.values().all(|items| *items > 1)
}

fn known_fields(setting: &Setting, item_table: &ItemTable) -> Outcome<Vec<String>> {
    let fields = setting.texts()?;
    match fields
        .iter()
        .find(|field| item_table.columns.find(field).is_none() && !item_table.records().is_empty())
    {
        Some(field) => {
            let hint = suggest(field, item_table.columns.names())
                .unwrap_or("name a field of the items".into());
            Err(setting.bad(
                format!("no item of {} has a field `{field}`", item_table.id),
                hint,
            ))
        }
        None => Ok(fields),
    }
}
