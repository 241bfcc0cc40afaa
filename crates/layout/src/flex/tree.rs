//! States a flow in taffy's terms, and reads back its boxes.

use taffy::prelude::{FromLength, auto, zero};
use taffy::{
    AlignContent, AlignItems, AvailableSpace, Baselines, FlexDirection, FlexWrap, LayoutInput,
    LayoutOutput, NodeId, Rect, Size, Style, TaffyTree,
};

use super::{Align, Child, Content, Flow, Justify, Measure, Placement};

/// The share by which a shape may miss the width of a frame, and still be meant to span it.
const SPAN_TOLERANCE: f32 = 0.01;
/// How much more readily growing art gives up room than text does.
const ART_SHRINK: f32 = 10_000.0;
/// Lengths are whole numbers of these parts of a unit.
const PARTS: f32 = 16_384.0;
const KNOWN_NODE: &str = "the tree made this node";

pub struct Tree<'f> {
    taffy: TaffyTree<&'f Content>,
    scale: f32,
    /// The flows that have no frame, but for the outermost.
    nested: Vec<NodeId>,
}

impl<'f> Tree<'f> {
    /// The boxes of a flow whose frames are `1 / scale` times as large as they say.
    pub fn place(flow: &'f Flow, scale: f32, measure: Measure) -> Placement {
        let mut tree = Self {
            taffy: TaffyTree::new(),
            scale,
            nested: Vec::new(),
        };
        tree.taffy.disable_rounding();
        let root = tree.add_flow(flow, Style::default(), None);
        let measure_leaf =
            |input: LayoutInput, _, content: Option<&mut &Content>, style: &Style| {
                measure_leaf(
                    input,
                    content.map(|content| *content),
                    style,
                    scale,
                    measure,
                )
            };
        let compute = |taffy: &mut TaffyTree<&Content>| {
            let done = taffy.compute_layout_with_measure(root, Size::max_content(), measure_leaf);
            done.expect(KNOWN_NODE);
        };
        compute(&mut tree.taffy);
        // taffy may take a nested flow's height at another width than the flow gets in the end.
        if tree.nested.iter().any(|flow| tree.is_too_short(*flow)) {
            tree.fix_widths();
            compute(&mut tree.taffy);
        }
        tree.placement(root, [0.0; 2])
    }

    fn is_too_short(&self, flow: NodeId) -> bool {
        let layout = |node| self.taffy.layout(node).expect(KNOWN_NODE);
        let room = layout(flow).size.height - layout(flow).padding.bottom;
        let mut children = taffy::TraversePartialTree::child_ids(&self.taffy, flow).map(layout);
        children.any(|child| {
            child.location.y < -1.0 / PARTS
                || child.location.y + child.size.height > room + 1.0 / PARTS
        })
    }

    /// Gives each nested flow the width that it has now.
    fn fix_widths(&mut self) {
        for flow in &self.nested {
            let mut style = self.taffy.style(*flow).expect(KNOWN_NODE).clone();
            let width = self.taffy.layout(*flow).expect(KNOWN_NODE).size.width;
            style.min_size.width = taffy::prelude::length(width);
            style.max_size.width = style.min_size.width;
            style.size.width = taffy::prelude::length(width);
            self.taffy.set_style(*flow, style).expect(KNOWN_NODE);
        }
    }

    /// Adds a flow to the style that it has as a child. `framed` is the nearest flow with a frame.
    fn add_flow(&mut self, flow: &'f Flow, as_child: Style, framed: Option<&Flow>) -> NodeId {
        let framed = if flow.frame.is_some() {
            Some(flow)
        } else {
            framed
        };
        let children = flow.children.iter();
        let children: Vec<_> = children
            .map(|child| self.add_child(child, flow, framed))
            .collect();
        let [top, right, bottom, left] = flow.padding_at(self.scale).map(length);
        let frame = flow.frame.map(|frame| frame.map(|side| side / self.scale));
        // Only a frame gives a column a height to wrap at.
        let wraps = flow.wraps && (flow.is_row || frame.is_some());
        let style = Style {
            flex_direction: match (flow.is_row, flow.is_reversed) {
                (true, false) => FlexDirection::Row,
                (true, true) => FlexDirection::RowReverse,
                (false, false) => FlexDirection::Column,
                (false, true) => FlexDirection::ColumnReverse,
            },
            flex_wrap: if wraps {
                FlexWrap::Wrap
            } else {
                FlexWrap::NoWrap
            },
            gap: size(flow.gap.map(length)),
            padding: Rect {
                left,
                right,
                top,
                bottom,
            },
            size: frame.map_or(Size::auto(), |frame| size(frame.map(length))),
            align_content: match flow.align {
                _ if !wraps => AlignContent::STRETCH,
                Some(Align::Centre) => AlignContent::CENTER,
                Some(Align::End) => AlignContent::END,
                Some(Align::Stretch) => AlignContent::STRETCH,
                Some(Align::Start | Align::Baseline) | None => AlignContent::START,
            },
            justify_content: match flow.justify {
                Justify::Start => AlignContent::FLEX_START,
                Justify::Centre => AlignContent::CENTER,
                Justify::End => AlignContent::FLEX_END,
                Justify::SpaceBetween => AlignContent::SPACE_BETWEEN,
                Justify::SpaceAround => AlignContent::SPACE_AROUND,
                Justify::SpaceEvenly => AlignContent::SPACE_EVENLY,
            },
            ..as_child
        };
        self.taffy
            .new_with_children(style, &children)
            .expect(KNOWN_NODE)
    }

