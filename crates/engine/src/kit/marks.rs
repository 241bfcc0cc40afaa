//! Draws a sheet's marks. Those that may lie on art are black and white, so that they show on any
//! colour.

use punchboard_base::units::{Length, Point, Rect, Rotation, Size, mm};
use punchboard_impose::{LINE_WIDTH, Marks, REGISTRATION_INSET, SheetLayout};
use punchboard_layout::block::Block;
use punchboard_scene::node::{BLACK, Node, Rgb, Stroke, WHITE};
use punchboard_scene::shapes::{at, lines, outlined};
use punchboard_scene::{geometry, shapes};

use super::Kit;
use crate::typography::Typography;

const GLUE: Rgb = [228; 3];

pub fn draw(kit: &Kit, layout: &SheetLayout, typography: &Typography) -> Vec<Node> {
    let marks = Marks::new(layout, &kit.print);
    let on_bleed = layout
        .slots
        .iter()
        .any(|slot| slot.cutout.bleed > Length::ZERO);
    let inner_half = |&[corner, tip]: &[Point; 2]| [corner, corner.midway(tip)];
    let layers = [
        lines(
            marks.ticks.iter().filter(|_| on_bleed),
            WHITE,
            LINE_WIDTH * 3.0,
        ),
        geometry::path(&marks.halos).map(|path| outlined(path, WHITE, LINE_WIDTH)),
        lines(&marks.arms, WHITE, LINE_WIDTH),
        lines(&marks.slits, WHITE, LINE_WIDTH * 2.0),
        lines(
            marks
                .arms
                .iter()
                .map(inner_half)
                .chain(marks.ticks)
                .chain(marks.slits),
            BLACK,
            LINE_WIDTH,
        ),
        geometry::path(&marks.guides).map(|path| outlined(path, BLACK, LINE_WIDTH)),
    ];
    let mut nodes: Vec<_> = layers
        .into_iter()
        .flatten()
        .chain(folds(&marks.folds))
        .collect();
    nodes.extend(
        layout
            .fold_line(&kit.print)
            .into_iter()
            .flat_map(|line| sheet_fold(line, kit, typography)),
    );
    let mut nodes = vec![Node::clipped(geometry::rect(kit.print.printable()), nodes)];
    if kit.print.registration {
        nodes.extend(registration(kit.print.paper));
    }
    nodes
}

/// Folds are dashed, to tell them from cuts.
pub fn folds(folds: &[[Point; 2]]) -> Vec<Node> {
    let dashed = Stroke {
        dashes: vec![0.7, 0.5],
        ..Stroke::solid(BLACK, LINE_WIDTH.to_scene())
    };
    let dashed = geometry::lines(folds).map(|path| Node::stroked(path, dashed));
    lines(folds, WHITE, LINE_WIDTH)
        .into_iter()
        .chain(dashed)
        .collect()
}

pub fn flap(corners: &[Point]) -> Option<Node> {
    shapes::polygon(corners, GLUE)
}

/// An arrowhead whose tip touches a seam from beyond it; `facing` turns "down" to the way across.
pub fn join(tip: Point, facing: Rotation) -> Option<Node> {
    let arrowhead = shapes::polygon(&[at(0.0, 0.15), at(1.4, 2.6), at(-1.4, 2.6)], BLACK)?;
    Some(Node::moved(
        geometry::turn_and_place(Rect::default(), facing, tip),
        vec![arrowhead],
    ))
}

/// The line that a whole sheet folds along, with its name in a gap in the middle.
fn sheet_fold([from, to]: [Point; 2], kit: &Kit, typography: &Typography) -> Vec<Node> {
    let name = typography.line(&kit.words.fold_here, &typography.plain(2.4), mm(30.0));
    let size = Size::new(name.size.w + mm(3.0), name.size.h);
    let label = Block::filled(size, geometry::rect(size.rect()), WHITE).behind(name);
    let rotation = if from.x == to.x {
        Rotation::R270
    } else {
        Rotation::R0
    };
    folds(&[[from, to]])
        .into_iter()
        .chain([label.around(from.midway(to), rotation)])
        .collect()
}

/// Silhouette's marks: a square at the top left, and an L at the top right and at the bottom left.
fn registration(paper: Size) -> Vec<Node> {
    let (square, arm, width) = (mm(5.0), mm(20.0), mm(0.3));
    let frame = paper.rect().grown(-REGISTRATION_INSET);
    let (left, top, right, bottom) = (frame.x, frame.y, frame.right(), frame.bottom());
    let ells = [
        [(right - arm, top), (right, top), (right, top + arm)],
        [(left, bottom - arm), (left, bottom), (left + arm, bottom)],
    ];
    let square = Node::filled(
        geometry::rect(Rect {
            w: square,
            h: square,
            ..frame
        }),
        BLACK,
    );
    lines(
        ells.map(|ell| ell.map(|(x, y)| Point::new(x, y))),
        BLACK,
        width,
    )
    .into_iter()
    .chain([square])
    .collect()
}
