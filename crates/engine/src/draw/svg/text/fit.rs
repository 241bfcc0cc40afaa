//! Fits a text element into its frame or its width, shrinking it if it may.

use punchboard_layout::text::Align;
use punchboard_layout::text::lines::TextLine;
use punchboard_layout::text::placed::Placed;
use punchboard_layout::text::shaped::ShapedText;

use super::frame::Frame;
use super::room::Room;
use super::{TextSetting, vertical};

/// Halvings of the range of sizes, which leave a step too small to see.
const SHRINK_STEPS: usize = 7;
/// The starting heights tried in a frame that is no rectangle.
const START_STEPS: usize = 24;
/// How often the best of those is corrected in a frame with obstacles.
const CORRECTIONS: usize = 3;

/// The lines of a text at one size, and what is wrong if they do not fit.
pub struct Fitted {
    pub scale: f32,
    pub chunks: Vec<ChunkLines>,
    pub overflow: Option<Overflow>,
}

/// The lines of one chunk, and how far down they are moved.
pub struct ChunkLines {
    pub lines: Vec<TextLine>,
    pub lower: f32,
}

/// By how many user units text is too large.
#[derive(Clone, Copy)]
pub enum Overflow {
    Wide(f32),
    Tall(f32),
}

/// A text's setting and its shaped words, one text for each chunk.
pub(super) struct Fitter<'e> {
    pub setting: &'e TextSetting,
    pub shaped: &'e [ShapedText<'e>],
}

impl Fitter<'_> {
    /// Breaks the text into lines at the largest size that fits, down to its `data-min-size`.
    pub(super) fn fit(&self, room: &Room) -> Fitted {
        let mut fitted = self.largest_fit(room);
        if self.setting.writing_mode.stacks_upwards() {
            for chunk in &mut fitted.chunks {
                vertical::stack_upwards(&mut chunk.lines, std::mem::take(&mut chunk.lower));
            }
        }
        fitted
    }

    fn largest_fit(&self, room: &Room) -> Fitted {
        let (full_size, smallest) = (self.at_scale(room, 1.0), self.setting.smallest_scale());
        if full_size.overflow.is_none() || smallest >= 1.0 {
            return full_size;
        }
        let (mut best, mut too_large) = (self.at_scale(room, smallest), 1.0);
        if best.overflow.is_some() {
            return best;
        }
        for _ in 0..SHRINK_STEPS {
            let between = self.at_scale(room, (best.scale + too_large) / 2.0);
            match between.overflow {
                None => best = between,
                Some(_) => too_large = between.scale,
            }
        }
        best
    }

    /// The glyphs and the icons of fitted lines, which are not yet turned if the text is vertical.
    pub(super) fn place(&self, fitted: &Fitted) -> Vec<Placed> {
        let lines = fitted.chunks.iter().map(|chunk| chunk.lines.len());
        let (content, mut placed) = (&self.setting.content, Vec::with_capacity(lines.sum()));
        let chunks = self.shaped.iter().zip(&content.chunks);
        for ((shaped, chunk), set) in chunks.zip(&fitted.chunks) {
            for line in &set.lines {
                let align = match (self.setting.wraps(), line.ends_at_break) {
                    (false, _) => chunk.anchor,
                    (true, false) => content.align,
                    (true, true) => content.last_line_align,
                };
                shaped.place(line, fitted.scale, align, set.lower, &mut placed);
            }
        }
        placed
    }

    fn at_scale(&self, room: &Room, scale: f32) -> Fitted {
        let (chunks, overflow) = match room {
            Room::Line(widest) => {
                let chunks = self.unwrapped(scale);
                let lines = chunks.iter().flat_map(|chunk| &chunk.lines);
                let excess = lines.map(|line| line.width - widest).fold(0.0, f32::max);
                (chunks, (excess > 0.0).then_some(Overflow::Wide(excess)))
            }
            Room::Column(width) => {
                let chunk = self.in_column(*width, scale);
                let overflow = too_wide(&chunk.lines);
                (vec![chunk], overflow)
            }
            Room::Frame(frame, share) => {
                let (chunk, overflow) = in_frame(&self.shaped[0], frame, *share, scale);
                (vec![chunk], overflow)
            }
        };
        Fitted {
            scale,
            chunks,
            overflow,
        }
    }

    /// Each chunk at its anchor.
    fn unwrapped(&self, scale: f32) -> Vec<ChunkLines> {
        let (mut next_x, mut last_y) = (0.0, 0.0);
        let mut chunks = Vec::with_capacity(self.shaped.len());
        for (shaped, chunk) in self.shaped.iter().zip(&self.setting.content.chunks) {
            let x = chunk.x.unwrap_or(next_x) + chunk.dx;
            let mut lines = shaped.lines(scale, 0.0, &(0.0..f32::INFINITY));
            for line in &mut lines {
                let left = x - line.width * self.share_before(chunk.anchor);
                next_x = left + line.width;
                line.room = left..next_x;
            }
            let y = chunk.y.unwrap_or(last_y) + chunk.dy;
            let lower = y - lines.first().map_or(0.0, |line| self.anchor_height(line));
            last_y = lines
                .last()
                .map_or(y, |line| self.anchor_height(line) + lower);
            chunks.push(ChunkLines { lines, lower });
        }
        chunks
    }

    fn in_column(&self, width: f32, scale: f32) -> ChunkLines {
        let chunk = &self.setting.content.chunks[0];
        let left = self.column_left(width);
        let lines = self.shaped[0].lines(scale, 0.0, &(left..left + width));
        let first = lines.first().map_or(0.0, |line| self.anchor_height(line));
        let lower = chunk.y.unwrap_or(0.0) + chunk.dy - first;
        ChunkLines { lines, lower }
    }

    pub(super) fn column_left(&self, width: f32) -> f32 {
        let chunk = &self.setting.content.chunks[0];
        chunk.x.unwrap_or(0.0) + chunk.dx - width * self.share_before(chunk.anchor)
    }

    /// The height in a line that its position names: the baseline, or a vertical line's middle.
    fn anchor_height(&self, line: &TextLine) -> f32 {
        match self.setting.writing_mode.is_centred() {
            true => (line.top() + line.bottom()) / 2.0,
            false => line.baseline,
        }
    }

    /// The share of a width that lies left of its anchor.
    pub(super) fn share_before(&self, anchor: Align) -> f32 {
        match (anchor, self.setting.rtl) {
            (Align::Centre, _) => 0.5,
            (Align::End, false) | (Align::Start, true) => 1.0,
            _ => 0.0,
        }
    }
}

