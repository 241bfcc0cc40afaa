//! The list of sections, with their pages.

use punchboard_base::units::Length;
use punchboard_layout::columns::Column;
use punchboard_layout::page_breaks::Join;

use super::StripBuilder;
use crate::rulebook::ornaments;
use crate::rulebook::parse::Run;
use crate::rulebook::strip::{Strip, hold_together};

/// Deeper headings are not listed.
const DEEPEST: u8 = 2;

impl StripBuilder<'_> {
    /// `numbers` has the page of each strip of `body`.
    pub fn contents(&mut self, body: &[Strip], numbers: &[usize]) -> Vec<Strip> {
        let (design, em) = (self.design, self.design.em);
        let (column, span) = (design.measure, &self.painter.game.about.span);
        let mut strips = Vec::new();
        if let Some(title) = design.words.contents() {
            let label = self.label(&[Run::plain(title)], &design.display(1.2), column.w, span);
            strips.push(Strip::new(
                label.size.h,
                vec![label.at(column.x, Length::ZERO)],
                span,
            ));
        }
        for (strip, page) in body.iter().zip(numbers) {
            let Some((..=DEEPEST, title)) = &strip.bookmark else {
                continue;
            };
            let label = self.label(
                &[Run::plain(title)],
                &design.text(1.0),
                column.w - em * 4.0,
                span,
            );
            let number = self.word(&page.to_string(), &design.digits(1.0), span);
            let (x, baseline, height) = (
                column.x + label.size.w + em / 2.0,
                label.baseline,
                label.size.h,
            );
            let leader = Column {
                x,
                w: column.right() - em * 1.8 - x,
            };
            let number_x = column.right() - number.size.w;
            let nodes = vec![
                label.at(column.x, Length::ZERO),
                ornaments::rule(leader, baseline, em * 0.04, design.faint()),
                number.on_baseline(number_x, baseline),
            ];
            strips.push(Strip::new(height, nodes, span));
        }
        hold_together(&mut strips, Join::Tight);
        if let Some(first) = strips.first_mut() {
            first.keep_after(em * 1.4, Join::Section);
        }
        strips
    }
}
