use super::*;

#[test]
fn the_figures_find_each_face_in_a_sheet_without_gaps() {
    let work = cards();
    export(&work, "--to screentop");
    let rows =
        |file: &str| -> Vec<String> { work.text(file).lines().skip(1).map(String::from).collect() };
    assert_eq!(
        rows("out/screentop/assets.csv"),
        [
            "card-1-front.png,2,1,2,500,700,",
            "card-1-back.png,1,1,1,500,700,"
        ]
    );
    assert_eq!(
        rows("out/screentop/variants.csv"),
        [
            "card,red,2,63.5,88.9,card-1-front.png,1,card-1-back.png,1,",
            "card,green,1,63.5,88.9,card-1-front.png,2,card-1-back.png,1,"
        ]
    );
    let sheet = picture(&work, "out/screentop/card-1-front.png");
    assert_eq!(sheet.dimensions(), (1000, 700));
    assert_eq!(
        [499, 500].map(|x| hue(&sheet.get_pixel(x, 600).0)),
        ['r', 'g']
    );
}

#[test]
fn a_board_is_scaled_to_the_limit_and_a_disc_is_clear_outside() {
    let work = piece(
        "size = '900mm'\nshape = 'circle'",
        r#"<rect width="20" height="20" fill="red"/>"#,
    );
    export(&work, "--to screentop");
    let sheet = picture(&work, "out/screentop/piece-1-front.png");
    assert_eq!(sheet.dimensions(), (4096, 4096));
    assert_eq!([9, 2048].map(|at| sheet.get_pixel(at, at)[3]), [0, 255]);
}
