//! Sorts a kit's pieces: into batches for the sheets, and into lots for the cover and the tick list.

use std::collections::BTreeMap;
use std::sync::Arc;

use punchboard_base::piece::PieceId;
use punchboard_game::{Game, Make};
use punchboard_impose::{Batch, Form, Part, Plan};
use rustc_hash::FxHashMap;

/// The printed pieces of one component.
#[derive(Default)]
pub struct Lot {
    pub total: usize,
    /// In the game's order; there is at least one.
    pub designs: Vec<Design>,
    /// The plan's sheets that hold them, in order.
    pub sheets: Vec<usize>,
}

/// The printed copies of one item.
pub struct Design {
    pub piece: PieceId,
    pub count: u32,
    /// The first part, if it is larger than the paper.
    pub part: Option<Box<Part>>,
}

impl Lot {
    pub fn first(&self) -> PieceId {
        self.designs[0].piece
    }

    /// At most `most` of its designs, evenly spread.
    pub fn sample(&self, most: usize) -> impl Iterator<Item = PieceId> {
        let count = most.min(self.designs.len());
        (0..count).map(move |i| self.designs[i * self.designs.len() / count].piece)
    }
}

/// Each component's pieces, parted by how they are cut.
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
            let (outline, seams, folds, slits) = (
                outline.clone(),
                seams.clone(),
                folds.to_vec(),
                slits.to_vec(),
            );
            let form = Form {
                outline,
                bleed: component.bleed,
                seams,
                folds,
                slits,
                two_sided: false,
            };
            batches.push(Batch {
                name: component.id.clone(),
                form: Arc::new(form),
                pieces: Vec::new(),
            });
        }
        Arc::make_mut(&mut batches[index].form).two_sided |= back.is_some();
        batches[index].pieces.extend(run);
    }
    batches
}

/// What the sheets really hold, in the game's order.
pub fn lots(plan: &Plan) -> Vec<Lot> {
    let mut lots: BTreeMap<u32, Lot> = BTreeMap::new();
    for (index, sheet) in plan.sheets.iter().enumerate() {
        for (piece, slot) in plan.contents(*sheet) {
            let (lot, part) = (
                lots.entry(piece.component).or_default(),
                slot.cutout.part.as_ref(),
            );
            if lot.sheets.last() != Some(&index) {
                lot.sheets.push(index);
            }
            if part.is_none_or(|part| part.number()[0] == 1) {
                lot.total += 1;
                lot.designs.push(Design {
                    piece,
                    count: 1,
                    part: part.cloned().map(Box::new),
                });
            }
        }
    }
    for Lot { designs, .. } in lots.values_mut() {
        designs.sort_by_key(|design| design.piece);
        designs.dedup_by(|later, first| {
            let same = later.piece.item == first.piece.item;
            first.count += u32::from(same);
            same
        });
        designs.shrink_to_fit();
    }
    lots.into_values().collect()
}
