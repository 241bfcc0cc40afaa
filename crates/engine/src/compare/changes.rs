//! What has changed between two records, item by item.

use punchboard_base::piece::Side;
use punchboard_game::Game;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::matching;
use super::matching::MatchedComponent;
use super::record::{ComponentRecord, Fields, ItemRecord, Record};

/// Characters of a value that a sentence quotes.
const QUOTED: usize = 70;

/// An item that was added, removed or changed.
pub struct Change<'r> {
    pub component: &'r ComponentRecord,
    pub old: Option<&'r ItemRecord>,
    pub new: Option<&'r ItemRecord>,
    /// The sides that look different, each with the first copy that does.
    pub art: Vec<(Side, u32)>,
    pub fields: Vec<Field<'r>>,
}

/// A field that changed. A value is none where only its hash was kept.
pub struct Field<'r> {
    pub name: &'r str,
    pub old: Option<Value>,
    pub new: Option<Value>,
}

/// The changes in the new game's order. `games` are those that the records were made of, if at
/// hand.
pub fn between<'r>(old: &'r Record, new: &'r Record, games: [Option<&Game>; 2]) -> Vec<Change<'r>> {
    let mut changes = Vec::new();
    for matched in matching::components(old, new) {
        let without_details = |old, new| Change {
            component: matched.component(),
            old,
            new,
            art: Vec::new(),
            fields: Vec::new(),
        };
        let columns = columns(&matched);
        for (at, new) in matched.new.items.iter().enumerate() {
            let Some(was) = matched.earlier[at] else {
                changes.push(without_details(None, Some(new)));
                continue;
            };
            let old = &matched.old.items[was];
            let fields = fields(
                &columns,
                [was, at],
                [old.values(games[0]), new.values(games[1])],
            );
            let change = Change {
                art: art(old, new),
                fields,
                ..without_details(Some(old), Some(new))
            };
            if old.count != new.count
                || old.cut != new.cut
                || !change.art.is_empty()
                || !change.fields.is_empty()
            {
                changes.push(change);
            }
        }
        changes.extend(
            matched
                .unmatched_old()
                .map(|at| without_details(Some(&matched.old.items[at]), None)),
        );
    }
    changes
}

/// A field's name, and its old and new hashes, which are empty where no item has it.
type Column<'r> = (&'r str, [&'r [u16]; 2]);

fn columns<'r>(matched: &MatchedComponent<'r>) -> Vec<Column<'r>> {
    let (mut columns, mut places) = (Vec::<Column>::new(), FxHashMap::default());
    for (side, component) in [(1, matched.new), (0, matched.old)] {
        for column in &component.columns {
            let place = *places.entry(&column.name).or_insert_with(|| {
                columns.push((&column.name, [&[], &[]]));
                columns.len() - 1
            });
            columns[place].1[side] = &column.hashes;
        }
    }
    columns
}

fn fields<'r>(
    columns: &[Column<'r>],
    rows: [usize; 2],
    values: [Option<Fields>; 2],
) -> Vec<Field<'r>> {
    let changed = |&(name, hashes): &Column<'r>| {
        let hashes = [0, 1].map(|side| hashes[side].get(rows[side]).copied().unwrap_or(0));
        let value = |side: usize| match hashes[side] {
            0 => Some(&Value::Null),
            _ => values[side].as_ref()?.get(name),
        };
        let (old, new) = (value(0), value(1));
        // Texts that are both known are compared directly, since hashes can collide.
        let texts_differ =
            matches!((old, new), (Some(Value::String(a)), Some(Value::String(b))) if a != b);
        (hashes[0] != hashes[1] || texts_differ).then(|| Field {
            name,
            old: old.cloned(),
            new: new.cloned(),
        })
    };
    columns.iter().filter_map(changed).collect()
}

fn art(old: &ItemRecord, new: &ItemRecord) -> Vec<(Side, u32)> {
    let copies = 1..=old
        .count
        .min(new.count)
        .min(old.digests.len().max(new.digests.len()) as u32);
    let differs = |side: Side| {
        let copy = copies.clone().find(|copy| {
            old.digests_of(*copy)[side as usize] != new.digests_of(*copy)[side as usize]
        })?;
        Some((side, copy))
    };
    [Side::Front, Side::Back]
        .into_iter()
        .filter_map(differs)
        .collect()
}

