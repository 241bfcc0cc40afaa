//! A deck from a PDF: one face to a page, or sheets that are cut up by their grid.
//!
//! Each page becomes an SVG file, so it stays vector. A face is a template that shows a part of one.

use std::str::FromStr;

use punchboard_base::digest::Digest;
use punchboard_base::files::Bundle;
use punchboard_base::pdf_pages::PdfPage;
use punchboard_base::units::{Length, Point, Rect, Size};
use rustc_hash::FxHashMap;

use super::measures::Measures;
use super::{Card, Deck};
use crate::starter::Draft;

/// The pixels to a point at which a sheet is searched for empty places.
const SEARCH_SCALE: f32 = 0.5;
/// Cut marks may reach this share of a place's side into it.
const MARKED_EDGE: f64 = 0.08;

/// How cards lie on a sheet. The grid is in the middle of the page.
#[derive(Clone, Copy, Debug)]
pub struct SheetGrid {
    /// Columns and rows.
    pub places: [u32; 2],
    /// A card's size. Without one, the grid fills the page.
    pub size: Option<Size>,
    pub gap: Length,
}

impl FromStr for SheetGrid {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let count = |text: &str| {
            text.trim()
                .parse()
                .ok()
                .filter(|count| (1..=100).contains(count))
        };
        let places = text
            .split_once(['x', 'X', '×'])
            .and_then(|(across, down)| Some([count(across)?, count(down)?]));
        let places = places.ok_or(format!(
            "`{text}` is not a grid; write its columns and rows, as in 3x3"
        ))?;
        Ok(Self {
            places,
            size: None,
            gap: Length::ZERO,
        })
    }
}

/// The part of a page that is inside a card's cut.
struct Face {
    page: usize,
    area: Rect,
}

fn size_of([width, height]: [f64; 2]) -> Size {
    Size::new(Length::inches(width / 72.0), Length::inches(height / 72.0))
}

impl Draft {
    /// The error is a sentence with a remedy.
    pub fn from_pdf(
        name: &str,
        file: &str,
        bytes: &[u8],
        grid: Option<SheetGrid>,
        bundle: &Bundle,
    ) -> Result<Self, String> {
        let mut pages = (bundle.pdf_reader)(bytes).map_err(|why| format!("{file} {why}"))?;
        let (measures, faces) = match grid {
            Some(grid) => cut_up(&pages, grid)?,
            None => whole_pages(&pages)?,
        };
        if faces.is_empty() {
            return Err(format!(
                "every place of that grid is blank in {file}; check the grid and the size"
            ));
        }
        let mut deck = Deck {
            measures,
            cards: Vec::new(),
            files: Vec::new(),
            notes: Vec::new(),
        };
        deck.notes
            .push(format!("The cards have {}.", measures.describe()));
        if grid.is_none() && measures.trim.w.min(measures.trim.h) > Length::inches(7.0) {
            deck.notes.push("If each page is a sheet of cards, start again and give its grid, as in --grid 3x3 --size poker.".into());
        }
        // Pages that are alike become one file, and so do their faces.
        let mut first_alike = FxHashMap::default();
        let numbers: Vec<usize> = (0..pages.len())
            .map(|at| {
                *first_alike
                    .entry(Digest::of(pages[at].svg.as_bytes()))
                    .or_insert(at)
            })
            .collect();
        let mut templates = FxHashMap::<String, String>::default();
        let mut paths = Vec::new();
        for Face { page, area } in &faces {
            let text = template(numbers[*page], size_of(pages[*page].size), *area);
            let path = format!("faces/{}.svg", templates.len() + 1);
            paths.push((
                templates.entry(text).or_insert(path).clone(),
                (area.w > area.h) != (measures.trim.w > measures.trim.h),
            ));
        }
        deck.files.extend(
            templates
                .into_iter()
                .map(|(text, path)| (path, text.into())),
        );
        for number in first_alike.into_values() {
            deck.files.push((
                page_path(number),
                std::mem::take(&mut pages[number].svg).into(),
            ));
        }
        deck.add_cards(paths);
        Ok(deck.draft(name))
    }
}

impl Deck {
    /// Every second face is a back, if all of those are alike and no other is like them.
    fn add_cards(&mut self, mut faces: Vec<(String, bool)>) {
        let is_back = |first: &usize| {
            let pairs = faces.chunks(2);
            faces.len() >= 4
                && faces.len().is_multiple_of(2)
                && pairs
                    .into_iter()
                    .all(|pair| pair[*first] == faces[*first] && pair[1 - first] != faces[*first])
        };
        let back = [1, 0]
            .into_iter()
            .find(is_back)
            .map(|first| faces[first].0.clone());
        faces.retain(|(path, _)| Some(path) != back.as_ref());
        self.notes.push(match back {
            Some(_) => "Every second page is the same, and is taken for their back.".into(),
            None => "Every face is taken for a front. To make one a back, put its file in the column `behind`, and delete its own row.".into(),
        });
        for (front, is_sideways) in faces {
            match self.cards.iter_mut().find(|card| card.front == front) {
                Some(card) => card.count += 1,
                None => {
                    let name = format!("Card {}", self.cards.len() + 1);
                    self.cards.push(Card {
                        name,
                        count: 1,
                        front,
                        back: back.clone(),
                        is_sideways,
                    });
                }
            }
        }
    }
}

