//! Sets the kit's own words in the game's theme, as blocks that stack.

use punchboard_base::colour::mix;
use punchboard_base::diagnostic::Diagnostics;
use punchboard_base::units::{Length, Point, Rect, Rotation, Size, mm};
use punchboard_game::Theme;
use punchboard_impose::Print;
use punchboard_layout::block::Block;
use punchboard_layout::text::{Align, Inline, Line, Paragraph, Style};
use punchboard_scene::node::{Node, Rgb, WHITE};
use punchboard_scene::shapes;

use crate::draw::Painter;

const LEADING: f32 = 1.25;
/// No text of the kit's pages has room for more characters than this.
const LONGEST: usize = 1200;

/// The area that the opening pages are designed in, which is scaled to suit the paper.
pub struct Canvas {
    pub size: Size,
    pub scale: f64,
    page: Rect,
}

impl Canvas {
    pub fn new(print: &Print) -> Self {
        let page = print
            .paper
            .rect()
            .grown(-print.margin.max(print.paper.w / 17.5));
        let scale = Size::new(mm(186.0), mm(254.0)).scale_to_fit(page.size());
        let size = Size::new(
            (page.w / scale).min(mm(192.0)),
            (page.h / scale).min(mm(290.0)),
        );
        Self { size, scale, page }
    }

    /// Lays a design on the page.
    pub fn lay(&self, design: Block) -> Vec<Node> {
        vec![
            Block {
                size: self.size,
                ..design
            }
            .scaled(self.scale)
            .around(self.page.centre(), Rotation::R0),
        ]
    }
}

/// Sets text that can be nobody's fault: it is shortened to fit, and reports nothing.
pub struct Pen<'p> {
    pub painter: &'p Painter,
    pub theme: &'p Theme,
}

impl<'p> Pen<'p> {
    pub fn new(painter: &'p Painter) -> Self {
        Self {
            painter,
            theme: &painter.game.about.theme,
        }
    }

    /// Running text of so many millimetres.
    pub fn plain(&self, size: f64) -> Style {
        let (family, colour) = (self.theme.text_font.as_str().into(), self.theme.text_colour);
        Style {
            family,
            size: mm(size),
            bold: false,
            italic: false,
            colour,
        }
    }

    pub fn bold(&self, size: f64) -> Style {
        Style {
            bold: true,
            ..self.plain(size)
        }
    }

    /// For asides.
    pub fn quiet(&self, size: f64) -> Style {
        Style {
            colour: mix(self.theme.text_colour, WHITE, 0.25),
            ..self.plain(size)
        }
    }

    /// For headings.
    pub fn display(&self, size: f64) -> Style {
        Style {
            family: self.theme.display_font.as_str().into(),
            colour: self.theme.accent_colour,
            bold: self.painter.has_bold(&self.theme.display_font),
            ..self.plain(size)
        }
    }

    /// The colour of thin dividing lines.
    pub fn hairline(&self) -> Rgb {
        mix(self.theme.accent_colour, WHITE, 0.6)
    }

    /// One line, as wide as its words; empty if not even their start fits.
    pub fn line(&self, text: &str, style: &Style, most: Length) -> Block {
        let lines = self.shortened(&[(text, style)], most, Align::Start, 1);
        let width = lines.first().map_or(Length::ZERO, |line| line.width);
        // A line of right-to-left words starts at the right of the width that it was offered.
        let lines = if text.is_ascii() {
            lines
        } else {
            self.shortened(
                &[(text, style)],
                most.min(width + mm(0.01)),
                Align::Start,
                1,
            )
        };
        stacked(lines, width)
    }

    /// A paragraph of at most so many lines.
    pub fn text(&self, runs: &[(&str, &Style)], width: Length, align: Align, most: usize) -> Block {
        stacked(self.shortened(runs, width, align, most), width)
    }

    /// Whether a text needs no shortening.
    pub fn fits(&self, text: &str, style: &Style, width: Length, most: usize) -> bool {
        self.set(&[(text, style)], LONGEST, width, Align::Start, most)
            .is_some()
    }

