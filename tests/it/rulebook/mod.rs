//! The written rules.pdf.

mod booklet;

use lopdf::{Dictionary, Object};

use crate::support::{Pdf, WorkFolder, assert_near, svg};

const GAME: &str = r#"
rules = "rules.md"
players = "2–4"
designers = ["Ana", "Bo"]
[vars]
odd = "a *b* | c_d_ <e> [f](g) #h"
[components.tile]
name = "Tiles"
size = "40mm"
template = "tile.svg"
items = [{ id = "red", name = "Red one", count = 33, fill = "red" }, { id = "blue", count = 4, fill = "blue" }]
"#;

fn game(rules: &str) -> WorkFolder {
    let tile = svg(
        40.0,
        40.0,
        r#"<rect width="40" height="40" fill="{{ item.fill }}"/>"#,
    );
    let bar = r#"<svg xmlns="http://www.w3.org/2000/svg" width="{{ figure.w }}mm" height="{{ figure.h }}mm">
        <rect width="100%" height="100%" fill="lime"/></svg>"#;
    WorkFolder::game(
        GAME,
        &[("rules.md", rules), ("tile.svg", &tile), ("bar.svg", bar)],
    )
}

fn rules(work: &WorkFolder, args: &str) -> Pdf {
    work.build(args);
    work.pdf("out/rules.pdf")
}

/// Each page's characters, without white space.
fn pages(pdf: &Pdf) -> Vec<String> {
    (1..=pdf.page_count())
        .map(|page| squash(&pdf.document.extract_text(&[page as u32]).unwrap()))
        .collect()
}

fn squash(text: &str) -> String {
    text.split_whitespace().collect()
}

#[track_caller]
fn assert_says(page: &str, words: &str) {
    assert!(page.contains(&squash(words)), "no `{words}` in {page}");
}

/// The width and height of what has that colour on a page.
fn size_of(pdf: &Pdf, page: usize, colour: [u8; 3]) -> Option<[f64; 2]> {
    let [left, top, right, bottom] = pdf.render(page, 2.0).extent(|pixel| pixel == colour)?;
    Some([right - left, bottom - top])
}

/// The code, file and line of each problem.
fn problems(work: &WorkFolder) -> Vec<String> {
    let run = work.run("check --json");
    assert_eq!(run.status, 1, "{run:?}");
    let place = |d: &serde_json::Value| {
        format!("{} {}:{}", d["code"], d["file"], d["line"]).replace('"', "")
    };
    run.diagnostics().iter().map(place).collect()
}

#[test]
fn the_rules_follow_a_count() {
    let work = game("# Test\n\nShuffle {{ count('tile') }} tiles.\n\n{{ component_list() }}\n");
    let page = &pages(&rules(&work, ""))[0];
    for words in [
        "Shuffle 37 tiles.",
        "37 × Tiles",
        "33 × Red one",
        "2–4 players",
        "A game by Ana and Bo",
    ] {
        assert_says(page, words);
    }
    work.edit("game.toml", "count = 33", "count = 20");
    let pdf = rules(&work, "");
    for words in ["Shuffle 24 tiles.", "24 × Tiles", "20 × Red one"] {
        assert_says(&pages(&pdf)[0], words);
    }
    assert!(size_of(&pdf, 1, [255, 0, 0]).is_some() && size_of(&pdf, 1, [0, 0, 255]).is_some());
}

#[test]
fn a_value_stays_text() {
    let work = game(
        "{{ vars.odd }}\n\n| x | y |\n|---|---|\n| {{ vars.odd }} | end |\n\n`{{ vars.odd }}`\n",
    );
    let page = &pages(&rules(&work, ""))[0];
    assert_eq!(
        page.matches(&squash("a *b* | c_d_ <e> [f](g) #h")).count(),
        3,
        "{page}"
    );
    assert_says(page, "#h end");
}

/// A bookmark and those after it, as `title@page(children)`.
fn outline(pdf: &Pdf, parent: &Dictionary) -> String {
    let follow = |from: &Dictionary, key: &[u8]| {
        pdf.document
            .get_dictionary(from.get(key).ok()?.as_reference().ok()?)
            .ok()
    };
    let describe = |mark: &Dictionary| {
        let title = lopdf::decode_text_string(mark.get(b"Title").unwrap()).unwrap();
        let target = mark.get(b"Dest").and_then(Object::as_array).unwrap()[0]
            .as_reference()
            .unwrap();
        let (page, _) = pdf
            .document
            .get_pages()
            .into_iter()
            .find(|(_, id)| *id == target)
            .unwrap();
        format!("{title}@{page}({})", outline(pdf, mark))
    };
    std::iter::successors(follow(parent, b"First"), |mark| follow(mark, b"Next"))
        .map(describe)
        .collect()
}

