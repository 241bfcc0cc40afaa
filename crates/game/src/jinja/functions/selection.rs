//! Which items the arguments of `count`, `sum`, `chance`, `items` and `size` select.

use std::sync::Arc;

use minijinja::value::Kwargs;
use minijinja::{Error, State, Value, tests};
use punchboard_base::diagnostic::suggest;
use rustc_hash::FxHashSet;

use super::mismatches;
use crate::item_table::{FieldNames, ItemGroup, ItemRow, ItemTable, match_key};
use crate::jinja::operators::{defined, is_list};
use crate::jinja::{INLINE, bounds, depth, warnings};
use crate::value::{carry, fault, nowhere, past_limit, try_text};

/// The argument that holds a condition, unless the items have a field of that name.
const WHERE: &str = "where";
/// The name by which a condition knows how many others it lies inside.
const NESTING: &str = "_conditions";
const MOST_NESTING: usize = 8;
/// The steps that compiling a condition counts as, besides one for each of its bytes.
const COMPILING_STEPS: u64 = 50;

/// The place of a field. A component without items is taken to have every field.
pub fn column(table: &ItemTable, field: &str) -> Result<usize, Error> {
    if let Some(column) = table.columns.find(field) {
        return Ok(column);
    }
    if table.records().is_empty() {
        return Ok(FieldNames::ID);
    }
    let hint = suggest(field, table.columns.names()).unwrap_or("check the field's name".into());
    Err(fault(
        format!("no item of {} has a field `{field}`", table.id),
        hint,
    ))
}

/// The items that meet all the named arguments but the function's `own`.
pub fn select(
    state: &mut State,
    table: &ItemTable,
    arguments: &Kwargs,
    own: &[&str],
) -> Result<Arc<ItemGroup>, Error> {
    let (mut single, mut lists, mut condition) = (Vec::new(), Vec::new(), None);
    for field in arguments.args().filter(|name| !own.contains(name)) {
        let value = defined(state, arguments.peek(field)?)?.clone();
        bounds::charge_pass(state, &value)?;
        if field == WHERE && table.columns.find(WHERE).is_none() {
            condition = Some(value);
        } else if is_list(&value) {
            lists.push((column(table, field)?, value));
        } else {
            single.push((column(table, field)?, value));
        }
    }
    single.sort_by_key(|(column, _)| *column);
    let mut group = matching(state, table, &single)?;
    if group.records.is_empty() {
        for (column, value) in &single {
            warn_if_unknown(state, table, *column, value)?;
        }
    }
    for (column, list) in &lists {
        group = with_any_of(state, table, &group, *column, list)?;
    }
    match condition {
        Some(condition) => meeting(state, &group, &condition),
        None => Ok(group),
    }
}

fn matching(
    state: &State,
    table: &ItemTable,
    wanted: &[(usize, Value)],
) -> Result<Arc<ItemGroup>, Error> {
    let (group, looked_at) = table.matching(wanted);
    state.consume_fuel(looked_at as u64 / 4)?;
    Ok(group)
}

/// Warns about a value that no item has, if it looks like a mistake.
fn warn_if_unknown(
    state: &mut State,
    table: &ItemTable,
    column: usize,
    value: &Value,
) -> Result<(), Error> {
    let holders = matching(state, table, &[(column, value.clone())])?;
    if holders.records.is_empty()
        && let Some(warning) = mismatches::explain(table, column, value)
    {
        warnings::add(state, warning);
    }
    Ok(())
}

/// The items whose field is any of a list's values. A field that is a list itself, such as
/// `exits`, must be that whole list, or one of the lists inside it.
fn with_any_of(
    state: &mut State,
    table: &ItemTable,
    group: &ItemGroup,
    column: usize,
    list: &Value,
) -> Result<Arc<ItemGroup>, Error> {
    let mut whole_lists = FxHashSet::from_iter([try_text(list)?]);
    let (mut texts, mut numbers) = (FxHashSet::default(), FxHashSet::default());
    let holds_lists = table.summary(column).has_lists;
    let mut cache_key = format!("{column}\0");
    for value in list.try_iter()? {
        state.consume_fuel(1)?;
        let as_text = value.as_str().is_some() || is_list(&value);
        let key = match_key(Some(&value), as_text);
        cache_key += &format!("{} {key}\0", value.kind());
        match as_text {
            true if is_list(&value) => whole_lists.insert(key),
            true => texts.insert(key),
            false => numbers.insert(key),
        };
        if !holds_lists {
            warn_if_unknown(state, table, column, &value)?;
        }
    }
    let is_wanted = |item: &&Arc<ItemRow>| {
        let field = item.cell(column);
        let printed = match_key(field, true);
        if field.is_some_and(is_list) {
            return whole_lists.contains(&printed);
        }
        texts.contains(&printed)
            || (!printed.is_empty() && whole_lists.contains(&printed))
            || numbers.contains(&match_key(field, false))
    };
    group.subset(cache_key, || {
        state.consume_fuel(group.records.len() as u64 / 4)?;
        Ok(group.records.iter().filter(is_wanted).cloned().collect())
    })
}

