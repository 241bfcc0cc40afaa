//! Shapes text and breaks it into lines.

mod characters;
pub mod format;
mod hyphenation;
pub mod lines;
pub mod measure;
pub mod placed;
pub mod shaped;
pub mod synthesis;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics, Span, did_you_mean};
use punchboard_base::units::{Length, mm};
use punchboard_scene::figure::Figure;
use punchboard_scene::font::FontVariant;
use punchboard_scene::node::{BLACK, Brush, Node, Rgb};
use punchboard_scene::shaping::Typesetter;

pub use self::characters::{is_east_asian, needs_vertical_form};
use self::format::{InlinePicture, StyledText, TextFormat};
pub use self::hyphenation::Hyphenation;
use self::lines::TextLine;
use self::placed::Placed;
use self::shaped::ShapedText;
use self::synthesis::Synthesis;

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

impl Align {
    /// How the last line of a paragraph is aligned, since it is not justified.
    pub fn for_last_line(self) -> Self {
        match self {
            Self::Justify => Self::Start,
            other => other,
        }
    }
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

/// Sets a paragraph without hyphenating it.
pub fn set_paragraph(
    typesetter: &Typesetter,
    paragraph: &Paragraph,
    problems: &mut Diagnostics,
) -> Vec<Line> {
    set_hyphenated_paragraph(typesetter, paragraph, None, problems)
}

/// Sets a paragraph, and hyphenates the words before which a line would be loose.
pub fn set_hyphenated_paragraph(
    typesetter: &Typesetter,
    paragraph: &Paragraph,
    hyphenation: Option<Hyphenation>,
    problems: &mut Diagnostics,
) -> Vec<Line> {
    let styles = styles_of(paragraph.content);
    let format_of = |style| TextFormat {
        hyphenation,
        ..format(typesetter, style, paragraph.leading)
    };
    let formats: Vec<_> = styles.iter().map(format_of).collect();
    let styled = styled_text(paragraph.content);
    let shaped = ShapedText::new(&styled, &formats, false, &mut typesetter.shaper());
    report_fonts(
        typesetter,
        &formats,
        &shaped.missing,
        paragraph.span,
        problems,
    );

    let paint = |placed| match placed {
        Placed::Picture(node) => node,
        Placed::Glyphs(run) => {
            let synthesis = Synthesis::of(formats[run.format].chain.variant, &run.text.font);
            let fill = Brush::solid(styles[run.format].colour);
            synthesis.paint(run.text, Some(fill), None)
        }
    };
    let set_line = |line: TextLine| {
        let align = match line.ends_at_break {
            true => paragraph.align.for_last_line(),
            false => paragraph.align,
        };
        let mut placed = Vec::new();
        shaped.place(&line, 1.0, align, line.above - line.baseline, &mut placed);
        Line {
            nodes: placed.into_iter().map(paint).collect(),
            width: mm(line.width.into()),
            height: mm((line.above + line.below).into()),
            baseline: mm(line.above.into()),
        }
    };
    let lines = shaped.lines(1.0, 0.0, &(0.0..paragraph.width.to_scene()));
    lines.into_iter().map(set_line).collect()
}

/// The style of each stretch of words. A paragraph of figures alone gets a tiny one.
fn styles_of(content: &[Inline]) -> Vec<Style> {
    let style_of = |inline: &Inline| match inline {
        Inline::Words(_, style) => Some(style.clone()),
        Inline::Figure(_) => None,
    };
    let mut styles: Vec<_> = content.iter().filter_map(style_of).collect();
    if styles.is_empty() {
        styles.push(Style {
            family: "".into(),
            size: Length::points(1.0),
            bold: false,
            italic: false,
            colour: BLACK,
        });
    }
    styles
}

/// The content, with the formats numbered as [`styles_of`] gives them.
fn styled_text(content: &[Inline]) -> StyledText {
    let (mut styled, mut next_format) = (StyledText::default(), 0usize);
    for inline in content {
        match inline {
            Inline::Words(text, _) => {
                let text = text.replace(|c: char| c.is_control() && c != '\n', " ");
                styled.push(&text, next_format, 0.0);
                next_format += 1;
            }
            Inline::Figure(figure) => {
                let picture = InlinePicture {
                    figure: figure.clone(),
                    width: figure.size.w.to_scene(),
                    height: figure.size.h.to_scene(),
                };
                styled.push_picture(picture, next_format.saturating_sub(1));
            }
        }
    }
    styled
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

/// What to do about a font that the game lacks.
pub fn missing_font_hint(typesetter: &Typesetter, name: &str) -> String {
    let families = typesetter.fonts.families();
    did_you_mean(name, families.iter().copied()).unwrap_or_else(|| {
        format!(
            "put its file in the game's fonts/ folder, or name one of: {}",
            families.join(", ")
        )
    })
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
        let hint = missing_font_hint(typesetter, name);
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
