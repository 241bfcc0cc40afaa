//! Stacks strips on pages, with their boxes, footers and bookmarks.

use std::rc::Rc;

use punchboard_base::units::{Length, Rect};
use punchboard_layout::columns::Column;
use punchboard_layout::page_breaks;
use punchboard_layout::page_breaks::PageFill;
use punchboard_scene::node::Node;
use punchboard_scene::page::{Bookmark, Page};
use punchboard_scene::{geometry, shapes};

use super::design::PageDesign;
use super::strip::Strip;
use super::strips::StripBuilder;

/// The pages and their nested bookmarks. A strip that is taller than a page is reported.
pub fn stack(strips: &[Strip], builder: &mut StripBuilder) -> (Vec<Page>, Vec<Bookmark>) {
    let design = builder.design;
    let slots: Vec<_> = strips.iter().map(|strip| strip.slot).collect();
    for Strip { slot, span, .. } in strips {
        let least = slot.head + slot.height - slot.shrinkable + slot.foot;
        if !least.fits(design.frame.h) {
            let fault = format!(
                "this is {least} tall and cannot be cut, but a page holds {}",
                design.frame.h
            );
            builder.overflow(
                span,
                fault,
                "shorten it, split it in two, or choose larger paper",
            );
        }
    }

    let fills = page_breaks::paginate(&slots, design.frame.h);
    let count = fills.len().div_ceil(design.columns);
    let (mut pages, mut marks) = (Vec::<Page>::new(), Vec::new());
    for (index, fill) in fills.iter().enumerate() {
        let (page, column) = (index / design.columns, index % design.columns);
        let strips = &strips[fill.slots.clone()];
        let (mut nodes, tops) = body(strips, fill, design);
        if column == 0 {
            nodes.push(builder.footer(page + 1, count));
            pages.push(Page {
                size: design.paper,
                nodes,
            });
        } else {
            let across = design.all_columns().right() - design.frame.right();
            pages[page]
                .nodes
                .push(shapes::shifted(across, Length::ZERO, nodes));
        }
        for (strip, top) in strips.iter().zip(tops) {
            if let Some((level, title)) = strip.bookmark.clone() {
                marks.push((
                    level,
                    Bookmark {
                        title,
                        page,
                        y: top - design.em,
                        children: Vec::new(),
                    },
                ));
            }
        }
    }
    (pages, nest(&mut marks.into_iter().peekable(), 0))
}

/// The number of the page that each strip will lie on.
pub fn numbers(strips: &[Strip], design: &PageDesign) -> Vec<usize> {
    let slots: Vec<_> = strips.iter().map(|strip| strip.slot).collect();
    let fills = page_breaks::paginate(&slots, design.frame.h)
        .into_iter()
        .enumerate();
    fills
        .flat_map(|(index, fill)| fill.slots.map(move |_| index / design.columns + 1))
        .collect()
}

/// One column's strips, and where each one's top lies.
fn body(strips: &[Strip], fill: &PageFill, design: &PageDesign) -> (Vec<Node>, Vec<Length>) {
    let (mut nodes, mut tops) = (Vec::new(), Vec::new());
    let mut boxes: Vec<(&Rc<Column>, Rect)> = Vec::new();
    let mut y = design.frame.y;
    for (i, strip) in strips.iter().enumerate() {
        y += if i == 0 {
            strip.slot.head
        } else {
            strip.slot.gap * fill.spacing
        };
        let mut top = y;
        if let Some(header) = strip.header.as_ref().filter(|_| i == 0) {
            top -= header.slot.height;
            nodes.push(header.draw(top, 0.0).0);
        }
        let (node, height) = strip.draw(y, fill.squeeze);
        nodes.push(node);
        tops.push(y);
        y += height;
        match (&strip.callout, boxes.last_mut()) {
            (Some(callout), Some((open, area))) if Rc::ptr_eq(callout, open) => area.h = y - area.y,
            (Some(callout), _) => boxes.push((callout, callout.rect(top, y - top))),
            (None, _) => {}
        }
    }
    let backgrounds = boxes
        .into_iter()
        .map(|(_, inside)| callout_background(inside, design));
    (backgrounds.chain(nodes).collect(), tops)
}

fn callout_background(inside: Rect, design: &PageDesign) -> Node {
    let area = Rect {
        y: inside.y - design.padding(),
        h: inside.h + design.padding() * 2.0,
        ..inside
    };
    let bar = Rect {
        w: design.em * 0.3,
        ..area
    };
    let paint = vec![
        Node::filled(geometry::rect(area), design.tint),
        Node::filled(geometry::rect(bar), design.accent),
    ];
    Node::clipped(shapes::rounded(area, design.em * 0.35), paint)
}

/// Takes the bookmarks that are deeper than `above`, each with those that are deeper still.
fn nest(
    marks: &mut std::iter::Peekable<impl Iterator<Item = (u8, Bookmark)>>,
    above: u8,
) -> Vec<Bookmark> {
    let mut nested = Vec::new();
    while let Some((level, mark)) = marks.next_if(|(level, _)| *level > above) {
        nested.push(Bookmark {
            children: nest(marks, level),
            ..mark
        });
    }
    nested
}
