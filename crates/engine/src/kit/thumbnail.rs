//! Pictures of the real pieces, for the cover and the tick list.

use punchboard_base::colour::mix;
use punchboard_base::diagnostic::Diagnostics;
use punchboard_base::piece::{PieceId, Side};
use punchboard_base::units::{Length, Point, Rect, Rotation, Size, mm};
use punchboard_layout::block::Block;
use punchboard_layout::fan::Fan;
use punchboard_layout::shadow::Shadow;
use punchboard_scene::node::{BLACK, Brush, Node, WHITE};
use punchboard_scene::shapes::outlined;
use punchboard_scene::{geometry, shapes};

use super::Kit;
use super::inventory::{PrintedComponent, PrintedItem};
use crate::draw::Painter;
use crate::typography::Typography;

/// The most parts that a map shows; more could not be told apart.
const MOST_PARTS: usize = 900;
/// The most faces in the spread on a cover.
const MOST_SPREAD: usize = 7;

/// A piece's size as it is pictured.
fn size(painter: &Painter, piece: PieceId) -> Size {
    let make = &painter.game.item(piece).make;
    make.upright(telling_side(painter, piece)).size
}

fn area(painter: &Painter, piece: PieceId) -> f64 {
    size(painter, piece).area()
}

/// The scale of a piece that is pictured among `all`, each in the same room.
///
/// It is that of the largest piece, unless this one would be too small to see. Small pieces grow
/// only a little, so that they still look small.
fn scale_among(
    painter: &Painter,
    piece: PieceId,
    all: impl Iterator<Item = PieceId>,
    room: Size,
) -> f64 {
    let scale_alone = |piece| size(painter, piece).scale_to_fit(room).min(1.2);
    let own = scale_alone(piece);
    all.map(scale_alone).fold(own, f64::min).max(own * 0.4)
}

fn telling_side(painter: &Painter, piece: PieceId) -> Side {
    let game = &painter.game;
    game.component(piece).telling_side(game.item(piece))
}

/// One side of a piece with its edge and its shadow. The sheets report whatever is wrong with it.
fn picture(painter: &Painter, piece: PieceId, side: Side, scale: f64) -> Block {
    let outline = painter.game.item(piece).make.upright(side);
    let short_side = outline.size.w.min(outline.size.h) * scale;
    let shadow = Shadow {
        brush: Brush {
            opacity: 0.22,
            ..Brush::solid(BLACK)
        },
        drop: (short_side / 50.0).max(mm(0.3)).min(mm(0.9)),
        edge_colour: mix(painter.game.about.theme.text_colour, WHITE, 0.35),
        edge_width: mm(0.12),
    };
    let face = painter.cut_out(piece, side, &mut Diagnostics::default());
    shadow.under(face.map(|face| face.node()), &outline, scale)
}

/// One of a component's items. A large piece shows its seams and the numbers of its parts.
pub fn item(
    typography: &Typography,
    printed: &PrintedComponent,
    item: &PrintedItem,
    room: Size,
) -> Block {
    let painter = typography.painter;
    let others = printed.items.iter().map(|other| other.piece);
    let scale = scale_among(painter, item.piece, others, room);
    let Some(part) = &item.part else {
        let side = telling_side(painter, item.piece);
        return picture(painter, item.piece, side, scale).within(room);
    };
    let mut picture = picture(painter, item.piece, Side::Front, scale);
    for (area, number) in part.map().take(MOST_PARTS).zip(1..) {
        picture
            .nodes
            .extend(numbered_part(typography, area * scale, number));
    }
    picture.within(room)
}

/// The edge of a part, with its number if there is room for that.
fn numbered_part(typography: &Typography, area: Rect, number: usize) -> Vec<Node> {
    let mut nodes = vec![
        outlined(geometry::rect(area), WHITE, mm(0.6)),
        outlined(geometry::rect(area), BLACK, mm(0.2)),
    ];
    let radius = (area.w.min(area.h) * 0.4).min(mm(2.2));
    if radius > mm(0.9) {
        nodes.push(Node::filled(
            shapes::disc(area.centre(), radius + mm(0.3)),
            WHITE,
        ));
        nodes.push(
            typography
                .badge(number, radius)
                .around(area.centre(), Rotation::R0),
        );
    }
    nodes
}

