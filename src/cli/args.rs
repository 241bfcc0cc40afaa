//! The flags that several commands share.

use std::path::{Path, PathBuf};

use punchboard_base::units::Size;
use punchboard_engine::job::Options;
use punchboard_engine::output::file_name;
use punchboard_game::{Edition, Game, Ink};

use super::choice::one_of;
use super::print::PrintArgs;
use crate::project::Project;
use crate::report::UsageError;

/// The game and every choice about it.
#[derive(clap::Args)]
pub struct ProjectArgs {
    /// A folder with a game.toml, a .toml file, or a built-in game's name
    #[arg(default_value = ".")]
    game: PathBuf,
    #[command(flatten)]
    edition: EditionArgs,
    /// Just these pieces; repeatable
    #[arg(long, value_name = "COMPONENT[/ITEM]")]
    only: Vec<String>,
    /// Just the items for which this is true, as in "item.cost <= 2"
    #[arg(long = "where", value_name = "EXPR")]
    condition: Option<String>,
    /// Treat warnings as errors
    #[arg(long)]
    deny_warnings: bool,
    #[command(flatten)]
    pub print: PrintArgs,
    /// The rulebook's own page size [default: the game's, or else --paper]
    #[arg(long, value_name = "PAPER", value_parser = punchboard_impose::paper, help_heading = "Rulebook")]
    rules_paper: Option<Size>,
    /// Also write rules-booklet.pdf, with two pages to a side of --paper, to fold and staple
    #[arg(long, help_heading = "Rulebook")]
    booklet: bool,
}

impl ProjectArgs {
    pub fn project(&self) -> Result<Project, UsageError> {
        let mut project = self.edition.project(&self.game);
        project.options.only.clone_from(&self.only);
        project.options.condition.clone_from(&self.condition);
        project.options.print = self.print.resolve().map_err(UsageError)?;
        project.options.rules_paper = self.rules_paper;
        project.options.booklet = self.booklet;
        project.options.deny_warnings = self.deny_warnings;
        Ok(project)
    }
}

/// The choices that change what the pieces are.
#[derive(clap::Args)]
pub struct EditionArgs {
    /// Language of the pieces and the rules [default: the game's first]
    #[arg(long, value_name = "CODE")]
    lang: Option<String>,
    /// Override a dotted key of the game file, as in vars.hand=4; repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// `low` saves ink and stays playable [default: full]
    #[arg(long, value_parser = one_of::<Ink>(&[("full", ""), ("low", "")]))]
    ink: Option<Ink>,
    /// The folder that the game may read files from [default: its own]
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
}

impl EditionArgs {
    pub fn project(&self, game: &Path) -> Project {
        self.project_like(game, &Edition::default())
    }

    /// The game in the edition `base`, but for the flags that are given.
    pub fn project_like(&self, game: &Path, base: &Edition) -> Project {
        let edition = Edition {
            lang: self.lang.clone().or_else(|| base.lang.clone()),
            set: if self.set.is_empty() {
                base.set.clone()
            } else {
                self.set.clone()
            },
            ink: self.ink.unwrap_or(base.ink),
        };
        let options = Options {
            edition,
            ..Options::default()
        };
        Project {
            root: self.root.clone(),
            options,
            ..Project::new(game)
        }
    }

    pub fn is_given(&self) -> bool {
        self.lang.is_some() || !self.set.is_empty() || self.ink.is_some() || self.root.is_some()
    }
}

/// Where files go.
#[derive(clap::Args)]
pub struct OutArgs {
    /// Where files go [default: output/<game id>]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl OutArgs {
    pub fn folder(&self, game: &Game) -> PathBuf {
        self.out
            .clone()
            .unwrap_or_else(|| Path::new("output").join(file_name(&game.about.id)))
    }
}

/// The form of the answer.
#[derive(Clone, Copy, clap::Args)]
pub struct JsonArgs {
    /// Answer with one JSON document
    #[arg(long)]
    pub json: bool,
}
