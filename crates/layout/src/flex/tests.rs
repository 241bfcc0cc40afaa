use proptest::prelude::*;

use super::*;

/// A paragraph of `key` words, each 4 wide and 2 tall.
fn words(key: usize, width: f32) -> ParagraphSize {
    let per_line = ((width + 0.001) / 4.0).floor().max(1.0);
    ParagraphSize {
        height: (key as f32 / per_line).ceil() * 2.0,
        baseline: 1.5,
        excess: (3.999 - width).max(0.0),
    }
}

fn child(content: Content, grow: f32) -> Child {
    Child {
        content,
        grow,
        align: None,
    }
}

fn paragraph(key: usize) -> Child {
    child(Content::Paragraph { key, width: 40.0 }, 0.0)
}

fn shape(size: [f32; 2], grow: f32) -> Child {
    child(Content::Resizable { size, least: 0.0 }, grow)
}

fn column(children: Vec<Child>) -> Flow {
    Flow {
        frame: Some([40.0, 20.0]),
        gap: [1.0; 2],
        children,
        ..Flow::default()
    }
}

#[track_caller]
fn assert_boxes(layout: &Layout, expected: &[[f32; 4]]) {
    let boxes = layout.placement.children.iter();
    let found = boxes
        .flat_map(|placed| [placed.start, placed.size])
        .flatten();
    let found: Vec<_> = found
        .map(|length| (length * layout.scale * 10.0).round() / 10.0)
        .collect();
    assert_eq!(found, expected.as_flattened());
}

#[test]
fn growing_art_takes_what_the_words_leave_whatever_its_own_size() {
    for drawn in [3.0, 30.0] {
        let flow = column(vec![shape([40.0, drawn], 1.0), paragraph(25)]);
        let layout = flow.lay_out(1.0, &words);
        assert_boxes(&layout, &[[0.0, 0.0, 40.0, 13.0], [0.0, 14.0, 40.0, 6.0]]);
    }
}

#[test]
fn a_paragraph_in_a_row_wraps_in_the_room_that_is_left() {
    let flow = Flow {
        is_row: true,
        align: Some(Align::Start),
        ..column(vec![shape([19.0, 5.0], 0.0), paragraph(11)])
    };
    let layout = flow.lay_out(1.0, &words);
    assert_boxes(&layout, &[[0.0, 0.0, 19.0, 5.0], [20.0, 0.0, 20.0, 6.0]]);
}

#[test]
fn content_shrinks_only_as_far_as_it_must_and_may() {
    let flow = column(vec![shape([40.0, 12.0], 0.0), shape([10.0, 12.0], 0.0)]);
    let shrunk = flow.lay_out(0.5, &words);
    assert!(
        shrunk.fits() && (0.795..=0.8001).contains(&shrunk.scale),
        "{shrunk:?}"
    );
    // The first shape spans the frame, and goes on doing so.
    assert_boxes(&shrunk, &[[0.0, 0.0, 40.0, 9.6], [0.0, 10.4, 8.0, 9.6]]);
    let [wide, tall] = flow.lay_out(0.9, &words).excess;
    assert!(wide == 0.0 && (tall - 2.5).abs() < 0.001, "{wide} {tall}");
}

fn any_align() -> impl Strategy<Value = Option<Align>> {
    let all = vec![
        Align::Start,
        Align::Centre,
        Align::End,
        Align::Stretch,
        Align::Baseline,
    ];
    prop::option::of(prop::sample::select(all))
}

fn any_child(content: impl Strategy<Value = Content>) -> impl Strategy<Value = Child> {
    let grow = prop::sample::select(vec![0.0, 0.0, 1.0, 2.0]);
    (content, grow, any_align()).prop_map(|(content, grow, align)| Child {
        content,
        grow,
        align,
    })
}

