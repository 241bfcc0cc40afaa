//! `punchboard diff`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use punchboard_base::diagnostic::counted;
use punchboard_engine::compare::changes::Change;
use punchboard_engine::compare::check_values::{self, ValueChange};
use punchboard_engine::compare::html;
use punchboard_engine::compare::tables::{self, RowChange};
use punchboard_engine::compare::version::Version;
use punchboard_engine::pipeline;
use punchboard_engine::progress::Progress;
use punchboard_engine::report::{Report, Stop};
use punchboard_game::Edition;
use serde_json::Value;

use super::Outcome;
use super::args::{EditionArgs, JsonArgs};
use super::progress::with_progress;
use super::report::{conclude, status, to_json};
use super::single_file;
use super::terminal::say;
use crate::disk::Opened;
use crate::disk::named::{is_kit, read_kit};
use crate::report::UsageError;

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
    #[command(
        flatten,
        next_help_heading = "For a side that is a game; beside a kit, it takes the kit's"
    )]
    edition: EditionArgs,
}

pub fn run(args: &Args) -> Outcome {
    let (mut report, mut games) = (Report::default(), Vec::new());
    let versions = with_progress(|progress| open(args, &progress, &mut games, &mut report));
    let Some(mut versions) = report.note_outcome(versions).map_err(UsageError)? else {
        return Ok(conclude(&report, args.form.json, String::new));
    };
    // The games' own warnings are for `check` to give.
    let mut report = Report::default();
    let compared = pipeline::diff(&mut versions);
    let Some((changes, versions)) = report.problems.ok(compared) else {
        return Ok(conclude(&report, args.form.json, String::new));
    };
    let (rows, values) = (tables::changes(versions), check_values::changes(versions));
    if let Some(path) = &args.html {
        let mut inputs = vec![args.old.clone(), args.new.clone()];
        inputs.extend(games.iter().flat_map(Opened::touched));
        let (old, new) = (args.old.to_string_lossy(), args.new.to_string_lossy());
        let page = |out: &mut dyn std::io::Write| {
            html::write(out, versions, [&old, &new], &summary(&changes), &changes)
        };
        let written = single_file::write(path, &inputs, html::is_page, page);
        if report.problems.ok(written).is_some() {
            report.written.push(path.clone());
        }
    }
    if !args.form.json {
        return Ok(conclude(&report, false, || {
            let written = report
                .written
                .iter()
                .map(|path| format!("\nWrote {}.", path.display()));
            format!(
                "{}{}{}{}{}",
                rows.iter().map(RowChange::line).collect::<String>(),
                words(&changes),
                values.iter().map(ValueChange::line).collect::<String>(),
                summary(&changes),
                written.collect::<String>()
            )
        }));
    }
    let mut document = to_json(&report);
    document["same"] = changes.is_empty().into();
    document["changes"] = changes.iter().map(Change::json).collect::<Value>();
    document["table_changes"] = rows.iter().map(RowChange::json).collect::<Value>();
    document["check_values"] = serde_json::json!(values);
    say(format_args!("{document:#}"));
    Ok(status(&report))
}

/// Reads both sides, and adds those that are games to `games`.
fn open(
    args: &Args,
    progress: &Arc<dyn Progress>,
    games: &mut Vec<Opened>,
    report: &mut Report,
) -> Result<[Version; 2], Stop> {
    let [old, new] = [&args.old, &args.new].map(|path| {
        is_kit(path)
            .then(|| report.problems.ok(read_kit(path)))
            .flatten()
    });
    report.require_ok()?;
    if old.is_some() && new.is_some() && args.edition.is_given() {
        return Err(Stop::Usage(
            "--lang, --set, --ink and --root apply to a game, and both sides are kits".into(),
        ));
    }
    let edition = old
        .as_ref()
        .or(new.as_ref())
        .map(|kit| kit.record.settings.edition.clone())
        .unwrap_or_default();
    let mut read_game = |path: &Path, edition: &Edition| {
        let project = args.edition.project_like(path, edition);
        let opened = project.open()?;
        let job = project.job(&opened, progress.clone(), report)?;
        games.push(opened);
        Version::of_game(job, report)
    };
    let mut version = |path: &Path, kit| match kit {
        Some(kit) => Ok(Version::of_kit(kit)),
        None => match read_game(path, &edition) {
            // The game may have dropped the kit's language.
            Err(Stop::Usage(_)) if edition.lang.is_some() => read_game(
                path,
                &Edition {
                    lang: None,
                    ..edition.clone()
                },
            ),
            version => version,
        },
    };
    Ok([version(&args.old, old)?, version(&args.new, new)?])
}

/// A line for each change, or for many that are alike.
fn words(changes: &[Change]) -> String {
    let told: Vec<_> = changes
        .iter()
        .map(|change| (change, change.phrases().join("; ")))
        .collect();
    let mut text = String::new();
    for alike in told.chunk_by(|(a, said), (b, also)| {
        a.component.id == b.component.id && a.kind() == "changed" && said == also
    }) {
        let (first, said) = &alike[0];
        if alike.len() > MOST_ALIKE {
            let (component, last) = (&first.component.id, &alike[alike.len() - 1].0.item().id);
            text += &format!(
                "~ {component}, {} items from {} to {last}: {said}\n",
                alike.len(),
                first.item().id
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
        text.extend(
            alike
                .iter()
                .map(|(change, _)| format!("{sign} {}: {said}\n", change.title())),
        );
    }
    text
}

/// `1 item added, 2 items changed.`
fn summary(changes: &[Change]) -> String {
    let tell = |kind| {
        let count = changes
            .iter()
            .filter(|change| change.kind() == kind)
            .count();
        (count > 0).then(|| format!("{} {kind}", counted(count, "item")))
    };
    let told: Vec<_> = ["added", "removed", "changed"]
        .into_iter()
        .filter_map(tell)
        .collect();
    if told.is_empty() {
        "No changes.".into()
    } else {
        format!("{}.", told.join(", "))
    }
}
