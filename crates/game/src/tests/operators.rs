//! Lowered operators and filters against MiniJinja's own, on values that are not cells.

use minijinja::{Environment, UndefinedBehavior, Value};
use proptest::prelude::*;

use super::{CARD, read_with, render};
use crate::Edition;
use crate::value::try_text;

const NAMES: &str = "{% set a, m, l, s, f = 3, {'b': -4, 3: 'c'}, [5, 6, 2], 'téxt', 2.5 -%}\
                     {% macro twice(x=a + 1) %}{{ x }}{{ caller() if caller is defined }}{% endmacro -%}";
const LEAVES: [&str; 22] = [
    "a",
    "f",
    "m",
    "m.b",
    "m['b']",
    "l[1]",
    "l.0",
    "l[-1]",
    "0",
    "2",
    "-7",
    "1e-1",
    "'x}}'",
    "s",
    "l",
    "l|length",
    "true",
    "none",
    "(a, f)",
    "[]",
    "range(a)",
    "9223372036854775807",
];
const OPERATORS: [&str; 15] = [
    "+",
    " - ",
    "*",
    "/",
    "//",
    "%",
    " ** 2 + ",
    "==",
    "!=",
    " and ",
    " or ",
    " in ",
    " not\n in ",
    " if a else ",
    " == (a) in ",
];
/// MiniJinja orders a lazy list before any other, so these take no lazy lists.
const ORDERINGS: [&str; 6] = ["<", "<=", ">", ">=", " < a <= ", " >= (f) > "];
const ORDERED: [&str; 9] = [
    "a", "f", "(a - 1)", "f * 2", "l[0]", "s", "'u'", "l", "[5, a]",
];
const FORMS: [&str; 38] = [
    "-_",
    "(_)",
    "( (_) )",
    "not _",
    "[_, a]",
    "[_,]",
    "_|abs",
    "_ | default (1,)",
    "(_) is odd",
    "_ is not even",
    "_ is gt(a)",
    "a is gt l[_]",
    "a is in [_]",
    "l[_:]",
    "l[:_]",
    "l[::_]",
    "l[(_):(a):]",
    "l[_:0:-1]",
    "(_)[1:]",
    "(_)[0]",
    "(_).b",
    "(a, _)",
    "(a, _)[1]",
    "{a: _}",
    "{a: [a, _]}[a][1]",
    "{'k': _}.k",
    "s[_]",
    "twice(x=_)",
    "dict(k=_)",
    "_|sort",
    "_|sum",
    "_|max",
    "_|unique|list",
    "[_]|map('abs')|list",
    "l|select('gt', _)|list",
    "[{'k': _}, {'k': 1}]|groupby('k')|map(attribute='grouper')|list",
    "{'y': _, 'x': 1}|dictsort(by='value')",
    "'%s and %(a)s'[:3]|format(_)",
];
const STATEMENTS: [&str; 8] = [
    "<a x=\"{{ @ }}\"/>",
    "{% if false %}{% elif (@) %}y{% else %}n{% endif %}",
    "{% set b = a, @ %}{{ b }}",
    "{% set n = namespace() %}{% set n.b = @ -%} {{ n.b }}",
    "{% for x in (@) if x != 5 %}{{ x }};{% endfor %}",
    "{% call [twice][0](@) %}{{ @ }}{% endcall %}",
    "{% with b = @, c = 1 %}{% filter upper | replace('1', 'i') %}{{ b }}{% endfilter %}{% endwith %}",
    "{% raw %}{{ a + a }}{% endraw %}{# a + a #}{{- @ -}}",
];

fn expression() -> impl Strategy<Value = String> {
    let leaf = prop::sample::select(&LEAVES[..]).prop_map(String::from);
    let side = || prop::sample::select(&ORDERED[..]);
    let ordering = (side(), prop::sample::select(&ORDERINGS[..]), side())
        .prop_map(|(left, operator, right)| format!("({left}{operator}{right})"));
    prop_oneof![5 => leaf, 1 => ordering].prop_recursive(3, 12, 2, |inner| {
        let binary = (
            inner.clone(),
            prop::sample::select(&OPERATORS[..]),
            inner.clone(),
        );
        let unary = (prop::sample::select(&FORMS[..]), inner);
        prop_oneof![
            binary.prop_map(|(left, operator, right)| format!("{left}{operator}{right}")),
            unary.prop_map(|(form, operand)| form.replace('_', &operand)),
        ]
    })
}

/// What MiniJinja alone prints, with values printed as Punchboard prints them.
fn native(source: &str) -> Option<String> {
    let mut env = Environment::new();
    env.set_undefined_behavior(UndefinedBehavior::Strict);
    env.set_fuel(Some(10_000));
    env.set_formatter(|out, _, value: &Value| Ok(out.write_str(&try_text(value)?)?));
    env.render_str(source, ()).ok()
}

proptest! {
    #![proptest_config(punchboard_base::testing::seeded(1, 3000))]

    #[test]
    fn other_values_give_what_minijinja_gives(
        code in expression(),
        statement in prop::sample::select(&STATEMENTS[..]),
    ) {
        let source = format!("{NAMES}{}", statement.replace('@', &code));
        if let Some(expected) = native(&source) {
            let game = read_with(CARD, &[("a.svg", &source)], &Edition::default()).ok();
            let found = render(&game, "a.svg", 0).map(|text| text.replace("&#39;", "'"));
            prop_assert_eq!(found, Ok(expected), "{}", source);
        }
    }
}
