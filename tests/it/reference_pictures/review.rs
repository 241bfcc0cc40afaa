//! A page that shows each changed picture before and after.

use std::fs;
use std::path::{Path, PathBuf};

use image::RgbImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use super::{ACCEPT_COMMAND, comparison};

const HEAD: &str = "<!doctype html>\n<meta charset='utf-8'>\n<title>Changed pictures</title>\n<style>\n\
    body { font-family: sans-serif; background: #eee }\n\
    figure { display: inline-block; margin: 0 1em 1em 0; vertical-align: top }\n\
    </style>\n";

/// A picture that differs from its reference. A new one has no `old`, and one that is gone has no
/// `new`.
pub struct Change {
    pub name: String,
    pub old: Option<RgbImage>,
    pub new: Option<RgbImage>,
}

/// Writes the page and its pictures in place of the last run's, and gives the page's path.
pub fn write_page(changes: &[Change]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("pictures");
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    fs::create_dir_all(&folder).unwrap();

    let mut html = format!("{HEAD}<h1>Changed pictures: {}</h1>\n", changes.len());
    html += &format!("<p>Accept them with <code>{ACCEPT_COMMAND}</code>.</p>\n");
    for Change { name, old, new } in changes {
        html += &format!("<h2>{name}</h2>\n");
        let difference = old
            .as_ref()
            .zip(new.as_ref())
            .map(|(old, new)| comparison::difference(old, new));
        // With the same rounding as the old picture, the new one differs only where it has changed.
        let new = new.as_ref().map(comparison::as_reference);
        for (caption, picture) in [("old", old), ("new", &new), ("difference", &difference)] {
            let Some(picture) = picture else { continue };
            let file = format!("{name}.{caption}.png");
            save(picture, &folder.join(&file));
            html += &format!(
                "<figure><figcaption>{caption}</figcaption><img src='{file}' alt=''></figure>\n"
            );
        }
    }
    let page = folder.join("index.html");
    fs::write(&page, html).unwrap();
    page
}

/// Writes a PNG. Rounded colours compress best without a filter.
pub fn save(picture: &RgbImage, file: &Path) {
    let mut bytes = Vec::new();
    let encoder =
        PngEncoder::new_with_quality(&mut bytes, CompressionType::Best, FilterType::NoFilter);
    picture.write_with_encoder(encoder).unwrap();
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, bytes).unwrap();
}
