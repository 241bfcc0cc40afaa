//! Writes the pieces for another destination.

use super::check;
use crate::export::Exporter;
use crate::job::Job;
use crate::output::Sink;
use crate::report::{Report, Stop};

/// Runs every check, and then the exporter.
pub fn export(
    job: &Job,
    exporter: &Exporter,
    sink: &dyn Sink,
    report: &mut Report,
) -> Result<(), Stop> {
    check(job, report)?;
    report.require_ok()?;
    let kit = job.kit().map_err(Stop::Usage)?;
    exporter.write(job, kit, sink, &mut report.problems)?;
    report.require_ok()
}
