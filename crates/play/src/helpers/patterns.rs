//! Sets of places that a seat wins by owning, as in any game of so many in a row.

use std::rc::Rc;

use rhai::{Array, Engine};

use super::{Outcome, index, list, numbers};

const MOST_PLACES: i64 = 10_000;
const MOST_SETS: usize = 10_000;
const FREE: i64 = -1;

#[derive(Clone)]
struct Patterns {
    sets: Rc<Vec<Vec<usize>>>,
    /// The seat that owns each place.
    owners: Vec<i64>,
}

impl Patterns {
    fn new(places: i64) -> Outcome<Self> {
        let places = index("number of places", places, MOST_PLACES as usize + 1)?;
        Ok(Self {
            sets: Rc::default(),
            owners: vec![FREE; places],
        })
    }

    fn place(&self, number: i64) -> Outcome<usize> {
        index("place", number, self.owners.len())
    }

    fn add(&mut self, set: Array) -> Outcome<()> {
        if self.sets.len() == MOST_SETS || !(1..=64).contains(&set.len()) {
            return Err(
                format!("there may be {MOST_SETS} patterns, each of 1 to 64 places").into(),
            );
        }
        let set = numbers(&set)?
            .into_iter()
            .map(|place| self.place(place))
            .collect::<Outcome<_>>()?;
        Rc::make_mut(&mut self.sets).push(set);
        Ok(())
    }

    /// The sets that no other seat has entered, each with how many of its places are still free.
    fn open_to(&self, seat: i64) -> impl Iterator<Item = (&Vec<usize>, usize)> {
        self.sets.iter().filter_map(move |set| {
            let free = set
                .iter()
                .try_fold(0, |free, place| match self.owners[*place] {
                    FREE => Some(free + 1),
                    owner => (owner == seat).then_some(free),
                });
            Some((set, free?))
        })
    }

    /// For each free place, how many of a seat's open sets it is in that lack so many places.
    fn counts(&self, seat: i64, lacking: i64) -> Vec<usize> {
        let mut counts = vec![0; self.owners.len()];
        for (set, _) in self
            .open_to(seat)
            .filter(|(_, free)| *free as i64 == lacking)
        {
            set.iter()
                .filter(|place| self.owners[**place] == FREE)
                .for_each(|place| counts[*place] += 1);
        }
        counts
    }
}

pub fn register(engine: &mut Engine) {
    engine
        .register_type_with_name::<Patterns>("patterns")
        .register_fn("patterns", Patterns::new)
        .register_fn("add", Patterns::add)
        .register_fn("len", |patterns: &mut Patterns| patterns.sets.len() as i64)
        .register_indexer_get(|patterns: &mut Patterns, place: i64| -> Outcome<i64> {
            Ok(patterns.owners[patterns.place(place)?])
        })
        .register_indexer_set(
            |patterns: &mut Patterns, place: i64, seat: i64| -> Outcome<()> {
                let place = patterns.place(place)?;
                patterns.owners[place] = seat;
                Ok(())
            },
        )
        .register_fn("held_by", |patterns: &mut Patterns, seat: i64| {
            list((0..patterns.owners.len()).filter(|place| patterns.owners[*place] == seat))
        })
        .register_fn("completed", |patterns: &mut Patterns, seat: i64| {
            list(
                patterns
                    .open_to(seat)
                    .find(|(_, free)| *free == 0)
                    .map(|(set, _)| set.clone())
                    .unwrap_or_default(),
            )
        })
        .register_fn("completing", |patterns: &mut Patterns, seat: i64| {
            list(
                patterns
                    .counts(seat, 1)
                    .into_iter()
                    .enumerate()
                    .filter(|(_, sets)| *sets > 0)
                    .map(|(place, _)| place),
            )
        })
        .register_fn(
            "chances",
            |patterns: &mut Patterns, seat: i64, lacking: i64| list(patterns.counts(seat, lacking)),
        );
}
