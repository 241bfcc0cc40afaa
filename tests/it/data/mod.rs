//! Bringing your own game: its files, its spreadsheets and the commands that start one.

mod cells;
mod csv;
mod damage;
mod expansions;
mod finished_art;
mod json;
mod limits;
mod litter;
mod looks;
mod mistakes;
mod number_formats;
mod rich_text;
mod root;
mod rows;
mod starting;
mod tutorial;
mod workbooks;

use std::io::{Cursor, Write};
use std::path::Path;

use serde_json::{Value, json};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::support::{WorkFolder, svg};

const CARD: &str = "[components.card]\nsize = \"60mm\"\ntemplate = \"card.svg\"\n";

/// A game of one component, with these further keys and this inside its template.
fn card(keys: &str, body: &str) -> WorkFolder {
    WorkFolder::game(
        &format!("{CARD}{keys}\n"),
        &[("card.svg", &svg(60.0, 60.0, body))],
    )
}

/// A game whose cards are the rows of this spreadsheet.
fn deck(name: &str, sheet: impl AsRef<[u8]>, keys: &str) -> WorkFolder {
    let work = card(&format!("data = \"{name}\"\n{keys}"), "");
    work.write(name, sheet);
    work
}

/// The items of the first component, which must be read without a warning.
#[track_caller]
fn items(work: &WorkFolder) -> Value {
    assert_eq!(problems(work), [""; 0]);
    let list = work.run("list --json").ok().json();
    let brief = |item: &Value| json!({ "id": item["id"], "count": item["count"], "fields": item["fields"] });
    list["components"][0]["items"]
        .as_array()
        .unwrap()
        .iter()
        .map(brief)
        .collect()
}

/// One field of each item of the first component, as text.
#[track_caller]
fn column(work: &WorkFolder, field: &str) -> Vec<String> {
    let as_text = |item: &Value| match &item["fields"][field] {
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    items(work)
        .as_array()
        .unwrap()
        .iter()
        .map(as_text)
        .collect()
}

/// A file of tests/workbooks.
fn saved_workbook(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/workbooks");
    std::fs::read(folder.join(name)).unwrap()
}

/// What `check` reports, each as `severity code file:line`.
fn problems(work: &WorkFolder) -> Vec<String> {
    let brief = |problem: &Value| {
        let [severity, code, file] =
            ["severity", "code", "file"].map(|key| problem[key].as_str().unwrap());
        format!("{severity} {code} {file}:{}", problem["line"])
    };
    work.run("check --json")
        .diagnostics()
        .iter()
        .map(brief)
        .collect()
}

fn zip(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A workbook whose sheets are `Notes` and `Deck`, with these rows in `Deck`.
///
/// Styles 1 to 4 are `000`, a percentage, a date and two decimals.
fn xlsx(rows: &str) -> Vec<u8> {
    let styles = [0, 164, 9, 14, 2].map(|id| format!(r#"<xf numFmtId="{id}"/>"#));
    let formats = r#"<numFmts><numFmt numFmtId="164" formatCode="000"/></numFmts>"#;
    let styles = format!("{formats}<cellXfs>{}</cellXfs>", styles.concat());
    xlsx_with(&words(&["Read me"]), rows, &styles)
}

/// A workbook with these rows in `Notes` and in `Deck`, and this inside its style sheet.
fn xlsx_with(notes: &str, rows: &str, styles: &str) -> Vec<u8> {
    let link = |id: &str, kind: &str| {
        format!(r#"<Relationship Id="{id}" Type="x/{kind}" Target="{id}.xml"/>"#)
    };
    let links = [
        ("a", "worksheet"),
        ("b", "worksheet"),
        ("s", "sharedStrings"),
        ("f", "styles"),
        ("t", "theme"),
    ];
    let links: String = links.map(|(id, kind)| link(id, kind)).concat();
    let tabs = r#"<sheet name="Notes" r:id="a"/><sheet name="Deck" r:id="b"/>"#;
    let calculation = r#"<calcPr fullCalcOnLoad="1"/>"#;
    zip(&[
        (
            "xl/workbook.xml",
            &format!("<workbook><sheets>{tabs}</sheets>{calculation}</workbook>"),
        ),
        (
            "xl/_rels/workbook.xml.rels",
            &format!("<Relationships>{links}</Relationships>"),
        ),
        (
            "xl/s.xml",
            "<sst><si><r><t>Salt &amp; </t></r><r><t>pepper</t></r><rPh><t>no</t></rPh></si></sst>",
        ),
        ("xl/f.xml", &format!("<styleSheet>{styles}</styleSheet>")),
        (
            "xl/t.xml",
            r#"<theme><a:accent1><a:srgbClr val="4472C4"/></a:accent1></theme>"#,
        ),
        (
            "xl/a.xml",
            &format!("<worksheet><sheetData>{notes}</sheetData></worksheet>"),
        ),
        (
            "xl/b.xml",
            &format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ),
    ])
}

/// An XLSX row of texts.
fn words(cells: &[&str]) -> String {
    let cells = cells
        .iter()
        .map(|text| format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#));
    format!("<row>{}</row>", cells.collect::<String>())
}

/// An OpenDocument spreadsheet with a column `name`, further columns and these rows.
fn ods(columns: &[&str], rows: &str) -> Vec<u8> {
    let cell =
        |text: &&str| format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>");
    let header: String = ["name"].iter().chain(columns).map(cell).collect();
    let table = format!(
        r#"<table:table table:name="Deck"><table:table-row>{header}</table:table-row>{rows}</table:table>"#
    );
    zip(&[(
        "content.xml",
        &format!("<office:document-content>{table}</office:document-content>"),
    )])
}
