//! Says whether an element, an attribute or a property is drawn as a drawing program shows it.

mod table;

use std::sync::LazyLock;

use punchboard_base::diagnostic::did_you_mean;
use rustc_hash::FxHashMap;
use svgtypes::{FilterValueListParser, LengthListParser};

pub use self::table::AS_PICTURE;
use super::css;

/// What is wrong with a part of a drawing.
#[derive(Clone, PartialEq)]
pub struct Finding {
    pub fault: String,
    /// The value at fault, which may differ from card to card.
    pub value: Option<String>,
    pub remedy: String,
    pub scope: Scope,
}

impl Finding {
    pub fn new(fault: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self {
            fault: fault.into(),
            value: None,
            remedy: remedy.into(),
            scope: Scope::Everything,
        }
    }

    pub fn with_value(self, value: &str) -> Self {
        const LONGEST: usize = 60;
        let shown = &value[..value.floor_char_boundary(LONGEST)];
        let ellipsis = if shown == value { "" } else { "…" };
        Self {
            value: Some(format!("{shown}{ellipsis}")),
            ..self
        }
    }
}

/// The elements that a property can change. Inkscape writes all of text's properties on paths too.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Everything,
    Nothing,
    Root,
    BelowRoot,
    Stroke,
    Text,
    /// Text with a line under, over or through it.
    Decoration,
    /// Text whose font's axes say more than its `font-weight` does.
    VariedFont,
    /// `use` elements.
    Clones,
}

struct Row {
    names: &'static str,
    values: Values,
    place: Place,
    scope: Scope,
    /// What to do about another value. If it is empty, the remedy is to write one of `values`.
    remedy: &'static str,
}

#[derive(PartialEq)]
enum Place {
    Anywhere,
    AttributeOnly,
}

