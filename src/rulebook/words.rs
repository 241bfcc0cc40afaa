//! The few words that a rulebook adds to the game's own.

use std::collections::BTreeMap;

use serde::Deserialize;

/// One language's table in `templates/rulebook.toml`.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Words {
    pub rules: String,
    players: String,
    by: String,
    and: String,
    designs: String,
}

impl Words {
    /// The words for a code such as `fr` or `fr-CA`.
    pub fn of(language: &str) -> Self {
        let all: BTreeMap<String, Self> = toml::from_str(include_str!("../../templates/rulebook.toml"))
            .expect("the bundled words are valid");
        let base = language.split(['-', '_']).next().unwrap_or_default().to_lowercase();
        all.get(&base).unwrap_or(&all["other"]).clone()
    }

    /// A bare range gains the word for players; anything else is left as it is.
    pub fn players(&self, range: &str) -> String {
        let bare = range != "1" && !range.chars().any(char::is_alphabetic);
        if bare { self.players.replace("{}", range) } else { range.to_owned() }
    }

    /// The credit line; none if nobody is named.
    pub fn by(&self, designers: &[String]) -> Option<String> {
        let names = match designers.split_last()? {
            (only, []) => only.clone(),
            (last, others) => format!("{}{}{last}", others.join(", "), self.and),
        };
        Some(self.by.replace("{}", &names))
    }

    pub fn designs(&self, count: usize) -> String {
        self.designs.replace("{}", &count.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_region_takes_its_language_and_an_unknown_one_takes_no_words() {
        let names = ["A", "B", "C"].map(String::from);
        assert_eq!(Words::of("fr-CA").by(&names).as_deref(), Some("Un jeu de A, B et C"));
        assert_eq!(Words::of("de").by(&names).as_deref(), Some("A, B, C"));
        assert_eq!(Words::of("es").players("2–4"), "2–4 jugadores");
        assert_eq!(Words::of("en").players("2 teams"), "2 teams");
    }
}
