//! Bound templates: `data-text`, `data-set-NAME`, `data-if` and `data-for`.
//!
//! Bindings are compiled to Jinja when a template is loaded. The compiled source has as many lines
//! as the written one, so the two kinds mix and their errors point at the same places.

mod compile;
mod expression;
mod markup;
mod names;
mod output;
mod sample;

use std::borrow::Cow;
use std::ops::Range;

use minijinja::Environment;
use punchboard_base::diagnostic::{Code, Diagnostic, Span};
use punchboard_base::limits;

use self::markup::Element;

/// The filter that makes a value one declaration of a `style` attribute.
const DECLARATION_FILTER: &str = "_declaration";

/// A template's source, and the elements in it.
struct Template<'s> {
    path: &'s str,
    source: &'s str,
    elements: Vec<Element<'s>>,
}

impl<'s> Template<'s> {
    fn read(path: &'s str, source: &'s str) -> Self {
        Self {
            path,
            source,
            elements: markup::elements(source),
        }
    }

    fn span(&self, range: Range<usize>) -> Span {
        markup::span(self.path, self.source, range)
    }

    fn has_bindings(&self) -> bool {
        let mut attributes = self.elements.iter().flat_map(|element| &element.attributes);
        attributes.any(|known| names::is_binding(known.name) || names::is_for_layout(known.name))
    }

    /// Refuses nesting that could not be drawn, since compiling an element looks at its ancestors.
    fn check_depth(&self) -> Result<(), Diagnostic> {
        let too_deep = (0..self.elements.len()).find(|index| {
            let outer = markup::ancestors(&self.elements, *index);
            outer.take(MOST_DEPTH).count() == MOST_DEPTH
        });
        let Some(index) = too_deep else {
            return Ok(());
        };
        let span = self.span(self.elements[index].start_tag.clone());
        let fault = format!("elements nest more than {} deep", limits::SVG_DEPTH);
        Err(Diagnostic::error(
            Code::Limit,
            &span,
            fault,
            "simplify the drawing",
        ))
    }
}

/// The branches of a Jinja `if` may each open an element, so a source may seem deeper than it is.
const MOST_DEPTH: usize = 2 * limits::SVG_DEPTH;

/// The source of an SVG template with its bindings as Jinja, and the warnings about its attributes.
pub fn compile<'s>(
    path: &str,
    source: Cow<'s, str>,
) -> Result<(Cow<'s, str>, Vec<Diagnostic>), Diagnostic> {
    if !source.contains("data-") {
        return Ok((source, Vec::new()));
    }
    let template = Template::read(path, &source);
    let warnings = names::warnings(&template);
    if !template.has_bindings() {
        return Ok((source, warnings));
    }
    template.check_depth()?;
    Ok((compile::to_jinja(&template)?.into(), warnings))
}

pub fn install(env: &mut Environment) {
    env.add_filter(DECLARATION_FILTER, declaration);
}

/// A declaration to add to a `style`. An empty value gives none, and no value can give a second.
fn declaration(value: &str, property: &str) -> String {
    match value.trim() {
        "" => String::new(),
        value => format!(
            "{property}:{};",
            value.replace([';', '{', '}'], " ").replace("/*", " ")
        ),
    }
}

/// Where some words of an expression stand in a bound element that reaches over a line.
///
/// A `for` or an `if` is compiled before the attributes that were written above it, so an error's
/// line is only known to be one of the element's.
pub fn locate(path: &str, written: &str, line: u32, words: &str) -> Option<Span> {
    if words.is_empty() || !written.contains("data-") {
        return None;
    }
    let mut lines = written.split_inclusive('\n');
    let start: usize = lines
        .by_ref()
        .take(line.saturating_sub(1) as usize)
        .map(str::len)
        .sum();
    let line = start..start + lines.next()?.len();

    let template = Template::read(path, written);
    let spellings = [
        words.into(),
        quick_xml::escape::partial_escape(words).replace('"', "&quot;"),
    ];
    let elements = template.elements.iter().filter(|element| {
        let is_on_line = element.start_tag.start < line.end && line.start < element.start_tag.end;
        is_on_line
            && element
                .attributes
                .iter()
                .any(|known| names::is_binding(known.name))
    });
    let expressions = elements
        .flat_map(|element| &element.attributes)
        .filter(|known| names::is_binding(known.name) || markup::has_jinja(known.value));
    let places = expressions.filter_map(|attribute| {
        let found = spellings
            .iter()
            .find_map(|words| find_whole(attribute.value, words))?;
        let offset = attribute.value_range().start;
        Some(offset + found.start..offset + found.end)
    });
    let best = places.min_by_key(|place| !line.contains(&place.start))?;
    Some(template.span(best))
}

/// The first place where the words stand and are not part of a longer name.
fn find_whole(expression: &str, words: &str) -> Option<Range<usize>> {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    let mut places = expression
        .match_indices(words)
        .map(|(at, _)| at..at + words.len());
    places.find(|place| {
        let (before, after) = (&expression[..place.start], &expression[place.end..]);
        let continues_name =
            words.starts_with(is_in_name) && before.ends_with(|c| is_in_name(c) || c == '.');
        let is_continued = words.ends_with(is_in_name) && after.starts_with(is_in_name);
        !continues_name && !is_continued
    })
}
