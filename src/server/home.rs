//! A session's game on disk.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::SystemTime;

use punchboard_base::diagnostic::Diagnostic;
use punchboard_base::files::{Bundle, Memory, Source};
use punchboard_base::parallel::lock;
use punchboard_editor::{EditableFolder, Home};
use punchboard_engine::progress::Progress;
use rustc_hash::FxHashSet;

use super::Mode;
use super::checking::{Activity, WhenIdle};
use super::game_folder::GameFolder;
use super::watch::Saves;
use crate::built_in;
use crate::disk::Folder;
use crate::project::Project;

/// What the thread that follows the disk hears of.
pub enum Event {
    Saved(Saves),
    /// More files may have been read.
    News,
}

pub struct DiskHome {
    pub folder: GameFolder,
    pub activity: Arc<Activity>,
    /// Changes whenever the session has a new status.
    pub news: tokio::sync::watch::Sender<()>,
    project: Project,
    mode: Mode,
    has_had_game: AtomicBool,
    /// The readers of the game's files that may still read more.
    readers: Mutex<Vec<Arc<Folder>>>,
    /// When the latest reading began, and what cancels its check.
    reading: Mutex<(SystemTime, Arc<AtomicBool>)>,
    events: mpsc::Sender<Event>,
    wake_checker: mpsc::Sender<()>,
}

impl DiskHome {
    pub fn new(
        project: Project,
        mode: Mode,
        events: mpsc::Sender<Event>,
        wake_checker: mpsc::Sender<()>,
    ) -> Self {
        Self {
            folder: GameFolder::of(&project.path),
            activity: Arc::default(),
            news: tokio::sync::watch::Sender::new(()),
            project,
            mode,
            has_had_game: AtomicBool::new(false),
            readers: Mutex::default(),
            reading: Mutex::new((SystemTime::now(), Arc::default())),
            events,
            wake_checker,
        }
    }

    /// Adds the places on disk that the game has needed lately.
    pub fn add_places(&self, places: &mut FxHashSet<PathBuf>) {
        if self.mode == Mode::Edit {
            places.insert(self.folder.place(&self.folder.game_file()));
        }
        lock(&self.readers).retain(|reader| {
            let is_in_use = Arc::strong_count(reader) > 1;
            places.extend(reader.touched());
            is_in_use
        });
    }

    pub fn reading_began(&self) -> SystemTime {
        lock(&self.reading).0
    }
}

impl Home for DiskHome {
    fn bundle(&self) -> Arc<Bundle> {
        built_in::bundle()
    }

    fn open(&self) -> Option<Result<Source, Diagnostic>> {
        let is_new = self.mode == Mode::Edit
            && !self.has_had_game.load(Ordering::Relaxed)
            && !self.folder.has_game();
        if is_new || self.mode == Mode::BuiltIn {
            return None;
        }
        self.has_had_game.store(true, Ordering::Relaxed);
        Some(self.project.open().map(|opened| {
            lock(&self.readers).extend(opened.folder);
            opened.source
        }))
    }

    fn built_in_games(&self) -> Vec<(String, Memory)> {
        let names = built_in::names().into_iter();
        let games = names.filter_map(|name| Some((name.into(), built_in::game(name)?)));
        games.collect()
    }

    fn folder(&self) -> Option<&dyn EditableFolder> {
        (self.mode == Mode::Edit).then_some(&self.folder)
    }

    fn start_reading(&self) -> Arc<dyn Progress> {
        let is_cancelled = Arc::<AtomicBool>::default();
        let next = (SystemTime::now(), is_cancelled.clone());
        let (_, earlier) = std::mem::replace(&mut *lock(&self.reading), next);
        earlier.store(true, Ordering::Relaxed);
        Arc::new(WhenIdle {
            activity: self.activity.clone(),
            is_cancelled,
        })
    }

    fn note_news(&self) {
        // The page is about to ask for pictures.
        drop(self.activity.begin());
        self.news.send_replace(());
        // Both threads listen for as long as the process runs.
        let _ = self.events.send(Event::News);
        let _ = self.wake_checker.send(());
    }
}
