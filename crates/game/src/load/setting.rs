//! Reads a worked-out value as the text, number or length that its key needs.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::ValueKind;
use punchboard_base::diagnostic::{Code, Diagnostic, Span, suggest};
use punchboard_base::limits;
use punchboard_base::units::Length;

use super::Outcome;
use super::loader::Loader;
use crate::document::Node;
use crate::model::FileRef;
use crate::value::{cell, text, tidy};

/// The value of a key.
#[derive(Clone)]
pub struct Setting<'k> {
    pub key: &'k str,
    pub value: Value,
    pub span: Span,
}

impl Loader {
    /// The value of a key, unless the table lacks it or it works out to nothing.
    pub fn setting<'k>(
        &self,
        table: &Node,
        key: &'k str,
        context: &Value,
    ) -> Outcome<Option<Setting<'k>>> {
        let Some(node) = table.get(key).map(|node| self.localise(node)) else {
            return Ok(None);
        };
        Ok(Setting::new(key, self.evaluate(node, context)?, &node.span).given())
    }

    /// A key that does not depend on an item, as `read` takes it. A failure is reported.
    pub fn option<T>(
        &self,
        table: &Node,
        key: &str,
        read: impl FnOnce(&Setting) -> Outcome<T>,
    ) -> Outcome<Option<T>> {
        let setting = self.setting(table, key, &Value::from(()));
        setting
            .and_then(|setting| setting.as_ref().map(read).transpose())
            .map_err(|error| self.report(error))
    }

    /// As [`Self::option`], but a key that cannot be read counts as absent once it is reported.
    pub fn option_or_none<T>(
        &self,
        table: &Node,
        key: &str,
        read: impl FnOnce(&Setting) -> Outcome<T>,
    ) -> Option<T> {
        self.option(table, key, read).ok().flatten()
    }
}

impl<'k> Setting<'k> {
    pub fn new(key: &'k str, value: Value, span: &Span) -> Self {
        Self {
            key,
            value,
            span: span.clone(),
        }
    }

    /// The setting, unless its value is nothing or an empty text.
    pub fn given(self) -> Option<Self> {
        let is_empty =
            self.value.is_none() || self.value.is_undefined() || self.value.as_str() == Some("");
        (!is_empty).then_some(self)
    }

