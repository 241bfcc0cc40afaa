//! Draws one side of a piece, and each distinct side once.

use std::sync::Arc;

use minijinja::Value;

use super::scene::{Drawing, Group, Node, WHITE};
use super::svg::{Svg, Target};
use super::{Figure, Painter, geometry, preflight};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::digest::Digest;
use crate::game::{FileRef, PieceId, Rendered, Scope, Side};
use crate::outline::Outline;
use crate::units::Length;

/// A face that takes more bytes than this is written once and named, even if a sheet has it only once.
const HEAVY: usize = 6000;

/// A drawn face, with its problems not yet put down to any piece.
#[derive(Clone)]
pub(super) struct Drawn {
    pub drawing: Option<Arc<Drawing>>,
    pub problems: Arc<[Diagnostic]>,
    /// The digest of the template's output.
    pub source: Digest,
    pub reads_copy: bool,
}

/// What a template is drawn on.
pub(super) struct Ground<'a> {
    pub outline: &'a Outline,
    pub safe: Length,
    pub depth: usize,
}

impl Painter<'_> {
    /// One side of a piece, not cut out: the trim box starts at the origin, and the art may run past it.
    ///
    /// The preflight checks run on it. There is none for a side without a template, or if it cannot be drawn.
    pub fn face(&self, piece: PieceId, side: Side, problems: &mut Diagnostics) -> Option<Arc<Drawing>> {
        self.blame(&self.drawn(piece, side, 0)?, piece, problems)
    }

    /// A face for a sheet: shared if it recurs, and otherwise plain nodes, which take fewer bytes.
    pub fn face_node(&self, piece: PieceId, side: Side, problems: &mut Diagnostics) -> Option<Node> {
        let drawn = self.drawn(piece, side, 0)?;
        let drawing = self.blame(&drawn, piece, problems)?;
        let is_twin = |item: u32| {
            let other = PieceId { item, copy: 1, ..piece };
            let template = self.game.component(piece).items.get(item as usize)?.make.template(side)?;
            let rendered =
                self.game.render(template, &Scope { face: Some((other, side)), extra: &[] }).ok()?;
            Some(Digest::of(rendered.text.as_bytes()) == drawn.source)
        };
        let recurs = drawing.weight > HEAVY
            || (self.game.item(piece).count > 1 && !drawn.reads_copy)
            || is_twin(piece.item.checked_sub(1).unwrap_or(1)) == Some(true);
        Some(if recurs { Node::Shared(drawing) } else { Group::of(drawing.nodes.clone()).into() })
    }

    /// One side of a piece, on white and cut to its outline.
    pub fn cut_out(&self, piece: PieceId, side: Side, problems: &mut Diagnostics) -> Option<Figure> {
        self.cut_out_at(piece, side, 0, problems)
    }

    pub(super) fn cut_out_at(
        &self,
        piece: PieceId,
        side: Side,
        depth: usize,
        problems: &mut Diagnostics,
    ) -> Option<Figure> {
        let face = self.blame(&self.drawn(piece, side, depth)?, piece, problems)?;
        let outline = self.game.item(piece).make.outline_of(side);
        let paper = Node::filled(geometry::rect(outline.size.rect()), WHITE);
        let cut = Node::clipped(geometry::outline(&outline, Length::ZERO), vec![paper, Node::Shared(face)]);
        Some(Figure {
            size: outline.size,
            drawing: Arc::new(Drawing { is_piece: true, ..Drawing::of(vec![cut]) }),
        })
    }

    /// Whether other copies of the item may look different on that side.
    pub fn varies_by_copy(&self, piece: PieceId, side: Side) -> bool {
        self.drawn(piece, side, 0).is_some_and(|drawn| drawn.reads_copy)
    }

    /// The drawing, with its problems reported in the piece's name.
    pub(super) fn blame(
        &self,
        drawn: &Drawn,
        piece: PieceId,
        problems: &mut Diagnostics,
    ) -> Option<Arc<Drawing>> {
        let (component, item) = (&self.game.component(piece).id, &self.game.item(piece).id);
        let named = |problem: &Diagnostic| match problem.0.pieces.is_empty() {
            true => problem.clone().piece(component, item),
            false => problem.clone(),
        };
        problems.extend(drawn.problems.iter().map(named));
        drawn.drawing.clone()
    }

    fn drawn(&self, piece: PieceId, side: Side, depth: usize) -> Option<Drawn> {
        let item = self.game.item(piece);
        let template = item.make.template(side)?;
        let key = Digest::of(
            [piece.component, piece.item, side as u32, depth as u32].map(u32::to_le_bytes).as_flattened(),
        );
        let is_repeated = item.count > 1 || depth > 0;
        if let Some(drawn) = is_repeated.then(|| self.faces.get(key)).flatten() {
            return Some(drawn);
        }
        let drawn = match &item.make.net {
            Some(net) => self.net(piece, side, net, depth),
            None => {
                let ground =
                    Ground { outline: &item.make.outline, safe: self.game.component(piece).safe, depth };
                self.template(template, piece, side, &[], &ground)
            }
        };
        if is_repeated && !drawn.reads_copy {
            self.faces.put(key, drawn.clone(), drawn.cost());
        }
        Some(drawn)
    }

    /// A piece's template, drawn and checked unless another piece's came out the same.
    pub(super) fn template(
        &self,
        file: &FileRef,
        piece: PieceId,
        side: Side,
        extra: &[(&'static str, Value)],
        ground: &Ground,
    ) -> Drawn {
        let Rendered { text, reads_copy, .. } =
            match self.game.render(file, &Scope { face: Some((piece, side)), extra }) {
                Ok(rendered) => rendered,
                Err(problem) => {
                    return Drawn {
                        drawing: None,
                        problems: [problem].into(),
                        source: Digest::default(),
                        reads_copy: false,
                    };
                }
            };
        let (source, trim) = (Digest::of(text.as_bytes()), ground.outline.size);
        let setting = [piece.component.into(), ground.depth as f64, trim.w.to_mm(), trim.h.to_mm()];
        let key = source.and(setting.map(f64::to_le_bytes).as_flattened()).and(file.path.as_bytes());
        if let Some(drawn) = self.faces.get(key) {
            return Drawn { reads_copy, ..drawn };
        }
        let mut problems = Diagnostics::default();
        let target = Target::Piece { trim, bleed: self.game.component(piece).bleed };
        let svg = Svg { text: &text, file, target, depth: ground.depth, is_template: true };
        let drawing = self.draw(&svg, &mut problems).map(|(nodes, _)| {
            preflight::check(&nodes, ground.outline, ground.safe, &mut problems);
            Drawing::new(nodes)
        });
        let drawn = Drawn { drawing, problems: problems.list().into(), source, reads_copy };
        self.faces.put(key, drawn.clone(), drawn.cost());
        drawn
    }
}

impl Drawn {
    /// About how much memory it holds.
    fn cost(&self) -> usize {
        4000 + self.drawing.as_ref().map_or(0, |drawing| drawing.held)
    }
}
