//! The CSS cascade, as far as text needs it. usvg resolves paint.

use punchboard_layout::text::Align;
use punchboard_layout::text::format::{Indent, NO_LIGATURES, Upright};
use punchboard_scene::font::FontVariant;
use roxmltree::Node;
use simplecss::{AttributeOperator, DeclarationTokenizer, PseudoClass, StyleSheet};
use svgtypes::{FontShorthand, LengthUnit};

/// An element's own properties, weakest first.
pub type Declared<'a> = Vec<(&'a str, &'a str)>;

/// Its attributes, then the rules that match it, then its `style`.
pub fn declared<'a>(node: Node<'a, 'a>, sheet: &StyleSheet<'a>) -> Declared<'a> {
    let plain = node.attributes().filter(|attribute| {
        attribute.namespace().is_none() || matches!(attribute.name(), "space" | "lang")
    });
    let mut declared: Declared = plain
        .map(|attribute| (attribute.name(), attribute.value().trim()))
        .collect();
    let rules = sheet
        .rules
        .iter()
        .filter(|rule| rule.selector.matches(&Element(node)));
    let own = DeclarationTokenizer::from(node.attribute("style").unwrap_or_default());
    let mut css: Vec<_> = rules
        .flat_map(|rule| rule.declarations.iter().copied())
        .chain(own)
        .collect();
    css.sort_by_key(|declaration| declaration.important);
    declared.extend(
        css.iter()
            .map(|declaration| (declaration.name, declaration.value)),
    );
    declared
}

/// The value of a property that is not inherited.
pub fn value<'a>(declared: &Declared<'a>, name: &str) -> Option<&'a str> {
    declared
        .iter()
        .rev()
        .find(|(key, _)| *key == name)
        .map(|(_, value)| *value)
}

/// A length in user units, where a percentage is of `whole`.
pub fn length(text: &str, em: f32, whole: f32) -> Option<f32> {
    let length: svgtypes::Length = text.trim().parse().ok()?;
    let unit = match length.unit {
        LengthUnit::None | LengthUnit::Px => 1.0,
        LengthUnit::Em => em,
        LengthUnit::Ex => em / 2.0,
        LengthUnit::Percent => whole / 100.0,
        LengthUnit::In => PIXELS_PER_INCH,
        LengthUnit::Cm => PIXELS_PER_INCH / 2.54,
        LengthUnit::Mm => PIXELS_PER_INCH / 25.4,
        LengthUnit::Pt => PIXELS_PER_INCH / 72.0,
        LengthUnit::Pc => PIXELS_PER_INCH / 6.0,
    };
    Some(length.number as f32 * unit).filter(|length| length.is_finite())
}

/// CSS's pixel, which is SVG's user unit.
pub const PIXELS_PER_INCH: f32 = 96.0;
/// The line height that Inkscape gives to `normal`.
const NORMAL_LINE: LineHeight = LineHeight::FontSizes(1.25);

/// The way that lines run, and that they follow each other.
#[derive(Clone, Copy, PartialEq)]
pub enum WritingMode {
    Horizontal,
    /// Lines run down, and follow each other to the left.
    VerticalRl,
    /// Lines run down, and follow each other to the right.
    VerticalLr,
    /// Horizontal text that is turned to run down.
    SidewaysRl,
    /// Horizontal text that is turned to run up.
    SidewaysLr,
}

/// Small text above or below the baseline.
#[derive(Clone, Copy, PartialEq)]
pub enum Script {
    Super,
    Sub,
}

impl Script {
    fn named(name: &str) -> Option<Self> {
        match name {
            "super" => Some(Self::Super),
            "sub" => Some(Self::Sub),
            _ => None,
        }
    }

    /// How far it is raised, in ems of the text around it.
    pub fn rise(self) -> f32 {
        match self {
            Self::Super => 0.35,
            Self::Sub => -0.2,
        }
    }
}

#[derive(Clone, Copy)]
enum LineHeight {
    FontSizes(f32),
    Length(f32),
}

