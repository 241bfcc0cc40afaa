//! Excel's number formats.

use minijinja::Value;
use rustc_hash::FxHashMap;
use ssfmt::{DateSystem, FormatOptions, NumberFormat};

use super::cell::{Shown, plain};
use super::grid::Fault;
use super::workbook::Xml;

/// Excel's own limits on styles, on custom formats and on the length of a format.
const MOST_STYLES: usize = 65_490;
const MOST_FORMATS: usize = 1_000;
const LONGEST_CODE: usize = 255;
/// The day after 31 December 9999.
const LAST_DAY: f64 = 2_958_466.0;

/// The number format of each of a workbook's cell styles.
pub struct Formats {
    styles: Vec<u32>,
    formats: FxHashMap<u32, NumberFormat>,
    options: FormatOptions,
}

impl Formats {
    pub fn read(text: &str, counts_from_1904: bool, decimal: char) -> Result<Self, Fault> {
        let mut formats: FxHashMap<_, _> = (1..60)
            .filter_map(|id| Some((id, parse(built_in(id)?)?)))
            .collect();
        let (mut xml, mut styles, mut list) = (Xml::new(text), Vec::new(), String::new());
        while let Some(tag) = xml.element(0)? {
            let id = tag.parsed("numFmtId").unwrap_or(0);
            match (list.as_str(), tag.name()) {
                (_, name) if xml.depth == 2 => list = name.into(),
                ("cellXfs", "xf") if styles.len() < MOST_STYLES => styles.push(id),
                ("numFmts", "numFmt") if formats.len() < MOST_FORMATS => {
                    formats.remove(&id);
                    formats.extend(
                        tag.get("formatCode")
                            .and_then(|code| Some((id, parse(&code)?))),
                    );
                }
                _ => {}
            }
        }
        let date_system = if counts_from_1904 {
            DateSystem::Date1904
        } else {
            DateSystem::Date1900
        };
        let mut options = FormatOptions {
            date_system,
            ..FormatOptions::default()
        };
        if decimal == ',' {
            (
                options.locale.decimal_separator,
                options.locale.thousands_separator,
            ) = (',', '.');
        }
        Ok(Self {
            styles,
            formats,
            options,
        })
    }

    /// A number as a cell of this style shows it.
    pub fn show(&self, number: f64, style: usize) -> Value {
        let format = self
            .styles
            .get(style)
            .and_then(|id| self.formats.get(id))
            .filter(|format| {
                if format.is_date_format() {
                    (0.0..LAST_DAY).contains(&number)
                } else {
                    number.abs() < 1e15
                }
            });
        let hides_zero = |format: &NumberFormat| {
            format
                .sections()
                .get(2)
                .is_some_and(|zero| zero.parts.is_empty())
        };
        if number == 0.0 && format.is_some_and(hides_zero) {
            return Shown::value("", 0.0);
        }
        match format.and_then(|format| format.try_format(number, &self.options).ok()) {
            Some(text) => Shown::unless_plain(text.trim(), number),
            None if number.fract() == 0.0 => plain(number),
            None => {
                let mark = self.options.locale.decimal_separator.to_string();
                Shown::unless_plain(
                    &rounded(number, 10).to_string().replace('.', &mark),
                    rounded(number, 15),
                )
            }
        }
    }
}

fn rounded(number: f64, digits: usize) -> f64 {
    format!("{number:.*e}", digits - 1)
        .parse()
        .unwrap_or(number)
}

fn parse(code: &str) -> Option<NumberFormat> {
    let general = code == "@" || code.eq_ignore_ascii_case("general");
    // ssfmt takes such a code to start with a colour in brackets, and can panic if it does not.
    let misread = !code.starts_with('[')
        && code.contains(']')
        && code.trim().to_lowercase().ends_with("general");
    // It also overflows on more places than a number has digits, or than a second has nanoseconds.
    let places = code
        .split(';')
        .map(|section| section.matches(['0', '#', '?']).count())
        .max()
        .unwrap_or(0);
    if general || misread || places > 15 || code.len() > LONGEST_CODE {
        return None;
    }
    NumberFormat::parse(code)
        .ok()
        .filter(|format| places < 10 || !format.is_date_format())
}

/// Some formats follow the settings of the reader's computer; those dates are written year first.
fn built_in(id: u32) -> Option<&'static str> {
    match id {
        14 | 27..=31 | 36 | 50..=58 => Some("yyyy-mm-dd"),
        22 => Some("yyyy-mm-dd hh:mm"),
        5 | 6 | 41 | 42 => Some("#,##0"),
        7 | 8 | 43 | 44 => Some("#,##0.00"),
        _ => ssfmt::format_code_from_id(id),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;

    fn show(code: &str, number: f64) -> Value {
        let code = quick_xml::escape::escape(code);
        let lists = format!(r#"<numFmts><numFmt numFmtId="200" formatCode="{code}"/></numFmts>"#);
        let styles =
            format!(r#"<styleSheet>{lists}<cellXfs><xf numFmtId="200"/></cellXfs></styleSheet>"#);
        Formats::read(&styles, false, '.').unwrap().show(number, 0)
    }

    #[test]
    fn numbers_look_as_they_do_in_excel() {
        let cases = [
            ("General", 1.0 / 3.0, "0.3333333333"),
            ("+0;-0;0", 1.0, "+1"),
            ("# ?/?", 0.5, "1/2"),
            ("0\" VP\"", 3.0, "3 VP"),
            ("#,##0.00 [$€-40C]", 1234.5, "1,234.50 €"),
            ("[$-409]d/m/yyyy;@", 45351.0, "29/2/2024"),
            ("0;-0;;@", 0.0, ""),
            ("General\" gold\"", 2.5, "2.5 gold"),
        ];
        for (code, number, shown) in cases {
            assert_eq!(show(code, number).to_string(), shown, "{code}");
        }
    }

    const PARTS: &[&str] = &[
        "0",
        "#",
        "?",
        ".",
        ",",
        "%",
        "E+",
        "/",
        ";",
        "\"",
        "\\",
        "_",
        "*",
        "[",
        "]",
        "[h]",
        "[s]",
        "[>1]",
        "[$€-40C]",
        "yyyy",
        "mmm",
        "d",
        "ss",
        "AM/PM",
        "@",
        "é",
        "B2",
        " ",
        "9",
        "00000000000000000000",
        "????????????",
        "General",
    ];

    proptest! {
        #![proptest_config(punchboard_base::testing::seeded(1, 20_000))]

        #[test]
        fn no_format_changes_the_number(
            parts in prop::collection::vec(select(PARTS), 1..7),
            number in select(&[0.0, -1.5, 0.25, 7.0, 45351.75, 1e-9, 9e14, -1e300][..]),
        ) {
            prop_assert_eq!(crate::sheet::cell::float(&show(&parts.concat(), number)), Some(number));
        }
    }
}
