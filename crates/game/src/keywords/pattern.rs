//! A keyword's spelling, such as `Scry {n}`, and how it is found in a text.

use crate::markdown::icon_length;

/// A name takes no more parameters than this, which bounds the search for their values.
const MOST_PARAMETERS: usize = 3;
/// The most bytes that one parameter's value takes.
const LONGEST_ARGUMENT: usize = 60;

/// Words with parameters between them.
#[derive(Clone, Debug, PartialEq)]
pub struct Pattern(pub Vec<Part>);

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    /// Its only white space is single spaces.
    Text(String),
    /// Its name, in lower case. One of a single letter stands for an amount, any other for a word.
    Parameter(String),
}

/// How strictly a text must follow a pattern.
#[derive(Clone, Copy, PartialEq)]
pub enum Case {
    /// In running text, a capital of the pattern must be a capital, as in a spelling checker.
    Unmarked,
    /// Between `[[` and `]]`, case does not matter, a parameter takes any words, and the whole
    /// text must match.
    Marked,
}

/// Where a pattern's match ends, and the values of its parameters by name.
#[derive(Debug, Default)]
pub struct Match {
    pub end: usize,
    pub arguments: Vec<(String, String)>,
}

impl Pattern {
    /// Reads a name or a form. The error says what is wrong with it.
    pub fn parse(written: &str) -> Result<Self, String> {
        let written = written.split_whitespace().collect::<Vec<_>>().join(" ");
        let pattern = Self(parts(&written)?);
        if !pattern.texts().any(|text| !text.trim().is_empty()) {
            return Err("has no word of its own".into());
        }
        let names: Vec<_> = pattern.parameters().collect();
        if let Some(name) = names.iter().find(|name| !is_parameter_name(name)) {
            return Err(format!("has `{{{name}}}`, which is not a parameter's name"));
        }
        if names.len() > MOST_PARAMETERS {
            return Err(format!("has more than {MOST_PARAMETERS} parameters"));
        }
        if (1..names.len()).any(|at| names[..at].contains(&names[at])) {
            return Err("has two parameters of one name".into());
        }
        Ok(pattern)
    }

    pub fn parameters(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|part| match part {
            Part::Parameter(name) => Some(name.as_str()),
            Part::Text(_) => None,
        })
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|part| match part {
            Part::Text(text) => Some(text.as_str()),
            Part::Parameter(_) => None,
        })
    }

    /// Its own words, without the parameters.
    pub fn words(&self) -> String {
        let words = self.texts().flat_map(str::split_whitespace);
        words.collect::<Vec<_>>().join(" ")
    }

    /// Its first letter in lower case; none if it starts with a parameter.
    pub fn initial(&self) -> Option<char> {
        match self.0.first()? {
            Part::Text(text) => text.chars().next().map(lower),
            Part::Parameter(_) => None,
        }
    }

    /// `Scry` for `Scry {n}`, as a text says it in "whenever you Scry".
    pub fn without_last_parameter(&self) -> Option<Self> {
        match &self.0[..] {
            [Part::Text(text), Part::Parameter(_)] => {
                Some(Self(vec![Part::Text(text.trim_end().into())]))
            }
            _ => None,
        }
    }

    /// The pattern as it prints with these values. A parameter that has none is left out.
    pub fn filled(&self, arguments: &[(String, String)]) -> String {
        let mut filled = String::new();
        for part in &self.0 {
            match part {
                Part::Text(text) => filled.push_str(text),
                Part::Parameter(name) => filled.extend(argument(arguments, name)),
            }
        }
        filled.trim().into()
    }

    /// The match that starts at the byte `at`, which must not lie within a word.
    pub fn match_at(&self, text: &str, at: usize, case: Case) -> Option<Match> {
        match_parts(&self.0, text, at, case)
    }
}

/// Cuts a text at its `{…}`.
pub fn parts(mut written: &str) -> Result<Vec<Part>, String> {
    let mut parts = Vec::new();
    while let Some((text, rest)) = written.split_once('{') {
        let (name, after) = rest.split_once('}').ok_or("has a `{` that is not closed")?;
        if !text.is_empty() {
            parts.push(Part::Text(text.into()));
        }
        let (name, choices) = name.split_at(name.find('|').unwrap_or(name.len()));
        parts.push(Part::Parameter(name.trim().to_lowercase() + choices));
        written = after;
    }
    if !written.is_empty() {
        parts.push(Part::Text(written.into()));
    }
    Ok(parts)
}

pub fn argument<'a>(arguments: &'a [(String, String)], name: &str) -> Option<&'a str> {
    let (_, value) = arguments.iter().find(|(known, _)| known == name)?;
    Some(value)
}

