//! CSV and TSV, as people save them.

use encoding_rs::{SHIFT_JIS, WINDOWS_1250, WINDOWS_1252};
use serde_json::json;

use super::{deck, items, problems};

const CLEAN: &str = "name,qty,rule text\nÉpée,2,\"Cut, then\n\"\"thrust\"\"\"\nBouclier,,\n";

#[test]
fn every_way_of_saving_gives_the_same_deck() {
    let expected = json!([
        { "id": "1", "count": 2, "fields": { "name": "Épée", "qty": 2, "rule_text": "Cut, then\n\"thrust\"" } },
        { "id": "2", "count": 1, "fields": { "name": "Bouclier", "qty": "", "rule_text": "" } },
    ]);
    let parted = |mark: &str| {
        CLEAN
            .replace(',', mark)
            .replace(&format!("Cut{mark}"), "Cut,")
    };
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let ways: Vec<(&str, Vec<u8>)> = vec![
        ("clean", CLEAN.into()),
        ("semicolons", parted(";").into()),
        ("spaces after commas", parted(", ").into()),
        ("sep line", format!("sep=:\n{}", parted(":")).into()),
        (
            "BOM and CRLF",
            format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into(),
        ),
        ("CR", CLEAN.replace('\n', "\r").into()),
        (
            "UTF-16 tabs",
            utf16(&format!("\u{feff}{}", parted("\t")), u16::to_le_bytes),
        ),
        ("a long delimiter", format!("sep=§\n{}", parted("§")).into()),
        ("Ctrl-Z at the end", format!("{CLEAN}\u{1a}").into()),
        ("Windows-1252", WINDOWS_1252.encode(CLEAN).0.into()),
        ("Markdown fence", format!("```csv\n{CLEAN}```\n").into()),
        ("title", format!("Arms, second draft\n\n,,\n{CLEAN}").into()),
        (
            "title over semicolons",
            format!("Arms, second draft\n{}", parted(";")).into(),
        ),
        (
            "loose header",
            CLEAN
                .replace("name,qty,rule text", " Name ,QTY, Rule Text ")
                .into(),
        ),
        (
            "short and empty rows",
            CLEAN.replace("Bouclier,,", ",,\nBouclier\n\n,,").into(),
        ),
    ];
    for (way, bytes) in ways {
        assert_eq!(items(&deck("cards.csv", bytes, "")), expected, "{way}");
    }
}

#[test]
fn a_cell_that_only_starts_with_a_quotation_keeps_its_quotes() {
    let work = deck("cards.tsv", "name\ttext\n\"Run!\" she said\ta 5\" nail", "");
    assert_eq!(
        items(&work)[0]["fields"],
        json!({ "name": "\"Run!\" she said", "text": "a 5\" nail" })
    );
}

#[test]
fn a_short_western_file_is_read_as_western() {
    for word in ["Château", "£5", "Mãe", "¡Ya!", "Öl", "Don’t"] {
        let work = deck(
            "a.csv",
            WINDOWS_1252.encode(&format!("name\n{word}\n")).0,
            "",
        );
        let list = work.run("list --json").ok().json();
        assert_eq!(list["components"][0]["items"][0]["fields"]["name"], word);
    }
}

#[test]
fn shift_jis_is_recognised() {
    let work = deck(
        "cards.csv",
        SHIFT_JIS.encode("name,text\n火の玉,カードを一枚引く\n").0,
        "",
    );
    assert_eq!(
        items(&work)[0]["fields"],
        json!({ "name": "火の玉", "text": "カードを一枚引く" })
    );
}

