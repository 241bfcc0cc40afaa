//! Flows: groups whose children are placed one after another by their measured boxes.
//!
//! A flow is laid out before the skeleton is parsed. Each child stays as it was written, inside a
//! group that moves it. Those moves are inserts, like glyphs, so faces that are laid out
//! differently still share a skeleton.

mod bounds;
mod children;
mod place;
mod placement;
mod settings;
mod shapes;
mod stretch;

use kurbo::{Affine, Point, Rect};
use punchboard_base::diagnostic::{Code, Diagnostic, did_you_mean};
use punchboard_layout::flex::Layout;
use roxmltree::{Node, NodeId};
use rustc_hash::{FxHashMap, FxHashSet};

use self::children::{FlowElement, Paragraph};
pub use self::placement::{Placement, placement_index};
use super::prepare::Preparer;
use super::skeleton::Insert;
use super::text::TextBlock;
use super::xml;

pub const FLOW: &str = "data-flow";
/// No flow shrinks further than this, whatever its `data-min-size`.
const LEAST_SCALE: f32 = 0.01;

/// The state of laying out all the flows of one document.
struct Flows<'f, 'e, 'a, 'p> {
    preparer: &'f mut Preparer<'a, 'p>,
    texts: &'e FxHashMap<NodeId, TextBlock<'e, 'a>>,
    /// The frame of each flow that has one.
    frames: FxHashMap<NodeId, Node<'a, 'a>>,
    /// The elements that are some flow's frame, which take no room in a flow.
    frame_ids: FxHashSet<NodeId>,
    /// The box of each flow that has been laid out, in its own coordinates.
    finished: FxHashMap<NodeId, Rect>,
    /// The width at which each paragraph is to be set.
    widths: FxHashMap<NodeId, f32>,
    /// The flows whose content may lie anywhere: it overflows, or is allowed to.
    unchecked: FxHashSet<NodeId>,
    /// Each backdrop that was written after content, and the element that it must go before.
    late_backdrops: Vec<(Node<'a, 'a>, Node<'a, 'a>)>,
}

impl<'a> Preparer<'a, '_> {
    /// Lays out a document's flows, and sets all of its texts, which they need to measure.
    pub fn lay_out_flows(&mut self, flows: &[Node<'a, 'a>], texts: &[Node<'a, 'a>]) {
        let mut elements = Vec::with_capacity(texts.len());
        for node in texts {
            match self.unless_sample(*node, |preparer| preparer.read_text(*node)) {
                Some(element) => elements.push(element),
                None => self.replace(node.range(), String::new()),
            }
        }
        let mut blocks = FxHashMap::default();
        for element in &elements {
            let block = self.unless_sample(element.node, |preparer| preparer.shape_text(element));
            blocks.insert(element.node.id(), block);
        }

        let mut state = Flows {
            preparer: self,
            texts: &blocks,
            frames: FxHashMap::default(),
            frame_ids: FxHashSet::default(),
            finished: FxHashMap::default(),
            widths: FxHashMap::default(),
            unchecked: FxHashSet::default(),
            late_backdrops: Vec::new(),
        };
        let drawn = flows.iter().copied().filter(|flow| state.is_drawn(*flow));
        let drawn: Vec<_> = drawn.collect();
        drawn.iter().for_each(|flow| state.find_frame(*flow));
        // A flow inside another's child goes first, since it gives that child its size.
        for flow in drawn.into_iter().rev() {
            if !state.is_laid_out_by_parent(flow) {
                state.lay_out(flow);
            }
        }
        for element in elements
            .iter()
            .filter(|element| !is_in_sample(element.node))
        {
            state.write_text(&blocks[&element.node.id()]);
        }
        for (backdrop, first) in std::mem::take(&mut state.late_backdrops).into_iter().rev() {
            state.preparer.edits.move_before(
                state.preparer.source,
                backdrop.range(),
                first.range().start,
            );
        }
        self.edits.sort();
    }

    /// Runs a step on an element. If that is a sample which is not printed, its problems are
    /// dropped.
    fn unless_sample<T>(&mut self, node: Node, step: impl FnOnce(&mut Self) -> T) -> T {
        if !is_in_sample(node) {
            return step(self);
        }
        let before = std::mem::take(self.problems);
        let result = step(self);
        *self.problems = before;
        result
    }
}

