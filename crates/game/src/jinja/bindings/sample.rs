//! The style and the position of a sample text, which drawing programs spread over its spans.

use std::cmp::Reverse;
use std::fmt::Write;

use super::Template;
use super::markup::{Element, ancestors, descendants};
use super::names;

/// The elements that a text's words may lie in.
const SPANS: [&str; 7] = [
    "tspan", "a", "textPath", "flowDiv", "flowPara", "flowSpan", "flowLine",
];
/// The attributes that place a span, or with a list of numbers each of its glyphs.
pub const POSITIONS: [&str; 4] = ["x", "y", "dx", "dy"];
/// The properties that act on whole lines, and so belong on the text and not on a span.
const ALIGNMENT: [&str; 2] = ["text-anchor", "text-align"];

/// Names and values, still escaped.
type Properties<'s> = Vec<(&'s str, &'s str)>;

/// What the value of a `data-text` takes over from the spans of its sample.
#[derive(Default)]
pub struct SampleText<'t, 's> {
    /// What all of the sample's words have set on their spans, a `class` included.
    properties: Properties<'s>,
    /// The position of the first words.
    position: Properties<'s>,
    /// The `textPath` that the first words lie on.
    path: Option<&'t Element<'s>>,
}

impl<'t, 's> SampleText<'t, 's> {
    /// Reads the sample inside the element at `index`, less what `is_set` by a binding.
    pub fn read(template: &'t Template<'s>, index: usize, is_set: impl Fn(&str) -> bool) -> Self {
        let runs = runs(template, index);
        let Some(first) = runs.first() else {
            return Self::default();
        };
        // A bold word in the sample is the sample's own, so only what every run sets is kept.
        let styles: Vec<_> = runs.iter().map(Run::properties).collect();
        let longest = (0..runs.len()).min_by_key(|at| Reverse(runs[*at].letters));
        let mut properties = styles[longest.unwrap_or(0)].clone();
        let has = |style: &Properties, name| style.iter().any(|(known, _)| *known == name);
        properties
            .retain(|(name, _)| !is_set(name) && styles.iter().all(|style| has(style, *name)));

        let position = POSITIONS.into_iter().filter(|name| !is_set(name));
        let position = position.filter_map(|name| {
            let attribute = first.spans.iter().find_map(|span| span.attribute(name))?;
            Some((name, first_number(attribute.value)))
        });
        Self {
            properties,
            position: position.collect(),
            path: first
                .spans
                .iter()
                .copied()
                .find(|span| span.kind() == "textPath"),
        }
    }

    /// The declarations that the text element itself gains.
    pub fn alignment(&self) -> String {
        self.css(|name| ALIGNMENT.contains(&name))
    }

    /// The tags that go before and after the value. `set` are the names that bindings set.
    pub fn tags(&self, template: &Template, text: &Element, set: &[&str]) -> (String, String) {
        let mut attributes = String::new();
        let mut css = self.css(|name| name != "class" && !ALIGNMENT.contains(&name));
        if let Some((_, class)) = self.properties.iter().find(|(name, _)| *name == "class") {
            let _infallible = write!(attributes, " class=\"{class}\"");
            // A rule for the class would win over what the span inherits from a binding.
            let bound = set
                .iter()
                .filter(|name| names::is_property(name) && **name != "opacity");
            css.extend(bound.map(|name| format!("{name}:inherit;")));
        }
        for (name, value) in &self.position {
            let _infallible = write!(attributes, " {name}=\"{value}\"");
        }
        if !css.is_empty() {
            let _infallible = write!(attributes, " style=\"{css}\"");
        }

        let (mut before, mut after) = (String::new(), String::new());
        let is_flowed = text.kind() == "flowRoot";
        if !attributes.is_empty() || is_flowed {
            let prefix = &text.name[..text.name.len() - text.kind().len()];
            let span = if is_flowed { "flowPara" } else { "tspan" };
            before = format!("<{prefix}{span}{attributes}>");
            after = format!("</{prefix}{span}>");
        }
        if let Some(path) = self.path {
            before.insert_str(0, &template.source[path.start_tag.clone()]);
            let _infallible = write!(after, "</{}>", path.name);
        }
        (before, after)
    }

    fn css(&self, is_wanted: impl Fn(&str) -> bool) -> String {
        let wanted = self.properties.iter().filter(|(name, _)| is_wanted(name));
        wanted
            .map(|(name, value)| format!("{name}:{};", value.replace('"', "&quot;")))
            .collect()
    }
}

/// The first of a list of numbers. The others place single glyphs of the sample.
pub fn first_number(list: &str) -> &str {
    if super::markup::has_jinja(list) {
        return list;
    }
    list.trim().split([' ', ',']).next().unwrap_or(list)
}

/// The declarations of a `style` attribute, still escaped.
pub fn declarations(style: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut in_entity = false;
    let is_separator = move |c: char| {
        let separates = c == ';' && !in_entity;
        in_entity = c == '&' || (in_entity && c != ';');
        separates
    };
    style.split(is_separator).filter_map(|declaration| {
        let (name, value) = declaration.split_once(':')?;
        Some((name.trim(), value.trim()))
    })
}

/// Words of the sample that lie between two tags.
struct Run<'t, 's> {
    /// The spans that they lie in, from the innermost.
    spans: Vec<&'t Element<'s>>,
    letters: usize,
}

impl<'s> Run<'_, 's> {
    fn properties(&self) -> Properties<'s> {
        let mut properties = Properties::new();
        for span in self.spans.iter().rev() {
            let attributes = span
                .attributes
                .iter()
                .map(|known| (known.name, known.value));
            let attributes =
                attributes.filter(|(name, _)| *name == "class" || names::is_property(name));
            let style = span.attribute("style").map_or("", |style| style.value);
            for (name, value) in attributes.chain(declarations(style)) {
                properties.retain(|(known, _)| *known != name);
                properties.push((name, value));
            }
        }
        properties
    }
}

/// The runs of the element at `index` that are more than white space, in order.
fn runs<'t, 's>(template: &'t Template<'s>, index: usize) -> Vec<Run<'t, 's>> {
    let elements = &template.elements;
    let text = &elements[index];
    // Each tag, with the element that the words after it belong to.
    let mut tags = vec![(text.start_tag.clone(), index)];
    tags.extend(text.end_tag.clone().map(|tag| (tag, index)));
    for inner in descendants(elements, index) {
        let element = &elements[inner];
        tags.push((element.start_tag.clone(), inner));
        tags.extend(element.end_tag.clone().zip(element.parent));
    }
    tags.sort_by_key(|(tag, _)| (tag.start, tag.end));

    let mut runs = Vec::new();
    for ((tag, owner), (next, _)) in tags.iter().zip(&tags[1..]) {
        let letters = template.source[tag.end..next.start].trim().len();
        let outwards = std::iter::once(&elements[*owner]).chain(ancestors(elements, *owner));
        let spans: Vec<_> = outwards
            .take_while(|span| !std::ptr::eq(*span, text))
            .collect();
        if letters > 0 && spans.iter().all(|span| SPANS.contains(&span.kind())) {
            runs.push(Run { spans, letters });
        }
    }
    runs
}
