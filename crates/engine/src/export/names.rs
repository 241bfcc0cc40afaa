//! Names for exported files that differ from each other on every file system.
//!
//! Windows and macOS take `M` and `m` for one name. Among ids that differ only in case, each one
//! that has a capital therefore gets a suffix. It depends on that id alone, and not on the order of
//! the rows or on `--only`.

use punchboard_base::digest::Digest;
use punchboard_base::piece::{PieceId, Side};
use punchboard_game::Game;
use rustc_hash::FxHashSet;

use crate::output::{avoid_device_name, escape_id};

/// The file that lies among the folders of a PNG export.
pub const QUANTITIES: &str = "quantities.csv";

pub struct FileNames<'g> {
    game: &'g Game,
    /// The component ids that several components have, once case is ignored.
    twin_components: FxHashSet<String>,
    /// The same for the items of each component.
    twin_items: Vec<FxHashSet<String>>,
}

impl<'g> FileNames<'g> {
    pub fn new(game: &'g Game) -> Self {
        let components = game.components.iter();
        Self {
            game,
            twin_components: twins(components.clone().map(|component| &*component.id)),
            twin_items: components
                .map(|component| twins(component.items.iter().map(|item| &*item.id)))
                .collect(),
        }
    }

    /// The name of a piece's component, for a folder or for a file without its extension.
    pub fn component(&self, piece: PieceId) -> String {
        let name = distinct_name(&self.game.component(piece).id, &self.twin_components);
        if name.eq_ignore_ascii_case(QUANTITIES) {
            return format!("{name}~");
        }
        avoid_device_name(name)
    }

    /// `COMPONENT/ITEM-SIDE`.
    pub fn face(&self, piece: PieceId, side: Side) -> String {
        let twins = &self.twin_items[piece.component as usize];
        let item = distinct_name(&self.game.item(piece).id, twins);
        let file = avoid_device_name(format!("{item}-{}", side.name()));
        format!("{}/{file}", self.component(piece))
    }
}

/// Going through upper case also joins letters that have two small forms, such as σ and ς.
fn without_case(id: &str) -> String {
    id.to_uppercase().to_lowercase()
}

fn twins<'i>(ids: impl Iterator<Item = &'i str>) -> FxHashSet<String> {
    let mut seen = FxHashSet::default();
    ids.map(without_case)
        .filter(|id| !seen.insert(id.clone()))
        .collect()
}

fn distinct_name(id: &str, twins: &FxHashSet<String>) -> String {
    let (name, caseless) = (escape_id(id), without_case(id));
    if caseless == id || !twins.contains(&caseless) {
        return name;
    }
    format!("{name}~{:08x}", Digest::of(id.as_bytes()).0 as u32)
}
