//! Lays piles of objects out on the table, none touching another.

use punchboard_base::units::{Length, Point, mm};

use super::other_pieces::THICKNESS;
use super::save::{Object, UNIT};

const GAP: Length = mm(12.0);
/// A little above the table's top, in its units.
const DROP: f32 = 1.5;

/// The objects in rows about the middle of the table, the largest furthest away.
pub fn arrange(mut piles: Vec<Vec<Object>>) -> Vec<Object> {
    let room = |pile: &[Object]| pile[0].footprint.rect().grown(GAP / 2.0).size();
    piles.sort_by(|a, b| room(b).h.to_mm().total_cmp(&room(a).h.to_mm()));
    let area: f64 = piles.iter().map(|pile| room(pile).area()).sum();
    let width = piles
        .iter()
        .map(|pile| room(pile).w)
        .fold(mm((2.0 * area).sqrt()), Length::max);
    let (mut at, mut extent, mut centres) = (Point::default(), Point::default(), Vec::new());
    for size in piles.iter().map(|pile| room(pile)) {
        if !(at.x + size.w).fits(width) {
            at = Point::new(Length::ZERO, extent.y);
        }
        centres.push(Point::new(at.x + size.w / 2.0, at.y + size.h / 2.0));
        at.x += size.w;
        extent = Point::new(extent.x.max(at.x), extent.y.max(at.y + size.h));
    }
    let mut objects = Vec::new();
    for (pile, centre) in piles.into_iter().zip(centres) {
        for (level, mut object) in pile.into_iter().enumerate() {
            object.transform.pos_x = ((centre.x - extent.x / 2.0) / UNIT) as f32;
            object.transform.pos_y = DROP + level as f32 * THICKNESS * 1.5;
            object.transform.pos_z = ((extent.y / 2.0 - centre.y) / UNIT) as f32;
            objects.push(object);
        }
    }
    number(&mut objects, &mut 0);
    objects
}

/// Gives each object an id of its own.
fn number(objects: &mut [Object], count: &mut u32) {
    for object in objects {
        *count += 1;
        object.guid = format!("{:06x}", 0xa0_0000 + *count);
        number(&mut object.contained_objects, count);
    }
}
