//! Can the pieces of a `hidden` component be told apart? Their backs are compared as they are
//! drawn.

use std::collections::BTreeMap;

use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics, Span};
use punchboard_base::digest::Digest;
use punchboard_base::piece::{PieceId, Side};
use punchboard_game::{Component, Game};
use rayon::prelude::*;

use crate::draw::Painter;

/// What shows of a piece that lies face down, or folded.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Visible {
    /// None if it has no back.
    back: Option<Digest>,
    /// The fronts of a net's outside panels.
    outside: Digest,
}

/// What gives a piece away.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Leak {
    Outline,
    MissingBack,
    Back,
    Outside,
    Copy,
}

pub fn check(painter: &Painter, problems: &mut Diagnostics) {
    let game = &*painter.game;
    for (index, component) in (0..).zip(&game.components) {
        let Some(span) = &component.hidden else {
            continue;
        };
        let items = (0..)
            .zip(&component.items)
            .filter(|(_, item)| item.count > 0);
        let items: Vec<PieceId> = items
            .map(|(item, _)| PieceId {
                component: index,
                item,
                copy: 1,
            })
            .collect();
        // A piece that cannot be drawn is reported when it is drawn for the kit.
        let seen = items.par_iter().filter_map(|&piece| {
            let visible = visible(painter, piece)?;
            Some((piece, visible, copies_differ(painter, piece, visible)))
        });
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        let mut leaks = BTreeMap::<Leak, (PieceId, Vec<PieceId>)>::new();
        let mut note = |leak, usual, piece| {
            leaks
                .entry(leak)
                .or_insert((usual, Vec::new()))
                .1
                .push(piece)
        };
        for (piece, visible, copies_differ) in seen.collect::<Vec<_>>() {
            let shown: Vec<String> = component
                .back_shows
                .iter()
                .map(|field| game.item(piece).field_text(field))
                .collect();
            groups.entry(shown).or_default().push((piece, visible));
            if copies_differ {
                note(Leak::Copy, piece, piece);
            }
        }
        for group in groups.values() {
            let usual = most_usual(group);
            for seen in group {
                leak(game, usual, *seen)
                    .into_iter()
                    .for_each(|leak| note(leak, usual.0, seen.0));
            }
        }
        problems.extend(
            leaks
                .iter()
                .map(|(leak, (usual, odd))| report(game, component, span, *leak, *usual, odd)),
        );
    }
}

fn outside_panels(game: &Game, piece: PieceId) -> impl Iterator<Item = usize> {
    let panels = game.item(piece).make.net.iter().flat_map(|net| &net.panels);
    panels
        .enumerate()
        .filter(|(_, panel)| panel.outside)
        .map(|(index, _)| index)
}

fn visible(painter: &Painter, piece: PieceId) -> Option<Visible> {
    let ignored = &mut Diagnostics::default();
    let back = match painter.game.item(piece).make.back {
        Some(_) => Some(painter.appearance(&*painter.face(piece, Side::Back, ignored)?)),
        None => None,
    };
    let outside =
        outside_panels(&painter.game, piece).try_fold(Digest::default(), |all, index| {
            let panel = painter.panel(piece, Side::Front, index, ignored)?;
            Some(all.and(&painter.appearance(&panel).bytes()))
        })?;
    Some(Visible { back, outside })
}

fn copies_differ(painter: &Painter, first: PieceId, first_visible: Visible) -> bool {
    let count = painter.game.item(first).count;
    let front_shows = outside_panels(&painter.game, first).next().is_some();
    let differs = |copy| {
        visible(painter, PieceId { copy, ..first }).is_some_and(|visible| visible != first_visible)
    };
    count > 1
        && (painter.varies_by_copy(first, Side::Back)
            || (front_shows && painter.varies_by_copy(first, Side::Front)))
        && (2..=count).into_par_iter().any(differs)
}

/// The first of the items that look like most others, so that the odd ones are named and not the
/// rest.
fn most_usual(group: &[(PieceId, Visible)]) -> (PieceId, Visible) {
    let mut alike = BTreeMap::<Visible, usize>::new();
    group
        .iter()
        .for_each(|(_, visible)| *alike.entry(*visible).or_default() += 1);
    group.iter().fold(group[0], |best, other| {
        if alike[&other.1] > alike[&best.1] {
            *other
        } else {
            best
        }
    })
}

fn leak(
    game: &Game,
    (usual, usual_visible): (PieceId, Visible),
    (piece, visible): (PieceId, Visible),
) -> Option<Leak> {
    if game.item(usual).make.outline != game.item(piece).make.outline {
        Some(Leak::Outline)
    } else if usual_visible.back.is_some() != visible.back.is_some() {
        Some(Leak::MissingBack)
    } else if usual_visible.back != visible.back {
        Some(Leak::Back)
    } else {
        (usual_visible.outside != visible.outside).then_some(Leak::Outside)
    }
}

fn report(
    game: &Game,
    component: &Component,
    span: &Span,
    leak: Leak,
    usual: PieceId,
    odd: &[PieceId],
) -> Diagnostic {
    let other = &game.item(usual).id;
    let allow = "or list the fields that may show in `back_shows`";
    let [[width, height], odd_size] = [usual, odd[0]]
        .map(|piece| game.item(piece).make.outline.size)
        .map(|size| [size.w.rounded_mm(), size.h.rounded_mm()]);
    let is_turned = width != height && odd_size == [height, width];
    let (fault, hint) = match leak {
        Leak::Outline => (
            format!("its size or shape differs from that of {other}"),
            match is_turned {
                true => {
                    "give all items the same `size`, and the landscape ones `rotate = 90`".into()
                }
                false => format!("cut all items alike, {allow}"),
            },
        ),
        Leak::MissingBack => (
            format!("of it and {other}, only one has a back"),
            "give every item the same back".into(),
        ),
        Leak::Back => (
            format!("its back differs from that of {other}"),
            format!("draw the back without `item`, {allow}"),
        ),
        Leak::Outside => (
            format!("once folded, its outside differs from that of {other}"),
            format!("draw the outside panels without `item`, {allow}"),
        ),
        Leak::Copy => (
            "its copies differ from behind".into(),
            "draw whatever shows without `copy`".into(),
        ),
    };
    let problem = Diagnostic::error(
        Code::HiddenLeak,
        span,
        format!("{fault}, though {} is hidden", component.id),
        hint,
    );
    odd.iter().fold(problem, |problem, piece| {
        problem.piece(&component.id, &game.item(*piece).id)
    })
}
