//! The one thread that reads the game again after each save or choice, and says what the page shows.

use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant, SystemTime};

use axum::body::Bytes;
use rustc_hash::FxHashSet;
use serde_json::{Value, json};
use tokio::sync::watch as latest;

use super::audit::{Audit, Finding, is_unreadable};
use super::choices::Choices;
use super::gallery::Gallery;
use super::marks::Marks;
use super::status;
use super::version::{Kept, Version};
use super::watch::{Saves, Watch};
use crate::diagnostic::Diagnostics;
use crate::files::Source;
use crate::game::Unread;
use crate::project::Project;

/// The silence that ends a save, which may be several writes and renames, and the longest wait for it.
const SETTLE: Duration = Duration::from_millis(12);
const MOST_SETTLE: Duration = Duration::from_millis(250);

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
    pub shown: Option<Arc<Version>>,
    /// The last version whose templates all worked.
    pub good: Option<Arc<Version>>,
    /// JSON, and what tells it from every other status, even one of an earlier run.
    pub status: Bytes,
    pub stamp: String,
}

/// The server's side of the thread.
pub struct Studio {
    pub views: latest::Receiver<Arc<View>>,
    pub gallery: Arc<Gallery>,
    /// Held while a download is built.
    pub press: Arc<tokio::sync::Mutex<()>>,
    events: mpsc::Sender<Event>,
    offers_built_in: bool,
}

impl Studio {
    pub fn view(&self) -> Arc<View> {
        self.views.borrow().clone()
    }

    pub fn admit(&self, choices: &Choices) -> Result<(), String> {
        let view = self.view();
        choices.admit(&view.choices, view.shown.as_deref(), self.offers_built_in)
    }

    pub fn send(&self, event: Event) {
        // The thread listens for as long as the process runs.
        let _ = self.events.send(event);
    }
}

/// Reads the game, and starts the thread that follows it.
pub fn open(base: Project, offers_built_in: bool) -> io::Result<Arc<Studio>> {
    let (events, inbox) = mpsc::channel();
    let (publisher, views) = latest::channel(Arc::default());
    let (gallery, saved) = (Arc::new(Gallery::new()), events.clone());
    let mut director = Director {
        watch: Watch::new(move |saves| drop(saved.send(Event::Saved(saves)))),
        auditors: rayon::ThreadPoolBuilder::new().build().map_err(io::Error::other)?,
        events: events.clone(),
        gallery: gallery.clone(),
        run: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros(),
        revision: 0,
        view: View::default(),
        reading: Reading::new(0),
        kept: Kept::default(),
        marks: Marks::default(),
        places: FxHashSet::default(),
        home: PathBuf::new(),
        base,
        offers_built_in,
        publisher,
    };
    director.read();
    std::thread::Builder::new().spawn(move || director.follow(&inbox))?;
    Ok(Arc::new(Studio { views, gallery, press: Arc::default(), events, offers_built_in }))
}

/// The latest try at reading the game.
struct Reading {
    number: u64,
    began: SystemTime,
    source: Option<Source>,
    problems: Vec<Value>,
    /// Whether it failed, so that an earlier version is shown, or none.
    is_broken: bool,
    /// Whether `problems` is complete.
    is_checked: bool,
    is_called_off: Arc<AtomicBool>,
}

impl Reading {
    fn new(number: u64) -> Self {
        let (began, problems, is_called_off) = (SystemTime::now(), Vec::new(), Arc::default());
        Self { number, began, source: None, problems, is_broken: false, is_checked: true, is_called_off }
    }
}

struct Director {
    base: Project,
    offers_built_in: bool,
    events: mpsc::Sender<Event>,
    publisher: latest::Sender<Arc<View>>,
    gallery: Arc<Gallery>,
    /// Apart from the threads that downloads use, since an audit waits while the page is busy.
    auditors: rayon::ThreadPool,
    watch: Watch,
    run: u128,
    revision: u64,
    view: View,
    reading: Reading,
    kept: Kept,
    marks: Marks,
    /// Every place on disk that the game has needed, and the folder of its game file.
    places: FxHashSet<PathBuf>,
    home: PathBuf,
}

