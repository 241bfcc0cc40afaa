//! XLSX and ODS.

use serde_json::json;

use super::{deck, items, ods, problems, words, xlsx};

#[test]
fn xlsx_cells_are_as_excel_shows_them() {
    let header = words(&["Name", "Qty", "code", "odds", "day", "price", "sum", "rare"]);
    let row = r#"<row r="4"><c t="s"><v>0</v></c><c><f>1+2</f><v>3.0</v></c><c s="1"><v>7</v></c>
        <c s="2"><v>0.5</v></c><c s="3"><v>45351</v></c><c s="4"><v>1.5</v></c>
        <c><v>0.30000000000000004</v></c><c t="b"><v>0</v></c></row>"#;
    let book = xlsx(&format!("{}{header}{row}", words(&["My deck"])));
    let fields = json!({
        "name": "Salt & pepper", "qty": 3, "code": "007", "odds": "50%", "day": "2024-02-29",
        "price": "1.50", "sum": 0.3, "rare": "FALSE",
    });
    assert_eq!(
        items(&deck("a.xlsx", &book, "sheet = 'deck'")),
        json!([{ "id": "1", "count": 3, "fields": fields }])
    );
    assert_eq!(
        items(&deck("a.xlsx", &book, "sheet = 'Deck'\ndecimal = ','"))[0]["fields"]["price"],
        "1,50"
    );
}

#[test]
fn a_wrong_sheet_names_the_others() {
    let book = xlsx(&(words(&["name"]) + &words(&["A"])));
    for keys in ["sheet = 'Dek'", ""] {
        let run = deck("a.xlsx", &book, keys).run("check --json");
        assert_eq!(run.status, 1);
        assert!(run.stdout.contains("`Notes`, `Deck`"), "{}", run.stdout);
    }
}

#[test]
fn formulas_without_a_good_value_are_reported() {
    let with = |cell: &str| {
        deck(
            "a.xlsx",
            xlsx(&format!("{}<row>{cell}</row>", words(&["name"]))),
            "sheet = 'Deck'",
        )
    };
    assert_eq!(
        problems(&with("<c><f>1+2</f><v/></c>")),
        ["error bad-value a.xlsx:2"]
    );
    assert_eq!(
        problems(&with(r#"<c t="e"><v>#DIV/0!</v></c>"#)),
        ["warning bad-value a.xlsx:2"]
    );
}

#[test]
fn ods_cells_are_as_calc_shows_them() {
    let rows = r#"<table:table-row>
        <table:table-cell table:number-rows-spanned="2"><office:annotation><text:p>no</text:p></office:annotation>
          <text:p>A<text:s text:c="2"/><text:span>b</text:span></text:p><text:p>c</text:p></table:table-cell>
        <table:table-cell table:number-columns-repeated="2" office:value-type="percentage" office:value="0.5"
          ><text:p>50 %</text:p></table:table-cell>
        <table:table-cell table:number-columns-repeated="16000"/></table:table-row>
      <table:table-row><table:covered-table-cell table:number-columns-repeated="3"/>
        <table:table-cell office:value-type="float" office:value="4"><text:p>4</text:p></table:table-cell></table:table-row>
      <table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row>"#;
    let expected = json!([
        { "id": "1", "count": 1, "fields": { "name": "A  b\nc", "hit": "50 %", "miss": "50 %" } },
        { "id": "2", "count": 4, "fields": { "name": "A  b\nc", "hit": "", "miss": "" } },
    ]);
    assert_eq!(
        items(&deck("a.ods", ods(&["hit", "miss", "count"], rows), "")),
        expected
    );
}

#[test]
fn what_is_not_a_workbook_is_refused() {
    let book = xlsx("");
    for bytes in [
        &book[..book.len() / 2],
        b"name\nA\n",
        b"\xd0\xcf\x11\xe0 old",
    ] {
        assert_eq!(
            problems(&deck("a.xlsx", bytes, "")),
            ["error syntax a.xlsx:1"]
        );
    }
}
