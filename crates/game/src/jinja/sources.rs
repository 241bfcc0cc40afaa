//! Template files, each read once.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use punchboard_base::diagnostic::{Code, Diagnostic, Span};
use punchboard_base::files::{Files, read_text};
use punchboard_base::limits;
use punchboard_base::parallel::lock;
use rustc_hash::{FxHashMap, FxHashSet};

use super::lowering::Lowered;
use super::{bindings, definitions, depth, drawing_programs, lines, minus_signs, prepare};
use crate::spelling::has_word;
use crate::value::nowhere;

/// A template as it is on disk, and as Jinja gets it.
pub struct SourceText {
    pub written: String,
    /// With the marks that trace its output, and with what drawing programs did to it undone.
    pub source: String,
    pub lowered: Lowered,
    warnings: Vec<Diagnostic>,
}

/// The templates that were asked for so far.
pub struct Sources {
    pub files: Arc<dyn Files>,
    read: RwLock<FxHashMap<String, Result<Arc<SourceText>, Diagnostic>>>,
    /// What was found for each name that a template lacked.
    misspelt_definitions: Mutex<FxHashMap<String, Option<Diagnostic>>>,
}

pub fn is_markdown(path: &str) -> bool {
    path.rsplit_once('.')
        .is_some_and(|(_, ending)| ending.eq_ignore_ascii_case("md"))
}

/// Refuses a template that would take too long even to compile.
fn check_size(path: &str, source: &str) -> Result<(), Diagnostic> {
    let (mut code, mut rest) = (0, source.as_bytes());
    while let Some(open) = memchr::memchr(b'{', rest).filter(|_| code <= limits::CODE_BYTES) {
        rest = &rest[open + 1..];
        let closer: &[u8] = if rest.starts_with(b"%") { b"%}" } else { b"}}" };
        let is_tag = rest.starts_with(b"%") || rest.starts_with(b"{");
        let length = if is_tag {
            memchr::memmem::find(rest, closer).unwrap_or(rest.len())
        } else {
            0
        };
        (code, rest) = (code + length + 3, &rest[length..]);
    }
    let fault = if code > limits::CODE_BYTES {
        format!(
            "{path} has more than {} MB of expressions",
            limits::CODE_BYTES / 1_000_000
        )
    } else if memchr::memchr_iter(b'<', source.as_bytes())
        .nth(3 * limits::SVG_ELEMENTS)
        .is_some()
    {
        format!("{path} has more than {} elements", limits::SVG_ELEMENTS)
    } else if path_bytes(source.as_bytes()) > limits::PATH_BYTES {
        format!(
            "{path} has more than {} MB of paths",
            limits::PATH_BYTES / 1_000_000
        )
    } else {
        return Ok(());
    };
    Err(Diagnostic::error(
        Code::Limit,
        &Span::line(path, 1),
        fault,
        "simplify the file, or use loops",
    ))
}

fn path_bytes(svg: &[u8]) -> usize {
    let starts = memchr::memmem::find_iter(svg, " d=\"");
    starts
        .filter_map(|at| memchr::memchr(b'"', &svg[at + 4..]))
        .sum()
}

impl Sources {
    pub fn new(files: Arc<dyn Files>) -> Self {
        Self {
            files,
            read: RwLock::default(),
            misspelt_definitions: Mutex::default(),
        }
    }

