//! Finds which old item each new one is: by its id, or else by what it holds. All of it takes
//! linear time.

use std::collections::VecDeque;
use std::hash::Hash;

use punchboard_base::digest::Digest;
use rustc_hash::FxHashMap;

use super::record::{ComponentRecord, ItemRecord, Record};

/// A component as it was and as it is. A side that lacks it has an empty component.
pub struct MatchedComponent<'r> {
    pub old: &'r ComponentRecord,
    pub new: &'r ComponentRecord,
    /// For each new item, the old one that it matches.
    pub earlier: Vec<Option<usize>>,
    /// Whether each old item matches some new one.
    pub is_kept: Vec<bool>,
}

static EMPTY: ComponentRecord = ComponentRecord {
    id: String::new(),
    name: String::new(),
    items: Vec::new(),
    columns: Vec::new(),
};

/// The new components in their order, and then those that are gone.
pub fn components<'r>(old: &'r Record, new: &'r Record) -> Vec<MatchedComponent<'r>> {
    let mut olds: FxHashMap<_, _> = old
        .components
        .iter()
        .map(|component| (&component.id, component))
        .collect();
    let mut all: Vec<_> = new
        .components
        .iter()
        .map(|component| {
            MatchedComponent::new(olds.remove(&component.id).unwrap_or(&EMPTY), component)
        })
        .collect();
    all.extend(
        old.components
            .iter()
            .filter(|component| olds.contains_key(&component.id))
            .map(|component| MatchedComponent::new(component, &EMPTY)),
    );
    all
}

impl<'r> MatchedComponent<'r> {
    fn new(old: &'r ComponentRecord, new: &'r ComponentRecord) -> Self {
        let mut all = Self {
            old,
            new,
            earlier: vec![None; new.items.len()],
            is_kept: vec![false; old.items.len()],
        };
        all.join_equal(|component, at| {
            Some(&component.items[at])
                .filter(|item| !item.is_placed)
                .map(|item| &item.id)
        });
        // An item whose own id has changed is another item, unless the ids have only now been
        // written down.
        let has_places =
            |component: &ComponentRecord| component.items.iter().any(|item| item.is_placed);
        if has_places(old) || has_places(new) {
            all.join_by_content();
        }
        all
    }

    /// The side that has the component, for its id and name.
    pub fn component(&self) -> &'r ComponentRecord {
        if self.new.items.is_empty() {
            self.old
        } else {
            self.new
        }
    }

    /// The old items that match no new one.
    pub fn unmatched_old(&self) -> impl Iterator<Item = usize> {
        (0..self.is_kept.len()).filter(|at| !self.is_kept[*at])
    }

    fn unmatched_new(&self) -> Vec<usize> {
        (0..self.earlier.len())
            .filter(|at| self.earlier[*at].is_none())
            .collect()
    }

    fn join(&mut self, old: usize, new: usize) {
        (self.is_kept[old], self.earlier[new]) = (true, Some(old));
    }

    fn join_by_content(&mut self) {
        let fields = |component: &ComponentRecord, at| {
            let field = |(name, hash): (&str, u16)| Digest(hash.into()).and(name.as_bytes()).0;
            component.fields(at).map(field).fold(0, u128::wrapping_add)
        };
        let count = |component: &ComponentRecord, at: usize| component.items[at].count;
        let digests = |component: &ComponentRecord, at: usize| {
            ItemRecord::digests_of(&component.items[at], 1)
        };
        self.join_equal(|component, at| {
            Some((
                fields(component, at),
                digests(component, at),
                count(component, at),
            ))
        });
        self.join_equal(|component, at| Some((fields(component, at), digests(component, at))));
        self.join_equal(|component, at| Some((fields(component, at), count(component, at))));
        self.join_equal(|component, at| Some(fields(component, at)));

        let olds: FxHashMap<_, _> = self
            .old
            .columns
            .iter()
            .map(|column| (&column.name, &column.hashes[..]))
            .collect();
        let shared = self
            .new
            .columns
            .iter()
            .filter_map(|column| Some([*olds.get(&column.name)?, &column.hashes[..]]));
        let shared: Vec<_> = shared.collect();
        shared
            .iter()
            .for_each(|column| self.join_alike(*column, &shared));
        self.join_equal(|component, at| Some(digests(component, at)));
        self.join_neighbours(&shared);
    }

    /// Joins what is left and has the same key, in order.
    fn join_equal<K: Hash + Eq>(&mut self, key: impl Fn(&'r ComponentRecord, usize) -> Option<K>) {
        let mut waiting = FxHashMap::<K, VecDeque<usize>>::default();
        for (key, at) in self
            .unmatched_old()
            .filter_map(|at| Some((key(self.old, at)?, at)))
        {
            waiting.entry(key).or_default().push_back(at);
        }
        for new in self.unmatched_new() {
            if let Some(old) = key(self.new, new).and_then(|key| waiting.get_mut(&key)?.pop_front())
            {
                self.join(old, new);
            }
        }
    }

    /// Joins edited rows: those that alone have some value in a column, and agree in half of their
    /// fields.
    fn join_alike(&mut self, [olds, news]: [&[u16]; 2], shared: &[[&[u16]; 2]]) {
        let unmatched_new = self.unmatched_new();
        let (old_holders, new_holders) = (
            sole_holders(olds, self.unmatched_old()),
            sole_holders(news, unmatched_new.iter().copied()),
        );
        for new in unmatched_new
            .into_iter()
            .filter(|new| news[*new] != 0 && new_holders[&news[*new]].is_some())
        {
            if let Some(&Some(old)) = old_holders.get(&news[new]) {
                let (same, filled) = agreement(shared, old, new);
                if same * 2 >= filled {
                    self.join(old, new);
                }
            }
        }
    }

    /// Joins rows that follow the same row, unless they have several fields and none in common.
    fn join_neighbours(&mut self, shared: &[[&[u16]; 2]]) {
        for new in self.unmatched_new() {
            let old = if new == 0 {
                Some(0)
            } else {
                self.earlier[new - 1].map(|before| before + 1)
            };
            if let Some(old) = old.filter(|old| self.is_kept.get(*old) == Some(&false)) {
                let (same, filled) = agreement(shared, old, new);
                if same > 0 || filled <= 1 {
                    self.join(old, new);
                }
            }
        }
    }
}

/// The row that has each value; none where several have.
fn sole_holders(
    hashes: &[u16],
    rows: impl Iterator<Item = usize>,
) -> FxHashMap<u16, Option<usize>> {
    let mut holders = FxHashMap::default();
    for row in rows {
        holders
            .entry(hashes[row])
            .and_modify(|holder| *holder = None)
            .or_insert(Some(row));
    }
    holders
}

/// In how many fields two rows agree, of how many that either fills.
fn agreement(shared: &[[&[u16]; 2]], old: usize, new: usize) -> (usize, usize) {
    let filled = shared
        .iter()
        .map(|[olds, news]| (olds[old], news[new]))
        .filter(|matched| *matched != (0, 0));
    (
        filled.clone().filter(|(old, new)| old == new).count(),
        filled.count(),
    )
}