#[test]
fn the_game_file_settles_each_guess() {
    let polish = WINDOWS_1250.encode("name\nŻółw błotny\n").0;
    assert_eq!(
        problems(&deck("a.csv", &polish, "")),
        ["warning syntax a.csv:2"]
    );
    assert_eq!(
        items(&deck("a.csv", &polish, "encoding = 'windows-1250'"))[0]["fields"]["name"],
        "Żółw błotny"
    );
    assert_eq!(
        items(&deck("a.csv", "a,b;c\n1,2;3\n", "delimiter = ','"))[0]["fields"]["b;c"],
        "2;3"
    );
    assert_eq!(
        items(&deck("a.csv", "a,b\nc,d\n1,2\n", "header_row = 2"))[0]["fields"],
        json!({ "c": 1, "d": 2 })
    );

    let unclear = "name;qty\nA;1,000\n";
    assert_eq!(
        problems(&deck("a.csv", unclear, "")),
        ["warning bad-value a.csv:2"]
    );
    assert_eq!(
        items(&deck("a.csv", unclear, "decimal = ','"))[0]["count"],
        1
    );

    let two_counts = "count,copies\n2,3\n";
    assert_eq!(
        problems(&deck("a.csv", two_counts, "")),
        ["error bad-value a.csv:1"]
    );
    assert_eq!(
        items(&deck("a.csv", two_counts, "count_column = 'Copies'"))[0]["count"],
        3
    );
}

#[test]
fn faults_are_reported_at_their_rows() {
    let cases: [(&[u8], &str); 13] = [
        (
            b"name,count\n\"A\nB\",1\nC,two\n",
            "error bad-value a.csv:3",
        ),
        (b"name,count\nA,1.5\n", "error bad-value a.csv:2"),
        (b"name,text\nA,\"open\nB,\"shut\"\n", "error syntax a.csv:2"),
        (b"name,text\nA,b\nB,one, two\n", "error syntax a.csv:3"),
        (b"name,Name\nA,B\n", "error bad-value a.csv:1"),
        (b"\xef\xbb\xbfname\nA\n\xe9\n", "error syntax a.csv:3"),
        (b"n\0\n\0A\0\n\0", "error syntax a.csv:1"),
        (b"\nname,count\n\n\nA,two", "error bad-value a.csv:5"),
        (b"name,text\nA,\"open", "error syntax a.csv:2"),
        (b"name,text\nA,Err:502\n", "warning bad-value a.csv:2"),
        (b"name,count\n", "error bad-value a.csv:1"),
        (b"name,count,\nA,1,note\n", "warning bad-value a.csv:2"),
        (
            b"name,count\nA,1\nB,2\nTotal,3\n",
            "warning bad-value a.csv:4",
        ),
    ];
    for (sheet, expected) in cases {
        assert_eq!(
            problems(&deck("a.csv", sheet, "")),
            [expected],
            "{}",
            sheet.escape_ascii()
        );
    }
}

#[test]
fn columns_with_a_language_are_translations() {
    let work = deck("a.csv", "id,title,Title.FR\nax,Axe,Hache\nbow,Bow,\n", "");
    work.edit("game.toml", "[game]", "[game]\nlanguages = ['en', 'fr']");
    assert_eq!(
        items(&work)[0],
        json!({ "id": "ax", "count": 1, "fields": { "title": "Axe" } })
    );
    let french = &work.run("list --json --lang fr").ok().json()["components"][0]["items"];
    assert_eq!(
        [&french[0]["fields"]["title"], &french[1]["fields"]["title"]],
        ["Hache", "Bow"]
    );
    assert_eq!(
        work.run("check --json --lang fr").codes(),
        ["missing-translation"]
    );
}

#[test]
fn a_row_may_have_its_own_templates_and_exits() {
    let sheet = "id,count,template,back,exits,replaces\nbend,1,,,N E,\ntee,1,tee.svg,tee.svg,\"n,e,w\",bend\nx,0,,,,\n";
    let work = deck("a.csv", sheet, "");
    work.write(
        "tee.svg",
        crate::support::svg(
            60.0,
            60.0,
            r#"<text x="9" y="20" font-size="5">Junction</text>"#,
        ),
    );
    let (kit, placements) = work.build("");
    let mut sides: Vec<_> = placements
        .iter()
        .map(|at| format!("{} {}", at["item"], at["side"]))
        .collect();
    sides.sort();
    assert_eq!(
        sides,
        [r#""bend" "front""#, r#""tee" "back""#, r#""tee" "front""#]
    );
    assert!(kit.all_text().contains("Junction"));
    work.edit("a.csv", "n,e,w", "n,s");
    assert_eq!(problems(&work), ["error replacement a.csv:3"]);
}
