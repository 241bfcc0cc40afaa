//! Makes the kit, its manifest and the rulebook.

use std::io::{self, Write};
use std::path::Path;

use crate::diagnostic::Diagnostics;
use crate::export::pdf;
use crate::kit::Kit;
use crate::output::Staging;
use crate::project::{Extent, Job, Report, Stop};
use crate::rulebook::Rulebook;

const KIT: &str = "kit.pdf";
const MANIFEST: &str = "manifest.json";
const RULES: &str = "rules.pdf";

/// Writes everything into `folder`, or nothing if the game has errors.
pub fn write(job: &Job, folder: &Path, report: &mut Report) -> Result<(), Stop> {
    if !report.is_ok() {
        return rehearse(job, report);
    }
    let kit = plan(job, report)?;
    let staging = Staging::new(folder)?;
    staging.write(KIT, |out| write_kit(out, job, &kit, &mut report.problems))?;
    staging.write(MANIFEST, |out| kit.write_manifest(out))?;
    if let Some(rules) = Rulebook::set(job.painter, job.project.print.paper, &mut report.problems) {
        staging.write(RULES, |out| write_rules(out, &rules))?;
    }
    report.problems.extend(job.game.render_warnings());
    report.require_ok()?;
    report.written = staging.commit(&[RULES])?;
    Ok(())
}

/// Draws all that [`write`] draws, for the sake of its diagnostics.
pub fn rehearse(job: &Job, report: &mut Report) -> Result<(), Stop> {
    let kit = plan(job, report)?;
    job.project.progress.expect(kit.page_count());
    let page = |index, problems: &mut Diagnostics| {
        kit.page(index, job.painter, problems);
        job.project.progress.step();
    };
    crate::parallel::each(kit.page_count(), &mut report.problems, page, Ok::<(), Stop>)?;
    Rulebook::set(job.painter, job.project.print.paper, &mut report.problems);
    report.problems.extend(job.game.render_warnings());
    Ok(())
}

/// Lays the job's pieces out on sheets.
pub fn plan<'g>(job: &Job<'g>, report: &mut Report) -> Result<Kit<'g>, Stop> {
    let kit = Kit::plan(job.game, job.pieces, &job.project.print).map_err(Stop::Usage)?;
    report.extent =
        Some(Extent { pieces: job.pieces.len(), sheets: kit.sheet_count(), pages: kit.page_count() });
    Ok(kit)
}

pub fn write_kit(out: &mut dyn Write, job: &Job, kit: &Kit, problems: &mut Diagnostics) -> io::Result<()> {
    job.project.progress.expect(kit.page_count());
    let page = |index, problems: &mut Diagnostics| {
        job.project.progress.step();
        kit.page(index, job.painter, problems)
    };
    pdf::write(out, &kit.info(job.game), kit.page_count(), page, problems)
}

pub fn write_rules(out: &mut dyn Write, rules: &Rulebook) -> io::Result<()> {
    let page = |index: usize, _: &mut Diagnostics| rules.pages[index].clone();
    pdf::write(out, &rules.info, rules.pages.len(), page, &mut Diagnostics::default())
}
