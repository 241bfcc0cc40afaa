//! The thread that checks the game while the page is idle.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

use punchboard_base::diagnostic::Diagnostic;
use punchboard_base::limits;
use punchboard_base::parallel::lock;
use punchboard_editor::{Checker, Session};
use punchboard_engine::progress::{Progress, cancelled};

/// How long the page may be silent between two requests of one update.
const IDLE_AFTER: Duration = Duration::from_millis(60);

/// Starts the thread, which looks for work each time that it is woken.
pub fn start(session: Arc<Session>, wakings: mpsc::Receiver<()>) -> io::Result<()> {
    // These are apart from the threads that downloads use, since a check waits for the page.
    let threads = rayon::ThreadPoolBuilder::new().stack_size(limits::STACK_BYTES);
    let threads = threads.build().map_err(io::Error::other)?;
    let work = move || {
        let mut checker = Checker::default();
        for () in wakings {
            threads.install(|| checker.run(&session, &|findings| session.learn(findings)));
        }
    };
    std::thread::Builder::new().spawn(work).map(drop)
}

/// Whether the server is at work for the page.
#[derive(Default)]
pub struct Activity {
    requests: AtomicUsize,
    last_ended: Mutex<Option<Instant>>,
}

/// Counts as work for the page until it is dropped.
pub struct Work<'a>(&'a Activity);

impl Activity {
    pub fn begin(&self) -> Work<'_> {
        self.requests.fetch_add(1, Ordering::Relaxed);
        Work(self)
    }

    fn is_busy(&self) -> bool {
        let is_recent = lock(&self.last_ended).is_some_and(|ended| ended.elapsed() < IDLE_AFTER);
        is_recent || self.requests.load(Ordering::Relaxed) > 0
    }
}

impl Drop for Work<'_> {
    fn drop(&mut self) {
        *lock(&self.0.last_ended) = Some(Instant::now());
        self.0.requests.fetch_sub(1, Ordering::Relaxed);
    }
}

/// Holds each step of a check back until the page has its pictures, and ends one that is outdated.
pub struct WhenIdle {
    pub activity: Arc<Activity>,
    pub is_cancelled: Arc<AtomicBool>,
}

impl Progress for WhenIdle {
    fn expect(&self, _: usize) {}

    fn step(&self) -> Result<(), Diagnostic> {
        while !self.is_cancelled.load(Ordering::Relaxed) {
            if !self.activity.is_busy() {
                return Ok(());
            }
            std::thread::sleep(IDLE_AFTER / 4);
        }
        Err(cancelled())
    }
}
