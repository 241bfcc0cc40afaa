//! Readies an SVG file for Jinja, and leaves every line where it was.

use super::output::escape_xml;

/// The elements that diagnostics point at.
const TRACED: [&str; 3] = ["text", "flowRoot", "image"];
/// What drawing programs save in place of the characters that were typed into an expression.
const ENTITIES: [(&str, char); 11] = [
    ("&quot;", '"'),
    ("&#34;", '"'),
    ("&#x22;", '"'),
    ("&apos;", '\''),
    ("&#39;", '\''),
    ("&#x27;", '\''),
    ("&lt;", '<'),
    ("&gt;", '>'),
    ("&amp;", '&'),
    ("&#160;", '\u{a0}'),
    ("&#xa0;", '\u{a0}'),
];

/// Decodes XML's entities inside Jinja's tags, and gives traced elements their
/// `data-at="LINE:PATH"`.
pub fn svg(path: &str, source: &str) -> String {
    let last_comment_end = source.rfind("#}").map_or(0, |at| at + 2);
    let mut out = String::with_capacity(source.len() + 256);
    let (mut rest, mut line, mut is_raw) = (source, 1, false);
    while let Some(at) = rest.find(['{', '<', '\n']) {
        out.push_str(&rest[..at]);
        rest = &rest[at..];
        let start = out.len();
        if is_raw && !is_statement(rest, "endraw") && rest.starts_with('{') {
            out.push('{');
            rest = &rest[1..];
        } else if rest.starts_with("{{") || rest.starts_with("{%") {
            is_raw = is_statement(rest, "raw");
            rest = copy_tag(rest, &mut out);
        } else if rest.starts_with("{#") && source.len() - rest.len() + 4 > last_comment_end {
            // Not a comment but CSS, as in `@media print{#frame{…}}`.
            out.push_str("{{ '{' }}");
            rest = &rest[1..];
        } else {
            let traced = traced_start(rest);
            let comment = rest
                .strip_prefix("{#")
                .and_then(|inside| inside.find("#}"))
                .map(|end| end + 4);
            let (copied, after) = rest.split_at(traced.or(comment).unwrap_or(1));
            out.push_str(copied);
            if traced.is_some() {
                out += &origin_attribute(path, line);
            }
            rest = after;
        }
        line += out[start..].matches('\n').count();
    }
    out + rest
}

/// The `data-at` attribute that says where an element was written, with a space before it.
pub fn origin_attribute(path: &str, line: usize) -> String {
    let mut place = String::new();
    let _infallible = escape_xml(&mut place, path);
    let place = place.replace('{', "&#123;").replace("--", "-&#45;");
    format!(" data-at=\"{line}:{place}\"")
}

pub fn is_statement(rest: &str, name: &str) -> bool {
    let inside = rest
        .strip_prefix("{%")
        .map(|inside| inside.trim_start_matches(['-', '+', ' ']));
    inside
        .and_then(|inside| inside.strip_prefix(name))
        .is_some_and(|after| after.starts_with([' ', '-', '+', '%']))
}

/// The length of `<text`, if such a tag starts here and does not say where it is from yet.
fn traced_start(rest: &str) -> Option<usize> {
    let name = rest.strip_prefix("<svg:").or(rest.strip_prefix('<'))?;
    let after = TRACED.iter().find_map(|traced| name.strip_prefix(traced))?;
    let attributes = &after[..after.find(['<', '>']).unwrap_or(after.len())];
    let is_whole_name = after.starts_with([' ', '\t', '\r', '\n', '/', '>', '{']);
    (is_whole_name && !attributes.contains("data-at=")).then_some(rest.len() - after.len())
}

/// Copies one `{{ … }}` or `{% … %}`, and gives what follows it.
pub fn copy_tag<'s>(tag: &'s str, out: &mut String) -> &'s str {
    let end = if tag.starts_with("{{") { "}}" } else { "%}" };
    out.push_str(&tag[..2]);
    let (mut rest, mut quote, mut braces, mut is_escaped) = (&tag[2..], None, 0usize, false);
    while let Some(first) = rest.chars().next() {
        if quote.is_none() && braces == 0 && rest.starts_with(end) {
            out.push_str(end);
            return &rest[2..];
        }
        let entity = ENTITIES
            .iter()
            .find(|(entity, _)| first == '&' && rest.starts_with(entity));
        let (length, c) =
            entity.map_or((first.len_utf8(), first), |(entity, c)| (entity.len(), *c));
        match (quote, c) {
            (Some(open), _) if c == open && !is_escaped => quote = None,
            (None, '"' | '\'') => quote = Some(c),
            (None, '{') => braces += 1,
            (None, '}') => braces = braces.saturating_sub(1),
            _ => {}
        }
        is_escaped = c == '\\' && !is_escaped;
        out.push(if quote.is_none() && c == '\u{a0}' {
            ' '
        } else {
            c
        });
        rest = &rest[length..];
    }
    rest
}
