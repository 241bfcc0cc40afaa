//! Tables, whose columns take their widths from what they hold.

use std::rc::Rc;

use punchboard_base::diagnostic::Span;
use punchboard_base::units::{Length, Size};
use punchboard_layout::page_breaks::Join;
use punchboard_layout::text::{Align, Inline};
use punchboard_scene::geometry;
use punchboard_scene::node::{Node, WHITE};

use super::{Place, Setter};
use crate::rulebook::design::{Column, Look};
use crate::rulebook::ornaments;
use crate::rulebook::parse::{Row, Run, only_pictures};
use crate::rulebook::strip::{Strip, hold_together};

/// The sizes of type to try, in ems, until the columns fit.
const SIZES: [f64; 3] = [0.92, 0.82, 0.72];

/// A table's cells at one size of type.
struct Grid {
    look: Look,
    cells: Vec<Vec<Vec<Inline>>>,
    /// For each column, the width of its longest word and of its longest cell, with padding.
    extents: Vec<(Length, Length)>,
    padding: Length,
}

impl Setter<'_> {
    pub(super) fn table(
        &mut self,
        aligns: &[Align],
        rows: &[Row],
        place: Place,
        span: &Span,
    ) -> Vec<Strip> {
        let least = |grid: &Grid| grid.extents.iter().map(|extent| extent.0).sum::<Length>();
        let mut grids = SIZES.iter().map(|&ems| self.grid(rows, aligns.len(), ems));
        let Some(grid) = grids.find(|grid| least(grid).fits(place.wide.w)) else {
            let fault = format!(
                "this table is wider than {}, even in small type",
                place.wide.w
            );
            self.overflow(
                span,
                fault,
                "use fewer columns or shorter words, or choose wider paper",
            );
            return Vec::new();
        };
        let natural: Length = grid.extents.iter().map(|extent| extent.1).sum();
        let width = match natural / place.text.w {
            ..0.5 => natural * 1.3,
            ..1.6 if least(&grid).fits(place.text.w * 0.75) => place.text.w,
            _ => natural.max(place.text.w).min(place.wide.w),
        };
        let (across, widths) = (place.wide.centred(width), share(&grid.extents, width));

        let mut strips: Vec<_> = rows
            .iter()
            .enumerate()
            .map(|(i, row)| self.row(&grid, i, row, aligns, &widths, across))
            .collect();
        self.dress(&mut strips, across, place.boxed);
        let has_header = rows
            .first()
            .is_some_and(|row| !row.cells.iter().flatten().all(Run::is_blank));
        let mut body = strips.split_off(1.min(strips.len()));
        hold_together(&mut body, Join::Tight);
        if !has_header {
            return body;
        }
        let header = Rc::new(strips[0].clone());
        for row in body.iter_mut().skip(1) {
            row.slot.head = header.slot.height;
            row.header = Some(header.clone());
        }
        body.iter_mut()
            .take(1)
            .for_each(|row| row.follow(Length::ZERO, Join::Bound));
        strips.append(&mut body);
        strips
    }

    fn grid(&mut self, rows: &[Row], columns: usize, ems: f64) -> Grid {
        let look = self.design.text(ems);
        let heading = look.clone().bold().coloured(self.design.accent);
        let padding = look.style.size * (ems - 0.35);
        let mut extents = vec![(padding * 2.0, padding * 2.0); columns];
        let mut cells = Vec::new();
        for (i, row) in rows.iter().enumerate() {
            let look = if i == 0 { &heading } else { &look };
            let contents: Vec<_> = row.cells.iter().map(|cell| self.cell(cell, look)).collect();
            for (content, (least, most)) in contents.iter().zip(&mut extents) {
                let (word, all) = self.extent(content, &row.span);
                *least = least.max(word + padding * 2.0);
                *most = most.max(all + padding * 2.0);
            }
            cells.push(contents);
        }
        Grid {
            look,
            cells,
            extents,
            padding,
        }
    }

    /// Pictures that are alone in a cell are thumbnails.
    fn cell(&mut self, runs: &[Run], look: &Look) -> Vec<Inline> {
        let Some(pictures) = only_pictures(runs) else {
            return self.inlines(runs, look);
        };
        let room = Size::new(look.style.size * 7.0, look.style.size * 3.5);
        let mut content = Vec::new();
        for figure in pictures.iter().filter_map(|picture| self.picture(picture)) {
            content.extend([
                Inline::Figure(figure.within(room)),
                Inline::Words(" ".into(), look.style.clone()),
            ]);
        }
        content.pop();
        content
    }

    fn row(
        &mut self,
        grid: &Grid,
        i: usize,
        row: &Row,
        aligns: &[Align],
        widths: &[Length],
        across: Column,
    ) -> Strip {
        let (mut x, mut labels) = (across.x, Vec::new());
        for ((content, &align), &width) in grid.cells[i].iter().zip(aligns).zip(widths) {
            let look = grid.look.clone().aligned(align);
            labels.push((
                x + grid.padding,
                self.label_of(content, &look, width - grid.padding * 2.0, &row.span),
            ));
            x += width;
        }
        let inner = labels
            .iter()
            .map(|(_, label)| label.size.h)
            .fold(grid.look.style.size * 1.25, Length::max);
        let margin = grid.look.style.size * 0.32;
        let pictured = row.cells.iter().any(|cell| only_pictures(cell).is_some());
        // Words sit level with a thumbnail's middle, and a header's on its rule.
        let drop = if pictured {
            0.5
        } else if i == 0 {
            1.0
        } else {
            0.0
        };
        let nodes = labels.into_iter().map(|(x, label)| {
            let y = margin + (inner - label.size.h) * drop;
            label.at(x, y)
        });
        Strip::new(inner + margin * 2.0, nodes.collect(), &row.span)
    }

    /// Tints every other row, and rules off the header and the end.
    fn dress(&self, rows: &mut [Strip], across: Column, boxed: bool) {
        let (design, count) = (self.design, rows.len());
        for (i, row) in rows.iter_mut().enumerate() {
            let height = row.slot.height;
            if i % 2 == 1 {
                let ground = geometry::rect(across.rect(Length::ZERO, height));
                row.nodes.insert(
                    0,
                    Node::filled(ground, if boxed { WHITE } else { design.tint }),
                );
            }
            if i == 0 || i + 1 == count {
                let (ems, colour) = if i == 0 {
                    (0.1, design.accent)
                } else {
                    (0.05, design.faint())
                };
                row.nodes.push(ornaments::rule(
                    across,
                    height - design.em * ems / 2.0,
                    design.em * ems,
                    colour,
                ));
            }
        }
    }
}

