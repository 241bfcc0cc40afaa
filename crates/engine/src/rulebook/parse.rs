//! Reads Markdown as a small tree of elements.

use std::iter::Peekable;
use std::ops::Range;

use pulldown_cmark::{Alignment, Event, OffsetIter, Options, Parser, Tag, TagEnd};
use punchboard_base::diagnostic::{Code, Diagnostic, Span};
use punchboard_base::limits;
use punchboard_layout::text::Align;

use super::typed_words::{Part, TypedWords};

/// What `component_list()` prints: a code point that Unicode keeps out of all text.
pub const COMPONENT_LIST: char = '\u{FDD0}';
const NO_BREAK_SPACE: char = '\u{A0}';

#[derive(Debug, PartialEq)]
pub struct Element {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Debug, PartialEq)]
pub enum Kind {
    Heading(u8, Vec<Run>),
    Paragraph(Vec<Run>),
    Figures(Vec<Picture>),
    /// The first number, if the list is numbered, and the items.
    List(Option<u64>, Vec<Vec<Element>>),
    Callout(Vec<Element>),
    /// The first row is the header.
    Table(Vec<Align>, Vec<Row>),
    Rule,
    Components,
}

#[derive(Debug, PartialEq)]
pub struct Row {
    pub cells: Vec<Vec<Run>>,
    pub span: Span,
}

/// A stretch of a paragraph.
#[derive(Clone, Debug, PartialEq)]
pub enum Run {
    Words(String, Emphasis),
    Picture(Picture),
    /// The icon `:name:`, and the emphasis of its name if there is no such icon.
    Icon(String, Emphasis, Span),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Emphasis {
    pub bold: bool,
    pub italic: bool,
    pub code: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub href: String,
    pub caption: Vec<Run>,
    pub span: Span,
}

impl Run {
    pub fn plain(text: impl Into<String>) -> Self {
        Self::Words(text.into(), Emphasis::default())
    }

    pub fn is_blank(&self) -> bool {
        matches!(self, Self::Words(words, _) if words.trim_ascii().is_empty())
    }
}

/// The words alone, on one line.
pub fn plain_text(runs: &[Run]) -> String {
    let words = runs.iter().filter_map(|run| {
        if let Run::Words(words, _) = run {
            Some(&**words)
        } else {
            None
        }
    });
    words
        .collect::<String>()
        .replace('\n', " ")
        .trim()
        .to_owned()
}

/// The pictures, if there are some and nothing else.
pub fn only_pictures(runs: &[Run]) -> Option<Vec<Picture>> {
    let picture = |run: &Run| {
        if let Run::Picture(picture) = run {
            Some(picture.clone())
        } else {
            None
        }
    };
    let pictures: Vec<_> = runs
        .iter()
        .filter(|run| !run.is_blank())
        .map(picture)
        .collect::<Option<_>>()?;
    (!pictures.is_empty()).then_some(pictures)
}

/// Reads `text`. `origin` tells where the byte at an offset was written.
pub fn elements(text: &str, origin: &dyn Fn(usize) -> Span) -> Result<Vec<Element>, Diagnostic> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_SMART_PUNCTUATION;
    let events = Parser::new_ext(text, options).into_offset_iter().peekable();
    Reader {
        text,
        events,
        origin,
        depth: 0,
    }
    .elements()
}

struct Reader<'a> {
    text: &'a str,
    events: Peekable<OffsetIter<'a>>,
    origin: &'a dyn Fn(usize) -> Span,
    depth: usize,
}

