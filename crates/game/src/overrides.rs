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

struct Step {
    name: String,
    /// Written in brackets, so never an item's id.
    is_index: bool,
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
        let Step { name, is_index } = &self.path[depth];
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
                let id = |node: &Arc<Node>| Some(node.get("id")?.plain()?.to_string());
                let by_id = nodes
                    .iter()
                    .position(|node| !is_index && id(node).as_ref() == Some(name));
                let Some(at) = by_id.or(name.parse().ok().filter(|at| *at < nodes.len())) else {
                    let ids: Vec<String> = nodes.iter().filter_map(id).collect();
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

    /// New keys are checked later, like any others. A new var or component could only be a slip.
    fn may_add(&self, depth: usize) -> bool {
        let is_last = depth + 1 == self.path.len();
        let is_optional_table =
            matches!(self.path[depth].name.as_str(), "theme" | "fields" | "seams");
        match self.path[0].name.as_str() {
            "vars" => false,
            "components" if depth == 1 => false,
            _ => is_last || is_optional_table,
        }
    }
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
