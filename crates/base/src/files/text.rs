//! Bytes as text, in whatever encoding they were saved.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, Encoding, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Files;
use crate::diagnostic::{Code, Diagnostic, Span, line_after};

/// How many bytes a guess looks at.
const SAMPLE: usize = 1 << 16;
const UNCLEAR: &str = "the encoding is not UTF-8, and is unclear";

/// A file as text, whatever its encoding and line ends.
pub fn read_text(files: &dyn Files, path: &str, asked_by: &Span) -> Result<String, Diagnostic> {
    const HINT: &str = "save the file as UTF-8 text";
    let bytes = files.read(path, asked_by)?;
    let decoded = decode(&bytes, declared(&bytes)).map_err(|bad| bad.explain(path, HINT))?;
    let Some(doubt) = decoded.doubt else {
        return Ok(decoded.text);
    };
    Err(Diagnostic::error(
        Code::Syntax,
        &Span::line(path, doubt.line),
        doubt.fault,
        HINT,
    ))
}

/// Text whose lines end in LF, without a byte order mark.
pub struct Decoded {
    pub text: String,
    /// Set if the encoding is a guess that may well be wrong.
    pub doubt: Option<Flaw>,
}

/// Something wrong with a file's encoding, and the first line that shows it.
#[derive(Debug)]
pub struct Flaw {
    pub line: u32,
    pub fault: String,
}

impl Flaw {
    /// A flaw that stands right after the text `before`.
    fn after(before: &str, fault: String) -> Self {
        Self {
            line: line_after(&with_lf(before.into())),
            fault,
        }
    }

    pub fn explain(self, path: &str, hint: &str) -> Diagnostic {
        Diagnostic::error(Code::Syntax, &Span::line(path, self.line), self.fault, hint)
    }
}

/// Reads bytes by their byte order mark, else in the `stated` encoding, else in the likeliest.
pub fn decode(bytes: &[u8], stated: Option<&'static Encoding>) -> Result<Decoded, Flaw> {
    let (encoding, sure, bytes) = match (Encoding::for_bom(bytes), stated) {
        (Some((encoding, mark)), _) => (encoding, true, &bytes[mark..]),
        (None, Some(encoding)) => (encoding, true, bytes),
        (None, None) => {
            let (encoding, sure) = guess(bytes);
            (encoding, sure, bytes)
        }
    };
    let unclear = |flaw| {
        if sure {
            flaw
        } else {
            Flaw {
                fault: UNCLEAR.into(),
                ..flaw
            }
        }
    };
    let mut text = strictly(bytes, encoding).map_err(unclear)?;
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    // DOS programs end a file with Ctrl-Z, and some pad it with zeros.
    text.truncate(text.trim_end_matches(['\u{1a}', '\0']).len());
    if let Some(at) = text.find('\0') {
        return Err(Flaw::after(
            &text[..at],
            "the file is not text: it holds a zero byte".into(),
        ));
    }
    let doubt = if sure {
        None
    } else {
        text.find(|c: char| !c.is_ascii())
    }
    .map(|at| {
        let word: String = text[at..]
            .chars()
            .take_while(|c| c.is_alphabetic())
            .take(12)
            .collect();
        let name = encoding.name();
        Flaw::after(&text[..at], format!("{UNCLEAR}; {name} gives `{word}`"))
    });
    Ok(Decoded {
        text: with_lf(text),
        doubt,
    })
}

fn strictly(bytes: &[u8], encoding: &'static Encoding) -> Result<String, Flaw> {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let (mut text, mut rest) = (String::with_capacity(bytes.len() + 4), bytes);
    loop {
        let (result, read) = decoder.decode_to_string_without_replacement(rest, &mut text, true);
        rest = &rest[read..];
        match result {
            DecoderResult::InputEmpty => return Ok(text),
            DecoderResult::OutputFull => text.reserve_exact(rest.len() * 2 + 16),
            DecoderResult::Malformed(..) => {
                let fault = format!(
                    "this line has bytes that are not in the {} encoding",
                    encoding.name()
                );
                return Err(Flaw::after(&text, fault));
            }
        }
    }
}

