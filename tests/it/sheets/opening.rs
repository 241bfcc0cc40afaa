use super::*;
use crate::support::Pdf;

/// A page's words, with one space between each two.
fn words(pdf: &Pdf, page: u32) -> String {
    pdf.document
        .extract_text(&[page])
        .unwrap()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn the_cover_speaks_of_this_kit_in_its_language() {
    let work = game(&[component(
        "card",
        3,
        "size = 'poker'; back = 'face.svg'; name = 'Cartes'; note = 'Triez-les.'",
    )]);
    work.edit(
        "game.toml",
        "[game]",
        "[game]\nlanguages = ['fr', 'fi']\ndesigners = ['Ana', 'Luc']",
    );
    let (pdf, _) = work.build("--sides short");
    for expected in [
        "Conception : Ana et Luc",
        "3 pièces",
        "2 feuilles",
        "bord court",
        "Triez-les.",
    ] {
        assert!(
            words(&pdf, 1).contains(expected),
            "{expected}: {}",
            words(&pdf, 1)
        );
    }
    assert!(words(&pdf, 4).contains("Feuille 2 sur 2 · verso · Test · Cartes"));
    let english = words(&work.build("--lang fi --sides fold").0, 1);
    assert!(
        english.contains("First fold each sheet") && !english.contains("two-sided"),
        "{english}"
    );
}

#[test]
fn the_cover_s_ruler_is_true_on_any_paper() {
    let work = game(&[component("card", 1, "size = 'poker'")]);
    for (paper, length) in [("a3", 100), ("105x148mm", 50)] {
        let (pdf, _) = work.build(&format!("--paper {paper}"));
        assert!(words(&pdf, 1).contains(&format!("must measure {} cm", length / 10)));
        let page = pdf.render(1, 8.0);
        let black = |pixel: &image::Rgb<u8>| pixel[0] < 200 && pixel.0 == [pixel[0]; 3];
        let rows = page
            .pixels
            .as_raw()
            .chunks(page.pixels.width() as usize * 3)
            .rev()
            .take(400);
        let rows = rows.map(|row| {
            row.chunks(3)
                .map(|p| black(&image::Rgb([p[0], p[1], p[2]])))
                .collect::<Vec<_>>()
        });
        let longest = rows
            .flat_map(|row| row.split(|black| !black).map(<[_]>::len).max())
            .max()
            .unwrap();
        assert_near(&[longest as f64 / 8.0], &[f64::from(length)], 0.3);
    }
}

#[test]
fn the_tick_list_pictures_each_design_and_sums_up_a_long_deck() {
    let deck = "[components.deck]\nsize = '10mm'\ntemplate = 'face.svg'\nfields = { n = 30 }\neach = { i = '{{ range(500) | list }}' }\n";
    let (pdf, _) = game(&[
        component("card", 5, "size = 'poker'; count = 7"),
        deck.to_owned(),
    ])
    .build("");
    let list = pdf.render(2, 2.0);
    assert!((1..=5).all(|item| {
        list.extent(|pixel| pixel == ground(item, "front"))
            .is_some()
    }));
    assert_eq!(words(&pdf, 2).matches("7 ×").count(), 5);
    assert!(words(&pdf, 2).contains("500 different"));
}

#[test]
fn no_title_or_number_of_components_overruns_the_page_or_raises_a_diagnostic() {
    let keys = format!(
        "size = '12mm'; back = 'face.svg'; name = '{0}'; note = '{0}'",
        "Long words ".repeat(12)
    );
    let work = game(
        &(0..60)
            .map(|i| component(&format!("c{i}"), 2, &keys))
            .collect::<Vec<_>>(),
    );
    work.edit(
        "game.toml",
        "\"Test\"",
        &format!("'{} 漢字 {}'", "A title ".repeat(60), "W".repeat(90)),
    );
    for (paper, [width, height]) in [("letter", [215.9, 279.4]), ("60x60mm", [60.0, 60.0])] {
        assert_eq!(
            work.run(&format!("build --json --out out --paper {paper}"))
                .ok()
                .codes(),
            [""; 0]
        );
        for page in 1..=3 {
            let [left, top, right, bottom] = work
                .pdf("out/kit.pdf")
                .render(page, 4.0)
                .extent(|p| p != WHITE)
                .unwrap();
            assert!(
                left.min(top).min(width - right).min(height - bottom) >= 6.1,
                "{paper}: page {page}"
            );
        }
    }
}
