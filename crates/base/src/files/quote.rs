//! The lines that diagnostics point at.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Files, extension, read_text};
use crate::diagnostic::Diagnostic;

/// Finds the lines that diagnostics point at, and reads each file once.
pub struct Quoter<'f> {
    files: Option<&'f dyn Files>,
    texts: FxHashMap<Arc<str>, Option<String>>,
}

impl<'f> Quoter<'f> {
    /// A quoter that is given no `files` finds no lines.
    pub fn new(files: Option<&'f dyn Files>) -> Self {
        Self {
            files,
            texts: FxHashMap::default(),
        }
    }

    /// The line at fault, if its file counts lines and not rows.
    pub fn line(&mut self, problem: &Diagnostic) -> Option<&str> {
        let span = &problem.0.span;
        if !["toml", "svg", "md"].contains(&&*extension(&span.file)) {
            return None;
        }
        let files = self.files?;
        let text = self
            .texts
            .entry(span.file.clone())
            .or_insert_with(|| read_text(files, &span.file, span).ok());
        text.as_ref()?
            .lines()
            .nth(span.line.checked_sub(1)? as usize)
    }
}
