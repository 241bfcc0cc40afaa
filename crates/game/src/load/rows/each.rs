//! `each`: one item for every combination of the values in some lists.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::ValueKind;
use punchboard_base::limits;

use super::{Row, Rows, too_many};
use crate::document::{Content, Node};
use crate::item_table::FieldNames;
use crate::load::Outcome;
use crate::load::pending_fields::Slot;
use crate::load::setting::Setting;
use crate::value::text;

const EXAMPLE: &str = r#"write each = { suit = ["cups", "coins"], rank = [1, 2, 3] }"#;

/// One of the lists of `each`.
struct Axis<'a> {
    column: usize,
    list: Value,
    /// The list as the game file has it, unless an expression gave the whole table.
    written: Option<&'a Arc<Node>>,
}

impl Rows<'_> {
    pub(super) fn add_combinations(&mut self, node: &Arc<Node>) -> Outcome<()> {
        let axes = self.axes(node)?;
        let lengths = axes.iter().map(|axis| axis.list.len().unwrap_or(0));
        let total = lengths.fold(1, usize::saturating_mul);
        if total as u64 > limits::PIECES {
            return Err(too_many(&node.span));
        }
        let choices: Vec<_> = axes.iter().map(|axis| self.choices(axis, total)).collect();
        let lists_ids = axes.len() == 1 && axes[0].column == FieldNames::ID;
        for number in 0..total {
            let (mut row, mut id_parts, mut stride) = (Row::new(&node.span), Vec::new(), total);
            for (axis, choices) in axes.iter().zip(&choices) {
                stride /= choices.len();
                let (id_part, value) = &choices[number / stride % choices.len()];
                *row.slot(axis.column) = Slot::Ready(value.clone());
                id_parts.push(id_part.as_str());
            }
            if !lists_ids {
                let id = id_parts.join("-");
                self.loader.engine.spend(0, id.len() as u64, &node.span)?;
                *row.slot(FieldNames::ID) = Slot::Ready(id.into());
            }
            self.push(row)?;
        }
        Ok(())
    }

    fn axes<'n>(&mut self, node: &'n Arc<Node>) -> Outcome<Vec<Axis<'n>>> {
        let each = self.evaluate("each", node)?;
        if each.value.kind() != ValueKind::Map || each.value.len() == Some(0) {
            return Err(each.is_not("a table of at least one list", EXAMPLE));
        }
        let mut axes = Vec::new();
        for key in each.value.try_iter().into_iter().flatten() {
            let key = text(&key);
            let written = node.get(&key);
            let list = Setting {
                span: written.unwrap_or(node).span.clone(),
                ..each.at(&key)
            };
            if !list.is_list() {
                return Err(list.is_not("a list", EXAMPLE));
            }
            axes.push(Axis {
                column: self.columns.add(&key),
                list: list.value,
                written,
            });
        }
        Ok(axes)
    }

    /// The first values of a list, each after what it adds to an id.
    fn choices(&self, axis: &Axis, most: usize) -> Vec<(String, Value)> {
        let values = axis.list.try_iter().into_iter().flatten().take(most);
        let with_id_part = |(index, value): (usize, Value)| {
            let in_default_language = self.written_value(axis, index);
            let id_part = id_part(in_default_language.as_ref().unwrap_or(&value));
            (id_part.unwrap_or_else(|| (index + 1).to_string()), value)
        };
        values.enumerate().map(with_id_part).collect()
    }

    /// A value of the list in the default language, if it is written out. Ids are made of these,
    /// so that they are the same in every language.
    fn written_value(&self, axis: &Axis, index: usize) -> Option<Value> {
        let list = self.in_default_language(axis.written?)?;
        let Content::List(nodes) = &list.content else {
            return None;
        };
        let node = self.in_default_language(nodes.get(index)?)?;
        if node.expression().is_some() {
            return None;
        }
        node.plain().cloned()
    }

    fn in_default_language<'n>(&self, node: &'n Arc<Node>) -> Option<&'n Arc<Node>> {
        let languages = &self.loader.languages;
        if !languages.is_table(node) {
            return Some(node);
        }
        languages.all.iter().find_map(|code| node.get(code))
    }
}

/// What a value adds to an id: a table's own `id`, or the value's text.
fn id_part(value: &Value) -> Option<String> {
    if value.kind() == ValueKind::Map {
        let id = value.get_attr("id").ok().filter(Value::is_true)?;
        return Some(text(&id));
    }
    Some(text(value).replace(", ", "-")).filter(|part| !part.is_empty())
}
