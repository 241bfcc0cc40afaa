//! One size that a vendor cuts, as a preset states it.

use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::PRINT_DPI;

/// A size, and perhaps the exact size of the picture that the vendor wants for it.
///
/// It is written as the size alone, or as a table.
pub struct StatedOffer<T> {
    pub size: T,
    pub pixels: Option<[u32; 2]>,
    /// The resolution that `pixels` are counted at.
    pub at_dpi: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    size: String,
    pixels: Option<[u32; 2]>,
    at_dpi: Option<std::num::NonZeroU32>,
}

impl<'de, T: FromStr<Err = String>> Deserialize<'de> for StatedOffer<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TextOrTable(PhantomData))
    }
}

struct TextOrTable<T>(PhantomData<T>);

impl<'de, T: FromStr<Err = String>> Visitor<'de> for TextOrTable<T> {
    type Value = StatedOffer<T>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a size in quotes, or a table with `size` and `pixels`")
    }

    fn visit_str<E: Error>(self, size: &str) -> Result<Self::Value, E> {
        let size = size.parse().map_err(E::custom)?;
        Ok(StatedOffer {
            size,
            pixels: None,
            at_dpi: PRINT_DPI,
        })
    }

    fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<Self::Value, M::Error> {
        let table = Table::deserialize(MapAccessDeserializer::new(map))?;
        Ok(StatedOffer {
            pixels: table.pixels,
            at_dpi: table.at_dpi.map_or(PRINT_DPI, u32::from),
            ..self.visit_str::<M::Error>(&table.size)?
        })
    }
}
