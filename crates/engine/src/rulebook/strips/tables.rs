//! Tables, whose columns take their widths from what they hold.

use std::rc::Rc;

use punchboard_base::diagnostic::Span;
use punchboard_base::units::{Length, Size};
use punchboard_layout::columns::{Column, Extent, share_width};
use punchboard_layout::page_breaks::Join;
use punchboard_layout::paragraph::ParagraphStyle;
use punchboard_layout::text::{Align, Inline};
use punchboard_scene::geometry;
use punchboard_scene::node::{Node, WHITE};

use super::{Place, StripBuilder};
use crate::rulebook::ornaments;
use crate::rulebook::parse::{Row, Run, only_pictures};
use crate::rulebook::strip::{Strip, hold_together};

/// The sizes of type to try until the columns fit, in ems, each with whether a column may be
/// narrower than its longest word.
const SIZES: [(f64, bool); 4] = [(0.92, false), (0.82, false), (0.72, false), (0.72, true)];

/// A table's cells at one size of type.
struct TableCells {
    format: ParagraphStyle,
    cells: Vec<Vec<Vec<Inline>>>,
    /// The widths that each column can use, with its padding.
    extents: Vec<Extent>,
    padding: Length,
}

impl StripBuilder<'_> {
    pub(super) fn table(
        &mut self,
        aligns: &[Align],
        rows: &[Row],
        place: Place,
        span: &Span,
    ) -> Vec<Strip> {
        let least = |table: &TableCells| {
            table
                .extents
                .iter()
                .map(|extent| extent.least)
                .sum::<Length>()
        };
        let mut sizes = SIZES
            .iter()
            .map(|&(ems, hyphenates)| self.measure_cells(rows, aligns.len(), ems, hyphenates));
        let Some(table) = sizes.find(|table| least(table).fits(place.wide.w)) else {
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
        let natural: Length = table.extents.iter().map(|extent| extent.most).sum();
        let width = match natural / place.text.w {
            ..0.5 => natural * 1.3,
            ..1.6 if least(&table).fits(place.text.w * 0.75) => place.text.w,
            _ => natural.max(place.text.w).min(place.wide.w),
        };
        let (across, widths) = (
            place.wide.centred(width),
            share_width(&table.extents, width),
        );

        let mut strips: Vec<_> = rows
            .iter()
            .enumerate()
            .map(|(i, row)| self.row(&table, i, row, aligns, &widths, across))
            .collect();
        self.add_stripes_and_rules(&mut strips, across, place.boxed);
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
            .for_each(|row| row.keep_after(Length::ZERO, Join::Bound));
        strips.append(&mut body);
        strips
    }

    fn measure_cells(
        &mut self,
        rows: &[Row],
        columns: usize,
        ems: f64,
        hyphenates: bool,
    ) -> TableCells {
        let format = self.design.text(ems);
        let heading = format.clone().bold().coloured(self.design.accent);
        let padding = format.style.size * (ems - 0.35);
        let mut extents = vec![
            Extent {
                least: padding * 2.0,
                most: padding * 2.0
            };
            columns
        ];
        let mut cells = Vec::new();
        for (i, row) in rows.iter().enumerate() {
            let format = if i == 0 { &heading } else { &format };
            let contents: Vec<_> = row
                .cells
                .iter()
                .map(|cell| self.cell(cell, format))
                .collect();
            for (content, column) in contents.iter().zip(&mut extents) {
                let Extent { mut least, most } = self.extent(content, &row.span);
                if hyphenates {
                    least = self.longest_syllable(content, &row.span);
                }
                column.least = column.least.max(least + padding * 2.0);
                column.most = column.most.max(most + padding * 2.0);
            }
            cells.push(contents);
        }
        TableCells {
            format,
            cells,
            extents,
            padding,
        }
    }

    /// Pictures that are alone in a cell are thumbnails.
    fn cell(&mut self, runs: &[Run], format: &ParagraphStyle) -> Vec<Inline> {
        let Some(pictures) = only_pictures(runs) else {
            return self.inlines(runs, format);
        };
        let room = Size::new(format.style.size * 7.0, format.style.size * 3.5);
        let mut content = Vec::new();
        for figure in pictures.iter().filter_map(|picture| self.picture(picture)) {
            content.extend([Inline::Figure(figure.within(room)), format.words(" ")]);
        }
        content.pop();
        content
    }

    fn row(
        &mut self,
        table: &TableCells,
        i: usize,
        row: &Row,
        aligns: &[Align],
        widths: &[Length],
        across: Column,
    ) -> Strip {
        let (mut x, mut labels) = (across.x, Vec::new());
        for ((content, &align), &width) in table.cells[i].iter().zip(aligns).zip(widths) {
            let format = table.format.clone().aligned(align);
            labels.push((
                x + table.padding,
                self.label_of(content, &format, width - table.padding * 2.0, &row.span),
            ));
            x += width;
        }
        let inner = labels
            .iter()
            .map(|(_, label)| label.size.h)
            .fold(table.format.style.size * 1.25, Length::max);
        let margin = table.format.style.size * 0.32;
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
    fn add_stripes_and_rules(&self, rows: &mut [Strip], across: Column, boxed: bool) {
        let (design, count) = (self.design, rows.len());
        for (i, row) in rows.iter_mut().enumerate() {
            let height = row.slot.height;
            if i % 2 == 1 {
                let background = geometry::rect(across.rect(Length::ZERO, height));
                row.nodes.insert(
                    0,
                    Node::filled(background, if boxed { WHITE } else { design.tint }),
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
