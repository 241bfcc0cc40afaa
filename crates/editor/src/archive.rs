//! Zip files, of a game or of an export.

use std::io::{Cursor, Read, Write};

use punchboard_base::files::{Bytes, extension, is_litter};
use punchboard_base::limits;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::refusal::Refusal;

const MOST_FILES: usize = 20_000;
const MOST_BYTES: u64 = 1_000_000_000;
/// The kinds of file that are compressed already.
const COMPRESSED: [&str; 8] = ["png", "jpg", "jpeg", "webp", "gif", "pdf", "xlsx", "ods"];

pub fn zip<'f>(files: impl Iterator<Item = (String, &'f [u8])>) -> Result<Vec<u8>, Refusal> {
    let write = || -> zip::result::ZipResult<Vec<u8>> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in files {
            let method = match COMPRESSED.contains(&&*extension(&path)) {
                true => CompressionMethod::Stored,
                false => CompressionMethod::Deflated,
            };
            writer.start_file(
                path,
                SimpleFileOptions::default().compression_method(method),
            )?;
            writer.write_all(bytes)?;
        }
        Ok(writer.finish()?.into_inner())
    };
    write().map_err(|why| Refusal::failed(format!("the zip cannot be made: {why}")))
}

/// The files of a zip by path, without litter. `name` is what errors call it.
pub fn unzip(name: &str, bytes: &[u8]) -> Result<Vec<(String, Bytes)>, Refusal> {
    let damaged = |why: &dyn std::fmt::Display| {
        Refusal::failed(format!(
            "{name} cannot be unzipped ({why}); unzip it yourself, and drop its folder"
        ))
    };
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|why| damaged(&why))?;
    if archive.len() > MOST_FILES {
        let message = format!("{name} has more than {MOST_FILES} files; zip the game alone");
        return Err(Refusal::failed(message));
    }
    let (mut files, mut total) = (Vec::new(), 0);
    for index in 0..archive.len() {
        let file = archive.by_index(index).map_err(|why| damaged(&why))?;
        let path = file.name().map_err(|why| damaged(&why))?.replace('\\', "/");
        if path.ends_with('/') || file.is_symlink() || is_litter(&path) {
            continue;
        }
        let mut content = Vec::new();
        let read = file.take(limits::FILE_BYTES + 1).read_to_end(&mut content);
        let length = read.map_err(|why| damaged(&why))? as u64;
        total += length;
        if length > limits::FILE_BYTES || total > MOST_BYTES {
            return Err(Refusal::failed(format!(
                "{name} is past the limit of {} MB for a file, or {} MB in all; make the largest \
                 files smaller",
                limits::FILE_BYTES / 1_000_000,
                MOST_BYTES / 1_000_000
            )));
        }
        files.push((path, content.into()));
    }
    Ok(files)
}