    fn add_child(&mut self, child: &'f Child, parent: &Flow, framed: Option<&Flow>) -> NodeId {
        let align = child.align.or(parent.align);
        let (along, across) = if parent.is_row { (0, 1) } else { (1, 0) };
        let (grows, stretches) = (child.grow > 0.0, align == Some(Align::Stretch));
        let mut style = Style {
            flex_grow: child.grow,
            flex_shrink: 0.0,
            min_size: Size {
                width: zero(),
                height: zero(),
            },
            align_self: Some(match align {
                Some(Align::Start) => AlignItems::START,
                Some(Align::Centre) => AlignItems::CENTER,
                Some(Align::End) => AlignItems::END,
                Some(Align::Baseline) => AlignItems::BASELINE,
                Some(Align::Stretch) | None => AlignItems::STRETCH,
            }),
            ..Style::default()
        };
        match &child.content {
            Content::Rigid(own) => style.size = size(own.map(length)),
            Content::Resizable { size: own, least } => {
                let mut sides = own.map(length);
                if stretches {
                    sides[across] = auto();
                } else if !parent.is_row
                    && let Some(width) = framed.and_then(|framed| spanned_width(own[0], framed))
                {
                    sides[0] = length(width / self.scale);
                }
                style.size = size(sides);
                if grows {
                    let mut smallest = [zero(); 2];
                    smallest[along] = length(least / self.scale);
                    style.min_size = size(smallest);
                    style.flex_shrink = ART_SHRINK;
                }
            }
            Content::Line { .. } => {}
            Content::Paragraph { width, .. } => {
                if parent.is_row {
                    style.flex_shrink = 1.0;
                } else if !stretches {
                    style.max_size.width = length(width / self.scale);
                }
            }
            Content::Flow(flow) => {
                if flow.frame.is_none() && grows && holds_growing_art(flow, parent.is_row) {
                    style.flex_shrink = ART_SHRINK;
                } else if flow.frame.is_none() && parent.is_row {
                    style.flex_shrink = 1.0;
                    style.min_size.width = auto();
                }
                let node = self.add_flow(flow, style, framed);
                self.nested.extend(flow.frame.is_none().then_some(node));
                return node;
            }
        }
        self.taffy
            .new_leaf_with_context(style, &child.content)
            .expect(KNOWN_NODE)
    }

    fn placement(&self, node: NodeId, parent_start: [f32; 2]) -> Placement {
        let layout = self.taffy.layout(node).expect(KNOWN_NODE);
        let start = [
            parent_start[0] + layout.location.x,
            parent_start[1] + layout.location.y,
        ];
        let children = taffy::TraversePartialTree::child_ids(&self.taffy, node);
        Placement {
            start,
            size: [layout.size.width, layout.size.height],
            children: children.map(|child| self.placement(child, start)).collect(),
        }
    }
}

/// The width inside a frame's padding, if a shape such as a divider was drawn to span the frame.
fn spanned_width(width: f32, framed: &Flow) -> Option<f32> {
    let [outer, _] = framed.frame?;
    let inner = outer - framed.padding[1] - framed.padding[3];
    let spanning = inner * (1.0 - SPAN_TOLERANCE)..=outer * (1.0 + SPAN_TOLERANCE);
    spanning.contains(&width).then_some(inner)
}

/// Whether a flow can give up width, or else height, because art in it does.
fn holds_growing_art(flow: &Flow, is_width: bool) -> bool {
    flow.children.iter().any(|child| {
        let follows_flow = if flow.is_row == is_width {
            child.grow > 0.0
        } else {
            child.align.or(flow.align) == Some(Align::Stretch)
        };
        match &child.content {
            Content::Resizable { .. } => follows_flow,
            Content::Flow(inner) => follows_flow && holds_growing_art(inner, is_width),
            _ => false,
        }
    })
}

fn measure_leaf(
    input: LayoutInput,
    content: Option<&Content>,
    style: &Style,
    scale: f32,
    measure: Measure,
) -> LayoutOutput {
    let mut first_baseline = None;
    let content_size = |_, available: Size<AvailableSpace>| match content {
        Some(Content::Rigid(own) | Content::Resizable { size: own, .. }) => size(own.map(exact)),
        Some(Content::Line {
            size: own,
            baseline,
        }) => {
            first_baseline = Some(*baseline);
            size(own.map(exact))
        }
        Some(Content::Paragraph { key, width }) => {
            let widest = width / scale;
            let width = match (input.known_dimensions.width, available.width) {
                (Some(known), _) => known,
                (None, AvailableSpace::Definite(room)) => room.min(widest).max(0.0),
                (None, AvailableSpace::MaxContent | AvailableSpace::MinContent) => widest,
            };
            let text = measure(*key, width);
            first_baseline = Some(text.baseline);
            // A paragraph takes any width. A word that is too wide for it is found afterwards.
            let is_narrowest = available.width == AvailableSpace::MinContent;
            size([if is_narrowest { 0.0 } else { width }, text.height])
        }
        Some(Content::Flow(_)) | None => Size::ZERO,
    };
    let mut output = taffy::compute_leaf_layout(input, style, |_, _| 0.0, content_size);
    output.baselines = Baselines::from_first(first_baseline);
    output
}

fn size<T>([width, height]: [T; 2]) -> Size<T> {
    Size { width, height }
}

/// A length that adds up to the same in any order. Otherwise rounding can make a row wrap at the
/// very width that it asked for.
fn exact(length: f32) -> f32 {
    (length * PARTS).floor() / PARTS
}

fn length<T: FromLength>(length: f32) -> T {
    taffy::prelude::length(exact(length))
}
