//! Lets a cell such as `50%` print as typed and still work as a number.
//!
//! MiniJinja does arithmetic only on its own numbers, which have no look. So each expression gains
//! filters that unwrap such a cell where a number or a text is needed: `a * 2` becomes `a|_n * 2`.
//! They leave all other values as they are, and no line moves.

use minijinja::value::ValueKind;
use minijinja::{Environment, Value};

use super::cell;

const OPERAND: &str = "|_n";
const NUMBER: &str = "|_e";
const TEXT: &str = "|_t";
const OPERANDS: &str = "|_l";
const ATTRIBUTE: &str = "|_a";

const KEYWORDS: &[&str] = &["and", "or", "not", "if", "elif", "else", "in", "is", "for", "set", "with"];
const ARITHMETIC: &[&str] = &["+", "-", "*", "/", "//", "%", "**", "<", ">", "<=", ">="];
const NUMBER_FILTERS: &[&str] = &["int", "float", "round", "abs"];
const LIST_FILTERS: &[&str] = &["sum", "min", "max"];
const TEXT_FILTERS: &[&str] = &["length", "count", "split", "list", "first", "last", "reverse", "lines"];
const NUMBER_TESTS: &[&str] =
    &["odd", "even", "divisibleby", "number", "integer", "float", "lt", "le", "gt", "ge"];
const NUMBER_CALLS: &[&str] = &[
    "range",
    "format",
    "round",
    "sin",
    "cos",
    "atan2",
    "sqrt",
    "floor",
    "ceil",
    "polar",
    "turn",
    "hexagon",
    "hex_centre",
    "random_int",
    "mix",
    "chance",
];
/// How the names of SVG's attributes that hold one number end.
const NUMBER_ATTRIBUTES: &[&str] =
    &["x", "y", "x1", "y1", "x2", "y2", "r", "width", "height", "opacity", "size", "offset", "spacing"];

/// Adds the filters that the rewritten expressions use.
pub fn install(env: &mut Environment) {
    env.add_filter(&OPERAND[1..], cell::operand);
    env.add_filter(&NUMBER[1..], cell::number);
    env.add_filter(&TEXT[1..], cell::text);
    env.add_filter(&OPERANDS[1..], |list: &Value| match (list.kind(), list.try_iter()) {
        (ValueKind::Seq | ValueKind::Iterable, Ok(cells)) => cells.map(|cell| cell::operand(&cell)).collect(),
        _ => list.clone(),
    });
    env.add_filter(&ATTRIBUTE[1..], |value: &Value| match cell::shown_text(value) {
        Some(text) if text.trim_end_matches('%').parse::<f64>().is_ok() => value.clone(),
        _ => cell::number(value),
    });
}

/// Rewrites every expression of a template.
pub fn in_template(source: &str) -> String {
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
                    if opener == "{{" && wants_number(&out) {
                        code.wrap(code.tokens.len(), ATTRIBUTE);
                    }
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
    [OPERAND, NUMBER, TEXT, OPERANDS, ATTRIBUTE]
        .iter()
        .fold(code.into(), |code, filter| code.replace(filter, ""))
}

/// Whether markup ends where an attribute or a style takes one number.
fn wants_number(markup: &str) -> bool {
    let name = ["=\"", "='", ":", ": "].iter().find_map(|opener| markup.strip_suffix(opener));
    let in_tag = || markup.bytes().rev().take(2000).find(|byte| b"<>".contains(byte)) == Some(b'<');
    let is_number = |name: &str| {
        let word = name.rsplit(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
        NUMBER_ATTRIBUTES.contains(&word) || ["cx", "cy", "rx", "ry", "dx", "dy"].contains(&word)
    };
    (name.is_some_and(is_number) || markup.ends_with("rotate(")) && in_tag()
}

struct Token<'a> {
    text: &'a str,
    start: usize,
    /// For an opening bracket, the token that closes it.
    closer: Option<usize>,
    /// The token that opens the brackets it stands in.
    within: Option<usize>,
}

/// The inside of one tag, and what to add to it.
struct Code<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    additions: Vec<(usize, &'static str)>,
}

impl<'a> Code<'a> {
    /// Reads up to the tag's `closer`, or to the end.
    fn read(source: &'a str, closer: &str) -> Self {
        let (mut tokens, mut open, mut rest) =
            (Vec::<Token>::new(), Vec::<usize>::new(), source.trim_start());
        let closes = |rest: &str| rest.strip_prefix(['-', '+']).unwrap_or(rest).starts_with(closer);
        while !(rest.is_empty() || open.is_empty() && closes(rest)) {
            let (text, within) = (&rest[..token_length(rest)], open.last().copied());
            match text {
                "(" | "[" | "{" => open.push(tokens.len()),
                ")" | "]" | "}" => {
                    let here = Some(tokens.len());
                    open.pop().into_iter().for_each(|opener| tokens[opener].closer = here);
                }
                _ => {}
            }
            tokens.push(Token { text, start: source.len() - rest.len(), closer: None, within });
            rest = rest[text.len()..].trim_start();
        }
        Self { text: &source[..source.len() - rest.len()], tokens, additions: Vec::new() }
    }

