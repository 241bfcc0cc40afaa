//! The words of a drawing, so that the page can search them and lay them over its picture.

use punchboard_base::number::rounded;
use punchboard_scene::node::{Node, Text, Transform};
use serde::Serialize;

/// A gap of more than so many ems is a space.
const SPACE: f32 = 0.12;
/// A gap of more than so many ems parts two columns.
const COLUMN_GAP: f32 = 1.5;

/// Words on one baseline. Its measures are millimetres.
#[derive(Clone, Serialize)]
pub struct Line {
    text: String,
    x: f32,
    baseline: f32,
    width: f32,
    size: f32,
}

/// The lines in the order in which they are painted.
pub fn lines(nodes: &[Node]) -> Vec<Line> {
    let mut lines = Vec::new();
    collect(nodes, Transform::identity(), &mut lines);
    for line in &mut lines {
        for measure in [
            &mut line.x,
            &mut line.baseline,
            &mut line.width,
            &mut line.size,
        ] {
            *measure = rounded(*measure, 2);
        }
    }
    lines
}

/// All the words, with a space between lines.
pub fn text(nodes: &[Node]) -> String {
    let lines = lines(nodes);
    let words = lines.iter().flat_map(|line| line.text.split_whitespace());
    words.collect::<Vec<_>>().join(" ")
}

fn collect(nodes: &[Node], to_page: Transform, lines: &mut Vec<Line>) {
    for node in nodes {
        match node {
            Node::Group(group) => {
                collect(&group.children, to_page.pre_concat(group.transform), lines);
            }
            Node::Shared(drawing) => collect(&drawing.nodes, to_page, lines),
            Node::Text(text) => add(line_of(text, to_page), lines),
            Node::Shape(_) | Node::Image(_) => {}
        }
    }
}

fn line_of(text: &Text, to_page: Transform) -> Line {
    let ends = text.glyphs.iter();
    let ends = ends.map(|glyph| glyph.x + text.font.measures(glyph.id).advance);
    let size = text.size * to_page.sx.hypot(to_page.ky);
    Line {
        text: text.text.clone(),
        x: to_page.sx * text.x + to_page.kx * text.y + to_page.tx,
        baseline: to_page.ky * text.x + to_page.sy * text.y + to_page.ty,
        width: ends.fold(0.0, f32::max) * size,
        size,
    }
}

/// Adds a run of words, to the last line if it goes on from there.
fn add(run: Line, lines: &mut Vec<Line>) {
    if let Some(last) = lines.last_mut() {
        let gap = (run.x - last.x - last.width) / last.size;
        let is_level = (run.baseline - last.baseline).abs() < last.size / 2.0;
        if is_level && (-0.5..COLUMN_GAP).contains(&gap) {
            if gap > SPACE && !last.text.ends_with(' ') {
                last.text.push(' ');
            }
            last.text += &run.text;
            last.width = run.x + run.width - last.x;
            return;
        }
    }
    lines.push(run);
}
