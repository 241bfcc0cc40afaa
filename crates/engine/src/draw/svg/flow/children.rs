//! Reads a flow and its children into boxes for the layout layer.
//!
//! Every box is in the coordinates of the outermost flow.

use std::cell::RefCell;

use kurbo::{Affine, Rect};
use punchboard_layout::flex::{Child, Content, Flow, ParagraphSize};
use roxmltree::Node;

use super::bounds::{self, text_box};
use super::{FLOW, Flows, is_sample, settings, shapes};
use crate::draw::svg::text::TextBlock;
use crate::draw::svg::text::measure::TextMeasures;
use crate::draw::svg::{style, xml};

/// The elements of a [`Flow`].
pub struct FlowElement<'a> {
    /// From the coordinates inside this flow to those of the outermost one.
    pub to_root: Affine,
    /// One for each child of the `Flow`.
    pub children: Vec<ChildElement<'a>>,
    pub backdrops: Vec<Node<'a, 'a>>,
}

pub struct ChildElement<'a> {
    pub node: Node<'a, 'a>,
    pub kind: ChildKind<'a>,
}

/// What a child is, and the box that it was drawn in.
pub enum ChildKind<'a> {
    /// An empty element that grows, and so takes room but draws nothing.
    Spacer,
    Rigid(Rect),
    Resizable(Rect),
    /// Text that does not wrap, and the share of any spare width that goes to its left.
    Line(Rect, f64),
    /// The paragraph with this key.
    Paragraph(usize),
    Flow(FlowElement<'a>),
}

impl FlowElement<'_> {
    pub fn tallest_child(&self) -> f64 {
        let heights = self.children.iter().map(|child| match &child.kind {
            ChildKind::Rigid(drawn) | ChildKind::Resizable(drawn) => drawn.height(),
            ChildKind::Flow(inner) => inner.tallest_child(),
            _ => 0.0,
        });
        heights.fold(0.0, f64::max)
    }
}

/// A wrapped text, which is measured once at each width that the layout tries.
pub struct Paragraph<'e, 'a> {
    pub block: &'e TextBlock<'e, 'a>,
    /// From the text's coordinates to those of the outermost flow.
    to_root: Affine,
    measured: RefCell<Vec<(f32, TextMeasures)>>,
}

impl Paragraph<'_, '_> {
    /// A width of the outermost flow, in the text's own units.
    pub fn own_width(&self, width: f32) -> f32 {
        width / scales(self.to_root)[0]
    }

    pub fn size(&self, width: f32) -> ParagraphSize {
        let (text, [across, down]) = (self.measure(width), scales(self.to_root));
        // The flow shrinks as one, so a word is too wide even if its own text could shrink to fit.
        let own_scale = text.font_size / self.block.element.setting.font_size;
        let is_too_wide = text.overflows || own_scale < 1.0;
        let excess = (text.longest_line / own_scale - text.width).max(f32::EPSILON);
        ParagraphSize {
            height: text.height * down,
            baseline: text.baseline * down,
            excess: if is_too_wide { excess * across } else { 0.0 },
        }
    }

    /// Where the text lies when it is set at a width and not moved.
    pub fn drawn(&self, width: f32) -> Rect {
        self.to_root
            .transform_rect_bbox(text_box(&self.measure(width)))
    }

    fn measure(&self, width: f32) -> TextMeasures {
        let mut measured = self.measured.borrow_mut();
        if let Some((_, text)) = measured.iter().find(|(known, _)| *known == width) {
            return *text;
        }
        let text = self.block.measure(Some(self.own_width(width)));
        measured.push((width, text));
        text
    }
}

