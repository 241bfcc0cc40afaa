//! How a kit is to be printed and cut.

use std::collections::BTreeMap;

use punchboard_base::limits;
use punchboard_base::units::{Length, Point, Rect, Size, mm};
use serde::{Deserialize, Serialize};

use crate::ways::{Bleed, Hexes, MarkStyle, Order, Sides};

/// The papers that have a name.
pub const PAPERS: [(&str, Size); 5] = [
    ("A4", Size::new(mm(210.0), mm(297.0))),
    ("Letter", Size::new(mm(215.9), mm(279.4))),
    ("Legal", Size::new(mm(215.9), mm(355.6))),
    ("Tabloid", Size::new(mm(279.4), mm(431.8))),
    ("A3", Size::new(mm(297.0), mm(420.0))),
];

/// The least that the margins must leave of the paper, each way.
pub const LEAST_ROOM: Length = mm(40.0);
/// No printer shifts its backs further than this.
const MOST_OFFSET: Length = mm(25.0);

/// The paper, the printer, the cutter and the run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "StoredPrint", into = "StoredPrint")]
pub struct Print {
    /// The size of a page, which is wider than tall if it is landscape.
    pub paper: Size,
    pub margin: Length,
    pub sides: Sides,
    /// How far back pages move, right and down as seen on them.
    pub back_offset: Point,
    /// How far back pages turn about their middle, in degrees clockwise as seen on them.
    pub back_skew: f64,
    /// How much every page is stretched, across and down the upright paper.
    pub scale: [f64; 2],
    pub hexes: Hexes,
    /// Whether sheets carry a cutting machine's marks.
    pub registration: bool,
    pub registration_marks: RegistrationMarks,
    /// Whether the parts of a large piece get glue flaps.
    pub flaps: bool,
    /// The room between neighbours, across and down. The two differ only on a fixed grid.
    pub gap: Size,
    pub bleed: Bleed,
    /// The columns and rows of every sheet, if they are fixed.
    pub grid: Option<[u32; 2]>,
    /// The top left corner of the grid's first piece; without it the grid is centred.
    pub origin: Option<Point>,
    /// The grid's slots that stay empty on the first sheet, counted from 1 along the rows.
    pub skip: Vec<u32>,
    pub marks: MarkStyle,
    /// How far a mark runs past the bleed.
    pub mark_length: Length,
    pub back_marks: bool,
    pub order: Order,
    /// Whether the sheets with nothing on their back go in a file of their own.
    pub one_sided_file: bool,
    pub cover: bool,
    /// How many sets of the pieces are printed.
    pub copies: u32,
    /// The most pixels to the inch that a picture is embedded with.
    pub dpi: Option<u32>,
}

/// The measures of a cutting machine's marks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RegistrationMarks {
    /// How far they lie from the paper's edge.
    pub inset: Length,
    /// The length of each arm of an L.
    pub size: Length,
    /// Three for a square and two Ls, or four for an L in each corner.
    pub corners: u32,
}

impl RegistrationMarks {
    /// The side of the corner squares that stay empty, so that the sensor finds the marks.
    pub fn clear_corner(self) -> Length {
        self.inset + self.size + mm(3.0)
    }
}

impl Default for Print {
    fn default() -> Self {
        Self {
            paper: PAPERS[0].1,
            margin: mm(6.35),
            sides: Sides::default(),
            back_offset: Point::default(),
            back_skew: 0.0,
            scale: [1.0; 2],
            hexes: Hexes::default(),
            registration: false,
            registration_marks: RegistrationMarks {
                inset: mm(10.0),
                size: mm(20.0),
                corners: 3,
            },
            flaps: false,
            gap: Size::default(),
            bleed: Bleed::default(),
            grid: None,
            origin: None,
            skip: Vec::new(),
            marks: MarkStyle::default(),
            mark_length: mm(4.5),
            back_marks: false,
            order: Order::default(),
            one_sided_file: false,
            cover: true,
            copies: 1,
            dpi: None,
        }
    }
}

impl Print {
    pub fn is_landscape(&self) -> bool {
        self.paper.w > self.paper.h
    }

    pub fn upright_paper(&self) -> Size {
        upright(self.paper)
    }

