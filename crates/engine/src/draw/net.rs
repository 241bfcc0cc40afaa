//! Draws a folded piece: its template on each panel, and its glue flaps.

use std::sync::Arc;

use minijinja::context;
use punchboard_base::diagnostic::Diagnostics;
use punchboard_base::outline::Outline;
use punchboard_base::piece::{PieceId, Side};
use punchboard_base::units::{Length, Point, Rect, mm};
use punchboard_game::{Net, Panel};
use punchboard_scene::geometry;
use punchboard_scene::node::{Drawing, Node, Rgb, Stroke};

use super::Painter;
use super::face::{DrawnFace, FaceArea};

const GLUE: Rgb = [238; 3];
const HATCH: Rgb = [170; 3];
const HATCH_GAP: Length = mm(2.0);
/// Most of a panel's edges are folds, which text may come nearer to than to a cut.
const PANEL_SAFE: Length = mm(1.0);

impl Painter {
    /// The art of one panel of a folded piece, upright.
    pub fn panel(
        &self,
        piece: PieceId,
        side: Side,
        index: usize,
        problems: &mut Diagnostics,
    ) -> Option<Arc<Drawing>> {
        let panel = self.game.item(piece).make.net.as_ref()?.panels.get(index)?;
        self.report_for_piece(
            &self.drawn_panel(piece, side, index, panel, 0)?,
            piece,
            problems,
        )
    }

    fn drawn_panel(
        &self,
        piece: PieceId,
        side: Side,
        index: usize,
        panel: &Panel,
        depth: usize,
    ) -> Option<DrawnFace> {
        let size = panel.rotation.apply(panel.area.size());
        let panel_fields = context! {
            name => panel.name.as_str(),
            index,
            width => size.w.rounded_mm(),
            height => size.h.rounded_mm(),
        };
        let face_area = FaceArea {
            outline: &Outline::rect(size),
            safe: self.game.component(piece).safe.min(PANEL_SAFE),
            depth,
        };
        Some(self.template(
            self.game.item(piece).make.template(side)?,
            piece,
            side,
            &[("panel", panel_fields)],
            &face_area,
        ))
    }

    pub(super) fn net(&self, piece: PieceId, side: Side, net: &Net, depth: usize) -> DrawnFace {
        let (width, bleed) = (
            self.game.item(piece).make.outline.size.w,
            self.game.component(piece).bleed,
        );
        let (mut bleeds, mut panels, mut problems) = (Vec::new(), Vec::new(), Vec::new());
        let mut whole = DrawnFace::default();
        let mut is_complete = true;
        for (index, panel) in net.panels.iter().enumerate() {
            let Some(drawn) = self.drawn_panel(piece, side, index, panel, depth) else {
                continue;
            };
            problems.extend(drawn.problems.iter().cloned());
            whole.reads_copy |= drawn.reads_copy;
            whole.shows_pieces |= drawn.shows_pieces;
            is_complete &= drawn.drawing.is_some();
            let Some(drawing) = drawn.drawing else {
                continue;
            };
            let (area, rotation) = match side {
                Side::Front => (panel.area, panel.rotation),
                Side::Back => (
                    Rect {
                        x: width - panel.area.right(),
                        ..panel.area
                    },
                    -panel.rotation,
                ),
            };
            let placement = geometry::turn_and_place(
                rotation.apply(area.size()).rect(),
                rotation,
                area.corner(),
            );
            let art = |area| {
                Node::clipped(
                    geometry::rect(area),
                    vec![Node::moved(placement, vec![Node::Shared(drawing.clone())])],
                )
            };
            // The wider art underneath also keeps white from showing between panels.
            bleeds.push(art(area.grown(bleed.max(mm(0.1)).max(panel.spill))));
            panels.push(art(area));
        }
        let flaps = net
            .glue
            .iter()
            .filter(|_| side == Side::Front)
            .filter_map(|flap| glue_flap(flap));
        let drawing = is_complete
            .then(|| Drawing::new(bleeds.into_iter().chain(flaps).chain(panels).collect()));
        DrawnFace {
            drawing,
            problems: problems.into(),
            is_slow: true,
            ..whole
        }
    }
}

/// A pale, hatched polygon.
fn glue_flap(corners: &[Point]) -> Option<Node> {
    let path = geometry::lines([corners])?;
    let bounds = path.bounds();
    let (left, top) = (mm(bounds.left().into()), mm(bounds.top().into()));
    let (w, h) = (mm(bounds.width().into()), mm(bounds.height().into()));
    let starts = (0..((w + h) / HATCH_GAP) as usize + 1).map(|step| left + HATCH_GAP * step as f64);
    let hatching =
        geometry::lines(starts.map(|x| [Point::new(x, top), Point::new(x - h, top + h)]))?;
    Some(Node::clipped(
        path.clone(),
        vec![
            Node::filled(path, GLUE),
            Node::stroked(hatching, Stroke::solid(HATCH, 0.12)),
        ],
    ))
}
