//! Chooses where pages end, from heights alone.
//!
//! All pages are weighed together, so a little room is left on one to spare the next a large hole.

use std::ops::Range;

use punchboard_base::units::Length;

/// The share of itself that a gap may lose to make a page fit, and gain to fill one.
const GAP_SHRINK: f64 = 0.2;
const GAP_STRETCH: f64 = 0.35;

/// How well a page may end just above a slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Join {
    /// A section starts here.
    Section,
    #[default]
    Free,
    /// The slot is inside a paragraph or a list.
    Close,
    /// The slot is inside a box or a table, or follows words that introduce it.
    Tight,
    /// A page ends here only if what is bound together is taller than a page.
    Bound,
}

impl Join {
    /// The cost of ending a page here. An empty page costs 100, and one that is a fifth empty costs
    /// 4.
    fn cost(self) -> f64 {
        match self {
            Self::Section => 0.0,
            Self::Free => 1.0,
            Self::Close => 2.0,
            Self::Tight => 8.0,
            Self::Bound => 0.0,
        }
    }
}

/// The room that something takes on a page. It is never cut.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slot {
    pub height: Length,
    /// How much of the height it can give up.
    pub shrinkable: Length,
    /// The space above it, except at the top of a page.
    pub gap: Length,
    /// The room needed above it at the top of a page: a repeated header, or the edge of a box.
    pub head: Length,
    /// The room needed below it at the foot of a page.
    pub foot: Length,
    pub join: Join,
}

/// The slots of one page.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PageFill {
    pub slots: Range<usize>,
    /// The share of its `shrinkable` height that each slot gives up, from 0 to 1.
    pub squeeze: f64,
    /// How many times its own size each gap is.
    pub spacing: f64,
}

/// The number of `Join::Bound` joins that are broken, which outweighs all else, and then how bad
/// the pages look.
type Cost = (usize, f64);

/// Shares the slots among pages that are `room` tall. A slot that fits no page gets one to itself.
pub fn paginate(slots: &[Slot], room: Length) -> Vec<PageFill> {
    // The best way to set everything from each slot on, and its first page.
    let mut best: Vec<(Cost, PageFill)> = vec![((0, 0.0), PageFill::default()); slots.len() + 1];
    for start in (0..slots.len()).rev() {
        let with_rest = |(cost, fill): (Cost, PageFill)| {
            let (rest, _) = best[fill.slots.end];
            ((cost.0 + rest.0, cost.1 + rest.1), fill)
        };
        let choice = pages_from(slots, start, room).into_iter().map(with_rest);
        let choice = choice.min_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        best[start] = choice.expect("one slot always makes a page");
    }
    let first = Some(&best[0].1);
    let pages = std::iter::successors(first, |page| Some(&best[page.slots.end].1));
    pages
        .take_while(|page| !page.slots.is_empty())
        .cloned()
        .collect()
}

/// Every page that can begin at `start`, with its cost.
fn pages_from(slots: &[Slot], start: usize, room: Length) -> Vec<(Cost, PageFill)> {
    let mut pages = Vec::new();
    let (mut solid, mut gaps, mut figures) = (slots[start].head, -slots[start].gap, Length::ZERO);
    for (last, slot) in slots.iter().enumerate().skip(start) {
        solid += slot.height;
        gaps += slot.gap;
        figures += slot.shrinkable;
        let shrinkable = figures + gaps * GAP_SHRINK;
        let excess = solid + gaps + slot.foot - room;
        if last > start && !(solid + gaps - shrinkable).fits(room) {
            break;
        }
        if last == start || excess.fits(shrinkable) {
            let next = slots.get(last + 1);
            let squeeze = share(excess, shrinkable);
            let stretch = if next.is_some() {
                share(-excess, gaps * GAP_STRETCH)
            } else {
                0.0
            };
            let spacing = 1.0 - GAP_SHRINK * squeeze + GAP_STRETCH * stretch;
            let cost = page_cost((-excess / room).max(0.0), squeeze, next);
            pages.push((
                cost,
                PageFill {
                    slots: start..last + 1,
                    squeeze,
                    spacing,
                },
            ));
        }
    }
    pages
}

/// How much of `whole` it takes to make up `part`, from 0 to 1.
fn share(part: Length, whole: Length) -> f64 {
    if whole > Length::ZERO {
        (part / whole).clamp(0.0, 1.0)
    } else {
        0.0
    }
}

