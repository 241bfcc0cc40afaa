//! `rich_text` keeps the bold, italics and colours of a workbook's cells.

use super::{column, deck, problems, saved_workbook, words, xlsx_with};
use crate::support::WorkFolder;

fn styled(name: &str, key: &str) -> WorkFolder {
    deck(
        name,
        saved_workbook(name),
        &format!("hidden_rows = 'skip'\n{key}"),
    )
}

#[test]
fn styles_become_markup_and_signs_stay_text() {
    let expected = [
        "Deal <span style=\"color:#cc0000\"><b>2\\*3</b></span> if a\\<b,\n\
         <i>then</i>\n<i>rest</i> :oak_log:",
        r"<i>Hoot \& \<b></i>",
        r"\*plain\*",
    ];
    for name in ["styled.xlsx", "styled.ods"] {
        let work = styled(name, "rich_text = true");
        assert_eq!(column(&work, "text"), expected, "{name}");
        assert_eq!(column(&work, "name")[0], "Ash Imp", "{name}");
        assert_eq!(column(&work, "art")[0], "_imp_.png", "{name}");
    }
}

#[test]
fn only_the_named_columns_change() {
    for name in ["styled.xlsx", "styled.ods"] {
        let work = styled(name, "rich_text = ['Name']");
        assert_eq!(column(&work, "name")[0], "<b>Ash Imp</b>", "{name}");
        assert_eq!(column(&work, "text")[2], "*plain*", "{name}");
        assert_eq!(column(&styled(name, ""), "text")[1], "Hoot & <b>", "{name}");
    }
}

#[test]
fn colours_come_from_the_theme_and_the_palette() {
    let cases = [
        (r#"theme="4""#, Some("#4472c4")),
        (r#"theme="4" tint="-0.499984740745262""#, Some("#203864")),
        (r#"theme="4" tint="0.79998168889431442""#, Some("#dae3f3")),
        (r#"indexed="10""#, Some("#ff0000")),
        (r#"rgb="FF000000""#, None),
        (r#"auto="1""#, None),
    ];
    let mut rows = words(&["text"]);
    for (colour, _) in cases {
        let run = format!(r#"<r><rPr><b val="0"/><color {colour}/></rPr><t>x</t></r>"#);
        rows += &format!(r#"<row><c t="inlineStr"><is>{run}</is></c></row>"#);
    }
    let work = deck(
        "a.xlsx",
        xlsx_with("", &rows, ""),
        "sheet = 'Deck'\nrich_text = 'text'",
    );
    let markup = |hex| format!(r#"<span style="color:{hex}">x</span>"#);
    assert_eq!(
        column(&work, "text"),
        cases.map(|(_, hex)| hex.map_or("x".into(), markup))
    );
}

#[test]
fn a_key_that_can_do_nothing_is_an_error() {
    let misspelt = styled("styled.xlsx", "rich_text = ['txt']");
    assert!(
        misspelt
            .run("check")
            .stderr
            .contains("did you mean `text`?")
    );
    let text_file = deck("a.csv", "text\nHello\n", "rich_text = true");
    assert!(problems(&text_file)[0].starts_with("error bad-value game.toml"));
}
