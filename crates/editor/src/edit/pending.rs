//! A game's files as an edit leaves them, before anything is written.

use std::collections::BTreeMap;

use punchboard_base::digest::Digest;
use punchboard_base::files::Bytes;
use punchboard_base::files::path::Steps;
use punchboard_base::limits;
use punchboard_engine::output::avoid_device_name;

use super::text_file::TextFile;
use crate::home::{EditableFolder, FileChange};
use crate::refusal::{Reason, Refusal};

/// What tells one content of a file from another.
pub fn version(bytes: &[u8]) -> String {
    Digest::of(bytes).to_string()
}

/// A path inside the game's folder, in its plain spelling. Hidden files are not the editor's.
pub fn plain_path(path: &str) -> Result<String, Refusal> {
    let is_plain = |name: &&str| !name.starts_with('.') && !name.contains(char::is_control);
    let is_inside = |steps: &Steps| {
        !steps.absolute
            && steps.up == 0
            && !steps.names.is_empty()
            && steps.names.iter().all(is_plain)
    };
    let steps = Steps::parse(path).ok().filter(is_inside).ok_or_else(|| {
        let message = format!("`{path}` is hidden or outside the game's folder, and is not edited");
        Refusal::new(Reason::ReadOnly, message)
    })?;
    Ok(steps.names.join("/"))
}

pub struct Pending<'f> {
    folder: &'f dyn EditableFolder,
    changes: BTreeMap<String, FileChange>,
}

impl<'f> Pending<'f> {
    pub fn new(folder: &'f dyn EditableFolder) -> Self {
        let changes = BTreeMap::new();
        Self { folder, changes }
    }

    pub fn game_file(&self) -> String {
        self.folder.game_file()
    }

    /// A file's own path, since a game may name it in any letter case, and its content.
    pub fn find(&self, path: &str) -> Result<(String, Option<Bytes>), Refusal> {
        let path = plain_path(path)?;
        let lower = path.to_lowercase();
        let mut changed = self.changes.values();
        if let Some(change) = changed.find(|change| change.path.to_lowercase() == lower) {
            return Ok((change.path.clone(), change.after.clone()));
        }
        if let Some(bytes) = self.folder.read(&path)? {
            return Ok((path, Some(bytes)));
        }
        let mut paths = self.folder.list()?.into_iter().map(|(path, _)| path);
        match paths.find(|known| known.to_lowercase() == lower) {
            Some(known) => Ok((known.clone(), self.folder.read(&known)?)),
            None => Ok((path, None)),
        }
    }

    pub fn existing(&self, path: &str) -> Result<(String, Bytes), Refusal> {
        let (path, bytes) = self.find(path)?;
        let missing = || Refusal::new(Reason::Missing, format!("{path} does not exist"));
        let bytes = bytes.ok_or_else(missing)?;
        Ok((path, bytes))
    }

    /// `stem.ending`, or else the first of `stem-2.ending` and so on that no file has.
    pub fn unused_path(&self, stem: &str, ending: &str) -> Result<String, Refusal> {
        let (mut path, mut number) = (format!("{stem}.{ending}"), 1);
        while self.find(&path)?.1.is_some() {
            number += 1;
            path = format!("{stem}-{number}.{ending}");
        }
        Ok(path)
    }

    /// Gives a file this content, or removes it.
    pub fn write(&mut self, path: &str, after: Option<impl Into<Bytes>>) -> Result<(), Refusal> {
        let (path, before) = self.find(path)?;
        let after: Option<Bytes> = after.map(Into::into);
        if before.is_none() {
            check_name(&path)?;
        }
        if after
            .as_ref()
            .is_some_and(|bytes| bytes.len() as u64 > limits::FILE_BYTES)
        {
            let megabytes = limits::FILE_BYTES / 1_000_000;
            let message = format!("{path} is over the limit of {megabytes} MB; make it smaller");
            return Err(Refusal::failed(message));
        }
        let unchanged = FileChange {
            path: path.clone(),
            after: before.clone(),
            before,
        };
        self.changes.entry(path).or_insert(unchanged).after = after;
        Ok(())
    }

    pub fn write_text(&mut self, path: &str, text: &str) -> Result<(), Refusal> {
        let earlier = self.find(path)?.1.unwrap_or_default();
        let file = TextFile::of(String::new(), &earlier);
        self.write(path, Some(file.with_text(text)))
    }

    /// Refuses to go on unless these files are as the page saw them.
    pub fn require_versions(&self, seen: &BTreeMap<String, String>) -> Result<(), Refusal> {
        for (path, seen) in seen {
            if self.find(path)?.1.as_deref().map(version).as_ref() != Some(seen) {
                return Err(Refusal::conflict(path));
            }
        }
        Ok(())
    }

    /// The files that are different now. Each must be new, or in a version that the page saw.
    pub fn into_changes(self, seen: &BTreeMap<String, String>) -> Result<Vec<FileChange>, Refusal> {
        let mut changes: Vec<_> = self.changes.into_values().collect();
        changes.retain(|change| change.before != change.after);
        for FileChange { path, before, .. } in &changes {
            match (before, seen.get(path)) {
                (Some(before), Some(seen)) if version(before) != *seen => {
                    return Err(Refusal::conflict(path));
                }
                (Some(_), None) => {
                    let message = format!("{path} is there already, and was left as it is");
                    return Err(Refusal::new(Reason::Conflict, message));
                }
                _ => {}
            }
        }
        Ok(changes)
    }
}

/// Refuses a name that some system cannot give a file, since games travel between them.
fn check_name(path: &str) -> Result<(), Refusal> {
    let is_usable = |name: &str| {
        !name.contains(['<', '>', ':', '"', '|', '?', '*'])
            && !name.ends_with([' ', '.'])
            && avoid_device_name(name.into()) == name
    };
    if path.split('/').all(is_usable) {
        return Ok(());
    }
    Err(Refusal::failed(format!(
        "`{path}` cannot be a file's name on Windows; rename it, without < > : \" | ? or *"
    )))
}
