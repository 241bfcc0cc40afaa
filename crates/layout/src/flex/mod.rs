//! Rows and columns of boxes, placed as CSS flexbox places them.
//!
//! Lengths are in any one unit. Pairs are across and then down.

#[cfg(test)]
mod tests;
mod tree;

use self::tree::Tree;

/// Halvings of the range of scales, which leave a step too small to see.
const SHRINK_STEPS: usize = 7;
/// The share of a length by which content may be too large, for the sake of rounding.
const TOLERANCE: f32 = 1e-4;

/// A row or a column.
#[derive(Clone, Debug, Default)]
pub struct Flow {
    pub is_row: bool,
    /// Whether the children run from the right or from the bottom.
    pub is_reversed: bool,
    /// Whether children that do not fit start another row or column.
    pub wraps: bool,
    pub gap: [f32; 2],
    /// Top, right, bottom and left.
    pub padding: [f32; 4],
    /// Without one, text and flows are stretched, and shapes keep their size at the start.
    pub align: Option<Align>,
    pub justify: Justify,
    /// The size of its frame. Without one it is as large as its content.
    pub frame: Option<[f32; 2]>,
    pub children: Vec<Child>,
}

/// Where a child lies at right angles to its flow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    Start,
    Centre,
    End,
    Stretch,
    Baseline,
}

/// Where the spare room along a flow goes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Justify {
    #[default]
    Start,
    Centre,
    End,
    SpaceBetween,
    SpaceAround,
    SpaceEvenly,
}

#[derive(Clone, Debug)]
pub struct Child {
    pub content: Content,
    /// Its share of the spare room along the flow.
    pub grow: f32,
    /// Its own alignment, in place of the flow's.
    pub align: Option<Align>,
}

#[derive(Clone, Debug)]
pub enum Content {
    /// Something that keeps its size, even in a larger box.
    Rigid([f32; 2]),
    /// Something that takes the size of its box. If it grows, it also gives up room that the others
    /// need, until it is only `least` long.
    Resizable {
        size: [f32; 2],
        least: f32,
    },
    /// Text that does not wrap.
    Line {
        size: [f32; 2],
        baseline: f32,
    },
    /// Text that wraps at this width, or at the room that it gets. It is measured by its `key`.
    Paragraph {
        key: usize,
        width: f32,
    },
    Flow(Flow),
}

/// A paragraph at one width.
#[derive(Clone, Copy, Debug)]
pub struct ParagraphSize {
    pub height: f32,
    /// How far the first baseline lies below the top.
    pub baseline: f32,
    /// By how much its longest word is too wide.
    pub excess: f32,
}

/// Measures the paragraph with a key at a width.
pub type Measure<'m> = &'m dyn Fn(usize, f32) -> ParagraphSize;

/// The box of a flow or of a child, from the top left corner of the outermost flow.
#[derive(Clone, Debug)]
pub struct Placement {
    pub start: [f32; 2],
    pub size: [f32; 2],
    /// One for each child of a flow.
    pub children: Vec<Placement>,
}

/// A flow in place. Its boxes are to be drawn at `scale` times their size and position.
#[derive(Clone, Debug)]
pub struct Layout {
    pub placement: Placement,
    pub scale: f32,
    /// By how much the content is too wide and too tall, once it is scaled.
    pub excess: [f32; 2],
}

impl Layout {
    pub fn fits(&self) -> bool {
        self.excess == [0.0; 2]
    }
}

impl Flow {
    /// Places the content as large as fits, down to `smallest` times its size.
    ///
    /// Frames, their padding and the widths at which text wraps keep their size as the rest
    /// shrinks.
    pub fn lay_out(&self, smallest: f32, measure: Measure) -> Layout {
        let whole = self.at_scale(1.0, measure);
        if whole.fits() || smallest >= 1.0 {
            return whole;
        }
        let mut best = self.at_scale(smallest, measure);
        if !best.fits() {
            return best;
        }
        let mut too_large = 1.0;
        for _ in 0..SHRINK_STEPS {
            let layout = self.at_scale((best.scale + too_large) / 2.0, measure);
            if layout.fits() {
                best = layout;
            } else {
                too_large = layout.scale;
            }
        }
        best
    }

    fn at_scale(&self, scale: f32, measure: Measure) -> Layout {
        let placement = Tree::place(self, scale, measure);
        let excess = self.excess(&placement, scale, measure);
        Layout {
            placement,
            scale,
            excess: excess.map(|excess| excess * scale),
        }
    }

    /// The padding in the units of a layout at a scale.
    pub fn padding_at(&self, scale: f32) -> [f32; 4] {
        match self.frame {
            Some(_) => self.padding.map(|side| side / scale),
            None => self.padding,
        }
    }

    /// The most by which anything in this flow is larger than its room, across and down.
    fn excess(&self, placement: &Placement, scale: f32, measure: Measure) -> [f32; 2] {
        let [top, right, bottom, left] = self.padding_at(scale);
        let mut excess = [(0, left, right), (1, top, bottom)].map(|(axis, before, after)| {
            let mut start = placement.start[axis] + before;
            let mut end = placement.start[axis] + placement.size[axis] - after;
            let room = end - start;
            for child in &placement.children {
                start = start.min(child.start[axis]);
                end = end.max(child.start[axis] + child.size[axis]);
            }
            beyond(end - start, room)
        });
        for (child, placed) in self.children.iter().zip(&placement.children) {
            let inner = match &child.content {
                Content::Rigid(size) | Content::Line { size, .. } => {
                    [0, 1].map(|axis| beyond(size[axis], placed.size[axis]))
                }
                Content::Resizable { .. } => [0.0; 2],
                Content::Paragraph { key, .. } => {
                    let text = measure(*key, placed.size[0]);
                    [text.excess, beyond(text.height, placed.size[1])]
                }
                Content::Flow(flow) => flow.excess(placed, scale, measure),
            };
            excess = [0, 1].map(|axis| excess[axis].max(inner[axis]));
        }
        excess
    }
}

/// By how much a length is greater than its room, or 0 if only by rounding.
fn beyond(length: f32, room: f32) -> f32 {
    if length - room > TOLERANCE * length.max(5.0) {
        length - room
    } else {
        0.0
    }
}
