//! Files that are held in memory.

use std::collections::BTreeMap;
use std::fmt;

use super::path::{Refusal, Steps, join};
use super::{Bytes, Files, is_litter};
use crate::diagnostic::{Diagnostic, Span, nearest};

/// Files by path. The game file's folder is the root.
#[derive(Clone, Default)]
pub struct Memory(BTreeMap<String, Bytes>);

impl<P: AsRef<str>, B: Into<Bytes>> FromIterator<(P, B)> for Memory {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        let entry = |(path, bytes): (P, B)| {
            let path = path.as_ref();
            (key(path).unwrap_or_else(|_| path.into()), bytes.into())
        };
        Self(files.into_iter().map(entry).collect())
    }
}

impl fmt::Debug for Memory {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

impl Memory {
    /// Each file's path and content, sorted by path.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Bytes)> {
        self.0.iter().map(|(path, bytes)| (path.as_str(), bytes))
    }

    /// The files at any depth in a folder, with their paths from that folder.
    pub fn folder(&self, name: &str) -> Self {
        let inside = self.iter().filter_map(|(path, bytes)| {
            let path = path.strip_prefix(name)?.strip_prefix('/')?;
            Some((path, bytes.clone()))
        });
        inside.collect()
    }

    /// The file with this path, in any letter case.
    fn find(&self, path: &str) -> Result<&Bytes, Refusal> {
        let path = key(path)?;
        if let Some(bytes) = self.0.get(&path) {
            return Ok(bytes);
        }
        let lower = path.to_lowercase();
        if let Some((_, bytes)) = self.iter().find(|(known, _)| known.to_lowercase() == lower) {
            return Ok(bytes);
        }
        let near = nearest(&path, self.paths());
        Err(Refusal::Missing(near.map(Into::into)))
    }

    fn paths(&self) -> impl Iterator<Item = &str> {
        let paths = self.0.keys().map(String::as_str);
        paths.filter(|path| !is_litter(path))
    }
}

/// A path in the one spelling under which its file is stored.
fn key(path: &str) -> Result<String, Refusal> {
    let steps = Steps::parse(path)?;
    if steps.absolute || steps.up > 0 {
        Err(Refusal::Outside)
    } else {
        Ok(steps.names.join("/"))
    }
}

impl Files for Memory {
    fn read(&self, path: &str, asked_by: &Span) -> Result<Bytes, Diagnostic> {
        self.find(path)
            .cloned()
            .map_err(|why| why.explain(path, asked_by))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let Ok(wanted) = key(folder) else {
            return Vec::new();
        };
        let places = self
            .paths()
            .map(|path| path.rsplit_once('/').unwrap_or(("", path)));
        let inside = places.filter(|(parent, _)| parent.eq_ignore_ascii_case(&wanted));
        inside.map(|(_, name)| join(folder, name)).collect()
    }
}
