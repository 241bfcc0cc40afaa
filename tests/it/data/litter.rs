//! The files that systems and office programs leave in a folder change nothing.

use crate::support::Desk;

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
    let desk = super::card(
        "",
        r#"<text x="9" y="20" font-size="5">{{ ":gem:" | markdown }}</text>"#,
    );
    desk.write(
        "icons/gem.svg",
        crate::support::svg(1.0, 1.0, r#"<circle r="1"/>"#),
    );
    for name in LITTER {
        desk.write(&format!("fonts/{name}"), b"\0\x05\x16\x07");
        desk.write(&format!("icons/{name}"), b"\0\x05\x16\x07");
    }
    assert_eq!(super::problems(&desk), [""; 0]);
}

#[test]
fn litter_is_never_suggested() {
    let desk = super::card("data = 'cards.csv'", "");
    desk.write("._cards.csv", "");
    let complaints = desk.run("check").stderr;
    assert!(complaints.contains("does not exist") && !complaints.contains("._cards"));
}

#[test]
fn a_folder_with_only_litter_is_free_for_a_new_game() {
    let desk = Desk::empty();
    for name in LITTER {
        desk.write(&format!("game/{name}"), "");
    }
    desk.run("new game").ok();
    desk.run("check game --deny-warnings").ok();
}
