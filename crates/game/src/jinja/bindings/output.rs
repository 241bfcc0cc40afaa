//! Writes compiled source so that whatever follows a bound element stays on its own line.

use std::ops::Range;

pub struct Output<'s> {
    source: &'s str,
    /// The offsets of the source's line breaks.
    breaks: Vec<usize>,
    text: String,
    breaks_written: usize,
}

impl<'s> Output<'s> {
    pub fn new(source: &'s str) -> Self {
        Self {
            source,
            breaks: memchr::memchr_iter(b'\n', source.as_bytes()).collect(),
            text: String::with_capacity(source.len() + 1024),
            breaks_written: 0,
        }
    }

    /// The line, from 1, of an offset in the source.
    pub fn line_of(&self, offset: usize) -> usize {
        self.breaks.partition_point(|at| *at < offset) + 1
    }

    /// Copies a range of the source with its line breaks.
    pub fn copy(&mut self, range: Range<usize>) {
        self.breaks_written += self.line_of(range.end) - self.line_of(range.start);
        self.text += &self.source[range];
    }

    /// Writes text on the current line.
    pub fn write(&mut self, text: &str) {
        self.text += &text.replace(['\n', '\r'], " ");
    }

    /// Goes down to the line of an offset, unless it has been reached. Call this only inside a tag,
    /// where a line break prints nothing.
    pub fn go_to(&mut self, offset: usize) {
        let missing = (self.line_of(offset) - 1).saturating_sub(self.breaks_written);
        self.text.extend(std::iter::repeat_n('\n', missing));
        self.breaks_written += missing;
    }

    pub fn finish(self) -> String {
        self.text
    }
}
