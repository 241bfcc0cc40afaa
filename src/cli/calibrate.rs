//! `punchboard calibrate`.

use std::path::PathBuf;

use super::args::JsonArgs;
use super::print::PrinterArgs;
use super::report::conclude;
use super::{Outcome, printers};
use crate::kit::calibration::TestSheet;
use crate::output::Staging;
use crate::project::{Report, UsageError};

const FILE: &str = "calibration.pdf";

#[derive(clap::Args)]
pub struct Args {
    /// Keep these settings, for `--printer NAME`
    #[arg(long, value_name = "NAME")]
    save: Option<String>,
    /// Where calibration.pdf goes
    #[arg(long, value_name = "DIR", default_value = "output")]
    out: PathBuf,
    /// Language of the sheet: en, es or fr
    #[arg(long, value_name = "CODE", default_value = "en")]
    lang: String,
    #[command(flatten)]
    form: JsonArgs,
    #[command(flatten)]
    printer: PrinterArgs,
}

pub fn run(args: &Args) -> Outcome {
    let print = args.printer.resolve().map_err(UsageError)?;
    let (mut report, mut summary) = (Report::default(), Vec::new());
    // A printer without duplex has nothing to measure, but its paper and margin may still be saved.
    let sheet = match TestSheet::new(&print, &args.lang) {
        Err(wrong) if args.save.is_none() => return Err(UsageError(wrong)),
        sheet => sheet.ok(),
    };
    if let Some(name) = &args.save {
        let path = printers::save(name, &print).map_err(UsageError)?;
        summary.push(format!("Saved {}. Use it with `--printer {name}`.", path.display()));
        report.written.push(path);
    }
    if let Some(sheet) = sheet {
        let written = Staging::new(&args.out).and_then(|staging| {
            staging.write(FILE, |out| sheet.write(out))?;
            staging.commit(&[])
        });
        report.written.extend(report.problems.ok(written).into_iter().flatten());
        let path = args.out.join(FILE);
        summary.push(format!("Wrote {}. Print it two-sided at 100 %, and do as it says.", path.display()));
    }
    Ok(conclude(&report, args.form.json, || summary.join("\n")))
}
