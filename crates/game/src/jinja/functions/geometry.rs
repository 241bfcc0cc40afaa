//! Angles, points, exits and honeycombs.

use minijinja::value::Kwargs;
use minijinja::{Environment, Error, State, Value};
use punchboard_base::units::Length;

use super::{defined, text_of, with_numbers};
use crate::exits::Compass;
use crate::value::{fault, number, tidy};

pub fn register(env: &mut Environment) {
    env.add_global(
        "sin",
        with_numbers(|angle: f64| exact(angle.to_radians().sin())),
    );
    env.add_global(
        "cos",
        with_numbers(|angle: f64| exact(angle.to_radians().cos())),
    );
    env.add_global(
        "atan2",
        with_numbers(|y: f64, x: f64| exact(y.atan2(x).to_degrees())),
    );
    env.add_global("floor", with_numbers(|x: f64| number(tidy(x).floor())));
    env.add_global("ceil", with_numbers(|x: f64| number(tidy(x).ceil())));
    env.add_global("sqrt", with_numbers(sqrt));
    env.add_global("mm", with_numbers(millimetres));
    let point = |angle: f64, radius: f64| polar(angle, radius).map(exact).to_vec();
    env.add_global("polar", with_numbers(point));
    env.add_function("exit_angle", exit_angle);
    env.add_global("turn", with_numbers(turn));
    env.add_global("hexagon", with_numbers(hexagon));
    env.add_global("hex_centre", with_numbers(hex_centre));
}

/// Drops the last digits, in which machines' trigonometry may differ, so that `sin(180)` is 0.
fn exact(value: f64) -> Value {
    number(if value.abs() < 1e3 {
        (value * 1e12).round() / 1e12
    } else {
        tidy(value)
    })
}

fn sqrt(x: f64) -> Result<Value, Error> {
    if x < 0.0 {
        return Err(fault(
            "a negative number has no square root",
            "check the value, or take its `| abs`",
        ));
    }
    Ok(number(x.sqrt()))
}

fn millimetres(state: &mut State, length: &Value) -> Result<Value, Error> {
    if length.is_number() {
        return Ok(length.clone());
    }
    let length = text_of(state, length)?.parse::<Length>();
    length
        .map(|length| exact(length.to_mm()))
        .map_err(|problem| fault(problem, "give mm() a length with its unit"))
}

fn polar(angle: f64, radius: f64) -> [f64; 2] {
    let (sin, cos) = angle.to_radians().sin_cos();
    [cos * radius, sin * radius]
}

fn compass(shape: Option<&str>, options: &Kwargs) -> Result<Compass, Error> {
    let shape = shape.or(options.get("shape")?);
    options.assert_all_used()?;
    match shape {
        None | Some("rect" | "circle") => Ok(Compass::Square),
        Some("hex") => Ok(Compass::Hex),
        Some(other) => Err(fault(
            format!("the shape `{other}` has no exits"),
            "use \"rect\" or \"hex\"",
        )),
    }
}

fn side(compass: Compass, exit: &str) -> Result<usize, Error> {
    compass.side(exit).ok_or_else(|| {
        let hint = "a rect has n e s w; for ne e se sw w nw, pass shape=\"hex\"";
        fault(format!("`{exit}` is not an exit of this shape"), hint)
    })
}

fn exit_angle(exit: &str, shape: Option<&str>, options: Kwargs) -> Result<usize, Error> {
    let compass = compass(shape, &options)?;
    Ok(compass.angle(side(compass, exit)?))
}

fn turn(
    state: &mut State,
    exits: &Value,
    steps: i64,
    shape: Option<&str>,
    options: Kwargs,
) -> Result<Value, Error> {
    let compass = compass(shape, &options)?;
    let names = compass.names();
    let steps = steps.rem_euclid(names.len() as i64) as usize;
    let turned = |exit: &str| {
        Ok(Value::from(
            names[(side(compass, exit)? + steps) % names.len()],
        ))
    };
    match defined(state, exits)?.as_str() {
        Some(exit) => turned(exit),
        None => exits
            .try_iter()?
            .map(|exit| state.consume_fuel(1).and(turned(&exit.to_string())))
            .collect(),
    }
}

fn hexagon(x: f64, y: f64, across: f64) -> String {
    let corner = |i: i32| {
        let [right, down] = polar(f64::from(i * 60 - 90), across / 3f64.sqrt());
        let [x, y] = [x + right, y + down].map(|coordinate| (coordinate * 1e5).round() / 1e5 + 0.0);
        format!("{x},{y}")
    };
    (0..6).map(corner).collect::<Vec<_>>().join(" ")
}

fn hex_centre(column: f64, row: i64, across: f64) -> Vec<Value> {
    let shift = row.rem_euclid(2) as f64 / 2.0;
    vec![
        exact((column + shift) * across),
        exact(row as f64 * across * 3f64.sqrt() / 2.0),
    ]
}
