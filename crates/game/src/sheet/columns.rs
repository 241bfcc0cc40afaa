//! What each column of a sheet means.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{Enumerator, Object};
use punchboard_base::diagnostic::{Code, Diagnostic, Span, did_you_mean};
use rustc_hash::FxHashMap;

use super::count::{COUNT_NAMES, is_count_name};
use super::grid::{Line, letters};
use super::header::field_name;
use super::{ColumnChoice, Options, Purpose};

/// The columns that give one field.
pub struct Field {
    pub name: String,
    /// The first of these that is filled gives the value.
    pub columns: Vec<usize>,
    /// Whether the field has translations, and the chosen language needs one.
    pub needs_translation: bool,
    /// The column in the chosen language.
    pub translation: Option<usize>,
    /// Whether a cell is split into a list.
    pub is_list: bool,
}

impl Field {
    pub fn value<'a>(&self, line: &'a Line) -> Option<&'a Value> {
        self.columns.iter().find_map(|&column| line.get(column))
    }
}

/// The meaning of a sheet's columns.
pub struct Columns {
    pub id: Option<usize>,
    pub count: Option<usize>,
    pub fields: Vec<Field>,
    headings: Headings,
}

impl Columns {
    pub fn read(header: &Line, span: &Span, options: &Options) -> Result<Self, Diagnostic> {
        let headings = Headings::read(header, span)?;
        let (mut id, mut count) = (None, None);
        let mut not_fields = Vec::new();
        if options.purpose == Purpose::Items {
            id = match &options.id_column {
                ColumnChoice::Usual => headings.column("id"),
                ColumnChoice::Named(name, span) => Some(headings.require(name, span)?),
                ColumnChoice::NoColumn => None,
            };
            count = match &options.count_column {
                ColumnChoice::Usual => headings.usual_count_column(span)?,
                ColumnChoice::Named(name, span) => Some(headings.require(name, span)?),
                ColumnChoice::NoColumn => None,
            };
            not_fields.push("count");
            if id == headings.column("id") {
                not_fields.push("id");
            }
        }

        let mut fields = Vec::<Field>::new();
        for heading in &headings.in_order {
            let name = match heading.rsplit_once('.') {
                Some((name, code)) if options.is_language(code) => name,
                _ => heading,
            };
            if !not_fields.contains(&name) && fields.iter().all(|field| field.name != name) {
                fields.push(headings.field(name, options));
            }
        }
        Ok(Self {
            id,
            count,
            fields,
            headings,
        })
    }

    /// The columns that a key means by this name: a field's in every language, or just one.
    pub fn named(&self, name: &str, span: &Span) -> Result<Vec<usize>, Diagnostic> {
        let wanted = field_name(name);
        match self.fields.iter().find(|field| field.name == wanted) {
            Some(field) => Ok(field.columns.clone()),
            None => Ok(vec![self.headings.require(name, span)?]),
        }
    }
}

/// The names in the header, as the names of fields.
struct Headings {
    in_order: Vec<String>,
    columns: FxHashMap<String, usize>,
}

impl Headings {
    fn read(header: &Line, span: &Span) -> Result<Self, Diagnostic> {
        let (mut in_order, mut columns) = (Vec::new(), FxHashMap::default());
        for (column, cell) in header.filled() {
            let name = field_name(&cell.to_string());
            if let Some(first) = columns.insert(name.clone(), column) {
                let (first, second) = (letters(first), letters(column));
                let fault = format!("columns {first} and {second} are both named `{name}`");
                let hint = "rename one; if this row is not the header, set `header_row`";
                return Err(Diagnostic::error(Code::BadValue, span, fault, hint));
            }
            in_order.push(name);
        }
        Ok(Self { in_order, columns })
    }

    fn column(&self, name: &str) -> Option<usize> {
        self.columns.get(name).copied()
    }

    /// The column that the key at `span` names.
    fn require(&self, name: &str, span: &Span) -> Result<usize, Diagnostic> {
        self.column(&field_name(name)).ok_or_else(|| {
            let fault = format!("the spreadsheet has no column `{name}`");
            let hint = did_you_mean(name, self.in_order.iter().map(String::as_str))
                .unwrap_or_else(|| "name one of the spreadsheet's columns".into());
            Diagnostic::error(Code::BadValue, span, fault, hint)
        })
    }

    /// A name with marks, such as `@count`, is the count only if no column has a plain one.
    fn usual_count_column(&self, span: &Span) -> Result<Option<usize>, Diagnostic> {
        let mut names = COUNT_NAMES.to_vec();
        names.retain(|name| self.columns.contains_key(*name));
        if names.is_empty() {
            names.extend(self.in_order.iter().map(String::as_str));
            names.retain(|name| is_count_name(name));
        }
        if let [first, second, ..] = names[..] {
            let fault = format!("both `{first}` and `{second}` could be the count");
            let hint = format!("choose one in the game file, as in count_column = \"{first}\"");
            return Err(Diagnostic::error(Code::BadValue, span, fault, hint));
        }
        Ok(names.first().and_then(|name| self.column(name)))
    }

    fn field(&self, name: &str, options: &Options) -> Field {
        let in_language = |code: &String| self.column(&format!("{name}.{}", code.to_lowercase()));
        let translation = in_language(&options.language);
        let translations: Vec<_> = options.languages.iter().filter_map(in_language).collect();
        let plain = self.column(name);
        let plain_is_chosen =
            plain.is_some() && options.languages.first() == Some(&options.language);

        let mut columns: Vec<_> = translation.into_iter().chain(plain).collect();
        // In the default language, a plain column's empty cell is meant to be empty.
        if !plain_is_chosen {
            columns.extend(&translations);
        }
        Field {
            name: name.into(),
            columns,
            needs_translation: !translations.is_empty() && !plain_is_chosen,
            translation,
            is_list: options.purpose == Purpose::Items && matches!(name, "exits" | "replaces"),
        }
    }
}

/// The names of a sheet's fields, which all of its rows share.
#[derive(Debug)]
pub struct FieldNames {
    in_order: Vec<Value>,
    indices: FxHashMap<String, usize>,
}

impl FieldNames {
    pub fn of(fields: &[Field]) -> Arc<Self> {
        let names = || fields.iter().map(|field| field.name.clone());
        Arc::new(Self {
            in_order: names().map(Value::from).collect(),
            indices: names().zip(0..).collect(),
        })
    }
}

/// One row's fields, as a map.
#[derive(Debug)]
pub struct RowFields {
    pub names: Arc<FieldNames>,
    pub cells: Box<[Value]>,
}

impl Object for RowFields {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.get_value_by_str(key.as_str()?)
    }

    fn get_value_by_str(self: &Arc<Self>, key: &str) -> Option<Value> {
        let index = *self.names.indices.get(key)?;
        Some(self.cells[index].clone())
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Values(self.names.in_order.clone())
    }

    fn enumerator_len(self: &Arc<Self>) -> Option<usize> {
        Some(self.cells.len())
    }
}
