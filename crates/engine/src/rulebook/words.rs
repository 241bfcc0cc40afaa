//! The few words that a rulebook adds to the game's own.

use punchboard_game::Game;

use crate::words;
use crate::words::fill;

/// There are none in a language that Punchboard lacks, since English would stand out among the
/// game's own words.
pub struct RulebookWords(Option<words::Words>);

impl RulebookWords {
    pub fn of_game(game: &Game) -> Self {
        let has_any = game.about.words.is_some()
            || words::Words::known(&game.bundle, &game.about.language).is_some();
        Self(has_any.then(|| words::Words::of_game(game)))
    }

    /// What the list of sections is called.
    pub fn contents(&self) -> Option<&str> {
        Some(&self.0.as_ref()?.rulebook.contents)
    }

    /// What the rules are called.
    pub fn title(&self) -> Option<&str> {
        Some(&self.0.as_ref()?.rulebook.title)
    }

    /// A bare range gains the word for players; anything else is left as it is.
    pub fn players(&self, range: &str) -> String {
        let is_bare = range != "1" && !range.chars().any(char::is_alphabetic);
        match &self.0 {
            Some(words) if is_bare => fill(&words.rulebook.players, &[("n", &range)]),
            _ => range.to_owned(),
        }
    }

    /// The credit line; none if nobody is named.
    pub fn by(&self, designers: &[String]) -> Option<String> {
        match &self.0 {
            Some(words) => Some(fill(
                &words.rulebook.designed_by,
                &[("names", &words.listed(designers)?)],
            )),
            None => (!designers.is_empty()).then(|| designers.join(", ")),
        }
    }

    /// The note under a fan of designs.
    pub fn designs(&self, count: usize) -> String {
        self.0.as_ref().map_or_else(String::new, |words| {
            fill(&words.rulebook.designs, &[("n", &count)])
        })
    }
}

#[cfg(test)]
mod tests {
    use punchboard_base::testing::bundle;

    use super::*;

    fn of(language: &str) -> RulebookWords {
        RulebookWords(words::Words::known(&bundle(), language))
    }

    #[test]
    fn a_region_takes_its_language_and_an_unknown_one_takes_no_words() {
        let names = ["A", "B", "C"].map(String::from);
        assert_eq!(
            of("fr-CA").by(&names).as_deref(),
            Some("Un jeu de A, B et C")
        );
        assert_eq!(of("fi").by(&names).as_deref(), Some("A, B, C"));
        assert_eq!(of("es").players("2–4"), "2–4 jugadores");
        assert_eq!(of("en").players("2 teams"), "2 teams");
    }
}