    /// How much a page is stretched, across and down that page.
    pub fn page_scale(&self) -> [f64; 2] {
        let [x, y] = self.scale;
        if self.is_landscape() { [y, x] } else { [x, y] }
    }

    /// The part of a page that the printer reaches, even once the page is stretched.
    pub fn printable(&self) -> Rect {
        let area = self.paper.rect().grown(-self.margin);
        if self.scale == [1.0; 2] {
            return area;
        }
        let [x, y] = self.page_scale().map(|scale| scale.max(1.0));
        Size::new(area.w / x, area.h / y).around(area.centre())
    }

    /// The paper's name, or else its size.
    pub fn paper_name(&self) -> String {
        let same = |a: Length, b: Length| (a - b).abs() < mm(0.01);
        let paper = self.upright_paper();
        let named = PAPERS
            .iter()
            .find(|(_, size)| same(size.w, paper.w) && same(size.h, paper.h));
        named.map_or_else(|| paper.to_string(), |(name, _)| (*name).to_owned())
    }

    /// Refuses settings that no game could be printed with, and says what would work.
    pub fn check(&self) -> Result<(), String> {
        let (paper, margin, back_offset) = (self.upright_paper(), self.margin, self.back_offset);
        if !(LEAST_ROOM.fits(paper.w) && paper.h.fits(limits::SIDE)) {
            return Err(format!(
                "paper of {paper} cannot work; use paper with sides from {LEAST_ROOM} to {}, \
                 such as `--paper a4`",
                limits::SIDE
            ));
        }
        if margin < Length::ZERO {
            return Err(format!(
                "a margin of {margin} lies off the paper; use `--margin 0mm` or more"
            ));
        }
        if !LEAST_ROOM.fits(paper.w - margin * 2.0) {
            let most = mm(((paper.w - LEAST_ROOM).to_mm() * 50.0).floor() / 100.0);
            return Err(format!(
                "a margin of {margin} leaves no room on {} paper; use a margin of at most {most}, \
                 or paper at least {} wide",
                self.paper_name(),
                margin * 2.0 + LEAST_ROOM
            ));
        }
        if !back_offset
            .x
            .abs()
            .max(back_offset.y.abs())
            .fits(MOST_OFFSET)
        {
            return Err(format!(
                "a back offset may be at most {MOST_OFFSET} each way; `punchboard calibrate` measures yours"
            ));
        }
        self.check_grid()
    }

    fn check_grid(&self) -> Result<(), String> {
        let Some([columns, rows]) = self.grid else {
            let given = [
                ("--skip", !self.skip.is_empty()),
                ("--origin", self.origin.is_some()),
                ("a --gap of two lengths", self.gap.w != self.gap.h),
            ];
            return match given.into_iter().find(|(_, is_given)| *is_given) {
                Some((flag, _)) => Err(format!(
                    "{flag} needs a fixed grid; add one, as in `--grid 3x3`"
                )),
                None => Ok(()),
            };
        };
        let slots = columns * rows;
        if let Some(slot) = self.skip.iter().find(|slot| **slot > slots) {
            return Err(format!(
                "--skip names slot {slot}, and the grid has {slots}; count from 1, along the rows"
            ));
        }
        if self.skip.len() == slots as usize {
            return Err("--skip leaves no slot of the first sheet; leave that sheet out".into());
        }
        Ok(())
    }
}

fn upright(size: Size) -> Size {
    if size.w > size.h { size.turned() } else { size }
}

/// Reads a paper's name or size, and stands it upright.
pub fn paper(text: &str) -> Result<Size, String> {
    if let Some((_, size)) = PAPERS
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(text.trim()))
    {
        return Ok(*size);
    }
    let named = punchboard_base::sizes::named(&text.trim().to_lowercase());
    let size = named.or(text.parse().ok()).ok_or_else(|| {
        format!("`{text}` is not a paper; use a name such as a4, a5, letter or tabloid, or a size such as 330x483mm")
    })?;
    Ok(upright(size))
}

