//! `punchboard preview` and `punchboard edit`.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;

use punchboard_base::diagnostic::{Code, Diagnostic};
use punchboard_base::files::extension;
use punchboard_engine::report::Report;

use super::args::ProjectArgs;
use super::report::conclude;
use super::terminal::{note, say};
use super::{Outcome, Status};
use crate::project::Project;
use crate::report::UsageError;
use crate::server::{self, Mode};

#[derive(clap::Args)]
pub struct Args {
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 4747)]
    port: u16,
    /// Leave the browser shut
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    project: ProjectArgs,
}

pub fn preview(args: &Args) -> Outcome {
    let project = args.project.project()?;
    let mode = match project.open() {
        Ok(_) => Mode::Preview,
        Err(problem) if project.path == Path::new(".") && problem.0.code == Code::MissingFile => {
            Mode::BuiltIn
        }
        Err(problem) => return Ok(fail(problem)),
    };
    serve(args, project, mode, "preview")
}

/// A folder that holds no game, or does not exist, gets one once the user has chosen how to start.
pub fn edit(args: &Args) -> Outcome {
    let project = args.project.project()?;
    let path = &project.path;
    let is_folder =
        path.is_dir() || (!path.exists() && extension(&path.to_string_lossy()).is_empty());
    match project.open() {
        Ok(opened) if opened.folder.is_none() => {
            let name = path.display();
            return Err(UsageError(format!(
                "`{name}` is built in, and cannot be changed; copy it with \
                 `punchboard new my-game --from {name}`, and edit that"
            )));
        }
        Err(problem) if !is_folder || problem.0.code != Code::MissingFile => {
            return Ok(fail(problem));
        }
        _ => {}
    }
    serve(args, project, Mode::Edit, "editor")
}

fn fail(problem: Diagnostic) -> Status {
    let mut report = Report::default();
    report.problems.push(problem);
    conclude(&report, false, String::new)
}

fn serve(args: &Args, project: Project, mode: Mode, name: &str) -> Outcome {
    if mode != Mode::BuiltIn {
        server::check_call(&project)?;
    }
    let listener = listen(args.port)?;
    let failed = |why| UsageError(format!("the {name} cannot run: {why}"));
    let url = format!("http://{}/", listener.local_addr().map_err(failed)?);
    say(&url);
    note(format_args!("The {name} is running. Ctrl+C stops it."));
    if !args.no_open && open::that_detached(&url).is_err() {
        note("No browser could be started; open that address in yours.");
    }
    server::serve(listener, project, mode).map_err(failed)?;
    Ok(Status::Done)
}

fn listen(port: u16) -> Result<TcpListener, UsageError> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|why| {
        let fault = match why.kind() {
            ErrorKind::AddrInUse => "is busy, perhaps with another preview or editor".into(),
            kind => format!("cannot be used ({kind})"),
        };
        UsageError(format!(
            "port {port} {fault}; choose another with `--port N`, or any free one with `--port 0`"
        ))
    })
}
