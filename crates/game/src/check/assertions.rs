//! Do the game's own `[[checks]]` hold?

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::ValueKind;
use punchboard_base::diagnostic::{Code, Diagnostic};

use super::terms::{clauses, terms};
use crate::rules::Assertion;
use crate::stock::Record;
use crate::{Game, printed};

/// Failures of one check with different messages that are each reported; the rest are reported together.
const MESSAGES: usize = 20;
const VALUES: usize = 10;
const VALUE_LETTERS: usize = 80;

type Subject<'a> = Option<&'a Arc<Record>>;

/// The items for which a check fails with one message.
struct Failure<'a> {
    message: String,
    subjects: Vec<Subject<'a>>,
}

pub fn check(game: &Game, assertion: &Assertion) -> Vec<Diagnostic> {
    let subjects: Vec<Subject> = match &assertion.for_each {
        Some(stock) => stock.records().iter().map(Some).collect(),
        None => vec![None],
    };
    let (mut problems, mut failures) = (Vec::new(), Vec::<Failure>::new());
    let fallback = || {
        format!(
            "`{}` is false",
            assertion
                .expression
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ")
        )
    };
    for subject in subjects {
        let mut keep = |error| problems.push(named(error, assertion, subject));
        if holds(game, assertion, &assertion.expression, subject).map_err(&mut keep) == Ok(false) {
            let message = assertion
                .message(game, subject)
                .and_then(|message| message.map_err(keep).ok());
            let is_kept = |message: &String| {
                failures.len() < MESSAGES || failures.iter().any(|f| f.message == *message)
            };
            let message = message.filter(is_kept).unwrap_or_else(fallback);
            match failures
                .iter_mut()
                .find(|failure| failure.message == message)
            {
                Some(failure) => failure.subjects.push(subject),
                None => failures.push(Failure {
                    message,
                    subjects: vec![subject],
                }),
            }
        }
        if problems
            .last()
            .is_some_and(|problem| problem.0.code == Code::Limit)
        {
            break;
        }
    }
    problems.extend(
        failures
            .iter()
            .map(|failure| report(game, assertion, failure)),
    );
    problems
}

fn holds(
    game: &Game,
    assertion: &Assertion,
    clause: &str,
    subject: Subject,
) -> Result<bool, Diagnostic> {
    assertion
        .evaluate(game, &format!("not ({clause})"), subject)
        .map(|is_false| !is_false.is_true())
}

fn named(problem: Diagnostic, assertion: &Assertion, subject: Subject) -> Diagnostic {
    match assertion.for_each.as_ref().zip(subject) {
        Some((stock, item)) => problem.piece(&stock.id, &item.id),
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
        let Ok(value) = assertion.evaluate(game, term, subject) else {
            continue;
        };
        let line = format!(
            "{} = {}",
            term.split_whitespace().collect::<Vec<_>>().join(" "),
            quoted(&value)
        );
        if !shown.contains(&line) {
            shown.push(line);
        }
        if shown.len() == VALUES {
            break;
        }
    }
    shown
}

fn quoted(value: &Value) -> String {
    let mut text = printed(value);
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
