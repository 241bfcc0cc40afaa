//! Small pieces ganged on sheets of thick board, with one die line for each sheet.

use std::io::{self, Write};
use std::sync::Arc;

use punchboard_base::diagnostic::{Diagnostics, suggest};
use punchboard_base::piece::{PieceId, Side};
use punchboard_base::units::{Length, Point, Size};
use punchboard_impose::{Plan, Print, Sheet, Sides, Slot};
use punchboard_render::pdf::press::{DieLine, FormStore, PressPage};
use punchboard_scene::geometry;
use punchboard_scene::node::{Drawing, Node};

use super::{DIE_SHOWN, ShopExporter};
use crate::export::art::Art;
use crate::export::once::Once;
use crate::export::preset::Punchboard;
use crate::export::tts::is_card;
use crate::job::Job;
use crate::kit::{batches, in_slot};

/// Prepared faces that are kept in case the next sheet has them too.
const KEPT_FACES: usize = 256;

pub struct Punchboards {
    plan: Plan,
    print: Print,
    /// The pages that each sheet gets, in order.
    pub sides: Vec<Side>,
    /// Whole components, in the game's order.
    pub pieces: Vec<PieceId>,
}

impl Punchboards {
    /// None if no component goes on a punchboard. The error says what to change in the preset.
    pub fn plan(
        exporter: &ShopExporter,
        board: &Punchboard,
        job: &Job,
    ) -> Result<Option<Self>, String> {
        let ids = || job.game.components.iter().map(|component| &*component.id);
        if let Some(id) = board
            .components
            .iter()
            .flatten()
            .find(|id| ids().all(|known| known != *id))
        {
            return Err(format!(
                "the game has no component `{id}`; {}",
                suggest(id, ids()).unwrap_or_default()
            ));
        }
        let is_small = |piece: &PieceId| {
            let make = &job.game.item(*piece).make;
            !is_card(make)
                && make.net.is_none()
                && make
                    .outline
                    .size
                    .w
                    .max(make.outline.size.h)
                    .fits(board.largest)
        };
        let components = job.pieces.chunk_by(|a, b| a.component == b.component);
        let ganged = components.filter(|pieces| match &board.components {
            Some(ids) => ids.contains(&job.game.component(pieces[0]).id),
            None => pieces.iter().all(is_small),
        });
        let pieces: Vec<_> = ganged.flatten().copied().collect();
        if pieces.is_empty() {
            return Ok(None);
        }

        let is_wide = board.size.w > board.size.h;
        let print = Print {
            paper: board.size,
            margin: board.edge.0,
            gap: Size::new(board.gap.0, board.gap.0),
            // A press sheet is turned from side to side.
            sides: if is_wide { Sides::Short } else { Sides::Long },
            ..Print::default()
        };
        let bleed = |piece| exporter.preset.bleed(job.game.component(piece));
        let mut batches = batches(&job.game, &pieces);
        for batch in &mut batches {
            Arc::make_mut(&mut batch.geometry).bleed = bleed(batch.pieces[0]);
        }
        let plan = Plan::new(&batches, &print)?;
        for (piece, slot) in plan.sheets.iter().flat_map(|sheet| plan.contents(*sheet)) {
            let (id, make) = (&job.game.component(piece).id, &job.game.item(piece).make);
            if make.net.is_some() {
                return Err(format!("{id} has folds; leave it out of `components`"));
            }
            if slot.cutout.part.is_some() || !bleed(piece).fits(slot.cutout.bleed) {
                return Err(format!(
                    "{id} does not fit a sheet of {} with its bleed; make `size` larger, or leave it off",
                    board.size
                ));
            }
        }
        Ok(Some(Self {
            plan,
            print,
            sides: exporter.sides(job, &pieces),
            pieces,
        }))
    }

    pub fn sheet_count(&self) -> usize {
        self.plan.sheets.len()
    }

    pub fn page_count(&self) -> usize {
        self.sheet_count() * self.sides.len()
    }

    pub fn size(&self) -> Size {
        self.print.paper
    }

    pub fn write(
        &self,
        out: &mut dyn Write,
        exporter: &ShopExporter,
        job: &Job,
        problems: &mut Diagnostics,
    ) -> io::Result<()> {
        let prepared = Once::with_room(KEPT_FACES);
        let page = |index: usize, forms: &FormStore, problems: &mut Diagnostics| {
            let (sheet, side) = (
                self.plan.sheets[index / self.sides.len()],
                self.sides[index % self.sides.len()],
            );
            let (mut nodes, mut die_lines) = (Vec::new(), Vec::new());
            for (piece, slot) in self.slots(sheet, side) {
                let art = Art::with_margins(job, &exporter.preset, piece, side, problems);
                let prepare = || {
                    exporter
                        .prepare(&art)
                        .map(|(nodes, is_extended)| (Drawing::new(nodes), is_extended))
                };
                if let Some((face, is_extended)) = problems.ok(prepared.get(art.digest(), prepare))
                {
                    problems.extend(is_extended.then(|| art.short_of_bleed(job, piece)));
                    nodes.push(in_slot(vec![Node::Shared(face)], side, &slot));
                }
                let place = geometry::turn_and_place(
                    slot.source,
                    slot.rotation,
                    Point::new(slot.area.x, slot.area.y),
                );
                let cut = geometry::outline(&art.outline, Length::ZERO).transform(place);
                let named = exporter.shop.die_line.clone().zip(cut);
                die_lines.extend(named.map(|(name, path)| DieLine {
                    name,
                    shown: DIE_SHOWN,
                    path,
                }));
            }
            job.progress.step().map_err(io::Error::other)?;
            Ok(PressPage {
                trim: self.size(),
                bleed: exporter.preset.usual_bleed(),
                art: forms.add(&nodes),
                die_lines,
            })
        };
        let title = format!("{}: punchboards", job.game.about.title);
        exporter
            .press
            .write(out, &title, self.page_count(), page, problems)
    }

    fn slots(&self, sheet: Sheet, side: Side) -> impl Iterator<Item = (PieceId, Slot)> {
        let layout = &self.plan.layouts[sheet.layout];
        self.plan
            .contents(sheet)
            .filter_map(move |(piece, slot)| match side {
                Side::Front => Some((piece, slot.clone())),
                Side::Back => Some((piece, layout.back(slot, &self.print)?)),
            })
    }
}
