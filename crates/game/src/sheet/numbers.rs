//! Finds the numbers among cells that were saved as text.

use minijinja::Value;

use super::cell;
use super::cell::Shown;
use super::grid::{Grid, Line};

const CURRENCIES: [char; 4] = ['$', '€', '£', '¥'];
const GROUP_SPACES: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];
/// A float holds this many digits exactly; longer runs are codes, not numbers.
const MOST_DIGITS: usize = 15;

/// A cell such as `1,234`, which is a number with either decimal mark.
pub struct Unclear {
    pub row: u32,
    pub text: String,
    pub taken: f64,
}

/// Turns text into numbers where it reads as one, and gives the first cell that had to be guessed.
pub fn recognise(grid: &mut Grid, stated: Option<char>) -> Option<Unclear> {
    let known = stated
        .or_else(|| evident_mark(&grid.lines))
        .or(grid.decimal);
    let (mark, other) = if known == Some(',') {
        (',', '.')
    } else {
        ('.', ',')
    };
    let mut unclear = None;
    for Line { row, cells, .. } in &mut grid.lines {
        for cell in cells {
            let Some(text) = cell.as_str() else { continue };
            let second = || parse(text, other);
            let Some(number) = parse(text, mark).or_else(second).or_else(|| truth(text)) else {
                continue;
            };
            if known.is_none() && unclear.is_none() && second().is_some_and(|other| other != number)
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
    make_columns_alike(&mut grid.lines);
    unclear
}

/// The decimal mark of most of the cells that can be read in only one way.
fn evident_mark(lines: &[Line]) -> Option<char> {
    let texts = lines
        .iter()
        .flat_map(|line| &line.cells)
        .filter_map(Value::as_str);
    let vote = |text| i64::from(parse(text, ',').is_some()) - i64::from(parse(text, '.').is_some());
    match texts.map(vote).sum::<i64>() {
        0 => None,
        1.. => Some(','),
        _ => Some('.'),
    }
}

/// Only values of one type sort together, so if one number of a column has a look of its own, all get one.
fn make_columns_alike(lines: &mut [Line]) {
    let mut shown = vec![false; lines.iter().map(|line| line.cells.len()).max().unwrap_or(0)];
    for (column, cell) in lines.iter().flat_map(Line::filled) {
        shown[column] |= cell.as_object().is_some();
    }
    for (cell, _) in lines
        .iter_mut()
        .flat_map(|line| line.cells.iter_mut().zip(&shown))
        .filter(|(_, is)| **is)
    {
        if let Some(number) = cell::float(cell).filter(|_| cell.is_number()) {
            *cell = Shown::value(&cell.to_string(), number);
        }
    }
}

fn truth(text: &str) -> Option<f64> {
    ["false", "true"]
        .iter()
        .position(|word| word.eq_ignore_ascii_case(text))
        .map(|place| place as f64)
}

/// Reads a number such as `007`, `+1`, `50%`, `$3` or `1 234,5`, whose decimal mark is `mark`.
fn parse(text: &str, mark: char) -> Option<f64> {
    if text.len() > 40 || text.starts_with(char::is_alphabetic) {
        return None;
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
