//! What the owner of an earlier kit must print, and must take out of the box.
//!
//! It goes by the pieces themselves: one that is cut and drawn as before is kept, whatever it is
//! now called.

use punchboard_base::piece::PieceId;
use punchboard_game::Game;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::matching::MatchedComponent;
use super::record::{ComponentBuilder, ComponentRecord, ItemRecord, Record, SideDigests};
use super::{covers, matching, record};

pub struct Reprint {
    /// In the game's order, with their true copy numbers.
    pub pieces: Vec<PieceId>,
    pub lists: Lists,
    /// What the box holds afterwards.
    pub record: Record,
}

#[derive(Default, Serialize)]
pub struct Lists {
    pub print: Vec<Line>,
    pub take_out: Vec<Line>,
}

/// Some copies of one item.
#[derive(Serialize)]
pub struct Line {
    pub component: String,
    pub item: String,
    pub count: usize,
    pub copies: Vec<u32>,
    /// What a player would call them.
    pub name: String,
    /// The component's name, if every piece of it is listed.
    #[serde(skip)]
    pub whole: Option<String>,
}

/// What makes two pieces the same to a player.
type PieceKey = (u64, SideDigests);

/// Copies of an item that have no counterpart so far.
struct Unpaired<'r> {
    component: &'r ComponentRecord,
    item: &'r ItemRecord,
    copies: Vec<u32>,
}

impl<'r> Unpaired<'r> {
    fn all(component: &'r ComponentRecord, item: &'r ItemRecord) -> Self {
        Self {
            component,
            item,
            copies: (1..=item.count).collect(),
        }
    }
}

impl Reprint {
    /// Compares `new`, the record of the pieces that were asked for, with the earlier kit's.
    pub fn new(game: &Game, old: &Record, new: &Record) -> Self {
        // A kit of fronts leaves its owner without backs, and prints none.
        let key = |item: &ItemRecord, copy: u32, has_backs: bool| {
            let [front, back] = item.digests_of(copy);
            let compares_backs = has_backs && new.has_backs();
            (
                item.cut.lines,
                [front, if compares_backs { back } else { 0 }],
            )
        };
        // An item that is still in the game, but that `--where` did not pick, stays in the box.
        let items = game.items().filter(|_| new.settings.condition.is_some());
        let mut unpicked: FxHashSet<_> = items
            .map(|piece| (&*game.component(piece).id, &*game.item(piece).id))
            .collect();
        for (component, item) in new.items() {
            unpicked.remove(&(&*component.id, &*item.id));
        }
        let (mut spare, mut wanted, mut components) = (Vec::new(), Vec::new(), Vec::new());
        for matched in matching::components(old, new) {
            let mut olds: Vec<_> = matched
                .old
                .items
                .iter()
                .map(|item| Unpaired::all(matched.old, item))
                .collect();
            for (item, earlier) in matched.new.items.iter().zip(&matched.earlier) {
                let mut lacking = Unpaired::all(matched.new, item);
                if let Some(had) = earlier.map(|at| &mut olds[at]) {
                    let was = had.item;
                    let differs = |copy: &u32| {
                        *copy > was.count.min(item.count)
                            || key(was, *copy, old.has_backs()) != key(item, *copy, true)
                    };
                    had.copies.retain(differs);
                    lacking.copies.retain(differs);
                }
                wanted.push(lacking);
            }
            let is_left_alone = |at: usize| {
                let (component, item) = (&*matched.old.id, &*matched.old.items[at].id);
                !matched.is_kept[at]
                    && (!covers(&new.settings.only, component, item)
                        || unpicked.contains(&(component, item)))
            };
            spare.extend(
                olds.into_iter()
                    .enumerate()
                    .filter(|(at, _)| !is_left_alone(*at))
                    .map(|(_, had)| had),
            );
            components.extend(component_after_reprint(
                &matched,
                matched.unmatched_old().filter(|at| is_left_alone(*at)),
            ));
        }
        reuse(&mut spare, &mut wanted, |item, copy, is_old| {
            key(item, copy, !is_old || old.has_backs())
        });

        let copies = wanted.iter().flat_map(|lacking| {
            lacking
                .copies
                .iter()
                .map(|copy| (lacking.item.piece, *copy))
        });
        let pieces: Vec<_> = copies
            .filter_map(|(first, copy)| Some(PieceId { copy, ..first? }))
            .collect();
        let mut record = Record {
            format: new.format,
            settings: new.settings.clone(),
            components,
            pages: Vec::new(),
        };
        record.settings.reprinted = Some(pieces.len());
        Self {
            pieces,
            lists: Lists {
                print: lines(&wanted, game),
                take_out: lines(&spare, game),
            },
            record,
        }
    }
}

