//! The flags that say how a kit is printed and cut.

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, ArgAction, ArgMatches, Command};
use punchboard_impose::{Bleed, Hexes, MarkStyle, Order, PrintChoices, Sides};

use self::Takes::{Nothing, OneOf, Value};
use crate::printers;

const PRINTER: &str = "printer";
const NO_COVER: &str = "no-cover";

/// What follows a flag.
enum Takes {
    /// Nothing, or `=false` to undo what a game or a printer holds.
    Nothing,
    Value(&'static str),
    OneOf(&'static str, &'static [(&'static str, &'static str)]),
}

/// A flag's name, its value and its help.
type Flag = (&'static str, Takes, &'static str);

/// The flags under their headings. Each is a key of [`PrintChoices`], written with hyphens.
const GROUPS: [(&str, &[Flag]); 5] = [
    (
        "Paper and printer",
        &[
            (
                "paper",
                Value("PAPER"),
                "A name such as a4, a5, letter or tabloid, or a size such as 330x483mm [default: a4]",
            ),
            ("landscape", Nothing, "Pages that are wider than tall"),
            (
                "margin",
                Value("LENGTH"),
                "The edge that the printer cannot reach [default: 6.35mm]",
            ),
            (
                "sides",
                OneOf("SIDES", Sides::NAMES),
                "How backs get behind their fronts [default: long]",
            ),
            (
                "back-offset",
                Value("X,Y"),
                "Move every back page right by X and down by Y [default: 0mm,0mm]",
            ),
            (
                "back-skew",
                Value("DEGREES"),
                "Turn every back page clockwise",
            ),
            (
                "scale",
                Value("W%,H%"),
                "Stretch every page, across and down the paper",
            ),
        ],
    ),
    (
        "Layout",
        &[
            (
                "gap",
                Value("LENGTH"),
                "Room between neighbours; with --grid, also X,Y",
            ),
            (
                "bleed",
                OneOf("WHERE", Bleed::NAMES),
                "Where the game's bleed is printed [default: each]",
            ),
            (
                "hexes",
                OneOf("LAYOUT", Hexes::NAMES),
                "How hexagons lie on a sheet [default: straight]",
            ),
            (
                "flaps",
                Nothing,
                "Add glue flaps to the parts of pieces that are larger than the paper",
            ),
            (
                "grid",
                Value("COLUMNSxROWS"),
                "The same slots on every sheet, as pre-cut paper has",
            ),
            (
                "origin",
                Value("X,Y"),
                "The top left corner of the grid's first piece [default: centred]",
            ),
            (
                "skip",
                Value("SLOTS"),
                "Leave these slots of the first sheet empty, as in 1,2,5-7",
            ),
        ],
    ),
    (
        "Cut marks",
        &[
            (
                "marks",
                OneOf("KIND", MarkStyle::NAMES),
                "What shows where to cut [default: corners]",
            ),
            (
                "mark-length",
                Value("LENGTH"),
                "How far a mark runs past the bleed [default: 4.5mm]",
            ),
            ("back-marks", Nothing, "Mark the backs too"),
        ],
    ),
    (
        "Cutting machine",
        &[
            (
                "registration",
                Nothing,
                "Add a Silhouette's registration marks, and keep clear of them",
            ),
            (
                "registration-inset",
                Value("LENGTH"),
                "Their distance from the paper's edge [default: 10mm]",
            ),
            (
                "registration-size",
                Value("LENGTH"),
                "The length of their arms [default: 20mm]",
            ),
            (
                "registration-corners",
                Value("3|4"),
                "A square and two Ls, or four Ls [default: 3]",
            ),
        ],
    ),
    (
        "The run",
        &[
            (
                "copies",
                Value("N"),
                "That many sets of the pieces, packed together",
            ),
            (
                "order",
                OneOf("ORDER", Order::NAMES),
                "The order of two-sided pages [default: sheets]",
            ),
            (
                "one-sided-file",
                Nothing,
                "Put the sheets with blank backs in kit-one-sided.pdf",
            ),
            (NO_COVER, Nothing, "Sheets of pieces only"),
            (
                "dpi",
                Value("N"),
                "Embed no picture at more pixels to the inch; for export, the resolution [default: 300; for tts and screentop, 200]",
            ),
        ],
    ),
];

/// The flags of every command that lays out sheets.
#[derive(Clone, Debug, Default)]
pub struct PrintArgs {
    printer: Option<String>,
    pub given: PrintChoices,
}

impl PrintArgs {
    /// The named printer's settings, with the flags laid over them.
    pub fn resolve(&self) -> Result<PrintChoices, String> {
        let mut choices = self
            .printer
            .as_deref()
            .map(printers::load)
            .transpose()?
            .unwrap_or_default();
        choices.extend(&self.given);
        Ok(choices)
    }
}

fn choose(choices: &mut PrintChoices, flag: &str, value: &str) -> Result<(), String> {
    match (flag, value) {
        (NO_COVER, "true") => choices.set("cover", "false"),
        (NO_COVER, "false") => choices.set("cover", "true"),
        (NO_COVER, other) => choices.set("cover", other),
        _ => choices.set(&flag.replace('-', "_"), value),
    }
}

fn argument(&(name, ref takes, help): &Flag) -> Arg {
    let checked = move |value: &str| {
        choose(&mut PrintChoices::default(), name, value).map(|()| value.to_owned())
    };
    let argument = Arg::new(name)
        .long(name)
        .help(help)
        .action(ArgAction::Set)
        .value_parser(checked);
    match *takes {
        Nothing => argument
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true")
            .value_name("false"),
        Value(value) => argument.value_name(value).allow_hyphen_values(true),
        OneOf(value, names) => {
            let names = names
                .iter()
                .map(|&(name, help)| PossibleValue::new(name).help(help));
            argument
                .value_name(value)
                .value_parser(PossibleValuesParser::new(names))
        }
    }
}

impl clap::Args for PrintArgs {
    fn augment_args(command: Command) -> Command {
        let printer = Arg::new(PRINTER)
            .long(PRINTER)
            .value_name("NAME")
            .help_heading(GROUPS[0].0);
        let printer = printer.help("Start from the settings that `calibrate --save NAME` kept");
        let flags = GROUPS.iter().flat_map(|(heading, flags)| {
            flags
                .iter()
                .map(|flag| argument(flag).help_heading(*heading))
        });
        command.arg(printer).args(flags)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for PrintArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = PrintChoices::default();
        for (name, ..) in GROUPS.iter().flat_map(|(_, flags)| *flags) {
            if let Some(value) = matches.get_one::<String>(name) {
                choose(&mut given, name, value)
                    .map_err(|why| clap::Error::raw(clap::error::ErrorKind::InvalidValue, why))?;
            }
        }
        Ok(Self {
            printer: matches.get_one(PRINTER).cloned(),
            given,
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
