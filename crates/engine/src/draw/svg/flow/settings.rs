//! Reads the `data-` attributes of a flow and of its children.

use punchboard_base::diagnostic::{Code, Diagnostic, Span, suggest};
use punchboard_base::files::read_text;
use punchboard_layout::flex::{Align, Flow, Justify};
use roxmltree::Node;

use super::{FLOW, Flows};
use crate::draw::svg::style::{self, Style};

/// No gap, padding or share is larger, which keeps every sum of them finite.
const LARGEST: f32 = 1e6;

/// Whether each is a row, and whether it is reversed.
const DIRECTIONS: [(&str, (bool, bool)); 4] = [
    ("column", (false, false)),
    ("row", (true, false)),
    ("column-reverse", (false, true)),
    ("row-reverse", (true, true)),
];
const ALIGNMENTS: [(&str, Align); 5] = [
    ("start", Align::Start),
    ("center", Align::Centre),
    ("end", Align::End),
    ("stretch", Align::Stretch),
    ("baseline", Align::Baseline),
];
const JUSTIFICATIONS: [(&str, Justify); 6] = [
    ("start", Justify::Start),
    ("center", Justify::Centre),
    ("end", Justify::End),
    ("space-between", Justify::SpaceBetween),
    ("space-around", Justify::SpaceAround),
    ("space-evenly", Justify::SpaceEvenly),
];
const WRAPS: [(&str, bool); 4] = [
    ("wrap", true),
    ("nowrap", false),
    ("true", true),
    ("false", false),
];

/// An attribute's value, unless it is empty.
pub fn value<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attribute(name)
        .map(str::trim)
        .filter(|value| !value.is_empty())
}

pub fn is_backdrop(node: Node) -> bool {
    node.attribute("data-backdrop")
        .is_some_and(|value| value != "false")
}

impl<'a> Flows<'_, '_, 'a, '_> {
    /// A flow's own settings, with lengths scaled across and down. It has no children yet.
    pub(super) fn settings(&mut self, node: Node<'a, 'a>, [across, down]: [f32; 2]) -> Flow {
        if value(node, FLOW).is_none() {
            let fault = "this flow has no direction".into();
            self.refuse(
                node,
                FLOW,
                fault,
                "write data-flow=\"column\" or \"row\"".into(),
            );
        }
        let (is_row, is_reversed) = self.keyword(node, FLOW, &DIRECTIONS).unwrap_or_default();
        let gap = match self.lengths(node, "data-gap", 2)[..] {
            [both] => [both; 2],
            [between_rows, between_columns] => [between_columns, between_rows],
            _ => [0.0; 2],
        };
        let [top, right, bottom, left] = match self.lengths(node, "data-padding", 4)[..] {
            [all] => [all; 4],
            [ends, sides] => [ends, sides, ends, sides],
            [top, sides, bottom] => [top, sides, bottom, sides],
            [top, right, bottom, left] => [top, right, bottom, left],
            _ => [0.0; 4],
        };
        let wraps = self.keyword(node, "data-wrap", &WRAPS);
        Flow {
            is_row,
            is_reversed,
            wraps: wraps.unwrap_or(node.has_attribute("data-wrap")),
            gap: [gap[0] * across, gap[1] * down],
            padding: [top * down, right * across, bottom * down, left * across],
            align: self.keyword(node, "data-align", &ALIGNMENTS),
            justify: self
                .keyword(node, "data-justify", &JUSTIFICATIONS)
                .unwrap_or_default(),
            frame: None,
            children: Vec::new(),
        }
    }

    pub(super) fn own_alignment(&mut self, child: Node<'a, 'a>) -> Option<Align> {
        self.keyword(child, "data-align-self", &ALIGNMENTS)
    }

    /// A child's share of the spare room. An empty `data-grow` is a share of 1.
    pub(super) fn grow(&mut self, child: Node<'a, 'a>) -> f32 {
        let Some(text) = value(child, "data-grow") else {
            return f32::from(child.has_attribute("data-grow"));
        };
        let share = text
            .parse()
            .ok()
            .filter(|share| (0.0..=LARGEST).contains(share));
        share.unwrap_or_else(|| {
            self.refuse_value(
                child,
                "data-grow",
                "write a share of the spare room, such as 1".into(),
            );
            0.0
        })
    }

    pub(super) fn length(&mut self, node: Node<'a, 'a>, name: &str) -> Option<f32> {
        self.lengths(node, name, 1).first().copied()
    }

    /// Up to `most` lengths. There are none if the attribute is absent, or has a fault.
    fn lengths(&mut self, node: Node<'a, 'a>, name: &str, most: usize) -> Vec<f32> {
        let Some(text) = value(node, name) else {
            return Vec::new();
        };
        let em = if text.contains('e') {
            self.style(node).size
        } else {
            0.0
        };
        let length = |word: &str| {
            let length = style::length(word, em, f32::NAN)?;
            (0.0..=LARGEST).contains(&length).then_some(length)
        };
        let lengths: Option<Vec<_>> = text.split_whitespace().map(length).collect();
        lengths
            .filter(|lengths| lengths.len() <= most)
            .unwrap_or_else(|| {
                let count = match most {
                    1 => "a number".to_owned(),
                    _ => format!("up to {most} numbers with spaces between, each"),
                };
                let hint =
                    format!("write {count} of 0 or more in the template's units, such as 1.5");
                self.refuse_value(node, name, hint);
                Vec::new()
            })
    }

    fn keyword<T: Copy>(
        &mut self,
        node: Node<'a, 'a>,
        name: &str,
        known: &[(&str, T)],
    ) -> Option<T> {
        let word = match value(node, name)? {
            "flex-start" => "start",
            "flex-end" => "end",
            "centre" | "middle" => "center",
            word => word,
        };
        let found = known.iter().find(|(keyword, _)| *keyword == word);
        if found.is_none() {
            let hint = suggest(word, known.iter().map(|(keyword, _)| *keyword));
            self.refuse_value(node, name, hint.unwrap_or_default());
        }
        found.map(|(_, meaning)| *meaning)
    }

    pub(super) fn style(&mut self, node: Node<'a, 'a>) -> Style<'a> {
        let declared = style::declared(node, &self.preparer.sheet);
        self.preparer.inherited(node).child(&declared)
    }

    fn refuse_value(&mut self, node: Node, name: &str, hint: String) {
        let fault = format!(
            "`{}` is no value of {name}",
            value(node, name).unwrap_or_default()
        );
        self.refuse(node, name, fault, hint);
    }

    /// Reports an error in one attribute of an element.
    pub(super) fn refuse(&mut self, node: Node, name: &str, fault: String, hint: String) {
        let start = self.preparer.span(node);
        let span = self.attribute_span(&start, name).unwrap_or(start);
        self.preparer
            .problems
            .push(Diagnostic::error(Code::BadValue, &span, fault, hint));
    }

    /// Where an attribute stands in a tag, to which a drawing program gives a line for each.
    fn attribute_span(&self, tag: &Span, name: &str) -> Option<Span> {
        let source = read_text(&*self.preparer.painter.game.files, &tag.file, tag).ok()?;
        let lines = (1u32..)
            .zip(source.lines())
            .skip(tag.line.saturating_sub(1) as usize);
        for (number, line) in lines {
            if let Some(at) = line.find(&format!("{name}=")) {
                return Some(Span {
                    columns: at as u32..(at + name.len()) as u32,
                    ..Span::line(tag.file.clone(), number)
                });
            }
            if line.trim_end().ends_with('>') {
                break;
            }
        }
        None
    }
}
