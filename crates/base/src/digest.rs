//! Fingerprints of content, the same on every machine.

use std::fmt;

use xxhash_rust::xxh3::xxh3_128;

/// Equal digests mean equal content. They guard against mistakes, not forgery.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Digest(pub u128);

impl Digest {
    pub fn of(bytes: &[u8]) -> Self {
        Self(xxh3_128(bytes))
    }

    /// The digest of this content followed by `bytes`.
    pub fn and(self, bytes: &[u8]) -> Self {
        Self::of([self.bytes(), Self::of(bytes).bytes()].as_flattened())
    }

    pub fn bytes(self) -> [u8; 16] {
        self.0.to_le_bytes()
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}
