//! Puts faces on the planned sheets, behind a cover and a tick list.

pub mod calibration;
mod canvas;
mod cover;
mod estimate;
mod guide;
mod inventory;
mod labels;
mod manifest;
mod marks;
mod notice;
mod page_order;
mod ruler;
mod sheet;
mod thumbnail;
mod tick_list;

use std::sync::{Arc, OnceLock};

use punchboard_base::diagnostic::Diagnostics;
use punchboard_base::piece::{PieceId, Side};
use punchboard_base::units::Length;
use punchboard_game::Game;
use punchboard_impose::{Flip, Order, Plan, Print, Sheet, Sides, Slot, Toolpath};
use punchboard_scene::figure::Figure;
use punchboard_scene::node::{Drawing, Node, Transform};
use punchboard_scene::page::{Bookmark, Duplex, Info, Page};
use punchboard_scene::{geometry, resolution};

use self::canvas::Canvas;
pub use self::estimate::{Estimate, Prices};
use self::inventory::PrintedComponent;
pub use self::inventory::batches;
pub use self::notice::Notice;
pub use self::page_order::{CHANGES, KIT, KitFile, one_sided_name};
use self::page_order::{PageContent, PageOrder};
pub use self::sheet::{cut_line, in_slot};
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
    has_tick_list: bool,
    order: PageOrder,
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
        let batches = inventory::batches(&game, &inventory::sets(&game, pieces, print.copies)?);
        let mut plan = Plan::new(&batches, print)?;
        let flip = print
            .flip()
            .filter(|_| batches.iter().any(|batch| batch.geometry.two_sided));
        if flip.is_none() && print.order == Order::Backs {
            return Err("--order backs leaves nothing to print: there are no back pages".into());
        }
        let duplex = match flip {
            Some(_) if print.one_sided_file => put_one_sided_last(&mut plan, &game),
            Some(_) => plan.sheets.len(),
            None => 0,
        };
        let components = inventory::components(&plan, &game);
        let tick_list = match flip {
            Some(_) => Some(Side::Back),
            None => tick_list::adds_to_cover(&components).then_some(Side::Front),
        };
        let opening = [PageContent::Cover]
            .into_iter()
            .chain(tick_list.map(PageContent::TickList));
        let opening: Vec<_> = opening.filter(|_| print.cover).collect();
        Ok(Self {
            print: print.clone(),
            words: Words::of_game(&game),
            marks: plan.layouts.iter().map(|_| OnceLock::new()).collect(),
            has_tick_list: tick_list.is_some(),
            order: PageOrder::new(&opening, plan.sheets.len(), duplex, print.order),
            small_ruler: OnceLock::new(),
            borders: SheetBorders::default(),
            notice: None,
            game,
            plan,
            piece_count: pieces.len() * print.copies as usize,
            components,
            flip,
        })
    }

    /// The pages of all its files.
    pub fn page_count(&self) -> usize {
        self.order.pages.len()
    }

    pub fn files(&self) -> &[KitFile] {
        &self.order.files
    }

    /// How many sheets of paper it takes, the cover included.
    pub fn sheet_count(&self) -> usize {
        self.order.opening_sheets + self.plan.sheets.len()
    }

    /// Whether a page is the cover or the tick list.
    pub fn is_opening(&self, page: usize) -> bool {
        !matches!(self.order.pages[page], PageContent::Pieces(..))
    }

    /// A page's number in its file, as the name of a file that is made from it.
    pub fn page_name(&self, page: usize) -> String {
        match self.order.locate(page) {
            (file, number) if file.is_one_sided_part => format!("one-sided-{number}"),
            (_, number) => number.to_string(),
        }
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

    /// The number that one of the plan's sheets is labelled with; the cover is 1.
    fn sheet_number(&self, sheet: usize) -> usize {
        self.order.opening_sheets + sheet + 1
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
        let content = self.order.pages[index];
        let mut nodes = match content {
            PageContent::Pieces(..) => sheet::draw(self, index, &typography, observer, problems),
            PageContent::Cover => match &self.notice {
                Some(notice) => notice::draw(self, notice, &typography),
                None => cover::draw(self, &typography, problems),
            },
            PageContent::TickList(Side::Front) => {
                tick_list::draw(self, &typography, &Canvas::new(&self.print))
            }
            PageContent::TickList(Side::Back) => {
                let list = tick_list::draw(self, &typography, &Canvas::on_back(&self.print));
                vec![self.offset_back(list)]
            }
        };
        if let Some(dpi) = self.print.dpi.filter(|_| self.is_opening(index)) {
            nodes = resolution::limited(nodes, dpi.into());
        }
        let side = match content {
            PageContent::Cover => Side::Front,
            PageContent::TickList(side) | PageContent::Pieces(_, side) => side,
        };
        Page {
            size: self.print.paper,
            nodes: corrected(nodes, side, &self.print),
        }
    }

    fn offset_back(&self, nodes: Vec<Node>) -> Node {
        Node::moved(geometry::shift(self.print.back_offset), nodes)
    }

    /// The title, bookmarks and printer settings of one of its files.
    pub fn info(&self, file: &KitFile) -> Info {
        const LISTED_SHEETS: usize = 30;
        let game = &*self.game;
        let bookmark = |title: &str, page: usize, children| Bookmark {
            title: title.to_owned(),
            page: page - file.pages.start,
            y: Length::ZERO,
            children,
        };
        let opening = file
            .pages
            .clone()
            .filter_map(|page| match self.order.pages[page] {
                PageContent::Cover => Some(bookmark(&self.words.cover, page, vec![])),
                PageContent::TickList(_) => Some(bookmark(&self.words.tick_list, page, vec![])),
                PageContent::Pieces(..) => None,
            });
        let components = self.components.iter().filter_map(|printed| {
            let with_page = |sheet: &usize| Some((*sheet, self.order.first_page_of(*sheet)?));
            let sheets = printed.sheets.iter().filter_map(with_page);
            let sheets: Vec<_> = sheets
                .filter(|(_, page)| file.pages.contains(page))
                .collect();
            let listed = sheets
                .iter()
                .filter(|_| (2..=LISTED_SHEETS).contains(&sheets.len()));
            let listed =
                listed.map(|(sheet, page)| bookmark(&self.sheet_name(*sheet), *page, vec![]));
            Some(bookmark(
                &game.component(printed.first()).name,
                sheets.first()?.1,
                listed.collect(),
            ))
        });
        let is_duplex =
            self.flip.is_some() && self.print.order == Order::Sheets && !file.is_one_sided_part;
        Info {
            title: game.about.title.clone(),
            authors: game.about.designers.clone(),
            language: game.about.language.clone(),
            duplex: if is_duplex {
                duplex(self.print.sides)
            } else {
                Duplex::None
            },
            bookmarks: opening.chain(components).collect(),
        }
    }

    fn sheet_name(&self, sheet: usize) -> String {
        fill(
            &self.words.sheet,
            &[("n", &self.sheet_number(sheet)), ("m", &self.sheet_count())],
        )
    }

    /// Every face on a page, counted from 0, with its piece's copy counted on through the sets.
    /// The pages and the manifest are both made from this.
    fn numbered_faces(&self, page: usize) -> Vec<(PieceId, Side, Slot)> {
        let PageContent::Pieces(sheet, side) = self.order.pages[page] else {
            return Vec::new();
        };
        let sheet = self.plan.sheets[sheet];
        let (layout, contents) = (&self.plan.layouts[sheet.layout], self.plan.contents(sheet));
        let mut faces = Vec::new();
        if side == Side::Front {
            faces.extend(
                contents
                    .clone()
                    .map(|(piece, slot)| (piece, Side::Front, slot.clone())),
            );
        }
        if side == Side::Back || layout.fold.is_some() {
            let backed = contents.filter(|(piece, _)| self.game.item(*piece).make.back.is_some());
            faces.extend(backed.filter_map(|(piece, slot)| {
                Some((piece, Side::Back, layout.back(slot, &self.print)?))
            }));
        }
        faces
    }

    /// Every face on a page, counted from 0.
    pub fn faces(&self, page: usize) -> Vec<(PieceId, Side, Slot)> {
        let mut faces = self.numbered_faces(page);
        for (piece, ..) in &mut faces {
            *piece = inventory::within_set(&self.game, *piece);
        }
        faces
    }

    /// What a cutting machine does to a page, counted from 0; none unless it has fronts on it.
    pub fn toolpath(&self, page: usize) -> Option<Toolpath> {
        let PageContent::Pieces(sheet, Side::Front) = self.order.pages[page] else {
            return None;
        };
        Some(Toolpath::new(
            &self.plan.layouts[self.plan.sheets[sheet].layout],
            &self.print,
        ))
    }
}

