//! The hidden folder that files are written to before they are moved into place.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use punchboard_base::digest::Digest;
use tempfile::TempDir;

use super::record::Digesting;

const PREFIX: &str = ".punchboard-";
/// The file that a run holds locked for as long as it uses the stage.
const IN_USE: &str = "in-use";
/// A stage without that file was left by a killed run once it is as old as this.
const ABANDONED: Duration = Duration::from_secs(3600);

/// Its fields are dropped in this order, since each lies inside the next.
pub struct Stage {
    _in_use: File,
    folder: TempDir,
    _made: NewFolders,
    names_given: AtomicUsize,
}

pub struct StagedFile {
    /// Its path from the output folder.
    pub name: String,
    /// Where it lies in the stage.
    pub path: PathBuf,
    pub digest: Digest,
}

impl Stage {
    /// Makes a stage inside the output folder, so that its files can be renamed into place.
    pub fn new(output: &Path) -> io::Result<Self> {
        let made = NewFolders::make(output)?;
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(output)?;
        let in_use = File::create(folder.path().join(IN_USE))?;
        // Where the file system has no locks, no other run can take this one either.
        let _ = in_use.try_lock();
        Ok(Self {
            _in_use: in_use,
            folder,
            _made: made,
            names_given: AtomicUsize::new(0),
        })
    }

    /// A path in the stage that nothing has yet.
    pub fn free_path(&self) -> PathBuf {
        self.folder
            .path()
            .join(self.names_given.fetch_add(1, Ordering::Relaxed).to_string())
    }

    pub fn write(
        &self,
        name: &str,
        content: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<StagedFile> {
        let path = self.free_path();
        let mut out = BufWriter::with_capacity(1 << 16, Digesting::new(File::create_new(&path)?));
        content(&mut out)?;
        out.flush()?;
        Ok(StagedFile {
            name: name.into(),
            path,
            digest: out.get_ref().digest(),
        })
    }

    /// Removes the stages beside this one that killed runs have left. It is no fault if that fails.
    pub fn remove_abandoned(&self) {
        let output = self
            .folder
            .path()
            .parent()
            .and_then(|output| fs::read_dir(output).ok());
        for entry in output.into_iter().flatten().flatten() {
            let is_stage = entry.file_name().to_string_lossy().starts_with(PREFIX)
                && entry.file_type().is_ok_and(|kind| kind.is_dir());
            if is_stage && entry.path() != self.folder.path() && is_abandoned(&entry.path()) {
                let _ = fs::remove_dir_all(entry.path());
            }
        }
    }
}

/// Whether a place is a stage, or a file in one.
#[cfg(feature = "cli")]
pub fn is_in_stage(place: &Path) -> bool {
    let mut names = place.iter().rev().take(2);
    names.any(|name| name.to_string_lossy().starts_with(PREFIX))
}

fn is_abandoned(stage: &Path) -> bool {
    match File::open(stage.join(IN_USE)) {
        Ok(in_use) => in_use.try_lock().is_ok(),
        Err(_) => {
            let modified = stage.metadata().and_then(|about| about.modified());
            modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > ABANDONED))
        }
    }
}

/// Folders that were made for the output, innermost first. Those that stay empty go again.
pub struct NewFolders(Vec<PathBuf>);

impl NewFolders {
    pub fn make(folder: &Path) -> io::Result<Self> {
        let missing = folder
            .ancestors()
            .take_while(|at| !at.as_os_str().is_empty() && !at.exists());
        let made = Self(missing.map(Path::to_path_buf).collect());
        if !made.0.is_empty() {
            fs::create_dir_all(folder)?;
        }
        Ok(made)
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        for folder in &self.0 {
            let _ = fs::remove_dir(folder);
        }
    }
}
