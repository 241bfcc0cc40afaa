//! Finds the keywords in a rich text, styles them and adds their reminders.

use punchboard_base::diagnostic::{Code, Diagnostic, Span, suggest};
use punchboard_base::limits;

use super::pattern::{Case, Match, Part, argument, is_within_word};
use super::{Keyword, Keywords};
use crate::markdown::{Style, Token, icon_length, parse};

const NO_BREAK_SPACE: &str = "\u{A0}";
/// Between brackets that hold more bytes than this, no keyword is looked for.
const LONGEST_MARK: usize = 200;

/// A rich text with its keywords in place.
#[derive(Default)]
pub struct Applied {
    pub tokens: Vec<Token>,
    /// Whether it differs from the text that was given.
    pub is_changed: bool,
    pub unknown: Vec<UnknownKeyword>,
    /// Whether reminders were left out, because they are longer than a rich text may be.
    pub has_too_many_reminders: bool,
}

/// What stands between `[[` and `]]`, and is in no row of the table.
pub struct UnknownKeyword {
    written: String,
    hint: String,
}

impl UnknownKeyword {
    pub fn warning(&self, span: &Span) -> Diagnostic {
        let fault = format!("`[[{}]]` is not in the table of keywords", self.written);
        Diagnostic::warning(Code::UnknownKeyword, span, fault, &self.hint)
    }
}

impl Keywords {
    /// Styles each keyword. With `has_reminders`, its reminder ends the line that first uses it.
    pub fn apply(&self, tokens: Vec<Token>, has_reminders: bool) -> Applied {
        let mut writer = Writer {
            keywords: self,
            has_reminders,
            applied: Applied::default(),
            reminders: Vec::new(),
            written_reminders: 0,
            reminder_bytes: 0,
        };
        for token in tokens {
            match token {
                Token::Words(words) => writer.words(&words),
                Token::LineBreak | Token::BreakTag => {
                    writer.write_reminders();
                    writer.applied.tokens.push(token);
                }
                _ => writer.applied.tokens.push(token),
            }
        }
        writer.write_reminders();
        writer.applied
    }

    /// The keyword between `[[` and `]]`, its values, and how it prints.
    fn marked(&self, written: &str) -> Option<(&Keyword, Match, String)> {
        let (keyword, found) = match self.longest_at(written, 0, Case::Marked) {
            Some((form, found)) if !form.is_name => {
                return Some((&self.keywords[form.keyword], found, written.into()));
            }
            Some((form, found)) => (&self.keywords[form.keyword], found),
            None => self.by_key(written)?,
        };
        let mut shown = keyword.name.filled(&found.arguments);
        if written.starts_with(char::is_uppercase) {
            let (first, rest) = shown.split_at(shown.ceil_char_boundary(1));
            shown = first.to_uppercase() + rest;
        }
        Some((keyword, found, shown))
    }

    /// The keyword whose key starts the text. Its values follow, parted by spaces.
    fn by_key(&self, written: &str) -> Option<(&Keyword, Match)> {
        let matches = self.keywords.iter().filter_map(|keyword| {
            let (key, values) = written.split_at_checked(keyword.key.len())?;
            let is_whole = values.is_empty() || values.starts_with(char::is_whitespace);
            if !is_whole || key.to_lowercase() != keyword.key.to_lowercase() {
                return None;
            }
            let names: Vec<_> = keyword.name.parameters().collect();
            let values: Vec<_> = match values.trim() {
                "" => Vec::new(),
                _ if names.is_empty() => return None,
                values => values.splitn(names.len(), char::is_whitespace).collect(),
            };
            let pairs = names.into_iter().zip(values);
            let found = Match {
                end: written.len(),
                arguments: pairs
                    .map(|(name, value)| (name.into(), value.into()))
                    .collect(),
            };
            Some((keyword, found))
        });
        matches.max_by_key(|(keyword, _)| keyword.key.len())
    }

    fn unknown(&self, written: &str) -> UnknownKeyword {
        let names: Vec<_> = self.keywords.iter().map(|row| row.name.words()).collect();
        let words = written.trim_matches(|c: char| !c.is_alphabetic());
        let otherwise = "add a row for it to the table of keywords, or take the brackets away";
        UnknownKeyword {
            written: written.into(),
            hint: suggest(words, names.iter().map(String::as_str)).unwrap_or(otherwise.into()),
        }
    }
}

struct Writer<'k> {
    keywords: &'k Keywords,
    has_reminders: bool,
    applied: Applied,
    /// The reminders so far, each once, as Markdown.
    reminders: Vec<String>,
    written_reminders: usize,
    reminder_bytes: usize,
}

