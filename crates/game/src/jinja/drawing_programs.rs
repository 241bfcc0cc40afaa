//! Undoes what drawing programs do to the Jinja that is typed into them, and to colours.

use std::borrow::Cow;

use super::prepare::is_statement;

/// The elements that a program cuts a text into, at each line and each change of style or kerning.
const SPANS: [&str; 3] = ["tspan", "flowSpan", "flowPara"];
/// The longest expression that is looked for in a link.
const LINK_BYTES: usize = 500;

/// The source with each `{{ … }}` and `{% … %}` in one piece, and as many lines as before.
pub fn restore(source: &str) -> Cow<'_, str> {
    let decoded = without_profiles(decode_links(source));
    if SPANS.iter().any(|name| decoded.contains(name)) {
        join_tags(&decoded).into()
    } else {
        decoded
    }
}

/// Inkscape saves the link `{{ item.art }}` as `%7B%7B%20item.art%20%7D%7D`.
fn decode_links(source: &str) -> Cow<'_, str> {
    const CLOSER: &str = "%7D%7D";
    let (mut out, mut done) = (String::new(), 0);
    for (at, _) in source.match_indices("%7B%7B") {
        let near = &source[at..source.floor_char_boundary(at + LINK_BYTES)];
        let Some(length) = near.find(CLOSER).map(|end| end + CLOSER.len()) else {
            continue;
        };
        let tag = percent_encoding::percent_decode_str(&near[..length]).decode_utf8_lossy();
        if at >= done && (tag.contains("item.") || tag.contains("vars.")) && !tag.contains('\n') {
            out.extend([&source[done..at], &tag]);
            done = at + length;
        }
    }
    if done == 0 {
        source.into()
    } else {
        (out + &source[done..]).into()
    }
}

/// A colour-managed `#c33 icc-color(…)` would be drawn in black, so only its sRGB colour is kept.
fn without_profiles(source: Cow<'_, str>) -> Cow<'_, str> {
    const PROFILED: &str = " icc-color(";
    if !source.contains(PROFILED) {
        return source;
    }
    let mut parts = source.split(PROFILED);
    let mut out = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let follows_colour = out
            .bytes()
            .rev()
            .take(7)
            .find(|byte| !byte.is_ascii_hexdigit())
            == Some(b'#');
        match part
            .split_once(')')
            .filter(|(inks, _)| follows_colour && !inks.contains('\n'))
        {
            Some((_, after)) => out += after,
            None => out.extend([PROFILED, part]),
        }
    }
    out.into()
}

fn join_tags(source: &str) -> String {
    let (mut out, mut rest) = (String::with_capacity(source.len()), source);
    while let Some(at) = rest.find('{') {
        out += &rest[..at];
        rest = &rest[at..];
        let gap = spans_length(&rest[1..]);
        let is_opener = match &rest.as_bytes()[1 + gap..] {
            // A brace to be printed, and then a whole tag.
            [b'{', b'{' | b'%', ..] if gap > 0 => false,
            after => matches!(after, [b'{' | b'%', ..]),
        };
        let length = if is_statement(rest, "raw") {
            rest.find("endraw").unwrap_or(rest.len())
        } else if !is_opener {
            1
        } else if let Some((tag, after)) = joined(rest) {
            out += &tag;
            rest = after;
            continue;
        } else {
            rest.len()
        };
        out += &rest[..length];
        rest = &rest[length..];
    }
    out + rest
}

/// The Jinja tag that starts here, with the markup inside it moved to its end, and the text that
/// follows. None if the tag never ends.
fn joined(mut rest: &str) -> Option<(String, &str)> {
    let (mut code, mut markup, mut quote) = (String::new(), String::new(), None);
    loop {
        let spans = &rest[..spans_length(rest)];
        // In quotes, markup is the author's own unless it has one of Inkscape's ids.
        if quote.is_none() || spans.contains("id=\"tspan") {
            markup += spans;
        } else {
            code += spans;
        }
        rest = &rest[spans.len()..];
        let first = rest.chars().next()?;
        let (c, length) = match first {
            '&' if rest.starts_with("&quot;") => ('"', "&quot;".len()),
            '\\' => (first, rest.ceil_char_boundary(2)),
            _ => (first, first.len_utf8()),
        };
        code += &rest[..length];
        rest = &rest[length..];
        match quote {
            Some(open) if c == open => quote = None,
            None if c == '"' || c == '\'' => quote = Some(c),
            None if code.len() >= 4
                && code.ends_with(if code.starts_with("{{") { "}}" } else { "%}" }) =>
            {
                return Some((code + &markup, rest));
            }
            _ => {}
        }
    }
}

/// The length of the run of spans' opening and closing tags at the start of a text.
fn spans_length(text: &str) -> usize {
    let one = |text: &str| {
        let name = text.strip_prefix("</").or(text.strip_prefix('<'))?;
        let after = SPANS.iter().find_map(|span| name.strip_prefix(span))?;
        let end = after
            .find(['>', '<', '{', '}'])
            .filter(|end| after[*end..].starts_with('>'))?;
        (end == 0 || after.starts_with([' ', '\t', '\n', '/']))
            .then_some(text.len() - after.len() + end + 1)
    };
    let mut length = 0;
    while let Some(more) = one(&text[length..]) {
        length += more;
    }
    length
}

#[cfg(test)]
mod tests {
    use super::restore;

    #[test]
    fn what_a_drawing_program_did_is_undone() {
        for (saved, restored) in [
            (
                "{{ </tspan><tspan\n x=\"6\">a }}!",
                "{{ a }}</tspan><tspan\n x=\"6\">!",
            ),
            (
                "{{ a.<tspan y='1'>b</tspan>c }}",
                "{{ a.bc }}<tspan y='1'></tspan>",
            ),
            (
                "{</tspan><tspan>{ a }</tspan><tspan>}",
                "{{ a }}</tspan><tspan></tspan><tspan>",
            ),
            (
                "fill:#ff0000 icc-color(SWOP, 0, 1, 1, 0);a icc-color(b)",
                "fill:#ff0000;a icc-color(b)",
            ),
            (
                "{% if </flowPara><flowPara>a %}",
                "{% if a %}</flowPara><flowPara>",
            ),
            (
                "{{ &quot;l'a </tspan><tspan id=\"tspan3\">b&quot; }}",
                "{{ &quot;l'a b&quot; }}</tspan><tspan id=\"tspan3\">",
            ),
            (
                "href=\"a%20b/%7B%7B%20item.id%20%7D%7D.png\"",
                "href=\"a%20b/{{ item.id }}.png\"",
            ),
        ] {
            assert_eq!(restore(saved), restored);
        }
    }

    #[test]
    fn what_an_author_wrote_stays() {
        for source in [
            "{{ '<tspan x=\"1\">' | safe }}{{ a <tspans }}",
            "{<tspan>{{ cost }}</tspan>}",
            "{% raw %}{{ <tspan>a</tspan> }}{% endraw %}",
            "<tspan>{{ a</tspan>",
            "<tspan>{{ a <tspan }} > %7B%7Bx%7D%7D {",
        ] {
            assert_eq!(restore(source), source);
        }
    }
}
