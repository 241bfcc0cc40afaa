//! The thread that has the game read again after each save by another program.

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use punchboard_editor::Session;
use rustc_hash::FxHashSet;

use super::home::{DiskHome, Event};
use super::watch::{Saves, Watch};

/// The silence that ends a save, which may be several writes and renames.
const SAVE_SILENCE: Duration = Duration::from_millis(12);
const LONGEST_SAVE: Duration = Duration::from_millis(250);

struct Follower {
    session: Arc<Session>,
    home: Arc<DiskHome>,
    events: mpsc::Sender<Event>,
    watch: Watch,
    /// Every place on disk that the game has needed.
    places: FxHashSet<PathBuf>,
}

pub fn start(
    session: Arc<Session>,
    home: Arc<DiskHome>,
    events: mpsc::Sender<Event>,
    inbox: mpsc::Receiver<Event>,
) -> io::Result<()> {
    let (saved, writer) = (events.clone(), home.clone());
    let mut follower = Follower {
        watch: Watch::new(
            move |path| writer.folder.is_own_work(path),
            move |saves| drop(saved.send(Event::Saved(saves))),
        ),
        places: FxHashSet::default(),
        session,
        home,
        events,
    };
    follower.keep_watch();
    let work = move || follower.follow(&inbox);
    std::thread::Builder::new().spawn(work).map(drop)
}

impl Follower {
    fn follow(&mut self, inbox: &mpsc::Receiver<Event>) {
        while let Ok(first) = inbox.recv() {
            let saves = gather(first, inbox);
            self.watch.release(&saves);
            self.keep_watch();
            if !saves.is_empty() && self.places.iter().any(|place| saves.concern(place)) {
                self.session.reload(&|path| {
                    let place = self.home.folder.place(path);
                    saves.concern(&place)
                        || place.canonicalize().is_ok_and(|real| saves.concern(&real))
                });
            }
        }
    }

    /// Watches whatever was read since it last looked.
    fn keep_watch(&mut self) {
        self.home.add_places(&mut self.places);
        let (top, began) = (self.home.folder.place(""), self.home.reading_began());
        let missed = self.watch.cover(&self.places, &top, began);
        if !missed.is_empty() {
            let _ = self.events.send(Event::Saved(missed));
        }
    }
}

/// The saves of this event, and of those that follow it closely.
fn gather(first: Event, inbox: &mpsc::Receiver<Event>) -> Saves {
    let (began, mut saves, mut next) = (Instant::now(), Saves::default(), Some(first));
    while let Some(event) = next {
        if let Event::Saved(more) = event {
            saves.add(more);
        }
        let pause = if saves.is_empty() {
            Duration::ZERO
        } else {
            SAVE_SILENCE
        };
        let is_in_time = began.elapsed() < LONGEST_SAVE;
        next = is_in_time.then(|| inbox.recv_timeout(pause).ok()).flatten();
    }
    saves
}
