//! The flags that say how a kit is printed and cut.

use punchboard_base::units::{Length, Point, Size};
use punchboard_impose::{Hexes, Print, Sides};

use super::choice::one_of;
use crate::printers;

const SIDES: &[(&str, &str)] = &[
    ("long", "Two-sided, turned about the long edge"),
    ("short", "Two-sided, turned about the short edge"),
    (
        "fold",
        "One-sided, with backs across a fold from their fronts",
    ),
    ("fronts", "No backs"),
];
const HEXES: &[(&str, &str)] = &[
    (
        "straight",
        "Corner to corner, so that straight cuts free them",
    ),
    ("honeycomb", "Side to side, which takes less paper"),
];

/// The flags that describe a printer, which can be saved under a name.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Printing", about = None, long_about = None)]
pub struct PrinterArgs {
    /// A name such as a4, a5, letter or tabloid, or a size such as 330x483mm [default: a4]
    #[arg(long, value_parser = punchboard_impose::paper)]
    paper: Option<Size>,
    /// The edge that the printer cannot reach [default: 6.35mm]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    margin: Option<Length>,
    /// How backs get behind their fronts [default: long]
    #[arg(long, value_parser = one_of::<Sides>(SIDES))]
    sides: Option<Sides>,
    /// Move every back page right by X and down by Y [default: 0mm,0mm]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = punchboard_impose::offset)]
    back_offset: Option<Point>,
    /// Start from the settings that `calibrate --save NAME` kept
    #[arg(long, value_name = "NAME")]
    printer: Option<String>,
}

impl PrinterArgs {
    /// The named printer's settings or the defaults, with the flags laid over them.
    pub fn resolve(&self) -> Result<Print, String> {
        let base = self
            .printer
            .as_deref()
            .map_or_else(|| Ok(Print::default()), printers::load)?;
        let print = Print {
            paper: self.paper.unwrap_or(base.paper),
            margin: self.margin.unwrap_or(base.margin),
            sides: self.sides.unwrap_or(base.sides),
            back_offset: self.back_offset.unwrap_or(base.back_offset),
            ..base
        };
        print.check()?;
        Ok(print)
    }
}

/// The flags of every command that lays out sheets.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Printing", about = None, long_about = None)]
pub struct PrintArgs {
    #[command(flatten)]
    printer: PrinterArgs,
    /// How hexagons lie on a sheet [default: straight]
    #[arg(long, value_name = "LAYOUT", value_parser = one_of::<Hexes>(HEXES))]
    hexes: Option<Hexes>,
    /// Add a Silhouette cutting machine's registration marks, and keep clear of them
    #[arg(long)]
    registration: bool,
    /// Add glue flaps to the parts of pieces that are larger than the paper
    #[arg(long)]
    flaps: bool,
}

impl PrintArgs {
    /// The settings that the flags ask for.
    pub fn resolve(&self) -> Result<Print, String> {
        let Self {
            registration,
            flaps,
            ..
        } = *self;
        Ok(Print {
            hexes: self.hexes.unwrap_or_default(),
            registration,
            flaps,
            ..self.printer.resolve()?
        })
    }
}
