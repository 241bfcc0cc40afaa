//! The server behind `preview` and `edit`.
//!
//! `routes` hands the page's requests to a session, whose `home` is the game's folder. One thread
//! hears of saves and reads the game again, and another runs the check while the page is idle.

mod assets;
mod checking;
mod following;
mod game_folder;
mod guard;
mod home;
mod playing;
mod routes;
mod watch;

use std::io;
use std::net::TcpListener;
use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::SystemTime;

use punchboard_editor::Session;
use punchboard_engine::progress::Unwatched;
use punchboard_engine::report::{Report, Stop};

use self::home::DiskHome;
use crate::project::Project;
use crate::report::UsageError;

/// Requests that draw or build at once.
const WORKERS: usize = 8;

/// What the page may do.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// Look at the project's game.
    Preview,
    /// Choose a built-in game to look at. The project's own is not read.
    BuiltIn,
    /// Change the project's game, or start one in its folder.
    Edit,
}

/// Refuses flags that the game cannot meet. Faults of the game itself are for the page to show.
pub fn check_call(project: &Project) -> Result<(), UsageError> {
    let Ok(opened) = project.open() else {
        return Ok(());
    };
    match project.job(&opened, Arc::new(Unwatched), &mut Report::default()) {
        Err(Stop::Usage(message)) => Err(UsageError(message)),
        _ => Ok(()),
    }
}

/// Serves the page until the process ends.
pub fn serve(listener: TcpListener, mut project: Project, mode: Mode) -> io::Result<()> {
    if project.path == Path::new(".") {
        // A folder that is deleted and made again is no longer the working one.
        project.path = std::env::current_dir()?;
    }
    let (options, run) = (project.options.clone(), SystemTime::UNIX_EPOCH.elapsed());
    let run = run.unwrap_or_default().as_micros().to_string();
    let ((events, inbox), (wake, wakings)) = (mpsc::channel(), mpsc::channel());
    let home = Arc::new(DiskHome::new(project, mode, events.clone(), wake));
    let session = Arc::new(Session::new(
        home.clone(),
        options,
        mode == Mode::BuiltIn,
        run,
    ));
    following::start(session.clone(), home.clone(), events, inbox)?;
    checking::start(session.clone(), wakings)?;

    let router = routes::router(session, home, listener.local_addr()?.port());
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(WORKERS)
        .build()?;
    runtime.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        let listener = axum::serve::ListenerExt::tap_io(listener, |stream| {
            // Small answers must not wait for each other; without this they are only slower.
            let _ = stream.set_nodelay(true);
        });
        axum::serve(listener, router).await
    })
}
