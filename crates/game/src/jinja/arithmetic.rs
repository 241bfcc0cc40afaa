//! Lets a cell such as `50%` print as typed and still work as a number.
//!
//! MiniJinja does arithmetic only on its own numbers, which have no look. So each expression gains
//! filters that unwrap such a cell where a number or a text is needed: `a * 2` becomes `a|_n * 2`.
//! They leave all other values as they are, and no line moves.

use minijinja::value::ValueKind;
use minijinja::{Environment, Value};

use super::code::{Code, is_text};
use crate::value::cell;

const OPERAND: &str = "|_n";
const NUMBER: &str = "|_e";
const TEXT: &str = "|_t";
const OPERANDS: &str = "|_l";
const ATTRIBUTE: &str = "|_a";
pub const FILTERS: [&str; 5] = [OPERAND, NUMBER, TEXT, OPERANDS, ATTRIBUTE];

const ARITHMETIC: &[&str] = &["+", "-", "*", "/", "//", "%", "**", "<", ">", "<=", ">="];
const NUMBER_FILTERS: &[&str] = &["int", "float", "round", "abs"];
const LIST_FILTERS: &[&str] = &["sum", "min", "max"];
const TEXT_FILTERS: &[&str] = &[
    "length", "count", "split", "list", "first", "last", "reverse", "lines",
];
const NUMBER_TESTS: &[&str] = &[
    "odd",
    "even",
    "divisibleby",
    "number",
    "integer",
    "float",
    "lt",
    "le",
    "gt",
    "ge",
];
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
const NUMBER_ATTRIBUTES: &[&str] = &[
    "x", "y", "x1", "y1", "x2", "y2", "r", "width", "height", "opacity", "size", "offset",
    "spacing",
];

/// Adds the filters that the rewritten expressions use.
pub fn install(env: &mut Environment) {
    env.add_filter(&OPERAND[1..], cell::operand);
    env.add_filter(&NUMBER[1..], cell::number);
    env.add_filter(&TEXT[1..], cell::text);
    env.add_filter(&OPERANDS[1..], |list: &Value| {
        match (list.kind(), list.try_iter()) {
            (ValueKind::Seq | ValueKind::Iterable, Ok(cells)) => {
                cells.map(|cell| cell::operand(&cell)).collect()
            }
            _ => list.clone(),
        }
    });
    env.add_filter(&ATTRIBUTE[1..], |value: &Value| {
        match cell::shown_text(value) {
            Some(text) if text.trim_end_matches('%').parse::<f64>().is_ok() => value.clone(),
            _ => cell::number(value),
        }
    });
}

/// Whether markup ends where an attribute or a style takes one number.
fn wants_number(markup: &str) -> bool {
    let name = ["=\"", "='", ":", ": "]
        .iter()
        .find_map(|opener| markup.strip_suffix(opener));
    let in_tag = || {
        markup
            .bytes()
            .rev()
            .take(2000)
            .find(|byte| b"<>".contains(byte))
            == Some(b'<')
    };
    let is_number = |name: &str| {
        let word = name
            .rsplit(|c: char| !c.is_ascii_alphanumeric())
            .next()
            .unwrap_or_default();
        NUMBER_ATTRIBUTES.contains(&word) || ["cx", "cy", "rx", "ry", "dx", "dy"].contains(&word)
    };
    (name.is_some_and(is_number) || markup.ends_with("rotate(")) && in_tag()
}

/// Adds the filters to one tag, which follows this markup.
pub fn add(code: &mut Code, markup: &str) {
    // These name things before they work anything out, and a filter there would not parse.
    if !["macro", "call", "filter", "from", "import"].contains(&code.at(0)) {
        (0..code.tokens.len()).for_each(|place| code.unwrap_cells_at(place));
    }
    if code.statement().is_none() && wants_number(markup) {
        code.wrap(code.tokens.len(), ATTRIBUTE);
    }
    code.additions.dedup();
}

impl Code<'_> {
    /// Filters the value that ends just before this token.
    fn wrap(&mut self, place: usize, filter: &'static str) {
        if self.follows_value(place) {
            self.add_after(place - 1, filter);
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
        let called = self.tokens[place]
            .within
            .map_or("", |opener| self.at(opener.wrapping_sub(1)));
        let is_binary =
            self.follows_value(place) || before.starts_with(|c: char| c.is_ascii_digit());
        match self.at(place) {
            "-" if !is_binary => self.wrap_negated(place),
            "+" | "==" | "!=" | "<" | ">" | "<=" | ">=" if beside_text => {
                self.wrap_both(place, TEXT)
            }
            "*" if beside_text || is_binary => self.wrap_both(place, OPERAND),
            operator if ARITHMETIC.contains(&operator) && is_binary => {
                self.wrap_both(place, OPERAND)
            }
            "==" | "!=" => self.wrap_both(place, NUMBER),
            "in" if self.at(0) != "for" && matches!(next, "[" | "(") => {
                let filter = if is_text(self.at(place + 2)) {
                    TEXT
                } else {
                    NUMBER
                };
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
}
