//! Draws faces and figures from templates, fonts and pictures. It never sees paper.

mod bitmap;
mod cache;
mod extent;
mod face;
mod link;
mod linked_svg;
mod net;
pub(crate) mod picture_face;
pub mod preflight;
pub mod svg;

use std::sync::{Arc, Mutex, OnceLock};

use minijinja::Value;
use punchboard_base::cache::Cache;
use punchboard_base::diagnostic::{Diagnostics, Span};
use punchboard_base::digest::Digest;
use punchboard_base::units::mm;
use punchboard_game::{FileRef, Game, Scope};
use punchboard_layout::text::{self, Line, Paragraph};
use punchboard_scene::appearance::Appearances;
use punchboard_scene::figure::Figure;
use punchboard_scene::geometry;
use punchboard_scene::node::{Drawing, Node};
use punchboard_scene::shaping::Typesetter;

pub use self::face::turned;
use self::svg::{Svg, Target};
pub use crate::draw::cache::DrawCache;

/// Draws one game. It may be shared between threads.
pub struct Painter {
    pub game: Arc<Game>,
    /// Numbers the painters that share a cache, from 1, so that their keys differ.
    generation: u32,
    typesetter: Arc<Typesetter>,
    faces: Arc<Cache<face::DrawnFace>>,
    /// The digests of what templates gave lately, by item.
    sources: Cache<Digest>,
    skeletons: Arc<Cache<Arc<svg::ParsedSkeleton>>>,
    links: Arc<Cache<link::Followed>>,
    /// What each template gave earlier, by its path and its piece's size.
    known_outputs: Cache<Arc<svg::KnownOutputs>>,
    /// Where the lines of templates' output that had warnings came from.
    origins: Cache<Span>,
    appearances: Appearances,
    changed_files: Arc<Mutex<Diagnostics>>,
    /// Whether even a large filter becomes a single picture, as in the kits of format 1.
    pub keeps_filters_whole: bool,
    /// The files of the game's `icons` folder.
    icons: OnceLock<Vec<String>>,
}

impl Painter {
    pub fn new(game: Arc<Game>, problems: &mut Diagnostics) -> Self {
        DrawCache::new(&game, 1).painter(game, problems)
    }

    /// The digest of how a face looks, which kits record and by which hidden backs are compared.
    pub fn appearance(&self, face: &Drawing) -> Digest {
        self.appearances.digest(face)
    }

    /// Sets a paragraph in the game's fonts.
    pub fn paragraph(&self, paragraph: &Paragraph, problems: &mut Diagnostics) -> Vec<Line> {
        text::set_paragraph(&self.typesetter, paragraph, problems)
    }

    /// Sets a paragraph, and hyphenates it in the game's language where its lines would be loose.
    pub fn hyphenated_paragraph(
        &self,
        paragraph: &Paragraph,
        problems: &mut Diagnostics,
    ) -> Vec<Line> {
        let hyphenation =
            text::Hyphenation::of_language(&self.game.about.language, self.game.bundle.hyphenator);
        text::set_hyphenated_paragraph(&self.typesetter, paragraph, hyphenation, problems)
    }

    /// Whether a family has a bold face of its own, so that none need be imitated.
    pub fn has_bold(&self, family: &str) -> bool {
        text::has_bold(&self.typesetter, family)
    }

    /// An SVG template that is not a piece, at its own size. It sees the names in `extra`.
    pub fn figure(
        &self,
        file: &FileRef,
        extra: &[(&'static str, Value)],
        problems: &mut Diagnostics,
    ) -> Option<Figure> {
        let text = problems
            .ok(self.game.render(file, &Scope { face: None, extra }))?
            .text;
        let svg = Svg {
            text: &text,
            file,
            target: Target::Own { unit: mm(1.0) },
            depth: 0,
            is_template: true,
            shows_pieces: true,
        };
        let (nodes, size) = self.draw(&svg, problems)?;
        Some(Figure {
            size,
            drawing: Drawing::new(vec![Node::clipped(geometry::rect(size.rect()), nodes)]),
        })
    }
}
