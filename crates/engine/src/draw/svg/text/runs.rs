//! Glyphs that wait for the paint that usvg works out for their placeholder.

use std::sync::Arc;

use punchboard_layout::text::format::{TextFormat, Upright};
use punchboard_layout::text::placed::PlacedGlyphs;
use punchboard_layout::text::synthesis::Synthesis;
use punchboard_scene::colour_glyph;
use punchboard_scene::node::{FillRule, Node, Path, Shape, Text};
use tiny_skia::{PathBuilder, Point, Rect, Transform};

/// The thickness of an underline, in ems.
const RULE_THICKNESS: f32 = 0.055;

/// Glyphs without paint.
#[derive(Clone)]
pub struct GlyphRun {
    pub text: Box<Text>,
    synthesis: Synthesis,
    /// What turns the glyphs to lie along a vertical line.
    turn: Option<Transform>,
    /// Underlines and the like, in their final place.
    rules: Option<Path>,
}

impl GlyphRun {
    /// `turn` takes a vertical line onto the page.
    pub(super) fn new(
        placed: PlacedGlyphs,
        format: &TextFormat,
        decoration: &str,
        mut turn: Option<Transform>,
    ) -> Self {
        let rules = turned(rules(&placed, format, decoration), turn);
        let mut text = placed.text;
        let mut synthesis = Synthesis::of(format.chain.variant, &text.font);
        if let Some(turn) = turn.take_if(|_| placed.is_upright) {
            let mut start = Point::from_xy(text.x, text.y);
            turn.map_point(&mut start);
            (text.x, text.y) = (start.x, start.y);
            // A slant would lean the whole column.
            synthesis = synthesis.without_slant();
        }
        Self {
            text,
            synthesis,
            turn,
            rules,
        }
    }

    pub fn has_colour_glyphs(&self) -> bool {
        colour_glyph::has_any(&self.text)
    }

    fn in_place(&self, node: Node) -> Node {
        match self.turn {
            Some(turn) => Node::moved(turn, vec![node]),
            None => node,
        }
    }
}

/// The lines under, over and through a run.
fn rules(run: &PlacedGlyphs, format: &TextFormat, decoration: &str) -> Option<Path> {
    if decoration.is_empty() {
        return None;
    }
    let (text, width) = (&run.text, run.width);
    let (above, below) = format.reach();
    let middle = (above - below) / 2.0 / format.size;
    let baseline = match run.is_upright {
        true => text.y + middle * text.size,
        false => text.y,
    };
    // Upright characters fill the line's whole width, so the underline runs beside them.
    let underline = match format.upright {
        Upright::Nothing => -0.1,
        _ => middle - 0.5,
    };
    let heights = [
        ("underline", underline),
        ("line-through", text.font.x_height * 0.6),
        ("overline", text.font.ascent),
    ];
    let mut path = PathBuilder::default();
    for (_, height) in heights.iter().filter(|(name, _)| decoration.contains(name)) {
        let top = baseline - height * text.size;
        path.push_rect(Rect::from_xywh(
            text.x,
            top,
            width,
            RULE_THICKNESS * text.size,
        )?);
    }
    path.finish()
}

fn turned(path: Option<Path>, turn: Option<Transform>) -> Option<Path> {
    match turn {
        Some(turn) => path?.transform(turn),
        None => path,
    }
}

/// The shape of the glyphs and their rules.
pub(super) fn outline(runs: &[GlyphRun]) -> Option<Path> {
    let mut path = PathBuilder::new();
    for run in runs {
        let glyphs = turned(run.text.outline(), run.turn);
        let colour_glyphs = turned(colour_glyph::corners(&run.text), run.turn);
        glyphs
            .iter()
            .chain(&colour_glyphs)
            .chain(&run.rules)
            .for_each(|part| path.push_path(part));
    }
    path.finish()
}

/// Paints glyphs as the shapes that stood for them were.
///
/// Only plain colours go on real text, and only once: the rest is drawn as outlines, so that no
/// word is found twice.
pub fn paint_runs(runs: Vec<GlyphRun>, shapes: &[Shape], nodes: &mut Vec<Node>) {
    let is_bare = |run: &GlyphRun| run.turn.is_none() && run.rules.is_none();
    if let [shape] = shapes
        && shape.has_plain_colours()
        && runs.iter().all(is_bare)
    {
        // This is the usual case, and needs no copy of the glyphs.
        let paint = |run: GlyphRun| {
            run.synthesis
                .paint(run.text, shape.fill.clone(), shape.stroke.clone())
        };
        return nodes.extend(runs.into_iter().map(paint));
    }
    let as_text = shapes.iter().rposition(Shape::has_plain_colours);
    nodes.reserve(runs.len());
    for (at, shape) in shapes.iter().enumerate() {
        if !shape.has_plain_colours() {
            nodes.push(Node::Shape(Arc::new(shape.clone())));
            continue;
        }
        let painted = |path| {
            Node::Shape(Arc::new(Shape {
                path,
                rule: FillRule::Winding,
                ..shape.clone()
            }))
        };
        for run in &runs {
            let glyphs = if as_text == Some(at) {
                let (fill, stroke) = (shape.fill.clone(), shape.stroke.clone());
                Some(run.synthesis.paint(run.text.clone(), fill, stroke))
            } else {
                let outline = run.text.outline();
                outline.map(|outline| run.synthesis.slant(painted(outline), run.text.y))
            };
            nodes.extend(glyphs.map(|glyphs| run.in_place(glyphs)));
            nodes.extend(run.rules.clone().map(painted));
        }
    }
    if as_text.is_none() {
        let invisible = |run: &GlyphRun| run.in_place(Node::Text(run.text.clone()));
        nodes.extend(runs.iter().map(invisible));
        for run in runs.iter().filter(|_| !shapes.is_empty()) {
            nodes.extend(colour_glyph::drawings(&run.text).map(|glyph| run.in_place(glyph)));
        }
    }
}
