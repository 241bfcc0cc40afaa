//! Removes, copies, groups and reorders parts.

use std::ops::Range;

use punchboard_engine::draw::svg::xml;
use roxmltree::{Document, Node};

use super::parts::{is_holder, is_part};
use super::template::{Splice, Template, by_id, element, number, space_before, unused_id};
use super::{geometry, new_parts, properties};
use crate::refusal::Refusal;

fn movable<'a>(document: &'a Document<'a>, part: usize) -> Result<Node<'a, 'a>, Refusal> {
    let node = Some(element(document, part)?).filter(|node| part > 0 && is_part(*node));
    node.ok_or(Refusal::wrong("that is not a part of the drawing"))
}

/// An element with the line break and the indent before it.
fn with_its_line(node: Node) -> Range<usize> {
    let Range { start, end } = node.range();
    start - space_before(node.document().input_text(), start).len()..end
}

/// Puts markup into `parent`, on a line of its own. It also gives the offset of that markup within
/// the inserted text.
pub fn insertion(parent: Node, before: Option<Node>, markup: &str) -> (Splice, usize) {
    let text = parent.document().input_text();
    if let Some(before) = before {
        let start = before.range().start;
        return (
            (
                start..start,
                format!("{markup}{}", space_before(text, start)),
            ),
            0,
        );
    }
    if let Some(last) = parent.last_element_child() {
        let (end, space) = (last.range().end, space_before(text, last.range().start));
        return ((end..end, format!("{space}{markup}")), space.len());
    }
    let outer = space_before(text, parent.range().start);
    let splice = properties::fill(parent, format!("{outer}  {markup}{outer}"));
    let offset = splice.1.find(markup).unwrap_or(0);
    (splice, offset)
}

pub fn remove(template: &mut Template, part: usize) -> Result<(), Refusal> {
    let range = with_its_line(movable(&template.parse()?, part)?);
    template.splice(vec![(range, String::new())]);
    Ok(())
}

/// Puts a copy just above a part, and gives its number. It gets its own ids and its own frame.
pub fn duplicate(template: &mut Template, part: usize) -> Result<usize, Refusal> {
    let document = template.parse()?;
    let node = movable(&document, part)?;
    let space = space_before(&template.text, node.range().start);
    let mut copy = template.text[node.range()].to_owned();
    let link = node
        .attribute("data-frame")
        .or_else(|| properties::own(node, "shape-inside"));
    let frame_id = link.and_then(|link| link.split_once('#')?.1.split(')').next());
    let frame = frame_id.and_then(|id| by_id(&document, id));
    let frame = frame.filter(|frame| {
        frame
            .parent()
            .is_some_and(|outer| xml::name(outer) == "defs")
    });
    let mut before = String::new();
    if let Some(frame) = frame {
        before = format!("{space}<defs>{}</defs>", &template.text[frame.range()]);
    }

    let mut new_ids = Vec::new();
    for id in node
        .descendants()
        .chain(frame)
        .filter_map(|inner| inner.attribute("id"))
    {
        let new = unused_id(&document, id, &new_ids);
        for (start, end) in [
            (" id=\"", "\""),
            (" id='", "'"),
            ("\"#", "\""),
            ("'#", "'"),
            ("(#", ")"),
        ] {
            for text in [&mut copy, &mut before] {
                *text = text.replace(&format!("{start}{id}{end}"), &format!("{start}{new}{end}"));
            }
        }
        new_ids.push(new);
    }
    let end = node.range().end;
    let start = end + before.len();
    let markup = format!("{before}{space}{copy}");
    template.splice(vec![(end..end, markup)]);
    template.part_from(start)
}

/// Moves a part among the layers, and gives its new number. It stays where it is on the card.
pub fn reorder(
    template: &mut Template,
    part: usize,
    parent: usize,
    before: Option<usize>,
) -> Result<usize, Refusal> {
    let document = template.parse()?;
    let (node, parent) = (movable(&document, part)?, element(&document, parent)?);
    let before = before
        .map(|before| element(&document, before))
        .transpose()?;
    let is_possible = is_holder(parent)
        && !parent.ancestors().any(|outer| outer == node)
        && before.is_none_or(|before| before.parent() == Some(parent));
    if !is_possible {
        return Err(Refusal::failed(
            "a part can only go into a group that is not inside it",
        ));
    }
    if before == Some(node) || (before.is_none() && parent.last_element_child() == Some(node)) {
        return Ok(part);
    }
    let changes_parent = node.parent() != Some(parent);
    let transform = changes_parent
        .then(|| Ok::<_, Refusal>(geometry::to_root(parent)?.inverse() * geometry::to_root(node)?))
        .transpose()?
        .filter(|new| geometry::transform(node).is_ok_and(|old| old != *new));

    let removed = with_its_line(node);
    let (inserted, offset) = insertion(parent, before, &template.text[node.range()]);
    let shift = if removed.start < inserted.0.start {
        removed.len()
    } else {
        0
    };
    let start = inserted.0.start + offset - shift;
    template.splice(vec![(removed, String::new()), inserted]);
    let part = template.part_from(start)?;
    if let Some(transform) = transform {
        let written = geometry::written_transform(transform);
        properties::set(template, part, "transform", written.as_deref())?;
    }
    Ok(part)
}

/// Puts parts into a new group in the order given, where the topmost was. It gives the group.
pub fn group(
    template: &mut Template,
    parts: &[usize],
    flow: Option<&str>,
) -> Result<usize, Refusal> {
    let document = template.parse()?;
    let nodes = parts.iter().map(|part| movable(&document, *part));
    let nodes = nodes.collect::<Result<Vec<_>, _>>()?;
    let top = nodes.iter().max_by_key(|node| node.range().start);
    let top = top.ok_or(Refusal::wrong("name the parts to group"))?;
    let is_repeated = (1..parts.len()).any(|at| parts[..at].contains(&parts[at]));
    if is_repeated || nodes.iter().any(|node| node.parent() != top.parent()) {
        return Err(Refusal::failed("choose parts that lie in the same group"));
    }
    let gap = number(new_parts::usual_size(&document) / 2.0);
    let (stem, settings) = match flow {
        None => ("group", String::new()),
        Some(flow @ ("column" | "row")) => {
            (flow, format!(r#" data-flow="{flow}" data-gap="{gap}""#))
        }
        Some(_) => return Err(Refusal::wrong("a flow is a column or a row")),
    };
    let space = space_before(&template.text, top.range().start);
    let mut markup = format!(r#"<g id="{}"{settings}>"#, unused_id(&document, stem, &[]));
    let mut splices = Vec::new();
    for node in &nodes {
        markup.extend([space, "  ", &template.text[node.range()]]);
        if node != top {
            splices.push((with_its_line(*node), String::new()));
        }
    }
    let start = top.range().start - splices.iter().map(|(range, _)| range.len()).sum::<usize>();
    splices.push((top.range(), format!("{markup}{space}</g>")));
    template.splice(splices);
    template.part_from(start)
}
