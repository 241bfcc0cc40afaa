//! The few HTML tags that style a text. Anything else in angle brackets is text.

use quick_xml::events::attributes::Attributes;

use super::Style;

/// A tag that is understood in full.
#[derive(Debug, PartialEq)]
pub enum HtmlTag {
    LineBreak,
    /// The tag's name in lower case, and what it does.
    Start(String, Vec<Style>),
    End(String),
}

impl HtmlTag {
    /// Reads `<…>`. A tag with an attribute or a property that would have no effect gives none.
    pub fn read(html: &str) -> Option<Self> {
        let inside = html.strip_prefix('<')?.strip_suffix('>')?.trim_end();
        if let Some(name) = inside.strip_prefix('/') {
            return Some(Self::End(name.to_lowercase()));
        }
        let name = inside.split([' ', '\t', '\n', '/']).next()?.to_lowercase();
        let attributes = inside.get(name.len()..)?.trim();
        let styles = match (name.as_str(), attributes) {
            ("br", "" | "/") => return Some(Self::LineBreak),
            ("b" | "strong", "") => vec![Style::Bold],
            ("i" | "em", "") => vec![Style::Italic],
            ("u", "") => vec![Style::Underline],
            ("s" | "del" | "strike", "") => vec![Style::Strikethrough],
            ("sup", "") => vec![Style::Superscript],
            ("sub", "") => vec![Style::Subscript],
            ("span" | "font", _) => styles_of_attributes(attributes)?,
            _ => return None,
        };
        Some(Self::Start(name, styles))
    }
}

fn styles_of_attributes(attributes: &str) -> Option<Vec<Style>> {
    let mut styles = Vec::new();
    for attribute in Attributes::html(attributes, 0) {
        let attribute = attribute.ok()?;
        let value = &*attribute.value;
        match &*attribute.key.as_ref().to_ascii_lowercase() {
            "color" | "colour" => styles.push(Style::colour(value)?),
            "style" => {
                for declaration in value.split(';').filter(|part| !part.trim().is_empty()) {
                    styles.push(style_of_declaration(&declaration.to_lowercase())?);
                }
            }
            _ => return None,
        }
    }
    Some(styles)
}

fn style_of_declaration(declaration: &str) -> Option<Style> {
    let (property, value) = declaration.split_once(':')?;
    match (property.trim(), value.trim()) {
        ("color" | "colour", colour) => Style::colour(colour),
        ("font-weight", "bold" | "700") => Some(Style::Bold),
        ("font-style", "italic") => Some(Style::Italic),
        ("text-decoration", "underline") => Some(Style::Underline),
        ("text-decoration", "line-through") => Some(Style::Strikethrough),
        _ => None,
    }
}
