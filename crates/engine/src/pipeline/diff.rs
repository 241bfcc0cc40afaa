//! Says what changed between two games or kits.

use punchboard_base::diagnostic::Diagnostic;

use crate::compare::changes::{self, Change};
use crate::compare::format1;
use crate::compare::version::Version;

/// The changes from the first version to the second, with the versions for those who picture them.
pub fn diff(versions: &mut [Version; 2]) -> Result<(Vec<Change<'_>>, &[Version; 2]), Diagnostic> {
    let [first, second] = versions;
    upgrade_to_match(first, second)?;
    upgrade_to_match(second, first)?;
    let [old, new] = &*versions;
    let changes = changes::between(&old.record, &new.record, [old.game(), new.game()]);
    Ok((changes, versions))
}

/// Upgrades a record of format 1 if the other one is newer. Two of format 1 compare as they are.
fn upgrade_to_match(version: &mut Version, other: &Version) -> Result<(), Diagnostic> {
    if !format1::is_format_1(&version.record) || format1::is_format_1(&other.record) {
        return Ok(());
    }
    match &other.job {
        Some(job) => format1::upgrade(&mut version.record, job)?,
        None => format1::upgrade_by_kit(&mut version.record, &other.record),
    }
    Ok(())
}
