//! What content streams name: made once on any thread, and written when a page first needs it.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use punchboard_base::digest::Digest;
use punchboard_base::parallel::lock;
use punchboard_scene::font::Font;
use punchboard_scene::node::BlendMode;
use punchboard_scene::picture::Picture;
use rustc_hash::FxHashMap;
use tiny_skia::{Rect, Transform};

use super::font::Glyphs;
use super::gradient::Shading;
use super::image::Pixels;
use super::press::Inks;

/// The dictionary of a stream's resources that a name stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    Font,
    XObject,
    ExtGState,
    Shading,
    Pattern,
    ColorSpace,
}

impl Kind {
    pub fn name(self) -> &'static [u8] {
        match self {
            Self::Font => b"Font",
            Self::XObject => b"XObject",
            Self::ExtGState => b"ExtGState",
            Self::Shading => b"Shading",
            Self::Pattern => b"Pattern",
            Self::ColorSpace => b"ColorSpace",
        }
    }
}

/// A resource, known by its content, so that every thread gives it the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key(pub Kind, pub Digest);

impl Key {
    /// 48 bits of the digest, which is ample among the resources of one stream.
    pub fn name(self) -> [u8; 8] {
        const LETTERS: &[u8; 64] =
            b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-";
        std::array::from_fn(|i| LETTERS[(self.1.0 >> (6 * i)) as usize & 63])
    }
}

/// Finished content.
pub struct Stream {
    pub deflated: Vec<u8>,
    /// What it adds to a page's fingerprint.
    pub digest: Digest,
    /// Sorted, and each once.
    pub uses: Vec<Key>,
    pub glyphs: Vec<(Arc<Font>, Glyphs)>,
}

/// Whether a form is a transparency group, and of what.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    None,
    Paint,
    /// Greys that stand for opacity.
    Mask,
}

pub enum Resource {
    Form {
        content: Stream,
        bounds: Rect,
        layer: Layer,
    },
    /// The tile of a pattern, and where it lies in the stream that uses it.
    Tile {
        content: Stream,
        size: [f32; 2],
        transform: Transform,
    },
    Image(Pixels),
    Shading(Shading),
    Opacity([f32; 2]),
    Blend(BlendMode),
    Mask {
        form: Key,
        luminance: bool,
    },
    Overprint,
    /// A spot colour's name, and the process inks that stand in for it.
    Spot(String, [f32; 4]),
}

/// The resources of one PDF. One that is being made, or is already written, is held as `None`.
#[derive(Default)]
pub struct Store {
    places: Mutex<FxHashMap<Key, Option<Box<Resource>>>>,
    /// The bytes of the pictures that were provided since a page was last written.
    waiting: AtomicUsize,
    /// What colours are turned into; without them they stay RGB.
    pub inks: Option<Arc<Inks>>,
}

impl Store {
    pub fn with_inks(inks: Arc<Inks>) -> Self {
        Self {
            inks: Some(inks),
            ..Self::default()
        }
    }

    /// Makes the resource, unless any thread already has or is about to.
    pub fn provide(&self, key: Key, make: impl FnOnce() -> Resource) -> Key {
        let places = || lock(&self.places);
        let mut is_new = false;
        places().entry(key).or_insert_with(|| {
            is_new = true;
            None
        });
        if is_new {
            let resource = make();
            places().insert(key, Some(resource.into()));
        }
        key
    }

    pub fn provide_picture(&self, picture: &Picture) -> Key {
        self.provide(Key(Kind::XObject, picture.digest), || {
            let pixels = Pixels::of(picture, self.inks.as_deref());
            self.waiting.fetch_add(pixels.memory(), Ordering::Relaxed);
            Resource::Image(pixels)
        })
    }

    /// Whether the pages that are drawn should be written before any more are.
    pub fn is_full(&self) -> bool {
        const BUDGET: usize = 8 << 20;
        self.waiting.load(Ordering::Relaxed) > BUDGET
    }

    /// Hands a resource over for writing. No thread may still be drawing a page.
    pub fn take(&self, key: Key) -> Resource {
        self.waiting.store(0, Ordering::Relaxed);
        let resource = lock(&self.places).get_mut(&key).and_then(Option::take);
        *resource.expect("a named resource was provided, and is written once")
    }
}
