//! Warns when `count` and its kin look for a value that no item has, and that looks like a mistake.
//!
//! It is no mistake in itself: a check may well assert that no card costs 9.

use minijinja::Value;
use minijinja::value::ValueKind;
use punchboard_base::diagnostic::{Code, Diagnostic};

use crate::item_table::{FieldSummary, ItemTable};
use crate::spelling::near_miss;
use crate::value::{cell, nowhere, text};

/// The longest text that is compared with the field's values.
const MOST_LETTERS: usize = 60;

/// Why no item has this value in this field, if there is a likely reason.
pub fn explain(table: &ItemTable, column: usize, wanted: &Value) -> Option<Diagnostic> {
    let field = table.columns.name(column);
    let written = text(wanted);
    if written.trim().is_empty() || written.chars().count() > MOST_LETTERS {
        return None;
    }
    let summary = table.summary(column);
    let hint = match wanted.as_str() {
        Some(wanted) => {
            comparison_hint(field, wanted).or_else(|| text_hint(table, &summary, field, wanted))?
        }
        None => number_hint(&summary, field, wanted)?,
    };
    let fault = format!("no item of {} has `{written}` as its `{field}`", table.id);
    Some(Diagnostic::warning(Code::Check, &nowhere(), fault, hint))
}

/// The hint for a comparison or a range that was written as a text, such as `<=2`, `1-3` or `3+`.
fn comparison_hint(field: &str, wanted: &str) -> Option<String> {
    const SIGNS: [(&str, &str); 11] = [
        ("<=", "<="),
        (">=", ">="),
        ("!=", "!="),
        ("<>", "!="),
        ("==", "=="),
        ("≤", "<="),
        ("≥", ">="),
        ("≠", "!="),
        ("<", "<"),
        (">", ">"),
        ("=", "=="),
    ];
    let wanted = wanted.trim();
    let signed = |(sign, operator): &(&str, &str)| {
        let operand = wanted.strip_prefix(sign)?.trim();
        match is_number(operand) {
            true => Some(format!("item.{field} {operator} {operand}")),
            false => Some(format!("item.{field} {operator} '{operand}'")),
        }
    };
    let range = |separator: &&str| {
        let (low, high) = wanted.split_once(separator)?;
        let (low, high) = (low.trim(), high.trim());
        (is_number(low) && is_number(high)).then(|| format!("{low} <= item.{field} <= {high}"))
    };
    let at_least = || {
        let least = wanted.strip_suffix('+').filter(|least| is_number(least))?;
        Some(format!("item.{field} >= {least}"))
    };
    let condition = SIGNS.iter().find_map(signed);
    let condition = condition.or_else(|| ["..", "-", "–"].iter().find_map(range));
    let condition = condition.or_else(at_least)?;
    Some(format!(
        "a text is matched as it is written; to compare, write where=\"{condition}\""
    ))
}

fn is_number(text: &str) -> bool {
    text.parse().is_ok_and(f64::is_finite)
}

fn text_hint(
    table: &ItemTable,
    summary: &FieldSummary,
    field: &str,
    wanted: &str,
) -> Option<String> {
    if summary.list_elements.contains(wanted) {
        return Some(inside_list_hint(field, &format!("'{wanted}'")));
    }
    let parts: Vec<&str> = wanted.split([',', '|']).map(str::trim).collect();
    let is_known = |part: &&str| summary.texts.contains(*part) || is_number(part);
    if parts.len() > 1 && parts.iter().all(is_known) {
        let list = parts.join("', '");
        return Some(format!(
            "for any of several values, write {field}=['{list}']"
        ));
    }
    if summary.holds_only_numbers() && !is_number(wanted) {
        return Some(format!("`{field}` holds numbers, and this is a text"));
    }
    if is_number(wanted) && summary.has_numbers {
        let is_there = summary
            .numbers
            .contains(&text(&cell::plain(wanted.parse().ok()?)));
        return is_there.then(|| format!("to match it as a number, write {field}={wanted}"));
    }
    if !table.may_compare(summary.texts.len()) {
        return None;
    }
    let candidates = summary.texts.iter().chain(&summary.list_elements);
    let (_, meant) = candidates
        .filter_map(|known| Some((near_miss(wanted, known)?, known)))
        .min()?;
    Some(format!("did you mean `{meant}`?"))
}

fn number_hint(summary: &FieldSummary, field: &str, wanted: &Value) -> Option<String> {
    let written = text(wanted);
    if summary.list_elements.contains(&written) {
        return Some(inside_list_hint(field, &written));
    }
    let example = summary.texts.first().filter(|_| !summary.has_numbers)?;
    let kind = match wanted.kind() {
        ValueKind::Bool => "a truth value",
        _ => cell::float(wanted).map(|_| "a number")?,
    };
    Some(format!(
        "`{field}` holds texts such as '{example}', and this is {kind}"
    ))
}

fn inside_list_hint(field: &str, element: &str) -> String {
    format!("`{field}` holds lists; to look inside them, write where=\"{element} in item.{field}\"")
}
