//! A bounded store of recent results, shared between threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};

use rustc_hash::FxHashMap;

use crate::digest::Digest;
use crate::parallel::lock;

const OFFERS: usize = 2048;

/// Keeps what was used lately, up to about twice its budget. Results never depend on what it holds.
pub struct Cache<V> {
    budget: usize,
    store: Mutex<Generations<V>>,
    /// A part of each key that was offered lately, in the place that the key picks.
    offered: Box<[AtomicU32]>,
}

struct Generations<V> {
    young: FxHashMap<Digest, (V, usize)>,
    old: FxHashMap<Digest, (V, usize)>,
    young_cost: usize,
}

impl<V: Clone> Cache<V> {
    pub fn new(budget: usize) -> Self {
        let store = Generations {
            young: FxHashMap::default(),
            old: FxHashMap::default(),
            young_cost: 0,
        };
        Self {
            budget,
            store: Mutex::new(store),
            offered: (0..OFFERS).map(|_| AtomicU32::new(0)).collect(),
        }
    }

    pub fn get(&self, key: Digest) -> Option<V> {
        let mut store = lock(&self.store);
        if let Some((value, _)) = store.young.get(&key) {
            return Some(value.clone());
        }
        let (value, cost) = store.old.remove(&key)?;
        drop(store);
        self.put(key, value.clone(), cost);
        Some(value)
    }

    /// Whether this key was asked about before. A value that is quick to make is only worth keeping
    /// once its key recurs.
    pub fn recurs(&self, key: Digest) -> bool {
        let part = (key.0 >> 64) as u32;
        self.offered[key.0 as usize % OFFERS].swap(part, Ordering::Relaxed) == part
    }

    pub fn put(&self, key: Digest, value: V, cost: usize) {
        let mut store = lock(&self.store);
        let mut expired = FxHashMap::default();
        if store.young_cost > self.budget {
            let young = std::mem::take(&mut store.young);
            expired = std::mem::replace(&mut store.old, young);
            store.young_cost = 0;
        }
        store.young.insert(key, (value, cost));
        store.young_cost += cost;
        // Freeing takes a while, and others need not wait for it.
        drop(store);
        drop(expired);
    }
}
