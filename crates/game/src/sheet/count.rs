//! The column that says how many copies of each row to print.

use minijinja::Value;
use punchboard_base::diagnostic::{Code, Diagnostic, Span};
use punchboard_base::limits;

use super::cell;

/// The names of the column that holds a row's count, with the most usual first.
pub const COUNT_NAMES: [&str; 4] = ["count", "qty", "quantity", "copies"];

/// A heading without the marks that other card tools and people put round it, as in `@count`,
/// `# copies` and `Qty.`.
fn without_marks(heading: &str) -> &str {
    heading.trim_matches(['@', '#', '$', '*', '_', '.', ':', '(', ')', '[', ']', ' '])
}

/// Whether a column of this name is taken as the count.
pub fn is_count_name(heading: &str) -> bool {
    let bare = without_marks(heading);
    COUNT_NAMES
        .iter()
        .any(|name| name.eq_ignore_ascii_case(bare))
}

/// Whether a field's name suggests the count, but not surely enough for it to be taken so.
pub fn may_be_count_name(field: &str) -> bool {
    const IN_OTHER_LANGUAGES: &str = "anzahl stückzahl exemplare quantité quantite qté exemplaires \
        cantidad copias cópias quantità copie quantidade aantal 枚数";
    const FILLERS: &str = "card cards deck in of per no num number print";
    let is_filler = |word: &str| word.is_empty() || FILLERS.split(' ').any(|known| known == word);
    let words: Vec<_> = field
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !is_filler(word))
        .collect();
    match words[..] {
        [word] => IN_OTHER_LANGUAGES
            .split(' ')
            .chain(COUNT_NAMES)
            .any(|name| name == word),
        [] => field.ends_with("of_cards"),
        _ => false,
    }
}

/// The number in a cell, if it is whole and not negative.
pub fn whole_number(value: &Value) -> Option<f64> {
    cell::float(value).filter(|number| *number >= 0.0 && number.fract() == 0.0)
}

/// The count in a filled cell.
pub fn parse(value: &Value, span: &Span) -> Result<u32, Diagnostic> {
    let number = whole_number(value);
    if let Some(count) = number.filter(|count| *count <= limits::PIECES as f64) {
        return Ok(count as u32);
    }
    // A very long run of digits is read as text.
    if number.is_some() || value.to_string().bytes().all(|byte| byte.is_ascii_digit()) {
        let most = limits::PIECES;
        let fault = format!("the count {value} is past the limit of {most} pieces");
        return Err(Diagnostic::error(
            Code::Limit,
            span,
            fault,
            "lower the count",
        ));
    }
    let fault = format!("the count `{value}` is not a whole number");
    let hint = "write digits, as in 2; an empty cell means 1, and 0 prints none";
    Err(Diagnostic::error(Code::BadValue, span, fault, hint))
}
