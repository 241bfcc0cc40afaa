//! Bold, italics and colours in a cell, as the markup that the `markdown` filter reads.

use punchboard_base::colour::{self, BLACK, Rgb};
use punchboard_base::diagnostic::Diagnostic;

use super::columns::{Columns, Field};
use super::grid::{Details, Line, is_padding};
use super::{Options, Purpose, RichText, cell, numbers};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TextStyle {
    pub is_bold: bool,
    pub is_italic: bool,
    pub colour: Option<Rgb>,
}

impl TextStyle {
    /// The style without its colour, if that is black or the sheet's usual one. Such text takes
    /// the template's colour.
    pub fn without_usual_colour(self, usual: Option<Rgb>) -> Self {
        let is_usual = self.colour == usual || self.colour == Some(BLACK);
        Self {
            colour: if is_usual { None } else { self.colour },
            ..self
        }
    }
}

/// A cell's text, with the byte at which each style starts.
#[derive(Debug, Default)]
pub struct StyledText {
    pub text: String,
    styles: Vec<(usize, TextStyle)>,
}

impl StyledText {
    pub fn push(&mut self, text: &str, style: TextStyle) {
        let current = self.styles.last().map(|(_, style)| *style);
        if !text.is_empty() && current != Some(style) {
            self.styles.push((self.text.len(), style));
        }
        self.text.push_str(text);
    }

    /// The stretches of one style each, without the spaces at the ends of the cell.
    fn runs(&self) -> impl Iterator<Item = (&str, TextStyle)> {
        let last = self.text.trim_end_matches(is_padding).len();
        let first = last - self.text[..last].trim_start_matches(is_padding).len();
        let starts = self
            .styles
            .iter()
            .map(move |(start, _)| (*start).clamp(first, last));
        let ends = starts.clone().skip(1).chain([last]);
        let texts = starts.zip(ends).map(|(start, end)| &self.text[start..end]);
        texts.zip(self.styles.iter().map(|(_, style)| *style))
    }

    /// The markup, if any of the text has a style.
    pub fn details(&self) -> Details {
        let visible = self.runs().filter(|(text, _)| !text.trim().is_empty());
        let styles: Vec<_> = visible.map(|(_, style)| style).collect();
        if styles.iter().all(|style| *style == TextStyle::default()) {
            return Details::default();
        }
        Details {
            markup: Some(self.markup().into()),
            has_mixed_styles: styles.iter().any(|style| *style != styles[0]),
            ..Details::default()
        }
    }

    /// Tags are closed on each line, so that they never span Markdown's paragraphs.
    fn markup(&self) -> String {
        let mut markup = String::new();
        for (text, style) in self.runs() {
            let text = text.replace("\r\n", "\n");
            for (index, line) in text.split(['\n', '\r']).enumerate() {
                if index > 0 {
                    markup.push('\n');
                }
                if line.trim().is_empty() {
                    markup.push_str(line);
                } else {
                    markup.push_str(&tagged(line, style));
                }
            }
        }
        markup
    }
}

fn tagged(text: &str, style: TextStyle) -> String {
    let mut markup = escape(text);
    if style.is_italic {
        markup = format!("<i>{markup}</i>");
    }
    if style.is_bold {
        markup = format!("<b>{markup}</b>");
    }
    if let Some(colour) = style.colour.map(colour::hex) {
        markup = format!(r#"<span style="color:{colour}">{markup}</span>"#);
    }
    markup
}

/// Puts a backslash before each character that Markdown would not print. Icons such as
/// `:oak_log:` and keywords in brackets keep their meaning.
fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (index, character) in text.char_indices() {
        let (before, after) = (&text[..index], &text[index + character.len_utf8()..]);
        let needs_escape = match character {
            '\\' | '*' | '<' | '&' | '`' | '~' => true,
            '_' => {
                !before.ends_with(char::is_alphanumeric)
                    || !after.starts_with(char::is_alphanumeric)
            }
            '(' | ':' => before.ends_with(']'),
            '#' | '>' | '=' | '-' => {
                let before = before.trim_end_matches(' ');
                let starts_line = before.is_empty() || before.ends_with('\n');
                starts_line && !(character == '-' && after.starts_with(|c| c != '-' && c != '\n'))
            }
            _ => false,
        };
        if needs_escape {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// The columns whose cells become markup.
pub fn chosen_columns(
    options: &Options,
    columns: &Columns,
    lines: &[Line],
) -> Result<Vec<usize>, Diagnostic> {
    let mut chosen = Vec::new();
    match &options.rich_text {
        None => {}
        Some((RichText::Columns(names), span)) => {
            for name in names {
                chosen.extend(columns.named(name, span)?);
            }
        }
        Some((RichText::StyledColumns, _)) => {
            let is_mixed = |column: &usize| {
                let mut cells = lines.iter().filter_map(|line| line.details_of(*column));
                cells.any(|cell| cell.has_mixed_styles)
            };
            let names_a_file = |field: &Field| {
                options.purpose == Purpose::Items && matches!(&*field.name, "template" | "back")
            };
            for field in &columns.fields {
                if !field.is_list && !names_a_file(field) && field.columns.iter().any(is_mixed) {
                    chosen.extend(&field.columns);
                }
            }
        }
    }
    chosen.retain(|&column| Some(column) != columns.id && Some(column) != columns.count);
    chosen.sort_unstable();
    chosen.dedup();
    Ok(chosen)
}

/// Replaces the line's cells in these columns by their markup.
pub fn apply(line: &mut Line, columns: &[usize]) {
    for &column in columns {
        let Some(value) = line.get(column) else {
            continue;
        };
        let markup = line
            .details_of(column)
            .and_then(|cell| cell.markup.as_ref());
        line.cells[column] = match (markup, cell::shown_text(value)) {
            (Some(markup), _) => numbers::with_text(value, markup),
            (None, Some(text)) => numbers::with_text(value, &escape(text)),
            (None, None) => continue,
        };
    }
}
