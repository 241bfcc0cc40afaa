//! Sorts a kit's pieces: into batches for the sheets, and by component and item for the cover and
//! the tick list.

use std::collections::BTreeMap;
use std::sync::Arc;

use punchboard_base::limits;
use punchboard_base::piece::PieceId;
use punchboard_game::{Game, Make};
use punchboard_impose::{Batch, Part, PieceGeometry, Plan};
use rustc_hash::FxHashMap;

/// The printed pieces of one component.
#[derive(Default)]
pub struct PrintedComponent {
    pub total: usize,
    /// The items, in the game's order. There is at least one.
    pub items: Vec<PrintedItem>,
    /// The plan's sheets that hold them, in order.
    pub sheets: Vec<usize>,
}

/// The printed copies of one item.
pub struct PrintedItem {
    pub piece: PieceId,
    pub count: u32,
    /// The first part, if it is larger than the paper.
    pub part: Option<Box<Part>>,
}

impl PrintedComponent {
    pub fn first(&self) -> PieceId {
        self.items[0].piece
    }

    /// At most `most` of its items, evenly spread.
    pub fn sample(&self, most: usize) -> impl Iterator<Item = PieceId> {
        let count = most.min(self.items.len());
        (0..count).map(move |i| self.items[i * self.items.len() / count].piece)
    }
}

/// So many sets of the pieces, one after another, with each item's copies counted on through them.
pub fn sets(game: &Game, pieces: &[PieceId], sets: u32) -> Result<Vec<PieceId>, String> {
    if pieces.len() * sets as usize > limits::PARTS {
        let most = limits::PARTS / pieces.len();
        return Err(format!(
            "{sets} sets are more than {} pieces; use `--copies {most}` or fewer",
            limits::PARTS
        ));
    }
    let in_set = |set: u32| {
        pieces.iter().map(move |piece| PieceId {
            copy: piece.copy + set * game.item(*piece).count,
            ..*piece
        })
    };
    Ok((0..sets).flat_map(in_set).collect())
}

/// The game's own piece that a piece of any set is drawn as.
pub fn within_set(game: &Game, piece: PieceId) -> PieceId {
    PieceId {
        copy: (piece.copy - 1) % game.item(piece).count + 1,
        ..piece
    }
}

/// Each component's pieces, in one batch for each way that they are cut.
pub fn batches(game: &Game, pieces: &[PieceId]) -> Vec<Batch> {
    let mut batches: Vec<Batch> = Vec::new();
    let mut known = FxHashMap::default();
    let make = |piece: &PieceId| &game.item(*piece).make;
    for run in pieces.chunk_by(|a, b| a.component == b.component && Arc::ptr_eq(make(a), make(b))) {
        let (component, make) = (game.component(run[0]), make(&run[0]));
        let (folds, slits) = make
            .net
            .as_ref()
            .map_or((&[][..], &[][..]), |net| (&net.folds, &net.slits));
        let Make {
            outline,
            seams,
            back,
            ..
        } = &**make;
        let key = (
            run[0].component,
            format!("{outline:?}{seams:?}{folds:?}{slits:?}"),
        );
        let index = *known.entry(key).or_insert(batches.len());
        if index == batches.len() {
            let geometry = PieceGeometry {
                outline: outline.clone(),
                bleed: component.bleed,
                seams: seams.clone(),
                folds: folds.to_vec(),
                slits: slits.to_vec(),
                two_sided: false,
            };
            batches.push(Batch {
                name: component.id.clone(),
                geometry: Arc::new(geometry),
                pieces: Vec::new(),
            });
        }
        Arc::make_mut(&mut batches[index].geometry).two_sided |= back.is_some();
        batches[index].pieces.extend(run);
    }
    batches
}

/// What the sheets really hold, in the game's order.
pub fn components(plan: &Plan, game: &Game) -> Vec<PrintedComponent> {
    let mut components: BTreeMap<u32, PrintedComponent> = BTreeMap::new();
    for (index, sheet) in plan.sheets.iter().enumerate() {
        for (piece, slot) in plan.contents(*sheet) {
            let printed = components.entry(piece.component).or_default();
            let part = slot.cutout.part.as_ref();
            if printed.sheets.last() != Some(&index) {
                printed.sheets.push(index);
            }
            if part.is_none_or(|part| part.number()[0] == 1) {
                printed.total += 1;
                printed.items.push(PrintedItem {
                    piece: within_set(game, piece),
                    count: 1,
                    part: part.cloned().map(Box::new),
                });
            }
        }
    }
    for PrintedComponent { items, .. } in components.values_mut() {
        items.sort_by_key(|item| item.piece);
        items.dedup_by(|later, first| {
            let same = later.piece.item == first.piece.item;
            first.count += u32::from(same);
            same
        });
        items.shrink_to_fit();
    }
    components.into_values().collect()
}
