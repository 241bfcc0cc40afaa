//! `export --to shop`, as lopdf and hayro read it.

use lopdf::content::{Content, Operation};
use lopdf::{Dictionary, Object};

use super::{cards, export, hue, piece};
use crate::support::Pdf;

const X1A: &str = "--to shop --preset drivethrucards";
const X4: &str = "--to shop --preset factory";
const PROFILE: &[u8] = include_bytes!("../../../profiles/ISOcoated_v2_300_bas.icc");
const GROUND: &str = r##"<rect x="-4" y="-4" width="28" height="28" fill="#fc3"/>"##;
const WORD: &str = r#"<text x="5" y="11" font-size="5" font-weight="bold">Ink</text>"#;

fn order(art: &str, args: &str) -> Pdf {
    let work = piece("size = '20mm'", &format!("{GROUND}{art}"));
    image::RgbaImage::from_pixel(99, 99, [200, 0, 0, 128].into())
        .save(work.path("half.png"))
        .unwrap();
    export(&work, args);
    work.pdf("out/shop/piece.pdf")
}

/// Every dictionary of the file, as text.
fn objects(pdf: &Pdf) -> String {
    let shown = |object: &Object| {
        object
            .as_stream()
            .map_or(format!("{object:?}"), |stream| format!("{:?}", stream.dict))
    };
    pdf.document.objects.values().map(shown).collect()
}

/// The operators of all pages, forms and patterns.
fn operations(pdf: &Pdf) -> Vec<Operation> {
    let pages: Vec<_> = pdf
        .document
        .page_iter()
        .flat_map(|page| pdf.document.get_page_contents(page))
        .collect();
    let streams = pdf.document.objects.iter().filter_map(|(id, object)| {
        object
            .as_stream()
            .ok()
            .filter(|stream| stream.dict.has(b"BBox") || pages.contains(id))
    });
    streams
        .flat_map(|stream| {
            Content::decode(&stream.decompressed_content().unwrap())
                .unwrap()
                .operations
        })
        .collect()
}

fn numbers(objects: &[Object]) -> Vec<f32> {
    objects
        .iter()
        .map(|number| number.as_float().unwrap())
        .collect()
}

/// The fill of the first text, and whether a graphics state was set for it.
fn lettering(pdf: &Pdf) -> Option<(Vec<f32>, bool)> {
    let operations = operations(pdf);
    let at = operations
        .iter()
        .position(|operation| operation.operator == "BT")?;
    let fill = operations[at..]
        .iter()
        .find(|operation| operation.operator == "k")?;
    Some((numbers(&fill.operands), operations[at - 1].operator == "gs"))
}

fn linked<'p>(pdf: &'p Pdf, owner: &'p Dictionary, key: &str) -> &'p Object {
    owner.get_deref(key.as_bytes(), &pdf.document).unwrap()
}

fn about(pdf: &Pdf, key: &str) -> String {
    let info = linked(pdf, &pdf.document.trailer, "Info")
        .as_dict()
        .unwrap();
    lopdf::decode_text_string(linked(pdf, info, key)).unwrap()
}

fn intent(pdf: &Pdf) -> (&Dictionary, Vec<u8>) {
    let intents = linked(pdf, pdf.document.catalog().unwrap(), "OutputIntents")
        .as_array()
        .unwrap();
    let intent = intents[0].as_dict().unwrap();
    (
        intent,
        linked(pdf, intent, "DestOutputProfile")
            .as_stream()
            .unwrap()
            .decompressed_content()
            .unwrap(),
    )
}

