//! The one way in which a game's files are read.

mod bundle;
mod litter;
mod memory;
pub mod path;
mod quote;
pub mod text;

use std::path::Path;
use std::sync::Arc;

pub use bytes::Bytes;

pub use self::bundle::Bundle;
use self::bundle::WithTemplates;
pub use self::litter::is_litter;
pub use self::memory::Memory;
pub use self::quote::Quoter;
pub use self::text::read_text;
use crate::diagnostic::{Diagnostic, Span};
use crate::text_measure::TextMeasure;

/// The name of the game file in a game's folder.
pub const GAME_FILE: &str = "game.toml";

/// Files on a disk or in memory, with paths that are relative to the game file.
pub trait Files: Send + Sync {
    /// The whole file. A failure points at `asked_by`, the place that names the file.
    fn read(&self, path: &str, asked_by: &Span) -> Result<Bytes, Diagnostic>;

    /// The sorted paths of the files directly in a folder, without [litter](is_litter). A folder
    /// that does not exist has none.
    fn list(&self, folder: &str) -> Vec<String>;
}

/// All that a game is made from.
#[derive(Clone)]
pub struct Source {
    /// The game's own files. A path that starts with `punchboard:` names a bundled template.
    pub files: Arc<dyn Files>,
    pub game_file: String,
    pub bundle: Arc<Bundle>,
    /// What `text_width` measures with. The engine fills it in.
    pub text_measure: Option<Arc<dyn TextMeasure>>,
}

impl Source {
    pub fn new(own: Arc<dyn Files>, game_file: &str, bundle: Arc<Bundle>) -> Self {
        let files = Arc::new(WithTemplates {
            own,
            bundle: bundle.clone(),
        });
        Self {
            files,
            game_file: game_file.into(),
            bundle,
            text_measure: None,
        }
    }
}

/// What follows the last dot of a file's name, in lower case.
pub fn extension(path: &str) -> String {
    Path::new(path)
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// Whether a file is named as one of pixels.
pub fn is_picture(path: &str) -> bool {
    matches!(&*extension(path), "png" | "jpg" | "jpeg" | "gif" | "webp")
}
