//! Runs the game's own `[[checks]]`.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::ValueKind;
use punchboard_base::diagnostic::{Code, Diagnostic};

use super::terms::{clauses, terms};
use crate::game::Game;
use crate::item_table::ItemRow;
use crate::rules::Assertion;
use crate::value;

/// How many different messages one check may report. Further failures are reported together.
const MESSAGES: usize = 20;
/// How many values a failure shows.
const VALUES: usize = 10;
/// How many letters it shows of each.
const VALUE_LETTERS: usize = 80;

/// The item that a check runs on, if it has `for_each`.
type Subject<'a> = Option<&'a Arc<ItemRow>>;

/// The items for which a check fails with one message.
struct Failure<'a> {
    message: String,
    subjects: Vec<Subject<'a>>,
}

pub fn check(game: &Game, assertion: &Assertion) -> Vec<Diagnostic> {
    let subjects: Vec<Subject> = match &assertion.for_each {
        Some(item_table) => item_table.records().iter().map(Some).collect(),
        None => vec![None],
    };
    let mut problems = Vec::new();
    let mut failures = Vec::new();
    for subject in subjects {
        let mut error = None;
        match holds(game, assertion, &assertion.expression, subject) {
            Ok(true) => {}
            Ok(false) => {
                let message = assertion.message(&game.engine, subject).transpose();
                error = message.clone().err();
                add_failure(&mut failures, assertion, message.ok().flatten(), subject);
            }
            Err(failed) => error = Some(failed),
        }
        let Some(error) = error else {
            continue;
        };
        let is_past_limit = error.0.code == Code::Limit;
        problems.push(named(error, assertion, subject));
        if is_past_limit {
            break;
        }
    }
    let reports = failures
        .iter()
        .map(|failure| report(game, assertion, failure));
    problems.extend(reports);
    problems
}

/// Adds an item to the failure that has its message, or else to a new one.
fn add_failure<'a>(
    failures: &mut Vec<Failure<'a>>,
    assertion: &Assertion,
    message: Option<String>,
    subject: Subject<'a>,
) {
    let position = |message: &str| failures.iter().position(|known| known.message == message);
    let message = message
        .filter(|message| failures.len() < MESSAGES || position(message).is_some())
        .unwrap_or_else(|| format!("`{}` is false", on_one_line(&assertion.expression)));
    match position(&message) {
        Some(known) => failures[known].subjects.push(subject),
        None => failures.push(Failure {
            message,
            subjects: vec![subject],
        }),
    }
}

fn on_one_line(expression: &str) -> String {
    expression.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn holds(
    game: &Game,
    assertion: &Assertion,
    clause: &str,
    subject: Subject,
) -> Result<bool, Diagnostic> {
    assertion
        .evaluate(&game.engine, &format!("not ({clause})"), subject)
        .map(|is_false| !is_false.is_true())
}

fn named(problem: Diagnostic, assertion: &Assertion, subject: Subject) -> Diagnostic {
    match assertion.for_each.as_ref().zip(subject) {
        Some((item_table, item)) => problem.piece(&item_table.id, &item.id),
        None => problem,
    }
}

fn report(
    game: &Game,
    assertion: &Assertion,
    Failure { message, subjects }: &Failure,
) -> Diagnostic {
    let first = subjects[0];
    let mut fault = message.trim().to_string();
    let values = values(game, assertion, first);
    if !values.is_empty() {
        let whose = first
            .filter(|_| subjects.len() > 1)
            .map(|item| format!("for {}, ", item.id));
        fault += &format!(" ({}{})", whose.unwrap_or_default(), values.join(", "));
    }
    let hint =
        "change the values that this check reads, or the check itself if the rule has changed";
    let problem =
        Diagnostic::error(Code::Check, assertion.span(), fault, hint).label("this is false");
    subjects.iter().fold(problem, |problem, subject| {
        named(problem, assertion, *subject)
    })
}

/// `term = value` for the terms of each clause that is false.
fn values(game: &Game, assertion: &Assertion, subject: Subject) -> Vec<String> {
    let is_false = |clause: &&str| holds(game, assertion, clause, subject) == Ok(false);
    let mut shown = Vec::new();
    for term in clauses(&assertion.expression)
        .into_iter()
        .filter(is_false)
        .flat_map(terms)
    {
        let Ok(value) = assertion.evaluate(&game.engine, term, subject) else {
            continue;
        };
        let line = format!("{} = {}", on_one_line(term), quoted(&value));
        if !shown.contains(&line) {
            shown.push(line);
        }
        if shown.len() == VALUES {
            break;
        }
    }
    shown
}

/// Each of a check's terms that is a number.
pub fn numbers(game: &Game, assertion: &Assertion) -> Vec<(String, f64)> {
    let number = |term| {
        let value = assertion.evaluate(&game.engine, term, None).ok()?;
        let number = value::cell::float(&value)
            .filter(|number| number.is_finite() && value.kind() != ValueKind::Bool)?;
        Some((on_one_line(term), number))
    };
    clauses(&assertion.expression)
        .into_iter()
        .flat_map(terms)
        .filter_map(number)
        .collect()
}

fn quoted(value: &Value) -> String {
    let mut text = value::text(value);
    if let Some((cut, _)) = text.char_indices().nth(VALUE_LETTERS) {
        text.replace_range(cut.., "…");
    }
    match value.kind() {
        ValueKind::String => format!("{text:?}"),
        ValueKind::Seq => format!("[{text}]"),
        ValueKind::Map => format!("{{{text}}}"),
        ValueKind::Undefined | ValueKind::None => "nothing".into(),
        _ => text,
    }
}
