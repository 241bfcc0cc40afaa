//! The `markdown` filter: a cell's rich text as the spans of an SVG text.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use punchboard_base::xml::escape;

const BREAK: &str = "&#10;";

/// Markup for the inside of a `text` element. Nothing of the value becomes markup but its emphasis, lists and icons.
pub fn to_svg(markdown: &str) -> String {
    let mut writer = Writer::default();
    for (event, range) in
        Parser::new_ext(markdown, Options::ENABLE_STRIKETHROUGH).into_offset_iter()
    {
        let before = &markdown[..range.start];
        match event {
            Event::Text(text) if before.ends_with('\\') && text.starts_with(':') => {
                writer.flush();
                writer.svg.push(':');
                writer.text.push_str(&text[1..]);
            }
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                writer.text.push_str(&text)
            }
            event => {
                writer.flush();
                writer.event(
                    event,
                    before.trim_end_matches([' ', '\t']).ends_with("\n\n"),
                );
            }
        }
    }
    writer.flush();
    writer.svg.trim_end_matches(BREAK).to_owned()
}

#[derive(Default)]
struct Writer {
    svg: String,
    /// Words not yet written, which the parser may give in several parts.
    text: String,
    /// The next number of each open list; none for bullets.
    lists: Vec<Option<u64>>,
    in_image: bool,
    after_marker: bool,
}

impl Writer {
    fn event(&mut self, event: Event, after_blank_line: bool) {
        match event {
            Event::Start(Tag::Paragraph) if self.after_marker => {}
            Event::Start(Tag::Paragraph | Tag::CodeBlock(_) | Tag::HtmlBlock) | Event::Rule => {
                self.block(after_blank_line)
            }
            Event::Start(Tag::Heading { .. }) => {
                self.block(after_blank_line);
                self.svg.push_str(r#"<tspan font-weight="bold">"#);
            }
            Event::Start(Tag::List(first)) => self.lists.push(first),
            Event::End(TagEnd::List(_)) => drop(self.lists.pop()),
            Event::Start(Tag::Item) => return self.item(),
            Event::Start(Tag::Strong) => self.svg.push_str(r#"<tspan font-weight="bold">"#),
            Event::Start(Tag::Emphasis) => self.svg.push_str(r#"<tspan font-style="italic">"#),
            Event::Start(Tag::Strikethrough) => self
                .svg
                .push_str(r#"<tspan text-decoration="line-through">"#),
            Event::End(
                TagEnd::Strong | TagEnd::Emphasis | TagEnd::Strikethrough | TagEnd::Heading(_),
            ) => {
                self.svg.push_str("</tspan>");
            }
            Event::Start(Tag::Image { dest_url, .. }) => {
                self.icon(&dest_url);
                self.in_image = true;
            }
            Event::End(TagEnd::Image) => self.in_image = false,
            Event::Code(text) => self.words(&text),
            Event::SoftBreak | Event::HardBreak => self.svg.push_str(BREAK),
            _ => {}
        }
        self.after_marker = false;
    }

    /// Starts a new line, and keeps a blank one that the writer left before it.
    fn block(&mut self, after_blank_line: bool) {
        if !self.svg.is_empty() {
            self.svg.truncate(self.svg.trim_end_matches(BREAK).len());
            self.svg.push_str(
                &BREAK.repeat(1 + usize::from(after_blank_line && self.lists.is_empty())),
            );
        }
    }

    fn item(&mut self) {
        self.block(false);
        let indent = "\u{2003}".repeat(self.lists.len().saturating_sub(1));
        let marker = match self.lists.last_mut() {
            Some(Some(number)) => format!("{}.", std::mem::replace(number, *number + 1)),
            _ => "•".to_owned(),
        };
        self.svg
            .push_str(&format!(r#"<tspan data-marker="{indent}{marker}"/>"#));
        self.after_marker = true;
    }

    /// Writes the waiting words, with each `:name:` as an icon.
    fn flush(&mut self) {
        let text = std::mem::take(&mut self.text);
        let mut rest = if self.in_image { "" } else { text.as_str() };
        while let Some((before, after)) = rest.split_once(':') {
            let name = after
                .split_once(':')
                .map(|(name, _)| name)
                .filter(|name| is_icon_name(name));
            self.words(before);
            match name.filter(|_| !before.ends_with(char::is_alphabetic)) {
                Some(name) => {
                    self.icon(&format!(":{name}:"));
                    rest = &after[name.len() + 1..];
                }
                None => {
                    self.svg.push(':');
                    rest = after;
                }
            }
        }
        self.words(rest);
    }

    fn words(&mut self, text: &str) {
        self.svg
            .push_str(&text.split('\n').map(escape).collect::<Vec<_>>().join(BREAK));
    }

    fn icon(&mut self, name: &str) {
        self.svg
            .push_str(&format!(r#"<tspan data-icon="{}"/>"#, escape(name)));
    }
}

fn is_icon_name(name: &str) -> bool {
    name.starts_with(char::is_alphabetic)
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || c == '-' || c == '_')
}

#[cfg(test)]
mod tests {
    use super::to_svg;

    #[test]
    fn markup_in_a_value_stays_text() {
        assert_eq!(
            to_svg("a <rect/> & \"b\""),
            "a &lt;rect/&gt; &amp; &quot;b&quot;"
        );
    }

    #[test]
    fn only_a_name_between_colons_is_an_icon() {
        assert_eq!(to_svg("2:oak_log:"), r#"2<tspan data-icon=":oak_log:"/>"#);
        assert_eq!(
            to_svg("At 10:30:15, note: a:b:c or \\:wood:"),
            "At 10:30:15, note: a:b:c or :wood:"
        );
    }

    #[test]
    fn lists_are_numbered_and_blank_lines_kept() {
        let expected =
            r#"a&#10;&#10;b&#10;<tspan data-marker="3."/>c&#10;<tspan data-marker="4."/>d"#;
        assert_eq!(to_svg("a\n\nb\n\n3. c\n3. d"), expected);
    }
}