/// The values that are drawn. Words are separated by spaces.
#[derive(Clone, Copy)]
enum Values {
    Any,
    Paint,
    Colour,
    Opacity,
    /// One length, or one of these words.
    LengthOr(&'static str),
    Lengths,
    Weight,
    /// One length for each letter of a text.
    Positions,
    /// One or more of these words.
    Words(&'static str),
    /// The property is ignored, which is right only for these words.
    Neutral(&'static str),
    Transform,
    Origin,
    Reference,
    Filter,
    FilterInput,
}

fn has_word(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

fn is_plain_number(value: &str) -> bool {
    let digits = value.strip_prefix('-').unwrap_or(value);
    digits.bytes().all(|b| b.is_ascii_digit() || b == b'.')
}

impl Values {
    fn include(self, value: &str) -> bool {
        let is_length = || is_plain_number(value) || value.parse::<svgtypes::Length>().is_ok();
        let are_lengths = || LengthListParser::from(value).all(|length| length.is_ok());
        match self {
            Self::Any => true,
            _ if matches!(value, "" | "inherit") => true,
            Self::Paint | Self::Colour if css::is_misread_colour(value) => false,
            Self::Paint => svgtypes::Paint::from_str(value).is_ok(),
            Self::Colour => value == "currentColor" || value.parse::<svgtypes::Color>().is_ok(),
            Self::Opacity => value.trim_end_matches('%').parse::<f32>().is_ok(),
            Self::LengthOr(words) => is_length() || has_word(words, value),
            Self::Weight => is_plain_number(value) || has_word("normal bold bolder lighter", value),
            Self::Lengths => value == "none" || are_lengths(),
            Self::Positions => is_plain_number(value) || are_lengths(),
            Self::Words(words) => value.split_whitespace().all(|word| has_word(words, word)),
            Self::Neutral(words) => words.split(' ').any(|w| w.eq_ignore_ascii_case(value)),
            Self::Transform => value == "none" || value.parse::<svgtypes::Transform>().is_ok(),
            Self::Origin => value.parse::<svgtypes::TransformOrigin>().is_ok(),
            Self::Reference => value == "none" || svgtypes::FuncIRI::from_str(value).is_ok(),
            Self::Filter => FilterValueListParser::from(value).all(|filter| filter.is_ok()),
            Self::FilterInput => !matches!(
                value,
                "BackgroundImage" | "BackgroundAlpha" | "FillPaint" | "StrokePaint"
            ),
        }
    }

    /// What a value should have been, and how to write one.
    fn expectation(self) -> Option<(&'static str, &'static str)> {
        Some(match self {
            Self::Paint | Self::Colour => (
                "a colour",
                "write a colour as #c33, #cc3333, rgb(204, 51, 51) or an English name such as crimson",
            ),
            Self::Opacity => (
                "a number",
                "write a number from 0 to 1, with a decimal point",
            ),
            Self::Weight => ("a weight", "write normal, bold, or a number such as 600"),
            Self::LengthOr(_) | Self::Positions => {
                ("a length", "write one number, with a decimal point")
            }
            Self::Lengths => ("a list of lengths", "write numbers, as in 2 1.5"),
            Self::Transform => (
                "a transform that is drawn",
                "write translate, scale, rotate, skewX, skewY or matrix, with plain numbers",
            ),
            Self::Origin => ("a point", "write two numbers, as in 31.75 44.45"),
            Self::Reference => (
                "an element of this file",
                "write url(#ID), and give that id to a `clipPath`, `mask` or `marker` here",
            ),
            Self::Filter => (
                "a filter that is drawn",
                "write url(#ID) for a `filter` in this file, or a function such as blur(2px)",
            ),
            Self::Any | Self::Words(_) | Self::Neutral(_) | Self::FilterInput => return None,
        })
    }
}

static ROWS: LazyLock<FxHashMap<&str, &Row>> = LazyLock::new(|| {
    let named = |row: &'static Row| row.names.split(' ').map(move |name| (name, row));
    table::ROWS.iter().flat_map(named).collect()
});

/// Whether only some values of an attribute or a property are drawn.
pub fn is_checked(name: &str) -> bool {
    ROWS.get(name)
        .is_some_and(|row| !matches!(row.values, Values::Any))
}

/// Whether CSS can set it, and not only an attribute.
pub fn is_property(name: &str) -> bool {
    ROWS.get(name)
        .is_some_and(|row| row.place == Place::Anywhere)
}

/// Whether the name is known, and this value of it is drawn or harmless.
pub fn is_drawn(name: &str, value: &str) -> bool {
    ROWS.get(name).is_some_and(|row| row.values.include(value))
}

impl Row {
    fn finding(&self, name: &str, value: &str, values: Values) -> Option<Finding> {
        if values.include(value) {
            return None;
        }
        let finding = if css::uses_variable(value) {
            Finding::new(
                format!("this `{name}` takes a variable that has no value"),
                "set the variable on the `svg` element, or give a fallback, as in var(--ink, black)",
            )
        } else if let Some((kind, remedy)) = values.expectation() {
            Finding::new(format!("this `{name}` is not {kind}"), remedy)
        } else {
            let remedy = match values {
                Values::Words(words) if self.remedy.is_empty() => {
                    format!("use one of: {}", words.replace(' ', ", "))
                }
                _ => self.remedy.to_owned(),
            };
            Finding::new(format!("this `{name}` is not drawn"), remedy)
        };
        Some(Finding {
            scope: self.scope,
            ..finding.with_value(value)
        })
    }
}

/// What is wrong with an attribute that has no namespace. The error says that its name is unknown.
pub fn check_attribute(
    element: &str,
    name: &str,
    value: &str,
) -> Result<Option<Finding>, UnknownName> {
    let row = ROWS.get(name).ok_or(UnknownName)?;
    let values = match row.values {
        Values::Positions if !matches!(element, "text" | "tspan" | "tref") => Values::LengthOr(""),
        values => values,
    };
    Ok(row.finding(name, value.trim(), values))
}

pub struct UnknownName;

/// No program draws an attribute that SVG lacks, so only a likely misspelling is reported.
pub fn misspelt_attribute(name: &str) -> Option<Finding> {
    const SHORTEST: usize = 4;
    let letters = |name: &str| name.replace(['-', '_'], "").to_lowercase();
    let is_meant = |known: &&&str| {
        known.len() >= SHORTEST
            && (letters(known) == letters(name) || strsim::damerau_levenshtein(known, name) == 1)
    };
    let meant = ROWS.keys().filter(is_meant).min()?;
    Some(Finding::new(
        format!("`{name}` is no attribute of SVG"),
        format!("did you mean `{meant}`?"),
    ))
}

/// What is wrong with a declaration of CSS.
pub fn check_property(name: &str, value: &str) -> Option<Finding> {
    let scoped = |scope, finding| Some(Finding { scope, ..finding });
    if name.starts_with("--") {
        let finding = Finding::new(
            "a variable that is set on a `use` does not reach what it shows",
            "draw that part in currentColor, and set `color` on the `use`",
        );
        return scoped(Scope::Clones, finding.with_value(name));
    }
    let is_harmless = |prefix: &&str| name.starts_with(prefix);
    if table::HARMLESS_PREFIXES.iter().any(is_harmless) {
        return None;
    }
    let Some(row) = ROWS.get(&*name.to_ascii_lowercase()) else {
        // Comparing only names of a like length keeps this quick on every card of a deck.
        let properties = ROWS.iter().filter(|(known, row)| {
            row.place == Place::Anywhere && known.len().abs_diff(name.len()) <= 1
        });
        let remedy = did_you_mean(name, properties.map(|(name, _)| *name));
        return Some(
            Finding::new(
                "this property is not drawn",
                remedy.unwrap_or(table::AS_PICTURE.into()),
            )
            .with_value(name),
        );
    };
    if row.place == Place::AttributeOnly {
        let remedy = match name {
            "rotate" | "scale" => format!("write transform: {name}(…)"),
            _ => format!("write it as an attribute, as in {name}=\"…\""),
        };
        let finding = Finding::new(format!("`{name}` is not read from CSS"), remedy);
        return scoped(Scope::BelowRoot, finding);
    }
    if let Some(finding) = row.finding(name, value, row.values) {
        return Some(finding);
    }
    if value.is_empty() || row.scope == Scope::Nothing {
        return None;
    }
    if css::uses_variable(value) {
        return row.finding(name, value, Values::Words(""));
    }
    if css::is_readable(name, value) {
        return None;
    }
    let finding = Finding::new(
        format!("this `{name}` cannot be read"),
        "put a name that has punctuation in quotes, and end the declaration with `;`",
    );
    scoped(row.scope, finding.with_value(value))
}

pub enum ElementSupport {
    Drawn,
    /// Nothing is lost by passing over it and its content.
    Harmless,
    Undrawn(Finding),
}

static DRAWN_ELEMENTS: LazyLock<rustc_hash::FxHashSet<&str>> =
    LazyLock::new(|| table::DRAWN_ELEMENTS.split(' ').collect());

/// What becomes of an element of SVG's namespace. The name of any other element is empty.
pub fn check_element(name: &str) -> ElementSupport {
    if DRAWN_ELEMENTS.contains(name) {
        return ElementSupport::Drawn;
    }
    let is_paint = |(names, ..): &(&str, &str, &str)| has_word(names, name);
    if name.is_empty()
        || has_word(table::HARMLESS_ELEMENTS, name)
        || table::UNDRAWN_PAINTS.iter().any(is_paint)
    {
        return ElementSupport::Harmless;
    }
    let listed = table::UNDRAWN_ELEMENTS
        .iter()
        .find(|(names, _)| has_word(names, name));
    let remedy = listed
        .map(|(_, remedy)| (*remedy).to_owned())
        .or_else(|| did_you_mean(name, DRAWN_ELEMENTS.iter().copied()))
        .unwrap_or(table::AS_PICTURE.into());
    ElementSupport::Undrawn(Finding::new(format!("a `{name}` is not drawn"), remedy))
}

/// What is wrong with a property's naming an element of this kind.
pub fn check_reference(property: &str, element: &str) -> Option<Finding> {
    let wanted = match property {
        "fill" | "stroke" => "linearGradient radialGradient pattern",
        "clip-path" => "clipPath",
        "mask" | "filter" => property,
        _ => "marker",
    };
    if has_word(wanted, element) {
        return None;
    }
    let mut paints = table::UNDRAWN_PAINTS.iter();
    Some(match paints.find(|(names, ..)| has_word(names, element)) {
        Some((_, kind, remedy)) => Finding::new(format!("{kind} is not drawn"), *remedy),
        None => Finding::new(
            format!("this `{property}` names a `{element}`"),
            format!("name a {}", wanted.replace(' ', " or a ")),
        ),
    })
}

/// Whether a property names an element that [`check_reference`] knows about.
pub fn takes_reference(property: &str) -> bool {
    let is_reference =
        |values| matches!(values, Values::Paint | Values::Reference | Values::Filter);
    ROWS.get(property)
        .is_some_and(|row| is_reference(row.values))
}

/// What is wrong with an at-rule other than `@font-face`, given all that comes before its block.
pub fn check_at_rule(prelude: &str) -> Option<Finding> {
    let name = prelude.split([' ', '\t', '\n', '(', '"', '\'']).next()?;
    let is_never_on_paper = [
        "prefers-color-scheme:dark",
        "prefers-reduced-motion",
        "hover:",
    ]
    .iter()
    .any(|condition| prelude.replace(' ', "").contains(condition));
    let remedy = match name {
        "@charset" | "@namespace" | "@page" | "@keyframes" | "@-webkit-keyframes" => return None,
        "@media" if is_never_on_paper => return None,
        "@import" => "copy its rules into this file, and put its fonts in the game's fonts/ folder",
        _ => "move the rules that should be printed out of it",
    };
    Some(Finding::new(format!("`{name}` is not read"), remedy))
}

/// What is wrong with one selector.
pub fn check_selector(selector: &str) -> Option<Finding> {
    let needs_a_screen = [
        ":hover",
        ":focus",
        ":active",
        ":visited",
        ":target",
        "::selection",
    ]
    .iter()
    .any(|state| selector.contains(state));
    let is_matched = css::selector(selector).is_some() && !selector.contains(":lang(");
    if is_matched || needs_a_screen {
        return None;
    }
    let finding = Finding::new(
        "this selector matches nothing",
        "give those elements a class, and select that",
    );
    Some(finding.with_value(selector))
}
