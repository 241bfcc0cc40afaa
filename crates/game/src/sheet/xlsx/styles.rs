//! The number format and the font of each of a workbook's cell styles.

use super::colours::Palette;
use crate::sheet::grid::Fault;
use crate::sheet::number_format::{CellFormats, MOST_STYLES};
use crate::sheet::rich_text::TextStyle;
use crate::sheet::xml::Xml;

pub struct Styles {
    pub formats: CellFormats,
    /// Fonts are read only if there is a palette, which is when rich text is wanted.
    palette: Option<Palette>,
    /// The first is the workbook's usual font.
    fonts: Vec<TextStyle>,
    /// The index of each cell style's font.
    font_indices: Vec<usize>,
}

impl Styles {
    pub fn read(text: &str, formats: CellFormats, palette: Option<Palette>) -> Result<Self, Fault> {
        let mut styles = Self {
            formats,
            palette,
            fonts: Vec::new(),
            font_indices: Vec::new(),
        };
        let (mut xml, mut list) = (Xml::new(text), String::new());
        while let Some(tag) = xml.element(0)? {
            let format_id = tag.parsed("numFmtId").unwrap_or(0);
            match (list.as_str(), tag.name()) {
                (_, name) if xml.depth == 2 => list = name.into(),
                ("numFmts", "numFmt") => {
                    let code = tag.get("formatCode").unwrap_or_default();
                    styles.formats.define(format_id, &code);
                }
                ("fonts", "font") if styles.fonts.len() < MOST_STYLES => {
                    let font = styles.read_font(&mut xml)?;
                    styles.fonts.push(font);
                }
                ("cellXfs", "xf") if styles.font_indices.len() < MOST_STYLES => {
                    styles.formats.add_style(format_id);
                    styles.font_indices.push(tag.parsed("fontId").unwrap_or(0));
                }
                _ => {}
            }
        }
        Ok(styles)
    }

    pub fn keeps_fonts(&self) -> bool {
        self.palette.is_some()
    }

    /// Reads the `font` or `rPr` element that was just opened.
    pub fn read_font(&self, xml: &mut Xml) -> Result<TextStyle, Fault> {
        let (depth, mut font) = (xml.depth, TextStyle::default());
        while let Some(tag) = xml.element(depth)? {
            let Some(palette) = &self.palette else {
                continue;
            };
            match tag.name() {
                "b" => font.is_bold = tag.flag("val").unwrap_or(true),
                "i" => font.is_italic = tag.flag("val").unwrap_or(true),
                "color" => font.colour = palette.colour(&tag),
                _ => {}
            }
        }
        Ok(font)
    }

    /// How text looks in a cell of this style. A run's own font replaces the cell's.
    pub fn text_style(&self, style: usize, own_font: Option<TextStyle>) -> TextStyle {
        let cell_font = || self.fonts.get(*self.font_indices.get(style)?).copied();
        let usual_colour = self.fonts.first().and_then(|font| font.colour);
        let font = own_font.or_else(cell_font).unwrap_or_default();
        font.without_usual_colour(usual_colour)
    }
}
