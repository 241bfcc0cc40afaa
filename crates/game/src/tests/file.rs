use serde_json::json;

use super::{CARD, read, read_with};
use crate::{Edition, Game, reported};

fn items(game: &Game) -> Vec<(&str, u32)> {
    game.components[0]
        .items
        .iter()
        .map(|item| (&*item.id, item.count))
        .collect()
}

fn set(tables: &str, changes: &[&str]) -> super::Read {
    read_with(
        tables,
        &[],
        &Edition {
            set: changes.iter().map(|&change| change.into()).collect(),
            ..Edition::default()
        },
    )
}

fn french() -> Edition {
    Edition {
        lang: Some("fr".into()),
        ..Edition::default()
    }
}

#[test]
fn vars_and_components_use_each_other_in_any_order() {
    let game = read(
        r#"[components.card]
        size = "{{ vars.board.cell }}mm"
        template = "blank.svg"
        total = "{{ vars.all }}"
        each = { rank = "{{ range(1, vars.ranks + 1) }}" }
        count = "{{ item.double }}"
        fields = { double = "{{ item.rank * 2 }}" }
        [vars]
        wide = "{{ size('card').width * 2 }}"
        all = "{{ count('card') }}"
        board = { side = "{{ vars.board.cell * 2 }}", cell = "{{ vars.all + 0.5 }}" }
        ranks = 3"#,
    )
    .ok();
    assert_eq!(items(&game), [("1", 2), ("2", 4), ("3", 6)]);
    assert_eq!(
        reported(&game.vars),
        json!({"wide": 25, "all": 12, "board": {"side": 25, "cell": 12.5}, "ranks": 3})
    );
}

#[test]
fn a_cycle_is_reported_once_with_its_path() {
    let vars = "[vars]\na = '{{ vars.b }}'\nb = '{{ vars.a + 1 }}'\nc = '{{ vars.b }}'";
    read(&format!("{CARD}{vars}")).expect("template", 6, "vars.a → vars.b → vars.a");
    read(&format!(
        "{CARD}count = '{{{{ vars.n }}}}'\n[vars]\nn = \"{{{{ count('card') }}}}\""
    ))
    .expect("template", 7, "vars.n → the items of card → vars.n");
}

#[test]
fn each_fault_of_a_component_has_its_code_line_and_remedy() {
    let cases = [
        ("bleeed = '3mm'", "unknown-key", 5, "`bleed`"),
        ("bleed = 3", "bad-value", 5, "no unit"),
        ("bleed = '-3mm'", "bad-value", 5, "negative"),
        ("shape = 'hexx'", "bad-value", 5, "`hex`"),
        ("shape = 'circle'", "bad-value", 3, "one measure"),
        ("radius = '40mm'", "bad-value", 5, "at most"),
        ("hidden = 'yes'", "bad-value", 5, "true or false"),
        ("back = 'gone.svg'", "missing-file", 5, "gone.svg"),
        ("total = 1\ncount = -1", "bad-value", 6, "whole number"),
        (
            "total = 9\nitems = [\n{ count = 1.5 }]",
            "bad-value",
            7,
            "card/1",
        ),
        (
            "items = [\n{ id = 'a' },\n{ id = 'a' }]",
            "bad-value",
            7,
            "line 6",
        ),
        ("each = { a = [1, 1] }", "bad-value", 5, "duplicate"),
        ("each = { a = 3 }", "bad-value", 5, "a list"),
        ("total = 2\nitmes = [{}, {}]", "unknown-key", 6, "`items`"),
        (
            "items = [{ exits = [\n'n',\n'ne'] }]",
            "bad-value",
            7,
            "n, e, s, w",
        ),
        ("items = [{ cuont = 2 }]", "unknown-key", 5, "`count`"),
        (
            "back_shows = ['suite']\neach = { suit = [1] }",
            "bad-value",
            5,
            "`suit`",
        ),
        ("seams = { x = ['70mm'] }", "bad-value", 5, "outside"),
        (
            "net = { use = 'die', side = '2cm' }",
            "bad-value",
            3,
            "remove `size`",
        ),
        ("name = { de = 'Karte' }", "bad-value", 5, "game.languages"),
        (
            "note = \"\"\"\none\n{{ vars.nope }}\nthree\"\"\"",
            "template",
            7,
            "vars.nope",
        ),
        ("name = 'a'\nname = 'b'", "syntax", 6, "only once"),
    ];
    for (keys, code, line, words) in cases {
        read(&format!("{CARD}{keys}")).expect(code, line, words);
    }
}