impl Lists {
    pub fn is_empty(&self) -> bool {
        self.print.is_empty() && self.take_out.is_empty()
    }
}

/// Counts and names, with a component that is listed whole as one.
pub fn summed(lines: &[Line]) -> Vec<(usize, String)> {
    let runs = lines.chunk_by(|a, b| a.component == b.component && a.whole.is_some());
    let sum = |run: &[Line]| match (run, &run[0].whole) {
        ([_, _, ..], Some(name)) => (run.iter().map(|line| line.count).sum(), name.clone()),
        _ => (run[0].count, run[0].name.clone()),
    };
    runs.map(sum).collect()
}

/// A component's new items, and the old ones that `--only` or `--where` leaves alone.
fn component_after_reprint(
    matched: &MatchedComponent,
    left_alone: impl Iterator<Item = usize>,
) -> Option<ComponentRecord> {
    let mut component = ComponentBuilder::new(&matched.component().id, &matched.component().name);
    let all = (0..matched.new.items.len())
        .map(|at| (matched.new, at))
        .chain(left_alone.map(|at| (matched.old, at)));
    all.for_each(|(from, at)| component.push(from.items[at].clone(), from.fields(at)));
    Some(component.finish()).filter(|component| !component.items.is_empty())
}

/// Lets spare pieces stand in for wanted ones that are cut and drawn alike.
fn reuse(
    spare: &mut [Unpaired],
    wanted: &mut [Unpaired],
    key: impl Fn(&ItemRecord, u32, bool) -> PieceKey,
) {
    let tally = |list: &[Unpaired], is_old| {
        let mut tally = FxHashMap::<PieceKey, usize>::default();
        for Unpaired { item, copies, .. } in list {
            copies
                .iter()
                .for_each(|copy| *tally.entry(key(item, *copy, is_old)).or_default() += 1);
        }
        tally
    };
    let (offered, asked) = (tally(spare, true), tally(wanted, false));
    let remove_paired = |list: &mut [Unpaired], is_old, mut others: FxHashMap<PieceKey, usize>| {
        for Unpaired { item, copies, .. } in list {
            copies.retain(|copy| match others.get_mut(&key(item, *copy, is_old)) {
                Some(left) if *left > 0 => {
                    *left -= 1;
                    false
                }
                _ => true,
            });
        }
    };
    remove_paired(spare, true, asked);
    remove_paired(wanted, false, offered);
}

fn lines(list: &[Unpaired], game: &Game) -> Vec<Line> {
    let of_component = |run: &[Unpaired]| {
        let component = run[0].component;
        let is_whole = run.len() == component.items.len()
            && run
                .iter()
                .all(|some| some.copies.len() == some.item.count as usize);
        let line = |some: &Unpaired| Line {
            component: component.id.clone(),
            item: some.item.id.to_string(),
            count: some.copies.len(),
            copies: some.copies.clone(),
            name: name(some, game),
            whole: is_whole.then(|| component.name.clone()),
        };
        run.iter()
            .filter(|some| !some.copies.is_empty())
            .map(line)
            .collect::<Vec<_>>()
    };
    list.chunk_by(|a, b| a.component.id == b.component.id)
        .flat_map(of_component)
        .collect()
}

/// `Cross · Paths`, with the copies' numbers if its copies differ and only some are meant.
fn name(unpaired: &Unpaired, game: &Game) -> String {
    const NUMBERED: usize = 12;
    let Unpaired {
        component,
        item,
        copies,
    } = unpaired;
    // The record of a large deck has no names, but its manifest has.
    let listed = || {
        ["name", "title"]
            .iter()
            .find_map(|key| item.values.as_ref()?.get(*key)?.as_str())
    };
    let own = match item.piece {
        Some(piece) => record::name(game.item(piece)),
        None if item.name.is_empty() => listed().unwrap_or_default().replace(char::is_control, " "),
        None => item.name.to_string(),
    };
    let own = if own.is_empty() { &*item.id } else { &own };
    let mut name = match own {
        own if own == component.id || own == component.name => component.name.clone(),
        own => format!("{own} · {}", component.name),
    };
    if item.digests.len() > copies.len().max(1) && copies.len() <= NUMBERED {
        name.extend(copies.iter().map(|copy| format!(" #{copy}")));
    }
    name
}
