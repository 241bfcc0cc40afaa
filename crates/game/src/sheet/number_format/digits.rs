//! Writes a number's digits into the places of a format, such as `#,##0.00` or `0.0E+0`.

use ssfmt::Locale;

use super::parse::{Section, Token};

/// Writes a number that is not negative, and says whether it shows as zero or not at all.
pub fn write(section: &Section, number: f64, locale: &Locale) -> (String, bool) {
    let is_exponent = |token: &Token| matches!(token, Token::Exponent { .. });
    let (mantissa, exponent_tokens) = split_before(&section.tokens, is_exponent);
    let (whole_tokens, fraction_tokens) = split_before(mantissa, |token| *token == Token::Point);
    let (whole_places, places) = (count_places(whole_tokens), count_places(fraction_tokens));
    if whole_places + places == 0 {
        let mut text = String::new();
        section
            .tokens
            .iter()
            .for_each(|token| token.write_literally(&mut text));
        return (text, true);
    }

    let mut exponent = 0;
    let round = |exponent: i32| Rounded::new(number, section.power_of_ten - exponent, places);
    if !exponent_tokens.is_empty() && number != 0.0 {
        // With three places before the point, the exponent is a multiple of three.
        let step = whole_places.max(1) as i32;
        exponent = (significant_digits(number).1 + section.power_of_ten).div_euclid(step) * step;
        if round(exponent).whole.len() > step as usize {
            exponent += step;
        }
    }
    let rounded = round(exponent);
    let separator = section
        .groups_thousands
        .then_some(locale.thousands_separator);
    let mut text = write_whole(whole_tokens, &rounded.whole, separator);
    if let [_point, tokens @ ..] = fraction_tokens {
        text += &write_decimals(tokens, &rounded.decimals, locale.decimal_separator);
    }
    if let [Token::Exponent { letter, shows_plus }, tokens @ ..] = exponent_tokens {
        text.push(*letter);
        if exponent < 0 {
            text.push('-');
        } else if *shows_plus {
            text.push('+');
        }
        text += &write_whole(tokens, &exponent.abs().to_string(), None);
    }
    (
        text,
        rounded.whole.is_empty() && rounded.decimals.is_empty(),
    )
}

fn split_before(tokens: &[Token], is_wanted: impl Fn(&Token) -> bool) -> (&[Token], &[Token]) {
    tokens.split_at(tokens.iter().position(is_wanted).unwrap_or(tokens.len()))
}

fn count_places(tokens: &[Token]) -> usize {
    tokens.iter().filter(|token| token.is_digit()).count()
}

/// The 15 digits that a spreadsheet keeps of a number, and the power of ten of the first.
fn significant_digits(number: f64) -> (Vec<u8>, i32) {
    let text = format!("{number:.14e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let digits = mantissa.bytes().filter(u8::is_ascii_digit).collect();
    (digits, exponent.parse().unwrap_or(0))
}

/// A number's digits, without zeros at either end.
struct Rounded {
    whole: String,
    decimals: String,
}

impl Rounded {
    /// Rounds the decimal digits, and not the binary number, so that 1.005 becomes 1.01.
    fn new(number: f64, power_of_ten: i32, places: usize) -> Self {
        let (significant, exponent) = significant_digits(number);
        let before_point = exponent + power_of_ten + 1;
        // The first zero takes the carry when 9.9 becomes 10.
        let mut digits = vec![b'0'; 1 + (-before_point).max(0) as usize];
        digits.extend(significant);
        let point = 1 + before_point.max(0) as usize;
        digits.resize(point + places + 1, b'0');
        if digits.pop() >= Some(b'5') {
            for digit in digits.iter_mut().rev() {
                if *digit < b'9' {
                    *digit += 1;
                    break;
                }
                *digit = b'0';
            }
        }
        let digits = String::from_utf8_lossy(&digits);
        Self {
            whole: digits[..point].trim_start_matches('0').into(),
            decimals: digits[point..].trim_end_matches('0').into(),
        }
    }
}

/// What a place shows when there is no digit for it.
pub fn padding(place: char) -> Option<char> {
    match place {
        '0' => Some('0'),
        '?' => Some(' '),
        _ => None,
    }
}

/// Fills the places from the right. The leftmost place takes all the digits that remain.
pub fn write_whole(tokens: &[Token], digits: &str, separator: Option<char>) -> String {
    let mut reversed = String::new();
    let mut digits = digits.chars().rev();
    let mut written = 0;
    let mut push_digit = |reversed: &mut String, digit: char| {
        if written > 0 && written % 3 == 0 && digit != ' ' {
            reversed.extend(separator);
        }
        reversed.push(digit);
        written += 1;
    };
    let leftmost = tokens.iter().position(Token::is_digit);
    if leftmost.is_none() {
        reversed.extend(&mut digits);
    }
    for (index, token) in tokens.iter().enumerate().rev() {
        let Token::Digit(place) = token else {
            token.write_literally(&mut reversed);
            continue;
        };
        if let Some(digit) = digits.next().or(padding(*place)) {
            push_digit(&mut reversed, digit);
        }
        if Some(index) == leftmost {
            digits
                .by_ref()
                .for_each(|digit| push_digit(&mut reversed, digit));
        }
    }
    reversed.chars().rev().collect()
}

/// Fills the places from the left. The decimal mark is written only if some place shows anything.
fn write_decimals(tokens: &[Token], digits: &str, mark: char) -> String {
    let (mut text, mut digits, mut needs_mark) = (String::new(), digits.chars(), false);
    for token in tokens {
        let Token::Digit(place) = token else {
            token.write_literally(&mut text);
            continue;
        };
        if let Some(digit) = digits.next().or(padding(*place)) {
            text.push(digit);
            needs_mark = true;
        }
    }
    if needs_mark {
        text.insert(0, mark);
    }
    text
}
