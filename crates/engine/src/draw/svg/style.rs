//! The CSS cascade, as far as text needs it. usvg resolves paint.

use punchboard_layout::text::Align;
use punchboard_scene::font::FontVariant;
use roxmltree::Node;
use simplecss::{AttributeOperator, DeclarationTokenizer, PseudoClass, StyleSheet};
use svgtypes::{FontShorthand, LengthUnit};

/// An element's own properties, weakest first.
pub type Declared<'a> = Vec<(&'a str, &'a str)>;

/// Its attributes, then the rules that match it, then its `style`.
pub fn declared<'a>(node: Node<'a, 'a>, sheet: &StyleSheet<'a>) -> Declared<'a> {
    let plain = node
        .attributes()
        .filter(|attribute| attribute.namespace().is_none() || attribute.name() == "space");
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
const NORMAL_LINE: f32 = 1.25;

/// What text inherits.
#[derive(Clone)]
pub struct Style<'a> {
    pub family: &'a str,
    pub variant: FontVariant,
    pub size: f32,
    /// In font sizes if the flag is set.
    line_height: (f32, bool),
    pub letter_spacing: f32,
    pub word_spacing: f32,
    pub anchor: Align,
    pub align: Option<&'a str>,
    pub rtl: bool,
    pub keeps_spaces: bool,
    pub keeps_newlines: bool,
    pub case: &'a str,
    pub baseline: &'a str,
    pub rise: f32,
    pub decoration: &'a str,
    variants: [&'a str; 4],
    kerning: bool,
    pub vertical: bool,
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
            line_height: (NORMAL_LINE, true),
            letter_spacing: 0.0,
            word_spacing: 0.0,
            anchor: Align::Start,
            align: None,
            rtl: false,
            keeps_spaces: false,
            keeps_newlines: false,
            case: "",
            baseline: "",
            rise: 0.0,
            decoration: "",
            variants: [""; 4],
            kerning: true,
            vertical: false,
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
                self.variants[0] = font.font_variant.unwrap_or_default();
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
                let factor = value
                    .parse::<f32>()
                    .ok()
                    .filter(|factor| factor.is_finite());
                let line = factor
                    .map(|factor| (factor, true))
                    .or(length().map(|length| (length, false)));
                // Inkscape writes 0 on the element, and the real height on its lines or not at all.
                self.line_height = line
                    .filter(|line| line.0 > 0.0)
                    .unwrap_or((NORMAL_LINE, true));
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
            "text-align" => self.align = Some(value),
            "direction" => self.rtl = value == "rtl",
            "space" => self.keeps_spaces = value == "preserve",
            "white-space" => {
                self.keeps_spaces = matches!(value, "pre" | "pre-wrap" | "break-spaces");
                self.keeps_newlines = self.keeps_spaces || value == "pre-line";
            }
            "text-transform" => self.case = value,
            "dominant-baseline" | "alignment-baseline" => self.baseline = value,
            "baseline-shift" if value == "super" => self.rise = parent.rise + 0.35 * parent.size,
            "baseline-shift" if value == "sub" => self.rise = parent.rise - 0.2 * parent.size,
            "baseline-shift" => self.rise = parent.rise + length().unwrap_or(0.0),
            "text-decoration" | "text-decoration-line" if value != "none" => {
                self.decoration = value
            }
            "font-variant" | "font-variant-caps" => self.variants[0] = value,
            "font-variant-numeric" => self.variants[1] = value,
            "font-variant-ligatures" => {
                self.variants[2] = if value == "none" {
                    "no-common-ligatures"
                } else {
                    value
                }
            }
            "font-feature-settings" => self.variants[3] = value,
            "font-kerning" => self.kerning = value != "none",
            "writing-mode" => {
                self.vertical = value.starts_with("tb") || value.starts_with("vertical")
            }
            "display" => self.hidden = parent.hidden || value == "none",
            "fill" => self.uses_paint_server[0] = value.starts_with("url"),
            "stroke" => self.uses_paint_server[1] = value.starts_with("url"),
            "filter" | "mask" => self.is_filtered_or_masked |= value != "none",
            "clip-path" => self.clipped |= value != "none",
            _ => {}
        }
    }

    pub fn line_height(&self) -> f32 {
        let (amount, relative) = self.line_height;
        if relative { amount * self.size } else { amount }
    }

    /// How wrapped lines are aligned.
    pub fn alignment(&self) -> Align {
        match (self.align, self.rtl) {
            (Some("center"), _) => Align::Centre,
            (Some("justify"), _) => Align::Justify,
            (Some("end"), _) | (Some("right"), false) | (Some("left"), true) => Align::End,
            _ => self.anchor,
        }
    }

    /// The OpenType features to shape with.
    pub fn features(&self) -> String {
        let [variants @ .., settings] = self.variants;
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
                "no-common-ligatures" => Some("liga=0,clig=0"),
                _ => None,
            });
        let spaced = (self.letter_spacing != 0.0).then_some("liga=0,clig=0");
        let settings = settings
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
