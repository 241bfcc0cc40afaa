//! Makes the kit, its manifest and the rulebook.

use std::io::{self, Write};
use std::path::Path;

use crate::compare::Faces;
use crate::compare::record::Record;
use crate::compare::reprint::{Lists, Reprint, summed};
use crate::compare::stored::{Packed, Stored};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Span};
use crate::export::pdf;
use crate::kit::{Kit, Notice, Witness};
use crate::output::Staging;
use crate::project::{Extent, Job, Report, Stop};
use crate::rulebook::Rulebook;

const KIT: &str = "kit.pdf";
const MANIFEST: &str = "manifest.json";
const RULES: &str = "rules.pdf";
const CHANGES: &str = "changes.pdf";
const CHANGES_MANIFEST: &str = "changes.json";

/// Writes everything into `folder`, or nothing if the game has errors.
pub fn write(job: &Job, folder: &Path, report: &mut Report) -> Result<(), Stop> {
    if !report.is_ok() {
        return rehearse(job, report);
    }
    let kit = plan(job, report)?;
    let staging = Staging::new(folder)?;
    let mut in_rules = Diagnostics::default();
    let (kit_written, rules_written) = rayon::join(
        || {
            let packed = staging.write(KIT, |out| write_kit(out, job, &kit, &mut report.problems))?;
            staging.write(MANIFEST, |out| kit.write_manifest(out, |out| packed.write_keys(out, job.game)))
        },
        || match Rulebook::set(job.painter, job.project.print.paper, &mut in_rules) {
            Some(rules) => staging.write(RULES, |out| write_rules(out, &rules)),
            None => Ok(()),
        },
    );
    report.problems.extend(in_rules);
    kit_written.and(rules_written)?;
    report.problems.extend(job.game.render_warnings());
    report.require_ok()?;
    report.written = staging.commit(&[RULES])?;
    Ok(())
}

/// Runs every check, then writes only what the owner of the kit at `base` lacks.
pub fn write_changes(job: &Job, base: &Path, folder: &Path, report: &mut Report) -> Result<Lists, Stop> {
    let old = report.problems.ok(Stored::open(base)).map(|stored| stored.record);
    let faces = Faces::new(job.pieces);
    rehearse_before(&|piece, side, digest| faces.note(piece, side, digest), job, report)?;
    let old = old.filter(|_| report.is_ok()).ok_or(Stop::Reported)?;
    let new = record(job, &faces);
    report.problems.extend(mismatch(job, &old, &new, base));
    report.require_ok()?;

    let Reprint { pieces, lists, record } = Reprint::new(job.game, &old, &new);
    let staging = Staging::new(folder)?;
    if lists.is_empty() {
        let is_base = |name: &str| folder.join(name).canonicalize().ok() == base.canonicalize().ok();
        let outdated = [CHANGES, CHANGES_MANIFEST].into_iter().take_while(|name| !is_base(name));
        staging.commit(&outdated.collect::<Vec<_>>())?;
        report.extent = Some(Extent { pieces: 0, sheets: 0, pages: 0 });
        return Ok(lists);
    }
    let job = &Job { pieces: &pieces, ..*job };
    let mut kit = plan(job, report)?;
    kit.notice = Some(Notice { new: summed(&lists.print), take_out: summed(&lists.take_out) });
    let packed = staging.write(CHANGES, |out| {
        write_recorded(out, job, &kit, &|_, _, _| {}, || record, &mut report.problems)
    })?;
    let rest = |out: &mut dyn Write| {
        writeln!(out, "  \"changes\": {},", serde_json::to_string(&lists)?)?;
        packed.write_keys(out, job.game)
    };
    staging.write(CHANGES_MANIFEST, |out| kit.write_manifest(out, rest))?;
    report.require_ok()?;
    report.written = staging.commit(&[])?;
    Ok(lists)
}

