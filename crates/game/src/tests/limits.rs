use proptest::prelude::*;

use super::{CARD, read, read_with, render};
use crate::Edition;

const RUNAWAYS: &[&str] = &[
    "{{ 'x' * 11000000 }}",
    "{{ range(10**12) | list }}",
    "{{ 'x' * 10**12 }}",
    "{{ [1] * 90000000 }}",
    "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}",
    "{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}",
    "{% set n = namespace(s='xx') %}{% for a in range(99) %}{% set n.s = n.s ~ n.s %}{% endfor %}",
    "{% set n = namespace(l=[1]) %}{% for a in range(50) %}{% set n.l = [n.l, n.l] %}{% endfor %}{{ n.l }}",
    "{% set n = namespace(l=[1]) %}{% for a in range(500) %}{% set n.l = [n.l] %}{% endfor %}{{ n.l }}",
    "{% set n = namespace(l=1) %}{% for a in range(200000) %}{% set n.l = [n.l][0:] %}{% endfor %}",
    "{% set n = namespace(l=1) %}{% for a in range(200000) %}{% set n.l = dict(a=n.l) %}{% endfor %}",
    "{% set n = namespace(l=1) %}{% for a in range(60) %}{% set n.l = n.l, n.l %}{% endfor %}{{ n.l ~ 1 }}",
    "{% macro m(a, b, i) %}{{ m([a, a], [b, b], i - 1) if i else a == b }}{% endmacro %}{{ m(1, 1, 40) }}",
    "{% set n = namespace() %}{% set n.own = n %}{{ [n] == [n.own] }}",
    "{% set a = namespace() %}{% set b = namespace() %}{% set a.x = a if 1 %}{% set b.x = b if 1 %}{{ a == b }}",
    "{% set a = namespace() %}{% set b = namespace() %}{% set a.x = [a] %}{% set b.x = [b] %}{{ a == b }}",
    "{% set a = namespace() %}{% set (a.x) = a %}",
    "{% set a = namespace() %}{% set a.x, b = a, 1 %}",
    "{% set a = namespace() %}{% set a.x | default(a, true) %}{% endset %}",
    "{% set a = namespace() %}{% for f in [dict] %}{% set a.x = f(own=a) %}{% endfor %}",
    "{% set n = namespace(l=1) %}{% for a in range(99999) %}{% for b in [n.l] %}{% set n.l = loop %}{% endfor %}{% endfor %}",
    "{% set n = namespace(l=[1]) %}{% for a in range(50000) %}{% set n.l = n.l[0:] %}{% endfor %}{{ n.l | sum }}",
    "{% set n = namespace(l=[1]) %}{% for a in range(40) %}{% set n.l = n.l + n.l %}{% endfor %}{{ n.l | sum }}",
    "{% set n = namespace(l=[1]) %}{% for a in range(40) %}{% set n.l = n.l | chain(n.l) %}{% endfor %}",
    "{% set n = namespace(l=[1]) %}{% for a in range(99) %}{% set n.l = [n.l] | map('batch', 1) | first %}{% endfor %}",
    "{% set n = namespace(l=[1]) %}{% for a in range(99) %}{% set n.l = n.l | zip %}{% endfor %}",
    "{{ ['x' * 1000000] * 1000000 == ['x' * 1000000] * 1000000 }}",
    "{% set a, b = 'x' * 9000000, 'x' * 9000000 %}{% for i in range(999999) %}{% if a is eq(b) %}{% endif %}{% endfor %}",
    "{{ ('x' * 9000000) | trim('y' * 9000000 ~ 'x') }}",
    "{{ ('x' * 30000000) | split('') | length }}",
    "{{ '%(a)s' * 99999 ~ ('%(a)s' * 99999) | format(a='x' * 9000000) }}",
    "{{ 'x' | map(*(['map'] * 99999)) }}",
    "{% set w = 'count(c, where=w)' %}{% set c = 'card' %}{{ count(c, where=w ~ ' or w') }}",
];

#[test]
fn an_expression_or_a_template_that_runs_away_meets_a_limit() {
    for runaway in RUNAWAYS {
        read(&format!("{CARD}[vars]\nx = \"{runaway}\"")).expect("limit", 6, "");
    }
    let game = read_with(
        CARD,
        &[("a.svg", "{% include 'a.svg' %}"), ("b.svg", RUNAWAYS[3])],
        &Edition::default(),
    )
    .ok();
    for template in ["a.svg", "b.svg"] {
        assert_eq!(render(&game, template, 0).unwrap_err().code(), "limit");
    }
}

#[test]
fn a_long_row_of_operators_meets_a_limit_but_a_long_list_does_not() {
    let row = format!("1{}", " + 1 | abs".repeat(20_000));
    read(&format!("{CARD}[vars]\nx = '{{{{ {row} }}}}'")).expect("limit", 6, "in a row");
    read(&format!("{CARD}[[checks]]\nassert = '{row}'")).expect("limit", 6, "in a row");
    let template = format!("\n{{{{ {row} }}}}");
    read_with(CARD, &[("blank.svg", &template)], &Edition::default())
        .expect("limit", 2, "in a row");
    read(&format!(
        "{CARD}[vars]\nx = '{{{{ [{}] }}}}'",
        "-1 + 0.5, ".repeat(2000)
    ))
    .ok();
}

/// Runs on a stack as small as that of the threads which draw.
fn on_small_stack(work: impl FnOnce() + Send + 'static) {
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(work);
    thread.unwrap().join().unwrap();
}

fn rendered_code(template: &str) -> Result<String, &'static str> {
    let files = [
        ("a.svg", template),
        ("hold.svg", "{% set held = m | default(0) %}"),
    ];
    let game = read_with(CARD, &files, &Edition::default()).ok();
    render(&game, "a.svg", 0).map_err(|error| error.code())
}

