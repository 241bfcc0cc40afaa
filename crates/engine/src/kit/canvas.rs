//! The area that the opening pages are designed in, which is scaled to suit the paper.

use punchboard_base::units::{Length, Rect, Rotation, Size, mm};
use punchboard_impose::Print;
use punchboard_layout::block::Block;
use punchboard_scene::node::Node;

/// A design may count on this much room, and is never given more than the largest.
const SMALLEST: Size = Size::new(mm(186.0), mm(254.0));
const LARGEST: Size = Size::new(mm(192.0), mm(290.0));

pub struct Canvas {
    pub size: Size,
    pub scale: f64,
    area: Rect,
    /// On a landscape page the design lies on its side.
    rotation: Rotation,
}

fn margin(print: &Print) -> Length {
    printer_margin(print).max(print.upright_paper().w / 17.5)
}

fn printer_margin(print: &Print) -> Length {
    print.printable().x.max(print.printable().y)
}

impl Canvas {
    pub fn new(print: &Print) -> Self {
        Self::within(print.paper.rect().grown(-margin(print)))
    }

    /// The canvas of a back page, which stays inside the margin once the back offset moves it.
    pub fn on_back(print: &Print) -> Self {
        let offset = print.back_offset.x.abs().max(print.back_offset.y.abs());
        let offset = offset + print.skew_reach().w.max(print.skew_reach().h);
        let page = print.paper.rect();
        // Tiny paper with a large offset keeps some room, at the cost of its margin.
        let margin = margin(print)
            .max(printer_margin(print) + offset)
            .min(page.w.min(page.h) * 0.45);
        Self::within(page.grown(-margin))
    }

    fn within(area: Rect) -> Self {
        let rotation = if area.w > area.h {
            Rotation::R270
        } else {
            Rotation::R0
        };
        let room = rotation.apply(area.size());
        let scale = SMALLEST.scale_to_fit(room);
        let size = Size::new(
            (room.w / scale).min(LARGEST.w),
            (room.h / scale).min(LARGEST.h),
        );
        Self {
            size,
            scale,
            area,
            rotation,
        }
    }

    /// Scales a design and places it on the page.
    pub fn place(&self, design: Block) -> Vec<Node> {
        let design = Block::new(self.size, design.nodes).scaled(self.scale);
        vec![design.around(self.area.centre(), self.rotation)]
    }
}
