//! Whether a PDF holds exactly the pieces that a game defines today.

use std::collections::BTreeMap;

use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics, Span};
use punchboard_base::piece::{PieceId, Side};

use punchboard_impose::Order;

use super::changes::Change;
use super::pages::{Finding, Flaw, Pdf};
use super::record::{Record, SheetsHeld};
use super::stored::StoredKit;
use super::{FaceDigests, changes, covers, format1};
use crate::job::Job;
use crate::report::{Extent, Report, Stop};
use crate::words::ranges;

const REBUILD: &str =
    "build the kit again, or print only the difference with `build --changed-since`";
/// Errors in a game's rules, which do not keep its pieces from being drawn and compared.
const RULE_ERRORS: [Code; 4] = [
    Code::Count,
    Code::Replacement,
    Code::Check,
    Code::HiddenLeak,
];

/// Compares a kit's pages with its record, and says how large the kit is.
///
/// The error is for a manifest, which has no pages.
pub fn check_pages(kit: &StoredKit, report: &mut Report) -> Result<(), String> {
    let (span, record) = (Span::of_file(&kit.path), &kit.record);
    let Some(pdf) = &kit.pdf else {
        return Err(format!(
            "{} is a manifest, which has no pages to verify; name the PDF, or use `punchboard diff`",
            kit.path.display()
        ));
    };
    report.problems.extend(pages(pdf, record, &span));
    report.problems.extend(partial(record, &span));
    report.extent = Some(Extent {
        pieces: record
            .settings
            .reprinted
            .unwrap_or_else(|| record.piece_count())
            * record.settings.print.copies as usize,
        sheets: record.settings.sheets,
        pages: record.pages.len(),
    });
    Ok(())
}

/// Compares a kit's record with the game as it is today.
pub fn check_pieces(job: &Job, kit: &mut StoredKit, report: &mut Report) -> Result<(), Stop> {
    let (game, span, record) = (&job.game, Span::of_file(&kit.path), &mut kit.record);
    let spoils_pieces =
        |problem: &Diagnostic| problem.is_error() && !RULE_ERRORS.contains(&problem.0.code);
    if report.diagnostics().iter().any(spoils_pieces) {
        return Err(Stop::Reported);
    }
    if !record.is_of(game) {
        let fault = format!(
            "the PDF is a kit of `{}`, not of `{}`",
            record.settings.game, game.about.id
        );
        return Err(Diagnostic::error(
            Code::Stale,
            &span,
            fault,
            "name that game, or this game's kit",
        )
        .into());
    }
    format1::upgrade(record, job)?;

    let only = &record.settings.only;
    let is_covered =
        |piece: &PieceId| covers(only, &game.component(*piece).id, &game.item(*piece).id);
    let mut pieces: Vec<_> = job.pieces.iter().copied().filter(is_covered).collect();
    if let Some(condition) = &record.settings.condition {
        let stale = |why| {
            let fault = format!("the PDF's pieces can no longer be picked out: {why}");
            Diagnostic::error(Code::Stale, &span, fault, "build the kit again")
        };
        pieces = game.meeting(&pieces, condition).map_err(stale)?;
    }
    let faces = FaceDigests::new(job, &pieces);
    if !faces.complete(&mut report.problems)? {
        return Err(Stop::Reported);
    }
    let today = Record::new(&faces);
    for change in changes::between(record, &today, [None, None]) {
        let (component, item) = (&change.component.id, &change.item().id);
        let stale =
            |fault| Diagnostic::error(Code::Stale, &span, fault, REBUILD).piece(component, item);
        if covers(only, component, item) {
            report
                .problems
                .extend(faults(&change, record.has_backs()).into_iter().map(stale));
        }
    }
    Ok(())
}

/// How a change shows on paper. A field that is not printed does not.
fn faults(change: &Change, has_backs: bool) -> Vec<String> {
    let mut faults = match change.counts() {
        [0, _] => vec!["missing from the PDF".into()],
        [_, 0] => vec!["extra in the PDF, and no longer in the game".into()],
        [held, due] if held < due => {
            vec![format!(
                "{} missing: the PDF holds {held}, and the game has {due}",
                due - held
            )]
        }
        [held, due] if held > due => {
            vec![format!(
                "{} extra: the PDF holds {held}, and the game has {due}",
                held - due
            )]
        }
        _ => Vec::new(),
    };
    let sides = change
        .art
        .iter()
        .filter(|(side, _)| has_backs || *side == Side::Front);
    let mut what = change.cut_phrases();
    what.extend(sides.map(|(side, _)| format!("{} art", side.name())));
    if !what.is_empty() {
        what.extend(
            change
                .fields
                .iter()
                .map(|field| format!("field `{}`", field.name)),
        );
        faults.push(format!(
            "changed since the PDF was built: {}",
            what.join(", ")
        ));
    }
    faults
}