#[test]
fn the_deepest_templates_fit_a_small_stack_and_deeper_ones_meet_a_limit() {
    on_small_stack(|| {
        let elifs = |n| {
            format!(
                "{{% if 0 %}}{}{{% else %}}a{{% endif %}}",
                "{% elif 0 %}".repeat(n)
            )
        };
        assert_eq!(rendered_code(&elifs(1500)).unwrap(), "a");
        assert_eq!(rendered_code(&elifs(100_000)), Err("limit"));
        let row = " + copy".repeat(490);
        assert_eq!(rendered_code(&format!("{{{{ 0{row} }}}}")).unwrap(), "490");
        let rows = format!(
            "{{{{ {}0{} }}}}",
            "(".repeat(60),
            format!("{row})").repeat(60)
        );
        assert_eq!(rendered_code(&rows), Err("limit"));
        let negations = format!("{{{{ {}copy }}}}", "- ".repeat(490));
        assert_eq!(rendered_code(&negations), Err("limit"));
        let endless =
            "{% macro m() %}{% for a in [1] %}{{ m() }}{% endfor %}{% endmacro %}{{ m() }}";
        assert_eq!(rendered_code(endless), Err("limit"));
        let modules = "{% import 'hold.svg' as m %}".repeat(100);
        assert_eq!(rendered_code(&modules), Err("limit"));
        assert_eq!(rendered_code("{% import 'hold.svg' as 1 %}"), Err("syntax"));
    });
}

#[test]
fn vars_that_wait_for_each_other_deep_in_macros_fit_the_stack() {
    let var = |i: usize| {
        let next = i + 1;
        let body = format!("{{{{ m(n - 1) if n else vars.v{next} }}}}");
        format!("v{i} = '{{% macro m(n) %}}{body}{{% endmacro %}}{{{{ m(75) }}}}'\n")
    };
    let chain: String = (0..70).map(var).collect();
    let read = read(&format!("{CARD}[vars]\n{chain}v70 = 1"));
    assert!(read.problems[0].message().contains("wait for each other"));
}

#[test]
fn a_loop_can_build_a_long_list_from_either_end() {
    for step in ["n.l + [{'a': i}]", "[[i, i]] + n.l"] {
        let template = format!(
            "{{% set n = namespace(l=[]) %}}{{% for i in range(10000) %}}{{% set n.l = {step} %}}\
             {{% endfor %}}{{{{ n.l | length }}}}"
        );
        assert_eq!(rendered_code(&template).unwrap(), "10000");
    }
}

#[test]
fn pieces_are_limited_however_they_are_made() {
    let huge = "'{{ range(1000) }}'";
    for keys in [
        "count = 200001",
        "count = 1e18",
        &format!("each = {{ a = {huge}, b = {huge}, c = {huge} }}"),
    ] {
        read(&format!("{CARD}{keys}")).expect("limit", 5, "200000 pieces");
    }
    read(&format!("{CARD}count = 200000")).ok();
}

#[test]
fn a_long_chain_of_vars_meets_a_limit() {
    let chain: String = (0..100)
        .map(|i| format!("v{i} = '{{{{ vars.v{} }}}}'\n", i + 1))
        .collect();
    read(&format!("{CARD}[vars]\n{chain}v100 = 1")).expect("limit", 70, "wait for each other");
}

const WHOLE: &str = r#"[vars]
n = 2
t = { en = "a {{ vars.n }}", fr = "é" }
[components.card]
size = ["{{ 20 * item.rank }}mm", "3cm"]
template = "a.svg"
each = { rank = "{{ range(1, vars.n + 1) }}" }
items = [{ id = "x", rank = 1, exits = ["n"], replaces = ["1"], count = 2 }]
seams = { x = ["5mm"] }
[components.box]
net = { use = "tuckbox", card = "poker", count = "{{ count('card') }}" }
template = "a.svg"
[[checks]]
for_each = "card"
assert = "item.rank < chance('card', 2, id='x') and (vars.t != 'é')"
"#;
const TEMPLATE: &str = "<svg><text a=\"{{ item.rank * 2 }}\">{# é #}{% if t(en=&quot;é&quot;) %}{{ vars.t }}{% endif %}</text></svg>";
const SCRAPS: [&str; 14] = [
    "", "\"", "'", "{{", "}}", "{%", "[", "]", "\n", "-", "9e99", "é", "\\", "0",
];

fn damaged(text: &str, edits: &[(prop::sample::Index, usize, &str)]) -> String {
    let mut chars: Vec<char> = text.chars().collect();
    for (at, length, scrap) in edits {
        let at = at.index(chars.len());
        chars.splice(at..chars.len().min(at + length), scrap.chars());
    }
    chars.into_iter().collect()
}

proptest! {
    #![proptest_config(punchboard_base::testing::seeded(3, 600))]

    #[test]
    fn damage_gives_placed_diagnostics_and_never_a_panic(
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4usize, prop::sample::select(&SCRAPS[..])), 1..3),
    ) {
        let template = damaged(TEMPLATE, &edits);
        for (tables, template) in [(&*damaged(WHOLE, &edits), TEMPLATE), (WHOLE, &template)] {
            let read = read_with(tables, &[("a.svg", template)], &Edition::default());
            let drawable = read.game.iter().filter(|game| game.components.first().is_some_and(|c| !c.items.is_empty()));
            let failed = drawable.filter_map(|game| render(game, "a.svg", 0).err());
            for problem in read.problems.iter().cloned().chain(failed) {
                prop_assert!(problem.line() > 0 && !problem.file().is_empty() && !problem.hint().is_empty(), "{problem:?}");
            }
            prop_assert!(read.game.is_some() || !read.problems.is_empty());
        }
    }
}
