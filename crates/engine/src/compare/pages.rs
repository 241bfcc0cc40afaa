//! Reads a kit's PDF, and compares its pages with its record.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use lopdf::{Document, LoadOptions, Object, ObjectId, Stream};
use memchr::memmem;
use punchboard_base::digest::Digest;
use punchboard_base::limits;
use punchboard_base::units::Size;
use punchboard_render::pdf::fingerprint::{Fingerprints, Objects};
use punchboard_render::pdf::{RECORD_KEY, fingerprint};
use rustc_hash::FxHashMap;

use super::record::{Record, short};
use super::stored::Refusal;

/// How far from either end of the file a PDF's marks may stand.
const MARGIN: usize = 1024;
/// Levels of the page tree that a page may inherit from.
const ANCESTORS: usize = 64;

pub struct Pdf {
    document: Document,
    pages: Vec<ObjectId>,
}

/// What can be wrong with a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    Missing,
    Altered,
    Doubled,
    Foreign,
    Misplaced,
    Resized,
    Annotated,
}

/// A page with a flaw, counted from 0: in the PDF, or in the kit as it was built if it is missing.
pub struct Finding {
    pub flaw: Flaw,
    pub page: usize,
}

pub fn is_pdf(bytes: &[u8]) -> bool {
    memmem::find(&bytes[..bytes.len().min(MARGIN)], b"%PDF-").is_some()
}

impl Pdf {
    pub fn new(bytes: &[u8]) -> Result<Self, Refusal> {
        // lopdf accepts a truncated file, so its end is checked here.
        if memmem::rfind(&bytes[bytes.len().saturating_sub(MARGIN)..], b"%%EOF").is_none() {
            return Err(Refusal::Truncated);
        }
        let options = LoadOptions {
            max_decompressed_size: Some(limits::STREAM_BYTES),
            ..Default::default()
        };
        let document = Document::load_mem_with_options(bytes, options).map_err(|_| {
            if memmem::find(bytes, b"/Encrypt").is_some() {
                Refusal::Encrypted
            } else {
                Refusal::Damaged
            }
        })?;
        if document.was_encrypted() || document.trailer.has(b"Encrypt") {
            return Err(Refusal::Encrypted);
        }
        Ok(Self {
            pages: document.page_iter().take(limits::PARTS * 3).collect(),
            document,
        })
    }

    /// The bytes of the record that most pages point to.
    pub fn record(&self) -> Result<Vec<u8>, Refusal> {
        let mut votes = BTreeMap::<ObjectId, usize>::new();
        for page in self
            .pages
            .iter()
            .filter_map(|page| self.document.get_dictionary(*page).ok())
        {
            page.get(RECORD_KEY)
                .and_then(Object::as_reference)
                .into_iter()
                .for_each(|id| *votes.entry(id).or_default() += 1);
        }
        let none = if self.pages.is_empty() {
            Refusal::Damaged
        } else {
            Refusal::Foreign
        };
        let (id, _) = votes
            .into_iter()
            .min_by_key(|(_, votes)| Reverse(*votes))
            .ok_or(none)?;
        let stream = self
            .document
            .get_object(id)
            .and_then(Object::as_stream)
            .ok();
        stream
            .and_then(fingerprint::inflated)
            .ok_or(Refusal::Damaged)
    }

    /// How the pages differ from those that were built.
    pub fn find_flaws(&self, record: &Record) -> Vec<Finding> {
        let mut fingerprints = Fingerprints::new(self);
        let of_page = |page: &ObjectId| {
            let entry = |key| self.inherited(*page, key).unwrap_or(&Object::Null);
            short(fingerprints.page(entry(b"Contents"), entry(b"Resources")))
        };
        let found: Vec<_> = self.pages.iter().map(of_page).collect();
        let built: Vec<_> = record.pages.iter().map(|page| page.fingerprint).collect();
        let mut findings = sequence(&built, &found);
        for (page, id) in self.pages.iter().enumerate() {
            let notes = self
                .value(*id, b"Annots")
                .and_then(|notes| notes.as_array().ok());
            let flaws = [
                (
                    !self.is_whole_sheet(*id, record.settings.print.paper),
                    Flaw::Resized,
                ),
                (
                    notes.is_some_and(|notes| !notes.is_empty()),
                    Flaw::Annotated,
                ),
            ];
            findings.extend(
                flaws
                    .into_iter()
                    .filter(|(has, _)| *has)
                    .map(|(_, flaw)| Finding { flaw, page }),
            );
        }
        findings
    }

