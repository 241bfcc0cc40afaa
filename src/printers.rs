//! Printers' settings, kept by name in the user's configuration folder.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{env, fs};

use punchboard_base::files::is_litter;
use punchboard_base::files::text::decode;
use punchboard_impose::{Print, Sides};
use serde::{Deserialize, Serialize};

const FORMAT: i64 = 1;

/// One printer's file, whose values are written as their flags are.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved {
    format: i64,
    paper: String,
    margin: String,
    sides: Sides,
    back_offset: String,
}

/// The settings saved under a name.
pub fn load(name: &str) -> Result<Print, String> {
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
pub fn save(name: &str, print: &Print) -> Result<PathBuf, String> {
    let path = file(name)?;
    let [w, h, margin, x, y] = [
        print.paper.w,
        print.paper.h,
        print.margin,
        print.back_offset.x,
        print.back_offset.y,
    ]
    .map(|length| length.rounded_mm());
    let saved = Saved {
        format: FORMAT,
        paper: format!("{w}x{h}mm"),
        margin: format!("{margin}mm"),
        sides: print.sides,
        back_offset: format!("{x}mm,{y}mm"),
    };
    let text = toml::to_string(&saved).map_err(|error| error.to_string())?;
    replace(&path, &text).map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    Ok(path)
}

fn read(text: &str) -> Result<Print, String> {
    let table: toml::Table = text
        .parse()
        .map_err(|error: toml::de::Error| error.to_string())?;
    if table.get("format").and_then(toml::Value::as_integer) != Some(FORMAT) {
        return Err(format!(
            "this Punchboard reads only printers with `format = {FORMAT}`"
        ));
    }
    let saved: Saved = toml::from_str(text).map_err(|error| error.to_string())?;
    Ok(Print {
        paper: punchboard_impose::paper(&saved.paper)?,
        margin: saved.margin.parse()?,
        sides: saved.sides,
        back_offset: punchboard_impose::offset(&saved.back_offset)?,
        ..Print::default()
    })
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