impl<'r> Change<'r> {
    /// The item as it is, or as it was if it is gone.
    pub fn item(&self) -> &'r ItemRecord {
        self.new.or(self.old).expect("a change has a side")
    }

    pub fn kind(&self) -> &'static str {
        match (self.old, self.new) {
            (None, _) => "added",
            (_, None) => "removed",
            _ => "changed",
        }
    }

    /// `path/cross (Cruz)`.
    pub fn title(&self) -> String {
        let ItemRecord { id, name, .. } = self.item();
        let title = format!("{}/{id}", self.component.id);
        if name.is_empty() || name.eq_ignore_ascii_case(id) {
            title
        } else {
            format!("{title} ({name})")
        }
    }

    /// How many there were, and how many there are.
    pub fn counts(&self) -> [u32; 2] {
        [self.old, self.new].map(|item| item.map_or(0, |item| item.count))
    }

    /// What is different about its size, shape and bleed.
    pub fn cut_phrases(&self) -> Vec<String> {
        let Some((old, new)) = self
            .old
            .zip(self.new)
            .map(|(old, new)| (&old.cut, &new.cut))
        else {
            return Vec::new();
        };
        let ([w, h], [new_w, new_h]) = (old.size_mm, new.size_mm);
        let mut phrases = Vec::new();
        if old.size_mm != new.size_mm {
            phrases.push(format!("size {w} × {h} mm → {new_w} × {new_h} mm"));
        } else if old.lines != new.lines {
            phrases.push("shape changed".into());
        }
        if old.bleed_mm != new.bleed_mm {
            phrases.push(format!("bleed {} mm → {} mm", old.bleed_mm, new.bleed_mm));
        }
        phrases
    }

    /// Each thing that is different, in a few words.
    pub fn phrases(&self) -> Vec<String> {
        let mut phrases = match self.counts() {
            [0, count] | [count, 0] => vec![format!("{}, {count} ×", self.kind())],
            [old, new] if old != new => vec![format!("count {old} → {new}")],
            _ => Vec::new(),
        };
        phrases.extend(self.cut_phrases());
        phrases.extend(self.fields.iter().map(Field::phrase));
        phrases.extend(
            self.art
                .iter()
                .map(|(side, _)| format!("{} art changed", side.name())),
        );
        phrases
    }

    pub fn json(&self) -> Value {
        let (item, [old, new]) = (self.item(), self.counts());
        let mut change =
            json!({ "kind": self.kind(), "component": self.component.id, "item": item.id });
        if !item.name.is_empty() {
            change["name"] = item.name.as_ref().into();
        }
        if old != new {
            change["count"] = json!({ "old": old, "new": new });
        }
        let Some((old, new)) = self.old.zip(self.new) else {
            return change;
        };
        let pairs = [
            ("id", json!(old.id), json!(new.id)),
            ("size_mm", json!(old.cut.size_mm), json!(new.cut.size_mm)),
            ("bleed_mm", json!(old.cut.bleed_mm), json!(new.cut.bleed_mm)),
        ];
        for (key, old, new) in pairs.into_iter().filter(|(_, old, new)| old != new) {
            change[key] = json!({ "old": old, "new": new });
        }
        if old.cut.lines != new.cut.lines {
            change["cut"] = true.into();
        }
        change["fields"] = self.fields.iter().map(Field::json).collect();
        change["art"] = self.art.iter().map(|(side, _)| side.name()).collect();
        change
    }
}

impl Field<'_> {
    pub(super) fn phrase(&self) -> String {
        let texts = [&self.old, &self.new].map(|value| {
            value.as_ref().map(|value| {
                if value.is_null() {
                    "nothing".into()
                } else {
                    value.to_string()
                }
            })
        });
        match texts {
            [Some(old), Some(new)] => {
                let same = old
                    .chars()
                    .zip(new.chars())
                    .take_while(|(a, b)| a == b)
                    .count();
                let start = if same > QUOTED * 2 / 3 {
                    same - QUOTED / 3
                } else {
                    0
                };
                format!(
                    "{} {} → {}",
                    self.name,
                    excerpt(&old, start),
                    excerpt(&new, start)
                )
            }
            [None, Some(new)] => format!("{} is now {}", self.name, excerpt(&new, 0)),
            [Some(old), None] => format!("{} was {}", self.name, excerpt(&old, 0)),
            [None, None] => format!("{} changed", self.name),
        }
    }

    pub(super) fn json(&self) -> Value {
        let known = [
            ("name", Some(self.name.into())),
            ("old", self.old.clone()),
            ("new", self.new.clone()),
        ];
        known
            .into_iter()
            .filter_map(|(key, value)| Some((key, value?)))
            .collect()
    }
}

/// A stretch of a text, with an ellipsis for what is left out.
fn excerpt(text: &str, start: usize) -> String {
    let (before, after) = (
        (start > 0).then_some('…'),
        text.chars().nth(start + QUOTED).map(|_| '…'),
    );
    before
        .into_iter()
        .chain(text.chars().skip(start).take(QUOTED))
        .chain(after)
        .collect()
}
