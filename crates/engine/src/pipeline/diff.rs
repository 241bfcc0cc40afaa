//! Says what changed between two games or kits.

use std::path::Path;

use punchboard_base::diagnostic::{Code, Diagnostic, Span};

use crate::compare::changes::{self, Change};
use crate::compare::format1;
use crate::compare::version::Version;
use crate::report::Report;

/// The changes from the first version to the second, with the versions for those who picture them.
///
/// `paths` are what diagnostics call the two.
pub fn diff<'v>(
    versions: &'v mut [Version; 2],
    paths: [&Path; 2],
    report: &mut Report,
) -> Result<(Vec<Change<'v>>, &'v [Version; 2]), Diagnostic> {
    let is_old = versions
        .each_ref()
        .map(|version| format1::is_format_1(&version.record));
    let mut compared_by_pages = None;
    if is_old[0] != is_old[1] {
        let [first, second] = versions;
        let (older, newer, path) = if is_old[0] {
            (first, second, paths[0])
        } else {
            (second, first, paths[1])
        };
        match &newer.job {
            Some(job) => format1::upgrade(&mut older.record, job)?,
            None => {
                format1::upgrade_by_pages(&mut older.record, &newer.record);
                compared_by_pages = Some(path);
            }
        }
    }

    let [old, new] = &*versions;
    let changes = changes::between(&old.record, &new.record, [old.game(), new.game()]);
    if let Some(path) = compared_by_pages
        && changes.iter().any(|change| !change.art.is_empty())
    {
        let fault = format!(
            "{} is of format 1 and the other kit is not, so all the art on a page that differs counts as changed",
            path.display()
        );
        let hint = "to compare piece by piece, name the game in place of the newer kit";
        report.problems.push(Diagnostic::warning(
            Code::Stale,
            &Span::of_file(path),
            fault,
            hint,
        ));
    }
    Ok((changes, versions))
}
