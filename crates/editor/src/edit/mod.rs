//! Shows the page a game's own files, and changes them.
//!
//! An edit is worked out on `pending` files, and then written all at once. It names the version of
//! each file that the page saw, so it is never written over a newer change.

mod components;
mod game_file;
mod grid;
mod pending;
mod start;
mod template;
mod text_file;

use std::collections::BTreeMap;

use punchboard_base::files::{Bytes, extension};
use punchboard_base::parallel::lock;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::pending::{Pending, version};
use self::text_file::TextFile;
use crate::design;
use crate::home::{EditableFolder, FileChange};
use crate::refusal::{Reason, Refusal};
use crate::session::Session;

/// The kinds of file that the code pane opens.
const TEXT_KINDS: [&str; 8] = ["toml", "rhai", "svg", "md", "csv", "tsv", "json", "txt"];

/// Edits that are made, and undone, together.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    edits: Vec<Edit>,
    /// The version that the page saw of each file that may be changed, by path.
    #[serde(default)]
    versions: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
enum Edit {
    /// The first files of a game.
    Start(start::Start),
    Text {
        path: String,
        text: String,
    },
    Upload {
        path: String,
        upload: String,
    },
    Remove {
        path: String,
    },
    Keys {
        changes: Vec<game_file::Change>,
    },
    Grid {
        source: grid::Source,
        change: grid::Change,
    },
    /// Copies a workbook's sheet to a CSV file, which the game then reads.
    ToCsv {
        source: grid::Source,
    },
    /// Makes CSV from elsewhere the data of a component or a table.
    ReplaceData {
        source: grid::Source,
        text: String,
    },
    Design {
        path: String,
        changes: Vec<design::Change>,
    },
    AddComponent(components::NewComponent),
    AddBack {
        component: String,
    },
}

/// What came of a request.
#[derive(Default, Serialize)]
pub struct Outcome {
    /// The number by which to undo it; none if no file changed.
    step: Option<u64>,
    /// The version that each changed file has now; none if it is gone.
    versions: BTreeMap<String, Option<String>>,
    /// The part of a template that a change made or moved.
    part: Option<usize>,
    /// The id of a new component.
    component: Option<String>,
    /// Sentences that say what was decided for the user.
    notes: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NamedFile {
    path: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NamedSteps {
    /// In the order in which they were made.
    steps: Vec<u64>,
}

/// A session whose game may be changed.
pub struct Editor<'s> {
    session: &'s Session,
    folder: &'s dyn EditableFolder,
}

impl<'s> Editor<'s> {
    pub fn of(session: &'s Session) -> Result<Self, Refusal> {
        let folder = session.home.folder().ok_or_else(|| {
            let message = "the preview changes no file; run `punchboard edit` for that";
            Refusal::new(Reason::ReadOnly, message)
        })?;
        Ok(Self { session, folder })
    }

    pub fn files(&self) -> Result<Value, Refusal> {
        let entry = |(path, bytes): (String, u64)| {
            let is_text = TEXT_KINDS.contains(&&*extension(&path));
            json!({ "path": path, "bytes": bytes, "isText": is_text })
        };
        let files: Vec<_> = self.folder.list()?.into_iter().map(entry).collect();
        Ok(json!({ "gameFile": self.folder.game_file(), "files": files }))
    }

    /// A file's version, and its text if it is of a kind that has one.
    pub fn text(&self, file: &NamedFile) -> Result<Value, Refusal> {
        let (path, bytes) = Pending::new(self.folder).existing(&file.path)?;
        let text = match TEXT_KINDS.contains(&&*extension(&path)) {
            true => Some(TextFile::decode(&path, &bytes)?.text),
            false => None,
        };
        Ok(json!({ "path": path, "version": version(&bytes), "text": text }))
    }

    pub fn setup(&self) -> Result<Value, Refusal> {
        game_file::describe(&Pending::new(self.folder), &self.session.home.bundle())
    }

    pub fn grid(&self, source: &grid::Source) -> Result<Value, Refusal> {
        grid::describe(self.session, &Pending::new(self.folder), source)
    }

    pub fn design(&self, face: &template::Face) -> Result<Value, Refusal> {
        template::describe(self.session, &Pending::new(self.folder), face)
    }

    pub fn apply(&self, request: Request) -> Result<Outcome, Refusal> {
        let mut history = lock(&self.session.history);
        let (mut pending, mut outcome) = (Pending::new(self.folder), Outcome::default());
        pending.require_versions(&request.versions)?;
        for edit in request.edits {
            self.work_out(edit, &mut pending, &mut outcome)?;
        }
        let changes = pending.into_changes(&request.versions)?;
        if !changes.is_empty() {
            self.write(&changes, &mut outcome)?;
            outcome.step = Some(history.add(changes));
        }
        Ok(outcome)
    }

    pub fn undo(&self, named: NamedSteps) -> Result<Outcome, Refusal> {
        self.replay(&named.steps, FileChange::reversed)
    }

    pub fn redo(&self, named: NamedSteps) -> Result<Outcome, Refusal> {
        self.replay(&named.steps, FileChange::clone)
    }

    fn replay(
        &self,
        steps: &[u64],
        turn: fn(&FileChange) -> FileChange,
    ) -> Result<Outcome, Refusal> {
        let history = lock(&self.session.history);
        let changes: Vec<_> = history.joined(steps)?.iter().map(turn).collect();
        let mut outcome = Outcome::default();
        self.write(&changes, &mut outcome)?;
        Ok(outcome)
    }

    fn work_out(
        &self,
        edit: Edit,
        files: &mut Pending,
        outcome: &mut Outcome,
    ) -> Result<(), Refusal> {
        let session = self.session;
        match edit {
            Edit::Start(start) => outcome.notes = start.write(session, files)?,
            Edit::Text { path, text } => files.write_text(&path, &text)?,
            Edit::Upload { path, upload } => {
                files.write(&path, Some(session.uploads.take(&upload)?))?;
            }
            Edit::Remove { path } => files.write(&path, None::<Bytes>)?,
            Edit::Keys { changes } => game_file::change(files, &changes)?,
            Edit::Grid { source, change } => grid::change(session, files, &source, &change)?,
            Edit::ToCsv { source } => grid::carry_on_in_csv(session, files, &source)?,
            Edit::ReplaceData { source, text } => grid::replace(session, files, &source, &text)?,
            Edit::Design { path, changes } => {
                outcome.part = template::change(files, &path, &changes)?
            }
            Edit::AddComponent(new) => {
                outcome.component = Some(new.write(&session.home.bundle(), files)?);
            }
            Edit::AddBack { component } => components::add_back(session, files, &component)?,
        }
        Ok(())
    }

    fn write(&self, changes: &[FileChange], outcome: &mut Outcome) -> Result<(), Refusal> {
        self.folder.write(changes)?;
        for FileChange { path, after, .. } in changes {
            let version = after.as_deref().map(version);
            outcome.versions.insert(path.clone(), version);
        }
        let paths: Vec<_> = changes.iter().map(|change| &*change.path).collect();
        self.session.reload(&|asked| concerns(asked, &paths));
        Ok(())
    }
}

/// Whether a file or a folder, as a game spells it, is or holds one of these files.
pub fn concerns(asked: &str, changed: &[&str]) -> bool {
    let Ok(asked) = pending::plain_path(asked).map(|path| path.to_lowercase()) else {
        return false;
    };
    changed.iter().map(|path| path.to_lowercase()).any(|path| {
        let rest = path.strip_prefix(&asked);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    })
}
