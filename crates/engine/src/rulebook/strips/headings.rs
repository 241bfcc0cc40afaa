//! Headings and dividers.

use punchboard_base::diagnostic::Span;
use punchboard_base::units::Length;
use punchboard_layout::columns::Column;

use super::text::CAPITAL_MIDDLE;
use super::{Place, StripBuilder};
use crate::rulebook::ornaments;
use crate::rulebook::parse::{Run, plain_text};
use crate::rulebook::strip::Strip;

impl StripBuilder<'_> {
    pub(super) fn heading(
        &mut self,
        level: u8,
        runs: &[Run],
        place: Place,
        span: &Span,
    ) -> Vec<Strip> {
        let design = self.design;
        if runs.iter().all(Run::is_blank) {
            return Vec::new();
        }
        let mut strip = if level <= 2 && !place.boxed && place.lists == 0 {
            self.ribbon(runs, if level == 1 { 1.8 } else { 1.45 }, place, span)
        } else {
            let format = if level <= 3 {
                design.display(1.2)
            } else {
                design.text(1.0).bold().coloured(design.accent)
            };
            let label = self.label(runs, &format, place.text.w, span);
            let (height, baseline) = (label.size.h, Some(label.baseline));
            Strip {
                baseline,
                ..Strip::new(height, vec![label.at(place.text.x, Length::ZERO)], span)
            }
        };
        strip.bookmark = Some((level, plain_text(runs))).filter(|(_, title)| !title.is_empty());
        vec![strip]
    }

    /// Words on a swallow-tailed band, from which a line runs on to the margin.
    fn ribbon(&mut self, runs: &[Run], ems: f64, place: Place, span: &Span) -> Strip {
        let (design, em) = (self.design, self.design.em);
        let (background, colour) = design.badge();
        let format = design.display(ems).coloured(colour);
        let (left, right) = (place.wide.x, place.wide.right());
        let x = place.text.x.max(left + em * 0.7);
        let label = self.label(runs, &format, right - x - em * 2.0, span);

        let size = format.style.size;
        let line = size * f64::from(format.leading);
        let height = label.size.h.max(line) + em * 0.45;
        let first_middle = (line + em * 0.45) / 2.0;
        let (top, middle, end) = (Length::ZERO, height / 2.0, x + label.size.w + em * 2.0);
        let band = [
            (left, top),
            (end, top),
            (end - em * 0.75, middle),
            (end, height),
            (left, height),
        ];
        let mut nodes = vec![ornaments::polygon(&band, background)];
        if x - left > em * 2.0 {
            nodes.push(ornaments::diamond(
                (left + x) / 2.0,
                middle,
                em * 0.32,
                colour,
            ));
        }
        if right - end > em * 2.0 {
            nodes.push(ornaments::rule(
                Column {
                    x: end,
                    w: right - end - em * 0.2,
                },
                middle,
                em * 0.07,
                design.faint(),
            ));
            nodes.push(ornaments::diamond(
                right - em * 0.25,
                middle,
                em * 0.25,
                design.faint(),
            ));
        }
        nodes.push(label.on_baseline(x, first_middle + size * CAPITAL_MIDDLE));
        Strip::new(height, nodes, span)
    }

    /// Three diamonds between two hairlines.
    pub(super) fn divider(&self, column: Column, span: &Span) -> Strip {
        let (design, em) = (self.design, self.design.em);
        let (middle, y, arm) = (column.middle(), em / 2.0, column.w * 0.2);
        let mut nodes = vec![ornaments::diamond(middle, y, em * 0.3, design.accent)];
        for side in [-1.0, 1.0] {
            nodes.push(ornaments::diamond(
                middle + em * 0.75 * side,
                y,
                em * 0.18,
                design.faint(),
            ));
            let x = middle + (em * 1.4 + arm / 2.0) * side - arm / 2.0;
            nodes.push(ornaments::rule(
                Column { x, w: arm },
                y,
                em * 0.05,
                design.faint(),
            ));
        }
        Strip::new(em, nodes, span)
    }
}
