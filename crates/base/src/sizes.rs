//! The sizes that have a name, such as `poker`.

use std::sync::LazyLock;

use crate::units::Size;

static NAMED: LazyLock<Vec<(String, Size)>> = LazyLock::new(|| {
    let table: toml::Table = include_str!("sizes.toml")
        .parse()
        .expect("the sizes are TOML");
    let entry = |(name, size): (String, toml::Value)| {
        let size = size.as_str().and_then(|size| size.parse().ok());
        (name, size.expect("each size is two lengths"))
    };
    table.into_iter().map(entry).collect()
});

/// All the names, in the order of their file.
pub fn names() -> impl Iterator<Item = &'static str> {
    NAMED.iter().map(|(name, _)| name.as_str())
}

/// The size with a name that is written in lower case, with hyphens.
pub fn named(name: &str) -> Option<Size> {
    NAMED
        .iter()
        .find(|(known, _)| known == name)
        .map(|(_, size)| *size)
}