/// Moves the sheets that have nothing on their back to the end, and says how many others there are.
fn put_one_sided_last(plan: &mut Plan, game: &Game) -> usize {
    let has_back = |sheet: &Sheet| {
        plan.contents(*sheet)
            .any(|(piece, _)| game.item(piece).make.back.is_some())
    };
    let (two_sided, one_sided): (Vec<_>, Vec<_>) = plan.sheets.iter().copied().partition(has_back);
    let count = two_sided.len();
    plan.sheets = [two_sided, one_sided].concat();
    count
}

/// A page that is turned and stretched about its middle, against the printer's own faults.
fn corrected(nodes: Vec<Node>, side: Side, print: &Print) -> Vec<Node> {
    let skew = if side == Side::Back {
        print.back_skew
    } else {
        0.0
    };
    if skew == 0.0 && print.scale == [1.0; 2] {
        return nodes;
    }
    let ([across, down], middle) = (print.page_scale(), print.paper.rect().centre());
    let (x, y) = (middle.x.to_scene(), middle.y.to_scene());
    let correction = Transform::from_translate(-x, -y)
        .post_rotate(skew as f32)
        .post_scale(across as f32, down as f32)
        .post_translate(x, y);
    vec![Node::moved(correction, nodes)]
}

fn duplex(sides: Sides) -> Duplex {
    match sides {
        Sides::Long => Duplex::LongEdge,
        Sides::Short => Duplex::ShortEdge,
        Sides::Fold | Sides::Fronts => Duplex::None,
    }
}
