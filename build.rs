//! Rebuilds the program when a file that it embeds changes.

fn main() {
    for folder in ["games", "templates", "fonts", "web/page"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
