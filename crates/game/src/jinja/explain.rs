//! Turns MiniJinja's errors into diagnostics.

use std::ops::Range;

use minijinja::{Error, ErrorKind, Value};
use punchboard_base::diagnostic::{Code, Diagnostic, Span, nearest, suggest};
use punchboard_base::limits;

use super::lowering::Lowered;
use super::{Engine, INLINE, functions};
use crate::document::Node;
use crate::item_table::ItemRow;
use crate::table::Tables;
use crate::value::{limit, nowhere};

const NO_FIELD: &str = "no item has a field `";

/// The field that an error says no item has.
pub fn missing_field(error: &Diagnostic) -> Option<&str> {
    error.0.fault.strip_prefix(NO_FIELD)?.split('`').next()
}

/// What was being worked out when an error came.
pub struct Evaluation<'a> {
    pub engine: &'a Engine,
    /// The value in the game file, or the place that names the template.
    pub origin: &'a Node,
    pub context: &'a Value,
}

impl Evaluation<'_> {
    pub fn explain(&self, outermost: &Error) -> Diagnostic {
        let chain = || {
            std::iter::successors(Some(outermost as &dyn std::error::Error), |error| {
                error.source()
            })
        };
        let errors = || chain().filter_map(|error| error.downcast_ref::<Error>());
        let error = errors().last().unwrap_or(outermost);
        let placed = errors()
            .filter(|error| error.line().is_some())
            .last()
            .unwrap_or(error);
        let (span, snippet) = self.place(
            placed.name().unwrap_or(INLINE),
            placed.line(),
            placed.range(),
        );
        let detail = error.detail().unwrap_or_default();
        let carried = chain().find_map(|error| error.downcast_ref::<Diagnostic>().cloned());
        let unread = || {
            self.engine
                .sources
                .failure_in(detail)
                .filter(|_| error.kind() == ErrorKind::TemplateNotFound)
        };
        if let Some(mut diagnostic) = carried.or_else(unread) {
            if diagnostic.0.span == nowhere() {
                diagnostic.0.span = span;
            }
            return diagnostic;
        }
        let missing = missing_name(error, snippet.as_deref());
        if let Some(error) = missing.and_then(|name| self.engine.sources.misspelt_definition(name))
        {
            return error;
        }
        let is_too_much = [
            "recursion limit",
            "too many",
            "too large",
            "maximum recursion",
            "too deep",
        ]
        .iter()
        .any(|words| detail.contains(words) && error.kind() != ErrorKind::TooManyArguments);
        match error.kind() {
            ErrorKind::OutOfFuel => limit(
                &span,
                format!("this takes more than {} steps", limits::TEMPLATE_STEPS),
            ),
            _ if is_too_much && error.kind() != ErrorKind::CannotUnpack => limit(&span, detail),
            ErrorKind::SyntaxError | ErrorKind::BadEscape => self.syntax(error, &span),
            _ if detail.contains("` is undefined") && !detail.contains("...") => {
                self.undefined(error, span)
            }
            _ if let Some(name) = missing.filter(|_| detail.contains("not callable")) => {
                let hint = "check its spelling, here and in the file that defines it";
                Diagnostic::error(
                    Code::Template,
                    &span,
                    format!("there is no macro `{name}`"),
                    hint,
                )
            }
            ErrorKind::UndefinedError => {
                let column = snippet
                    .as_deref()
                    .and_then(|code| self.nearest_column(code));
                let hint = column.map_or(
                    "check its spelling, and that the table or list has that key".into(),
                    |column| format!("did you mean `{column}`?"),
                );
                let what = snippet.map_or("a value".into(), |snippet| {
                    format!("`{snippet}` or a part of it")
                });
                Diagnostic::error(Code::Template, &span, format!("{what} is undefined"), hint)
            }
            _ if detail.starts_with("cannot convert number to") => {
                let fault =
                    "a whole number is needed here, and this one has a fraction or is too large";
                let hint =
                    "round it with `| round | int`, or give its var `step = 1` in [settings]";
                Diagnostic::error(Code::Template, &span, fault, hint)
            }
            kind => {
                let fault = if detail.is_empty() {
                    kind.to_string()
                } else {
                    format!("{kind}: {detail}")
                };
                Diagnostic::error(Code::Template, &span, fault, self.remedy(kind, detail))
            }
        }
    }

    /// Where a range of a compiled source stands in the designer's files, and the text there.
    fn place(
        &self,
        name: &str,
        line: Option<usize>,
        range: Option<Range<usize>>,
    ) -> (Span, Option<String>) {
        let Node {
            span, last_line, ..
        } = self.origin;
        let Some(line) = line else {
            return (span.clone(), None);
        };
        let cut = |source: &str, lowered: &Lowered| {
            source
                .get(lowered.source_range(range.clone()?))
                .filter(|text| !text.contains('\n'))
                .map(String::from)
        };
        if let Some(source) = name.strip_prefix(INLINE) {
            let lines_after = source.split('\n').count().saturating_sub(line) as u32;
            let line = last_line.saturating_sub(lines_after).max(span.line);
            let span = if line == span.line {
                span.clone()
            } else {
                Span::line(span.file.clone(), line)
            };
            return (span, cut(source, &Lowered::new(source)));
        }
        let mut span = Span::line(name, line as u32);
        let Ok(text) = self.engine.sources.get(name) else {
            return (span, None);
        };
        let snippet = cut(&text.source, &text.lowered);
        self.underline(&mut span, snippet.as_deref().unwrap_or_default());
        (span, snippet)
    }

    /// Narrows a span in a template to some words on its line, if they are there.
    fn underline(&self, span: &mut Span, words: &str) {
        if span.file == self.origin.span.file {
            return;
        }
        let Ok(text) = self.engine.sources.get(&span.file) else {
            return;
        };
        if let Some(binding) = super::bindings::locate(&span.file, &text.written, span.line, words)
        {
            *span = binding;
            return;
        }
        let line = text
            .written
            .lines()
            .nth(span.line.saturating_sub(1) as usize)
            .unwrap_or_default();
        let tag = line
            .find("{{")
            .into_iter()
            .chain(line.find("{%"))
            .min()
            .unwrap_or(0);
        if let Some(at) = line[tag..]
            .find(words)
            .map(|at| at + tag)
            .filter(|_| !words.is_empty())
        {
            span.columns = at as u32..(at + words.len()) as u32;
        }
    }

    fn syntax(&self, error: &Error, span: &Span) -> Diagnostic {
        let file = error
            .name()
            .filter(|name| !name.starts_with(INLINE) && !name.starts_with('<'));
        let fault = format!(
            "this is not valid Jinja: {}",
            error.detail().unwrap_or("a bad escape in a text")
        );
        let detail = error.detail().unwrap_or_default();
        let hint = if detail.contains("unexpected character") {
            "write quotes as ' or \", not as “ ” or ‘ ’, and keep other signs inside quotes"
        } else if detail.contains("unexpected identifier, expected end of variable") {
            "write `_` for a space in a name, as in item.card_name, and `~` between texts"
        } else {
            "close each quote, `{{ … }}` and `{% … %}`, and end each `if`, `for` and `macro`"
        };
        let code = if file.is_some() {
            Code::Syntax
        } else {
            Code::Template
        };
        let diagnostic = Diagnostic::error(code, span, fault, hint);
        file.inspect(|file| self.engine.sources.remember_error(file, &diagnostic));
        diagnostic
    }

    /// Points at the name that is undefined, which may stand earlier than the use that failed.
    fn undefined(&self, error: &Error, mut span: Span) -> Diagnostic {
        let (before, after) = error
            .detail()
            .and_then(|text| text.split_once("` is undefined"))
            .unwrap_or_default();
        let path = before.rsplit('`').next().unwrap_or_default();
        if let Some((_, from)) = after.trim_end_matches(')').split_once("from ") {
            let same_file = from
                .strip_prefix("line ")
                .map(|line| (error.name().unwrap_or(INLINE), line));
            if let Some((name, line)) = same_file.or(from.rsplit_once(':')) {
                span = self.place(name, line.parse().ok(), None).0;
            }
        }
        self.underline(&mut span, path);
        let dotted = path
            .replace("['", ".")
            .replace("[\"", ".")
            .replace("']", "")
            .replace("\"]", "");
        let (owner, name) = dotted.rsplit_once('.').unwrap_or(("", &dotted));
        let names = self.names_in(owner);
        let has_it = |holder: &&str| self.names_in(holder).iter().any(|known| known == name);
        let holder = ["item", "vars"]
            .into_iter()
            .find(has_it)
            .filter(|holder| *holder != owner && owner != "tables");
        let close = nearest(name, names.iter().map(String::as_str));
        let close = close.filter(|close| *close != name && holder.is_none());
        let fault = match (owner, close) {
            ("item", _) if names.iter().any(|known| known == name) => {
                format!("this item has no `{name}`")
            }
            ("item", None) => format!("{NO_FIELD}{name}`"),
            ("item", Some(close)) => format!("{NO_FIELD}{name}`, though there is `{close}`"),
            (_, None) => format!("`{path}` is undefined"),
            (_, Some(close)) => format!("`{path}` is undefined, though there is `{close}`"),
        };
        let hint = match holder {
            Some(holder) => Some(format!("did you mean `{holder}.{name}`?")),
            _ if owner == "item"
                && let Some(hint) = longer_field(name, &names) =>
            {
                Some(hint)
            }
            _ if owner.is_empty() && close.is_none() => None,
            _ => suggest(
                name,
                names
                    .iter()
                    .map(String::as_str)
                    .filter(|known| *known != name),
            ),
        };
        let otherwise = || format!("check the spelling of `{name}`, or define it");
        Diagnostic::error(Code::Template, &span, fault, hint.unwrap_or_else(otherwise))
    }

    /// The column that was probably meant by code such as `lookup(table, key).name`.
    fn nearest_column(&self, code: &str) -> Option<String> {
        let (_, name) = code.split_once("lookup(")?.1.rsplit_once(").")?;
        let (_, tables) = self.globals().find(|(name, _)| *name == "tables")?;
        let tables: Vec<_> = tables.downcast_object_ref::<Tables>()?.readable().collect();
        let columns = tables.iter().flat_map(|table| table.column_names());
        nearest(name, columns.filter(|column| *column != name)).map(Into::into)
    }

    /// The names that every template sees, without those that only lowered operators use.
    fn globals(&self) -> impl Iterator<Item = (&str, Value)> {
        let all = self.engine.env.globals();
        all.filter(|(name, _)| !name.starts_with('_'))
    }

    /// The keys of the table at a dotted path, or the names that are known at the top.
    fn names_in(&self, path: &str) -> Vec<String> {
        let keys = |value: &Value| match value.downcast_object_ref::<ItemRow>() {
            Some(record) => record.columns.names().map(String::from).collect(),
            None if value.kind() != minijinja::value::ValueKind::Map => Vec::new(),
            None => value
                .try_iter()
                .into_iter()
                .flatten()
                .map(|key| key.to_string())
                .collect::<Vec<_>>(),
        };
        let globals = Value::from_pairs(self.globals());
        if path.is_empty() {
            return [keys(self.context), keys(&globals)].concat();
        }
        let follow = |root: &Value| {
            path.split('.')
                .try_fold(root.clone(), |value, key| value.get_attr(key).ok())
        };
        [self.context, &globals]
            .into_iter()
            .filter_map(follow)
            .flat_map(|value| keys(&value))
            .collect()
    }

    fn remedy(&self, kind: ErrorKind, detail: &str) -> String {
        let name = detail
            .trim_end_matches(" is unknown")
            .rsplit(' ')
            .next()
            .unwrap_or_default();
        let close = match kind {
            ErrorKind::UnknownFunction => nearest(name, self.globals().map(|(name, _)| name)),
            ErrorKind::UnknownFilter => nearest(name, functions::FILTERS.split(' ')),
            _ => None,
        };
        let otherwise = match kind {
            ErrorKind::UnknownMethod if detail.starts_with("map") => {
                "check the macro's name, here and in the file that is imported"
            }
            ErrorKind::UnknownMethod => "use a filter in place of a method, as in `name | upper`",
            ErrorKind::UnknownFunction => {
                "check its spelling, and import the file that defines a macro"
            }
            ErrorKind::UnknownFilter => {
                &format!("use one of: {}", functions::FILTERS.replace(' ', ", "))
            }
            _ if detail.contains("literal") || detail.contains("digit") => {
                "this text is not a number; test for one with `is number`"
            }
            _ if detail.contains("undefined") => {
                "some items lack this field; give it to each, or to all at once in the component's `fields`"
            }
            _ if detail.contains("string") => {
                "`| int` and `| float` make a text a number, and `~` joins texts"
            }
            _ if detail.contains("unable to calculate") => "look for a division by zero",
            _ => "check the expression and the values that it is given",
        };
        close.map_or(otherwise.into(), |close| format!("did you mean `{close}`?"))
    }
}

/// The name of the variable or macro that an error says is not there.
fn missing_name<'e>(error: &'e Error, snippet: Option<&'e str>) -> Option<&'e str> {
    let detail = error.detail()?;
    match error.kind() {
        ErrorKind::UnknownFunction => detail.strip_suffix(" is unknown"),
        ErrorKind::UnknownMethod => detail.rsplit(' ').next(),
        _ if detail.contains("undefined is not callable") => snippet?.split('(').next(),
        _ => {
            let (before, _) = detail.split_once("` is undefined")?;
            let path = before.rsplit('`').next()?;
            let is_the_games = path.starts_with("item.") || path.starts_with("vars.");
            path.rsplit('.').next().filter(|_| !is_the_games)
        }
    }
}

/// The remedy where a field's name goes on past a sign at which Jinja stops reading.
fn longer_field(name: &str, fields: &[String]) -> Option<String> {
    fields
        .iter()
        .find_map(|field| match field.strip_prefix(name)?.chars().next()? {
            '.' => Some(format!(
                "to read `{field}` as a translation, list its language in `game.languages`"
            )),
            '-' | '/' | '#' | '?' => Some(format!("did you mean `item[\"{field}\"]`?")),
            _ => None,
        })
}
