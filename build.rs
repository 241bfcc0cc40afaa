//! Rebuilds the program when a file that it embeds changes.

fn main() {
    for folder in ["games", "templates", "fonts", "src/preview/page"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
