//! The cells of maps and tracks.

use std::sync::Arc;

use kurbo::{BezPath, ParamCurve, ParamCurveArclen, Point};
use minijinja::value::Kwargs;
use minijinja::{Environment, Error, State, Value};

use super::lookup::table_by_id;
use super::with_numbers;
use crate::table::Tables;
use crate::value::{empty, fault, number};

const MOST_CELLS: usize = 20_000;
/// What one cell counts as among a template's steps.
const CELL_STEPS: u64 = 20;
const ACCURACY: f64 = 1e-4;

pub fn register(env: &mut Environment, tables: &Arc<Tables>) {
    let tables = tables.clone();
    let map = move |state: &mut State, kind: &str, size: f64, options: Kwargs| {
        grid(state, &tables, kind, size, &options)
    };
    env.add_global("grid", with_numbers(map));
    env.add_global("track", with_numbers(track));
    env.add_global("track_along", with_numbers(track_along));
}

fn measure(length: f64) -> Value {
    number((length * 1e4).round() / 1e4 + 0.0)
}

fn require_room(state: &mut State, cells: usize) -> Result<(), Error> {
    if !(1..=MOST_CELLS).contains(&cells) {
        return Err(fault(
            format!("a map or a track has 1 to {MOST_CELLS} cells, not {cells}"),
            "check its measures and its counts",
        ));
    }
    state.consume_fuel(cells as u64 * CELL_STEPS)
}

/// How the cells of one kind of map lie, in cell sizes and with the columns running along `x`.
struct Lattice {
    /// A cell's extent down, and the step from one row to the next.
    height: f64,
    row_step: f64,
    /// How far every second row is shifted.
    stagger: f64,
    corners: Vec<[f64; 2]>,
}