#[test]
fn sizes_are_read_as_people_write_them() {
    let sized = |size: &str| {
        read(&format!(
            "[components.card]\nsize = {size}\ntemplate = 'blank.svg'"
        ))
    };
    let cases = [
        ("'Poker'", "63.5 x 88.9"),
        ("'A4'", "210 x 297"),
        ("'mini euro'", "44 x 68"),
        ("'4,5 cm'", "45 x 45"),
    ];
    for (size, wanted) in cases
        .into_iter()
        .chain([("'50x70mm'", "50 x 70"), ("['1in', '72pt']", "25.4 x 25.4")])
    {
        assert_eq!(
            sized(size).ok().components[0].items[0]
                .make
                .outline
                .size
                .to_string(),
            format!("{wanted} mm")
        );
    }
    for size in [
        "'0mm'",
        "'-4x4mm'",
        "['1mm', '2mm', '3mm']",
        "45",
        "'pokre'",
        "true",
        "'45px'",
    ] {
        sized(size).expect("bad-value", 3, "");
    }
    sized("'6000mm'").expect("limit", 3, "5000 mm");
}

#[test]
fn one_run_reports_everything_and_nothing_twice() {
    let read = read(
        "[components.a]\nsize = 'pokre'\ntemplate = 'gone.svg'\ntotal = 2\n\
         [components.b]\nsise = 'poker'\ntemplate = 'blank.svg'\ncount = '{{ vars.bad }}'\ntotal = 7\n\
         [vars]\nbad = '{{ 1 + nope }}'\n\
         [[checks]]\nassert = \"count('b') == 3\"\n[[checks]]\nassert = \"count('a') == 3\"",
    );
    let wanted = [
        ("bad-value", 3),
        ("missing-file", 4),
        ("unknown-key", 7),
        ("template", 12),
        ("count", 5),
        ("check", 16),
    ];
    assert_eq!(read.places(), wanted);
}

#[test]
fn checks_speak_even_when_the_vars_make_no_components() {
    let tables = "count = '{{ vars.n - 3 }}'\n[vars]\nn = 4\n[[checks]]\nassert = 'vars.n >= 3'\nmessage = 'Only {{ vars.n }}!'";
    let read = set(&format!("{CARD}{tables}"), &["vars.n=1"]);
    assert_eq!(read.places(), [("bad-value", 5), ("check", 9)]);
    assert_eq!(read.problems[1].message(), "Only 1! (vars.n = 1)");
}

#[test]
fn a_field_that_is_used_is_no_misspelling() {
    let tables = "[components.card]\nsize = 'poker'\ntemplate = 'a.svg'\nitems = [{ mount = 'horse', cost = 1 }]";
    read_with(
        tables,
        &[("a.svg", "<svg>{{ item.mount }}</svg>")],
        &Edition::default(),
    )
    .ok();
}

