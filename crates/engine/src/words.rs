//! The words that Punchboard itself prints in a kit and a rulebook, which are data in
//! `templates/words/`.

use std::fmt::Display;

use punchboard_base::diagnostic::{Code, Diagnostic, suggest};
use punchboard_base::files::Bundle;
use punchboard_game::Game;
use serde::Deserialize;
use serde_json::Value;

const WELL_FORMED: &str = "the bundled words are well formed, and English is among them";

/// The words of one language.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Words {
    pub cover: String,
    pub made_with: String,
    pub designed_by: String,
    and: String,
    pub and_more: String,
    pub pieces: [String; 2],
    pub sheets: [String; 2],
    pub inside: String,
    pub extent: String,
    pub print: String,
    pub actual_size: String,
    pub long: String,
    pub short: String,
    pub one_sided: String,
    pub no_backs: String,
    pub cut: String,
    pub fold_sheets: String,
    pub score: String,
    pub cut_straight: String,
    pub cut_round: String,
    pub assemble: String,
    pub join: String,
    pub join_flaps: String,
    pub fold_pieces: String,
    pub glue_pieces: String,
    pub count: String,
    pub count_here: String,
    pub rules: String,
    pub legend_cut: String,
    pub legend_outline: String,
    pub legend_fold: String,
    pub legend_join: String,
    pub legend_glue: String,
    pub ruler: String,
    pub tick_list: String,
    pub tick_help: String,
    pub designs: String,
    pub in_parts: String,
    pub on_sheets: [String; 2],
    pub sheet: String,
    pub front: String,
    pub back: String,
    pub both_sides: String,
    pub fold_here: String,
    pub part: String,
    pub joins: String,
    pub glue_under: String,
    pub changes: String,
    pub changes_help: String,
    pub take_out: String,
    pub new_pieces: String,
    pub nothing: String,
    pub more_in_file: String,
    pub run: Run,
    pub calibration: Calibration,
    pub rulebook: Rulebook,
}

/// The cover's instructions for settings that are not the usual ones.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Run {
    pub pages: [String; 2],
    pub landscape: String,
    pub fronts_first: String,
    pub backs_reversed: String,
    pub fronts_alone: String,
    pub one_sided_file: String,
    pub skipped: String,
    pub scaled: String,
    pub cut_lines: String,
    pub cut_edges: String,
    pub no_marks: String,
    pub back_marks: String,
    pub gap: String,
    pub sets: String,
}

/// The words of the printer test.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Calibration {
    pub title: String,
    pub settings: String,
    pub steps: [String; 4],
    pub long: String,
    pub short: String,
    pub corners: String,
    /// Heads the table from a ruler's measured length to the scale.
    pub measured: String,
    pub back: String,
}

/// The words that a rulebook adds to the game's own.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rulebook {
    pub contents: String,
    pub title: String,
    pub players: String,
    pub designed_by: String,
    pub designs: String,
}

impl Words {
    /// The words for a code such as `es` or `fr-CA`, if that language has any.
    pub fn known(bundle: &Bundle, language: &str) -> Option<Self> {
        Some(toml::from_slice(file(bundle, language)?).expect(WELL_FORMED))
    }

    /// The words for a language, or else the English ones.
    pub fn of(bundle: &Bundle, language: &str) -> Self {
        Self::known(bundle, language)
            .or_else(|| Self::known(bundle, "en"))
            .expect(WELL_FORMED)
    }

    /// The words for a game's language, with its own in their place if those are sound.
    pub fn of_game(game: &Game) -> Self {
        Self::with_own(game).unwrap_or_else(|_| Self::of(&game.bundle, &game.about.language))
    }

    /// The error says what is wrong with the game's own words.
    pub fn with_own(game: &Game) -> Result<Self, Diagnostic> {
        let (bundle, language) = (&game.bundle, &game.about.language);
        let Some((own, span)) = &game.about.words else {
            return Ok(Self::of(bundle, language));
        };
        let bytes = file(bundle, language).or(file(bundle, "en"));
        let mut words: Value = toml::from_slice(bytes.expect(WELL_FORMED)).expect(WELL_FORMED);
        let error = |(fault, hint)| Diagnostic::error(Code::BadValue, span, fault, hint);
        replace(&mut words, own, "game.words").map_err(error)?;
        Ok(serde_json::from_value(words).expect("each phrase has kept its form"))
    }

    /// `A, B and C`; none if there are no names.
    pub fn listed(&self, names: &[String]) -> Option<String> {
        Some(match names.split_last()? {
            (only, []) => only.clone(),
            (last, others) => format!("{} {} {last}", others.join(", "), self.and),
        })
    }
}

