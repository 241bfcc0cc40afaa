//! Says whether a PDF holds exactly the pieces that a game defines today.

use punchboard_base::diagnostic::{Code, Diagnostic, Span};

use super::check::check_rules;
use crate::compare::stored::StoredKit;
use crate::compare::verify::{check_pages, check_pieces};
use crate::job::Job;
use crate::report::{Report, Stop};

/// Compares a kit with the game that `open` reads, and the kit's pages with what was built.
///
/// `is_own_edition` says that the game is read in the edition which the kit itself states.
pub fn verify(
    open: impl FnOnce(&mut Report) -> Result<Job, Stop>,
    is_own_edition: bool,
    kit: &mut StoredKit,
    report: &mut Report,
) -> Result<(), Stop> {
    let mut of_pages = Report::default();
    check_pages(kit, &mut of_pages).map_err(Stop::Usage)?;

    let outcome = match open(report) {
        Ok(job) => {
            check_rules(&job, report);
            check_pieces(&job, kit, report)
        }
        Err(Stop::Usage(why)) if is_own_edition => {
            let fault =
                format!("the game no longer has the edition that the PDF was built in: {why}");
            Err(Diagnostic::error(
                Code::Stale,
                &Span::of_file(&kit.path),
                fault,
                "build the kit again",
            )
            .into())
        }
        Err(stop) => Err(stop),
    };
    report.note_outcome(outcome).map_err(Stop::Usage)?;
    report.problems.extend(of_pages.problems);
    report.extent = of_pages.extent;
    Ok(())
}
