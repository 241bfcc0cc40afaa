//! Keywords in a card's text, and the faults of their table.

use super::{CARD, Read, read_with, render};
use crate::Edition;

const TABLE: &str = "[tables.keywords]\ndata = 'keywords.csv'\n";
const KEYWORDS: &str = "\
id,name,name.fr,forms,style,colour,icon,reminder,reminder.fr
scry,Scry {n},Regard {n},Scries {n},,,,See {n} {n|card|cards}.,Voyez {n}.
guard,Guard,Garde,,,,,(Blocks a Strike.),Bloque.
strike,Strike,Frappe,,italic,,,,
first,First Strike,Initiative,,plain,red,,,
poison,poison,poison,\"poisoned, poisons\",,,skull,,
coins,{n} coins,{n} pièces,{n} coin,icon,,coin,,
ward,Ward from {foe},Abri contre {foe},,,,,Safe from {foe}.,Sauf.
fly,飛行,飛行,,,,,,
";

fn game(keywords: &str, fields: &str, filter: &str, lang: &str) -> Read {
    let tables = format!("{TABLE}{CARD}[[components.card.items]]\nid = 'a'\n{fields}");
    let template = format!("{{{{ item.text | {filter} }}}}");
    let edition = Edition {
        lang: Some(lang.into()),
        ..Edition::default()
    };
    let files = [("keywords.csv", keywords), ("text.svg", &template)];
    read_with(&tables, &files, &edition)
}