/// Shares `width` among columns, each with the least and the most that it can use.
///
/// Short columns stay on one line, and the long ones wrap in what is left.
fn share(extents: &[(Length, Length)], width: Length) -> Vec<Length> {
    let natural: Length = extents.iter().map(|extent| extent.1).sum();
    if natural.fits(width) {
        return extents
            .iter()
            .map(|extent| extent.1 + (width - natural) / extents.len() as f64)
            .collect();
    }
    // Widths grow with the square root of the content, which keeps rows low.
    let at = |level: f64| {
        extents.iter().map(move |&(least, most)| {
            (width * (level * (most / natural).sqrt()))
                .min(most)
                .max(least)
        })
    };
    let (mut low, mut high) = (0.0, natural / width);
    for _ in 0..40 {
        let level = f64::midpoint(low, high);
        if at(level).sum::<Length>() <= width {
            low = level
        } else {
            high = level
        }
    }
    at(low).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use punchboard_base::units::mm;

    use super::*;

    proptest! {
        #![proptest_config(punchboard_base::testing::seeded(5, 256))]

        #[test]
        fn columns_fill_the_table_and_cut_no_word(
            columns in prop::collection::vec((4.0..30.0, 0.0..400.0), 1..9),
            spare in 0.0..200.0,
        ) {
            let extents: Vec<_> = columns.iter().map(|&(word, more)| (mm(word), mm(word + more))).collect();
            let width = extents.iter().map(|extent| extent.0).sum::<Length>() + mm(spare);
            let widths = share(&extents, width);
            prop_assert!((widths.iter().copied().sum::<Length>() - width).abs() < mm(0.01));
            prop_assert!(extents.iter().zip(widths).all(|(extent, width)| extent.0.fits(width)));
        }
    }

    #[test]
    fn a_short_column_does_not_wrap_beside_a_long_one() {
        let widths = share(&[(mm(12.0), mm(25.0)), (mm(20.0), mm(400.0))], mm(150.0));
        assert_eq!(widths[0], mm(25.0));
    }
}
