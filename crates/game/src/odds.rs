//! Exact odds of draws without replacement.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// The probability of `at_least` matches in a draw without replacement.
pub fn hypergeometric(all: u64, matches: u64, draw: u64, at_least: u64) -> f64 {
    let enough = outcomes(all, matches, draw).filter(|(found, _)| *found >= at_least);
    to_14_digits(enough.fold(0.0, |all, (_, chance)| all + chance))
}

/// Each number of matches that a draw can have, with its probability.
fn outcomes(all: u64, matches: u64, draw: u64) -> impl Iterator<Item = (u64, f64)> {
    let (fewest, most) = (draw.saturating_sub(all - matches), draw.min(matches));
    // Each outcome is weighed against its neighbour, from the likeliest outwards, so nothing
    // overflows.
    let likeliest = ((draw + 1) * (matches + 1) / (all + 2)).clamp(fewest, most);
    let rise = |k: u64| {
        ((matches - k) * (draw - k)) as f64 / ((k + 1) * (all - matches + k + 1 - draw)) as f64
    };
    let above = (likeliest..most).scan(1.0, |weight, k| {
        *weight *= rise(k);
        Some((k + 1, *weight))
    });
    let below = (fewest..likeliest).rev().scan(1.0, |weight, k| {
        *weight /= rise(k);
        Some((k, *weight))
    });
    let weights: Vec<_> = std::iter::once((likeliest, 1.0))
        .chain(above)
        .chain(below)
        .collect();
    let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
    weights
        .into_iter()
        .map(move |(found, weight)| (found, weight / total))
}

/// So that an even chance equals 0.5.
fn to_14_digits(chance: f64) -> f64 {
    format!("{chance:.13e}").parse().unwrap_or(chance)
}

/// The probability that a draw has a wanted number of matches for every condition at once.
///
/// Each of the `kinds` is how many pieces meet just the conditions whose bits are set in its key.
/// None if working it out would take more than `most_steps`.
pub fn joint(
    kinds: &BTreeMap<u32, u64>,
    wanted: &[RangeInclusive<u64>],
    draw: u64,
    most_steps: u64,
) -> Option<f64> {
    let all: u64 = kinds.values().sum();
    // Counts beyond this are all alike: enough, or too many.
    let cap = |range: &RangeInclusive<u64>| {
        if *range.end() >= draw {
            *range.start()
        } else {
            range.end() + 1
        }
    };
    // The chance of each way to have drawn so many of the kinds so far, with so many matches.
    let mut states = BTreeMap::from([((0, vec![0; wanted.len()]), 1.0)]);
    let (mut left, mut steps) = (all, 0);
    for (conditions, pieces) in kinds {
        let mut next = BTreeMap::new();
        for ((drawn, counts), chance) in &states {
            for (taken, share) in outcomes(left, *pieces, draw - drawn) {
                steps += 1;
                let add = |(at, count): (usize, &u64)| {
                    (count + taken * u64::from(conditions >> at & 1)).min(cap(&wanted[at]))
                };
                let counts: Vec<_> = counts.iter().enumerate().map(add).collect();
                *next.entry((drawn + taken, counts)).or_default() += chance * share;
            }
            if steps > most_steps {
                return None;
            }
        }
        (states, left) = (next, left - pieces);
    }
    let is_met = |counts: &Vec<u64>| {
        counts
            .iter()
            .zip(wanted)
            .all(|(count, range)| range.contains(count))
    };
    Some(to_14_digits(
        states
            .iter()
            .filter(|((_, counts), _)| is_met(counts))
            .fold(0.0, |all, (_, chance)| all + chance),
    ))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn chance_agrees_with_counting_every_hand() {
        for (all, matches) in
            (0..=9u32).flat_map(|all| (0..=all).map(move |matches| (all, matches)))
        {
            for (draw, at_least) in
                (0..=all).flat_map(|draw| (0..=draw + 1).map(move |least| (draw, least)))
            {
                let hands: Vec<u32> = (0..1u32 << all)
                    .filter(|hand| hand.count_ones() == draw)
                    .collect();
                let good = hands
                    .iter()
                    .filter(|hand| (*hand & ((1 << matches) - 1)).count_ones() >= at_least);
                let counted = good.count() as f64 / hands.len() as f64;
                let computed =
                    hypergeometric(all.into(), matches.into(), draw.into(), at_least.into());
                assert!(
                    (counted - computed).abs() < 1e-13,
                    "{all} {matches} {draw} {at_least}"
                );
            }
        }
    }

    #[test]
    fn chance_holds_for_the_largest_deck() {
        assert!((hypergeometric(200_000, 100_000, 99_999, 50_000) - 0.5).abs() < 1e-9);
    }

    proptest! {
        #![proptest_config(punchboard_base::testing::seeded(18, 200))]

        #[test]
        fn joint_chances_agree_with_counting_every_hand(
            deck in prop::collection::vec(0..8u32, 1..11),
            limits in prop::collection::vec((0..3u64, 0..12u64), 3),
            draw in 0..11u32,
        ) {
            let (draw, mut kinds) = (draw.min(deck.len() as u32), BTreeMap::new());
            deck.iter().for_each(|card| *kinds.entry(*card).or_default() += 1);
            let wanted: Vec<_> = limits.iter().map(|(least, most)| *least..=*most).collect();
            let hands: Vec<_> = (0..1u32 << deck.len()).filter(|hand| hand.count_ones() == draw).collect();
            let matches = |hand: u32, at| (0..deck.len()).filter(|card| hand >> card & (deck[*card] >> at) & 1 == 1).count() as u64;
            let good = hands.iter().filter(|hand| (0..3).all(|at| wanted[at].contains(&matches(**hand, at))));
            let computed = joint(&kinds, &wanted, draw.into(), u64::MAX).unwrap();
            prop_assert!((good.count() as f64 / hands.len() as f64 - computed).abs() < 1e-12);
        }
    }
}
