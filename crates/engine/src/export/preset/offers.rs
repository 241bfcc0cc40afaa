//! Compares a game's pieces with the sizes that a vendor cuts.

use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics, suggest};
use punchboard_base::outline::{Outline, Shape};
use punchboard_base::units::{Length, Size, mm};

use super::Preset;
use crate::job::Job;

/// Sizes that differ by less than this are the same size, given in other units.
const SAME: Length = mm(0.06);
const NAMED: usize = 3;

struct Offer<'p> {
    name: &'p str,
    shape: &'static str,
    size: Size,
}

impl Preset {
    fn offers(&self) -> impl Iterator<Item = Offer<'_>> {
        let rects = self.rects.iter().map(|(name, size)| Offer {
            name,
            shape: "rect",
            size: size.0,
        });
        let circles = self.circles.iter().map(|(name, across)| Offer {
            name,
            shape: "circle",
            size: Size::new(across.0, across.0),
        });
        let hexes = self.hexes.iter().map(|(name, across)| Offer {
            name,
            shape: "hex",
            size: Outline::hex(across.0).size,
        });
        rects.chain(circles).chain(hexes)
    }

    fn cuts(&self, shape: &Shape, size: Size) -> bool {
        self.offers()
            .any(|offer| offer.shape == shape.name() && gap(offer.size, size) < SAME)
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
                let hint = "change the size, leave the component out with --only, or add the size to a copy of the preset";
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
