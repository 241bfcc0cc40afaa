//! Warns of whatever in a drawing will not be printed as its program showed it.
//!
//! [`support`] says what is drawn. This file walks a document, and leaves out the findings that
//! cannot change the print, such as those in hidden layers and in unused definitions.

mod relevance;
mod sheets;

use std::cell::OnceCell;

use punchboard_base::diagnostic::{Code, Diagnostic, Span, line_after};
use roxmltree::Node;
use rustc_hash::FxHashSet;

use super::css::syntax;
use super::memo::PassedTexts;
use super::prepare::Preparer;
use super::support::{self, ElementSupport, Finding};
use super::{style, xml};

/// How many faults of one drawing are reported.
const MOST_FAULTS: usize = 20;
/// The settings of text whose misspellings are reported.
const SETTINGS: [&str; 4] = [
    "data-min-size",
    "data-max-width",
    "data-valign",
    "data-overflow",
];
/// The texts in which nothing was found, leaving aside the ids that they name.
static SOUND_STYLES: PassedTexts = PassedTexts::new();
static SOUND_NAMES: PassedTexts = PassedTexts::new();

impl Preparer<'_, '_> {
    /// It says whether it found any fault, even one that cannot change the print.
    pub fn lint(&mut self) -> bool {
        let mut linter = Linter {
            svg: self,
            found: Vec::new(),
            has_found_any: false,
            named_ids: OnceCell::new(),
        };
        for instruction in self.document.root().children() {
            if instruction
                .pi()
                .is_some_and(|pi| pi.target == "xml-stylesheet")
            {
                let finding = Finding::new(
                    "a style sheet in another file is not read",
                    "copy its rules into a `style` element",
                );
                linter.add(finding, || {
                    self.span_of_line(line_after(&self.source[..instruction.range().start]))
                });
            }
        }
        linter.element(self.document.root_element());
        let has_found_any = linter.has_found_any;
        for (finding, span) in linter.found {
            let warning = Diagnostic::warning(Code::BadValue, &span, finding.fault, finding.remedy);
            self.problems.push(match finding.value {
                Some(value) if self.svg.is_template => {
                    let warning = warning.example(format!("`{value}`"));
                    self.painter.game.trace_value(warning, &value)
                }
                Some(value) => warning.example(format!("`{value}`")),
                None => warning,
            });
        }
        has_found_any
    }
}

struct Linter<'l, 'a, 'p> {
    svg: &'l Preparer<'a, 'p>,
    /// Each fault, at its first place.
    found: Vec<(Finding, Span)>,
    has_found_any: bool,
    /// All that follows a `#` in the document.
    named_ids: OnceCell<FxHashSet<&'a str>>,
}

impl<'a> Linter<'_, 'a, '_> {
    fn element(&mut self, node: Node<'a, 'a>) {
        let name = xml::name(node);
        match support::check_element(name) {
            ElementSupport::Drawn => {}
            ElementSupport::Harmless => return,
            _ if name == "font" => return self.svg_font(node),
            ElementSupport::Undrawn(_) if has_alternative(node) => return,
            ElementSupport::Undrawn(finding) => {
                let finding = figma_effect(node).unwrap_or(finding);
                return self.report(finding, node, node.range().start);
            }
        }
        for attribute in node.attributes() {
            let (key, value) = (attribute.name(), attribute.value());
            let findings = match key {
                "href" => Vec::from_iter(self.link(name, value)),
                _ if attribute.namespace().is_some() => continue,
                "style" => self.style(value),
                _ => Vec::from_iter(self.attribute(name, key, value)),
            };
            for finding in findings {
                self.has_found_any = true;
                if self.is_new(&finding) && !self.is_overridden(node, key) {
                    self.report(finding, node, attribute.range().start);
                }
            }
        }
        if name == "style" {
            return self.sheet(node);
        }
        for child in node.children().filter(Node::is_element) {
            if name == "clipPath" && matches!(xml::name(child), "g" | "image") {
                let finding = Finding::new(
                    format!(
                        "a `{}` in a `clipPath` lets nothing through",
                        xml::name(child)
                    ),
                    "clip with shapes that are not grouped, or use a mask",
                );
                self.report(finding, child, child.range().start);
            }
            self.element(child);
        }
    }

    fn attribute(&self, element: &str, name: &str, value: &str) -> Option<Finding> {
        let Ok(finding) = support::check_attribute(element, name, value) else {
            let misspelt = || match name.starts_with("data-") {
                true => misspelt_setting(name),
                false => support::misspelt_attribute(name),
            };
            if SOUND_NAMES.passes(name, || misspelt().is_none()) {
                return None;
            }
            return misspelt();
        };
        finding.or_else(|| self.reference(name, value))
    }

    /// Whether CSS gives the element a property, so that its attribute of that name is not used.
    fn is_overridden(&self, node: Node<'a, 'a>, name: &str) -> bool {
        let declared = style::declared(node, &self.svg.sheet);
        support::is_property(name) && declared.iter().filter(|(key, _)| *key == name).count() > 1
    }

