//! XLSX and ODS.

use serde_json::json;

use super::{column, deck, items, ods, problems, saved_workbook, words, xlsx, xlsx_with};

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

#[test]
fn a_formula_of_any_type_needs_a_saved_value() {
    let with = |cell: &str| {
        let rows = format!(
            "{}<row><c><v>1</v></c>{cell}</row>",
            words(&["cost", "name"])
        );
        problems(&deck("a.xlsx", xlsx(&rows), "sheet = 'Deck'"))
    };
    for kind in ["str", "s", "b", "e", "n"] {
        let cell = format!(r#"<c t="{kind}"><f>A2</f></c>"#);
        assert_eq!(with(&cell), ["error bad-value a.xlsx:2"], "{kind}");
    }
    assert_eq!(with(r#"<c t="str"><f>""</f><v></v></c>"#), [""; 0]);
    assert_eq!(
        with("<c><f>A2</f><v>0</v></c>"),
        ["warning bad-value a.xlsx:2"]
    );
    assert_eq!(
        with(r#"<c t="e"><v>#BUSY!</v></c>"#),
        ["warning bad-value a.xlsx:2"]
    );

    let with = |attributes: &str, text: &str| {
        let cell = format!(
            r#"<table:table-cell table:formula="of:=1" {attributes}>{text}</table:table-cell>"#
        );
        problems(&deck(
            "a.ods",
            ods(&[], &format!("<table:table-row>{cell}</table:table-row>")),
            "",
        ))
    };
    assert_eq!(with("", ""), ["error bad-value a.ods:2"]);
    let failed = r#"office:value-type="string" calcext:value-type="error""#;
    assert_eq!(
        with(failed, "<text:p>Fehler:502</text:p>"),
        ["warning bad-value a.ods:2"]
    );
}

#[test]
fn the_three_formats_of_one_workbook_agree() {
    for name in ["styled.xlsx", "styled.ods", "styled.xls"] {
        let with = |keys| deck(name, saved_workbook(name), keys);
        assert_eq!(problems(&with("")), [format!("warning bad-value {name}:5")]);
        let kept = with("hidden_rows = 'keep'");
        assert_eq!(column(&kept, "name"), ["Ash Imp", "Owl", "Fox", "Elk"]);
        let shown = with("hidden_rows = 'skip'");
        assert_eq!(column(&shown, "odds"), ["12.5%", "25.0%", "37.5%"]);
        assert_eq!(column(&shown, "level"), ["Lv. 1", "Lv. 2", "Lv. 3"]);
        assert_eq!(column(&shown, "faction"), ["Ember", "Ember", "Moss"]);
    }
}

#[test]
fn a_text_format_leaves_the_header_alone() {
    for name in ["styled.xlsx", "styled.xls"] {
        let work = deck(name, saved_workbook(name), "hidden_rows = 'skip'");
        assert_eq!(column(&work, "score"), ["x VP"; 3]);
    }
}

#[test]
fn escapes_in_xlsx_texts_are_read_once() {
    let cases = [
        ("coin_x005F_x1000_a.png", "coin_x1000_a.png"),
        ("a_x000D_\nb", "a\nb"),
        ("_xD83C__xDFB2_", "\u{1f3b2}"),
        ("big_x2_x", "big_x2_x"),
    ];
    let rows = words(&["name"]) + &cases.map(|(saved, _)| words(&[saved])).concat();
    let work = deck("a.xlsx", xlsx(&rows), "sheet = 'Deck'");
    assert_eq!(column(&work, "name"), cases.map(|(_, text)| text));
}

#[test]
fn the_summary_of_an_export_from_numbers_is_passed_over() {
    let summary = words(&["Dieses Dokument wurde aus Numbers exportiert."])
        + &words(&["Numbers-Blatt", "Numbers-Tabelle", "Excel-Arbeitsblatt"])
        + &words(&["Blatt 1", "Tabelle 1", "Deck"]);
    let rows = words(&["Tabelle 1"]) + &words(&["name", "text"]) + &words(&["Imp", "Bites"]);
    let work = deck("a.xlsx", xlsx_with(&summary, &rows, ""), "");
    assert_eq!(column(&work, "name"), ["Imp"]);
    work.run("new made --from a.xlsx").ok();
    assert!(work.text("made/game.toml").contains(r#"sheet = "Deck""#));
}

#[test]
fn a_first_sheet_of_notes_gets_a_warning() {
    let notes = words(&["Date", "Change"]) + &words(&["May", "Cheaper imps"]);
    let rows = words(&["name", "text"]) + &words(&["Imp", "Bites"]);
    let work = deck("a.xlsx", xlsx_with(&notes, &rows, ""), "");
    assert_eq!(problems(&work), ["warning bad-value a.xlsx:1"]);
}