fn file<'b>(bundle: &'b Bundle, language: &str) -> Option<&'b [u8]> {
    let primary = language.split(['-', '_']).next().unwrap_or_default();
    let path = format!("words/{}.toml", primary.to_lowercase());
    let (_, bytes) = bundle.templates.iter().find(|(known, _)| *known == path)?;
    Some(bytes)
}

/// Puts a game's phrases in place of the usual ones. The error is a fault and a hint.
fn replace(usual: &mut Value, own: &Value, key: &str) -> Result<(), (String, String)> {
    match (&mut *usual, own) {
        (Value::Object(usual), Value::Object(own)) => {
            for (name, phrase) in own {
                let hint = suggest(name, usual.keys().map(String::as_str));
                let hint = hint.unwrap_or("templates/words/en.toml has the keys".into());
                let known = usual
                    .get_mut(name)
                    .ok_or((format!("`{name}` is not a key of {key}"), hint))?;
                replace(known, phrase, &format!("{key}.{name}"))?;
            }
        }
        (Value::Array(usual), Value::Array(own)) if usual.len() == own.len() => {
            for (known, phrase) in usual.iter_mut().zip(own) {
                replace(known, phrase, key)?;
            }
        }
        (Value::String(known), Value::String(phrase)) => {
            let is_filled = |stretch: &str| {
                stretch
                    .split_once('}')
                    .is_some_and(|(name, _)| known.contains(&format!("{{{name}}}")))
            };
            if !phrase.split('{').skip(1).all(is_filled) {
                let fault = format!("{key} has a name in braces that is never filled in");
                return Err((
                    fault,
                    format!("use only those of the usual phrase: {known}"),
                ));
            }
            known.clone_from(phrase);
        }
        _ => {
            return Err((
                format!("{key} is not of the usual form"),
                format!("write it like {usual}"),
            ));
        }
    }
    Ok(())
}

/// Fills in each `{name}` of a phrase.
pub fn fill(phrase: &str, values: &[(&str, &dyn Display)]) -> String {
    let mut stretches = phrase.split('{');
    let mut filled = stretches.next().unwrap_or_default().to_owned();
    for (name, rest) in stretches.filter_map(|stretch| stretch.split_once('}')) {
        filled.extend(
            values
                .iter()
                .find(|(known, _)| *known == name)
                .map(|(_, value)| value.to_string()),
        );
        filled.push_str(rest);
    }
    filled
}

/// The phrase of a pair that suits a number, filled in.
pub fn counted(pair: &[String; 2], n: usize) -> String {
    fill(&pair[usize::from(n != 1)], &[("n", &n)])
}

/// Rising numbers as `3–5` and `9`, each written as `number` gives it.
pub fn ranges(rising: &[usize], number: impl Fn(usize) -> usize) -> impl Iterator<Item = String> {
    rising
        .chunk_by(|a, b| a + 1 == *b)
        .map(move |run| match *run {
            [first, .., last] => format!("{}–{}", number(first), number(last)),
            _ => number(run[0]).to_string(),
        })
}

#[cfg(test)]
mod tests {
    use punchboard_base::testing::bundle;

    use super::*;

    #[test]
    fn every_language_fills_in_the_same_names() {
        let names = |bytes: &[u8]| -> Vec<String> {
            let stretches = str::from_utf8(bytes).unwrap().split('{').skip(1);
            stretches
                .map(|stretch| stretch.split('}').next().unwrap().into())
                .collect()
        };
        let files = bundle().templates.folder("words");
        let (_, english) = files.iter().find(|(path, _)| *path == "en.toml").unwrap();
        for (path, bytes) in files.iter() {
            let code = path.trim_end_matches(".toml");
            assert_eq!(
                Words::of(&bundle(), code).sheet.contains("Sheet"),
                code == "en"
            );
            assert_eq!(names(bytes), names(english), "{code}");
        }
    }

    #[test]
    fn a_region_gets_its_language_and_an_unknown_one_english() {
        assert_eq!(
            counted(&Words::of(&bundle(), "fr-CA").sheets, 2),
            "2 feuilles"
        );
        assert_eq!(counted(&Words::of(&bundle(), "fi").sheets, 1), "1 sheet");
    }

    #[test]
    fn a_value_is_never_filled_in_itself() {
        assert_eq!(fill("{a}, {b}", &[("a", &"{b}"), ("b", &2)]), "{b}, 2");
    }
}
