//! How a change moved the numbers behind a game's checks.

use serde::Serialize;

use super::version::Version;

#[derive(Serialize)]
pub struct ValueChange<'v> {
    pub expression: &'v str,
    pub old: f64,
    pub new: f64,
}

/// Those of the expressions that both versions have.
pub fn changes(versions: &[Version; 2]) -> Vec<ValueChange<'_>> {
    let [old, new] = versions
        .each_ref()
        .map(|version| &version.record.settings.check_values);
    let both = new.iter().filter_map(|(expression, new)| {
        Some(ValueChange {
            expression,
            old: *old.get(expression)?,
            new: *new,
        })
    });
    // A number may lose its last digit on its way through a kit's record.
    both.filter(|change| (change.old - change.new).abs() > change.new.abs() * 1e-12)
        .collect()
}

impl ValueChange<'_> {
    pub fn line(&self) -> String {
        let [old, new] = [self.old, self.new].map(|number| (number * 1e6).round() / 1e6);
        format!("~ check value {}: {old} → {new}\n", self.expression)
    }
}