impl Writer<'_> {
    fn words(&mut self, words: &str) {
        let (mut plain_from, mut at) = (0, 0);
        while let Some(first) = words[at..].chars().next() {
            let mut tokens = Vec::new();
            match self.keyword_at(words, at, &mut tokens) {
                Some(end) => {
                    self.plain(&words[plain_from..at]);
                    self.applied.tokens.append(&mut tokens);
                    self.applied.is_changed = true;
                    (plain_from, at) = (end, end);
                }
                None => at += icon_length(words, at).unwrap_or(first.len_utf8()),
            }
        }
        self.plain(&words[plain_from..]);
    }

    fn plain(&mut self, words: &str) {
        if !words.is_empty() {
            self.applied.tokens.push(Token::Words(words.into()));
        }
    }

    /// Writes the keyword that starts at the byte `at`, if one does, and gives its end.
    fn keyword_at(&mut self, words: &str, at: usize, tokens: &mut Vec<Token>) -> Option<usize> {
        if is_within_word(words, at) {
            return None;
        }
        let rest = &words[at..];
        if rest.starts_with('\\') {
            let (_, found) = self.keywords.longest_at(words, at + 1, Case::Unmarked)?;
            tokens.push(Token::Words(words[at + 1..found.end].into()));
            return Some(found.end);
        }
        if let Some(inside) = marked_text(rest) {
            self.marked(inside, tokens);
            return Some(at + inside.len() + "[[]]".len());
        }
        let (form, found) = self.keywords.longest_at(words, at, Case::Unmarked)?;
        let keyword = &self.keywords.keywords[form.keyword];
        self.keyword(keyword, &found, &words[at..found.end], tokens);
        Some(found.end)
    }

    fn marked(&mut self, inside: &str, tokens: &mut Vec<Token>) {
        let (written, own_words) = match inside.split_once('|') {
            Some((written, own_words)) => (written.trim(), Some(own_words.trim())),
            None => (inside.trim(), None),
        };
        match self.keywords.marked(written) {
            Some((keyword, found, shown)) => {
                self.keyword(keyword, &found, own_words.unwrap_or(&shown), tokens)
            }
            None => {
                self.applied.unknown.push(self.keywords.unknown(written));
                tokens.push(Token::Words(own_words.unwrap_or(written).into()));
            }
        }
    }

    fn keyword(&mut self, keyword: &Keyword, found: &Match, shown: &str, tokens: &mut Vec<Token>) {
        tokens.extend(keyword.styles.iter().cloned().map(Token::Open));
        match &keyword.icon {
            Some(icon) if keyword.is_icon_only => icon_for_name(keyword, icon, found, tokens),
            Some(icon) => tokens.extend([
                Token::Picture(icon.clone()),
                Token::Verbatim(NO_BREAK_SPACE.into()),
                Token::Words(bind_amounts(shown, found)),
            ]),
            None => tokens.push(Token::Words(bind_amounts(shown, found))),
        }
        tokens.extend(keyword.styles.iter().map(|_| Token::Close));
        if self.has_reminders
            && let Some(reminder) = &keyword.reminder
            && let Some(markdown) = reminder.filled(&found.arguments)
            && !self.reminders.contains(&markdown)
        {
            self.reminder_bytes += markdown.len();
            self.applied.has_too_many_reminders = self.reminder_bytes > limits::RICH_TEXT_BYTES;
            self.has_reminders = !self.applied.has_too_many_reminders;
            self.reminders.push(markdown);
        }
    }

    /// Writes the reminders that wait. Keywords within them are styled, and bring none of theirs.
    fn write_reminders(&mut self) {
        for markdown in &self.reminders[self.written_reminders..] {
            let inner = self.keywords.apply(parse(markdown).tokens, false);
            let tokens = &mut self.applied.tokens;
            tokens.extend([
                Token::Verbatim(" ".into()),
                Token::Open(Style::Italic),
                Token::Verbatim("(".into()),
            ]);
            tokens.extend(inner.tokens);
            tokens.extend([Token::Verbatim(")".into()), Token::Close]);
        }
        self.written_reminders = self.reminders.len();
    }
}

/// What stands between the `[[` that starts a text and its `]]`.
fn marked_text(text: &str) -> Option<&str> {
    let rest = text.strip_prefix("[[")?;
    let (inside, _) = rest[..rest.floor_char_boundary(LONGEST_MARK)].split_once("]]")?;
    (!inside.contains('[') && !inside.trim().is_empty()).then_some(inside)
}

/// Writes the icon where the name's words are, and the values where the name has them.
fn icon_for_name(keyword: &Keyword, icon: &str, found: &Match, tokens: &mut Vec<Token>) {
    let mut icon = Some(Token::Picture(icon.into()));
    let parts = keyword.name.0.iter().filter_map(|part| match part {
        Part::Parameter(name) => Some(Token::Words(argument(&found.arguments, name)?.into())),
        Part::Text(text) if text.contains(char::is_alphabetic) => icon.take(),
        Part::Text(text) if text.trim().is_empty() => None,
        Part::Text(signs) => icon.take().or(Some(Token::Verbatim(signs.trim().into()))),
    });
    for (place, part) in parts.enumerate() {
        if place > 0 {
            tokens.push(Token::Verbatim(NO_BREAK_SPACE.into()));
        }
        tokens.push(part);
    }
}

/// Keeps a line from ending between a keyword and its amount.
fn bind_amounts(shown: &str, found: &Match) -> String {
    let mut bound = shown.to_owned();
    for (_, value) in &found.arguments {
        if value.contains(' ')
            || value.chars().count() > 3 && value.starts_with(char::is_alphabetic)
        {
            continue;
        }
        bound = bound
            .replace(&format!(" {value}"), &format!("{NO_BREAK_SPACE}{value}"))
            .replace(&format!("{value} "), &format!("{value}{NO_BREAK_SPACE}"));
    }
    bound
}
