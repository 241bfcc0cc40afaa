//! Fits a text element into its frame or its width, shrinking it if it may.

use punchboard_layout::text::Align;
use punchboard_layout::text::lines::{Placed, TextLine};
use punchboard_layout::text::shaped::ShapedText;

use super::content::Chunk;
use super::frame::Frame;

/// Halvings of the range of sizes, which leave a step too small to see.
const SHRINK_STEPS: usize = 7;
/// The starting heights tried in a frame that is no rectangle.
const START_STEPS: usize = 24;

/// What bounds a text.
pub enum Room {
    /// Lines end only where the text says, and are at most this wide.
    Line(f32),
    /// Lines wrap at this width.
    Column(f32),
    /// Lines wrap in a frame, and this share of the spare height lies above them.
    Frame(Frame, f32),
}

/// Text in place, and what is wrong if it does not fit.
pub struct Fitted {
    pub placed: Vec<Placed>,
    pub overflow: Option<Overflow>,
}

/// By how many user units text is too large.
#[derive(Clone, Copy)]
pub enum Overflow {
    Wide(f32),
    Tall(f32),
}

/// The lines of one chunk, and how far down they move.
type ChunkLines = (Vec<TextLine>, f32);

pub struct Fitter<'a> {
    pub chunks: &'a [Chunk],
    pub shaped_chunks: &'a [ShapedText<'a>],
    pub room: &'a Room,
    pub align: Align,
    pub rtl: bool,
}

impl Fitter<'_> {
    /// Sets the text as large as fits, down to `smallest` times its size.
    pub fn fit(&self, smallest: f32) -> Fitted {
        let attempt = |scale| {
            let (settings, overflow) = self.set(scale);
            (scale, settings, overflow)
        };
        let mut best = attempt(1.0);
        if best.2.is_some() && smallest < 1.0 {
            best = attempt(smallest);
            let mut too_large = 1.0;
            for _ in 0..if best.2.is_none() { SHRINK_STEPS } else { 0 } {
                match attempt((best.0 + too_large) / 2.0) {
                    fitting @ (.., None) => best = fitting,
                    (scale, ..) => too_large = scale,
                }
            }
        }
        let (scale, settings, overflow) = best;
        let mut placed = Vec::new();
        for ((shaped, chunk), (rows, lower)) in
            self.shaped_chunks.iter().zip(self.chunks).zip(settings)
        {
            let align = if matches!(self.room, Room::Line(_)) {
                chunk.anchor
            } else {
                self.align
            };
            rows.iter()
                .for_each(|row| shaped.place(row, scale, align, lower, &mut placed));
        }
        Fitted { placed, overflow }
    }

    fn set(&self, scale: f32) -> (Vec<ChunkLines>, Option<Overflow>) {
        let (shaped, chunk) = (&self.shaped_chunks[0], &self.chunks[0]);
        match self.room {
            Room::Line(widest) => {
                let settings = self.free_lines(scale);
                let excess = settings
                    .iter()
                    .flat_map(|(rows, _)| rows)
                    .map(|row| row.width - widest)
                    .fold(0.0, f32::max);
                (settings, (excess > 0.0).then_some(Overflow::Wide(excess)))
            }
            Room::Column(width) => {
                let left =
                    chunk.x.unwrap_or(0.0) + chunk.dx - width * self.share_before(chunk.anchor);
                let rows = shaped.rows(scale, 0.0, &|_, _| left..left + width);
                let lower = chunk.y.unwrap_or(0.0) + chunk.dy
                    - rows.first().map_or(0.0, |row| row.baseline);
                let overflow = too_wide(&rows);
                (vec![(rows, lower)], overflow)
            }
            Room::Frame(frame, share) => {
                let (setting, overflow) = framed(shaped, frame, *share, scale);
                (vec![setting], overflow)
            }
        }
    }

    /// Each chunk at its anchor.
    fn free_lines(&self, scale: f32) -> Vec<ChunkLines> {
        let (mut next_x, mut baseline) = (0.0, 0.0);
        let set = |(shaped, chunk): (&ShapedText, &Chunk)| {
            let x = chunk.x.unwrap_or(next_x) + chunk.dx;
            let mut rows = shaped.rows(scale, 0.0, &|_, _| 0.0..f32::INFINITY);
            for row in &mut rows {
                let left = x - row.width * self.share_before(chunk.anchor);
                next_x = left + row.width;
                row.room = left..next_x;
            }
            let y = chunk.y.unwrap_or(baseline) + chunk.dy;
            let lower = y - rows.first().map_or(0.0, |row| row.baseline);
            baseline = rows.last().map_or(y, |row| row.baseline + lower);
            (rows, lower)
        };
        self.shaped_chunks
            .iter()
            .zip(self.chunks)
            .map(set)
            .collect()
    }

    /// The share of a width that lies left of its anchor.
    fn share_before(&self, anchor: Align) -> f32 {
        match (anchor, self.rtl) {
            (Align::Centre, _) => 0.5,
            (Align::End, false) | (Align::Start, true) => 1.0,
            _ => 0.0,
        }
    }
}

fn framed(
    shaped: &ShapedText,
    frame: &Frame,
    share: f32,
    scale: f32,
) -> (ChunkLines, Option<Overflow>) {
    // The leading under the last line holds no ink, so it may hang out of the frame.
    let leading = shaped.formats.last().map_or(0.0, |format| {
        (format.line_height - format.size).max(0.0) / 2.0 * scale
    });
    let from = |top: f32| {
        let rows = shaped.rows(scale, top, &|top, bottom| frame.room(top, bottom));
        let last = rows.iter().rfind(|row| row.width > 0.0);
        let spare = frame.bottom - last.map_or(top, |row| row.baseline + row.below);
        let overflow = too_wide(&rows)
            .or((spare + leading < -1e-3).then_some(Overflow::Tall(-spare - leading)));
        (rows, spare, overflow)
    };
    if frame.is_rectangle() {
        let (rows, spare, overflow) = from(frame.top);
        return ((rows, spare * share), overflow);
    }
    let starts =
        (0..START_STEPS).map(|step| (frame.bottom - frame.top) * step as f32 / START_STEPS as f32);
    let tries = starts.map(|above| (above, from(frame.top + above)));
    let miss = |(above, (_, spare, _)): &(f32, (Vec<TextLine>, f32, _))| {
        (above - (above + spare) * share).abs()
    };
    let best = tries
        .filter(|(_, (.., overflow))| overflow.is_none())
        .min_by(|a, b| miss(a).total_cmp(&miss(b)));
    let (rows, _, overflow) = best.map_or_else(|| from(frame.top), |(_, setting)| setting);
    ((rows, 0.0), overflow)
}

fn too_wide(rows: &[TextLine]) -> Option<Overflow> {
    rows.iter()
        .find(|row| row.overflows())
        .map(|row| Overflow::Wide(row.width - (row.room.end - row.room.start)))
}
