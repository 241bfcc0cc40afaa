//! Can the pieces of a `hidden` component be told apart? Their backs are compared as they are drawn.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::diagnostic::{Code, Diagnostic, Diagnostics, Span};
use crate::digest::Digest;
use crate::draw::Painter;
use crate::game::{Component, Game, PieceId, Side};

/// What shows of a piece that lies face down, or folded.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Look {
    /// None if it has no back.
    back: Option<Digest>,
    /// The fronts of a net's outside panels.
    outside: Digest,
}

/// What gives a piece away.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tell {
    Outline,
    MissingBack,
    Back,
    Outside,
    Copy,
}

pub fn check(painter: &Painter, problems: &mut Diagnostics) {
    let game = painter.game;
    for (index, component) in (0..).zip(&game.components) {
        let Some(span) = &component.hidden else { continue };
        let items = (0..).zip(&component.items).filter(|(_, item)| item.count > 0);
        let items: Vec<PieceId> =
            items.map(|(item, _)| PieceId { component: index, item, copy: 1 }).collect();
        // A piece that cannot be drawn is reported when it is drawn for the kit.
        let seen = items.par_iter().filter_map(|&piece| {
            let look = look(painter, piece)?;
            Some((piece, look, copies_differ(painter, piece, look)))
        });
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        let mut leaks = BTreeMap::<Tell, (PieceId, Vec<PieceId>)>::new();
        let mut note = |tell, usual, piece| leaks.entry(tell).or_insert((usual, Vec::new())).1.push(piece);
        for (piece, look, copies_differ) in seen.collect::<Vec<_>>() {
            let shown: Vec<String> =
                component.back_shows.iter().map(|field| game.item(piece).field_text(field)).collect();
            groups.entry(shown).or_default().push((piece, look));
            if copies_differ {
                note(Tell::Copy, piece, piece);
            }
        }
        for group in groups.values() {
            let usual = most_usual(group);
            for seen in group {
                tell(game, usual, *seen).into_iter().for_each(|tell| note(tell, usual.0, seen.0));
            }
        }
        problems.extend(
            leaks.iter().map(|(tell, (usual, odd))| report(game, component, span, *tell, *usual, odd)),
        );
    }
}

fn outside_panels(game: &Game, piece: PieceId) -> impl Iterator<Item = usize> {
    let panels = game.item(piece).make.net.iter().flat_map(|net| &net.panels);
    panels.enumerate().filter(|(_, panel)| panel.outside).map(|(index, _)| index)
}

fn look(painter: &Painter, piece: PieceId) -> Option<Look> {
    let ignored = &mut Diagnostics::default();
    let back = match painter.game.item(piece).make.back {
        Some(_) => Some(painter.face(piece, Side::Back, ignored)?.digest),
        None => None,
    };
    let outside = outside_panels(painter.game, piece).try_fold(Digest::default(), |all, index| {
        Some(all.and(&painter.panel(piece, Side::Front, index, ignored)?.digest.bytes()))
    })?;
    Some(Look { back, outside })
}

fn copies_differ(painter: &Painter, first: PieceId, first_look: Look) -> bool {
    let count = painter.game.item(first).count;
    let front_shows = outside_panels(painter.game, first).next().is_some();
    let differs = |copy| look(painter, PieceId { copy, ..first }).is_some_and(|look| look != first_look);
    count > 1
        && (painter.varies_by_copy(first, Side::Back)
            || (front_shows && painter.varies_by_copy(first, Side::Front)))
        && (2..=count).into_par_iter().any(differs)
}

/// The first of the items that look like most others, so that the odd ones are named and not the rest.
fn most_usual(group: &[(PieceId, Look)]) -> (PieceId, Look) {
    let mut alike = BTreeMap::<Look, usize>::new();
    group.iter().for_each(|(_, look)| *alike.entry(*look).or_default() += 1);
    group.iter().fold(group[0], |best, other| if alike[&other.1] > alike[&best.1] { *other } else { best })
}

fn tell(game: &Game, (usual, usual_look): (PieceId, Look), (piece, look): (PieceId, Look)) -> Option<Tell> {
    if game.item(usual).make.outline != game.item(piece).make.outline {
        Some(Tell::Outline)
    } else if usual_look.back.is_some() != look.back.is_some() {
        Some(Tell::MissingBack)
    } else if usual_look.back != look.back {
        Some(Tell::Back)
    } else {
        (usual_look.outside != look.outside).then_some(Tell::Outside)
    }
}

fn report(
    game: &Game,
    component: &Component,
    span: &Span,
    tell: Tell,
    usual: PieceId,
    odd: &[PieceId],
) -> Diagnostic {
    let other = &game.item(usual).id;
    let allow = "or list the fields that may show in `back_shows`";
    let (fault, hint) = match tell {
        Tell::Outline => (
            format!("its size or shape differs from that of {other}"),
            format!("cut all items alike, {allow}"),
        ),
        Tell::MissingBack => {
            (format!("of it and {other}, only one has a back"), "give every item the same back".into())
        }
        Tell::Back => (
            format!("its back differs from that of {other}"),
            format!("draw the back without `item`, {allow}"),
        ),
        Tell::Outside => (
            format!("once folded, its outside differs from that of {other}"),
            format!("draw the outside panels without `item`, {allow}"),
        ),
        Tell::Copy => ("its copies differ from behind".into(), "draw whatever shows without `copy`".into()),
    };
    let problem = Diagnostic::error(
        Code::HiddenLeak,
        span,
        format!("{fault}, though {} is hidden", component.id),
        hint,
    );
    odd.iter().fold(problem, |problem, piece| problem.piece(&component.id, &game.item(*piece).id))
}
