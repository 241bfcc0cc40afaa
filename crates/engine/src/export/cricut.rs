//! `export --to cricut`: pictures that fit the area which Cricut prints and cuts.
//!
//! Its software adds its own marks and bleed, and cuts where a picture turns transparent.

use punchboard_base::SIGNATURE;
use punchboard_base::diagnostic::{Diagnostic, Diagnostics};
use punchboard_base::parallel;
use punchboard_base::piece::Side;
use punchboard_base::units::{Length, Rect, Size, mm};
use punchboard_impose::{Bleed, Print, Slot};
use punchboard_render::raster::{self, PixelGrid};
use punchboard_scene::node::{Node, Transform};

use super::cut;
use crate::job::Job;
use crate::kit::{Kit, cut_line, in_slot};
use crate::output::Sink;
use crate::report::Stop;

/// What every model takes on Letter and on A4.
pub const AREA: Size = Size::new(Length::inches(6.75), Length::inches(9.25));
/// Room for the bleed that the software adds to two neighbours.
const GAP: Length = mm(3.0);

pub fn export(
    job: &Job,
    area: Size,
    dpi: u32,
    sink: &dyn Sink,
    problems: &mut Diagnostics,
) -> Result<(), Stop> {
    let area = if area.w > area.h { area.turned() } else { area };
    let gap = Some(job.print.gap.w)
        .filter(|gap| *gap > Length::ZERO)
        .unwrap_or(GAP);
    let print = Print {
        paper: area,
        margin: Length::ZERO,
        gap: Size::new(gap, gap),
        bleed: Bleed::None,
        cover: false,
        hexes: job.print.hexes,
        copies: job.print.copies,
        ..Print::default()
    };
    let kit = Kit::plan(job.game.clone(), &job.pieces, &print)
        .map_err(|why| Stop::Usage(format!("--area: {why}")))?;
    let fronts: Vec<_> = (0..kit.page_count())
        .filter(|page| kit.toolpath(*page).is_some())
        .collect();
    job.progress.expect(fronts.len());
    let write = |index: usize, problems: &mut Diagnostics| {
        job.progress.step()?;
        Sheet {
            job,
            kit: &kit,
            page: fronts[index],
            name: (index + 1).to_string(),
            dpi: dpi.into(),
            paper: area,
        }
        .write(sink, problems)
    };
    let mut rows = Vec::new();
    parallel::each(fronts.len(), problems, write, |written| {
        written.map(|files| rows.extend(files))
    })?;
    Ok(sink.write("cricut/sizes.csv", |out| {
        writeln!(
            out,
            "file,width_cm,height_cm,width_in,height_in,{SIGNATURE}"
        )?;
        rows.iter().try_for_each(|(file, Size { w, h })| {
            let ([w_cm, h_cm], [w_in, h_in]) = (
                [w, h].map(|side| side.to_mm() / 10.0),
                [w, h].map(|side| side.to_inches()),
            );
            writeln!(out, "{file},{w_cm:.3},{h_cm:.3},{w_in:.3},{h_in:.3},")
        })
    })?)
}

struct Sheet<'a> {
    job: &'a Job,
    kit: &'a Kit,
    /// The kit's page of fronts. Any backs are on the next.
    page: usize,
    name: String,
    dpi: f64,
    paper: Size,
}

impl Sheet<'_> {
    /// It gives the name and the size of each picture.
    fn write(
        &self,
        sink: &dyn Sink,
        problems: &mut Diagnostics,
    ) -> Result<Vec<(String, Size)>, Diagnostic> {
        let fronts = self.kit.faces(self.page);
        let has_back = |(piece, ..): &&(_, _, Slot)| self.job.game.item(*piece).make.back.is_some();
        let mut files = Vec::new();
        for side in [Side::Front, Side::Back] {
            let shown = fronts
                .iter()
                .filter(|face| side == Side::Front || has_back(face));
            let Some(picture) = self.picture(side, shown.map(|(.., slot)| slot), problems)? else {
                continue;
            };
            let file = format!("{}-{}.png", self.name, side.name());
            sink.write(&format!("cricut/{file}"), |out| out.write_all(&picture.0))?;
            files.push((file, picture.1.size()));
            if let Some(path) = self.kit.toolpath(self.page).filter(|_| side == Side::Front) {
                sink.write(&format!("cricut/{}-cut.svg", self.name), |out| {
                    cut::write_cropped(out, &path, picture.1)
                })?;
            }
        }
        Ok(files)
    }

    /// One side of the pieces in these slots as a PNG, and the area that it shows. The software
    /// drops a transparent border, so there is none.
    fn picture<'s>(
        &self,
        side: Side,
        fronts: impl Iterator<Item = &'s Slot>,
        problems: &mut Diagnostics,
    ) -> Result<Option<(Vec<u8>, Rect)>, Diagnostic> {
        let mirror = match side {
            Side::Front => Transform::identity(),
            Side::Back => Transform::from_row(-1.0, 0.0, 0.0, 1.0, self.paper.w.to_scene(), 0.0),
        };
        let Some(cut) = cut_line(fronts).and_then(|cut| cut.transform(mirror)) else {
            return Ok(None);
        };
        let faces = self.kit.faces(self.page + side as usize).into_iter();
        let nodes: Vec<Node> = faces
            .filter_map(|(piece, side, slot)| {
                let face = self.job.painter.face(piece, side, problems)?;
                Some(in_slot(vec![Node::Shared(face)], side, &slot))
            })
            .collect();
        let bounds = cut.bounds();
        let [x, y, w, h] =
            [bounds.x(), bounds.y(), bounds.width(), bounds.height()].map(|at| mm(at.into()));
        let grid = PixelGrid::nearest(Rect::new(x, y, w, h), self.dpi);
        let mut pixmap = grid.render(&nodes, &self.job.game.about.span)?;
        raster::put_on_white(&mut pixmap);
        let pixels = raster::masked(pixmap, &grid.mask(&cut, true));
        Ok(Some((raster::png(&pixels, self.dpi), grid.area)))
    }
}
