//! `punchboard diff`.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::Outcome;
use super::args::{EditionArgs, JsonArgs};
use super::report::{conclude, say, status, to_json};
use crate::compare::changes::{self, Change};
use crate::compare::html;
use crate::compare::stored::Stored;
use crate::compare::version::{self, Version};
use crate::diagnostic::{Diagnostic, counted};
use crate::game::Edition;
use crate::output::Staging;
use crate::project::{Report, Stop, UsageError};

/// More items than this that have changed in the same way are told as one.
const MOST_ALIKE: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    /// A game, a manifest or a kit PDF
    old: PathBuf,
    /// A game, a manifest or a kit PDF
    new: PathBuf,
    /// Also write a page that shows each changed piece before and after
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    form: JsonArgs,
    #[command(flatten, next_help_heading = "For a side that is a game; beside a kit, it takes the kit's")]
    edition: EditionArgs,
}

pub fn run(args: &Args) -> Outcome {
    let mut report = Report::default();
    let Some(versions) = open(args, &mut report)? else {
        return Ok(conclude(&report, args.form.json, String::new));
    };
    let [old, new] = &versions;
    let changes = changes::between(&old.record, &new.record, [old.game.as_ref(), new.game.as_ref()]);
    // The games' own warnings are for `check` to give.
    let mut report = Report::default();
    if let Some(path) = &args.html {
        report.written = report.problems.ok(write_page(args, path, &versions, &changes)).unwrap_or_default();
    }
    if !args.form.json {
        return Ok(conclude(&report, false, || {
            let written = report.files().iter().map(|path| format!("\nWrote {}.", path.display()));
            format!("{}{}{}", words(&changes), summary(&changes), written.collect::<String>())
        }));
    }
    let mut document = to_json(&report);
    document["same"] = changes.is_empty().into();
    document["changes"] = changes.iter().map(Change::json).collect::<Value>();
    say(format_args!("{document:#}"));
    Ok(status(&report))
}

/// Both sides, or none if the report says why not.
fn open(args: &Args, report: &mut Report) -> Result<Option<[Version; 2]>, UsageError> {
    let paths = [&args.old, &args.new];
    let kits =
        paths.map(|path| version::is_kit(path).then(|| report.problems.ok(Stored::open(path))).flatten());
    if !report.is_ok() {
        return Ok(None);
    }
    if kits.iter().all(Option::is_some) && args.edition.is_given() {
        return Err(UsageError(
            "--lang, --set, --ink and --root apply to a game, and both sides are kits".into(),
        ));
    }
    let edition =
        kits.iter().flatten().next().map(|kit| kit.record.settings.edition.clone()).unwrap_or_default();
    let mut versions = Vec::new();
    for (path, kit) in paths.into_iter().zip(kits) {
        let mut game =
            |edition: &Edition| Version::of_game(&args.edition.project_like(path, edition), report);
        let version = match kit
            .map_or_else(|| game(&edition), |kit| Ok(Version { record: kit.record, game: None }))
        {
            // The game may have dropped the kit's language.
            Err(Stop::Usage(_)) if edition.lang.is_some() => game(&Edition { lang: None, ..edition.clone() }),
            version => version,
        };
        let Some(version) = report.settle(version)? else { break };
        versions.push(version);
    }
    Ok(versions.try_into().ok())
}

fn write_page(
    args: &Args,
    path: &Path,
    versions: &[Version; 2],
    changes: &[Change],
) -> Result<Vec<PathBuf>, Diagnostic> {
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let (old, new) = (args.old.to_string_lossy(), args.new.to_string_lossy());
    let staging = Staging::new(folder)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    staging.write(&name, |out| html::write(out, versions, [&old, &new], &summary(changes), changes))?;
    staging.commit(&[]).map(|_| vec![path.to_owned()])
}

/// A line for each change, or for many that are alike.
fn words(changes: &[Change]) -> String {
    let told: Vec<_> = changes.iter().map(|change| (change, change.phrases().join("; "))).collect();
    let mut text = String::new();
    for alike in
        told.chunk_by(|(a, said), (b, also)| a.lot.id == b.lot.id && a.kind() == "changed" && said == also)
    {
        let (first, said) = &alike[0];
        if alike.len() > MOST_ALIKE {
            let (component, last) = (&first.lot.id, &alike[alike.len() - 1].0.entry().id);
            text += &format!(
                "~ {component}, {} items from {} to {last}: {said}\n",
                alike.len(),
                first.entry().id
            );
            continue;
        }
        let sign = if first.old.is_none() {
            '+'
        } else if first.new.is_none() {
            '-'
        } else {
            '~'
        };
        text.extend(alike.iter().map(|(change, _)| format!("{sign} {}: {said}\n", change.title())));
    }
    text
}

/// `1 item added, 2 items changed.`
fn summary(changes: &[Change]) -> String {
    let tell = |kind| {
        let count = changes.iter().filter(|change| change.kind() == kind).count();
        (count > 0).then(|| format!("{} {kind}", counted(count, "item")))
    };
    let told: Vec<_> = ["added", "removed", "changed"].into_iter().filter_map(tell).collect();
    if told.is_empty() { "No changes.".into() } else { format!("{}.", told.join(", ")) }
}