#[test]
fn every_copy_has_its_pages_in_the_presets_order_and_with_exact_boxes() {
    let work = cards();
    let cases = [
        (
            X1A,
            "brbrbg",
            [0.0, 0.0, 198.0, 270.0],
            [9.0, 9.0, 189.0, 261.0],
        ),
        (
            X4,
            "rbrbgb",
            [0.0, 0.0, 197.008, 269.008],
            [8.504, 8.504, 188.504, 260.504],
        ),
    ];
    for (args, hues, media, trim) in cases {
        assert_eq!(export(&work, args), ["bleed", "bleed"]);
        let pdf = work.pdf("out/shop/card.pdf");
        assert_eq!(
            (1..=pdf.page_count())
                .map(|page| hue(&pdf.render(page, 1.0).at(1.0, 40.0)))
                .collect::<String>(),
            hues
        );
        for page in pdf
            .document
            .page_iter()
            .map(|page| pdf.document.get_dictionary(page).unwrap())
        {
            let boxes = ["MediaBox", "BleedBox", "TrimBox"]
                .map(|name| numbers(linked(&pdf, page, name).as_array().unwrap()));
            assert_eq!(boxes, [media, media, trim]);
        }
    }
}

#[test]
fn a_piece_with_no_back_gets_a_blank_one_only_where_the_vendor_needs_it() {
    let pdf = order("", X1A);
    assert_eq!(
        [1, 2].map(|page| hue(&pdf.render(page, 1.0).at(9.0, 9.0)) == 'w'),
        [true, false]
    );
    assert_eq!(order("", X4).page_count(), 1);
}

#[test]
fn a_file_states_its_standard_its_press_and_its_date() {
    for (args, standard, version) in [(X1A, "PDF/X-1a:2003", "1.4"), (X4, "PDF/X-4", "1.6")] {
        let pdf = order(WORD, args);
        assert_eq!(
            (
                about(&pdf, "GTS_PDFXVersion").as_str(),
                pdf.document.version.as_str()
            ),
            (standard, version)
        );
        assert_eq!(
            [about(&pdf, "Title"), about(&pdf, "ModDate")],
            ["Test: piece", "D:20000101000000Z"]
        );
        let (intent, profile) = intent(&pdf);
        assert!(intent.get(b"S").unwrap().as_name().unwrap() == b"GTS_PDFX" && profile == PROFILE);
        let xmp = &linked(&pdf, pdf.document.catalog().unwrap(), "Metadata")
            .as_stream()
            .unwrap()
            .content;
        let xmp = roxmltree::Document::parse(str::from_utf8(xmp).unwrap()).unwrap();
        let stated = xmp
            .descendants()
            .find(|node| node.has_tag_name(("http://www.npes.org/pdfx/ns/id/", "GTS_PDFXVersion")));
        assert_eq!(stated.unwrap().text(), Some(standard));
        assert!(objects(&pdf).contains("/Trapped /False") && objects(&pdf).contains("/FontFile"));
    }
}

#[test]
fn the_profile_and_the_date_can_be_given() {
    let work = piece("size = '20mm'", GROUND);
    let mut newer = PROFILE.to_vec();
    newer[8..10].copy_from_slice(&[4, 0]);
    work.write("newer.icc", &newer);
    let args = [
        "export",
        "--to",
        "shop",
        "--icc",
        "newer.icc",
        "--out",
        "out",
    ];
    assert!(
        work.command()
            .args(args)
            .env("SOURCE_DATE_EPOCH", "86400")
            .output()
            .unwrap()
            .status
            .success()
    );
    let pdf = work.pdf("out/shop/piece.pdf");
    assert!(intent(&pdf).1 == newer && about(&pdf, "CreationDate") == "D:19700102000000Z");
    assert!(
        work.run(&format!("export {X1A} --icc newer.icc"))
            .stderr
            .contains("ICC version 2")
    );
}

