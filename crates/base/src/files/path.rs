//! Paths as games write them, and what can be wrong with one.

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::limits;

const SLASHES: [char; 2] = ['/', '\\'];

/// Why a path gives no file.
#[derive(Debug, PartialEq)]
pub enum Refusal {
    Url,
    Outside,
    LinkOutside,
    /// There is no such file. This holds the name that was probably meant.
    Missing(Option<String>),
    NotAFile,
    TooLarge,
    Unreadable(String),
}

impl Refusal {
    pub fn explain(self, path: &str, span: &Span) -> Diagnostic {
        const MOVE_IT: &str =
            "copy the file into the game's folder, or name a wider folder with --root";
        let (code, fault, hint) = match self {
            Self::Url => (
                Code::OutsideRoot,
                "is a URL, and games read only files",
                "save it in the game's folder, and give its path from there",
            ),
            Self::Outside => (
                Code::OutsideRoot,
                "is outside the folder that the game may read",
                MOVE_IT,
            ),
            Self::LinkOutside => (
                Code::OutsideRoot,
                "is a link that is broken, or leads out of the folder that the game may read",
                MOVE_IT,
            ),
            Self::Missing(None) => (
                Code::MissingFile,
                "does not exist",
                "check the name; paths start from the game file",
            ),
            Self::Missing(Some(near)) => (
                Code::MissingFile,
                "does not exist",
                &*format!("did you mean `{near}`?"),
            ),
            Self::NotAFile => (
                Code::MissingFile,
                "is a folder or a device",
                "name an ordinary file",
            ),
            Self::TooLarge => (
                Code::Limit,
                &*format!(
                    "is larger than the limit of {} MB",
                    limits::FILE_BYTES / 1_000_000
                ),
                "make the file smaller, or split it",
            ),
            Self::Unreadable(why) => (
                Code::MissingFile,
                &*format!("cannot be read: {why}"),
                "check the file's permissions",
            ),
        };
        Diagnostic::error(code, span, format!("`{path}` {fault}"), hint)
    }
}

/// A path with every `.` and inner `..` worked out.
#[derive(Debug, PartialEq)]
pub struct Steps<'a> {
    pub absolute: bool,
    /// How many `..` the path starts with.
    pub up: usize,
    pub names: Vec<&'a str>,
}

impl<'a> Steps<'a> {
    /// Reads a path with either kind of slash.
    pub fn parse(path: &'a str) -> Result<Self, Refusal> {
        check_is_local(path)?;
        let mut steps = Self {
            absolute: path.starts_with(SLASHES),
            up: 0,
            names: Vec::new(),
        };
        for name in path.split(SLASHES) {
            match name {
                "" | "." => {}
                ".." if steps.names.is_empty() => steps.up += 1,
                ".." => drop(steps.names.pop()),
                name => steps.names.push(name),
            }
        }
        Ok(steps)
    }
}

/// Refuses a URL, a network path and a path with a drive letter.
fn check_is_local(path: &str) -> Result<(), Refusal> {
    if path.starts_with("//") || path.starts_with(r"\\") {
        return Err(Refusal::Url);
    }
    let Some((scheme, rest)) = path.trim_start().split_once(':') else {
        return Ok(());
    };
    let is_scheme_character = |c: char| c.is_ascii_alphanumeric() || c == '+' || c == '-';
    if !scheme.chars().all(is_scheme_character) {
        return Ok(());
    }
    if scheme.len() == 1 {
        return Err(Refusal::Outside);
    }
    if rest.starts_with(SLASHES) || scheme.eq_ignore_ascii_case("file") {
        return Err(Refusal::Url);
    }
    Ok(())
}

/// The path of a file in a folder.
pub fn join(folder: &str, name: &str) -> String {
    match folder.trim_end_matches(['/', '\\']) {
        "" | "." => name.into(),
        folder => format!("{folder}/{name}"),
    }
}
