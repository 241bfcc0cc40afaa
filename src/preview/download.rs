//! A PDF to take away. It comes from an ordinary build, so it has the same bytes.

use serde::Deserialize;

use crate::project::Project;

/// What the page asks for.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    file: File,
    /// As `--only`.
    #[serde(default)]
    only: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum File {
    Kit,
    Rules,
}

impl Order {
    /// The PDF, or why there is none.
    pub fn fill(self, mut project: Project) -> Result<Vec<u8>, String> {
        if !self.only.is_empty() {
            project.only = self.only;
        }
        let folder = tempfile::tempdir().map_err(|why| format!("no temporary folder can be made: {why}"))?;
        let report = project.build(folder.path()).map_err(|wrong| wrong.to_string())?;
        if !report.is_ok() {
            let problems = report.diagnostics();
            let first = problems.iter().find(|problem| problem.is_error()).or(problems.first());
            return Err(first.map(ToString::to_string).unwrap_or_default());
        }
        let name = match self.file {
            File::Kit => "kit.pdf",
            File::Rules => "rules.pdf",
        };
        let written = report.files().iter().find(|path| path.ends_with(name));
        let written = written.ok_or_else(|| format!("this game has no {name}"))?;
        std::fs::read(written).map_err(|why| format!("{name} cannot be read back: {why}"))
    }
}
