//! Reads the table of keywords, and reports the rows that cannot work.

use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics, Span, choose};
use rustc_hash::FxHashMap;

use super::pattern::Pattern;
use super::reminder::Reminder;
use super::{Form, Keyword, Keywords};
use crate::markdown::{Style, is_icon_name, parse};
use crate::table::Table;

/// The columns that mean something in the table of keywords.
const COLUMNS: [&str; 8] = [
    "name", "forms", "reminder", "glossary", "style", "colour", "color", "icon",
];

/// A word of the `style` column.
#[derive(Clone, Copy)]
enum StyleWord {
    Bold,
    Italic,
    Underline,
    Plain,
    Icon,
}

const STYLE_WORDS: [(&str, StyleWord); 5] = [
    ("bold", StyleWord::Bold),
    ("italic", StyleWord::Italic),
    ("underline", StyleWord::Underline),
    ("plain", StyleWord::Plain),
    ("icon", StyleWord::Icon),
];

impl Keywords {
    /// The keywords of the rows that can be read.
    pub fn read(table: &Table, problems: &mut Diagnostics) -> Self {
        warn_of_misspelt_columns(table, problems);
        let mut keywords = Self::default();
        let (mut spans, mut lines_of_forms) = (Vec::new(), FxHashMap::default());
        for record in table.rows() {
            let row = Row {
                key: &record.id,
                span: &record.span,
                cell: &|column| {
                    let text = record.field(column).map(crate::printed)?;
                    Some(text).filter(|text| !text.is_empty())
                },
                key_column: &table.key_column,
            };
            let Some((keyword, forms)) = problems.ok(row.keyword()) else {
                continue;
            };
            for form in &forms {
                let spelling = form.filled(&unnamed_values(form));
                let line = *lines_of_forms
                    .entry(spelling.clone())
                    .or_insert(row.span.line);
                if line != row.span.line {
                    problems.push(row.error(
                        format!("`{spelling}` is also a keyword in row {line}"),
                        "give each keyword a name and forms of its own",
                    ));
                }
            }
            keywords.add(keyword, forms);
            spans.push(record.span.clone());
        }
        keywords.check_explanations(&spans, problems);
        keywords
    }

    /// Adds a keyword. The first of its forms is its name.
    fn add(&mut self, keyword: Keyword, forms: Vec<Pattern>) {
        for (place, full) in forms.into_iter().enumerate() {
            let bare = full.without_last_parameter();
            for pattern in std::iter::once(full).chain(bare) {
                let forms = self.forms_by_initial.entry(pattern.initial()).or_default();
                let is_name = place == 0;
                let is_bare = pattern.parameters().count() < keyword.name.parameters().count();
                let form = Form {
                    keyword: self.keywords.len(),
                    pattern,
                    is_name,
                };
                // A row of its own for `Scry` comes before the short form of `Scry {n}`.
                forms.insert(if is_bare { forms.len() } else { 0 }, form);
            }
        }
        self.keywords.push(keyword);
    }

    /// Warns of each `[[…]]` in a reminder or in the glossary that is no keyword.
    fn check_explanations(&self, spans: &[Span], problems: &mut Diagnostics) {
        for (keyword, span) in self.keywords.iter().zip(spans) {
            let explanations = keyword.reminder.iter().chain(&keyword.definition);
            for markdown in explanations.filter_map(|text| text.filled(&keyword.placeholders())) {
                let unknown = self.apply(parse(&markdown).tokens, false).unknown;
                problems.extend(unknown.iter().map(|unknown| unknown.warning(span)));
            }
        }
    }
}

/// Values that make two forms print alike if they differ only in their parameters' names.
fn unnamed_values(form: &Pattern) -> Vec<(String, String)> {
    let names = form.parameters();
    names.map(|name| (name.into(), "…".into())).collect()
}

fn warn_of_misspelt_columns(table: &Table, problems: &mut Diagnostics) {
    let has = |column: &str| table.column_names().any(|name| name == column);
    for column in table.column_names().filter(|name| !COLUMNS.contains(name)) {
        let is_close = |known: &&str| {
            strsim::damerau_levenshtein(column, known) == 1 || *column == format!("{known}_text")
        };
        if let Some(meant) = COLUMNS.into_iter().find(is_close).filter(|name| !has(name))
            && column != table.key_column
        {
            problems.push(Diagnostic::warning(
                Code::UnknownKey,
                &table.span,
                format!("the column `{column}` has no effect on the keywords"),
                format!("did you mean `{meant}`?"),
            ));
        }
    }
}

/// One row of the table.
struct Row<'a> {
    key: &'a str,
    span: &'a Span,
    /// The text in a column, unless it is empty.
    cell: &'a dyn Fn(&str) -> Option<String>,
    key_column: &'a str,
}

