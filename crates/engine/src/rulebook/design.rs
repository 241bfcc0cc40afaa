//! The page's proportions, type and colours, from the paper and the game's theme.

use std::sync::Arc;

use punchboard_base::colour::mix;
use punchboard_base::diagnostic::{Code, Diagnostic, Span};
use punchboard_base::units::{Length, Rect, Size, mm};
use punchboard_game::Ink;
use punchboard_layout::text::{Align, Style};
use punchboard_scene::node::{Rgb, WHITE};

use super::words::Words;
use crate::draw::Painter;

const SMALLEST_PAPER: Length = mm(70.0);
/// The width of figures and tables, and of running text, in ems.
const FRAME: f64 = 42.5;
const MEASURE: f64 = 36.5;

/// How a paragraph is set.
#[derive(Clone)]
pub struct Look {
    pub style: Style,
    pub align: Align,
    pub leading: f32,
}

impl Look {
    pub fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub fn coloured(mut self, colour: Rgb) -> Self {
        self.style.colour = colour;
        self
    }

    pub fn bold(mut self) -> Self {
        self.style.bold = true;
        self
    }

    pub fn italic(mut self) -> Self {
        self.style.italic = true;
        self
    }
}

/// A stretch across the page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Column {
    pub x: Length,
    pub w: Length,
}

impl Column {
    pub fn right(self) -> Length {
        self.x + self.w
    }

    pub fn middle(self) -> Length {
        self.x + self.w / 2.0
    }

    pub fn inset(self, left: Length, right: Length) -> Self {
        Self {
            x: self.x + left,
            w: self.w - left - right,
        }
    }

    /// A column of width `w` about the same middle.
    pub fn centred(self, w: Length) -> Self {
        Self {
            x: self.middle() - w / 2.0,
            w,
        }
    }

    pub fn rect(self, y: Length, h: Length) -> Rect {
        Rect::new(self.x, y, self.w, h)
    }
}

/// What every part of one rulebook shares.
pub struct Design {
    pub paper: Size,
    /// The size of running text, and the unit of all spacing.
    pub em: Length,
    /// The page within its margins.
    pub frame: Rect,
    /// Where running text goes.
    pub measure: Column,
    pub ink: Rgb,
    pub accent: Rgb,
    pub tint: Rgb,
    low_ink: bool,
    pub words: Words,
    text_font: Arc<str>,
    display_font: Arc<str>,
    /// A display face of one weight is used as it was drawn.
    display_bold: bool,
}

impl Design {
    /// `span` is blamed if the paper is too small to read from.
    pub fn new(painter: &Painter, paper: Size, span: &Span) -> Result<Self, Diagnostic> {
        let game = &*painter.game;
        let short = paper.w.min(paper.h);
        if short < SMALLEST_PAPER {
            let fault = format!("the rules cannot be set on paper of {paper}");
            let hint = format!("choose paper of at least {SMALLEST_PAPER} each way");
            return Err(Diagnostic::error(Code::Overflow, span, fault, hint));
        }
        // Steps of a quarter of a millimetre give A4 and Letter the same type and the same lines.
        let em = mm(((short.to_mm() / 13.0).floor() / 4.0).max(3.25));
        let margin = (short * 0.08).max(mm(8.0));
        let width = (em * FRAME).min(paper.w - margin * 2.0);
        let frame = Rect::new(
            (paper.w - width) / 2.0,
            margin,
            width,
            paper.h - margin * 1.65 - em * 2.6,
        );
        let theme = &game.about.theme;
        Ok(Self {
            paper,
            em,
            frame,
            measure: Column {
                x: frame.x,
                w: frame.w,
            }
            .centred(width.min(em * MEASURE)),
            ink: theme.text_colour,
            accent: theme.accent_colour,
            tint: theme.tint_colour,
            low_ink: game.edition.ink == Ink::Low,
            words: Words::of(&game.bundle, &game.about.language),
            text_font: theme.text_font.as_str().into(),
            display_bold: painter.has_bold(&theme.display_font),
            display_font: theme.display_font.as_str().into(),
        })
    }

    /// The frame's whole width.
    pub fn wide(&self) -> Column {
        Column {
            x: self.frame.x,
            w: self.frame.w,
        }
    }

    /// The text face at so many ems.
    pub fn text(&self, ems: f64) -> Look {
        let family = self.text_font.clone();
        let style = Style {
            family,
            size: self.em * ems,
            bold: false,
            italic: false,
            colour: self.ink,
        };
        Look {
            style,
            align: Align::Start,
            leading: if ems < 1.0 { 1.25 } else { 1.35 },
        }
    }

    /// The display face at so many ems, in the accent colour.
    pub fn display(&self, ems: f64) -> Look {
        let mut look = self.text(ems).coloured(self.accent);
        look.style.bold = self.display_bold;
        look.style.family = self.display_font.clone();
        Look {
            leading: 1.2,
            ..look
        }
    }

    /// Bold digits of one height, for badges: the theme's own may hang below the line.
    pub fn digits(&self, ems: f64) -> Look {
        let mut look = self.text(ems).bold().coloured(self.accent);
        look.style.family = "sans-serif".into();
        look
    }

    /// The ground of a ribbon or a badge, and the colour of its words.
    pub fn badge(&self) -> (Rgb, Rgb) {
        if self.low_ink {
            (self.tint, self.accent)
        } else {
            (self.accent, WHITE)
        }
    }

    /// The colour of hairlines.
    pub fn faint(&self) -> Rgb {
        mix(self.accent, WHITE, 0.55)
    }

    /// The colour of words that matter less.
    pub fn quiet(&self) -> Rgb {
        mix(self.ink, WHITE, 0.18)
    }

    /// The space inside a box's edge.
    pub fn padding(&self) -> Length {
        self.em * 0.7
    }
}
