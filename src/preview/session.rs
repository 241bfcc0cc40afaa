//! The one thread that reads the game again after each save or choice, and says what the page
//! shows.

use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant, SystemTime};

use axum::body::Bytes;
use punchboard_base::diagnostic::Diagnostics;
use punchboard_engine::report::{Report, Stop};
use rustc_hash::FxHashSet;
use serde_json::{Value, json};
use tokio::sync::watch as latest;

use super::background_check::{self, Finding, WhenIdle};
use super::choices::Choices;
use super::marks::Marks;
use super::pictures::Pictures;
use super::snapshot::{SharedDrawings, Snapshot, is_unreadable};
use super::status;
use super::watch::{Saves, Watch};
use crate::disk::Opened;
use crate::project::Project;

/// The silence that ends a save, which may be several writes and renames, and the longest wait for
/// it.
const SAVE_SILENCE: Duration = Duration::from_millis(12);
const LONGEST_SAVE: Duration = Duration::from_millis(250);

pub enum Event {
    Saved(Saves),
    Chose(Choices),
    ClearMarks,
    /// With the number of the reading that it is about.
    Found(u64, Finding),
}

/// What the page shows at one moment.
#[derive(Clone, Default)]
pub struct View {
    pub choices: Choices,
    /// None until a game is chosen.
    pub project: Option<Project>,
    pub shown: Option<Arc<Snapshot>>,
    /// The last snapshot whose templates all worked.
    pub good: Option<Arc<Snapshot>>,
    /// JSON, and what tells it from every other status, even one of an earlier run.
    pub status: Bytes,
    pub stamp: String,
}

/// The server's side of the thread.
pub struct Session {
    pub views: latest::Receiver<Arc<View>>,
    pub pictures: Arc<Pictures>,
    /// Held while a download is built.
    pub download_lock: Arc<tokio::sync::Mutex<()>>,
    events: mpsc::Sender<Event>,
    offers_built_in: bool,
}

impl Session {
    pub fn view(&self) -> Arc<View> {
        self.views.borrow().clone()
    }

    pub fn validate(&self, choices: &Choices) -> Result<(), String> {
        let view = self.view();
        choices.validate(&view.choices, view.shown.as_deref(), self.offers_built_in)
    }

    pub fn send(&self, event: Event) {
        // The thread listens for as long as the process runs.
        let _ = self.events.send(event);
    }
}

/// Reads the game, and starts the thread that follows it.
pub fn open(base: Project, offers_built_in: bool) -> io::Result<Arc<Session>> {
    let (events, inbox) = mpsc::channel();
    let (publisher, views) = latest::channel(Arc::default());
    let (pictures, saved) = (Arc::new(Pictures::new()), events.clone());
    let mut reloader = Reloader {
        watch: Watch::new(move |saves| drop(saved.send(Event::Saved(saves)))),
        checkers: rayon::ThreadPoolBuilder::new()
            .build()
            .map_err(io::Error::other)?,
        events: events.clone(),
        pictures: pictures.clone(),
        run: SystemTime::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_micros(),
        revision: 0,
        view: View::default(),
        reading: Reading::new(0),
        drawings: SharedDrawings::default(),
        marks: Marks::default(),
        places: FxHashSet::default(),
        home: PathBuf::new(),
        base,
        offers_built_in,
        publisher,
    };
    reloader.read();
    std::thread::Builder::new().spawn(move || reloader.follow(&inbox))?;
    Ok(Arc::new(Session {
        views,
        pictures,
        download_lock: Arc::default(),
        events,
        offers_built_in,
    }))
}

/// The latest try at reading the game.
struct Reading {
    number: u64,
    began: SystemTime,
    opened: Option<Opened>,
    problems: Vec<Value>,
    /// Whether it failed, so that an earlier snapshot is shown, or none.
    is_broken: bool,
    /// Whether `problems` is complete.
    is_checked: bool,
    is_cancelled: Arc<AtomicBool>,
}

