//! Writes the kit, its manifest and the rulebook.

use std::io::{self, Write};

use punchboard_base::diagnostic::{Diagnostic, Diagnostics};
use punchboard_render::pdf;

use super::check::{announce, check_pages, check_rules, draw_page};
use crate::compare::FaceDigests;
use crate::compare::record::Record;
use crate::compare::stored::PackedRecord;
use crate::job::Job;
use crate::kit::{FaceObserver, Kit};
use crate::output::Sink;
use crate::report::{Report, Stop};

pub const KIT: &str = "kit.pdf";
pub const RULES: &str = "rules.pdf";
pub const BOOKLET: &str = "rules-booklet.pdf";
const MANIFEST: &str = "manifest.json";

/// Runs every check, and writes the files as it draws their pages.
pub fn build(job: &Job, sink: &dyn Sink, report: &mut Report) -> Result<(), Stop> {
    check_rules(job, report);
    if !report.is_ok() {
        check_pages(job, &|_, _, _| {}, report)?;
        return Err(Stop::Reported);
    }
    let kit = job.kit().map_err(Stop::Usage)?;
    announce(job, kit, report);
    let mut in_rules = Diagnostics::default();
    let (kit_written, rules_written) = rayon::join(
        || write_kit(job, kit, sink, &mut report.problems),
        || write_rules(job, sink, &mut in_rules),
    );
    report.problems.extend(in_rules);
    kit_written.and(rules_written)?;
    report.problems.extend(job.game.render_warnings());
    report.require_ok()
}

fn write_kit(
    job: &Job,
    kit: &Kit,
    sink: &dyn Sink,
    problems: &mut Diagnostics,
) -> Result<(), Diagnostic> {
    let faces = FaceDigests::new(job, &job.pieces);
    let record = || {
        // The record also has the backs that the pages leave out.
        faces.complete(&mut Diagnostics::default())?;
        Ok(Record::new(&faces))
    };
    let record = sink.write(KIT, |out| {
        write_pdf(
            out,
            job,
            kit,
            &|piece, side, face| faces.note(piece, side, face),
            record,
            problems,
        )
    })?;
    sink.write(MANIFEST, |out| {
        kit.write_manifest(out, |out| record.write_keys(out, &job.game))
    })
}

/// Writes a kit's pages and then its record, which is asked for once they are all drawn.
pub(super) fn write_pdf(
    out: &mut dyn Write,
    job: &Job,
    kit: &Kit,
    observer: FaceObserver,
    record: impl FnOnce() -> Result<Record, Diagnostic>,
    problems: &mut Diagnostics,
) -> io::Result<PackedRecord> {
    let page = |index, problems: &mut Diagnostics| {
        draw_page(job, kit, index, observer, problems).map_err(io::Error::other)
    };
    let pack = |fingerprints: &[_]| {
        let record = record().map_err(io::Error::other)?;
        Ok(PackedRecord::new(record.with_pages(kit, fingerprints)))
    };
    pdf::write_recorded(out, &kit.info(), kit.page_count(), page, pack, problems)
}

fn write_rules(job: &Job, sink: &dyn Sink, problems: &mut Diagnostics) -> Result<(), Diagnostic> {
    if let Some(rules) = job.rulebook(problems) {
        sink.write(RULES, |out| rules.write(out, problems))?;
    }
    if let Some(booklet) = job.booklet(problems) {
        sink.write(BOOKLET, |out| booklet.write(out, problems))?;
    }
    Ok(())
}
