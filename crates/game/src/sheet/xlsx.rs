//! Excel workbooks.

use minijinja::Value;
use punchboard_base::diagnostic::Code;
use punchboard_base::limits;

use super::cell::Shown;
use super::formats::Formats;
use super::grid::{Fault, Grid, letters, text_cell};
use super::workbook::{Archive, Tab, Tag, Xml, damaged};

/// Sheets in a workbook, and links from one of its parts.
const MOST_PARTS: usize = 10_000;

/// A link from one part of the zip to another.
struct Link {
    id: String,
    kind: String,
    path: String,
}

pub struct Workbook<'a> {
    archive: Archive<'a>,
    pub tabs: Vec<Tab>,
    /// The id of each tab's link.
    ids: Vec<String>,
    links: Vec<Link>,
    counts_from_1904: bool,
}

impl<'a> Workbook<'a> {
    pub fn open(mut archive: Archive<'a>) -> Result<Self, Fault> {
        let top = links(&mut archive, "").unwrap_or_default();
        let path = top.iter().find(|link| link.kind == "officeDocument");
        let path = path.map_or("xl/workbook.xml", |link| &link.path);
        let (text, links) = (archive.part(path)?, links(&mut archive, path)?);
        let mut book = Self {
            archive,
            tabs: Vec::new(),
            ids: Vec::new(),
            links,
            counts_from_1904: false,
        };
        let mut xml = Xml::new(&text);
        while let Some(tag) = xml.element(0)? {
            match tag.name() {
                "sheet" if book.tabs.len() < MOST_PARTS => {
                    let hidden = tag.get("state").is_some_and(|state| state != "visible");
                    book.tabs.push(Tab {
                        name: tag.get("name").unwrap_or_default().into(),
                        hidden,
                    });
                    book.ids.push(tag.get("id").unwrap_or_default().into());
                }
                "workbookPr" => {
                    book.counts_from_1904 |=
                        matches!(tag.get("date1904").as_deref(), Some("1" | "true"));
                }
                _ => {}
            }
        }
        Ok(book)
    }

    /// The cells of one tab, with numbers written with this decimal mark.
    pub fn grid(&mut self, tab: usize, decimal: char) -> Result<Grid, Fault> {
        let strings = shared_strings(&self.linked("sharedStrings")?)?;
        let formats = Formats::read(&self.linked("styles")?, self.counts_from_1904, decimal)?;
        let link = self.links.iter().find(|link| link.id == self.ids[tab]);
        let text = self
            .archive
            .part(&link.ok_or_else(|| damaged("a sheet is missing"))?.path)?;
        // Counting is far quicker than reading.
        if memchr::memmem::find_iter(text.as_bytes(), "</v>")
            .nth(limits::SHEET_CELLS)
            .is_some()
        {
            return Err(Fault::limit(1, limits::SHEET_CELLS, "cells"));
        }
        Cells {
            xml: Xml::new(&text),
            strings,
            formats,
        }
        .grid()
    }

    fn linked(&mut self, kind: &str) -> Result<String, Fault> {
        let link = self
            .links
            .iter()
            .find(|link| link.kind == kind && self.archive.has(&link.path));
        link.map_or(Ok(String::new()), |link| self.archive.part(&link.path))
    }
}

fn links(archive: &mut Archive, from: &str) -> Result<Vec<Link>, Fault> {
    let (folder, name) = from.split_at(from.rfind('/').map_or(0, |slash| slash + 1));
    let text = archive.part(&format!("{folder}_rels/{name}.rels"))?;
    let (mut xml, mut links) = (Xml::new(&text), Vec::new());
    while let Some(tag) = xml.element(0)?.filter(|_| links.len() < MOST_PARTS) {
        let [Some(id), Some(kind), Some(target)] =
            ["Id", "Type", "Target"].map(|name| tag.get(name))
        else {
            continue;
        };
        let path = target
            .strip_prefix('/')
            .map_or_else(|| format!("{folder}{target}"), Into::into);
        links.push(Link {
            id: id.into(),
            kind: kind.rsplit('/').next().unwrap_or_default().into(),
            path,
        });
    }
    Ok(links)
}

fn shared_strings(text: &str) -> Result<Vec<Value>, Fault> {
    let (mut xml, mut strings) = (Xml::new(text), Vec::new());
    while let Some(tag) = xml.element(0)? {
        if strings.len() > limits::SHEET_CELLS {
            return Err(Fault::limit(1, limits::SHEET_CELLS, "cells"));
        }
        if tag.name() == "si" {
            strings.push(rich_text(&mut xml)?);
        }
    }
    Ok(strings)
}