/// One diagnostic for each kind of flaw, which names its pages and the pieces that were on them.
fn pages(pdf: &Pdf, record: &Record, span: &Span) -> Diagnostics {
    let mut flawed = BTreeMap::<Flaw, Vec<usize>>::new();
    pdf.find_flaws(record)
        .into_iter()
        .for_each(|Finding { flaw, page }| flawed.entry(flaw).or_default().push(page));
    let (items, mut problems) = (record.items().collect::<Vec<_>>(), Diagnostics::default());
    for (flaw, pages) in flawed {
        let fault = format!(
            "{} {}",
            page_list(&pages),
            describe(flaw, record)[usize::from(pages.len() > 1)]
        );
        let hint = "print the PDF as `punchboard build` wrote it, or build it again";
        let mut problem = Diagnostic::error(Code::Stale, span, fault, hint);
        let lost = pages
            .iter()
            .filter(|_| matches!(flaw, Flaw::Missing | Flaw::Altered));
        let runs = lost.flat_map(|page| &record.pages[*page].items);
        for (component, item) in runs
            .filter_map(|run| items.get(run.start as usize..run.end as usize))
            .flatten()
        {
            problem = problem.piece(&component.id, &item.id);
        }
        problems.push(problem);
    }
    problems
}

/// What is wrong with one page, and with several.
fn describe(flaw: Flaw, record: &Record) -> [String; 2] {
    let what = match flaw {
        Flaw::Missing => format!("missing, of the {} that were built", record.pages.len()),
        Flaw::Altered => "not as built, but redrawn, scaled or swapped for another".into(),
        Flaw::Doubled => "extra, doubling another page".into(),
        Flaw::Foreign => "extra, and no part of this kit".into(),
        Flaw::Misplaced => "out of order".into(),
        Flaw::Resized => {
            format!(
                "scaled, cropped or turned, and no longer {} {}",
                if record.settings.print.is_landscape() {
                    "landscape"
                } else {
                    "upright"
                },
                record.settings.print.paper_name()
            )
        }
        Flaw::Annotated => "marked with annotations, which may print".into(),
    };
    ["is", "are"].map(|verb| format!("{verb} {what}"))
}

/// `page 3`, or `pages 3–5, 9`.
fn page_list(pages: &[usize]) -> String {
    const LISTED: usize = 12;
    let runs: Vec<_> = ranges(pages, |page| page + 1).take(LISTED + 1).collect();
    let (plural, more) = (
        if pages.len() > 1 { "s" } else { "" },
        if runs.len() > LISTED { " and more" } else { "" },
    );
    format!(
        "page{plural} {}{more}",
        runs[..runs.len().min(LISTED)].join(", ")
    )
}

/// A warning for a kit that was never meant to hold the whole game.
fn partial(record: &Record, span: &Span) -> Option<Diagnostic> {
    const WHOLE: &str = "for a print run, build without --only, --where and --changed-since";
    const OTHER_FILE: &str = "verify and print the kit's other file too";
    let settings = &record.settings;
    let (why, hint): (String, _) = match (settings.sheets_held, settings.print.order) {
        _ if settings.reprinted.is_some() => {
            ("it holds only the changes to an earlier kit".into(), WHOLE)
        }
        _ if !settings.only.is_empty() => (
            format!(
                "it was built with --only {}",
                settings.only.join(" --only ")
            ),
            WHOLE,
        ),
        _ if let Some(condition) = &settings.condition => {
            (format!("it was built with --where `{condition}`"), WHOLE)
        }
        (Some(SheetsHeld::OneSided), _) => {
            ("it holds only the one-sided sheets".into(), OTHER_FILE)
        }
        (_, Order::Fronts | Order::Backs) if settings.print.flip().is_some() => (
            format!("it was built with --order {}", settings.print.order.name()),
            OTHER_FILE,
        ),
        (Some(SheetsHeld::TwoSided), _) => ("it lacks the one-sided sheets".into(), OTHER_FILE),
        (None, _) => return None,
    };
    Some(Diagnostic::warning(
        Code::Stale,
        span,
        format!("the PDF is not a whole kit: {why}"),
        hint,
    ))
}