/// Whether an element stands in for one that a `data-if` or a `data-for` left out. It only says
/// where its flow was drawn.
fn is_sample(node: Node) -> bool {
    node.has_attribute("data-sample") && node.parent().is_some_and(|flow| flow.has_attribute(FLOW))
}

pub fn is_in_sample(node: Node) -> bool {
    node.ancestors().any(is_sample)
}

impl<'e, 'a> Flows<'_, 'e, 'a, '_> {
    fn is_drawn(&mut self, flow: Node<'a, 'a>) -> bool {
        if is_in_sample(flow) || self.style(flow).hidden {
            return false;
        }
        if !matches!(xml::name(flow), "g" | "a") {
            let fault = format!("a `{}` cannot be a flow", flow.tag_name().name());
            self.refuse(
                flow,
                FLOW,
                fault,
                "put data-flow on a `g` round the elements".into(),
            );
            return false;
        }
        true
    }

    fn find_frame(&mut self, flow: Node<'a, 'a>) {
        let Some(link) = settings::value(flow, "data-frame") else {
            return;
        };
        let id = link.trim_start_matches("url(").trim_end_matches(')');
        let id = id.trim_start_matches('#');
        // A loop repeats a frame with its id, so the one beside the flow is looked for first.
        let mut nearby = flow.ancestors().take(2).flat_map(|outer| outer.children());
        let frame = nearby.find(|node| node.attribute("id") == Some(id));
        let frame = frame.or_else(|| self.preparer.ids().get(id).copied());
        let has_area = |frame: &Node<'a, 'a>| {
            let bounds = self.measurer().even_if_hidden(*frame, Affine::IDENTITY);
            bounds.is_some_and(|bounds| bounds.area() > 0.0)
        };
        if let Some(frame) = frame.filter(has_area) {
            self.frames.insert(flow.id(), frame);
            self.frame_ids.insert(frame.id());
            return;
        }
        let others = self
            .preparer
            .ids()
            .keys()
            .copied()
            .filter(|other| *other != id);
        let hint = did_you_mean(id, others).filter(|_| frame.is_none());
        let hint = hint.unwrap_or("give that id to a rect with a width and a height".into());
        let fault = format!("this flow's frame `#{id}` is missing or has no area");
        self.refuse(flow, "data-frame", fault, hint);
        self.unchecked.insert(flow.id());
    }

    /// The box of a flow's frame, in the flow's coordinates.
    fn frame_box(&self, flow: Node<'a, 'a>) -> Option<Rect> {
        let frame = *self.frames.get(&flow.id())?;
        let measurer = self.measurer();
        // A frame in `defs` has no place on the page. Like a clip, it moves with what refers to it.
        let to_flow = match frame.ancestors().any(|outer| xml::name(outer) == "defs") {
            true => Affine::IDENTITY,
            false => measurer.to_page(flow).inverse() * measurer.to_page(frame.parent()?),
        };
        measurer
            .even_if_hidden(frame, to_flow)
            .filter(Rect::is_finite)
    }

    /// Whether a flow is a part of its parent's layout. One that is turned is placed as a whole.
    fn is_laid_out_by_parent(&self, flow: Node<'a, 'a>) -> bool {
        let is_in_flow = flow
            .parent()
            .is_some_and(|parent| parent.has_attribute(FLOW));
        is_in_flow
            && matches!(xml::name(flow), "g" | "a")
            && !settings::is_backdrop(flow)
            && shapes::is_upright(self.measurer().own_transform(flow))
    }

    fn lay_out(&mut self, node: Node<'a, 'a>) {
        let mut paragraphs = Vec::new();
        let (flow, element) = self.read_flow(node, Affine::IDENTITY, &mut paragraphs);
        let smallest = self.smallest_scale(node, &element).max(LEAST_SCALE);
        let layout = flow.lay_out(smallest, &|key, width| paragraphs[key].size(width));

        let origin = match self.frame_box(node) {
            Some(frame) => frame.origin(),
            None => self.drawn_start(node, flow.padding),
        };
        let bounds = self.place_root(&flow, &element, &layout, &paragraphs, origin);
        if let Some(bounds) = bounds {
            self.finished.insert(node.id(), bounds);
        }
        let is_finite = bounds.is_none_or(|bounds| bounds.is_finite());
        if node.attribute("data-overflow") == Some("allow") {
            self.unchecked.insert(node.id());
        } else if !layout.fits() || !is_finite {
            self.report_overflow(node, &layout, &paragraphs);
        }
    }

