//! Which items differ from how they were when the preview started, or when the marks were cleared.

use std::collections::BTreeSet;
use std::sync::Arc;

use punchboard_base::piece::Side;
use punchboard_engine::compare::changes::{self, Change};
use punchboard_engine::compare::record::{ComponentRecord, ItemRecord, Record};
use punchboard_game::Game;
use serde_json::{Map, Value, json};

pub struct Marks {
    baseline: Option<Arc<Record>>,
    latest: Option<(Arc<Record>, Arc<Game>)>,
    /// The marks, as the page is told of them.
    pub report: Value,
}

impl Default for Marks {
    fn default() -> Self {
        let report = json!({ "changed": {}, "removed": [], "varying": [] });
        Self {
            baseline: None,
            latest: None,
            report,
        }
    }
}

impl Marks {
    /// Takes in the record of a game as it is now. The first that `is_whole` is what later ones are
    /// compared with.
    pub fn update(&mut self, record: Arc<Record>, game: Arc<Game>, is_whole: bool) {
        if self.baseline.is_none() && is_whole {
            self.baseline = Some(record.clone());
        }
        self.report = report(self.baseline.as_deref().unwrap_or(&record), &record, &game);
        self.latest = Some((record, game));
    }

    pub fn clear(&mut self) {
        if let Some((record, game)) = self.latest.take() {
            self.baseline = None;
            self.update(record, game, true);
        }
    }
}

fn report(baseline: &Record, latest: &Record, game: &Game) -> Value {
    let (mut changed, mut removed) = (Map::new(), Vec::new());
    for change in changes::between(baseline, latest, [None, None]) {
        let name = name(change.component, change.item());
        if change.new.is_none() {
            removed.push(name);
        } else if let Some(mark) = mark(&change, game) {
            changed.insert(name, mark.into());
        }
    }
    let varying = latest.items().filter(|(_, item)| item.digests.len() > 1);
    let varying: BTreeSet<_> = varying
        .map(|(component, item)| name(component, item))
        .collect();
    json!({ "changed": changed, "removed": removed, "varying": varying })
}

fn name(component: &ComponentRecord, item: &ItemRecord) -> String {
    format!("{}/{}", component.id, item.id)
}

/// None for a change that does not show on the pieces.
fn mark(change: &Change, game: &Game) -> Option<String> {
    let (Some(old), new) = (change.old, change.item()) else {
        return Some("new".into());
    };
    // A face that cannot be drawn has an error, which says more than a mark.
    let has_failed = |&(side, copy): &(Side, u32)| {
        let has_template = new
            .piece
            .is_some_and(|piece| game.item(piece).make.template(side).is_some());
        has_template && new.digests_of(copy)[side as usize] == 0
    };
    if old.cut.lines != new.cut.lines || change.art.iter().any(|face| !has_failed(face)) {
        return Some("changed".into());
    }
    (old.count != new.count).then(|| format!("was ×{}", old.count))
}
