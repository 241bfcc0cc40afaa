//! Writes one file that a flag names.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use punchboard_base::diagnostic::{Code, Diagnostic, Span};
use punchboard_engine::output::Sink;

use crate::disk;
use crate::staging::{Staging, is_signed};

/// It takes the place of none of the `inputs`, and of no other file than an earlier one of its kind.
pub fn write(
    path: &Path,
    inputs: &[PathBuf],
    is_of_its_kind: fn(&[u8]) -> bool,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Diagnostic> {
    refuse_input(path, inputs)?;
    let staging = Staging::new(disk::parent(path));
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    (&staging as &dyn Sink).write(&name, content)?;
    let is_earlier = |path: &Path| {
        is_signed(path) && std::fs::read(path).is_ok_and(|bytes| is_of_its_kind(&bytes))
    };
    staging.add_to_folder(is_earlier).map(drop)
}

fn refuse_input(file: &Path, inputs: &[PathBuf]) -> Result<(), Diagnostic> {
    let Ok(real) = file.canonicalize() else {
        return Ok(());
    };
    let is_that_file = |input: &PathBuf| input.canonicalize().is_ok_and(|input| input == real);
    if !inputs.iter().any(is_that_file) {
        return Ok(());
    }
    let fault = format!(
        "{} would be written over, and this command reads it; nothing was changed",
        file.display()
    );
    Err(Diagnostic::error(
        Code::Write,
        &Span::of_file(file),
        fault,
        "name another file to write",
    ))
}
