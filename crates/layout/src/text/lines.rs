//! Breaks shaped text into lines.

use std::ops::Range;

use super::Align;
use super::shaped::{Atom, AtomKind, Break, Segment, ShapedText};

/// The share by which a line may be too long, for the sake of rounding.
const SLACK: f32 = 1.0005;
/// A word is hyphenated if its line would otherwise end more than so many ems short.
const HYPHENATION_ZONE: f32 = 1.5;
/// The same as a share of the line, for a paragraph's last word and after two hyphenated lines.
const RELUCTANT_ZONE: f32 = 0.35;
/// How many lines one text may leave empty because obstacles leave no room on them.
const MOST_SKIPPED_LINES: usize = 1000;

/// Where lines may lie.
pub trait Area {
    /// The left and the right of the room between two heights.
    fn room(&self, top: f32, bottom: f32) -> Range<f32>;

    /// The stretches between two heights that text must keep out of.
    fn obstacles(&self, _top: f32, _bottom: f32) -> Vec<Range<f32>> {
        Vec::new()
    }
}

/// A column of any height.
impl Area for Range<f32> {
    fn room(&self, _: f32, _: f32) -> Range<f32> {
        self.clone()
    }
}

/// One line, or the part of one that lies between obstacles, in the units of the drawing.
pub struct TextLine {
    pub(super) atoms: Range<usize>,
    rtl: bool,
    /// Whether the text, and not a lack of room, ends it.
    pub ends_at_break: bool,
    /// The room for it, less any indent.
    pub room: Range<f32>,
    pub width: f32,
    pub baseline: f32,
    pub above: f32,
    pub below: f32,
}

impl TextLine {
    pub fn overflows(&self) -> bool {
        self.width > (self.room.end - self.room.start) * SLACK
    }

    /// How much of its room is left over.
    pub fn spare(&self) -> f32 {
        self.room.end - self.room.start - self.width
    }

    /// Where its left end lies, unless its spaces are stretched.
    pub fn left(&self, align: Align) -> f32 {
        let before = match (align, self.rtl) {
            (Align::Centre, _) => self.spare() / 2.0,
            (Align::End, false) | (Align::Start | Align::Justify, true) => self.spare(),
            _ => 0.0,
        };
        self.room.start + before
    }

    pub fn top(&self) -> f32 {
        self.baseline - self.above
    }

    pub fn bottom(&self) -> f32 {
        self.baseline + self.below
    }
}

impl ShapedText<'_> {
    /// The lines at `scale` times the size, from `top` down.
    pub fn lines(&self, scale: f32, top: f32, area: &dyn Area) -> Vec<TextLine> {
        let mut breaker = LineBreaker {
            text: self,
            scale,
            area,
            lines: Vec::new(),
            top,
            list_indent: 0.0,
            is_list_item: false,
            skipped_lines: 0,
        };
        for segment in &self.segments {
            breaker.add_segment(segment);
        }
        breaker.lines
    }

    /// The room that an atom takes above and below the baseline.
    fn reach(&self, atom: &Atom) -> (f32, f32) {
        let format = &self.formats[atom.format];
        let (above, below) = format.reach();
        match atom.kind {
            // An icon that fits the line height adds nothing, so that the lines stay evenly spaced.
            AtomKind::Picture(picture) if picture.height > format.line_height => {
                let middle = self.half_cap_height(atom);
                (
                    above.max(picture.height / 2.0 + middle),
                    below.max(picture.height / 2.0 - middle),
                )
            }
            _ => (above, below),
        }
    }

    pub(super) fn half_cap_height(&self, atom: &Atom) -> f32 {
        let format = &self.formats[atom.format];
        format.chain.fonts[0].cap_height * format.size / 2.0
    }
}

/// A place where a line could end.
#[derive(Clone, Copy)]
struct LineEnd {
    /// The atom after its last that shows.
    end: usize,
    /// Its width before scaling.
    width: f32,
    /// The first atom of the next line.
    next: usize,
}

/// Fills an area with lines, from the top down.
struct LineBreaker<'a> {
    text: &'a ShapedText<'a>,
    scale: f32,
    area: &'a dyn Area,
    lines: Vec<TextLine>,
    /// Where the next line starts.
    top: f32,
    /// The width of the list markers so far in this paragraph.
    list_indent: f32,
    is_list_item: bool,
    skipped_lines: usize,
}

