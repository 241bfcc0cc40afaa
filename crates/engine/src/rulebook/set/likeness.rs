//! Pieces as the component list pictures them: folded, fanned and lifted off the page.

use punchboard_base::colour::mix;
use punchboard_base::outline::Outline;
use punchboard_base::piece::{PieceId, Side};
use punchboard_base::units::{Length, Point, Size};
use punchboard_game::Panel;
use punchboard_scene::figure::Figure;
use punchboard_scene::node::{BLACK, Drawing, Group, Node, Transform};
use punchboard_scene::{geometry, shapes};

use super::Setter;

const FANNED: usize = 5;

impl Setter<'_> {
    /// A piece as players know it, and its edge. A folded one is a cube, or else its first outer panel.
    pub(super) fn likeness(&mut self, piece: PieceId) -> Option<(Figure, Outline)> {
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
            return Some((flat, make.outline.clone()));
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
        let mut nodes = Vec::new();
        for i in 0..count {
            let Some((figure, outline)) = self.likeness(designs[i * designs.len() / count]) else {
                continue;
            };
            let scale = figure
                .size
                .scale_to_fit(Size::new(em * 5.0, em * 5.4))
                .min(1.0);
            let card = self.raised(&figure, &outline, scale);
            let step = i as f64 - (count - 1) as f64 / 2.0;
            let centre = Point::new(
                size.w / 2.0 + em * 1.8 * step,
                size.h / 2.0 + em * (0.12 * step * step - 0.3),
            );
            let turn = geometry::shift(centre).pre_rotate(7.0 * step as f32);
            nodes.push(Node::moved(
                turn,
                vec![card.fitted(card.size.around(Point::default()))],
            ));
        }
        Figure {
            size,
            drawing: Drawing::new(nodes),
        }
    }

    /// A piece at `scale`, with a hairline and a shadow that lift it off the panel.
    pub(super) fn raised(&self, figure: &Figure, outline: &Outline, scale: f64) -> Figure {
        let (design, em) = (self.design, self.design.em);
        let size = figure.size * scale;
        let shade = mix(design.tint, design.ink, 0.3);
        let mut nodes = vec![figure.fitted(size.rect())];
        let zoom = Transform::from_scale(scale as f32, scale as f32);
        if let Some(edge) = geometry::outline(outline, Length::ZERO).transform(zoom) {
            nodes.insert(
                0,
                shapes::shifted(em * 0.07, em * 0.1, vec![Node::filled(edge.clone(), shade)]),
            );
            nodes.push(shapes::outlined(edge, shade, em * 0.03));
        }
        Figure {
            size,
            drawing: Drawing::new(nodes),
        }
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
