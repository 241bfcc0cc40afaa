//! A deck of finished faces: pictures, or the pages of a PDF.

mod from_pdf;
mod from_pictures;
mod measures;
mod names;

use punchboard_base::files::{GAME_FILE, Memory};

pub use self::from_pdf::SheetGrid;
use self::measures::Measures;
use super::{Draft, game_file, id, title};

const DATA: &str = "cards.csv";

struct Card {
    name: String,
    count: u32,
    /// The paths of its faces in the new game.
    front: String,
    back: Option<String>,
    /// Whether its front lies the other way from the deck.
    is_sideways: bool,
}

struct Deck {
    measures: Measures,
    cards: Vec<Card>,
    files: Vec<(String, Vec<u8>)>,
    /// Sentences on what was decided.
    notes: Vec<String>,
}

impl Deck {
    fn draft(mut self, name: &str) -> Draft {
        let (id, title) = (
            toml::Value::from(id(name)),
            game_file::literal(&title(name)),
        );
        let game = format!(
            "format = 1\n\n[game]\nid = {id}\ntitle = {title}\n\n[components.cards]\n{}\
             template = \"{{{{ item.front }}}}\"\nback = \"{{{{ item.behind }}}}\"\ndata = \"{DATA}\"\n",
            self.measures.keys()
        );
        self.files.push((DATA.into(), self.csv()));
        self.files.push((GAME_FILE.into(), game.into()));
        let mut draft = Draft::of(&Memory::from_iter(self.files));
        let pieces: u32 = self.cards.iter().map(|card| card.count).sum();
        let sideways = self.cards.iter().filter(|card| card.is_sideways).count();
        draft.notes.push(format!(
            "The deck has {} designs and {pieces} cards; {DATA} has their order and counts.",
            self.cards.len()
        ));
        draft.notes.append(&mut self.notes);
        draft.notes.extend(
            (sideways > 0)
                .then(|| format!("Landscape cards, which are turned to fit: {sideways}.")),
        );
        draft
    }

    fn csv(&self) -> Vec<u8> {
        let row = |card: &Card| {
            let (back, rotate) = (
                card.back.clone().unwrap_or_default(),
                if card.is_sideways { 90 } else { 0 },
            );
            [
                card.name.clone(),
                card.count.to_string(),
                card.front.clone(),
                back,
                rotate.to_string(),
            ]
        };
        let header = ["name", "count", "front", "behind", "rotate"].map(String::from);
        // The mark makes Excel open the file as UTF-8.
        let mut writer = csv::Writer::from_writer(Vec::from("\u{feff}"));
        for row in [header].into_iter().chain(self.cards.iter().map(row)) {
            writer.write_record(row).expect("memory takes any row");
        }
        writer.into_inner().expect("memory takes any row")
    }
}
