//! What the page shows, and how that follows the game's files and the page's choices.

use std::sync::{Arc, Mutex};

use punchboard_base::diagnostic::Diagnostic;
use punchboard_base::files::{Bytes, Source};
use punchboard_base::parallel::lock;
use punchboard_engine::job::{self, Options};
use punchboard_engine::report::{Report, Stop};
use punchboard_game::SheetUse;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::design::labels;
use crate::history::History;
use crate::home::Home;
use crate::marks::Marks;
use crate::refusal::Refusal;
use crate::uploads::Uploads;
use crate::view::choices::Choices;
use crate::view::drawings::SharedDrawings;
use crate::view::pictures::Pictures;
use crate::view::shelf::Shelf;
use crate::view::snapshot::Snapshot;
use crate::view::status;

/// One game as the page sees it. Any thread may use it.
pub struct Session {
    pub(crate) home: Arc<dyn Home>,
    pub(crate) pictures: Pictures,
    pub(crate) shelf: Shelf,
    pub(crate) uploads: Uploads,
    /// Held for the whole of an edit.
    pub(crate) history: Mutex<History>,
    /// The options of the command line.
    base: Options,
    /// Whether the page may choose a built-in game to look at.
    offers_built_in: bool,
    /// Tells this session from every other, such as that of a server before its restart.
    run: String,
    /// Held for the whole of a reading.
    drawings: Mutex<SharedDrawings>,
    state: Mutex<State>,
}

/// What a check is about. It is all that a second session needs to run that check.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct CheckOrder {
    choices: Choices,
    /// Counts the readings.
    reading: u64,
    /// Counts the times that another game was chosen.
    pub(crate) game_number: u64,
    /// Counts the times that the marks were cleared.
    pub(crate) clearings: u64,
}

/// What a check has learnt so far.
#[derive(Serialize, Deserialize)]
pub enum Findings {
    /// Every face is drawn.
    Faces {
        order: CheckOrder,
        errors: Option<Vec<Value>>,
        marks: Value,
        words: Value,
    },
    /// So are the sheets and the rulebook.
    Whole {
        order: CheckOrder,
        problems: Vec<Value>,
        /// Whether every template worked.
        is_readable: bool,
    },
}

#[derive(Default)]
struct State {
    order: CheckOrder,
    /// Counts the statuses.
    revision: u64,
    has_game: bool,
    shown: Option<Arc<Snapshot>>,
    /// The last snapshot whose templates all worked.
    good: Option<Arc<Snapshot>>,
    /// The spreadsheets of the latest reading that got so far, even if it had errors.
    sheets: Vec<SheetUse>,
    problems: Vec<Value>,
    /// Whether the latest reading failed, so that an earlier snapshot is shown, or none.
    is_broken: bool,
    /// Whether `problems` is complete.
    is_checked: bool,
    /// Whether `problems` is left from an earlier reading, so that the list does not flicker.
    has_earlier_problems: bool,
    marks: Value,
    words: Bytes,
}

/// What came of one try at reading the game.
struct Reading {
    snapshot: Option<Snapshot>,
    sheets: Option<Vec<SheetUse>>,
    problems: Vec<Value>,
}

impl Session {
    /// Reads the game, if the home has one.
    pub fn new(home: Arc<dyn Home>, base: Options, offers_built_in: bool, run: String) -> Self {
        let session = Self {
            home,
            pictures: Pictures::default(),
            shelf: Shelf::default(),
            uploads: Uploads::default(),
            history: Mutex::default(),
            base,
            offers_built_in,
            run,
            drawings: Mutex::default(),
            state: Mutex::new(State {
                marks: Marks::default().report(),
                ..State::default()
            }),
        };
        session.reload(&|_| true);
        session
    }

    /// Reads the game again. `has_changed` says which of its files and folders are different now.
    pub fn reload(&self, has_changed: &dyn Fn(&str) -> bool) {
        let mut drawings = lock(&self.drawings);
        drawings.forget_if(has_changed);
        let choices = self.choices();
        self.read(&mut drawings, choices);
    }

