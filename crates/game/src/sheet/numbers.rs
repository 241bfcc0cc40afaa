//! Finds the numbers among cells that were saved as text.

use minijinja::Value;

use super::cell;
use super::cell::Shown;
use super::grid::{Grid, Line};

const CURRENCIES: [char; 4] = ['$', '€', '£', '¥'];
const GROUP_SPACES: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];
/// A float holds this many digits exactly. A longer run of digits is a code, and stays text.
const MOST_DIGITS: usize = 15;

/// A cell such as `1,234`, which is a number with either decimal mark.
pub struct Unclear {
    pub row: u32,
    pub text: String,
    pub taken: f64,
}

/// Turns text into numbers where it reads as one, and gives the first cell that had to be guessed.
pub fn recognise(grid: &mut Grid, stated: Option<char>) -> Option<Unclear> {
    let known_mark = stated
        .or_else(|| evident_mark(&grid.lines))
        .or(grid.decimal);
    let mark = known_mark.unwrap_or('.');
    let other_mark = if mark == ',' { '.' } else { ',' };
    let mut unclear = None;
    for Line { row, cells, .. } in &mut grid.lines {
        for cell in cells {
            let Some(text) = cell.as_str() else { continue };
            let with_other_mark = || parse(text, other_mark);
            let number = parse(text, mark).or_else(with_other_mark);
            let Some(number) = number.or_else(|| parse_truth(text)) else {
                continue;
            };
            if known_mark.is_none()
                && unclear.is_none()
                && with_other_mark().is_some_and(|other| other != number)
            {
                unclear = Some(Unclear {
                    row: *row,
                    text: text.into(),
                    taken: number,
                });
            }
            *cell = Shown::unless_plain(text, number);
        }
    }
    unclear
}

/// A cell that shows this text in place of its own. It keeps its number, if it has one.
pub fn with_text(value: &Value, text: &str) -> Value {
    match cell::float(value) {
        Some(number) => Shown::unless_plain(text, number),
        None => text.into(),
    }
}

/// A workbook's truth value.
pub fn truth_cell(truth: bool) -> Value {
    Shown::value(if truth { "TRUE" } else { "FALSE" }, truth.into())
}

/// The decimal mark of most of the cells that can be read in only one way.
fn evident_mark(lines: &[Line]) -> Option<char> {
    let cells = lines.iter().flat_map(|line| &line.cells);
    let has_mark = |text: &&str| {
        !text.starts_with(char::is_alphabetic) && text.contains(['.', ',', '．', '，'])
    };
    let texts = cells.filter_map(Value::as_str).filter(has_mark);
    let vote = |text| i64::from(parse(text, ',').is_some()) - i64::from(parse(text, '.').is_some());
    match texts.map(vote).sum::<i64>() {
        0 => None,
        1.. => Some(','),
        _ => Some('.'),
    }
}

/// Only values of one type sort together. So if one number in a column has a text of its own,
/// such as `007`, every number in that column is given one.
pub fn make_columns_alike(lines: &mut [Line]) {
    let width = lines.iter().map(|line| line.cells.len()).max().unwrap_or(0);
    let mut has_own_text = vec![false; width];
    for (column, cell) in lines.iter().flat_map(Line::filled) {
        has_own_text[column] |= cell.downcast_object_ref::<Shown>().is_some();
    }
    for line in lines {
        for (column, cell) in line.cells.iter_mut().enumerate() {
            if has_own_text[column]
                && cell.is_number()
                && let Some(number) = cell::float(cell)
            {
                *cell = Shown::value(&cell.to_string(), number);
            }
        }
    }
}

fn parse_truth(text: &str) -> Option<f64> {
    if text.eq_ignore_ascii_case("true") {
        Some(1.0)
    } else if text.eq_ignore_ascii_case("false") {
        Some(0.0)
    } else {
        None
    }
}

