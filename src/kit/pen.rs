//! Sets the kit's own words in the game's theme, as blocks that stack.

use crate::colour::mix;
use crate::diagnostic::Diagnostics;
use crate::draw::scene::{Node, Rgb, Transform, WHITE};
use crate::draw::text::{Align, Inline, Line, Paragraph, Style};
use crate::draw::{Figure, Painter, geometry, shapes};
use crate::game::Theme;
use crate::impose::Print;
use crate::units::{Length, Point, Rect, Rotation, Size, mm};

const LEADING: f32 = 1.25;
/// No text of the kit's pages has room for more characters than this.
const LONGEST: usize = 1200;

/// Something drawn, with the room that it takes from the origin.
#[derive(Clone, Default)]
pub struct Block {
    pub size: Size,
    pub nodes: Vec<Node>,
}

impl Block {
    pub fn new(size: Size, nodes: Vec<Node>) -> Self {
        Self { size, nodes }
    }

    /// Draws another block on it, without growing.
    pub fn put(&mut self, other: Self, corner: Point) {
        if !other.nodes.is_empty() {
            self.nodes.push(Node::moved(geometry::shift(corner), other.nodes));
        }
    }

    /// Adds a block at the bottom, after a gap; an empty one adds nothing.
    pub fn above(mut self, gap: Length, other: Self) -> Self {
        if other.size.h > Length::ZERO {
            let y = self.size.h + if self.size.h > Length::ZERO { gap } else { Length::ZERO };
            self.size = Size::new(self.size.w.max(other.size.w), y + other.size.h);
            self.put(other, Point::new(Length::ZERO, y));
        }
        self
    }

    /// Adds a block at the right, after a gap, with their tops level.
    pub fn beside(mut self, gap: Length, other: Self) -> Self {
        let x = self.size.w + if self.size.w > Length::ZERO { gap } else { Length::ZERO };
        self.size = Size::new(x + other.size.w, self.size.h.max(other.size.h));
        self.put(other, Point::new(x, Length::ZERO));
        self
    }

    /// Adds a block at the right, after a gap, with their middles level.
    pub fn level_with(self, gap: Length, other: Self) -> Self {
        let h = self.size.h.max(other.size.h);
        let [left, right] = [self, other].map(|block| {
            let size = Size { h, ..block.size };
            block.within(size)
        });
        left.beside(gap, right)
    }

    /// In the middle of a block of another size.
    pub fn within(self, size: Size) -> Self {
        Self::new(size, vec![self.around(size.rect().centre(), Rotation::R0)])
    }

    /// In the middle of a block of another width.
    pub fn centred(self, w: Length) -> Self {
        let size = Size { w, ..self.size };
        self.within(size)
    }

    pub fn scaled(self, factor: f64) -> Self {
        let node = Node::moved(Transform::from_scale(factor as f32, factor as f32), self.nodes);
        Self::new(self.size * factor, vec![node])
    }

    /// Turned, with its middle on a point.
    pub fn around(self, centre: Point, rotation: Rotation) -> Node {
        let corner = rotation.apply(self.size).around(centre).corner();
        Node::moved(geometry::lay(self.size.rect(), rotation, corner), self.nodes)
    }
}

impl From<&Figure> for Block {
    fn from(figure: &Figure) -> Self {
        Self::new(figure.size, vec![figure.node()])
    }
}

/// The area that the opening pages are designed in, which is scaled to suit the paper.
pub struct Canvas {
    pub size: Size,
    pub scale: f64,
    page: Rect,
}

impl Canvas {
    pub fn new(print: &Print) -> Self {
        let page = print.paper.rect().grown(-print.margin.max(print.paper.w / 17.5));
        let scale = Size::new(mm(186.0), mm(254.0)).scale_to_fit(page.size());
        let size = Size::new((page.w / scale).min(mm(192.0)), (page.h / scale).min(mm(290.0)));
        Self { size, scale, page }
    }

    /// Lays a design on the page.
    pub fn lay(&self, design: Block) -> Vec<Node> {
        vec![Block { size: self.size, ..design }.scaled(self.scale).around(self.page.centre(), Rotation::R0)]
    }
}

/// Sets text that can be nobody's fault: it is shortened to fit, and reports nothing.
pub struct Pen<'p> {
    pub painter: &'p Painter<'p>,
    pub theme: &'p Theme,
}

