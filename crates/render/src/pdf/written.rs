//! Notes on the objects of a PDF as they are written, which are enough to fingerprint its pages.

use std::borrow::Cow;

use lopdf::content::Content;
use lopdf::{Object, ObjectId, Stream};
use memchr::memmem;
use pdf_writer::Ref;
use punchboard_base::digest::Digest;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::fingerprint;
use super::fingerprint::{Fingerprints, Objects};

/// Bytes of pictures and fonts that may wait to be inflated together, on all cores.
const WAITING_BYTES: usize = 4 << 20;

#[derive(Default)]
pub struct WrittenObjects {
    /// The text of each object, without any stream's data.
    texts: FxHashMap<u32, Box<[u8]>>,
    /// The digest of each stream's data.
    data: FxHashMap<u32, Digest>,
    waiting: Vec<(u32, Stream)>,
    waiting_bytes: usize,
}

impl WrittenObjects {
    /// Notes what [`fingerprint::of_data`] gives for a stream that is about to be written.
    pub fn note_content(&mut self, id: Ref, content: Digest) {
        self.data.insert(id.get() as u32, content);
    }

    /// Notes an object, given all of it from its number to `endobj`.
    pub fn note(&mut self, id: Ref, written: &[u8]) {
        let id = id.get() as u32;
        let body = split(written, b"obj").1;
        let Some(stream) = body.strip_suffix(b"\nendstream\nendobj\n") else {
            self.texts.insert(id, body.into());
            return;
        };
        let (text, data) = split(stream, b"\nstream\n");
        self.texts.insert(id, text.into());
        if !self.data.contains_key(&id)
            && let Some(Object::Dictionary(dictionary)) = parse(text)
        {
            self.waiting
                .push((id, Stream::new(dictionary, data.to_vec())));
            self.waiting_bytes += data.len();
            if self.waiting_bytes > WAITING_BYTES {
                self.digest_waiting();
            }
        }
    }

    fn digest_waiting(&mut self) {
        let digest = |(id, stream): (u32, Stream)| (id, fingerprint::of_data(&stream, false));
        self.data.par_extend(
            std::mem::take(&mut self.waiting)
                .into_par_iter()
                .map(digest),
        );
        self.waiting_bytes = 0;
    }

    /// The fingerprints of pages, once all that they use is written.
    pub fn fingerprints(mut self, pages: impl Iterator<Item = Ref>) -> Vec<Digest> {
        self.digest_waiting();
        let mut fingerprints = Fingerprints::new(&self);
        let of_page = |id: Ref| {
            let page = self
                .object((id.get() as u32, 0))
                .expect("a page that was written can be read");
            let entry = |key| {
                page.as_dict()
                    .and_then(|page| page.get(key))
                    .unwrap_or(&Object::Null)
            };
            fingerprints.page(entry(b"Contents"), entry(b"Resources"))
        };
        pages.map(of_page).collect()
    }
}

impl Objects for WrittenObjects {
    fn object(&self, (id, _): ObjectId) -> Option<Cow<'_, Object>> {
        Some(Cow::Owned(match parse(self.texts.get(&id)?)? {
            Object::Dictionary(head) if self.data.contains_key(&id) => {
                Stream::new(head, Vec::new()).into()
            }
            object => object,
        }))
    }

    fn data(&self, (id, _): ObjectId, _: &Stream, _: bool) -> Digest {
        self.data[&id]
    }
}

/// What comes before a word, and what comes after it.
fn split<'t>(text: &'t [u8], word: &[u8]) -> (&'t [u8], &'t [u8]) {
    memmem::find(text, word).map_or((text, &[]), |at| (&text[..at], &text[at + word.len()..]))
}

/// lopdf reads a lone object only as an operator's operand.
fn parse(text: &[u8]) -> Option<Object> {
    let content = Content::decode(&[text.trim_ascii_start(), b" n"].concat()).ok()?;
    content
        .operations
        .into_iter()
        .next()?
        .operands
        .into_iter()
        .next()
}