/// Reads a number such as `007`, `+1`, `50%`, `$3` or `1 234,5`, whose decimal mark is `mark`.
fn parse(text: &str, mark: char) -> Option<f64> {
    if text.len() > 40 || text.starts_with(|c: char| c.is_alphabetic() || c == '#') {
        return None;
    }
    // Most numbers are digits alone, or have one mark between digits.
    let (whole, fraction) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let decimals = fraction.strip_prefix(mark).filter(|rest| !rest.is_empty());
    let decimals = decimals.unwrap_or(fraction);
    if !whole.is_empty()
        && text.len() <= MOST_DIGITS
        && decimals.bytes().all(|byte| byte.is_ascii_digit())
    {
        let digits = whole.bytes().chain(decimals.bytes());
        let all = digits.fold(0, |sum, digit| sum * 10 + u64::from(digit - b'0'));
        return Some(all as f64 / 10f64.powi(decimals.len() as i32));
    }
    if text.contains(['．', '，']) {
        return parse(&text.replace('．', ".").replace('，', ","), mark);
    }
    // Without its sign, an exponent is more likely part of a colour or a code.
    if let Some((digits, power)) = text
        .split_once(['e', 'E'])
        .filter(|(_, power)| power.starts_with(['+', '-']))
    {
        return format!("{}e{power}", parse(digits, mark)?)
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite());
    }
    let negative = text.strip_prefix(['-', '−', '–', '－']);
    let bare = negative
        .or_else(|| text.strip_prefix(['+', '＋']))
        .unwrap_or(text);
    let percent = bare.strip_suffix(['%', '％']);
    let money = || {
        bare.strip_prefix(CURRENCIES)
            .or_else(|| bare.strip_suffix(CURRENCIES))
    };
    let bare = percent.or_else(money).unwrap_or(bare).trim();
    let (whole, fraction) = bare.split_once(mark).unwrap_or((bare, ""));
    let is_group_mark = |c: char| c == '.' || c == ',' || GROUP_SPACES.contains(&c);
    if bare.ends_with(mark) || !is_grouped(whole, is_group_mark) {
        return None;
    }
    let digits = || {
        whole
            .chars()
            .filter(|&c| !is_group_mark(c))
            .chain(fraction.chars())
    };
    if !(1..=MOST_DIGITS).contains(&digits().count()) {
        return None;
    }
    let all = digits().try_fold(0u64, |sum, c| Some(sum * 10 + u64::from(digit(c)?)))?;
    let places = fraction.chars().count() + if percent.is_some() { 2 } else { 0 };
    let number = all as f64 / 10f64.powi(places as i32);
    Some(if negative.is_some() {
        0.0 - number
    } else {
        number
    })
}

/// Whether the marks in a whole number, if it has any, set off thousands.
fn is_grouped(whole: &str, is_mark: impl Fn(char) -> bool) -> bool {
    let Some((first, rest)) = whole.split_once(&is_mark) else {
        return true;
    };
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && rest.split(&is_mark).all(|group| group.len() == 3)
}

/// A digit, plain or full-width.
fn digit(c: char) -> Option<u32> {
    c.to_digit(10)
        .or_else(|| ('０'..='９').contains(&c).then(|| c as u32 - '０' as u32))
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn numbers_are_read_as_people_type_them() {
        let points = [
            ("007", 7.0),
            ("+1", 1.0),
            ("－２．５", -2.5),
            ("1.25E+03", 1250.0),
            ("−2", -2.0),
            ("50%", 0.5),
            ("1,234.5", 1234.5),
            (".1", 0.1),
        ];
        let commas = [
            ("1,5", 1.5),
            ("1.234,5", 1234.5),
            ("1 234", 1234.0),
            ("12,5 %", 0.125),
            ("3 €", 3.0),
        ];
        for (mark, cases) in [('.', &points[..]), (',', &commas[..])] {
            cases
                .iter()
                .for_each(|&(text, number)| assert_eq!(parse(text, mark), Some(number), "{text}"));
        }
        for text in [
            "1/2",
            "1,5",
            "1,2,3",
            "1.",
            "-",
            "%",
            "1e5",
            "inf",
            "2-4",
            "1234567890123456",
            "0,123",
        ] {
            assert_eq!(parse(text, '.'), None, "{text}");
        }
    }
}