    pub(crate) fn choose(&self, choices: Choices) -> Result<(), Refusal> {
        let mut drawings = lock(&self.drawings);
        let (earlier, shown) = (self.choices(), self.shown());
        let game = match &choices.game {
            Some(name) => {
                let offered = self.shelf.game(&*self.home, name);
                let offered = offered.filter(|_| self.offers_built_in);
                Some(
                    offered
                        .ok_or(Refusal::wrong("that game is not on offer"))?
                        .1,
                )
            }
            None => shown.as_ref().map(|shown| &shown.job.game),
        };
        let languages = game.map_or(&[][..], |game| &game.about.languages);
        let valid = choices.validate(&earlier, shown.as_deref(), languages);
        valid.map_err(Refusal::wrong)?;
        if choices != earlier {
            self.read(&mut drawings, choices);
        }
        Ok(())
    }

    /// Makes this session like the one whose order this is, so that it can run that check.
    pub fn follow(&self, order: CheckOrder, has_changed: &dyn Fn(&str) -> bool) {
        let mut drawings = lock(&self.drawings);
        drawings.forget_if(has_changed);
        self.read(&mut drawings, order.choices.clone());
        lock(&self.state).order = order;
    }

    fn read(&self, drawings: &mut SharedDrawings, choices: Choices) {
        let earlier = self.choices();
        let is_other_game = choices.game != earlier.game;
        if is_other_game {
            *drawings = SharedDrawings::default();
        }
        let source = self.open(&choices);
        let reading = source.map(|source| self.load(source, &choices, drawings));

        let mut state = lock(&self.state);
        if is_other_game || reading.is_none() {
            state.start_afresh();
        }
        if choices.lang != earlier.lang {
            state.good = None;
        }
        state.order.choices = choices;
        state.order.reading += 1;
        state.has_game = reading.is_some();
        if let Some(reading) = reading {
            state.take(reading);
        }
        self.publish(state);
    }

    /// The files of the game that these choices name.
    pub(crate) fn open(&self, choices: &Choices) -> Option<Result<Source, Diagnostic>> {
        match &choices.game {
            Some(name) => Some(Ok(self.shelf.game(&*self.home, name)?.0.clone())),
            None => self.home.open(),
        }
    }

    fn load(
        &self,
        source: Result<Source, Diagnostic>,
        choices: &Choices,
        drawings: &mut SharedDrawings,
    ) -> Reading {
        let (mut report, mut sheets) = (Report::default(), None);
        let (options, progress) = (choices.apply(&self.base), self.home.start_reading());
        let source = report
            .problems
            .ok(source)
            .map(labels::with_labelled_templates);
        let snapshot = source.as_ref().ok_or(Stop::Reported).and_then(|source| {
            let game = job::load(source, &options.edition, &mut report)?;
            sheets = Some(game.sheets.clone());
            Snapshot::new(game, source, &options, drawings, progress, &mut report)
        });
        let snapshot = report.note_outcome(snapshot);
        let mut problems = status::problems(&report.problems, source.as_ref());
        problems.extend(snapshot.as_ref().err().map(|why| status::usage(why)));
        Reading {
            snapshot: snapshot.ok().flatten(),
            sheets,
            problems,
        }
    }

    pub(crate) fn clear_marks(&self) {
        let mut state = lock(&self.state);
        state.order.clearings += 1;
        state.marks["changed"] = json!({});
        state.marks["removed"] = json!([]);
        state.is_checked = state.is_broken || state.shown.is_none();
        self.publish(state);
    }

    /// The order that makes another session show what this one does.
    pub fn order(&self) -> CheckOrder {
        lock(&self.state).order.clone()
    }

    pub(crate) fn unchecked(&self) -> Option<(CheckOrder, Arc<Snapshot>)> {
        let state = lock(&self.state);
        let shown = state.shown.clone().filter(|_| !state.is_checked)?;
        Some((state.order.clone(), shown))
    }

