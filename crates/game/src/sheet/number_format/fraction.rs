//! Formats that write a number as a fraction, such as `# ?/?` and `?/8`.

use super::digits::{padding, write_whole};
use super::parse::Token;

/// More digits in a denominator than this add nothing that a sheet could mean.
const MOST_DIGITS: usize = 7;

/// Writes a number that is not negative, and says whether it shows as zero. Gives none if the
/// tokens are not those of a fraction.
pub fn write(tokens: &[Token], number: f64) -> Option<(String, bool)> {
    let slash = tokens.iter().position(|token| *token == Token::Slash)?;
    let (before, after) = (&tokens[..slash], &tokens[slash + 1..]);
    let numerator_places = before
        .iter()
        .rev()
        .take_while(|token| token.is_digit())
        .count();
    let (whole_tokens, numerator_tokens) = before.split_at(slash - numerator_places);
    let denominator_code: String = after.iter().map_while(denominator_character).collect();
    if numerator_places == 0 || denominator_code.is_empty() {
        return None;
    }

    let has_whole = whole_tokens.iter().any(Token::is_digit);
    let mut whole = if has_whole { number.trunc() } else { 0.0 };
    let fixed = denominator_code
        .parse::<u32>()
        .ok()
        .filter(|fixed| *fixed > 0);
    let largest = 10f64.powi(denominator_code.len().min(MOST_DIGITS) as i32) - 1.0;
    let denominator = fixed.map_or_else(|| best_denominator(number.fract(), largest), f64::from);
    let mut numerator = ((number - whole) * denominator).round();
    if has_whole && numerator == denominator {
        (whole, numerator) = (whole + 1.0, 0.0);
    }

    let mut fraction = write_whole(numerator_tokens, &numerator.to_string(), None);
    let denominator = denominator.to_string();
    fraction = format!("{fraction}/{denominator}");
    let unused_places = denominator_code.chars().skip(denominator.len());
    fraction.extend(unused_places.filter_map(padding).map(|_| ' '));
    let is_whole = has_whole && numerator == 0.0;
    if is_whole {
        fraction = " ".repeat(fraction.len());
    }
    let whole_digits = if whole > 0.0 || is_whole {
        whole.to_string()
    } else {
        String::new()
    };
    let mut text = write_whole(whole_tokens, &whole_digits, None) + &fraction;
    for token in &after[denominator_code.len()..] {
        token.write_literally(&mut text);
    }
    Some((text, whole == 0.0 && numerator == 0.0))
}

fn denominator_character(token: &Token) -> Option<char> {
    match token {
        Token::Digit(character) | Token::Literal(character @ '1'..='9') => Some(*character),
        _ => None,
    }
}

/// The denominator, up to `largest`, of the fraction that is nearest to a number from 0 to 1.
/// The candidates come from the number's continued fraction.
fn best_denominator(number: f64, largest: f64) -> f64 {
    let error = |denominator: f64| ((number * denominator).round() / denominator - number).abs();
    let (mut previous, mut current, mut remainder) = (0.0, 1.0, number);
    while remainder > 1e-12 {
        let term = remainder.recip().floor();
        let next = previous + term * current;
        if next > largest {
            let last = previous + ((largest - previous) / current).floor() * current;
            return if error(last) < error(current) {
                last
            } else {
                current
            };
        }
        (previous, current, remainder) = (current, next, remainder.recip() - term);
    }
    current
}