#[test]
fn no_rgb_is_left_and_only_what_a_standard_bars_is_flattened() {
    let gradient = |end: &str| {
        let stops = format!("<stop stop-color='red'/><stop offset='1' {end}/>");
        format!(
            "<linearGradient id='g'>{stops}</linearGradient><rect width='12' height='9' fill='url(#g)'/>"
        )
    };
    let mask = "<mask id='m'><circle r='12' fill='gray'/></mask><circle r='14' fill='red' mask='url(#m)'/>";
    let pattern = "<pattern id='p' width='9' height='9' patternUnits='userSpaceOnUse'>
        <rect width='8' height='8' fill='red' fill-opacity='.5'/></pattern><circle r='12' fill='url(#p)'/>";
    let cases = [
        (gradient("stop-color='blue'"), [false, false]),
        (gradient("stop-color='red' stop-opacity='0'"), [true, false]),
        (
            "<circle r='12' fill='red' opacity='.5'/>".into(),
            [true, false],
        ),
        (
            "<image href='half.png' width='8' height='8'/>".into(),
            [true, true],
        ),
        (
            "<circle r='12' fill='red' style='mix-blend-mode:multiply'/>".into(),
            [true, true],
        ),
        (mask.into(), [true, true]),
        (pattern.into(), [true, false]),
    ];
    for (art, has_picture) in cases {
        let pdfs = [X1A, X4].map(|args| order(&art, args));
        for (pdf, has_picture) in pdfs.iter().zip(has_picture) {
            assert_eq!(objects(pdf).contains("/Image"), has_picture, "{art}");
            assert!(!objects(pdf).contains("DeviceRGB"), "{art}");
            assert!(
                operations(pdf)
                    .iter()
                    .all(|operation| !operation.operator.eq_ignore_ascii_case("rg")),
                "{art}"
            );
            let page = pdf.render(pdf.page_count(), 2.0);
            assert!(
                page.at(5.0, 5.0)[1] + 30 < page.at(20.0, 20.0)[1],
                "{art} does not show"
            );
        }
        assert!(
            ["/SMask ", "/Group ", "/ca ", "/BM "]
                .iter()
                .all(|key| !objects(&pdfs[0]).contains(key)),
            "{art}"
        );
    }
}

#[test]
fn black_text_is_black_ink_alone_and_overprints_for_a_factory() {
    let black = vec![0.0, 0.0, 0.0, 1.0];
    assert_eq!(lettering(&order(WORD, X1A)), Some((black.clone(), false)));
    assert_eq!(lettering(&order(WORD, X4)), Some((black, true)));
    assert_eq!(
        lettering(&order(&format!("<g fill='white'>{WORD}</g>"), X4)),
        Some((vec![0.0; 4], false))
    );
    let area = operations(&order("<circle r='9'/>", X1A));
    assert!(
        area.iter()
            .any(|fill| fill.operator == "k" && numbers(&fill.operands) == [0.6, 0.4, 0.4, 1.0])
    );
}

#[test]
fn text_on_a_flattened_face_stays_text_unless_something_veils_it() {
    let veil = r#"<rect width="20" height="20" fill="white" opacity=".5"/>"#;
    let frame = r#"<rect x="1" y="1" width="18" height="18" fill="none" stroke="red" stroke-opacity=".5"/>"#;
    let stays = |art: [&str; 2]| lettering(&order(&art.concat(), X1A)).is_some();
    assert_eq!(
        [[veil, WORD], [WORD, frame], [WORD, veil]].map(stays),
        [true, true, false]
    );
}

#[test]
fn only_a_factory_gets_cuts_and_folds_as_overprinting_spot_colours() {
    let work = piece("net = { use = 'die', side = '10mm' }", GROUND);
    let marks = |args| {
        export(&work, args);
        let objects = objects(&work.pdf("out/shop/piece.pdf"));
        ["/Separation /Die", "/Separation /Crease", "/OP true"].map(|mark| objects.contains(mark))
    };
    assert_eq!([marks(X4), marks(X1A)], [[true; 3], [false; 3]]);
}

#[test]
fn the_specification_is_one_page_that_lists_each_component() {
    let work = cards();
    let disc =
        "[components.disc]\nshape = 'circle'\nsize = '9mm'\ncount = 7\ntemplate = 'back.svg'";
    work.write("game.toml", work.text("game.toml") + disc);
    export(&work, X4);
    let pdf = work.pdf("out/shop/specification.pdf");
    let text = pdf.runs(1).join("|");
    assert_eq!(pdf.page_count(), 1);
    assert!(
        text.contains(
            "card|card.pdf|63.5 x 88.9 mm|3|2|3 mm|6|disc|disc.pdf|circle, 9 mm across|7|1|3 mm|7"
        ),
        "{text}"
    );
}
