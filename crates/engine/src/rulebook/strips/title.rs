//! The title block and the running footer.

use punchboard_base::diagnostic::Span;
use punchboard_base::units::{Length, Size};
use punchboard_layout::block::Block;
use punchboard_layout::icons::Icon;
use punchboard_layout::page_breaks::Join;
use punchboard_layout::paragraph::ParagraphStyle;
use punchboard_layout::rows;
use punchboard_layout::text::Align;
use punchboard_scene::node::Node;
use punchboard_scene::shapes;

use super::StripBuilder;
use super::text::CAPITAL_MIDDLE;
use crate::rulebook::ornaments;
use crate::rulebook::parse::{Run, plain_text};
use crate::rulebook::strip::Strip;

impl StripBuilder<'_> {
    /// The game's title, and that these are its rules.
    pub fn running_title(&self) -> String {
        let title = &self.painter.game.about.title;
        self.design
            .words
            .title()
            .map_or_else(|| title.clone(), |rules| format!("{title} · {rules}"))
    }

    /// `heading` is the Markdown's own title, if it starts with one.
    pub(super) fn title(&mut self, heading: Option<(&[Run], &Span)>) -> Vec<Strip> {
        let (design, em, about) = (self.design, self.design.em, &self.painter.game.about);
        let own = [Run::plain(&about.title)];
        let (runs, span) = heading.unwrap_or((&own, &about.span));
        let cover = self.cover();
        // A cover has the game's name in its art, so the name is not printed again just below.
        let repeats = cover.is_some() && plain_text(runs) == plain_text(&own);
        let instead = design
            .words
            .title()
            .filter(|_| repeats)
            .map(|rules| [Run::plain(rules)]);
        let format = design.display(if cover.is_some() { 1.9 } else { 3.0 });

        let mut parts = vec![(0.0, Vec::from_iter(cover))];
        parts.push((
            1.1,
            self.centred(instead.as_ref().map_or(runs, |rules| rules), format, span),
        ));
        if let Some(tagline) = &about.tagline {
            parts.push((
                0.3,
                self.centred(
                    &[Run::plain(tagline)],
                    design.text(1.12).italic(),
                    &about.span,
                ),
            ));
        }
        parts.push((0.75, self.facts()));
        if let Some(credit) = design.words.by(&about.designers) {
            let format = design.text(0.9).coloured(design.muted());
            parts.push((
                0.6,
                self.centred(&[Run::plain(credit)], format, &about.span),
            ));
        }
        let mut strips = Vec::new();
        for (gap, mut part) in parts {
            part.iter_mut()
                .take(1)
                .for_each(|strip| strip.keep_after(em * gap, Join::Bound));
            strips.append(&mut part);
        }
        if strips.is_empty() {
            strips.push(self.divider(design.measure, span));
        }
        strips
    }

    fn centred(&mut self, runs: &[Run], format: ParagraphStyle, span: &Span) -> Vec<Strip> {
        self.paragraph(
            runs,
            &format.aligned(Align::Centre),
            self.design.measure,
            span,
        )
    }

    fn cover(&mut self) -> Option<Strip> {
        let (design, template) = (self.design, self.painter.game.about.cover.as_ref()?);
        let art = self.painter.figure(template, &[], self.problems)?;
        let art = art.within(Size::new(design.frame.w, design.frame.h * 0.45));
        let mut strip = Strip::new(art.size.h, Vec::new(), &template.span);
        strip.slot.shrinkable = art.size.h * 0.1;
        let rounded = Block::from(&art).rounded(design.em * 0.6).into_figure();
        strip.pictures.push((rounded, design.wide().middle()));
        Some(strip)
    }

    /// Players, age and duration, each with its icon, side by side if they fit so.
    fn facts(&mut self) -> Vec<Strip> {
        let (design, em, about) = (self.design, self.design.em, &self.painter.game.about);
        let players = about
            .players
            .as_ref()
            .map(|range| design.words.players(range));
        let facts = [
            (Icon::Pawn, &players),
            (Icon::SmallCake, &about.age),
            (Icon::Hourglass, &about.duration),
        ];
        let format = design.text(0.92).bold();
        let mut pills = Vec::new();
        for (icon, text) in facts {
            let Some(text) = text else { continue };
            let label = self.label(
                &[Run::plain(text)],
                &format,
                design.measure.w - em * 3.2,
                &about.span,
            );
            let size = Size::new(label.size.w + em * 3.2, label.size.h + em * 0.65);
            let mut pill = Block::filled(size, shapes::rounded(size.rect(), em * 0.9), design.tint);
            let baseline = em * 0.9 + format.style.size * CAPITAL_MIDDLE;
            pill.nodes.extend([
                icon.block(em * 1.04, design.accent).at(em * 0.8, em * 0.38),
                label.on_baseline(em * 2.25, baseline),
            ]);
            pills.push(pill);
        }
        let strip = |row: Block| {
            let (x, height) = (design.measure.centred(row.size.w).x, row.size.h);
            let mut strip = Strip::new(height, vec![row.at(x, Length::ZERO)], &about.span);
            strip.keep_after(em * 0.4, Join::Bound);
            strip
        };
        let rows = rows::wrap(pills, em * 0.6, design.measure.w);
        rows.into_iter().map(strip).collect()
    }

    /// The running title, if there is room for it, and the page's number.
    pub fn footer(&mut self, page: usize, pages: usize) -> Node {
        let (design, em, span) = (self.design, self.design.em, &self.painter.game.about.span);
        let (across, baseline) = (design.all_columns(), em * 1.25);
        let title = self.word(
            &self.running_title(),
            &design.text(0.78).coloured(design.muted()),
            span,
        );
        let number = self.word(&format!("{page} / {pages}"), &design.digits(0.78), span);
        let mut nodes = vec![ornaments::rule(
            across,
            Length::ZERO,
            em * 0.05,
            design.faint(),
        )];
        if title.size.w.fits(across.w - number.size.w - em) {
            nodes.push(title.on_baseline(across.x, baseline));
        }
        let x = across.right() - number.size.w;
        nodes.push(number.on_baseline(x, baseline));
        shapes::shifted(Length::ZERO, design.frame.bottom() + em * 1.3, nodes)
    }
}
