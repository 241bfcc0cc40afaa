//! What an SVG reader passes over in silence, and a designer would see only on paper.

use punchboard_base::diagnostic::{Code, Diagnostic, Span};
use roxmltree::Node;
use svgtypes::Paint;

use super::prepare::Preparer;
use super::xml;

/// How many faults of one face are reported.
const MOST: usize = 10;
const SETTINGS: [&str; 4] = [
    "data-min-size",
    "data-max-width",
    "data-valign",
    "data-overflow",
];

/// What is wrong, the value at fault, and the remedy.
type Finding = (String, Option<String>, String);

impl<'a> Preparer<'a, '_> {
    /// Warns of what would be left out of a template's drawing, or drawn in black.
    pub fn lint(&mut self) {
        let (document, mut found) = (self.document, 0);
        for node in document.descendants().filter(Node::is_element) {
            let Some((fault, value, hint)) = self.finding(node) else {
                continue;
            };
            if self
                .inherited(node)
                .child(&super::style::declared(node, &self.sheet))
                .hidden
            {
                continue;
            }
            let span = match node.has_attribute("data-at") {
                true => self.span(node),
                false => {
                    let line = self.painter.source_line(self.svg, self.span(node).line);
                    Span::line(self.svg.file.path.clone(), line)
                }
            };
            let warning = Diagnostic::warning(Code::BadValue, &span, fault, hint);
            self.problems
                .push(value.iter().fold(warning, |warning, value| {
                    warning.example(format!("`{value}`"))
                }));
            found += 1;
            if found == MOST {
                return;
            }
        }
    }

    fn finding(&self, node: Node<'a, 'a>) -> Option<Finding> {
        let element = xml::name(node);
        match element {
            "" => return None,
            "foreignObject"
                if node
                    .parent_element()
                    .is_none_or(|parent| xml::name(parent) != "switch") =>
            {
                let hint = "write a `text` with shape-inside, and use the `markdown` filter for bold and lists";
                return Some(("a `foreignObject` is not drawn".into(), None, hint.into()));
            }
            "use" => {
                let id = xml::href(node).and_then(|link| link.value().trim().strip_prefix('#'));
                if let Some(finding) = id.and_then(|id| self.dangling(id)) {
                    return Some(finding);
                }
            }
            _ => {}
        }
        node.attributes()
            .filter(|attribute| attribute.namespace().is_none())
            .find_map(|attribute| match (attribute.name(), attribute.value()) {
                ("style", css) => css.split(';').find_map(|declaration| {
                    let (name, value) = declaration.split_once(':')?;
                    self.paint(name.trim(), value.split(['!', '/']).next()?)
                }),
                (name @ ("x" | "y" | "width" | "height" | "cx" | "cy" | "r"), value) => {
                    matches!(element, "rect" | "circle" | "ellipse" | "image" | "use")
                        .then(|| length(name, value))?
                }
                (name, _) if name.starts_with("data-") => misspelt(name),
                (name, value) => self.paint(name, value),
            })
    }

    fn paint(&self, name: &str, value: &str) -> Option<Finding> {
        if !matches!(name, "fill" | "stroke" | "stop-color") || value.trim().is_empty() {
            return None;
        }
        match Paint::from_str(value) {
            Ok(Paint::FuncIRI(id, None)) => self.dangling(id),
            Ok(_) => None,
            // The value was cut short at a slash, or is for an animation.
            Err(_)
                if value.contains('(') && !value.contains(')')
                    || matches!(value, "freeze" | "remove") =>
            {
                None
            }
            Err(_) => {
                let hint = "write a colour as #c33, #cc3333, rgb(204, 51, 51) or an English name such as crimson";
                Some((
                    format!("this `{name}` is not a colour"),
                    Some(value.trim().into()),
                    hint.into(),
                ))
            }
        }
    }

    fn dangling(&self, id: &str) -> Option<Finding> {
        let (fault, hint) = (
            "nothing is drawn here, since no element has the id",
            "correct the id, or define it",
        );
        (!id.is_empty() && !self.ids().contains_key(id))
            .then(|| (fault.into(), Some(id.into()), hint.into()))
    }
}

fn length(name: &str, value: &str) -> Option<Finding> {
    let value = value.trim();
    let is_plain = value
        .bytes()
        .all(|byte| byte.is_ascii_digit() || byte == b'.');
    let is_fine = is_plain || value == "auto" || value.parse::<svgtypes::Length>().is_ok();
    let hint = "write one number, with a decimal point";
    (!is_fine).then(|| {
        (
            format!("this `{name}` is not a length"),
            Some(value.into()),
            hint.into(),
        )
    })
}

fn misspelt(name: &str) -> Option<Finding> {
    let is_close = |known: &&str| {
        name.len().abs_diff(known.len()) <= 1
            && name != *known
            && strsim::damerau_levenshtein(name, known) <= 2
    };
    let meant = SETTINGS.into_iter().find(is_close)?;
    Some((
        format!("`{name}` means nothing to Punchboard"),
        None,
        format!("did you mean `{meant}`?"),
    ))
}
