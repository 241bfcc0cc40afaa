//! Figures from samples, and how far they can be trusted.

use serde::{Deserialize, Serialize};

/// How many standard errors a 95 % interval reaches each way.
const Z_95: f64 = 1.959_964;
const MOST_BARS: usize = 16;

/// How often something happened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Share {
    pub count: usize,
    pub of: usize,
    pub share: f64,
    /// Wilson's 95 % interval.
    pub interval: [f64; 2],
}

impl Share {
    pub fn new(count: usize, of: usize) -> Self {
        if of == 0 {
            return Self {
                count,
                of,
                share: 0.0,
                interval: [0.0, 1.0],
            };
        }
        let (share, spread) = (count as f64 / of as f64, Z_95 * Z_95 / of as f64);
        let reach = (spread * (share * (1.0 - share) + spread / 4.0)).sqrt();
        let interval =
            [-reach, reach].map(|reach| rounded((share + spread / 2.0 + reach) / (1.0 + spread)));
        Self {
            count,
            of,
            share: rounded(share),
            interval,
        }
    }

    /// How many standard errors part it from another.
    pub fn distance(&self, other: &Self) -> f64 {
        let [of, other_of] = [self.of, other.of].map(|of| of as f64);
        let pooled = (self.count + other.count) as f64 / (of + other_of);
        standard_errors(
            self.share - other.share,
            pooled * (1.0 - pooled) * (1.0 / of + 1.0 / other_of),
        )
    }
}

/// How some numbers are spread.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    pub samples: usize,
    pub min: Figure,
    pub median: Figure,
    pub max: Figure,
    pub mean: f64,
    pub deviation: f64,
    pub bars: Vec<Bar>,
}

/// A number that is written without a fraction if it has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub struct Figure(pub f64);

impl Serialize for Figure {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 && self.0.abs() < 1e15 {
            to.serialize_i64(self.0 as i64)
        } else {
            to.serialize_f64(self.0)
        }
    }
}

/// How many numbers lie from one figure up to the next bar's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    pub from: Figure,
    pub count: usize,
}

impl Spread {
    pub fn new(mut numbers: Vec<f64>) -> Self {
        numbers.sort_by(f64::total_cmp);
        let (Some(&min), Some(&max), samples) = (numbers.first(), numbers.last(), numbers.len())
        else {
            return Self::default();
        };
        let mean = numbers.iter().sum::<f64>() / samples as f64;
        let variance = numbers
            .iter()
            .map(|number| (number - mean).powi(2))
            .sum::<f64>()
            / (samples - 1).max(1) as f64;
        let is_whole = numbers.iter().all(|number| number.fract() == 0.0);
        let width = match is_whole {
            true => ((max - min + 1.0) / MOST_BARS as f64).ceil(),
            false => ((max - min) / (MOST_BARS - 1) as f64).max(f64::MIN_POSITIVE),
        };
        let mut bars = Vec::new();
        for number in &numbers {
            let place = (((number - min) / width) as usize).min(MOST_BARS - 1);
            bars.extend((bars.len()..=place).map(|bar| Bar {
                from: Figure(rounded(min + width * bar as f64)),
                count: 0,
            }));
            bars[place].count += 1;
        }
        Self {
            samples,
            min: Figure(min),
            // The lower of two middle numbers, so that it is one that occurred.
            median: Figure(numbers[(samples - 1) / 2]),
            max: Figure(max),
            mean: rounded(mean),
            deviation: rounded(variance.sqrt()),
            bars,
        }
    }

    /// How many standard errors part its mean from another's.
    pub fn distance(&self, other: &Self) -> f64 {
        let variance = |spread: &Self| spread.deviation.powi(2) / spread.samples as f64;
        standard_errors(self.mean - other.mean, variance(self) + variance(other))
    }
}

/// Nothing can be told from no samples, or from no difference.
fn standard_errors(difference: f64, variance: f64) -> f64 {
    Some(difference.abs() / variance.sqrt())
        .filter(|errors| !errors.is_nan())
        .unwrap_or(0.0)
}

/// The standard errors that, among so many figures, chance alone passes in one comparison of twenty
/// at the most.
pub fn threshold(figures: usize) -> f64 {
    // Formula 26.2.23 of Abramowitz and Stegun, for the upper tail of the normal distribution.
    let t = (-2.0 * (0.025 / figures.max(1) as f64).ln()).sqrt();
    t - (2.515_517 + t * (0.802_853 + t * 0.010_328))
        / (1.0 + t * (1.432_788 + t * (0.189_269 + t * 0.001_308)))
}

fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4 + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_and_thresholds_match_the_tables() {
        assert_eq!(Share::new(50, 100).interval, [0.4038, 0.5962]);
        assert_eq!(Share::new(0, 10).interval, [0.0, 0.2775]);
        for (figures, z) in [(1, 1.960), (5, 2.576), (50, 3.291)] {
            assert!((threshold(figures) - z).abs() < 0.001);
        }
    }

    #[test]
    fn a_spread_counts_each_number_once() {
        let spread = Spread::new(vec![9.0, 5.0, 7.0, 5.0]);
        assert_eq!(
            (spread.median, spread.mean, spread.max),
            (Figure(5.0), 6.5, Figure(9.0))
        );
        assert_eq!(
            spread.bars.iter().map(|bar| bar.count).collect::<Vec<_>>(),
            [2, 0, 1, 0, 1]
        );
    }
}