/// An error if the earlier kit is of another game, and a warning if it is in another language or ink.
fn mismatch(job: &Job, old: &Record, new: &Record, base: &Path) -> Option<Diagnostic> {
    let (span, [was, is]) = (Span::of_file(base), [old, new].map(|record| &record.settings.edition));
    if !old.is_of(job.game) {
        let fault = format!("the earlier kit is of `{}`, not of `{}`", old.settings.game, new.settings.game);
        return Some(Diagnostic::error(Code::BadValue, &span, fault, "name an earlier kit of this game"));
    }
    let fault =
        "the earlier kit is in another language or ink, so more pieces may be printed than you expect";
    let flags = was.flags().join(" ");
    let hint = format!("it was built with {}", if flags.is_empty() { "no such flag" } else { &flags });
    let differs =
        was.ink != is.ink || was.lang.as_ref().zip(is.lang.as_ref()).is_some_and(|(was, is)| was != is);
    differs.then(|| Diagnostic::warning(Code::Stale, &span, fault, hint))
}

/// Draws all that [`write`] draws, for the sake of its diagnostics.
pub fn rehearse(job: &Job, report: &mut Report) -> Result<(), Stop> {
    checked_kit(job, report).map(drop)
}

/// The kit's plan, once it has been [rehearsed](rehearse).
pub fn checked_kit<'g>(job: &Job<'g>, report: &mut Report) -> Result<Kit<'g>, Stop> {
    rehearse_before(&|_, _, _| {}, job, report)
}

fn rehearse_before<'g>(witness: Witness, job: &Job<'g>, report: &mut Report) -> Result<Kit<'g>, Stop> {
    let kit = plan(job, report)?;
    job.project.progress.expect(kit.page_count());
    let page = |index, problems: &mut Diagnostics| {
        kit.witnessed_page(index, job.painter, witness, problems);
        job.project.progress.step();
    };
    crate::parallel::each(kit.page_count(), &mut report.problems, page, Ok::<(), Stop>)?;
    Rulebook::set(job.painter, job.project.print.paper, &mut report.problems);
    report.problems.extend(job.game.render_warnings());
    Ok(kit)
}

/// Lays the job's pieces out on sheets.
pub fn plan<'g>(job: &Job<'g>, report: &mut Report) -> Result<Kit<'g>, Stop> {
    let kit = Kit::plan(job.game, job.pieces, &job.project.print).map_err(Stop::Usage)?;
    report.extent =
        Some(Extent { pieces: job.pieces.len(), sheets: kit.sheet_count(), pages: kit.page_count() });
    Ok(kit)
}

/// Writes a kit's PDF, and gives the record that is in it.
fn write_kit(out: &mut dyn Write, job: &Job, kit: &Kit, problems: &mut Diagnostics) -> io::Result<Packed> {
    let faces = Faces::new(job.pieces);
    let witness = |piece, side, digest| faces.note(piece, side, digest);
    write_recorded(out, job, kit, &witness, || record(job, &faces), problems)
}

/// The record of the job's pieces, with the backs that its pages leave out.
fn record(job: &Job, faces: &Faces) -> Record {
    faces.complete(job.painter, &mut Diagnostics::default());
    Record::new(job.project, job.game, faces)
}

fn write_recorded(
    out: &mut dyn Write,
    job: &Job,
    kit: &Kit,
    witness: Witness,
    record: impl FnOnce() -> Record,
    problems: &mut Diagnostics,
) -> io::Result<Packed> {
    job.project.progress.expect(kit.page_count());
    let page = |index, problems: &mut Diagnostics| {
        job.project.progress.step();
        kit.witnessed_page(index, job.painter, witness, problems)
    };
    let pack = |fingerprints: &[_]| Packed::new(record().with_pages(kit, fingerprints));
    pdf::write_recorded(out, &kit.info(), kit.page_count(), page, pack, problems)
}

fn write_rules(out: &mut dyn Write, rules: &Rulebook) -> io::Result<()> {
    let page = |index: usize, _: &mut Diagnostics| rules.pages[index].clone();
    pdf::write(out, &rules.info, rules.pages.len(), page, &mut Diagnostics::default())
}
