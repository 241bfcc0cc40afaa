//! Spells colours and transforms of newer CSS in the syntax of SVG 1.1.

use color::Srgb;
use svgtypes::{Angle, Length, LengthUnit};

use super::syntax::{self, Call};

/// What may follow an sRGB colour to give the same colour for a press.
const PRESS_COLOURS: [&str; 4] = ["icc-color", "icc-named-color", "device-cmyk", "cielab"];

/// The value with each colour as `#rrggbb` or `#rrggbbaa`, or a keyword in its usual case.
pub fn plainly_spelt(value: &str) -> String {
    if value.eq_ignore_ascii_case("currentcolor") {
        return "currentColor".into();
    }
    if value
        .bytes()
        .all(|byte| byte.is_ascii_alphabetic() || byte == b'-')
    {
        return hex(value).unwrap_or_else(|| value.to_ascii_lowercase());
    }
    replace_colours(value, true).trim().to_owned()
}

/// `is_outermost` is false among a function's arguments, as in `drop-shadow(0 0 2px rgb(…))`.
fn replace_colours(value: &str, is_outermost: bool) -> String {
    let (mut plain, mut rest) = (String::new(), value);
    while let Some(call) = syntax::first_call(rest) {
        let whole = &rest[call.before.len()..rest.len() - call.after.len()];
        plain += call.before;
        if let Some(hex) = hex(whole) {
            plain += &hex;
        } else if call.name == "drop-shadow" && is_outermost {
            plain += &format!("drop-shadow({})", replace_colours(call.arguments, false));
        } else if !PRESS_COLOURS.contains(&call.name) || plain.trim().is_empty() {
            plain += whole;
        }
        rest = call.after;
    }
    plain + rest
}

/// A colour that sRGB lacks is clipped to it, as on an ordinary screen.
fn rgba(colour: &str) -> Option<[u8; 4]> {
    let colour = color::parse_color(colour).ok()?;
    Some(colour.to_alpha_color::<Srgb>().to_rgba8().to_u8_array())
}

/// Whether usvg takes a colour for another one. It reads `hsl(120 100 25)` as white.
pub fn is_misread_colour(value: &str) -> bool {
    let is_newer_syntax = value.ends_with(')') && !value.contains(',');
    if !is_newer_syntax {
        return false;
    }
    let (Ok(read), Some(meant)) = (value.parse::<svgtypes::Color>(), rgba(value)) else {
        return false;
    };
    let read = [read.red, read.green, read.blue, read.alpha];
    read.iter()
        .zip(meant)
        .any(|(read, meant)| read.abs_diff(meant) > 1)
}

fn hex(colour: &str) -> Option<String> {
    let [r, g, b, a] = rgba(colour)?;
    Some(match a {
        u8::MAX => format!("#{r:02x}{g:02x}{b:02x}"),
        _ => format!("#{r:02x}{g:02x}{b:02x}{a:02x}"),
    })
}

/// A CSS transform such as `rotate(45deg) translateX(2px)`, without its units.
pub fn svg_transform(value: &str) -> Option<String> {
    let (mut steps, mut rest) = (Vec::new(), value);
    while let Some(call) = syntax::first_call(rest) {
        if !call.before.trim().is_empty() {
            return None;
        }
        steps.push(transform_step(&call)?);
        rest = call.after;
    }
    rest.trim().is_empty().then(|| steps.join(" "))
}

fn transform_step(call: &Call) -> Option<String> {
    let arguments: Vec<_> = syntax::split(call.arguments, b',').collect();
    let degrees = |text: &str| Some(text.parse::<Angle>().ok()?.to_degrees());
    let pixels = |text: &str| {
        let length = text.parse::<Length>().ok()?;
        matches!(length.unit, LengthUnit::None | LengthUnit::Px).then_some(length.number)
    };
    Some(match (call.name, &arguments[..]) {
        ("translate" | "translateX", [x]) => format!("translate({})", pixels(x)?),
        ("translateY", [y]) => format!("translate(0 {})", pixels(y)?),
        ("translate", [x, y]) => format!("translate({} {})", pixels(x)?, pixels(y)?),
        ("scaleX", [x]) => format!("scale({x} 1)"),
        ("scaleY", [y]) => format!("scale(1 {y})"),
        ("rotate" | "rotateZ", [angle]) => format!("rotate({})", degrees(angle)?),
        ("skew" | "skewX", [angle]) => format!("skewX({})", degrees(angle)?),
        ("skewY", [angle]) => format!("skewY({})", degrees(angle)?),
        ("scale" | "matrix", _) => format!("{}({})", call.name, call.arguments),
        _ => return None,
    })
}

/// Splits `bold 3px/1.2 serif` into `bold 3px serif` and the line height.
pub fn font_and_line_height(font: &str) -> Option<(String, &str)> {
    let slash = syntax::find_outside_brackets(font, b"/")?;
    let after = font[slash + 1..].trim_start();
    let (line_height, family) = after.split_once(char::is_whitespace)?;
    Some((
        format!("{} {family}", font[..slash].trim_end()),
        line_height,
    ))
}