    fn shortened(
        &self,
        runs: &[(&str, &Style)],
        width: Length,
        align: Align,
        most: usize,
    ) -> Vec<Line> {
        let length = runs
            .iter()
            .map(|(text, _)| text.chars().count())
            .sum::<usize>()
            .min(LONGEST);
        if length == 0 || width <= Length::ZERO {
            return Vec::new();
        }
        self.set(runs, length, width, align, most)
            .unwrap_or_else(|| {
                let lengths: Vec<_> = (1..length).collect();
                let fitting = lengths.partition_point(|length| {
                    self.set(runs, *length, width, align, most).is_some()
                });
                self.set(runs, fitting, width, align, most)
                    .filter(|_| fitting > 0)
                    .unwrap_or_default()
            })
    }

    /// The first `length` characters, with an ellipsis for any others; none if they do not fit.
    fn set(
        &self,
        runs: &[(&str, &Style)],
        mut length: usize,
        width: Length,
        align: Align,
        most: usize,
    ) -> Option<Vec<Line>> {
        let mut content = Vec::new();
        for &(text, style) in runs {
            if let Some((end, _)) = text.char_indices().nth(length) {
                content.push(Inline::Words(
                    format!("{}…", text[..end].trim_end()),
                    style.clone(),
                ));
                break;
            }
            length -= text.chars().count();
            content.push(Inline::Words(text.to_owned(), style.clone()));
        }
        let span = &self.painter.game.about.span;
        let paragraph = Paragraph {
            content: &content,
            width,
            align,
            leading: LEADING,
            span,
        };
        let lines = self
            .painter
            .paragraph(&paragraph, &mut Diagnostics::default());
        (lines.len() <= most && lines.iter().all(|line| line.width.fits(width))).then_some(lines)
    }

    /// A block in the middle of a tinted box.
    pub fn panel(&self, content: Block, size: Size) -> Block {
        let ground = Node::filled(
            shapes::rounded(size.rect(), mm(2.0)),
            self.theme.tint_colour,
        );
        Block::new(
            size,
            vec![ground, content.around(size.rect().centre(), Rotation::R0)],
        )
    }

    /// A number on a disc.
    pub fn badge(&self, number: usize, radius: Length) -> Block {
        let style = Style {
            colour: WHITE,
            ..self.bold(radius.to_mm() * 1.3)
        };
        let size = Size::new(radius * 2.0, radius * 2.0);
        let disc = Node::filled(
            shapes::disc(size.rect().centre(), radius),
            self.theme.accent_colour,
        );
        let number = self
            .line(&number.to_string(), &style, size.w)
            .around(size.rect().centre(), Rotation::R0);
        Block::new(size, vec![disc, number])
    }

    /// A heading, with a thin line that runs on to an aside at the right.
    pub fn heading(&self, title: &str, size: f64, aside: &str, width: Length) -> Block {
        let title = self.line(title, &self.display(size), width);
        let aside = self.line(aside, &self.quiet(2.8), width - title.size.w - mm(4.0));
        let gap = if aside.size.w > Length::ZERO {
            mm(2.0)
        } else {
            Length::ZERO
        };
        let length = (width - title.size.w - aside.size.w - mm(2.0) - gap).max(Length::ZERO);
        let rule = shapes::lines(
            [[Point::default(), Point::new(length, Length::ZERO)]],
            self.hairline(),
            mm(0.2),
        );
        let rule = Block::new(Size::new(length, Length::ZERO), rule.into_iter().collect());
        title.level_with(mm(2.0), rule).level_with(gap, aside)
    }
}

fn stacked(lines: Vec<Line>, width: Length) -> Block {
    let block = |line: Line| Block::new(Size::new(width, line.height), line.nodes);
    lines.into_iter().fold(Block::default(), |text, line| {
        text.above(Length::ZERO, block(line))
    })
}
