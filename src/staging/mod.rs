//! Writes a set of files all at once, and loses nothing that was in their folder.
//!
//! Files are written to a hidden `stage`. Then `plan` decides what becomes of the earlier ones, by
//! the `record` of what was written there before, and `swap` moves them all or none.

#[cfg(feature = "cli")]
mod edits;
mod plan;
mod record;
mod stage;
mod swap;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use punchboard_base::diagnostic::{Code, Diagnostic, Span};
use punchboard_base::parallel::lock;
use punchboard_engine::output::Sink;
use punchboard_engine::report::Report;

use self::plan::Plan;
pub use self::plan::Replacement;
#[cfg(feature = "cli")]
pub use self::plan::is_signed;
use self::record::Record;
#[cfg(feature = "cli")]
pub use self::stage::is_in_stage;
use self::stage::{Stage, StagedFile};
use self::swap::Swap;

/// Files that reach their folder only at the end. Nothing is made on disk before the first is
/// added.
pub struct Staging {
    folder: PathBuf,
    stage: OnceLock<io::Result<Stage>>,
    files: Mutex<Vec<StagedFile>>,
}

impl Sink for Staging {
    fn add(
        &self,
        name: &str,
        content: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let file = self.stage()?.write(name, content)?;
        lock(&self.files).push(file);
        Ok(())
    }

    fn explain(&self, name: &str, error: &io::Error) -> Diagnostic {
        unwritable(&self.folder.join(name), error, UNCHANGED)
    }

    /// As Tabletop Simulator writes it, with nothing escaped.
    fn address(&self) -> String {
        let folder = std::path::absolute(&self.folder).unwrap_or_else(|_| self.folder.clone());
        let path = folder
            .to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/");
        format!("file:///{}/", path.trim_matches('/'))
    }
}

impl Staging {
    pub fn new(folder: &Path) -> Self {
        Self {
            folder: folder.into(),
            stage: OnceLock::new(),
            files: Mutex::default(),
        }
    }

    /// Puts the files in place of an earlier run's, and notes in the report what was done.
    ///
    /// Another run that writes to the same folder waits until this one is through.
    pub fn replace(self, replacement: &Replacement, report: &mut Report) -> Result<(), Diagnostic> {
        let files = self.take_files();
        if files.is_empty() && !self.folder.is_dir() {
            return Ok(());
        }
        let failed = |error| unwritable(&self.folder, &error, UNCHANGED);
        let stage = self.stage().map_err(failed)?;
        let mut record = Record::lock(&self.folder).map_err(failed)?;
        let plan = Plan::new(&self.folder, &files, &record, replacement)?;
        if report.deny_warnings && !plan.edited.is_empty() {
            return Err(plan.refusal_of_edits());
        }

        let mut swap = Swap::new(stage);
        swap.run(|swap| {
            for (path, copy) in plan.moves() {
                swap.set_aside(path, copy)?;
            }
            for file in &files {
                swap.put(&file.path, &self.folder.join(&file.name))?;
            }
            for name in &plan.removed {
                swap.remove(&self.folder.join(name))?;
            }
            let written = files.iter().map(|file| (file.name.clone(), file.digest));
            record
                .update(&plan.forgotten, written)
                .map_err(|error| (record.path().into(), error))
        })?;
        plan.tell(report);
        report
            .written
            .extend(files.iter().map(|file| self.folder.join(&file.name)));
        stage.remove_abandoned();
        Ok(())
    }

    /// Puts the files in place, in a folder that is the user's own and gets no record.
    ///
    /// A file that is there already is an error, unless `may_replace` allows it.
    #[cfg(feature = "cli")]
    pub fn add_to_folder(
        self,
        may_replace: impl Fn(&Path) -> bool,
    ) -> Result<Vec<PathBuf>, Diagnostic> {
        let files = self.take_files();
        let targets: Vec<_> = files
            .iter()
            .map(|file| self.folder.join(&file.name))
            .collect();
        if let Some(taken) = targets
            .iter()
            .find(|path| path.symlink_metadata().is_ok() && !may_replace(path))
        {
            let fault = format!("{} is in the way; {UNCHANGED}", taken.display());
            return Err(write_error(
                taken,
                fault,
                "move that file, or choose another name",
            ));
        }
        let stage = self
            .stage()
            .map_err(|error| unwritable(&self.folder, &error, UNCHANGED))?;
        Swap::new(stage).run(|swap| {
            files
                .iter()
                .zip(&targets)
                .try_for_each(|(file, target)| swap.put(&file.path, target))
        })?;
        stage.remove_abandoned();
        Ok(targets)
    }

    fn stage(&self) -> io::Result<&Stage> {
        let stage = self.stage.get_or_init(|| Stage::new(&self.folder));
        stage
            .as_ref()
            .map_err(|error| io::Error::new(error.kind(), error.to_string()))
    }

    fn take_files(&self) -> Vec<StagedFile> {
        let mut files = std::mem::take(&mut *lock(&self.files));
        files.sort_by(|a, b| a.name.cmp(&b.name));
        files
    }
}

/// What every error says that leaves the folder as it was.
const UNCHANGED: &str = "nothing was changed";

fn unwritable(path: &Path, error: &io::Error, state: &str) -> Diagnostic {
    let hint = match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
            "make room on the disk, or choose another folder"
        }
        _ => "close any program that has it open, or choose another folder",
    };
    write_error(
        path,
        format!("cannot write {}: {error}; {state}", path.display()),
        hint,
    )
}

fn write_error(path: &Path, fault: String, hint: &str) -> Diagnostic {
    Diagnostic::error(Code::Write, &Span::of_file(path), fault, hint)
}