/// Works in place, because a file may be 100 MB.
fn with_lf(text: String) -> String {
    if !text.contains('\r') {
        return text;
    }
    let (mut bytes, mut after_cr) = (text.into_bytes(), false);
    bytes.retain_mut(|byte| {
        let ends_crlf = after_cr && *byte == b'\n';
        after_cr = *byte == b'\r';
        *byte = if after_cr { b'\n' } else { *byte };
        !ends_crlf
    });
    String::from_utf8(bytes).expect("only ASCII was changed")
}

/// The encoding that an XML declaration names, unless the bytes are good UTF-8.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = bytes
        .strip_prefix(b"<?xml")?
        .split(|&byte| byte == b'>')
        .next()?;
    let label = str::from_utf8(head)
        .ok()?
        .split_once("encoding")?
        .1
        .split(['"', '\''])
        .nth(1)?;
    Encoding::for_label(label.as_bytes()).filter(|_| str::from_utf8(bytes).is_err())
}

/// The likeliest encoding, and whether it is safe to rely on.
fn guess(bytes: &[u8]) -> (&'static Encoding, bool) {
    if let Some(encoding) = unmarked_utf16(&bytes[..bytes.len().min(SAMPLE)]) {
        return (encoding, true);
    }
    let first = Encoding::ascii_valid_up_to(bytes).saturating_sub(64);
    let sample = &bytes[first..bytes.len().min(first + SAMPLE)];
    if str::from_utf8(bytes).is_ok() || is_damaged_utf8(sample) {
        return (UTF_8, true);
    }
    let detect = |country: Option<&[u8]>| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(sample, false);
        detector.guess(country, Utf8Detection::Deny)
    };
    let western = WINDOWS_1252.decode_without_bom_handling(sample).0;
    match detect(None) {
        found if found == SHIFT_JIS => (SHIFT_JIS, true),
        _ if looks_western(&western) => (WINDOWS_1252, true),
        _ if detect(Some(b"jp")) == SHIFT_JIS => (SHIFT_JIS, false),
        found => (found, false),
    }
}

/// In UTF-16, every other byte of digits, punctuation and Latin letters is zero.
fn unmarked_utf16(sample: &[u8]) -> Option<&'static Encoding> {
    let zeros = |side| {
        sample
            .iter()
            .skip(side)
            .step_by(2)
            .filter(|&&byte| byte == 0)
            .count()
    };
    let mostly = |side: usize| zeros(side) * 16 > sample.len() && zeros(side) > 4 * zeros(1 - side);
    [UTF_16BE, UTF_16LE]
        .into_iter()
        .enumerate()
        .find(|&(side, _)| mostly(side))
        .map(|(_, found)| found)
}

/// Other encodings seldom form UTF-8 sequences by chance, so a file that has many is UTF-8 with a flaw.
fn is_damaged_utf8(sample: &[u8]) -> bool {
    let (mut good, mut bad) = (0, 0);
    for chunk in sample.utf8_chunks() {
        good += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        bad += chunk.invalid().len();
    }
    good >= bad
}

/// Whether all but the ASCII is what Western European writing uses, in the places where it does.
fn looks_western(text: &str) -> bool {
    const LETTERS: &str = "àáâãäåæçèéêëìíîïñòóôõöøœùúûüÿß";
    const SIGNS: &str = "€‘’‚“”„«»–—…•·°ºª×÷±½¼¾²³©®™£¥¢§¡¿µ´\u{a0}";
    let letter = |c: char| c.to_lowercase().all(|c| LETTERS.contains(c));
    let chars: Vec<char> = text.chars().collect();
    let odd_run = |run: &[char]| {
        let sign_in_word =
            "³¥£¾¼½".contains(run[1]) && run[0].is_alphabetic() && run[2].is_alphabetic();
        sign_in_word || run.iter().all(|&c| letter(c))
    };
    chars
        .iter()
        .all(|&c| c.is_ascii() || letter(c) || SIGNS.contains(c))
        && !chars.windows(3).any(odd_run)
}
