//! Changes to files that the user wrote, which reach the disk whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use punchboard_base::diagnostic::Diagnostic;

use super::stage::Stage;
use super::swap::Swap;
use super::{Staging, UNCHANGED, unwritable};

pub struct StagedEdits<'s> {
    stage: &'s Stage,
    /// Each file, and where its new content lies. There is none for a file that is to go.
    files: Vec<(PathBuf, Option<PathBuf>)>,
}

impl Staging {
    /// Writes each file's new content to the stage.
    pub fn stage_edits(
        &self,
        edits: &[(PathBuf, Option<&[u8]>)],
    ) -> Result<StagedEdits<'_>, Diagnostic> {
        let stage = self.stage();
        let stage = stage.map_err(|error| unwritable(&self.folder, &error, UNCHANGED))?;
        let mut files = Vec::new();
        for (target, content) in edits {
            let staged = content
                .map(|content| write(stage, target, content))
                .transpose();
            let staged = staged.map_err(|error| unwritable(target, &error, UNCHANGED))?;
            files.push((target.clone(), staged));
        }
        Ok(StagedEdits { stage, files })
    }
}

/// The new file gets the permissions of the old, and is on the disk before it replaces it.
fn write(stage: &Stage, target: &Path, content: &[u8]) -> io::Result<PathBuf> {
    let permissions = target.metadata().map(|about| about.permissions()).ok();
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(
            io::ErrorKind::PermissionDenied,
            "it is read-only",
        ));
    }
    let path = stage.free_path();
    let mut file = File::create_new(&path)?;
    io::Write::write_all(&mut file, content)?;
    if let Some(permissions) = permissions {
        file.set_permissions(permissions)?;
    }
    file.sync_data()?;
    Ok(path)
}

impl StagedEdits<'_> {
    pub fn put_in_place(self) -> Result<(), Diagnostic> {
        Swap::new(self.stage).run(|swap| {
            self.files
                .iter()
                .try_for_each(|(target, staged)| match staged {
                    Some(staged) => swap.put(staged, target),
                    None => swap.remove(target),
                })
        })?;
        self.stage.remove_abandoned();
        Ok(())
    }
}
