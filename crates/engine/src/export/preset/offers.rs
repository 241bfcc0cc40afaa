//! Compares a game's pieces with the sizes that a vendor cuts.

use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics, suggest};
use punchboard_base::outline::{Outline, Shape};
use punchboard_base::units::{Length, Size, mm};
use punchboard_game::Component;

use super::Preset;
use super::stated_offer::StatedOffer;
use crate::job::Job;

/// Sizes that differ by less than this are the same size, given in other units.
const SAME: Length = mm(0.06);
/// How many of the nearest sizes a warning names.
const NAMED: usize = 3;
/// The most that the bleed of a stated picture may differ from the preset's.
const BLEED_TOLERANCE: Length = mm(2.0);

struct Offer<'p> {
    name: &'p str,
    shape: &'static str,
    size: Size,
    /// The size of its picture with the bleed, if the preset states that in pixels.
    picture: Option<Size>,
}

impl<'p> Offer<'p> {
    fn new<T>(name: &'p str, shape: &'static str, size: Size, stated: &StatedOffer<T>) -> Self {
        let length = |pixels: u32| Length::inches(f64::from(pixels) / f64::from(stated.at_dpi));
        let picture = stated.pixels.map(|[w, h]| Size::new(length(w), length(h)));
        Self {
            name,
            shape,
            size,
            picture,
        }
    }
}

impl Preset {
    fn offers(&self) -> impl Iterator<Item = Offer<'_>> {
        let rects = self
            .rects
            .iter()
            .map(|(name, rect)| Offer::new(name, "rect", rect.size, rect));
        let circles = self.circles.iter().map(|(name, circle)| {
            Offer::new(name, "circle", Size::new(circle.size, circle.size), circle)
        });
        let hexes = self
            .hexes
            .iter()
            .map(|(name, hex)| Offer::new(name, "hex", Outline::hex(hex.size).size, hex));
        rects.chain(circles).chain(hexes)
    }

    fn offer(&self, shape: &Shape, size: Size) -> Option<Offer<'_>> {
        self.offers()
            .find(|offer| offer.shape == shape.name() && gap(offer.size, size) < SAME)
    }

    fn cuts(&self, shape: &Shape, size: Size) -> bool {
        self.offer(shape, size).is_some()
    }

    /// The size of the picture that the vendor wants for a piece, if the preset states one and does
    /// not give the component a bleed of its own.
    pub fn picture_size(&self, component: &Component, outline: &Outline) -> Option<Size> {
        if self.component_bleed.contains_key(&component.id) {
            return None;
        }
        let size = if self.turns(outline) {
            outline.size.turned()
        } else {
            outline.size
        };
        self.offer(&outline.shape, size)?.picture
    }

    /// The first offer whose `pixels` cannot be right, and why.
    pub(super) fn check_pixels(&self) -> Result<(), (&str, String)> {
        for Offer {
            name,
            size,
            picture,
            ..
        } in self.offers()
        {
            let Some(picture) = picture else { continue };
            if self.shop.is_some() {
                return Err((
                    name,
                    "has `pixels`, which a preset for PDFs cannot use".into(),
                ));
            }
            // Whole pixels may fall a little short of a piece that has no bleed.
            let least = (self.bleed.0 - BLEED_TOLERANCE).max(mm(-0.1));
            let allowed = least..=self.bleed.0 + BLEED_TOLERANCE;
            let bleeds = [picture.w - size.w, picture.h - size.h].map(|both| both / 2.0);
            if !bleeds.iter().all(|bleed| allowed.contains(bleed)) {
                let fault = format!(
                    "has `pixels` that measure {picture}, which is not {size} with a bleed of \
                     about {}; correct them, or state their resolution as `at_dpi`",
                    self.bleed.0
                );
                return Err((name, fault));
            }
        }
        Ok(())
    }

    /// Whether the vendor has this size only the other way up.
    pub fn turns(&self, outline: &Outline) -> bool {
        !self.cuts(&outline.shape, outline.size) && self.cuts(&outline.shape, outline.size.turned())
    }

    /// Warns of each size that the vendor lacks. One that lists no sizes cuts any.
    pub fn review(&self, job: &Job, problems: &mut Diagnostics) {
        let ids = || {
            job.game
                .components
                .iter()
                .map(|component| component.id.as_str())
        };
        for id in self
            .component_bleed
            .keys()
            .filter(|id| !ids().any(|known| known == *id))
        {
            let fault =
                format!("the preset gives a bleed for `{id}`, but the game has no such component");
            let hint = suggest(id, ids()).unwrap_or("remove it from [component_bleed]".into());
            problems.push(Diagnostic::warning(
                Code::UnknownKey,
                &job.game.about.span,
                fault,
                hint,
            ));
        }
        if self.offers().next().is_none() {
            return;
        }
        let outline = |piece| &job.game.item(piece).make.outline;
        for alike in job
            .pieces
            .chunk_by(|a, b| a.component == b.component && outline(*a) == outline(*b))
        {
            let (component, outline) = (job.game.component(alike[0]), outline(alike[0]));
            if !self.cuts(&outline.shape, outline.size) && !self.turns(outline) {
                let fault = format!(
                    "{}: {} lists no {} of {}; the nearest are {}",
                    component.id,
                    self.name,
                    outline.shape.name(),
                    outline.size,
                    self.nearest(outline)
                );
                let hint = "change the size, leave the component out with --only, \
                            or add the size to a copy of the preset";
                problems.push(Diagnostic::warning(
                    Code::VendorSize,
                    &component.span,
                    fault,
                    hint,
                ));
            }
        }
    }

    /// The most similar offers, with those of the same shape first.
    fn nearest(&self, outline: &Outline) -> String {
        let difference = |offer: &Offer| {
            let gap = gap(offer.size, outline.size).min(gap(offer.size, outline.size.turned()));
            (offer.shape != outline.shape.name(), (gap / SAME) as u64)
        };
        let mut offers: Vec<_> = self.offers().collect();
        offers.sort_by_key(difference);
        let named = offers
            .iter()
            .take(NAMED)
            .map(|offer| format!("{} ({})", offer.name, offer.size));
        named.collect::<Vec<_>>().join(", ")
    }
}

fn gap(a: Size, b: Size) -> Length {
    mm((a.w - b.w).to_mm().hypot((a.h - b.h).to_mm()))
}
