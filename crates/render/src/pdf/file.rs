//! The objects of a PDF, written as they come, and the table that finds them.

use std::io::{self, Write};

use pdf_writer::{Chunk, Filter, Ref};
use punchboard_base::SIGNATURE;
use punchboard_base::digest::Digest;
use xxhash_rust::xxh3::Xxh3;

use super::deflate::deflate;
use super::written::WrittenObjects;

pub struct File<'w> {
    out: &'w mut dyn Write,
    length: u64,
    /// Of each object, by its number less one.
    offsets: Vec<u64>,
    /// Of all that was written, which makes the file's id.
    hasher: Xxh3,
    /// Kept only if the pages are to be fingerprinted.
    pub written: Option<WrittenObjects>,
}

impl<'w> File<'w> {
    pub fn new(out: &'w mut dyn Write, version: &str) -> io::Result<Self> {
        let mut file = Self {
            out,
            length: 0,
            offsets: Vec::new(),
            hasher: Xxh3::new(),
            written: None,
        };
        file.bytes(format!("%PDF-{version}\n%\u{E2}\u{E3}\n% {SIGNATURE}\n").as_bytes())?;
        Ok(file)
    }

    fn bytes(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.length += bytes.len() as u64;
        self.hasher.update(bytes);
        self.out.write_all(bytes)
    }

    /// The digest of all that is written so far.
    pub fn digest(&self) -> Digest {
        Digest(self.hasher.digest128())
    }

    /// The number for an object, which must be written before the end.
    pub fn reserve(&mut self) -> Ref {
        self.offsets.push(0);
        Ref::new(self.offsets.len() as i32)
    }

    /// Writes the one object that `fill` puts in the chunk.
    pub fn object(&mut self, id: Ref, fill: impl FnOnce(&mut Chunk)) -> io::Result<()> {
        let mut chunk = Chunk::with_settings(pdf_writer::Settings { pretty: false });
        fill(&mut chunk);
        self.offsets[id.get() as usize - 1] = self.length;
        if let Some(written) = &mut self.written {
            written.note(id, chunk.as_bytes());
        }
        self.bytes(chunk.as_bytes())
    }

    /// Compresses and writes a plain stream.
    pub fn stream(&mut self, id: Ref, bytes: &[u8]) -> io::Result<()> {
        self.deflated(id, &deflate(bytes))
    }

    pub fn deflated(&mut self, id: Ref, deflated: &[u8]) -> io::Result<()> {
        self.object(id, |chunk| {
            chunk.stream(id, deflated).filter(Filter::FlateDecode);
        })
    }

    pub fn finish(self, catalog: Ref, info: Ref) -> io::Result<()> {
        let (size, id) = (self.offsets.len() + 1, self.digest());
        write!(self.out, "xref\n0 {size}\n0000000000 65535 f \n")?;
        self.offsets
            .iter()
            .try_for_each(|offset| writeln!(self.out, "{offset:010} 00000 n "))?;
        let (catalog, info, start) = (catalog.get(), info.get(), self.length);
        write!(
            self.out,
            "trailer\n<</Size {size}/Root {catalog} 0 R/Info {info} 0 R/ID[<{id}><{id}>]>>\n"
        )?;
        write!(self.out, "startxref\n{start}\n%%EOF\n")
    }
}
