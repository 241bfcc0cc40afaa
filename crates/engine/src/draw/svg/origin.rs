//! Finds the line of the game's files that gave a line of a drawing.

use std::cmp::Reverse;

use punchboard_base::diagnostic::{Span, line_after};
use punchboard_base::digest::Digest;
use punchboard_base::files::read_text;

use super::Svg;
use crate::draw::Painter;

/// How many files are searched, with the template itself.
const MOST_FILES: usize = 32;
/// The bytes that one remembered place takes.
const ORIGIN_COST: usize = 100;

impl Painter {
    /// The place that gave a line of the document, whose first line is its first that is not blank.
    pub(super) fn origin(&self, svg: &Svg, line: u32) -> Span {
        let document = svg.text.trim_start();
        let line_in_text = line + line_after(&svg.text[..svg.text.len() - document.len()]) - 1;
        if !svg.is_template {
            let is_embedded = svg.file.path == svg.file.span.file;
            return match is_embedded {
                true => svg.file.span.clone(),
                false => Span::line(svg.file.path.clone(), line_in_text),
            };
        }
        let output = document
            .lines()
            .nth(line.saturating_sub(1) as usize)
            .unwrap_or_default();
        let key = Digest::of(output.as_bytes())
            .and(svg.file.path.as_bytes())
            .and(&line_in_text.to_le_bytes());
        self.origins.get(key).unwrap_or_else(|| {
            let span = self.likest_line(svg, output.trim(), line_in_text);
            self.origins.put(key, span.clone(), ORIGIN_COST);
            span
        })
    }

    /// The line of the template, or of a file that it takes in, that is most like a line of output.
    fn likest_line(&self, svg: &Svg, output: &str, line: u32) -> Span {
        let mut paths = vec![svg.file.path.to_string()];
        let mut candidates = Vec::new();
        for index in 0..MOST_FILES {
            let Some(path) = paths.get(index) else { break };
            let source = read_text(&*self.game.files, path, &svg.file.span).unwrap_or_default();
            let ranks = (1u32..).zip(source.lines()).map(|(number, text)| {
                let distance = (index, number.abs_diff(line));
                (likeness(text.trim(), output), Reverse(distance), number)
            });
            candidates.extend(ranks.max());
            for path in taken_in(&source) {
                if !paths.iter().any(|known| known == path) {
                    paths.push(path.to_owned());
                }
            }
        }
        match candidates.into_iter().max() {
            Some((_, Reverse((index, _)), number)) => Span::line(&*paths[index], number),
            None => Span::line(svg.file.path.clone(), 1),
        }
    }
}

/// The files that a template's statements name.
fn taken_in(source: &str) -> impl Iterator<Item = &str> {
    source.split("{%").skip(1).filter_map(|statement| {
        let statement = statement.trim_start_matches(['-', '+', ' ']);
        let keywords = ["include", "import", "from", "extends"];
        let rest = keywords
            .iter()
            .find_map(|word| statement.strip_prefix(word))?;
        let path = rest.trim_start().strip_prefix(['"', '\''])?;
        path.split(['"', '\'']).next()
    })
}

/// How many bytes of the output a template's line accounts for. If all of its text outside Jinja's
/// tags is in the output, that counts twice. Otherwise only the start that they share counts.
fn likeness(template: &str, output: &str) -> usize {
    let (mut unread, mut matched) = (output, 0);
    for literal in literals(template) {
        let Some(at) = unread.find(literal) else {
            let pairs = template.bytes().zip(output.bytes());
            return pairs.take_while(|(a, b)| a == b).count();
        };
        unread = &unread[at + literal.len()..];
        matched += literal.len();
    }
    2 * matched
}

/// The stretches of a line between its `{{ … }}` and `{% … %}`.
fn literals(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let text = rest?;
        let tags = [("{{", "}}"), ("{%", "%}")].into_iter();
        let first = tags
            .filter_map(|(open, close)| Some((text.find(open)?, close)))
            .min();
        rest = first.and_then(|(at, close)| Some(text[at..].split_once(close)?.1));
        Some(first.map_or(text, |(at, _)| &text[..at]))
    })
}
