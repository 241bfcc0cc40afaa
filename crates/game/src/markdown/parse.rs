//! Reads Markdown, and the HTML tags in it, as tokens.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};
use rustc_hash::FxHashMap;

use super::tags::HtmlTag;
use super::{Style, Token, signs};

/// Tags that are nested deeper than this are text.
const DEEPEST_TAG: usize = 16;

/// A rich text that has been read.
pub struct Parsed {
    /// Every `Open` has its `Close`.
    pub tokens: Vec<Token>,
    pub has_tags: bool,
}

pub fn parse(markdown: &str) -> Parsed {
    let source = signs::hide(markdown);
    let events: Vec<_> = Parser::new_ext(&source, Options::ENABLE_STRIKETHROUGH)
        .into_offset_iter()
        .collect();
    let mut tags = paired_tags(&events);
    let has_tags = !tags.is_empty();
    let mut reader = Reader {
        source: &source,
        ..Reader::default()
    };
    for (place, (event, range)) in events.into_iter().enumerate() {
        match tags.remove(&place) {
            Some(tag) => reader.html_tag(tag),
            None => reader.event(event, range),
        }
    }
    reader.drop_last_breaks();
    let tokens = reader.tokens;
    Parsed { tokens, has_tags }
}

/// The tags that take effect, by their place among the events. One that lacks its partner is text.
fn paired_tags(events: &[(Event, Range<usize>)]) -> FxHashMap<usize, HtmlTag> {
    let mut paired = FxHashMap::default();
    let mut open: Vec<(usize, String, Option<Vec<Style>>)> = Vec::new();
    for (place, (event, _)) in events.iter().enumerate() {
        let Event::InlineHtml(html) = event else {
            continue;
        };
        let html: String = signs::restore(html).collect();
        match HtmlTag::read(&html) {
            Some(HtmlTag::LineBreak) => drop(paired.insert(place, HtmlTag::LineBreak)),
            Some(HtmlTag::End(name)) => {
                let Some(at) = open.iter().rposition(|(_, opened, _)| *opened == name) else {
                    continue;
                };
                if let (start, opened, Some(styles)) = open.remove(at) {
                    paired.insert(start, HtmlTag::Start(opened, styles));
                    paired.insert(place, HtmlTag::End(name));
                }
            }
            _ if open.len() == DEEPEST_TAG => {}
            Some(HtmlTag::Start(name, styles)) => open.push((place, name, Some(styles))),
            // A span that is not understood still takes its own end, so that both print.
            None if html.starts_with("<span ") => open.push((place, "span".into(), None)),
            None => {}
        }
    }
    paired
}

#[derive(Default)]
struct Reader<'a> {
    source: &'a str,
    tokens: Vec<Token>,
    /// The open styles, each group with the name of its tag; that is empty for Markdown's own.
    open: Vec<(String, Vec<Style>)>,
    list_depth: usize,
    is_in_image: bool,
    is_in_code_block: bool,
    /// Whether the open link was typed in angle brackets, which print.
    is_in_brackets: bool,
    is_after_marker: bool,
    is_after_break_tag: bool,
}

