//! `punchboard calibrate`.

use std::path::PathBuf;

use punchboard_engine::kit::calibration::TestSheet;
use punchboard_engine::output::Sink;
use punchboard_engine::report::Report;

use super::Outcome;
use super::args::JsonArgs;
use super::print::PrintArgs;
use super::progress::catch_interrupts;
use super::report::conclude;
use crate::report::UsageError;
use crate::staging::{Replacement, Staging};
use crate::{built_in, printers};

const FILE: &str = "calibration.pdf";

#[derive(clap::Args)]
pub struct Args {
    /// Keep all these settings, for `--printer NAME`
    #[arg(long, value_name = "NAME")]
    save: Option<String>,
    /// Where calibration.pdf goes
    #[arg(long, value_name = "DIR", default_value = "output")]
    out: PathBuf,
    /// Language of the sheet: en, de, es, fr, it or pt
    #[arg(long, value_name = "CODE", default_value = "en")]
    lang: String,
    #[command(flatten)]
    form: JsonArgs,
    #[command(flatten)]
    printer: PrintArgs,
}

pub fn run(args: &Args) -> Outcome {
    catch_interrupts();
    let choices = args.printer.resolve().map_err(UsageError)?;
    let mut print = choices.print();
    print.check().map_err(UsageError)?;
    if args.save.is_none() {
        const TESTED: [&str; 6] = [
            "paper",
            "margin",
            "sides",
            "back_offset",
            "back_skew",
            "scale",
        ];
        if let Some((key, _)) = args
            .printer
            .given
            .iter()
            .find(|(key, _)| !TESTED.contains(key))
        {
            return Err(UsageError(format!(
                "`{key}` changes a kit, and not the test sheet; keep it with --save NAME"
            )));
        }
    }
    print.paper = print.upright_paper();
    let (mut report, mut summary) = (Report::default(), Vec::new());
    // A printer without duplex has nothing to measure, but its paper and margin may still be saved.
    let sheet = match TestSheet::new(&print, &args.lang, built_in::bundle()) {
        Err(wrong) if args.save.is_none() => return Err(UsageError(wrong)),
        sheet => sheet.ok(),
    };
    if let Some(name) = &args.save {
        let path = printers::save(name, &choices).map_err(UsageError)?;
        summary.push(format!(
            "Saved {}. Use it with `--printer {name}`.",
            path.display()
        ));
        report.written.push(path);
    }
    if let Some(sheet) = sheet {
        let staging = Staging::new(&args.out);
        let staged = (&staging as &dyn Sink).write(FILE, |out| sheet.write(out));
        let written = staged.and_then(|()| staging.replace(&Replacement::default(), &mut report));
        report.problems.ok(written);
        let path = args.out.join(FILE);
        summary.push(format!(
            "Wrote {}. Print it two-sided at 100 %, and do as it says.",
            path.display()
        ));
    }
    Ok(conclude(&report, args.form.json, || summary.join("\n")))
}
