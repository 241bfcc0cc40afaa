//! Turns the bytes of a user's file into text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::Files;
use crate::diagnostic::{Code, Diagnostic, Span, line_after};

const SAVE_AS_UTF8: &str = "save the file as UTF-8 text";
/// chardetng takes a web domain as its hint of the region. With none, it reads a short file that
/// has `Château` or `£5` as Baltic or Polish.
const WESTERN_DOMAIN: &[u8] = b"fr";

/// Why some bytes are not text, and the first line that shows it.
#[derive(Debug)]
pub struct NotText {
    pub line: u32,
    pub fault: String,
}

impl NotText {
    pub fn explain(self, path: &str, hint: &str) -> Diagnostic {
        Diagnostic::error(Code::Syntax, &Span::line(path, self.line), self.fault, hint)
    }

    /// The message for a file that is not part of a game, such as a preset.
    pub fn message(&self, path: impl std::fmt::Display) -> String {
        format!("{path}:{}: {}; {SAVE_AS_UTF8}", self.line, self.fault)
    }
}

/// Reads one of a game's files as text.
pub fn read_text(files: &dyn Files, path: &str, asked_by: &Span) -> Result<String, Diagnostic> {
    let bytes = files.read(path, asked_by)?;
    decode(&bytes, xml_encoding(&bytes)).map_err(|error| error.explain(path, SAVE_AS_UTF8))
}

/// Decodes bytes by their byte order mark, else in the `stated` encoding, else in the one that
/// chardetng guesses. The text's lines end in LF.
pub fn decode(bytes: &[u8], stated: Option<&'static Encoding>) -> Result<String, NotText> {
    let encoding = stated.unwrap_or_else(|| guess(bytes));
    let (text, encoding, is_malformed) = encoding.decode(bytes);
    let mut text = text.into_owned();
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    // DOS programs end a file with Ctrl-Z, and some pad it with zeros.
    text.truncate(text.trim_end_matches(['\u{1a}', '\0']).len());

    let error_at = |character: char, fault: String| NotText {
        line: line_after(text.split(character).next().unwrap_or_default()),
        fault,
    };
    if is_malformed {
        let fault = format!("this line has bytes that are not {}", encoding.name());
        return Err(error_at(char::REPLACEMENT_CHARACTER, fault));
    }
    if text.contains('\0') {
        let fault =
            "the file has a zero byte: it is not text, or is UTF-16 with no byte order mark";
        return Err(error_at('\0', fault.into()));
    }
    Ok(text)
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    match detector(bytes) {
        Some(detector) => detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Deny),
        None => UTF_8,
    }
}

/// The encoding that [`decode`] guesses and another that fits as well, if there is one.
pub fn rival_encodings(bytes: &[u8]) -> Option<(&'static Encoding, &'static Encoding)> {
    let detector = detector(bytes)?;
    let guessed = detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Deny);
    let rival = detector.guess(None, Utf8Detection::Deny);
    (guessed != rival).then_some((guessed, rival))
}

/// A detector that has seen the bytes. UTF-8 and a byte order mark need none.
fn detector(bytes: &[u8]) -> Option<EncodingDetector> {
    if Encoding::for_bom(bytes).is_some() || str::from_utf8(bytes).is_ok() {
        return None;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    Some(detector)
}

/// The encoding that an XML declaration states. A text editor that saves a file as UTF-8 leaves
/// the declaration as it was, so it does not count for such a file.
fn xml_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let after_start = bytes.strip_prefix(b"<?xml")?;
    if str::from_utf8(bytes).is_ok() {
        return None;
    }
    let declaration = after_start.split(|&byte| byte == b'>').next()?;
    let (_, after_key) = str::from_utf8(declaration).ok()?.split_once("encoding")?;
    let label = after_key.split(['"', '\'']).nth(1)?;
    Encoding::for_label(label.as_bytes())
}