impl Reader<'_> {
    fn event(&mut self, event: Event, range: Range<usize>) {
        let is_after_marker = std::mem::take(&mut self.is_after_marker);
        let is_after_break_tag = std::mem::take(&mut self.is_after_break_tag);
        match event {
            Event::Start(Tag::Paragraph) if is_after_marker => {}
            Event::Start(tag) => self.start(tag, range),
            Event::End(tag) => self.end(tag),
            Event::Rule => self.start_block(range.start),
            Event::Text(text) if self.is_escaped(&text, range.start) => {
                self.text(&text[..1], Token::Verbatim);
                self.text(&text[1..], Token::Words);
            }
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                self.text(&text, Token::Words)
            }
            Event::Code(text) => self.text(&text, Token::Verbatim),
            Event::SoftBreak if is_after_break_tag => {}
            Event::SoftBreak | Event::HardBreak => self.tokens.push(Token::LineBreak),
            _ => {}
        }
    }

    /// Whether a backslash keeps the text's first character from starting an icon or a keyword.
    fn is_escaped(&self, text: &str, start: usize) -> bool {
        !self.is_in_code_block
            && self.source[..start].ends_with('\\')
            && text.starts_with([':', '['])
    }

    fn start(&mut self, tag: Tag, range: Range<usize>) {
        match tag {
            Tag::Paragraph | Tag::HtmlBlock => self.start_block(range.start),
            Tag::CodeBlock(_) => {
                self.start_block(range.start);
                self.is_in_code_block = true;
            }
            Tag::Heading { .. } => {
                self.start_block(range.start);
                self.open(String::new(), vec![Style::Bold]);
            }
            Tag::List(_) => self.list_depth += 1,
            Tag::Item => self.start_item(range),
            Tag::Strong => self.open(String::new(), vec![Style::Bold]),
            Tag::Emphasis => self.open(String::new(), vec![Style::Italic]),
            Tag::Strikethrough => self.open(String::new(), vec![Style::Strikethrough]),
            Tag::Image { dest_url, .. } => {
                let path = signs::restore(&dest_url).collect();
                self.tokens.push(Token::Picture(path));
                self.is_in_image = true;
            }
            Tag::Link {
                link_type: LinkType::Autolink | LinkType::Email,
                dest_url,
                ..
            } if !is_real_address(&dest_url) => {
                self.text("<", Token::Words);
                self.is_in_brackets = true;
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong | TagEnd::Emphasis | TagEnd::Strikethrough | TagEnd::Heading(_) => {
                self.close("")
            }
            TagEnd::List(_) => self.list_depth -= 1,
            TagEnd::CodeBlock => self.is_in_code_block = false,
            TagEnd::Image => self.is_in_image = false,
            TagEnd::Link if self.is_in_brackets => {
                self.text(">", Token::Words);
                self.is_in_brackets = false;
            }
            _ => {}
        }
    }

    fn html_tag(&mut self, tag: HtmlTag) {
        self.is_after_marker = false;
        self.is_after_break_tag = tag == HtmlTag::LineBreak;
        match tag {
            HtmlTag::LineBreak => self.tokens.push(Token::BreakTag),
            HtmlTag::Start(name, styles) => self.open(name, styles),
            HtmlTag::End(name) => self.close(&name),
        }
    }

    fn open(&mut self, name: String, styles: Vec<Style>) {
        self.tokens.extend(styles.iter().cloned().map(Token::Open));
        self.open.push((name, styles));
    }

    /// Ends the styles of the last such tag. Those that were opened inside it go on.
    fn close(&mut self, name: &str) {
        let Some(at) = self.open.iter().rposition(|(opened, _)| opened == name) else {
            return;
        };
        let closed = self.open.split_off(at);
        let styles = closed.iter().flat_map(|(_, styles)| styles);
        self.tokens.extend(styles.map(|_| Token::Close));
        for (name, styles) in closed.into_iter().skip(1) {
            self.open(name, styles);
        }
    }

    /// Starts a new line, and keeps a blank one that the writer left before it.
    fn start_block(&mut self, start: usize) {
        let before = self.source[..start].trim_end_matches([' ', '\t']);
        let follows_blank_line = before.ends_with("\n\n") || before.ends_with("\n\r\n");
        self.start_line();
        if follows_blank_line && self.list_depth == 0 && !self.tokens.is_empty() {
            self.tokens.push(Token::LineBreak);
        }
    }

    fn start_line(&mut self) {
        if !self.tokens.is_empty() {
            self.drop_last_breaks();
            self.tokens.push(Token::LineBreak);
        }
    }

    fn drop_last_breaks(&mut self) {
        while let Some(Token::LineBreak | Token::BreakTag) = self.tokens.last() {
            self.tokens.pop();
        }
    }

    /// Starts an item of a list. A number prints as it was typed.
    fn start_item(&mut self, range: Range<usize>) {
        self.start_line();
        let typed = self.source[range].trim_start_matches([' ', '\t', '\n', '\r', '>']);
        let marker = match typed.bytes().take_while(u8::is_ascii_digit).count() {
            0 => "•",
            digits => typed.get(..=digits).unwrap_or(typed),
        };
        let indent = "\u{2003}".repeat(self.list_depth.saturating_sub(1));
        self.tokens.push(Token::Marker(indent + marker));
        self.is_after_marker = true;
    }

    /// Adds text. The parser may give one stretch of words in several parts, which are joined.
    fn text(&mut self, text: &str, token: fn(String) -> Token) {
        if self.is_in_image {
            return;
        }
        for (number, line) in text.split('\n').enumerate() {
            if number > 0 {
                self.tokens.push(Token::LineBreak);
            }
            match (
                self.tokens.last_mut(),
                token(signs::restore(line).collect()),
            ) {
                (_, Token::Words(words)) if words.is_empty() => {}
                (Some(Token::Words(before)), Token::Words(words)) => before.push_str(&words),
                (_, token) => self.tokens.push(token),
            }
        }
    }
}

/// Tells `<https://example.org>` and `<ann@example.org>` from `<cost:3>` and `<2@5>`.
fn is_real_address(address: &str) -> bool {
    let is_mail = address
        .split_once('@')
        .is_some_and(|(_, host)| host.contains('.') && host.ends_with(char::is_alphabetic));
    address.contains("://") || is_mail
}
