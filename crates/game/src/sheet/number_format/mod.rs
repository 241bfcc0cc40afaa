//! Excel's number formats, such as `0.00`, `+0;-0;0` and `"Lv. "General`, shown as LibreOffice
//! shows them.
//!
//! ssfmt writes the dates and times. It does not write the numbers, because it drops the digits
//! beside `General`, rounds 1.005 down, and gets signs and empty sections wrong.

mod digits;
mod fraction;
mod parse;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use minijinja::Value;
use rustc_hash::FxHashMap;
use ssfmt::{DateSystem, FormatOptions};

use self::parse::{Condition, Format, Section, Token};
use super::cell::{Shown, plain};
use super::grid::is_padding;

/// Excel's own limits on styles, on custom formats and on the length of a format.
pub const MOST_STYLES: usize = 65_490;
const MOST_FORMATS: usize = 1_000;
const LONGEST_CODE: usize = 255;
/// The most that a cell of Excel holds.
const LONGEST_TEXT: usize = 32_767 * 4;
/// The day after 31 December 9999.
const LAST_DAY: f64 = 2_958_466.0;
/// How many digits a number with no format shows. It keeps 15, as in a spreadsheet.
const GENERAL_DIGITS: usize = 10;

/// The number format of each of a workbook's cell styles.
pub struct CellFormats {
    /// The id of each style's format.
    styles: Vec<u32>,
    formats: FxHashMap<u32, Format>,
    options: FormatOptions,
}

impl CellFormats {
    pub fn new(decimal: char, counts_from_1904: bool) -> Self {
        let mut options = FormatOptions::default();
        if counts_from_1904 {
            options.date_system = DateSystem::Date1904;
        }
        if decimal == ',' {
            options.locale.decimal_separator = ',';
            options.locale.thousands_separator = '.';
        }
        let built_in = (1..60).filter_map(|id| Some((id, Format::parse(built_in_code(id)?))));
        Self {
            styles: Vec::new(),
            formats: built_in.collect(),
            options,
        }
    }

    /// Gives a format id its code.
    pub fn define(&mut self, id: u32, code: &str) {
        self.formats.remove(&id);
        let is_usable = (1..=LONGEST_CODE).contains(&code.chars().count());
        if is_usable && self.formats.len() < MOST_FORMATS {
            self.formats.insert(id, Format::parse(code));
        }
    }

    /// Adds the next cell style, which has the format with this id.
    pub fn add_style(&mut self, id: u32) {
        self.styles.push(id);
    }

    fn format(&self, style: usize) -> Option<&Format> {
        self.formats.get(self.styles.get(style)?)
    }

    /// A finite number as a cell of this style shows it.
    pub fn number(&self, number: f64, style: usize) -> Value {
        let formatted = self
            .format(style)
            .and_then(|format| self.write(format, number));
        match formatted {
            Some(text) => Shown::unless_plain(text.trim(), number),
            None if number.fract() == 0.0 => plain(number),
            None => Shown::unless_plain(&self.general(number), rounded(number, 15)),
        }
    }

    /// A text as a cell of this style shows it, if the format changes it.
    pub fn text(&self, text: &str, style: usize) -> Option<Arc<str>> {
        let section = self.format(style)?.text.as_ref()?;
        let mut shown = String::new();
        for token in &section.tokens {
            match token {
                Token::Text | Token::General if shown.len() < LONGEST_TEXT => shown.push_str(text),
                other => other.write_literally(&mut shown),
            }
        }
        let shown = shown.trim_matches(is_padding);
        (shown != text.trim_matches(is_padding)).then(|| shown.into())
    }

    /// The text of a number, or none if the format leaves it as a cell with no format shows it.
    fn write(&self, format: &Format, number: f64) -> Option<String> {
        let (section, shows_sign) = choose_section(&format.numbers, number)?;
        if section.is_date {
            if !(0.0..LAST_DAY).contains(&number) {
                return None;
            }
            return section
                .date
                .as_ref()?
                .try_format(number, &self.options)
                .ok();
        }
        if section.tokens == [Token::General] && (shows_sign || number >= 0.0) {
            return None;
        }
        let (text, is_zero) = self.write_magnitude(section, number.abs());
        if shows_sign && number < 0.0 && !is_zero {
            return Some(format!("-{text}"));
        }
        Some(text)
    }

    /// Writes a number that is not negative, and says whether it shows as zero or not at all.
    fn write_magnitude(&self, section: &Section, number: f64) -> (String, bool) {
        let tokens = &section.tokens;
        if tokens.contains(&Token::General) {
            let scaled = number * 10f64.powi(section.power_of_ten);
            let mut text = String::new();
            for token in tokens {
                match token {
                    Token::General => text.push_str(&self.general(scaled)),
                    other => other.write_literally(&mut text),
                }
            }
            return (text, number == 0.0);
        }
        fraction::write(tokens, number)
            .unwrap_or_else(|| digits::write(section, number, &self.options.locale))
    }

    fn general(&self, number: f64) -> String {
        let digits = if number.fract() == 0.0 {
            15
        } else {
            GENERAL_DIGITS
        };
        let mark = self.options.locale.decimal_separator.to_string();
        rounded(number, digits).to_string().replace('.', &mark)
    }
}

/// The section for a number, and whether a negative number gets a minus sign there.
fn choose_section(sections: &[Section], number: f64) -> Option<(&Section, bool)> {
    let is_for_rest = |index: usize| index + 1 == sections.len();
    for (index, section) in sections.iter().enumerate() {
        let usual = match index {
            _ if is_for_rest(index) => None,
            0 if sections.len() == 2 => Some(Condition::AtLeast(0.0)),
            0 => Some(Condition::Above(0.0)),
            _ => Some(Condition::Below(0.0)),
        };
        let condition = section.condition.or(usual);
        if condition.is_some_and(|condition| !condition.holds(number)) {
            continue;
        }
        // A section that is meant for negative numbers writes its own sign.
        let is_for_negatives = match (condition, sections[0].condition) {
            (Some(Condition::Below(0.0)), _) => true,
            (Some(condition), _) => index > 0 && condition.holds_only_below_zero(),
            (None, None | Some(Condition::AtLeast(0.0) | Condition::Above(0.0))) => index > 0,
            (None, Some(_)) => false,
        };
        return Some((section, !is_for_negatives));
    }
    None
}

fn rounded(number: f64, digits: usize) -> f64 {
    let text = format!("{number:.*e}", digits - 1);
    text.parse().unwrap_or(number)
}

/// Some built-in formats follow the settings of the reader's computer. Those dates are written
/// with the year first, and those sums without a currency.
fn built_in_code(id: u32) -> Option<&'static str> {
    match id {
        14 | 27..=31 | 36 | 50..=58 => Some("yyyy-mm-dd"),
        22 => Some("yyyy-mm-dd hh:mm"),
        5 | 6 | 41 | 42 => Some("#,##0"),
        7 | 8 | 43 | 44 => Some("#,##0.00"),
        _ => ssfmt::format_code_from_id(id),
    }
}
