//! Work that several threads ask for, and that one of them does.

use std::sync::{Arc, Mutex, OnceLock};

use punchboard_base::digest::Digest;
use punchboard_base::parallel::lock;
use rustc_hash::FxHashMap;

/// Results by the digest of what they were made from.
pub struct Once<T> {
    results: Mutex<FxHashMap<Digest, Arc<OnceLock<T>>>>,
    /// How many are kept; once there are more, it starts afresh.
    most: usize,
}

impl<T: Clone> Once<T> {
    pub fn with_room(most: usize) -> Self {
        Self {
            results: Mutex::default(),
            most,
        }
    }

    pub fn get(&self, key: Digest, make: impl FnOnce() -> T) -> T {
        let mut results = lock(&self.results);
        if results.len() >= self.most && !results.contains_key(&key) {
            results.clear();
        }
        let place = results.entry(key).or_default().clone();
        drop(results);
        place.get_or_init(make).clone()
    }
}
