//! Draws one side of a piece, and each distinct side once.

use std::sync::Arc;

use minijinja::Value;
use punchboard_base::diagnostic::{Diagnostic, Diagnostics};
use punchboard_base::digest::Digest;
use punchboard_base::files::is_picture;
use punchboard_base::outline::{Outline, Shape};
use punchboard_base::piece::{PieceId, Side};
use punchboard_base::units::{Length, Point, Rotation, Size};
use punchboard_game::{FileRef, Scope};
use punchboard_scene::figure::Figure;
use punchboard_scene::geometry;
use punchboard_scene::node::{Drawing, Group, Node, WHITE};
use punchboard_scene::shaping::Typesetter;

use super::svg::{Svg, Target};
use super::{Painter, preflight};

/// A face that takes more bytes than this is written once and named, even if a sheet has it only
/// once.
const SHARED_FACE_BYTES: usize = 6000;
/// A template that gives more bytes than this is slow enough to cache.
const SLOW_TEMPLATE_BYTES: usize = 3000;
/// The bytes that one remembered digest takes.
const SOURCE_COST: usize = 64;

/// A drawn face, whose problems do not name a piece yet.
#[derive(Clone, Default)]
pub(super) struct DrawnFace {
    pub drawing: Option<Arc<Drawing>>,
    pub problems: Arc<[Diagnostic]>,
    /// The digest of the template's output.
    pub source: Digest,
    pub reads_copy: bool,
    /// Whether other pieces are in it, so that it matters how deep it lies in other pictures.
    pub shows_pieces: bool,
    pub is_slow: bool,
}

/// The area that a template is drawn on.
pub(super) struct FaceArea<'a> {
    pub outline: &'a Outline,
    pub safe: Length,
    /// How many pictures it lies inside.
    pub depth: usize,
}

impl Painter {
    /// The game's fonts, to set text in.
    pub fn typesetter(&self) -> &Typesetter {
        &self.typesetter
    }

    /// One side of a piece, not cut out: the trim box starts at the origin, and the art may run
    /// past it.
    ///
    /// The preflight checks run on it. There is none for a side without a template, or if it cannot
    /// be drawn.
    pub fn face(
        &self,
        piece: PieceId,
        side: Side,
        problems: &mut Diagnostics,
    ) -> Option<Arc<Drawing>> {
        self.report_for_piece(&self.drawn(piece, side, 0)?, piece, problems)
    }

    /// One side of a piece as another template draws it, upright.
    pub fn face_from(
        &self,
        template: &FileRef,
        piece: PieceId,
        side: Side,
        problems: &mut Diagnostics,
    ) -> Option<Arc<Drawing>> {
        let face_area = FaceArea {
            outline: &self.game.item(piece).make.upright(side),
            safe: self.game.component(piece).safe,
            depth: 0,
        };
        let drawn = self.template(template, piece, side, &[], &face_area);
        self.report_for_piece(&drawn, piece, problems)
    }

    /// A face for a sheet: shared if it recurs, and otherwise plain nodes, which take fewer bytes.
    ///
    /// `is_repeated` says that several sets are printed. `observe` sees the whole drawing first.
    pub fn face_node(
        &self,
        piece: PieceId,
        side: Side,
        is_repeated: bool,
        observe: impl FnOnce(&Drawing),
        problems: &mut Diagnostics,
    ) -> Option<Node> {
        let mut drawn = self.drawn(piece, side, 0)?;
        let drawing = self.report_for_piece(&drawn, piece, problems)?;
        let neighbour = PieceId {
            item: piece.item.checked_sub(1).unwrap_or(1),
            copy: 1,
            ..piece
        };
        let recurs = is_repeated
            || drawing.weight > SHARED_FACE_BYTES
            || (self.game.item(piece).count > 1 && !drawn.reads_copy)
            || self.source(neighbour, side) == Some(drawn.source);
        observe(&drawing);
        if recurs {
            return Some(Node::Shared(drawing));
        }
        drawn.drawing = None;
        let nodes =
            Arc::try_unwrap(drawing).map_or_else(|kept| kept.nodes.clone(), |own| own.nodes);
        Some(Group::of(nodes).into())
    }