#[test]
fn bookmarks_nest_and_pages_are_numbered() {
    let tall = "![](bar.svg?w=100&h=170)";
    let pdf = rules(
        &game(&format!(
            "# T\n## Aim\n{tall}\n## Play\n### *Déplacer*\n{tall}\n### Score\n{tall}\n"
        )),
        "",
    );
    let root = pdf
        .document
        .catalog()
        .unwrap()
        .get(b"Outlines")
        .and_then(Object::as_reference)
        .unwrap();
    assert_eq!(
        outline(&pdf, pdf.document.get_dictionary(root).unwrap()),
        "Aim@1()Play@2(Déplacer@2()Score@3())"
    );
    for (page, number) in pages(&pdf).iter().zip(["1/3", "2/3", "3/3"]) {
        assert!(page.ends_with(number), "{page}");
    }
}

#[test]
fn a_long_table_repeats_its_header_and_keeps_each_row_whole() {
    let row = "| start{{ i }}. {{ 'word ' * (i * 7 % 60) }} stop{{ i }}. | {{ i }} |";
    let work = game(&format!(
        "| Heading | N |\n|---|--:|\n{{% for i in range(70) -%}}\n{row}\n{{% endfor %}}"
    ));
    let pages = pages(&rules(&work, ""));
    assert!(pages.len() > 2);
    assert!(
        pages
            .iter()
            .all(|page| page.matches("HeadingN").count() == 1)
    );
    for i in 0..70 {
        let page = pages
            .iter()
            .find(|page| page.contains(&format!("start{i}.")))
            .unwrap();
        assert_says(page, &format!("stop{i}."));
    }
}

#[test]
fn no_heading_or_lone_line_is_stranded_on_any_paper() {
    let section = "## head{{ i }}.\n{% for n in range(2 + i * 5 % 17) %}line{{ i }}.<br>{% endfor %}line{{ i }}.";
    let work = game(&format!(
        "{{% for i in range(30) %}}\n{section}\n\n{{% endfor %}}"
    ));
    for paper in ["a4", "letter", "105x148mm"] {
        let pages = pages(&rules(&work, &format!("--paper {paper}")));
        for (page, i) in pages
            .iter()
            .flat_map(|page| (0..30).map(move |i| (page, i)))
        {
            let lines = page.matches(&format!("line{i}.")).count();
            assert!(
                lines > 1 || (lines == 0 && !page.contains(&format!("head{i}."))),
                "{paper}: {page}"
            );
        }
    }
}

#[test]
fn a_diagram_has_its_own_size_and_is_never_wider_than_the_page_allows() {
    for (asked, set) in [("w=60&h=30", [60.0, 30.0]), ("w=340&h=100", [170.0, 50.0])] {
        let pdf = rules(&game(&format!("![A bar](bar.svg?{asked})")), "");
        let [w, h] = size_of(&pdf, 1, [0, 255, 0]).unwrap();
        assert!(
            (w - set[0]).abs() <= 1.0 && (h - set[1]).abs() <= 1.0,
            "{asked} is {w} x {h}"
        );
        assert_says(&pages(&pdf)[0], "A bar");
    }
}

#[test]
fn a_big_deck_is_a_fan() {
    let work = game("{{ component_list() }}");
    let deck = "[components.card]\nsize = '20mm'\ntemplate = 'tile.svg'\nfields = { fill = 'red' }\n\
                each = { n = '{{ range(300) | list }}' }\n[components.tile]";
    work.edit("game.toml", "[components.tile]", deck);
    let pages = pages(&rules(&work, ""));
    assert_eq!(pages.len(), 1);
    assert_says(&pages[0], "300 × card 300 designs");
}

#[test]
fn problems_point_at_the_line_as_written() {
    let work = game(
        "{% for i in range(40) %}\nline {{ i }}\n\n{% endfor %}\n{# a\ncomment #}\n\
         ![](gone.png)\n\nWords and\nmore ![](piece:tile/green)\n\n{{ 'w' * 200 }}\n\n\
         | a |\n|---|\n| {% for i in range(90) %}x<br>{% endfor %} |\n\n{% include 'more.md' %}\n",
    );
    work.write("more.md", "Fine.\n\n![](lost.svg)\n");
    let expected = [
        "missing-file rules.md:7",
        "bad-value rules.md:10",
        "overflow rules.md:12",
        "missing-file more.md:3",
        "overflow rules.md:16",
    ];
    assert_eq!(problems(&work), expected);
}

#[test]
fn the_same_rules_give_the_same_bytes() {
    let work =
        game("# T\n\n{{ component_list() }}\n\n1. ![](piece:tile/red) one\n   - two\n\n> three\n");
    assert!(rules(&work, "").bytes == rules(&work, "").bytes);
}

#[test]
fn a_narrow_figure_stands_beside_its_paragraph_and_a_wide_one_below() {
    let left_edge = |width: u32| {
        let pdf = rules(
            &game(&format!(
                "Look here.\n\n![](bar.svg?w={width}&h=30)\n\nThe end."
            )),
            "",
        );
        assert_says(&pages(&pdf)[0], "Look here. The end.");
        pdf.render(1, 2.0)
            .extent(|pixel| pixel == [0, 255, 0])
            .unwrap()[0]
            .round()
    };
    assert_eq!([left_edge(50), left_edge(100)], [128.0, 55.0]);
}

