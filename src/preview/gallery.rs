//! Draws the pictures that the page has in view, and serves each under a digest of how it looks.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::audit::is_unreadable;
use super::catalogue;
use super::studio::View;
use super::version::Version;
use crate::diagnostic::Diagnostics;
use crate::digest::Digest;
use crate::draw::cache::Cache;
use crate::draw::markup::Canvas;
use crate::draw::scene::{Drawing, Node, WHITE};
use crate::draw::{Painter, geometry};
use crate::export::pdf::Page;
use crate::files::{Source, builtin};
use crate::game::{Edition, Game, PieceId, Side};
use crate::parallel::lock;
use crate::units::{Length, Rect};

/// The bytes of pictures that wait to be fetched.
const BUDGET: usize = 64 << 20;
/// How long the page may be silent between two requests of one update.
const LULL: Duration = Duration::from_millis(60);

/// What a picture shows. Pages count from 0.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", deny_unknown_fields)]
pub enum Subject {
    Face { name: String, side: Side, copy: u32, bleed: bool },
    Sheet { page: usize },
    Rules { page: usize },
    Cover { game: String },
}

/// Where to fetch a picture.
#[derive(Serialize)]
pub struct Look {
    url: String,
    /// Whether it is the last good one, because the game's present files cannot be drawn.
    stale: bool,
    /// For a page, how many its document has.
    pages: Option<usize>,
}

#[derive(Clone)]
struct Picture {
    drawing: Arc<Drawing>,
    view: Rect,
    pages: Option<usize>,
}

pub struct Gallery {
    pictures: Cache<Picture>,
    shelf: LazyLock<Vec<(&'static str, Game)>>,
    at_work: AtomicUsize,
    last_stir: Mutex<Instant>,
}

impl Gallery {
    pub fn new() -> Self {
        let shelf = || {
            let load = |name| {
                let game =
                    Game::load(&Source::built_in(name)?, &Edition::default(), &mut Diagnostics::default());
                Some((name, game.ok()?))
            };
            builtin::names().into_iter().filter_map(load).collect()
        };
        Self {
            pictures: Cache::new(BUDGET),
            shelf: LazyLock::new(shelf),
            at_work: AtomicUsize::new(0),
            last_stir: Mutex::new(Instant::now()),
        }
    }

    /// The built-in games, by their names.
    pub fn shelf(&self) -> Value {
        self.shelf.iter().map(|(name, game)| (*name, catalogue::about(game))).collect()
    }

    /// Draws a picture, unless there is no such thing to show.
    pub fn look(&self, view: &View, subject: &Subject) -> Option<Look> {
        let _work = Work::begin(self);
        let mut problems = Diagnostics::default();
        let fresh = match subject {
            Subject::Cover { game } => cover(&self.shelf.iter().find(|(name, _)| name == game)?.1),
            _ => draw(view.shown.as_ref()?, subject, &mut problems),
        };
        let is_broken =
            problems.list().iter().any(is_unreadable) || (fresh.is_none() && problems.has_errors());
        let earlier =
            view.good.as_ref().filter(|_| is_broken).and_then(|good| draw(good, subject, &mut problems));
        let stale = earlier.is_some();
        let picture = earlier.or(fresh)?;
        let Rect { x, y, w, h } = picture.view;
        let digest =
            picture.drawing.digest.and([x, y, w, h].map(|at| at.to_mm().to_le_bytes()).as_flattened());
        let (pages, cost) = (picture.pages, picture.drawing.held + 1000);
        self.pictures.put(digest, picture, cost);
        Some(Look { url: format!("/picture/{digest}"), stale, pages })
    }

    /// A picture that was looked at lately. It is written from the scene, so it holds nothing but art.
    pub fn svg(&self, digest: Digest) -> Option<String> {
        let _work = Work::begin(self);
        let (picture, mut canvas) = (self.pictures.get(digest)?, Canvas::for_browser());
        canvas.nodes(&picture.drawing.nodes);
        Some(canvas.finish(picture.view, "mm"))
    }

    /// Notes that the page is about to ask for pictures.
    pub fn stir(&self) {
        *lock(&self.last_stir) = Instant::now();
    }

    /// Waits until the page has all that it asked for, so that other work does not slow it.
    pub fn give_way(&self) {
        let silence = || lock(&self.last_stir).elapsed();
        while self.at_work.load(Ordering::Relaxed) > 0 || silence() < LULL {
            std::thread::sleep(LULL / 4);
        }
    }
}

/// Counts as work for the page until it is dropped.
struct Work<'a>(&'a Gallery);

impl<'a> Work<'a> {
    fn begin(gallery: &'a Gallery) -> Self {
        gallery.at_work.fetch_add(1, Ordering::Relaxed);
        Self(gallery)
    }
}

impl Drop for Work<'_> {
    fn drop(&mut self) {
        self.0.stir();
        self.0.at_work.fetch_sub(1, Ordering::Relaxed);
    }
}

fn draw(version: &Version, subject: &Subject, problems: &mut Diagnostics) -> Option<Picture> {
    match subject {
        Subject::Face { name, side, copy, bleed } => {
            face(version.painter(), version.piece(name, *copy)?, *side, *bleed, problems)
        }
        Subject::Sheet { page } => {
            let kit = version.kit().ok().filter(|kit| *page < kit.page_count())?;
            Some(paper(kit.page(*page, version.painter(), problems), kit.page_count()))
        }
        Subject::Rules { page } => {
            let (rules, found) = version.rules();
            problems.extend(found.clone());
            let pages = &rules.as_ref()?.pages;
            // A page past the end gets the last, which tells the asker how many there are now.
            Some(paper(pages.get(*page).or(pages.last())?.clone(), pages.len()))
        }
        Subject::Cover { .. } => None,
    }
}

fn face(
    painter: &Painter,
    piece: PieceId,
    side: Side,
    with_bleed: bool,
    problems: &mut Diagnostics,
) -> Option<Picture> {
    let art = Node::Shared(painter.face(piece, side, problems)?);
    let outline = painter.game.item(piece).make.outline_of(side);
    let bleed = if with_bleed { painter.game.component(piece).bleed } else { Length::ZERO };
    let view = outline.size.rect().grown(bleed);
    let cut = Node::clipped(
        geometry::outline(&outline, bleed),
        vec![Node::filled(geometry::rect(view), WHITE), art],
    );
    Some(Picture { drawing: Drawing::new(vec![cut]), view, pages: None })
}

fn paper(page: Page, pages: usize) -> Picture {
    Picture { drawing: Drawing::new(page.nodes), view: page.size.rect(), pages: Some(pages) }
}

/// The game's own picture, or else its first piece.
fn cover(game: &Game) -> Option<Picture> {
    let problems = &mut Diagnostics::default();
    let painter = Painter::new(game, problems);
    let figure = match &game.about.cover {
        Some(cover) => painter.figure(cover, &[], problems),
        None => painter.cut_out(game.items().next()?, Side::Front, problems),
    }?;
    Some(Picture { view: figure.size.rect(), drawing: figure.drawing, pages: None })
}
