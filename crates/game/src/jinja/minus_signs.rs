//! Warns of `{{-x}}`, in which Jinja takes the `-` to trim white space, and prints `x` unchanged.

use minijinja::machinery::{Token, tokenize};
use punchboard_base::diagnostic::{Code, Diagnostic, Span, line_after};

/// A warning for each `{{-` that has no white space on either side, and so is meant as a minus.
/// `place` gives the span of a line.
pub fn warnings(source: &str, place: impl Fn(u32) -> Span) -> Vec<Diagnostic> {
    if !source.contains("{{-") {
        return Vec::new();
    }
    let tokens = tokenize(source, false, Default::default()).map_while(Result::ok);
    let openers = tokens.filter(|(token, _)| matches!(token, Token::VariableStart));
    let mut warnings = Vec::new();
    for (_, span) in openers {
        let (before, tag) = source.split_at(span.start_offset as usize);
        let starts_number = |c: char| c.is_alphanumeric() || c == '(';
        let follows_sign = before.is_empty() || before.ends_with(['"', '\'', '(', ',']);
        if follows_sign
            && tag
                .strip_prefix("{{-")
                .is_some_and(|rest| rest.starts_with(starts_number))
        {
            warnings.push(Diagnostic::warning(
                Code::Template,
                &place(line_after(before)),
                "the `-` of `{{-` trims white space, and is not a minus sign",
                "for a negative number, leave a space, as in `{{ -x }}`",
            ));
        }
    }
    warnings
}
