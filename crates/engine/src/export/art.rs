//! One side of a piece as a vendor gets it: turned as the vendor wants, and checked against its
//! margins.

use std::sync::Arc;

use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics, Span};
use punchboard_base::digest::Digest;
use punchboard_base::outline::Outline;
use punchboard_base::piece::{PieceId, Side};
use punchboard_base::units::{Length, Rect, Rotation, Size};
use punchboard_render::raster;
use punchboard_render::raster::PixelGrid;
use punchboard_scene::node::Drawing;
use tiny_skia::Pixmap;

use super::preset::Preset;
use crate::bleed::{self, BleedArea};
use crate::draw::{self, preflight};
use crate::job::Job;

/// A face, whose trim box starts at the origin.
#[derive(Clone)]
pub struct Art {
    pub drawing: Arc<Drawing>,
    pub outline: Outline,
    pub bleed: Length,
    /// The size of its page, if the vendor states one. The trim box lies in its middle.
    pub page_size: Option<Size>,
    /// Where the game names its template.
    pub span: Span,
}

impl Art {
    /// The face without bleed. A side that has no template is blank.
    pub fn plain(job: &Job, piece: PieceId, side: Side, problems: &mut Diagnostics) -> Self {
        let make = &job.game.item(piece).make;
        Self {
            drawing: job
                .painter
                .face(piece, side, problems)
                .unwrap_or_else(|| Drawing::new(Vec::new())),
            outline: make.outline_of(side),
            bleed: Length::ZERO,
            page_size: None,
            span: make.template(side).unwrap_or(&make.front).span.clone(),
        }
    }

    /// The face with a vendor's bleed, and checked against its safe margin.
    pub fn with_margins(
        job: &Job,
        preset: &Preset,
        piece: PieceId,
        side: Side,
        problems: &mut Diagnostics,
    ) -> Self {
        let component = job.game.component(piece);
        let mut art = Self::plain(job, piece, side, problems);
        art.bleed = preset.bleed(component);
        if preset.safe() > component.safe {
            let mut found = Diagnostics::default();
            preflight::check(&art.drawing.nodes, &art.outline, preset.safe(), &mut found);
            for near in found
                .into_iter()
                .filter(|problem| problem.0.code == Code::SafeArea)
            {
                let hint = format!(
                    "move it inwards: the preset {} asks for that margin",
                    preset.name
                );
                let warning = Diagnostic::warning(Code::SafeArea, &near.0.span, near.0.fault, hint);
                problems.push(warning.piece(&component.id, &job.game.item(piece).id));
            }
        }
        art
    }

    /// The same, turned and sized as the vendor lists it.
    pub fn for_vendor(
        job: &Job,
        preset: &Preset,
        piece: PieceId,
        side: Side,
        problems: &mut Diagnostics,
    ) -> Self {
        let mut art = Self::with_margins(job, preset, piece, side, problems);
        art.page_size = preset.picture_size(job.game.component(piece), &art.outline);
        if preset.turns(&art.outline) {
            art = art.turned(side);
        }
        if let Some(page) = art.page_size {
            let trim = art.outline.size;
            art.bleed = ((page.w - trim.w).max(page.h - trim.h) / 2.0).max(Length::ZERO);
        }
        art
    }

    /// The face after a quarter turn: clockwise for a front, and anticlockwise for the back that
    /// lies behind it.
    pub fn turned(self, side: Side) -> Self {
        let (size, is_front) = (self.outline.size, side == Side::Front);
        let rotation = if is_front {
            Rotation::R90
        } else {
            Rotation::R270
        };
        let drawing = draw::turned(self.drawing, size, rotation);
        Self {
            drawing,
            outline: self.outline.turned(rotation),
            ..self
        }
    }

    /// The trim box and the bleed.
    pub fn page(&self) -> Rect {
        match self.page_size {
            Some(size) => size.around(self.outline.size.rect().centre()),
            None => self.bleed_area().page(),
        }
    }

    /// A digest that is equal for sides that come out the same.
    pub fn digest(&self) -> Digest {
        self.drawing
            .digest
            .and(format!("{:?}", (&self.outline, self.bleed, self.page_size)).as_bytes())
    }

    /// Whether the art is known to fill the page, without drawing it.
    pub fn fills_page(&self) -> bool {
        self.drawing.bounds.is_none()
            || bleed::has_backdrop(&self.drawing.nodes, self.page(), bleed::is_colour)
    }

    pub fn bleed_area(&self) -> BleedArea<'_> {
        BleedArea {
            outline: &self.outline,
            bleed: self.bleed,
            follows_outline: false,
        }
    }

    /// Opaque pixels that fill the page, and whether the edge had to be extended for that.
    pub fn pixels(&self, grid: &PixelGrid, reach: Length) -> Result<(Pixmap, bool), Diagnostic> {
        let mut pixmap = grid.render(&self.drawing.nodes, &self.span)?;
        let is_extended = bleed::extend(&mut pixmap, grid, &self.bleed_area(), reach);
        raster::put_on_white(&mut pixmap);
        Ok((pixmap, is_extended && self.bleed > Length::ZERO))
    }

    /// Says that the edge was extended.
    pub fn short_of_bleed(&self, job: &Job, piece: PieceId) -> Diagnostic {
        let (item, bleed) = (job.game.item(piece), self.bleed);
        let fault = format!("the art stops short of the {bleed} bleed, so its edge was extended");
        let hint = match item.make.net {
            Some(_) => format!(
                "look at the edges, or draw each panel {bleed} past its viewBox and set `bleed` to match"
            ),
            None => format!("look at the edges, or draw the background {bleed} past the viewBox"),
        };
        Diagnostic::warning(Code::Bleed, &self.span, fault, hint)
            .piece(&job.game.component(piece).id, &item.id)
    }
}
