//! A text file, which is written back with the line ends that it had.

use punchboard_base::files::text::decode;

use crate::refusal::Refusal;

const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Default)]
pub struct TextFile {
    /// Its lines end in LF.
    pub text: String,
    has_crlf: bool,
    /// A file in another encoding becomes UTF-8 with a mark, which every reader then trusts.
    needs_mark: bool,
}

impl TextFile {
    pub fn decode(path: &str, bytes: &[u8]) -> Result<Self, Refusal> {
        let text = decode(bytes, None).map_err(|why| Refusal::failed(why.message(path)))?;
        Ok(Self::of(text, bytes))
    }

    /// The text that these bytes were decoded to.
    pub fn of(text: String, bytes: &[u8]) -> Self {
        let ends_line = |pair: &[u8]| pair == b"\r\n" || pair == b"\r\0";
        Self {
            text,
            has_crlf: bytes.windows(2).any(ends_line),
            needs_mark: str::from_utf8(bytes)
                .map_or(true, |text| text.starts_with(BYTE_ORDER_MARK)),
        }
    }

    /// The bytes of this file with another text.
    pub fn with_text(&self, text: &str) -> Vec<u8> {
        let mark = if self.needs_mark { BYTE_ORDER_MARK } else { "" };
        let text = text
            .trim_start_matches(BYTE_ORDER_MARK)
            .replace("\r\n", "\n");
        let line_end = if self.has_crlf { "\r\n" } else { "\n" };
        format!("{mark}{}", text.replace('\n', line_end)).into()
    }
}