impl<'e, 'a> Flows<'_, 'e, 'a, '_> {
    /// Reads a flow, and adds the paragraphs in it to a list whose indices are their keys.
    pub(super) fn read_flow(
        &mut self,
        node: Node<'a, 'a>,
        to_root: Affine,
        paragraphs: &mut Vec<Paragraph<'e, 'a>>,
    ) -> (Flow, FlowElement<'a>) {
        let mut flow = self.settings(node, scales(to_root));
        flow.frame = self
            .frame_box(node)
            .map(|frame| size(to_root.transform_rect_bbox(frame)));
        let mut element = FlowElement {
            to_root,
            children: Vec::new(),
            backdrops: Vec::new(),
        };
        for child in node.children().filter(Node::is_element) {
            if is_sample(child) {
                self.preparer.replace(child.range(), String::new());
            } else if settings::is_backdrop(child) {
                element.backdrops.push(child);
            } else if !self.frame_ids.contains(&child.id()) {
                let grow = self.grow(child);
                let Some((content, kind)) = self.read_child(child, grow, to_root, paragraphs)
                else {
                    continue;
                };
                let align = self.own_alignment(child);
                flow.children.push(Child {
                    content,
                    grow,
                    align,
                });
                element.children.push(ChildElement { node: child, kind });
            }
        }
        if flow.children.is_empty() {
            for backdrop in element.backdrops.drain(..) {
                self.preparer.replace(backdrop.range(), String::new());
            }
        }
        (flow, element)
    }

    /// Reads one child. There is none for an element that takes no room.
    fn read_child(
        &mut self,
        node: Node<'a, 'a>,
        grow: f32,
        parent_to_root: Affine,
        paragraphs: &mut Vec<Paragraph<'e, 'a>>,
    ) -> Option<(Content, ChildKind<'a>)> {
        let declared = self.measurer().declared(node);
        if style::value(&declared, "display") == Some("none") {
            return None;
        }
        let to_root = parent_to_root * bounds::transform(&declared);
        let spacer = (grow > 0.0).then_some((Content::Rigid([0.0; 2]), ChildKind::Spacer));
        if node.has_attribute(FLOW) && self.is_laid_out_by_parent(node) {
            let (flow, element) = self.read_flow(node, to_root, paragraphs);
            if flow.children.is_empty() && flow.frame.is_none() {
                return spacer;
            }
            return Some((Content::Flow(flow), ChildKind::Flow(element)));
        }
        if let Some(block) = self
            .texts
            .get(&node.id())
            .filter(|_| shapes::is_upright(to_root))
        {
            return if block.is_empty() {
                spacer
            } else {
                Some(read_text(block, to_root, paragraphs))
            };
        }
        let Some(drawn) = self.measurer().bounds(node, parent_to_root) else {
            return spacer;
        };
        if !self.is_resizable(node) || !shapes::keeps_axes(to_root) {
            return Some((Content::Rigid(size(drawn)), ChildKind::Rigid(drawn)));
        }
        let least = if grow > 0.0 {
            self.length(node, "data-min-size")
        } else {
            None
        };
        let content = Content::Resizable {
            size: size(drawn),
            least: least.unwrap_or(0.0),
        };
        Some((content, ChildKind::Resizable(drawn)))
    }

    /// Whether an element can take another size without being distorted.
    fn is_resizable(&self, node: Node<'a, 'a>) -> bool {
        match xml::name(node) {
            "text" | "flowRoot" | "circle" => false,
            "use" => bounds::is_picture(node) || self.measurer().symbol_box(node).is_some(),
            _ => !node.has_attribute(FLOW),
        }
    }
}

fn read_text<'e, 'a>(
    block: &'e TextBlock<'e, 'a>,
    to_root: Affine,
    paragraphs: &mut Vec<Paragraph<'e, 'a>>,
) -> (Content, ChildKind<'a>) {
    let [across, down] = scales(to_root);
    if let Some(width) = block.own_width() {
        let (key, width) = (paragraphs.len(), width * across);
        let measured = RefCell::default();
        paragraphs.push(Paragraph {
            block,
            to_root,
            measured,
        });
        return (Content::Paragraph { key, width }, ChildKind::Paragraph(key));
    }
    let text = block.measure(None);
    let drawn = to_root.transform_rect_bbox(text_box(&text));
    let content = Content::Line {
        size: size(drawn),
        baseline: text.baseline * down,
    };
    (
        content,
        ChildKind::Line(drawn, block.share_before_anchor().into()),
    )
}

/// How many times an upright transform enlarges, across and down.
fn scales(transform: Affine) -> [f32; 2] {
    let [across, _, _, down, ..] = transform.as_coeffs();
    [across as f32, down as f32]
}

fn size(rect: Rect) -> [f32; 2] {
    [rect.width() as f32, rect.height() as f32]
}
