//! `export --to screentop`: sheets of faces with no gaps, and the figures that describe them.

use std::io::{self, Write};

use punchboard_base::SIGNATURE;
use punchboard_base::diagnostic::{Diagnostic, Diagnostics};
use punchboard_base::outline::Shape;
use punchboard_base::piece::Side;
use punchboard_base::units::Length;
use punchboard_render::raster::{self, PixelGrid};
use punchboard_scene::geometry;
use tiny_skia::Pixmap;

use super::art::Art;
use super::faces::{self, AlikeCopies};
use super::mosaic::Mosaic;
use super::names::FileNames;
use crate::job::Job;
use crate::output::{Sink, defused};
use crate::report::Stop;

/// The most pixels on a side of a sheet.
const LARGEST: u32 = 4096;

/// One picture.
struct Asset {
    file: String,
    columns: usize,
    rows: usize,
    faces: usize,
    cell: PixelGrid,
}

/// One design, with the file and the cell of its front and of any back. Cells count from 1.
struct Variant {
    design: AlikeCopies,
    places: [Option<(String, usize)>; 2],
}

pub fn export(
    job: &Job,
    dpi: u32,
    sink: &dyn Sink,
    problems: &mut Diagnostics,
) -> Result<(), Stop> {
    let (names, mut assets, mut variants) = (FileNames::new(&job.game), Vec::new(), Vec::new());
    let size = |design: &AlikeCopies| job.game.item(design.piece).make.outline.size;
    for pieces in job.pieces.chunk_by(|a, b| a.component == b.component) {
        let mut designs = faces::designs(job, pieces);
        job.progress.expect(designs.len());
        designs.sort_by_key(|design| {
            [size(design).w, size(design).h].map(|side| side.to_mm().to_bits())
        });
        let mut sheets = 0;
        for alike in designs.chunk_by(|a, b| size(a) == size(b)) {
            let area = size(&alike[0]).rect();
            let finest = f64::from(LARGEST) / area.w.max(area.h).to_inches();
            let cell = PixelGrid::nearest(area, finest.min(dpi.into()));
            let [columns, rows] = [cell.width, cell.height].map(|side| (LARGEST / side) as usize);
            for designs in alike.chunks(columns * rows) {
                sheets += 1;
                let stem = format!("{}-{sheets}", names.component(pieces[0]));
                let sheet = Sheet {
                    job,
                    cell,
                    most_columns: columns,
                    stem,
                    designs,
                };
                let fronts = sheet.write(Side::Front, sink, &mut assets, problems)?;
                let backs = sheet.write(Side::Back, sink, &mut assets, problems)?;
                for ((design, front), back) in designs.iter().zip(fronts).zip(backs) {
                    variants.push(Variant {
                        design: *design,
                        places: [front, back],
                    });
                    job.progress.step()?;
                }
            }
        }
    }
    sink.write("screentop/assets.csv", |out| write_assets(out, &assets))?;
    Ok(sink.write("screentop/variants.csv", |out| {
        write_variants(out, job, &variants)
    })?)
}

/// Designs of one size that fit one picture.
struct Sheet<'a> {
    job: &'a Job,
    cell: PixelGrid,
    most_columns: usize,
    stem: String,
    designs: &'a [AlikeCopies],
}

impl Sheet<'_> {
    /// Writes the picture of one side, and says where each design is in it. Backs that are alike
    /// share a cell.
    fn write(
        &self,
        side: Side,
        sink: &dyn Sink,
        assets: &mut Vec<Asset>,
        problems: &mut Diagnostics,
    ) -> Result<Vec<Option<(String, usize)>>, Diagnostic> {
        let file = format!("{}-{}.png", self.stem, side.name());
        let (mut shown, mut places) = (Vec::new(), Vec::new());
        for AlikeCopies { piece, .. } in self.designs {
            if self.job.game.item(*piece).make.template(side).is_none() {
                places.push(None);
                continue;
            }
            let digest =
                (side == Side::Back).then(|| Art::plain(self.job, *piece, side, problems).digest());
            let known = shown
                .iter()
                .position(|(_, known)| digest.is_some() && *known == digest);
            places.push(Some((file.clone(), known.unwrap_or(shown.len()) + 1)));
            shown.extend(known.is_none().then_some((*piece, digest)));
        }
        if shown.is_empty() {
            return Ok(places);
        }
        let rows = shown.len().div_ceil(self.most_columns);
        let columns = shown.len().div_ceil(rows);
        let mut mosaic = Mosaic::new(&self.cell, columns, rows);
        mosaic.fill(shown.len(), problems, |cell, problems| {
            self.pixels(&Art::plain(self.job, shown[cell].0, side, problems))
        })?;
        let png = raster::png(&raster::translucent(mosaic.pixmap), self.cell.dpi);
        sink.write(&format!("screentop/{file}"), |out| out.write_all(&png))?;
        assets.push(Asset {
            file,
            columns,
            rows,
            faces: shown.len(),
            cell: self.cell,
        });
        Ok(places)
    }

    /// A face that is clear outside its cut.
    fn pixels(&self, art: &Art) -> Result<Pixmap, Diagnostic> {
        let (mut pixmap, _) = art.pixels(&self.cell, self.cell.pixel())?;
        if art.outline.shape != Shape::PLAIN {
            pixmap.apply_mask(
                &self
                    .cell
                    .mask(&geometry::outline(&art.outline, Length::ZERO), true),
            );
        }
        Ok(pixmap)
    }
}

fn write_assets(out: &mut dyn Write, assets: &[Asset]) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record([
        "file",
        "columns",
        "rows",
        "faces",
        "cell_width_px",
        "cell_height_px",
        SIGNATURE,
    ])?;
    for Asset {
        file,
        columns,
        rows,
        faces,
        cell,
    } in assets
    {
        csv.serialize((
            defused(file),
            columns,
            rows,
            faces,
            cell.width,
            cell.height,
            "",
        ))?;
    }
    csv.flush()
}

fn write_variants(out: &mut dyn Write, job: &Job, variants: &[Variant]) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record([
        "component",
        "item",
        "quantity",
        "width_mm",
        "height_mm",
        "front_file",
        "front_index",
        "back_file",
        "back_index",
        SIGNATURE,
    ])?;
    for Variant { design, places } in variants {
        let (component, item) = (
            job.game.component(design.piece),
            job.game.item(design.piece),
        );
        let [front, back] = places.each_ref().map(|place| {
            place
                .as_ref()
                .map(|(file, cell)| (defused(file), cell))
                .unzip()
        });
        let size = item.make.outline.size;
        let [width, height] = [size.w, size.h].map(Length::rounded_mm);
        csv.serialize((
            defused(&component.id),
            defused(&item.id),
            design.count,
            width,
            height,
            front,
            back,
            "",
        ))?;
    }
    csv.flush()
}
