//! The small print on sheets: what each sheet is, and where each part of a large piece belongs.

use punchboard_base::piece::{PieceId, Side};
use punchboard_base::units::{Length, Point, Rect, Rotation, Size, mm};
use punchboard_impose::{Join, Part, Slot, Strip};
use punchboard_layout::block::Block;
use punchboard_scene::geometry;
use punchboard_scene::node::{BLACK, Node};
use punchboard_scene::shapes::{at, outlined};

use super::pen::Pen;
use super::{Kit, marks, ruler};
use crate::words::fill;

/// The height of the letters, in millimetres.
const SMALL: f64 = 2.3;
/// A label shorter than this has no room for a ruler.
const WITH_RULER: Length = mm(125.0);

/// The line that names a sheet, where there is room for one.
pub fn sheet(kit: &Kit, index: usize, side: Side, pen: &Pen) -> Option<Node> {
    let sheet = kit.plan.sheets[index];
    let layout = &kit.plan.layouts[sheet.layout];
    let Strip { mut area, rotation } = layout.label?;
    let side_name = match (side, kit.flip, layout.fold) {
        (Side::Back, Some(flip), _) => {
            area = flip.behind(area, kit.print.paper);
            &kit.words.back
        }
        (.., Some(_)) => &kit.words.both_sides,
        _ => &kit.words.front,
    };
    let mut components: Vec<_> = kit
        .plan
        .contents(sheet)
        .map(|(piece, _)| piece.component as usize)
        .collect();
    components.sort_unstable();
    components.dedup();
    let contents: Vec<_> = components
        .iter()
        .map(|index| kit.game.components[*index].name.as_str())
        .collect();
    let text = [
        &kit.sheet_name(index),
        side_name,
        &kit.game.about.title,
        &contents.join(", "),
    ];

    let mut label = Block::new(rotation.apply(area.size()), vec![]);
    let mut room = label.size.w;
    if room > WITH_RULER && side == Side::Front {
        let ruler = kit.small_ruler.get_or_init(|| ruler::small(pen));
        room -= ruler.size.w + mm(4.0);
        label.put(Block::from(ruler), Point::new(room + mm(4.0), Length::ZERO));
    }
    label.put(
        pen.line(
            &text.map(String::as_str).join(" · "),
            &pen.plain(SMALL),
            room,
        ),
        at(0.0, 0.2),
    );
    Some(label.around(area.centre(), rotation))
}

/// What goes beside the seams of a part: its name, a map of the whole, and a join mark for each neighbour.
pub fn part(kit: &Kit, piece: PieceId, slot: &Slot, pen: &Pen) -> Vec<Node> {
    let Some(part) = slot
        .cutout
        .part
        .as_ref()
        .filter(|_| !slot.polygon().is_empty())
    else {
        return Vec::new();
    };
    let (component, [n, m]) = (kit.game.component(piece), part.number());
    let mut name = fill(&kit.words.part, &[("n", &n), ("m", &m)]);
    if component.items.len() > 1 {
        name = format!("{name} · {}", kit.game.item(piece).label());
    }
    if kit.game.item(piece).count > 1 {
        name = format!("{name} · #{}", piece.copy);
    }
    name = format!("{name} · {}", component.name);

    let mut nodes = Vec::new();
    for Join {
        neighbour,
        middle,
        facing,
        band,
        flap,
    } in part.joins()
    {
        let Some(band) = band else { continue };
        nodes.extend(marks::join(slot.point(middle), facing + slot.rotation));
        let (turn, band) = (facing + slot.rotation, slot.rect(band));
        let turn = if turn == Rotation::R180 {
            Rotation::R0
        } else {
            turn
        };
        let mut label = Block::new(turn.apply(band.size()), vec![]);
        let (half, style) = (label.size.w / 2.0, pen.plain(SMALL));
        let map = map(part, slot.cutout.form.outline.size, slot.rotation + -turn);
        let name = pen.line(&name, &style, half - map.size.w - mm(6.0));
        if name.size.w > Length::ZERO {
            let start = half - mm(3.0) - name.size.w;
            label.put(name, Point::new(start, mm(0.1)));
            let start = start - map.size.w - mm(1.5);
            label.put(map, Point::new(start, mm(0.5)));
        }
        let phrase = if flap {
            &kit.words.glue_under
        } else {
            &kit.words.joins
        };
        let phrase = pen.line(&fill(phrase, &[("n", &neighbour)]), &style, half - mm(4.5));
        label.put(phrase, Point::new(half + mm(3.0), mm(0.1)));
        nodes.push(label.around(band.centre(), turn));
    }
    nodes
}

/// The grid of parts in miniature, with this one filled, turned to lie as the part does.
fn map(part: &Part, whole: Size, rotation: Rotation) -> Block {
    const MOST_DRAWN: usize = 36;
    let turned = rotation.apply(whole);
    let scale = turned.scale_to_fit(Size::new(mm(8.0), mm(2.3)));
    let small = |area: Rect| geometry::rect(area * scale);
    let grid = part.map().take(if part.number()[1] <= MOST_DRAWN {
        MOST_DRAWN
    } else {
        0
    });
    let mut nodes: Vec<_> = grid
        .chain([whole.rect()])
        .map(|area| outlined(small(area), BLACK, mm(0.1)))
        .collect();
    nodes.push(Node::filled(small(part.source()), BLACK));
    let size = turned * scale;
    Block::new(
        size,
        vec![Block::new(rotation.apply(size), nodes).around(size.rect().centre(), rotation)],
    )
}