    /// Whether a page is that paper, upright, uncropped and at its true scale.
    fn is_whole_sheet(&self, page: ObjectId, paper: Size) -> bool {
        let number = |object: &Object| {
            self.document
                .dereference(object)
                .ok()?
                .1
                .as_float_f64()
                .ok()
        };
        let edges = [0.0, 0.0, paper.w.to_points(), paper.h.to_points()];
        let is_paper = |area: &Object| {
            let is_edge = |(found, edge): (&Object, f64)| {
                number(found).is_some_and(|n| (n - edge).abs() < 0.01)
            };
            area.as_array()
                .is_ok_and(|area| area.len() == 4 && area.iter().zip(edges).all(is_edge))
        };
        self.value(page, b"MediaBox").is_some_and(is_paper)
            && self.value(page, b"CropBox").is_none_or(is_paper)
            && self
                .value(page, b"UserUnit")
                .is_none_or(|unit| number(unit) == Some(1.0))
            && self
                .value(page, b"Rotate")
                .is_none_or(|turn| number(turn).is_some_and(|turn| turn % 360.0 == 0.0))
    }

    fn value(&self, page: ObjectId, key: &[u8]) -> Option<&Object> {
        Some(
            self.document
                .dereference(self.inherited(page, key)?)
                .ok()?
                .1,
        )
    }

    fn inherited(&self, page: ObjectId, key: &[u8]) -> Option<&Object> {
        let line = std::iter::successors(self.document.get_dictionary(page).ok(), |node| {
            self.document.get_dict_in_dict(node, b"Parent").ok()
        });
        line.take(ANCESTORS)
            .find_map(|node| node.get(key).ok().filter(|value| !value.is_null()))
    }
}

impl Objects for Pdf {
    fn object(&self, id: ObjectId) -> Option<Cow<'_, Object>> {
        self.document.objects.get(&id).map(Cow::Borrowed)
    }

    fn data(&self, _: ObjectId, stream: &Stream, is_content: bool) -> Digest {
        fingerprint::of_data(stream, is_content)
    }
}

/// How a run of fingerprints departs from the one that was built.
fn sequence(built: &[u64], found: &[u64]) -> Vec<Finding> {
    let in_place = |page: usize| built.get(page) == found.get(page);
    let mut unseen = FxHashMap::<u64, VecDeque<usize>>::default();
    for (page, fingerprint) in built.iter().enumerate() {
        unseen
            .entry(*fingerprint)
            .or_default()
            .extend((!in_place(page)).then_some(page));
    }
    let mut is_missing: Vec<_> = (0..built.len()).map(|page| !in_place(page)).collect();
    let (mut findings, mut last) = (Vec::new(), None);
    for (page, fingerprint) in found.iter().enumerate() {
        let was = if in_place(page) {
            Some(Some(page))
        } else {
            unseen.get_mut(fingerprint).map(VecDeque::pop_front)
        };
        let flaw = match was {
            Some(Some(was)) => {
                is_missing[was] = false;
                (last.replace(was) > Some(was)).then_some(Flaw::Misplaced)
            }
            Some(None) => Some(Flaw::Doubled),
            None => Some(Flaw::Foreign),
        };
        findings.extend(flaw.map(|flaw| Finding { flaw, page }));
    }
    for Finding { flaw, page } in &mut findings {
        if *flaw == Flaw::Foreign && is_missing.get_mut(*page).is_some_and(std::mem::take) {
            *flaw = Flaw::Altered;
        }
    }
    let missing = (0..built.len()).filter(|page| is_missing[*page]);
    missing
        .map(|page| Finding {
            flaw: Flaw::Missing,
            page,
        })
        .chain(findings)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flaws(built: &[u64], found: &[u64]) -> Vec<(Flaw, usize)> {
        sequence(built, found)
            .iter()
            .map(|finding| (finding.flaw, finding.page))
            .collect()
    }

    #[test]
    fn each_mishap_is_told_apart() {
        let built = [1, 2, 3, 4];
        assert_eq!(flaws(&built, &[1, 3, 4]), [(Flaw::Missing, 1)]);
        assert_eq!(flaws(&built, &[1, 2, 2, 3, 4]), [(Flaw::Doubled, 2)]);
        assert_eq!(flaws(&built, &[1, 9, 3, 4]), [(Flaw::Altered, 1)]);
        assert_eq!(flaws(&built, &[1, 9, 2, 3, 4]), [(Flaw::Foreign, 1)]);
        assert_eq!(flaws(&built, &[1, 3, 2, 4]), [(Flaw::Misplaced, 2)]);
        assert_eq!(
            flaws(&built, &[1, 2, 3, 3]),
            [(Flaw::Missing, 3), (Flaw::Doubled, 3)]
        );
    }

    #[test]
    fn only_the_same_run_has_no_flaw() {
        let runs: Vec<Vec<u64>> = (1..121u64)
            .map(|n| {
                std::iter::successors(Some(n), |n| Some((n - 1) / 3).filter(|n| *n > 0))
                    .map(|n| n % 3)
                    .collect()
            })
            .collect();
        for (built, found) in runs
            .iter()
            .flat_map(|built| runs.iter().map(move |found| (built, found)))
        {
            assert_eq!(
                flaws(built, found).is_empty(),
                built == found,
                "{built:?} {found:?}"
            );
        }
    }
}