    /// The digest of what a piece's template gives, if there is such a piece.
    fn source(&self, piece: PieceId, side: Side) -> Option<Digest> {
        let make = &self
            .game
            .component(piece)
            .items
            .get(piece.item as usize)?
            .make;
        let template = make.template(side).filter(|_| make.net.is_none())?;
        if is_picture(&template.path) {
            return None;
        }
        self.sources.get(self.key(piece, side, None)).or_else(|| {
            let rendered = self
                .game
                .render(
                    template,
                    &Scope {
                        face: Some((piece, side)),
                        extra: &[],
                    },
                )
                .ok()?;
            Some(Digest::of(rendered.text.as_bytes()))
        })
    }

    /// One side of a piece, upright, on white and cut to its outline.
    pub fn cut_out(
        &self,
        piece: PieceId,
        side: Side,
        problems: &mut Diagnostics,
    ) -> Option<Figure> {
        self.cut_out_at(piece, side, 0, problems)
    }

    pub(super) fn cut_out_at(
        &self,
        piece: PieceId,
        side: Side,
        depth: usize,
        problems: &mut Diagnostics,
    ) -> Option<Figure> {
        let face = self.report_for_piece(&self.drawn(piece, side, depth)?, piece, problems)?;
        let make = &self.game.item(piece).make;
        let (face, outline) = (
            turned(face, make.outline.size, -make.rotation_of(side)),
            make.upright(side),
        );
        let paper = Node::filled(geometry::rect(outline.size.rect()), WHITE);
        let cut = Node::clipped(
            geometry::outline(&outline, Length::ZERO),
            vec![paper, Node::Shared(face)],
        );
        Some(Figure {
            size: outline.size,
            drawing: Arc::new(Drawing {
                is_piece: true,
                ..Drawing::of(vec![cut])
            }),
        })
    }

    /// Whether other copies of the item may look different on that side.
    pub fn varies_by_copy(&self, piece: PieceId, side: Side) -> bool {
        self.drawn(piece, side, 0)
            .is_some_and(|drawn| drawn.reads_copy)
    }

