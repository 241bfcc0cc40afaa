//! What a release promised: programs written against it keep working, and what it stored still
//! opens.
//!
//! The files in tests/released/c9c66c4 were written or read by that commit, and are never made
//! again.

mod commands;
mod encodings;
mod fields;
mod kits;
mod library;
mod preview;
mod reports;
mod settings;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::WorkFolder;

/// The path of a stored file or folder.
fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/released/c9c66c4")
        .join(name)
}

fn stored_json(name: &str) -> Value {
    serde_json::from_slice(&fs::read(stored(name)).unwrap()).unwrap()
}

/// The names in a stored folder, in order.
fn stored_names(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(stored(folder)).unwrap();
    let mut names: Vec<_> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    assert!(!names.is_empty(), "{folder} is empty");
    names.sort();
    names
}

/// Copies a stored file, or a folder with all that it holds.
fn copy_stored(work: &WorkFolder, from: &str, to: &str) {
    if stored(from).is_file() {
        return work.write(to, fs::read(stored(from)).unwrap());
    }
    for name in stored_names(from) {
        copy_stored(work, &format!("{from}/{name}"), &format!("{to}/{name}"));
    }
}

/// A working folder with copies of the stored game, its kits and the presets.
fn folder_with_kits() -> WorkFolder {
    let work = WorkFolder::empty();
    for folder in ["game", "kit", "low-ink", "part", "reprint", "presets"] {
        copy_stored(&work, folder, folder);
    }
    work
}
