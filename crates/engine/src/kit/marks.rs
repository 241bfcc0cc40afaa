//! Draws a sheet's marks. Those that may lie on art are black and white, so that they show on any
//! colour.

use punchboard_base::units::{Length, Point, Rect, Rotation, Size, mm};
use punchboard_impose::{Flip, LINE_WIDTH, MarkStyle, Marks, Print, SheetLayout};
use punchboard_layout::block::Block;
use punchboard_scene::node::{BLACK, Node, Rgb, Stroke, Transform, WHITE};
use punchboard_scene::shapes::{at, lines, outlined};
use punchboard_scene::{geometry, shapes};

use super::Kit;
use crate::typography::Typography;

const GLUE: Rgb = [228; 3];

pub fn draw(kit: &Kit, layout: &SheetLayout, typography: &Typography) -> Vec<Node> {
    let print = &kit.print;
    let mut nodes = cuts_and_folds(layout, print);
    if let Some(fold) = layout.fold.filter(|_| print.back_marks) {
        nodes.push(Node::moved(mirror(fold, print.paper), nodes.clone()));
    }
    if let Some(line) = layout.fold_line(print) {
        nodes.extend(sheet_fold(line, kit, typography));
    }
    let mut nodes = vec![Node::clipped(geometry::rect(print.printable()), nodes)];
    if print.registration {
        nodes.extend(registration(print));
    }
    nodes
}

/// The marks on a back page, if it is to have any.
pub fn on_back(layout: &SheetLayout, print: &Print) -> Option<Node> {
    let flip = print.flip().filter(|_| print.back_marks)?;
    let area = geometry::rect(print.printable_on_both_sides());
    let place = geometry::shift(print.back_offset).pre_concat(mirror(flip, print.paper));
    Some(Node::moved(
        place,
        vec![Node::clipped(area, cuts_and_folds(layout, print))],
    ))
}

fn mirror(flip: Flip, paper: Size) -> Transform {
    match flip {
        Flip::Sideways => Transform::from_row(-1.0, 0.0, 0.0, 1.0, paper.w.to_scene(), 0.0),
        Flip::Over => Transform::from_row(1.0, 0.0, 0.0, -1.0, 0.0, paper.h.to_scene()),
    }
}

fn cuts_and_folds(layout: &SheetLayout, print: &Print) -> Vec<Node> {
    let marks = Marks::new(layout, print);
    let on_bleed = layout
        .slots
        .iter()
        .any(|slot| slot.cutout.bleed > Length::ZERO);
    let inner_half = |&[corner, tip]: &[Point; 2]| [corner, corner.midway(tip)];
    let layers = [
        lines(
            marks
                .ticks
                .iter()
                .filter(|_| on_bleed && print.marks != MarkStyle::Lines),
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
    layers
        .into_iter()
        .flatten()
        .chain(folds(&marks.folds))
        .collect()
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

/// Silhouette's marks: a square at the top left and an L at the top right and at the bottom left,
/// or else an L at each corner.
fn registration(print: &Print) -> Vec<Node> {
    let (square, width, marks) = (mm(5.0), mm(0.3), print.registration_marks);
    let (frame, arm) = (print.paper.rect().grown(-marks.inset), marks.size);
    let (left, top, right, bottom) = (frame.x, frame.y, frame.right(), frame.bottom());
    let ells = [
        [(right - arm, top), (right, top), (right, top + arm)],
        [(left, bottom - arm), (left, bottom), (left + arm, bottom)],
        [(left + arm, top), (left, top), (left, top + arm)],
        [
            (right, bottom - arm),
            (right, bottom),
            (right - arm, bottom),
        ],
    ];
    let ells = ells.map(|ell| ell.map(|(x, y)| Point::new(x, y)));
    if marks.corners == 4 {
        return lines(ells, BLACK, width).into_iter().collect();
    }
    let square = Node::filled(
        geometry::rect(Rect {
            w: square,
            h: square,
            ..frame
        }),
        BLACK,
    );
    lines(&ells[..2], BLACK, width)
        .into_iter()
        .chain([square])
        .collect()
}
