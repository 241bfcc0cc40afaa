//! Writes a set of files all at once, and replaces nothing that Punchboard did not make.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use tempfile::TempDir;

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::digest::Digest;
use crate::parallel::lock;

/// Every file that Punchboard writes says this near its start, which is how it knows them again.
pub const SIGNATURE: &str = "Made with Punchboard";

const STAGE_PREFIX: &str = ".punchboard-";
/// A stage as old as this was left by a run that was killed.
const ABANDONED: Duration = Duration::from_secs(3600);

/// Files that reach their folder only on `commit`. It may be shared between threads.
pub struct Staging {
    folder: PathBuf,
    stage: TempDir,
    staged: Mutex<Vec<(String, PathBuf)>>,
    // Declared after the stage, which lies inside these folders and must go first.
    _made: NewFolders,
}

impl Staging {
    pub fn new(folder: &Path) -> Result<Self, Diagnostic> {
        let missing = folder.ancestors().take_while(|at| !at.as_os_str().is_empty() && !at.exists());
        let made = NewFolders(missing.map(Path::to_path_buf).collect());
        let stage = fs::create_dir_all(folder)
            .and_then(|()| tempfile::Builder::new().prefix(STAGE_PREFIX).tempdir_in(folder))
            .map_err(|error| unwritable(folder, &error))?;
        Ok(Self { folder: folder.to_path_buf(), stage, staged: Mutex::default(), _made: made })
    }

    /// Adds a file. Its `name` is relative to the folder, with users' text passed through [`file_name`].
    pub fn write<T>(
        &self,
        name: &str,
        content: impl FnOnce(&mut dyn Write) -> io::Result<T>,
    ) -> Result<T, Diagnostic> {
        let path = self.stage.path().join(Digest::of(name.as_bytes()).to_string());
        let written = File::create_new(&path).and_then(|file| {
            let mut file = BufWriter::with_capacity(1 << 16, file);
            let made = content(&mut file)?;
            file.flush().map(|()| made)
        });
        let made = written.map_err(|error| unwritable(&self.folder.join(name), &error))?;
        lock(&self.staged).push((name.to_owned(), path));
        Ok(made)
    }

    /// Moves the files into place and gives their paths.
    ///
    /// Earlier output at or under the names in `outdated` is removed, unless it was written again.
    pub fn commit(self, outdated: &[&str]) -> Result<Vec<PathBuf>, Diagnostic> {
        let mut staged = std::mem::take(&mut *lock(&self.staged));
        staged.sort();
        let targets: Vec<_> = staged.iter().map(|(name, _)| self.folder.join(name)).collect();
        if let Some(foreign) = targets.iter().find(|path| path.symlink_metadata().is_ok() && !is_ours(path)) {
            let fault = format!("{} is in the way, and Punchboard did not make it", foreign.display());
            return Err(write_error(foreign, fault, "move that file, or choose another folder with --out"));
        }
        for parent in targets.iter().filter_map(|target| target.parent()) {
            fs::create_dir_all(parent).map_err(|error| unwritable(parent, &error))?;
        }
        let mut earlier = Vec::new();
        outdated.iter().for_each(|name| list_files(&self.folder.join(name), &mut earlier));
        let fresh: rustc_hash::FxHashSet<_> = targets.iter().collect();
        for path in earlier.iter().filter(|path| !fresh.contains(path) && is_ours(path)) {
            fs::remove_file(path).map_err(|error| unwritable(path, &error))?;
        }
        for ((_, path), target) in staged.iter().zip(&targets) {
            fs::rename(path, target).map_err(|error| unwritable(target, &error))?;
        }
        self.remove_abandoned_stages();
        Ok(targets)
    }

    fn remove_abandoned_stages(&self) {
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
            if entry.file_name().to_string_lossy().starts_with(STAGE_PREFIX) && age() > Some(ABANDONED) {
                // Tidying is a courtesy: the kit is in place whether or not it works.
                let _ = fs::remove_dir_all(entry.path());
            }
        }
    }
}

