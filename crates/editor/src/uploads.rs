//! Files that the page has sent, and that a later request names.

use std::collections::VecDeque;
use std::sync::Mutex;

use punchboard_base::digest::Digest;
use punchboard_base::files::Bytes;
use punchboard_base::parallel::lock;

use crate::refusal::Refusal;

/// The bytes that may wait. Beyond that, the oldest uploads are dropped.
const BUDGET: usize = 1_000_000_000;

#[derive(Default)]
pub struct Uploads(Mutex<VecDeque<(String, Bytes)>>);

impl Uploads {
    /// Keeps a file, and gives its name.
    pub fn add(&self, bytes: Bytes) -> String {
        let name = Digest::of(&bytes).to_string();
        let mut waiting = lock(&self.0);
        waiting.push_back((name.clone(), bytes));
        let mut total: usize = waiting.iter().map(|(_, bytes)| bytes.len()).sum();
        while total > BUDGET
            && let Some((_, dropped)) = waiting.pop_front()
        {
            total -= dropped.len();
        }
        name
    }

    /// Hands over a file, which is then no longer kept.
    pub fn take(&self, name: &str) -> Result<Bytes, Refusal> {
        let mut waiting = lock(&self.0);
        let at = waiting.iter().position(|(known, _)| known == name);
        let taken = at.and_then(|at| waiting.remove(at));
        let lost = || Refusal::failed("the files are over 1 GB together; add fewer at a time");
        taken.map(|(_, bytes)| bytes).ok_or_else(lost)
    }
}
