//! Recognises a last row that only adds up the others.

use minijinja::Value;

use super::cell;
use super::grid::Line;

const LABELS: [&str; 7] = [
    "total", "totals", "sum", "summe", "gesamt", "totale", "合計",
];

/// Whether the last line holds a label such as "Total" and a sum, or nothing but sums.
pub fn ends_with_totals(lines: &[Line]) -> bool {
    let [above @ .., last] = lines else {
        return false;
    };
    if above.len() < 2 {
        return false;
    }
    let is_sum = |(column, value): (usize, &Value)| {
        let numbers = above
            .iter()
            .filter_map(|line| cell::float(line.get(column)?));
        cell::float(value).is_some_and(|total| (numbers.sum::<f64>() - total).abs() < 1e-6)
    };
    match words(last).collect::<Vec<_>>()[..] {
        [] => above.iter().all(|line| words(line).next().is_some()) && last.filled().all(is_sum),
        [word] => is_label(word) && last.filled().any(is_sum),
        _ => false,
    }
}

/// The texts of the cells that are not numbers.
fn words(line: &Line) -> impl Iterator<Item = &str> {
    line.filled()
        .filter(|(_, value)| cell::float(value).is_none())
        .filter_map(|(_, value)| value.as_str())
}

fn is_label(text: &str) -> bool {
    LABELS.contains(&&*text.trim_end_matches([':', ' ']).to_lowercase())
}
