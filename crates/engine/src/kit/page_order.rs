//! Which side of which sheet each page of a kit is, and which file it is in.

use std::ops::Range;

use punchboard_base::piece::Side;
use punchboard_impose::Order;

pub const KIT: &str = "kit.pdf";
pub const CHANGES: &str = "changes.pdf";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageContent {
    Cover,
    /// On the back of the cover, or on the front of a sheet of its own.
    TickList(Side),
    /// A side of one of the plan's sheets.
    Pieces(usize, Side),
}

/// One PDF of a kit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KitFile {
    pub is_one_sided_part: bool,
    /// Its pages among those of the whole kit.
    pub pages: Range<usize>,
}

impl KitFile {
    /// Its name, given that of the kit's first file.
    pub fn name(&self, first: &str) -> String {
        if self.is_one_sided_part {
            one_sided_name(first)
        } else {
            first.into()
        }
    }
}

/// The name of the file of one-sided sheets, given that of the kit's first file.
pub fn one_sided_name(first: &str) -> String {
    first.replace(".pdf", "-one-sided.pdf")
}

pub struct PageOrder {
    pub pages: Vec<PageContent>,
    pub files: Vec<KitFile>,
    /// The sheets of paper that come before the plan's.
    pub opening_sheets: usize,
    /// The first page of each of the plan's sheets, if it has one.
    first_pages: Vec<Option<usize>>,
}

impl PageOrder {
    /// `opening` is the cover and the tick list, as far as the kit has them. The first `duplex` of
    /// the `sheets` get back pages, and if any does, the others go in a file of their own.
    pub fn new(opening: &[PageContent], sheets: usize, duplex: usize, order: Order) -> Self {
        let side = |side| (0..duplex).map(move |sheet| PageContent::Pieces(sheet, side));
        let (on_backs, on_fronts): (Vec<_>, Vec<_>) = opening
            .iter()
            .partition(|page| **page == PageContent::TickList(Side::Back));
        let opening_sheets = on_fronts.len();
        let fronts = on_fronts.into_iter().chain(side(Side::Front));
        let backs = on_backs.into_iter().chain(side(Side::Back));
        let mut pages: Vec<_> = match order {
            _ if duplex == 0 => fronts.collect(),
            Order::Sheets => fronts.zip(backs).flat_map(<[_; 2]>::from).collect(),
            Order::FrontsFirst => fronts.chain(backs).collect(),
            Order::BacksReversed => fronts.chain(backs.rev()).collect(),
            Order::Fronts => fronts.collect(),
            Order::Backs => backs.collect(),
        };
        let two_sided = pages.len();
        if order != Order::Backs {
            pages.extend((duplex..sheets).map(|sheet| PageContent::Pieces(sheet, Side::Front)));
        }
        let first_end = if duplex == 0 { pages.len() } else { two_sided };
        let mut files = vec![KitFile {
            is_one_sided_part: false,
            pages: 0..first_end,
        }];
        if first_end < pages.len() {
            files.push(KitFile {
                is_one_sided_part: true,
                pages: first_end..pages.len(),
            });
        }
        let mut first_pages = vec![None; sheets];
        for (index, page) in pages.iter().enumerate() {
            if let PageContent::Pieces(sheet, _) = page {
                first_pages[*sheet].get_or_insert(index);
            }
        }
        Self {
            pages,
            files,
            opening_sheets,
            first_pages,
        }
    }

    pub fn first_page_of(&self, sheet: usize) -> Option<usize> {
        self.first_pages[sheet]
    }

    /// The file that holds a page, and the page's number there, from 1.
    pub fn locate(&self, page: usize) -> (&KitFile, usize) {
        let file = self.files.iter().find(|file| file.pages.contains(&page));
        let file = file.expect("each page is in a file");
        (file, page - file.pages.start + 1)
    }
}
