//! The first files of a game: from a built-in one, from a look, or from what the user dropped.

use std::path::Path;
use std::sync::Arc;

use punchboard_base::diagnostic::{Diagnostic, Diagnostics};
use punchboard_base::files::{Bundle, Bytes, GAME_FILE, Memory, Source, extension, is_litter};
use punchboard_engine::report::Stop;
use punchboard_engine::starter::{Draft, Look, SheetChoice, SheetGrid};
use serde::Deserialize;

use super::grid;
use super::pending::{Pending, plain_path};
use crate::archive::unzip;
use crate::refusal::{Reason, Refusal};
use crate::session::Session;

const SHEETS: [&str; 7] = ["xlsx", "xlsm", "ods", "xls", "csv", "tsv", "json"];
const PICTURES: [&str; 6] = ["png", "jpg", "jpeg", "gif", "webp", "svg"];
const FONTS: [&str; 4] = ["ttf", "otf", "ttc", "otc"];

type Files = Vec<(String, Bytes)>;

/// What to start from. With neither a built-in game nor files, it is the look's own sample.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Start {
    /// The title, unless the files are a game already.
    name: String,
    built_in: Option<String>,
    look: Option<String>,
    /// Whether the pictures are finished faces, and not art for a look.
    #[serde(default)]
    is_finished: bool,
    /// For a PDF of sheets, as `--grid` and `--size` have them.
    grid: Option<String>,
    size: Option<String>,
    #[serde(default)]
    files: Vec<Dropped>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Dropped {
    path: String,
    upload: String,
}

impl Start {
    /// Writes the game's files, and gives sentences that say what was decided.
    pub fn write(&self, session: &Session, files: &mut Pending) -> Result<Vec<String>, Refusal> {
        let game_file = files.game_file();
        if files.find(&game_file)?.1.is_some() {
            return Err(Refusal::new(
                Reason::Conflict,
                "this folder holds a game already",
            ));
        }
        let (new, notes) = self.draft(session)?;
        for (path, bytes) in new {
            let is_game_file = path.eq_ignore_ascii_case(GAME_FILE);
            files.write(if is_game_file { &game_file } else { &path }, Some(bytes))?;
        }
        Ok(notes)
    }

    fn draft(&self, session: &Session) -> Result<(Files, Vec<String>), Refusal> {
        let bundle = session.home.bundle();
        if let Some(name) = &self.built_in {
            let mut games = session.home.built_in_games().into_iter();
            let game = games.find(|(known, _)| known == name);
            return Ok(contents(&Draft::of(&game.ok_or_else(Refusal::missing)?.1)));
        }
        if self.files.is_empty() {
            let look = self.look(Look::DEFAULT, &bundle)?;
            return Ok(contents(&Draft::from_look(&self.name, &look, &bundle)));
        }
        let dropped = self.dropped(session)?;
        let is_game_file = |path: &&String| file_name(path).eq_ignore_ascii_case(GAME_FILE);
        let game_file = paths(&dropped).filter(is_game_file).min_by_key(depth);
        match game_file {
            Some(game_file) => Ok(beside(game_file, &dropped)),
            None if self.is_finished => self
                .finished(dropped, &bundle)
                .map(|draft| contents(&draft))
                .map_err(Refusal::failed),
            None => self.deck(dropped, bundle),
        }
    }

    /// A deck of a PDF's pages, or else of the pictures.
    fn finished(&self, dropped: Files, bundle: &Bundle) -> Result<Draft, String> {
        if let Some((path, bytes)) = dropped.iter().find(|(path, _)| extension(path) == "pdf") {
            let size = self
                .size
                .as_deref()
                .map(punchboard_impose::paper)
                .transpose()?;
            let grid = self.grid.as_deref().map(str::parse).transpose()?;
            return Draft::from_pdf(
                &self.name,
                path,
                bytes,
                grid.map(|grid| SheetGrid { size, ..grid }),
                bundle,
            );
        }
        let mut names: Vec<_> = paths(&dropped)
            .map(|path| file_name(path).to_lowercase())
            .collect();
        names.sort();
        if let Some([name, _]) = names.array_windows().find(|[a, b]| a == b) {
            return Err(format!(
                "two pictures are called {name}; drop one folder at a time"
            ));
        }
        let named = dropped
            .into_iter()
            .map(|(path, bytes)| (file_name(&path).to_owned(), bytes));
        Draft::from_pictures(&self.name, named.collect(), bundle)
    }

    fn look(&self, usual: &str, bundle: &Bundle) -> Result<Look, Refusal> {
        Look::named(self.look.as_deref().unwrap_or(usual), bundle).map_err(Refusal::wrong)
    }

    /// The dropped files with their zips opened, but for those that are hidden or litter.
    fn dropped(&self, session: &Session) -> Result<Files, Refusal> {
        let mut files = Vec::new();
        let is_alone = self.files.len() == 1;
        for Dropped { path, upload } in &self.files {
            let bytes = session.uploads.take(upload)?;
            match extension(path) == "zip" && (is_alone || !path.contains('/')) {
                true => files.extend(unzip(path, &bytes)?),
                false => files.push((path.clone(), bytes)),
            }
        }
        let plain = |(path, bytes): (String, Bytes)| Some((plain_path(&path).ok()?, bytes));
        let files = files.into_iter().filter(|(path, _)| !is_litter(path));
        Ok(files.filter_map(plain).collect())
    }

