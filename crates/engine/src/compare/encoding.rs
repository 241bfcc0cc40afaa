//! A record as bytes: a line of JSON, then columns that compress well. docs/changes.md lays it out.

use std::sync::Arc;

use punchboard_base::digest::Digest;
use punchboard_base::limits;
use punchboard_scene::appearance;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::record::{
    Column, ComponentRecord, CutRecord, FORMAT, ItemRecord, NODE_KEY, Page, Record, SHORT,
    Settings, node_key, short,
};

/// No id that is longer than this is worked out from the one before.
const COUNTED_ID: usize = 64;

/// What every format starts with.
#[derive(Deserialize)]
pub struct FormatOnly {
    pub format: u64,
}

#[derive(Serialize, Deserialize)]
struct Head {
    format: u64,
    /// The version of the faces' digests. Format 1 has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    digest: Option<u32>,
    settings: Settings,
    components: Vec<ComponentHead>,
    pages: usize,
}

#[derive(Serialize, Deserialize)]
struct ComponentHead {
    id: String,
    name: String,
    items: usize,
    cuts: Vec<Arc<CutRecord>>,
    fields: Vec<String>,
}

/// Why bytes are not a record that this release can use.
#[derive(Debug, PartialEq)]
pub enum Unreadable {
    Damaged,
    Newer(u64),
    NewerDigest(u32),
}

pub fn encode(record: &Record) -> Vec<u8> {
    let mut body = Writer(Vec::new());
    let components = record
        .components
        .iter()
        .map(|component| body.component(component, record.format))
        .collect();
    body.pages(&record.pages);
    let digest = (record.format == FORMAT).then_some(appearance::VERSION);
    let head = Head {
        format: record.format,
        digest,
        settings: record.settings.clone(),
        components,
        pages: record.pages.len(),
    };
    let mut all = Writer(serde_json::to_vec(&head).expect("the head is plain data"));
    all.0.push(b'\n');
    all.0.append(&mut body.0);
    all.numbers(SHORT, [short(Digest::of(&all.0))]);
    all.0
}

pub fn decode(bytes: &[u8]) -> Result<Record, Unreadable> {
    let head = &bytes[..memchr::memchr(b'\n', bytes).ok_or(Unreadable::Damaged)?];
    let FormatOnly { format } = serde_json::from_slice(head).map_err(|_| Unreadable::Damaged)?;
    if format > FORMAT {
        return Err(Unreadable::Newer(format));
    }
    let (summed, sum) = bytes
        .split_last_chunk::<SHORT>()
        .ok_or(Unreadable::Damaged)?;
    if Reader(sum).number(SHORT) != Some(short(Digest::of(summed))) {
        return Err(Unreadable::Damaged);
    }
    let body = summed.get(head.len() + 1..).ok_or(Unreadable::Damaged)?;
    let head: Head = serde_json::from_slice(head).map_err(|_| Unreadable::Damaged)?;
    match head.digest {
        Some(version) if version > appearance::VERSION => Err(Unreadable::NewerDigest(version)),
        _ => Reader(body).record(head).ok_or(Unreadable::Damaged),
    }
}

/// The id that is one further, such as `card-10` after `card-09`.
fn successor(id: &str) -> Option<String> {
    let stem = id.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let next = id[stem.len()..].parse::<u64>().ok()?.checked_add(1)?;
    (id.len() <= COUNTED_ID).then(|| format!("{stem}{next:00$}", id.len() - stem.len()))
}

struct Writer(Vec<u8>);

impl Writer {
    fn numbers(&mut self, width: usize, numbers: impl IntoIterator<Item = u64>) {
        numbers
            .into_iter()
            .for_each(|number| self.0.extend(&number.to_le_bytes()[..width]));
    }

    fn line(&mut self, text: &str) {
        self.0.extend(text.as_bytes());
        self.0.push(b'\n');
    }

    fn component(&mut self, component: &ComponentRecord, format: u64) -> ComponentHead {
        let items = || component.items.iter();
        let mut expected = None;
        for item in items() {
            self.line(if expected.as_deref() == Some(&*item.id) {
                ""
            } else {
                &item.id
            });
            expected = successor(&item.id);
        }
        items().for_each(|item| self.line(&item.name));
        let (mut cuts, mut known) = (Vec::new(), FxHashMap::default());
        let mut place = |cut: &Arc<CutRecord>| {
            *known
                .entry((cut.lines, cut.bleed_mm.to_bits()))
                .or_insert_with(|| {
                    cuts.push(cut.clone());
                    cuts.len() as u64 - 1
                })
        };
        self.numbers(
            1,
            items().map(|item| u64::from(item.is_placed) + 2 * u64::from(item.digests.len() > 1)),
        );
        self.numbers(3, items().map(|item| item.count.into()));
        self.numbers(3, items().map(|item| place(&item.cut)));
        for side in 0..2 {
            self.numbers(
                SHORT,
                items()
                    .flat_map(|item| &item.digests)
                    .map(|sides| sides[side]),
            );
        }
        if format > 1 {
            for side in 0..2 {
                let keys = items().flat_map(|item| &item.node_keys);
                self.numbers(NODE_KEY, keys.map(|sides| sides[side].into()));
            }
        }
        self.numbers(
            2,
            component
                .columns
                .iter()
                .flat_map(|column| &column.hashes)
                .map(|hash| u64::from(*hash)),
        );
        let fields = component
            .columns
            .iter()
            .map(|column| column.name.clone())
            .collect();
        ComponentHead {
            id: component.id.clone(),
            name: component.name.clone(),
            items: component.items.len(),
            cuts,
            fields,
        }
    }