    /// The top left corner of a flow without a frame: that of its backdrop, or else the one that
    /// leaves its content where it was drawn.
    fn drawn_start(&self, flow: Node<'a, 'a>, [top, _, _, left]: [f32; 4]) -> Point {
        let measurer = self.measurer().with_empty_elements();
        let drawn = |are_backdrops: bool| {
            let children = flow
                .children()
                .filter(|child| settings::is_backdrop(*child) == are_backdrops);
            let boxes = children.filter_map(|child| measurer.bounds(child, Affine::IDENTITY));
            boxes
                .reduce(|a, b| a.union(b))
                .map(|bounds| bounds.origin())
        };
        let padded = || drawn(false).map(|start| start - (f64::from(left), f64::from(top)));
        drawn(true).or_else(padded).unwrap_or_default()
    }

    /// The scale at which the first text reaches its `data-min-size`, or that of a flow round it.
    /// In a flow without text, the least size is that of the tallest child.
    fn smallest_scale(&mut self, flow: Node<'a, 'a>, element: &FlowElement) -> f32 {
        let texts = self.texts;
        let blocks = flow.descendants().filter_map(|node| texts.get(&node.id()));
        let mut blocks = blocks
            .filter(|block| !block.is_empty() && !is_in_sample(block.element.node))
            .peekable();
        if blocks.peek().is_none() {
            let least = self.length(flow, "data-min-size");
            return least.map_or(1.0, |least| least / element.tallest_child() as f32);
        }
        let mut smallest = None;
        for block in blocks {
            let text = block.element;
            let mut flows = text
                .node
                .ancestors()
                .filter(|outer| outer.has_attribute(FLOW));
            let inherited = || flows.find_map(|outer| self.length(outer, "data-min-size"));
            if let Some(least) = text.setting.smallest_size.or_else(inherited) {
                let has_shrunk = text.setting.smallest_size.is_some() && !text.setting.wraps();
                let size = if has_shrunk {
                    block.measure(None).font_size
                } else {
                    text.setting.font_size
                };
                smallest = Some((least / size).max(smallest.unwrap_or(0.0)));
            }
        }
        smallest.unwrap_or(1.0)
    }

    fn report_overflow(&mut self, flow: Node<'a, 'a>, layout: &Layout, paragraphs: &[Paragraph]) {
        self.unchecked.insert(flow.id());
        let [wide, tall] = layout.excess;
        let overflows = |paragraph: &Paragraph| {
            let width = self.widths.get(&paragraph.block.element.node.id());
            paragraph.block.measure(width.copied()).overflows
        };
        // A word that is too wide is reported by its own text.
        if tall == 0.0 && paragraphs.iter().any(overflows) {
            return;
        }
        let (direction, excess) = if tall > 0.0 {
            ("tall", tall)
        } else {
            ("wide", wide)
        };
        let shrink = match flow
            .descendants()
            .any(|node| node.has_attribute("data-min-size"))
        {
            true => "lower the data-min-size",
            false => "let it shrink with data-min-size",
        };
        let error = Diagnostic::error(
            Code::Overflow,
            &self.preparer.span(flow),
            format!("the content of this flow is too {direction} for its frame"),
            format!("shorten it, give it more room, or {shrink}"),
        );
        let label = format!("it needs {:.1} more units of the viewBox", excess.max(0.1));
        self.preparer.problems.push(error.label(label));
    }

    fn write_text(&mut self, block: &TextBlock<'e, 'a>) {
        let (node, first_insert) = (block.element.node, self.preparer.inserts.len());
        self.preparer
            .write_text(block, self.widths.get(&node.id()).copied());
        if !node
            .ancestors()
            .any(|outer| self.unchecked.contains(&outer.id()))
        {
            return;
        }
        // Glyphs without an origin are not held to the preflight checks.
        for insert in &mut self.preparer.inserts[first_insert..] {
            if let Insert::Runs(runs) = insert {
                runs.iter_mut().for_each(|run| run.text.origin = None);
            }
        }
    }
}