impl LineBreaker<'_> {
    fn add_segment(&mut self, segment: &Segment) {
        let gap = self.text.formats[segment.format].paragraph_gap;
        if segment.starts_paragraph {
            // The gap takes the place of blank lines between paragraphs.
            if gap > 0.0 && segment.atoms.is_empty() {
                return;
            }
            if !self.lines.is_empty() {
                self.top += gap * self.scale;
            }
            self.list_indent = 0.0;
            self.is_list_item = self.marker_end(segment.atoms.clone()).is_some();
        }
        let mut start = self.add_line(segment, segment.atoms.start);
        while start < segment.atoms.end {
            start = self.add_line(segment, start);
        }
    }

    /// Fills one line from the atom `start` on, and gives the atom that is next.
    fn add_line(&mut self, segment: &Segment, start: usize) -> usize {
        let first = self.text.atoms[start..segment.atoms.end].first();
        let format = &self.text.formats[first.map_or(segment.format, |atom| atom.format)];
        let leading = format.half_leading() * self.scale;
        loop {
            let top = self.top + leading;
            let bottom = self.top + format.line_height * self.scale - leading;
            let room = self.area.room(top, bottom);
            let indent = self.indent(segment, start, room.end - room.start);
            let obstacles = self.area.obstacles(top, bottom);
            let is_obstructed = obstacles.iter().any(|obstacle| overlap(obstacle, &room));
            if !is_obstructed {
                return self.fill_room(segment, start, indented(room, indent, segment.rtl));
            }
            if self.skipped_lines == MOST_SKIPPED_LINES {
                // A line without room overflows, which the caller reports.
                return self.fill_room(segment, start, room.start..room.start);
            }
            let mut gaps = gaps_between(obstacles, room);
            if segment.rtl {
                gaps.reverse();
            }
            if let Some(next) = self.fill_gaps(segment, start, gaps, indent) {
                return next;
            }
            self.top += format.line_height * self.scale;
            self.skipped_lines += 1;
        }
    }

    /// How far the line that starts with that atom is indented.
    fn indent(&self, segment: &Segment, start: usize, line_width: f32) -> f32 {
        let indent = self.text.formats[segment.format].indent;
        let is_first =
            start == segment.atoms.start && (segment.starts_paragraph || indent.each_line);
        if self.is_list_item || is_first == indent.hanging {
            return self.list_indent;
        }
        let share = match line_width.is_finite() {
            true => indent.share * line_width,
            false => 0.0,
        };
        indent.length * self.scale + share
    }

    /// Adds the longest line that fits, or else its first word. Gives the atom that is next.
    fn fill_room(&mut self, segment: &Segment, start: usize, room: Range<f32>) -> usize {
        let end = self.line_end(segment, start, &room, true);
        self.push(segment, start, end, room);
        self.share_baseline(self.lines.len() - 1);
        end.next
    }

    /// Adds the words that fit the gaps of one line, and gives the next atom; none if no word fits.
    fn fill_gaps(
        &mut self,
        segment: &Segment,
        mut start: usize,
        gaps: Vec<Range<f32>>,
        mut indent: f32,
    ) -> Option<usize> {
        let first_part = self.lines.len();
        for gap in gaps {
            let room = indented(gap, indent, segment.rtl);
            let end = self.line_end(segment, start, &room, false);
            if end.width * self.scale > (room.end - room.start) * SLACK {
                continue;
            }
            self.push(segment, start, end, room);
            (start, indent) = (end.next, 0.0);
            if start == segment.atoms.end {
                break;
            }
        }
        if self.lines.len() == first_part {
            return None;
        }
        self.share_baseline(first_part);
        Some(start)
    }

    /// The best end for a line from `start` on. Its first word is taken even if it is too long.
    fn line_end(
        &self,
        segment: &Segment,
        start: usize,
        room: &Range<f32>,
        may_cut_anywhere: bool,
    ) -> LineEnd {
        let limit = (room.end - room.start) / self.scale * SLACK;
        let (mut next_x, mut end, mut width) = (0.0, start, 0.0);
        let (mut allowed, mut hyphenated, mut last_resort) = (None, None, None);
        for (at, atom) in (start..).zip(&self.text.atoms[start..segment.atoms.end]) {
            next_x += atom.width;
            let next = at + 1;
            let mut with_hyphen = None;
            match &atom.kind {
                AtomKind::Space(..) => {}
                AtomKind::Hyphen(_, hyphen) if self.starts_with_word(next..segment.atoms.end) => {
                    let width = next_x + hyphen.advance * self.text.formats[atom.format].size;
                    with_hyphen = Some((next, width));
                }
                AtomKind::Hyphen(..) => {}
                _ => (end, width) = (next, next_x),
            }
            let has_an_end = allowed.or(hyphenated).or(last_resort).is_some();
            if has_an_end && width > limit {
                break;
            }
            let (end, width) = with_hyphen.unwrap_or((end, width));
            // The rest of a word may be narrower than a hyphen, so the search goes on.
            if has_an_end && width > limit {
                continue;
            }
            let here = Some(LineEnd { end, width, next });
            match atom.break_after {
                Break::Allowed => (allowed, hyphenated) = (here, None),
                Break::Hyphenation => hyphenated = here,
                Break::LastResort if may_cut_anywhere => last_resort = here,
                Break::LastResort | Break::Never => {}
            }
        }
        match (allowed, hyphenated) {
            (Some(allowed), Some(hyphenated)) if self.is_loose(segment, allowed, limit) => {
                hyphenated
            }
            _ => allowed.or(hyphenated).or(last_resort).unwrap_or(LineEnd {
                end,
                width,
                next: segment.atoms.end,
            }),
        }
    }

    fn starts_with_word(&self, atoms: Range<usize>) -> bool {
        let first = self.text.atoms[atoms].first();
        first.is_some_and(|atom| !matches!(atom.kind, AtomKind::Space(..)))
    }

    /// Whether a line that ends there is so short that the next word should be hyphenated.
    fn is_loose(&self, segment: &Segment, end: LineEnd, limit: f32) -> bool {
        let atoms = &self.text.atoms;
        let rest = &atoms[end.next..segment.atoms.end];
        let is_last_word = !rest[..rest.len() - 1]
            .iter()
            .any(|atom| atom.break_after == Break::Allowed);
        let ends_in_hyphen = |line: &&TextLine| {
            let last = atoms[line.atoms.clone()].last();
            last.is_some_and(|atom| matches!(atom.kind, AtomKind::Hyphen(..)))
        };
        let follows_two_hyphens = self
            .lines
            .iter()
            .rev()
            .take(2)
            .filter(ends_in_hyphen)
            .count()
            == 2;
        let zone = if is_last_word || follows_two_hyphens {
            RELUCTANT_ZONE * limit
        } else {
            HYPHENATION_ZONE * self.text.formats[rest[0].format].size
        };
        limit - end.width > zone
    }

    /// Adds a line, whose baseline is not known yet.
    fn push(&mut self, segment: &Segment, start: usize, end: LineEnd, room: Range<f32>) {
        let (text, scale) = (self.text, self.scale);
        let reaches = text.atoms[start..end.end]
            .iter()
            .map(|atom| text.reach(atom));
        let (above, below) = reaches
            .reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)))
            .unwrap_or_else(|| text.formats[segment.format].reach());
        if self.is_list_item
            && let Some(marker_end) = self.marker_end(start..end.end)
        {
            let marker = &text.atoms[start..marker_end];
            self.list_indent += marker.iter().map(|atom| atom.width * scale).sum::<f32>();
        }
        self.lines.push(TextLine {
            atoms: start..end.end,
            rtl: segment.rtl,
            ends_at_break: end.next == segment.atoms.end,
            room,
            width: end.width * scale,
            baseline: 0.0,
            above: above * scale,
            below: below * scale,
        });
    }

    /// Where the list marker among these atoms ends.
    fn marker_end(&self, mut atoms: Range<usize>) -> Option<usize> {
        atoms.find(|at| matches!(self.text.atoms[*at].kind, AtomKind::HangingIndent))
    }

    /// Puts the parts of one line on one baseline, and moves on below them.
    fn share_baseline(&mut self, first_part: usize) {
        let parts = &mut self.lines[first_part..];
        let above = parts.iter().map(|part| part.above).fold(f32::MIN, f32::max);
        let below = parts.iter().map(|part| part.below).fold(f32::MIN, f32::max);
        let baseline = self.top + above;
        for part in parts {
            (part.baseline, part.above, part.below) = (baseline, above, below);
        }
        self.top = baseline + below;
    }
}

fn indented(room: Range<f32>, indent: f32, rtl: bool) -> Range<f32> {
    match rtl {
        true => room.start..room.end - indent,
        false => room.start + indent..room.end,
    }
}

fn overlap(a: &Range<f32>, b: &Range<f32>) -> bool {
    a.start < b.end && b.start < a.end
}

/// The parts of `room` that no obstacle covers, from left to right.
fn gaps_between(mut obstacles: Vec<Range<f32>>, room: Range<f32>) -> Vec<Range<f32>> {
    obstacles.sort_by(|a, b| a.start.total_cmp(&b.start));
    let (mut gaps, mut left) = (Vec::new(), room.start);
    for obstacle in obstacles {
        gaps.push(left..obstacle.start.min(room.end));
        left = left.max(obstacle.end);
    }
    gaps.push(left..room.end);
    gaps.retain(|gap| !gap.is_empty());
    gaps
}
