//! A record as bytes: a line of JSON, then columns that compress well. docs/changes.md lays it out.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::record::{Column, Cut, Entry, Lot, Page, Record, SHORT, Settings, short};
use crate::digest::Digest;
use crate::limits;

pub const FORMAT: u64 = 1;
/// No id that is longer than this is worked out from the one before.
const COUNTED_ID: usize = 64;

/// What every format starts with.
#[derive(Deserialize)]
pub struct Stamp {
    pub format: u64,
}

#[derive(Serialize, Deserialize)]
struct Head {
    format: u64,
    settings: Settings,
    components: Vec<LotHead>,
    pages: usize,
}

#[derive(Serialize, Deserialize)]
struct LotHead {
    id: String,
    name: String,
    items: usize,
    cuts: Vec<Arc<Cut>>,
    fields: Vec<String>,
}

/// Why bytes are not a record that this release can use.
#[derive(Debug, PartialEq)]
pub enum Unreadable {
    Damaged,
    Newer(u64),
}

pub fn encode(record: &Record) -> Vec<u8> {
    let mut body = Writer(Vec::new());
    let components = record.lots.iter().map(|lot| body.lot(lot)).collect();
    body.pages(&record.pages);
    let head =
        Head { format: FORMAT, settings: record.settings.clone(), components, pages: record.pages.len() };
    let mut all = Writer(serde_json::to_vec(&head).expect("the head is plain data"));
    all.0.push(b'\n');
    all.0.append(&mut body.0);
    all.numbers(SHORT, [short(Digest::of(&all.0))]);
    all.0
}

pub fn decode(bytes: &[u8]) -> Result<Record, Unreadable> {
    let head = &bytes[..memchr::memchr(b'\n', bytes).ok_or(Unreadable::Damaged)?];
    let Stamp { format } = serde_json::from_slice(head).map_err(|_| Unreadable::Damaged)?;
    if format > FORMAT {
        return Err(Unreadable::Newer(format));
    }
    let read = || {
        let (summed, sum) = bytes.split_last_chunk::<SHORT>()?;
        (Reader(sum).number(SHORT)? == short(Digest::of(summed))).then_some(())?;
        let mut body = Reader(summed.get(head.len() + 1..)?);
        let Head { settings, components, pages, .. } = serde_json::from_slice(head).ok()?;
        let mut room = limits::PIECES * 2;
        let lots = components.into_iter().map(|lot| body.lot(lot, &mut room)).collect::<Option<_>>()?;
        Some(Record { settings, lots, pages: body.pages(pages)? })
    };
    read().ok_or(Unreadable::Damaged)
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
        numbers.into_iter().for_each(|number| self.0.extend(&number.to_le_bytes()[..width]));
    }

    fn line(&mut self, text: &str) {
        self.0.extend(text.as_bytes());
        self.0.push(b'\n');
    }

    fn lot(&mut self, lot: &Lot) -> LotHead {
        let entries = || lot.entries.iter();
        let mut expected = None;
        for entry in entries() {
            self.line(if expected.as_deref() == Some(&*entry.id) { "" } else { &entry.id });
            expected = successor(&entry.id);
        }
        entries().for_each(|entry| self.line(&entry.name));
        let (mut cuts, mut known) = (Vec::new(), FxHashMap::default());
        let mut place = |cut: &Arc<Cut>| {
            *known.entry((cut.lines, cut.bleed_mm.to_bits())).or_insert_with(|| {
                cuts.push(cut.clone());
                cuts.len() as u64 - 1
            })
        };
        self.numbers(
            1,
            entries().map(|entry| u64::from(entry.is_placed) + 2 * u64::from(entry.looks.len() > 1)),
        );
        self.numbers(3, entries().map(|entry| entry.count.into()));
        self.numbers(3, entries().map(|entry| place(&entry.cut)));
        for side in 0..2 {
            self.numbers(SHORT, entries().flat_map(|entry| &entry.looks).map(|look| look[side]));
        }
        self.numbers(2, lot.columns.iter().flat_map(|column| &column.hashes).map(|hash| u64::from(*hash)));
        let fields = lot.columns.iter().map(|column| column.name.clone()).collect();
        LotHead { id: lot.id.clone(), name: lot.name.clone(), items: lot.entries.len(), cuts, fields }
    }

    fn pages(&mut self, pages: &[Page]) {
        self.numbers(SHORT, pages.iter().map(|page| page.fingerprint));
        self.numbers(3, pages.iter().map(|page| page.entries.len() as u64));
        let mut last = 0;
        for run in pages.iter().flat_map(|page| &page.entries) {
            self.numbers(4, [run.start.wrapping_sub(last), run.end - run.start].map(u64::from));
            last = run.end;
        }
    }
}

