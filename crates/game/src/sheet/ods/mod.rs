//! OpenDocument spreadsheets, which save each cell's text as it is shown.

mod cells;
mod styles;

use rustc_hash::FxHashSet;

use self::styles::Styles;
use super::archive::Archive;
use super::grid::{Fault, Grid};
use super::tabs::Tab;
use super::xml::Xml;

/// The part of the zip that holds every sheet.
pub const CONTENT: &str = "content.xml";
/// The part that holds the named styles.
const STYLES: &str = "styles.xml";
const MOST_TABS: usize = 10_000;

pub struct Workbook<'a> {
    pub tabs: Vec<Tab>,
    archive: Archive<'a>,
    content: String,
}

impl<'a> Workbook<'a> {
    pub fn open(mut archive: Archive<'a>) -> Result<Self, Fault> {
        let content = archive.part(CONTENT)?;
        Ok(Self {
            tabs: read_tabs(&content)?,
            archive,
            content,
        })
    }

    pub fn grid(&mut self, tab: usize, keeps_styles: bool) -> Result<Grid, Fault> {
        let mut styles = Styles::default();
        if keeps_styles {
            if self.archive.has(STYLES) {
                styles.add_from(&self.archive.part(STYLES)?)?;
            }
            styles.add_from(&self.content)?;
        }
        let (mut xml, mut tables_passed) = (Xml::new(&self.content), 0);
        while let Some(tag) = xml.element(0)? {
            if tag.name() != "table" {
                continue;
            }
            if tables_passed == tab {
                return cells::read_table(xml, &styles);
            }
            tables_passed += 1;
        }
        Ok(Grid::default())
    }
}

fn read_tabs(content: &str) -> Result<Vec<Tab>, Fault> {
    let (mut xml, mut tabs) = (Xml::new(content), Vec::new());
    let (mut open_style, mut hidden_styles) = (String::new(), FxHashSet::default());
    while tabs.len() < MOST_TABS
        && let Some(tag) = xml.element(0)?
    {
        match tag.name() {
            "style" => open_style = tag.get("name").unwrap_or_default().into(),
            "table-properties" if tag.flag("display") == Some(false) => {
                hidden_styles.insert(std::mem::take(&mut open_style));
            }
            "table" => {
                let style = tag.get("style-name");
                tabs.push(Tab {
                    name: tag.get("name").unwrap_or_default().into(),
                    is_hidden: style.is_some_and(|style| hidden_styles.contains(&*style)),
                });
            }
            _ => {}
        }
    }
    Ok(tabs)
}
