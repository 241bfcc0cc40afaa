//! Reads the files that a command names, other than a game's.

use std::fs;
use std::path::Path;

use punchboard_base::diagnostic::{Diagnostic, Span};
use punchboard_base::files::extension;
use punchboard_base::limits;
use punchboard_engine::compare::stored::{Refusal, StoredKit};

use super::folder::contents;

/// A file that the user names in a command, within the limit on size.
pub fn read_file(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let name = path.to_string_lossy();
    contents(path).map_err(|why| why.explain(&name, &Span::line(&*name, 1)))
}

/// Whether a path is meant as a kit's PDF or manifest, and not as a game.
pub fn is_kit(path: &Path) -> bool {
    let ending = extension(&path.to_string_lossy());
    !path.is_dir() && ending != "toml" && (path.exists() || ending == "pdf" || ending == "json")
}

/// A kit's PDF or its manifest.
pub fn read_kit(path: &Path) -> Result<StoredKit, Diagnostic> {
    let bytes = kit_bytes(path).map_err(|refusal| refusal.explain(path))?;
    StoredKit::read(&bytes, path)
}

fn kit_bytes(path: &Path) -> Result<Vec<u8>, Refusal> {
    let about = path.metadata().map_err(Refusal::Unopened)?;
    if !about.is_file() {
        return Err(Refusal::Unknown);
    }
    if about.len() > limits::KIT_BYTES {
        return Err(Refusal::TooLarge);
    }
    fs::read(path).map_err(Refusal::Unopened)
}
