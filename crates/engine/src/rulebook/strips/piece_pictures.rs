//! Pieces as the component list pictures them: folded, in a fan, and with a shadow.

use punchboard_base::colour::mix;
use punchboard_base::outline::Outline;
use punchboard_base::piece::{PieceId, Side};
use punchboard_base::units::{Length, Point, Size};
use punchboard_game::Panel;
use punchboard_layout::block::Block;
use punchboard_layout::fan::Fan;
use punchboard_layout::shadow::Shadow;
use punchboard_scene::figure::Figure;
use punchboard_scene::geometry;
use punchboard_scene::node::{BLACK, Brush, Drawing, Group, Node, Transform};

use super::StripBuilder;

const FANNED: usize = 5;

impl StripBuilder<'_> {
    /// A piece as it looks once it is assembled, and its outline. A folded one is a cube, or else
    /// its first outer panel.
    pub(super) fn piece_picture(&mut self, piece: PieceId) -> Option<(Figure, Outline)> {
        let (component, item) = (
            self.painter.game.component(piece),
            self.painter.game.item(piece),
        );
        let make = &item.make;
        let side = if make.net.is_some() {
            Side::Front
        } else {
            component.telling_side(item)
        };
        let flat = self.painter.cut_out(piece, side, self.problems)?;
        let outer = make
            .net
            .iter()
            .flat_map(|net| &net.panels)
            .filter(|panel| panel.outside);
        let faces: Vec<_> = outer.map(|panel| upright(&flat, panel)).collect();
        let Some(first) = faces.first() else {
            return Some((flat, make.upright(side)));
        };
        let is_side = |length: Length| (length - first.size.w).abs().fits(Length::ZERO);
        let is_cube = faces.len() == 6
            && faces
                .iter()
                .all(|face| is_side(face.size.w) && is_side(face.size.h));
        Some(if is_cube {
            cube(&faces)
        } else {
            (first.clone(), Outline::rect(first.size))
        })
    }

    /// A few designs from all through a deck, spread like a hand of cards.
    pub(super) fn fan(&mut self, designs: &[PieceId]) -> Figure {
        let em = self.design.em;
        let size = Size::new(em * 13.0, em * 6.5);
        let count = FANNED.min(designs.len());
        let mut cards = Vec::new();
        for i in 0..count {
            let Some((figure, outline)) = self.piece_picture(designs[i * designs.len() / count])
            else {
                continue;
            };
            let scale = figure.size.scale_to_fit(Size::new(em * 5.0, em * 5.4));
            cards.push(self.with_shadow(&figure, &outline, scale.min(1.0)));
        }
        let fan = Fan {
            centre: Point::new(size.w / 2.0, size.h / 2.0 - em * 0.3),
            step: em * 1.8,
            drop: em * 0.12,
            degrees: 7.0,
        };
        Block::new(size, fan.spread(cards)).into_figure()
    }

    /// A piece at `scale`, with an edge and a shadow that set it off from the panel.
    pub(super) fn with_shadow(&self, figure: &Figure, outline: &Outline, scale: f64) -> Block {
        let (design, em) = (self.design, self.design.em);
        let shade = mix(design.tint, design.text_colour, 0.3);
        let shadow = Shadow {
            brush: Brush::solid(shade),
            drop: em * 0.1,
            edge_colour: shade,
            edge_width: em * 0.03,
        };
        shadow.under(Some(figure.node()), outline, scale)
    }
}

/// One panel of a net, the way up that it was drawn.
fn upright(flat: &Figure, panel: &Panel) -> Figure {
    let (back, size) = (-panel.rotation, panel.rotation.apply(panel.area.size()));
    let turned = Node::moved(
        geometry::turn_and_place(panel.area, back, Point::default()),
        vec![flat.node()],
    );
    Figure {
        size,
        drawing: Drawing::new(vec![Node::clipped(
            geometry::rect(size.rect()),
            vec![turned],
        )]),
    }
}

/// The first three faces, seen from the corner where they meet.
fn cube(faces: &[Figure]) -> (Figure, Outline) {
    let outline = Outline::hex(faces[0].size.w * 3f64.sqrt());
    let (side, cos) = (faces[0].size.w.to_scene(), 3f32.sqrt() / 2.0);
    let top_left_right = [
        (
            Transform::from_row(cos, 0.5, -cos, 0.5, side * cos, 0.0),
            0.0,
        ),
        (
            Transform::from_row(cos, 0.5, 0.0, 1.0, 0.0, side / 2.0),
            0.1,
        ),
        (
            Transform::from_row(cos, -0.5, 0.0, 1.0, side * cos, side),
            0.25,
        ),
    ];
    let lit = |(face, (slant, opacity)): (&Figure, (Transform, f32))| {
        let shade = Group {
            opacity,
            ..Group::of(vec![Node::filled(geometry::rect(face.size.rect()), BLACK)])
        };
        Node::moved(slant, vec![face.node(), shade.into()])
    };
    let drawing = Drawing::new(faces.iter().zip(top_left_right).map(lit).collect());
    (
        Figure {
            size: outline.size,
            drawing,
        },
        outline,
    )
}