    /// Takes in what a check found, unless the game has been read again since.
    pub fn learn(&self, findings: Findings) {
        let mut state = lock(&self.state);
        match findings {
            Findings::Faces {
                order,
                errors,
                marks,
                words,
            } if order == state.order => {
                state.marks = marks;
                state.words = words.to_string().into();
                if let Some(errors) = errors {
                    (state.problems, state.has_earlier_problems) = (errors, false);
                }
            }
            Findings::Whole {
                order,
                problems,
                is_readable,
            } if order == state.order => {
                (state.problems, state.has_earlier_problems) = (problems, false);
                state.is_checked = true;
                if is_readable {
                    state.good = state.shown.clone();
                }
            }
            _ => return,
        }
        state
            .problems
            .retain(|problem| !labels::is_about_labels(problem));
        self.publish(state);
    }

    fn publish(&self, mut state: std::sync::MutexGuard<State>) {
        state.revision += 1;
        drop(state);
        self.home.note_news();
    }

    /// What tells the present status from every other, even one of an earlier run.
    pub fn stamp(&self) -> String {
        format!("{}-{}", self.run, lock(&self.state).revision)
    }

    pub(crate) fn status(&self) -> Value {
        let state = lock(&self.state);
        let options = state.order.choices.apply(&self.base);
        let game = state.shown.as_ref().map(|shown| &*shown.job.game);
        json!({
            "stamp": format!("{}-{}", self.run, state.revision),
            "run": self.run,
            "reading": format!("{}-{}", self.run, state.order.reading),
            "offersBuiltIn": self.offers_built_in,
            "editable": self.home.folder().is_some(),
            "choices": state.order.choices,
            "settings": state.has_game.then(|| status::settings(&options, &self.base, game)),
            "catalogue": state.shown.as_ref().map(|shown| shown.catalogue_digest.to_string()),
            "broken": state.is_broken,
            "checked": state.is_checked,
            "problems": state.problems,
            "earlierProblems": state.has_earlier_problems,
            "marks": state.marks,
        })
    }

    pub(crate) fn choices(&self) -> Choices {
        lock(&self.state).order.choices.clone()
    }

    pub(crate) fn options(&self) -> Options {
        self.choices().apply(&self.base)
    }

    pub(crate) fn shown(&self) -> Option<Arc<Snapshot>> {
        lock(&self.state).shown.clone()
    }

    pub(crate) fn good(&self) -> Option<Arc<Snapshot>> {
        lock(&self.state).good.clone()
    }

    pub(crate) fn sheets(&self) -> Vec<SheetUse> {
        lock(&self.state).sheets.clone()
    }

    /// The words on each item's front and back, as JSON.
    pub(crate) fn words(&self) -> Bytes {
        let words = lock(&self.state).words.clone();
        if words.is_empty() { "{}".into() } else { words }
    }
}

impl State {
    /// Forgets all about the game that was shown.
    fn start_afresh(&mut self) {
        *self = Self {
            order: CheckOrder {
                game_number: self.order.game_number + 1,
                ..self.order.clone()
            },
            revision: self.revision,
            is_checked: true,
            marks: Marks::default().report(),
            ..Self::default()
        };
    }

    /// Shows a reading's snapshot, unless the one that is shown is better.
    fn take(&mut self, reading: Reading) {
        let has_better = self.shown.as_ref().is_some_and(|shown| shown.is_whole);
        let snapshot = reading.snapshot.filter(|new| new.is_whole || !has_better);
        let is_whole = snapshot.as_ref().is_some_and(|new| new.is_whole);
        self.has_earlier_problems = is_whole && has_better && !self.is_broken;
        if !self.has_earlier_problems {
            self.problems = reading.problems;
        }
        (self.is_broken, self.is_checked) = (snapshot.is_none(), snapshot.is_none());
        if let Some(snapshot) = snapshot {
            self.shown = Some(Arc::new(snapshot));
        }
        if let Some(sheets) = reading.sheets {
            self.sheets = sheets;
        }
    }
}
