//! Copies, selections, the order of pages, and any mixture of the print settings.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;

use super::*;

fn mixed() -> WorkFolder {
    game(&[
        component(
            "card",
            7,
            "size = ['50mm', '70mm']; back = 'face.svg'; bleed = '2mm'",
        ),
        component(
            "disc",
            2,
            "size = '30mm'; shape = 'circle'; back = 'face.svg'",
        ),
        component("mat", 2, "size = ['120mm', '180mm']"),
    ])
}

/// The first run of text on each page that names a sheet, up to its side.
fn labels(work: &WorkFolder, file: &str) -> Vec<String> {
    let pdf = work.pdf(file);
    let label = |page| {
        let text = pdf.runs(page).join("");
        let words: Vec<_> = text
            .split_once("Sheet ")
            .map_or("", |(_, rest)| rest)
            .split(' ')
            .collect();
        if words.len() > 4 && words[1] == "of" {
            format!("{}{}", words[0], &words[4][..1])
        } else {
            "-".into()
        }
    };
    (1..=pdf.page_count()).map(label).collect()
}

#[test]
fn pages_come_in_the_order_that_is_asked_for() {
    let work = game(&[component(
        "mat",
        2,
        "size = ['150mm', '200mm']; back = 'face.svg'",
    )]);
    let pages = |order: &str| {
        work.build(&format!("--order {order}"));
        labels(&work, "out/kit.pdf").join(" ")
    };
    assert_eq!(pages("sheets"), "- - 2f 2b 3f 3b");
    assert_eq!(pages("backs-reversed"), "- 2f 3f 3b 2b -");
    assert_eq!(pages("fronts"), "- 2f 3f");
    assert_eq!(pages("backs"), "- 2b 3b");
    assert_eq!(
        work.run("verify . out/kit.pdf --json").ok().codes(),
        ["stale"]
    );
    assert_eq!(pages("fronts-first"), "- 2f 3f - 2b 3b");
    assert!(
        work.pdf("out/kit.pdf")
            .runs(1)
            .join(" ")
            .contains("the first 3 pages")
    );
    assert_eq!(work.run("build --order backs --sides fronts").status, 2);
}

#[test]
fn sheets_with_blank_backs_get_a_file_of_their_own() {
    let work = game(&[
        component("map", 2, "size = ['190mm', '270mm']"),
        component("mat", 1, "size = ['190mm', '270mm']; back = 'face.svg'"),
    ]);
    let (pdf, placements) = work.build("--one-sided-file");
    assert!(pdf.runs(1).join("").contains("kit-one-sided.pdf"));
    assert_eq!(labels(&work, "out/kit.pdf"), ["-", "-", "2f", "2b"]);
    assert_eq!(labels(&work, "out/kit-one-sided.pdf"), ["3f", "4f"]);
    let last = placements.last().unwrap();
    assert_eq!(
        (&last["file"], page(last)),
        (&"kit-one-sided.pdf".into(), 2)
    );
    work.run("verify . out/kit-one-sided.pdf").ok();
    work.build("");
    assert!(!work.path("out/kit-one-sided.pdf").exists());
}

#[test]
fn a_condition_picks_items_for_the_kit_its_check_and_its_reprint() {
    let work = game(&[
        component("card", 5, "size = 'poker'"),
        "[components.mat]\ntemplate = 'face.svg'\nsize = 'poker'\nitems = [{ id = 'mat', n = 9, tall = true }]\n".into(),
    ]);
    let items = |flags| -> Vec<_> {
        work.build(flags)
            .1
            .iter()
            .map(|at| at["item"].clone())
            .collect()
    };
    assert_eq!(items("--where item.tall"), ["mat"]);
    assert_eq!(items("--where item.n<=2"), ["1", "2"]);
    assert_eq!(
        work.run("verify . out/kit.pdf --json").ok().codes(),
        ["stale"]
    );
    for (condition, remedy) in [
        ("item.tal", "tal"),
        ("item.n>99", "no item"),
        ("item.n=", "=="),
    ] {
        let run = work.run(&format!("build --where {condition}"));
        assert!(run.status == 2 && run.stderr.contains(remedy), "{run:?}");
    }

    work.build("");
    work.edit("face.svg", "100)", "101)");
    let run = work
        .run("build --out new --changed-since out/kit.pdf --where item.n==3 --copies 2 --json")
        .ok();
    let (changes, placed) = (
        &run.json()["changes"],
        &work.json("new/changes.json")["placements"],
    );
    let lengths = [&changes["print"], &changes["take_out"], placed]
        .map(|list| list.as_array().unwrap().len());
    assert_eq!(lengths, [1, 1, 2]);
}