/// The items for which an expression is true. It sees `item`, and the names that its caller sees.
fn meeting(
    state: &mut State,
    group: &ItemGroup,
    condition: &Value,
) -> Result<Arc<ItemGroup>, Error> {
    let Some(condition) = condition.as_str() else {
        return Err(fault(
            "`where` takes a condition in quotes",
            "write it as in where=\"item.cost <= 2\"",
        ));
    };
    state.consume_fuel(COMPILING_STEPS + condition.len() as u64)?;
    let names = callers_names(state, condition)?;
    // A condition that reads only the item and the globals selects the same items every time.
    if names.is_empty() {
        let cache_key = format!("{WHERE} {condition}");
        return group.subset(cache_key, || run(state, group, condition, names));
    }
    Ok(Arc::new(ItemGroup::new(run(
        state, group, condition, names,
    )?)))
}

/// The names that a condition takes from its caller, with their values.
fn callers_names(state: &State, condition: &str) -> Result<Vec<(String, Value)>, Error> {
    depth::check(&format!("{{{{ {condition} }}}}"), |_| nowhere()).map_err(carry)?;
    let env = state.env();
    let expression = env.compile_expression_owned(condition.to_owned());
    let expression = expression.map_err(|error| {
        fault(
            format!(
                "`where` is not a valid expression: {}",
                error.detail().unwrap_or_default()
            ),
            "write one expression without `{{ }}`, as in where=\"item.cost <= 2\"",
        )
    })?;
    let mut names = Vec::new();
    for name in expression.undeclared_variables(false) {
        let Some(value) = state.lookup(&name).filter(|_| name != "item") else {
            continue;
        };
        let is_global =
            |(known, global): (&str, Value)| known == name && tests::is_sameas(&global, &value);
        if !env.globals().any(is_global) {
            names.push((name, value));
        }
    }
    Ok(names)
}

fn run(
    state: &mut State,
    group: &ItemGroup,
    condition: &str,
    mut names: Vec<(String, Value)>,
) -> Result<Vec<Arc<ItemRow>>, Error> {
    let nesting = state.lookup(NESTING).and_then(|count| count.as_usize());
    let nesting = nesting.unwrap_or(0) + 1;
    if nesting > MOST_NESTING {
        return Err(past_limit(format!(
            "conditions lie more than {MOST_NESTING} deep inside each other"
        )));
    }
    names.push((NESTING.into(), nesting.into()));
    names.push((
        "_items".into(),
        group.records.iter().map(ItemRow::value).collect(),
    ));
    let source = format!(
        "{INLINE}{{% for item in _items %}}{{% if ({condition}) %}}y{{% else %}}n{{% endif %}}{{% endfor %}}"
    );
    let template = state.env().get_template(&source)?;
    let verdicts = template
        .render_captured(Value::from_pairs(names))
        .map_err(|error| in_condition(&error, group))?;
    state.consume_fuel(verdicts.state().fuel_levels().map_or(0, |(used, _)| used))?;
    warnings::adopt(state, &source);
    let items = group.records.iter().zip(verdicts.output().bytes());
    let selected = items.filter(|(_, verdict)| *verdict == b'y');
    Ok(selected.map(|(item, _)| item.clone()).collect())
}

/// A condition's error, made anew so that it points at the call.
fn in_condition(error: &Error, group: &ItemGroup) -> Error {
    let source = std::error::Error::source(error);
    if let Some(diagnostic) = source.and_then(|source| source.downcast_ref()) {
        return carry(punchboard_base::diagnostic::Diagnostic::clone(diagnostic));
    }
    let detail = error.detail().unwrap_or_default();
    let undefined = detail
        .strip_prefix('`')
        .and_then(|rest| rest.split_once("` is undefined"));
    let (Some((path, _)), Some(item)) = (undefined, group.records.first()) else {
        return Error::new(error.kind(), format!("{detail}, in `where`"));
    };
    let hint = match path.strip_prefix("item.") {
        Some(field) => suggest(field, item.columns.names()),
        None => item
            .columns
            .find(path)
            .map(|_| format!("did you mean `item.{path}`?")),
    };
    fault(
        format!("`{path}` is undefined in `where`"),
        hint.unwrap_or("check its spelling".into()),
    )
}
