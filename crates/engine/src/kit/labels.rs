//! The small print on sheets: what each sheet is, and where each part of a large piece belongs.

use std::collections::BTreeSet;

use punchboard_base::piece::{PieceId, Side};
use punchboard_base::units::{Length, Point, Rect, Rotation, Size, mm};
use punchboard_impose::{LabelPlace, Part, PartJoin, Slot};
use punchboard_layout::block::Block;
use punchboard_scene::geometry;
use punchboard_scene::node::{BLACK, Node};
use punchboard_scene::shapes::{at, outlined};

use super::{Kit, marks, ruler};
use crate::typography::Typography;
use crate::words::fill;

/// The height of the letters, in millimetres.
const SMALL: f64 = 2.3;
/// A label shorter than this has no room for a ruler.
const WITH_RULER: Length = mm(125.0);
/// The most components that a sheet's label names.
const MOST_NAMED: usize = 12;

/// The line that names a sheet, where there is room for one.
pub fn sheet(kit: &Kit, index: usize, side: Side, typography: &Typography) -> Option<Node> {
    let sheet = kit.plan.sheets[index];
    let layout = &kit.plan.layouts[sheet.layout];
    let LabelPlace { mut area, rotation } = layout.label?;
    let side_name = match (side, kit.flip, layout.fold) {
        (Side::Back, Some(flip), _) => {
            area = flip.behind(area, kit.print.paper);
            &kit.words.back
        }
        (.., Some(_)) => &kit.words.both_sides,
        _ => &kit.words.front,
    };
    let wordings = sheet_wordings(kit, index, side_name);

    let mut label = Block::new(rotation.apply(area.size()), vec![]);
    let mut room = label.size.w;
    if room > WITH_RULER && side == Side::Front {
        let ruler = kit.small_ruler.get_or_init(|| ruler::small(typography));
        room -= ruler.size.w + mm(4.0);
        label.put(Block::from(ruler), Point::new(room + mm(4.0), Length::ZERO));
    }
    let words = typography.line_of(&wordings, &typography.plain(SMALL), room);
    label.put(words, at(0.0, 0.2));
    Some(label.around(area.centre(), rotation))
}

/// What a sheet's label may say, longest first. What there is no room for is left out whole.
fn sheet_wordings(kit: &Kit, index: usize, side_name: &str) -> Vec<String> {
    let contents = kit.plan.contents(kit.plan.sheets[index]);
    let components: BTreeSet<_> = contents.map(|(piece, _)| piece.component).collect();
    let names: Vec<_> = components
        .iter()
        .map(|index| kit.game.components[*index as usize].name.as_str())
        .collect();
    let sheet = format!("{} · {side_name}", kit.sheet_name(index));
    let titled = format!("{sheet} · {}", kit.game.about.title);

    let mut wordings = Vec::new();
    for count in (1..=names.len().min(MOST_NAMED)).rev() {
        let mut wording = format!("{titled} · {}", names[..count].join(", "));
        if count < names.len() {
            let more = fill(&kit.words.and_more, &[("n", &(names.len() - count))]);
            wording = format!("{wording} {more}");
        }
        wordings.push(wording);
    }
    wordings.extend([titled, sheet]);
    wordings
}

/// What goes beside the seams of a part: its name, a map of the whole, and a join mark for each
/// neighbour.
pub fn part(kit: &Kit, piece: PieceId, slot: &Slot, typography: &Typography) -> Vec<Node> {
    let Some(part) = slot
        .cutout
        .part
        .as_ref()
        .filter(|_| !slot.polygon().is_empty())
    else {
        return Vec::new();
    };
    let wordings = part_wordings(kit, piece, part);

    let mut nodes = Vec::new();
    for PartJoin {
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
        let (half, style) = (label.size.w / 2.0, typography.plain(SMALL));
        let map = map(
            part,
            slot.cutout.geometry.outline.size,
            slot.rotation + -turn,
        );
        let (end, map_room) = (half - mm(3.0), map.size.w + mm(1.5));
        if let Some(name) = typography.first_fitting(&wordings, &style, end - map_room - mm(1.5)) {
            let start = end - name.size.w;
            label.put(name, Point::new(start, mm(0.1)));
            label.put(map, Point::new(start - map_room, mm(0.5)));
        } else if let Some(name) = typography.first_fitting(&wordings, &style, end - mm(0.5)) {
            let start = end - name.size.w;
            label.put(name, Point::new(start, mm(0.1)));
        }
        let phrase = if flap {
            &kit.words.glue_under
        } else {
            &kit.words.joins
        };
        let phrases = [fill(phrase, &[("n", &neighbour)]), neighbour.to_string()];
        if let Some(phrase) = typography.first_fitting(&phrases, &style, half - mm(4.5)) {
            label.put(phrase, Point::new(half + mm(3.0), mm(0.1)));
        }
        nodes.push(label.around(band.centre(), turn));
    }
    nodes
}

/// What a part may be called, longest first. The shortest is in figures alone.
fn part_wordings(kit: &Kit, piece: PieceId, part: &Part) -> Vec<String> {
    let (component, item) = (kit.game.component(piece), kit.game.item(piece));
    let [n, m] = part.number();
    let mut details = vec![fill(&kit.words.part, &[("n", &n), ("m", &m)])];
    if component.items.len() > 1 {
        details.push(item.label());
    }
    if item.count > 1 || kit.print.copies > 1 {
        details.push(format!("#{}", piece.copy));
    }
    details.push(component.name.clone());
    (1..=details.len())
        .rev()
        .map(|count| details[..count].join(" · "))
        .chain([format!("{n}/{m}")])
        .collect()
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
