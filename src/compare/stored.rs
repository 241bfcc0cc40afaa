//! A record in the files that carry it: a kit's PDF and its manifest.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::{Deserialize, Serializer};

use super::format::{self, FORMAT, Stamp, Unreadable};
use super::pages::{self, Pdf};
use super::record::{Fields, Record};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::export::pdf::deflate;
use crate::game::{Game, reported};
use crate::limits;

/// A record that is ready to be written.
pub struct Packed {
    record: Record,
    deflated: Vec<u8>,
}

impl AsRef<[u8]> for Packed {
    fn as_ref(&self) -> &[u8] {
        &self.deflated
    }
}

impl Packed {
    pub fn new(record: Record) -> Self {
        Self { deflated: deflate(&format::encode(&record)), record }
    }

    /// Writes the manifest's last keys: each item's fields, one item to a line, and the record.
    pub fn write_keys(&self, out: &mut dyn Write, game: &Game) -> io::Result<()> {
        write!(out, "  \"items\": [")?;
        let mut line = Vec::new();
        for (index, (lot, entry)) in self.record.entries().enumerate() {
            line.clear();
            line.extend(&b",\n    {\"component\":"[usize::from(index == 0)..]);
            serde_json::to_writer(&mut line, &lot.id)?;
            line.extend(b",\"item\":");
            serde_json::to_writer(&mut line, &entry.id)?;
            line.extend(b",\"fields\":");
            match entry.piece {
                Some(piece) => {
                    let fields = game.item(piece).pairs().map(|(name, value)| (name, reported(value)));
                    serde_json::Serializer::new(&mut line).collect_map(fields)?;
                }
                None => serde_json::to_writer(&mut line, &entry.values)?,
            }
            line.push(b'}');
            out.write_all(&line)?;
        }
        write!(out, "\n  ],\n  \"record\": \"{}\"", BASE64.encode(&self.deflated))
    }
}

/// An earlier kit, as one of its files tells of it.
pub struct Stored {
    pub record: Record,
    /// None for a manifest.
    pub(super) pdf: Option<Pdf>,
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
}

impl From<Unreadable> for Refusal {
    fn from(why: Unreadable) -> Self {
        match why {
            Unreadable::Damaged => Self::Damaged,
            Unreadable::Newer(format) => Self::Newer(format),
        }
    }
}

impl Stored {
    /// Reads a kit's PDF or its manifest.
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        let stored = read(path).and_then(|bytes| match bytes.trim_ascii_start() {
            [b'{', ..] => Ok(Self { record: from_manifest(&bytes)?, pdf: None }),
            _ if pages::is_pdf(&bytes) => {
                let pdf = Pdf::new(&bytes)?;
                Ok(Self { record: format::decode(&pdf.record()?)?, pdf: Some(pdf) })
            }
            _ => Err(Refusal::Unknown),
        });
        stored.map_err(|refusal| refusal.explain(path))
    }
}

fn read(path: &Path) -> Result<Vec<u8>, Refusal> {
    let about = path.metadata().map_err(Refusal::Unopened)?;
    if !about.is_file() {
        return Err(Refusal::Unknown);
    }
    if about.len() > limits::KIT_BYTES {
        return Err(Refusal::TooLarge);
    }
    let mut bytes = Vec::new();
    File::open(path).and_then(|mut file| file.read_to_end(&mut bytes)).map_err(Refusal::Unopened)?;
    Ok(bytes)
}

fn from_manifest(bytes: &[u8]) -> Result<Record, Refusal> {
    let refusal = |error: serde_json::Error| match error.classify() {
        serde_json::error::Category::Data => Refusal::Foreign,
        serde_json::error::Category::Eof => Refusal::Truncated,
        _ => Refusal::Damaged,
    };
    let Stamp { format } = serde_json::from_slice(bytes).map_err(refusal)?;
    if format > FORMAT {
        return Err(Refusal::Newer(format));
    }
    let Manifest { record, items } = serde_json::from_slice(bytes).map_err(refusal)?;
    let (deflated, mut plain) = (BASE64.decode(record).map_err(|_| Refusal::Damaged)?, Vec::new());
    let mut inflater = flate2::read::ZlibDecoder::new(&deflated[..]).take(limits::STREAM_BYTES as u64);
    inflater.read_to_end(&mut plain).map_err(|_| Refusal::Damaged)?;
    let mut record = format::decode(&plain)?;
    for (entry, known) in record.lots.iter_mut().flat_map(|lot| &mut lot.entries).zip(items) {
        entry.values = known.fields.filter(|_| known.item == *entry.id);
    }
    Ok(record)
}

impl Refusal {
    fn explain(self, path: &Path) -> Diagnostic {
        const NAME_ONE: &str = "name a kit.pdf, changes.pdf or manifest that `punchboard build` wrote";
        const AGAIN: &str = "copy or download it again, or build the kit again";
        let (code, fault, hint) = match self {
            Self::Unopened(error) => (Code::MissingFile, format!("cannot be read: {error}"), NAME_ONE),
            Self::TooLarge => {
                (Code::Limit, format!("is past the limit of {} bytes", limits::KIT_BYTES), NAME_ONE)
            }
            Self::Unknown => (Code::BadValue, "is neither a PDF nor a manifest".into(), NAME_ONE),
            Self::Foreign => (
                Code::Stale,
                "is not a Punchboard kit: it holds no record of its pieces".into(),
                "name the file that `punchboard build` wrote; a program that redraws a PDF drops the record",
            ),
            Self::Truncated => (Code::Syntax, "is truncated: the end of the file is missing".into(), AGAIN),
            Self::Damaged => (Code::Syntax, "is damaged, and cannot be read".into(), AGAIN),
            Self::Encrypted => {
                (Code::Syntax, "is encrypted".into(), "remove the encryption, as `qpdf --decrypt` does")
            }
            Self::Newer(format) => (
                Code::BadValue,
                format!(
                    "was made by a newer Punchboard: it is of format {format}, and this one reads {FORMAT}"
                ),
                "update Punchboard, or build the kit again",
            ),
        };
        Diagnostic::error(code, &Span::of_file(path), format!("{} {fault}", path.display()), hint)
    }
}
