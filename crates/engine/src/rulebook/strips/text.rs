//! Paragraphs, labels and the pictures among their words.

use punchboard_base::diagnostic::{Diagnostic, Diagnostics, Span};
use punchboard_base::units::{Length, Size};
use punchboard_layout::block::Block;
use punchboard_layout::columns::Column;
use punchboard_layout::columns::Extent;
use punchboard_layout::page_breaks::Join;
use punchboard_layout::paragraph::{ParagraphSetter, ParagraphStyle, too_wide};
use punchboard_layout::text::{Inline, Line, Style};
use punchboard_scene::figure::Figure;
use punchboard_scene::shapes;

use super::StripBuilder;
use crate::rulebook::parse::{Emphasis, Run};
use crate::rulebook::strip::{Strip, hold_together};

/// How far the middle of a capital or a digit lies above the baseline, in font sizes.
pub const CAPITAL_MIDDLE: f64 = 0.33;

impl StripBuilder<'_> {
    /// One strip for each line.
    pub(super) fn paragraph(
        &mut self,
        runs: &[Run],
        format: &ParagraphStyle,
        column: Column,
        span: &Span,
    ) -> Vec<Strip> {
        let content = self.inlines(runs, format);
        let strip = |line: Line| Strip {
            baseline: Some(line.baseline),
            ..Strip::new(
                line.height,
                vec![shapes::shifted(column.x, Length::ZERO, line.nodes)],
                span,
            )
        };
        let mut strips: Vec<_> = self
            .lines(&content, format, column.w, span)
            .into_iter()
            .map(strip)
            .collect();
        hold_together(&mut strips, Join::Close);
        strips
    }

    /// Words wrapped at `width`.
    pub(super) fn label(
        &mut self,
        runs: &[Run],
        format: &ParagraphStyle,
        width: Length,
        span: &Span,
    ) -> Block {
        let content = self.inlines(runs, format);
        self.label_of(&content, format, width, span)
    }

    /// Words on one line, from the origin on.
    pub(super) fn word(&mut self, text: &str, format: &ParagraphStyle, span: &Span) -> Block {
        self.setter(span).unwrapped(&[format.words(text)], format)
    }

    pub(super) fn label_of(
        &mut self,
        content: &[Inline],
        format: &ParagraphStyle,
        width: Length,
        span: &Span,
    ) -> Block {
        Block::of_lines(self.lines(content, format, width, span))
    }

    pub(super) fn extent(&mut self, content: &[Inline], span: &Span) -> Extent {
        let format = self.design.text(1.0);
        self.setter(span).extent(content, &format)
    }

    /// The width of the longest part that the content's words can be hyphenated into.
    pub(super) fn longest_syllable(&mut self, content: &[Inline], span: &Span) -> Length {
        let format = self.design.text(1.0).hyphenated(self.design.hyphenation);
        self.setter(span).extent(content, &format).least
    }

    pub(super) fn inlines(&mut self, runs: &[Run], format: &ParagraphStyle) -> Vec<Inline> {
        let base = &format.style;
        let room = |ems: f64| Size::new(base.size * 8.0, base.size * ems);
        let inline = |run: &Run| match run {
            Run::Words(words, _) if words.is_empty() => None,
            Run::Words(words, emphasis) => {
                Some(Inline::Words(words.clone(), emphasised(base, *emphasis)))
            }
            Run::Picture(picture) => Some(Inline::Figure(self.picture(picture)?.within(room(1.2)))),
            Run::Icon(name, emphasis, span) => Some(match self.icon(name, span) {
                Some(icon) => Inline::Figure(icon.within(room(1.05))),
                None => Inline::Words(format!(":{name}:"), emphasised(base, *emphasis)),
            }),
        };
        runs.iter().filter_map(inline).collect()
    }

    /// A name that is no icon is only a warning here, since rules are prose and it may be meant as
    /// it is.
    fn icon(&mut self, name: &str, span: &Span) -> Option<Figure> {
        let mut unknown = Diagnostics::default();
        let path = self.painter.icon_path(name, span, &mut unknown);
        for Diagnostic(problem) in unknown {
            self.problems.push(Diagnostic::warning(
                problem.code,
                span,
                problem.fault,
                problem.hint,
            ));
        }
        self.painter.picture(path?, span, self.problems)
    }

    /// A word that is wider than its line is hyphenated even in a heading or a cell, and reported
    /// if that is not enough.
    fn lines(
        &mut self,
        content: &[Inline],
        format: &ParagraphStyle,
        width: Length,
        span: &Span,
    ) -> Vec<Line> {
        let mut lines = self.setter(span).balanced_lines(content, format, width);
        if too_wide(&lines, width).is_some() {
            let format = format.clone().hyphenated(self.design.hyphenation);
            lines = self.setter(span).balanced_lines(content, &format, width);
        }
        if let Some(line) = too_wide(&lines, width) {
            let room = width.max(Length::ZERO);
            let fault = format!("a word is {} wide, but its line has {room}", line.width);
            self.overflow(
                span,
                fault,
                "shorten the word, or put a space or a hyphen in it",
            );
        }
        lines
    }

    fn setter<'s>(&'s mut self, span: &'s Span) -> ParagraphSetter<'s> {
        ParagraphSetter {
            typesetter: self.painter.typesetter(),
            span,
            problems: self.problems,
        }
    }
}

fn emphasised(base: &Style, emphasis: Emphasis) -> Style {
    Style {
        family: if emphasis.code {
            "sans-serif".into()
        } else {
            base.family.clone()
        },
        bold: base.bold || emphasis.bold,
        italic: base.italic != emphasis.italic,
        ..base.clone()
    }
}
