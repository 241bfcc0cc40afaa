use super::*;

#[test]
fn each_picture_fits_the_area_and_is_clear_between_its_pieces() {
    let work = cards();
    export(&work, "--to cricut --dpi 100 --copies 3");
    let sizes = work.text("out/cricut/sizes.csv");
    let mut cards = 0.0;
    for row in sizes
        .lines()
        .skip(1)
        .map(|row| row.split(',').collect::<Vec<_>>())
    {
        let pixels = picture(&work, &format!("out/cricut/{}", row[0]));
        let [width, height] = [row[3], row[4]].map(|inches| inches.parse::<f64>().unwrap());
        assert!(width <= 6.75 && height <= 9.25);
        assert_eq!(
            pixels.dimensions(),
            (
                (width * 100.0).round() as u32,
                (height * 100.0).round() as u32
            )
        );
        let opaque = || pixels.pixels().filter(|pixel| pixel[3] > 127);
        assert!(opaque().count() < pixels.pixels().count());
        if row[0].ends_with("back.png") {
            assert_eq!(hue(&opaque().nth(5000).unwrap().0), 'b');
        } else {
            cards += opaque().count() as f64 / (250.0 * 350.0);
        }
    }
    assert_eq!(cards.round(), 9.0);
    assert!(work.text("out/cricut/1-cut.svg").contains(r#"id="cut""#));
    assert_eq!(work.run("export --to cricut --paper letter").status, 2);
}