/// What text inherits.
#[derive(Clone)]
pub struct Style<'a> {
    pub family: &'a str,
    pub variant: FontVariant,
    pub size: f32,
    /// In a span that `baseline-shift` makes a superscript or a subscript, the size around it.
    pub size_around_script: Option<f32>,
    line_height: LineHeight,
    pub letter_spacing: f32,
    pub word_spacing: f32,
    pub anchor: Align,
    align: &'a str,
    align_last: &'a str,
    pub indent: Indent,
    /// The value of `data-paragraph-gap`, as it was written.
    pub paragraph_gap: &'a str,
    /// Empty for the game's language.
    pub language: &'a str,
    pub hyphens: &'a str,
    /// The fewest letters in a hyphenated word, before the hyphen, and after it.
    pub hyphen_limits: [Option<usize>; 3],
    pub cuts_long_words: bool,
    pub rtl: bool,
    pub keeps_spaces: bool,
    pub keeps_newlines: bool,
    pub case: &'a str,
    pub baseline: &'a str,
    pub rise: f32,
    pub decoration: &'a str,
    pub caps: &'a str,
    /// The value of `font-variant-position`.
    pub position: Option<Script>,
    numerals: &'a str,
    ligatures: &'a str,
    feature_settings: &'a str,
    kerning: bool,
    pub writing_mode: WritingMode,
    pub orientation: &'a str,
    pub hidden: bool,
    /// Whether the fill, and whether the stroke, is a gradient or a pattern.
    pub uses_paint_server: [bool; 2],
    /// Whether it lies under a filter or a mask, and whether under a clip.
    pub is_filtered_or_masked: bool,
    pub clipped: bool,
}

impl Default for Style<'_> {
    fn default() -> Self {
        Self {
            family: "",
            variant: FontVariant::REGULAR,
            size: 12.0,
            size_around_script: None,
            line_height: NORMAL_LINE,
            letter_spacing: 0.0,
            word_spacing: 0.0,
            anchor: Align::Start,
            align: "",
            align_last: "",
            indent: Indent::default(),
            paragraph_gap: "",
            language: "",
            hyphens: "",
            hyphen_limits: [None; 3],
            cuts_long_words: false,
            rtl: false,
            keeps_spaces: false,
            keeps_newlines: false,
            case: "",
            baseline: "",
            rise: 0.0,
            decoration: "",
            caps: "",
            position: None,
            numerals: "",
            ligatures: "",
            feature_settings: "",
            kerning: true,
            writing_mode: WritingMode::Horizontal,
            orientation: "",
            hidden: false,
            uses_paint_server: [false; 2],
            is_filtered_or_masked: false,
            clipped: false,
        }
    }
}

impl<'a> Style<'a> {
    /// The style of a child with these properties.
    pub fn child(&self, declared: &Declared<'a>) -> Self {
        let mut style = self.clone();
        let declared = || declared.iter().filter(|(_, value)| *value != "inherit");
        // The font comes first, because other lengths may be in ems.
        declared().for_each(|&(name, value)| style.set_font(name, value, self));
        declared().for_each(|&(name, value)| style.set(name, value, self));
        style
    }

    fn set_font(&mut self, name: &str, value: &'a str, parent: &Self) {
        match name {
            "font-family" => self.family = value,
            "font-size" => self.size = font_size(value, parent.size).unwrap_or(self.size),
            "font-style" => self.variant.italic = value != "normal",
            "font-weight" => {
                self.variant.weight = match value {
                    "bold" => 700,
                    "bolder" => (parent.variant.weight + 300).min(900),
                    "lighter" => parent.variant.weight.saturating_sub(300).max(100),
                    _ => value.parse::<u16>().map_or(400, |weight| weight.min(1000)),
                }
            }
            "font-stretch" if value.ends_with("condensed") => self.variant.width = 75,
            "font-stretch" => {
                self.variant.width = if value.ends_with("expanded") {
                    125
                } else {
                    100
                }
            }
            "font" => {
                let Ok(font) = FontShorthand::from_str(value) else {
                    return;
                };
                self.set_font("font-family", font.font_family, parent);
                self.set_font("font-size", font.font_size, parent);
                self.set_font("font-style", font.font_style.unwrap_or("normal"), parent);
                self.set_font("font-weight", font.font_weight.unwrap_or("normal"), parent);
                self.caps = font.font_variant.unwrap_or_default();
                if let Some(line) = value
                    .split_once('/')
                    .and_then(|(_, rest)| rest.split_whitespace().next())
                {
                    self.set("line-height", line, parent);
                }
            }
            _ => {}
        }
    }

