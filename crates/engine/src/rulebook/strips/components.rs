//! The pictured component list: a panel for each component, packed in rows.

use punchboard_base::diagnostic::Span;
use punchboard_base::outline::Outline;
use punchboard_base::piece::PieceId;
use punchboard_base::units::{Length, Point, Size};
use punchboard_layout::block::Block;
use punchboard_layout::columns::Column;
use punchboard_layout::page_breaks::Join;
use punchboard_layout::paragraph::ParagraphStyle;
use punchboard_layout::rows::even_row_length;
use punchboard_layout::text::{Align, Inline};
use punchboard_scene::figure::Figure;
use punchboard_scene::node::Node;
use punchboard_scene::shapes;

use super::StripBuilder;
use crate::rulebook::parse::Run;
use crate::rulebook::strip::Strip;

/// A component with more designs than this is shown as a fan of a few.
const MOST_SHOWN: usize = 18;
/// The same, if each design comes only once, as in a deck of cards.
const MOST_SINGLES: usize = 8;
/// The share of its size that a picture may shrink to, so that panels share a row.
const SMALLEST_SAMPLE: f64 = 0.8;

/// One component, before it is given its width.
struct Panel {
    heading: Vec<Inline>,
    /// Pictures and what to say under each.
    samples: Vec<(Figure, Vec<Inline>)>,
    /// The least width of each sample.
    cell: Length,
    /// The least width of it all, padding included.
    width: Length,
}

