//! Errors and warnings point at their cause, and each is given once.

use crate::support::{WorkFolder, svg};

/// Two components, whose templates are `a.svg` and `b.svg`. The keys of `b` start on line 11.
const TWO: &str = "[components.a]\nsize = '30mm'\ntemplate = 'a.svg'\n\
                   [components.b]\nsize = '30mm'\ntemplate = 'b.svg'\n";

/// Two templates with the same body, and further files.
fn work(tables: &str, body: &str, files: &[(&str, &str)]) -> WorkFolder {
    let template = svg(30.0, 30.0, body);
    let templates = [("a.svg", &*template), ("b.svg", &*template)];
    WorkFolder::game(&format!("{TWO}{tables}"), &[&templates, files].concat())
}

/// Makes sure of the one diagnostic: its place as `FILE:LINE`, and words of it.
#[track_caller]
fn expect(work: &WorkFolder, place: &str, words: &str) {
    let found = work.run("check --json").diagnostics();
    assert_eq!(found.len(), 1, "{found:#?}");
    let found = &found[0];
    let file = found["file"].as_str().unwrap();
    assert_eq!(format!("{file}:{}", found["line"]), place, "{found:#}");
    assert!(found.to_string().contains(words), "{found:#}");
    assert!(!found["hint"].to_string().contains("default"), "{found:#}");
}

#[test]
fn a_missing_link_from_a_macro_points_at_the_macro() {
    let art = "\n\n\n{% macro icon(name) %}<use href='icons.svg#{{ name }}'/>{% endmacro %}";
    let body = "{% import 'art.svg' as art %}\n<rect/>\n{{ art.icon('wood') }}";
    expect(
        &work("", body, &[("art.svg", art)]),
        "art.svg:4",
        "icons.svg",
    );
}

#[test]
fn a_typo_in_an_imported_file_is_one_error_in_that_file() {
    let body = "{% import 'art.svg' as art %}{% for i in range(150) %}{{ art.dot() }}{% endfor %}";
    for (second_line, words) in [
        (
            "{% macro dot() %}<circle r='1'>{% endmacro %}",
            "<circle> is never closed",
        ),
        (
            "{% macro dot() %}<circle r='1/>{% endmacro %}",
            "<circle> cannot be read",
        ),
        (
            "{% macro dot() %}<circle r=1/>{% endmacro %}",
            "<circle> cannot be read",
        ),
        (
            "{% macro dot() %}<circle r='1' r='2'/>{% endmacro %}",
            "<circle> cannot be read",
        ),
        (
            "{% macro dot() %}<g></gg>{% endmacro %}",
            "</gg> closes nothing",
        ),
        ("{% macro dot() %}<text>a & b</text>{% endmacro %}", "&amp;"),
        ("{% macro dot() %}{% endmacor %}", "endmacor"),
        ("{% macro dto() %}{% endmacro %}", "did you mean `dot`?"),
        ("{% macro dot() %}{{ raduis }}{% endmacro %}", "raduis"),
    ] {
        let art = format!("{{# Shared art. #}}\n{second_line}\n");
        expect(&work("", body, &[("art.svg", &art)]), "art.svg:2", words);
    }
}

#[test]
fn a_whole_svg_file_can_be_included() {
    let frame = "<?xml version='1.0' encoding='UTF-8'?>\n\
                 <!DOCTYPE svg [\n<!ENTITY word 'Framed'>\n]>\n\
                 <svg xmlns='http://www.w3.org/2000/svg'>\
                 <text x='4' y='15' font-size='3'>&word;</text></svg>";
    let work = work("", "{% include 'frame.svg' %}", &[("frame.svg", frame)]);
    assert!(
        work.build("--deny-warnings")
            .0
            .all_text()
            .contains("Framed")
    );
}

#[test]
fn a_bad_colour_is_reported_once_where_it_was_written() {
    let from_var = "<rect width='9' height='9' fill='{{ vars.paint }}'/>";
    let vars = "[vars]\nname = 'rouge'\npaint = 'rouge'";
    expect(&work(vars, from_var, &[]), "game.toml:13", "vars.paint");

    let sheet = [("b.csv", "name,colour\nFox,red\nElk,rouge\nOwl,rouge\n")];
    for paint in ["item.colour", "mix(item.colour, 'white', 0.5)"] {
        let work = work("data = 'b.csv'", "", &sheet);
        let body = format!("<rect width='9' height='9' fill=\"{{{{ {paint} }}}}\"/>");
        work.write("b.svg", svg(30.0, 30.0, &body));
        expect(&work, "b.csv:3", "`colour`");
    }
}

#[test]
fn a_field_that_one_item_misspells_gets_a_warning() {
    let items = "items = [\n{ text = 'a' },\n{ txt = 'b' },\n{ text = 'c' },\n]";
    let work = work(items, "", &[("art.svg", "{{ item.txt }}")]);
    work.write("b.svg", svg(30.0, 30.0, "<!-- {{ item.text }} -->"));
    expect(&work, "game.toml:13", "did you mean `text`?");

    // A field that a template reads, even through an include, is meant.
    work.edit("b.svg", "-->", "{% include 'art.svg' %}-->");
    work.run("check --deny-warnings").ok();
}

#[test]
fn panels_that_overlap_get_a_warning() {
    let net = "outline = [[0, 0], [40, 0], [40, 60], [0, 60]]\npanels = [\n\
               { name = 'top', x = 0, y = 0, width = 40, height = 40 },\n\
               { name = 'wall', x = 0, y = 20, width = 40, height = 20 },\n]";
    let tables = "[components.c]\nnet = { use = 'n.toml' }\ntemplate = 'c.svg'";
    let art = "<svg xmlns='http://www.w3.org/2000/svg' \
               viewBox='0 0 {{ panel.width }} {{ panel.height }}'/>";
    let work = WorkFolder::game(tables, &[("n.toml", net), ("c.svg", art)]);
    expect(&work, "n.toml:4", "`wall` overlaps the panel `top`");
    work.edit("n.toml", "y = 20", "y = 40");
    work.run("check --deny-warnings").ok();
}

#[test]
fn a_minus_that_jinja_takes_for_trimming_gets_a_warning() {
    let vars = "[vars]\ndepth = 2\nup = '{{-vars.depth}}'";
    expect(&work(vars, "", &[]), "game.toml:13", "not a minus sign");
    let body = "{% include 'art.svg' %}";
    let art = "<g>\n  {{-1}}<rect x='{{-piece.bleed}}' width='9' height='9'/></g>";
    expect(
        &work("", body, &[("art.svg", art)]),
        "art.svg:2",
        "not a minus sign",
    );
}

#[test]
fn a_misspelt_name_is_not_met_with_advice_to_hide_it() {
    let body = "{% include 'art.svg' %}";
    for expression in ["unheard_of", "vars.table[3].x", "vars.table[3]"] {
        let art = format!("{{{{ {expression} }}}}");
        let work = work("[vars]\ntable = [1]", body, &[("art.svg", &art)]);
        expect(&work, "art.svg:1", "undefined");
    }
}
