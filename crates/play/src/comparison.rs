//! Two runs side by side, with noise told apart from a real change.

use serde::Serialize;

use crate::statistics::{Share, Spread, threshold};
use crate::summary::{Measure, Run};

/// With fewer samples on either side, nothing is called a change.
const FEWEST_SAMPLES: usize = 20;

/// One figure in both runs: a share, or a mean.
#[derive(Serialize)]
pub struct Difference {
    pub figure: String,
    pub is_share: bool,
    pub before: f64,
    pub after: f64,
    /// Whether chance alone is unlikely to have made the difference.
    pub is_real: bool,
}

enum Sample {
    Share(Share),
    Spread(Spread),
}

pub fn compare(before: &Run, after: &Run) -> Vec<Difference> {
    let later = samples(after);
    let mut pairs = Vec::new();
    for (figure, earlier) in samples(before) {
        let (is_share, values, distance, fewest) =
            match (earlier, later.iter().find(|(name, _)| *name == figure)) {
                (Sample::Share(a), Some((_, Sample::Share(b)))) => {
                    (true, [a.share, b.share], a.distance(b), a.of.min(b.of))
                }
                (Sample::Spread(a), Some((_, Sample::Spread(b)))) => (
                    false,
                    [a.mean, b.mean],
                    a.distance(b),
                    a.samples.min(b.samples),
                ),
                _ => continue,
            };
        pairs.push((
            figure,
            is_share,
            values,
            if fewest < FEWEST_SAMPLES {
                0.0
            } else {
                distance
            },
        ));
    }
    let least = threshold(pairs.len());
    let difference =
        |(figure, is_share, [before, after], distance): (_, _, [f64; 2], f64)| Difference {
            figure,
            is_share,
            before,
            after,
            is_real: distance > least,
        };
    pairs.into_iter().map(difference).collect()
}

fn samples(run: &Run) -> Vec<(String, Sample)> {
    let mut all = vec![
        (
            "stuck".into(),
            Sample::Share(Share::new(run.stuck, run.games)),
        ),
        (
            "draws".into(),
            Sample::Share(Share::new(run.draws, run.finished)),
        ),
        ("moves".into(), Sample::Spread(run.moves.clone())),
    ];
    all.extend(
        run.win_shares
            .iter()
            .enumerate()
            .map(|(seat, wins)| (format!("wins of seat {seat}"), Sample::Share(wins.clone()))),
    );
    for (name, measure) in &run.measures {
        let (title, values) = match measure {
            Measure::Number(spread) => {
                all.push((name.clone(), Sample::Spread(spread.clone())));
                continue;
            }
            Measure::Share(share) => {
                all.push((name.clone(), Sample::Share(share.clone())));
                continue;
            }
            Measure::Tally { values } => (name.clone(), values),
            Measure::WinsBy { values } => (format!("wins by {name}"), values),
        };
        all.extend(
            values
                .iter()
                .map(|(value, share)| (format!("{title}: {value}"), Sample::Share(share.clone()))),
        );
    }
    all
}
