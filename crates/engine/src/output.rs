//! Where the pipeline's files go, and how users' text stays harmless in their names and cells.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Mutex;

use punchboard_base::diagnostic::{Code, Diagnostic, Span};
use punchboard_base::digest::Digest;
use punchboard_base::parallel::lock;

/// Takes files from any thread. They count only once the step that writes them has ended well.
pub trait Sink: Sync {
    /// Adds a file. Its `name` is a relative path, with users' text passed through [`file_name`].
    fn add(
        &self,
        name: &str,
        content: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()>;

    /// The error for a file that could not be added.
    fn explain(&self, name: &str, error: &io::Error) -> Diagnostic {
        let fault = format!("cannot write {name}: {error}");
        Diagnostic::error(Code::Write, &Span::line(name, 1), fault, "try again")
    }

    /// The URL of the folder that the files will lie in, with a slash at its end; empty if there is
    /// none.
    fn address(&self) -> String {
        String::new()
    }
}

impl dyn Sink + '_ {
    /// Adds a file, and gives what `content` gives. A diagnostic inside its error comes out as it
    /// is.
    pub fn write<T>(
        &self,
        name: &str,
        content: impl FnOnce(&mut dyn Write) -> io::Result<T>,
    ) -> Result<T, Diagnostic> {
        let (mut content, mut made) = (Some(content), None);
        let added = self.add(name, &mut |out| {
            made = content.take().map(|content| content(out)).transpose()?;
            Ok(())
        });
        added.map_err(|error| {
            error
                .downcast()
                .unwrap_or_else(|error| self.explain(name, &error))
        })?;
        Ok(made.expect("a sink asks for the content of each file that it adds"))
    }
}

/// Keeps the files in memory.
#[derive(Default)]
pub struct MemorySink(Mutex<BTreeMap<String, Vec<u8>>>);

impl MemorySink {
    pub fn into_files(self) -> BTreeMap<String, Vec<u8>> {
        std::mem::take(&mut lock(&self.0))
    }
}

impl Sink for MemorySink {
    fn add(
        &self,
        name: &str,
        content: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut bytes = Vec::new();
        content(&mut bytes)?;
        lock(&self.0).insert(name.to_owned(), bytes);
        Ok(())
    }
}

/// A user's id as one harmless part of a path. Different ids give different names.
pub fn file_name(id: &str) -> String {
    avoid_device_name(escape_id(id))
}

/// Windows takes names such as `con` and `NUL.txt` for devices. A `~`, which no id keeps, makes
/// them ordinary.
pub fn avoid_device_name(mut name: String) -> String {
    let stem = name.split('.').next().unwrap_or_default().trim_end();
    let upper = stem.to_ascii_uppercase();
    let is_port_number = |rest: &str| {
        rest.parse()
            .is_ok_and(|digit: char| "0123456789¹²³".contains(digit))
    };
    let port = upper.strip_prefix("COM").or(upper.strip_prefix("LPT"));
    if ["CON", "PRN", "AUX", "NUL"].contains(&&*upper) || port.is_some_and(is_port_number) {
        name.insert(stem.len(), '~');
    }
    name
}

/// A user's id in characters that any file system takes, to be a part of a name.
pub fn escape_id(id: &str) -> String {
    const LONGEST: usize = 150;
    let mut name = String::new();
    for (at, c) in id.char_indices() {
        let inner = at > 0 && at + 1 < id.len();
        if c.is_alphanumeric() || "-_+,()'".contains(c) || (inner && ". ".contains(c)) {
            name.push(c);
        } else {
            name.extend(
                c.encode_utf8(&mut [0; 4])
                    .bytes()
                    .map(|byte| format!("%{byte:02X}")),
            );
        }
    }
    if name.is_empty() || name.len() > LONGEST {
        name.truncate(name.floor_char_boundary(LONGEST - 33));
        name = format!("{name}~{}", Digest::of(id.as_bytes()));
    }
    name
}

/// A text that no spreadsheet takes for a formula.
pub fn defused(text: &str) -> String {
    let is_formula =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_id_names_a_device() {
        let names = ["con", "Aux.1", "nul .x", "com²", "com10", "console"].map(file_name);
        assert_eq!(
            names,
            ["con~", "Aux~.1", "nul~ .x", "com²~", "com10", "console"]
        );
    }

    #[test]
    fn no_id_leaves_its_folder() {
        assert_eq!(file_name("../x"), "%2E.%2Fx");
        assert_eq!(file_name(".."), "%2E%2E");
        assert_eq!(file_name("C:\\é 1"), "C%3A%5Cé 1");
        assert_ne!(file_name(&"é".repeat(200)), file_name(&"é".repeat(201)));
        assert!(file_name(&"é".repeat(200)).len() <= 150);
    }
}