impl Reading {
    fn new(number: u64) -> Self {
        let (began, problems, is_cancelled) = (SystemTime::now(), Vec::new(), Arc::default());
        Self {
            number,
            began,
            opened: None,
            problems,
            is_broken: false,
            is_checked: true,
            is_cancelled,
        }
    }
}

struct Reloader {
    base: Project,
    offers_built_in: bool,
    events: mpsc::Sender<Event>,
    publisher: latest::Sender<Arc<View>>,
    pictures: Arc<Pictures>,
    /// Apart from the threads that downloads use, since a check waits while the page is busy.
    checkers: rayon::ThreadPool,
    watch: Watch,
    run: u128,
    revision: u64,
    view: View,
    reading: Reading,
    drawings: SharedDrawings,
    marks: Marks,
    /// Every place on disk that the game has needed, and the folder of its game file.
    places: FxHashSet<PathBuf>,
    home: PathBuf,
}

impl Reloader {
    fn follow(&mut self, inbox: &mpsc::Receiver<Event>) {
        while let Ok(mut event) = inbox.recv() {
            let (began, mut saves, mut is_due) = (Instant::now(), Saves::default(), false);
            loop {
                match event {
                    Event::Saved(more) => saves.add(more),
                    Event::Chose(choices) => is_due |= self.choose(choices),
                    Event::ClearMarks => self.clear_marks(),
                    Event::Found(number, finding) if number == self.reading.number && !is_due => {
                        self.learn(finding)
                    }
                    Event::Found(..) => {}
                }
                let pause = if saves.is_empty() {
                    Duration::ZERO
                } else {
                    SAVE_SILENCE
                };
                match (began.elapsed() < LONGEST_SAVE).then(|| inbox.recv_timeout(pause)) {
                    Some(Ok(next)) => event = next,
                    _ => break,
                }
            }
            if self.is_concerned(&saves) || is_due {
                self.read();
            }
        }
    }

    /// Whether the game must be read again.
    fn choose(&mut self, choices: Choices) -> bool {
        if choices.game != self.view.choices.game {
            (self.view.shown, self.drawings, self.reading.problems) =
                (None, SharedDrawings::default(), Vec::new());
        }
        if !choices.is_like(&self.view.choices) {
            (self.view.good, self.marks) = (None, Marks::default());
        }
        std::mem::replace(&mut self.view.choices, choices) != self.view.choices
    }

    fn clear_marks(&mut self) {
        self.marks.clear();
        self.publish();
    }

    fn is_concerned(&mut self, saves: &Saves) -> bool {
        if saves.is_empty() {
            return false;
        }
        self.watch.release(saves);
        self.keep_watch();
        if self
            .drawings
            .places()
            .iter()
            .any(|place| saves.concern(place))
        {
            self.drawings.forget();
        }
        self.places.iter().any(|place| saves.concern(place))
    }

    /// Watches whatever was read since it last looked.
    fn keep_watch(&mut self) {
        self.places
            .extend(self.reading.opened.iter().flat_map(Opened::touched));
        self.places.extend(self.drawings.places().iter().cloned());
        let missed = self
            .watch
            .cover(&self.places, &self.home, self.reading.began);
        if !missed.is_empty() {
            let _ = self.events.send(Event::Saved(missed));
        }
    }

    fn read(&mut self) {
        let next = Reading::new(self.reading.number + 1);
        let earlier = std::mem::replace(&mut self.reading, next);
        earlier.is_cancelled.store(true, Ordering::Relaxed);
        let has_game = !self.offers_built_in || self.view.choices.game.is_some();
        self.view.project = has_game.then(|| self.view.choices.apply(&self.base));
        if let Some(snapshot) = self
            .view
            .project
            .clone()
            .and_then(|project| self.load(&project))
        {
            if !earlier.is_broken && snapshot.is_whole {
                // These stand until the check has better, so that the list does not flicker.
                self.reading.problems = earlier.problems;
            }
            self.start_check(&snapshot);
            self.view.shown = Some(snapshot);
        }
        self.keep_watch();
        self.publish();
    }