impl Row<'_> {
    fn error(&self, fault: String, hint: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Code::BadValue, self.span, fault, hint)
    }

    /// The keyword, and all its forms with its name first.
    fn keyword(&self) -> Result<(Keyword, Vec<Pattern>), Diagnostic> {
        let written = (self.cell)("name").or_else(|| (self.cell)(self.key_column));
        let name = self.pattern(&written.unwrap_or_default())?;
        let icon = self.icon()?;
        let (styles, is_icon_only) = self.styles()?;
        if is_icon_only && icon.is_none() {
            return Err(self.error(
                format!("`{}` has the style `icon`, but no icon", name.words()),
                "name a picture of the folder icons/ in the column `icon`",
            ));
        }
        let forms = self.forms(&name)?;
        let keyword = Keyword {
            key: Pattern::parse(self.key).map_or(self.key.into(), |key| key.words()),
            reminder: self.explanation("reminder", &name)?,
            definition: self.explanation("glossary", &name)?,
            name,
            styles,
            icon,
            is_icon_only,
        };
        Ok((keyword, forms))
    }

    fn pattern(&self, written: &str) -> Result<Pattern, Diagnostic> {
        Pattern::parse(written).map_err(|fault| {
            let hint = "write a keyword as `Flying`, or with a parameter as `Scry {n}`";
            self.error(format!("the keyword `{written}` {fault}"), hint)
        })
    }

    fn forms(&self, name: &Pattern) -> Result<Vec<Pattern>, Diagnostic> {
        let mut forms = vec![name.clone()];
        let cell = (self.cell)("forms").unwrap_or_default();
        let listed = cell.split([',', ';', '\n', '、']).map(str::trim);
        for written in listed.filter(|written| !written.is_empty()) {
            let form = self.pattern(written)?;
            let is_foreign = |used: &&str| !name.parameters().any(|known| known == *used);
            if let Some(used) = form.parameters().find(is_foreign) {
                return Err(self.error(
                    format!("the form `{written}` has `{{{used}}}`, which the name lacks"),
                    "give the name and its forms the same parameters",
                ));
            }
            forms.push(form);
        }
        Ok(forms)
    }

    fn explanation(&self, column: &str, name: &Pattern) -> Result<Option<Reminder>, Diagnostic> {
        let Some(written) = (self.cell)(column) else {
            return Ok(None);
        };
        let text = without_parentheses(&written);
        let reminder = Reminder::parse(text, name).map_err(|(fault, hint)| {
            self.error(format!("the {column} of `{}` {fault}", name.words()), hint)
        })?;
        Ok(Some(reminder))
    }

    fn icon(&self) -> Result<Option<String>, Diagnostic> {
        let Some(written) = (self.cell)("icon") else {
            return Ok(None);
        };
        let name = written.trim_matches(':');
        if is_icon_name(name) {
            return Ok(Some(format!(":{name}:")));
        }
        if written.contains('.') {
            return Ok(Some(written));
        }
        Err(self.error(
            format!("`{written}` is not an icon"),
            "write `wood` for icons/wood.svg, or a picture's path",
        ))
    }

    /// The keyword's styles, and whether its icon replaces it.
    fn styles(&self) -> Result<(Vec<Style>, bool), Diagnostic> {
        let (mut styles, mut is_icon_only) = (Vec::new(), false);
        let written = (self.cell)("style").unwrap_or("bold".into()).to_lowercase();
        for word in written.split([' ', ',']).filter(|word| !word.is_empty()) {
            let hint = "write one or more of bold, italic, underline, plain and icon";
            match choose(word, "a style", &STYLE_WORDS).map_err(|fault| self.error(fault, hint))? {
                StyleWord::Bold => styles.push(Style::Bold),
                StyleWord::Italic => styles.push(Style::Italic),
                StyleWord::Underline => styles.push(Style::Underline),
                StyleWord::Icon => is_icon_only = true,
                StyleWord::Plain => {}
            }
        }
        if let Some(colour) = (self.cell)("colour").or_else(|| (self.cell)("color")) {
            styles.push(Style::colour(&colour).ok_or_else(|| {
                let hint = "write one as #c33, #cc3333 or crimson";
                self.error(format!("`{colour}` is not a colour"), hint)
            })?);
        }
        Ok((styles, is_icon_only))
    }
}

/// A reminder gets its parentheses when it prints, so those that were typed round it are dropped.
fn without_parentheses(text: &str) -> &str {
    let inside = text
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'));
    inside
        .filter(|inside| !inside.contains(')'))
        .unwrap_or(text)
}
