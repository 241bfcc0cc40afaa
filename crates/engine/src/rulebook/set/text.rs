//! Paragraphs, labels and the pictures among their words.

use punchboard_base::diagnostic::Span;
use punchboard_base::units::{Length, Size, mm};
use punchboard_layout::page_breaks::Join;
use punchboard_layout::text::{Align, Inline, Line, Paragraph, Style};
use punchboard_scene::node::Node;
use punchboard_scene::shapes;

use super::Setter;
use crate::rulebook::design::{Column, Look};
use crate::rulebook::parse::Run;
use crate::rulebook::strip::{Strip, hold_together};

/// Wider than any line.
const ENDLESS: Length = mm(100_000.0);
/// How far the middle of a capital or a digit lies above the baseline, in font sizes.
pub const CAPITAL_MIDDLE: f64 = 0.33;

/// Lines that stay together, whose top left corner is the origin.
#[derive(Default)]
pub struct Label {
    pub nodes: Vec<Node>,
    /// The width of the longest line, and the height of all.
    pub size: Size,
    pub baseline: Length,
}

impl Label {
    pub fn at(self, x: Length, y: Length) -> Node {
        shapes::shifted(x, y, self.nodes)
    }
}

impl Setter<'_> {
    /// One strip for each line.
    pub(super) fn paragraph(
        &mut self,
        runs: &[Run],
        look: &Look,
        column: Column,
        span: &Span,
    ) -> Vec<Strip> {
        let content = self.inlines(runs, look);
        let strip = |line: Line| Strip {
            baseline: Some(line.baseline),
            ..Strip::new(
                line.height,
                vec![shapes::shifted(column.x, Length::ZERO, line.nodes)],
                span,
            )
        };
        let mut strips: Vec<_> = self
            .lines(&content, look, column.w, span)
            .into_iter()
            .map(strip)
            .collect();
        hold_together(&mut strips, Join::Close);
        strips
    }

    /// Words wrapped at `width`.
    pub(super) fn label(&mut self, runs: &[Run], look: &Look, width: Length, span: &Span) -> Label {
        let content = self.inlines(runs, look);
        self.label_of(&content, look, width, span)
    }

    /// Words on one line, from the origin on.
    pub(super) fn word(&mut self, text: &str, look: &Look, span: &Span) -> Label {
        self.label(
            &[Run::plain(text)],
            &look.clone().aligned(Align::Start),
            ENDLESS,
            span,
        )
    }

    pub(super) fn label_of(
        &mut self,
        content: &[Inline],
        look: &Look,
        width: Length,
        span: &Span,
    ) -> Label {
        let lines = self.lines(content, look, width, span);
        let baseline = lines.first().map_or(Length::ZERO, |line| line.baseline);
        let mut label = Label {
            baseline,
            ..Label::default()
        };
        for line in lines {
            label
                .nodes
                .push(shapes::shifted(Length::ZERO, label.size.h, line.nodes));
            label.size = Size::new(label.size.w.max(line.width), label.size.h + line.height);
        }
        label
    }

    /// The width of the longest word, and of everything unwrapped.
    pub(super) fn extent(&mut self, content: &[Inline], span: &Span) -> (Length, Length) {
        let mut widest = |width| {
            let paragraph = Paragraph {
                content,
                width,
                align: Align::Start,
                leading: 1.0,
                span,
            };
            let lines = self.painter.paragraph(&paragraph, self.problems);
            lines
                .iter()
                .map(|line| line.width + mm(0.02))
                .fold(Length::ZERO, Length::max)
        };
        (widest(mm(0.01)), widest(ENDLESS))
    }

    pub(super) fn inlines(&mut self, runs: &[Run], look: &Look) -> Vec<Inline> {
        let base = &look.style;
        let inline = |run: &Run| match run {
            Run::Words(words, _) if words.is_empty() => None,
            Run::Words(words, emphasis) => {
                let family = if emphasis.code {
                    "sans-serif".into()
                } else {
                    base.family.clone()
                };
                let (bold, italic) = (base.bold || emphasis.bold, base.italic != emphasis.italic);
                Some(Inline::Words(
                    words.clone(),
                    Style {
                        family,
                        bold,
                        italic,
                        ..base.clone()
                    },
                ))
            }
            Run::Picture(picture) => {
                let room = Size::new(base.size * 8.0, base.size * 1.2);
                Some(Inline::Figure(self.picture(picture)?.within(room)))
            }
        };
        runs.iter().filter_map(inline).collect()
    }

    fn lines(&mut self, content: &[Inline], look: &Look, width: Length, span: &Span) -> Vec<Line> {
        if content.is_empty() {
            return Vec::new();
        }
        let paragraph = Paragraph {
            content,
            width: width.max(mm(0.01)),
            align: look.align,
            leading: look.leading,
            span,
        };
        let lines = self.painter.paragraph(&paragraph, self.problems);
        if let Some(line) = lines.iter().find(|line| !line.width.fits(width * 1.001)) {
            let fault = format!(
                "a word is {} wide, but its line has {}",
                line.width,
                width.max(Length::ZERO)
            );
            self.overflow(
                span,
                fault,
                "shorten the word, or put a space or a hyphen in it",
            );
        }
        self.evened(paragraph, lines)
    }

    /// Narrows a paragraph to even out centred lines, or to give a last short word company.
    fn evened(&mut self, paragraph: Paragraph, mut lines: Vec<Line>) -> Vec<Line> {
        const RUNT: f64 = 0.1;
        let Paragraph { width, align, .. } = paragraph;
        let is_uneven = |lines: &[Line]| match (align, lines) {
            (Align::Centre, [first, .., last]) => last.width < first.width * 0.8,
            (Align::Start, [_, .., last]) => last.width < width * RUNT,
            _ => false,
        };
        let steps = if align == Align::Centre { 16 } else { 2 };
        let mut narrowed = Length::ZERO;
        for step in (1..=steps).map(|step| width * 0.03 * f64::from(step)) {
            if !is_uneven(&lines) {
                break;
            }
            let tried = self.painter.paragraph(
                &Paragraph {
                    width: width - step,
                    ..paragraph
                },
                self.problems,
            );
            if tried.len() > lines.len() || tried.iter().any(|line| line.width > width - step) {
                break;
            }
            (lines, narrowed) = (tried, step);
        }
        if align == Align::Centre && narrowed > Length::ZERO {
            for line in &mut lines {
                line.nodes = vec![shapes::shifted(
                    narrowed / 2.0,
                    Length::ZERO,
                    std::mem::take(&mut line.nodes),
                )];
            }
        }
        lines
    }
}
