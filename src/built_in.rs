//! The games, templates, fonts and colour profile that are embedded in the program.

use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};
use punchboard_base::files::{Bundle, Bytes, GAME_FILE, Memory, Source};

static GAMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/games");
static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
static PRESS_PROFILE: &[u8] = include_bytes!("../profiles/ISOcoated_v2_300_bas.icc");

/// In the order in which they stand in for a missing character.
pub static FONTS: [&[u8]; 9] = [
    include_bytes!("../fonts/SourceSans3-Regular.ttf"),
    include_bytes!("../fonts/SourceSans3-Bold.ttf"),
    include_bytes!("../fonts/SourceSans3-Italic.ttf"),
    include_bytes!("../fonts/SourceSans3-BoldItalic.ttf"),
    include_bytes!("../fonts/DejaVuSans.ttf"),
    include_bytes!("../fonts/Alegreya-Regular.ttf"),
    include_bytes!("../fonts/Alegreya-Bold.ttf"),
    include_bytes!("../fonts/Alegreya-Italic.ttf"),
    include_bytes!("../fonts/Alegreya-BoldItalic.ttf"),
];

/// What the engine is handed for every game.
pub fn bundle() -> Arc<Bundle> {
    static BUNDLE: LazyLock<Arc<Bundle>> = LazyLock::new(|| {
        Arc::new(Bundle {
            fonts: FONTS.into_iter().map(Bytes::from_static).collect(),
            templates: files(&TEMPLATES),
            press_profile: Bytes::from_static(PRESS_PROFILE),
            pdf_reader: punchboard_pdf_pages::read,
            hyphenator: &punchboard_base::hyphenator::Patterns,
        })
    });
    BUNDLE.clone()
}

/// The names of the built-in games, sorted.
pub fn names() -> Vec<&'static str> {
    let games = GAMES
        .dirs()
        .filter(|dir| dir.contains(dir.path().join(GAME_FILE)));
    let mut names: Vec<_> = games.filter_map(|dir| dir.path().to_str()).collect();
    names.sort_unstable();
    names
}

/// The files of a built-in game.
pub fn game(name: &str) -> Option<Memory> {
    let name = names()
        .into_iter()
        .find(|known| known.eq_ignore_ascii_case(name))?;
    GAMES.get_dir(name).map(files)
}

/// A built-in game, ready to be read.
pub fn source(name: &str) -> Option<Source> {
    game(name).map(|files| Source::new(Arc::new(files), GAME_FILE, bundle()))
}

/// The files at any depth in an embedded folder, each with its path from that folder.
fn files(top: &'static Dir) -> Memory {
    let (mut found, mut folders) = (Vec::new(), vec![top]);
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        found.extend(folder.files().filter_map(|file| {
            let path = file.path().strip_prefix(top.path()).ok()?;
            Some((path.to_string_lossy(), file.contents()))
        }));
    }
    found.into_iter().collect()
}
