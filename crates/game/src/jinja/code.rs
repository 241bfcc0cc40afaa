//! The tokens of Jinja's tags, and the filters that are added among them. No line moves.

use super::{arithmetic, guards};

const KEYWORDS: &[&str] = &[
    "and", "or", "not", "if", "elif", "else", "in", "is", "for", "set", "with",
];

/// Rewrites every expression of a template; `has_cells` if the game has a spreadsheet.
pub fn rewrite(source: &str, has_cells: bool) -> String {
    let (mut out, mut rest) = (String::with_capacity(source.len()), source);
    while let Some(open) = rest.find('{') {
        let (before, tag) = rest.split_at(open);
        out += before;
        let length = match tag.get(..2) {
            Some("{#") => tag.find("#}").unwrap_or(tag.len()),
            Some(opener @ ("{{" | "{%")) => {
                let start = 2 + usize::from(tag[2..].starts_with(['-', '+']));
                let mut code = Code::read(&tag[start..], if opener == "{{" { "}}" } else { "%}" });
                if code.tokens.iter().map(|token| token.text).eq(["raw"]) {
                    tag.find("endraw").unwrap_or(tag.len())
                } else {
                    if has_cells {
                        arithmetic::add(&mut code, &out);
                    }
                    guards::add(&mut code);
                    rest = &tag[start + code.text.len()..];
                    out.extend([&tag[..start], &code.rewritten()]);
                    continue;
                }
            }
            _ => 1,
        };
        out += &tag[..length];
        rest = &tag[length..];
    }
    out + rest
}

/// A part of a rewritten template, without the filters that it gained.
pub fn as_written(code: &str) -> String {
    let filters =
        arithmetic::FILTERS
            .iter()
            .chain(&[guards::PRINTED, guards::WEIGHED, guards::STORED]);
    filters.fold(code.into(), |code, filter| code.replace(filter, ""))
}

pub struct Token<'a> {
    text: &'a str,
    pub start: usize,
    /// For an opening bracket, the token that closes it.
    pub closer: Option<usize>,
    /// The token that opens the brackets it stands in.
    pub within: Option<usize>,
}

/// The inside of one tag, and what to add to it.
pub struct Code<'a> {
    text: &'a str,
    is_statement: bool,
    pub tokens: Vec<Token<'a>>,
    pub additions: Vec<(usize, &'static str)>,
}

impl<'a> Code<'a> {
    /// Reads up to the tag's `closer`, or to the end.
    fn read(source: &'a str, closer: &str) -> Self {
        let (mut tokens, mut open, mut rest) = (
            Vec::<Token>::new(),
            Vec::<usize>::new(),
            source.trim_start(),
        );
        let closes = |rest: &str| {
            rest.strip_prefix(['-', '+'])
                .unwrap_or(rest)
                .starts_with(closer)
        };
        while !(rest.is_empty() || open.is_empty() && closes(rest)) {
            let (text, within) = (&rest[..token_length(rest)], open.last().copied());
            match text {
                "(" | "[" | "{" => open.push(tokens.len()),
                ")" | "]" | "}" => {
                    let here = Some(tokens.len());
                    open.pop()
                        .into_iter()
                        .for_each(|opener| tokens[opener].closer = here);
                }
                _ => {}
            }
            tokens.push(Token {
                text,
                start: source.len() - rest.len(),
                closer: None,
                within,
            });
            rest = rest[text.len()..].trim_start();
        }
        Self {
            text: &source[..source.len() - rest.len()],
            is_statement: closer == "%}",
            tokens,
            additions: Vec::new(),
        }
    }

    pub fn at(&self, place: usize) -> &'a str {
        self.tokens.get(place).map_or("", |token| token.text)
    }

    /// Whether a value that may be a cell ends just before this token.
    pub fn follows_value(&self, place: usize) -> bool {
        let Some(last) = place.checked_sub(1) else {
            return false;
        };
        let is_field = last > 0 && self.at(last - 1) == ".";
        matches!(self.at(last), ")" | "]") || is_name(self.at(last)) || is_field
    }

    /// The token after the operand that starts here, with or without its filters.
    pub fn operand_end(&self, start: usize, with_filters: bool) -> usize {
        let after = |place: usize| {
            self.tokens
                .get(place)
                .and_then(|token| token.closer)
                .unwrap_or(place)
                + 1
        };
        let mut end = after(start);
        loop {
            end = match self.at(end) {
                "." => end + 2,
                "|" if with_filters => end + 2,
                "(" | "[" => after(end),
                _ => return end.min(self.tokens.len()),
            };
        }
    }

    /// The first word of a `{% … %}`.
    pub fn statement(&self) -> Option<&'a str> {
        self.is_statement.then(|| self.at(0))
    }

    pub fn add_after(&mut self, place: usize, addition: &'static str) {
        let token = &self.tokens[place];
        self.additions
            .push((token.start + token.text.len(), addition));
    }

    /// Puts brackets round the tokens from `start` to just before `end`.
    pub fn bracket(&mut self, start: usize, end: usize) {
        self.additions.push((self.tokens[start].start, "("));
        self.add_after(end - 1, ")");
    }

    fn rewritten(mut self) -> String {
        self.additions.sort_by_key(|&(at, _)| at);
        let (mut out, mut done) = (String::new(), 0);
        for (at, addition) in self.additions {
            out.extend([&self.text[done..at], addition]);
            done = at;
        }
        out + &self.text[done..]
    }
}

