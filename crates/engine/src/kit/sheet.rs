//! Draws one side of a sheet of pieces.

use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics};
use punchboard_base::piece::{PieceId, Side};
use punchboard_base::units::{Length, Point};
use punchboard_impose::{Flip, Slot};
use punchboard_scene::node::{Drawing, Node, Path};
use punchboard_scene::{geometry, resolution};

use super::page_order::PageContent;
use super::{FaceObserver, Kit, labels, marks};
use crate::bleed::{BleedArea, Border};
use crate::typography::Typography;

pub fn draw(
    kit: &Kit,
    page: usize,
    typography: &Typography,
    observer: FaceObserver,
    problems: &mut Diagnostics,
) -> Vec<Node> {
    let PageContent::Pieces(sheet, side) = kit.order.pages[page] else {
        return Vec::new();
    };
    let faces = kit.faces(page);
    let fronts = faces.iter().filter(|(_, side, _)| *side == Side::Front);
    let mut nodes: Vec<_> = fronts
        .flat_map(|(.., slot)| slot.flaps())
        .filter_map(|flap| marks::flap(&flap))
        .collect();
    for &(piece, side, ref slot) in &faces {
        let mut border = Ok(None);
        let observe = |face: &Drawing| {
            observer(piece, side, face);
            border = missing_bleed(kit, piece, side, face, slot.cutout.bleed);
        };
        let Some(face) =
            typography
                .painter
                .face_node(piece, side, kit.print.copies > 1, observe, problems)
        else {
            continue;
        };
        let mut face = match problems.ok(border).flatten() {
            Some(border) => border.around(vec![face]),
            None => vec![face],
        };
        if let Some(dpi) = kit.print.dpi {
            face = resolution::limited(face, dpi.into());
        }
        nodes.push(in_slot(face, side, slot));
    }
    let label = labels::sheet(kit, sheet, side, typography);
    if side == Side::Front {
        nodes.extend(marks_of(kit, sheet, typography));
        let numbered = kit.numbered_faces(page).into_iter();
        let numbered = numbered.filter(|(_, side, _)| *side == Side::Front);
        nodes.extend(
            numbered.flat_map(|(piece, _, slot)| labels::part(kit, piece, &slot, typography)),
        );
        nodes.extend(label);
    } else {
        let layout = &kit.plan.layouts[kit.plan.sheets[sheet].layout];
        nodes.extend(marks::on_back(layout, &kit.print));
        nodes.extend(label.map(|label| kit.offset_back(vec![label])));
    }
    nodes
}

/// What extends the edge of a face whose art stops short of its bleed. The face itself stays as it
/// is, and so does the kit's record of it.
fn missing_bleed(
    kit: &Kit,
    piece: PieceId,
    side: Side,
    face: &Drawing,
    bleed: Length,
) -> Result<Option<Border>, Diagnostic> {
    let make = &kit.game.item(piece).make;
    let (outline, span) = (
        &make.outline_of(side),
        &make.template(side).unwrap_or(&make.front).span,
    );
    let area = BleedArea {
        outline,
        bleed,
        follows_outline: true,
    };
    kit.borders.of(face, &area, span).map_err(|error| {
        let fault = format!(
            "the edge of the art cannot be extended into its bleed: {}",
            error.0.fault
        );
        let hint = format!("draw the background {bleed} past the viewBox");
        Diagnostic::warning(Code::Bleed, span, fault, hint)
    })
}

/// A face in its slot, cut to its bleed.
pub fn in_slot(face: Vec<Node>, side: Side, slot: &Slot) -> Node {
    let (cutout, back) = (&slot.cutout, side == Side::Back);
    let outline = if back {
        &cutout.geometry.outline.mirrored()
    } else {
        &cutout.geometry.outline
    };
    let mut face = Node::clipped(geometry::outline(outline, cutout.bleed), face);
    if let Some(limit) = &slot.bleed_limit {
        let seen = |at: &Point| Point::new(if back { outline.size.w - at.x } else { at.x }, at.y);
        let limit = geometry::lines([limit.iter().map(seen).collect::<Vec<_>>()]);
        face = Node::clipped(limit.expect("a limit has corners"), vec![face]);
    }
    if let Some(part) = &cutout.part {
        let printed = part.printed(back);
        let printed = if back {
            Flip::Sideways.behind(printed, outline.size)
        } else {
            printed
        };
        face = Node::clipped(geometry::rect(printed), vec![face]);
    }
    Node::moved(
        geometry::turn_and_place(
            slot.source,
            slot.rotation,
            Point::new(slot.area.x, slot.area.y),
        ),
        vec![face],
    )
}

/// The cuts round some fronts, with their holes, as one path to fill.
pub fn cut_line<'s>(slots: impl Iterator<Item = &'s Slot>) -> Option<Path> {
    let rings = slots.flat_map(|slot| std::iter::once(slot.polygon()).chain(slot.holes()));
    geometry::lines(rings)
}

/// The marks of a sheet. Sheets with the same layout follow each other, and share one drawing.
fn marks_of(kit: &Kit, sheet: usize, typography: &Typography) -> Vec<Node> {
    let sheets = &kit.plan.sheets;
    let layout = sheets[sheet].layout;
    let draw = || marks::draw(kit, &kit.plan.layouts[layout], typography);
    let alike = |other: usize| {
        sheets
            .get(other)
            .is_some_and(|other| other.layout == layout)
    };
    if alike(sheet + 1) || sheet.checked_sub(1).is_some_and(alike) {
        vec![Node::Shared(
            kit.marks[layout]
                .get_or_init(|| Drawing::new(draw()))
                .clone(),
        )]
    } else {
        draw()
    }
}