struct Reader<'b>(&'b [u8]);

impl<'b> Reader<'b> {
    fn number(&mut self, width: usize) -> Option<u64> {
        let bytes = self.0.split_off(..width)?;
        Some(bytes.iter().rev().fold(0, |number, byte| (number << 8) | u64::from(*byte)))
    }

    fn numbers(&mut self, width: usize, count: usize) -> Option<Vec<u64>> {
        (0..count).map(|_| self.number(width)).collect()
    }

    fn lines(&mut self, count: usize) -> Option<Vec<&'b str>> {
        let mut line = || {
            let line = self.0.split_off(..=memchr::memchr(b'\n', self.0)?)?;
            str::from_utf8(&line[..line.len() - 1]).ok()
        };
        (0..count).map(|_| line()).collect()
    }

    /// A lot, if it has no more pieces than there is `room` for.
    fn lot(&mut self, head: LotHead, room: &mut u64) -> Option<Lot> {
        let items = Some(head.items).filter(|items| *items as u64 <= *room)?;
        let (ids, names) = (self.lines(items)?, self.lines(items)?);
        let (flags, counts, cuts) =
            (self.numbers(1, items)?, self.numbers(3, items)?, self.numbers(3, items)?);
        *room = room.checked_sub(counts.iter().sum()).filter(|_| !counts.contains(&0))?;
        let looks_of = |at: usize| if flags[at] & 2 == 0 { 1 } else { counts[at] as usize };
        let all = (0..items).map(looks_of).sum();
        let (fronts, backs) = (self.numbers(SHORT, all)?, self.numbers(SHORT, all)?);
        let mut looks = fronts.into_iter().zip(backs).map(<[u64; 2]>::from);
        let mut entries: Vec<Entry> = Vec::with_capacity(items);
        for at in 0..items {
            entries.push(Entry {
                id: if ids[at].is_empty() { successor(&entries.last()?.id)?.into() } else { ids[at].into() },
                is_placed: flags[at] & 1 != 0,
                name: names[at].into(),
                count: counts[at] as u32,
                cut: head.cuts.get(cuts[at] as usize)?.clone(),
                looks: looks.by_ref().take(looks_of(at)).collect(),
                piece: None,
                values: None,
            });
        }
        let column =
            |name| Some(Column { name, hashes: self.numbers(2, items)?.iter().map(|n| *n as u16).collect() });
        let columns = head.fields.into_iter().map(column).collect::<Option<_>>()?;
        Some(Lot { id: head.id, name: head.name, entries, columns })
    }

    fn pages(&mut self, count: usize) -> Option<Vec<Page>> {
        let count = Some(count).filter(|count| *count <= limits::PARTS * 3)?;
        let (fingerprints, runs) = (self.numbers(SHORT, count)?, self.numbers(3, count)?);
        let mut last = 0u32;
        let mut run = || {
            let start = last.wrapping_add(self.number(4)? as u32);
            last = start.checked_add(self.number(4)? as u32)?;
            Some(start..last)
        };
        let page = |(fingerprint, runs)| {
            Some(Page { fingerprint, entries: (0..runs).map(|_| run()).collect::<Option<_>>()? })
        };
        fingerprints.into_iter().zip(runs).map(page).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KIT: &[u8] = include_bytes!("../../tests/kits/format-1/kit.pdf");

    fn stored() -> Vec<u8> {
        let Ok(pdf) = super::super::pages::Pdf::new(KIT) else { panic!("the kit opens") };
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
            assert!(decode(&changed).is_err() && decode(&whole[..at]).is_err(), "{at}");
        }
    }
}
