//! The files that Punchboard brings to every game.

use std::sync::Arc;

use super::{Bytes, Files, Memory};
use crate::diagnostic::{Diagnostic, Span};
use crate::hyphenator::Hyphenator;

/// What the path of a shared template starts with.
const TEMPLATE_PREFIX: &str = "punchboard:";

/// The fonts, templates and colour profile that the program embeds and hands to the engine.
#[derive(Clone)]
pub struct Bundle {
    /// The fonts, in the order in which they are tried for a missing character.
    pub fonts: Vec<Bytes>,
    /// The `templates/` folder.
    pub templates: Memory,
    /// The ICC profile of an offset press on coated paper.
    pub press_profile: Bytes,
    pub pdf_reader: crate::pdf_pages::PdfReader,
    pub hyphenator: &'static dyn Hyphenator,
}

/// A game's own files, and the shared templates beside them.
pub(super) struct WithTemplates {
    pub own: Arc<dyn Files>,
    pub bundle: Arc<Bundle>,
}

impl Files for WithTemplates {
    fn read(&self, path: &str, asked_by: &Span) -> Result<Bytes, Diagnostic> {
        match path.strip_prefix(TEMPLATE_PREFIX) {
            Some(path) => self.bundle.templates.read(path, asked_by),
            None => self.own.read(path, asked_by),
        }
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let Some(folder) = folder.strip_prefix(TEMPLATE_PREFIX) else {
            return self.own.list(folder);
        };
        let paths = self.bundle.templates.list(folder);
        paths
            .iter()
            .map(|path| format!("{TEMPLATE_PREFIX}{path}"))
            .collect()
    }
}
