//! The live page.
//!
//! `watch` hears of a save, `studio` reads the game again as a `version` and publishes it at once, the page
//! asks the `gallery` for the pictures that are in view, and `audit` then draws the rest for its diagnostics.

mod assets;
mod audit;
mod catalogue;
mod choices;
mod download;
mod gallery;
mod guard;
mod knobs;
mod marks;
mod routes;
mod status;
mod studio;
mod version;
mod watch;

use std::io;
use std::net::TcpListener;
use std::path::Path;

use crate::project::{Project, Report, Stop, UsageError};

/// Requests that draw or build at once.
const WORKERS: usize = 8;

/// Refuses flags that the game cannot meet. Faults of the game itself are for the page to show.
pub fn check_call(project: &Project) -> Result<(), UsageError> {
    let mut report = Report::default();
    match project.load(&mut report) {
        Err(Stop::Usage(message)) => Err(UsageError(message)),
        Ok(game) if !report.problems.has_errors() => game.select(&project.only).map(drop).map_err(UsageError),
        _ => Ok(()),
    }
}

/// Serves the page until the process ends. If it `offers_built_in` games, the project's own is not read.
pub fn serve(listener: TcpListener, mut project: Project, offers_built_in: bool) -> io::Result<()> {
    if project.game == Path::new(".") {
        // A folder that is deleted and made again is no longer the working one.
        project.game = std::env::current_dir()?;
    }
    let port = listener.local_addr()?.port();
    let router = routes::router(studio::open(project, offers_built_in)?, port);
    listener.set_nonblocking(true)?;
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().max_blocking_threads(WORKERS).build()?;
    runtime.block_on(async {
        let listener =
            axum::serve::ListenerExt::tap_io(tokio::net::TcpListener::from_std(listener)?, |stream| {
                // Small answers must not wait for each other; without this they are only slower.
                let _ = stream.set_nodelay(true);
            });
        axum::serve(listener, router).await
    })
}