pub fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_') && !KEYWORDS.contains(&token)
}

pub fn is_text(token: &str) -> bool {
    token.starts_with(['"', '\''])
}

/// The length of the token that `code` starts with.
fn token_length(code: &str) -> usize {
    let mut chars = code.char_indices();
    let Some((_, first)) = chars.next() else {
        return 0;
    };
    let mut previous = first;
    let end = match first {
        '"' | '\'' => {
            let mut escaped = false;
            let closes = |&(_, c): &(usize, char)| {
                let was_escaped = escaped;
                escaped = !escaped && c == '\\';
                c == first && !was_escaped
            };
            chars.find(closes).map(|(at, _)| at + 1)
        }
        _ if first.is_alphanumeric() || first == '_' => chars.find_map(|(at, c)| {
            let in_number =
                first.is_ascii_digit() && (c == '.' || "eE".contains(previous) && "+-".contains(c));
            previous = c;
            (!(c.is_alphanumeric() || c == '_' || in_number)).then_some(at)
        }),
        _ if ["//", "**", "==", "!=", "<=", ">="]
            .iter()
            .any(|pair| code.starts_with(pair)) =>
        {
            Some(2)
        }
        _ => Some(first.len_utf8()),
    };
    end.unwrap_or(code.len())
}

#[cfg(test)]
mod tests {
    use minijinja::Environment;
    use proptest::prelude::*;

    use super::*;

    /// Expressions with no cell in them.
    fn expression() -> impl Strategy<Value = String> {
        let leaves = [
            "a", "m.b", "m['b']", "l[1]", "l.0", "2", "1e-1", "'x}}'", "s", "l", "l|length", "true",
        ];
        let operators = [
            "+",
            "-",
            "*",
            "//",
            "%",
            "~",
            "<",
            "==",
            " and ",
            " in ",
            " not in ",
            " if a else ",
        ];
        let forms = [
            "-_",
            "(_)",
            "not _",
            "[_, a]",
            "_|abs",
            "(_) is odd",
            "range(_)|sum",
            "l[_:]",
            "_ is gt(a)",
            "(a, _)",
            "[a, _][1]",
            "{a: _}",
            "{a: [a, _]}[a][1]",
            "{'k': _}.k",
            "'wxyz'[a:][_:]",
            "(a, _)[1]",
        ];
        prop::sample::select(leaves.to_vec())
            .prop_map(String::from)
            .prop_recursive(4, 16, 2, move |inner| {
                prop_oneof![
                    (
                        inner.clone(),
                        prop::sample::select(operators.to_vec()),
                        inner.clone()
                    )
                        .prop_map(|(left, operator, right)| format!("{left}{operator}{right}")),
                    (prop::sample::select(forms.to_vec()), inner)
                        .prop_map(|(form, it)| form.replace('_', &it)),
                ]
            })
    }

    proptest! {
        #![proptest_config(punchboard_base::testing::seeded(1, 5000))]

        #[test]
        fn other_values_give_the_same_result(code in expression()) {
            let mut env = Environment::new();
            arithmetic::install(&mut env);
            guards::install(&mut env);
            // How a side of `~` prints is meant to change.
            env.add_filter("_s", |value: &minijinja::Value| value.to_string());
            let names = "{% set a, m, l, s = 3, {'b': -4}, [5, 6], 'text' -%}";
            let tags = r#"<a x="{{ @ }}">{% if @ %}y{% endif %}{% set b = @ %}{{ b }}{% set b = a, @ %}{{ b }}{% raw %}{{ a + a }}{% endraw %}"#;
            let source = [names, &tags.replace('@', &code)].concat();
            let render = |source: &str| env.render_str(source, ()).ok();
            if let Some(expected) = render(&source) {
                prop_assert_eq!(render(&rewrite(&source, true)), Some(expected), "{}", rewrite(&source, true));
            }
        }
    }
}
