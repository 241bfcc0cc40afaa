//! MiniJinja bounds brackets inside brackets, but compiles `a + a + a + …` by unbounded recursion.

use punchboard_base::diagnostic::{Code, Diagnostic, Span, line_after};
use punchboard_base::limits;

use super::prepare::copy_tag;

const WORD_OPERATORS: [&str; 6] = ["and", "or", "if", "is", "in", "not"];

/// The line of the first tag whose expression is too deep to compile.
pub fn too_deep(source: &str) -> Option<u32> {
    let mut rest = source;
    while let Some(at) = rest.find('{') {
        let tag = &rest[at..];
        rest = match tag.get(..2) {
            Some("{#") => tag.split_once("#}").map_or(&tag[2..], |(_, after)| after),
            Some("{{" | "{%") => copy_tag(tag, &mut String::new()),
            _ => &tag[1..],
        };
        let inside = &tag[..tag.len() - rest.len()];
        if !tag.starts_with("{#") && inside.len() > limits::EXPRESSION_DEPTH && is_too_deep(inside)
        {
            return Some(line_after(&source[..source.len() - tag.len()]));
        }
    }
    None
}

pub fn error(span: &Span) -> Diagnostic {
    let fault = format!(
        "an expression applies more than {} operators in a row",
        limits::EXPRESSION_DEPTH
    );
    Diagnostic::error(
        Code::Limit,
        span,
        fault,
        "split it with `{% set %}`, or use a loop",
    )
}

/// Counts the operators since the last comma in each bracket that is open.
fn is_too_deep(expression: &str) -> bool {
    let (mut outer, mut depth, mut quote, mut word) = (Vec::new(), 0, None, String::new());
    let mut chars = expression.chars();
    while let Some(c) = chars.next() {
        if quote.is_none() && (c.is_alphanumeric() || c == '_') {
            word.push(c);
            continue;
        }
        depth += usize::from(WORD_OPERATORS.contains(&word.as_str()));
        word.clear();
        match (quote, c) {
            (Some(_), '\\') => drop(chars.next()),
            (Some(open), _) => quote = (c != open).then_some(open),
            (None, '"' | '\'') => quote = Some(c),
            (None, '(' | '[' | '{') => {
                depth += 1;
                outer.push(depth);
            }
            (None, ')' | ']' | '}') => depth = outer.pop().unwrap_or(depth),
            (None, ',') => depth = outer.last().copied().unwrap_or(0),
            (None, _) => depth += usize::from(!c.is_whitespace()),
        }
        if depth > limits::EXPRESSION_DEPTH {
            return true;
        }
    }
    false
}
