//! Traces the lines of rendered Markdown back to the lines that were written.
//!
//! Each line's first output is preceded by a mark, which is taken out again once the template has
//! run.

use punchboard_base::diagnostic::Span;

use super::prepare::{copy_tag, is_statement};

/// Code points that Unicode keeps out of all text. `LINE:PATH` stands between them.
const OPEN: char = '\u{FDD1}';
const CLOSE: char = '\u{FDD2}';
/// Blocks whose output may be used as a value, and so must not be marked.
const CAPTURING: [&str; 4] = ["macro", "call", "filter", "set"];

/// Where each stretch of a rendered text was written, by its first byte.
#[derive(Default)]
pub struct Origins(Vec<(usize, Span)>);

impl Origins {
    /// The line that gave the byte at `offset`.
    pub fn at(&self, offset: usize) -> Option<&Span> {
        let after = self.0.partition_point(|(start, _)| *start <= offset);
        self.0.get(after.saturating_sub(1)).map(|(_, span)| span)
    }
}

/// The mark that says what follows was written on this line.
pub fn mark_of(path: &str, line: usize) -> String {
    format!("{OPEN}{line}:{}{CLOSE}", path.replace('{', "("))
}

/// Adds the marks, never beside white space that Jinja would trim.
pub fn mark(path: &str, source: &str) -> String {
    let mut out = String::with_capacity(source.len() * 2);
    let (mut rest, mut line, mut marked, mut captures, mut is_raw) = (source, 1, 0, 0usize, false);
    while let Some(first) = rest.chars().next() {
        is_raw &= !is_statement(rest, "endraw");
        let opener = rest
            .get(..2)
            .filter(|opener| !is_raw && ["{{", "{%", "{#"].contains(opener));
        let length = match opener {
            Some("{#") => rest.find("#}").map_or(rest.len(), |end| end + 2),
            Some(_) => rest.len() - copy_tag(rest, &mut String::new()).len(),
            None => first.len_utf8(),
        };
        let (token, after) = rest.split_at(length);
        let prints = opener.map_or(!first.is_whitespace(), |opener| {
            opener == "{{" && !token.starts_with("{{-")
        });
        if prints && captures == 0 && marked != line {
            out += &mark_of(path, line);
            marked = line;
        }
        if opener == Some("{%") {
            let assigns = is_statement(token, "set")
                && token.split('|').next().is_some_and(|t| t.contains('='));
            let starts = |name: &&str| is_statement(&token.replace('(', " "), name);
            captures += usize::from(CAPTURING.iter().any(starts) && !assigns);
            let ends = CAPTURING
                .iter()
                .any(|name| is_statement(token, &format!("end{name}")));
            captures = captures.saturating_sub(usize::from(ends));
            is_raw = is_statement(token, "raw");
            // What follows may be printed without what came before.
            marked = 0;
        }
        out.push_str(token);
        line += token.matches('\n').count();
        rest = after;
    }
    out
}

/// The text without its marks, and what they said.
pub fn unmark(rendered: &str) -> (String, Origins) {
    let mut parts = rendered.split(OPEN);
    let (mut text, mut origins) = (
        parts.next().unwrap_or_default().to_owned(),
        Origins::default(),
    );
    for part in parts {
        let (place, words) = part.split_once(CLOSE).unwrap_or(("", part));
        let span = place
            .split_once(':')
            .and_then(|(line, path)| Some(Span::line(path, line.parse().ok()?)));
        origins.0.extend(span.map(|span| (text.len(), span)));
        text += words;
    }
    (text, origins)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn render(source: &str) -> String {
        minijinja::Environment::new()
            .render_str(source, ())
            .unwrap()
    }

    #[test]
    fn marks_change_nothing_that_is_printed() {
        for source in [
            "a\n  {%- if true -%}\n  b {{- 1 }}\n{{- 2 -}}\n c\n{% endif %}\n{#- x\n y -#}\n é",
            "{% macro n() %}\n3{% endmacro %}{{ n() | trim | int + 1 }}",
            "{% set s %}ab{% endset %}{% set t = s | length %}\n{{ t }} {{ '}}\n{%' }}",
            "{% raw %}\n{{ open\n{% endraw %}\nend",
        ] {
            assert_eq!(unmark(&render(&mark("a.md", source))).0, render(source));
        }
    }

    #[test]
    fn a_line_is_traced_through_loops_and_branches() {
        let source = "{% for i in [1, 2, 3] %}\nrow\n{% endfor %}{% set a = 1 %}\n{% if false %}no{% else %}yes{% endif %}";
        let (text, origins) = unmark(&render(&mark("a.md", source)));
        let line = |word| origins.at(text.rfind(word).unwrap()).unwrap().line;
        assert_eq!([line("row"), line("yes")], [2, 4]);
    }
}