/// Lines that start some way down a frame.
struct Attempt {
    lines: Vec<TextLine>,
    /// The height that is left above them, and below them.
    above: f32,
    below: f32,
    overflow: Option<Overflow>,
}

impl Attempt {
    fn new(shaped: &ShapedText, frame: &Frame, scale: f32, above: f32) -> Self {
        let top = frame.top + above;
        let lines = shaped.lines(scale, top, frame);
        let last = lines.iter().rfind(|line| line.width > 0.0);
        let below = frame.bottom - last.map_or(top, TextLine::bottom);
        // The leading under the last line holds no ink, so it may hang out of the frame.
        let last_format = shaped.formats.last();
        let leading = last_format.map_or(0.0, |format| format.half_leading() * scale);
        let too_tall = (below + leading < -1e-3).then_some(Overflow::Tall(-below - leading));
        Self {
            overflow: too_wide(&lines).or(too_tall),
            lines,
            above,
            below,
        }
    }

    /// How far down the lines must move to have that share of the spare height above them.
    fn offset_from(&self, share: f32) -> f32 {
        (self.above + self.below) * share - self.above
    }
}

fn in_frame(
    shaped: &ShapedText,
    frame: &Frame,
    share: f32,
    scale: f32,
) -> (ChunkLines, Option<Overflow>) {
    let attempt = |above| Attempt::new(shaped, frame, scale, above);
    if frame.is_uniform() {
        let set = attempt(0.0);
        let (lines, lower) = (set.lines, set.below * share);
        return (ChunkLines { lines, lower }, set.overflow);
    }
    let height = frame.bottom - frame.top;
    let mut fitting = (0..START_STEPS)
        .map(|step| attempt(height * step as f32 / START_STEPS as f32))
        .filter(|set| set.overflow.is_none());
    let error = |set: &Attempt| set.offset_from(share).abs();
    let best = match share {
        0.0 => fitting.next(),
        _ => fitting.min_by(|a, b| error(a).total_cmp(&error(b))),
    };
    let mut best = best.unwrap_or_else(|| attempt(0.0));
    if share > 0.0 && best.overflow.is_none() && !frame.obstacles.is_empty() {
        for _ in 0..CORRECTIONS {
            let corrected = attempt((best.above + best.offset_from(share)).max(0.0));
            if corrected.overflow.is_some() || error(&corrected) >= error(&best) {
                break;
            }
            best = corrected;
        }
    }
    let (lines, lower) = (best.lines, 0.0);
    (ChunkLines { lines, lower }, best.overflow)
}

fn too_wide(lines: &[TextLine]) -> Option<Overflow> {
    let line = lines.iter().find(|line| line.overflows())?;
    Some(Overflow::Wide(-line.spare()))
}
