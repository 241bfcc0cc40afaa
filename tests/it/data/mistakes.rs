//! What a newcomer gets wrong, and what drawing programs do behind their back.

use super::{card, deck, problems};
use crate::support::{WorkFolder, svg};

#[test]
fn each_slip_in_a_template_gets_its_own_remedy() {
    for (body, remedy) in [
        ("{{ item.sub-type }}", r#"item["sub-type"]"#),
        ("{{ item.card name }}", "item.card_name"),
        ("{{ item.title }}", "game.languages"),
        ("{{ item.cost | default(“a”) }}", "not as “ ”"),
        ("{{ item.cost | int }}", "is number"),
        ("{{ item.cost | truncate(3) }}", "upper"),
        ("&nbsp;", "&#160;"),
        ("<image xlink:href='a.png'/>", "write `href`"),
    ] {
        let work = deck("a.csv", "Sub-type,Card name,Title.fr,Cost\na,b,c,X\n", "");
        work.write("card.svg", svg(60.0, 60.0, body));
        let found = work.run("check --json").diagnostics();
        assert!(
            found[0]["hint"].as_str().unwrap().contains(remedy),
            "{body}: {found:?}"
        );
    }
}

#[test]
fn an_expression_that_inkscape_wrapped_over_two_lines_prints() {
    let text = r#"<text x="5" y="9" style="font-size:4px;white-space:pre;inline-size:50"><tspan
        x="5" y="9" id="tspan1">Hello {{ </tspan><tspan x="5" y="14" id="tspan2">item.name }}</tspan></text>"#;
    let (pdf, placements) = card("fields.name = 'world'", text).build("");
    let runs = pdf
        .runs(placements[0]["page"].as_u64().unwrap() as usize)
        .concat();
    assert!(runs.contains("Hello world"), "{runs}");
}

#[test]
fn a_sum_under_the_counts_is_no_card_even_without_a_label() {
    let work = deck("a.csv", "Name,Qty\na,2\nb,3\n,5\n", "total = 5");
    assert_eq!(problems(&work), ["warning bad-value a.csv:4"]);
    assert_eq!(
        problems(&deck("a.csv", "Name,Qty\na,2\nb,3\n,4\n", "total = 9")),
        [""; 0]
    );
}

#[test]
fn a_doubtful_encoding_gets_a_warning_that_names_both() {
    let czech = encoding_rs::WINDOWS_1250.encode("Name\nPřesuň svého pěšce o tři pole\n");
    let found = deck("a.csv", czech.0, "").run("check --json").diagnostics();
    assert!(
        found[0]["message"]
            .as_str()
            .unwrap()
            .contains("windows-1252, but may be windows-1250"),
        "{found:?}"
    );
}

#[test]
fn a_game_that_prints_nothing_gets_a_warning() {
    assert_eq!(
        problems(&card("each = { suit = [] }", "")),
        ["warning bad-value game.toml:2"]
    );
}

#[test]
fn a_drawing_with_a_bleed_that_its_piece_lacks_gets_a_warning() {
    let drawing = r#"<svg xmlns="http://www.w3.org/2000/svg" width="68mm" height="93mm" viewBox="0 0 68 93"/>"#;
    let work = WorkFolder::game(
        "[components.card]\nsize = '64x89mm'\ntemplate = 'a.svg'",
        &[("a.svg", drawing)],
    );
    let found = work.run("check --json").diagnostics();
    assert!(
        found[0]["hint"]
            .as_str()
            .unwrap()
            .ends_with("bleed = \"2mm\""),
        "{found:?}"
    );
    work.run("check --deny-warnings --set components.card.bleed=2mm")
        .ok();
}
