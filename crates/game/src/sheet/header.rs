//! Finds the row of column names, below any titles.

use super::grid::Line;

/// The names of the column that holds a row's count.
pub const COUNT_NAMES: [&str; 4] = ["count", "qty", "quantity", "copies"];
/// How far down a header is looked for.
const DEEPEST: usize = 20;

/// A column's heading as a field's name: trimmed, in lower case, with `_` for spaces.
pub fn field_name(heading: &str) -> String {
    heading
        .split_whitespace()
        .collect::<Vec<_>>()
        .join("_")
        .to_lowercase()
}

/// Whether many sheets have a column of this name.
pub fn is_usual_name(text: &str) -> bool {
    const USUAL: [&str; 7] = ["id", "name", "title", "text", "type", "description", "cost"];
    let text = text.trim();
    USUAL
        .iter()
        .chain(&COUNT_NAMES)
        .any(|name| name.eq_ignore_ascii_case(text))
}

/// Which line is the header: the first, unless a later one looks more like it.
pub fn find(lines: &[Line]) -> usize {
    (1..lines.len().min(DEEPEST)).fold(
        0,
        |best, at| if outranks(lines, at, best) { at } else { best },
    )
}

fn outranks(lines: &[Line], later: usize, earlier: usize) -> bool {
    let width = |at: usize| lines[at].filled().count();
    let named = |at: usize| {
        lines[at]
            .filled()
            .any(|(_, cell)| cell.as_str().is_some_and(is_usual_name))
    };
    let after_gap = lines[later].row.saturating_sub(lines[later - 1].row) > 1;
    let (wide, narrow) = (width(later), width(earlier));
    match (named(later), named(earlier)) {
        (true, false) => wide > narrow || wide == narrow && (after_gap || wide == 1 && later == 1),
        (true, true) => wide > narrow,
        (false, true) => false,
        (false, false) => {
            let has_digit_first = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
            let words = lines[later]
                .filled()
                .all(|(_, cell)| !cell.as_str().is_none_or(has_digit_first));
            let below = || lines[later..].iter().take(DEEPEST);
            let is_table = below().all(|line| line.written.is_none_or(|cells| cells > 1));
            let only_titles = (0..later).all(|at| width(at) == 1);
            wide > narrow
                && if only_titles {
                    is_table || after_gap
                } else {
                    words && (after_gap || wide >= 2 * narrow)
                }
        }
    }
}
