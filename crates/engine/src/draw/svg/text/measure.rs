//! Measures a text element without placing its glyphs.

use tiny_skia::Point;

use super::TextBlock;
use super::fit::Fitted;
use super::room::Room;

/// The box of a text's lines, in the element's own coordinates.
#[derive(Clone, Copy)]
pub struct TextMeasures {
    /// For wrapped text, the left of its column or its frame.
    pub left: f32,
    pub top: f32,
    /// For wrapped text, the width of its column or its frame.
    pub width: f32,
    pub height: f32,
    /// The length of its longest line.
    pub longest_line: f32,
    /// How far its first baseline lies below `top`.
    pub baseline: f32,
    /// The size of its first letters, after it has shrunk as far as it may and must.
    pub font_size: f32,
    pub overflows: bool,
}

impl TextBlock<'_, '_> {
    /// Where [`write_text`](crate::draw::svg::prepare::Preparer::write_text) would put the lines,
    /// given the same `width`.
    pub fn measure(&self, width: Option<f32>) -> TextMeasures {
        let column = self.element.setting.column(width);
        let room = column.as_ref().unwrap_or(&self.element.setting.room);
        let fitted = self.fitter().fit(room);
        let [left, top, right, bottom] = self.line_box(room, &fitted);
        let mut corners = [Point::from_xy(left, top), Point::from_xy(right, bottom)];
        let turn = self.element.setting.writing_mode.turn();
        turn.inspect(|turn| turn.map_points(&mut corners));
        let [a, b] = corners;

        let first_baseline = fitted.chunks.iter().find_map(|chunk| {
            let line = chunk.lines.first().filter(|_| turn.is_none())?;
            Some(line.baseline + chunk.lower - top)
        });
        let lines = fitted.chunks.iter().flat_map(|chunk| &chunk.lines);
        let height = (a.y - b.y).abs();
        TextMeasures {
            left: a.x.min(b.x),
            top: a.y.min(b.y),
            width: (a.x - b.x).abs(),
            height,
            longest_line: lines.map(|line| line.width).fold(0.0, f32::max),
            baseline: first_baseline.unwrap_or(height),
            font_size: self.element.setting.font_size * fitted.scale,
            overflows: fitted.overflow.is_some(),
        }
    }

    /// Whether it has nothing but white space.
    pub fn is_empty(&self) -> bool {
        let mut chunks = self.element.setting.content.chunks.iter();
        chunks.all(|chunk| chunk.styled.text.trim().is_empty())
    }

    /// The share of a line that lies left of its anchor, as for `text-anchor`.
    pub fn share_before_anchor(&self) -> f32 {
        self.fitter()
            .share_before(self.element.setting.content.chunks[0].anchor)
    }

    /// The width of its own `inline-size` or frame; none if it does not wrap or is vertical.
    pub fn own_width(&self) -> Option<f32> {
        match &self.element.setting.room {
            _ if self.element.setting.is_vertical() => None,
            Room::Line(_) => None,
            Room::Column(width) => Some(*width),
            Room::Frame(frame, _) => Some(frame.across.end - frame.across.start),
        }
    }

    /// The left, top, right and bottom of the lines, before vertical ones are turned.
    fn line_box(&self, room: &Room, fitted: &Fitted) -> [f32; 4] {
        let boxes = fitted.chunks.iter().flat_map(|chunk| {
            chunk.lines.iter().map(|line| {
                let (top, bottom) = (line.top() + chunk.lower, line.bottom() + chunk.lower);
                [line.room.start, top, line.room.end, bottom]
            })
        });
        let union = boxes.reduce(|a, b| {
            [
                a[0].min(b[0]),
                a[1].min(b[1]),
                a[2].max(b[2]),
                a[3].max(b[3]),
            ]
        });
        let start = &self.element.setting.content.chunks[0];
        let (x, y) = (start.x.unwrap_or(0.0), start.y.unwrap_or(0.0));
        let [left, top, right, bottom] = union.unwrap_or([x, y, x, y]);
        match room {
            Room::Line(_) => [left, top, right, bottom],
            Room::Column(width) => {
                let left = self.fitter().column_left(*width);
                [left, top, left + width, bottom]
            }
            Room::Frame(frame, _) => [frame.across.start, top, frame.across.end, bottom],
        }
    }
}