    fn set(&mut self, name: &str, value: &'a str, parent: &Self) {
        let size = self.size;
        let length = || length(value, size, size);
        match name {
            "line-height" => {
                // Inkscape writes 0 on the element, and the real height on its lines or not at all.
                self.line_height = match (value.parse::<f32>(), length()) {
                    (Ok(factor), _) if factor.is_finite() && factor > 0.0 => {
                        LineHeight::FontSizes(factor)
                    }
                    (_, Some(length)) if length > 0.0 => LineHeight::Length(length),
                    _ => NORMAL_LINE,
                }
            }
            "letter-spacing" => self.letter_spacing = length().unwrap_or(0.0),
            "word-spacing" => self.word_spacing = length().unwrap_or(0.0),
            "text-anchor" if value == "middle" => self.anchor = Align::Centre,
            "text-anchor" => {
                self.anchor = if value == "end" {
                    Align::End
                } else {
                    Align::Start
                }
            }
            "text-align" => self.align = value,
            "text-align-last" => self.align_last = value,
            "text-indent" => self.indent = indent(value, size).unwrap_or(self.indent),
            "data-paragraph-gap" => self.paragraph_gap = value,
            "lang" => self.language = value,
            "hyphens" | "-webkit-hyphens" => self.hyphens = value,
            "hyphenate-limit-chars" => self.hyphen_limits = hyphen_limits(value),
            "overflow-wrap" | "word-wrap" => self.cuts_long_words = value != "normal",
            "direction" => self.rtl = value == "rtl",
            "space" => self.keeps_spaces = value == "preserve",
            "white-space" => {
                self.keeps_spaces = matches!(value, "pre" | "pre-wrap" | "break-spaces");
                self.keeps_newlines = self.keeps_spaces || value == "pre-line";
            }
            "text-transform" => self.case = value,
            "dominant-baseline" | "alignment-baseline" => self.baseline = value,
            "baseline-shift" | "vertical-align" if let Some(script) = Script::named(value) => {
                self.rise = parent.rise + script.rise() * parent.size;
                self.size_around_script = Some(parent.nominal_size());
            }
            "baseline-shift" => self.rise = parent.rise + length().unwrap_or(0.0),
            "text-decoration" | "text-decoration-line" if value != "none" => {
                self.decoration = value
            }
            "font-variant" => {
                self.caps = value;
                self.position = value.split_whitespace().find_map(Script::named);
            }
            "font-variant-caps" => self.caps = value,
            "font-variant-position" => self.position = Script::named(value),
            "font-variant-numeric" => self.numerals = value,
            "font-variant-ligatures" if value == "none" => self.ligatures = "no-common-ligatures",
            "font-variant-ligatures" => self.ligatures = value,
            "font-feature-settings" => self.feature_settings = value,
            "font-kerning" => self.kerning = value != "none",
            "writing-mode" => {
                self.writing_mode = match value {
                    "tb" | "tb-rl" | "vertical-rl" => WritingMode::VerticalRl,
                    "tb-lr" | "vertical-lr" => WritingMode::VerticalLr,
                    "sideways-rl" => WritingMode::SidewaysRl,
                    "sideways-lr" => WritingMode::SidewaysLr,
                    _ => WritingMode::Horizontal,
                }
            }
            "text-orientation" => self.orientation = value,
            "display" => self.hidden = parent.hidden || value == "none",
            "fill" => self.uses_paint_server[0] = value.starts_with("url"),
            "stroke" => self.uses_paint_server[1] = value.starts_with("url"),
            "filter" | "mask" => self.is_filtered_or_masked |= value != "none",
            "clip-path" => self.clipped |= value != "none",
            _ => {}
        }
    }