/// Reads `-1mm,0.5mm`. A comma after a unit separates the lengths, so either may hold a decimal
/// comma.
pub fn offset(text: &str) -> Result<Point, String> {
    let mut readings = text.match_indices(',').filter_map(|(comma, _)| {
        Some(Point::new(
            text[..comma].parse().ok()?,
            text[comma + 1..].parse().ok()?,
        ))
    });
    match (readings.next(), readings.next()) {
        (Some(offset), None) => Ok(offset),
        _ => Err(format!(
            "`{text}` is not an offset; write two lengths with their units, as in -1mm,0.5mm"
        )),
    }
}

/// A [`Print`] as files hold it.
#[derive(Serialize, Deserialize)]
#[serde(default)]
struct StoredPrint {
    paper_mm: [f64; 2],
    margin_mm: f64,
    sides: Sides,
    back_offset_mm: [f64; 2],
    hexes: Hexes,
    registration: bool,
    flaps: bool,
    /// The other settings that are not as usual, each written as its flag's value is.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    more: BTreeMap<String, String>,
}

impl Default for StoredPrint {
    fn default() -> Self {
        Print::default().into()
    }
}

impl StoredPrint {
    /// The settings that have keys of their own.
    fn own(&self) -> Print {
        let ([w, h], [x, y]) = (self.paper_mm.map(mm), self.back_offset_mm.map(mm));
        Print {
            paper: Size::new(w, h),
            margin: mm(self.margin_mm),
            sides: self.sides,
            back_offset: Point::new(x, y),
            hexes: self.hexes,
            registration: self.registration,
            flaps: self.flaps,
            ..Print::default()
        }
    }
}

impl From<Print> for StoredPrint {
    fn from(print: Print) -> Self {
        let mut stored = Self {
            paper_mm: [print.paper.w, print.paper.h].map(Length::to_mm),
            margin_mm: print.margin.to_mm(),
            sides: print.sides,
            back_offset_mm: [print.back_offset.x, print.back_offset.y].map(Length::to_mm),
            hexes: print.hexes,
            registration: print.registration,
            flaps: print.flaps,
            more: BTreeMap::new(),
        };
        let more = print.differences(&stored.own());
        stored.more = more.map(|(key, value)| (key.into(), value)).collect();
        stored
    }
}

impl TryFrom<StoredPrint> for Print {
    type Error = String;

    fn try_from(stored: StoredPrint) -> Result<Self, String> {
        let mut print = stored.own();
        for (key, value) in &stored.more {
            print.set(key, value)?;
        }
        Ok(print)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_form_is_stable() {
        let back_offset = Point::new(mm(-1.0), mm(0.25));
        let print = Print {
            sides: Sides::Short,
            back_offset,
            flaps: true,
            ..Print::default()
        };
        let stored = r#"{"paper_mm":[210.0,297.0],"margin_mm":6.35,"sides":"short","back_offset_mm":[-1.0,0.25],"hexes":"straight","registration":false,"flaps":true}"#;
        assert_eq!(serde_json::to_string(&print).unwrap(), stored);
        assert_eq!(serde_json::from_str::<Print>(stored).unwrap(), print);
        assert_eq!(
            serde_json::from_str::<Print>("{}").unwrap(),
            Print::default()
        );
    }

    #[test]
    fn paper_stands_upright() {
        assert_eq!(paper("483x330mm"), Ok(Size::new(mm(330.0), mm(483.0))));
        assert_eq!(paper("LETTER"), Ok(PAPERS[1].1));
        assert!(paper("b5").unwrap_err().contains("330x483mm"));
    }

    #[test]
    fn the_margin_that_an_error_offers_works() {
        let with = |margin| {
            Print {
                margin: mm(margin),
                ..Print::default()
            }
            .check()
        };
        assert!(with(120.0).unwrap_err().contains("at most 85 mm"));
        assert_eq!(with(85.0), Ok(()));
        assert!(with(-1.0).is_err());
    }

    #[test]
    fn an_offset_is_two_lengths() {
        for text in ["-1.5mm,2mm", "-1,5mm, 2mm", "-0.15cm,+2,0mm"] {
            assert_eq!(offset(text), Ok(Point::new(mm(-1.5), mm(2.0))), "{text}");
        }
        for text in ["1mm", "1,2", "1mm,2mm,3mm,4mm", ",", ""] {
            assert!(offset(text).is_err(), "{text}");
        }
    }
}
