//! Moves files into place, and moves them all back if one cannot be moved.

use std::path::{Path, PathBuf};
use std::{fs, io};

use punchboard_base::diagnostic::Diagnostic;

use super::stage::{NewFolders, Stage};
use super::{UNCHANGED, unwritable};

/// The file that could not be changed, and why.
pub type Failure = (PathBuf, io::Error);

/// How to take one step back.
enum Undo {
    Remove(PathBuf),
    MoveBack { from: PathBuf, to: PathBuf },
}

pub struct Swap<'s> {
    stage: &'s Stage,
    undo: Vec<Undo>,
    folders: Vec<NewFolders>,
}

impl<'s> Swap<'s> {
    pub fn new(stage: &'s Stage) -> Self {
        Self {
            stage,
            undo: Vec::new(),
            folders: Vec::new(),
        }
    }

    /// Takes the steps. If one fails, the earlier ones are taken back, and the error says whether
    /// they could be.
    pub fn run(
        &mut self,
        steps: impl FnOnce(&mut Self) -> Result<(), Failure>,
    ) -> Result<(), Diagnostic> {
        let Err((path, error)) = steps(self) else {
            return Ok(());
        };
        let mut is_restored = true;
        while let Some(step) = self.undo.pop() {
            let undone = match step {
                Undo::Remove(path) => fs::remove_file(path),
                Undo::MoveBack { from, to } => fs::rename(from, to),
            };
            is_restored &= undone.is_ok();
        }
        while self.folders.pop().is_some() {}
        let state = if is_restored {
            UNCHANGED
        } else {
            "the folder now holds both old and new files"
        };
        Err(unwritable(&path, &error, state))
    }

    /// Moves a staged file to its target. A file that is there can be read until the moment it is
    /// replaced.
    pub fn put(&mut self, staged: &Path, target: &Path) -> Result<(), Failure> {
        let failed = |error| (target.to_owned(), error);
        self.make_parent(target)?;
        if target.symlink_metadata().is_err() {
            fs::rename(staged, target).map_err(failed)?;
            self.undo.push(Undo::Remove(target.into()));
            return Ok(());
        }
        let backup = self.stage.free_path();
        if fs::hard_link(target, &backup).is_err() {
            // Some file systems have no links.
            self.remove(target)?;
            return self.put(staged, target);
        }
        fs::rename(staged, target).map_err(failed)?;
        self.undo.push(Undo::MoveBack {
            from: backup,
            to: target.into(),
        });
        Ok(())
    }

    /// Moves a file into the stage, with which it will be deleted.
    pub fn remove(&mut self, path: &Path) -> Result<(), Failure> {
        self.set_aside(path, &self.stage.free_path())
    }

    /// Moves a file to a path that is free.
    pub fn set_aside(&mut self, path: &Path, to: &Path) -> Result<(), Failure> {
        self.make_parent(to)?;
        fs::rename(path, to).map_err(|error| (path.to_owned(), error))?;
        self.undo.push(Undo::MoveBack {
            from: to.into(),
            to: path.into(),
        });
        Ok(())
    }

    fn make_parent(&mut self, path: &Path) -> Result<(), Failure> {
        if let Some(parent) = path.parent().filter(|parent| !parent.is_dir()) {
            self.folders
                .push(NewFolders::make(parent).map_err(|error| (parent.to_owned(), error))?);
        }
        Ok(())
    }
}
