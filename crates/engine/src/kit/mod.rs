//! Puts faces on the planned sheets, behind a cover and a tick list.

pub mod calibration;
mod canvas;
mod cover;
mod guide;
mod inventory;
mod labels;
mod manifest;
mod marks;
mod notice;

mod ruler;
mod sheet;
mod thumbnail;
mod tick_list;

use std::sync::{Arc, OnceLock};

use punchboard_base::diagnostic::Diagnostics;
use punchboard_base::piece::{PieceId, Side};
use punchboard_base::units::Length;
use punchboard_game::Game;
use punchboard_impose::{Flip, Plan, Print, Toolpath};
use punchboard_scene::figure::Figure;
use punchboard_scene::geometry;
use punchboard_scene::node::{Drawing, Node};
use punchboard_scene::page::{Bookmark, Duplex, Info, Page};

use self::canvas::Canvas;
use self::inventory::PrintedComponent;
pub use self::notice::Notice;
use crate::bleed::SheetBorders;
use crate::draw::Painter;
use crate::typography::Typography;
use crate::words::{Words, fill};

/// A function that is shown each face that goes on a sheet.
pub type FaceObserver<'w> = &'w (dyn Fn(PieceId, Side, &Drawing) + Sync);

/// The pages of a kit, planned but not yet drawn.
pub struct Kit {
    game: Arc<Game>,
    print: Print,
    words: Words,
    plan: Plan,
    piece_count: usize,
    components: Vec<PrintedComponent>,
    /// How each sheet is turned to its back page, if there are back pages.
    flip: Option<Flip>,
    /// The cover, and the tick list if it has a page of its own.
    opening_pages: usize,
    /// The marks of each layout that several sheets share.
    marks: Vec<OnceLock<Arc<Drawing>>>,
    small_ruler: OnceLock<Figure>,
    borders: SheetBorders,
    /// What a kit of changes has in place of a cover.
    pub notice: Option<Notice>,
}

impl Kit {
    /// Lays the pieces out. The error says what margin or paper would work.
    pub fn plan(game: Arc<Game>, pieces: &[PieceId], print: &Print) -> Result<Self, String> {
        let batches = inventory::batches(&game, pieces);
        let plan = Plan::new(&batches, print)?;
        let components = inventory::components(&plan);
        let flip = print
            .flip()
            .filter(|_| batches.iter().any(|batch| batch.geometry.two_sided));
        Ok(Self {
            print: print.clone(),
            words: Words::of_game(&game),
            marks: plan.layouts.iter().map(|_| OnceLock::new()).collect(),
            opening_pages: if flip.is_some() || tick_list::adds_to_cover(&components) {
                2
            } else {
                1
            },
            small_ruler: OnceLock::new(),
            borders: SheetBorders::default(),
            notice: None,
            game,
            plan,
            piece_count: pieces.len(),
            components,
            flip,
        })
    }

    fn pages_per_sheet(&self) -> usize {
        if self.flip.is_some() { 2 } else { 1 }
    }

    pub fn page_count(&self) -> usize {
        self.front_page(self.plan.sheets.len())
    }

    /// How many sheets of paper it takes, the cover included.
    pub fn sheet_count(&self) -> usize {
        self.page_count() / self.pages_per_sheet()
    }

    /// How many pieces it holds.
    pub fn piece_count(&self) -> usize {
        self.piece_count
    }

    /// How many sheets hold pieces of a component.
    pub fn sheets_of(&self, component: u32) -> usize {
        self.components
            .iter()
            .find(|printed| printed.first().component == component)
            .map_or(0, |printed| printed.sheets.len())
    }

    /// The page, from 0, that is the front of one of the plan's sheets.
    fn front_page(&self, sheet: usize) -> usize {
        self.opening_pages + sheet * self.pages_per_sheet()
    }

