//! Sheets of the same pieces can be stacked and cut at once.

use super::*;

#[test]
fn every_sheet_of_one_size_of_card_has_the_first_sheet_s_grid() {
    let keys = "size = 'poker'; bleed = '2mm'; back = 'face.svg'";
    let work = game(&[
        component("a", 13, keys),
        component("b", 2, keys),
        component("c", 6, keys),
    ]);
    for flags in ["", "--paper letter", "--sides fold", "--registration"] {
        let (_, placements) = work.build(flags);
        let fronts: Vec<_> = on_side(&placements, "front").collect();
        let sheets: Vec<_> = fronts.chunk_by(|a, b| page(a) == page(b)).collect();
        let place = |front: &&Value| (area(front), front["rotation"].clone());
        let full: Vec<_> = sheets[0].iter().map(place).collect();
        assert!(sheets.len() > 2, "{flags}");
        for front in &fronts {
            assert!(full.contains(&place(front)), "{flags}: {front}");
        }
    }
}
