//! The vars that the page offers controls for: those that are written out, and not worked out.

use punchboard_base::diagnostic::Span;
use punchboard_base::files::{Source, read_text};
use punchboard_game::document::{Content, Node};
use punchboard_game::{Choice, Game, VarSetting, document, reported};
use serde::Serialize;
use serde_json::Value;

const MOST_CONTROLS: usize = 400;
const TEXT_BYTES: usize = 2000;
const LIST_LENGTH: usize = 200;

/// A number, a truth value, a text or a list of those.
#[derive(Serialize)]
pub struct VarControl {
    /// For `--set`.
    pub key: String,
    /// The steps from `vars` to it.
    path: Vec<String>,
    value: Value,
    /// What the game declares of it, or else what its comment says.
    #[serde(flatten)]
    setting: VarSetting,
    /// The texts among its choices.
    options: Vec<String>,
    /// Whether the game declares settings, and this is none of them.
    hidden: bool,
}

impl VarControl {
    /// Refuses a value of another type, an expression, and anything huge.
    pub fn validate(&self, value: &Value) -> Result<(), String> {
        if std::mem::discriminant(value) != std::mem::discriminant(&self.value) {
            Err(format!("`{}` takes a value like {}", self.key, self.value))
        } else if !is_plain(value) {
            Err(format!(
                "`{}` takes no expression, and at most {TEXT_BYTES} bytes of text or {LIST_LENGTH} values",
                self.key
            ))
        } else if self.setting.path.is_empty() {
            // A comment only suggests its choices.
            Ok(())
        } else {
            self.setting.check(value)
        }
    }
}

fn is_plain(value: &Value) -> bool {
    match value {
        Value::Bool(_) | Value::Number(_) => true,
        Value::String(text) => {
            text.len() <= TEXT_BYTES && !["{{", "{%", "\x7f"].iter().any(|s| text.contains(s))
        }
        Value::Array(all) => {
            all.len() <= LIST_LENGTH && all.iter().all(|one| !one.is_array() && is_plain(one))
        }
        Value::Null | Value::Object(_) => false,
    }
}

/// The game's controls, in the order of its file.
pub fn find(source: &Source, game: &Game) -> Vec<VarControl> {
    let file = &*source.game_file;
    let text = read_text(&*source.files, file, &Span::line(file, 1)).unwrap_or_default();
    let mut finder = Finder {
        lines: text.lines().collect(),
        path: Vec::new(),
        found: Vec::new(),
    };
    if let Some(vars) = document::parse(file, &text)
        .ok()
        .as_ref()
        .and_then(|root| root.get("vars"))
    {
        finder.visit(vars, &reported(&game.vars), "vars");
    }
    let mut controls = finder.found;
    let place = |control: &VarControl| {
        let mut settings = game.settings.iter();
        settings.position(|setting| setting.path == control.path)
    };
    for control in &mut controls {
        match place(control) {
            Some(place) => control.setting = game.settings[place].clone(),
            None => control.hidden = !game.settings.is_empty(),
        }
        let texts = control.setting.choices.iter();
        let texts = texts.filter_map(|choice| choice.value.as_str());
        control.options = texts.map(Into::into).collect();
    }
    controls
}

struct Finder<'a> {
    lines: Vec<&'a str>,
    path: Vec<String>,
    found: Vec<VarControl>,
}

impl Finder<'_> {
    /// Walks what is written beside what came of it, where a table by language has become one text.
    fn visit(&mut self, node: &Node, value: &Value, key: &str) {
        match (&node.content, value) {
            _ if self.found.len() >= MOST_CONTROLS => {}
            (Content::Table(entries), Value::Object(_)) => {
                for entry in entries {
                    let Some(step) = step(&entry.key) else {
                        continue;
                    };
                    self.descend(
                        &entry.key,
                        &entry.node,
                        &value[&*entry.key],
                        &format!("{key}.{step}"),
                    );
                }
            }
            (Content::List(nodes), Value::Array(values)) if !is_plain(value) => {
                for (index, (node, value)) in nodes.iter().zip(values).enumerate() {
                    self.descend(
                        &(index + 1).to_string(),
                        node,
                        value,
                        &format!("{key}[{index}]"),
                    );
                }
            }
            _ if is_plain(value) && !is_computed(node) => {
                let help = self.comment(node);
                let choice = |text: String| Choice {
                    value: text.as_str().into(),
                    label: text,
                };
                self.found.push(VarControl {
                    key: key.to_owned(),
                    path: self.path.clone(),
                    value: value.clone(),
                    setting: VarSetting {
                        choices: options(node, &help).into_iter().map(choice).collect(),
                        help,
                        ..VarSetting::default()
                    },
                    options: Vec::new(),
                    hidden: false,
                });
            }
            _ => {}
        }
    }

    fn descend(&mut self, name: &str, node: &Node, value: &Value, key: &str) {
        self.path.push(name.to_owned());
        self.visit(node, value, key);
        self.path.pop();
    }

    fn comment(&self, node: &Node) -> String {
        let at = (node.span.line as usize).saturating_sub(1);
        let rest = self
            .lines
            .get(at)
            .and_then(|line| line.get(node.span.columns.end as usize..));
        if let Some(beside) = rest.and_then(|rest| rest.trim().strip_prefix('#')) {
            return beside.trim().to_owned();
        }
        let above = self
            .lines
            .iter()
            .take(at)
            .rev()
            .map_while(|line| line.trim().strip_prefix('#'));
        let mut above: Vec<_> = above.map(str::trim).collect();
        above.reverse();
        above.join(" ")
    }
}

/// A name as a step of a key, unless `--set` has no way to write it.
fn step(name: &str) -> Option<String> {
    let is_bare = name
        .chars()
        .all(|c| c.is_alphanumeric() || "_-".contains(c));
    let is_usable = !name.is_empty() && !name.contains(['"', '=']);
    is_usable.then(|| {
        if is_bare {
            name.to_owned()
        } else {
            format!("\"{name}\"")
        }
    })
}

fn is_computed(node: &Node) -> bool {
    match &node.content {
        Content::Plain(_) => node.expression().is_some(),
        Content::List(nodes) => nodes.iter().any(|node| is_computed(node)),
        Content::Table(entries) => entries.iter().any(|entry| is_computed(&entry.node)),
    }
}

fn options(node: &Node, comment: &str) -> Vec<String> {
    let quoted: Vec<_> = comment
        .split('"')
        .skip(1)
        .step_by(2)
        .map(str::to_owned)
        .collect();
    let written = node.plain().and_then(|value| value.as_str());
    let is_a_choice =
        quoted.len() > 1 && quoted.iter().any(|option| Some(option.as_str()) == written);
    if is_a_choice { quoted } else { Vec::new() }
}