impl Reader<'_> {
    /// Reads up to the end of the enclosing block, and past it.
    fn elements(&mut self) -> Result<Vec<Element>, Diagnostic> {
        let mut elements = Vec::new();
        while let Some((event, range)) = self.events.peek() {
            let span = (self.origin)(range.start);
            let kinds = if is_inline(event) {
                paragraphs(self.runs(Emphasis::default())?)
            } else {
                match self.events.next() {
                    Some((Event::Start(tag), _)) => {
                        self.deeper(&span, |reader| reader.element(tag, &span))?
                    }
                    Some((Event::Rule, _)) => vec![Kind::Rule],
                    _ => break,
                }
            };
            elements.extend(kinds.into_iter().map(|kind| Element {
                kind,
                span: span.clone(),
            }));
        }
        Ok(elements)
    }

    fn element(&mut self, tag: Tag, span: &Span) -> Result<Vec<Kind>, Diagnostic> {
        let plain = Emphasis::default();
        Ok(match tag {
            Tag::Heading { level, .. } => vec![Kind::Heading(level as u8, self.phrase(span)?)],
            Tag::BlockQuote(_) => vec![Kind::Callout(self.elements()?)],
            Tag::List(first) => {
                let mut items = Vec::new();
                while let Some((Event::Start(_), _)) = self.events.next() {
                    items.push(self.elements()?);
                }
                vec![Kind::List(first, items)]
            }
            Tag::Table(columns) => vec![Kind::Table(
                columns.into_iter().map(align).collect(),
                self.rows()?,
            )],
            Tag::CodeBlock(_) => {
                let code = unescape(&self.verbatim());
                let lines: Vec<_> = code.lines().map(keep_indent).collect();
                paragraphs(vec![Run::Words(
                    lines.join("\n"),
                    Emphasis {
                        code: true,
                        ..plain
                    },
                )])
            }
            Tag::HtmlBlock => paragraphs(vec![Run::plain(
                unescape(&without_comments(&self.verbatim())).trim(),
            )]),
            _ => paragraphs(self.enclosed(plain)?),
        })
    }

    fn rows(&mut self) -> Result<Vec<Row>, Diagnostic> {
        let mut rows = Vec::new();
        while let Some((Event::Start(_), range)) = self.events.next() {
            let mut row = Row {
                cells: Vec::new(),
                span: (self.origin)(range.start),
            };
            while let Some((Event::Start(_), _)) = self.events.next() {
                row.cells.push(self.phrase(&row.span)?);
            }
            rows.push(row);
        }
        Ok(rows)
    }

    fn verbatim(&mut self) -> String {
        let mut all = String::new();
        while let Some((Event::Text(text) | Event::Html(text), _)) = self.events.next() {
            all += &text;
        }
        all
    }

    /// The runs of a heading, a cell or a caption, which has no room for the component list.
    fn phrase(&mut self, span: &Span) -> Result<Vec<Run>, Diagnostic> {
        let runs = self.enclosed(Emphasis::default())?;
        if plain_text(&runs).contains(COMPONENT_LIST) {
            let fault = "the component list cannot stand in a heading, a table or a caption";
            return Err(Diagnostic::error(
                Code::BadValue,
                span,
                fault,
                "give it a paragraph of its own",
            ));
        }
        Ok(runs)
    }

    /// The runs up to the end of the open tag, which is read too.
    fn enclosed(&mut self, emphasis: Emphasis) -> Result<Vec<Run>, Diagnostic> {
        let runs = self.runs(emphasis)?;
        self.events.next();
        Ok(runs)
    }

    fn runs(&mut self, emphasis: Emphasis) -> Result<Vec<Run>, Diagnostic> {
        let mut runs: Vec<Run> = Vec::new();
        while let Some((event, range)) = self.events.next_if(|(event, _)| is_inline(event)) {
            for run in self.run(event, range, emphasis)? {
                match (runs.last_mut(), run) {
                    (Some(Run::Words(before, was)), Run::Words(words, is)) if *was == is => {
                        *before += &words
                    }
                    (_, run) => runs.push(run),
                }
            }
        }
        for run in &mut runs {
            if let Run::Words(words, _) = run {
                *words = bind_punctuation(words);
            }
        }
        Ok(runs)
    }

    fn run(
        &mut self,
        event: Event,
        range: Range<usize>,
        emphasis: Emphasis,
    ) -> Result<Vec<Run>, Diagnostic> {
        let words = |text: &str| vec![Run::Words(text.to_owned(), emphasis)];
        Ok(match event {
            Event::Text(text) => self.words_and_icons(&text, range, emphasis),
            Event::Code(code) => vec![Run::Words(
                unescape(&code),
                Emphasis {
                    code: true,
                    ..emphasis
                },
            )],
            Event::InlineHtml(tag) if matches!(&*tag, "<br>" | "<br/>" | "<br />") => words("\n"),
            Event::InlineHtml(html) => {
                words(&unescape(&without_comments(&html)).replace('\n', " "))
            }
            Event::HardBreak => words("\n"),
            Event::Start(tag) => {
                let span = (self.origin)(range.start);
                self.deeper(&span, |reader| reader.marked(tag, emphasis, &span))?
            }
            _ => words(" "),
        })
    }

    /// Reads a piece of text, and the pieces that follow it at once, since the parser cuts text at
    /// every escape and underscore.
    fn words_and_icons(
        &mut self,
        first: &str,
        range: Range<usize>,
        emphasis: Emphasis,
    ) -> Vec<Run> {
        let mut words = TypedWords::default();
        words.push(first, self.text, range);
        let is_text = |(event, _): &(Event, _)| matches!(event, Event::Text(_));
        while let Some((Event::Text(next), range)) = self.events.next_if(is_text) {
            words.push(&next, self.text, range);
        }
        let run = |part| match part {
            Part::Words(words) => Run::Words(words.to_owned(), emphasis),
            Part::Icon { name, offset } => {
                Run::Icon(name.to_owned(), emphasis, (self.origin)(offset))
            }
        };
        words.parts().into_iter().map(run).collect()
    }

    fn marked(
        &mut self,
        tag: Tag,
        emphasis: Emphasis,
        span: &Span,
    ) -> Result<Vec<Run>, Diagnostic> {
        match tag {
            Tag::Strong => self.enclosed(Emphasis {
                bold: true,
                ..emphasis
            }),
            Tag::Image { dest_url, .. } => {
                let caption = self.phrase(span)?;
                Ok(vec![Run::Picture(Picture {
                    href: dest_url.to_string(),
                    caption,
                    span: span.clone(),
                })])
            }
            Tag::Link { dest_url, .. } => {
                let mut runs = self.enclosed(emphasis)?;
                if dest_url.contains("://") && !dest_url.contains(&plain_text(&runs)) {
                    runs.push(Run::Words(format!(" ({dest_url})"), emphasis));
                }
                Ok(runs)
            }
            _ => self.enclosed(Emphasis {
                italic: !emphasis.italic,
                ..emphasis
            }),
        }
    }

    fn deeper<T>(
        &mut self,
        span: &Span,
        read: impl FnOnce(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        if self.depth == limits::MARKDOWN_DEPTH {
            let fault = format!(
                "the Markdown is nested more than {} levels deep",
                limits::MARKDOWN_DEPTH
            );
            return Err(Diagnostic::error(
                Code::Limit,
                span,
                fault,
                "use fewer levels of lists and boxes",
            ));
        }
        self.depth += 1;
        let inside = read(self);
        self.depth -= 1;
        inside
    }
}

