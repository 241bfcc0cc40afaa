//! One reading of a game, which draws its pictures when they are asked for.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use axum::body::Bytes;
use rustc_hash::{FxHashMap, FxHashSet};

use super::catalogue;
use super::knobs::{self, Knob};
use crate::diagnostic::Diagnostics;
use crate::digest::Digest;
use crate::draw::{Easel, Painter};
use crate::files::{Files, Source};
use crate::game::{Game, PieceId, Unread};
use crate::kit::Kit;
use crate::project::Project;
use crate::rulebook::Rulebook;

/// How much more the preview keeps than a build does.
const ROOM: usize = 8;

struct Tools<'g> {
    painter: Painter<'g>,
    /// Or why the pieces cannot be laid out.
    kit: Result<Kit<'g>, String>,
}

self_cell::self_cell!(
    struct Ready {
        owner: Game,
        #[covariant]
        dependent: Tools,
    }
);

pub struct Version {
    pub project: Project,
    /// The game file, its spreadsheets and its templates. Fonts and pictures come through the game's `files`.
    pub source: Source,
    /// What reading it found.
    pub problems: Diagnostics,
    /// Whether reading it went without an error.
    pub is_whole: bool,
    /// The first copy of each item that is printed.
    pub items: Vec<PieceId>,
    pub knobs: Vec<Knob>,
    /// The JSON that lists its pieces and its vars, and the digest of that.
    pub catalogue: Bytes,
    pub catalogue_digest: Digest,
    ready: Ready,
    names: FxHashMap<String, PieceId>,
    rules: OnceLock<(Option<Rulebook>, Diagnostics)>,
}

impl Version {
    /// Reads the game, and draws nothing yet.
    pub fn read(
        project: &Project,
        source: &Source,
        kept: &mut Kept,
        problems: &mut Diagnostics,
    ) -> Result<Self, Unread> {
        let mut game = Game::load(source, &project.edition, problems)?;
        let is_whole = !problems.has_errors();
        let pieces = game.select(&project.only);
        let pieces = pieces.map_err(|why| if is_whole { Unread::Usage(why) } else { Unread::Broken })?;
        // Templates keep the files that the game was read with, so these learn what drawing alone reads.
        game.files = problems.ok(project.source()).ok_or(Unread::Broken)?.files;
        let items: Vec<PieceId> = pieces.iter().copied().filter(|piece| piece.copy == 1).collect();
        let names = items.iter().map(|piece| (name(&game, *piece), *piece)).collect();
        let knobs = knobs::find(source, &game);
        let ready = Ready::new(game, |game| Tools {
            painter: kept.easel(game).painter(game, problems),
            kit: Kit::plan(game, &pieces, &project.print),
        });
        let kit = ready.borrow_dependent().kit.as_ref().ok();
        let catalogue = catalogue::write(ready.borrow_owner(), &items, kit, &knobs).to_string();
        Ok(Self {
            project: project.clone(),
            source: source.clone(),
            problems: problems.clone(),
            catalogue_digest: Digest::of(catalogue.as_bytes()),
            catalogue: catalogue.into(),
            rules: OnceLock::new(),
            is_whole,
            items,
            knobs,
            ready,
            names,
        })
    }

    pub fn game(&self) -> &Game {
        self.ready.borrow_owner()
    }

    pub fn painter(&self) -> &Painter<'_> {
        &self.ready.borrow_dependent().painter
    }

    pub fn kit(&self) -> Result<&Kit<'_>, &String> {
        self.ready.borrow_dependent().kit.as_ref()
    }

    /// The rulebook, set when it is first wanted, and its problems.
    pub fn rules(&self) -> &(Option<Rulebook>, Diagnostics) {
        self.rules.get_or_init(|| {
            let mut problems = Diagnostics::default();
            (Rulebook::set(self.painter(), self.project.print.paper, &mut problems), problems)
        })
    }

    /// A copy of the item `COMPONENT/ITEM`.
    pub fn piece(&self, name: &str, copy: u32) -> Option<PieceId> {
        let first = *self.names.get(name)?;
        (1..=self.game().item(first).count).contains(&copy).then_some(PieceId { copy, ..first })
    }
}

/// `COMPONENT/ITEM`, as diagnostics and `--only` have it.
pub fn name(game: &Game, piece: PieceId) -> String {
    format!("{}/{}", game.component(piece).id, game.item(piece).id)
}

/// The drawings that versions share, and the fonts and pictures that went into them.
#[derive(Default)]
pub struct Kept {
    easel: Option<Easel>,
    /// The files of the versions that may still draw.
    readers: Vec<Arc<dyn Files>>,
    places: FxHashSet<PathBuf>,
}

impl Kept {
    fn easel(&mut self, game: &Game) -> &Easel {
        self.easel.take_if(|easel| !easel.suits(game));
        self.readers.push(game.files.clone());
        self.easel.get_or_insert_with(|| Easel::new(game, ROOM))
    }

    /// The places on disk that the drawings depend on.
    pub fn places(&mut self) -> &FxHashSet<PathBuf> {
        self.readers.retain(|files| {
            let is_in_use = Arc::strong_count(files) > 1;
            self.places.extend(files.touched());
            is_in_use
        });
        &self.places
    }

    pub fn forget_drawings(&mut self) {
        self.easel = None;
    }
}