    /// The snapshot to show, unless the one that is shown is better.
    fn load(&mut self, project: &Project) -> Option<Arc<Snapshot>> {
        let mut report = Report::default();
        let opened = report.problems.ok(project.open());
        let source = opened.as_ref().map(|opened| &opened.source);
        let progress = Arc::new(WhenIdle {
            pictures: self.pictures.clone(),
            is_cancelled: self.reading.is_cancelled.clone(),
        });
        let snapshot = source.ok_or(Stop::Reported).and_then(|source| {
            Snapshot::read(project, source, &mut self.drawings, progress, &mut report)
        });
        let snapshot = report.note_outcome(snapshot);
        self.reading.problems = status::problems(&report.problems, source);
        if let Err(message) = &snapshot {
            self.reading.problems.push(status::usage(message));
        }
        let folder = if project.path.is_dir() {
            &project.path
        } else {
            &project.path.with_file_name(".")
        };
        self.home = folder.canonicalize().unwrap_or_else(|_| self.home.clone());
        self.reading.opened = opened;
        let has_better = self.view.shown.as_ref().is_some_and(|shown| shown.is_whole);
        let snapshot = snapshot
            .ok()
            .flatten()
            .filter(|snapshot| snapshot.is_whole || !has_better);
        self.reading.is_broken = snapshot.is_none();
        snapshot.map(Arc::new)
    }

    fn start_check(&mut self, snapshot: &Arc<Snapshot>) {
        self.reading.is_checked = false;
        let (number, events) = (self.reading.number, self.events.clone());
        let snapshot = snapshot.clone();
        self.pictures.note_activity();
        self.checkers.spawn(move || {
            // A check that is cancelled has nothing more to tell.
            let _ = background_check::run(&snapshot, |finding| {
                drop(events.send(Event::Found(number, finding)))
            });
        });
    }

    fn learn(&mut self, finding: Finding) {
        let Some(snapshot) = self.view.shown.clone() else {
            return;
        };
        let quoted = |problems: &Diagnostics| status::problems(problems, Some(&snapshot.source));
        match finding {
            Finding::Faces(record, problems) => {
                self.marks.update(
                    record.into(),
                    snapshot.job.game.clone(),
                    snapshot.is_whole && !problems.list().iter().any(is_unreadable),
                );
                if problems.has_errors() {
                    self.reading.problems = quoted(&problems);
                }
            }
            Finding::Whole(problems, wrong_settings) => {
                self.reading.problems = quoted(&problems);
                self.reading
                    .problems
                    .extend(wrong_settings.as_deref().map(status::usage));
                self.reading.is_checked = true;
                if snapshot.is_whole && !problems.list().iter().any(is_unreadable) {
                    self.view.good = Some(snapshot.clone());
                }
            }
        }
        self.keep_watch();
        self.publish();
    }

    fn publish(&mut self) {
        self.revision += 1;
        let Self { view, reading, .. } = self;
        view.stamp = format!("{}-{}", self.run, self.revision);
        let status = json!({
            "stamp": view.stamp,
            "reading": format!("{}-{}", self.run, reading.number),
            "offersBuiltIn": self.offers_built_in,
            "choices": view.choices,
            "settings": view.project.as_ref().map(|project| status::settings(project, &self.base)),
            "catalogue": view.shown.as_ref().map(|shown| shown.catalogue_digest.to_string()),
            "broken": reading.is_broken,
            "checked": reading.is_checked,
            "problems": reading.problems,
            "marks": self.marks.report,
        });
        view.status = status.to_string().into();
        self.publisher.send_replace(Arc::new(view.clone()));
    }
}