/// `hole` is the share of the page that stays empty.
fn page_cost(hole: f64, squeeze: f64, next: Option<&Slot>) -> Cost {
    const SHEET: f64 = 6.0;
    const FULL_SQUEEZE: f64 = 5.0;
    /// The last page may be this empty at no cost.
    const LAST_HOLE: f64 = 0.7;
    let ugliness = SHEET + FULL_SQUEEZE * squeeze * squeeze;
    match next {
        Some(next) => (
            usize::from(next.join == Join::Bound),
            ugliness + 100.0 * hole * hole + next.join.cost(),
        ),
        None => (0, ugliness + 100.0 * (hole - LAST_HOLE).max(0.0).powi(2)),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use punchboard_base::units::mm;

    use super::*;

    const ROOM: Length = mm(250.0);

    fn slot(height: f64, join: Join) -> Slot {
        Slot {
            height: mm(height),
            join,
            ..Slot::default()
        }
    }

    fn any_slot() -> impl Strategy<Value = Slot> {
        let height = prop_oneof![8 => 4.0..12.0, 1 => 30.0..200.0];
        let join = prop::sample::select(vec![
            Join::Section,
            Join::Free,
            Join::Close,
            Join::Tight,
            Join::Bound,
        ]);
        (height, 0.0..0.25, 0.0..8.0, 0.0..12.0, 0.0..4.0, join).prop_map(
            |(height, shrinkable, gap, head, foot, join)| Slot {
                shrinkable: mm(height * shrinkable),
                gap: mm(gap),
                head: mm(head),
                foot: mm(foot),
                ..slot(height, join)
            },
        )
    }

    fn height(page: &[Slot], squeeze: f64, spacing: f64) -> Length {
        let stacked: Length = page
            .iter()
            .map(|slot| slot.gap * spacing + slot.height - slot.shrinkable * squeeze)
            .sum();
        stacked - page[0].gap * spacing + page[0].head + page[page.len() - 1].foot
    }

    proptest! {
        #![proptest_config(punchboard_base::testing::seeded(5, 256))]

        #[test]
        fn every_slot_is_on_one_page_in_order_and_every_page_fits(slots in prop::collection::vec(any_slot(), 0..150)) {
            let pages = paginate(&slots, ROOM);
            prop_assert!(pages.iter().flat_map(|page| page.slots.clone()).eq(0..slots.len()));
            for page in pages {
                prop_assert!((0.0..=1.0).contains(&page.squeeze));
                prop_assert!(height(&slots[page.slots], page.squeeze, page.spacing).fits(ROOM));
            }
        }

        #[test]
        fn what_is_bound_stays_together_if_a_page_can_hold_it(slots in prop::collection::vec(any_slot(), 1..150)) {
            let starts: Vec<_> = paginate(&slots, ROOM).iter().map(|page| page.slots.start).collect();
            let mut first = 0;
            for group in slots.chunk_by(|_, next| next.join == Join::Bound) {
                let parted = (first + 1..first + group.len()).any(|slot| starts.contains(&slot));
                prop_assert!(!parted || !height(group, 1.0, 1.0 - GAP_SHRINK).fits(ROOM), "parted after slot {first}");
                first += group.len();
            }
        }

        #[test]
        fn plain_lines_fill_their_pages(lines in 1..400_usize) {
            let pages = paginate(&vec![slot(5.0, Join::Close); lines], ROOM);
            prop_assert_eq!(pages.len(), lines.div_ceil(50));
            prop_assert!(pages[..pages.len() - 1].iter().all(|page| page.slots.len() >= 42));
        }
    }

    #[test]
    fn a_figure_shrinks_a_little_rather_than_leave_a_hole() {
        let figure = Slot {
            shrinkable: mm(25.0),
            ..slot(110.0, Join::Free)
        };
        let pages = paginate(
            &[slot(150.0, Join::Free), figure, slot(100.0, Join::Free)],
            ROOM,
        );
        assert_eq!((pages[0].slots.clone(), pages[0].squeeze), (0..2, 0.4));
    }

    #[test]
    fn a_slot_taller_than_the_page_stands_alone() {
        let pages = paginate(
            &[
                slot(5.0, Join::Free),
                slot(300.0, Join::Bound),
                slot(5.0, Join::Bound),
            ],
            ROOM,
        );
        assert_eq!(
            pages
                .iter()
                .map(|page| page.slots.clone())
                .collect::<Vec<_>>(),
            [0..1, 1..2, 2..3]
        );
    }
}
