//! Writes the pieces for destinations other than a home printer.

mod art;
mod cricut;
mod cut;
mod faces;
mod mosaic;
mod names;
mod once;
mod png;
pub mod preset;
mod request;
mod screentop;
mod shop;
mod svg;
mod tts;

pub use self::png::face_as_png;
pub use self::request::{Destination, Exporter, NamedFile, Request};
pub use self::svg::face_as_svg;
