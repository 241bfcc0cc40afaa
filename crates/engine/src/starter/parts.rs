//! Binds the parts of a look's template to the columns of a spreadsheet.
//!
//! Only bindings change, and parts that no column fills are removed, so the template is still a
//! drawing of the look's sample.

use std::ops::Range;

use roxmltree::{Document, Node};

use super::roles::{Column, Roles};
use super::{caption, quoted};

/// Colons are escaped because the sheet's icons, such as `:wood:`, are not drawn yet.
const MARKDOWN: &str = r" | replace(':', '\\:') | markdown";

pub fn has_part(template: &str, id: &str) -> bool {
    template.contains(&format!(" id=\"{id}\""))
}

/// The template, bound to these columns.
pub fn rebind(template: &str, roles: &Roles) -> String {
    let Ok(document) = Document::parse(template) else {
        return template.into();
    };
    let substitutes = substitutes(roles);
    let mut edits = Vec::<(Range<usize>, String)>::new();
    for node in document.descendants() {
        let Range { start, end } = node.range();
        if edits.last().is_some_and(|(edited, _)| start < edited.end) {
            continue;
        }
        if is_unfilled(node, roles) {
            edits.push((template[..start].trim_end().len()..end, String::new()));
            continue;
        }
        let attributes = node.attributes();
        for binding in attributes.filter(|known| known.name().starts_with("data-")) {
            let range = binding.range_value();
            let expression = match (node.attribute("id"), binding.name()) {
                (Some("stat"), "data-for") => labelled_loop(&roles.stats),
                (Some("labelled-note"), "data-for") => labelled_loop(&roles.notes),
                (Some("title"), "data-text") if roles.title.is_none() => "game.title".into(),
                _ => substitute(&template[range.clone()], &substitutes),
            };
            edits.push((range, expression));
        }
    }
    let mut bound = template.to_owned();
    for (range, text) in edits.into_iter().rev() {
        bound.replace_range(range, &text);
    }
    bound
}

/// Whether an element is a part that no column fills.
fn is_unfilled(node: Node, roles: &Roles) -> bool {
    match node.attribute("id").unwrap_or_default() {
        // A title that the look cannot do without shows the game's.
        "title" => roles.title.is_none() && node.has_attribute("data-if"),
        "kind" => roles.kind.is_none(),
        "badge" => roles.badge.is_none(),
        "stats" => roles.stats.is_empty(),
        "note" => roles.body.is_none(),
        "labelled-note" => roles.notes.is_empty(),
        "flavour" => roles.flavour.is_none(),
        _ => false,
    }
}

/// What stands for each piece of the sample's expressions. Longer pieces come first.
fn substitutes(roles: &Roles) -> Vec<(&'static str, String)> {
    let or_empty = |column: Option<&Column>| column.map_or_else(|| "''".into(), field);
    let mut substitutes = Vec::new();
    if roles.kind.is_none() {
        let by_kind = "vars.colours[item.type | string] | default(vars.colour)";
        substitutes.push((by_kind, "vars.colour".into()));
        substitutes.push((" ~ item.type", String::new()));
    }
    // A sheet with no column `art` may gain one, but one that it has may hold other things.
    if roles.picture.is_none() && roles.names.iter().any(|name| name == "art") {
        substitutes.push(("item.art | default('') or ", String::new()));
    }
    let markdown = if is_markdown(roles) { MARKDOWN } else { "" };
    // Without a title, another column chooses each row's picture.
    let name = roles.title.iter().chain(roles.prose());
    let name = name.chain(&roles.stats).chain(&roles.kind).next();
    substitutes.extend([
        ("item.name", or_empty(name)),
        ("item.type", or_empty(roles.kind.as_ref())),
        ("item.cost", or_empty(roles.badge.as_ref())),
        (
            "item.art",
            roles
                .picture
                .as_ref()
                .map_or_else(|| "item.art".into(), field),
        ),
        ("item.text", or_empty(roles.body.as_ref())),
        ("item.flavour", or_empty(roles.flavour.as_ref())),
        (" | markdown", markdown.into()),
    ]);
    substitutes
}

/// Replaces in one pass, since one column may have the name that the sample gives to another.
fn substitute(expression: &str, substitutes: &[(&str, String)]) -> String {
    let (mut result, mut rest) = (String::new(), expression);
    while let Some(first) = rest.chars().next() {
        let (old, new) = match substitutes.iter().find(|(old, _)| rest.starts_with(old)) {
            Some((old, new)) => (*old, new.as_str()),
            None => (&rest[..first.len_utf8()], &rest[..first.len_utf8()]),
        };
        result.push_str(new);
        rest = &rest[old.len()..];
    }
    result
}

fn is_markdown(roles: &Roles) -> bool {
    let cells = || roles.prose().flat_map(|column| &column.cells);
    cells().any(|text| text.matches("**").count() > 1) && !cells().any(|text| text.contains("!["))
}

/// A `data-for` over the label and the value of each column.
fn labelled_loop(columns: &[Column]) -> String {
    let pair = |column: &Column| format!("[{}, {}]", quoted(&caption(&column.name)), field(column));
    let pairs: Vec<_> = columns.iter().map(pair).collect();
    format!("label, value in [{}]", pairs.join(",\n             "))
}

fn field(column: &Column) -> String {
    let name = &column.name;
    let is_word = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_word {
        format!("item.{name}")
    } else {
        format!("item[{}]", quoted(name))
    }
}
