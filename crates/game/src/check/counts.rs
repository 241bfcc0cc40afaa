//! Checks that the items add up to the component's `total`.

use punchboard_base::diagnostic::{Code, Diagnostic, counted};

use crate::rules::ComponentRules;

/// How many items have their counts shown one by one.
const SHOWN: usize = 12;

pub fn check(component_rules: &ComponentRules) -> Option<Diagnostic> {
    let (item_table, (total, span)) =
        (&component_rules.item_table, component_rules.total.as_ref()?);
    let sum = item_table.all.pieces;
    if sum == *total {
        return None;
    }
    let (shown, rest) = item_table
        .records()
        .split_at(item_table.records().len().min(SHOWN));
    let mut terms: Vec<String> = shown
        .iter()
        .map(|item| format!("{} {}", item.id, item.count))
        .collect();
    if !rest.is_empty() {
        let count: u64 = rest.iter().map(|item| u64::from(item.count)).sum();
        terms.push(format!("{count} of the other {} items", rest.len()));
    }
    let fault = format!(
        "{} has {}, but its total is {total}",
        item_table.id,
        counted(sum, "piece")
    );
    let change = if sum < *total { "add" } else { "remove" };
    let hint = format!(
        "{change} {}, or set total = {sum}",
        counted(sum.abs_diff(*total), "piece")
    );
    let label = if terms.is_empty() {
        "it has no items".into()
    } else {
        format!("{} = {sum}", terms.join(" + "))
    };
    Some(Diagnostic::error(Code::Count, span, fault, hint).label(label))
}
