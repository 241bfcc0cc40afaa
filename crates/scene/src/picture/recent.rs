//! The pictures that this thread read last. A face is embedded or turned into pixels straight after
//! it is drawn, so its pictures need be read and decoded only once.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::Arc;

use image::DynamicImage;
use punchboard_base::digest::Digest;
use punchboard_base::files::Bytes;

/// The bytes that a thread keeps, unless its newest picture alone takes more.
const BUDGET: usize = 10 << 20;
/// A picture that takes more bytes than this once decoded is checked row by row, and not kept.
pub const LARGEST: usize = 48 << 20;

#[derive(Clone)]
pub struct Recent {
    pub digest: Digest,
    pub file: Bytes,
    pub samples: Option<Arc<DynamicImage>>,
}

thread_local! {
    static KEPT: RefCell<VecDeque<Recent>> = const { RefCell::new(VecDeque::new()) };
}

impl Recent {
    pub fn find(digest: Digest) -> Option<Self> {
        KEPT.with_borrow(|kept| kept.iter().find(|recent| recent.digest == digest).cloned())
    }

    pub fn keep(self) {
        const MOST: usize = 16;
        KEPT.with_borrow_mut(|kept| {
            kept.retain(|recent| recent.digest != self.digest);
            kept.push_front(self);
            kept.truncate(MOST);
            while kept.len() > 1 && kept.iter().map(Self::memory).sum::<usize>() > BUDGET {
                kept.pop_back();
            }
        });
    }

    fn memory(&self) -> usize {
        self.file.len()
            + self
                .samples
                .as_ref()
                .map_or(0, |samples| samples.as_bytes().len())
    }
}
