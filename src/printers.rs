//! Printers' settings, kept by name in the user's configuration folder.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{env, fs};

use punchboard_base::files::is_litter;
use punchboard_base::files::text::decode;
use punchboard_impose::PrintChoices;

const FORMAT: i64 = 1;

/// The settings saved under a name.
pub fn load(name: &str) -> Result<PrintChoices, String> {
    let path = file(name)?;
    let bytes = fs::read(&path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => format!(
            "no printer is saved as `{name}`{}; save it with `punchboard calibrate --save {name}`",
            others(&path)
        ),
        _ => format!("cannot read {}: {error}", path.display()),
    })?;
    let text = decode(&bytes, None).map_err(|error| error.message(path.display()))?;
    read(&text).map_err(|fault| {
        format!(
            "{}: {}; mend the file, or save the printer again",
            path.display(),
            fault.trim_end()
        )
    })
}

/// Saves settings under a name, and says where.
#[cfg(feature = "cli")]
pub fn save(name: &str, choices: &PrintChoices) -> Result<PathBuf, String> {
    /// What every printer has. The other settings are saved only if they were chosen.
    const ALWAYS: [&str; 4] = ["paper", "margin", "sides", "back_offset"];
    let path = file(name)?;
    let is_saved =
        |key: &str| ALWAYS.contains(&key) || choices.iter().any(|(chosen, _)| chosen == key);
    let mut saved = toml::Table::from_iter([("format".to_owned(), FORMAT.into())]);
    let values = choices
        .print()
        .values()
        .into_iter()
        .filter(|(key, _)| is_saved(key));
    saved.extend(values.map(|(key, value)| (key.to_owned(), value.into())));
    let text = saved.to_string();
    replace(&path, &text).map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    Ok(path)
}

/// Reads a file whose values are written as their flags are.
fn read(text: &str) -> Result<PrintChoices, String> {
    let table: toml::Table = text
        .parse()
        .map_err(|error: toml::de::Error| error.to_string())?;
    if table.get("format").and_then(toml::Value::as_integer) != Some(FORMAT) {
        return Err(format!(
            "this Punchboard reads only printers with `format = {FORMAT}`"
        ));
    }
    let mut choices = PrintChoices::default();
    for (key, value) in table.iter().filter(|(key, _)| *key != "format") {
        let value = value
            .as_str()
            .map_or_else(|| value.to_string(), str::to_owned);
        choices
            .set(key, &value)
            .map_err(|why| format!("`{key}`: {why}"))?;
    }
    Ok(choices)
}

#[cfg(feature = "cli")]
fn replace(path: &Path, text: &str) -> std::io::Result<()> {
    use std::io::Write;

    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(text.as_bytes())?;
    draft
        .persist(path)
        .map(drop)
        .map_err(|failure| failure.error)
}

/// The names of the printers that lie beside a missing one, as an aside.
fn others(missing: &Path) -> String {
    let files = missing
        .parent()
        .and_then(|folder| fs::read_dir(folder).ok())
        .into_iter()
        .flatten()
        .flatten();
    let mut names: Vec<_> = files
        .filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".toml")?.to_owned()))
        .filter(|name| !is_litter(name))
        .collect();
    names.sort();
    if names.is_empty() {
        String::new()
    } else {
        format!(" (saved: {})", names.join(", "))
    }
}

fn file(name: &str) -> Result<PathBuf, String> {
    if name.is_empty()
        || !name
            .chars()
            .all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'))
    {
        return Err(format!(
            "`{name}` cannot name a printer; use letters, digits, `-` and `_`"
        ));
    }
    let folder = |variable| {
        env::var_os(variable)
            .map(PathBuf::from)
            .filter(|path| path.is_absolute())
    };
    let config = folder("XDG_CONFIG_HOME")
        .or_else(|| folder("APPDATA"))
        .or_else(|| Some(env::home_dir()?.join(".config")))
        .ok_or("there is no folder to keep printers in; set XDG_CONFIG_HOME")?;
    Ok(config
        .join("punchboard")
        .join("printers")
        .join(format!("{name}.toml")))
}
