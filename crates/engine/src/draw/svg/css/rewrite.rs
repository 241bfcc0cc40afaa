//! Rewrites the CSS that usvg would misread as CSS that it reads. All other text stays as it is.

use std::borrow::Cow;
use std::cell::LazyCell;

use punchboard_base::xml::escape;
use roxmltree::{Document, Node};
use simplecss::DeclarationTokenizer;

use super::syntax::{self, Declaration};
use super::variables::{Variables, uses_variable};
use super::{ROOT_ATTRIBUTE, ROOT_SELECTOR, is_readable, sheet_text, values};
use crate::draw::svg::edits::Edits;
use crate::draw::svg::memo::PassedTexts;
use crate::draw::svg::{support, xml};

/// The styles and style sheets that need no rewriting.
static PLAIN_STYLES: PassedTexts = PassedTexts::new();
static PLAIN_SHEETS: PassedTexts = PassedTexts::new();

/// The document's text in CSS that usvg reads. There is none if it needs no change.
pub fn plain_text(document: &Document) -> Option<String> {
    let elements = || document.descendants().filter(Node::is_element);
    if elements().all(is_plain) {
        return None;
    }
    let sheets: Vec<_> = elements()
        .filter(|node| xml::name(*node) == "style")
        .map(|node| (node, sheet_text(node)))
        .collect();
    let variables = LazyCell::new(|| Variables::of(sheets.iter().map(|(_, css)| &**css)));
    let sheets_use_variables = sheets.iter().any(|(_, css)| uses_variable(css));
    let blends_by_attribute = elements().any(|node| node.has_attribute("mix-blend-mode"));

    let mut edits = Edits::of(document);
    for (node, css) in &sheets {
        if let Some(plain) = plain_sheet(css) {
            let markup = plain.split('\n').map(escape).collect::<Vec<_>>().join("\n");
            edits.replace(xml::content_range(*node), markup);
        }
    }
    if sheets.iter().any(|(_, css)| css.contains(":root")) {
        edits.set_attribute(document.root_element(), ROOT_ATTRIBUTE, "");
    }
    for node in elements().filter(|node| !xml::name(*node).is_empty()) {
        let substitute = |value: &str| variables.substitute(value, node);
        let mut moved = Vec::new();
        for attribute in node.attributes().filter(|a| a.namespace().is_none()) {
            let (name, value) = (attribute.name(), attribute.value().trim());
            // Illustrator writes these two as attributes, but usvg reads them only in CSS.
            if blends_by_attribute && matches!(name, "mix-blend-mode" | "isolation") {
                moved.push(Declaration {
                    name,
                    value,
                    important: false,
                });
            } else if may_be_newer_syntax(name, value)
                && let Cow::Owned(plain) = plain_value(name, value, &substitute)
            {
                edits.set_attribute(node, name, &plain);
            }
        }
        if sheets_use_variables {
            moved.extend(variables.dependent_declarations(node));
        }
        let style = node.attribute("style").unwrap_or_default();
        if moved.is_empty() && is_plain_style(style) {
            continue;
        }
        let own = syntax::without_comments(style);
        moved.extend(syntax::declarations(&own));
        if let Some(plain) = plain_declarations(style, &moved, &substitute) {
            edits.set_attribute(node, "style", &plain);
        }
    }
    (!edits.is_empty()).then(|| edits.apply())
}

/// Whether an element surely needs no change. This runs on every face, and must be quick.
fn is_plain(node: Node) -> bool {
    if node.tag_name().name() == "style" {
        let css = sheet_text(node);
        let passes = || !uses_variable(&css) && plain_sheet(&css).is_none();
        return PLAIN_SHEETS.passes(&css, passes);
    }
    node.attributes()
        .all(|attribute| is_plain_attribute(attribute.name(), attribute.value()))
}

/// Whether an attribute surely needs no change.
pub fn is_plain_attribute(name: &str, value: &str) -> bool {
    match name {
        "style" => is_plain_style(value),
        "mix-blend-mode" => false,
        _ if may_be_newer_syntax(name, value) => {
            !uses_variable(value) && support::is_drawn(name, value)
        }
        _ => true,
    }
}

fn may_be_newer_syntax(name: &str, value: &str) -> bool {
    let starts_with_word = value
        .trim_start()
        .starts_with(|c: char| c.is_ascii_alphabetic());
    (starts_with_word || value.ends_with(')')) && support::is_checked(name)
}