fn is_inline(event: &Event) -> bool {
    match event {
        Event::Start(tag) => {
            matches!(
                tag.to_end(),
                TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image
            )
        }
        Event::End(_) | Event::Rule => false,
        _ => true,
    }
}

fn align(column: Alignment) -> Align {
    match column {
        Alignment::None | Alignment::Left => Align::Start,
        Alignment::Center => Align::Centre,
        Alignment::Right => Align::End,
    }
}

/// A paragraph, a row of figures or nothing; several if the component list stands among the words.
fn paragraphs(runs: Vec<Run>) -> Vec<Kind> {
    let finish = |runs: Vec<Run>| match only_pictures(&runs) {
        Some(pictures) => Some(Kind::Figures(pictures)),
        None => (!runs.iter().all(Run::is_blank)).then_some(Kind::Paragraph(runs)),
    };
    let (mut kinds, mut open) = (Vec::new(), Vec::new());
    for run in runs {
        let Run::Words(words, emphasis) = &run else {
            open.push(run);
            continue;
        };
        for (i, mut part) in words.split(COMPONENT_LIST).enumerate() {
            if i > 0 {
                kinds.extend(finish(std::mem::take(&mut open)));
                kinds.push(Kind::Components);
                part = part.trim_start();
            }
            open.push(Run::Words(part.to_owned(), *emphasis));
        }
    }
    kinds.extend(finish(open));
    kinds
}

