//! A file to take away. It comes from the ordinary pipeline, so it has the bytes that the commands
//! write.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use punchboard_base::files::{Bundle, Bytes};
use punchboard_engine::compare::stored::StoredKit;
use punchboard_engine::export::preset::{self, Preset};
use punchboard_engine::export::{NamedFile, Request};
use punchboard_engine::job::{Job, Options};
use punchboard_engine::output::{MemorySink, Sink, file_name};
use punchboard_engine::pipeline;
use punchboard_engine::progress::Unwatched;
use punchboard_engine::report::{Report, Stop};
use punchboard_render::pdf::press::Date;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::archive;
use crate::refusal::Refusal;
use crate::session::Session;

const PDF: &str = "application/pdf";
const ZIP: &str = "application/zip";

/// What the page asks for.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Download {
    file: File,
    /// As `--only`.
    #[serde(default)]
    only: Vec<String>,
    /// As `--where`.
    #[serde(rename = "where")]
    condition: Option<String>,
    /// The upload of the kit that `changes` are counted from.
    earlier: Option<String>,
    export: Option<ExportChoices>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum File {
    Kit,
    /// The kit's sheets with blank backs, if they have a file of their own.
    #[serde(rename = "one-sided")]
    OneSided,
    Rules,
    Booklet,
    /// A zip of all that `build` writes.
    Build,
    /// The kit of what changed since an earlier one.
    Changes,
    /// A zip of an export's files.
    Export,
    /// A zip of the game's own files.
    Game,
}

/// The flags of `export`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct ExportChoices {
    to: String,
    preset: Option<String>,
    dpi: Option<u32>,
    base_url: Option<String>,
    area: Option<String>,
    /// In seconds since 1970.
    date: Option<u64>,
}

type Written = BTreeMap<String, Vec<u8>>;

impl Download {
    /// The file's media type and content.
    pub fn make(self, session: &Session) -> Result<(&'static str, Vec<u8>), Refusal> {
        let mut options = session.options();
        if !self.only.is_empty() {
            options.only = self.only;
        }
        options.condition = self.condition.or(options.condition);
        options.booklet |= matches!(self.file, File::Booklet);
        let build = || run(session, &options, pipeline::build);
        let pdf = |mut written: Written, name: &str| {
            let missing = || Refusal::failed(format!("there is no {name} with these settings"));
            Ok((PDF, written.remove(name).ok_or_else(missing)?))
        };
        match self.file {
            File::Kit => pdf(build()?, pipeline::KIT),
            File::OneSided => pdf(build()?, &pipeline::one_sided_name(pipeline::KIT)),
            File::Rules => pdf(build()?, pipeline::RULES),
            File::Booklet => pdf(build()?, pipeline::BOOKLET),
            File::Build => zipped(&build()?),
            File::Changes => {
                // The answer is one file.
                let mut options = options.clone();
                options
                    .print
                    .set("one_sided_file", "false")
                    .map_err(Refusal::wrong)?;
                let earlier = self.earlier.ok_or(Refusal::wrong("name an earlier kit"))?;
                let written = changes(session, &options, &session.uploads.take(&earlier)?)?;
                // With no change there is no file, and the answer is empty.
                Ok(pdf(written, pipeline::CHANGES).unwrap_or((PDF, Vec::new())))
            }
            File::Export => {
                let choices = self.export.ok_or(Refusal::wrong("name an export"))?;
                zipped(&export(session, options, choices)?)
            }
            File::Game => Ok((ZIP, game(session)?)),
        }
    }
}

/// The built-in presets, each with the destination that it is for.
pub fn presets(bundle: &Bundle) -> Value {
    let entry = |name: String| {
        let preset = Preset::read(&name, &preset::built_in(bundle, &name).ok()?).ok()?;
        let to = if preset.shop.is_some() { "shop" } else { "png" };
        Some(json!({ "name": name, "to": to }))
    };
    let names = preset::built_in_names(bundle).into_iter();
    names.filter_map(entry).collect()
}

/// Reads the game afresh, and runs a step of the pipeline on it.
fn run(
    session: &Session,
    options: &Options,
    step: impl FnOnce(&Job, &dyn Sink, &mut Report) -> Result<(), Stop>,
) -> Result<Written, Refusal> {
    let source = session.open(&session.choices());
    let source = source.ok_or(Refusal::wrong("choose a game first"))??;
    let (sink, mut report) = (MemorySink::default(), Report::default());
    let outcome = Job::open(&source, options, Arc::new(Unwatched), &mut report)
        .and_then(|job| step(&job, &sink, &mut report));
    report.note_outcome(outcome).map_err(Refusal::failed)?;
    let problems = report.diagnostics();
    let first = problems.iter().find(|problem| problem.is_error());
    match first.or(problems.first()).filter(|_| !report.is_ok()) {
        Some(problem) => Err(problem.clone().into()),
        None => Ok(sink.into_files()),
    }
}

fn changes(session: &Session, options: &Options, earlier: &[u8]) -> Result<Written, Refusal> {
    run(session, options, |job, sink, report| {
        let base = StoredKit::read(earlier, Path::new("the earlier kit"))?;
        pipeline::reprint(job, base, sink, report).map(drop)
    })
}

fn export(
    session: &Session,
    mut options: Options,
    choices: ExportChoices,
) -> Result<Written, Refusal> {
    let (bundle, to) = (session.home.bundle(), choices.to.parse());
    let mut request = Request::new(to.map_err(Refusal::wrong)?);
    if let Some(name) = choices.preset {
        let bytes = preset::built_in(&bundle, &name).map_err(Refusal::wrong)?;
        request.preset = Some(NamedFile { name, bytes });
    }
    (request.dpi, request.base_url) = (choices.dpi, choices.base_url);
    request.area = choices
        .area
        .map(|area| area.parse())
        .transpose()
        .map_err(Refusal::wrong)?;
    request.date = choices.date.and_then(Date::from_unix).unwrap_or_default();
    // The page's print settings are for the kit. An export takes only those that it has use for.
    options.print.retain(|key| request.to.uses(key));
    let exporter = request.exporter(&bundle, &options.print);
    let exporter = exporter.map_err(Refusal::failed)?;
    run(session, &options, |job, sink, report| {
        pipeline::export(job, &exporter, sink, report)
    })
}

fn zipped(written: &Written) -> Result<(&'static str, Vec<u8>), Refusal> {
    let files = written.iter().map(|(name, bytes)| (name.clone(), &**bytes));
    Ok((ZIP, archive::zip(files)?))
}

/// The game's files in one folder, even if the game has errors.
fn game(session: &Session) -> Result<Vec<u8>, Refusal> {
    let folder = session.home.folder().ok_or_else(Refusal::missing)?;
    let id = session.shown().map(|shown| shown.job.game.about.id.clone());
    let name = file_name(id.as_deref().unwrap_or("game"));
    let mut files: Vec<(String, Bytes)> = Vec::new();
    for (path, _) in folder.list()? {
        files.extend(folder.read(&path)?.map(|bytes| (path, bytes)));
    }
    let files = files.iter();
    archive::zip(files.map(|(path, bytes)| (format!("{name}/{path}"), &**bytes)))
}