    pub fn line_height(&self) -> f32 {
        match self.line_height {
            LineHeight::FontSizes(factor) => factor * self.size,
            LineHeight::Length(length) => length,
        }
    }

    /// The size by which the text is judged to be too small to read.
    pub fn nominal_size(&self) -> f32 {
        self.size_around_script
            .map_or(self.size, |around| around.max(self.size))
    }

    /// How wrapped lines are aligned.
    pub fn alignment(&self) -> Align {
        match self.named_alignment(self.align) {
            None | Some(Align::Start) => self.anchor,
            Some(align) => align,
        }
    }

    /// How the last line of a wrapped paragraph is aligned.
    pub fn last_line_alignment(&self) -> Align {
        self.named_alignment(self.align_last)
            .unwrap_or(self.alignment().for_last_line())
    }

    fn named_alignment(&self, name: &str) -> Option<Align> {
        match (name, self.rtl) {
            ("center", _) => Some(Align::Centre),
            ("justify", _) => Some(Align::Justify),
            ("end", _) | ("right", false) | ("left", true) => Some(Align::End),
            ("start" | "left" | "right", _) => Some(Align::Start),
            _ => None,
        }
    }

    /// Which characters stay upright.
    pub fn upright(&self) -> Upright {
        match (self.writing_mode, self.orientation) {
            (WritingMode::VerticalRl | WritingMode::VerticalLr, "upright") => Upright::Everything,
            (_, "sideways" | "sideways-right") => Upright::Nothing,
            (WritingMode::VerticalRl | WritingMode::VerticalLr, _) => Upright::EastAsian,
            _ => Upright::Nothing,
        }
    }

    /// The OpenType features to shape with.
    pub fn features(&self) -> String {
        let variants = [self.caps, self.numerals, self.ligatures];
        let named = variants
            .iter()
            .flat_map(|variant| variant.split_whitespace())
            .filter_map(|word| match word {
                "small-caps" => Some("smcp"),
                "all-small-caps" => Some("smcp,c2sc"),
                "lining-nums" => Some("lnum"),
                "oldstyle-nums" => Some("onum"),
                "tabular-nums" => Some("tnum"),
                "proportional-nums" => Some("pnum"),
                "diagonal-fractions" => Some("frac"),
                "no-common-ligatures" => Some(NO_LIGATURES),
                _ => None,
            });
        let spaced = (self.letter_spacing != 0.0).then_some(NO_LIGATURES);
        let settings = self
            .feature_settings
            .split(',')
            .map(str::trim)
            .filter(|setting| !matches!(*setting, "" | "normal"));
        let all: Vec<_> = named
            .chain(spaced)
            .chain((!self.kerning).then_some("kern=0"))
            .chain(settings)
            .collect();
        all.join(",")
    }
}

/// Reads `text-indent`, such as `2em hanging`.
fn indent(value: &str, em: f32) -> Option<Indent> {
    let mut indent = Indent::default();
    for word in value.split_whitespace() {
        match word {
            "hanging" => indent.hanging = true,
            "each-line" => indent.each_line = true,
            _ if word.ends_with('%') => indent.share = length(word, em, 1.0)?,
            _ => indent.length = length(word, em, 0.0)?,
        }
    }
    Some(indent)
}

/// Reads `hyphenate-limit-chars`, whose third value is the second unless it is given.
fn hyphen_limits(value: &str) -> [Option<usize>; 3] {
    let mut limits = value.split_whitespace().map(|word| word.parse().ok());
    let (word, before) = (limits.next().flatten(), limits.next().flatten());
    [word, before, limits.next().unwrap_or(before)]
}

fn font_size(value: &str, parent: f32) -> Option<f32> {
    let steps = match value {
        "xx-small" => -3,
        "x-small" => -2,
        "small" | "smaller" => -1,
        "medium" => 0,
        "large" | "larger" => 1,
        "x-large" => 2,
        "xx-large" => 3,
        _ => return length(value, parent, parent).filter(|size| *size >= 0.0),
    };
    Some(parent * 1.2f32.powi(steps))
}

struct Element<'a>(Node<'a, 'a>);

impl simplecss::Element for Element<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        self.0
            .attribute(name)
            .is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
