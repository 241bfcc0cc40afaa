//! Shapes text and breaks it into lines.

pub mod lines;
pub mod shaped;

use std::sync::Arc;

use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics, Span, did_you_mean};
use punchboard_base::units::{Length, mm};
use punchboard_scene::figure::Figure;
use punchboard_scene::font::FontVariant;
use punchboard_scene::node::{BLACK, Brush, Node, Rgb};
use punchboard_scene::shaping::Typesetter;

use self::lines::{Placed, Synthesis, TextLine};
use self::shaped::{InlinePicture, ShapedText, StyledText, TextFormat};

/// How words look.
#[derive(Clone)]
pub struct Style {
    /// A CSS `font-family` list.
    pub family: Arc<str>,
    pub size: Length,
    pub bold: bool,
    pub italic: bool,
    pub colour: Rgb,
}

/// A stretch of a paragraph.
#[derive(Clone)]
pub enum Inline {
    /// `\n` starts a new line.
    Words(String, Style),
    /// A picture at its own size, centred on the height of a capital letter.
    Figure(Figure),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    #[default]
    Start,
    Centre,
    End,
    Justify,
}

/// One set line, whose top left corner is the origin.
pub struct Line {
    pub nodes: Vec<Node>,
    /// The width that it takes; more than was offered if one word is longer than that.
    pub width: Length,
    pub height: Length,
    /// How far the baseline lies below the top.
    pub baseline: Length,
}

/// Text to set in lines.
pub struct Paragraph<'a> {
    pub content: &'a [Inline],
    pub width: Length,
    pub align: Align,
    /// The distance between baselines, in font sizes.
    pub leading: f32,
    /// Where a missing character or a replaced font is reported.
    pub span: &'a Span,
}

/// Sets a paragraph.
pub fn set_paragraph(
    typesetter: &Typesetter,
    paragraph: &Paragraph,
    problems: &mut Diagnostics,
) -> Vec<Line> {
    let style_of = |inline: &'_ Inline| match inline {
        Inline::Words(_, style) => Some(style.clone()),
        Inline::Figure(_) => None,
    };
    let mut styles: Vec<_> = paragraph.content.iter().filter_map(style_of).collect();
    if styles.is_empty() {
        let size = Length::points(1.0);
        styles.push(Style {
            family: "".into(),
            size,
            bold: false,
            italic: false,
            colour: BLACK,
        });
    }
    let formats: Vec<_> = styles
        .iter()
        .map(|style| format(typesetter, style, paragraph.leading))
        .collect();
    let (mut styled, mut words) = (StyledText::default(), 0usize);
    for inline in paragraph.content {
        match inline {
            Inline::Words(text, _) => {
                styled.push(
                    &text.replace(|c: char| c.is_control() && c != '\n', " "),
                    words,
                    0.0,
                );
                words += 1;
            }
            Inline::Figure(figure) => {
                let (width, height) = (figure.size.w.to_scene(), figure.size.h.to_scene());
                styled.push_picture(
                    InlinePicture {
                        figure: figure.clone(),
                        width,
                        height,
                    },
                    words.saturating_sub(1),
                );
            }
        }
    }
    let shaped = ShapedText::new(&styled, &formats, false, &mut typesetter.shaper());
    report_fonts(
        typesetter,
        &formats,
        &shaped.missing,
        paragraph.span,
        problems,
    );

    let line = |row: TextLine| {
        let mut placed = Vec::new();
        shaped.place(
            &row,
            1.0,
            paragraph.align,
            row.above - row.baseline,
            &mut placed,
        );
        let paint = |placed| match placed {
            Placed::Picture(node) => node,
            Placed::Glyphs { format, text, .. } => {
                let synthesis = Synthesis::of(formats[format].chain.variant, &text.font);
                synthesis.paint(text, Some(Brush::solid(styles[format].colour)), None)
            }
        };
        let [width, height, baseline] =
            [row.width, row.above + row.below, row.above].map(|l| mm(l.into()));
        Line {
            nodes: placed.into_iter().map(paint).collect(),
            width,
            height,
            baseline,
        }
    };
    shaped
        .rows(1.0, 0.0, &|_, _| 0.0..paragraph.width.to_scene())
        .into_iter()
        .map(line)
        .collect()
}

/// Whether a family has a bold face of its own, so that none need be imitated.
pub fn has_bold(typesetter: &Typesetter, family: &str) -> bool {
    let bold = FontVariant {
        weight: 700,
        ..FontVariant::REGULAR
    };
    Synthesis::of(bold, &typesetter.chain(family, bold).fonts[0]) == Synthesis::default()
}

fn format(typesetter: &Typesetter, style: &Style, leading: f32) -> TextFormat {
    let variant = FontVariant {
        weight: if style.bold { 700 } else { 400 },
        italic: style.italic,
        ..FontVariant::REGULAR
    };
    let size = style.size.to_scene();
    TextFormat::plain(
        typesetter.chain(&style.family, variant),
        size,
        size * leading,
    )
}
/// Reports the fonts that were replaced and the characters that no font has.
pub fn report_fonts(
    typesetter: &Typesetter,
    formats: &[TextFormat],
    missing: &[char],
    span: &Span,
    problems: &mut Diagnostics,
) {
    for chain in formats.iter().map(|format| &format.chain) {
        let Some(name) = &chain.replaced else {
            continue;
        };
        let families = typesetter.fonts.families();
        let hint = did_you_mean(name, families.iter().copied()).unwrap_or_else(|| {
            format!(
                "put its file in the game's fonts/ folder, or name one of: {}",
                families.join(", ")
            )
        });
        let fault = format!(
            "the font `{name}` is not in this game, so {} stands in",
            chain.fonts[0].family
        );
        problems.push(Diagnostic::warning(Code::FontReplaced, span, fault, hint));
    }
    if !missing.is_empty() {
        let hint = "put a font that has it in the game's fonts/ folder, or use another character";
        let problem = Diagnostic::error(
            Code::MissingGlyph,
            span,
            "no font has a character of this text",
            hint,
        );
        let name = |c: &char| format!("`{c}` (U+{:04X})", *c as u32);
        problems.push(missing.iter().map(name).fold(problem, Diagnostic::example));
    }
}
