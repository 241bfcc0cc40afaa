//! Do the items add up to the component's `total`?

use punchboard_base::diagnostic::{Code, Diagnostic, counted};

use crate::rules::Ledger;

/// Items whose counts are shown one by one.
const SHOWN: usize = 12;

pub fn check(ledger: &Ledger) -> Option<Diagnostic> {
    let (stock, (total, span)) = (&ledger.stock, ledger.total.as_ref()?);
    let sum = stock.all.pieces;
    if sum == *total {
        return None;
    }
    let (shown, rest) = stock.records().split_at(stock.records().len().min(SHOWN));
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
        stock.id,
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
