//! The `markdown` filter and the `glossary` function, which both know the game's keywords.

use std::sync::{Arc, Mutex, OnceLock};

use minijinja::value::Kwargs;
use minijinja::{Environment, Error, State, Value};
use punchboard_base::diagnostic::{Diagnostic, Diagnostics, Span};
use punchboard_base::files::Files;
use punchboard_base::limits;
use punchboard_base::parallel::lock;

use super::lookup::table_by_id;
use super::{defined, text_of};
use crate::item_table::ItemRow;
use crate::jinja::output::{MARKDOWN, SVG};
use crate::keywords::{Keywords, TABLE_ID, UnknownKeyword};
use crate::markdown::{parse, to_rulebook, to_svg, with_signs_escaped};
use crate::table::Tables;
use crate::value::{fault, past_limit, text};

/// The option, and the field of an item, that turns reminders on or off.
const REMINDERS: &str = "reminders";
const YES: &str = "yes y true on 1 x ja wahr oui vrai sí si verdadero";
const NO: &str = "no n false off 0 - nein falsch non faux falso";

/// The game's keywords, and the marked words that were not among them.
pub struct RichText {
    tables: Arc<Tables>,
    files: Arc<dyn Files>,
    keywords: OnceLock<Option<Keywords>>,
    warnings: Mutex<Vec<Diagnostic>>,
}

pub fn register(env: &mut Environment, rich_text: &Arc<RichText>) {
    let shared = rich_text.clone();
    env.add_filter(
        "markdown",
        move |state: &mut State, value: &Value, options: Kwargs| {
            shared.markdown(state, value, &options)
        },
    );
    let shared = rich_text.clone();
    env.add_function("glossary", move |state: &mut State| shared.glossary(state));
}

impl RichText {
    pub fn new(tables: &Arc<Tables>, files: &Arc<dyn Files>) -> Self {
        Self {
            tables: tables.clone(),
            files: files.clone(),
            keywords: OnceLock::new(),
            warnings: Mutex::default(),
        }
    }

    /// The warnings so far, in an order that does not depend on which thread drew which card.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = lock(&self.warnings).clone();
        warnings.sort_by_cached_key(|warning| {
            (warning.file().to_owned(), warning.line(), warning.message())
        });
        warnings
    }

    /// The faults of the table's rows are left out here, since loading the game reports them.
    fn keywords(&self) -> Option<&Keywords> {
        let read = || {
            let table = self.tables.get(TABLE_ID)?.ok()?;
            Some(Keywords::read(&table, &mut Diagnostics::default()))
        };
        self.keywords.get_or_init(read).as_ref()
    }

    fn markdown(&self, state: &mut State, value: &Value, options: &Kwargs) -> Result<Value, Error> {
        let source = text_of(state, value)?;
        if source.len() > limits::RICH_TEXT_BYTES {
            return Err(past_limit(format!(
                "this Markdown is longer than {} bytes",
                limits::RICH_TEXT_BYTES
            )));
        }
        let is_in_rulebook = *state.auto_escape() == MARKDOWN;
        if !is_in_rulebook && *state.auto_escape() != SVG {
            return Err(fault(
                "`markdown` works only in templates",
                "keep the text here, and use the filter there",
            ));
        }
        let uses_keywords = option(state, options, "keywords")?.unwrap_or(true);
        let reminders = option(state, options, REMINDERS)?;
        options.assert_all_used()?;

        let parsed = parse(&source);
        let (mut tokens, mut is_plain_markdown) = (parsed.tokens, !parsed.has_tags);
        if let Some(keywords) = self.keywords().filter(|_| uses_keywords) {
            let reminders = match reminders {
                Some(reminders) => reminders,
                None => reminders_of_item(state)?.unwrap_or(!is_in_rulebook),
            };
            state.consume_fuel(source.len() as u64)?;
            let applied = keywords.apply(tokens, reminders);
            if applied.has_too_many_reminders {
                return Err(past_limit(format!(
                    "this text's reminders take more than {} bytes",
                    limits::RICH_TEXT_BYTES
                )));
            }
            self.warn_of(state, &applied.unknown);
            is_plain_markdown &= !applied.is_changed;
            tokens = applied.tokens;
        }
        Ok(Value::from_safe_string(match is_in_rulebook {
            false => to_svg(&tokens),
            true if is_plain_markdown => with_signs_escaped(&source),
            true => to_rulebook(&tokens, &self.files.list("icons")),
        }))
    }

    /// Each warning points at the item's row, or else at the template.
    fn warn_of(&self, state: &State, unknown: &[UnknownKeyword]) {
        if unknown.is_empty() {
            return;
        }
        let item = current_item(state);
        let span = match &item {
            Some(item) => item.span.clone(),
            None => Span::line(state.name(), 1),
        };
        let piece = state.lookup("piece");
        let component = piece.and_then(|piece| piece.get_attr("component").ok());
        for keyword in unknown {
            let warning = match item.as_ref().zip(component.as_ref()) {
                Some((item, component)) => keyword.warning(&span).piece(&text(component), &item.id),
                None => keyword.warning(&span),
            };
            lock(&self.warnings).push(warning);
        }
    }

    fn glossary(&self, state: &mut State) -> Result<Value, Error> {
        if *state.auto_escape() != MARKDOWN {
            return Err(fault(
                "`glossary()` works only in a rulebook",
                "on a card, repeat a text with data-for=\"row in tables.keywords\"",
            ));
        }
        table_by_id(&self.tables, &TABLE_ID.into())?;
        let icons = self.files.list("icons");
        let glossary = self.keywords().map(|keywords| keywords.glossary(&icons));
        let glossary = glossary.unwrap_or_default();
        if glossary.is_empty() {
            return Err(fault(
                "no keyword has an explanation for the glossary",
                "add a column `reminder` or `glossary` to the table of keywords",
            ));
        }
        state.consume_fuel(glossary.len() as u64)?;
        Ok(Value::from_safe_string(glossary))
    }
}

pub fn current_item(state: &State) -> Option<Arc<ItemRow>> {
    state.lookup("item")?.downcast_object()
}

fn reminders_of_item(state: &State) -> Result<Option<bool>, Error> {
    match current_item(state)
        .as_ref()
        .and_then(|item| item.field(REMINDERS))
    {
        Some(cell) => yes_or_no(REMINDERS, cell),
        None => Ok(None),
    }
}

fn option(state: &mut State, options: &Kwargs, name: &str) -> Result<Option<bool>, Error> {
    if !options.has(name) {
        return Ok(None);
    }
    yes_or_no(name, defined(state, options.get::<&Value>(name)?)?)
}

/// A truth value as people type it in a cell; none if the cell is empty.
fn yes_or_no(name: &str, value: &Value) -> Result<Option<bool>, Error> {
    let written = text(value);
    match written.trim().to_lowercase().as_str() {
        "" => Ok(None),
        word if YES.split(' ').any(|yes| yes == word) => Ok(Some(true)),
        word if NO.split(' ').any(|no| no == word) => Ok(Some(false)),
        _ => Err(fault(
            format!("`{name}` is `{written}`, which is neither yes nor no"),
            "write yes or no, or leave it empty",
        )),
    }
}
