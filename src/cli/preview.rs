//! `punchboard preview`.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;

use punchboard_base::diagnostic::Code;
use punchboard_engine::report::Report;

use super::args::ProjectArgs;
use super::report::conclude;
use super::terminal::{note, say};
use super::{Outcome, Status};
use crate::preview;
use crate::report::UsageError;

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

pub fn run(args: &Args) -> Outcome {
    let project = args.project.project()?;
    let mut report = Report::default();
    let offers_built_in = match project.open() {
        Ok(_) => false,
        Err(problem) if project.path == Path::new(".") && problem.0.code == Code::MissingFile => {
            true
        }
        Err(problem) => {
            report.problems.push(problem);
            return Ok(conclude(&report, false, String::new));
        }
    };
    if !offers_built_in {
        preview::check_call(&project)?;
    }
    let listener = listen(args.port)?;
    let failed = |why| UsageError(format!("the preview cannot run: {why}"));
    let url = format!("http://{}/", listener.local_addr().map_err(failed)?);
    say(&url);
    note("The preview is running. Ctrl+C stops it.");
    if !args.no_open && open::that_detached(&url).is_err() {
        note("No browser could be started; open that address in yours.");
    }
    preview::serve(listener, project, offers_built_in).map_err(failed)?;
    Ok(Status::Done)
}

fn listen(port: u16) -> Result<TcpListener, UsageError> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|why| {
        let fault = match why.kind() {
            ErrorKind::AddrInUse => "is busy, perhaps with another preview".into(),
            kind => format!("cannot be used ({kind})"),
        };
        UsageError(format!(
            "port {port} {fault}; choose another with `--port N`, or any free one with `--port 0`"
        ))
    })
}
