//! The game's theme as styles of text, and the blocks of text that Punchboard's own pages use.
//!
//! Nothing here reports a problem, because the text is always made to fit. Punchboard's own words
//! are wrapped or scaled down, and never cut. Only [`Typography::name`] and
//! [`Typography::excerpt`], which are for a game's words, may end in an ellipsis.

use punchboard_base::colour::mix;
use punchboard_base::diagnostic::Diagnostics;
use punchboard_base::units::{Length, Point, Size, mm};
use punchboard_game::Theme;
use punchboard_layout::block::Block;
use punchboard_layout::paragraph::{ParagraphSetter, ParagraphStyle, abridged};
use punchboard_layout::text::{self, Align, Inline, Style};
use punchboard_scene::node::{Rgb, WHITE};
use punchboard_scene::shapes;

use crate::draw::Painter;

const LEADING: f32 = 1.25;
/// No page has room for more characters than this of one name or note.
const MOST_CHARACTERS: usize = 1200;
/// The share of its size that text is scaled down to, before any of it is left out.
const SMALLEST: f64 = 0.8;

/// Stretches of text, each with its style.
type Runs<'r> = [(&'r str, &'r Style)];

pub struct Typography<'p> {
    pub painter: &'p Painter,
    pub theme: &'p Theme,
}

impl<'p> Typography<'p> {
    pub fn new(painter: &'p Painter) -> Self {
        Self {
            painter,
            theme: &painter.game.about.theme,
        }
    }

    /// The style of running text, at a size in millimetres.
    pub fn plain(&self, size: f64) -> Style {
        Style {
            family: self.theme.text_font.as_str().into(),
            size: mm(size),
            bold: false,
            italic: false,
            colour: self.theme.text_colour,
        }
    }

    pub fn bold(&self, size: f64) -> Style {
        Style {
            bold: true,
            ..self.plain(size)
        }
    }

    /// The style of words that matter less.
    pub fn muted(&self, size: f64) -> Style {
        Style {
            colour: mix(self.theme.text_colour, WHITE, 0.25),
            ..self.plain(size)
        }
    }

    /// The style of headings. A display font that has only one weight is used as it was drawn.
    pub fn display(&self, size: f64) -> Style {
        Style {
            family: self.theme.display_font.as_str().into(),
            colour: self.theme.accent_colour,
            bold: text::has_bold(self.painter.typesetter(), &self.theme.display_font),
            ..self.plain(size)
        }
    }

    /// The colour of thin dividing lines.
    fn hairline(&self) -> Rgb {
        mix(self.theme.accent_colour, WHITE, 0.6)
    }

    /// All of a text on one line, scaled down if it is wider than `width`.
    pub fn line(&self, text: &str, style: &Style, width: Length) -> Block {
        self.unwrapped(text, style).shrunk_to(width)
    }

    /// The first of some wordings that fits on one line, at its size or a little smaller.
    pub fn first_fitting(
        &self,
        wordings: &[impl AsRef<str>],
        style: &Style,
        width: Length,
    ) -> Option<Block> {
        wordings
            .iter()
            .map(AsRef::as_ref)
            .filter(|wording| wording.chars().nth(MOST_CHARACTERS).is_none())
            .map(|wording| self.unwrapped(wording, style))
            .find(|line| line.size.w.fits(width / SMALLEST))
            .map(|line| line.shrunk_to(width))
    }

    /// The first of some wordings that fits on one line, or else the last, however small that must
    /// be.
    pub fn line_of(&self, wordings: &[impl AsRef<str>], style: &Style, width: Length) -> Block {
        self.first_fitting(wordings, style, width)
            .unwrap_or_else(|| {
                let shortest = wordings.last().map_or("", AsRef::as_ref);
                self.line(shortest, style, width)
            })
    }

    /// All of a text, in as many lines as it takes.
    pub fn paragraph(&self, runs: &Runs, width: Length, align: Align) -> Block {
        let format = self.format(align);
        self.set(|setter| setter.whole(&content(runs), &format, width))
    }

