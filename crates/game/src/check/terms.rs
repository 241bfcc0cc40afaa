//! Takes an assertion apart, so that a failure can show the values behind it.

use std::ops::Range;

const LOGIC: &[&str] = &[
    "and", "or", "not", "if", "else", "in", "is", "=", "!", "<", ">", ",",
];
const ARITHMETIC: &[&str] = &["+", "-", "*", "/", "%", "~"];
const CONSTANTS: &[&str] = &["true", "false", "none", "True", "False", "None"];

/// The parts of `a and b and c`, each of which must be true; any other expression whole.
pub fn clauses(expression: &str) -> Vec<&str> {
    let is_chain = tokens(expression).all(|token| !["or", "if"].contains(&&expression[token]));
    if is_chain {
        split(expression, &["and"])
    } else {
        vec![expression.trim()]
    }
}

/// What is compared, followed by what that is worked out from. Constants are left out.
pub fn terms(expression: &str) -> Vec<&str> {
    let mut found = Vec::new();
    for side in split(expression, LOGIC)
        .into_iter()
        .filter(|side| has_name(side))
    {
        let bracketed = side
            .strip_prefix('(')
            .and_then(|rest| rest.strip_suffix(')'));
        match bracketed.filter(|_| tokens(side).count() == 1) {
            Some(inner) => found.extend(terms(inner)),
            None => {
                found.push(side);
                let operands = split(side, ARITHMETIC)
                    .into_iter()
                    .filter(|operand| *operand != side);
                found.extend(operands.flat_map(terms));
            }
        }
    }
    found
}

fn has_name(expression: &str) -> bool {
    tokens(expression)
        .map(|token| &expression[token])
        .any(|token| match token.strip_prefix(['(', '[', '{']) {
            Some(inner) => has_name(inner),
            None => token.starts_with(char::is_alphabetic) && !CONSTANTS.contains(&token),
        })
}

/// The parts between separators that stand outside all quotes and brackets.
fn split<'e>(expression: &'e str, separators: &[&str]) -> Vec<&'e str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for token in tokens(expression).filter(|token| separators.contains(&&expression[token.clone()]))
    {
        parts.push(&expression[start..token.start]);
        start = token.end;
    }
    parts.push(&expression[start..]);
    parts
        .into_iter()
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .collect()
}

/// Words, texts, whole brackets and single signs.
fn tokens(expression: &str) -> impl Iterator<Item = Range<usize>> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
    let mut chars = expression.char_indices().peekable();
    std::iter::from_fn(move || {
        while chars.next_if(|(_, c)| c.is_whitespace()).is_some() {}
        let start = chars.peek()?.0;
        let (mut quote, mut depth) = (None, 0usize);
        while let Some((_, c)) = chars.next() {
            match (quote, c) {
                (Some(_), '\\') => drop(chars.next()),
                (Some(open), _) => quote = (c != open).then_some(open),
                (None, '"' | '\'') => quote = Some(c),
                (None, '(' | '[' | '{') => depth += 1,
                (None, ')' | ']' | '}') => depth = depth.saturating_sub(1),
                _ => {}
            }
            let goes_on = is_word(c) && chars.peek().is_some_and(|(_, next)| is_word(*next));
            if quote.is_none() && depth == 0 && !goes_on {
                break;
            }
        }
        Some(start..chars.peek().map_or(expression.len(), |(at, _)| *at))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_sides_and_their_operands_are_terms() {
        let found = terms("count('a b', kind='x<y') >= 4 * (vars.hand + 1) - vars.in");
        assert_eq!(
            found,
            [
                "count('a b', kind='x<y')",
                "4 * (vars.hand + 1) - vars.in",
                "vars.hand + 1",
                "vars.hand",
                "vars.in"
            ]
        );
        assert_eq!(terms("item.kind not in ['a', true]"), ["item.kind"]);
    }

    #[test]
    fn only_a_plain_chain_of_ands_has_clauses() {
        assert_eq!(clauses("a > 1 and (b or c)"), ["a > 1", "(b or c)"]);
        assert_eq!(clauses("a and b or c"), ["a and b or c"]);
    }
}
