//! Shows how far long work has come, and lets Ctrl-C end it cleanly.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use punchboard_base::diagnostic::Diagnostic;
use punchboard_engine::progress::{Progress, cancelled};

/// How long work runs before it gets a bar, and how often the bar is drawn.
const FIRST_PAUSE: Duration = Duration::from_millis(500);
const PAUSE: Duration = Duration::from_millis(100);

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Default)]
struct Steps {
    done: AtomicUsize,
    total: AtomicUsize,
}

impl Progress for Steps {
    fn expect(&self, steps: usize) {
        self.total.fetch_add(steps, Ordering::Relaxed);
    }

    fn step(&self) -> Result<(), Diagnostic> {
        self.done.fetch_add(1, Ordering::Relaxed);
        if is_interrupted() {
            Err(cancelled())
        } else {
            Ok(())
        }
    }
}

pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}

/// From now on, Ctrl-C ends the work at its next step, so that staged files are removed and none is
/// half moved.
///
/// A second Ctrl-C ends the program at once.
pub fn catch_interrupts() {
    // This fails only for a program that has a handler of its own, which then stays in charge.
    let _ = ctrlc::set_handler(|| {
        if IS_INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(super::INTERRUPTED.into());
        }
    });
}

/// Does `work`, with a progress bar on a terminal if it takes long.
pub fn with_progress<T>(work: impl FnOnce(Arc<dyn Progress>) -> T) -> T {
    catch_interrupts();
    let steps = Arc::new(Steps::default());
    if !std::io::stderr().is_terminal() {
        return work(steps);
    }
    std::thread::scope(|scope| {
        let (running, ended) = mpsc::channel::<()>();
        let shown = &steps;
        scope.spawn(move || show_bar(shown, &ended));
        let result = work(steps.clone());
        drop(running);
        result
    })
}

fn show_bar(steps: &Steps, ended: &mpsc::Receiver<()>) {
    let style = ProgressStyle::with_template("{bar:40} {percent}%, {eta} left");
    let bar = ProgressBar::no_length().with_style(style.expect("the template is sound"));
    let mut pause = FIRST_PAUSE;
    while ended.recv_timeout(pause) == Err(mpsc::RecvTimeoutError::Timeout) {
        bar.set_length(steps.total.load(Ordering::Relaxed).max(1) as u64);
        bar.set_position(steps.done.load(Ordering::Relaxed) as u64);
        pause = PAUSE;
    }
    bar.finish_and_clear();
}
