//! Checks a drawing's style sheets and its embedded fonts.

use punchboard_base::diagnostic::line_after;
use punchboard_scene::font::FontVariant;
use roxmltree::Node;
use simplecss::DeclarationTokenizer;

use super::Linter;
use crate::draw::svg::css::{self, syntax};
use crate::draw::svg::memo::PassedTexts;
use crate::draw::svg::support::{self, Finding};
use crate::draw::svg::xml;

/// The style sheets in which nothing was found, leaving aside the ids that they name.
static SOUND_SHEETS: PassedTexts = PassedTexts::new();

impl<'a> Linter<'_, 'a, '_> {
    pub(super) fn sheet(&mut self, node: Node<'a, 'a>) {
        let css = css::sheet_text(node);
        let is_sound = SOUND_SHEETS.passes(&css, || syntax::rules(&css).all(is_sound_rule));
        if css.contains("important") {
            self.rival_important_rules(node);
        }
        if is_sound && self.has_only_usual_references(&css) {
            return;
        }
        let svg = self.svg;
        let first_line = line_after(&svg.source[..xml::content_range(node).start]);
        let span = |part: &str| {
            let lines_before = line_after(&css[..syntax::offset(part, &css)]) - 1;
            svg.span_of_line(first_line + lines_before)
        };
        for rule in syntax::rules(&css) {
            if rule.prelude.starts_with('@') {
                let finding = match rule.prelude {
                    "@font-face" => self.font_face(rule.body.unwrap_or_default()),
                    prelude => support::check_at_rule(prelude),
                };
                if let Some(finding) = finding {
                    self.add(finding, || span(rule.prelude));
                }
                continue;
            }
            let selectors = || syntax::split(rule.prelude, b',');
            for finding in selectors().filter_map(support::check_selector) {
                self.add(finding, || span(rule.prelude));
            }
            for declaration in checked_declarations(&rule) {
                let Some(finding) = self.declaration(&declaration) else {
                    continue;
                };
                let selectors: Vec<_> = selectors().filter_map(css::selector).collect();
                let is_affected = |node: Node<'a, 'a>| {
                    node.is_element()
                        && selectors
                            .iter()
                            .any(|selector| css::matches(selector, node))
                        && self.matters(&finding, node)
                };
                if svg.document.descendants().any(is_affected) {
                    self.add(finding, || span(declaration.name));
                }
            }
        }
    }

    /// Of two `!important` values for one property, usvg takes the weaker one.
    fn rival_important_rules(&mut self, sheet: Node<'a, 'a>) {
        let svg = self.svg;
        for node in svg.document.descendants().filter(Node::is_element) {
            let rules = svg.sheet.rules.iter();
            let rules = rules.filter(|rule| css::matches(&rule.selector, node));
            let own = DeclarationTokenizer::from(node.attribute("style").unwrap_or_default());
            let all = rules
                .flat_map(|rule| rule.declarations.iter().copied())
                .chain(own);
            let important: Vec<_> = all.filter(|declaration| declaration.important).collect();
            let rival = important.iter().find(|one| {
                let mut others = important.iter();
                others.any(|other| other.name == one.name && other.value != one.value)
            });
            if let Some(rival) = rival {
                let finding = Finding::new(
                    format!("an element has two `!important` values of `{}`", rival.name),
                    "remove `!important` from the one that should give way",
                );
                if self.matters(&finding, node) {
                    let line = line_after(&svg.source[..sheet.range().start]);
                    self.add(finding, || svg.span_of_line(line));
                }
            }
        }
    }

    fn font_face(&self, body: &str) -> Option<Finding> {
        let family = syntax::declarations(body).find(|d| d.name == "font-family")?;
        self.unloaded_font("the font of an `@font-face`", family.value)
    }

    /// A `font` element, which holds a font's glyphs as paths.
    pub(super) fn svg_font(&mut self, node: Node<'a, 'a>) {
        let family = node
            .children()
            .find_map(|child| child.attribute("font-family"));
        if let Some(finding) = family.and_then(|family| self.unloaded_font("an SVG font", family)) {
            let svg = self.svg;
            let line = line_after(&svg.source[..node.range().start]);
            self.add(finding, || svg.span_of_line(line));
        }
    }

    /// A font that a drawing embeds or links is not loaded, which matters if the game lacks it.
    fn unloaded_font(&self, kind: &str, family: &str) -> Option<Finding> {
        let name = family.trim_matches(['"', '\'']);
        let is_used = self.svg.source.matches(name).nth(1).is_some();
        let fonts = &self.svg.painter.typesetter.fonts;
        if !is_used || fonts.chain(family, FontVariant::REGULAR).replaced.is_none() {
            return None;
        }
        let finding = Finding::new(
            format!("{kind} is not loaded"),
            "put its .ttf or .otf file in the game's fonts/ folder, and use the family's own name",
        );
        Some(finding.with_value(name))
    }
}

/// A rule's declarations, but for those with variables, which are checked on each element.
fn checked_declarations<'c>(
    rule: &syntax::Rule<'c>,
) -> impl Iterator<Item = syntax::Declaration<'c>> + use<'c> {
    syntax::declarations(rule.body.unwrap_or_default()).filter(|d| !css::uses_variable(d.value))
}

fn is_sound_rule(rule: syntax::Rule) -> bool {
    if rule.prelude.starts_with('@') {
        return support::check_at_rule(rule.prelude).is_none();
    }
    syntax::split(rule.prelude, b',').all(|selector| support::check_selector(selector).is_none())
        && checked_declarations(&rule).all(|d| support::check_property(d.name, d.value).is_none())
}