impl Director {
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
                let pause = if saves.is_empty() { Duration::ZERO } else { SETTLE };
                match (began.elapsed() < MOST_SETTLE).then(|| inbox.recv_timeout(pause)) {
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
            (self.view.shown, self.kept, self.reading.problems) = (None, Kept::default(), Vec::new());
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
        if self.kept.places().iter().any(|place| saves.concern(place)) {
            self.kept.forget_drawings();
        }
        self.places.iter().any(|place| saves.concern(place))
    }

    /// Watches whatever was read since it last looked.
    fn keep_watch(&mut self) {
        self.places.extend(self.reading.source.iter().flat_map(|source| source.files.touched()));
        self.places.extend(self.kept.places().iter().cloned());
        let missed = self.watch.cover(&self.places, &self.home, self.reading.began);
        if !missed.is_empty() {
            let _ = self.events.send(Event::Saved(missed));
        }
    }

    fn read(&mut self) {
        let next = Reading::new(self.reading.number + 1);
        let earlier = std::mem::replace(&mut self.reading, next);
        earlier.is_called_off.store(true, Ordering::Relaxed);
        let has_game = !self.offers_built_in || self.view.choices.game.is_some();
        self.view.project = has_game.then(|| self.view.choices.apply(&self.base));
        if let Some(version) = self.view.project.clone().and_then(|project| self.load(&project)) {
            if !earlier.is_broken && version.is_whole {
                // These stand until the audit has better, so that the list does not flicker.
                self.reading.problems = earlier.problems;
            }
            self.audit(&version);
            self.view.shown = Some(version);
        }
        self.keep_watch();
        self.publish();
    }

    /// The version to show, unless the one that is shown is better.
    fn load(&mut self, project: &Project) -> Option<Arc<Version>> {
        let mut problems = Diagnostics::default();
        let source = problems.ok(project.source());
        let version =
            source.as_ref().map(|source| Version::read(project, source, &mut self.kept, &mut problems));
        self.reading.problems = status::problems(&problems, source.as_ref());
        if let Some(Err(Unread::Usage(message))) = &version {
            self.reading.problems.push(status::usage(message));
        }
        let folder = if project.game.is_dir() { &project.game } else { &project.game.with_file_name(".") };
        self.home = folder.canonicalize().unwrap_or_else(|_| self.home.clone());
        self.reading.source = source;
        let has_better = self.view.shown.as_ref().is_some_and(|shown| shown.is_whole);
        let version = version.and_then(Result::ok).filter(|version| version.is_whole || !has_better);
        self.reading.is_broken = version.is_none();
        version.map(Arc::new)
    }

    fn audit(&mut self, version: &Arc<Version>) {
        self.reading.is_checked = false;
        let (number, events) = (self.reading.number, self.events.clone());
        let is_called_off = self.reading.is_called_off.clone();
        let audit = Audit { version: version.clone(), gallery: self.gallery.clone(), is_called_off };
        self.gallery.stir();
        self.auditors.spawn(move || audit.run(|finding| drop(events.send(Event::Found(number, finding)))));
    }

    fn learn(&mut self, finding: Finding) {
        let Some(version) = self.view.shown.clone() else { return };
        let quoted = |problems: &Diagnostics| status::problems(problems, Some(&version.source));
        match finding {
            Finding::Faces(prints, problems) => {
                self.marks.update(prints, version.is_whole && !problems.list().iter().any(is_unreadable));
                if problems.has_errors() {
                    self.reading.problems = quoted(&problems);
                }
            }
            Finding::Whole(problems) => {
                self.reading.problems = quoted(&problems);
                self.reading.problems.extend(version.kit().err().map(|why| status::usage(why)));
                self.reading.is_checked = true;
                if version.is_whole && !problems.list().iter().any(is_unreadable) {
                    self.view.good = Some(version.clone());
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
            "marks": self.marks.report(),
        });
        view.status = status.to_string().into();
        self.publisher.send_replace(Arc::new(view.clone()));
    }
}
