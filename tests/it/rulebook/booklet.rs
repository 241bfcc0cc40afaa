//! A rulebook's own paper, its columns, its contents list and its booklet.

use super::*;

const LIME: [u8; 3] = [0, 255, 0];

/// Rules of so many pages. Each has a heading, and a bar that is 5 mm wide for each of its number.
fn numbered(count: usize, layout: &str) -> WorkFolder {
    let page = |number: usize| {
        format!(
            "## Part {number}.\n\n![](bar.svg?w={}&h=110)\n\n",
            5 * number
        )
    };
    let work = game(&(1..=count).map(page).collect::<String>());
    work.edit(
        "game.toml",
        "[vars]",
        &format!("[game.rulebook]\n{layout}\n[vars]"),
    );
    work
}

/// The number of the page on each half of a side, left first.
fn numbers_on(booklet: &Pdf, side: usize) -> [Option<usize>; 2] {
    let sheet = booklet.render(side, 2.0);
    [0.0, 148.5].map(|x| {
        let half =
            serde_json::json!({ "x_mm": x, "y_mm": 0, "w_mm": 148, "h_mm": 210, "rotation": 0 });
        let [left, _, right, _] = sheet.cut(&half).extent(|pixel| pixel == LIME)?;
        Some(((right - left) / 5.0).round() as usize)
    })
}

#[test]
fn a_folded_stack_reads_in_order_at_every_length() {
    for count in 1..=17 {
        let work = numbered(count, "paper = 'a5'");
        assert_eq!(rules(&work, "--booklet").page_count(), count);
        let booklet = work.pdf("out/rules-booklet.pdf");
        assert_eq!(booklet.page_count(), 2 * count.div_ceil(4));

        // Each sheet is folded round those that follow it.
        let mut read = Vec::new();
        for sheet in (0..booklet.page_count() / 2).rev() {
            let [outside, inside] = [1, 2].map(|side| numbers_on(&booklet, 2 * sheet + side));
            read = [
                &[outside[1], inside[0]],
                &read[..],
                &[inside[1], outside[0]],
            ]
            .concat();
        }
        let wanted: Vec<_> = (1..=read.len())
            .map(|page| (page <= count).then_some(page))
            .collect();
        assert_eq!(read, wanted);
    }
}

#[test]
fn the_contents_give_the_page_on_which_each_heading_lies() {
    let pages = pages(&rules(&numbered(6, "paper = 'a5'\ncontents = true"), ""));
    for part in 1..=6 {
        let heading = format!("Part{part}.");
        let page = 1 + pages
            .iter()
            .rposition(|text| text.contains(&heading))
            .unwrap();
        assert!(pages[0].contains(&format!("{heading}{page}")), "{pages:?}");
    }
}

#[test]
fn the_second_column_follows_the_first() {
    let work = numbered(2, "paper = 'a5'\ncolumns = 2");
    let pdf = rules(&work, "");
    assert_eq!(pdf.page_count(), 1);
    let [left, _, right, _] = pdf.render(1, 2.0).extent(|pixel| pixel == LIME).unwrap();
    assert!(left < 60.0 && right > 90.0, "{left} to {right}");
}

#[test]
fn the_rules_go_to_the_shop_with_a_bleed_and_onto_the_table() {
    let work = numbered(2, "paper = 'a5'");
    work.run("export --to shop --out out").ok();
    let shop = work.pdf("out/shop/rules.pdf");
    let page = shop
        .document
        .get_dictionary(shop.document.get_pages()[&2])
        .unwrap();
    let width = |name: &[u8]| {
        let edges = page.get(name).unwrap().as_array().unwrap();
        f64::from(edges[2].as_float().unwrap() - edges[0].as_float().unwrap()) * 25.4 / 72.0
    };
    assert_near(
        &[width(b"TrimBox"), width(b"BleedBox")],
        &[148.0, 154.0],
        0.4,
    );
    assert!(shop.document.catalog().unwrap().has(b"OutputIntents"));

    work.run("export --to tts --dpi 20 --out out").ok();
    let save = work.json("out/tts/test.json");
    let mut objects = save["ObjectStates"].as_array().unwrap().iter();
    let address = objects.find_map(|object| object["CustomPDF"]["PDFUrl"].as_str());
    let (_, name) = address.unwrap().rsplit_once(['/', '\\']).unwrap();
    assert_eq!(work.pdf(&format!("out/tts/{name}")).page_count(), 2);
}
