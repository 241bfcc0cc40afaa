//! Shows results on standard output, and diagnostics and progress on standard error.

use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::sync::mpsc;
use std::time::Duration;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::Status;
use crate::diagnostic::{Diagnostic, counted};
use crate::files::Quoter;
use crate::project::{Progress, Report};

/// Prints a line of the result. A reader that has gone away is no error.
pub fn say(line: impl Display) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

/// Prints a line that is not part of the result.
pub fn note(line: impl Display) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

/// Shows a report as JSON, or as its diagnostics and then, if all is well, the `summary`.
pub fn conclude(report: &Report, json: bool, summary: impl FnOnce() -> String) -> Status {
    if json {
        say(format_args!("{:#}", to_json(report)));
    } else {
        show_diagnostics(report);
        if report.is_ok() {
            say(summary());
        }
    }
    status(report)
}

pub fn status(report: &Report) -> Status {
    if report.is_ok() { Status::Done } else { Status::Errors }
}

pub fn to_json(report: &Report) -> Value {
    let files: Vec<_> = report.files().iter().map(|path| path.to_string_lossy()).collect();
    let mut document = json!({ "ok": report.is_ok(), "diagnostics": report.diagnostics(), "files": files });
    if let Some(extent) = report.extent {
        document["pieces"] = extent.pieces.into();
        document["sheets"] = extent.sheets.into();
        document["pages"] = extent.pages.into();
    }
    document
}

/// Prints each diagnostic with the line that it points at, and then their number.
pub fn show_diagnostics(report: &Report) {
    let colour = std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
    let mut quoter = Quoter::new(report.sources.as_deref());
    for problem in report.diagnostics() {
        note(format_args!("{}\n", renderer.render(&[annotate(problem, quoter.line(problem))])));
    }
    let errors = report.diagnostics().iter().filter(|problem| problem.is_error()).count();
    let warnings = counted(report.diagnostics().len() - errors, "warning");
    if errors > 0 {
        note(format_args!("Stopped by {}, with {warnings}.", counted(errors, "error")));
    } else if !report.is_ok() {
        note(format_args!("Stopped by --deny-warnings, with {warnings}."));
    }
}

fn annotate<'a>(problem: &'a Diagnostic, line: Option<&'a str>) -> Group<'a> {
    let level = if problem.is_error() { Level::ERROR } else { Level::WARNING };
    let mut group = Group::with_title(level.primary_title(problem.message()).id(problem.code()));
    let (label, number) = (problem.0.label.as_deref(), problem.line() as usize);
    if let Some(line) = line.filter(|line| !line.trim().is_empty()) {
        let columns = problem.0.span.columns.start as usize..problem.0.span.columns.end as usize;
        let whole = line.len() - line.trim_start().len()..line.trim_end().len();
        let underline =
            if line.get(columns.clone()).is_some_and(|part| !part.is_empty()) { columns } else { whole };
        let snippet = Snippet::source(line).line_start(number).path(problem.file());
        group = group.element(snippet.annotation(AnnotationKind::Primary.span(underline).label(label)));
    } else {
        group = group.element(Origin::path(problem.file()).line(number));
        group = group.elements(label.map(|label| Level::NOTE.message(label)));
    }
    group.element(Level::HELP.message(problem.hint()))
}

/// Does `work`, with a progress bar on a terminal if it takes long.
pub fn with_progress<T>(progress: &Progress, work: impl FnOnce() -> T) -> T {
    if !std::io::stderr().is_terminal() {
        return work();
    }
    std::thread::scope(|scope| {
        let (running, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{bar:40} {percent}%, {eta} left");
            let bar = ProgressBar::no_length().with_style(style.expect("the template is sound"));
            let mut pause = Duration::from_millis(500);
            while ended.recv_timeout(pause) == Err(mpsc::RecvTimeoutError::Timeout) {
                let (done, total) = progress.get();
                bar.set_length(total.max(1) as u64);
                bar.set_position(done as u64);
                pause = Duration::from_millis(100);
            }
            bar.finish_and_clear();
        });
        let result = work();
        drop(running);
        result
    })
}
