//! A PDF to take away. It comes from an ordinary build, so it has the same bytes.

use punchboard_engine::pipeline;
use serde::Deserialize;

use crate::project::Project;

/// What the page asks for.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Download {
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

impl Download {
    /// The PDF, or why there is none.
    pub fn build(self, mut project: Project) -> Result<Vec<u8>, String> {
        if !self.only.is_empty() {
            project.options.only = self.only;
        }
        let report = project
            .build_in_memory()
            .map_err(|wrong| wrong.to_string())?;
        if !report.is_ok() {
            let problems = report.diagnostics();
            let first = problems
                .iter()
                .find(|problem| problem.is_error())
                .or(problems.first());
            return Err(first.map(ToString::to_string).unwrap_or_default());
        }
        let name = match self.file {
            File::Kit => pipeline::KIT,
            File::Rules => pipeline::RULES,
        };
        report
            .bytes(name)
            .map(Vec::from)
            .ok_or_else(|| format!("this game has no {name}"))
    }
}
