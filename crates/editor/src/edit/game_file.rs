//! Changes keys of the game file, and leaves its comments and its layout as they are.

use punchboard_base::files::Bundle;
use punchboard_base::sizes;
use serde::Deserialize;
use serde_json::json;
use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value};

use super::pending::{Pending, version};
use super::text_file::TextFile;
use crate::refusal::Refusal;

/// A key of a table, or a place in a list.
#[derive(Clone, Deserialize)]
#[serde(untagged)]
pub enum Step {
    Index(usize),
    Key(String),
}

/// Sets a key or an element, or removes it if the value is null. The index after a list's last
/// element adds one.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Change {
    path: Vec<Step>,
    value: serde_json::Value,
}

impl Change {
    pub fn of_key(path: &[&str], value: impl Into<serde_json::Value>) -> Self {
        Self {
            path: path.iter().map(|key| Step::Key((*key).into())).collect(),
            value: value.into(),
        }
    }
}

/// The game file, parsed so that it can be written back.
pub struct GameFile {
    pub path: String,
    pub version: String,
    pub document: DocumentMut,
    file: TextFile,
}

impl GameFile {
    pub fn read(files: &Pending) -> Result<Self, Refusal> {
        let (path, bytes) = files.existing(&files.game_file())?;
        let file = TextFile::decode(&path, &bytes)?;
        let document = file.text.parse().map_err(|_| {
            Refusal::failed(format!("{path} cannot be read; mend it under Files first"))
        })?;
        Ok(Self {
            path,
            version: version(&bytes),
            document,
            file,
        })
    }

    pub fn write(&self, files: &mut Pending) -> Result<(), Refusal> {
        let bytes = self.file.with_text(&self.document.to_string());
        files.write(&self.path, Some(bytes))
    }
}

/// The game file as it is written, with the named sizes and the shapes that a form can offer.
pub fn describe(files: &Pending, bundle: &Bundle) -> Result<serde_json::Value, Refusal> {
    let file = GameFile::read(files)?;
    let written: toml::Table = file.file.text.parse().unwrap_or_default();
    let size = |name: &str| {
        let size = sizes::named(name)?;
        Some(json!({ "name": name, "width": size.w.rounded_mm(), "height": size.h.rounded_mm() }))
    };
    let sizes: Vec<_> = sizes::names().filter_map(size).collect();
    let library = bundle.templates.folder("shapes");
    let shapes: Vec<_> = library
        .iter()
        .filter_map(|(path, _)| path.strip_suffix(".svg"))
        .collect();
    Ok(json!({
        "path": file.path, "version": file.version, "written": written, "sizes": sizes, "shapes": shapes,
    }))
}

pub fn change(files: &mut Pending, changes: &[Change]) -> Result<(), Refusal> {
    let mut file = GameFile::read(files)?;
    for change in changes {
        let done = apply(file.document.as_item_mut(), &change.path, &change.value);
        done.ok_or(Refusal::failed(format!(
            "that key is not written in {} in a way that a form can change; edit it under Files",
            file.path
        )))?;
    }
    file.write(files)
}

fn apply(item: &mut Item, path: &[Step], value: &serde_json::Value) -> Option<()> {
    match path {
        [] => None,
        [Step::Key(key)] if value.is_null() => {
            item.as_table_like_mut()?.remove(key);
            Some(())
        }
        [Step::Key(key)] => {
            let new = match value.as_object().filter(|_| item.is_table()) {
                Some(_) => Item::Table(table(value)?),
                None => Item::Value(plain(value)?),
            };
            set(item, key, new)
        }
        [Step::Index(index)] => change_element(item, *index, value),
        [Step::Key(key), rest @ ..] => {
            if item.get(key).is_none() && value.is_null() {
                return Some(());
            }
            let empty = empty_container(item.is_table(), &rest[0]);
            apply(
                item.as_table_like_mut()?.entry(key).or_insert(empty),
                rest,
                value,
            )
        }
        [Step::Index(index), rest @ ..] => apply(item.get_mut(index)?, rest, value),
    }
}

/// What holds this step, where the file has nothing yet.
fn empty_container(has_header: bool, step: &Step) -> Item {
    match (step, has_header) {
        (Step::Key(_), true) => {
            let mut table = Table::new();
            table.set_implicit(true);
            Item::Table(table)
        }
        (Step::Key(_), false) => InlineTable::new().into(),
        (Step::Index(_), true) => Item::ArrayOfTables(ArrayOfTables::new()),
        (Step::Index(_), false) => toml_edit::Array::new().into(),
    }
}

/// Sets a key of a table. A value that was there leaves its spacing and its comment.
pub fn set(table: &mut Item, key: &str, mut new: Item) -> Option<()> {
    let is_new = table.get(key).is_none();
    if let Some(inline) = table.as_inline_table_mut().filter(|_| is_new) {
        // The space before the closing brace belongs to the last value.
        if let Some((_, last)) = inline.iter_mut().last()
            && last.decor().suffix().and_then(|space| space.as_str()) == Some(" ")
        {
            last.decor_mut().set_suffix("");
        }
    }
    let place = table.as_table_like_mut()?.entry(key).or_insert(Item::None);
    if let (Some(old), Some(new)) = (place.as_value(), new.as_value_mut()) {
        *new.decor_mut() = old.decor().clone();
    }
    *place = new;
    Some(())
}

fn change_element(list: &mut Item, index: usize, value: &serde_json::Value) -> Option<()> {
    if let Some(tables) = list.as_array_of_tables_mut() {
        match (value.is_null(), index.cmp(&tables.len())) {
            (true, std::cmp::Ordering::Less) => drop(tables.remove(index)),
            (false, std::cmp::Ordering::Equal) => tables.push(table(value)?),
            _ => return None,
        }
        return Some(());
    }
    let values = list.as_array_mut()?;
    match (value.is_null(), index.cmp(&values.len())) {
        (true, std::cmp::Ordering::Less) => drop(values.remove(index)),
        (false, std::cmp::Ordering::Less) => drop(values.replace(index, plain(value)?)),
        (false, std::cmp::Ordering::Equal) => values.push(plain(value)?),
        _ => return None,
    }
    Some(())
}

/// A table with a header of its own.
fn table(value: &serde_json::Value) -> Option<Table> {
    let mut table = Table::new();
    for (key, value) in value.as_object()? {
        table.insert(key, Item::Value(plain(value)?));
    }
    Some(table)
}

/// A value that is written on one line.
fn plain(value: &serde_json::Value) -> Option<Value> {
    use serde_json::Value as Json;
    Some(match value {
        Json::Null => return None,
        Json::Bool(truth) => (*truth).into(),
        Json::Number(number) => match number.as_i64() {
            Some(whole) => whole.into(),
            None => number.as_f64()?.into(),
        },
        Json::String(text) => text.into(),
        Json::Array(values) => Value::Array(values.iter().map(plain).collect::<Option<_>>()?),
        Json::Object(entries) => {
            let entry = |(key, value): (&String, &Json)| Some((key.clone(), plain(value)?));
            Value::InlineTable(entries.iter().map(entry).collect::<Option<_>>()?)
        }
    })
}
