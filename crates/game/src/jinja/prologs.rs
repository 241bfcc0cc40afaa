//! Lets a template include a whole SVG file, as a drawing program saved it.
//!
//! XML allows `<?xml …?>` and a DOCTYPE only at the start of a document.

/// The document without the declarations and DOCTYPEs of included files. The entities that those
/// define, as Illustrator's do, move to the start. No line moves.
pub fn remove_inner(document: String) -> String {
    let Some(root) = document.find("<svg") else {
        return document;
    };
    let (head, mut rest) = document.split_at(root);
    if !rest.contains("<?xml") && !rest.contains("<!DOCTYPE") {
        return document;
    }
    let (mut body, mut definitions) = (String::with_capacity(rest.len()), String::new());
    while let Some(at) = rest.find('<') {
        body += &rest[..at];
        rest = &rest[at..];
        let length = if let Some(length) = prolog_length(rest) {
            let prolog = &rest[..length];
            definitions += &internal_subset(prolog).replace('\n', " ");
            body.extend(prolog.matches('\n'));
            length
        } else {
            let length = unparsed_length(rest).unwrap_or(1);
            body += &rest[..length];
            length
        };
        rest = &rest[length..];
    }
    with_definitions(head, &definitions) + &body + rest
}

/// The length of the XML declaration or DOCTYPE that starts here.
fn prolog_length(text: &str) -> Option<usize> {
    if text
        .strip_prefix("<?xml")
        .is_some_and(|rest| rest.starts_with(char::is_whitespace))
    {
        return Some(text.find("?>")? + 2);
    }
    if !text.starts_with("<!DOCTYPE") {
        return None;
    }
    let stop = text.find(['[', '>'])?;
    if text[stop..].starts_with('>') {
        return Some(stop + 1);
    }
    let close = text.find(']')?;
    Some(close + text[close..].find('>')? + 1)
}

/// The length of the comment or CDATA section that starts here.
fn unparsed_length(text: &str) -> Option<usize> {
    let kinds = [("<!--", "-->"), ("<![CDATA[", "]]>")];
    let (_, end) = kinds.iter().find(|(start, _)| text.starts_with(start))?;
    Some(text.find(end).map_or(text.len(), |at| at + end.len()))
}

/// What stands between the square brackets of a DOCTYPE.
fn internal_subset(doctype: &str) -> &str {
    let inside = doctype
        .split_once('[')
        .and_then(|(_, rest)| rest.rsplit_once(']'));
    inside.map_or("", |(subset, _)| subset)
}

/// What stands before the root element, with these definitions in its DOCTYPE.
fn with_definitions(head: &str, definitions: &str) -> String {
    if definitions.is_empty() {
        return head.into();
    }
    let doctype = head.find("<!DOCTYPE");
    let Some(end) = doctype.and_then(|at| Some(at + prolog_length(&head[at..])? - 1)) else {
        return format!("{head}<!DOCTYPE svg [{definitions}]>");
    };
    let (before, after) = head.split_at(end);
    match before.trim_end().strip_suffix(']') {
        Some(open) => format!("{open}{definitions}{}", &head[open.len()..]),
        None => format!("{before} [{definitions}]{after}"),
    }
}

#[cfg(test)]
mod tests {
    use super::remove_inner;

    #[test]
    fn only_the_prologs_of_included_files_are_removed() {
        let entity = "<!DOCTYPE svg [\n<!ENTITY b \"2\">]>";
        for (rendered, wanted) in [
            (
                "<?xml version='1.0'?><svg><?xml\nversion='1.0'?><!DOCTYPE svg PUBLIC 'a' 'b'><svg/></svg>".into(),
                "<?xml version='1.0'?><svg>\n<svg/></svg>",
            ),
            (
                format!("<svg>{entity}&b;</svg>"),
                "<!DOCTYPE svg [ <!ENTITY b \"2\">]><svg>\n&b;</svg>",
            ),
            (
                format!("<!DOCTYPE svg><svg>{entity}</svg>"),
                "<!DOCTYPE svg [ <!ENTITY b \"2\">]><svg>\n</svg>",
            ),
            (
                format!("<!DOCTYPE svg [<!ENTITY a '1'>] ><svg>{entity}</svg>"),
                "<!DOCTYPE svg [<!ENTITY a '1'> <!ENTITY b \"2\">] ><svg>\n</svg>",
            ),
            (
                "<svg><![CDATA[<?xml a?>]]><?xml-stylesheet a?></svg>".into(),
                "<svg><![CDATA[<?xml a?>]]><?xml-stylesheet a?></svg>",
            ),
        ] {
            assert_eq!(remove_inner(rendered), wanted);
        }
    }
}
