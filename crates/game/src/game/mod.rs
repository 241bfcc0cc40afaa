//! A game that has been read, and the rendering of its templates.

mod context;
mod playable;
mod select;
mod unknown_fields;
mod value_places;

use std::sync::Arc;

use minijinja::Value;
use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics};
use punchboard_base::files::{Bundle, Files};
use punchboard_base::piece::{PieceId, Side};

use self::context::Context;
use self::unknown_fields::UnknownFields;
use self::value_places::ValuePlaces;
use crate::jinja::lines::{Origins, unmark};
use crate::jinja::{Engine, bad_colour, is_markdown};
use crate::model::{About, Component, Edition, FileRef, Item};
use crate::rules::Rules;
use crate::sheet::SheetUse;
use crate::table::Table;

/// A game, ready to check and draw.
pub struct Game {
    pub about: About,
    pub edition: Edition,
    pub vars: Value,
    pub settings: Vec<crate::var_setting::VarSetting>,
    pub components: Vec<Component>,
    /// The ids of the components that could not be read, whose faults are already reported.
    pub unread: Vec<Arc<str>>,
    /// The tables that could be read.
    pub tables: Vec<Arc<Table>>,
    /// The spreadsheets that it names, also those that could not be read.
    pub sheets: Vec<SheetUse>,
    pub files: Arc<dyn Files>,
    pub bundle: Arc<Bundle>,
    pub rules: Rules,
    pub(crate) engine: Engine,
    pub(crate) unknown_fields: UnknownFields,
    pub(crate) value_places: ValuePlaces,
}

/// What a template sees besides `game`, `vars`, `lang` and `ink`.
#[derive(Clone, Default)]
pub struct Scope<'a> {
    /// Gives `item`, `copy` and `piece`.
    pub face: Option<(PieceId, Side)>,
    /// Further names, such as `panel`.
    pub extra: &'a [(&'static str, Value)],
}

/// A template with its expressions worked out.
pub struct Rendered {
    pub text: String,
    /// Whether `copy` was read, so that another copy of the item may come out differently.
    pub reads_copy: bool,
    /// Where each line of Markdown was written; empty for SVG.
    pub origins: Origins,
}

impl Game {
    /// Renders an SVG template, or a Markdown one if its name ends in `.md`.
    ///
    /// Values are escaped so that they stay text; in SVG, a value's line break becomes `&#10;`.
    /// Every `text`, `flowRoot` and `image` tag gains `data-at="LINE:PATH"`, which names its
    /// source.
    pub fn render(&self, template: &FileRef, scope: &Scope) -> Result<Rendered, Diagnostic> {
        self.run(template, scope)
            .inspect_err(|error| self.unknown_fields.note(error, template, scope))
            .map_err(|error| match bad_colour(&error) {
                Some(colour) => self.trace_value(error.clone(), colour),
                None => error,
            })
    }

    fn run(&self, template: &FileRef, scope: &Scope) -> Result<Rendered, Diagnostic> {
        let context = Arc::new(Context::new(self, scope));
        let text = self
            .engine
            .render(template, &Value::from_dyn_object(context.clone()))?;
        let (text, origins) = if is_markdown(&template.path) {
            unmark(&text)
        } else {
            (text, Origins::default())
        };
        Ok(Rendered {
            text,
            reads_copy: context.copy_was_read(),
            origins,
        })
    }

    /// The problems of a template whose output could not be drawn. If that output is not
    /// well-formed XML, the error is moved to the tag at fault, which may be in a file that the
    /// template imports.
    pub fn trace_markup(
        &self,
        problems: Diagnostics,
        template: &FileRef,
        scope: &Scope,
    ) -> Diagnostics {
        // Tags that are never closed can also nest past the limit.
        let is_about_markup =
            |problem: &Diagnostic| matches!(problem.0.code, Code::Syntax | Code::Limit);
        if !problems.list().iter().any(is_about_markup) {
            return problems;
        }
        let context = Value::from_object(Context::new(self, scope));
        let Some(fault) = self.engine.markup_fault(template, &context) else {
            return problems;
        };
        let mut traced = Diagnostics::default();
        traced.push(fault);
        traced
    }

    /// The warnings of the templates that were rendered so far, and the misspelt fields that follow
    /// the one at which a template stopped.
    pub fn render_warnings(&self) -> Vec<Diagnostic> {
        [self.engine.warnings(), self.unknown_fields.further(self)].concat()
    }

    pub fn component(&self, piece: PieceId) -> &Component {
        &self.components[piece.component as usize]
    }

    pub fn item(&self, piece: PieceId) -> &Item {
        &self.component(piece).items[piece.item as usize]
    }

    /// The first copy of every item that is printed at all.
    pub fn items(&self) -> impl Iterator<Item = PieceId> {
        (0..).zip(&self.components).flat_map(|(component, of)| {
            let printed = (0..).zip(&of.items).filter(|(_, item)| item.count > 0);
            printed.map(move |(item, _)| PieceId {
                component,
                item,
                copy: 1,
            })
        })
    }

    /// Every copy of every item.
    pub fn pieces(&self) -> impl Iterator<Item = PieceId> {
        self.items().flat_map(|first| {
            (1..=self.item(first).count).map(move |copy| PieceId { copy, ..first })
        })
    }
}
