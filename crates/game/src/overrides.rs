//! `--set KEY=VALUE`: changes to the game file, made before anything in it is worked out.

use std::sync::Arc;

use punchboard_base::diagnostic::{Code, Diagnostic, Span, suggest};

use crate::document::{Content, Entry, Node, parse_value};

/// One `--set`.
pub struct Override<'a> {
    pub written: &'a str,
    path: Vec<Step>,
    value: &'a str,
}

/// One part of a key, between dots or in brackets.
#[derive(Clone)]
pub struct Step {
    pub name: String,
    /// Whether it was written in brackets, so that it is never an item's id.
    pub is_index: bool,
}

/// A `--set` of a field of an item that the game file does not write out, such as a spreadsheet's
/// row. It is applied once the component's rows have been read.
pub struct RowChange {
    pub component: String,
    pub item: Step,
    pub field: String,
    pub value: Arc<Node>,
    written: String,
}

impl RowChange {
    /// An error that says what the component lacks.
    pub fn error(&self, fault: &str, hint: String) -> Diagnostic {
        let (written, component) = (&self.written, &self.component);
        let fault = format!("`--set {written}`: components.{component} {fault}");
        Diagnostic::error(Code::UnknownKey, &self.value.span, fault, hint)
    }
}

impl<'a> Override<'a> {
    pub fn parse(written: &'a str) -> Result<Self, String> {
        let parsed = written
            .split_once('=')
            .and_then(|(key, value)| Some((steps(key.trim())?, value)));
        let (path, value) = parsed.ok_or_else(|| {
            format!("`--set {written}` is not KEY=VALUE, as in `--set vars.hand=4`")
        })?;
        Ok(Self {
            written,
            path,
            value,
        })
    }

    /// The change as one to a row, if it names an item that `data`, `each` or an expression gives.
    pub fn as_row_change(&self, root: &Node) -> Option<RowChange> {
        let [components, component, items, item, field] = &self.path[..] else {
            return None;
        };
        if components.name != "components" || items.name != "items" {
            return None;
        }
        let table = root.get("components")?.get(&component.name)?;
        let mut source = table.get("data").or(table.get("each"));
        if let Some(items) = table.get("items") {
            match &items.content {
                Content::List(nodes) if find_element(nodes, item).is_some() => return None,
                Content::Plain(_) => source = Some(items),
                _ => {}
            }
        }
        Some(RowChange {
            component: component.name.clone(),
            item: item.clone(),
            field: field.name.clone(),
            value: Arc::new(parse_value(self.value, &source?.span)),
            written: self.written.into(),
        })
    }

    /// Makes the change, and gives the place in the file that the new value is said to have.
    pub fn apply(&self, root: &mut Node) -> Result<Span, Diagnostic> {
        let mut node = root;
        for depth in 0..self.path.len() {
            node = self.descend(node, depth)?;
        }
        *node = parse_value(self.value, &node.span);
        Ok(node.span.clone())
    }

    fn descend<'n>(&self, node: &'n mut Node, depth: usize) -> Result<&'n mut Node, Diagnostic> {
        let step = &self.path[depth];
        let name = &step.name;
        let fail = |fault: String, hint: String| {
            let above: Vec<&str> = self.path[..depth]
                .iter()
                .map(|step| step.name.as_str())
                .collect();
            let above = if depth == 0 {
                "the game file".into()
            } else {
                above.join(".")
            };
            let fault = format!("`--set {}`: {above} {fault}", self.written);
            Diagnostic::error(Code::UnknownKey, &node.span, fault, hint)
        };
        let found = match &mut node.content {
            Content::Plain(_) => {
                let hint = "set the whole value, or one of the vars that it is worked out from";
                return Err(fail(
                    format!("is a single value, with no `{name}` in it"),
                    hint.into(),
                ));
            }
            Content::List(nodes) => {
                let Some(at) = find_element(nodes, step) else {
                    let ids: Vec<String> = nodes.iter().filter_map(id_of).collect();
                    let otherwise = format!("give an item's id, or an index below {}", nodes.len());
                    let hint = suggest(name, ids.iter().map(String::as_str)).unwrap_or(otherwise);
                    return Err(fail(format!("has no element `{name}`"), hint));
                };
                &mut nodes[at]
            }
            Content::Table(entries) => {
                let at = entries
                    .iter()
                    .position(|entry| *entry.key == **name)
                    .unwrap_or(entries.len());
                if at == entries.len() {
                    if !self.may_add(depth) {
                        let hint = suggest(name, entries.iter().map(|entry| &*entry.key));
                        let hint =
                            hint.unwrap_or_else(|| format!("add `{name}` to the game file first"));
                        return Err(fail(format!("has no `{name}`"), hint));
                    }
                    let empty = Arc::new(Node::new(Content::Table(Vec::new()), &node.span));
                    entries.push(Entry {
                        key: name.as_str().into(),
                        span: node.span.clone(),
                        node: empty,
                    });
                }
                &mut entries[at].node
            }
        };
        Ok(Arc::make_mut(found))
    }

    /// New keys are checked later, like any others. A new var, component or table could only be a
    /// typo.
    fn may_add(&self, depth: usize) -> bool {
        let is_last = depth + 1 == self.path.len();
        let is_optional_table =
            matches!(self.path[depth].name.as_str(), "theme" | "fields" | "seams");
        match self.path[0].name.as_str() {
            "vars" => false,
            "components" | "tables" if depth == 1 => false,
            _ => is_last || is_optional_table,
        }
    }
}

/// The element of a list that has this id, or else this index.
fn find_element(nodes: &[Arc<Node>], step: &Step) -> Option<usize> {
    let has_id = |node: &Arc<Node>| !step.is_index && id_of(node).as_ref() == Some(&step.name);
    let by_index = || step.name.parse().ok().filter(|index| *index < nodes.len());
    nodes.iter().position(has_id).or_else(by_index)
}

fn id_of(node: &Arc<Node>) -> Option<String> {
    Some(node.get("id")?.plain()?.to_string())
}

/// Splits `components."my cards".items[0].count`.
fn steps(mut key: &str) -> Option<Vec<Step>> {
    let mut path = Vec::new();
    loop {
        let first = key.chars().next()?;
        let (name, rest) = match first {
            '"' | '\'' => key[1..].split_once(first)?,
            '[' => key[1..].split_once(']')?,
            _ => key.split_at(key.find(['.', '[']).unwrap_or(key.len())),
        };
        if name.is_empty() || path.len() > punchboard_base::limits::VALUE_DEPTH {
            return None;
        }
        path.push(Step {
            name: name.into(),
            is_index: first == '[',
        });
        if rest.is_empty() {
            return Some(path);
        }
        key = rest.strip_prefix('.').unwrap_or(rest);
    }
}
