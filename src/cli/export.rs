//! `punchboard export`.

use std::path::{Path, PathBuf};

use punchboard_base::diagnostic::counted;
use punchboard_base::units::Size;
use punchboard_engine::export::{Destination, NamedFile, Request, preset};
use punchboard_engine::job::Job;
use punchboard_engine::pipeline;
use punchboard_engine::report::Report;
use punchboard_render::pdf::press::Date;

use super::Outcome;
use super::args::{JsonArgs, OutArgs, ProjectArgs};
use super::choice::one_of;
use super::progress::with_progress;
use super::report::conclude;
use crate::built_in;
use crate::disk::Opened;
use crate::disk::named::read_file;
use crate::report::UsageError;
use crate::staging::{Replacement, Staging};

const DESTINATIONS: &[(&str, &str)] = &[
    ("svg", "Each face and each sheet, with text as outlines"),
    ("png", "Each face as a picture, and a list of quantities"),
    (
        "cut",
        "Each sheet's cuts and folds, as SVG and DXF for a cutting machine",
    ),
    (
        "cricut",
        "Sheets as pictures that fit a Cricut's printable area, with their cuts",
    ),
    (
        "shop",
        "One PDF/X in CMYK for each component, and a specification for a quote",
    ),
    (
        "tts",
        "A saved object for Tabletop Simulator, and its pictures",
    ),
    (
        "screentop",
        "Sheets of faces with no gaps, and the figures to type in",
    ),
];

#[derive(clap::Args)]
pub struct Args {
    /// The destination, which is also the folder that is written under --out
    #[arg(long, value_parser = one_of::<Destination>(DESTINATIONS))]
    to: Destination,
    /// For png and shop: a name from `punchboard presets`, or a TOML file [default for shop:
    /// factory]
    #[arg(long, value_name = "NAME|FILE")]
    preset: Option<String>,
    /// For shop: the printer's CMYK profile [default: ISO Coated v2 300%]
    #[arg(long, value_name = "FILE")]
    icc: Option<PathBuf>,
    /// For tts: the web folder that you will put the pictures in [default: the local files]
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// For cricut: the most that it prints and cuts on a sheet [default: 6.75x9.25in]
    #[arg(long, value_name = "SIZE")]
    area: Option<Size>,
    #[command(flatten)]
    out: OutArgs,
    #[command(flatten)]
    form: JsonArgs,
    #[command(flatten)]
    project: ProjectArgs,
}

pub fn run(args: &Args) -> Outcome {
    let mut project = args.project.project()?;
    // Here `--dpi` is the export's resolution, and the kit that is checked keeps its pictures.
    project
        .options
        .print
        .set("dpi", "none")
        .map_err(UsageError)?;
    let request = args.request().map_err(UsageError)?;
    let exporter = request
        .exporter(&built_in::bundle(), &args.project.print.given)
        .map_err(UsageError)?;
    let mut folder = PathBuf::new();
    let work = |job: &Job, opened: &Opened, report: &mut Report| {
        folder = args.out.folder(&job.game);
        let staging = Staging::new(&folder);
        pipeline::export(job, &exporter, &staging, report)?;
        let mut inputs = opened.touched();
        inputs.extend(
            args.preset
                .iter()
                .map(PathBuf::from)
                .chain(args.icc.clone()),
        );
        let outdated = args.to.outdated_folder(job);
        let replacement = Replacement {
            outdated: outdated.as_slice(),
            inputs: &inputs,
            base: None,
        };
        Ok(staging.replace(&replacement, report)?)
    };
    let report = with_progress(|progress| project.run(progress, work))?;
    Ok(conclude(&report, args.form.json, || {
        let files = counted(report.written.len(), "file");
        format!("Wrote {files} to {}", folder.join(args.to.name()).display())
    }))
}

impl Args {
    fn request(&self) -> Result<Request, String> {
        Ok(Request {
            to: self.to,
            preset: self.preset.as_deref().map(preset_file).transpose()?,
            dpi: self.project.print.given.print().dpi,
            area: self.area,
            icc: self
                .icc
                .as_deref()
                .map(named_file)
                .transpose()
                .map_err(|fault| format!("--icc: {fault}"))?,
            base_url: self.base_url.clone(),
            date: if self.to == Destination::Shop {
                date()?
            } else {
                Date::default()
            },
        })
    }
}

/// A built-in preset by its name, or else a file.
fn preset_file(name: &str) -> Result<NamedFile, String> {
    match preset::built_in(&built_in::bundle(), name) {
        Ok(bytes) => Ok(NamedFile {
            name: name.into(),
            bytes,
        }),
        Err(unknown) if !name.contains(['.', '/', '\\']) && !Path::new(name).is_file() => {
            Err(unknown)
        }
        Err(_) => named_file(Path::new(name)),
    }
}

fn named_file(path: &Path) -> Result<NamedFile, String> {
    let bytes = read_file(path).map_err(|problem| problem.message())?;
    Ok(NamedFile {
        name: path.display().to_string(),
        bytes: bytes.into(),
    })
}

/// The date that reproducible builds agree on, or else a fixed one.
fn date() -> Result<Date, String> {
    let Some(text) = std::env::var_os("SOURCE_DATE_EPOCH").filter(|text| !text.is_empty()) else {
        return Ok(Date::default());
    };
    let date = text
        .to_str()
        .and_then(|text| Date::from_unix(text.parse().ok()?));
    date.ok_or_else(|| {
        format!(
            "SOURCE_DATE_EPOCH is `{}`; set it to the seconds since 1970",
            text.display()
        )
    })
}
