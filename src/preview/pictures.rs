//! Draws the pictures that the page has in view, and serves each under a digest of how it looks.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

use punchboard_base::cache::Cache;
use punchboard_base::diagnostic::Diagnostics;
use punchboard_base::digest::Digest;
use punchboard_base::parallel::lock;
use punchboard_base::piece::{PieceId, Side};
use punchboard_base::units::{Length, Rect};
use punchboard_engine::draw::Painter;
use punchboard_engine::job;
use punchboard_engine::report::Report;
use punchboard_game::{Edition, Game};
use punchboard_render::svg::SvgWriter;
use punchboard_scene::geometry;
use punchboard_scene::node::{Drawing, Node, WHITE};
use punchboard_scene::page::Page;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::catalogue;
use super::snapshot::{Snapshot, is_unreadable};
use crate::built_in;

/// The bytes of pictures that wait to be fetched.
const BUDGET: usize = 64 << 20;
/// How long the page may be silent between two requests of one update.
const IDLE_AFTER: Duration = Duration::from_millis(60);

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
    Cover {
        game: String,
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
}

#[derive(Clone)]
struct Picture {
    drawing: Arc<Drawing>,
    view: Rect,
    pages: Option<usize>,
}

pub struct Pictures {
    drawn: Cache<Picture>,
    built_in_games: LazyLock<Vec<(&'static str, Arc<Game>)>>,
    at_work: AtomicUsize,
    last_activity: Mutex<Instant>,
}

impl Pictures {
    pub fn new() -> Self {
        let built_in_games = || {
            let load = |name| {
                let game = job::load(
                    &built_in::source(name)?,
                    &Edition::default(),
                    &mut Report::default(),
                );
                Some((name, Arc::new(game.ok()?)))
            };
            built_in::names().into_iter().filter_map(load).collect()
        };
        Self {
            drawn: Cache::new(BUDGET),
            built_in_games: LazyLock::new(built_in_games),
            at_work: AtomicUsize::new(0),
            last_activity: Mutex::new(Instant::now()),
        }
    }

    /// The built-in games, by their names.
    pub fn built_in_games(&self) -> Value {
        self.built_in_games
            .iter()
            .map(|(name, game)| (*name, catalogue::about(game)))
            .collect()
    }

    /// Draws a picture, unless there is no such thing to show. `good` stands in where `shown` is
    /// broken.
    pub fn link(
        &self,
        shown: Option<&Snapshot>,
        good: Option<&Snapshot>,
        subject: &Subject,
    ) -> Option<PictureLink> {
        let _work = Work::begin(self);
        let mut problems = Diagnostics::default();
        let fresh = match subject {
            Subject::Cover { game } => {
                cover(&self.built_in_games.iter().find(|(name, _)| name == game)?.1)
            }
            _ => draw(shown?, subject, &mut problems),
        };
        let is_broken =
            problems.list().iter().any(is_unreadable) || (fresh.is_none() && problems.has_errors());
        let earlier = good
            .filter(|_| is_broken)
            .and_then(|good| draw(good, subject, &mut problems));
        let stale = earlier.is_some();
        let picture = earlier.or(fresh)?;
        let Rect { x, y, w, h } = picture.view;
        let digest = picture.drawing.digest.and(
            [x, y, w, h]
                .map(|at| at.to_mm().to_le_bytes())
                .as_flattened(),
        );
        let (pages, cost) = (picture.pages, picture.drawing.memory + 1000);
        self.drawn.put(digest, picture, cost);
        Some(PictureLink {
            url: format!("/picture/{digest}"),
            stale,
            pages,
        })
    }

    /// A picture that was looked at lately. It is written from the scene, so it holds nothing but
    /// art.
    pub fn svg(&self, digest: Digest) -> Option<String> {
        let _work = Work::begin(self);
        let (picture, mut writer) = (self.drawn.get(digest)?, SvgWriter::for_browser());
        writer.nodes(&picture.drawing.nodes);
        Some(writer.finish(picture.view, "mm"))
    }

    /// Notes that the page is about to ask for pictures.
    pub fn note_activity(&self) {
        *lock(&self.last_activity) = Instant::now();
    }

    /// Waits until the page has all that it asked for, so that other work does not slow it.
    pub fn wait_until_idle(&self) {
        let silence = || lock(&self.last_activity).elapsed();
        while self.at_work.load(Ordering::Relaxed) > 0 || silence() < IDLE_AFTER {
            std::thread::sleep(IDLE_AFTER / 4);
        }
    }
}

/// Counts as work for the page until it is dropped.
struct Work<'a>(&'a Pictures);

impl<'a> Work<'a> {
    fn begin(pictures: &'a Pictures) -> Self {
        pictures.at_work.fetch_add(1, Ordering::Relaxed);
        Self(pictures)
    }
}

impl Drop for Work<'_> {
    fn drop(&mut self) {
        self.0.note_activity();
        self.0.at_work.fetch_sub(1, Ordering::Relaxed);
    }
}

fn draw(snapshot: &Snapshot, subject: &Subject, problems: &mut Diagnostics) -> Option<Picture> {
    match subject {
        Subject::Face {
            name,
            side,
            copy,
            bleed,
        } => face(
            &snapshot.job.painter,
            snapshot.piece(name, *copy)?,
            *side,
            *bleed,
            problems,
        ),
        Subject::Sheet { page } => {
            let kit = snapshot
                .job
                .kit()
                .ok()
                .filter(|kit| *page < kit.page_count())?;
            Some(paper(
                kit.page(*page, &snapshot.job.painter, problems),
                kit.page_count(),
            ))
        }
        Subject::Rules { page } => {
            let pages = &snapshot.job.rulebook(problems)?.pages;
            // A page past the end gets the last, which tells the asker how many there are now.
            Some(paper(
                pages.get(*page).or(pages.last())?.clone(),
                pages.len(),
            ))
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
    let bleed = if with_bleed {
        painter.game.component(piece).bleed
    } else {
        Length::ZERO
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
fn cover(game: &Arc<Game>) -> Option<Picture> {
    let problems = &mut Diagnostics::default();
    let painter = Painter::new(game.clone(), problems);
    let figure = match &game.about.cover {
        Some(cover) => painter.figure(cover, &[], problems),
        None => painter.cut_out(game.items().next()?, Side::Front, problems),
    }?;
    Some(Picture {
        view: figure.size.rect(),
        drawing: figure.drawing,
        pages: None,
    })
}
