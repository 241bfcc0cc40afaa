//! Draws the pictures that the page has in view, and keeps each under a digest of how it looks.

use std::sync::Arc;

use punchboard_base::cache::Cache;
use punchboard_base::diagnostic::Diagnostics;
use punchboard_base::digest::Digest;
use punchboard_base::piece::{PieceId, Side};
use punchboard_base::units::{Length, Rect};
use punchboard_engine::draw::{Painter, turned};
use punchboard_game::Game;
use punchboard_render::svg::SvgWriter;
use punchboard_scene::node::{Drawing, Node, WHITE};
use punchboard_scene::page::Page;
use punchboard_scene::{geometry, resolution};
use serde::{Deserialize, Serialize};

use super::printed_words::{self, Line};
use super::snapshot::{Snapshot, is_unreadable};

/// The bytes of pictures that wait to be fetched.
const BUDGET: usize = 64 << 20;

/// What a picture shows. Pages count from 0.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", deny_unknown_fields)]
pub enum Subject {
    Face {
        name: String,
        side: Side,
        copy: u32,
        bleed: bool,
    },
    Sheet {
        page: usize,
    },
    Rules {
        page: usize,
    },
    /// A built-in game's own picture.
    Cover {
        game: String,
    },
    /// The front of one of a look's items.
    Sample {
        look: String,
        place: usize,
    },
}

/// Where to fetch a picture.
#[derive(Serialize)]
pub struct PictureLink {
    url: String,
    /// Whether it is the last good one, because the game's present files cannot be drawn.
    stale: bool,
    /// For a page, how many its document has.
    pages: Option<usize>,
    /// Its width and height in millimetres.
    size: [f64; 2],
    /// For a page of the rulebook, its text.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lines: Vec<Line>,
}

#[derive(Clone)]
pub struct Picture {
    drawing: Arc<Drawing>,
    view: Rect,
    pages: Option<usize>,
}

pub struct Pictures(Cache<Picture>);

impl Default for Pictures {
    fn default() -> Self {
        Self(Cache::new(BUDGET))
    }
}

impl Pictures {
    /// Draws a face or a page, if there is such a thing. `good` stands in where `shown` is broken.
    pub fn of_game(
        &self,
        shown: &Snapshot,
        good: Option<&Snapshot>,
        subject: &Subject,
    ) -> Option<PictureLink> {
        let mut problems = Diagnostics::default();
        let fresh = draw(shown, subject, &mut problems);
        let is_broken =
            problems.list().iter().any(is_unreadable) || (fresh.is_none() && problems.has_errors());
        let good = good.filter(|_| is_broken);
        let earlier = good.and_then(|good| draw(good, subject, &mut problems));
        let stale = earlier.is_some();
        let picture = earlier.or(fresh)?;
        let lines = match subject {
            Subject::Rules { .. } => printed_words::lines(&picture.drawing.nodes),
            _ => Vec::new(),
        };
        Some(PictureLink {
            stale,
            lines,
            ..self.keep(picture)
        })
    }

    pub fn keep(&self, picture: Picture) -> PictureLink {
        let Rect { x, y, w, h } = picture.view;
        let view = [x, y, w, h].map(|at| at.to_mm().to_le_bytes());
        let digest = picture.drawing.digest.and(view.as_flattened());
        let (pages, cost) = (picture.pages, picture.drawing.memory + 1000);
        self.0.put(digest, picture, cost);
        PictureLink {
            url: format!("/picture/{digest}"),
            stale: false,
            pages,
            size: [w.rounded_mm(), h.rounded_mm()],
            lines: Vec::new(),
        }
    }

    /// A picture that was looked at lately.
    pub fn svg(&self, digest: Digest) -> Option<String> {
        let picture = self.0.get(digest)?;
        Some(svg(&picture.drawing.nodes, picture.view))
    }
}

/// It is written from the scene, so it holds nothing but art.
pub fn svg(nodes: &[Node], view: Rect) -> String {
    /// The pixels along its longer side that its pictures need, on a fine screen and zoomed in.
    const PIXELS: f64 = 1800.0;
    let reduced = resolution::for_screen(nodes, PIXELS / view.w.max(view.h).to_inches());
    let mut writer = SvgWriter::for_browser();
    writer.nodes(reduced.as_deref().unwrap_or(nodes));
    writer.finish(view, "mm")
}

fn draw(snapshot: &Snapshot, subject: &Subject, problems: &mut Diagnostics) -> Option<Picture> {
    let job = &snapshot.job;
    match subject {
        Subject::Face {
            name,
            side,
            copy,
            bleed,
        } => {
            let piece = snapshot.piece(name, *copy)?;
            face(&job.painter, piece, *side, *bleed, problems)
        }
        Subject::Sheet { page } => {
            let kit = job.kit().ok().filter(|kit| *page < kit.page_count())?;
            Some(paper(
                kit.page(*page, &job.painter, problems),
                kit.page_count(),
            ))
        }
        Subject::Rules { page } => {
            let pages = &job.rulebook(problems)?.pages;
            // A page past the end gets the last, which tells the asker how many there are now.
            Some(paper(
                pages.get(*page).or(pages.last())?.clone(),
                pages.len(),
            ))
        }
        Subject::Cover { .. } | Subject::Sample { .. } => None,
    }
}

fn face(
    painter: &Painter,
    piece: PieceId,
    side: Side,
    with_bleed: bool,
    problems: &mut Diagnostics,
) -> Option<Picture> {
    let (make, face) = (
        &painter.game.item(piece).make,
        painter.face(piece, side, problems)?,
    );
    let art = Node::Shared(turned(face, make.outline.size, -make.rotation_of(side)));
    let outline = make.upright(side);
    let bleed = match with_bleed {
        true => painter.game.component(piece).bleed,
        false => Length::ZERO,
    };
    let view = outline.size.rect().grown(bleed);
    let cut = Node::clipped(
        geometry::outline(&outline, bleed),
        vec![Node::filled(geometry::rect(view), WHITE), art],
    );
    Some(Picture {
        drawing: Drawing::new(vec![cut]),
        view,
        pages: None,
    })
}

fn paper(page: Page, pages: usize) -> Picture {
    Picture {
        drawing: Drawing::new(page.nodes),
        view: page.size.rect(),
        pages: Some(pages),
    }
}

/// The game's own picture, or else its first piece.
pub fn cover(game: &Arc<Game>) -> Option<Picture> {
    let Some(cover) = &game.about.cover else {
        return front(game, 0);
    };
    let problems = &mut Diagnostics::default();
    let figure = Painter::new(game.clone(), problems).figure(cover, &[], problems)?;
    Some(Picture {
        view: figure.size.rect(),
        drawing: figure.drawing,
        pages: None,
    })
}

/// The front of the item at this place among the game's.
pub fn front(game: &Arc<Game>, place: usize) -> Option<Picture> {
    let problems = &mut Diagnostics::default();
    let painter = Painter::new(game.clone(), problems);
    face(
        &painter,
        game.items().nth(place)?,
        Side::Front,
        false,
        problems,
    )
}
