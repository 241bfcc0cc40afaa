//! How a kit is to be printed and cut.

use std::str::FromStr;

use punchboard_base::diagnostic::choose;
use punchboard_base::limits;
use punchboard_base::units::{Length, Point, Rect, Size, mm};
use serde::{Deserialize, Serialize};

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

/// How backs get behind their fronts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sides {
    /// Two-sided, turned about the long edge
    #[default]
    Long,
    /// Two-sided, turned about the short edge
    Short,
    /// One-sided, with backs across a fold from their fronts
    Fold,
    /// No backs
    Fronts,
}

impl FromStr for Sides {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        choose(
            name,
            "a way to print backs",
            &[
                ("long", Self::Long),
                ("short", Self::Short),
                ("fold", Self::Fold),
                ("fronts", Self::Fronts),
            ],
        )
    }
}

/// How hexagons lie on a sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Hexes {
    /// Corner to corner, so that straight cuts free them
    #[default]
    Straight,
    /// Side to side, which takes less paper
    Honeycomb,
}

impl FromStr for Hexes {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        choose(
            name,
            "a layout of hexagons",
            &[("straight", Self::Straight), ("honeycomb", Self::Honeycomb)],
        )
    }
}

/// The paper, the printer and the cutter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredPrint", into = "StoredPrint")]
pub struct Print {
    /// The paper is upright: no wider than it is tall.
    pub paper: Size,
    pub margin: Length,
    pub sides: Sides,
    /// How far back pages move, right and down as seen on them.
    pub back_offset: Point,
    pub hexes: Hexes,
    /// Whether sheets carry a cutting machine's marks.
    pub registration: bool,
    /// Whether the parts of a large piece get glue flaps.
    pub flaps: bool,
}

impl Default for Print {
    fn default() -> Self {
        Self {
            paper: PAPERS[0].1,
            margin: mm(6.35),
            sides: Sides::default(),
            back_offset: Point::default(),
            hexes: Hexes::default(),
            registration: false,
            flaps: false,
        }
    }
}

impl Print {
    /// The part of a page that the printer reaches.
    pub fn printable(&self) -> Rect {
        self.paper.rect().grown(-self.margin)
    }

    /// The paper's name, or else its size.
    pub fn paper_name(&self) -> String {
        let same = |a: Length, b: Length| (a - b).abs() < mm(0.01);
        let named = PAPERS
            .iter()
            .find(|(_, size)| same(size.w, self.paper.w) && same(size.h, self.paper.h));
        named.map_or_else(|| self.paper.to_string(), |(name, _)| (*name).to_owned())
    }

    /// Refuses settings that no game could be printed with, and says what would work.
    pub fn check(&self) -> Result<(), String> {
        let Self {
            paper,
            margin,
            back_offset,
            ..
        } = *self;
        if !(LEAST_ROOM.fits(paper.w) && paper.w.fits(paper.h) && paper.h.fits(limits::SIDE)) {
            return Err(format!(
                "paper of {paper} cannot work; use upright paper with sides from {LEAST_ROOM} to {}, \
                 such as `--paper a4`",
                limits::SIDE
            ));
        }
        if margin < Length::ZERO {
            return Err(format!(
                "a margin of {margin} lies off the paper; use `--margin 0mm` or more"
            ));
        }
        if !LEAST_ROOM.fits(self.printable().w) {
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
        Ok(())
    }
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
    Ok(if size.w > size.h { size.turned() } else { size })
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
}

impl Default for StoredPrint {
    fn default() -> Self {
        Print::default().into()
    }
}

impl From<Print> for StoredPrint {
    fn from(print: Print) -> Self {
        let Print {
            paper,
            margin,
            sides,
            back_offset,
            hexes,
            registration,
            flaps,
        } = print;
        let paper_mm = [paper.w, paper.h].map(Length::to_mm);
        let back_offset_mm = [back_offset.x, back_offset.y].map(Length::to_mm);
        Self {
            paper_mm,
            margin_mm: margin.to_mm(),
            sides,
            back_offset_mm,
            hexes,
            registration,
            flaps,
        }
    }
}

impl From<StoredPrint> for Print {
    fn from(stored: StoredPrint) -> Self {
        let StoredPrint {
            paper_mm: [w, h],
            back_offset_mm: [x, y],
            sides,
            hexes,
            registration,
            flaps,
            ..
        } = stored;
        let (paper, back_offset) = (Size::new(mm(w), mm(h)), Point::new(mm(x), mm(y)));
        Self {
            paper,
            margin: mm(stored.margin_mm),
            sides,
            back_offset,
            hexes,
            registration,
            flaps,
        }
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