    /// The number that one of the plan's sheets is labelled with; the cover is 1.
    fn sheet_number(&self, sheet: usize) -> usize {
        self.front_page(sheet) / self.pages_per_sheet() + 1
    }

    /// Which of the plan's sheets a page belongs to, and which side of the paper it is.
    fn locate(&self, page: usize) -> (Option<usize>, Side) {
        let sheet = page
            .checked_sub(self.opening_pages)
            .map(|page| page / self.pages_per_sheet());
        (
            sheet,
            if page % self.pages_per_sheet() == 1 {
                Side::Back
            } else {
                Side::Front
            },
        )
    }

    /// Draws a page, counted from 0.
    pub fn page(&self, index: usize, painter: &Painter, problems: &mut Diagnostics) -> Page {
        self.observed_page(index, painter, &|_, _, _| {}, problems)
    }

    /// Draws a page, and shows its faces to `observer`.
    pub fn observed_page(
        &self,
        index: usize,
        painter: &Painter,
        observer: FaceObserver,
        problems: &mut Diagnostics,
    ) -> Page {
        let typography = Typography::new(painter);
        let nodes = match self.locate(index) {
            (Some(sheet), side) => sheet::draw(self, sheet, side, &typography, observer, problems),
            (None, _) if index == 0 => match &self.notice {
                Some(notice) => notice::draw(self, notice, &typography),
                None => cover::draw(self, &typography, problems),
            },
            (None, Side::Front) => tick_list::draw(self, &typography, &Canvas::new(&self.print)),
            (None, Side::Back) => {
                let list = tick_list::draw(self, &typography, &Canvas::on_back(&self.print));
                vec![self.offset_back(list)]
            }
        };
        Page {
            size: self.print.paper,
            nodes,
        }
    }

    fn offset_back(&self, nodes: Vec<Node>) -> Node {
        Node::moved(geometry::shift(self.print.back_offset), nodes)
    }

    /// The PDF's title, bookmarks and printer settings.
    pub fn info(&self) -> Info {
        const LISTED_SHEETS: usize = 30;
        let game = &*self.game;
        let bookmark = |title: &str, page, children| Bookmark {
            title: title.to_owned(),
            page,
            y: Length::ZERO,
            children,
        };
        let opening = [&self.words.cover, &self.words.tick_list]
            .into_iter()
            .zip(0..self.opening_pages);
        let components = self.components.iter().map(|printed| {
            let listed = printed
                .sheets
                .iter()
                .filter(|_| (2..=LISTED_SHEETS).contains(&printed.sheets.len()));
            let sheets = listed
                .map(|sheet| bookmark(&self.sheet_name(*sheet), self.front_page(*sheet), vec![]));
            bookmark(
                &game.component(printed.first()).name,
                self.front_page(printed.sheets[0]),
                sheets.collect(),
            )
        });
        Info {
            title: game.about.title.clone(),
            authors: game.about.designers.clone(),
            language: game.about.language.clone(),
            duplex: duplex(self.flip),
            bookmarks: opening
                .map(|(title, page)| bookmark(title, page, vec![]))
                .chain(components)
                .collect(),
        }
    }

    fn sheet_name(&self, sheet: usize) -> String {
        fill(
            &self.words.sheet,
            &[("n", &self.sheet_number(sheet)), ("m", &self.sheet_count())],
        )
    }

    /// What a cutting machine does to a page, counted from 0; none unless it has fronts on it.
    pub fn toolpath(&self, page: usize) -> Option<Toolpath> {
        let (Some(sheet), Side::Front) = self.locate(page) else {
            return None;
        };
        Some(Toolpath::new(
            &self.plan.layouts[self.plan.sheets[sheet].layout],
            &self.print,
        ))
    }
}

fn duplex(flip: Option<Flip>) -> Duplex {
    match flip {
        None => Duplex::None,
        Some(Flip::Sideways) => Duplex::LongEdge,
        Some(Flip::Over) => Duplex::ShortEdge,
    }
}
