//! Which items differ from how they were at the start, or when the marks were cleared.

use std::collections::BTreeSet;
use std::sync::Arc;

use punchboard_base::piece::Side;
use punchboard_engine::compare::changes::{self, Change};
use punchboard_engine::compare::record::{ComponentRecord, ItemRecord, Record};
use punchboard_game::{Game, Ink};
use serde_json::{Map, Value, json};

/// The language and the ink. Pieces are only compared within one.
pub type Variant = (String, Ink);

pub fn variant(game: &Game) -> Variant {
    (game.about.language.clone(), game.edition.ink)
}

/// The marks in every variant that has been looked at.
#[derive(Default)]
pub struct Marks(Vec<Comparison>);

struct Comparison {
    variant: Variant,
    baseline: Arc<Record>,
    latest: Arc<Record>,
    changed: Map<String, Value>,
    removed: Vec<String>,
}

impl Marks {
    pub fn variants(&self) -> Vec<Variant> {
        self.0.iter().map(|known| known.variant.clone()).collect()
    }

    /// Takes in the record of a game as it is now. A variant's first is its baseline.
    pub fn update(&mut self, record: Record, game: &Game) {
        let (variant, latest) = (variant(game), Arc::new(record));
        let earlier = self
            .0
            .extract_if(.., |known| known.variant == variant)
            .next();
        let baseline = earlier.map_or_else(|| latest.clone(), |earlier| earlier.baseline);
        let (changed, removed) = compare(&baseline, &latest, game);
        self.0.push(Comparison {
            variant,
            baseline,
            latest,
            changed,
            removed,
        });
    }

    pub fn clear(&mut self) {
        for comparison in &mut self.0 {
            comparison.baseline = comparison.latest.clone();
            comparison.changed.clear();
            comparison.removed.clear();
        }
    }

    /// The marks, as the page is told of them. An item that changed in any variant has one.
    pub fn report(&self) -> Value {
        let all = || self.0.iter();
        let changed: Map<_, _> = all().flat_map(|known| known.changed.clone()).collect();
        let removed: BTreeSet<_> = all().flat_map(|known| &known.removed).collect();
        let items = all().flat_map(|known| known.latest.items());
        let varying = items.filter(|(_, item)| item.digests.len() > 1);
        let varying: BTreeSet<_> = varying.map(|(of, item)| name(of, item)).collect();
        json!({ "changed": changed, "removed": removed, "varying": varying })
    }
}

/// The marks by item, and the items that are gone.
fn compare(baseline: &Record, latest: &Record, game: &Game) -> (Map<String, Value>, Vec<String>) {
    let (mut changed, mut removed) = (Map::new(), Vec::new());
    for change in changes::between(baseline, latest, [None, None]) {
        let name = name(change.component, change.item());
        if change.new.is_none() {
            removed.push(name);
        } else if let Some(mark) = mark(&change, game) {
            changed.insert(name, mark.into());
        }
    }
    (changed, removed)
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