fn is_plain_style(style: &str) -> bool {
    PLAIN_STYLES.passes(style, || {
        let css = syntax::without_comments(style);
        let declarations: Vec<_> = syntax::declarations(&css).collect();
        !uses_variable(style) && plain_declarations(style, &declarations, &|_| None).is_none()
    })
}

/// A style sheet without its variables and in plain values, if that reads differently.
fn plain_sheet(css: &str) -> Option<String> {
    let (mut plain, mut copied) = (String::new(), 0);
    for rule in syntax::rules(css).filter(|rule| !rule.prelude.starts_with('@')) {
        let Some(body) = rule.body else { continue };
        let independent: Vec<_> = syntax::declarations(body)
            .filter(|declaration| !uses_variable(declaration.value))
            .collect();
        let Some(plain_body) = plain_declarations(body, &independent, &|_| None) else {
            continue;
        };
        let start = syntax::offset(body, css);
        plain.extend([&css[copied..start], &plain_body]);
        plain.extend(body.matches('\n'));
        copied = start + body.len();
    }
    plain += &css[copied..];
    let plain = plain.replace(":root", ROOT_SELECTOR);
    (plain != css).then_some(plain)
}

/// Replaces the variables in a value, if they all have values.
type Substitute<'s> = dyn Fn(&str) -> Option<String> + 's;

/// The declarations as CSS that usvg reads, unless it reads the same from `written`.
fn plain_declarations(
    written: &str,
    declarations: &[Declaration],
    substitute: &Substitute,
) -> Option<String> {
    let (mut readable, mut unreadable) = (Vec::new(), Vec::new());
    let mut drawn_names = Vec::new();
    for declaration in declarations.iter().filter(|d| !d.value.is_empty()) {
        let name = declaration.name.to_ascii_lowercase();
        let value = plain_value(&name, declaration.value, substitute);
        let is_drawn = support::is_drawn(&name, &value);
        // Figma gives each colour in sRGB and then in Display P3, and print starts from sRGB.
        let is_second_choice = !is_drawn || declaration.value.starts_with("color(display-p3");
        if is_second_choice && drawn_names.contains(&name) {
            continue;
        }
        let flag = if declaration.important {
            "!important"
        } else {
            ""
        };
        let mut add = |name: &str, value: &str| {
            let css = format!("{name}:{value}{flag}").replace('\n', " ");
            match is_readable(name, value) {
                true => readable.push(css),
                false => unreadable.push(css),
            }
        };
        match values::font_and_line_height(&value).filter(|_| name == "font") {
            Some((font, line_height)) => {
                add("font", &font);
                add("line-height", line_height);
            }
            None => add(&name, &value),
        }
        if is_drawn && !drawn_names.contains(&name) {
            drawn_names.push(name);
        }
    }
    // What usvg cannot read goes last, where it hides nothing and the lint still finds it.
    readable.append(&mut unreadable);
    let mut plain = readable.join(";");
    let moves_unreadable = declarations.len() > syntax::declarations(written).count();
    if DeclarationTokenizer::from(&*plain).eq(DeclarationTokenizer::from(written))
        && !moves_unreadable
    {
        return None;
    }
    // A style's length decides how a face is split into layers, which format-1 kits recorded.
    plain.extend(std::iter::repeat_n(
        ' ',
        written.len().saturating_sub(plain.len()),
    ));
    Some(plain)
}

/// A value without variables, and in older syntax if only that is drawn.
fn plain_value<'v>(name: &str, value: &'v str, substitute: &Substitute) -> Cow<'v, str> {
    let substituted = uses_variable(value).then(|| substitute(value)).flatten();
    let value = substituted.map_or(Cow::Borrowed(value), Cow::Owned);
    if !support::is_checked(name) || support::is_drawn(name, &value) && is_readable(name, &value) {
        return value;
    }
    let older = match name {
        "transform" => values::svg_transform(&value),
        // In lower case, a filter's input would be the name of a result.
        "in" | "in2" => None,
        _ => Some(values::plainly_spelt(&value)),
    };
    older
        .filter(|older| *older != value && support::is_drawn(name, older))
        .map_or(value, Cow::Owned)
}