/// A few of a component's pieces in a small fan, with the smallest on top.
pub fn fan(painter: &Painter, printed: &PrintedComponent, room: Size) -> Block {
    let mut pieces: Vec<_> = printed
        .sample(3)
        .chain([printed.first(); 2])
        .take(printed.total.min(3))
        .collect();
    pieces.sort_by(|a, b| area(painter, *a).total_cmp(&area(painter, *b)));
    let room_for_one = if pieces.len() > 1 {
        Size::new(room.w * 0.62, room.h * 0.86)
    } else {
        room
    };
    let picture = |&piece: &PieceId| {
        let scale = scale_among(painter, piece, pieces.iter().copied(), room_for_one);
        picture(painter, piece, telling_side(painter, piece), scale)
    };
    let pictures: Vec<_> = pieces.iter().rev().map(picture).collect();
    let widest = pictures
        .iter()
        .map(|picture| picture.size.w)
        .fold(Length::ZERO, Length::max);
    let fan = Fan {
        centre: room.rect().centre(),
        step: (widest * 0.5).min(room.w * 0.14),
        drop: Length::ZERO,
        degrees: 8.0,
    };
    Block::new(room, fan.spread(pictures))
}

/// A few faces of every component, largest first. One with three or more shows its back too.
fn selection(kit: &Kit, painter: &Painter) -> Vec<(PieceId, Side)> {
    let components = &kit.components[..kit.components.len().min(MOST_SPREAD)];
    let mut faces = Vec::new();
    for (index, printed) in components.iter().enumerate() {
        let count = (MOST_SPREAD - index).div_ceil(components.len());
        let extra_copies = printed.total.min(3).saturating_sub(printed.items.len());
        let pieces = printed
            .sample(count)
            .chain(std::iter::repeat_n(printed.first(), extra_copies))
            .take(count);
        let start = faces.len();
        faces.extend(pieces.map(|piece| (piece, telling_side(painter, piece))));
        if let [_, _, .., (piece, side)] = &mut faces[start..]
            && kit.game.item(*piece).make.back.is_some()
        {
            *side = Side::Back;
        }
    }
    faces.sort_by(|a, b| area(painter, b.0).total_cmp(&area(painter, a.0)));
    faces
}

/// A picture in the spread.
struct Placed {
    picture: Block,
    /// How far its middle would lie to the right of the largest one's, if none overlapped.
    x: Length,
    /// The piece's area as a share of the largest one's.
    share: f64,
}

impl Placed {
    fn is_largest(&self) -> bool {
        self.share > 0.999
    }
}

/// Pieces of every component in an arc, with the largest in the middle.
pub fn spread(kit: &Kit, painter: &Painter, room: Size) -> Block {
    let faces = selection(kit, painter);
    let Some(largest) = faces.first().map(|(piece, _)| area(painter, *piece)) else {
        return Block::new(room, vec![]);
    };
    // Each picture goes at the end, left or right, that is nearer to the middle.
    let (mut left, mut right, mut row) = (Length::ZERO, Length::ZERO, Vec::new());
    for (piece, side) in faces {
        let (size, share) = (size(painter, piece), area(painter, piece) / largest);
        let scale = room.h * 0.72 * share.powf(0.22).max(0.42) / size.w.max(size.h);
        let picture = picture(painter, piece, side, scale);
        let half = picture.size.w / 2.0;
        let x = if row.is_empty() {
            Length::ZERO
        } else if right < left {
            right + half
        } else {
            -(left + half)
        };
        (left, right) = (left.max(half - x), right.max(half + x));
        row.push(Placed { picture, x, share });
    }
    let outermost = row.last().map_or(Length::ZERO, |last| last.picture.size.w);
    let squeeze = ((room.w * 0.86 - outermost) / (left + right - outermost).max(mm(1.0))).min(0.9);

    // The largest pieces overlap like a hand of cards, and smaller ones lie on top of them.
    let largest_count = row.partition_point(Placed::is_largest);
    row[..largest_count].reverse();
    // Pieces of different sizes would hide each other if they overlapped much, so they shrink.
    let shrink = if largest_count < row.len() {
        (squeeze / 0.78).clamp(0.65, 1.0)
    } else {
        1.0
    };
    let nodes = row.into_iter().map(|placed| {
        let fan = Fan {
            centre: Point::new(room.w / 2.0, room.h * (0.46 + 0.12 * (1.0 - placed.share))),
            step: room.w / 2.0,
            drop: room.h * 0.16,
            degrees: 20.0,
        };
        let position = (placed.x + (left - right) / 2.0) * squeeze / fan.step;
        let keeps_size = largest_count == 1 && placed.is_largest();
        fan.place(
            placed.picture.scaled(if keeps_size { 1.0 } else { shrink }),
            position,
        )
    });
    Block::new(room, nodes.collect())
}
