//! Pictures of the real pieces, for the cover and the tick list.

use punchboard_base::colour::mix;
use punchboard_base::diagnostic::Diagnostics;
use punchboard_base::piece::{PieceId, Side};
use punchboard_base::units::{Length, Point, Rotation, Size, mm};
use punchboard_layout::block::Block;
use punchboard_scene::node::{BLACK, Brush, FillRule, Node, Shape, Transform, WHITE};
use punchboard_scene::shapes::outlined;
use punchboard_scene::{geometry, shapes};

use super::Kit;
use super::inventory::{Design, Lot};
use super::pen::Pen;

/// The most parts that a map shows; more could not be told apart.
const MOST_PARTS: usize = 900;

fn size(pen: &Pen, piece: PieceId) -> Size {
    pen.painter.game.item(piece).make.outline.size
}

fn area(pen: &Pen, piece: PieceId) -> f64 {
    size(pen, piece).area()
}

/// How much a piece is shrunk to fit a room. Small pieces grow only a little, so that they still look small.
fn scale(piece: Size, room: Size) -> f64 {
    piece.scale_to_fit(room).min(1.2)
}

/// The scale of one of some pieces that are pictured together: that of the largest, unless it would vanish.
fn scale_among(pen: &Pen, piece: PieceId, all: impl Iterator<Item = PieceId>, room: Size) -> f64 {
    let own = scale(size(pen, piece), room);
    all.map(|other| scale(size(pen, other), room))
        .fold(own, f64::min)
        .max(own * 0.4)
}

fn telling_side(pen: &Pen, piece: PieceId) -> Side {
    pen.painter
        .game
        .component(piece)
        .telling_side(pen.painter.game.item(piece))
}

/// One side of a piece with its edge and its shadow. The sheets report whatever is wrong with it.
fn picture(pen: &Pen, piece: PieceId, side: Side, scale: f64) -> Block {
    let outline = pen.painter.game.item(piece).make.outline_of(side);
    let edge = geometry::outline(&outline, Length::ZERO);
    let drop = (outline.size.w.min(outline.size.h) / 50.0)
        .max(mm(0.3) / scale)
        .min(mm(0.9) / scale);
    let fill = Some(Brush {
        opacity: 0.22,
        ..Brush::solid(BLACK)
    });
    let shadow = Node::Shape(
        Shape {
            path: edge.clone(),
            rule: FillRule::Winding,
            fill,
            stroke: None,
        }
        .into(),
    );
    let mut nodes = vec![shapes::shifted(drop * 0.7, drop, vec![shadow])];
    let face = pen
        .painter
        .cut_out(piece, side, &mut Diagnostics::default());
    nodes.extend(face.map(|face| face.node()));
    nodes.push(outlined(
        edge,
        mix(pen.theme.text_colour, WHITE, 0.35),
        mm(0.12) / scale,
    ));
    Block::new(outline.size, nodes).scaled(scale)
}

/// Turned by some degrees about its middle, which lies on a point.
fn tilted(block: Block, centre: Point, degrees: f64) -> Node {
    let turn = Transform::from_rotate(degrees as f32).post_concat(geometry::shift(centre));
    Node::moved(turn, vec![block.around(Point::default(), Rotation::R0)])
}

/// One of a lot's designs. A large piece shows its seams and the numbers of its parts.
pub fn design(pen: &Pen, lot: &Lot, design: &Design, room: Size) -> Block {
    let scale = scale_among(
        pen,
        design.piece,
        lot.designs.iter().map(|other| other.piece),
        room,
    );
    let side = if design.part.is_some() {
        Side::Front
    } else {
        telling_side(pen, design.piece)
    };
    let mut picture = picture(pen, design.piece, side, scale);
    for (index, part) in design
        .part
        .iter()
        .flat_map(|part| part.map())
        .take(MOST_PARTS)
        .enumerate()
    {
        let part = part * scale;
        picture
            .nodes
            .push(outlined(geometry::rect(part), WHITE, mm(0.6)));
        picture
            .nodes
            .push(outlined(geometry::rect(part), BLACK, mm(0.2)));
        let radius = (part.w.min(part.h) * 0.4).min(mm(2.2));
        if radius > mm(0.9) {
            picture.nodes.push(Node::filled(
                shapes::disc(part.centre(), radius + mm(0.3)),
                WHITE,
            ));
            picture.nodes.push(
                pen.badge(index + 1, radius)
                    .around(part.centre(), Rotation::R0),
            );
        }
    }
    picture.within(room)
}

