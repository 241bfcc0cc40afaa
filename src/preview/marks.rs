//! Which items differ from how they were when the preview started, or when the marks were cleared.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::digest::Digest;

#[derive(Clone, Copy)]
pub struct Fingerprint {
    /// Of its outline and all its faces; none if one cannot be drawn.
    pub art: Option<Digest>,
    pub count: u32,
    /// Whether its copies may look different.
    pub varies: bool,
}

/// By `COMPONENT/ITEM`.
pub type Fingerprints = BTreeMap<String, Fingerprint>;

#[derive(Default)]
pub struct Marks {
    baseline: Option<Fingerprints>,
    latest: Fingerprints,
}

impl Marks {
    /// Takes in how the items look now. The first that `is_whole` is what later ones are compared with.
    pub fn update(&mut self, prints: Fingerprints, is_whole: bool) {
        self.latest = prints;
        if self.baseline.is_none() && is_whole {
            self.clear();
        }
    }

    pub fn clear(&mut self) {
        self.baseline = Some(self.latest.clone());
    }

    pub fn report(&self) -> Value {
        let baseline = self.baseline.as_ref().unwrap_or(&self.latest);
        let changed =
            self.latest.iter().filter_map(|(name, now)| Some((name, mark(baseline.get(name), now)?)));
        let removed = baseline.keys().filter(|name| !self.latest.contains_key(*name));
        let varying = self.latest.iter().filter(|(_, print)| print.varies).map(|(name, _)| name);
        json!({
            "changed": changed.collect::<BTreeMap<_, _>>(),
            "removed": removed.collect::<Vec<_>>(),
            "varying": varying.collect::<Vec<_>>(),
        })
    }
}

fn mark(before: Option<&Fingerprint>, now: &Fingerprint) -> Option<String> {
    match before {
        None => Some("new".into()),
        Some(before) if now.art.is_some() && before.art != now.art => Some("changed".into()),
        Some(before) => (before.count != now.count).then(|| format!("was ×{}", before.count)),
    }
}
