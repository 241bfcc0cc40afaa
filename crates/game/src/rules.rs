//! What a game file says must hold. It is kept even for components that cannot be drawn.

use std::sync::Arc;

use minijinja::Value;
use punchboard_base::diagnostic::{Diagnostic, Span};

use crate::document::Node;
use crate::exits::Exits;
use crate::item_table::{ItemRow, ItemTable};
use crate::jinja::Engine;
use crate::model::FileRef;

#[derive(Default)]
pub struct Rules {
    /// One for each component whose items could be read.
    pub components: Vec<ComponentRules>,
    pub assertions: Vec<Assertion>,
    pub play: Option<Play>,
}

/// The `[game.play]` table.
pub struct Play {
    pub script: FileRef,
    pub seats: Vec<usize>,
    pub most_moves: usize,
    pub assertions: Vec<Assertion>,
}

/// A component's items, and what is declared about them.
pub struct ComponentRules {
    pub item_table: Arc<ItemTable>,
    pub total: Option<(u64, Span)>,
    pub tiles: Vec<Tile>,
}

/// An item that has `exits` or `replaces`.
pub struct Tile {
    pub record: Arc<ItemRow>,
    /// None if they could not be read.
    pub exits: Option<Exits>,
    pub replaces: Option<Replaces>,
}

/// A `replaces` list.
pub struct Replaces {
    pub ids: Vec<(String, Span)>,
    pub span: Span,
}

/// One of the `[[checks]]`.
#[derive(Clone)]
pub struct Assertion {
    /// A valid expression, without braces.
    pub expression: String,
    pub for_each: Option<Arc<ItemTable>>,
    /// The figures of a playtest, for a check that is about those.
    pub(crate) run: Option<Value>,
    pub(crate) origin: Arc<Node>,
    pub(crate) message: Option<Arc<Node>>,
}

impl Assertion {
    pub fn span(&self) -> &Span {
        &self.origin.span
    }

    /// The value of its expression, or of a part of that.
    pub fn evaluate(
        &self,
        engine: &Engine,
        part: &str,
        item: Option<&Arc<ItemRow>>,
    ) -> Result<Value, Diagnostic> {
        engine.evaluate(
            &format!("{{{{ {part} }}}}"),
            &self.origin,
            &self.context(item),
        )
    }

    /// The designer's own words for its failure.
    pub fn message(
        &self,
        engine: &Engine,
        item: Option<&Arc<ItemRow>>,
    ) -> Option<Result<String, Diagnostic>> {
        let node = self.message.as_ref()?;
        let value = match node.expression() {
            Some(source) => engine.evaluate(source, node, &self.context(item)),
            None => Ok(node.plain()?.clone()),
        };
        Some(value.map(|value| crate::value::text(&value)))
    }

    fn context(&self, item: Option<&Arc<ItemRow>>) -> Value {
        let item = item.map(|item| ("item", item.value()));
        Value::from_pairs(
            item.into_iter()
                .chain(self.run.clone().map(|run| ("run", run))),
        )
    }
}
