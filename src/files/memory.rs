//! Files that are held in memory.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::Files;
use super::builtin::Folder;
use super::path::{Refusal, Steps, join};
use crate::diagnostic::{Diagnostic, Span, nearest};

/// Files by path. The game file's folder is the root.
pub struct Memory(BTreeMap<String, Cow<'static, [u8]>>);

impl Memory {
    pub fn embedded(files: Folder) -> Self {
        Self(files.into_iter().map(|(path, bytes)| (path, bytes.into())).collect())
    }

    pub fn copied(files: &[(&str, &[u8])]) -> Self {
        Self(files.iter().map(|&(path, bytes)| (path.into(), bytes.to_vec().into())).collect())
    }

    fn find(&self, path: &str) -> Result<&[u8], Refusal> {
        let path = key(path)?;
        let in_any_case = || {
            let lower = path.to_lowercase();
            self.0.iter().find(|(known, _)| known.to_lowercase() == lower).map(|(_, bytes)| bytes)
        };
        let near = || Refusal::Missing(nearest(&path, self.0.keys().map(String::as_str)).map(Into::into));
        Ok(self.0.get(&path).or_else(in_any_case).ok_or_else(near)?)
    }
}

fn key(path: &str) -> Result<String, Refusal> {
    let steps = Steps::parse(path)?;
    if steps.absolute || steps.up > 0 { Err(Refusal::Outside) } else { Ok(steps.names.join("/")) }
}

impl Files for Memory {
    fn read(&self, path: &str, asked_by: &Span) -> Result<Arc<Vec<u8>>, Diagnostic> {
        self.find(path).map(|bytes| Arc::new(bytes.into())).map_err(|why| why.explain(path, asked_by))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let Ok(wanted) = key(folder) else { return Vec::new() };
        let places = self.0.keys().map(|path| path.rsplit_once('/').unwrap_or(("", path)));
        let inside = places.filter(|(parent, _)| parent.eq_ignore_ascii_case(&wanted));
        inside.map(|(_, name)| join(folder, name)).collect()
    }

    fn touched(&self) -> Vec<PathBuf> {
        Vec::new()
    }
}
