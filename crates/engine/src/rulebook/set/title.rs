//! The title block and the running footer.

use punchboard_base::diagnostic::Span;
use punchboard_base::units::{Length, Size};
use punchboard_layout::page_breaks::Join;
use punchboard_layout::text::Align;
use punchboard_scene::figure::Figure;
use punchboard_scene::node::{Drawing, Node};
use punchboard_scene::shapes;

use super::Setter;
use super::text::CAPITAL_MIDDLE;
use crate::rulebook::design::Look;
use crate::rulebook::ornaments;
use crate::rulebook::ornaments::Icon;
use crate::rulebook::parse::{Run, plain_text};
use crate::rulebook::strip::Strip;

impl Setter<'_> {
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
        let look = design.display(if cover.is_some() { 1.9 } else { 3.0 });

        let mut parts = vec![(0.0, Vec::from_iter(cover))];
        parts.push((
            1.1,
            self.centred(instead.as_ref().map_or(runs, |rules| rules), look, span),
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
            let look = design.text(0.9).coloured(design.quiet());
            parts.push((0.6, self.centred(&[Run::plain(credit)], look, &about.span)));
        }
        let mut strips = Vec::new();
        for (gap, mut part) in parts {
            part.iter_mut()
                .take(1)
                .for_each(|strip| strip.follow(em * gap, Join::Bound));
            strips.append(&mut part);
        }
        if strips.is_empty() {
            strips.push(self.divider(design.measure, span));
        }
        strips
    }

    fn centred(&mut self, runs: &[Run], look: Look, span: &Span) -> Vec<Strip> {
        self.paragraph(
            runs,
            &look.aligned(Align::Centre),
            self.design.measure,
            span,
        )
    }

    fn cover(&mut self) -> Option<Strip> {
        let (design, template) = (self.design, self.painter.game.about.cover.as_ref()?);
        let art = self.painter.figure(template, &[], self.problems)?;
        let size = art.size
            * art
                .size
                .scale_to_fit(Size::new(design.frame.w, design.frame.h * 0.45));
        let framed = Node::clipped(
            shapes::rounded(size.rect(), design.em * 0.6),
            vec![art.fitted(size.rect())],
        );
        let mut strip = Strip::new(size.h, Vec::new(), &template.span);
        strip.slot.give = size.h * 0.1;
        strip.pictures.push((
            Figure {
                size,
                drawing: Drawing::new(vec![framed]),
            },
            design.wide().middle(),
        ));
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
            (Icon::Cake, &about.age),
            (Icon::Hourglass, &about.duration),
        ];
        let look = design.text(0.92).bold();
        let mut rows: Vec<(Size, Vec<Node>)> = Vec::new();
        for (icon, text) in facts {
            let Some(text) = text else { continue };
            let label = self.label(
                &[Run::plain(text)],
                &look,
                design.measure.w - em * 3.2,
                &about.span,
            );
            let pill = Size::new(label.size.w + em * 3.2, label.size.h + em * 0.65);
            let y = em * 0.9 + look.style.size * CAPITAL_MIDDLE - label.baseline;
            let nodes = vec![
                Node::filled(shapes::rounded(pill.rect(), em * 0.9), design.tint),
                shapes::shifted(
                    em * 0.8,
                    em * 0.38,
                    vec![icon.draw(em * 1.04, design.accent)],
                ),
                label.at(em * 2.25, y),
            ];
            match rows.last_mut() {
                Some((row, others)) if (row.w + em * 0.6 + pill.w).fits(design.measure.w) => {
                    others.push(shapes::shifted(row.w + em * 0.6, Length::ZERO, nodes));
                    *row = Size::new(row.w + em * 0.6 + pill.w, row.h.max(pill.h));
                }
                _ => rows.push((pill, nodes)),
            }
        }
        let strip = |(size, nodes): (Size, Vec<Node>)| {
            let row = shapes::shifted(design.measure.centred(size.w).x, Length::ZERO, nodes);
            let mut strip = Strip::new(size.h, vec![row], &about.span);
            strip.follow(em * 0.4, Join::Bound);
            strip
        };
        rows.into_iter().map(strip).collect()
    }

    /// The running title, if there is room for it, and the page's number.
    pub fn footer(&mut self, page: usize, pages: usize) -> Node {
        let (design, em, span) = (self.design, self.design.em, &self.painter.game.about.span);
        let (across, baseline) = (design.wide(), em * 1.25);
        let title = self.word(
            &self.running_title(),
            &design.text(0.78).coloured(design.quiet()),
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
            let y = baseline - title.baseline;
            nodes.push(title.at(across.x, y));
        }
        let (x, y) = (across.right() - number.size.w, baseline - number.baseline);
        nodes.push(number.at(x, y));
        shapes::shifted(Length::ZERO, design.frame.bottom() + em * 1.3, nodes)
    }
}
