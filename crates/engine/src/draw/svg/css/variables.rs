//! Finds the values of CSS variables, which elements inherit.

use roxmltree::Node;
use simplecss::Selector;

use super::syntax::{self, Declaration};
use super::{Element, selector};

/// How many variables one value may take, with those that they take in turn. This ends a loop.
const MOST_LOOKUPS: usize = 64;
const LONGEST_VALUE: usize = 4096;

/// The style sheets' rules, weakest first.
pub struct Variables<'a> {
    rules: Vec<(Selector<'a>, Vec<Declaration<'a>>)>,
}

impl<'a> Variables<'a> {
    pub fn of(sheets: impl Iterator<Item = &'a str>) -> Self {
        let mut rules = Vec::new();
        for rule in sheets.flat_map(syntax::rules) {
            let Some(body) = rule.body.filter(|_| !rule.prelude.starts_with('@')) else {
                continue;
            };
            for selector in syntax::split(rule.prelude, b',').filter_map(selector) {
                rules.push((selector, syntax::declarations(body).collect()));
            }
        }
        rules.sort_by_key(|(selector, _)| selector.specificity());
        Self { rules }
    }

    /// What the style sheets say of an element, weakest first.
    fn matching(&self, node: Node) -> Vec<Declaration<'a>> {
        let rules = self.rules.iter();
        let matching = rules.filter(|(selector, _)| selector.matches(&Element(node)));
        let mut declarations: Vec<_> = matching.flat_map(|(_, body)| body).copied().collect();
        declarations.sort_by_key(|declaration| declaration.important);
        declarations
    }

    /// The style sheets' declarations that use a variable, and that no other rule overrides on this
    /// element. Their values differ from element to element, so they move into its `style`.
    pub fn dependent_declarations(&self, node: Node) -> Vec<Declaration<'a>> {
        let all = self.matching(node);
        let mut dependent = Vec::new();
        for (at, declaration) in all.iter().enumerate() {
            let is_overridden = || all[at + 1..].iter().any(|d| d.name == declaration.name);
            if uses_variable(declaration.value) && !declaration.is_variable() && !is_overridden() {
                dependent.push(*declaration);
            }
        }
        dependent
    }

    /// The value with every `var()` replaced. There is none if a variable has no value here and no
    /// fallback.
    pub fn substitute(&self, value: &str, node: Node) -> Option<String> {
        self.expand(value, node, &mut { MOST_LOOKUPS })
    }

    fn expand(&self, value: &str, node: Node, lookups_left: &mut usize) -> Option<String> {
        let (mut expanded, mut rest) = (String::new(), value);
        while let Some((before, inside)) = rest.split_once("var(") {
            *lookups_left = lookups_left.checked_sub(1)?;
            let close = syntax::find_outside_brackets(inside, b")")?;
            let (name, fallback) = match inside[..close].split_once(',') {
                Some((name, fallback)) => (name, Some(fallback.trim())),
                None => (&inside[..close], None),
            };
            let value = match self.definition(name.trim(), node) {
                Some((value, owner)) => self.expand(&value, owner, lookups_left)?,
                None => self.expand(fallback?, node, lookups_left)?,
            };
            expanded.extend([before, &value]);
            rest = &inside[close + 1..];
        }
        expanded += rest;
        (expanded.len() <= LONGEST_VALUE).then_some(expanded)
    }

    /// A variable's value, and the nearest element that sets it.
    fn definition<'d, 'i>(&self, name: &str, node: Node<'d, 'i>) -> Option<(String, Node<'d, 'i>)> {
        node.ancestors().filter(Node::is_element).find_map(|owner| {
            let style = syntax::without_comments(owner.attribute("style").unwrap_or_default());
            let mut all = self.matching(owner);
            all.extend(syntax::declarations(&style));
            all.retain(|declaration| declaration.name == name && !declaration.value.is_empty());
            let strongest = all.iter().max_by_key(|declaration| declaration.important)?;
            Some((strongest.value.to_owned(), owner))
        })
    }
}

pub fn uses_variable(value: &str) -> bool {
    value.contains("var(")
}
