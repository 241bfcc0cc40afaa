//! Compares today's JSON with a released document. Fields may be added, but none may go or change.

use std::mem::discriminant;

use serde_json::{Value, json};

/// Fields whose values a release may always change: wording, and how much paper a kit takes.
const ALWAYS_FREE: [&str; 5] = ["message", "detail", "hint", "sheets", "pages"];

/// Every field of `released` is in `today` with the same value. Under a `free` key only types must
/// agree.
#[track_caller]
pub fn assert_fields_kept(name: &str, released: &Value, today: &Value, free: &[&str]) {
    if let Err(fault) = same_values(released, today, free) {
        panic!("{name}{fault}\ntoday's answer is {today}");
    }
}

/// Every field of `released` is in `today` with the same type.
#[track_caller]
pub fn assert_types_kept(name: &str, released: &Value, today: &Value) {
    if let Err(fault) = same_types(released, today) {
        panic!("{name}{fault}\ntoday's answer is {today}");
    }
}

fn same_values(released: &Value, today: &Value, free: &[&str]) -> Result<(), String> {
    match (released, today) {
        (Value::Object(_), Value::Object(_)) => each_field(released, today, |key, old, new| {
            if ALWAYS_FREE.contains(&key) || free.contains(&key) {
                same_types(old, new)
            } else {
                same_values(old, new, free)
            }
        }),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => old
            .iter()
            .zip(new)
            .enumerate()
            .try_for_each(|(index, (old, new))| {
                same_values(old, new, free).map_err(|fault| format!("[{index}]{fault}"))
            }),
        (Value::Number(old), Value::Number(new)) if old.as_f64() == new.as_f64() => {
            same_types(released, today)
        }
        _ if released == today => Ok(()),
        _ => Err(format!(" was {released}, and is {today}")),
    }
}

fn same_types(released: &Value, today: &Value) -> Result<(), String> {
    match (released, today) {
        // A null says nothing of the type that the field has when it is given.
        (Value::Null, _) => Ok(()),
        (Value::Object(_), Value::Object(_)) => {
            each_field(released, today, |_, old, new| same_types(old, new))
        }
        (Value::Array(old), Value::Array(new)) => {
            let is_kept = |old: &Value| new.iter().any(|new| same_types(old, new).is_ok());
            match old.iter().find(|old| !is_kept(old)) {
                Some(lost) => Err(format!(" has no element like {lost}")),
                None => Ok(()),
            }
        }
        _ if !released.is_f64() && today.is_f64() => {
            Err(format!(" was {released}, and is the fraction {today}"))
        }
        _ if discriminant(released) == discriminant(today) => Ok(()),
        _ => Err(format!(" was {released}, and is of another type: {today}")),
    }
}

/// Compares each field of the object `released` with the field of that name in `today`.
fn each_field(
    released: &Value,
    today: &Value,
    compare: impl Fn(&str, &Value, &Value) -> Result<(), String>,
) -> Result<(), String> {
    for (key, old) in released.as_object().unwrap() {
        let new = today.get(key).ok_or_else(|| format!(".{key} is missing"))?;
        compare(key, old, new).map_err(|fault| format!(".{key}{fault}"))?;
    }
    Ok(())
}

#[test]
fn only_new_fields_and_new_wording_pass() {
    let released = json!({ "list": [{ "count": 2, "hint": "a" }] });
    let passes =
        |element: Value| same_values(&released, &json!({ "list": [element] }), &[]).is_ok();
    assert!(passes(json!({ "count": 2, "hint": "b", "more": true })));
    assert!(!passes(json!({ "count": 3, "hint": "a" })));
    assert!(!passes(json!({ "count": 2.0, "hint": "a" })));
    assert!(!passes(json!({ "count": "2", "hint": "a" })));
    assert!(!passes(json!({ "count": 2, "hint": ["a"] })));
    assert!(!passes(json!({ "count": 2 })));
}
