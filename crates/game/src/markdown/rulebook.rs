//! Writes rich text as a rulebook's Markdown.

use std::path::Path;

use super::{Style, Token, signs, split_at_icons};

/// A link that prints nothing. Beside it, `*` is emphasis whatever the neighbouring words are.
const EMPTY_LINK: &str = "[]()";

/// One paragraph with the text's lines, bold, italics and icons. A rulebook has no other styles.
///
/// `icons` are the paths of the files in the game's folder of icons.
pub fn to_rulebook(tokens: &[Token], icons: &[String]) -> String {
    let picture = |name: &str| format!("![](<{}>)", escape(&picture_path(name, icons)));
    let (mut markdown, mut styles) = (String::new(), Vec::new());
    for token in tokens {
        match token {
            Token::Words(words) => {
                for (text, icon) in split_at_icons(words) {
                    write_text(&mut markdown, text, &styles);
                    markdown.extend(icon.map(picture));
                }
            }
            Token::Verbatim(text) => write_text(&mut markdown, text, &styles),
            Token::Picture(name) => markdown.push_str(&picture(name)),
            Token::Marker(marker) => write_text(&mut markdown, &format!("{marker} "), &[]),
            Token::LineBreak | Token::BreakTag => markdown.push_str("<br>"),
            Token::Open(style) => styles.push(style),
            Token::Close => drop(styles.pop()),
        }
    }
    markdown
}

/// The Markdown itself, with a backslash before each sign that is not markup.
pub fn with_signs_escaped(markdown: &str) -> String {
    let mut escaped = String::with_capacity(markdown.len());
    for c in signs::hide(markdown).chars() {
        match signs::hidden_sign(c) {
            Some(sign) => escaped.extend(['\\', sign]),
            None if c == signs::NOTHING => {}
            None => escaped.push(c),
        }
    }
    escaped
}

/// An icon that is not there gets its usual path, which the rulebook then reports as missing.
fn picture_path(picture: &str, icons: &[String]) -> String {
    let Some(name) = picture
        .strip_prefix(':')
        .and_then(|rest| rest.strip_suffix(':'))
    else {
        return picture.into();
    };
    let has_name = |path: &&String| {
        let stem = Path::new(path).file_stem().unwrap_or_default();
        stem.to_string_lossy().to_lowercase() == name.to_lowercase()
    };
    let found = icons.iter().find(has_name).cloned();
    found.unwrap_or_else(|| format!("icons/{name}.svg"))
}

fn write_text(markdown: &mut String, text: &str, styles: &[&Style]) {
    let has = |style: Style| usize::from(styles.contains(&&style));
    let stars = "*".repeat(2 * has(Style::Bold) + has(Style::Italic));
    let words = text.trim();
    if stars.is_empty() || words.is_empty() {
        markdown.push_str(&escape(text));
        return;
    }
    let before = &text[..text.len() - text.trim_start().len()];
    let after = &text[text.trim_end().len()..];
    let words = escape(words);
    markdown.extend([
        before, EMPTY_LINK, &stars, &words, &stars, EMPTY_LINK, after,
    ]);
}

fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_ascii_punctuation() {
            escaped.push('\\');
        }
        escaped.push(if c.is_control() { ' ' } else { c });
    }
    escaped
}
