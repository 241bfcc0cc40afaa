//! A look's pieces from a spreadsheet's columns, whatever their names.

use std::collections::BTreeSet;

use punchboard_base::diagnostic::{Diagnostics, Span};
use punchboard_base::files::{Files, GAME_FILE, Source};
use punchboard_game::sheet::Row;
use punchboard_game::{FileRef, sheet};

use super::look::{Look, Room};
use super::reading::Reading;
use super::roles::{Column, Roles, headings, split_language};
use super::{Draft, colours, game_file, parts};
use crate::report::Stop;

/// The letters that are lost, on average, where a paragraph ends in the middle of a line.
const LETTERS_PER_BREAK: usize = 20;
/// The letters that would fit in the room of a label or a stat.
const LETTERS_PER_LABEL: usize = 40;

/// How to use the spreadsheet of a new game.
#[derive(Clone, Copy, Default)]
pub struct SheetChoice<'a> {
    /// Which sheet of a workbook. Without one, the first that is a table.
    pub sheet: Option<&'a str>,
    /// The spreadsheet and its pictures lie in the game's folder, so the draft leaves them out.
    pub in_place: bool,
}

impl Draft {
    /// A game in this look for the spreadsheet that `source` has as its game file.
    pub fn from_sheet(
        name: &str,
        look: &Look,
        source: &Source,
        choice: SheetChoice,
        problems: &mut Diagnostics,
    ) -> Result<Self, Stop> {
        let room = look.room(&source.bundle).map_err(Stop::Usage)?;
        let (files, path) = (&*source.files, source.game_file.as_str());
        let data = FileRef {
            path: path.into(),
            span: Span::line(path, 1),
        };
        let bytes = files.read(path, &data.span)?;
        let sheets = choice.sheet.map_or_else(
            || sheet::sheet_names(&bytes, path),
            |sheet| vec![sheet.into()],
        );
        let mut reading = Reading::of_items(files, &data, &sheets);
        problems.extend(std::mem::take(&mut reading.problems));
        let rows = reading.rows.take().filter(|_| !problems.has_errors());
        let rows = rows.ok_or(Stop::Reported)?;

        let mut draft = Self::from_look(name, look, &source.bundle);
        let mut roles = Roles::guess(&rows, reading.count_field(&rows).as_deref(), room);
        if !parts::has_part(&draft.text(&room.template), "picture") {
            roles.unplaced.extend(roles.picture.take());
        }
        let column = roles.picture.as_ref();
        let pictures = column.and_then(|column| pictures(files, column, &data.span));
        if pictures.is_none()
            && let Some(column) = roles.picture.take()
        {
            draft.notes.push(format!(
                "The column `{}` is not drawn as pictures, because some of its files are not in \
                 the spreadsheet's folder.",
                column.name
            ));
            roles.add_note(column, room);
        }

        draft.edit(&room.template, |text| parts::rebind(text, &roles));
        draft.note_unplaced(look, room, &roles);
        draft.make_room(room, most_letters(&rows, &roles));
        draft.set_data(path, &reading, &rows);
        let colours = colours::by_kind(&rows, roles.kind.as_ref());
        draft.edit(GAME_FILE, |text| game_file::set_colours(text, &colours));

        draft.remove(&room.sample);
        if !choice.in_place {
            draft.files.extend(pictures.into_iter().flatten());
            draft.files.push((path.into(), bytes.to_vec()));
        }
        draft.refuse_repeated_path()?;
        Ok(draft)
    }

    fn set_data(&mut self, path: &str, reading: &Reading, rows: &[Row]) {
        self.set_key("data", &game_file::literal(path));
        for (key, value) in reading.keys().into_iter().rev() {
            let value = value.as_str().map(game_file::literal).unwrap_or(value);
            self.add_key("data", key, &value);
        }
        let languages = languages(rows);
        if !languages.is_empty() {
            self.add_key("title", "languages", &languages.into());
        }
    }

    /// Enlarges the pieces if the look's own size cannot hold this many letters.
    fn make_room(&mut self, room: &Room, letters: usize) {
        let Some(text) = room.text.as_ref().filter(|text| letters > text.letters) else {
            return;
        };
        self.set_key("size", &text.larger_size.to_vec().into());
        self.notes.push(format!(
            "The pieces are {}, to hold the longest text. `size` in {GAME_FILE} changes that.",
            text.larger_size.join(" x ")
        ));
    }

    fn note_unplaced(&mut self, look: &Look, room: &Room, roles: &Roles) {
        let name = |column: &Column| format!("`{}`", column.name);
        let names: Vec<_> = roles.unplaced.iter().map(name).collect();
        if !names.is_empty() {
            self.notes.push(format!(
                "Not printed, because the look `{}` has no place for them: {}. \
                 Bind them in {}, or choose another look.",
                look.name(),
                names.join(", "),
                room.template
            ));
        }
    }

    /// Refuses a user's picture that has the path of one of the look's files.
    fn refuse_repeated_path(&self) -> Result<(), Stop> {
        let mut seen = BTreeSet::new();
        match self.files.iter().find(|(path, _)| !seen.insert(path)) {
            Some((path, _)) => Err(Stop::Usage(format!(
                "the spreadsheet names `{path}`, and the look has a file of that name; \
                 rename the picture, or choose another look"
            ))),
            None => Ok(()),
        }
    }
}

/// The files that a column names, if they all lie in the spreadsheet's folder.
fn pictures(files: &dyn Files, column: &Column, span: &Span) -> Option<Vec<(String, Vec<u8>)>> {
    let paths: BTreeSet<_> = column
        .cells
        .iter()
        .map(|path| path.replace('\\', "/").replace("./", ""))
        .collect();
    let stays_inside =
        |path: &String| !path.starts_with('/') && !path.contains("..") && !path.contains(':');
    if !column.cells.iter().all(stays_inside) {
        return None;
    }
    paths
        .into_iter()
        .map(|path| Some((path.clone(), files.read(&path, span).ok()?.to_vec())))
        .collect()
}

/// The room that the wordiest row needs, in letters.
fn most_letters(rows: &[Row], roles: &Roles) -> usize {
    let in_text = |text: String| -> usize {
        let lines = text.lines();
        lines
            .map(|line| line.chars().count() + LETTERS_PER_BREAK)
            .sum()
    };
    let in_row = |row: &Row| {
        let in_column = |column: &Column| column.texts(row).map(in_text).max().unwrap_or(0);
        let labels = roles.notes.iter().filter(|note| in_column(note) > 0);
        let stats = roles.stats.iter().filter(|stat| in_column(stat) > 0);
        let texts = roles.title.iter().chain(roles.prose());
        texts.map(in_column).sum::<usize>() + (labels.count() + stats.count()) * LETTERS_PER_LABEL
    };
    rows.iter().map(in_row).max().unwrap_or(0)
}

/// The codes of the languages that the columns are in, if any is translated.
fn languages(rows: &[Row]) -> Vec<String> {
    let headings = headings(rows);
    let mut languages = Vec::new();
    if headings.iter().any(|column| {
        split_language(column).is_some_and(|(name, _)| headings.iter().any(|h| h == name))
    }) {
        // The columns without a code are in a language too.
        languages.push(if headings.iter().any(|column| column.ends_with(".en")) {
            "und"
        } else {
            "en"
        });
    }
    for (_, code) in headings.iter().filter_map(|column| split_language(column)) {
        if !languages.contains(&code) {
            languages.push(code);
        }
    }
    languages.into_iter().map(Into::into).collect()
}
