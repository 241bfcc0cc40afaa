//! The kit's own words are whole, whatever the language, the paper and the margin.

use proptest::prelude::*;

use super::*;
use crate::support::Pdf;

const LANGUAGES: [(&str, &str); 6] = [
    ("de", include_str!("../../../templates/words/de.toml")),
    ("en", include_str!("../../../templates/words/en.toml")),
    ("es", include_str!("../../../templates/words/es.toml")),
    ("fr", include_str!("../../../templates/words/fr.toml")),
    ("it", include_str!("../../../templates/words/it.toml")),
    ("pt", include_str!("../../../templates/words/pt.toml")),
];

/// A kit that needs every instruction: it has a split board, outlines, folds and flaps to glue.
fn varied_game() -> WorkFolder {
    let board = "size = ['330mm', '90mm']; back = 'face.svg'; name = 'River and harbour board'";
    let work = game(&[
        component("board", 1, board),
        component("disc", 2, "size = '15mm'; shape = 'circle'; name = 'Coins'"),
        component("die", 1, "net = { use = 'die', side = '8mm' }"),
    ]);
    work.edit(
        "game.toml",
        "\"Test\"",
        "'A rather long title for a small game'",
    );
    work.edit(
        "game.toml",
        "[game]",
        "[game]\nlanguages = ['en', 'de', 'es', 'fr', 'it', 'pt']",
    );
    work
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

/// Checks that each phrase is in the PDF, with anything at all in place of its `{names}`.
#[track_caller]
fn assert_whole(pdf: &Pdf, phrases: impl IntoIterator<Item = String>) {
    let text = without_spaces(&pdf.all_text());
    assert!(!text.contains('…'), "{text}");
    for phrase in phrases {
        for literal in phrase.split(['{', '}']).step_by(2) {
            assert!(
                text.contains(&without_spaces(literal)),
                "no `{phrase}` in {text}"
            );
        }
    }
}

fn phrases(table: &toml::Value, keys: &str) -> Vec<String> {
    keys.split_whitespace()
        .map(|key| table[key].as_str().unwrap().to_owned())
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 36,
        rng_seed: prop::test_runner::RngSeed::Fixed(7),
        max_shrink_iters: 0,
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_instruction_or_label_is_cut_short(
        (language, words) in prop::sample::select(&LANGUAGES[..]),
        width in 90.0..330.0_f64,
        aspect in 1.0..1.7,
        margin in 0.0..15.0_f64,
        sides in prop::sample::select(&["long", "short"][..]),
        flaps in any::<bool>(),
    ) {
        let words: toml::Value = toml::from_str(words).unwrap();
        let (work, height) = (varied_game(), width * aspect);
        let paper = format!("--paper {width:.1}x{height:.1}mm --margin {margin:.2}mm");
        let flags = format!("--lang {language} {paper} --sides {sides}");
        let (pdf, placements) = work.build(&format!("{flags} {}", if flaps { "--flaps" } else { "" }));

        let mut keys = format!(
            "{sides} actual_size score cut_straight cut_round fold_pieces glue_pieces count inside \
             extent print cut assemble legend_cut legend_outline legend_fold legend_glue ruler \
             made_with tick_list tick_help sheet"
        );
        if placements.iter().any(|placement| placement["part"].is_array()) {
            keys += if flaps { " join_flaps" } else { " join" };
            keys += " legend_join in_parts part";
        }
        assert_whole(&pdf, phrases(&words, &keys));

        work.run(&format!("calibrate {flags}")).ok();
        let words = &words["calibration"];
        let steps = words["steps"].as_array().unwrap().iter();
        let steps = steps.map(|step| step.as_str().unwrap().to_owned());
        let others = phrases(words, "title settings corners back");
        assert_whole(&work.pdf("output/calibration.pdf"), steps.chain(others));
    }
}

#[test]
fn a_label_leaves_out_whole_names_and_says_how_many() {
    let keys = |i| format!("size = '10mm'; name = 'Wooden tokens of kind {i}'");
    let components: Vec<_> = (0..9)
        .map(|i| component(&format!("c{i}"), 1, &keys(i)))
        .collect();
    let (pdf, placements) = game(&components).build("");
    let label = pdf.runs(page(&placements[0])).concat();
    let named = label.matches("Wooden tokens of kind").count();
    assert!(
        named > 0 && label.ends_with(&format!(" and {} more", 9 - named)),
        "{label}"
    );
}
