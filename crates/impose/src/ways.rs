//! The settings that take one of a few names.

use std::str::FromStr;

use punchboard_base::diagnostic::choose;
use serde::{Deserialize, Serialize};

/// Defines an enum whose first value is the default, with a name and a description for each.
macro_rules! named {
    ($(#[$about:meta])* $way:ident, $kind:literal, { $($value:ident $name:literal $help:literal,)+ }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum $way {
            $(#[doc = $help] #[serde(rename = $name)] $value,)+
        }

        impl $way {
            /// Each value's name and description.
            pub const NAMES: &[(&str, &str)] = &[$(($name, $help),)+];

            pub fn name(self) -> &'static str {
                Self::NAMES[self as usize].0
            }
        }

        impl Default for $way {
            fn default() -> Self {
                [$(Self::$value,)+][0]
            }
        }

        impl FromStr for $way {
            type Err = String;

            fn from_str(name: &str) -> Result<Self, String> {
                choose(name, $kind, &[$(($name, Self::$value),)+])
            }
        }
    };
}

named!(
    /// How backs get behind their fronts.
    Sides, "a way to print backs", {
    Long "long" "Two-sided, turned about the long edge",
    Short "short" "Two-sided, turned about the short edge",
    Fold "fold" "One-sided, with backs across a fold from their fronts",
    Fronts "fronts" "No backs",
});

named!(
    /// How hexagons lie on a sheet.
    Hexes, "a layout of hexagons", {
    Straight "straight" "Corner to corner, so that straight cuts free them",
    Honeycomb "honeycomb" "Side to side, which takes less paper",
});

named!(
    /// What shows where to cut.
    MarkStyle, "a kind of marks", {
    Corners "corners" "Short lines at every corner",
    Lines "lines" "Lines across the page",
    Edges "edges" "Short lines outside the block of pieces only",
    None "none" "No marks",
});

named!(
    /// Where a component's bleed is printed.
    Bleed, "a place for bleed", {
    Each "each" "Round every piece",
    Outer "outer" "Round the block's outer edge, and in any gap",
    None "none" "Nowhere",
});

named!(
    /// The order of a two-sided kit's pages.
    Order, "an order of pages", {
    Sheets "sheets" "Each front, then its back",
    FrontsFirst "fronts-first" "All fronts, then all backs",
    BacksReversed "backs-reversed" "All fronts, then the backs from last to first",
    Fronts "fronts" "The fronts alone",
    Backs "backs" "The backs alone",
});
