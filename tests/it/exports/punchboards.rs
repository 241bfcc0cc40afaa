use super::*;

#[test]
fn counters_are_ganged_with_their_backs_behind_them_and_cards_are_not() {
    let work = cards();
    let counters = "[components.counter]\nsize = '15mm'\ntemplate = 'counter.svg'\nback = 'counter.svg'\n\
        items = [{ id = 'red', count = 1 }, { id = 'blue', count = 199 }]\n[components.card]";
    work.edit("game.toml", "[components.card]", counters);
    work.write(
        "counter.svg",
        svg(
            15.0,
            15.0,
            r#"<rect x="-4" y="-4" width="23" height="23" fill="{{ item.id }}"/>"#,
        ),
    );
    export(&work, "--to shop --preset punchboard");
    assert!(work.path("out/shop/card.pdf").exists() && !work.path("out/shop/counter.pdf").exists());
    assert!(
        work.pdf("out/shop/specification.pdf")
            .runs(1)
            .contains(&"Punchboards".to_owned())
    );

    // A sheet holds 13 x 13 cells of 21 mm, and its page has 3 mm of bleed.
    let pdf = work.pdf("out/shop/punchboards.pdf");
    assert_eq!(pdf.page_count(), 4);
    let red = |page| {
        pdf.render(page, 4.0)
            .extent(|pixel| pixel[0] > 200 && pixel[1] < 90 && pixel[2] < 70)
            .unwrap()
    };
    let ([left, top, right, bottom], back) = (red(1), red(2));
    crate::support::assert_near(&[right - left, bottom - top], &[21.0, 21.0], 0.6);
    crate::support::assert_near(&back, &[286.0 - right, top, 286.0 - left, bottom], 0.3);
    let cuts = |page: u32| {
        let content = pdf
            .document
            .get_and_decode_page_content(pdf.document.get_pages()[&page])
            .unwrap();
        content
            .operations
            .iter()
            .filter(|step| step.operator == "S")
            .count()
    };
    assert_eq!([1, 2, 3, 4].map(cuts), [169, 169, 31, 31]);
}
