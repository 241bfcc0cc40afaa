//! Runs every check, and writes nothing.

use punchboard_base::diagnostic::{Diagnostic, Diagnostics};
use punchboard_base::parallel;
use punchboard_scene::page::Page;

use crate::hidden;
use crate::job::Job;
use crate::kit::{FaceObserver, Kit, KitFile};
use crate::report::{Extent, Report, Stop};

/// Checks the rules, and draws all that a build draws for the sake of its diagnostics.
pub fn check(job: &Job, report: &mut Report) -> Result<(), Stop> {
    check_rules(job, report);
    check_pages(job, &|_, _, _| {}, report)
}

/// The checks of what the game says about itself. Those of text and pictures run as each face is
/// drawn.
pub(super) fn check_rules(job: &Job, report: &mut Report) {
    punchboard_game::check::rules(&job.game, &mut report.problems);
    report
        .problems
        .extend(crate::words::Words::with_own(&job.game).err());
    hidden::check(&job.painter, &mut report.problems);
}

/// Draws the kit's pages and the rulebook, and lets them go.
pub(super) fn check_pages(
    job: &Job,
    observer: FaceObserver,
    report: &mut Report,
) -> Result<(), Stop> {
    let kit = job.kit().map_err(Stop::Usage)?;
    announce(job, kit, report);
    let order: Vec<_> = kit
        .files()
        .iter()
        .flat_map(|file| drawing_order(kit, file))
        .collect();
    let draw = |turn: usize, problems: &mut Diagnostics| {
        draw_page(job, kit, order[turn], observer, problems).map(drop)
    };
    parallel::each(kit.page_count(), &mut report.problems, draw, |drawn| drawn)?;
    job.rulebook(&mut report.problems);
    job.booklet(&mut report.problems);
    report.problems.extend(job.game.render_warnings());
    Ok(())
}

/// The pages of a file, with the cover and the tick list last. They picture many pieces, whose
/// pictures all cores have then already decoded.
pub(super) fn drawing_order<'k>(kit: &'k Kit, file: &'k KitFile) -> impl Iterator<Item = usize> {
    let pages = move |is_opening| {
        file.pages
            .clone()
            .filter(move |page| kit.is_opening(*page) == is_opening)
    };
    pages(false).chain(pages(true))
}

/// Tells the report how large a kit is, and the progress how many pages are about to be drawn.
pub(super) fn announce(job: &Job, kit: &Kit, report: &mut Report) {
    report.extent = Some(Extent {
        pieces: kit.piece_count(),
        sheets: kit.sheet_count(),
        pages: kit.page_count(),
    });
    job.progress.expect(kit.page_count());
}

/// Draws a page as one step of the job.
pub(super) fn draw_page(
    job: &Job,
    kit: &Kit,
    index: usize,
    observer: FaceObserver,
    problems: &mut Diagnostics,
) -> Result<Page, Diagnostic> {
    job.progress.step()?;
    Ok(kit.observed_page(index, &job.painter, observer, problems))
}
