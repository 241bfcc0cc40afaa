//! A scratch folder to run the program in, and readers for what it writes.

mod pdf;
mod picture;
mod server;
mod words;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub use self::pdf::Pdf;
pub use self::picture::Picture;
pub use self::server::{Answer, Server};

/// The built-in games.
pub const GAMES: [&str; 4] = ["coupe-de-bois", "hiperlaberinto", "pingouins", "tetrano"];

/// The start of a game file, before its components.
pub const HEADER: &str = "format = 1\n[game]\nid = \"test\"\ntitle = \"Test\"\n";

/// An SVG template whose units are millimetres on a piece of that size.
pub fn svg(width: f64, height: f64, body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\">\n{body}\n</svg>"
    )
}

/// The page, from 1, that one of a manifest's placements lies on.
pub fn page(placement: &Value) -> usize {
    placement["page"].as_u64().unwrap() as usize
}

/// Each number lies within `tolerance` of the one expected.
#[track_caller]
pub fn assert_near(found: &[f64], expected: &[f64], tolerance: f64) {
    let near = found
        .iter()
        .zip(expected)
        .all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(
        near && found.len() == expected.len(),
        "{found:?} is not {expected:?}"
    );
}

/// Every file in a folder, at any depth.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let files = |path: PathBuf| match path.is_dir() {
        true => files_under(&path),
        false => vec![path],
    };
    paths.flat_map(files).collect()
}

/// Those of them whose names have this ending.
pub fn files_of_type(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let mut files = files_under(folder);
    files.retain(|path| path.extension().is_some_and(|own| own == ending));
    files
}

/// A temporary working folder.
pub struct WorkFolder(tempfile::TempDir);

impl WorkFolder {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A game whose id is `test`, with these tables after `[game]`, and its other files.
    pub fn game(tables: &str, files: &[(&str, &str)]) -> Self {
        let work = Self::empty();
        work.write("game.toml", format!("{HEADER}{tables}"));
        files
            .iter()
            .for_each(|(name, content)| work.write(name, content));
        work
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }

    pub fn pdf(&self, name: &str) -> Pdf {
        Pdf::new(self.read(name))
    }

    /// Changes the first `from` in a file, which must be there.
    pub fn edit(&self, name: &str, from: &str, to: &str) {
        let text = self.text(name);
        assert!(text.contains(from), "{name} has no `{from}`");
        self.write(name, text.replacen(from, to, 1));
    }

    /// The program, set to run in this folder and to keep its settings there.
    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_punchboard"));
        command.current_dir(self.0.path());
        for name in ["HOME", "XDG_CONFIG_HOME", "APPDATA"] {
            command.env(name, self.path(".home"));
        }
        command
    }

    /// Runs the program with arguments that are split at spaces.
    pub fn run(&self, line: &str) -> Run {
        self.run_args(&line.split_whitespace().collect::<Vec<_>>())
    }

    pub fn run_args(&self, args: &[&str]) -> Run {
        let output = self.command().args(args).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        let status = output.status.code().filter(|status| *status <= 2);
        Run {
            status: status.unwrap_or_else(|| panic!("{args:?} crashed: {stderr}")),
            stdout,
            stderr,
        }
    }

    /// Builds into `out` with these further arguments, and gives the kit and the manifest's
    /// placements.
    pub fn build(&self, args: &str) -> (Pdf, Vec<Value>) {
        self.run(&format!("build --out out {args}")).ok();
        (
            self.pdf("out/kit.pdf"),
            self.json("out/manifest.json")["placements"]
                .as_array()
                .unwrap()
                .clone(),
        )
    }
}

/// A finished run of the program.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self.status, 0, "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    /// The diagnostics of a `--json` run.
    #[track_caller]
    pub fn diagnostics(&self) -> Vec<Value> {
        self.json()["diagnostics"].as_array().unwrap().clone()
    }

    /// The messages of a `--json` run that must have failed, one to a line.
    #[track_caller]
    pub fn complaints(&self) -> String {
        assert_eq!(self.status, 1, "{self:?}");
        self.diagnostics()
            .iter()
            .map(|problem| format!("{}\n", problem["message"].as_str().unwrap()))
            .collect()
    }

    /// The codes of the diagnostics, in order.
    #[track_caller]
    pub fn codes(&self) -> Vec<String> {
        self.diagnostics()
            .iter()
            .map(|problem| problem["code"].as_str().unwrap().to_owned())
            .collect()
    }
}
