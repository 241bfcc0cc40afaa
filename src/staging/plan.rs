//! Decides what becomes of the files that an output folder already holds.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use punchboard_base::SIGNATURE;
use punchboard_base::diagnostic::{Code, Diagnostic, Span, counted};
use punchboard_engine::report::Report;
use rustc_hash::FxHashSet;

use super::record::{Record, digest_of_file};
use super::stage::StagedFile;
use super::{UNCHANGED, write_error};

/// The folder, inside the output folder, for files that are in the way and may hold someone's work.
const KEPT: &str = "kept";
/// How far into a file its signature may stand.
const SIGNED_WITHIN: u64 = 4096;

/// What a run takes the place of, and what it must leave alone.
#[derive(Default)]
pub struct Replacement<'a> {
    /// The files and folders whose earlier output goes, unless it is written again.
    pub outdated: &'a [&'a str],
    /// The files that the run has read.
    pub inputs: &'a [PathBuf],
    /// The earlier kit that a reprint starts from. Its successor may take its name, and it is then
    /// kept.
    pub base: Option<&'a Path>,
}

/// A file that is in the way, and where it is moved to.
pub struct Move {
    from: PathBuf,
    to: PathBuf,
}

#[derive(Default)]
pub struct Plan {
    /// Output that has changed since it was written.
    pub edited: Vec<Move>,
    /// Output of which there is no record, so that it may have been edited.
    unrecorded: Vec<Move>,
    base: Option<Move>,
    /// The names of outdated output that is as it was written.
    pub removed: Vec<String>,
    /// Outdated output that stays, because it was edited.
    left: Vec<PathBuf>,
    /// The names that leave the record.
    pub forgotten: Vec<String>,
    /// An outdated file or folder that was there before the record, so that nothing in it is
    /// removed.
    unknown: Option<PathBuf>,
}

impl Plan {
    pub fn new(
        folder: &Path,
        files: &[StagedFile],
        record: &Record,
        replacement: &Replacement,
    ) -> Result<Self, Diagnostic> {
        let inputs = RealPaths::of(replacement.inputs.iter().map(PathBuf::as_path));
        let base = RealPaths::of(replacement.base);
        let mut plan = Self::default();
        let kept = free_folder(&folder.join(KEPT));
        for file in files {
            let target = folder.join(&file.name);
            if target.symlink_metadata().is_err() {
                continue;
            }
            if inputs.has(&target) {
                let fault = format!(
                    "{} would be written over, and this command reads it",
                    target.display()
                );
                return Err(in_the_way(&target, &fault));
            }
            let found = digest_of_file(&target);
            let is_recorded = found.and_then(|digest| record.matches(&file.name, digest));
            let moved = Move {
                to: kept.join(&file.name),
                from: target.clone(),
            };
            match is_recorded {
                _ if found == Some(file.digest) => {}
                _ if base.has(&target) => plan.base = Some(moved),
                Some(true) => {}
                Some(false) if is_signed(&target) => plan.edited.push(moved),
                None if is_signed(&target) => plan.unrecorded.push(moved),
                _ => {
                    let fault = format!(
                        "{} is in the way, and Punchboard did not make it",
                        target.display()
                    );
                    return Err(in_the_way(&target, &fault));
                }
            }
        }

        let fresh: FxHashSet<&str> = files.iter().map(|file| file.name.as_str()).collect();
        let is_outdated = |name: &&str| {
            !fresh.contains(name)
                && replacement
                    .outdated
                    .iter()
                    .any(|old| Path::new(name).starts_with(old))
        };
        for name in record.names().filter(is_outdated) {
            let path = folder.join(name);
            if inputs.has(&path) || base.has(&path) {
                continue;
            }
            match digest_of_file(&path).and_then(|digest| record.matches(name, digest)) {
                Some(true) => plan.removed.push(name.into()),
                Some(false) => plan.left.push(path),
                None => {}
            }
            plan.forgotten.push(name.into());
        }
        if !record.exists() {
            let outdated = replacement
                .outdated
                .iter()
                .filter(|name| !fresh.contains(**name));
            plan.unknown = outdated
                .map(|name| folder.join(name))
                .find(|path| path.exists());
        }
        Ok(plan)
    }

    /// Each file that is set aside, and where to.
    pub fn moves(&self) -> impl Iterator<Item = (&Path, &Path)> {
        let all = self.edited.iter().chain(&self.unrecorded).chain(&self.base);
        all.map(|moved| (moved.from.as_path(), moved.to.as_path()))
    }

    /// The error for a run that may give no warning. There is at least one edited file.
    pub fn refusal_of_edits(&self) -> Diagnostic {
        let path = &self.edited[0].from;
        in_the_way(
            path,
            &format!("{} was edited after Punchboard wrote it", path.display()),
        )
    }

    /// Says what was done with each file that was not simply replaced or removed.
    pub fn tell(&self, report: &mut Report) {
        for Move { from, to } in &self.edited {
            let fault = format!(
                "{} was edited after Punchboard wrote it, so the edited file is kept as {}",
                from.display(),
                to.display()
            );
            let hint = "make the change in the game, or save edited files under another name";
            report.problems.push(Diagnostic::warning(
                Code::Write,
                &Span::of_file(from),
                fault,
                hint,
            ));
        }
        if let Some(Move { from, to }) = self.unrecorded.first() {
            let others = self.unrecorded.len() - 1;
            let others = if others > 0 {
                format!(" So are {}.", counted(others, "other file"))
            } else {
                String::new()
            };
            report.notes.push(format!(
                "There is no record of writing {}, and it may have been edited, so it is kept as {}.{others}",
                from.display(),
                to.display()
            ));
        }
        if let Some(Move { from, to }) = &self.base {
            report.notes.push(format!(
                "The earlier {} is kept as {}.",
                from.display(),
                to.display()
            ));
        }
        for path in &self.left {
            report.notes.push(format!(
                "{} is out of date, and stays because it was edited.",
                path.display()
            ));
        }
        if let Some(path) = &self.unknown {
            report.notes.push(format!(
                "There is no record of what was written to {} before, so nothing was removed, and some of it may be out of date.",
                path.display()
            ));
        }
    }
}

/// Files, however their paths are spelt or linked.
struct RealPaths(FxHashSet<PathBuf>);

impl RealPaths {
    fn of<'p>(paths: impl IntoIterator<Item = &'p Path>) -> Self {
        Self(
            paths
                .into_iter()
                .filter_map(|path| path.canonicalize().ok())
                .collect(),
        )
    }

    fn has(&self, path: &Path) -> bool {
        !self.0.is_empty() && path.canonicalize().is_ok_and(|real| self.0.contains(&real))
    }
}

/// The first of the folders `1`, `2` and so on that `parent` does not have.
fn free_folder(parent: &Path) -> PathBuf {
    let mut numbered = (1u64..).map(|number| parent.join(number.to_string()));
    numbered
        .find(|path| path.symlink_metadata().is_err())
        .expect("there is always another number")
}

/// Whether an ordinary file says near its start that Punchboard made it.
pub fn is_signed(path: &Path) -> bool {
    let mut start = Vec::new();
    path.symlink_metadata().is_ok_and(|about| about.is_file())
        && File::open(path)
            .and_then(|file| file.take(SIGNED_WITHIN).read_to_end(&mut start))
            .is_ok()
        && memchr::memmem::find(&start, SIGNATURE.as_bytes()).is_some()
}

fn in_the_way(path: &Path, fault: &str) -> Diagnostic {
    write_error(
        path,
        format!("{fault}; {UNCHANGED}"),
        "move that file, or choose another folder with --out",
    )
}
