use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Token, parse, to_rulebook, to_svg, with_signs_escaped};

fn svg(markdown: &str) -> String {
    to_svg(&parse(markdown).tokens)
}

/// The markup with short names for its spans.
fn short(markdown: &str) -> String {
    svg(markdown)
        .replace(r#"<tspan font-weight="bold">"#, "B(")
        .replace(r#"<tspan font-style="italic">"#, "I(")
        .replace("</tspan>", ")")
        .replace(r#"<tspan data-break=""/>"#, "|")
        .replace("&#10;", "\n")
}

/// The characters that print, without the white space.
fn printed(markdown: &str) -> String {
    let mut text = String::new();
    for token in parse(markdown).tokens {
        if let Token::Words(part) | Token::Verbatim(part) | Token::Marker(part) = token {
            text.push_str(&part);
        }
    }
    without_spaces(&text)
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

#[test]
fn markup_in_a_value_stays_text() {
    assert_eq!(
        svg("a <rect/> & \"b\""),
        "a &lt;rect/&gt; &amp; &quot;b&quot;"
    );
}

#[test]
fn only_a_name_between_colons_is_an_icon() {
    assert_eq!(svg("2:oak_log:"), r#"2<tspan data-icon=":oak_log:"/>"#);
    assert_eq!(
        svg("At 10:30:15, note: a:b:c or \\:wood:"),
        "At 10:30:15, note: a:b:c or :wood:"
    );
}

#[test]
fn lists_keep_their_numbers_and_paragraphs_their_blank_lines() {
    let expected = "a\n\nb\n<tspan data-marker=\"3.\"/>c\n<tspan data-marker=\"6.\"/>d";
    assert_eq!(short("a\n\nb\n\n3. c\n6. d"), expected);
    assert_eq!(short("a\r\n\r\nb"), "a\n\nb");
    assert_eq!(printed("- a\n  - b\n* c"), "•a•b•c");
}

#[test]
fn emphasis_works_beside_numbers_and_within_words() {
    for (markdown, expected) in [
        ("**+1** or *2*", "B(+1) or I(2)"),
        ("**2*3** and *4*5*", "B(2*3) and I(4*5)"),
        ("*Deal 2*X damage*", "I(Deal 2*X damage)"),
        ("the *1*st, un*believ*able", "the I(1)st, unI(believ)able"),
        ("2d**6**, **2**/**3**", "2dB(6), B(2)/B(3)"),
        ("攻撃**2**点と*防御*力", "攻撃B(2)点とI(防御)力"),
        ("# Title\ntext", "B(Title)\ntext"),
        ("Title\n---\ntext", "B(Title)\ntext"),
        ("> A saying", "A saying"),
        ("[site](https://example.org)", "site"),
        (r"\*a\* \<b\>c\</b\>", "*a* &lt;b&gt;c&lt;/b&gt;"),
    ] {
        assert_eq!(short(markdown), expected);
    }
}

#[test]
fn arithmetic_prints_as_typed() {
    for text in [
        "Deal 2*3 or 4*5 damage",
        "2*X or X*2, ATK*DEF + HP*MP",
        "a*b*c",
        "(1+2)*(3+4)*(5)",
        "2**3 or 4**5",
        "*/*",
        "1+*/1+*",
        "1~3 or 4~6",
        "+ 1 attack\n- 1 defence",
        "+ Attack",
        "- X life\n- $3\n* 2",
        "1. Lose a turn\n3. Draw\n6. Win",
        "1) a\n1) b\n007) c",
        "1. - 2",
        "> 5: win\n>= 3: draw",
        "# of cards",
        "# 1",
        "-",
        "***",
        "Attack\n-",
        "Name: \n___",
        "[1]: 5",
        "[Action]: Draw",
        "[2](+1)",
        "<cost:3> <2@5>",
        "a <b and c> d, 1 < 2 > 0, <s> and </i>",
        "<span style=\"color:rde\">a</span>",
    ] {
        assert_eq!(printed(text), without_spaces(text));
    }
    assert_eq!(short("+ 1 attack\n- 1 defence"), "+ 1 attack\n- 1 defence");
    assert_eq!(short("- :coin:"), r#"- <tspan data-icon=":coin:"/>"#);
}

#[test]
fn tags_style_the_text() {
    for (markdown, expected) in [
        ("a<br>b<BR />c<br>\nd", "a|b|c|d"),
        ("<b>a</b> <strong>b</strong>", "B(a) B(b)"),
        ("<i>\n**a**</i><em>b</em>", "I(\nB(a))I(b)"),
        ("<b>a\n\nb</b>", "B(a\n\nb)"),
        ("<b>a *b</b> c*", "B(a I(b))I( c)"),
        ("<Action>\n**a**", "&lt;Action&gt;\nB(a)"),
        ("<u>a</u>", r#"<tspan text-decoration="underline">a)"#),
        ("<s>a</s>", r#"<tspan text-decoration="line-through">a)"#),
        ("<font color=red>a</font>", r#"<tspan fill="red">a)"#),
        (
            "<span style='color: #A01; font-weight: bold;'>a</span>",
            r##"<tspan fill="#a01">B(a))"##,
        ),
        (
            "x<sup>2</sup>",
            r#"x<tspan baseline-shift="super" font-size="65%">2)"#,
        ),
    ] {
        assert_eq!(short(markdown), expected);
    }
}

#[test]
fn a_rulebook_gets_the_same_signs_and_emphasis() {
    assert_eq!(with_signs_escaped("**a** 2*3*4"), r"**a** 2\*3\*4");
    let markdown = to_rulebook(&parse("a<b>+1 </b><i>b</i><br>2*3").tokens, &[]);
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, pulldown_cmark::Parser::new(&markdown));
    assert_eq!(
        html.replace(r#"<a href=""></a>"#, ""),
        "<p>a<strong>+1</strong> <em>b</em><br>2*3</p>\n"
    );
}

/// Lines of sums, each perhaps after a sign or a list's number, and before a word.
fn arithmetic() -> impl Strategy<Value = String> {
    let number = r"([0-9]{1,3}|[0-9]\.[0-9]|[0-9]%|\([0-9][-+][0-9]\))";
    let operator = r"([-+*/~=<>^x_]|\*\*| [-+*/=<>] | or )";
    let start = r"([-+*>#=] |[-+<>~]|>= |[0-9]{1,2}[.)] ){0,2}";
    let line = format!("{start}{number}({operator}{number}){{0,4}}( gold)?");
    proptest::string::string_regex(&format!("{line}(\n\n?{line}){{0,3}}")).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_digit_or_sign_ever_changes(text in arithmetic()) {
        prop_assert_eq!(printed(&text), without_spaces(&text));
    }

    #[test]
    fn any_markup_keeps_every_digit_and_closes_every_span(
        text in r"([-+*_~#>=\[\]():.` \n]|[0-9]|é|<b>|</b>|<i>|</i>|<br>){0,24}"
    ) {
        let digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "");
        prop_assert_eq!(digits(&printed(&text)), digits(&text));
        let mut depth = 0;
        for token in parse(&text).tokens {
            depth += i32::from(matches!(token, Token::Open(_))) - i32::from(token == Token::Close);
            prop_assert!(depth >= 0);
        }
        prop_assert_eq!(depth, 0);
    }
}
