//! Shows results on standard output, and diagnostics on standard error.

use std::io::IsTerminal;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use punchboard_base::diagnostic::{Diagnostic, counted};
use punchboard_base::files::Quoter;
use punchboard_engine::report::Report;
use serde_json::{Value, json};

use super::Status;
use super::terminal::{note, say};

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
    if report.is_ok() {
        Status::Done
    } else {
        Status::Errors
    }
}

pub fn to_json(report: &Report) -> Value {
    let files: Vec<_> = report
        .written
        .iter()
        .map(|path| path.to_string_lossy())
        .collect();
    let mut document =
        json!({ "ok": report.is_ok(), "diagnostics": report.diagnostics(), "files": files });
    if !report.notes.is_empty() {
        document["notes"] = json!(report.notes);
    }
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
    let renderer = if colour {
        Renderer::styled()
    } else {
        Renderer::plain()
    };
    let mut quoter = Quoter::new(report.sources.as_deref());
    for problem in report.diagnostics() {
        note(format_args!(
            "{}\n",
            renderer.render(&[annotate(problem, quoter.line(problem))])
        ));
    }
    report.notes.iter().for_each(note);
    let errors = report
        .diagnostics()
        .iter()
        .filter(|problem| problem.is_error())
        .count();
    let warnings = counted(report.diagnostics().len() - errors, "warning");
    if errors > 0 {
        note(format_args!(
            "Stopped by {}, with {warnings}.",
            counted(errors, "error")
        ));
    } else if !report.is_ok() {
        note(format_args!("Stopped by --deny-warnings, with {warnings}."));
    }
}

fn annotate<'a>(problem: &'a Diagnostic, line: Option<&'a str>) -> Group<'a> {
    let level = if problem.is_error() {
        Level::ERROR
    } else {
        Level::WARNING
    };
    let mut group = Group::with_title(level.primary_title(problem.message()).id(problem.code()));
    let (label, number) = (problem.0.label.as_deref(), problem.line() as usize);
    if let Some(line) = line.filter(|line| !line.trim().is_empty()) {
        let columns = problem.0.span.columns.start as usize..problem.0.span.columns.end as usize;
        let whole = line.len() - line.trim_start().len()..line.trim_end().len();
        let underline = if line
            .get(columns.clone())
            .is_some_and(|part| !part.is_empty())
        {
            columns
        } else {
            whole
        };
        let snippet = Snippet::source(line)
            .line_start(number)
            .path(problem.file());
        group =
            group.element(snippet.annotation(AnnotationKind::Primary.span(underline).label(label)));
    } else {
        group = group.element(Origin::path(problem.file()).line(number));
        group = group.elements(label.map(|label| Level::NOTE.message(label)));
    }
    group.element(Level::HELP.message(problem.hint()))
}
