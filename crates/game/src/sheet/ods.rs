//! OpenDocument spreadsheets, which save each cell's text as it is shown.

use minijinja::Value;
use punchboard_base::limits;
use rustc_hash::FxHashSet;

use super::cell::{Shown, plain};
use super::grid::{Fault, Grid, text_cell};
use super::workbook::{Node, Tab, Tag, Xml};

/// The part of the zip that holds every sheet.
pub const CONTENT: &str = "content.xml";
const MOST_TABS: usize = 10_000;

pub fn tabs(content: &str) -> Result<Vec<Tab>, Fault> {
    let (mut xml, mut tabs) = (Xml::new(content), Vec::new());
    let (mut style, mut hiding) = (String::new(), FxHashSet::default());
    while let Some(tag) = xml.element(0)?.filter(|_| tabs.len() < MOST_TABS) {
        match tag.name() {
            "style" => style = tag.get("name").unwrap_or_default().into(),
            "table-properties" if tag.parsed("display") == Some(false) => {
                hiding.insert(std::mem::take(&mut style));
            }
            "table" => {
                let hidden = tag
                    .get("style-name")
                    .is_some_and(|style| hiding.contains(&*style));
                tabs.push(Tab {
                    name: tag.get("name").unwrap_or_default().into(),
                    hidden,
                });
            }
            _ => {}
        }
    }
    Ok(tabs)
}

pub fn grid(content: &str, tab: usize) -> Result<Grid, Fault> {
    let (mut xml, mut passed) = (Xml::new(content), 0);
    while passed <= tab {
        let Some(tag) = xml.element(0)? else {
            return Ok(Grid::default());
        };
        passed += usize::from(tag.name() == "table");
    }
    let (depth, mut grid, mut row, mut merges) = (xml.depth, Grid::default(), 1u32, Vec::new());
    while let Some(tag) = xml.element(depth)? {
        if tag.name() != "table-row" {
            continue;
        }
        let next = row.saturating_add(tag.parsed("number-rows-repeated").unwrap_or(1));
        let cells = cells(&mut xml, row)?;
        for row in (row..next).take_while(|_| !cells.is_empty()) {
            for cell in &cells {
                grid.set(row, cell.column, cell.value.clone())?;
                merges.extend(
                    (cell.rows > 1).then(|| (row, row.saturating_add(cell.rows - 1), cell.column)),
                );
            }
        }
        row = next;
    }
    merges
        .into_iter()
        .try_for_each(|(first, last, column)| grid.merge_down(first, last, column))?;
    Ok(grid)
}

struct Cell {
    column: usize,
    /// How many rows it is merged over.
    rows: u32,
    value: Value,
}

/// The filled cells of the row that was just opened.
fn cells(xml: &mut Xml, row: u32) -> Result<Vec<Cell>, Fault> {
    let (depth, mut cells, mut column, mut room) =
        (xml.depth, Vec::new(), 0usize, limits::FILE_BYTES as usize);
    while let Some(tag) = xml.element(depth)? {
        let next = column.saturating_add(tag.parsed("number-columns-repeated").unwrap_or(1));
        let text = shown_text(xml, row, room)?;
        room = room.saturating_sub(text.len());
        let value = value(&tag, &text);
        if tag.name() == "table-cell" && !value.is_undefined() {
            if next > limits::SHEET_COLUMNS {
                return Err(Fault::limit(row, limits::SHEET_COLUMNS, "columns"));
            }
            let rows = tag.parsed("number-rows-spanned").unwrap_or(1);
            cells.extend((column..next).map(|column| Cell {
                column,
                rows,
                value: value.clone(),
            }));
        }
        column = next;
    }
    Ok(cells)
}

fn value(cell: &Tag, text: &str) -> Value {
    let number = match cell.get("value-type").as_deref() {
        Some("float" | "percentage" | "currency") => {
            cell.parsed("value").filter(|n: &f64| n.is_finite())
        }
        Some("boolean") => cell.parsed::<bool>("boolean-value").map(f64::from),
        _ => None,
    };
    let saved = || {
        ["string-value", "date-value", "time-value"]
            .iter()
            .find_map(|name| cell.get(name))
    };
    match (number, text.trim()) {
        (Some(number), "") => plain(number),
        (Some(number), text) => Shown::unless_plain(text, number),
        (None, "") => text_cell(&saved().unwrap_or_default()),
        (None, _) => text_cell(text),
    }
}

/// The paragraphs of the cell that was just opened, without its comment or drawings.
fn shown_text(xml: &mut Xml, row: u32, room: usize) -> Result<String, Fault> {
    let (depth, mut text) = (xml.depth, String::new());
    while let Some(node) = xml.node(depth)? {
        match node {
            Node::Text(words) if xml.depth > depth => text += &words,
            Node::Text(_) => {}
            Node::Element(tag) => match tag.name() {
                "p" | "h" | "line-break" => text.push('\n'),
                "tab" => text.push('\t'),
                "s" => {
                    let spaces = tag.parsed("c").unwrap_or(1usize);
                    if text.len().saturating_add(spaces) > room {
                        return Err(Fault::limit(
                            row,
                            limits::FILE_BYTES / 1_000_000,
                            "MB of text",
                        ));
                    }
                    text += &" ".repeat(spaces);
                }
                name if xml.depth == depth + 1 || name == "ruby-text" => drop(xml.text()?),
                _ => {}
            },
        }
    }
    Ok(text)
}