    /// A game's words on one line. They are cut short if a little smaller is not enough.
    pub fn name(&self, name: &str, style: &Style, width: Length) -> Block {
        if let Some(line) = self.first_fitting(&[name], style, width) {
            return line;
        }
        let name = abridged(&content(&[(name, style)]), MOST_CHARACTERS);
        let format = self.format(Align::Start);
        self.set(|setter| {
            let start = setter.longest_start(&name, &format, width, 1);
            setter.unwrapped(&start, &format)
        })
    }

    /// A game's words in at most so many lines. They are cut short if a little smaller is not
    /// enough.
    pub fn excerpt(&self, runs: &Runs, width: Length, align: Align, most_lines: usize) -> Block {
        let content = abridged(&content(runs), MOST_CHARACTERS);
        let format = self.format(align);
        self.set(|setter| {
            for scale in [1.0, f64::midpoint(1.0, SMALLEST), SMALLEST] {
                if let Some(block) = setter.fitting(&content, &format, width / scale, most_lines) {
                    return block.shrunk_to(width);
                }
            }
            let start = setter.longest_start(&content, &format, width, most_lines);
            setter.whole(&start, &format, width)
        })
    }

    /// Whether a text fits so many lines at its full size.
    pub fn fits(&self, text: &str, style: &Style, width: Length, most_lines: usize) -> bool {
        let content = abridged(&content(&[(text, style)]), MOST_CHARACTERS);
        let format = self.format(Align::Start);
        self.set(|setter| setter.fitting(&content, &format, width, most_lines))
            .is_some()
    }

    /// A block in the middle of a tinted box.
    pub fn panel(&self, content: Block, size: Size) -> Block {
        let edge = shapes::rounded(size.rect(), mm(2.0));
        Block::filled(size, edge, self.theme.tint_colour).behind(content)
    }

    /// A number on a disc.
    pub fn badge(&self, number: usize, radius: Length) -> Block {
        let style = Style {
            colour: WHITE,
            ..self.bold(radius.to_mm() * 1.3)
        };
        let size = Size::new(radius * 2.0, radius * 2.0);
        let disc = shapes::disc(size.rect().centre(), radius);
        let number = self.line(&number.to_string(), &style, size.w);
        Block::filled(size, disc, self.theme.accent_colour).behind(number)
    }

    /// A heading of Punchboard's own. At its right is the first of the `asides` that fits.
    pub fn heading(&self, title: &str, size: f64, asides: &[&str], width: Length) -> Block {
        let title = self.line(title, &self.display(size), width);
        let aside = self.line_of(asides, &self.muted(2.8), width - title.size.w - mm(4.0));
        self.ruled(title, aside, width)
    }

    /// Two blocks at the ends of a width, with a thin line between them.
    pub fn ruled(&self, left: Block, right: Block, width: Length) -> Block {
        let gap = mm(2.0);
        let right_gap = if right.size.w > Length::ZERO {
            gap
        } else {
            Length::ZERO
        };
        let length = (width - left.size.w - right.size.w - gap - right_gap).max(Length::ZERO);
        let ends = [Point::default(), Point::new(length, Length::ZERO)];
        let rule = shapes::lines([ends], self.hairline(), mm(0.2));
        let rule = Block::new(Size::new(length, Length::ZERO), Vec::from_iter(rule));
        left.level_with(gap, rule).level_with(right_gap, right)
    }

    fn unwrapped(&self, text: &str, style: &Style) -> Block {
        let content = content(&[(&text.replace('\n', " "), style)]);
        let format = ParagraphStyle::new(style.clone(), LEADING);
        self.set(|setter| setter.unwrapped(&content, &format))
    }

    fn format(&self, align: Align) -> ParagraphStyle {
        ParagraphStyle::new(self.plain(1.0), LEADING).aligned(align)
    }

    fn set<T>(&self, work: impl FnOnce(&mut ParagraphSetter) -> T) -> T {
        work(&mut ParagraphSetter {
            typesetter: self.painter.typesetter(),
            span: &self.painter.game.about.span,
            problems: &mut Diagnostics::default(),
        })
    }
}

fn content(runs: &Runs) -> Vec<Inline> {
    runs.iter()
        .filter(|(text, _)| !text.is_empty())
        .map(|&(text, style)| Inline::Words(text.to_owned(), style.clone()))
        .collect()
}
