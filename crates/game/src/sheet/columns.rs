//! What each column of a sheet means.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{Enumerator, Object};
use punchboard_base::diagnostic::{Code, Diagnostic, Span, did_you_mean};
use rustc_hash::FxHashMap;

use super::Options;
use super::grid::{Line, letters};
use super::header::{COUNT_NAMES, field_name};

/// The columns that give one field.
pub struct Field {
    pub name: String,
    /// The first of these that is filled gives the value.
    pub columns: Vec<usize>,
    /// Whether the field has translations, and the chosen language needs one.
    pub needs_translation: bool,
    /// The column in the chosen language.
    pub translation: Option<usize>,
}

/// A sheet's header, understood.
pub struct Columns {
    pub id: Option<usize>,
    pub count: Option<usize>,
    pub fields: Vec<Field>,
}

impl Columns {
    pub fn read(header: &Line, span: &Span, options: &Options) -> Result<Self, Diagnostic> {
        let names: Vec<_> = header
            .filled()
            .map(|(at, cell)| (at, field_name(&cell.to_string())))
            .collect();
        let mut places = FxHashMap::default();
        for (at, name) in &names {
            if let Some(first) = places.insert(name.as_str(), *at) {
                let fault = format!(
                    "columns {} and {} are both named `{name}`",
                    letters(first),
                    letters(*at)
                );
                let hint = "rename one; if this row is not the header, set `header_row`";
                return Err(Diagnostic::error(Code::BadValue, span, fault, hint));
            }
        }
        let mut fields = Vec::<Field>::new();
        for (_, name) in &names {
            let is_language = |code: &str| {
                options
                    .languages
                    .iter()
                    .any(|known| known.eq_ignore_ascii_case(code))
            };
            let name = name
                .rsplit_once('.')
                .filter(|(_, code)| is_language(code))
                .map_or(&**name, |(base, _)| base);
            if !["id", "count"].contains(&name) && fields.iter().all(|field| field.name != name) {
                fields.push(field(name, &places, options));
            }
        }
        Ok(Self {
            id: places.get("id").copied(),
            count: count_column(&places, span, options)?,
            fields,
        })
    }
}

fn field(name: &str, places: &FxHashMap<&str, usize>, options: &Options) -> Field {
    let column = |language: &String| {
        places
            .get(&*format!("{name}.{}", language.to_lowercase()))
            .copied()
    };
    let (translation, plain) = (column(&options.language), places.get(name).copied());
    let others: Vec<_> = options.languages.iter().filter_map(column).collect();
    let plain_is_chosen = plain.is_some() && options.languages.first() == Some(&options.language);
    Field {
        name: name.into(),
        needs_translation: !others.is_empty() && !plain_is_chosen,
        translation,
        // In the default language, a plain column's empty cell is meant to be empty.
        columns: (translation.into_iter().chain(plain))
            .chain(others.into_iter().filter(|_| !plain_is_chosen))
            .collect(),
    }
}

fn count_column(
    places: &FxHashMap<&str, usize>,
    span: &Span,
    options: &Options,
) -> Result<Option<usize>, Diagnostic> {
    if let Some((wanted, span)) = &options.count_column {
        return places
            .get(&*field_name(wanted))
            .copied()
            .map(Some)
            .ok_or_else(|| {
                let near = did_you_mean(wanted, places.keys().copied());
                let hint = near.unwrap_or_else(|| "name one of the spreadsheet's columns".into());
                Diagnostic::error(
                    Code::BadValue,
                    span,
                    format!("the spreadsheet has no column `{wanted}`"),
                    hint,
                )
            });
    }
    match COUNT_NAMES
        .into_iter()
        .filter(|name| places.contains_key(name))
        .collect::<Vec<_>>()[..]
    {
        [] => Ok(None),
        [name] => Ok(Some(places[name])),
        [first, second, ..] => {
            let fault = format!("both `{first}` and `{second}` could be the count");
            let hint = format!("choose one in the game file, as in count_column = \"{first}\"");
            Err(Diagnostic::error(Code::BadValue, span, fault, hint))
        }
    }
}

/// The names of a sheet's fields, which all of its rows share.
#[derive(Debug)]
pub struct Names {
    in_order: Vec<Value>,
    places: FxHashMap<String, usize>,
}

impl Names {
    pub fn of(fields: &[Field]) -> Arc<Self> {
        let in_order = fields
            .iter()
            .map(|field| Value::from(field.name.as_str()))
            .collect();
        Arc::new(Self {
            in_order,
            places: fields
                .iter()
                .map(|field| field.name.clone())
                .zip(0..)
                .collect(),
        })
    }
}

/// One row's fields, as a map.
#[derive(Debug)]
pub struct Record {
    pub names: Arc<Names>,
    pub cells: Box<[Value]>,
}

impl Object for Record {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.get_value_by_str(key.as_str()?)
    }

    fn get_value_by_str(self: &Arc<Self>, key: &str) -> Option<Value> {
        self.names
            .places
            .get(key)
            .map(|&place| self.cells[place].clone())
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Values(self.names.in_order.clone())
    }

    fn enumerator_len(self: &Arc<Self>) -> Option<usize> {
        Some(self.cells.len())
    }
}
