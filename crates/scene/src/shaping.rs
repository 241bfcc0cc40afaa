//! Turns words into glyphs, each distinct word once.

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard};

use harfrust::{Buffer, Direction, Feature, ShapeOptions, ShapePlan, ShapePlanKey, ShaperFont};
use punchboard_base::digest::Digest;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128_with_seed};

use crate::font::{Font, FontVariant};
use crate::fonts::{FontChain, Fonts};
use crate::node::Glyph;

/// Words that one thread remembers.
const CACHED_WORDS: usize = 3500;

/// The way that the glyphs of a word follow each other.
#[derive(Clone, Copy, PartialEq)]
pub enum WordDirection {
    LeftToRight,
    RightToLeft,
    /// Upright glyphs in a column, centred on x = 0.
    Down,
}

/// Glyphs from left to right or from top to bottom, in ems.
#[derive(Default)]
pub struct Word {
    pub glyphs: Box<[Glyph]>,
    pub advance: f32,
    /// How many times letter spacing is added.
    pub clusters: u32,
}

impl Word {
    /// Whether a cluster starts at that byte, so that the word can be cut there.
    pub fn can_be_cut_at(&self, at: usize) -> bool {
        self.first_glyph_from(at)
            .is_some_and(|index| self.glyphs[index].text[0] as usize == at)
    }

    /// The part of a left-to-right word between two cuts, with the kerning of the whole.
    pub fn part(&self, bytes: Range<usize>) -> Self {
        let [first, end] = [bytes.start, bytes.end]
            .map(|at| self.first_glyph_from(at).unwrap_or(self.glyphs.len()));
        let x_of = |index: usize| match index {
            0 => 0.0,
            _ => self.glyphs.get(index).map_or(self.advance, |glyph| glyph.x),
        };
        let left = x_of(first);
        let moved = |glyph: &Glyph| Glyph {
            x: glyph.x - left,
            text: glyph.text.map(|at| at - bytes.start as u32),
            ..*glyph
        };
        let glyphs: Box<[Glyph]> = self.glyphs[first..end].iter().map(moved).collect();
        let starts_cluster = |glyph: &&Glyph| glyph.text[0] < glyph.text[1];
        Self {
            advance: x_of(end) - left,
            clusters: glyphs.iter().filter(starts_cluster).count() as u32,
            glyphs,
        }
    }

    fn first_glyph_from(&self, byte: usize) -> Option<usize> {
        let index = self
            .glyphs
            .partition_point(|glyph| (glyph.text[0] as usize) < byte);
        (index < self.glyphs.len()).then_some(index)
    }
}

/// The fonts, and a shaper for each thread, so that none waits for another.
pub struct Typesetter {
    pub fonts: Fonts,
    shapers: Box<[Mutex<Shaper>]>,
}

impl Typesetter {
    pub fn new(fonts: Fonts) -> Self {
        Self {
            fonts,
            shapers: (0..=rayon::current_num_threads())
                .map(|_| Mutex::default())
                .collect(),
        }
    }

    pub fn shaper(&self) -> MutexGuard<'_, Shaper> {
        let thread = rayon::current_thread_index().map_or(0, |index| index + 1);
        self.shapers[thread % self.shapers.len()]
            .lock()
            .expect("no shaper panics")
    }

    /// The fonts for a CSS `font-family` list.
    pub fn chain(&self, families: &str, variant: FontVariant) -> Arc<FontChain> {
        let key = (Digest::of(families.as_bytes()), variant);
        self.shaper()
            .chains
            .entry(key)
            .or_insert_with(|| Arc::new(self.fonts.chain(families, variant)))
            .clone()
    }
}

/// Shapes words, and remembers the latest.
#[derive(Default)]
pub struct Shaper {
    chains: FxHashMap<(Digest, FontVariant), Arc<FontChain>>,
    words: FxHashMap<u128, Arc<Word>>,
    plans: FxHashMap<Digest, Vec<ShapePlan>>,
    buffer: Option<Buffer>,
}

impl Shaper {
    /// Shapes text of one font and direction, with OpenType `features` such as `smcp,kern=0`.
    pub fn word(
        &mut self,
        text: &str,
        font: &Font,
        features: &str,
        direction: WordDirection,
    ) -> Arc<Word> {
        let features_hash = if features.is_empty() {
            0
        } else {
            xxh3_64(features.as_bytes())
        };
        let seed = font.digest.0 as u64 ^ features_hash ^ direction as u64;
        let key = xxh3_128_with_seed(text.as_bytes(), seed);
        if let Some(word) = self.words.get(&key) {
            return word.clone();
        }
        if self.words.len() >= CACHED_WORDS {
            self.words.clear();
        }
        let word = Arc::new(self.shape(text, font, features, direction));
        self.words.insert(key, word.clone());
        word
    }