/// The runs of a text, without the readings that Japanese Excel keeps beside them.
fn rich_text(xml: &mut Xml) -> Result<Value, Fault> {
    let (depth, mut text) = (xml.depth, String::new());
    while let Some(tag) = xml.element(depth)? {
        match tag.name() {
            "t" => text += &xml.text()?,
            "rPh" => drop(xml.text()?),
            _ => {}
        }
    }
    Ok(unescaped(&text))
}

/// Excel writes a control character as in `_x000D_`.
fn unescaped(text: &str) -> Value {
    if !text.contains("_x") {
        return text_cell(text);
    }
    let mut parts = text.split("_x");
    let mut plain = String::from(parts.next().unwrap_or_default());
    for part in parts {
        let code = part
            .get(..5)
            .and_then(|code| u32::from_str_radix(code.strip_suffix('_')?, 16).ok());
        match code.and_then(char::from_u32) {
            Some(c) => plain.extend([c].into_iter().chain(part[5..].chars())),
            None => plain.extend(["_x", part]),
        }
    }
    text_cell(&plain)
}

/// The row, from 1, and the column, from 0, of a name such as `B7`.
fn place(name: &str) -> Option<(u32, usize)> {
    let (column, row) = name.split_at(
        name.find(|c: char| !c.is_ascii_uppercase())
            .filter(|&at| at <= 3)?,
    );
    let column = column
        .bytes()
        .fold(0, |sum, letter| sum * 26 + usize::from(letter - b'A') + 1);
    Some((row.parse().ok()?, column.checked_sub(1)?))
}

struct Cells<'a> {
    xml: Xml<'a>,
    strings: Vec<Value>,
    formats: Formats,
}

impl Cells<'_> {
    fn grid(mut self) -> Result<Grid, Fault> {
        let (mut grid, mut row, mut column) = (Grid::default(), 0u32, 0);
        while let Some(tag) = self.xml.element(0)? {
            match tag.name() {
                "row" => (row, column) = (tag.parsed("r").unwrap_or(row.saturating_add(1)), 0),
                "c" => {
                    (row, column) = tag
                        .get("r")
                        .and_then(|name| place(&name))
                        .unwrap_or((row, column));
                    grid.set(row.max(1), column, self.value(&tag, row, column)?)?;
                    column += 1;
                }
                "mergeCell" => {
                    let area = tag.get("ref").unwrap_or_default();
                    let corners = area
                        .split_once(':')
                        .and_then(|(from, to)| place(from).zip(place(to)));
                    if let Some(((first, column), (last, _))) = corners {
                        grid.merge_down(first, last, column)?;
                    }
                }
                _ => {}
            }
        }
        Ok(grid)
    }

    fn value(&mut self, cell: &Tag, row: u32, column: usize) -> Result<Value, Fault> {
        let (depth, mut saved, mut inline, mut formula) = (self.xml.depth, None, None, false);
        while let Some(tag) = self.xml.element(depth)? {
            match tag.name() {
                "v" => saved = Some(self.xml.text()?),
                "is" => inline = Some(rich_text(&mut self.xml)?),
                name => formula |= name == "f",
            }
        }
        let name = || format!("{}{row}", letters(column));
        let unreadable = || damaged(format!("cell {} cannot be read", name()));
        let saved = saved.unwrap_or_default();
        Ok(
            match (
                inline,
                cell.get("t").as_deref().unwrap_or("n"),
                saved.trim(),
            ) {
                (Some(text), ..) => text,
                (_, "n", "") if formula => {
                    let fault = format!("the formula in {} has no saved value", name());
                    let hint = "open the workbook in a spreadsheet program, and save it again";
                    return Err(Fault::new(Code::BadValue, row, fault, hint));
                }
                (_, _, "") => Value::UNDEFINED,
                (_, "s", index) => index
                    .parse()
                    .ok()
                    .and_then(|at: usize| self.strings.get(at))
                    .ok_or_else(unreadable)?
                    .clone(),
                (_, "b", "0" | "false") => Shown::value("FALSE", 0.0),
                (_, "b", _) => Shown::value("TRUE", 1.0),
                (_, "n", number) => {
                    let number = number
                        .parse()
                        .ok()
                        .filter(|n: &f64| n.is_finite())
                        .ok_or_else(unreadable)?;
                    self.formats.show(number, cell.parsed("s").unwrap_or(0))
                }
                (_, "d", date) => {
                    text_cell(date.trim_end_matches('Z').trim_end_matches("T00:00:00"))
                }
                (_, _, text) => unescaped(text),
            },
        )
    }
}
