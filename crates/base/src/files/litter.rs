//! The files that systems and office programs leave in a folder, which are no part of a game.

const NAMES: [&str; 6] = [
    ".DS_Store",
    "__MACOSX",
    "Icon\r",
    "Thumbs.db",
    "ehthumbs.db",
    "desktop.ini",
];
/// The metadata that macOS keeps beside a file, and the locks of Office, LibreOffice and Emacs.
const PREFIXES: [&str; 4] = ["._", "~$", ".~lock.", ".#"];

/// Whether a file's name, or the name of a folder in its path, marks it as litter.
pub fn is_litter(path: &str) -> bool {
    path.split(['/', '\\']).any(|name| {
        NAMES.iter().any(|litter| litter.eq_ignore_ascii_case(name))
            || PREFIXES.iter().any(|prefix| name.starts_with(prefix))
    })
}
