//! Works out a card's size and bleed from the size of its picture or its page.

use punchboard_base::sizes;
use punchboard_base::units::{Length, Size, mm};

use crate::draw::picture_face::{MOST_MISFIT, USUAL_BLEEDS};

/// The resolutions that cards are drawn at, the most usual first.
const DPIS: [f64; 6] = [300.0, 600.0, 150.0, 450.0, 800.0, 1200.0];
/// How far a page may be from a named size with its bleed.
const TOLERANCE: Length = mm(0.15);
/// The size that most cards of an odd resolution are.
const USUAL: &str = "poker";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measures {
    pub trim: Size,
    pub bleed: Length,
}

fn bleeds() -> impl Iterator<Item = Length> {
    [Length::ZERO].into_iter().chain(USUAL_BLEEDS)
}

fn is_near(a: Size, b: Size) -> bool {
    (a.w - b.w).abs().max((a.h - b.h).abs()) <= TOLERANCE
}

impl Measures {
    pub fn page(self) -> Size {
        self.trim.rect().grown(self.bleed).size()
    }

    /// The named size and the usual bleed that make up a page, if any do.
    pub fn of_page(page: Size) -> Option<Self> {
        let named = sizes::names().filter_map(sizes::named);
        let turned = named.flat_map(|trim| [trim, trim.turned()]);
        let all = turned.flat_map(|trim| bleeds().map(move |bleed| Self { trim, bleed }));
        let off =
            |one: &Self| ((one.page().w - page.w).abs() + (one.page().h - page.h).abs()).to_mm();
        all.filter(|one| is_near(one.page(), page))
            .min_by(|a, b| off(a).total_cmp(&off(b)))
    }

    /// The measures of a picture, and the words that say how they were found.
    pub fn of_pixels([width, height]: [u32; 2]) -> (Self, String) {
        let at = |dpi: f64| {
            Size::new(
                Length::inches(f64::from(width) / dpi),
                Length::inches(f64::from(height) / dpi),
            )
        };
        let misfit = |one: &Self| {
            (f64::from(width) / f64::from(height) / (one.page().w / one.page().h))
                .ln()
                .abs()
        };
        let usual = sizes::named(USUAL)
            .into_iter()
            .flat_map(|trim| [trim, trim.turned()]);
        let usual = usual
            .flat_map(|trim| [Length::ZERO, USUAL_BLEEDS[0]].map(|bleed| Self { trim, bleed }));
        let by_proportions = usual
            .filter(|one| misfit(one) < MOST_MISFIT)
            .min_by(|a, b| misfit(a).total_cmp(&misfit(b)));
        let exact = |dpi: f64| Some((Self::of_page(at(dpi))?, format!("at {dpi} dpi")));
        let is_usual = |(one, _): &(Self, String)| one.name() == Some(USUAL);
        let found = DPIS
            .into_iter()
            .filter_map(exact)
            .find(is_usual)
            .or(exact(DPIS[0]))
            .or(exact(DPIS[1]));
        let found = found.or(by_proportions.map(|one| (one, "by their proportions".into())));
        found.unwrap_or((
            Self {
                trim: at(DPIS[0]),
                bleed: Length::ZERO,
            },
            format!("if they have {} dpi", DPIS[0]),
        ))
    }

    fn name(self) -> Option<&'static str> {
        sizes::names().find(|name| sizes::named(name).is_some_and(|size| is_near(size, self.trim)))
    }

    /// The lines of a game file.
    pub fn keys(self) -> String {
        let [width, height, bleed] = [self.trim.w, self.trim.h, self.bleed].map(Length::rounded_mm);
        let size = self
            .name()
            .map_or(format!("[\"{width}mm\", \"{height}mm\"]"), |name| {
                format!("\"{name}\"")
            });
        format!("size = {size}\nbleed = \"{bleed}mm\"\n")
    }

    pub fn describe(self) -> String {
        let size = self.name().map_or(self.trim.to_string(), |name| {
            format!("{name} ({})", self.trim)
        });
        match self.bleed > Length::ZERO {
            true => format!("the size {size} with {} of bleed", self.bleed),
            false => format!("the size {size} with no bleed"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vendors_pixels_give_their_cards() {
        for (pixels, name, bleed) in [
            ([825, 1125], "poker", 3.175),
            ([822, 1122], "poker", 3.048),
            ([750, 1050], "poker", 0.0),
            ([1650, 2250], "poker", 3.175),
            ([375, 525], "poker", 0.0),
            ([745, 1040], "poker", 0.0),
            ([900, 1500], "tarot", 3.175),
            ([600, 825], "mini", 3.175),
        ] {
            let (found, _) = Measures::of_pixels(pixels);
            assert_eq!(
                (found.name(), found.bleed),
                (Some(name), mm(bleed)),
                "{pixels:?}"
            );
        }
        assert_eq!(
            Measures::of_pixels([1200, 300]).0.keys(),
            "size = [\"101.6mm\", \"25.4mm\"]\nbleed = \"0mm\"\n"
        );
    }
}
