//! Brings a record of format 1 up to date. Nothing here runs for any other record.
//!
//! Format 1 knew a face by a digest of its nodes, which cannot be turned into a digest of its
//! looks. So each old digest is swapped for the new one of a face that is known to be the same. One
//! that has no such face stays as it is, and so differs from every face of today.

mod digest;

use std::sync::{LazyLock, Mutex};

use punchboard_base::diagnostic::{Diagnostic, Diagnostics};
use punchboard_base::parallel::lock;
use punchboard_base::piece::Side;
use punchboard_scene::recolour;
use rustc_hash::{FxHashMap, FxHashSet};

use self::digest::NodeDigests;
use super::face_digests::draw_each;
use super::record::{FORMAT, Record, node_key, short};
use crate::draw::Painter;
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
    let items = record.items().map(|(_, item)| item.digests.as_flattened());
    let recorded: FxHashSet<u64> = items.flatten().copied().collect();
    let old_painter = LazyLock::new(|| {
        let mut painter = Painter::new(job.game.clone(), &mut Diagnostics::default());
        painter.keeps_filters_whole = true;
        painter
    });
    draw_each(
        job,
        &faces,
        &mut Diagnostics::default(),
        |piece, side, face| {
            let mut old = short(old_digests.of(face));
            // A large filter was one picture then, which takes far more memory to make.
            if !recorded.contains(&old)
                && recolour::has_picture(&face.nodes)
                && let Some(as_then) = old_painter.face(piece, side, &mut Diagnostics::default())
            {
                old = short(old_digests.of(&as_then));
            }
            lock(&translation).insert(old, short(job.painter.appearance(face)));
        },
    )?;
    translate(record, &lock(&translation));
    Ok(())
}

/// Upgrades a record through a newer kit's, which keeps a key to the old digest of each face.
///
/// A key is short, so the same copy of the same item is asked first, and any other face only if
/// that one has another key, as when rows have moved.
pub fn upgrade_by_kit(record: &mut Record, newer: &Record) {
    let mut digest_by_key = FxHashMap::default();
    let mut newer_items = FxHashMap::default();
    for (component, item) in newer.items() {
        let keys = item.node_keys.as_flattened().iter().copied();
        digest_by_key.extend(keys.zip(item.digests.as_flattened().iter().copied()));
        newer_items.insert((&component.id, &item.id), item);
    }

    let mut translation = Translation::default();
    for (component, old) in record.items() {
        let namesake = newer_items.get(&(&component.id, &old.id));
        for (copy, digests) in (1..).zip(&old.digests) {
            for (side, &digest) in digests.iter().enumerate() {
                let key = node_key(digest);
                let new_digest = match namesake {
                    Some(new) if new.node_keys_of(copy)[side] == key => {
                        Some(new.digests_of(copy)[side])
                    }
                    _ => digest_by_key.get(&key).copied(),
                };
                if let Some(new_digest) = new_digest
                    && digest != 0
                {
                    translation.insert(digest, new_digest);
                }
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
