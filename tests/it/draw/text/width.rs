//! `text_width` gives the width that the text is drawn at.

use crate::draw::{Printed, assert_near, card};
use crate::support::{Server, WorkFolder};

/// A card that prints what an expression gives.
fn printing(expression: &str) -> WorkFolder {
    let text = format!(r#"<text x="5" y="20" font-size="4">={{{{ {expression} }}}}</text>"#);
    card(&text, "name = \" CC  AB\\nC\"\ncost = 12")
}

fn value_of(expression: &str) -> String {
    let runs = Printed::of(&printing(expression), "").runs_of("=0123456789.");
    let value = runs.iter().find_map(|run| run.strip_prefix('='));
    value.unwrap().to_owned()
}

#[test]
fn the_longest_line_is_measured_with_its_kerning_and_spacing() {
    assert_eq!(value_of("text_width(item.name, 4, family='Blocks')"), "18");
    assert_eq!(
        value_of("text_width('CC', 2.5, family='Gone, Blocks', letter_spacing=1)"),
        "7"
    );
    assert_eq!(value_of("text_width('', 4)"), "0");
    assert_eq!(
        value_of("text_width(item.cost, 4)"),
        value_of("text_width('12', 4)")
    );
}

#[test]
fn a_measured_line_ends_where_it_is_drawn_to() {
    let fonts = [
        ("", ""),
        (", weight='bold'", r#"font-weight="bold""#),
        (
            ", weight=700, letter_spacing=0.5",
            r#"font-weight="700" letter-spacing="0.5""#,
        ),
        (
            ", family='serif', style='italic'",
            r#"font-family="serif" font-style="italic""#,
        ),
    ];
    for (options, attributes) in fonts {
        // The red block starts 0.5 mm after the words, which are measured back from x = 50.
        let body = format!(
            r#"<text x="{{{{ 50 - text_width('Tavern office ♠', 5{options}) }}}}" y="20" font-size="5" {attributes}
            >Tavern office ♠<tspan font-family="Blocks" font-weight="normal" font-style="normal" fill="red">C</tspan></text>"#
        );
        assert_near([Printed::of(&card(&body, ""), "").red()[0]], [50.5]);
    }
}

#[test]
fn the_game_file_can_measure_for_every_command() {
    let work = card(
        "",
        "count = \"{{ text_width('CCC', 2, family='Blocks') }}\"",
    );
    work.run("check --deny-warnings").ok();
    assert_eq!(work.build("").1.len(), 6);
    work.edit("game.toml", "'CCC'", "'CCCCCCC'");
    assert!(work.run("list").ok().stdout.contains("14"));
}

#[test]
fn a_wrong_argument_is_named() {
    for (call, message) in [
        (
            "'a', 4, family='Blokcs'",
            "the font `Blokcs` is not in this game",
        ),
        ("'a', '4mm'", "`4mm` is not a font size"),
        ("'a', 0", "0 is not a font size"),
        ("'a', 4, weight='heavy'", "`heavy` is not a font weight"),
        ("'a', 4, style='bold'", "`bold` is not a font style"),
        ("'a', 4, font='serif'", "font"),
        ("item.nmae, 4", "nmae"),
        ("'**a**' | markdown, 4", "only plain text"),
    ] {
        let work = printing(&format!("text_width({call})"));
        let complaints = work.run("check --json").complaints();
        assert!(complaints.contains(message), "{call}: {complaints}");
    }
}

#[test]
fn the_preview_measures_again_when_a_font_changes() {
    let bar = r##"<rect width="9" height="9"
        fill="{{ '#0000bb' if text_width('CC', 4, family='Blocks, serif') == 8 else '#00aa00' }}"/>"##;
    let work = card(bar, "");
    let font = work.read("fonts/Blocks.otf");
    std::fs::remove_file(work.path("fonts/Blocks.otf")).unwrap();
    let server = Server::start(&work);
    let shows =
        |colour| server.until(|_| server.picture(&server.front("card/one")).contains(colour));
    shows("#00aa00");
    work.write("fonts/Blocks.otf", font);
    shows("#0000bb");
}
