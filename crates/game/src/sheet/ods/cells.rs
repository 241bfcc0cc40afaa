//! The rows and cells of one OpenDocument table.

use minijinja::Value;
use punchboard_base::limits;

use super::styles::{DEFAULT_STYLE, Styles};
use crate::sheet::cell::{Shown, plain};
use crate::sheet::grid::{Cell, Details, Fault, Grid, text_cell};
use crate::sheet::rich_text::{StyledText, TextStyle};
use crate::sheet::xml::{Node, Tag, Xml};

/// Reads the table that was just opened.
pub fn read_table(xml: Xml, styles: &Styles) -> Result<Grid, Fault> {
    let depth = xml.depth;
    let mut reader = TableReader {
        xml,
        styles,
        column_styles: Vec::new(),
        row: 1,
        grid: Grid::default(),
        merges: Vec::new(),
    };
    while let Some(tag) = reader.xml.element(depth)? {
        match tag.name() {
            "table-column" => reader.add_columns(&tag),
            "table-row" => reader.add_rows(&tag)?,
            _ => {}
        }
    }
    for (first_row, last_row, column) in reader.merges {
        reader.grid.merge_down(first_row, last_row, column)?;
    }
    Ok(reader.grid)
}

struct TableReader<'a> {
    xml: Xml<'a>,
    styles: &'a Styles,
    /// The style of each column's cells, unless they name their own.
    column_styles: Vec<TextStyle>,
    /// The number of the row that is being read.
    row: u32,
    grid: Grid,
    /// The first row, the last row and the column of each merged cell.
    merges: Vec<(u32, u32, usize)>,
}

struct PlacedCell {
    column: usize,
    rows_spanned: u32,
    cell: Cell,
}

