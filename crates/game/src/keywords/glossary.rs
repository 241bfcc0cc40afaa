//! The list of keywords for a rulebook.

use punchboard_base::natural_order;

use super::{Keyword, Keywords};
use crate::markdown::{Style, Token, parse, to_rulebook};

impl Keywords {
    /// A paragraph of Markdown for each keyword that has an explanation, in alphabetical order.
    pub fn glossary(&self, icons: &[String]) -> String {
        let mut keywords: Vec<_> = self.keywords.iter().collect();
        keywords.sort_by(|a, b| natural_order(&a.name.words(), &b.name.words()));
        let entries = keywords.into_iter().filter_map(|row| self.entry(row));
        let paragraphs = entries.map(|entry| format!("\n\n{}\n\n", to_rulebook(&entry, icons)));
        paragraphs.collect()
    }

    fn entry(&self, keyword: &Keyword) -> Option<Vec<Token>> {
        let arguments = keyword.placeholders();
        let definition = keyword.definition.as_ref().or(keyword.reminder.as_ref())?;
        let mut tokens = Vec::new();
        if let Some(icon) = &keyword.icon {
            tokens.extend([Token::Picture(icon.clone()), Token::Verbatim(" ".into())]);
        }
        tokens.extend([
            Token::Open(Style::Bold),
            Token::Verbatim(keyword.name.filled(&arguments)),
            Token::Close,
            Token::Verbatim(" – ".into()),
        ]);
        let definition = parse(&definition.filled(&arguments)?).tokens;
        tokens.extend(self.apply(definition, false).tokens);
        Some(tokens)
    }
}

impl Keyword {
    /// Each parameter with its own name in capitals as its value, as in "Scry N".
    pub(super) fn placeholders(&self) -> Vec<(String, String)> {
        let names = self.name.parameters();
        names
            .map(|name| (name.into(), name.to_uppercase()))
            .collect()
    }
}
