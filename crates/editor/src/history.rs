//! The changes that were written lately, so that the page can undo and redo them by number.

use std::collections::VecDeque;

use crate::home::FileChange;
use crate::refusal::{Reason, Refusal};

/// The bytes that the steps may hold. The latest is kept whatever its size.
const BUDGET: usize = 300_000_000;

#[derive(Default)]
pub struct History {
    steps: VecDeque<Vec<FileChange>>,
    /// How many of the oldest steps were dropped.
    dropped: u64,
    bytes: usize,
}

impl History {
    /// Keeps a step, and gives its number.
    pub fn add(&mut self, changes: Vec<FileChange>) -> u64 {
        self.bytes += size(&changes);
        while self.bytes > BUDGET
            && let Some(oldest) = self.steps.pop_front()
        {
            self.bytes -= size(&oldest);
            self.dropped += 1;
        }
        self.steps.push_back(changes);
        self.dropped + self.steps.len() as u64 - 1
    }

    /// What some steps did together, unless another change came between them.
    pub fn joined(&self, steps: &[u64]) -> Result<Vec<FileChange>, Refusal> {
        let mut joined: Vec<FileChange> = Vec::new();
        for step in steps {
            for change in self.get(*step)? {
                match joined.iter_mut().find(|known| known.path == change.path) {
                    Some(known) if known.after == change.before => {
                        known.after = change.after.clone()
                    }
                    Some(_) => return Err(Refusal::conflict(&change.path)),
                    None => joined.push(change.clone()),
                }
            }
        }
        Ok(joined)
    }

    fn get(&self, step: u64) -> Result<&[FileChange], Refusal> {
        let place = step.checked_sub(self.dropped);
        let changes = place.and_then(|place| self.steps.get(place.try_into().ok()?));
        let too_old = || Refusal::new(Reason::Missing, "that edit is too old to undo");
        changes.map(Vec::as_slice).ok_or_else(too_old)
    }
}

fn size(changes: &[FileChange]) -> usize {
    let contents = changes.iter().flat_map(|file| [&file.before, &file.after]);
    contents.flatten().map(|bytes| bytes.len()).sum()
}