fn is_parameter_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_')
}

pub fn lower(c: char) -> char {
    match c {
        '’' => '\'',
        _ => c.to_lowercase().next().unwrap_or(c),
    }
}

/// Whether the byte `at` lies between two characters of one word.
pub fn is_within_word(text: &str, at: usize) -> bool {
    text[..at].ends_with(is_word_character) && text[at..].starts_with(is_word_character)
}

/// Chinese, Japanese, Korean, Thai, Lao, Burmese and Khmer do not set a keyword off with spaces.
fn is_word_character(c: char) -> bool {
    let is_unspaced = matches!(u32::from(c),
        0x0E00..=0x0EFF | 0x1000..=0x109F | 0x1780..=0x17FF | 0x3000..=0x9FFF | 0xAC00..=0xD7AF
        | 0xF900..=0xFAFF | 0xFF66..=0xFF9F | 0x20000..=0x3FFFF);
    let is_accent = ('\u{300}'..='\u{36F}').contains(&c);
    (c.is_alphanumeric() || is_accent || c == '\u{AD}') && !is_unspaced
}

fn match_parts(parts: &[Part], text: &str, at: usize, case: Case) -> Option<Match> {
    let Some((part, later)) = parts.split_first() else {
        let is_end = match case {
            Case::Marked => at == text.len(),
            Case::Unmarked => !is_within_word(text, at),
        };
        let arguments = Vec::new();
        return is_end.then_some(Match { end: at, arguments });
    };
    match part {
        Part::Text(wanted) => {
            let length = match_text(wanted, &text[at..], case)?;
            match_parts(later, text, at + length, case)
        }
        Part::Parameter(name) => argument_ends(name, text, at, case).find_map(|end| {
            let mut found = match_parts(later, text, end, case)?;
            let value = text[at..end].to_owned();
            found.arguments.insert(0, (name.clone(), value));
            Some(found)
        }),
    }
}

/// How many bytes at the start of `text` spell `wanted`.
fn match_text(wanted: &str, text: &str, case: Case) -> Option<usize> {
    let mut rest = text;
    for expected in wanted.chars() {
        let found = rest.chars().next()?;
        if expected == ' ' && found.is_whitespace() {
            rest = rest.trim_start();
            continue;
        }
        let must_be_exact = case == Case::Unmarked && expected.is_uppercase();
        if found != expected && (must_be_exact || lower(found) != lower(expected)) {
            return None;
        }
        rest = &rest[found.len_utf8()..];
    }
    Some(text.len() - rest.len())
}

/// Where a parameter's value that starts at `at` may end, the farthest first.
fn argument_ends(name: &str, text: &str, at: usize, case: Case) -> impl Iterator<Item = usize> {
    let text = &text[..text.floor_char_boundary(at + LONGEST_ARGUMENT)];
    let (shortest, longest) = match case {
        Case::Marked => (1, text.len() - at),
        Case::Unmarked => {
            let length = argument_length(name, text, at);
            (length.max(1), length)
        }
    };
    let ends = (at + shortest..=at + longest).rev();
    ends.filter(|end| text.is_char_boundary(*end))
}

/// The length of the amount, or of the one word, that starts at `at`.
fn argument_length(name: &str, text: &str, at: usize) -> usize {
    let rest = &text[at..];
    let mut end = at + number_length(rest);
    while let Some(length) = icon_length(text, end) {
        end += length;
    }
    if name.chars().count() == 1 {
        return end - at;
    }
    let word = rest.len() - rest.trim_start_matches(is_word_character).len();
    word.max(end - at)
}

/// The length of the `2`, `+1`, `1.5`, `50%`, `2d6` or `X` that starts a text; 0 if none does.
fn number_length(text: &str) -> usize {
    let unsigned = text.strip_prefix(['+', '-', '−']).unwrap_or(text);
    if let Some(rest) = unsigned.strip_prefix('X') {
        return text.len() - rest.len();
    }
    let mut rest = unsigned.trim_start_matches(char::is_numeric);
    let joiners: &[char] = match rest.len() == unsigned.len() {
        true => &['d', 'D'],
        false => &['.', ',', 'd', 'D', 'W'],
    };
    if let Some(after) = rest.strip_prefix(joiners)
        && after.starts_with(char::is_numeric)
    {
        rest = after.trim_start_matches(char::is_numeric);
    }
    if rest.len() == unsigned.len() {
        return 0;
    }
    text.len() - rest.strip_prefix('%').unwrap_or(rest).len()
}
