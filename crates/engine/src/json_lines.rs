//! Writes the elements of a long JSON list on all cores, one to a line.

use std::io::{self, Write};

use punchboard_base::diagnostic::Diagnostics;
use punchboard_base::parallel;

/// The indices that one thread takes in a row.
const STEP: usize = 64;

/// Elements, each with a comma before it.
pub struct Lines(Vec<u8>);

impl Lines {
    /// Starts a line, and gives the text that its element is to be added to.
    pub fn start(&mut self) -> &mut Vec<u8> {
        self.0.extend(b",\n    ");
        &mut self.0
    }
}

/// Writes the elements that `add` gives for each index below `count`, without the list's brackets.
pub fn write(
    out: &mut dyn Write,
    count: usize,
    add: impl Fn(usize, &mut Lines) -> serde_json::Result<()> + Sync,
) -> io::Result<()> {
    let make = |step: usize, _: &mut Diagnostics| {
        let mut lines = Lines(Vec::new());
        let mut indices = step * STEP..count.min((step + 1) * STEP);
        indices
            .try_for_each(|index| add(index, &mut lines))
            .map(|()| lines.0)
    };
    let mut is_first = true;
    let take = |lines: serde_json::Result<Vec<u8>>| {
        let lines = lines?;
        let skips_comma = !lines.is_empty() && std::mem::take(&mut is_first);
        out.write_all(&lines[usize::from(skips_comma)..])
    };
    parallel::each(
        count.div_ceil(STEP),
        &mut Diagnostics::default(),
        make,
        take,
    )
}
