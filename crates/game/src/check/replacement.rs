//! Checks that each `replaces` list agrees with the exits. A tile may be turned, but not mirrored.

use std::collections::BTreeMap;

use punchboard_base::diagnostic::{Code, Diagnostic, Span, suggest};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::exits::Exits;
use crate::rules::{ComponentRules, Replaces, Tile};

/// How many tiles one warning names.
const NAMED: usize = 6;
/// How many unknown ids get a suggestion. Finding one takes a look at every id.
const SUGGESTIONS: usize = 20;

pub fn check(component_rules: &ComponentRules) -> Vec<Diagnostic> {
    if component_rules
        .tiles
        .iter()
        .all(|tile| tile.replaces.is_none())
    {
        return Vec::new();
    }
    let mut index = TileIndex::new(component_rules);
    let mut problems = Vec::new();
    for tile in &component_rules.tiles {
        let Some(replaces) = &tile.replaces else {
            continue;
        };
        let before = problems.len();
        problems.extend(
            replaces
                .ids
                .iter()
                .filter_map(|(id, span)| index.check_listed(tile, id, span)),
        );
        // A misspelt id is left out too, and need not be reported twice.
        if problems.len() == before {
            problems.extend(index.check_left_out(tile, replaces));
        }
    }
    problems
}

struct TileIndex<'a> {
    component_rules: &'a ComponentRules,
    /// Every item, with its exits if it has any.
    exits: FxHashMap<&'a str, Option<Exits>>,
    /// The ids of the printed tiles, by their exits. Even a large deck has few such patterns.
    patterns: BTreeMap<Exits, Vec<&'a str>>,
    /// How many unknown ids were met so far.
    unknown: usize,
}

impl<'a> TileIndex<'a> {
    fn new(component_rules: &'a ComponentRules) -> Self {
        let mut exits: FxHashMap<_, _> = component_rules
            .item_table
            .records()
            .iter()
            .map(|item| (&*item.id, None))
            .collect();
        let mut patterns = BTreeMap::<_, Vec<_>>::new();
        for Tile {
            record, exits: own, ..
        } in &component_rules.tiles
        {
            exits.insert(&*record.id, *own);
            if let Some(own) = own.filter(|_| record.count > 0 && record.field("exits").is_some()) {
                patterns.entry(own).or_default().push(&*record.id);
            }
        }
        Self {
            component_rules,
            exits,
            patterns,
            unknown: 0,
        }
    }

    fn check_listed(&mut self, tile: &Tile, id: &str, span: &Span) -> Option<Diagnostic> {
        let (item_table, name) = (&self.component_rules.item_table, &tile.record.id);
        let Some(below) = self.exits.get(id) else {
            self.unknown += 1;
            let ids = item_table.records().iter().map(|item| &*item.id);
            let hint = (self.unknown <= SUGGESTIONS)
                .then(|| suggest(id, ids))
                .flatten();
            let fault = format!("it replaces `{id}`, but {} has no such item", item_table.id);
            let hint = hint.unwrap_or("list ids of this component's items".into());
            return Some(
                Diagnostic::error(Code::Replacement, span, fault, hint).piece(&item_table.id, name),
            );
        };
        let (above, below) = (tile.exits?, (*below)?);
        let lost = above.loses(below).names();
        if lost.is_empty() {
            return None;
        }
        let exits = if lost.len() == 1 { "exit" } else { "exits" };
        let fault = format!(
            "it cannot replace {id}: however it is turned, it loses {id}'s {exits} `{}`",
            lost.join("`, `")
        );
        let hint = format!("take `{id}` out of `replaces`, or correct the exits of one of the two");
        let label = format!("{name} has {}; {id} has {}", listed(above), listed(below));
        Some(
            Diagnostic::error(Code::Replacement, span, fault, hint)
                .label(label)
                .piece(&item_table.id, name),
        )
    }

    fn check_left_out(&self, tile: &Tile, replaces: &Replaces) -> Option<Diagnostic> {
        let above = tile.exits?;
        let declared: FxHashSet<&str> = replaces.ids.iter().map(|(id, _)| id.as_str()).collect();
        let is_covered =
            |below: Exits| below.count() < above.count() && above.loses(below).count() == 0;
        let covered = self
            .patterns
            .iter()
            .filter(|(below, _)| is_covered(**below))
            .flat_map(|(_, ids)| ids);
        let mut missing = covered.copied().filter(|id| !declared.contains(id));
        let named = missing.by_ref().take(NAMED).collect::<Vec<_>>().join(", ");
        if named.is_empty() {
            return None;
        }
        let more = if missing.next().is_some() {
            " and others"
        } else {
            ""
        };
        let fault = format!(
            "`replaces` leaves out {named}{more}, which it could cover while adding an exit"
        );
        let hint = "add what is left out to `replaces`, or correct the exits";
        let warning = Diagnostic::warning(Code::Replacement, &replaces.span, fault, hint);
        Some(warning.piece(&self.component_rules.item_table.id, &tile.record.id))
    }
}

fn listed(exits: Exits) -> String {
    if exits.count() == 0 {
        "no exits".into()
    } else {
        exits.names().join(" ")
    }
}