    /// Whether an OpenType feature gives a character another glyph in this font.
    pub fn feature_changes(&mut self, feature: &str, c: char, font: &Font) -> bool {
        let mut bytes = [0; 4];
        let text = c.encode_utf8(&mut bytes);
        let [plain, changed] = ["", feature].map(|features| {
            let word = self.word(text, font, features, WordDirection::LeftToRight);
            word.glyphs.first().map(|glyph| glyph.id)
        });
        plain != changed
    }

    /// Whether two characters side by side are kerned, joined or made a ligature.
    pub fn pair_interacts(&mut self, pair: &str, font: &Font, features: &str) -> bool {
        let (first, second) = pair.split_at(pair.ceil_char_boundary(1));
        let [whole, first, second] = [pair, first, second]
            .map(|text| self.word(text, font, features, WordDirection::LeftToRight));
        let apart = first.glyphs.iter().chain(&second.glyphs);
        let same_glyphs = whole
            .glyphs
            .iter()
            .map(|glyph| glyph.id)
            .eq(apart.map(|glyph| glyph.id));
        !same_glyphs || (whole.advance - first.advance - second.advance).abs() > 1e-4
    }

    fn shape(&mut self, text: &str, font: &Font, features: &str, direction: WordDirection) -> Word {
        let features: Vec<Feature> = features
            .split(',')
            .filter_map(|feature| feature.parse().ok())
            .collect();
        let direction = match direction {
            WordDirection::LeftToRight => Direction::LeftToRight,
            WordDirection::RightToLeft => Direction::RightToLeft,
            WordDirection::Down => Direction::TopToBottom,
        };
        let buffer = self.buffer.get_or_insert_with(Buffer::new);
        buffer.reset();
        buffer.push_str(text);
        buffer.set_direction(direction);
        buffer.guess_segment_properties();

        let script = buffer.script();
        let key = ShapePlanKey::new(&font.face, script, direction).features(&features);
        let plans = self.plans.entry(font.digest).or_default();
        let known = plans.iter().position(|plan| key.matches(plan));
        let index = known.unwrap_or_else(|| {
            plans.push(ShapePlan::new(
                &font.face, direction, script, None, &features,
            ));
            plans.len() - 1
        });
        let options = ShapeOptions::new()
            .features(&features)
            .plan(Some(&plans[index]));
        match harfrust::shape(&ShaperFont::new(&font.face), buffer, options) {
            Ok(_) => word_from(buffer, text, font, direction == Direction::TopToBottom),
            Err(_) => Word::default(),
        }
    }
}

/// The glyphs of a buffer in which `text` was shaped.
fn word_from(buffer: &Buffer, text: &str, font: &Font, runs_down: bool) -> Word {
    let infos = buffer.glyph_infos();
    let mut cluster_starts: Vec<_> = infos.iter().map(|info| info.cluster).collect();
    cluster_starts.sort_unstable();
    cluster_starts.dedup();
    let cluster_end = |start: u32| {
        let next = cluster_starts.partition_point(|other| *other <= start);
        *cluster_starts.get(next).unwrap_or(&(text.len() as u32))
    };
    let em = |units: i32| units as f32 / font.units_per_em;

    let mut glyphs = Vec::with_capacity(infos.len());
    let (mut next_x, mut next_y, mut last_cluster) = (0i32, 0i32, None);
    for (info, position) in infos.iter().zip(buffer.glyph_positions()) {
        let start = info.cluster;
        let continues_cluster = last_cluster.replace(start) == Some(start);
        let end = if continues_cluster {
            start
        } else {
            cluster_end(start)
        };
        glyphs.push(Glyph {
            id: info.glyph_id as u16,
            x: em(next_x.saturating_add(position.x_offset)),
            y: -em(next_y.saturating_add(position.y_offset)),
            text: [start, end],
        });
        next_x = next_x.saturating_add(position.x_advance);
        next_y = next_y.saturating_add(position.y_advance);
    }
    Word {
        glyphs: glyphs.into(),
        advance: if runs_down { -em(next_y) } else { em(next_x) },
        clusters: cluster_starts.len() as u32,
    }
}
