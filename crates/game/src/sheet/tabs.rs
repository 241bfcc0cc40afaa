//! Chooses among the sheets of a workbook.

use punchboard_base::diagnostic::{Code, Diagnostic, Span};

use super::grid::{Grid, Line};
use super::header;

/// How many sheets a message names.
const MOST_NAMED: usize = 20;
/// The names of sheets that describe a workbook, in lower case and without spaces.
const NOTES_NAMES: &str =
    "about changelog contents index info instructions notes overview readme summary todo";

/// One sheet of a workbook.
#[derive(Clone, Debug)]
pub struct Tab {
    pub name: String,
    pub is_hidden: bool,
}

/// The index of the sheet that the key at `span` names.
pub fn find(tabs: &[Tab], wanted: &str, span: &Span, path: &str) -> Result<usize, Diagnostic> {
    let normalised = |name: &str| name.trim().to_lowercase();
    let is_wanted = |tab: &Tab| normalised(&tab.name) == normalised(wanted);
    tabs.iter().position(is_wanted).ok_or_else(|| {
        let fault = format!("{path} has no sheet `{wanted}`");
        Diagnostic::error(Code::BadValue, span, fault, how_to_choose(tabs))
    })
}

/// A hint that names the sheets.
pub fn how_to_choose(tabs: &[Tab]) -> String {
    let named = tabs.iter().take(MOST_NAMED);
    let names: Vec<_> = named.map(|tab| format!("`{}`", tab.name)).collect();
    format!("set `sheet` to one of {}", names.join(", "))
}

/// Whether this is the summary that Apple's Numbers puts first in a workbook that it exports.
/// Its header is translated, but for the names of the two programs.
pub fn is_export_summary(grid: &Grid) -> bool {
    let is_summary_header = |line: &Line| {
        let cells: Vec<_> = line.filled().map(|(_, cell)| cell.to_string()).collect();
        matches!(&cells[..], [sheet, table, worksheet]
            if sheet.contains("Numbers") && table.contains("Numbers") && worksheet.contains("Excel"))
    };
    grid.lines.iter().take(3).any(is_summary_header)
}

/// Whether a sheet is more likely a note on the workbook than a table of items.
pub fn is_note(tab: &Tab, grid: &Grid) -> bool {
    if grid.lines.iter().all(|line| line.filled().count() < 2) {
        return true;
    }
    let name = tab.name.to_lowercase().replace([' ', '_', '-'], "");
    NOTES_NAMES.split(' ').any(|known| known == name)
        && !header::has_usual_name(&grid.lines[header::find(&grid.lines)])
}
