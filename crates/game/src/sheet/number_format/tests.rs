use proptest::prelude::*;
use proptest::sample::select;

use super::*;

fn show(code: &str, number: f64) -> Value {
    let mut formats = CellFormats::new('.', false);
    formats.define(200, code);
    formats.add_style(200);
    formats.number(number, 0)
}

const PARTS: &str = r#"0|#|?|.|,|%|E+|/|;|"|\|_|*|[|]|[h]|[s]|[>1]|[$€-40C]|yyyy|mmm|d|ss|AM/PM|@|é|B2| |9|00000000000000000000|????????????|General"#;

proptest! {
    #![proptest_config(punchboard_base::testing::seeded(1, 5_000))]

    #[test]
    fn no_format_changes_the_number(
        parts in prop::collection::vec(select(PARTS.split('|').collect::<Vec<_>>()), 1..7),
        number in select(&[0.0, -1.5, 0.25, 7.0, 45351.75, 1e-9, 9e14, -1e300][..]),
    ) {
        prop_assert_eq!(crate::sheet::cell::float(&show(&parts.concat(), number)), Some(number));
    }

    #[test]
    fn thousandths_round_half_away_from_zero(thousandths in 5..10_000_000i64) {
        let cents = (thousandths + 5) / 10;
        let expected = format!("-{}.{:02}", cents / 100, cents % 100);
        prop_assert_eq!(show("0.00", -thousandths as f64 / 1000.0).to_string(), expected);
    }

    #[test]
    fn a_fraction_is_the_nearest_that_fits(number in 0.0..1.0f64) {
        let shown = show("#/##", number).to_string();
        let (numerator, denominator) = shown.split_once('/').unwrap();
        let found = numerator.parse::<f64>().unwrap() / denominator.parse::<f64>().unwrap();
        for other in (1..100).map(f64::from) {
            let rival = (number * other).round() / other;
            prop_assert!((found - number).abs() <= (rival - number).abs() + 1e-12);
        }
    }
}
