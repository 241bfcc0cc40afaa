//! Finds the file and line at which a template's output stops being well-formed XML.
//!
//! The fault may be in a macro that many templates import. So the template is rendered once more
//! with a mark before each tag, which says where that tag was written.

use minijinja::machinery::{Token, tokenize};
use punchboard_base::diagnostic::{Code, Diagnostic};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::lines::{mark_of, unmark};

/// Starts the name of a template whose tags are marked. The rest of the name is its path.
pub const TRACED: &str = "\u{1}";

/// The source with a mark before each `<` that it prints as it stands.
pub fn mark_tags(path: &str, source: &str) -> String {
    let (mut marked, mut done, mut line) = (String::new(), 0, 1);
    for (token, _) in tokenize(source, false, Default::default()).map_while(Result::ok) {
        let Token::TemplateData(data) = token else {
            continue;
        };
        for (at, _) in data.match_indices('<') {
            let offset = data.as_ptr().addr() - source.as_ptr().addr() + at;
            line += source[done..offset].matches('\n').count();
            marked.extend([&source[done..offset], &mark_of(path, line)]);
            done = offset;
        }
    }
    marked + &source[done..]
}

/// The first fault in the output of a marked template.
pub fn find(marked: &str) -> Option<Diagnostic> {
    let (text, origins) = unmark(marked);
    let (offset, fault, hint) = first_fault(&text)?;
    let span = origins.at(offset)?;
    let fault = format!("{} is not a well-formed SVG: {fault}", span.file);
    Some(Diagnostic::error(Code::Syntax, span, fault, hint))
}

/// The offset of a fault, what it is, and its remedy.
type Fault = (usize, String, String);

fn first_fault(text: &str) -> Option<Fault> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().check_end_names = false;
    reader.config_mut().allow_unmatched_ends = true;
    let mut open: Vec<(usize, &str)> = Vec::new();
    loop {
        let offset = reader.buffer_position() as usize;
        let name = tag_name(text.get(offset..)?);
        let event = match reader.read_event() {
            Ok(event) => event,
            Err(_) if text[offset..].starts_with('<') => return Some(broken_tag(offset, name)),
            Err(_) => return Some(bare_ampersand(offset)),
        };
        match event {
            Event::Start(tag) | Event::Empty(tag) if !is_sound(&tag) => {
                return Some(broken_tag(offset, name));
            }
            Event::Start(_) => open.push((offset, name)),
            Event::End(_) if open.last().is_some_and(|(_, last)| *last == name) => drop(open.pop()),
            Event::End(_) if open.iter().any(|(_, outer)| *outer == name) => {
                return open.pop().map(never_closed);
            }
            Event::End(_) => {
                let hint = match open.last() {
                    Some((_, last)) => format!("remove it, or write </{last}>"),
                    None => "remove it".into(),
                };
                return Some((offset, format!("</{name}> closes nothing"), hint));
            }
            Event::Eof => return open.pop().map(never_closed),
            _ => {}
        }
    }
}

/// The name of the tag that a text starts with.
fn tag_name(text: &str) -> &str {
    let name = text.trim_start_matches(['<', '/']);
    let is_in_name = |c: char| c.is_alphanumeric() || matches!(c, ':' | '-' | '_' | '.');
    &name[..name.find(|c| !is_in_name(c)).unwrap_or(name.len())]
}

fn is_sound(tag: &BytesStart) -> bool {
    !tag.contains('<') && tag.attributes().all(|attribute| attribute.is_ok())
}

fn broken_tag(offset: usize, name: &str) -> Fault {
    let hint = "give each attribute once, with its value in quotes, and end the tag with `>` or `/>`; \
                write `&lt;` for a `<` in a text";
    (
        offset,
        format!("the tag <{name}> cannot be read"),
        hint.into(),
    )
}

fn bare_ampersand(offset: usize) -> Fault {
    (
        offset,
        "there is an `&` on its own".into(),
        "write `&amp;`".into(),
    )
}

fn never_closed((offset, name): (usize, &str)) -> Fault {
    let hint = format!("end the tag with `/>`, or close it with </{name}>");
    (offset, format!("<{name}> is never closed"), hint)
}