fn any_flags() -> impl Strategy<Value = (u64, Vec<&'static str>)> {
    let choices: [&[&str]; 10] = [
        &["--sides long", "--sides short"],
        &[
            "",
            "--landscape",
            "--paper letter",
            "--paper a5 --landscape",
        ],
        &["", "--gap 3mm"],
        &["", "--bleed outer", "--bleed none"],
        &[
            "",
            "--marks lines --back-marks",
            "--marks edges --mark-length 30mm",
            "--marks none",
        ],
        &["", "--order fronts-first", "--order backs-reversed"],
        &["", "--one-sided-file"],
        &["", "--no-cover"],
        &["", "--margin 9mm"],
        &["", "", "--only card --grid 2x1 --skip 2"],
    ];
    (
        1..4u64,
        choices.map(|flags| select(flags.to_vec())).to_vec(),
    )
}

proptest! {
    #![proptest_config(punchboard_base::testing::seeded(17, 14))]

    #[test]
    fn any_mixture_prints_each_copy_once_with_its_back_behind_it((copies, flags) in any_flags()) {
        let (work, flags) = (mixed(), flags.join(" "));
        let (pdf, placements) = work.build(&format!("{flags} --copies {copies}"));
        work.run("verify . out/kit.pdf").ok();
        let wholes = on_side(&placements, "front").filter(|at| at["part"].is_null() || at["part"][0] == 1);
        let names: Vec<_> = wholes.map(|at| format!("{} {} {}", at["component"], at["item"], at["copy"])).collect();
        let expected = copies as usize * if flags.contains("--only") { 7 } else { 11 };
        prop_assert_eq!((names.len(), BTreeSet::from_iter(&names).len()), (expected, expected));

        let pages: Vec<_> = (1..=pdf.page_count()).map(|page| pdf.render(page, 3.0)).collect();
        let margin = if flags.contains("--margin") { 9.0 } else { 6.35 } - 0.4;
        for picture in &pages {
            let (width, height) = picture.pixels.dimensions();
            let [left, top, right, bottom] = picture.extent(|pixel| pixel != WHITE).unwrap_or([margin; 4]);
            let least = left.min(top).min(f64::from(width) / 3.0 - right).min(f64::from(height) / 3.0 - bottom);
            prop_assert!(least >= margin - 0.34, "{least}");
        }
        for front in on_side(&placements, "front").filter(|at| at["component"] != "mat") {
            let behind = match page(front) {
                page if flags.contains("fronts-first") => page + pages.len() / 2,
                page if flags.contains("reversed") => pages.len() + 1 - page,
                page => page + 1,
            };
            let is_sideways = flags.contains("long") != flags.contains("--landscape");
            let seen = [pages[page(front) - 1].cut(front), flipped(&pages[behind - 1], is_sideways).cut(front)];
            prop_assert_eq!(at_share(&seen[0], 0.35, 0.35), RED);
            // Seen through the paper, an upright back has its square on the right.
            prop_assert_eq!(at_share(&seen[1], 0.65, 0.35), BLUE);
            prop_assert_eq!(at_share(&seen[1], 0.5, 0.7), ground(item(front), "back"));
        }
    }
}