fn any_flow(content: impl Strategy<Value = Content>) -> impl Strategy<Value = Flow> {
    use Justify::*;
    let justify = prop::sample::select(vec![
        Start,
        Centre,
        End,
        SpaceBetween,
        SpaceAround,
        SpaceEvenly,
    ]);
    let spacing = (
        prop::array::uniform2(0f32..3.0),
        prop::array::uniform4(0f32..2.0),
    );
    let children = prop::collection::vec(any_child(content), 1..5);
    (any::<[bool; 3]>(), spacing, any_align(), justify, children).prop_map(
        |([is_row, is_reversed, wraps], (gap, padding), align, justify, children)| Flow {
            is_row,
            is_reversed,
            wraps,
            gap,
            padding,
            align,
            justify,
            frame: None,
            children,
        },
    )
}

fn any_content() -> impl Strategy<Value = Content> {
    let size = || prop::array::uniform2(1f32..20.0);
    let leaf = prop_oneof![
        size().prop_map(Content::Rigid),
        size().prop_map(|size| Content::Resizable { size, least: 0.5 }),
        size().prop_map(|size| Content::Line {
            size,
            baseline: size[1] * 0.8
        }),
        (1usize..30, 8f32..60.0).prop_map(|(key, width)| Content::Paragraph { key, width }),
    ];
    leaf.prop_recursive(2, 12, 4, |inner| any_flow(inner).prop_map(Content::Flow))
}

const SLACK: f32 = 0.05;

/// Whether one box ends at least a gap before another starts.
fn precedes(first: &Placement, second: &Placement, axis: usize, gap: f32) -> bool {
    first.start[axis] + first.size[axis] + gap <= second.start[axis] + SLACK
}

/// Checks that the children keep their order and their gaps, and gives the boxes of all the leaves.
fn check_order<'p>(flow: &Flow, placement: &'p Placement, leaves: &mut Vec<&'p Placement>) {
    let (along, across) = if flow.is_row { (0, 1) } else { (1, 0) };
    for (at, earlier) in placement.children.iter().enumerate() {
        for later in &placement.children[at + 1..] {
            let (first, second) = if flow.is_reversed {
                (later, earlier)
            } else {
                (earlier, later)
            };
            let is_on_later_line = flow.wraps && precedes(earlier, later, across, flow.gap[across]);
            assert!(precedes(first, second, along, flow.gap[along]) || is_on_later_line);
        }
        match &flow.children[at].content {
            Content::Flow(inner) => check_order(inner, earlier, leaves),
            Content::Paragraph { key, .. } => {
                assert!(words(*key, earlier.size[0]).height <= earlier.size[1] + SLACK);
                leaves.push(earlier);
            }
            _ => leaves.push(earlier),
        }
    }
}

proptest! {
    #![proptest_config(punchboard_base::testing::seeded(14, 400))]

    #[test]
    fn what_fits_lies_in_order_inside_the_frame_without_overlap(
        flow in any_flow(any_content()),
        frame in prop::array::uniform2(30f32..90.0),
    ) {
        let flow = Flow { frame: Some(frame), ..flow };
        let layout = flow.lay_out(0.3, &words);
        prop_assume!(layout.fits());
        let mut leaves = Vec::new();
        check_order(&flow, &layout.placement, &mut leaves);
        for (at, leaf) in leaves.iter().enumerate() {
            for (axis, side) in frame.into_iter().enumerate() {
                prop_assert!(leaf.start[axis] >= -SLACK);
                prop_assert!((leaf.start[axis] + leaf.size[axis]) * layout.scale <= side + SLACK);
            }
            for other in &leaves[..at] {
                let is_apart = |axis| precedes(leaf, other, axis, 0.0) || precedes(other, leaf, axis, 0.0);
                prop_assert!(is_apart(0) || is_apart(1));
            }
        }
    }

    #[test]
    fn a_flow_without_a_frame_holds_all_of_its_content(flow in any_flow(any_content())) {
        let layout = flow.lay_out(1.0, &words);
        prop_assert!(layout.fits(), "{layout:?}");
        check_order(&flow, &layout.placement, &mut Vec::new());
    }
}
