//! The files that systems and office programs leave in a folder change nothing.

use crate::support::WorkFolder;

const LITTER: [&str; 7] = [
    "._Title.ttf",
    "._gem.svg",
    "~$Title.otf",
    ".~lock.gem.svg#",
    ".DS_Store",
    "Thumbs.db",
    "Desktop.ini",
];

#[test]
fn litter_among_fonts_and_icons_is_ignored() {
    let work = super::card(
        "",
        r#"<text x="9" y="20" font-size="5">{{ ":gem:" | markdown }}</text>"#,
    );
    work.write(
        "icons/gem.svg",
        crate::support::svg(1.0, 1.0, r#"<circle r="1"/>"#),
    );
    for name in LITTER {
        work.write(&format!("fonts/{name}"), b"\0\x05\x16\x07");
        work.write(&format!("icons/{name}"), b"\0\x05\x16\x07");
    }
    assert_eq!(super::problems(&work), [""; 0]);
}

#[test]
fn litter_is_never_suggested() {
    let work = super::card("data = 'cards.csv'", "");
    work.write("._cards.csv", "");
    let complaints = work.run("check").stderr;
    assert!(complaints.contains("does not exist") && !complaints.contains("._cards"));
}

#[test]
fn a_folder_with_only_litter_is_free_for_a_new_game() {
    let work = WorkFolder::empty();
    for name in LITTER {
        work.write(&format!("game/{name}"), "");
    }
    work.run("new game").ok();
    work.run("check game --deny-warnings").ok();
}
