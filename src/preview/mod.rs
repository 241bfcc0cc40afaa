//! The live page.
//!
//! `watch` hears of a save, and `session` reads the game again as a `snapshot` and publishes it at
//! once. The page asks for the `pictures` that are in view, and `background_check` then runs the
//! pipeline's check.

mod assets;
mod background_check;
mod catalogue;
mod choices;
mod download;
mod guard;
mod marks;
mod pictures;
mod routes;
mod session;
mod snapshot;
mod status;
mod var_controls;
mod watch;

use std::io;
use std::net::TcpListener;
use std::path::Path;
use std::sync::Arc;

use punchboard_engine::progress::Unwatched;
use punchboard_engine::report::{Report, Stop};

use crate::project::Project;
use crate::report::UsageError;

/// Requests that draw or build at once.
const WORKERS: usize = 8;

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

/// Serves the page until the process ends. If it `offers_built_in` games, the project's own is not
/// read.
pub fn serve(listener: TcpListener, mut project: Project, offers_built_in: bool) -> io::Result<()> {
    if project.path == Path::new(".") {
        // A folder that is deleted and made again is no longer the working one.
        project.path = std::env::current_dir()?;
    }
    let port = listener.local_addr()?.port();
    let router = routes::router(session::open(project, offers_built_in)?, port);
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(WORKERS)
        .build()?;
    runtime.block_on(async {
        let listener = axum::serve::ListenerExt::tap_io(
            tokio::net::TcpListener::from_std(listener)?,
            |stream| {
                // Small answers must not wait for each other; without this they are only slower.
                let _ = stream.set_nodelay(true);
            },
        );
        axum::serve(listener, router).await
    })
}
