//! Problems and print settings, as the page is told of them.

use std::collections::BTreeMap;

use punchboard_base::diagnostic::Diagnostics;
use punchboard_base::files::{Quoter, Source};
use punchboard_engine::job::Options;
use punchboard_game::Game;
use punchboard_impose::PAPERS;
use serde_json::{Value, json};

/// Characters of a line that are quoted.
const QUOTED: usize = 240;

/// The diagnostics of `check --json`, each with the `excerpt` that it points at.
pub fn problems(problems: &Diagnostics, source: Option<&Source>) -> Vec<Value> {
    let mut quoter = Quoter::new(source.map(|source| &*source.files));
    let quoted = problems.list().iter().map(|problem| {
        let line = quoter.line(problem);
        let mut entry = json!(problem);
        entry["excerpt"] =
            json!(line.map(|line| line.trim().chars().take(QUOTED).collect::<String>()));
        entry
    });
    quoted.collect()
}

/// An error that lies with the settings, and in no file.
pub fn usage(message: &str) -> Value {
    json!({ "severity": "error", "code": "settings", "message": message, "pieces": [] })
}

/// The settings in force, and the papers to choose from.
pub fn settings(options: &Options, base: &Options, game: Option<&Game>) -> Value {
    let mut papers: Vec<_> = PAPERS.iter().map(|(name, _)| name.to_string()).collect();
    let [own, print] = [base, options].map(|options| match game {
        Some(game) => options.print_of(game, &mut Diagnostics::default()),
        None => options.print.print(),
    });
    for name in [own.paper_name(), print.paper_name()] {
        if !papers.contains(&name) {
            papers.push(name);
        }
    }
    json!({
        "paper": print.paper_name(), "papers": papers, "sides": print.sides,
        "ink": options.edition.ink, "print": BTreeMap::from_iter(print.values()),
        "width": print.paper.w.rounded_mm(), "height": print.paper.h.rounded_mm(),
    })
}
