//! A drawing with a size.

use std::sync::Arc;

use punchboard_base::units::{Rect, Size};

use crate::node::{Drawing, Node, Transform};

/// Something drawn, whose top left corner is the origin.
#[derive(Clone)]
pub struct Figure {
    pub size: Size,
    pub drawing: Arc<Drawing>,
}

impl Figure {
    /// The figure at its own size.
    pub fn node(&self) -> Node {
        Node::Shared(self.drawing.clone())
    }

    /// The figure as large as fits `frame`, in its middle.
    pub fn fitted(&self, frame: Rect) -> Node {
        let scale = self.size.scale_to_fit(frame.size());
        let Rect { x, y, .. } = (self.size * scale).around(frame.centre());
        Node::moved(
            Transform::from_row(
                scale as f32,
                0.0,
                0.0,
                scale as f32,
                x.to_scene(),
                y.to_scene(),
            ),
            vec![self.node()],
        )
    }

    /// The figure, so many times as large.
    pub fn scaled(&self, factor: f64) -> Self {
        let size = self.size * factor;
        Self {
            size,
            drawing: Drawing::new(vec![self.fitted(size.rect())]),
        }
    }

    /// The figure as large as fits `room`.
    pub fn within(&self, room: Size) -> Self {
        self.scaled(self.size.scale_to_fit(room))
    }
}