/// A few of a component's pieces in a small fan.
pub fn lot(pen: &Pen, lot: &Lot, room: Size) -> Block {
    let mut pieces: Vec<_> = lot
        .sample(3)
        .chain([lot.first(); 2])
        .take(lot.total.min(3))
        .collect();
    pieces.sort_by(|a, b| area(pen, *a).total_cmp(&area(pen, *b)));
    let inner = if pieces.len() > 1 {
        Size::new(room.w * 0.62, room.h * 0.86)
    } else {
        room
    };
    let picture = |piece| {
        picture(
            pen,
            piece,
            telling_side(pen, piece),
            scale_among(pen, piece, pieces.iter().copied(), inner),
        )
    };
    let pictures: Vec<_> = pieces.iter().copied().map(picture).collect();
    let widest = pictures
        .iter()
        .map(|picture| picture.size.w)
        .fold(Length::ZERO, Length::max);
    let (centre, step) = (room.rect().centre(), (widest * 0.5).min(room.w * 0.14));
    let fanned = pictures
        .into_iter()
        .enumerate()
        .rev()
        .map(|(index, picture)| {
            let place = (pieces.len() - 1) as f64 / 2.0 - index as f64;
            tilted(
                picture,
                Point {
                    x: centre.x + step * place,
                    ..centre
                },
                place * 8.0,
            )
        });
    Block::new(room, fanned.collect())
}

/// A few faces of every kind, largest first. A kind with three or more shows its back too.
fn selection(kit: &Kit, pen: &Pen) -> Vec<(PieceId, Side)> {
    const MOST: usize = 7;
    let lots = &kit.lots[..kit.lots.len().min(MOST)];
    let mut faces = Vec::new();
    for (index, lot) in lots.iter().enumerate() {
        let (share, start) = ((MOST + lots.len() - 1 - index) / lots.len(), faces.len());
        let copies = std::iter::repeat_n(
            lot.first(),
            lot.total.min(3).saturating_sub(lot.designs.len()),
        );
        faces.extend(
            lot.sample(share)
                .chain(copies)
                .take(share)
                .map(|piece| (piece, telling_side(pen, piece))),
        );
        if let [_, _, .., (piece, side)] = &mut faces[start..]
            && kit.game.item(*piece).make.back.is_some()
        {
            *side = Side::Back;
        }
    }
    faces.sort_by(|a, b| area(pen, b.0).total_cmp(&area(pen, a.0)));
    faces
}

/// Pieces of every kind, dealt in an arc with the largest in the middle.
pub fn spread(kit: &Kit, pen: &Pen, room: Size) -> Block {
    let faces = selection(kit, pen);
    let Some(largest) = faces.first().map(|(piece, _)| area(pen, *piece)) else {
        return Block::new(room, vec![]);
    };
    // Each goes next in line on the side that has less.
    let (mut ends, mut dealt) = ([Length::ZERO; 2], Vec::new());
    for (piece, side) in faces {
        let (size, share) = (size(pen, piece), area(pen, piece) / largest);
        let scale = room.h * 0.72 * share.powf(0.22).max(0.42) / size.w.max(size.h);
        let picture = picture(pen, piece, side, scale);
        let (half, end) = (picture.size.w / 2.0, usize::from(ends[1] < ends[0]));
        let x = if dealt.is_empty() {
            Length::ZERO
        } else {
            ends[end] + half
        };
        ends[end] = x + half;
        ends[1 - end] = ends[1 - end].max(half - x);
        dealt.push((picture, if end == 0 { -x } else { x }, share));
    }
    let outermost = dealt
        .last()
        .map_or(Length::ZERO, |(picture, ..)| picture.size.w);
    let squeeze =
        ((room.w * 0.86 - outermost) / (ends[0] + ends[1] - outermost).max(mm(1.0))).min(0.9);
    // The largest fan out like a hand of cards, and smaller ones lie on top and in front of them.
    let equal = dealt.partition_point(|(.., share)| *share > 0.999);
    dealt[..equal].reverse();
    // A hand may overlap a lot, but pieces of other sizes would hide each other.
    let shrink = if equal < dealt.len() {
        (squeeze / 0.78).clamp(0.65, 1.0)
    } else {
        1.0
    };
    let nodes = dealt.into_iter().map(|(picture, x, share)| {
        let place = (x + (ends[0] - ends[1]) / 2.0) * squeeze / (room.w / 2.0);
        let down = 0.46 + 0.16 * place * place + 0.12 * (1.0 - share);
        let picture = picture.scaled(if equal == 1 && share > 0.999 {
            1.0
        } else {
            shrink
        });
        tilted(
            picture,
            Point::new(room.w / 2.0 * (1.0 + place), room.h * down),
            place * 20.0,
        )
    });
    Block::new(room, nodes.collect())
}
