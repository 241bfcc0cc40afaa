//! Turns words into glyphs, each distinct word once.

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

/// Glyphs from left to right, in ems.
pub struct Word {
    pub glyphs: Box<[Glyph]>,
    pub advance: f32,
    /// How many times letter spacing is added.
    pub clusters: u32,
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

#[derive(Default)]
pub struct Shaper {
    chains: FxHashMap<(Digest, FontVariant), Arc<FontChain>>,
    words: FxHashMap<u128, Arc<Word>>,
    plans: FxHashMap<Digest, Vec<ShapePlan>>,
    buffer: Option<Buffer>,
}

impl Shaper {
    /// Shapes text of one font and direction, with OpenType `features` such as `smcp,kern=0`.
    pub fn word(&mut self, text: &str, font: &Font, features: &str, rtl: bool) -> Arc<Word> {
        let setting = if features.is_empty() {
            0
        } else {
            xxh3_64(features.as_bytes())
        };
        let key = xxh3_128_with_seed(
            text.as_bytes(),
            font.digest.0 as u64 ^ setting ^ u64::from(rtl),
        );
        if let Some(word) = self.words.get(&key) {
            return word.clone();
        }
        if self.words.len() >= CACHED_WORDS {
            self.words.clear();
        }
        let word = Arc::new(self.shape(text, font, features, rtl));
        self.words.insert(key, word.clone());
        word
    }

    fn shape(&mut self, text: &str, font: &Font, features: &str, rtl: bool) -> Word {
        let features: Vec<Feature> = features
            .split(',')
            .filter_map(|feature| feature.parse().ok())
            .collect();
        let direction = if rtl {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        };
        let buffer = self.buffer.get_or_insert_with(Buffer::new);
        buffer.reset();
        buffer.push_str(text);
        buffer.set_direction(direction);
        buffer.guess_segment_properties();

        let key = ShapePlanKey::new(&font.face, buffer.script(), direction).features(&features);
        let plans = self.plans.entry(font.digest).or_default();
        let plan = plans
            .iter()
            .position(|plan| key.matches(plan))
            .unwrap_or_else(|| {
                plans.push(ShapePlan::new(
                    &font.face,
                    direction,
                    buffer.script(),
                    None,
                    &features,
                ));
                plans.len() - 1
            });
        let options = ShapeOptions::new()
            .features(&features)
            .plan(Some(&plans[plan]));
        if harfrust::shape(&ShaperFont::new(&font.face), buffer, options).is_err() {
            return Word {
                glyphs: Box::default(),
                advance: 0.0,
                clusters: 0,
            };
        }

        let mut starts: Vec<_> = buffer
            .glyph_infos()
            .iter()
            .map(|info| info.cluster)
            .collect();
        starts.sort_unstable();
        starts.dedup();
        let (mut next_x, mut last) = (0, None);
        let em = |units: i32| units as f32 / font.units_per_em;
        let glyphs = buffer
            .glyph_infos()
            .iter()
            .zip(buffer.glyph_positions())
            .map(|(info, at)| {
                let start = info.cluster;
                let next = starts.get(starts.partition_point(|other| *other <= start));
                let end = if last.replace(start) == Some(start) {
                    start
                } else {
                    *next.unwrap_or(&(text.len() as u32))
                };
                let (x, y) = (em(next_x + at.x_offset), -em(at.y_offset));
                next_x = next_x.saturating_add(at.x_advance);
                Glyph {
                    id: info.glyph_id as u16,
                    x,
                    y,
                    text: [start, end],
                }
            });
        Word {
            glyphs: glyphs.collect(),
            advance: em(next_x),
            clusters: starts.len() as u32,
        }
    }
}
