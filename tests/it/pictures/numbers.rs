//! Whatever numbers a template holds, an output is a sound file or an error.

use lopdf::Object;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::samples::PROGRESSIVE;
use super::*;
use crate::support::Pdf;

/// Drawings in which each `~` marks a place for an odd number.
const DRAWINGS: [&str; 12] = [
    r#"<path d="M~5 ~20L~30 ~30C~1 2 ~30 4 ~50 ~20A~9 ~9 ~0 0 1 ~20 9" stroke="red" stroke-width="~1"/>"#,
    r#"<g transform="scale(~1 ~1) rotate(~5) translate(~1 ~1)"><circle cx="~9" r="~9"/></g>"#,
    r#"<g transform="matrix(~1 ~0 ~0 ~1 ~0 ~0)" opacity="~0.5"><rect width="~9" height="~9" rx="~1" stroke="red"/></g>"#,
    r#"<path d="M5 5H~50V~30" stroke="red" stroke-width="~1" stroke-dasharray="~2 ~1" stroke-dashoffset="~0" stroke-miterlimit="~4"/>"#,
    r#"<text x="~9" y="~20" dx="~0 ~0" font-size="~5" letter-spacing="~0" stroke="red" stroke-width="~0.1" data-overflow="allow">Ab</text>"#,
    r#"<image href="a.jpg" x="~5" y="~5" width="~20" height="~20" transform="skewX(~0) scale(~1)"/>"#,
    r#"<linearGradient id="a" x1="~0" x2="~1" y2="~0" spreadMethod="reflect" gradientTransform="scale(~1)"><stop offset="~0" stop-opacity="~0.5"/><stop offset="~1" stop-color="red"/></linearGradient><rect width="~30" height="30" fill="url(#a)" stroke="url(#a)" stroke-width="~1"/>"#,
    r#"<radialGradient id="a" cx="~0.5" r="~0.5" fx="~0.5" fr="~0" spreadMethod="repeat"><stop/><stop offset="1" stop-color="red"/></radialGradient><rect width="~30" height="~30" fill="url(#a)"/>"#,
    r#"<pattern id="a" x="~0" width="~5" height="~5" patternUnits="userSpaceOnUse" patternTransform="scale(~1)"><circle r="~3"/></pattern><rect width="~30" height="30" fill="url(#a)"/>"#,
    r#"<clipPath id="a"><circle cx="~9" r="~20"/></clipPath><mask id="b" x="~0" width="~1"><rect width="~30" height="~30" fill="gray"/></mask><rect width="~30" height="30" clip-path="url(#a)" mask="url(#b)"/>"#,
    r#"<filter id="a" x="~0" width="~1"><feMorphology radius="~0.2"/><feDropShadow dx="~1" stdDeviation="~1"/></filter><g filter="url(#a)" transform="scale(~1)"><rect x="~5" width="~9" height="9" stroke="red" stroke-width="~1"/></g>"#,
    r#"<marker id="a" markerWidth="~3" refX="~0" viewBox="0 0 ~3 ~3"><circle r="~3"/></marker><svg width="~30" viewBox="~0 0 ~30 ~30"><path d="M5 5L~20 20" stroke="red" stroke-width="~1" marker-end="url(#a)"/></svg>"#,
];
const ODD_NUMBERS: [&str; 18] = [
    "0", "-1", "1e-4", "1e-9", "1e-30", "1e-44", "4e4", "3e6", "-3e6", "4e7", "1e9", "-3e9",
    "1e19", "1e30", "3e38", "1e300", "NaN", "inf",
];

/// The drawing with an odd number in some of its places, and its own number in the others.
fn filled(drawing: &str, odd: &[(prop::sample::Index, &str)]) -> String {
    let mut parts: Vec<_> = drawing.split('~').map(str::to_owned).collect();
    for (place, number) in odd {
        let part = place.get_mut(&mut parts[1..]);
        let rest = part.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        *part = format!("{number}{rest}");
    }
    parts.concat()
}

fn has_sound_numbers(object: &Object) -> bool {
    let all = |dictionary: &lopdf::Dictionary| dictionary.iter().all(|(_, v)| has_sound_numbers(v));
    match object {
        Object::Integer(number) => i32::try_from(*number).is_ok(),
        Object::Real(number) => number.abs() < 2e9,
        Object::Array(items) => items.iter().all(has_sound_numbers),
        Object::Dictionary(dictionary) => all(dictionary),
        Object::Stream(stream) => all(&stream.dict),
        _ => true,
    }
}

/// Every object can be read, and holds only numbers that the PDF standard allows.
fn is_sound_pdf(pdf: &Pdf) -> bool {
    let objects = &pdf.document.objects;
    let size = pdf.document.trailer.get(b"Size").unwrap().as_i64().unwrap();
    objects.len() as i64 == size - 1 && objects.values().all(has_sound_numbers)
}

fn is_sound(work: &WorkFolder, name: &str) -> bool {
    match name.rsplit('.').next().unwrap() {
        "pdf" => is_sound_pdf(&work.pdf(name)),
        "png" => image::load_from_memory(&work.read(name)).is_ok(),
        "svg" => {
            let text = work.text(name);
            let document = roxmltree::Document::parse(&text).unwrap();
            let mut attributes = document.descendants().flat_map(|node| node.attributes());
            attributes.all(|attribute| {
                let is_text = ["href", "aria-label"].contains(&attribute.name());
                is_text || !["NaN", "inf"].iter().any(|w| attribute.value().contains(w))
            })
        }
        _ => true,
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 36,
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    })]

    #[test]
    fn every_output_is_sound_or_refused(
        drawing in prop::sample::select(&DRAWINGS[..]),
        odd in prop::collection::vec(
            (any::<prop::sample::Index>(), prop::sample::select(&ODD_NUMBERS[..])),
            1..4,
        ),
    ) {
        let drawing = filled(drawing, &odd);
        let work = card(&drawing);
        work.write("a.jpg", PROGRESSIVE);
        let commands = ["build", "export --to png --dpi 50", "export --to svg", "export --to shop"];
        for command in commands {
            let run = work.run(&format!("{command} --out out --json"));
            if run.status != 0 {
                prop_assert!(run.complaints().len() > 1);
                continue;
            }
            for name in run.json()["files"].as_array().unwrap() {
                prop_assert!(is_sound(&work, name.as_str().unwrap()), "{name} of {drawing}");
            }
        }
    }
}

#[test]
fn a_huge_number_is_an_error_at_its_line() {
    let cases = [
        (r#"<path d="M5 20L30 1e30L50 20" stroke="red"/>"#, "1e30"),
        (r#"<circle r="9" transform="scale(1e9)"/>"#, "1e9"),
    ];
    for (drawing, number) in cases {
        let run = card(drawing).run("check --json");
        assert_eq!((run.status, run.codes()), (1, vec!["limit".into()]));
        assert_eq!(run.diagnostics()[0]["line"], 3);
        assert!(run.stdout.contains(&format!("`{number}`")));
    }
}

#[test]
fn a_vast_background_is_still_drawn() {
    let work = card(r##"<rect x="-1e6" y="-1e6" width="2e6" height="2e6" fill="#c83c28"/>"##);
    for picture in [in_kit(&work), in_png(&work)] {
        assert_like(picture.at(30.0, 20.0), RED, "the background");
    }
}
