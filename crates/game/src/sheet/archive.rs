//! The zip of XML files that an XLSX or ODS workbook is.

use std::borrow::Cow;
use std::io::{Cursor, Read};

use punchboard_base::files::text::decode;
use punchboard_base::limits;
use zip::ZipArchive;

use super::grid::Fault;

pub struct Archive<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Fault> {
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(Fault::damaged)?;
        Ok(Self(zip))
    }

    fn find(&self, path: &str) -> Option<usize> {
        let is_same = |name: Cow<str>| name.replace('\\', "/").eq_ignore_ascii_case(path);
        self.0.file_names().position(|name| name.is_ok_and(is_same))
    }

    pub fn has(&self, path: &str) -> bool {
        self.find(path).is_some()
    }

    /// One file of the zip, as text.
    pub fn part(&mut self, path: &str) -> Result<String, Fault> {
        let Some(index) = self.find(path) else {
            return Err(Fault::damaged(format!("it has no {path}")));
        };
        let file = self.0.by_index(index).map_err(Fault::damaged)?;
        let size = file.size();
        if size > limits::UNZIPPED_BYTES {
            let megabytes = limits::UNZIPPED_BYTES / 1_000_000;
            return Err(Fault::limit(1, megabytes, "MB when unzipped"));
        }
        let mut bytes = Vec::with_capacity(size as usize + 1);
        file.take(size + 1)
            .read_to_end(&mut bytes)
            .map_err(Fault::damaged)?;
        if bytes.len() as u64 != size {
            return Err(Fault::damaged(format!("{path} is not of its stated size")));
        }
        // A part may be 200 MB, so the usual UTF-8 is not copied.
        String::from_utf8(bytes).or_else(|error| {
            decode(error.as_bytes(), Some(encoding_rs::UTF_8))
                .map_err(|error| Fault::damaged(format!("{path}: {}", error.fault)))
        })
    }
}
