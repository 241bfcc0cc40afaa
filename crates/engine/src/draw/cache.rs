//! The fonts and the finished drawings that can outlast one reading of a game.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};

use punchboard_base::cache::Cache;
use punchboard_base::diagnostic::Diagnostics;
use punchboard_game::{Game, Ink};
use punchboard_scene::fonts::Fonts;
use punchboard_scene::shaping::Typesetter;

use super::{Painter, face, link, svg};

/// The bytes that each cache may hold for a single build.
const FACE_BUDGET: usize = 12 << 20;
const SKELETON_BUDGET: usize = 4 << 20;
const SOURCE_BUDGET: usize = 16 << 10;
const ORIGIN_BUDGET: usize = 16 << 10;
const KNOWN_OUTPUT_BUDGET: usize = 16 << 20;
const LINK_BUDGET: usize = 16 << 20;

/// What painters share. It is good for as long as no font or picture that they read changes.
pub struct DrawCache {
    typesetter: Arc<Typesetter>,
    font_problems: Diagnostics,
    faces: Arc<Cache<face::DrawnFace>>,
    skeletons: Arc<Cache<Arc<svg::ParsedSkeleton>>>,
    links: Arc<Cache<link::Followed>>,
    setting: (Ink, String),
    painters_made: AtomicU32,
}

impl DrawCache {
    /// `budget_factor` multiplies the memory that drawings may take.
    pub fn new(game: &Game, budget_factor: usize) -> Self {
        let mut font_problems = Diagnostics::default();
        Self {
            typesetter: Arc::new(Typesetter::new(Fonts::load(
                &*game.files,
                &game.bundle.fonts,
                &mut font_problems,
            ))),
            font_problems,
            faces: Arc::new(Cache::new(FACE_BUDGET * budget_factor)),
            skeletons: Arc::new(Cache::new(SKELETON_BUDGET * budget_factor)),
            links: Arc::new(Cache::new(LINK_BUDGET * budget_factor)),
            setting: setting(game),
            painters_made: AtomicU32::new(0),
        }
    }

    /// Whether what it holds is right for another reading of the game, given the same fonts and
    /// pictures.
    pub fn suits(&self, game: &Game) -> bool {
        self.setting == setting(game)
    }

    pub fn painter(&self, game: Arc<Game>, problems: &mut Diagnostics) -> Painter {
        problems.extend(self.font_problems.clone());
        Painter {
            game,
            typesetter: self.typesetter.clone(),
            faces: self.faces.clone(),
            skeletons: self.skeletons.clone(),
            links: self.links.clone(),
            generation: self.painters_made.fetch_add(1, Ordering::Relaxed) + 1,
            sources: Cache::new(SOURCE_BUDGET),
            known_outputs: Cache::new(KNOWN_OUTPUT_BUDGET),
            origins: Cache::new(ORIGIN_BUDGET),
            appearances: Default::default(),
            changed_files: Arc::default(),
            keeps_filters_whole: false,
            icons: OnceLock::new(),
        }
    }
}

/// All of a game that a drawing depends on, besides its SVG, its outline and the files that it
/// names.
fn setting(game: &Game) -> (Ink, String) {
    (game.edition.ink, game.about.language.clone())
}