impl<'p> Pen<'p> {
    pub fn new(painter: &'p Painter<'p>) -> Self {
        Self { painter, theme: &painter.game.about.theme }
    }

    /// Running text of so many millimetres.
    pub fn plain(&self, size: f64) -> Style {
        let (family, colour) = (self.theme.text_font.as_str().into(), self.theme.text_colour);
        Style { family, size: mm(size), bold: false, italic: false, colour }
    }

    pub fn bold(&self, size: f64) -> Style {
        Style { bold: true, ..self.plain(size) }
    }

    /// For asides.
    pub fn quiet(&self, size: f64) -> Style {
        Style { colour: mix(self.theme.text_colour, WHITE, 0.25), ..self.plain(size) }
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
            self.shortened(&[(text, style)], most.min(width + mm(0.01)), Align::Start, 1)
        };
        stacked(lines, width)
    }

    /// A paragraph of at most so many lines.
    pub fn text(&self, runs: &[(&str, &Style)], width: Length, align: Align, most: usize) -> Block {
        stacked(self.shortened(runs, width, align, most), width)
    }

    /// Whether a text needs no shortening.
    pub fn fits(&self, text: &str, style: &Style, width: Length, most: usize) -> bool {
        self.set(&[(text, style)], LONGEST, width, Align::Start, most).is_some()
    }

    fn shortened(&self, runs: &[(&str, &Style)], width: Length, align: Align, most: usize) -> Vec<Line> {
        let length = runs.iter().map(|(text, _)| text.chars().count()).sum::<usize>().min(LONGEST);
        if length == 0 || width <= Length::ZERO {
            return Vec::new();
        }
        self.set(runs, length, width, align, most).unwrap_or_else(|| {
            let lengths: Vec<_> = (1..length).collect();
            let fitting =
                lengths.partition_point(|length| self.set(runs, *length, width, align, most).is_some());
            self.set(runs, fitting, width, align, most).filter(|_| fitting > 0).unwrap_or_default()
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
                content.push(Inline::Words(format!("{}…", text[..end].trim_end()), style.clone()));
                break;
            }
            length -= text.chars().count();
            content.push(Inline::Words(text.to_owned(), style.clone()));
        }
        let span = &self.painter.game.about.span;
        let paragraph = Paragraph { content: &content, width, align, leading: LEADING, span };
        let lines = self.painter.paragraph(&paragraph, &mut Diagnostics::default());
        (lines.len() <= most && lines.iter().all(|line| line.width.fits(width))).then_some(lines)
    }

    /// A block in the middle of a tinted box.
    pub fn panel(&self, content: Block, size: Size) -> Block {
        let ground = Node::filled(shapes::rounded(size.rect(), mm(2.0)), self.theme.tint_colour);
        Block::new(size, vec![ground, content.around(size.rect().centre(), Rotation::R0)])
    }

    /// A number on a disc.
    pub fn badge(&self, number: usize, radius: Length) -> Block {
        let style = Style { colour: WHITE, ..self.bold(radius.to_mm() * 1.3) };
        let size = Size::new(radius * 2.0, radius * 2.0);
        let disc = Node::filled(shapes::disc(size.rect().centre(), radius), self.theme.accent_colour);
        let number =
            self.line(&number.to_string(), &style, size.w).around(size.rect().centre(), Rotation::R0);
        Block::new(size, vec![disc, number])
    }

    /// A heading, with a thin line that runs on to an aside at the right.
    pub fn heading(&self, title: &str, size: f64, aside: &str, width: Length) -> Block {
        let title = self.line(title, &self.display(size), width);
        let aside = self.line(aside, &self.quiet(2.8), width - title.size.w - mm(4.0));
        let gap = if aside.size.w > Length::ZERO { mm(2.0) } else { Length::ZERO };
        let length = (width - title.size.w - aside.size.w - mm(2.0) - gap).max(Length::ZERO);
        let rule =
            shapes::lines([[Point::default(), Point::new(length, Length::ZERO)]], self.hairline(), mm(0.2));
        let rule = Block::new(Size::new(length, Length::ZERO), rule.into_iter().collect());
        title.level_with(mm(2.0), rule).level_with(gap, aside)
    }
}

fn stacked(lines: Vec<Line>, width: Length) -> Block {
    let block = |line: Line| Block::new(Size::new(width, line.height), line.nodes);
    lines.into_iter().fold(Block::default(), |text, line| text.above(Length::ZERO, block(line)))
}
