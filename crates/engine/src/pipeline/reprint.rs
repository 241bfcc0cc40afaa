//! Writes only what the owner of an earlier kit lacks.

use std::io::Write;
use std::path::Path;

use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics, Span};

use super::build::write_files;
use super::check::{announce, check_pages, check_rules};
use crate::compare::record::Record;
use crate::compare::reprint::{Lists, Reprint, summed};
use crate::compare::stored::StoredKit;
use crate::compare::{FaceDigests, format1};
use crate::job::Job;
use crate::kit::{CHANGES, Kit, Notice};
use crate::output::Sink;
use crate::report::{Extent, Report, Stop};

pub const CHANGES_MANIFEST: &str = "changes.json";

/// Runs every check, and says what to print and what to take out. If that is nothing, it writes
/// nothing.
pub fn reprint(
    job: &Job,
    base: StoredKit,
    sink: &dyn Sink,
    report: &mut Report,
) -> Result<Lists, Stop> {
    let faces = FaceDigests::new(job, &job.pieces);
    check_rules(job, report);
    check_pages(
        job,
        &|piece, side, face| faces.note(piece, side, face),
        report,
    )?;
    report.require_ok()?;
    faces.complete(&mut Diagnostics::default())?;
    let (mut old, new) = (base.record, Record::new(&faces));
    report
        .problems
        .extend(mismatch(job, &old, &new, &base.path));
    report.require_ok()?;
    format1::upgrade(&mut old, job)?;

    let Reprint {
        pieces,
        lists,
        record,
    } = Reprint::new(&job.game, &old, &new);
    if lists.is_empty() {
        report.extent = Some(Extent::default());
        return Ok(lists);
    }
    // With nothing to print, the list of what to take out is all that the kit has.
    let mut print = job.print.clone();
    print.cover |= pieces.is_empty();
    let mut kit = Kit::plan(job.game.clone(), &pieces, &print).map_err(Stop::Usage)?;
    kit.notice = Some(Notice {
        new: summed(&lists.print),
        take_out: summed(&lists.take_out),
    });
    announce(job, &kit, report);
    let (record, problems) = (|| Ok(record.clone()), &mut report.problems);
    let (record, _) = write_files(job, &kit, CHANGES, &|_, _, _| {}, record, sink, problems)?;
    let last_keys = |out: &mut dyn Write| {
        writeln!(out, "  \"changes\": {},", serde_json::to_string(&lists)?)?;
        record.write_keys(out, &job.game)
    };
    sink.write(CHANGES_MANIFEST, |out| {
        kit.write_manifest(out, CHANGES, last_keys)
    })?;
    report.problems.extend(job.painter.changed_files());
    report.require_ok()?;
    Ok(lists)
}

/// An error if the earlier kit is of another game, and a warning if it is in another language or
/// ink.
fn mismatch(job: &Job, old: &Record, new: &Record, base: &Path) -> Option<Diagnostic> {
    let (span, [was, is]) = (
        Span::of_file(base),
        [old, new].map(|record| &record.settings.edition),
    );
    if !old.is_of(&job.game) {
        let fault = format!(
            "the earlier kit is of `{}`, not of `{}`",
            old.settings.game, new.settings.game
        );
        return Some(Diagnostic::error(
            Code::BadValue,
            &span,
            fault,
            "name an earlier kit of this game",
        ));
    }
    let fault = "the earlier kit is in another language or ink, so more pieces may be printed than you expect";
    let flags = was.flags().join(" ");
    let hint = format!(
        "it was built with {}",
        if flags.is_empty() {
            "no such flag"
        } else {
            &flags
        }
    );
    let differs = was.ink != is.ink
        || was
            .lang
            .as_ref()
            .zip(is.lang.as_ref())
            .is_some_and(|(was, is)| was != is);
    differs.then(|| Diagnostic::warning(Code::Stale, &span, fault, hint))
}
