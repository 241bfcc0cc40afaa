//! Compares a game with an earlier kit or another game. docs/changes.md describes it.

pub mod changes;
pub mod check_values;
mod encoding;
mod face_digests;
pub mod format1;
pub mod html;
mod matching;
mod pages;
pub mod record;
pub mod reprint;
pub mod stored;
pub mod tables;
pub mod verify;
pub mod version;

pub use self::face_digests::FaceDigests;

/// Whether a list such as `--only` takes names an item. An empty one names all.
fn covers(only: &[String], component: &str, item: &str) -> bool {
    let names = |name: &String| {
        name.split_once('/')
            .map_or(name == component, |both| both == (component, item))
    };
    only.is_empty() || only.iter().any(names)
}
