//! Turns a style into the format that text is shaped in.

use punchboard_base::diagnostic::{Code, Diagnostic, Span};
use punchboard_layout::text::Hyphenation;
use punchboard_layout::text::format::{Indent, TextFormat};
use punchboard_scene::font::Font;
use punchboard_scene::shaping::Typesetter;

use crate::draw::svg::prepare::Preparer;
use crate::draw::svg::style::{self, Script, Style};

/// The sizes of imitated small capitals and superscripts, in ems.
const SMALL_CAPITAL_SIZE: f32 = 0.7;
const SCRIPT_SIZE: f32 = 0.65;
/// Languages that are not hyphenated, so that a lack of patterns for them is no fault.
const UNHYPHENATED: [&str; 12] = [
    "ar", "fa", "he", "ja", "km", "ko", "lo", "my", "th", "ur", "vi", "zh",
];

impl Preparer<'_, '_> {
    /// The format of text in a style, which `dy` has moved down by `lowered`.
    pub(super) fn text_format(
        &mut self,
        style: &Style,
        wraps: bool,
        lowered: f32,
        span: &Span,
    ) -> TextFormat {
        let chain = self.painter.typesetter.chain(style.family, style.variant);
        let baseline_drop = match wraps || style.writing_mode.is_centred() {
            true => 0.0,
            false => baseline_height(style.baseline, &chain.fonts[0]) * style.size,
        };
        TextFormat {
            nominal_size: style.nominal_size(),
            letter_spacing: style.letter_spacing,
            word_spacing: style.word_spacing,
            drop: lowered - style.rise + baseline_drop,
            features: style.features(),
            hyphenation: wraps.then(|| self.hyphenation(style, span)).flatten(),
            cuts_long_words: wraps && style.cuts_long_words,
            upright: style.upright(),
            indent: if wraps {
                style.indent
            } else {
                Indent::default()
            },
            ..TextFormat::plain(chain, style.size, style.line_height())
        }
    }

    fn hyphenation(&mut self, style: &Style, span: &Span) -> Option<Hyphenation> {
        if style.hyphens != "auto" {
            return None;
        }
        let language = match style.language {
            "" => &self.painter.game.about.language,
            own => own,
        };
        if let Some(hyphenation) =
            Hyphenation::of_language(language, self.painter.game.bundle.hyphenator)
        {
            return Some(hyphenation.with_limits(style.hyphen_limits));
        }
        let code = language.split(['-', '_']).next().unwrap_or_default();
        if !UNHYPHENATED.contains(&&*code.to_ascii_lowercase()) {
            let fault = format!("words cannot be hyphenated in the language `{language}`");
            let hint = "name the language by its two letters, as in lang=\"de\", or else leave out \
                `hyphens` and put soft hyphens (U+00AD) in long words";
            self.problems
                .push(Diagnostic::warning(Code::BadValue, span, fault, hint));
        }
        None
    }

    /// The room between the paragraphs of a text in this style.
    pub(super) fn paragraph_gap(&mut self, style: &Style, span: &Span) -> f32 {
        let text = style.paragraph_gap;
        if text.is_empty() {
            return 0.0;
        }
        let gap = style::length(text, style.size, style.size).filter(|gap| *gap >= 0.0);
        if gap.is_none() {
            let fault = format!("`{text}` is no value of data-paragraph-gap");
            let hint = "write a number in the units of font-size, or a share of it such as 0.5em";
            self.problems
                .push(Diagnostic::error(Code::BadValue, span, fault, hint));
        }
        gap.unwrap_or(0.0)
    }
}

/// How far a named baseline lies above the alphabetic one, in ems.
fn baseline_height(name: &str, font: &Font) -> f32 {
    match name {
        "middle" => font.x_height / 2.0,
        "central" => (font.ascent - font.descent) / 2.0,
        "hanging" => font.ascent * 0.8,
        "mathematical" => font.ascent / 2.0,
        "text-before-edge" | "before-edge" | "text-top" => font.ascent,
        "text-after-edge" | "after-edge" | "text-bottom" | "ideographic" => -font.descent,
        _ => 0.0,
    }
}

/// The format for `text` as a superscript or a subscript.
///
/// It has the font's own small glyphs if there is one for every character, and else imitates them.
pub fn as_script(
    mut format: TextFormat,
    script: Script,
    text: &str,
    typesetter: &Typesetter,
) -> TextFormat {
    let feature = match script {
        Script::Super => "sups",
        Script::Sub => "subs",
    };
    let mut characters = text.chars().filter(|c| !c.is_whitespace());
    if characters.all(|c| has_feature(&format, feature, c, typesetter)) {
        format.features.extend([",", feature]);
    } else {
        format.drop -= script.rise() * format.size;
        format.size *= SCRIPT_SIZE;
    }
    format
}

/// Whether the font lacks the small capitals of `text`, judging by its first letter that needs one.
pub fn lacks_small_capitals(format: &TextFormat, text: &str, typesetter: &Typesetter) -> bool {
    let letter = text.chars().find(|c| c.is_lowercase() || c.is_uppercase());
    let lower_case = letter.and_then(|letter| letter.to_lowercase().next());
    lower_case.is_some_and(|c| !has_feature(format, "smcp", c, typesetter))
}

/// The format in which capitals imitate small capitals.
pub fn as_small_capitals(format: TextFormat) -> TextFormat {
    TextFormat {
        size: format.size * SMALL_CAPITAL_SIZE,
        ..format
    }
}

fn has_feature(format: &TextFormat, feature: &str, c: char, typesetter: &Typesetter) -> bool {
    let font = format.chain.font_for(c);
    font.is_some_and(|font| typesetter.shaper().feature_changes(feature, c, font))
}
