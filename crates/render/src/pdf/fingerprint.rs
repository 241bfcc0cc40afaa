//! A page's fingerprint: a digest of all that it draws, however the file that holds it was saved.
//!
//! Kits store these, so the rules are part of the record's format and never change within it.

use std::borrow::Cow;

use lopdf::{Dictionary, Object, ObjectId, Stream};
use punchboard_base::digest::Digest;
use punchboard_base::limits;
use rustc_hash::FxHashMap;

/// Objects inside objects that are followed. A form inside a form takes four levels.
const DEPTH: usize = 1000;
/// Keys that say how a thing is stored, not what it is.
const INCIDENTAL: [&[u8]; 4] = [b"Length", b"Filter", b"DecodeParms", b"ProcSet"];

/// The objects of a PDF that is being written, or that was read.
pub trait Objects {
    fn object(&self, id: ObjectId) -> Option<Cow<'_, Object>>;

    /// What [`of_data`] gives for one of its streams.
    fn data(&self, id: ObjectId, stream: &Stream, is_content: bool) -> Digest;
}

/// Takes the fingerprints of one PDF's pages, and looks at what they share only once.
pub struct Fingerprints<'a, O> {
    objects: &'a O,
    known: FxHashMap<ObjectId, Digest>,
}

impl<'a, O: Objects> Fingerprints<'a, O> {
    pub fn new(objects: &'a O) -> Self {
        Self {
            objects,
            known: FxHashMap::default(),
        }
    }

    pub fn page(&mut self, contents: &Object, resources: &Object) -> Digest {
        let contents = match contents {
            Object::Array(streams) if streams.len() == 1 => &streams[0],
            other => other,
        };
        let contents = match contents {
            Object::Reference(id) => self.indirect(*id, true, 0),
            other => self.direct(other, 0),
        };
        contents.and(&self.direct(resources, 0).bytes())
    }

    fn indirect(&mut self, id: ObjectId, is_content: bool, depth: usize) -> Digest {
        if let Some(known) = self.known.get(&id) {
            return *known;
        }
        // This ends the recursion if an object refers to itself.
        self.known.insert(id, Digest::default());
        let objects = self.objects;
        let digest = match objects.object(id).as_deref() {
            Some(Object::Stream(stream)) => {
                let data = objects.data(id, stream, is_content || stream.dict.has(b"BBox"));
                self.dictionary(&stream.dict, depth).and(&data.bytes())
            }
            object => self.direct(object.unwrap_or(&Object::Null), depth),
        };
        self.known.insert(id, digest);
        digest
    }

    fn direct(&mut self, object: &Object, depth: usize) -> Digest {
        let tagged = |tag: u128, bytes: &[u8]| Digest(tag).and(bytes);
        match object {
            _ if depth > DEPTH => Digest::default(),
            Object::Null | Object::Stream(_) => Digest::default(),
            Object::Boolean(truth) => tagged(1, &[u8::from(*truth)]),
            Object::Integer(number) => tagged(2, &(*number as f32).to_le_bytes()),
            Object::Real(number) => tagged(2, &(*number as f32 + 0.0).to_le_bytes()),
            Object::Name(name) => tagged(3, name),
            Object::String(text, _) => tagged(4, text),
            Object::Array(items) => items.iter().fold(Digest(5), |all, item| {
                all.and(&self.direct(item, depth + 1).bytes())
            }),
            Object::Dictionary(dictionary) => self.dictionary(dictionary, depth),
            Object::Reference(id) => self.indirect(*id, false, depth + 1),
        }
    }

    fn dictionary(&mut self, dictionary: &Dictionary, depth: usize) -> Digest {
        let counts = |(key, value): &(&Vec<u8>, &Object)| {
            !value.is_null() && !INCIDENTAL.contains(&&key[..])
        };
        let mut entries: Vec<_> = dictionary.iter().filter(counts).collect();
        entries.sort_unstable_by_key(|(key, _)| *key);
        let add = |all: Digest, (key, value): (&Vec<u8>, _)| {
            all.and(key).and(&self.direct(value, depth + 1).bytes())
        };
        entries.into_iter().fold(Digest(6), add)
    }
}

/// A stream's data, if it is plain or deflated once, and not too large.
pub fn inflated(stream: &Stream) -> Option<Vec<u8>> {
    let is_simple = matches!(
        stream.filters().as_deref(),
        Err(_) | Ok([] | [b"FlateDecode"])
    );
    is_simple
        .then(|| {
            stream
                .get_plain_content_with_limit(limits::STREAM_BYTES)
                .ok()
        })
        .flatten()
}

/// The digest of a stream's data. What cannot be inflated, such as a JPEG, counts as it is stored.
pub fn of_data(stream: &Stream, is_content: bool) -> Digest {
    match inflated(stream) {
        Some(data) if is_content => of_content(&data),
        Some(data) => Digest::of(&data),
        None => Digest::of(&stream.content).and(&stream.filters().unwrap_or_default().concat()),
    }
}

/// The digest of drawing operators, whatever their spacing and the spelling of their strings.
pub fn of_content(mut rest: &[u8]) -> Digest {
    let mut plain = Vec::with_capacity(rest.len() * 3 / 2);
    loop {
        let (before, after) =
            rest.split_at(memchr::memchr3(b'(', b'<', b'%', rest).unwrap_or(rest.len()));
        words(before, &mut plain);
        rest = match after {
            [] => return Digest::of(&plain),
            [b'%', comment @ ..] => {
                &comment[memchr::memchr2(b'\n', b'\r', comment).unwrap_or(comment.len())..]
            }
            [b'(', text @ ..] => string(text, literal, &mut plain),
            [_, text @ ..] => string(text, hexadecimal, &mut plain),
        };
    }
}

