//! Works out whether a template's page is its piece's trim, or includes the bleed as vendors' do.
//!
//! A page in pixels or without units has no real size, so it is measured at the usual densities.

use punchboard_base::units::{Length, Size, mm};
use svgtypes::LengthUnit;
use tiny_skia::NonZeroRect;

use super::viewport::StatedSide;

/// How far a page may be from a size and still mean it, since programs round.
const SIZE_TOLERANCE: Length = mm(0.15);
/// From the narrowest bleed that printers ask for to the widest, in millimetres.
const USUAL_BLEEDS: std::ops::Range<f64> = 0.9..6.5;
/// The bleeds that nearly every vendor asks for.
const VENDORS_BLEEDS: [Length; 2] = [mm(3.0), Length::inches(0.125)];

/// Units to the inch: millimetres, print pixels, points, CSS pixels, fine pixels and inches.
const COMMON_DENSITIES: [f64; 6] = [25.4, 300.0, 72.0, 96.0, 600.0, 1.0];
/// These are tried only where the page's shape bears them out. 90 is Inkscape's before 0.92.
const OTHER_DENSITIES: [f64; 16] = [
    2.54, 254.0, 2540.0, 90.0, 100.0, 144.0, 150.0, 192.0, 200.0, 240.0, 350.0, 360.0, 400.0,
    800.0, 1000.0, 1200.0,
];

/// What a template's page covers of its piece.
#[derive(Clone, Copy)]
pub enum Coverage {
    Trim,
    TrimAndBleed,
    /// It is drawn on the trim, but seems to have this bleed, which is not the piece's.
    OtherBleed(Length),
    /// It is drawn on the trim, but could as well mean this size with the bleed.
    PerhapsBleed(Size),
}

pub struct Page {
    pub stated: Option<(StatedSide, StatedSide)>,
    pub view: Option<NonZeroRect>,
}

/// A page's width and height in units of an unknown length.
#[derive(Clone, Copy)]
struct Numbers([f64; 2]);

impl Page {
    pub fn coverage(&self, trim: Size, bleed: Length) -> Coverage {
        let with_bleed = trim.rect().grown(bleed).size();
        let Some((width, height)) = self.stated else {
            return self.coverage_by_numbers(trim, bleed);
        };
        let stated = Size::new(width.length(), height.length());
        if is_same(stated, with_bleed) {
            return Coverage::TrimAndBleed;
        }
        if is_same(stated, trim) {
            return Coverage::Trim;
        }
        let by_numbers = self.coverage_by_numbers(trim, bleed);
        let has_units = width.unit != LengthUnit::None && height.unit != LengthUnit::None;
        match (by_numbers, even_border(stated, trim)) {
            (Coverage::Trim, Some(border)) if has_units && is_oblong(trim) => {
                Coverage::OtherBleed(border)
            }
            _ => by_numbers,
        }
    }

    fn coverage_by_numbers(&self, trim: Size, bleed: Length) -> Coverage {
        let numbers = |width: f32, height: f32| Numbers([width.into(), height.into()]);
        let view = self.view.map(|view| numbers(view.width(), view.height()));
        let stated = self.stated.map(|(w, h)| numbers(w.pixels, h.pixels));
        let pages = || view.into_iter().chain(stated);
        if pages().any(|page| page.measures(trim, &COMMON_DENSITIES)) {
            return Coverage::Trim;
        }
        let with_bleed = trim.rect().grown(bleed).size();
        for page in pages() {
            let is_common = page.measures(with_bleed, &COMMON_DENSITIES);
            // A page of the trim's own shape, as any square is, may be the trim at some scale.
            if !page.has_shape_of(trim) {
                if is_common || page.measures(with_bleed, &OTHER_DENSITIES) {
                    return Coverage::TrimAndBleed;
                }
            } else if is_common && page.is_round() {
                return Coverage::PerhapsBleed(with_bleed);
            } else if is_common && !page.measures(trim, &OTHER_DENSITIES) {
                return Coverage::TrimAndBleed;
            }
        }
        let other_bleed = pages().find_map(|page| page.other_bleed(trim));
        other_bleed.map_or(Coverage::Trim, Coverage::OtherBleed)
    }
}

impl Numbers {
    fn at(self, density: f64) -> Size {
        let [width, height] = self.0.map(|side| Length::inches(side / density));
        Size::new(width, height)
    }

    fn measures(self, size: Size, densities: &[f64]) -> bool {
        let mut sizes = densities.iter().map(|density| self.at(*density));
        sizes.any(|own| is_same(own, size))
    }

    fn has_shape_of(self, size: Size) -> bool {
        let [width, height] = self.0;
        (size.w * (height / width) - size.h).abs() < SIZE_TOLERANCE
    }

    /// Whether it is a size that people choose for a canvas, whatever it will be printed at.
    fn is_round(self) -> bool {
        const SMALL_CANVASES: [f64; 13] = [
            1.0, 2.0, 10.0, 16.0, 20.0, 24.0, 32.0, 48.0, 50.0, 64.0, 128.0, 256.0, 512.0,
        ];
        let side = self.0[0];
        side % 100.0 == 0.0 || side % 1024.0 == 0.0 || SMALL_CANVASES.contains(&side)
    }

    /// The bleed that it has round the trim at a common density.
    fn other_bleed(self, trim: Size) -> Option<Length> {
        if !self.has_shape_of(trim) && is_oblong(trim) {
            let mut sizes = COMMON_DENSITIES.iter().map(|density| self.at(*density));
            return sizes.find_map(|size| even_border(size, trim));
        }
        // Every larger square has an even border, so only a vendor's bleed in print pixels counts.
        let border = even_border(self.at(300.0), trim)?;
        let is_vendors = |bleed: &Length| (*bleed - border).abs() < SIZE_TOLERANCE / 2.0;
        (VENDORS_BLEEDS.iter().any(is_vendors) && !self.is_round()).then_some(border)
    }
}

fn is_same(a: Size, b: Size) -> bool {
    (a.w - b.w).abs() < SIZE_TOLERANCE && (a.h - b.h).abs() < SIZE_TOLERANCE
}

fn is_oblong(size: Size) -> bool {
    (size.w / size.h).ln().abs() > 0.2
}

/// How much larger a page is on every side, if that could be a bleed.
fn even_border(page: Size, trim: Size) -> Option<Length> {
    let (across, down) = ((page.w - trim.w) / 2.0, (page.h - trim.h) / 2.0);
    let is_even = (across - down).abs() < SIZE_TOLERANCE / 2.0;
    (is_even && USUAL_BLEEDS.contains(&across.to_mm())).then_some(across)
}
