//! What the unit tests of several crates share.

use std::fs;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use proptest::test_runner::{Config, RngSeed};

use crate::files::{Bundle, Bytes, GAME_FILE, Memory, Source};

/// The settings of a property test that tries the same cases on every run, and writes no file.
pub fn seeded(seed: u64, cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A game of these files, whose game file is `game.toml`.
pub fn source(files: &[(&str, &[u8])]) -> Source {
    let files: Memory = files
        .iter()
        .map(|(path, bytes)| (path, bytes.to_vec()))
        .collect();
    Source::new(Arc::new(files), GAME_FILE, bundle())
}

/// The fonts, templates and profile of the repository that this crate lies in.
pub fn bundle() -> Arc<Bundle> {
    static BUNDLE: LazyLock<Arc<Bundle>> = LazyLock::new(|| {
        let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        let with_ending = |folder: &str, ending: &str| -> Vec<Bytes> {
            let files = read_folder(&repository.join(folder));
            let wanted = files.iter().filter(|(path, _)| path.ends_with(ending));
            wanted.map(|(_, bytes)| bytes.clone()).collect()
        };
        Arc::new(Bundle {
            fonts: with_ending("fonts", ".ttf"),
            templates: read_folder(&repository.join("templates")),
            press_profile: with_ending("profiles", ".icc").remove(0),
            pdf_reader: |_| Err("these tests read no PDF".into()),
            hyphenator: &crate::hyphenator::Patterns,
        })
    });
    BUNDLE.clone()
}

fn read_folder(top: &Path) -> Memory {
    let mut files = Vec::new();
    let mut folders = vec![top.to_path_buf()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            if path.is_dir() {
                folders.push(path);
            } else {
                let name = path.strip_prefix(top).unwrap().to_string_lossy();
                files.push((name.into_owned(), fs::read(&path).unwrap()));
            }
        }
    }
    files.into_iter().collect()
}
