//! `text_width(text, size)`, with `family`, `weight`, `style` and `letter_spacing`.

use std::sync::Arc;

use minijinja::value::Kwargs;
use minijinja::{Error, State, Value};
use punchboard_base::text_measure::{MeasuredFont, TextMeasure};

use crate::value::{fault, try_text};

/// Widths are rounded to this many steps in a unit, so that they print short.
const STEPS: f64 = 10_000.0;

/// The function, as a value. It fails if the game is read without a measure.
pub fn function(measure: Option<Arc<dyn TextMeasure>>) -> Value {
    let call = move |state: &mut State, text: &Value, size: &Value, options: Kwargs| {
        let no_fonts = || {
            fault(
                "text cannot be measured here",
                "read the game with its fonts",
            )
        };
        text_width(
            measure.as_deref().ok_or_else(no_fonts)?,
            state,
            text,
            size,
            &options,
        )
    };
    Value::from_function(call)
}

fn text_width(
    measure: &dyn TextMeasure,
    state: &mut State,
    text: &Value,
    size: &Value,
    options: &Kwargs,
) -> Result<f64, Error> {
    let is_markup = text.is_safe();
    let text = printed(state, text)?;
    if is_markup && text.contains('<') {
        let hint = "give it the value itself, without the `markdown` filter";
        return Err(fault("text_width measures only plain text", hint));
    }
    state.consume_fuel(text.len() as u64)?;
    let size = number(&printed(state, size)?, "a font size")?;
    if size <= 0.0 {
        let hint = "write a number above 0, in the units of font-size";
        return Err(fault(format!("{size} is not a font size"), hint));
    }
    let mut option = |name, default: &str| match options.has(name) {
        true => printed(state, &options.get::<Value>(name)?),
        false => Ok(default.to_owned()),
    };
    let family = option("family", "")?;
    let font = MeasuredFont {
        family: &family,
        weight: weight(&option("weight", "normal")?)?,
        italic: is_italic(&option("style", "normal")?)?,
        letter_spacing: (number(&option("letter_spacing", "0")?, "a letter spacing")? / size)
            as f32,
    };
    options.assert_all_used()?;
    let ems = measure.width(&text, &font).map_err(|missing| {
        fault(
            format!("the font `{family}` is not in this game"),
            missing.hint,
        )
    })?;
    Ok((f64::from(ems) * size * STEPS).round() / STEPS)
}

/// An argument as it would print. That fails for a name that is unknown.
fn printed(state: &mut State, value: &Value) -> Result<String, Error> {
    if value.is_undefined() {
        state.format(value.clone())?;
    }
    try_text(value)
}

fn number(text: &str, what: &str) -> Result<f64, Error> {
    let number = text
        .trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite());
    let hint = "write a number without a unit, as in text_width(item.name, 4.2)";
    number.ok_or_else(|| fault(format!("`{text}` is not {what}"), hint))
}

fn weight(text: &str) -> Result<u16, Error> {
    match (text, text.parse()) {
        ("normal", _) => Ok(400),
        ("bold", _) => Ok(700),
        (_, Ok(weight @ 1..=1000)) => Ok(weight),
        _ => {
            let hint = "write 'normal', 'bold' or a number from 1 to 1000";
            Err(fault(format!("`{text}` is not a font weight"), hint))
        }
    }
}

fn is_italic(style: &str) -> Result<bool, Error> {
    match style {
        "normal" => Ok(false),
        "italic" | "oblique" => Ok(true),
        _ => {
            let hint = "write 'normal' or 'italic'; bold is weight='bold'";
            Err(fault(format!("`{style}` is not a font style"), hint))
        }
    }
}
