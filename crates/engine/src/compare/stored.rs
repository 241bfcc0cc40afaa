//! A record in the files that carry it: a kit's PDF and its manifest.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use punchboard_base::diagnostic::{Code, Diagnostic, Span};
use punchboard_base::limits;
use punchboard_game::{Game, reported};
use punchboard_render::pdf::deflate;
use serde::{Deserialize, Serializer};

use super::encoding::{FormatOnly, Unreadable};
use super::pages::Pdf;
use super::record::{FORMAT, Fields, Record};
use super::{encoding, pages};
use crate::json_lines;

/// A record that is ready to be written.
pub struct PackedRecord {
    record: Record,
    deflated: Vec<u8>,
}

impl AsRef<[u8]> for PackedRecord {
    fn as_ref(&self) -> &[u8] {
        &self.deflated
    }
}

impl PackedRecord {
    pub fn new(record: Record) -> Self {
        Self {
            deflated: deflate(&encoding::encode(&record)),
            record,
        }
    }

    /// Writes the manifest's last keys: each item's fields, one item to a line, and the record.
    pub fn write_keys(&self, out: &mut dyn Write, game: &Game) -> io::Result<()> {
        write!(out, "  \"items\": [")?;
        let items: Vec<_> = self.record.items().collect();
        json_lines::write(out, items.len(), |index, lines| {
            let ((component, item), mut line) = (items[index], lines.start());
            line.extend(b"{\"component\":");
            serde_json::to_writer(&mut line, &component.id)?;
            line.extend(b",\"item\":");
            serde_json::to_writer(&mut line, &item.id)?;
            line.extend(b",\"fields\":");
            match item.piece {
                Some(piece) => {
                    let fields = game
                        .item(piece)
                        .pairs()
                        .map(|(name, value)| (name, reported(value)));
                    serde_json::Serializer::new(&mut line).collect_map(fields)?;
                }
                None => serde_json::to_writer(&mut line, &item.values)?,
            }
            line.push(b'}');
            Ok(())
        })?;
        write!(
            out,
            "\n  ],\n  \"record\": \"{}\"",
            BASE64.encode(&self.deflated)
        )
    }
}

/// An earlier kit, as one of its files tells of it.
pub struct StoredKit {
    pub record: Record,
    /// None for a manifest.
    pub(super) pdf: Option<Pdf>,
    pub path: PathBuf,
}

#[derive(Deserialize)]
struct Manifest {
    record: String,
    items: Vec<ManifestItem>,
}

#[derive(Deserialize)]
struct ManifestItem {
    item: String,
    fields: Option<Box<Fields>>,
}

/// Why a file is no use as an earlier kit.
pub enum Refusal {
    Unopened(io::Error),
    TooLarge,
    Unknown,
    Foreign,
    Truncated,
    Damaged,
    Encrypted,
    Newer(u64),
    NewerDigest(u32),
}

impl From<Unreadable> for Refusal {
    fn from(why: Unreadable) -> Self {
        match why {
            Unreadable::Damaged => Self::Damaged,
            Unreadable::Newer(format) => Self::Newer(format),
            Unreadable::NewerDigest(version) => Self::NewerDigest(version),
        }
    }
}

impl StoredKit {
    /// Reads a kit's PDF or its manifest. `path` is what diagnostics call the file.
    pub fn read(bytes: &[u8], path: &Path) -> Result<Self, Diagnostic> {
        let (record, pdf) = record_and_pdf(bytes).map_err(|refusal| refusal.explain(path))?;
        Ok(Self {
            record,
            pdf,
            path: path.into(),
        })
    }
}

fn record_and_pdf(bytes: &[u8]) -> Result<(Record, Option<Pdf>), Refusal> {
    if bytes.trim_ascii_start().starts_with(b"{") {
        return Ok((from_manifest(bytes)?, None));
    }
    if !pages::is_pdf(bytes) {
        return Err(Refusal::Unknown);
    }
    let pdf = Pdf::new(bytes)?;
    Ok((encoding::decode(&pdf.record()?)?, Some(pdf)))
}

fn from_manifest(bytes: &[u8]) -> Result<Record, Refusal> {
    let refusal = |error: serde_json::Error| match error.classify() {
        serde_json::error::Category::Data => Refusal::Foreign,
        serde_json::error::Category::Eof => Refusal::Truncated,
        _ => Refusal::Damaged,
    };
    let FormatOnly { format } = serde_json::from_slice(bytes).map_err(refusal)?;
    if format > FORMAT {
        return Err(Refusal::Newer(format));
    }
    let Manifest {
        record,
        items: listed,
    } = serde_json::from_slice(bytes).map_err(refusal)?;
    let (deflated, mut plain) = (
        BASE64.decode(record).map_err(|_| Refusal::Damaged)?,
        Vec::new(),
    );
    let mut inflater =
        flate2::read::ZlibDecoder::new(&deflated[..]).take(limits::STREAM_BYTES as u64);
    inflater
        .read_to_end(&mut plain)
        .map_err(|_| Refusal::Damaged)?;
    let mut record = encoding::decode(&plain)?;
    for (item, known) in record
        .components
        .iter_mut()
        .flat_map(|component| &mut component.items)
        .zip(listed)
    {
        item.values = known.fields.filter(|_| known.item == *item.id);
    }
    Ok(record)
}

impl Refusal {
    pub fn explain(self, path: &Path) -> Diagnostic {
        const NAME_ONE: &str =
            "name a kit.pdf, changes.pdf or manifest that `punchboard build` wrote";
        const AGAIN: &str = "copy or download it again, or build the kit again";
        let (code, fault, hint) = match self {
            Self::Unopened(error) => (
                Code::MissingFile,
                format!("cannot be read: {error}"),
                NAME_ONE,
            ),
            Self::TooLarge => (
                Code::Limit,
                format!("is past the limit of {} bytes", limits::KIT_BYTES),
                NAME_ONE,
            ),
            Self::Unknown => (
                Code::BadValue,
                "is neither a PDF nor a manifest".into(),
                NAME_ONE,
            ),
            Self::Foreign => (
                Code::Stale,
                "is not a Punchboard kit: it holds no record of its pieces".into(),
                "name the file that `punchboard build` wrote; a program that redraws a PDF drops the record",
            ),
            Self::Truncated => (
                Code::Syntax,
                "is truncated: the end of the file is missing".into(),
                AGAIN,
            ),
            Self::Damaged => (Code::Syntax, "is damaged, and cannot be read".into(), AGAIN),
            Self::Encrypted => (
                Code::Syntax,
                "is encrypted".into(),
                "remove the encryption, as `qpdf --decrypt` does",
            ),
            Self::NewerDigest(version) => (
                Code::BadValue,
                format!(
                    "was made by a newer Punchboard: its faces' digests are of version {version}"
                ),
                "update Punchboard, or build the kit again",
            ),
            Self::Newer(format) => (
                Code::BadValue,
                format!(
                    "was made by a newer Punchboard: it is of format {format}, and this one reads up to {FORMAT}"
                ),
                "update Punchboard, or build the kit again",
            ),
        };
        Diagnostic::error(
            code,
            &Span::of_file(path),
            format!("{} {fault}", path.display()),
            hint,
        )
    }
}
