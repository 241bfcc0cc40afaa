//! The `exits` and `replaces` of a component's items.

use std::sync::Arc;

use punchboard_base::diagnostic::Span;
use punchboard_base::outline::Shape;

use super::Outcome;
use super::construction::written_item;
use super::loader::Loader;
use super::setting::Setting;
use crate::document::{Entry, Node};
use crate::exits::{Compass, Exits};
use crate::item_table::{ItemRow, ItemTable};
use crate::rules::{Replaces, Tile};

pub fn read(loader: &Loader, component: &Entry, item_table: &ItemTable) -> Vec<Tile> {
    let constructions = loader.constructions(component).ok();
    let written_shape = component
        .node
        .get("shape")
        .map(|shape| shape.plain().and_then(|shape| shape.as_str()));
    let compass = |record: &ItemRow| match (&constructions, written_shape) {
        (Some(constructions), _) if constructions[record.place].outline.shape == Shape::Hex => {
            Some(Compass::Hex)
        }
        (None, Some(Some("hex"))) => Some(Compass::Hex),
        (Some(_), _) | (None, None | Some(Some("rect"))) => Some(Compass::Square),
        (None, Some(_)) => None,
    };
    let tile = |record: &Arc<ItemRow>| {
        let field = |key| {
            let node = written_item(loader, component, record).and_then(|table| table.get(key));
            let span = node.map_or(&record.span, |node| &node.span);
            Some((
                Setting::new(key, record.field(key)?.clone(), span),
                node.map(|node| &**node),
            ))
        };
        let (exits, replaces) = (field("exits"), field("replaces"));
        if exits.is_none() && replaces.is_none() {
            return None;
        }
        let report = |error| loader.report_for_item(error, &component.key, &record.id);
        let exits = compass(record).and_then(|compass| match exits {
            Some((setting, node)) => read_exits(&setting, node, compass).map_err(report).ok(),
            None => Some(Exits::new(compass, [])),
        });
        let replaces = replaces.and_then(|(setting, node)| {
            let ids = placed_texts(&setting, node).map_err(report).ok()?;
            Some(Replaces {
                ids,
                span: setting.span,
            })
        });
        Some(Tile {
            record: record.clone(),
            exits,
            replaces,
        })
    };
    item_table.records().iter().filter_map(tile).collect()
}

/// The texts of a list, each with the place where it is written.
fn placed_texts(setting: &Setting, node: Option<&Node>) -> Outcome<Vec<(String, Span)>> {
    let span = |place| {
        node.map_or(&setting.span, |node| node.element_span(place))
            .clone()
    };
    Ok(setting
        .texts()?
        .into_iter()
        .enumerate()
        .map(|(place, text)| (text, span(place)))
        .collect())
}

fn read_exits(setting: &Setting, node: Option<&Node>, compass: Compass) -> Outcome<Exits> {
    let mut sides = Vec::new();
    for (name, span) in placed_texts(setting, node)? {
        let at = Setting {
            span,
            ..setting.clone()
        };
        let shape = if compass == Compass::Hex {
            "a hex"
        } else {
            "a rect"
        };
        let hint = format!("list some of {}", compass.names().join(", "));
        let side = compass
            .side(&name)
            .ok_or_else(|| at.bad(format!("`{name}` is not an exit of {shape}"), hint))?;
        if sides.contains(&side) {
            return Err(at.bad(
                format!("the exit `{name}` is listed twice"),
                "list each exit once",
            ));
        }
        sides.push(side);
    }
    Ok(Exits::new(compass, sides))
}
