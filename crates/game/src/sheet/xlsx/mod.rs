//! Excel workbooks.
//!
//! calamine does not read these. It does not tell which rows are hidden, it drops the styles
//! inside a cell, and it unzips parts of any size.

mod cells;
mod colours;
mod strings;
mod styles;

use punchboard_base::limits;

use self::colours::Palette;
use self::styles::Styles;
use super::archive::Archive;
use super::grid::{Fault, Grid};
use super::number_format::CellFormats;
use super::tabs::Tab;
use super::xml::Xml;

/// How many sheets a workbook may have, and how many links one of its parts may have.
const MOST_PARTS: usize = 10_000;

/// A link from one part of the zip to another.
struct Link {
    id: String,
    kind: String,
    path: String,
}

pub struct Workbook<'a> {
    pub tabs: Vec<Tab>,
    archive: Archive<'a>,
    /// The id of each tab's link.
    tab_links: Vec<String>,
    links: Vec<Link>,
    counts_from_1904: bool,
    /// Whether the file asks the program that opens it to work out its formulas.
    asks_for_calculation: bool,
}

impl<'a> Workbook<'a> {
    pub fn open(mut archive: Archive<'a>) -> Result<Self, Fault> {
        let root_links = read_links(&mut archive, "").unwrap_or_default();
        let main_link = root_links.iter().find(|link| link.kind == "officeDocument");
        let path = main_link.map_or("xl/workbook.xml", |link| &link.path);
        let text = archive.part(path)?;
        let mut workbook = Self {
            tabs: Vec::new(),
            tab_links: Vec::new(),
            links: read_links(&mut archive, path)?,
            archive,
            counts_from_1904: false,
            asks_for_calculation: false,
        };
        let mut xml = Xml::new(&text);
        while let Some(tag) = xml.element(0)? {
            match tag.name() {
                "sheet" if workbook.tabs.len() < MOST_PARTS => {
                    workbook.tabs.push(Tab {
                        name: tag.get("name").unwrap_or_default().into(),
                        is_hidden: tag.get("state").is_some_and(|state| state != "visible"),
                    });
                    workbook
                        .tab_links
                        .push(tag.get("id").unwrap_or_default().into());
                }
                "workbookPr" => workbook.counts_from_1904 |= tag.flag("date1904") == Some(true),
                "calcPr" => {
                    workbook.asks_for_calculation = tag.flag("fullCalcOnLoad") == Some(true)
                }
                _ => {}
            }
        }
        Ok(workbook)
    }

    /// The cells of one tab, with numbers written with this decimal mark.
    pub fn grid(&mut self, tab: usize, decimal: char, keeps_styles: bool) -> Result<Grid, Fault> {
        let styles_xml = self.linked_part("styles")?;
        let mut palette = None;
        if keeps_styles {
            palette = Some(Palette::read(&self.linked_part("theme")?, &styles_xml)?);
        }
        let formats = CellFormats::new(decimal, self.counts_from_1904);
        let styles = Styles::read(&styles_xml, formats, palette)?;
        let strings = strings::read_shared(&self.linked_part("sharedStrings")?, &styles)?;

        let Some(link) = self
            .links
            .iter()
            .find(|link| link.id == self.tab_links[tab])
        else {
            return Err(Fault::damaged("a sheet is missing"));
        };
        let sheet = self.archive.part(&link.path)?;
        // Counting the values is far quicker than reading them.
        if memchr::memmem::find_iter(sheet.as_bytes(), "</v>").count() > limits::SHEET_CELLS {
            return Err(Fault::too_many_cells(1));
        }
        cells::read(&sheet, &strings, &styles, self.asks_for_calculation)
    }

    /// The text of the part of this kind. It is empty if the workbook has none.
    fn linked_part(&mut self, kind: &str) -> Result<String, Fault> {
        let is_wanted = |link: &&Link| link.kind == kind && self.archive.has(&link.path);
        match self.links.iter().find(is_wanted) {
            Some(link) => self.archive.part(&link.path),
            None => Ok(String::new()),
        }
    }
}

fn read_links(archive: &mut Archive, from: &str) -> Result<Vec<Link>, Fault> {
    let (folder, name) = from.split_at(from.rfind('/').map_or(0, |slash| slash + 1));
    let text = archive.part(&format!("{folder}_rels/{name}.rels"))?;
    let (mut xml, mut links) = (Xml::new(&text), Vec::new());
    while links.len() < MOST_PARTS
        && let Some(tag) = xml.element(0)?
    {
        let (Some(id), Some(kind), Some(target)) =
            (tag.get("Id"), tag.get("Type"), tag.get("Target"))
        else {
            continue;
        };
        links.push(Link {
            id: id.into(),
            kind: kind.rsplit('/').next().unwrap_or_default().into(),
            path: match target.strip_prefix('/') {
                Some(from_root) => from_root.into(),
                None => format!("{folder}{target}"),
            },
        });
    }
    Ok(links)
}
