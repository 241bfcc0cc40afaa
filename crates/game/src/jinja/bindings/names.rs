//! The names of bindings and of what they can set, and the warnings for names that are nearly
//! right.

use punchboard_base::diagnostic::{Code, Diagnostic};

use super::Template;
use super::markup::{Attribute, Element};

pub const TEXT: &str = "data-text";
pub const IF: &str = "data-if";
pub const FOR: &str = "data-for";
pub const FLOW: &str = "data-flow";
pub const FRAME: &str = "data-frame";
const SET: &str = "data-set-";

/// The attributes that mean something only beside `data-flow`.
const OF_FLOW: [&str; 6] = [
    FRAME,
    "data-gap",
    "data-padding",
    "data-align",
    "data-justify",
    "data-wrap",
];
/// The attributes that mean something only on a flow's child.
const OF_CHILD: [&str; 3] = ["data-grow", "data-backdrop", "data-align-self"];
/// Names that are close to one of ours, and that other programs or other features write.
const OTHER_NAMES: &str = "data-id data-at data-test data-next data-form data-map data-row \
    data-tag data-low data-valign";

/// The style properties that an SVG can have. A binding puts them in `style`, where they win.
const PROPERTIES: &str = "alignment-baseline baseline-shift clip-path clip-rule color \
    color-interpolation-filters direction display dominant-baseline fill fill-opacity fill-rule \
    filter flood-color flood-opacity font font-family font-feature-settings font-kerning \
    font-size font-stretch font-style font-variant font-variant-caps font-variant-ligatures \
    font-variant-numeric font-weight hyphens image-rendering inline-size isolation \
    letter-spacing lighting-color line-height marker marker-end marker-mid marker-start mask \
    mask-type mix-blend-mode opacity overflow paint-order shape-inside shape-margin shape-padding \
    shape-rendering shape-subtract stop-color stop-opacity stroke stroke-dasharray \
    stroke-dashoffset stroke-linecap stroke-linejoin stroke-miterlimit stroke-opacity \
    stroke-width text-align text-anchor text-decoration text-decoration-line text-indent \
    text-transform transform-origin vector-effect visibility white-space word-spacing writing-mode";
/// The attributes that are commonly set. Any other can be set too, unless it looks like a slip.
const ATTRIBUTES: &str = "class gradientTransform height href offset patternTransform points \
    preserveAspectRatio rotate startOffset stdDeviation style textLength transform viewBox width";

/// Whether an attribute's value is an expression.
pub fn is_binding(name: &str) -> bool {
    matches!(name, TEXT | IF | FOR) || target(name).is_some()
}

/// What a `data-set-NAME` attribute sets.
pub fn target(name: &str) -> Option<&str> {
    match name.strip_prefix(SET)? {
        "" => None,
        "xlink:href" | "xlink-href" => Some("href"),
        target => Some(target),
    }
}

pub fn is_property(name: &str) -> bool {
    PROPERTIES.split(' ').any(|known| known == name)
}

/// Whether an attribute takes part in a flow's layout.
pub fn is_for_layout(name: &str) -> bool {
    let name = target(name).unwrap_or(name);
    name == FLOW || OF_FLOW.contains(&name) || OF_CHILD.contains(&name)
}

/// A warning for each `data-` attribute that was meant for Punchboard and does nothing.
pub fn warnings(template: &Template) -> Vec<Diagnostic> {
    // The elements of a macro or a `set` block may be printed inside any other element.
    let knows_parents = !["endmacro", "endset", "endcall"]
        .iter()
        .any(|word| template.source.contains(word));
    let mut warnings = Vec::new();
    for element in &template.elements {
        let parent = element.parent.filter(|_| knows_parents);
        let parent = parent.map(|index| &template.elements[index]);
        for attribute in &element.attributes {
            let name = attribute.name;
            let (fault, hint) = if let Some(meant) = meant_name(attribute) {
                (
                    format!("`{name}` means nothing to Punchboard"),
                    format!("did you mean `{meant}`?"),
                )
            } else if OF_FLOW.contains(&name) && !is_flow(element) && !is_misspelt(element) {
                (
                    format!("`{name}` does nothing on an element that is not a flow"),
                    "put it on a `g` that has data-flow=\"column\" or \"row\"".into(),
                )
            } else if OF_CHILD.contains(&name)
                && parent.is_some_and(|parent| !is_flow(parent) && !is_misspelt(parent))
            {
                (
                    format!("`{name}` does nothing on an element whose parent is not a flow"),
                    "put it on a direct child of the `g` that has data-flow".into(),
                )
            } else {
                continue;
            };
            let span = template.span(attribute.name_range());
            warnings.push(Diagnostic::warning(Code::BadValue, &span, fault, hint));
        }
    }
    warnings
}

fn is_flow(element: &Element) -> bool {
    element.has(FLOW) || element.has("data-set-data-flow")
}

/// Whether an element was meant to be a flow, which has a warning of its own.
fn is_misspelt(element: &Element) -> bool {
    let mut meant = element.attributes.iter().filter_map(meant_name);
    meant.any(|name| name == FLOW)
}

/// The name that a `data-` attribute is a near miss of.
fn meant_name(attribute: &Attribute) -> Option<String> {
    let name = attribute.name;
    let word = name.strip_prefix("data-")?;
    let settable = || PROPERTIES.split(' ').chain(ATTRIBUTES.split(' '));
    if let Some(target) = target(name) {
        return near_miss(target, settable()).map(|meant| format!("{SET}{meant}"));
    }
    if is_binding(name) || is_for_layout(name) || OTHER_NAMES.split(' ').any(|other| other == name)
    {
        return None;
    }
    let ours = [TEXT, IF, FOR, FLOW]
        .into_iter()
        .chain(OF_FLOW)
        .chain(OF_CHILD);
    if let Some(meant) = near_miss(word, ours.map(|name| &name["data-".len()..])) {
        return Some(format!("data-{meant}"));
    }
    match word {
        "align-items" => return Some("data-align".into()),
        "justify-content" => return Some("data-justify".into()),
        _ => {}
    }
    // Other programs write names such as `data-color` too, but never with one of our expressions.
    if !attribute.value.starts_with("item.") && !attribute.value.starts_with("vars.") {
        return None;
    }
    let after_verb = word.split_once(['-', '_']).map_or(word, |(_, rest)| rest);
    let property = [word, after_verb]
        .into_iter()
        .find(|word| settable().any(|known| known == *word))?;
    Some(format!("{SET}{property}"))
}

/// The known word that is one edit away, or two for a long word, unless `word` is known itself.
fn near_miss<'k>(word: &str, known: impl Iterator<Item = &'k str>) -> Option<&'k str> {
    let lowered = word.to_lowercase();
    let edits = |known: &str| strsim::damerau_levenshtein(&lowered, &known.to_lowercase());
    let nearest = known.min_by_key(|known| edits(known))?;
    let allowed = if nearest.len() > 6 { 2 } else { 1 };
    (nearest != word && edits(nearest) <= allowed).then_some(nearest)
}
