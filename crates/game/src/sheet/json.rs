//! Items from JSON: a list of objects, objects by id, or an object that holds such lists.

use minijinja::Value;
use minijinja::value::Serde;
use punchboard_base::diagnostic::{Code, Diagnostic};
use punchboard_base::limits;
use rustc_hash::FxHashMap;
use serde::de::IgnoredAny;
use serde_json::{Deserializer, Value as Json};

use super::Options;
use super::grid::{Fault, Grid, Line, text_cell};
use super::header::field_name;
use super::tabs::{self, Tab};

const SHAPE: &str = r#"write a list of objects, as in [{ "name": "Imp", "cost": 1 }]"#;

pub fn read(text: &str, path: &str, options: &Options) -> Result<Grid, Diagnostic> {
    let in_file = |fault: Fault| fault.in_file(path);
    if memchr::memchr3_iter(b',', b'[', b'{', text.as_bytes()).count() > limits::SHEET_CELLS {
        return Err(in_file(Fault::too_many_cells(1)));
    }
    serde_json::from_str::<IgnoredAny>(text).map_err(|error| in_file(syntax_error(&error, 1)))?;
    let root = Member {
        key: None,
        text: text.trim_start(),
        line: 1 + count_lines(&text[..text.len() - text.trim_start().len()]),
    };
    let collection = choose_collection(root, path, options)?;
    let mut table = Table::default();
    for item in collection.members() {
        table.add_item(&item, options).map_err(in_file)?;
    }
    Ok(table.finish(collection.line))
}

/// The error of JSON that starts on line `first_line` of the file.
fn syntax_error(error: &serde_json::Error, first_line: u32) -> Fault {
    let message = error.to_string();
    let reason = message.split(" at line ").next().unwrap_or_default();
    let line = first_line + (error.line() as u32).saturating_sub(1);
    let hint = "JSON takes double quotes, no comments, and no comma before a closing bracket";
    Fault::new(
        Code::Syntax,
        line,
        format!("this is not JSON: {reason}"),
        hint,
    )
}

fn count_lines(text: &str) -> u32 {
    memchr::memchr_iter(b'\n', text.as_bytes()).count() as u32
}

/// A value in a file that is known to be valid JSON, with its line, which serde_json does not keep.
#[derive(Clone)]
struct Member<'a> {
    /// The key, if the value stands in an object.
    key: Option<String>,
    text: &'a str,
    line: u32,
}

impl<'a> Member<'a> {
    fn is_object(&self) -> bool {
        self.text.starts_with('{')
    }

    fn is_list_of_objects(&self) -> bool {
        let inside = self.text.strip_prefix('[');
        inside.is_some_and(|inside| inside.trim_start().starts_with('{'))
    }

    /// The values of a list or an object.
    fn members(&self) -> impl Iterator<Item = Member<'a>> + use<'a> {
        let has_keys = self.is_object();
        let mut rest = self.text.strip_prefix(['[', '{']).unwrap_or_default();
        let mut line = self.line;
        let mut next_value = move || {
            let start = rest.trim_start_matches([' ', '\t', '\n', ',', ':']);
            let mut values = Deserializer::from_str(start).into_iter::<IgnoredAny>();
            values.next()?.ok()?;
            let (text, after) = start.split_at(values.byte_offset());
            let first_line = line + count_lines(&rest[..rest.len() - start.len()]);
            (rest, line) = (after, first_line + count_lines(text));
            Some((text, first_line))
        };
        std::iter::from_fn(move || {
            let mut key = None;
            if has_keys {
                key = Some(serde_json::from_str(next_value()?.0).unwrap_or_default());
            }
            let (text, line) = next_value()?;
            Some(Member { key, text, line })
        })
    }
}

/// The list or the object whose members are the items.
fn choose_collection<'a>(
    root: Member<'a>,
    path: &str,
    options: &Options,
) -> Result<Member<'a>, Diagnostic> {
    if !root.is_object() {
        return Ok(root);
    }
    let mut collections: Vec<_> = root.members().collect();
    let is_objects_by_id = collections.iter().all(Member::is_object);
    let is_named = options.sheet.is_some();
    collections.retain(|member| member.is_list_of_objects() || (is_named && member.is_object()));
    let as_tab = |member: &Member| Tab {
        name: member.key.clone().unwrap_or_default(),
        is_hidden: false,
    };
    let names: Vec<_> = collections.iter().map(as_tab).collect();
    let (fault, hint) = match (&options.sheet, &collections[..]) {
        (None, _) if is_objects_by_id => return Ok(root),
        (_, []) => ("the file holds no list of objects", SHAPE.into()),
        (Some((wanted, span)), _) => {
            return Ok(collections.swap_remove(tabs::find(&names, wanted, span, path)?));
        }
        (None, [only]) => return Ok(only.clone()),
        (None, _) => ("the file holds several lists", tabs::how_to_choose(&names)),
    };
    Err(Fault::new(Code::BadValue, root.line, fault, hint).in_file(path))
}

/// The items so far, with a column for each key that any of them has.
#[derive(Default)]
struct Table {
    grid: Grid,
    headings: Vec<Value>,
    columns: FxHashMap<String, usize>,
}

impl Table {
    fn add_item(&mut self, item: &Member, options: &Options) -> Result<(), Fault> {
        let line = item.line;
        if !item.is_object() {
            return Err(Fault::new(
                Code::BadValue,
                line,
                "this item is not an object",
                SHAPE,
            ));
        }
        self.grid.start_line(line)?;
        if let Some(id) = &item.key {
            self.set(line, "id", &Json::from(id.as_str()))?;
        }
        let fields: serde_json::Map<String, Json> =
            serde_json::from_str(item.text).map_err(|error| syntax_error(&error, line))?;
        for (key, value) in &fields {
            match value {
                Json::Object(texts)
                    if !texts.is_empty() && texts.keys().all(|code| options.is_language(code)) =>
                {
                    for (code, text) in texts {
                        self.set(line, &format!("{key}.{code}"), text)?;
                    }
                }
                _ => self.set(line, key, value)?,
            }
        }
        Ok(())
    }

    fn set(&mut self, line: u32, key: &str, value: &Json) -> Result<(), Fault> {
        let name = field_name(key);
        if !self.columns.contains_key(&name) {
            if self.headings.len() >= limits::SHEET_COLUMNS {
                return Err(Fault::too_many_columns(line));
            }
            self.columns.insert(name.clone(), self.headings.len());
            self.headings.push(text_cell(key));
        }
        let value = match value {
            Json::Null => Value::UNDEFINED,
            Json::String(text) => text_cell(text),
            Json::Number(number) if number.is_f64() => {
                super::cell::plain(number.as_f64().unwrap_or_default())
            }
            other => Value::from(Serde(other)),
        };
        self.grid.set(line, self.columns[&name], value)
    }

    fn finish(mut self, first_line: u32) -> Grid {
        self.grid.decimal = Some('.');
        self.grid.header = Some(Line {
            row: first_line,
            cells: self.headings,
            ..Line::default()
        });
        self.grid
    }
}