impl Lattice {
    fn square() -> Self {
        let corners = vec![[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
        Self {
            height: 1.0,
            row_step: 1.0,
            stagger: 0.0,
            corners,
        }
    }

    fn hexagons() -> Self {
        let side = 1.0 / 3f64.sqrt();
        let half = side / 2.0;
        let corners = vec![
            [0.0, -side],
            [0.5, -half],
            [0.5, half],
            [0.0, side],
            [-0.5, half],
            [-0.5, -half],
        ];
        Self {
            height: 2.0 * side,
            row_step: 1.5 * side,
            stagger: 0.5,
            corners,
        }
    }
}

/// A map of squares or hexagons. A table gives each cell's terrain: one row for each row of the
/// map, whose first column is only its label.
fn grid(
    state: &mut State,
    tables: &Tables,
    kind: &str,
    size: f64,
    options: &Kwargs,
) -> Result<Value, Error> {
    // A map of flat-topped hexagons is one of pointed ones, with its axes swapped.
    let (lattice, is_swapped) = match kind {
        "square" => (Lattice::square(), false),
        "hex" => (Lattice::hexagons(), false),
        "flat-hex" => (Lattice::hexagons(), true),
        _ => {
            return Err(fault(
                format!("`{kind}` is not a kind of map"),
                "use 'square', 'hex' or 'flat-hex'",
            ));
        }
    };
    let table = options.get::<Option<Value>>("terrain")?;
    let table = table.map(|id| table_by_id(tables, &id)).transpose()?;
    let headings: Vec<&str> = table
        .iter()
        .flat_map(|table| {
            table
                .column_names()
                .filter(|name| **name != table.key_column && !["id", "count"].contains(name))
        })
        .collect();
    let columns = options
        .get::<Option<usize>>("columns")?
        .unwrap_or(headings.len());
    let rows = options
        .get::<Option<usize>>("rows")?
        .unwrap_or(table.as_ref().map_or(0, |table| table.rows().len()));
    let corner =
        [options.get::<Option<f64>>("x")?, options.get("y")?].map(Option::unwrap_or_default);
    options.assert_all_used()?;
    require_room(state, columns.saturating_mul(rows))?;

    let swapped = |[a, b]: [f64; 2]| if is_swapped { [b, a] } else { [a, b] };
    let on_page = |at: [f64; 2]| [0, 1].map(|axis| corner[axis] + swapped(at)[axis] * size);
    let cell = |(row, column): (usize, usize)| {
        let [along, across] = swapped([column as f64, row as f64]);
        let middle = [
            along + 0.5 + across % 2.0 * lattice.stagger,
            lattice.height / 2.0 + across * lattice.row_step,
        ];
        let point = |[x, y]: &[f64; 2]| {
            on_page([middle[0] + x, middle[1] + y])
                .map(|at| measure(at).to_string())
                .join(",")
        };
        let points: Vec<_> = lattice.corners.iter().map(point).collect();
        let terrain = table
            .as_ref()
            .and_then(|table| table.rows().get(row)?.field(headings.get(column)?).cloned());
        let [x, y] = on_page(middle).map(measure);
        Value::from_pairs([
            ("column", (column + 1).into()),
            ("row", (row + 1).into()),
            ("name", format!("{}{}", letters(column), row + 1).into()),
            ("number", format!("{:02}{:02}", column + 1, row + 1).into()),
            ("x", x),
            ("y", y),
            ("points", points.join(" ").into()),
            ("terrain", terrain.unwrap_or_else(empty)),
        ])
    };
    let places = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    let [along, across] = swapped([columns as f64, rows as f64]);
    let stagger = if across > 1.0 { lattice.stagger } else { 0.0 };
    let [width, height] = swapped([
        along + stagger,
        lattice.height + (across - 1.0) * lattice.row_step,
    ]);
    // No straight line keeps to the sides of hexagons. These follow every second side one way, and
    // pass through corners the other way.
    let first_across = if lattice.stagger > 0.0 {
        lattice.height / 4.0
    } else {
        0.0
    };
    let lines = [(along, 0.0, 1.0), (across, first_across, lattice.row_step)];
    let seams = [0, 1].map(|axis| {
        let (count, first, step) = lines[axis ^ usize::from(is_swapped)];
        let at = |line: usize| corner[axis] + (first + line as f64 * step) * size;
        Value::from_iter((1..count as usize).map(|line| format!("{}mm", measure(at(line)))))
    });
    Ok(Value::from_pairs([
        ("width", measure(width * size)),
        ("height", measure(height * size)),
        ("cells", places.map(cell).collect()),
        (
            "seams",
            Value::from_pairs(["x", "y"].into_iter().zip(seams)),
        ),
    ]))
}

/// A to Z, and then AA.
fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    match column / 26 {
        0 => last.into(),
        before => format!("{}{last}", letters(before - 1)),
    }
}

fn space(number: usize, middle: Point, angle: f64, [width, height]: [f64; 2]) -> Value {
    let measures = [
        ("x", middle.x),
        ("y", middle.y),
        ("angle", angle),
        ("width", width),
        ("height", height),
    ];
    let measures = measures.map(|(name, length)| (name, measure(length)));
    Value::from_pairs([("number", number.into())].into_iter().chain(measures))
}

/// Spaces clockwise round a rectangle, from its top left corner. Those along a side are stretched a
/// little to fill it.
fn track(
    state: &mut State,
    width: f64,
    height: f64,
    size: f64,
    options: Kwargs,
) -> Result<Value, Error> {
    let [left, top] =
        [options.get::<Option<f64>>("x")?, options.get("y")?].map(Option::unwrap_or_default);
    options.assert_all_used()?;
    let between = [width, height].map(|side| (side / size - 2.0).round().clamp(1.0, 1e6));
    if !(size > 0.0 && width.min(height) >= 3.0 * size) {
        return Err(fault(
            "a track needs room for three spaces each way",
            "make its spaces smaller",
        ));
    }
    require_room(state, (2.0 * (between[0] + between[1])) as usize + 4)?;
    let inner = kurbo::Rect::new(left, top, left + width, top + height).inset(-size / 2.0);
    let corners = [
        (inner.x0, inner.y0),
        (inner.x1, inner.y0),
        (inner.x1, inner.y1),
        (inner.x0, inner.y1),
    ]
    .map(Point::from);
    let mut spaces = Vec::new();
    for (side, start) in corners.into_iter().enumerate() {
        let (way, angle) = (corners[(side + 1) % 4] - start, side as f64 * 90.0);
        let length = (way.length() - size) / between[side % 2];
        let extent = if side % 2 == 0 {
            [length, size]
        } else {
            [size, length]
        };
        spaces.push(space(spaces.len(), start, angle, [size; 2]));
        for step in 0..between[side % 2] as usize {
            let distance = size / 2.0 + (step as f64 + 0.5) * length;
            spaces.push(space(
                spaces.len(),
                start + way.normalize() * distance,
                angle,
                extent,
            ));
        }
    }
    Ok(spaces.into())
}

/// Spaces at equal distances along an SVG path.
fn track_along(state: &mut State, path: &str, count: usize) -> Result<Value, Error> {
    require_room(state, count)?;
    state.consume_fuel(path.len() as u64 * CELL_STEPS)?;
    let curve = BezPath::from_svg(path)
        .ok()
        .filter(|curve| curve.is_finite() && path.trim_start().starts_with(['M', 'm']));
    let segments = curve.iter().flat_map(|curve| curve.segments());
    let segments = segments.map(|segment| (segment, segment.arclen(ACCURACY)));
    let segments: Vec<_> = segments.filter(|(_, length)| length.is_normal()).collect();
    if segments.is_empty() {
        return Err(fault(
            "a track needs a path to follow",
            "write it as SVG does, as in 'M10 10 Q50 0 90 40'",
        ));
    }
    let is_loop = path.trim_end().ends_with(['Z', 'z']);
    let whole: f64 = segments.iter().map(|(_, length)| length).sum();
    let step = whole / (count - usize::from(!is_loop)).max(1) as f64;
    let (mut at, mut before) = (0, 0.0);
    let place = |number: usize| {
        while at + 1 < segments.len() && before + segments[at].1 < number as f64 * step {
            (before, at) = (before + segments[at].1, at + 1);
        }
        let segment = segments[at].0;
        let t = segment.inv_arclen(number as f64 * step - before, ACCURACY);
        let way = segment.eval((t + ACCURACY).min(1.0)) - segment.eval((t - ACCURACY).max(0.0));
        space(number, segment.eval(t), way.angle().to_degrees(), [step; 2])
    };
    Ok((0..count).map(place).collect())
}