impl StripBuilder<'_> {
    pub(super) fn components(&mut self, across: Column, span: &Span) -> Vec<Strip> {
        let gap = self.design.em * 0.6;
        let items: Vec<_> = self.painter.game.items().collect();
        let mut rows: Vec<Vec<Panel>> = Vec::new();
        for designs in items.chunk_by(|a, b| a.component == b.component) {
            let panel = self.panel(designs, across.w, span);
            let has_room = |row: &&mut Vec<Panel>| {
                (row.iter().map(|other| other.width + gap).sum::<Length>() + panel.width)
                    .fits(across.w)
            };
            match rows.iter_mut().rev().take(3).rfind(has_room) {
                Some(row) => row.push(panel),
                None => rows.push(vec![panel]),
            }
        }
        let mut strips: Vec<_> = rows
            .iter()
            .map(|row| self.panel_row(row, across, gap, span))
            .collect();
        strips
            .iter_mut()
            .skip(1)
            .for_each(|strip| strip.keep_after(gap, Join::Tight));
        strips
    }

    fn panel(&mut self, designs: &[PieceId], room: Length, span: &Span) -> Panel {
        let (design, em) = (self.design, self.design.em);
        let component = self.painter.game.component(designs[0]);
        let heading = vec![
            Inline::Words(
                format!("{}\u{A0}×\u{A0}", component.count()),
                design.digits(0.95).style,
            ),
            Inline::Words(component.name.clone(), design.text(0.95).bold().style),
        ];
        let inside = room - design.padding() * 2.0;
        // The samples must be few enough for the panel to stay well within a page.
        let places = (inside / (em * 5.6)).floor() * (design.frame.h / (em * 14.0)).floor();
        let most = if component.count() > designs.len() as u64 {
            MOST_SHOWN
        } else {
            MOST_SINGLES
        };
        let samples = if designs.len() <= most.min(places as usize).max(1) {
            self.samples(designs)
        } else {
            let note = self.inlines(
                &[Run::plain(design.words.designs(designs.len()))],
                &self.sample_format(),
            );
            vec![(self.fan(designs), note)]
        };
        let mut cell = Length::ZERO;
        for (figure, words) in &samples {
            let extent = self.extent(words, span);
            cell = cell
                .max(figure.size.w * SMALLEST_SAMPLE)
                .max(extent.least)
                .max(extent.most.min(em * 4.2));
        }
        let cell = (cell + em * 0.6).min(inside);
        let extent = self.extent(&heading, span);
        let width = (cell * samples.len() as f64)
            .max(extent.least)
            .max(extent.most.min(em * 9.0));
        Panel {
            heading,
            samples,
            cell,
            width: (width + design.padding() * 2.0).min(room),
        }
    }

    fn sample_format(&self) -> ParagraphStyle {
        ParagraphStyle {
            leading: 1.15,
            ..self.design.text(0.76).aligned(Align::Centre)
        }
    }

    /// Every design at one scale, so that their sizes compare, with its name and count.
    fn samples(&mut self, designs: &[PieceId]) -> Vec<(Figure, Vec<Inline>)> {
        let (game, em) = (&*self.painter.game, self.design.em);
        let room = match designs.len() {
            1 => Size::new(em * 10.0, em * 6.0),
            2..=7 => Size::new(em * 6.5, em * 5.0),
            _ => Size::new(em * 5.0, em * 4.2),
        };
        let drawn: Vec<_> = designs
            .iter()
            .filter_map(|&piece| Some((piece, self.piece_picture(piece)?)))
            .collect();
        let scale = drawn
            .iter()
            .map(|(_, (figure, _))| figure.size.scale_to_fit(room))
            .fold(1.0, f64::min);
        let counted = designs.iter().any(|&piece| game.item(piece).count > 1);
        let sample = |(piece, (figure, outline)): (PieceId, (Figure, Outline))| {
            let (item, mut words) = (game.item(piece), Vec::new());
            let name = item.label();
            if designs.len() > 1 && counted {
                words.push(Inline::Words(
                    format!("{}\u{A0}× ", item.count),
                    self.design.digits(0.76).style,
                ));
            }
            if designs.len() > 1 && name != *item.id {
                words.push(Inline::Words(name, self.sample_format().style));
            }
            // At the scale of a board, a small piece would be too small to see.
            let legible =
                (em * 1.8 / figure.size.w.min(figure.size.h)).min(figure.size.scale_to_fit(room));
            (
                self.with_shadow(&figure, &outline, scale.max(legible.min(1.0)))
                    .into_figure(),
                words,
            )
        };
        drawn.into_iter().map(sample).collect()
    }

    /// Panels stretched to fill the row, and to one height.
    fn panel_row(&mut self, row: &[Panel], across: Column, gap: Length, span: &Span) -> Strip {
        let (design, em, padding) = (self.design, self.design.em, self.design.padding());
        let stretch = (across.w - gap * (row.len() - 1) as f64)
            / row.iter().map(|panel| panel.width).sum::<Length>();
        let (mut x, mut set) = (across.x, Vec::new());
        for panel in row {
            let column = Column {
                x,
                w: panel.width * stretch,
            };
            let inside = column.w - padding * 2.0;
            let format = design.text(0.95).aligned(Align::Centre);
            let heading = self.label_of(&panel.heading, &format, inside, span);
            set.push((column, heading, self.sample_grid(panel, inside, span)));
            x += column.w + gap;
        }
        let inner = set
            .iter()
            .map(|(_, heading, grid)| heading.size.h + grid.size.h)
            .fold(Length::ZERO, Length::max);
        let (top, height) = (padding * 0.7, inner + em * 0.5 + padding * 1.7);
        let mut nodes = Vec::new();
        for (column, heading, grid) in set {
            let y = top + em * 0.5 + heading.size.h + (inner - heading.size.h - grid.size.h) / 2.0;
            nodes.push(Node::filled(
                shapes::rounded(column.rect(Length::ZERO, height), em * 0.45),
                design.tint,
            ));
            nodes.extend([
                heading.at(column.x + padding, top),
                grid.at(column.x + padding, y),
            ]);
        }
        Strip::new(height, nodes, span)
    }

    /// A panel's samples in even, centred lines.
    fn sample_grid(&mut self, panel: &Panel, width: Length, span: &Span) -> Block {
        let (em, count) = (self.design.em, panel.samples.len().max(1));
        let most = ((width + Length::TOLERANCE) / panel.cell).floor().max(1.0) as usize;
        let per_line = even_row_length(count, most);
        let cell = width / per_line as f64;
        let scale = panel
            .samples
            .iter()
            .map(|(figure, _)| (cell - em * 0.6) / figure.size.w)
            .fold(1.0, f64::min);
        let mut grid = Block::default();
        for line in panel.samples.chunks(per_line) {
            let tallest = line
                .iter()
                .map(|(figure, _)| figure.size.h * scale)
                .fold(Length::ZERO, Length::max);
            let cells = line.iter().map(|(figure, words)| {
                let mut sample = Block::from(figure)
                    .scaled(scale)
                    .within(Size::new(cell, tallest));
                let label = self.label_of(words, &self.sample_format(), cell - em * 0.4, span);
                if label.size.h > Length::ZERO {
                    sample.size.h += label.size.h + em * 0.25;
                    sample.put(label, Point::new(em * 0.2, tallest + em * 0.35));
                }
                sample
            });
            grid = grid.above(em * 0.6, Block::row(Length::ZERO, cells).centred(width));
        }
        grid
    }
}