    /// Reports the face's problems, naming the piece, and gives its drawing.
    pub(super) fn report_for_piece(
        &self,
        drawn: &DrawnFace,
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

    fn drawn(&self, piece: PieceId, side: Side, depth: usize) -> Option<DrawnFace> {
        let item = self.game.item(piece);
        let template = item.make.template(side)?;
        let known = |depth| self.faces.get(self.key(piece, side, depth));
        if let Some(drawn) = known(None).or_else(|| known(Some(depth))) {
            return Some(drawn);
        }
        let drawn = match &item.make.net {
            Some(net) => self.net(piece, side, net, depth),
            None => {
                let face_area = FaceArea {
                    outline: &item.make.upright(side),
                    safe: self.game.component(piece).safe,
                    depth,
                };
                let mut drawn = self.template(template, piece, side, &[], &face_area);
                let lay =
                    |drawing| turned(drawing, face_area.outline.size, item.make.rotation_of(side));
                drawn.drawing = drawn.drawing.map(lay);
                drawn
            }
        };
        if piece.copy == 1 && drawn.source != Digest::default() {
            self.sources
                .put(self.key(piece, side, None), drawn.source, SOURCE_COST);
        }
        if !drawn.reads_copy && (item.count > 1 || depth > 0 || drawn.is_slow) {
            self.faces.put(
                self.key(piece, side, drawn.shows_pieces.then_some(depth)),
                drawn.clone(),
                drawn.cost(),
            );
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
        face_area: &FaceArea,
    ) -> DrawnFace {
        let scope = Scope {
            face: Some((piece, side)),
            extra,
        };
        let mut problems = Diagnostics::default();
        let rendered = match is_picture(&file.path) {
            true => {
                let bleed = self.game.component(piece).bleed;
                Ok((
                    self.picture_template(file, face_area.outline.size, bleed, &mut problems),
                    false,
                ))
            }
            false => self
                .game
                .render(file, &scope)
                .map(|done| (done.text, done.reads_copy)),
        };
        let (text, reads_copy) = match rendered {
            Ok(rendered) => rendered,
            Err(problem) => {
                return DrawnFace {
                    problems: [problem].into(),
                    ..DrawnFace::default()
                };
            }
        };
        let (source, trim) = (Digest::of(text.as_bytes()), face_area.outline.size);
        let shows_pieces = text.contains("piece:");
        let depth = if shows_pieces { face_area.depth } else { 0 };
        let bleed = self.game.component(piece).bleed;
        // A face that shows another piece is cached for this painter only, because that piece may
        // differ in the next reading of the game.
        let nesting = if shows_pieces {
            [self.generation, depth as u32]
        } else {
            [0; 2]
        };
        let key = source
            .and(&face_area.setting(bleed, nesting))
            .and(file.path.as_bytes());
        if let Some(drawn) = self.faces.get(key) {
            return DrawnFace {
                reads_copy,
                ..drawn
            };
        }
        let target = Target::Piece { trim, bleed };
        let svg = Svg {
            text: &text,
            file,
            target,
            depth,
            is_template: true,
            shows_pieces,
        };
        let drawing = self.draw(&svg, &mut problems).map(|(nodes, _)| {
            preflight::check(&nodes, face_area.outline, face_area.safe, &mut problems);
            Drawing::new(nodes)
        });
        if drawing.is_none() {
            problems = self.game.trace_markup(problems, file, &scope);
        }
        let is_slow = text.len() > SLOW_TEMPLATE_BYTES;
        let drawn = DrawnFace {
            drawing,
            problems: problems.list().into(),
            source,
            reads_copy,
            shows_pieces,
            is_slow,
        };
        // Quick faces are cached only when they recur, so a large deck does not fill the cache.
        if is_slow || self.faces.recurs(key) {
            self.faces.put(key, drawn.clone(), drawn.cost());
        }
        drawn
    }

    /// The cache key of one side of an item.
    fn key(&self, piece: PieceId, side: Side, depth: Option<usize>) -> Digest {
        let depth = depth.map_or(0, |depth| depth as u32 + 1);
        let place = [
            self.generation,
            piece.component,
            piece.item,
            side as u32,
            depth,
        ];
        Digest::of(place.map(u32::to_le_bytes).as_flattened())
    }
}

/// A face of this size once it is turned, with its trim box at the origin again.
pub fn turned(face: Arc<Drawing>, size: Size, rotation: Rotation) -> Arc<Drawing> {
    if rotation == Rotation::R0 {
        return face;
    }
    let turn = geometry::turn_and_place(size.rect(), rotation, Point::default());
    Drawing::new(vec![Node::moved(turn, vec![Node::Shared(face)])])
}

impl FaceArea<'_> {
    /// All that decides how a template's output is drawn and checked here.
    fn setting(&self, bleed: Length, nesting: [u32; 2]) -> Vec<u8> {
        let Outline { shape, size } = self.outline;
        let radius = if let Shape::Rect { radius } = shape {
            *radius
        } else {
            Length::ZERO
        };
        let rings = match shape {
            Shape::Drawn(rings) => rings.digest(),
            _ => Digest::default(),
        };
        let lengths =
            [size.w, size.h, radius, self.safe, bleed].map(|length| length.to_mm().to_le_bytes());
        [
            lengths.as_flattened(),
            nesting.map(u32::to_le_bytes).as_flattened(),
            shape.name().as_bytes(),
            &rings.bytes(),
        ]
        .concat()
    }
}

impl DrawnFace {
    /// About how much memory it holds.
    fn cost(&self) -> usize {
        4000 + self.drawing.as_ref().map_or(0, |drawing| drawing.memory)
    }
}
