//! Finds the row of column names, below any titles.

use super::count::is_count_name;
use super::grid::Line;

/// How many lines are searched for the header.
const LINES_SEARCHED: usize = 20;

/// A column's heading as a field's name: trimmed, in lower case, with `_` for spaces.
pub fn field_name(heading: &str) -> String {
    let words: Vec<_> = heading.split_whitespace().collect();
    words.join("_").to_lowercase()
}

/// Whether many sheets have a column of this name.
pub fn is_usual_name(text: &str) -> bool {
    const USUAL: [&str; 7] = ["id", "name", "title", "text", "type", "description", "cost"];
    let text = text.trim();
    USUAL.iter().any(|name| name.eq_ignore_ascii_case(text)) || is_count_name(text)
}

/// Whether some cell of the line is a usual column name.
pub fn has_usual_name(line: &Line) -> bool {
    let mut texts = line.filled().filter_map(|(_, cell)| cell.as_str());
    texts.any(is_usual_name)
}

/// The index of the header: the first line, unless a later one looks more like a header.
pub fn find(lines: &[Line]) -> usize {
    let mut best = 0;
    for later in 1..lines.len().min(LINES_SEARCHED) {
        if is_likelier_header(lines, later, best) {
            best = later;
        }
    }
    best
}

fn is_likelier_header(lines: &[Line], later: usize, earlier: usize) -> bool {
    let width = |index: usize| lines[index].filled().count();
    let is_wider = width(later) > width(earlier);
    let follows_gap = lines[later].row.saturating_sub(lines[later - 1].row) > 1;
    if has_usual_name(&lines[earlier]) {
        return is_wider && has_usual_name(&lines[later]);
    }
    if has_usual_name(&lines[later]) {
        let follows_title = follows_gap || (width(later) == 1 && later == 1);
        return is_wider || (width(later) == width(earlier) && follows_title);
    }
    if !is_wider {
        return false;
    }
    let has_only_titles_above = (0..later).all(|index| width(index) == 1);
    if has_only_titles_above {
        let mut below = lines[later..].iter().take(LINES_SEARCHED);
        return follows_gap || below.all(|line| line.written.is_none_or(|cells| cells > 1));
    }
    has_only_words(&lines[later]) && (follows_gap || width(later) >= 2 * width(earlier))
}

fn has_only_words(line: &Line) -> bool {
    let is_word = |text: &str| !text.starts_with(|c: char| c.is_ascii_digit());
    line.filled()
        .all(|(_, cell)| cell.as_str().is_some_and(is_word))
}