    /// A deck of the dropped spreadsheet, or else of the dropped pictures.
    fn deck(
        &self,
        mut dropped: Files,
        bundle: Arc<Bundle>,
    ) -> Result<(Files, Vec<String>), Refusal> {
        let rank = |path: &String| SHEETS.iter().position(|kind| *kind == extension(path));
        let sheets = paths(&dropped).filter(|path| rank(path).is_some());
        let sheet = sheets.min_by_key(|path| (depth(path), rank(path))).cloned();
        let sheet = match sheet {
            Some(sheet) => sheet,
            None => {
                let (path, csv) = list_of_pictures(&dropped)?;
                dropped.push((path.clone(), csv.into()));
                path
            }
        };
        let (mut own, mut notes) = beside(&sheet, &dropped);
        for (path, _) in &mut own {
            if FONTS.contains(&&*extension(path)) {
                *path = format!("fonts/{}", file_name(path));
            }
        }

        let look = self.look(Look::DEFAULT_FOR_SHEET, &bundle)?;
        let memory: Memory = own.iter().cloned().collect();
        let source = Source::new(Arc::new(memory), file_name(&sheet), bundle);
        let (choice, mut problems) = (SheetChoice::default(), Diagnostics::default());
        let draft = Draft::from_sheet(&self.name, &look, &source, choice, &mut problems);
        let (mut files, decided) = contents(&draft.map_err(|stop| explain(stop, problems))?);
        notes.extend(decided);
        for (path, bytes) in own {
            match files
                .iter()
                .find(|(known, _)| known.eq_ignore_ascii_case(&path))
            {
                None => files.push((path, bytes)),
                Some((_, known)) if *known == bytes => {}
                Some(_) => notes.push(format!(
                    "{path} was left out, because the look has a file of that name. Rename it, \
                     and add it under Files."
                )),
            }
        }
        Ok((files, notes))
    }
}

fn contents(draft: &Draft) -> (Files, Vec<String>) {
    let files = draft.files().iter().cloned();
    let files = files.map(|(path, bytes)| (path, bytes.into()));
    (files.collect(), draft.notes().to_vec())
}

fn explain(stop: Stop, problems: Diagnostics) -> Refusal {
    match (stop, problems.into_iter().find(Diagnostic::is_error)) {
        (Stop::Usage(message), _) => Refusal::failed(message),
        (Stop::Problem(problem), _) | (Stop::Reported, Some(problem)) => problem.into(),
        (Stop::Reported, None) => Refusal::failed("the spreadsheet cannot be read"),
    }
}

fn paths(files: &Files) -> impl Iterator<Item = &String> {
    files.iter().map(|(path, _)| path)
}

fn depth(path: &&String) -> usize {
    path.matches('/').count()
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The files in the folder of `anchor` with their paths from there, and a note of any others.
fn beside(anchor: &str, files: &Files) -> (Files, Vec<String>) {
    let folder = &anchor[..anchor.len() - file_name(anchor).len()];
    let inside = |(path, bytes): &(String, Bytes)| {
        Some((path.strip_prefix(folder)?.to_owned(), bytes.clone()))
    };
    let outside = paths(files).find(|path| !path.starts_with(folder));
    let note =
        outside.map(|path| format!("Files outside {folder}, such as {path}, were left out."));
    (
        files.iter().filter_map(inside).collect(),
        Vec::from_iter(note),
    )
}

/// The path and the text of a spreadsheet with a row for each picture.
fn list_of_pictures(files: &Files) -> Result<(String, String), Refusal> {
    let pictures = paths(files).filter(|path| PICTURES.contains(&&*extension(path)));
    let mut pictures: Vec<&str> = pictures.map(String::as_str).collect();
    pictures.sort_by(|a, b| punchboard_base::natural_order(a, b));
    let Some(first) = pictures.first() else {
        return Err(Refusal::failed(
            "these files hold no game, spreadsheet or picture; drop a folder or a zip with a \
             game.toml, an XLSX, ODS or CSV file, or PNG, JPEG or SVG pictures",
        ));
    };
    let top = first
        .split_inclusive('/')
        .next()
        .filter(|top| top.ends_with('/'));
    let top = top.filter(|top| paths(files).all(|path| path.starts_with(top)));
    let top = top.unwrap_or_default();
    let mut rows = vec![["name", "art", "count"].map(String::from).to_vec()];
    for path in pictures {
        let stem = Path::new(path).file_stem().unwrap_or_default();
        let name = stem.to_string_lossy().replace(['_', '-'], " ");
        rows.push(vec![name, path[top.len()..].into(), "1".into()]);
    }
    Ok((format!("{top}cards.csv"), grid::to_csv(&rows)))
}
