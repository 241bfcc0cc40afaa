//! Reads a game file, with its spreadsheets, vars and languages, and keeps source positions.
//!
//! This crate is internal to `punchboard`, and its interface may change in any release.

pub mod check;
pub mod document;
mod exits;
mod game;
mod item_table;
mod jinja;
mod keys;
mod keywords;
mod language;
mod load;
mod markdown;
mod model;
mod odds;
mod overrides;
mod rules;
pub mod schema;
pub mod sheet;
mod spelling;
pub mod stats;
mod table;
#[cfg(test)]
mod tests;
mod text_width;
mod value;
mod var_setting;

pub use self::game::{Game, Rendered, Scope};
pub use self::jinja::is_markdown;
pub use self::load::{Unread, with_base_files};
pub use self::model::{
    About, Component, Construction, Construction as Make, Edition, FileRef, Ink, Item, Net, Panel,
    Theme, reported,
};
pub use self::sheet::SheetUse;
pub use self::table::Table;
pub use self::value::text as printed;
pub use self::var_setting::{Choice, VarSetting};
