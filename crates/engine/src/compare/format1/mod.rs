//! Brings a record of format 1 up to date. Nothing here runs for any other record.
//!
//! Format 1 knew a face by a digest of its nodes, which cannot be turned into a digest of its looks. So each
//! old digest is swapped for the new one of a face that is known to be the same. One that has no such face
//! stays as it is, and so differs from every face of today.

mod digest;

use std::sync::Mutex;

use punchboard_base::diagnostic::{Diagnostic, Diagnostics};
use punchboard_base::parallel::lock;
use punchboard_base::piece::Side;
use rustc_hash::{FxHashMap, FxHashSet};

use self::digest::NodeDigests;
use super::face_digests::draw_each;
use super::record::{FORMAT, Record, short};
use crate::job::Job;

/// The new digest for each old one.
type Translation = FxHashMap<u64, u64>;

pub fn is_format_1(record: &Record) -> bool {
    record.format == 1
}

/// Upgrades a record through the game's faces, which are drawn and digested in both ways.
pub fn upgrade(record: &mut Record, job: &Job) -> Result<(), Diagnostic> {
    if !is_format_1(record) {
        return Ok(());
    }
    // The record may hold pieces that the job leaves out.
    let sides = job
        .game
        .pieces()
        .flat_map(|piece| [(piece, Side::Front), (piece, Side::Back)]);
    let faces: Vec<_> = sides.collect();
    let (old_digests, translation) = (NodeDigests::default(), Mutex::new(Translation::default()));
    draw_each(job, &faces, &mut Diagnostics::default(), |_, _, face| {
        let (old, new) = (old_digests.of(face), job.painter.appearance(face));
        lock(&translation).insert(short(old), short(new));
    })?;
    translate(record, &lock(&translation));
    Ok(())
}

/// Upgrades a record through a newer kit's: an item whose pages are the same in both has the same faces.
pub fn upgrade_by_pages(record: &mut Record, newer: &Record) {
    let fingerprints: FxHashSet<u64> = newer.pages.iter().map(|page| page.fingerprint).collect();
    let mut is_unchanged = vec![None; record.items().count()];
    for page in &record.pages {
        for at in page.items.iter().cloned().flatten() {
            let Some(known) = is_unchanged.get_mut(at as usize) else {
                break;
            };
            *known = Some(known.unwrap_or(true) && fingerprints.contains(&page.fingerprint));
        }
    }

    let newer_items: FxHashMap<_, _> = newer
        .items()
        .map(|(component, item)| ((&component.id, &item.id), item))
        .collect();
    let printed_sides = if record.has_backs() { 2 } else { 1 };
    let mut translation = Translation::default();
    for ((component, old), is_unchanged) in record.items().zip(is_unchanged) {
        if is_unchanged == Some(true)
            && let Some(new) = newer_items.get(&(&component.id, &old.id))
        {
            for copy in 1..=old.count.min(new.count) {
                let pairs = old.digests_of(copy).into_iter().zip(new.digests_of(copy));
                translation.extend(pairs.take(printed_sides));
            }
        }
    }
    translate(record, &translation);
}

fn translate(record: &mut Record, translation: &Translation) {
    let items = record
        .components
        .iter_mut()
        .flat_map(|component| &mut component.items);
    for digest in items.flat_map(|item| item.digests.as_flattened_mut()) {
        *digest = translation.get(digest).copied().unwrap_or(*digest);
    }
    record.format = FORMAT;
}