    fn pages(&mut self, pages: &[Page]) {
        self.numbers(SHORT, pages.iter().map(|page| page.fingerprint));
        self.numbers(3, pages.iter().map(|page| page.items.len() as u64));
        let mut last = 0;
        for run in pages.iter().flat_map(|page| &page.items) {
            self.numbers(
                4,
                [run.start.wrapping_sub(last), run.end - run.start].map(u64::from),
            );
            last = run.end;
        }
    }
}

struct Reader<'b>(&'b [u8]);

impl<'b> Reader<'b> {
    fn number(&mut self, width: usize) -> Option<u64> {
        let bytes = self.0.split_off(..width)?;
        Some(
            bytes
                .iter()
                .rev()
                .fold(0, |number, byte| (number << 8) | u64::from(*byte)),
        )
    }

    fn numbers(&mut self, width: usize, count: usize) -> Option<Vec<u64>> {
        (0..count).map(|_| self.number(width)).collect()
    }

    fn fronts_and_backs(&mut self, width: usize, count: usize) -> Option<Vec<[u64; 2]>> {
        let fronts = self.numbers(width, count)?;
        let backs = self.numbers(width, count)?;
        Some(fronts.into_iter().zip(backs).map(Into::into).collect())
    }

    fn lines(&mut self, count: usize) -> Option<Vec<&'b str>> {
        let mut line = || {
            let line = self.0.split_off(..=memchr::memchr(b'\n', self.0)?)?;
            str::from_utf8(&line[..line.len() - 1]).ok()
        };
        (0..count).map(|_| line()).collect()
    }

    fn record(&mut self, head: Head) -> Option<Record> {
        let mut room = limits::PIECES * 2;
        let components = head
            .components
            .into_iter()
            .map(|component| self.component(component, head.format, &mut room));
        let components = components.collect::<Option<_>>()?;
        let pages = self.pages(head.pages)?;
        Some(Record {
            format: head.format,
            settings: head.settings,
            components,
            pages,
        })
    }

    /// A component, if it has no more pieces than there is `room` for.
    fn component(
        &mut self,
        head: ComponentHead,
        format: u64,
        room: &mut u64,
    ) -> Option<ComponentRecord> {
        let count = head.items;
        if count as u64 > *room {
            return None;
        }
        let (ids, names) = (self.lines(count)?, self.lines(count)?);
        let (flags, counts, cuts) = (
            self.numbers(1, count)?,
            self.numbers(3, count)?,
            self.numbers(3, count)?,
        );
        if counts.contains(&0) {
            return None;
        }
        *room = room.checked_sub(counts.iter().sum())?;
        let digests_of = |at: usize| {
            if flags[at] & 2 == 0 {
                1
            } else {
                counts[at] as usize
            }
        };
        let all = (0..count).map(digests_of).sum();
        let digests = self.fronts_and_backs(SHORT, all)?;
        // A digest of format 1 is a digest of nodes, so it holds its own key.
        let node_keys = match format {
            1 => digests.clone(),
            _ => self.fronts_and_backs(NODE_KEY, all)?,
        };
        let mut digests = digests.into_iter();
        let mut node_keys = node_keys.into_iter().map(|sides| sides.map(node_key));
        let mut items: Vec<ItemRecord> = Vec::with_capacity(count);
        for at in 0..count {
            items.push(ItemRecord {
                id: if ids[at].is_empty() {
                    successor(&items.last()?.id)?.into()
                } else {
                    ids[at].into()
                },
                is_placed: flags[at] & 1 != 0,
                name: names[at].into(),
                count: counts[at] as u32,
                cut: head.cuts.get(cuts[at] as usize)?.clone(),
                digests: digests.by_ref().take(digests_of(at)).collect(),
                node_keys: node_keys.by_ref().take(digests_of(at)).collect(),
                piece: None,
                values: None,
            });
        }
        let column = |name| {
            Some(Column {
                name,
                hashes: self.numbers(2, count)?.iter().map(|n| *n as u16).collect(),
            })
        };
        let columns = head.fields.into_iter().map(column).collect::<Option<_>>()?;
        Some(ComponentRecord {
            id: head.id,
            name: head.name,
            items,
            columns,
        })
    }

    fn pages(&mut self, count: usize) -> Option<Vec<Page>> {
        if count > limits::PARTS * 3 {
            return None;
        }
        let (fingerprints, runs) = (self.numbers(SHORT, count)?, self.numbers(3, count)?);
        let mut last = 0u32;
        let mut run = || {
            let start = last.wrapping_add(self.number(4)? as u32);
            last = start.checked_add(self.number(4)? as u32)?;
            Some(start..last)
        };
        let page = |(fingerprint, runs)| {
            Some(Page {
                fingerprint,
                items: (0..runs).map(|_| run()).collect::<Option<_>>()?,
            })
        };
        fingerprints.into_iter().zip(runs).map(page).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KIT: &[u8] = include_bytes!("../../../../tests/kits/format-1/kit.pdf");

    fn stored() -> Vec<u8> {
        let Ok(pdf) = super::super::pages::Pdf::new(KIT) else {
            panic!("the kit opens")
        };
        pdf.record().ok().unwrap()
    }

    #[test]
    fn ids_count_on() {
        let next = ["9", "card-09", "a007", "x", ""].map(successor);
        assert_eq!(
            next.each_ref().map(Option::as_deref),
            [Some("10"), Some("card-10"), Some("a008"), None, None]
        );
    }

    #[test]
    fn a_record_is_written_as_it_was_read() {
        assert_eq!(encode(&decode(&stored()).unwrap()), stored());
    }

    #[test]
    fn any_damage_is_noticed() {
        let whole = stored();
        for at in 0..whole.len() {
            let mut changed = whole.clone();
            changed[at] ^= 0x10;
            assert!(
                decode(&changed).is_err() && decode(&whole[..at]).is_err(),
                "{at}"
            );
        }
    }
}
