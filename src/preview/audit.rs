//! Draws all of a version in the background, to learn what `check` would say and which pieces changed.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::gallery::Gallery;
use super::marks::{Fingerprint, Fingerprints};
use super::version::{Version, name};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::digest::Digest;
use crate::draw::Painter;
use crate::game::{PieceId, Side};

/// What an audit has learnt so far.
pub enum Finding {
    /// Every face is drawn.
    Faces(Fingerprints, Diagnostics),
    /// So are the sheets and the rulebook, and these are all the problems.
    Whole(Diagnostics),
}

pub struct Audit {
    pub version: Arc<Version>,
    pub gallery: Arc<Gallery>,
    pub is_called_off: Arc<AtomicBool>,
}

struct CalledOff;

/// Whether a file cannot be made sense of, so that what is drawn from it is not worth showing.
pub fn is_unreadable(problem: &Diagnostic) -> bool {
    problem.is_error() && matches!(problem.0.code, Code::Syntax | Code::Template)
}

impl Audit {
    pub fn run(&self, tell: impl Fn(Finding)) {
        let _ = self.faces().and_then(|faces| {
            tell(faces);
            self.whole().map(tell)
        });
    }

    fn faces(&self) -> Result<Finding, CalledOff> {
        let (version, mut problems) = (&*self.version, self.version.problems.clone());
        self.proceed()?;
        crate::check::rules(version.game(), &mut problems);
        let mut prints = Fingerprints::default();
        let draw = |index: usize, problems: &mut Diagnostics| {
            let piece = version.items[index];
            Ok((name(version.game(), piece), self.fingerprint(version.painter(), piece, problems)?))
        };
        let keep = |print: Result<_, _>| print.map(|print| prints.extend([print]));
        crate::parallel::each(version.items.len(), &mut problems, draw, keep)?;
        Ok(Finding::Faces(prints, problems))
    }

    fn fingerprint(
        &self,
        painter: &Painter,
        first: PieceId,
        problems: &mut Diagnostics,
    ) -> Result<Fingerprint, CalledOff> {
        let item = painter.game.item(first);
        let (mut art, mut varies) = (Some(Digest::of(format!("{:?}", item.make.outline).as_bytes())), false);
        for side in [Side::Front, Side::Back].into_iter().filter(|side| item.make.template(*side).is_some()) {
            self.proceed()?;
            let differ = item.count > 1 && painter.varies_by_copy(first, side);
            for copy in 1..=if differ { item.count } else { 1 } {
                self.proceed()?;
                let face = painter.face(PieceId { copy, ..first }, side, problems);
                art = art.zip(face).map(|(art, face)| art.and(&face.digest.bytes()));
            }
            varies |= differ;
        }
        Ok(Fingerprint { art, count: item.count, varies })
    }

    /// The steps of `check`, in its order.
    fn whole(&self) -> Result<Finding, CalledOff> {
        let (version, mut problems) = (&*self.version, self.version.problems.clone());
        self.proceed()?;
        crate::check::run(version.painter(), &mut problems);
        if let Ok(kit) = version.kit() {
            let draw = |page, problems: &mut Diagnostics| {
                self.proceed().map(|()| drop(kit.page(page, version.painter(), problems)))
            };
            crate::parallel::each(kit.page_count(), &mut problems, draw, |drawn| drawn)?;
        }
        self.proceed()?;
        problems.extend(version.rules().1.clone());
        problems.extend(version.game().render_warnings());
        Ok(Finding::Whole(problems))
    }

    fn proceed(&self) -> Result<(), CalledOff> {
        let is_called_off = || self.is_called_off.load(Ordering::Relaxed);
        if !is_called_off() {
            self.gallery.give_way();
        }
        if is_called_off() { Err(CalledOff) } else { Ok(()) }
    }
}
