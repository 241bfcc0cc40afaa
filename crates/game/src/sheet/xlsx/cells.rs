//! The cells of one worksheet.

use std::borrow::Cow;
use std::sync::Arc;

use minijinja::Value;

use super::strings::{Run, Text};
use super::styles::Styles;
use crate::sheet::grid::{Cell, Details, Fault, Grid, letters, text_cell};
use crate::sheet::numbers::truth_cell;
use crate::sheet::rich_text::StyledText;
use crate::sheet::xml::{Tag, Xml};

pub fn read(
    sheet: &str,
    strings: &[Text],
    styles: &Styles,
    asks_for_calculation: bool,
) -> Result<Grid, Fault> {
    let (mut xml, mut grid) = (Xml::new(sheet), Grid::default());
    let (mut row, mut column, mut is_hidden) = (0u32, 0, false);
    let (mut first_formula_row, mut formulas_give_zero) = (None, true);
    while let Some(tag) = xml.element(0)? {
        match tag.name() {
            "row" => {
                row = tag.parsed("r").unwrap_or(row.saturating_add(1));
                column = 0;
                is_hidden = tag.flag("hidden") == Some(true);
            }
            "c" => {
                let named = tag.get("r").and_then(|name| parse_address(&name));
                (row, column) = named.unwrap_or((row, column));
                row = row.max(1);
                let saved = SavedCell::read(&tag, &mut xml, styles)?;
                if saved.has_formula {
                    first_formula_row.get_or_insert(row);
                    formulas_give_zero &= saved.value.as_deref() == Some("0");
                }
                grid.set(row, column, saved.to_cell(row, column, strings, styles)?)?;
                if is_hidden {
                    grid.hide(row);
                }
                column += 1;
            }
            "mergeCell" => {
                if let Some((from, to)) = tag.get("ref").unwrap_or_default().split_once(':')
                    && let Some((first_row, column)) = parse_address(from)
                    && let Some((last_row, _)) = parse_address(to)
                {
                    grid.merge_down(first_row, last_row, column)?;
                }
            }
            _ => {}
        }
    }
    // Libraries that write workbooks save 0 for each formula, and leave the work to Excel.
    if asks_for_calculation && formulas_give_zero {
        grid.uncalculated_row = first_formula_row;
    }
    Ok(grid)
}

/// The row, from 1, and the column, from 0, of an address such as `B7`.
fn parse_address(address: &str) -> Option<(u32, usize)> {
    let length = address.find(|c: char| !c.is_ascii_uppercase())?;
    if !(1..=3).contains(&length) {
        return None;
    }
    let (letters, row) = address.split_at(length);
    let values = letters.bytes().map(|letter| usize::from(letter - b'A') + 1);
    let column = values.fold(0, |sum, value| sum * 26 + value) - 1;
    Some((row.parse().ok()?, column))
}

/// A `c` element as the file has it.
struct SavedCell<'a> {
    kind: Cow<'a, str>,
    style: usize,
    value: Option<Cow<'a, str>>,
    inline_text: Option<Text>,
    has_formula: bool,
}

impl<'a> SavedCell<'a> {
    fn read<'x: 'a>(tag: &'a Tag, xml: &mut Xml<'x>, styles: &Styles) -> Result<Self, Fault> {
        let mut cell = Self {
            kind: tag.get("t").unwrap_or("n".into()),
            style: tag.parsed("s").unwrap_or(0),
            value: None,
            inline_text: None,
            has_formula: false,
        };
        let depth = xml.depth;
        while let Some(child) = xml.element(depth)? {
            match child.name() {
                "v" => cell.value = Some(xml.text()?),
                "is" => cell.inline_text = Some(Text::read(xml, styles)?),
                "f" => cell.has_formula = true,
                _ => {}
            }
        }
        Ok(cell)
    }

    fn to_cell(
        &self,
        row: u32,
        column: usize,
        strings: &[Text],
        styles: &Styles,
    ) -> Result<Cell, Fault> {
        if let Some(text) = &self.inline_text {
            return Ok(self.text(text, styles));
        }
        let saved = self.value.as_deref().unwrap_or_default().trim();
        if saved.is_empty() {
            // A formula that gives "" has an empty `v`.
            let gives_empty_text = self.kind == "str" && self.value.is_some();
            if self.has_formula && !gives_empty_text {
                return Err(Fault::formula_without_value(row, column));
            }
            return Ok(Cell::default());
        }
        let unreadable = || Fault::damaged(format!("cell {}{row} cannot be read", letters(column)));
        let value = match &*self.kind {
            "n" => {
                let number = saved.parse().ok().filter(|number: &f64| number.is_finite());
                styles
                    .formats
                    .number(number.ok_or_else(unreadable)?, self.style)
            }
            "b" => truth_cell(!matches!(saved, "0" | "false")),
            "d" => text_cell(saved.trim_end_matches('Z').trim_end_matches("T00:00:00")),
            "e" => return Ok(Cell::error(saved)),
            "s" => {
                let text = saved
                    .parse()
                    .ok()
                    .and_then(|index: usize| strings.get(index));
                return Ok(self.text(text.ok_or_else(unreadable)?, styles));
            }
            _ => return Ok(self.text(&Text::plain(saved), styles)),
        };
        Ok(self.with_fonts(value, None, &[], styles))
    }

    fn text(&self, text: &Text, styles: &Styles) -> Cell {
        let typed = text.value.as_str().unwrap_or_default();
        let formatted = styles.formats.text(typed, self.style);
        self.with_fonts(text.value.clone(), formatted, &text.runs, styles)
    }

    fn with_fonts(
        &self,
        value: Value,
        formatted: Option<Arc<str>>,
        runs: &[Run],
        styles: &Styles,
    ) -> Cell {
        let mut styled = StyledText::default();
        for run in runs {
            styled.push(&run.text, styles.text_style(self.style, run.font));
        }
        if styles.keeps_fonts() && runs.is_empty() {
            let text = formatted
                .as_deref()
                .map_or_else(|| value.to_string(), Into::into);
            styled.push(&text, styles.text_style(self.style, None));
        }
        let details = Details {
            formatted,
            ..styled.details()
        };
        Cell::with_details(value, details)
    }
}
