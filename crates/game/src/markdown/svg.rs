//! Writes rich text as the spans of an SVG text.

use punchboard_base::xml::escape;

use super::{Style, Token, split_at_icons};

/// Markup for the inside of a `text` element. No character of the words becomes markup.
pub fn to_svg(tokens: &[Token]) -> String {
    let mut svg = String::new();
    for token in tokens {
        match token {
            Token::Words(words) => {
                for (text, icon) in split_at_icons(words) {
                    svg.push_str(&escape(text));
                    svg.extend(icon.map(picture));
                }
            }
            Token::Verbatim(text) => svg.push_str(&escape(text)),
            Token::Picture(name) => svg.push_str(&picture(name)),
            Token::Marker(marker) => svg.extend([r#"<tspan data-marker=""#, marker, r#""/>"#]),
            Token::LineBreak => svg.push_str("&#10;"),
            Token::BreakTag => svg.push_str(r#"<tspan data-break=""/>"#),
            Token::Open(style) => open(&mut svg, style),
            Token::Close => svg.push_str("</tspan>"),
        }
    }
    svg
}

fn picture(name: &str) -> String {
    format!(r#"<tspan data-icon="{}"/>"#, escape(name))
}

fn open(svg: &mut String, style: &Style) {
    let attributes = match style {
        Style::Bold => r#"font-weight="bold""#,
        Style::Italic => r#"font-style="italic""#,
        Style::Underline => r#"text-decoration="underline""#,
        Style::Strikethrough => r#"text-decoration="line-through""#,
        Style::Superscript => r#"baseline-shift="super" font-size="65%""#,
        Style::Subscript => r#"baseline-shift="sub" font-size="65%""#,
        Style::Colour(colour) => &format!(r#"fill="{}""#, escape(colour)),
    };
    svg.extend(["<tspan ", attributes, ">"]);
}
