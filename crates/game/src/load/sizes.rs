//! Sizes: two lengths, one length or a name.

use punchboard_base::diagnostic::did_you_mean;
use punchboard_base::sizes;
use punchboard_base::units::{Length, Size, mm};

use super::Outcome;
use super::setting::Setting;

/// The shortest side that a piece may have.
const SMALLEST: Length = mm(0.1);

pub fn read(setting: &Setting) -> Outcome<Size> {
    let example =
        "write [\"50mm\", \"70mm\"], one length for both sides, or a name such as \"poker\"";
    let size = match &setting.elements()[..] {
        [width, height] => Size::new(width.length()?, height.length()?),
        [one] => from_text(
            one,
            one.text()
                .map_err(|_| setting.is_not("a size", example))?
                .trim(),
            example,
        )?,
        _ => {
            return Err(setting.bad(
                format!("`{}` takes a width and a height", setting.key),
                example,
            ));
        }
    };
    if size.w.min(size.h) < SMALLEST {
        return Err(setting.bad(
            format!("{size} is too small to print"),
            "give both sides a length above zero",
        ));
    }
    setting.within_limit(size.w.max(size.h))?;
    Ok(size)
}

fn from_text(setting: &Setting, text: &str, example: &str) -> Outcome<Size> {
    if text.starts_with(char::is_alphabetic) {
        let name = text.to_lowercase().replace([' ', '_'], "-");
        return sizes::named(&name).ok_or_else(|| {
            let hint = did_you_mean(&name, sizes::names()).unwrap_or(example.into());
            setting.bad(format!("there is no size called `{text}`"), hint)
        });
    }
    if text.contains(['x', 'X', '×']) && !text.to_lowercase().ends_with("px") {
        return text
            .parse()
            .map_err(|problem: String| setting.parse_problem(&problem));
    }
    setting.length().map(|side| Size::new(side, side))
}