/// Folders made for the output, innermost first. Those that stayed empty go again.
struct NewFolders(Vec<PathBuf>);

impl Drop for NewFolders {
    fn drop(&mut self) {
        let _ = self.0.iter().try_for_each(fs::remove_dir);
    }
}

/// A user's id as one harmless part of a path. Different ids give different names.
pub fn file_name(id: &str) -> String {
    const LONGEST: usize = 150;
    let mut name = String::new();
    for (at, c) in id.char_indices() {
        let inner = at > 0 && at + 1 < id.len();
        if c.is_alphanumeric() || "-_+,()'".contains(c) || (inner && ". ".contains(c)) {
            name.push(c);
        } else {
            name.extend(c.encode_utf8(&mut [0; 4]).bytes().map(|byte| format!("%{byte:02X}")));
        }
    }
    if name.is_empty() || name.len() > LONGEST {
        name.truncate(name.floor_char_boundary(LONGEST - 33));
        name = format!("{name}~{}", Digest::of(id.as_bytes()));
    }
    name
}

/// A text that no spreadsheet takes for a formula.
pub fn defused(text: &str) -> String {
    let is_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}

fn list_files(path: &Path, found: &mut Vec<PathBuf>) {
    match path.symlink_metadata() {
        Ok(about) if about.is_dir() => {
            fs::read_dir(path).into_iter().flatten().flatten().for_each(|e| list_files(&e.path(), found));
        }
        Ok(_) => found.push(path.to_path_buf()),
        Err(_) => {}
    }
}

fn is_ours(path: &Path) -> bool {
    let mut start = Vec::new();
    path.symlink_metadata().is_ok_and(|about| about.is_file())
        && File::open(path).and_then(|file| file.take(4096).read_to_end(&mut start)).is_ok()
        && memchr::memmem::find(&start, SIGNATURE.as_bytes()).is_some()
}

fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    let hint = "close any program that has it open, or choose another folder with --out";
    write_error(path, format!("cannot write {}: {error}", path.display()), hint)
}

fn write_error(path: &Path, fault: String, hint: &str) -> Diagnostic {
    Diagnostic::error(Code::Write, &Span::of_file(path), fault, hint)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stage(folder: &Path, names: &[&str]) -> Staging {
        let staging = Staging::new(folder).unwrap();
        names.iter().for_each(|name| staging.write(name, |out| write!(out, "{SIGNATURE}")).unwrap());
        staging
    }

    #[test]
    fn without_a_commit_not_even_the_folder_is_left() {
        let home = tempfile::tempdir().unwrap();
        drop(stage(&home.path().join("a/b"), &["kit.pdf"]));
        assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);
    }

    #[test]
    fn only_earlier_output_is_replaced_or_removed() {
        let home = tempfile::tempdir().unwrap();
        let at = |name| home.path().join(name);
        stage(home.path(), &["svg/old.svg", "svg/kept.svg"]).commit(&[]).unwrap();
        fs::write(at("svg/mine.svg"), "mine").unwrap();
        stage(home.path(), &["svg/kept.svg"]).commit(&["svg"]).unwrap();
        assert_eq!(
            ["svg/old.svg", "svg/kept.svg", "svg/mine.svg"].map(|n| at(n).exists()),
            [false, true, true]
        );

        let refused = stage(home.path(), &["a.svg", "svg/mine.svg"]).commit(&[]).unwrap_err();
        assert_eq!(refused.code(), "write");
        assert_eq!(fs::read(at("svg/mine.svg")).unwrap(), b"mine");
        assert!(!at("a.svg").exists());
    }

    #[test]
    fn no_id_leaves_its_folder() {
        assert_eq!(file_name("../x"), "%2E.%2Fx");
        assert_eq!(file_name(".."), "%2E%2E");
        assert_eq!(file_name("C:\\é 1"), "C%3A%5Cé 1");
        assert_ne!(file_name(&"é".repeat(200)), file_name(&"é".repeat(201)));
        assert!(file_name(&"é".repeat(200)).len() <= 150);
    }
}