fn page_path(number: usize) -> String {
    format!("pages/{}.svg", number + 1)
}

fn template(number: usize, page: Size, area: Rect) -> String {
    let [x, y, width, height, page_width, page_height] =
        [-area.x, -area.y, area.w, area.h, page.w, page.h].map(|length| length.rounded_mm() + 0.0);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\"\n     \
         width=\"{width}mm\" height=\"{height}mm\" viewBox=\"0 0 {width} {height}\">\n  \
         <image x=\"{x}\" y=\"{y}\" width=\"{page_width}\" height=\"{page_height}\" xlink:href=\"../{}\"/>\n</svg>\n",
        page_path(number)
    )
}

fn whole_pages(pages: &[PdfPage]) -> Result<(Measures, Vec<Face>), String> {
    let size = size_of(pages[0].size);
    let stated = pages[0]
        .trim
        .map(size_of)
        .filter(|trim| trim.w + Length::inches(0.01) < size.w);
    let stated = stated.map(|trim| Measures {
        trim,
        bleed: ((size.w - trim.w).min(size.h - trim.h) / 2.0).min(Length::inches(0.125)),
    });
    let measures = stated.or(Measures::of_page(size)).unwrap_or(Measures {
        trim: size,
        bleed: Length::ZERO,
    });
    let face = |(page, own): (usize, &PdfPage)| {
        let own = size_of(own.size);
        let is_like = |other: Size| {
            (own.w - other.w).abs().max((own.h - other.h).abs()) < Length::inches(0.02)
        };
        let trim = match (is_like(size), is_like(size.turned())) {
            (true, _) => measures.trim,
            (_, true) => measures.trim.turned(),
            _ => {
                return Err(format!(
                    "the pages are of mixed sizes: page 1 is {size}, and page {} is {own}; make a game of each size",
                    page + 1
                ));
            }
        };
        Ok(Face {
            page,
            area: trim.around(own.rect().centre()),
        })
    };
    Ok((
        measures,
        pages
            .iter()
            .enumerate()
            .map(face)
            .collect::<Result<_, _>>()?,
    ))
}

fn cut_up(pages: &[PdfPage], grid: SheetGrid) -> Result<(Measures, Vec<Face>), String> {
    let (sheet, [columns, rows], gap) =
        (size_of(pages[0].size), grid.places.map(f64::from), grid.gap);
    let filling = Size::new(
        (sheet.w + gap) / columns - gap,
        (sheet.h + gap) / rows - gap,
    );
    let fits = |size: &Size| {
        size.w > Length::ZERO
            && size.h > Length::ZERO
            && size.w.fits(filling.w)
            && size.h.fits(filling.h)
    };
    let wanted = grid.size.unwrap_or(filling);
    let trim = [wanted, wanted.turned()]
        .into_iter()
        .find(fits)
        .filter(|_| gap >= Length::ZERO);
    let trim = trim.ok_or(format!("{columns} x {rows} cards of {wanted} do not fit a page of {sheet}; check the grid, the size and the gap"))?;
    let mut faces = Vec::new();
    for (page, own) in pages.iter().enumerate() {
        let (middle, pixels) = (size_of(own.size).rect().centre(), rendered(own));
        for place in 0..grid.places[0] * grid.places[1] {
            let [column, row] = [place % grid.places[0], place / grid.places[0]].map(f64::from);
            let centre = Point::new(
                middle.x + (trim.w + gap) * (column - (columns - 1.0) / 2.0),
                middle.y + (trim.h + gap) * (row - (rows - 1.0) / 2.0),
            );
            let area = trim.around(centre);
            if !pixels.as_ref().is_some_and(|pixels| is_blank(pixels, area)) {
                faces.push(Face { page, area });
            }
        }
    }
    Ok((
        Measures {
            trim,
            bleed: Length::ZERO,
        },
        faces,
    ))
}

fn rendered(page: &PdfPage) -> Option<tiny_skia::Pixmap> {
    let mut resolvers = usvg::Resolvers::default();
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    let tree = usvg::Tree::from_str(&page.svg, &usvg::Options::default(), &resolvers).ok()?;
    let [width, height] = page
        .size
        .map(|side| (side as f32 * SEARCH_SCALE).ceil().min(4000.0) as u32);
    let mut pixels = tiny_skia::Pixmap::new(width, height)?;
    pixels.fill(tiny_skia::Color::WHITE);
    let scale = SEARCH_SCALE * page.size[0] as f32 / tree.size().width();
    resvg::render(
        &tree,
        tiny_skia::Transform::from_scale(scale, scale),
        &mut pixels.as_mut(),
    );
    Some(pixels)
}

fn is_blank(pixels: &tiny_skia::Pixmap, area: Rect) -> bool {
    let inner = area.grown(-area.w.min(area.h) * MARKED_EDGE);
    let pixel = |at: Length| (at.to_points() as f32 * SEARCH_SCALE) as u32;
    let mut places = (pixel(inner.y)..pixel(inner.bottom()))
        .flat_map(|y| (pixel(inner.x)..pixel(inner.right())).map(move |x| (x, y)));
    places.all(|(x, y)| {
        pixels
            .pixel(x, y)
            .is_some_and(|at| at.red().min(at.green()).min(at.blue()) > 250)
    })
}
