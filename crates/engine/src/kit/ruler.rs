//! Rulers at true size, which show whether a page was printed at 100 %.

use punchboard_base::units::{Length, Point, Rotation, Size, mm};
use punchboard_layout::block::Block;
use punchboard_scene::figure::Figure;
use punchboard_scene::node::BLACK;
use punchboard_scene::shapes::{at, lines};

use crate::typography::Typography;

const LINE: Length = mm(0.15);

/// A ruler of whole centimetres, with inches below its line. Its zero is at the left edge of the
/// block.
pub fn large(centimetres: usize, typography: &Typography) -> Block {
    const MIDDLE: f64 = 5.2;
    let length = centimetres as f64 * 10.0;
    let tick = |x: f64, height: f64| [at(x, MIDDLE), at(x, MIDDLE + height)];
    let height = |index: usize, long: usize| match index % long {
        0 => 2.4,
        rest if rest * 2 == long => 1.7,
        _ => 1.0,
    };
    let eighth = Length::inches(0.125).to_mm();
    let eighths = (length / eighth) as usize;
    let metric = (0..=centimetres * 10).map(|i| tick(i as f64, -height(i, 10)));
    let imperial = (0..=eighths).map(|i| tick(i as f64 * eighth, height(i, 8)));
    let ticks = lines(
        metric
            .chain(imperial)
            .chain([[at(0.0, MIDDLE), at(length, MIDDLE)]]),
        BLACK,
        LINE,
    );

    let mut ruler = Block::new(
        Size::new(mm(length), mm(MIDDLE * 2.0)),
        ticks.into_iter().collect(),
    );
    for (unit, step, last, y) in [
        ("cm", 10.0, centimetres, 1.3),
        ("in", eighth * 8.0, eighths / 8, 9.0),
    ] {
        for number in 0..=last {
            let text = if number == 0 {
                unit.to_owned()
            } else {
                number.to_string()
            };
            let text = typography.line(&text, &typography.plain(2.2), mm(10.0));
            let (half, x) = (text.size.w / 2.0, mm(number as f64 * step));
            ruler.nodes.push(text.around(
                Point::new(x.max(half).min(mm(length) - half), mm(y)),
                Rotation::R0,
            ));
        }
    }
    ruler
}

/// A ruler of 50 mm that is no taller than a sheet's label.
pub fn small(typography: &Typography) -> Figure {
    let tick = |i: u32| {
        [
            at(f64::from(i), 2.8),
            at(f64::from(i), if i.is_multiple_of(10) { 0.6 } else { 2.0 }),
        ]
    };
    let ticks = lines(
        (0..=50).map(tick).chain([[at(0.0, 2.8), at(50.0, 2.8)]]),
        BLACK,
        LINE,
    );
    let scale = Block::new(Size::new(mm(50.2), mm(3.0)), ticks.into_iter().collect());
    let label = typography.line("50 mm", &typography.plain(2.3), mm(15.0));
    label.level_with(mm(1.5), scale).into_figure()
}
