//! A `[components.ID]` table.

use std::sync::Arc;

use punchboard_base::diagnostic::suggest;
use punchboard_base::units::{Length, mm};

use super::loader::Loader;
use super::setting::{Setting, check_folder_name};
use super::{Outcome, tiles};
use crate::document::Entry;
use crate::rules::Ledger;
use crate::stock::{Record, Stock};
use crate::{Component, Item, Make, keys};

const DEFAULT_SAFE: Length = mm(2.0);

/// The component, if all of it can be read, and what can be checked about it even so.
pub fn read(loader: &Loader, entry: &Entry) -> (Option<Component>, Option<Ledger>) {
    loader.check_keys(&entry.node, &keys::names(keys::COMPONENT));
    let total = loader
        .option(&entry.node, "total", |total| {
            Ok((total.whole()?, total.span.clone()))
        })
        .ok()
        .flatten();
    let ledger = loader.stock(entry).ok().map(|stock| Ledger {
        tiles: tiles::read(loader, entry, &stock),
        total,
        stock,
    });
    (component(loader, entry).ok(), ledger)
}

fn component(loader: &Loader, entry: &Entry) -> Outcome<Component> {
    let table = &entry.node;
    let id = check_folder_name(&entry.key, &entry.span).map_err(|error| loader.report(error));
    let [name, note] =
        ["name", "note"].map(|key| loader.option(table, key, |text| text.text()).ok().flatten());
    let [bleed, safe] =
        ["bleed", "safe"].map(|key| loader.option(table, key, |length| length.length()));
    let hidden = loader.option(table, "hidden", |hidden| {
        Ok(hidden.truth()?.then(|| hidden.span.clone()))
    });
    let (stock, makes) = (loader.stock(entry), loader.makes(entry));
    let stock = stock?;
    let back_shows = loader.option(table, "back_shows", |fields| known_fields(fields, &stock));
    let item = |(record, make): (&Arc<Record>, &Arc<Make>)| Item {
        id: record.id.clone(),
        count: record.count,
        value: record.value(),
        make: make.clone(),
    };
    Ok(Component {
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
        items: stock
            .records()
            .iter()
            .zip(makes?.iter())
            .map(item)
            .collect(),
        span: table.span.clone(),
    })
}

fn known_fields(setting: &Setting, stock: &Stock) -> Outcome<Vec<String>> {
    let fields = setting.texts()?;
    match fields
        .iter()
        .find(|field| stock.columns.find(field).is_none() && !stock.records().is_empty())
    {
        Some(field) => {
            let hint =
                suggest(field, stock.columns.names()).unwrap_or("name a field of the items".into());
            Err(setting.bad(
                format!("no item of {} has a field `{field}`", stock.id),
                hint,
            ))
        }
        None => Ok(fields),
    }
}
