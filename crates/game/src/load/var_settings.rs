//! The `[settings]`: the vars that players may change, and their allowed values.

use std::sync::Arc;

use punchboard_base::diagnostic::{Code, Diagnostic, suggest};

use super::Outcome;
use super::loader::Loader;
use super::setting::Setting;
use crate::document::{Entry, Node};
use crate::keys;
use crate::model::reported;
use crate::var_setting::{Choice, VarSetting};

/// The settings that can be read, or none if a var has a value that its setting refuses. All else
/// that is worked out from such a var would fail too.
pub fn read(loader: &Loader) -> Option<Vec<VarSetting>> {
    let (mut settings, mut is_refused) = (Vec::new(), false);
    let Some(table) = loader.root.get("settings") else {
        return Some(settings);
    };
    if !table.is_table() {
        loader.report(not_a_table("settings", table));
    }
    for entry in table.entries() {
        let Some((setting, var)) = loader.ok(declared(loader, entry)) else {
            continue;
        };
        if let Ok(value) = loader.shared(&var, &format!("vars.{}", entry.key))
            && let Err(fault) = setting.check(&reported(&value))
        {
            let hint = format!("give it such a value, or change [settings.{}]", entry.key);
            loader.report(Diagnostic::error(Code::BadValue, &var.span, fault, hint));
            is_refused = true;
        }
        settings.push(setting);
    }
    (!is_refused).then_some(settings)
}

fn not_a_table(name: &str, node: &Node) -> Diagnostic {
    let hint = "start each setting with [settings.NAME], where NAME is a var's";
    let fault = format!("`{name}` is not a table");
    Diagnostic::error(Code::BadValue, &node.span, fault, hint)
}

/// A setting and its var.
fn declared(loader: &Loader, entry: &Entry) -> Outcome<(VarSetting, Arc<Node>)> {
    let table = &entry.node;
    if !table.is_table() {
        return Err(not_a_table(&format!("settings.{}", entry.key), table));
    }
    let var = find_var(loader, entry)?;
    loader.check_keys(table, &keys::names(keys::SETTING));
    let text = |key| loader.option(table, key, |setting| setting.text());
    let count = |key| loader.option(table, key, |setting| setting.whole());
    let measure = |key| loader.option(table, key, number_or_length);
    let range = [measure("min")?, measure("max")?, measure("step")?];
    let takes_lengths = range.iter().flatten().any(|(_, is_length)| *is_length);
    let [min, max, step] = range.map(|measure| measure.map(|(number, _)| number));
    if step.is_some_and(|step| step <= 0.0) || min.zip(max).is_some_and(|(min, max)| min > max) {
        let fault = format!("settings.{} allows no value", entry.key);
        let hint = "give it a `step` above 0, and a `min` that is not above its `max`";
        return Err(Diagnostic::error(Code::BadValue, &entry.span, fault, hint));
    }
    let setting = VarSetting {
        path: entry.key.split('.').map(Into::into).collect(),
        label: text("label")?,
        help: text("help")?.unwrap_or_default(),
        min,
        max,
        step,
        unit: takes_lengths.then(|| "mm".into()).or(text("unit")?),
        takes_lengths,
        choices: loader
            .option(table, "choices", choices)?
            .unwrap_or_default(),
        fewest: count("fewest")?,
        most: count("most")?,
    };
    Ok((setting, var))
}

fn find_var(loader: &Loader, entry: &Entry) -> Outcome<Arc<Node>> {
    let vars = Arc::new(loader.table("vars").clone());
    entry.key.split('.').try_fold(vars, |table, name| {
        table.get(name).cloned().ok_or_else(|| {
            let names = table.entries().iter().map(|var| &*var.key);
            let hint = suggest(name, names).unwrap_or("add it to [vars] first".into());
            let fault = format!("there is no var `{}` for this setting", entry.key);
            Diagnostic::error(Code::UnknownKey, &entry.span, fault, hint)
        })
    })
}

/// A number, and whether it is a length's millimetres.
fn number_or_length(setting: &Setting) -> Outcome<(f64, bool)> {
    match setting.value.as_str() {
        Some(_) => Ok((setting.length()?.to_mm(), true)),
        None => Ok((setting.number()?, false)),
    }
}

/// A list of values, or a table of labels by value.
fn choices(setting: &Setting) -> Outcome<Vec<Choice>> {
    use serde_json::Value;
    let label = |value: &Value| value.as_str().map_or(value.to_string(), Into::into);
    let plain = |value: Value| Choice {
        label: label(&value),
        value,
    };
    let labelled = |(value, name): (String, Value)| Choice {
        value: value.into(),
        label: label(&name),
    };
    match reported(&setting.value) {
        Value::Array(values) => Ok(values.into_iter().map(plain).collect()),
        Value::Object(labels) => Ok(labels.into_iter().map(labelled).collect()),
        _ => Err(setting.is_not("a list or a table", r#"write it as ["snow", "aurora"]"#)),
    }
}