    /// A `bad-value` error at this setting.
    pub fn bad(&self, fault: impl Into<String>, hint: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Code::BadValue, &self.span, fault, hint)
    }

    /// The error for a value that is not of the kind that the key takes.
    pub fn is_not(&self, wanted: &str, hint: impl Into<String>) -> Diagnostic {
        let found = match self.value.kind() {
            ValueKind::Seq => "a list".into(),
            ValueKind::Map => "a table".into(),
            ValueKind::Undefined | ValueKind::None => "nothing".into(),
            _ => format!(
                "`{}`",
                text(&self.value).chars().take(60).collect::<String>()
            ),
        };
        self.bad(
            format!("`{}` must be {wanted}, not {found}", self.key),
            hint,
        )
    }

    pub fn text(&self) -> Outcome<String> {
        match self.value.kind() {
            ValueKind::Map => Err(self.is_not(
                "a text",
                "a table by language takes the codes in game.languages",
            )),
            ValueKind::Seq | ValueKind::Bool => Err(self.is_not("a text", "write it in quotes")),
            _ => Ok(text(&self.value)),
        }
    }

    pub fn is_list(&self) -> bool {
        self.value.kind() == ValueKind::Seq
    }

    /// A list's elements; a lone value is a list of one.
    pub fn elements(&self) -> Vec<Self> {
        let element = |value| Self::new(self.key, value, &self.span);
        match self.value.try_iter() {
            Ok(values) if self.is_list() => values.map(element).collect(),
            _ => self.clone().given().into_iter().collect(),
        }
    }

    pub fn texts(&self) -> Outcome<Vec<String>> {
        self.elements().iter().map(Self::text).collect()
    }

    /// The entry of a table; undefined if there is none.
    pub fn at<'n>(&self, key: &'n str) -> Setting<'n> {
        Setting::new(
            key,
            self.value.get_attr(key).unwrap_or_default(),
            &self.span,
        )
    }

    /// Makes sure that this is a table with none but these keys.
    pub fn only_keys(&self, known: &[&str]) -> Outcome<()> {
        let listed = || format!("the keys here are {}", known.join(", "));
        if self.value.kind() != ValueKind::Map {
            return Err(self.is_not("a table", listed()));
        }
        let mut keys = self
            .value
            .try_iter()
            .into_iter()
            .flatten()
            .map(|key| text(&key));
        let Some(key) = keys.find(|key| !known.contains(&key.as_str())) else {
            return Ok(());
        };
        let hint = suggest(&key, known.iter().copied()).unwrap_or_else(listed);
        Err(Diagnostic::error(
            Code::UnknownKey,
            &self.span,
            format!("unknown key `{key}` in `{}`", self.key),
            hint,
        ))
    }

    pub fn truth(&self) -> Outcome<bool> {
        match self.value.kind() {
            ValueKind::Bool => Ok(self.value.is_true()),
            _ => Err(self.is_not("true or false", "write it without quotes")),
        }
    }

    pub fn number(&self) -> Outcome<f64> {
        let number = cell::float(&self.value).or_else(|| self.value.as_str()?.trim().parse().ok());
        number
            .filter(|number| number.is_finite())
            .map(tidy)
            .ok_or_else(|| self.is_not("a number", "write digits"))
    }

    /// A number of pieces.
    pub fn whole(&self) -> Outcome<u64> {
        let whole = self
            .number()
            .ok()
            .filter(|number| *number >= 0.0 && number.fract() == 0.0);
        let hint = "write 0, 1, 2 or more; in an expression, `//` divides without a fraction";
        whole
            .map(|number| number as u64)
            .ok_or_else(|| self.is_not("a whole number from 0", hint))
    }

    /// A length from zero up to the limit.
    pub fn length(&self) -> Outcome<Length> {
        let example = "write a number and mm, cm, in or pt, as in \"45mm\"";
        let written = self.text().map_err(|_| self.is_not("a length", example))?;
        let length: Length = written
            .parse()
            .map_err(|problem: String| self.parse_problem(&problem))?;
        if length < Length::ZERO {
            return Err(self.bad(
                format!("`{}` cannot be negative, but is {length}", self.key),
                "remove the minus",
            ));
        }
        self.within_limit(length)
    }

    /// An error from a message of the form "fault; remedy".
    pub fn parse_problem(&self, problem: &str) -> Diagnostic {
        let (fault, hint) = problem
            .rsplit_once("; ")
            .unwrap_or((problem, "check how it is written"));
        self.bad(fault, hint)
    }

    pub fn within_limit(&self, length: Length) -> Outcome<Length> {
        if length.fits(limits::SIDE) {
            return Ok(length);
        }
        let fault = format!(
            "`{}` is past the limit of {} a side",
            self.key,
            limits::SIDE
        );
        Err(Diagnostic::error(
            Code::Limit,
            &self.span,
            fault,
            "check the number and its unit",
        ))
    }

    pub fn path(&self) -> Outcome<FileRef> {
        let path = self
            .value
            .as_str()
            .map(str::trim)
            .filter(|path| !path.is_empty() && !path.contains('\0'));
        let path = path.ok_or_else(|| {
            self.is_not("a file's path", "write it in quotes, as in \"card.svg\"")
        })?;
        Ok(FileRef {
            path: Arc::from(path.replace('\\', "/")),
            span: self.span.clone(),
        })
    }

    pub fn colour(&self) -> Outcome<[u8; 3]> {
        let colour = self
            .value
            .as_str()
            .and_then(|text| text.parse::<svgtypes::Color>().ok());
        let colour = colour
            .ok_or_else(|| self.is_not("a colour", "write one as \"#c33\" or \"crimson\""))?;
        Ok([colour.red, colour.green, colour.blue])
    }
}

/// Makes sure that an id can name a folder on any system.
pub fn check_folder_name(id: &str, span: &Span) -> Outcome<()> {
    let is_unfit = |c: char| c.is_control() || "/\\:*?\"<>|".contains(c);
    if id.trim_matches(['.', ' ']).is_empty() || id.contains(is_unfit) || id.len() > 100 {
        let hint = "it names a folder, so keep it short, and use letters, digits, `-` and `_`";
        return Err(Diagnostic::error(
            Code::BadValue,
            span,
            format!("`{}` cannot be an id", id.escape_debug()),
            hint,
        ));
    }
    Ok(())
}