    fn at(&self, place: usize) -> &'a str {
        self.tokens.get(place).map_or("", |token| token.text)
    }

    /// Whether a value that may be a cell ends just before this token.
    fn follows_value(&self, place: usize) -> bool {
        let Some(last) = place.checked_sub(1) else { return false };
        let is_field = last > 0 && self.at(last - 1) == ".";
        matches!(self.at(last), ")" | "]") || is_name(self.at(last)) || is_field
    }

    /// The token after the operand that starts here, with or without its filters.
    fn operand_end(&self, start: usize, with_filters: bool) -> usize {
        let after = |place: usize| self.tokens.get(place).and_then(|token| token.closer).unwrap_or(place) + 1;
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

    /// Filters the value that ends just before this token.
    fn wrap(&mut self, place: usize, filter: &'static str) {
        if self.follows_value(place) {
            let last = &self.tokens[place - 1];
            self.additions.push((last.start + last.text.len(), filter));
        }
    }

    /// Filters the values on both sides of an operator.
    fn wrap_both(&mut self, operator: usize, filter: &'static str) {
        self.wrap(operator, filter);
        if self.at(operator + 1) != "-" {
            self.wrap(self.operand_end(operator + 1, true), filter);
        }
    }

    /// A minus sign binds tighter than a filter, so its operand needs brackets.
    fn wrap_negated(&mut self, sign: usize) {
        let end = self.operand_end(sign + 1, false);
        if self.at(sign + 1) != "-" && end > sign + 1 && self.follows_value(end) {
            self.additions.push((self.tokens[sign + 1].start, "("));
            self.wrap(end, OPERAND);
            self.wrap(end, ")");
        }
    }

    fn unwrap_cells_at(&mut self, place: usize) {
        let (before, next) = (self.at(place.wrapping_sub(1)), self.at(place + 1));
        let beside_text = is_text(before) || is_text(next);
        let called = self.tokens[place].within.map_or("", |opener| self.at(opener.wrapping_sub(1)));
        let is_binary = self.follows_value(place) || before.starts_with(|c: char| c.is_ascii_digit());
        match self.at(place) {
            "-" if !is_binary => self.wrap_negated(place),
            "+" | "==" | "!=" | "<" | ">" | "<=" | ">=" if beside_text => self.wrap_both(place, TEXT),
            "*" if beside_text || is_binary => self.wrap_both(place, OPERAND),
            operator if ARITHMETIC.contains(&operator) && is_binary => self.wrap_both(place, OPERAND),
            "==" | "!=" => self.wrap_both(place, NUMBER),
            "in" if self.at(0) != "for" && matches!(next, "[" | "(") => {
                let filter = if is_text(self.at(place + 2)) { TEXT } else { NUMBER };
                self.wrap(place - usize::from(before == "not"), filter);
            }
            "|" if NUMBER_FILTERS.contains(&next) => self.wrap(place, OPERAND),
            "|" if LIST_FILTERS.contains(&next) => self.wrap(place, OPERANDS),
            "|" if TEXT_FILTERS.contains(&next) => self.wrap(place, TEXT),
            "is" if NUMBER_TESTS.contains(&self.at(place + 1 + usize::from(next == "not"))) => {
                self.wrap(place, NUMBER);
            }
            "," | ")" if called == "range" => self.wrap(place, OPERAND),
            "," | ")" if NUMBER_CALLS.contains(&called) => self.wrap(place, NUMBER),
            _ => {}
        }
    }

    fn rewritten(mut self) -> String {
        let last = std::mem::take(&mut self.additions);
        // These name things before they work anything out, and a filter there would not parse.
        if !["macro", "call", "filter", "from", "import"].contains(&self.at(0)) {
            (0..self.tokens.len()).for_each(|place| self.unwrap_cells_at(place));
        }
        self.additions.extend(last);
        self.additions.dedup();
        self.additions.sort_by_key(|&(at, _)| at);
        let (mut out, mut done) = (String::new(), 0);
        for (at, addition) in self.additions {
            out.extend([&self.text[done..at], addition]);
            done = at;
        }
        out + &self.text[done..]
    }
}

fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_') && !KEYWORDS.contains(&token)
}

fn is_text(token: &str) -> bool {
    token.starts_with(['"', '\''])
}

/// The length of the token that `code` starts with.
fn token_length(code: &str) -> usize {
    let mut chars = code.char_indices();
    let Some((_, first)) = chars.next() else { return 0 };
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
        _ if ["//", "**", "==", "!=", "<=", ">="].iter().any(|pair| code.starts_with(pair)) => Some(2),
        _ => Some(first.len_utf8()),
    };
    end.unwrap_or(code.len())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Expressions with no cell in them.
    fn expression() -> impl Strategy<Value = String> {
        let leaves =
            ["a", "m.b", "m['b']", "l[1]", "l.0", "2", "1e-1", "'x}}'", "s", "l", "l|length", "true"];
        let operators =
            ["+", "-", "*", "//", "%", "~", "<", "==", " and ", " in ", " not in ", " if a else "];
        let forms =
            ["-_", "(_)", "not _", "[_, a]", "_|abs", "(_) is odd", "range(_)|sum", "l[_:]", "_ is gt(a)"];
        prop::sample::select(leaves.to_vec()).prop_map(String::from).prop_recursive(4, 16, 2, move |inner| {
            prop_oneof![
                (inner.clone(), prop::sample::select(operators.to_vec()), inner.clone())
                    .prop_map(|(left, operator, right)| format!("{left}{operator}{right}")),
                (prop::sample::select(forms.to_vec()), inner).prop_map(|(form, it)| form.replace('_', &it)),
            ]
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 5000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn other_values_give_the_same_result(code in expression()) {
            let mut env = Environment::new();
            install(&mut env);
            let names = "{% set a, m, l, s = 3, {'b': -4}, [5, 6], 'text' -%}";
            let tags = r#"<a x="{{ @ }}">{% if @ %}y{% endif %}{% raw %}{{ a + a }}{% endraw %}"#;
            let source = [names, &tags.replace('@', &code)].concat();
            let render = |source: &str| env.render_str(source, ()).ok();
            if let Some(expected) = render(&source) {
                prop_assert_eq!(render(&in_template(&source)), Some(expected), "{}", in_template(&source));
            }
        }
    }
}