#[test]
fn set_reaches_any_key() {
    let tables = format!(
        "{CARD}items = [{{ id = 'a' }}, {{ id = 'b' }}]\n[vars]\nlist = [1, 2]\nword = 'x'"
    );
    let changes = [
        "components.card.items.b.count=3",
        "components.card.items[0].count=2",
        "vars.list.1={ a = true }",
        "vars.word=two words = 2",
        "game.theme.text_colour=#010203",
    ];
    let game = set(&tables, &changes).ok();
    assert_eq!(items(&game), [("a", 2), ("b", 3)]);
    assert_eq!(
        reported(&game.vars),
        json!({"list": [1, {"a": true}], "word": "two words = 2"})
    );
    assert_eq!(game.about.theme.text_colour, [1, 2, 3]);
    set(&tables, &["vars.wrod=1"]).expect("unknown-key", 6, "`word`");
    set(&tables, &["components.card.items.c.count=1"]).expect("unknown-key", 5, "no element `c`");
    set(&tables, &["components.card.size=big"]).expect(
        "bad-value",
        3,
        "--set components.card.size=big",
    );
    assert!(set(&tables, &["vars.word"]).game.is_none());
}

#[test]
fn languages_are_chosen_and_fall_back_with_a_warning() {
    let tables = format!(
        "{CARD}each = {{ suit = [{{ en = 'cups', fr = 'coupes' }}] }}\nname = {{ en = 'Cards' }}"
    );
    let read = read_with(&tables, &[], &french());
    read.expect("missing-translation", 6, "`fr`");
    let card = &read.game.unwrap().components[0];
    assert_eq!((card.name.as_str(), &*card.items[0].id), ("Cards", "cups"));
    assert_eq!(card.items[0].fields()["suit"], "coupes");
    assert!(
        read_with(
            &tables,
            &[],
            &Edition {
                lang: Some("de".into()),
                ..french()
            }
        )
        .game
        .is_none()
    );
}

#[test]
fn a_newer_format_is_all_that_is_reported() {
    read("format = 2\nfuture = true").expect("bad-value", 2, "newer");
}

#[test]
fn a_file_from_windows_is_read() {
    let file = "\u{feff}[game]\r\nid = \"w\"\r\n[components.c]\r\nsize = \"45 mm\"\r\n\
                template = \"art\\tile.svg\"\r\nback = \"art\\card back.svg\"\r\nnote = \"a\\tb\"\r\n";
    let files = [
        ("game.toml", file),
        ("art/tile.svg", ""),
        ("art/card back.svg", ""),
    ];
    let game = read_with("", &files, &Edition::default()).ok();
    assert_eq!(
        &*game.components[0].items[0].make.front.path,
        "art/tile.svg"
    );
    assert_eq!(game.components[0].note.as_deref(), Some("a\tb"));
}

#[test]
fn an_id_cannot_be_a_path() {
    for id in ["../up", "a\\\\b", "..", "c:"] {
        set(CARD, &[&format!("game.id=\"{id}\"")]).expect("bad-value", 1, "cannot be an id");
    }
}

#[test]
fn items_made_alike_share_their_make_and_may_have_their_own_back() {
    let tables = "back = 'blank.svg'\nitems = [{}, { back = false }, {}, { template = 'b.svg' }]";
    let game = read_with(
        &format!("{CARD}{tables}"),
        &[("b.svg", "")],
        &Edition::default(),
    )
    .ok();
    let makes: Vec<_> = game.components[0]
        .items
        .iter()
        .map(|item| &item.make)
        .collect();
    assert!(std::sync::Arc::ptr_eq(makes[0], makes[2]));
    assert_eq!(
        (makes[1].back.is_none(), &*makes[3].front.path),
        (true, "b.svg")
    );
}

#[test]
fn only_picks_pieces_in_the_games_order() {
    let game = read(&format!(
        "{CARD}items = [{{ id = 'ace', count = 2 }}, {{ id = 'two' }}, {{ id = 'x' }}]"
    ))
    .ok();
    let picked = game
        .select(&["card/two".into(), "card/ace".into(), "card/two".into()])
        .unwrap();
    assert_eq!(
        picked
            .iter()
            .map(|piece| (piece.item, piece.copy))
            .collect::<Vec<_>>(),
        [(0, 1), (0, 2), (1, 1)]
    );
    assert!(
        game.select(&["card/aec".into()])
            .unwrap_err()
            .contains("`ace`")
    );
}