/// The markup with short names for its spans, and `_` for a no-break space.
fn shown_with(fields: &str, filter: &str, lang: &str) -> String {
    let game = game(KEYWORDS, fields, filter, lang).ok();
    let markup = render(&game, "text.svg", 0).unwrap();
    assert_eq!(game.render_warnings(), []);
    markup
        .replace(r#"<tspan font-weight="bold">"#, "B<")
        .replace(r#"<tspan font-style="italic">"#, "I<")
        .replace(r#"<tspan fill="red">"#, "Red<")
        .replace(r#"<tspan data-icon=""#, "")
        .replace(r#""/>"#, "")
        .replace("</tspan>", ">")
        .replace("&#10;", "\n")
        .replace('\u{A0}', "_")
}

fn shown(text: &str, filter: &str) -> String {
    shown_with(&format!("text = {text:?}"), filter, "en")
}

#[test]
fn keywords_are_found_as_whole_words() {
    for (text, expected) in [
        (
            "Guard, GUARD, guard, Guardian",
            "B<Guard>, B<GUARD>, guard, Guardian",
        ),
        ("the Guard’s éGuard Guard2", "the B<Guard>’s éGuard Guard2"),
        ("First Strike, Strike", "Red<First Strike>, I<Strike>"),
        ("Poisoned", "B<:skull:_Poisoned>"),
        (
            ":poison: `Guard` \\Guard \\Other",
            ":poison: Guard Guard \\Other",
        ),
        ("*Guard*", "I<B<Guard>>"),
        ("これは飛行を持つ", "これはB<飛行>を持つ"),
    ] {
        assert_eq!(shown(text, "markdown(reminders=false)"), expected);
    }
}

#[test]
fn parameters_take_amounts_and_words() {
    for (text, expected) in [
        (
            "Scry 2. Scry X, Scry 2d6",
            "B<Scry_2>. B<Scry_X>, B<Scry_2d6>",
        ),
        ("Scries +1, Scry :coin:", "B<Scries_+1>, B<Scry_:coin:>"),
        ("Scry the Scry Xeno", "B<Scry> the B<Scry> Xeno"),
        ("Gain 12 coins or 1 coin", "Gain 12_:coin: or 1_:coin:"),
        ("no coins", "no coins"),
        ("Ward from wolves now", "B<Ward from wolves> now"),
    ] {
        assert_eq!(shown(text, "markdown(reminders=false)"), expected);
    }
}

#[test]
fn a_reminder_ends_the_first_line_that_uses_its_keyword() {
    assert_eq!(
        shown(
            "Scry 1, then draw.\nGuard\nScry 1. Scry 3. Scry.",
            "markdown"
        ),
        "B<Scry_1>, then draw. I<(See 1 card.)>\n\
         B<Guard> I<(Blocks a I<Strike>.)>\n\
         B<Scry_1>. B<Scry_3>. B<Scry>. I<(See 3 cards.)>"
    );
}

#[test]
fn a_card_or_its_template_turns_reminders_off() {
    let with = |cell: &str, filter: &str| {
        shown_with(
            &format!("text = 'Scry 1'\nreminders = {cell}"),
            filter,
            "en",
        )
    };
    let (bare, explained) = ("B<Scry_1>", "B<Scry_1> I<(See 1 card.)>");
    assert_eq!(with("'No'", "markdown"), bare);
    assert_eq!(with("false", "markdown"), bare);
    assert_eq!(with("''", "markdown"), explained);
    assert_eq!(with("'no'", "markdown(reminders=true)"), explained);
    assert_eq!(with("''", "markdown(keywords=false)"), "Scry 1");

    let game = game(
        KEYWORDS,
        "text = 'a'\nreminders = 'maybe'",
        "markdown",
        "en",
    )
    .ok();
    let error = render(&game, "text.svg", 0).unwrap_err();
    assert!(error.message().contains("neither yes nor no"), "{error}");
}

#[test]
fn a_marked_keyword_follows_its_row_and_the_language() {
    for (text, expected) in [
        ("[[scry 2]] [[first]]", "B<Scry_2> Red<First Strike>"),
        ("[[Scry 2|look]] [[scries 2]]", "B<look> B<scries_2>"),
        ("[[ward from red ants]]", "B<Ward from red ants>"),
        ("\\[[first]] [1]", "[[first]] [1]"),
    ] {
        assert_eq!(shown(text, "markdown(reminders=false)"), expected);
    }
    assert_eq!(
        shown_with("text = '[[scry 2]], Garde, Guard'", "markdown", "fr"),
        "B<Regard_2>, B<Garde>, Guard I<(Voyez 2.)> I<(Bloque.)>"
    );
}

#[test]
fn a_marked_word_that_the_table_lacks_gets_a_warning() {
    let game = game(KEYWORDS, "text = '[[Scyr 2]]'", "markdown", "en").ok();
    assert_eq!(render(&game, "text.svg", 0).unwrap(), "Scyr 2");
    let [warning] = &game.render_warnings()[..] else {
        panic!("not one warning");
    };
    assert_eq!((warning.code(), warning.line()), ("unknown-keyword", 7));
    assert!(warning.message().starts_with("card/a: `[[Scyr 2]]`"));
    assert_eq!(warning.hint(), "did you mean `Scry`?");
}

#[test]
fn a_row_that_cannot_work_is_reported_at_its_line() {
    for (columns, row, words) in [
        (
            "reminder",
            "Scry {n},See {m}.",
            "which the keyword's name lacks",
        ),
        ("reminder", "Scry {n},See {n|card}.", "{n|card|cards}"),
        ("reminder", "Scry {n,See.", "is not closed"),
        ("reminder", "{n},See.", "no word of its own"),
        ("forms", "Scry,Scries {n}", "which the name lacks"),
        ("forms", "Scry,Guard", "also a keyword in row 2"),
        ("style", "Scry,blod", "did you mean `bold`?"),
        ("style", "Scry,icon", "but no icon"),
        ("colour", "Scry,rde", "`rde` is not a colour"),
        ("icon", "Scry,an eye", "is not an icon"),
    ] {
        let sheet = format!("name,{columns}\nGuard,\n{row}\n");
        game(&sheet, "", "markdown", "en").expect("bad-value", 3, words);
    }
    let read = |sheet| game(sheet, "", "markdown", "en");
    read("name,reminder\nGuard,See [[Gaurd]].").expect("unknown-keyword", 2, "`Guard`");
    read("name,reminders\nGuard,Blocks.").expect("unknown-key", 2, "`reminder`");
}
