//! The page's proportions, type and colours, from the paper and the game's theme.

use punchboard_base::colour::mix;
use punchboard_base::diagnostic::{Code, Diagnostic, Span};
use punchboard_base::units::{Length, Rect, Size, mm};
use punchboard_game::Ink;
use punchboard_layout::columns::Column;
use punchboard_layout::paragraph::ParagraphStyle;
use punchboard_layout::text::{Hyphenation, Style};
use punchboard_scene::node::{Rgb, WHITE};

use super::words::RulebookWords;
use crate::draw::Painter;
use crate::typography::Typography;

const SMALLEST_PAPER: Length = mm(70.0);
/// The width of figures and tables, and of running text, in ems.
const FRAME: f64 = 42.5;
const MEASURE: f64 = 36.5;
/// The room between two columns, and the least width of one, in ems.
const GUTTER: f64 = 2.0;
const NARROWEST_COLUMN: f64 = 17.0;

/// What every part of one rulebook shares.
pub struct PageDesign {
    pub paper: Size,
    /// The size of running text, and the unit of all spacing.
    pub em: Length,
    /// How many columns a page has.
    pub columns: usize,
    /// The first column of the page, within its margins.
    pub frame: Rect,
    /// Where running text goes.
    pub measure: Column,
    pub text_colour: Rgb,
    pub accent: Rgb,
    pub tint: Rgb,
    low_ink: bool,
    pub words: RulebookWords,
    /// There is none for a language that has no patterns.
    pub hyphenation: Option<Hyphenation>,
    text_style: Style,
    display_style: Style,
}

impl PageDesign {
    /// The error for paper that is too small to read from points at `span`.
    pub fn new(painter: &Painter, paper: Size, span: &Span) -> Result<Self, Diagnostic> {
        let game = &*painter.game;
        let short = paper.w.min(paper.h);
        if short < SMALLEST_PAPER {
            let fault = format!("the rules cannot be set on paper of {paper}");
            let hint = format!("choose paper of at least {SMALLEST_PAPER} each way");
            return Err(Diagnostic::error(Code::Overflow, span, fault, hint));
        }
        // Steps of a quarter of a millimetre give A4 and Letter the same type and the same lines.
        let columns = 1 + usize::from(game.about.rulebook.has_two_columns);
        let (ems_across, widest) = if columns == 1 {
            (13.0, FRAME)
        } else {
            (15.0, 2.0 * FRAME)
        };
        let em = mm(((short.to_mm() / ems_across).floor() / 4.0).max(3.25));
        let margin = (short * 0.08).max(mm(8.0));
        let whole = (em * widest).min(paper.w - margin * 2.0);
        let width = if columns == 1 {
            whole
        } else {
            (whole - em * GUTTER) / 2.0
        };
        if columns == 2 && width < em * NARROWEST_COLUMN {
            let fault = format!("two columns are too narrow to read on paper of {paper}");
            return Err(Diagnostic::error(
                Code::Overflow,
                span,
                fault,
                "use one column, or larger paper",
            ));
        }
        let frame = Rect::new(
            (paper.w - whole) / 2.0,
            margin,
            width,
            paper.h - margin * 1.65 - em * 2.6,
        );
        let (theme, typography) = (&game.about.theme, Typography::new(painter));
        Ok(Self {
            paper,
            em,
            columns,
            frame,
            measure: Column {
                x: frame.x,
                w: frame.w,
            }
            .centred(width.min(em * MEASURE)),
            text_colour: theme.text_colour,
            accent: theme.accent_colour,
            tint: theme.tint_colour,
            low_ink: game.edition.ink == Ink::Low,
            words: RulebookWords::of_game(game),
            hyphenation: Hyphenation::of_language(&game.about.language, game.bundle.hyphenator),
            text_style: typography.plain(em.to_mm()),
            display_style: typography.display(em.to_mm()),
        })
    }

    /// From the first column's left to the last one's right.
    pub fn all_columns(&self) -> Column {
        let further = (self.frame.w + self.em * GUTTER) * (self.columns - 1) as f64;
        Column {
            x: self.frame.x,
            w: self.frame.w + further,
        }
    }

    /// The frame's whole width.
    pub fn wide(&self) -> Column {
        Column {
            x: self.frame.x,
            w: self.frame.w,
        }
    }

    /// The text face at so many ems.
    pub fn text(&self, ems: f64) -> ParagraphStyle {
        let style = Style {
            size: self.em * ems,
            ..self.text_style.clone()
        };
        ParagraphStyle::new(style, if ems < 1.0 { 1.25 } else { 1.35 })
    }

    /// The display face at so many ems, in the accent colour.
    pub fn display(&self, ems: f64) -> ParagraphStyle {
        let style = Style {
            size: self.em * ems,
            ..self.display_style.clone()
        };
        ParagraphStyle::new(style, 1.2)
    }

    /// Bold digits of one height, for badges: the theme's own may hang below the line.
    pub fn digits(&self, ems: f64) -> ParagraphStyle {
        let mut format = self.text(ems).bold().coloured(self.accent);
        format.style.family = "sans-serif".into();
        format
    }

    /// The background of a ribbon or a badge, and the colour of its words.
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
    pub fn muted(&self) -> Rgb {
        mix(self.text_colour, WHITE, 0.18)
    }

    /// The space inside a box's edge.
    pub fn padding(&self) -> Length {
        self.em * 0.7
    }
}