const SPACE: u8 = 0;
const DELIMITER: u8 = 1;
const LETTER: u8 = 2;
static CLASSES: [u8; 256] = {
    let (mut classes, mut byte) = ([LETTER; 256], 0);
    while byte < 128 {
        classes[byte as usize] = match byte {
            0 | b'\t' | b'\n' | 12 | b'\r' | b' ' => SPACE,
            b'[' | b']' | b'/' | b'>' | b')' => DELIMITER,
            _ => LETTER,
        };
        byte += 1;
    }
    classes
};

/// Copies text that holds no string, with one space after each word and no other.
///
/// For speed, its loop has no branch.
fn words(text: &[u8], plain: &mut Vec<u8>) {
    let (mut end, mut in_word) = (plain.len(), false);
    plain.resize(end + text.len() * 3 / 2 + 2, 0);
    for &byte in text {
        let class = CLASSES[usize::from(byte)];
        plain[end] = b' ';
        end += usize::from(in_word & (class != LETTER));
        plain[end] = byte;
        end += usize::from(class != SPACE);
        in_word = class == LETTER;
    }
    plain[end] = b' ';
    plain.truncate(end + usize::from(in_word));
}

/// Copies a string's bytes after their number, and gives what follows it.
fn string<'t>(
    text: &'t [u8],
    read: fn(&'t [u8], &mut Vec<u8>) -> &'t [u8],
    plain: &mut Vec<u8>,
) -> &'t [u8] {
    plain.extend(b"(\0\0\0\0");
    let start = plain.len();
    let rest = read(text, plain);
    let length = (plain.len() - start) as u32;
    plain[start - 4..start].copy_from_slice(&length.to_le_bytes());
    rest
}

fn literal<'t>(mut text: &'t [u8], plain: &mut Vec<u8>) -> &'t [u8] {
    let mut open = 1usize;
    while let Some(at) = memchr::memchr3(b'(', b')', b'\\', text) {
        plain.extend_from_slice(&text[..at]);
        let (byte, after) = (text[at], &text[at + 1..]);
        if byte == b'\\' {
            text = escape(after, plain);
            continue;
        }
        open = if byte == b'(' { open + 1 } else { open - 1 };
        if open == 0 {
            return after;
        }
        plain.push(byte);
        text = after;
    }
    plain.extend_from_slice(text);
    &[]
}

fn escape<'t>(text: &'t [u8], plain: &mut Vec<u8>) -> &'t [u8] {
    let digits = text
        .iter()
        .take(3)
        .take_while(|digit| (b'0'..=b'7').contains(digit))
        .count();
    let (byte, length) = match text {
        [] => return text,
        [b'\r', b'\n', rest @ ..] | [b'\r' | b'\n', rest @ ..] => return rest,
        [b'0'..=b'7', ..] => (
            text[..digits]
                .iter()
                .fold(0, |byte, digit| (byte << 3) | (digit - b'0')),
            digits,
        ),
        [b'n', ..] => (b'\n', 1),
        [b'r', ..] => (b'\r', 1),
        [b't', ..] => (b'\t', 1),
        [b'b', ..] => (8, 1),
        [b'f', ..] => (12, 1),
        [other, ..] => (*other, 1),
    };
    plain.push(byte);
    &text[length..]
}

fn hexadecimal<'t>(text: &'t [u8], plain: &mut Vec<u8>) -> &'t [u8] {
    let end = memchr::memchr(b'>', text).unwrap_or(text.len());
    let mut digits = text[..end]
        .iter()
        .filter_map(|digit| char::from(*digit).to_digit(16));
    while let Some(high) = digits.next() {
        plain.push((high * 16 + digits.next().unwrap_or(0)) as u8);
    }
    text.get(end + 1..).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spelling_does_not_count_but_meaning_does() {
        let ours = of_content(b"/F 1.5 Tf\n[(\0\n\\(\\r)-12(A)]TJ\n");
        assert_eq!(
            ours,
            of_content(b"/F  1.5\r\nTf % note\n[ <000a 280D>\n -12 (\\101) ] TJ")
        );
        assert_eq!(
            ours,
            of_content(b"/F 1.5 Tf[(\\0\\n\\\n\\050\\r)-12<41>]TJ")
        );
        for other in [
            &b"/F 1 .5 Tf[(\0\n\\(\\r)-12(A)]TJ"[..],
            b"/F 1.5 Tf[(\0 \\(\\r)-12(A)]TJ",
            b"/F 1.5 Tf",
        ] {
            assert_ne!(ours, of_content(other));
        }
    }

    #[test]
    fn any_short_content_has_a_digest_that_trailing_bytes_change() {
        let letters = b"(a)\\<>%/7 ";
        for number in 0..10_000usize {
            let mut text: Vec<_> = (0..4)
                .map(|place| letters[number / 10usize.pow(place) % 10])
                .collect();
            let before = of_content(&text);
            text.extend(b"\n1 1");
            assert_ne!(before, of_content(&text), "{}", text.escape_ascii());
        }
    }
}
