//! Writes the pieces for another destination.

use punchboard_base::diagnostic::Diagnostics;

use super::check::{check_pages, check_rules};
use crate::export::Exporter;
use crate::job::Job;
use crate::output::Sink;
use crate::report::{Report, Stop};

/// Runs every check, and the exporter.
pub fn export(
    job: &Job,
    exporter: &Exporter,
    sink: &dyn Sink,
    report: &mut Report,
) -> Result<(), Stop> {
    check_rules(job, report);
    let kit = job.kit().map_err(Stop::Usage)?;
    // The exporter draws before the pages are checked, so that each picture is decoded only once.
    let mut found = Diagnostics::default();
    let written = report
        .require_ok()
        .and_then(|()| exporter.write(job, kit, sink, &mut found));
    check_pages(job, &|_, _, _| {}, report)?;
    report.require_ok()?;
    report.problems.extend(found);
    report.problems.extend(job.painter.changed_files());
    written?;
    report.require_ok()
}
