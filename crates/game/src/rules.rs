//! What a game file says must hold. It is kept even for components that cannot be drawn.

use std::sync::Arc;

use minijinja::Value;
use punchboard_base::diagnostic::{Diagnostic, Span};

use crate::Game;
use crate::document::Node;
use crate::exits::Exits;
use crate::stock::{Record, Stock};

#[derive(Default)]
pub struct Rules {
    /// One for each component whose items could be read.
    pub ledgers: Vec<Ledger>,
    pub assertions: Vec<Assertion>,
}

/// A component's items, and what is declared about them.
pub struct Ledger {
    pub stock: Arc<Stock>,
    pub total: Option<(u64, Span)>,
    pub tiles: Vec<Tile>,
}

/// An item that has `exits` or `replaces`.
pub struct Tile {
    pub record: Arc<Record>,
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
pub struct Assertion {
    /// A valid expression, without braces.
    pub expression: String,
    pub for_each: Option<Arc<Stock>>,
    pub(super) origin: Arc<Node>,
    pub(super) message: Option<Arc<Node>>,
}

impl Assertion {
    pub fn span(&self) -> &Span {
        &self.origin.span
    }

    /// The value of its expression, or of a part of that.
    pub fn evaluate(
        &self,
        game: &Game,
        part: &str,
        item: Option<&Arc<Record>>,
    ) -> Result<Value, Diagnostic> {
        game.engine
            .evaluate(&format!("{{{{ {part} }}}}"), &self.origin, &context(item))
    }

    /// The designer's own words for its failure.
    pub fn message(
        &self,
        game: &Game,
        item: Option<&Arc<Record>>,
    ) -> Option<Result<String, Diagnostic>> {
        let node = self.message.as_ref()?;
        let value = match node.expression() {
            Some(source) => game.engine.evaluate(source, node, &context(item)),
            None => Ok(node.plain()?.clone()),
        };
        Some(value.map(|value| super::printed(&value)))
    }
}

fn context(item: Option<&Arc<Record>>) -> Value {
    Value::from_pairs(item.map(|item| ("item", item.value())))
}