/// Keeps a line from ending at the spaces that French sets around its punctuation.
fn bind_punctuation(text: &str) -> String {
    let mut bound = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        let binds = character == ' '
            && (bound.ends_with('«')
                || characters
                    .peek()
                    .is_some_and(|next| ";:!?»%".contains(*next)));
        bound.push(if binds { NO_BREAK_SPACE } else { character });
    }
    bound
}

/// Drops the backslashes that guard a value's punctuation, which Markdown keeps in code and HTML.
fn unescape(text: &str) -> String {
    let mut characters = text.chars().peekable();
    let next = || match characters.next()? {
        '\\' => characters
            .next_if(char::is_ascii_punctuation)
            .or(Some('\\')),
        other => Some(other),
    };
    std::iter::from_fn(next).collect()
}

fn keep_indent(line: &str) -> String {
    let line = line.replace('\t', "    ");
    let words = line.trim_start_matches(' ');
    NO_BREAK_SPACE.to_string().repeat(line.len() - words.len()) + words
}

fn without_comments(mut html: &str) -> String {
    let mut kept = String::new();
    while let Some((before, rest)) = html.split_once("<!--")
        && let Some((_, after)) = rest.split_once("-->")
    {
        kept += before;
        html = after;
    }
    kept + html
}

#[cfg(test)]
mod tests {
    use punchboard_base::diagnostic::line_after;

    use super::*;

    fn read(text: &str) -> Result<Vec<Kind>, Diagnostic> {
        let origin = |offset| Span::line("rules.md", line_after(&text[..offset]));
        Ok(elements(text, &origin)?
            .into_iter()
            .map(|element| element.kind)
            .collect())
    }

    fn words(text: &str) -> String {
        match &read(text).unwrap()[..] {
            [Kind::Paragraph(runs)] => plain_text(runs),
            other => panic!("not one paragraph: {other:?}"),
        }
    }

    #[test]
    fn french_punctuation_stays_with_its_word() {
        assert_eq!(
            words("Dites « fini » : **c'est tout**\n!"),
            "Dites «\u{A0}fini\u{A0}»\u{A0}: c’est tout\u{A0}!"
        );
    }

    #[test]
    fn html_code_and_links_are_plain_text() {
        assert_eq!(words("a <b>c</b><!-- no --> `d*` --e"), "a <b>c</b> d* --e");
        assert_eq!(
            words("[site](https://example.org) [up](#top)"),
            "site (https://example.org) up"
        );
        assert_eq!(words("<https://example.org>"), "https://example.org");
    }

    #[test]
    fn pictures_are_figures_only_without_words() {
        assert!(
            matches!(&read("![a](a.svg)\n![b](b.svg)").unwrap()[..], [Kind::Figures(row)] if row.len() == 2)
        );
        assert!(matches!(
            read("Take ![](a.svg)").unwrap()[..],
            [Kind::Paragraph(_)]
        ));
    }

    #[test]
    fn the_component_list_splits_a_paragraph_and_is_refused_in_a_table() {
        let kinds = read(&format!("Before\n{COMPONENT_LIST}\nafter")).unwrap();
        assert!(matches!(
            kinds[..],
            [Kind::Paragraph(_), Kind::Components, Kind::Paragraph(_)]
        ));
        assert_eq!(
            read(&format!("| a |\n|---|\n| {COMPONENT_LIST} |"))
                .unwrap_err()
                .line(),
            3
        );
    }

    #[test]
    fn endless_nesting_is_a_limit() {
        assert_eq!(
            read(&format!("{} deep", ">".repeat(10_000)))
                .unwrap_err()
                .code(),
            "limit"
        );
    }
}