    /// Reads a template. The error for a missing file has the span [`nowhere`], so that it comes to
    /// point at the place that names the file.
    pub fn get(&self, path: &str) -> Result<Arc<SourceText>, Diagnostic> {
        if let Some(known) = self
            .read
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .get(path)
        {
            return known.clone();
        }
        let text = read_text(&*self.files, path, &nowhere()).and_then(|written| {
            check_size(path, &written)?;
            let (whole, mut warnings) = if is_markdown(path) {
                (Cow::from(&written), Vec::new())
            } else {
                bindings::compile(path, drawing_programs::restore(&written))?
            };
            let prepared = if is_markdown(path) {
                lines::mark(path, &whole)
            } else {
                prepare::svg(path, &whole)
            };
            depth::check(&prepared, |line| Span::line(path, line))?;
            warnings.extend(minus_signs::warnings(&prepared, |line| {
                Span::line(path, line)
            }));
            Ok(Arc::new(SourceText {
                written,
                lowered: Lowered::new(&prepared),
                source: prepared,
                warnings,
            }))
        });
        self.read
            .write()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(path.into(), text.clone());
        text
    }

    /// Reads the files that a template names, and those that they name, before any of it has run.
    pub fn read_named_files(&self, path: &str) {
        let mut seen = FxHashSet::from_iter([path.to_owned()]);
        let mut pending = vec![path.to_owned()];
        while let Some(importer) = pending.pop() {
            let Ok(text) = self.get(&importer) else {
                continue;
            };
            for name in &text.lowered.named_files {
                let path = self.locate(name, &importer).into_owned();
                if seen.insert(path.clone()) {
                    pending.push(path);
                }
            }
        }
    }

    /// The error for a name that a template lacks because it is misspelt where it is defined.
    pub fn misspelt_definition(&self, missing: &str) -> Option<Diagnostic> {
        let search = || {
            let read = self.read.read().unwrap_or_else(PoisonError::into_inner);
            let texts = read
                .iter()
                .filter_map(|(path, text)| Some((path, text.as_ref().ok()?)));
            let sorted: BTreeMap<_, _> = texts.collect();
            let sources = sorted
                .into_iter()
                .map(|(path, text)| (&**path, &*text.source));
            definitions::misspelt(missing, sources)
        };
        let mut known = lock(&self.misspelt_definitions);
        known.entry(missing.into()).or_insert_with(search).clone()
    }

    /// Remembers that a file does not compile, so that it is not tried again for every card.
    pub fn remember_error(&self, path: &str, error: &Diagnostic) {
        self.read
            .write()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(path.into(), Err(error.clone()));
    }

    /// The file that `importer` means by `name`: relative to the game file, or else to the
    /// importer.
    pub fn locate<'s>(&self, name: &'s str, importer: &str) -> Cow<'s, str> {
        let is_missing = |path: &str| {
            self.get(path)
                .is_err_and(|error| error.code() == "missing-file")
        };
        let beside = match importer.rsplit_once('/') {
            Some((folder, _)) if !importer.starts_with(super::INLINE) && is_missing(name) => {
                format!("{folder}/{name}")
            }
            _ => return name.into(),
        };
        if is_missing(&beside) {
            name.into()
        } else {
            beside.into()
        }
    }

    /// Why the file that a message of MiniJinja's quotes could not be read.
    pub fn failure_in(&self, message: &str) -> Option<Diagnostic> {
        let read = self.read.read().unwrap_or_else(PoisonError::into_inner);
        let quoted = |path: &str| message.contains(&format!("{:?}", minijinja::Value::from(path)));
        let failures = read
            .iter()
            .filter(|(path, text)| text.is_err() && quoted(path));
        failures
            .min_by_key(|(path, _)| *path)
            .and_then(|(_, text)| text.clone().err())
    }

    /// The warnings about the templates that were read so far, in the order of their paths.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let read = self.read.read().unwrap_or_else(PoisonError::into_inner);
        let sources = read.values().flatten();
        let mut warnings: Vec<_> = sources.flat_map(|source| source.warnings.clone()).collect();
        warnings.sort_by(|a, b| a.file().cmp(b.file()));
        warnings
    }

    /// Whether any template that was read so far holds this text.
    pub fn mention(&self, text: &str) -> bool {
        let read = self.read.read().unwrap_or_else(PoisonError::into_inner);
        read.values()
            .flatten()
            .any(|source| has_word(&source.written, text))
    }
}
