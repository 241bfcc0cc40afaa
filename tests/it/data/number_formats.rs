//! A cell prints as its number format shows it.

use serde_json::{Value, json};

use super::{card, column, deck, items, ods, saved_workbook, words, xlsx_with};

/// A workbook with a row for each format, in which column `vN` has value N.
fn workbook(codes: &[&str], values: &[&str]) -> Vec<u8> {
    let (mut formats, mut styles) = (String::new(), String::new());
    let headings: Vec<_> = (0..values.len()).map(|index| format!("v{index}")).collect();
    let mut rows = words(&headings.iter().map(String::as_str).collect::<Vec<_>>());
    for (style, code) in codes.iter().enumerate() {
        let (id, code) = (
            200 + style,
            code.replace('"', "&quot;").replace('<', "&lt;"),
        );
        formats += &format!(r#"<numFmt numFmtId="{id}" formatCode="{code}"/>"#);
        styles += &format!(r#"<xf numFmtId="{id}"/>"#);
        let cell = |value: &&str| {
            let kind = if value.parse::<f64>().is_ok() {
                "n"
            } else {
                "str"
            };
            format!(r#"<c s="{style}" t="{kind}"><v>{value}</v></c>"#)
        };
        rows += &format!("<row>{}</row>", values.iter().map(cell).collect::<String>());
    }
    xlsx_with(
        "",
        &rows,
        &format!("<numFmts>{formats}</numFmts><cellXfs>{styles}</cellXfs>"),
    )
}

#[test]
fn formats_show_what_libreoffice_shows() {
    let table = String::from_utf8(saved_workbook("number-formats.tsv")).unwrap();
    let table: Vec<Vec<_>> = table
        .lines()
        .map(|line| line.split('\t').collect())
        .collect();
    let (values, rows) = (&table[0][1..], &table[1..]);
    let codes: Vec<_> = rows.iter().map(|row| row[0]).collect();
    let found = items(&deck("a.xlsx", workbook(&codes, values), "sheet = 'Deck'"));
    let mut wrong = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        for (place, (value, expected)) in values.iter().zip(&row[1..]).enumerate() {
            let shown = match &found[index]["fields"][format!("v{place}")] {
                Value::String(text) => text.clone(),
                number => number.to_string(),
            };
            if *expected != "~" && shown != *expected {
                wrong.push(format!("{value} as {} is {shown}, not {expected}", row[0]));
            }
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn a_section_that_serves_both_signs_keeps_the_minus() {
    let book = workbook(&[r#"[=0]"free";0"#, r#"[=1]0" coin";0" coins""#], &["-2"]);
    assert_eq!(
        column(&deck("a.xlsx", book, "sheet = 'Deck'"), "v0"),
        ["-2", "-2 coins"]
    );
}

#[test]
fn a_formatted_cell_keeps_its_number() {
    let work = card(
        "data = 'a.xlsx'\nsheet = 'Deck'\nfields.next = '{{ item.v0 + 1 }}'",
        "",
    );
    work.write("a.xlsx", workbook(&[r#""Lv. "General"#, ";;;"], &["3"]));
    assert_eq!(column(&work, "v0"), ["Lv. 3", ""]);
    assert_eq!(column(&work, "next"), ["4", "4"]);
}

#[test]
fn a_zero_that_ods_hides_stays_hidden() {
    let zero = r#"<table:table-cell office:value-type="float" office:value="0""#;
    let row =
        format!("<table:table-row>{zero}><text:p/></table:table-cell>{zero}/></table:table-row>");
    let found = items(&deck("a.ods", ods(&["unwritten"], &row), ""));
    assert_eq!(found[0]["fields"], json!({ "name": "", "unwritten": 0 }));
}
