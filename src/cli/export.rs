//! `punchboard export`.

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::Outcome;
use super::args::{JsonArgs, OutArgs, ProjectArgs};
use super::report::{conclude, with_progress};
use crate::build::checked_kit;
use crate::diagnostic::counted;
use crate::export::pdf::press::{Date, Profile};
use crate::export::preset::{PRINT_DPI, Preset};
use crate::export::shop::Order;
use crate::export::{cut, png, svg, tts};
use crate::files::read_file;
use crate::impose::Print;
use crate::limits;
use crate::output::Staging;
use crate::project::{Job, UsageError};

#[derive(clap::Args)]
pub struct Args {
    /// The destination, which is also the folder that is written under --out
    #[arg(long)]
    to: Destination,
    /// For png and shop: a name from `punchboard presets`, or a TOML file [default for shop: factory]
    #[arg(long, value_name = "NAME|FILE")]
    preset: Option<String>,
    /// For png, tts and the flattened parts of shop: pixels to the inch [default: 300; for tts, 200]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(limits::DPI)))]
    dpi: Option<u32>,
    /// For shop: the printer's CMYK profile [default: ISO Coated v2 300%]
    #[arg(long, value_name = "FILE")]
    icc: Option<PathBuf>,
    /// For tts: the web folder that you will put the pictures in [default: the local files]
    #[arg(long, value_name = "URL", value_parser = web_folder)]
    base_url: Option<String>,
    #[command(flatten)]
    out: OutArgs,
    #[command(flatten)]
    form: JsonArgs,
    #[command(flatten)]
    project: ProjectArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Destination {
    /// Each face and each sheet, with text as outlines
    Svg,
    /// Each face as a picture, and a list of quantities
    Png,
    /// Each sheet's cuts and folds, as SVG and DXF for a cutting machine
    Cut,
    /// One PDF/X in CMYK for each component, and a specification for a quote
    Shop,
    /// A saved object for Tabletop Simulator, and its pictures
    Tts,
}

impl Destination {
    fn folder(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Cut => "cut",
            Self::Shop => "shop",
            Self::Tts => "tts",
        }
    }

    /// The folder whose earlier files go. Those of pieces that `--only` leaves out stay, unless they work as a set.
    fn outdated(self, job: &Job) -> Option<&'static str> {
        match self {
            _ if job.project.only.is_empty() => Some(self.folder()),
            Self::Cut | Self::Tts => Some(self.folder()),
            // The faces of a component of that name lie among the sheets.
            Self::Svg if job.game.components.iter().all(|component| component.id != "sheets") => {
                Some("svg/sheets")
            }
            Self::Svg | Self::Png | Self::Shop => None,
        }
    }
}

pub fn run(args: &Args) -> Outcome {
    let project = args.project.project()?;
    args.refuse_idle_flags(&project.print).map_err(UsageError)?;
    let preset = args.preset().map_err(UsageError)?;
    let order = preset.as_ref().map_or(Ok(None), |preset| args.order(preset)).map_err(UsageError)?;
    let mut folder = PathBuf::new();
    let report = with_progress(&project.progress, || {
        project.run(|job, report| {
            let kit = checked_kit(job, report)?;
            report.require_ok()?;
            folder = args.out.folder(job.game);
            let staging = Staging::new(&folder)?;
            match (&order, args.to) {
                (Some(order), _) => order.export(job, &staging, &mut report.problems)?,
                (None, Destination::Shop) => unreachable!("a shop always has a preset"),
                (None, Destination::Svg) => svg::export(job, &kit, &staging, &mut report.problems)?,
                (None, Destination::Cut) => cut::export(&kit, project.print.paper, &staging)?,
                (None, Destination::Png) => {
                    let dpi = args.dpi.unwrap_or(preset.as_ref().map_or(PRINT_DPI, Preset::dpi));
                    png::export(job, preset.as_ref(), dpi, &staging, &mut report.problems)?;
                }
                (None, Destination::Tts) => {
                    let base = args.base_url.clone().unwrap_or_else(|| local_address(&folder.join("tts")));
                    tts::export(job, &base, args.dpi.unwrap_or(tts::DPI), &staging, &mut report.problems)?;
                }
            }
            report.require_ok()?;
            report.written = staging.commit(args.to.outdated(job).as_slice())?;
            Ok(())
        })
    })?;
    Ok(conclude(&report, args.form.json, || {
        let files = counted(report.files().len(), "file");
        format!("Wrote {files} to {}", folder.join(args.to.folder()).display())
    }))
}

