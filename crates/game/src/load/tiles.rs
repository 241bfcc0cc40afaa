//! The `exits` and `replaces` of a component's items.

use std::sync::Arc;

use punchboard_base::outline::Shape;

use super::Outcome;
use super::loader::Loader;
use super::make::written_item;
use super::setting::Setting;
use crate::document::{Entry, Node};
use crate::exits::{Compass, Exits};
use crate::rules::{Replaces, Tile};
use crate::stock::{Record, Stock};

pub fn read(loader: &Loader, component: &Entry, stock: &Stock) -> Vec<Tile> {
    let makes = loader.makes(component).ok();
    let written_shape = component
        .node
        .get("shape")
        .map(|shape| shape.plain().and_then(|shape| shape.as_str()));
    let compass = |record: &Record| match (&makes, written_shape) {
        (Some(makes), _) if makes[record.place].outline.shape == Shape::Hex => Some(Compass::Hex),
        (None, Some(Some("hex"))) => Some(Compass::Hex),
        (Some(_), _) | (None, None | Some(Some("rect"))) => Some(Compass::Square),
        (None, Some(_)) => None,
    };
    let tile = |record: &Arc<Record>| {
        let field = |key| {
            let node = written_item(loader, component, record).and_then(|table| table.get(key));
            let span = node.map_or(&record.span, |node| &node.span);
            Some((
                Setting::new(key, record.field(key)?.clone(), span),
                node.map(|node| &**node),
            ))
        };
        let (exits, replaces) = (field("exits"), field("replaces"));
        exits.as_ref().or(replaces.as_ref())?;
        let blame = |error| loader.blame(error, &component.key, &record.id);
        let exits = compass(record).and_then(|compass| match exits {
            Some((setting, node)) => read_exits(&setting, node, compass).map_err(blame).ok(),
            None => Some(Exits::new(compass, [])),
        });
        let replaces = replaces.and_then(|(setting, node)| {
            let ids = placed_texts(&setting, node).map_err(blame).ok()?;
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
    stock.records().iter().filter_map(tile).collect()
}

fn placed_texts(
    setting: &Setting,
    node: Option<&Node>,
) -> Outcome<Vec<(String, punchboard_base::diagnostic::Span)>> {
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
