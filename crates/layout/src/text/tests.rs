//! What holds for the lines of any text.

use std::ops::Range;
use std::sync::LazyLock;

use proptest::prelude::*;
use punchboard_base::diagnostic::Diagnostics;
use punchboard_base::files::Memory;
use punchboard_base::testing;
use punchboard_scene::font::FontVariant;
use punchboard_scene::fonts::Fonts;
use punchboard_scene::shaping::Typesetter;

use super::format::{Indent, StyledText, TextFormat};
use super::lines::Area;
use super::placed::Placed;
use super::shaped::ShapedText;
use super::{Align, Hyphenation};

static TYPESETTER: LazyLock<Typesetter> = LazyLock::new(|| {
    let (files, problems) = (Memory::default(), &mut Diagnostics::default());
    Typesetter::new(Fonts::load(&files, &testing::bundle().fonts, problems))
});

const WORDS: [&str; 10] = [
    "a",
    "Waffenstillstand",
    "öffnen,",
    "„Zerstörung“",
    "Kar\u{AD}te",
    "e\u{301}le\u{301}phant",
    "2×6",
    "Überraschungsangriffe!",
    "אבג",
    "\n",
];

/// A column with one rectangle in the way.
struct Obstructed {
    width: f32,
    across: Range<f32>,
    down: Range<f32>,
}

impl Area for Obstructed {
    fn room(&self, _: f32, _: f32) -> Range<f32> {
        0.0..self.width
    }

    fn obstacles(&self, top: f32, bottom: f32) -> Vec<Range<f32>> {
        let is_level = top < self.down.end && self.down.start < bottom;
        is_level.then(|| self.across.clone()).into_iter().collect()
    }
}

fn sorted_letters(text: &str) -> Vec<char> {
    let is_letter = |c: &char| !c.is_whitespace() && !matches!(c, '-' | '\u{AD}');
    let mut letters: Vec<_> = text.chars().filter(is_letter).collect();
    letters.sort_unstable();
    letters
}

proptest! {
    #![proptest_config(testing::seeded(1, 256))]

    #[test]
    fn lines_keep_every_letter_and_stay_in_their_room(
        words in prop::collection::vec(prop::sample::select(&WORDS[..]), 1..25),
        width in 14.0f32..60.0,
        [left, top, side] in prop::array::uniform3(0.0f32..30.0),
        [hyphenates, cuts, hanging] in any::<[bool; 3]>(),
    ) {
        let formats = [TextFormat {
            hyphenation: Hyphenation::of_language("de", &punchboard_base::hyphenator::Patterns).filter(|_| hyphenates),
            cuts_long_words: cuts,
            indent: Indent { length: 2.0, hanging, ..Indent::default() },
            ..TextFormat::plain(TYPESETTER.chain("", FontVariant::REGULAR), 3.0, 4.0)
        }];
        let mut styled = StyledText::default();
        styled.push(&words.join(" "), 0, 0.0);
        let shaped = ShapedText::new(&styled, &formats, false, &mut TYPESETTER.shaper());
        let area = Obstructed { width, across: left..left + side, down: top..top + side };

        let (mut printed, mut last_baseline) = (String::new(), 0.0);
        for line in shaped.lines(1.0, 0.0, &area) {
            prop_assert!(line.baseline >= last_baseline);
            last_baseline = line.baseline;
            prop_assert!(!(cuts && line.overflows()));
            for obstacle in area.obstacles(line.top() + 0.51, line.bottom() - 0.51) {
                prop_assert!(line.room.end <= obstacle.start || obstacle.end <= line.room.start);
            }
            let mut placed = Vec::new();
            shaped.place(&line, 1.0, Align::Start, 0.0, &mut placed);
            for run in placed {
                let Placed::Glyphs(run) = run else { continue };
                prop_assert!(line.overflows() || run.text.x + run.width <= line.room.end + 0.05);
                for [start, end] in run.text.glyphs.iter().map(|glyph| glyph.text) {
                    printed += &run.text.text[start as usize..end as usize];
                }
            }
        }
        prop_assert_eq!(sorted_letters(&printed), sorted_letters(&styled.text));
    }
}
