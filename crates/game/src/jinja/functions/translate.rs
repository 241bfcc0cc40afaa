//! `t(en="Turn", fr="Tour")`, and the warnings for the translations that it lacks.

use std::collections::BTreeSet;
use std::sync::Mutex;

use minijinja::value::Kwargs;
use minijinja::{Error, State, Value};
use punchboard_base::diagnostic::{Diagnostic, Span, line_after};
use punchboard_base::parallel::lock;

use crate::jinja::{INLINE, Sources};
use crate::language::Languages;
use crate::value::fault;

/// The calls of `t` that had to fall back on another language.
pub struct Untranslated {
    languages: Languages,
    /// Each source that made such a call, and the language that stood in.
    calls: Mutex<BTreeSet<(String, String)>>,
    placed: Mutex<Vec<Diagnostic>>,
}

impl Untranslated {
    pub fn new(languages: &Languages) -> Self {
        Self {
            languages: languages.clone(),
            calls: Mutex::default(),
            placed: Mutex::default(),
        }
    }

    pub(super) fn translate(&self, state: &State, texts: &Kwargs) -> Result<Value, Error> {
        let mut offered = self
            .languages
            .by_preference()
            .map(|code| (code, argument(code)));
        let Some((code, name)) = offered.find(|(_, name)| texts.has(name)) else {
            let fault_text = format!(
                "t() has no text in any of {}",
                self.languages.all.join(", ")
            );
            return Err(fault(
                fault_text,
                format!("write t({}=\"…\")", argument(&self.languages.chosen)),
            ));
        };
        if code != self.languages.chosen {
            lock(&self.calls).insert((state.name().into(), code.into()));
        }
        texts.peek(&name)
    }

    /// Says that the calls so far that were not in a file stand at `span`.
    pub fn place_inline(&self, span: &Span) {
        let mut calls = lock(&self.calls);
        for (_, instead) in calls.extract_if(.., |(source, _)| source.starts_with(INLINE)) {
            lock(&self.placed).push(self.languages.missing(span, &instead));
        }
    }

    pub fn warnings(&self, sources: &Sources) -> Vec<Diagnostic> {
        let (mut warnings, chosen) = (lock(&self.placed).clone(), argument(&self.languages.chosen));
        for (path, instead) in lock(&self.calls).iter() {
            let Ok(text) = sources.get(path) else {
                continue;
            };
            let lines = lines_lacking(&text.source, &chosen);
            warnings.extend(lines.map(|line| {
                self.languages
                    .missing(&Span::line(path.as_str(), line), instead)
            }));
        }
        warnings
    }
}

/// `pt-BR` is written `pt_BR` as an argument's name.
fn argument(code: &str) -> String {
    code.replace('-', "_")
}

/// The lines on which a call of `t` starts that has no such argument.
fn lines_lacking(source: &str, argument: &str) -> impl Iterator<Item = u32> {
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    let calls = source
        .match_indices("t(")
        .map(|(at, _)| at)
        .filter(move |&at| !source[..at].ends_with(is_name));
    let lacking = calls.filter(move |&at| {
        let (mut quote, mut depth, mut bare) = (None, 0, String::new());
        for c in source[at + 1..].chars() {
            match (quote, c) {
                (Some(open), _) => quote = (c != open).then_some(open),
                (None, '"' | '\'') => quote = Some(c),
                (None, '(') => depth += 1,
                (None, ')') if depth == 1 => break,
                (None, ')') => depth -= 1,
                (None, _) => bare.extend((!c.is_whitespace()).then_some(c)),
            }
        }
        !bare
            .split(',')
            .any(|given| given.split('=').next() == Some(argument))
    });
    lacking.map(|at| line_after(&source[..at]))
}
