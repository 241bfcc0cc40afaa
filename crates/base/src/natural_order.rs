//! The order in which people sort names.

use std::cmp::Ordering;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Compares without regard to case and accents, and with `card 9` before `card 10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    key(a).cmp(&key(b))
}

/// The letters, and each number as its count of digits and those digits.
fn key(text: &str) -> Vec<(char, usize)> {
    let letters = text.nfd().filter(|c| !is_combining_mark(*c));
    let letters: Vec<char> = letters.flat_map(char::to_lowercase).collect();
    let mut key = Vec::new();
    for run in letters.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        let zeros = run.iter().take_while(|c| **c == '0').count();
        if run[0].is_ascii_digit() {
            key.push(('0', run.len() - zeros));
        }
        key.extend(run[zeros..].iter().map(|c| (*c, 0)));
    }
    key
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_by_value_and_letters_without_accents() {
        let mut names = [
            "card 10",
            "Zebra",
            "card 9",
            "Éclair",
            "card 009b",
            "card",
            "fig",
        ];
        names.sort_by(|a, b| natural_order(a, b));
        assert_eq!(
            names,
            [
                "card",
                "card 9",
                "card 009b",
                "card 10",
                "Éclair",
                "fig",
                "Zebra"
            ]
        );
    }
}