impl TableReader<'_> {
    fn default_cell_style(&self, tag: &Tag) -> Option<TextStyle> {
        let name = tag.get("default-cell-style-name")?;
        Some(self.styles.apply(&name, TextStyle::default()))
    }

    fn add_columns(&mut self, tag: &Tag) {
        let usual = || self.styles.apply(DEFAULT_STYLE, TextStyle::default());
        let style = self.default_cell_style(tag).unwrap_or_else(usual);
        let repeats = tag.parsed("number-columns-repeated").unwrap_or(1);
        let width = self.column_styles.len().saturating_add(repeats);
        self.column_styles
            .resize(width.min(limits::SHEET_COLUMNS), style);
    }

    /// Reads the row that was just opened, which may stand for several equal rows.
    fn add_rows(&mut self, tag: &Tag) -> Result<(), Fault> {
        let repeats = tag.parsed("number-rows-repeated").unwrap_or(1);
        let next_row = self.row.saturating_add(repeats);
        let is_hidden = tag
            .get("visibility")
            .is_some_and(|state| state != "visible");
        let cells = self.read_cells(self.default_cell_style(tag))?;
        if !cells.is_empty() {
            for row in self.row..next_row {
                for placed in &cells {
                    self.grid.set(row, placed.column, placed.cell.clone())?;
                    if placed.rows_spanned > 1 {
                        let last_row = row.saturating_add(placed.rows_spanned - 1);
                        self.merges.push((row, last_row, placed.column));
                    }
                }
                if is_hidden {
                    self.grid.hide(row);
                }
            }
        }
        self.row = next_row;
        Ok(())
    }

    /// The filled cells of the row that was just opened.
    fn read_cells(&mut self, row_style: Option<TextStyle>) -> Result<Vec<PlacedCell>, Fault> {
        let depth = self.xml.depth;
        let (mut cells, mut next_column) = (Vec::new(), 0usize);
        let mut bytes_left = limits::FILE_BYTES as usize;
        while let Some(tag) = self.xml.element(depth)? {
            let column = next_column;
            next_column = column.saturating_add(tag.parsed("number-columns-repeated").unwrap_or(1));
            let style = self.cell_style(&tag, row_style, column);
            let shown = self.read_text(style, bytes_left)?;
            bytes_left = bytes_left.saturating_sub(shown.text.len());
            if tag.name() != "table-cell" {
                continue;
            }
            let value = value(&tag, &shown.text);
            if value.is_undefined() {
                let has_result = !shown.text.is_empty() || tag.get("value-type").is_some();
                if !has_result && tag.get("formula").is_some() {
                    return Err(Fault::formula_without_value(self.row, column));
                }
                continue;
            }
            if next_column > limits::SHEET_COLUMNS {
                return Err(Fault::too_many_columns(self.row));
            }
            let is_error = tag.all("value-type").any(|kind| kind == "error");
            for column in column..next_column {
                // Equal cells that are written once may still differ in their columns' styles.
                let own_style = self.cell_style(&tag, row_style, column);
                let details = if own_style == style {
                    shown.details()
                } else {
                    let mut restyled = StyledText::default();
                    restyled.push(&shown.text, own_style);
                    restyled.details()
                };
                bytes_left = bytes_left
                    .checked_sub(details.markup.as_deref().map_or(0, str::len))
                    .ok_or_else(|| Fault::too_much_text(self.row))?;
                cells.push(PlacedCell {
                    column,
                    rows_spanned: tag.parsed("number-rows-spanned").unwrap_or(1),
                    cell: Cell::with_details(
                        value.clone(),
                        Details {
                            is_error,
                            ..details
                        },
                    ),
                });
            }
        }
        Ok(cells)
    }

    fn cell_style(&self, tag: &Tag, row_style: Option<TextStyle>, column: usize) -> TextStyle {
        if self.styles.is_empty() {
            return TextStyle::default();
        }
        match tag.get("style-name") {
            Some(name) => self.styles.apply(&name, TextStyle::default()),
            None => row_style
                .or(self.column_styles.get(column).copied())
                .unwrap_or_default(),
        }
    }

    /// The paragraphs of the cell that was just opened, each after a line break. The cell's
    /// comment and drawings are left out.
    fn read_text(&mut self, cell_style: TextStyle, most_bytes: usize) -> Result<StyledText, Fault> {
        let depth = self.xml.depth;
        let mut shown = StyledText::default();
        let mut open_spans: Vec<(usize, TextStyle)> = Vec::new();
        while let Some(node) = self.xml.node(depth)? {
            let parent_depth = self.xml.depth - usize::from(matches!(node, Node::Element(_)));
            open_spans.retain(|(span_depth, _)| *span_depth <= parent_depth);
            let style = open_spans.last().map_or(cell_style, |(_, style)| *style);
            let is_in_paragraph = parent_depth > depth;
            match node {
                Node::Text(words) if is_in_paragraph => shown.push(&words, style),
                Node::Text(_) => {}
                Node::Element(tag) => match tag.name() {
                    "p" | "h" | "line-break" => shown.push("\n", style),
                    "tab" => shown.push("\t", style),
                    "s" => {
                        let spaces = tag.parsed("c").unwrap_or(1usize);
                        if shown.text.len().saturating_add(spaces) > most_bytes {
                            return Err(Fault::too_much_text(self.row));
                        }
                        shown.push(&" ".repeat(spaces), style);
                    }
                    name if !is_in_paragraph || name == "ruby-text" => drop(self.xml.text()?),
                    "span" => {
                        let name = tag.get("style-name").unwrap_or_default();
                        open_spans.push((self.xml.depth, self.styles.apply(&name, style)));
                    }
                    _ => {}
                },
            }
        }
        Ok(shown)
    }
}

/// The value of a cell that shows this text. A cell with no paragraph at all shows its saved
/// value, whereas an empty paragraph means that the cell's format hides the value.
fn value(cell: &Tag, shown: &str) -> Value {
    let number = match cell.get("value-type").as_deref() {
        Some("float" | "percentage" | "currency") => cell
            .parsed("value")
            .filter(|number: &f64| number.is_finite()),
        Some("boolean") => cell.flag("boolean-value").map(f64::from),
        _ => None,
    };
    match number {
        Some(number) if shown.is_empty() => plain(number),
        Some(number) => Shown::unless_plain(shown.trim(), number),
        None if shown.is_empty() => {
            let mut attributes = ["string-value", "date-value", "time-value"].into_iter();
            text_cell(
                &attributes
                    .find_map(|name| cell.get(name))
                    .unwrap_or_default(),
            )
        }
        None => text_cell(shown),
    }
}