impl Args {
    fn refuse_idle_flags(&self, print: &Print) -> Result<(), String> {
        use Destination::{Cut, Png, Shop, Svg, Tts};
        let plain = Print::default();
        let flags: [(&str, bool, &[Destination]); 6] = [
            ("--preset", self.preset.is_some(), &[Png, Shop]),
            ("--dpi", self.dpi.is_some(), &[Png, Shop, Tts]),
            ("--icc", self.icc.is_some(), &[Shop]),
            ("--base-url", self.base_url.is_some(), &[Tts]),
            ("--paper", print.paper != plain.paper, &[Svg, Cut, Shop]),
            ("a flag that lays out sheets", *print != Print { paper: print.paper, ..plain }, &[Svg, Cut]),
        ];
        let idle = flags.into_iter().find(|(_, is_given, uses)| *is_given && !uses.contains(&self.to));
        idle.map_or(Ok(()), |(flag, _, uses)| {
            let uses: Vec<_> = uses.iter().map(|to| to.folder()).collect();
            Err(format!(
                "{flag} does nothing with --to {}; it is for --to {}",
                self.to.folder(),
                uses.join(" or ")
            ))
        })
    }

    fn preset(&self) -> Result<Option<Preset>, String> {
        let is_shop = self.to == Destination::Shop;
        let Some(name) = self.preset.as_deref().or(is_shop.then_some("factory")) else { return Ok(None) };
        let preset = Preset::load(name)?;
        match (is_shop, preset.shop.is_some()) {
            (true, false) => Err(format!("the preset {name} is for --to png: it has no [shop] table")),
            (false, true) => Err(format!("the preset {name} is for --to shop: it has a [shop] table")),
            _ => Ok(Some(preset)),
        }
    }

    /// What a preset for a shop makes of the other flags.
    fn order<'p>(&self, preset: &'p Preset) -> Result<Option<Order<'p>>, String> {
        let Some(shop) = &preset.shop else { return Ok(None) };
        let dpi = self.dpi.unwrap_or(preset.dpi());
        if dpi < PRINT_DPI {
            return Err(format!("--dpi must be at least {PRINT_DPI} for --to shop"));
        }
        let profile = self.icc.as_deref().map_or_else(|| Ok(Profile::bundled()), profile)?;
        Order::new(preset, shop, profile, dpi, date()?).map(Some)
    }
}

fn profile(path: &Path) -> Result<Profile, String> {
    let bytes = read_file(path).map_err(|problem| format!("--icc: {}", problem.message()))?;
    Profile::read(bytes.into()).map_err(|fault| format!("--icc {}: {fault}", path.display()))
}

/// The date that reproducible builds agree on, or else a fixed one.
fn date() -> Result<Date, String> {
    let Some(text) = std::env::var_os("SOURCE_DATE_EPOCH").filter(|text| !text.is_empty()) else {
        return Ok(Date::default());
    };
    let date = text.to_str().and_then(|text| Date::from_unix(text.parse().ok()?));
    date.ok_or_else(|| format!("SOURCE_DATE_EPOCH is `{}`; set it to the seconds since 1970", text.display()))
}

fn web_folder(text: &str) -> Result<String, String> {
    let rest = text.strip_prefix("https://").or(text.strip_prefix("http://"));
    let is_folder = rest.is_some_and(|rest| !rest.is_empty() && !rest.contains([' ', '?', '#']));
    let address = is_folder.then(|| format!("{}/", text.trim_end_matches('/')));
    address.ok_or("write the address of a folder, as in https://example.com/my-game".into())
}

/// A folder's address as Tabletop Simulator writes it, with nothing escaped.
fn local_address(folder: &Path) -> String {
    let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.into());
    let path = folder.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    format!("file:///{}/", path.trim_start_matches('/'))
}