#[test]
fn the_component_list_keeps_a_secret_piece_s_front_secret() {
    let work = game("{{ component_list() }}");
    work.write(
        "back.svg",
        svg(40.0, 40.0, r#"<rect width="40" height="40" fill="lime"/>"#),
    );
    work.edit(
        "game.toml",
        "size =",
        "back = 'back.svg'\nhidden = true\nback_shows = ['fill']\nsize =",
    );
    work.edit("game.toml", "fill = \"blue\" }", "fill = \"red\" }");
    let pdf = rules(&work, "");
    assert!(size_of(&pdf, 1, [0, 255, 0]).is_some());
    assert_eq!(size_of(&pdf, 1, [255, 0, 0]), None);
}

#[test]
fn a_diagram_s_address_may_be_escaped_as_editors_do() {
    let work = game("![](r%C3%A8gle%20un.svg?w=60&h=30)");
    work.write("règle un.svg", work.read("bar.svg"));
    assert!(size_of(&rules(&work, ""), 1, [0, 255, 0]).is_some());
}

fn game_with_icon(rules: &str) -> WorkFolder {
    let work = game(rules);
    let icon = svg(10.0, 10.0, r#"<rect width="10" height="10" fill="lime"/>"#);
    work.write("icons/gold_coin.svg", icon);
    work
}

#[test]
fn an_icon_is_as_tall_as_its_line_wherever_it_stands() {
    let places = [
        "Pay 2 :gold_coin:.",
        ":gold_coin:",
        "- **Pay :Gold_coin:**",
        "| a |\n|---|\n| :gold_coin: |",
        "### Earning :gold_coin:",
    ];
    for markdown in places {
        let pdf = rules(&game_with_icon(markdown), "--deny-warnings");
        assert_near(&size_of(&pdf, 1, [0, 255, 0]).unwrap(), &[4.0; 2], 1.0);
        assert!(!pages(&pdf)[0].contains("coin"), "{markdown}");
    }
}

#[test]
fn an_escaped_name_a_value_and_code_are_no_icons() {
    let markdown = r"\:gold_coin: `:gold_coin:` {{ ':gold_coin:' }} a:gold_coin: at 10:30:00";
    let pdf = rules(&game_with_icon(markdown), "--deny-warnings");
    assert_eq!(pages(&pdf)[0].matches(":gold_coin:").count(), 4);
    assert_eq!(size_of(&pdf, 1, [0, 255, 0]), None);
}

#[test]
fn an_unknown_icon_prints_as_typed_with_a_warning_at_its_line() {
    let work = game_with_icon("First.\n\nPay\n2 :gold_coim:.");
    let found = work.run("build --out out --json").ok().diagnostics();
    assert!(found.len() == 1 && found[0]["line"] == 4, "{found:?}");
    assert!(found[0].to_string().contains("did you mean `:gold_coin:`?"));
    assert_says(&pages(&work.pdf("out/rules.pdf"))[0], "Pay 2 :gold_coim:.");
}

const LONG_WORD: &str = "Verteidigungsanlagenzerstörung";

fn in_language(language: &str, markdown: &str) -> WorkFolder {
    let work = game(markdown);
    work.edit(
        "game.toml",
        "[game]",
        &format!("[game]\nlanguages = ['{language}']"),
    );
    work
}

/// The start of the long word on each line that ends in a hyphen.
fn hyphenated_starts(pdf: &Pdf) -> Vec<String> {
    let lines = pdf.runs(1);
    let words = lines
        .iter()
        .filter_map(|line| line.strip_suffix('-')?.split(' ').next_back());
    words
        .filter(|word| word.starts_with('V'))
        .map(str::to_owned)
        .collect()
}

#[test]
fn running_text_is_hyphenated_by_the_game_s_language() {
    let words: String = (0..24)
        .map(|i| format!("{}{LONG_WORD} ", "so ".repeat(i % 5)))
        .collect();
    let pdf = rules(&in_language("de-AT", &words), "");
    let starts = hyphenated_starts(&pdf);
    assert!(starts.len() > 2, "{starts:?}");
    let endings = ["Ver", "tei", "di", "gungs", "an", "la", "gen", "zer", "stö"];
    for start in starts {
        assert!(
            endings.iter().any(|ending| start.ends_with(ending)),
            "{start}"
        );
    }
    assert_eq!(
        pages(&pdf)[0].replace('-', "").matches(LONG_WORD).count(),
        24
    );

    for (language, markdown) in [("tlh", words.clone()), ("de", format!("`{words}`"))] {
        let pdf = rules(&in_language(language, &markdown), "");
        assert_eq!(hyphenated_starts(&pdf), [""; 0], "{language}");
    }
}

#[test]
fn a_heading_or_a_table_is_hyphenated_only_if_it_would_not_fit_otherwise() {
    let table =
        format!("| a | b | c |\n|---|---|---|\n| {LONG_WORD} | {LONG_WORD} | {LONG_WORD} |");
    for markdown in [format!("## Die {LONG_WORD}"), table] {
        let work = in_language("de", &markdown);
        assert_eq!(hyphenated_starts(&rules(&work, "")), [""; 0]);
        assert!(
            !hyphenated_starts(&rules(&work, "--paper 74x105mm")).is_empty(),
            "{markdown}"
        );
    }
}
