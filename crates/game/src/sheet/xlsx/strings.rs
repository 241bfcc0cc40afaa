//! The texts of a workbook, which are shared between cells or stand in a cell.

use std::borrow::Cow;

use minijinja::Value;
use punchboard_base::limits;

use super::styles::Styles;
use crate::sheet::grid::{Fault, text_cell};
use crate::sheet::rich_text::TextStyle;
use crate::sheet::xml::Xml;

pub struct Text {
    pub value: Value,
    /// The parts of the text, if rich text is wanted and some part has a font of its own.
    pub runs: Box<[Run]>,
}

pub struct Run {
    pub text: String,
    pub font: Option<TextStyle>,
}

impl Text {
    pub fn plain(text: &str) -> Self {
        Self {
            value: text_cell(&unescape(text)),
            runs: Box::default(),
        }
    }

    /// Reads the `si` or `is` element that was just opened.
    pub fn read(xml: &mut Xml, styles: &Styles) -> Result<Self, Fault> {
        let depth = xml.depth;
        let (mut whole, mut runs, mut font) = (String::new(), Vec::new(), None);
        while let Some(tag) = xml.element(depth)? {
            match tag.name() {
                "r" => font = None,
                "rPr" if styles.keeps_fonts() => font = Some(styles.read_font(xml)?),
                "t" => {
                    let escaped = xml.text()?;
                    let text = unescape(&escaped);
                    whole += &text;
                    if styles.keeps_fonts() && !text.is_empty() {
                        let text = text.into_owned();
                        runs.push(Run { text, font });
                    }
                }
                // Japanese Excel keeps a word's reading beside it.
                "rPh" => drop(xml.text()?),
                _ => {}
            }
        }
        if runs.iter().all(|run| run.font.is_none()) {
            runs.clear();
        }
        Ok(Self {
            value: text_cell(&whole),
            runs: runs.into(),
        })
    }
}

pub fn read_shared(text: &str, styles: &Styles) -> Result<Vec<Text>, Fault> {
    let (mut xml, mut strings) = (Xml::new(text), Vec::new());
    while let Some(tag) = xml.element(0)? {
        if strings.len() > limits::SHEET_CELLS {
            return Err(Fault::too_many_cells(1));
        }
        if tag.name() == "si" {
            strings.push(Text::read(&mut xml, styles)?);
        }
    }
    Ok(strings)
}

/// Excel writes a control character as in `_x000D_`. Where a text looks like that by chance, it
/// writes the first underscore as `_x005F_`.
fn unescape(text: &str) -> Cow<'_, str> {
    const LENGTH: usize = "_x000D_".len();
    if !text.contains("_x") {
        return text.into();
    }
    let escaped_unit = |text: &str| {
        let digits = text.get(..LENGTH)?.strip_prefix("_x")?.strip_suffix('_')?;
        u16::from_str_radix(digits, 16)
            .ok()
            .filter(|_| !digits.starts_with('+'))
    };
    let (mut units, mut rest) = (Vec::new(), text);
    while let Some(character) = rest.chars().next() {
        if let Some(unit) = escaped_unit(rest) {
            units.push(unit);
            rest = &rest[LENGTH..];
        } else {
            units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
            rest = &rest[character.len_utf8()..];
        }
    }
    String::from_utf16_lossy(&units).into()
}