    fn style(&self, style: &str) -> Vec<Finding> {
        if is_sound_style(style) && self.has_only_usual_references(style) {
            return Vec::new();
        }
        let css = syntax::without_comments(style);
        let findings = syntax::declarations(&css).filter_map(|d| self.declaration(&d));
        findings.collect()
    }

    /// A quick test that spares most styles their being split into declarations.
    fn has_only_usual_references(&self, css: &str) -> bool {
        memchr::memmem::find_iter(css.as_bytes(), b"url(").all(|at| {
            let start = css[..at].rfind([';', '{']).map_or(0, |before| before + 1);
            let end = css[at..].find([';', '}']).map_or(css.len(), |end| at + end);
            let declaration = css[start..end].split_once(':');
            declaration.is_none_or(|(name, value)| self.reference(name.trim(), value).is_none())
        })
    }

    fn declaration(&self, declaration: &syntax::Declaration) -> Option<Finding> {
        let syntax::Declaration { name, value, .. } = *declaration;
        support::check_property(name, value).or_else(|| self.reference(name, value))
    }

    /// What is wrong with the elements that a property names with `url(#…)`.
    fn reference(&self, property: &str, value: &str) -> Option<Finding> {
        if !value.contains('(') || !support::takes_reference(property) {
            return None;
        }
        let is_paint = matches!(property, "fill" | "stroke");
        let has_fallback = is_paint && !value.trim_end().ends_with(')');
        syntax::referenced_ids(value).find_map(|id| match self.svg.ids().get(id) {
            Some(named) => support::check_reference(property, named.tag_name().name()),
            None if has_fallback || id.is_empty() => None,
            None if is_paint || property == "filter" => Some(nothing_drawn(id)),
            None => Some(
                Finding::new(
                    format!("this `{property}` is left out, since no element has the id"),
                    "correct the id, or define it",
                )
                .with_value(id),
            ),
        })
    }

    /// What is wrong with an `href` that names a part of the same file.
    fn link(&self, element: &str, address: &str) -> Option<Finding> {
        let id = address.trim().strip_prefix('#')?;
        let is_missing = element != "a" && !id.is_empty() && !self.svg.ids().contains_key(id);
        is_missing.then(|| nothing_drawn(id))
    }

    /// Adds a finding about an element, at this byte of the document.
    fn report(&mut self, finding: Finding, node: Node<'a, 'a>, at: usize) {
        self.has_found_any = true;
        if !self.is_new(&finding) || !self.matters(&finding, node) {
            return;
        }
        let span = match node.has_attribute("data-at") {
            true => self.svg.span(node),
            false => self.svg.span_of_line(line_after(&self.svg.source[..at])),
        };
        self.found.push((finding, span));
    }

    fn add(&mut self, finding: Finding, span: impl FnOnce() -> Span) {
        if self.is_new(&finding) {
            self.found.push((finding, span()));
        }
    }

    fn is_new(&self, finding: &Finding) -> bool {
        self.found.len() < MOST_FAULTS && self.found.iter().all(|(known, _)| known != finding)
    }
}

/// Whether all of a `style` attribute is drawn, leaving aside the ids that it names.
pub fn is_sound_style(style: &str) -> bool {
    SOUND_STYLES.passes(style, || {
        let css = syntax::without_comments(style);
        syntax::declarations(&css).all(|d| support::check_property(d.name, d.value).is_none())
    })
}

/// Whether a `switch` offers something else in an element's place, as Illustrator's files do.
fn has_alternative(node: Node) -> bool {
    let is_in_switch = node.parent_element().map(xml::name) == Some("switch");
    is_in_switch && node.next_sibling_element().is_some()
}

/// Figma writes the effects that SVG lacks as HTML in a `foreignObject`.
fn figma_effect(node: Node) -> Option<Finding> {
    let style = node.first_element_child()?.attribute("style")?;
    let effect = if style.contains("backdrop-filter") {
        "a background blur"
    } else if style.contains("conic-gradient") {
        "an angular gradient"
    } else {
        return None;
    };
    Some(Finding::new(
        format!("{effect}, which is HTML in a `foreignObject`, is not drawn"),
        support::AS_PICTURE,
    ))
}

fn nothing_drawn(id: &str) -> Finding {
    let finding = Finding::new(
        "nothing is drawn here, since no element has the id",
        "correct the id, or define it",
    );
    finding.with_value(id)
}

fn misspelt_setting(name: &str) -> Option<Finding> {
    // A flow's `data-align` is one letter from `data-valign`.
    if name == "data-align" || SETTINGS.contains(&name) {
        return None;
    }
    let is_close = |known: &&str| {
        name.len().abs_diff(known.len()) <= 1 && strsim::damerau_levenshtein(name, known) <= 2
    };
    let meant = SETTINGS.into_iter().find(is_close)?;
    Some(Finding::new(
        format!("`{name}` means nothing to Punchboard"),
        format!("did you mean `{meant}`?"),
    ))
}
