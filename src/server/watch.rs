//! Hears of saves. It watches folders, since editors replace files and a missing file may yet
//! appear.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use notify::event::{AccessKind, AccessMode};
use notify::{Config, EventKind, PollWatcher, RecursiveMode, Watcher};
use punchboard_base::files::is_litter;
use rustc_hash::FxHashSet;

/// How often folders are looked through where the system will not report on them.
const POLL: Duration = Duration::from_millis(300);
/// How far a file's time may lag behind the clock.
const LAG: Duration = Duration::from_millis(20);

/// Files that were written, made or removed.
#[derive(Default)]
pub struct Saves {
    /// In lower case, as games may name files in any.
    paths: FxHashSet<PathBuf>,
    folders: FxHashSet<PathBuf>,
    /// Whether the system lost track, so that anything may have changed.
    is_everything: bool,
}

impl Saves {
    fn of(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let paths: FxHashSet<_> = paths.into_iter().map(|path| folded(&path)).collect();
        let folders = paths
            .iter()
            .filter_map(|path| Some(path.parent()?.into()))
            .collect();
        Self {
            paths,
            folders,
            is_everything: false,
        }
    }

    pub fn add(&mut self, more: Self) {
        self.paths.extend(more.paths);
        self.folders.extend(more.folders);
        self.is_everything |= more.is_everything;
    }

    pub fn is_empty(&self) -> bool {
        self.paths.is_empty() && !self.is_everything
    }

    /// Whether a file or a listed folder may be different now.
    pub fn concern(&self, place: &Path) -> bool {
        self.replace(place) || self.folders.contains(&folded(place))
    }

    /// Whether the place itself changed, or a folder on the way to it.
    fn replace(&self, place: &Path) -> bool {
        self.is_everything
            || folded(place)
                .ancestors()
                .any(|path| self.paths.contains(path))
    }
}

fn folded(path: &Path) -> PathBuf {
    path.to_string_lossy().to_lowercase().into()
}

fn saves(event: notify::Result<notify::Event>, is_known: impl Fn(&Path) -> bool) -> Option<Saves> {
    let event = event.ok()?;
    match event.kind {
        _ if event.need_rescan() => Some(Saves {
            is_everything: true,
            ..Saves::default()
        }),
        EventKind::Access(kind) if kind != AccessKind::Close(AccessMode::Write) => None,
        _ => Some(Saves::of(
            event
                .paths
                .into_iter()
                .filter(|path| !names_litter(path) && !is_known(path)),
        ))
        .filter(|saves| !saves.is_empty()),
    }
}

fn names_litter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    is_litter(&name.to_string_lossy())
}

/// The folders that are watched.
pub struct Watch {
    /// The system's own watcher, if it has one to spare, and then one that polls.
    watchers: Vec<Box<dyn Watcher + Send>>,
    folders: BTreeSet<PathBuf>,
}

impl Watch {
    /// It does not `tell` of a change to a file that `is_known` already.
    pub fn new(
        is_known: impl Fn(&Path) -> bool + Clone + Send + 'static,
        tell: impl Fn(Saves) + Clone + Send + 'static,
    ) -> Self {
        let hear = move |event| saves(event, &is_known).into_iter().for_each(&tell);
        let mut watchers = Vec::<Box<dyn Watcher + Send>>::new();
        if let Ok(native) = notify::recommended_watcher(hear.clone()) {
            watchers.push(Box::new(native));
        }
        if let Ok(polling) = PollWatcher::new(hear, Config::default().with_poll_interval(POLL)) {
            watchers.push(Box::new(polling));
        }
        Self {
            watchers,
            folders: BTreeSet::new(),
        }
    }

    /// Lets go of the folders that were moved or replaced, so that their successors get watched.
    pub fn release(&mut self, saves: &Saves) {
        for folder in self.folders.extract_if(.., |folder| saves.replace(folder)) {
            // A folder that is gone is no longer watched anyway.
            self.watchers
                .iter_mut()
                .for_each(|watcher| drop(watcher.unwatch(&folder)));
        }
    }

    /// Watches these places, and gives those that changed `since` they were read but before it
    /// could hear.
    pub fn cover(&mut self, places: &FxHashSet<PathBuf>, home: &Path, since: SystemTime) -> Saves {
        // A folder that is some program's working folder does not tell of its own removal.
        let home = home.parent().unwrap_or(home);
        let mut added = FxHashSet::default();
        for place in places {
            let nearest = place
                .ancestors()
                .find(|path| self.folders.contains(*path) || path.is_dir());
            let above = nearest.iter().flat_map(|folder| folder.ancestors());
            for folder in nearest
                .into_iter()
                .chain(above.take_while(|folder| folder.starts_with(home)))
            {
                let begin = |watcher: &mut Box<dyn Watcher + Send>| {
                    watcher.watch(folder, RecursiveMode::NonRecursive).is_ok()
                };
                if self.folders.insert(folder.into()) && self.watchers.iter_mut().any(begin) {
                    added.insert(folder);
                }
            }
        }
        let is_missed = |place: &&PathBuf| {
            place
                .ancestors()
                .take(2)
                .any(|folder| added.contains(folder))
                && place
                    .metadata()
                    .and_then(|about| about.modified())
                    .is_ok_and(|time| time + LAG > since)
        };
        // A folder counts as a file in it, since naming the folder itself would mean that it was
        // replaced.
        let file = |place: &PathBuf| {
            if place.is_dir() {
                place.join("*")
            } else {
                place.clone()
            }
        };
        Saves::of(places.iter().filter(is_missed).map(file))
    }
}
