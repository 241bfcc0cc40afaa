//! What a new user can start from: the built-in games and the looks.

use std::sync::{Arc, OnceLock};

use punchboard_base::files::{Bundle, GAME_FILE, Memory, Source};
use punchboard_engine::job;
use punchboard_engine::report::Report;
use punchboard_engine::starter::{Draft, Look};
use punchboard_game::{Edition, Game};
use serde_json::{Map, Value, json};

use super::catalogue;
use crate::home::Home;

/// The languages that the page's own words are in.
const PAGE_LANGUAGES: [&str; 3] = ["en", "es", "fr"];

/// The built-in games, read when they are first asked for.
#[derive(Default)]
pub struct Shelf(OnceLock<Vec<(String, Source, Arc<Game>)>>);

impl Shelf {
    fn games(&self, home: &dyn Home) -> &[(String, Source, Arc<Game>)] {
        self.0.get_or_init(|| {
            let read = |(name, files): (String, Memory)| {
                let source = Source::new(Arc::new(files), GAME_FILE, home.bundle());
                let game = load(&source, None)?;
                Some((name, source, game))
            };
            home.built_in_games().into_iter().filter_map(read).collect()
        })
    }

    pub fn game(&self, home: &dyn Home, name: &str) -> Option<(&Source, &Arc<Game>)> {
        let found = self.games(home).iter().find(|(known, ..)| known == name);
        found.map(|(_, source, game)| (source, game))
    }

    /// What each game is about, by its name, with its tagline in each of its languages.
    pub fn list(&self, home: &dyn Home) -> Value {
        let entry = |(name, source, game): &(String, Source, Arc<Game>)| {
            let tagline = |code: &String| {
                let tagline = load(source, Some(code))?.about.tagline.clone()?;
                Some((code.clone(), tagline.into()))
            };
            let taglines: Map<_, _> = game.about.languages.iter().filter_map(tagline).collect();
            let mut about = catalogue::about(game);
            about["taglines"] = taglines.into();
            (name.clone(), about)
        };
        self.games(home).iter().map(entry).collect()
    }
}

/// The looks, in the order in which to offer them.
pub fn looks(bundle: &Bundle) -> Value {
    let entry = |look: &Look| {
        let descriptions = PAGE_LANGUAGES.map(|code| (code, look.description(code)));
        json!({
            "name": look.name(),
            "titles": look.title,
            "descriptions": Value::from_iter(descriptions),
            "takesSheet": look.takes_sheet(),
        })
    };
    Look::all(bundle).iter().map(entry).collect()
}

/// A look's own game.
pub fn sample(name: &str, bundle: Arc<Bundle>) -> Option<Arc<Game>> {
    let draft = Draft::from_look(name, &Look::named(name, &bundle).ok()?, &bundle);
    let files: Memory = draft.files().iter().cloned().collect();
    load(&Source::new(Arc::new(files), GAME_FILE, bundle), None)
}

fn load(source: &Source, language: Option<&String>) -> Option<Arc<Game>> {
    let edition = Edition {
        lang: language.cloned(),
        ..Edition::default()
    };
    let game = job::load(source, &edition, &mut Report::default());
    game.ok().map(Arc::new)
}
