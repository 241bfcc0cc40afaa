//! `export --to png`: one picture for each face, and how many of each to order.

use std::io::{self, Write};
use std::sync::Arc;

use punchboard_base::diagnostic::{Diagnostic, Diagnostics};
use punchboard_base::outline::Shape;
use punchboard_base::piece::{PieceId, Side};
use punchboard_base::units::Length;
use punchboard_base::{SIGNATURE, limits};
use punchboard_render::raster;
use punchboard_render::raster::PixelGrid;
use punchboard_scene::geometry;

use super::art::Art;
use super::faces;
use super::faces::Face;
use super::names::{FileNames, QUANTITIES};
use super::once::Once;
use super::preset::Preset;
use crate::job::Job;
use crate::output::{Sink, defused};
use crate::report::Stop;

/// Finished files that are kept in case another item has the same back.
const KEPT_BACKS: usize = 16;

pub fn export(
    job: &Job,
    preset: Option<&Preset>,
    dpi: u32,
    sink: &dyn Sink,
    problems: &mut Diagnostics,
) -> Result<(), Stop> {
    preset.inspect(|preset| preset.review(job, problems));
    let (faces, backs) = (faces::distinct(job), Once::with_room(KEPT_BACKS));
    job.progress.expect(faces.len());
    let write = |index: usize, problems: &mut Diagnostics| {
        let Face {
            piece,
            side,
            ref stem,
        } = faces[index];
        let art = match preset {
            Some(preset) => Art::for_vendor(job, preset, piece, side, problems),
            None => Art::plain(job, piece, side, problems),
        };
        let make = || file(&art, dpi.into());
        let (bytes, is_extended) = if side == Side::Back {
            backs.get(art.digest(), make)
        } else {
            make()
        }?;
        problems.extend(is_extended.then(|| art.short_of_bleed(job, piece)));
        job.progress.step()?;
        sink.write(&format!("png/{stem}.png"), |out| out.write_all(&bytes))
    };
    punchboard_base::parallel::each(faces.len(), problems, write, |written| written)?;
    Ok(sink.write(&format!("png/{QUANTITIES}"), |out| quantities(out, job))?)
}

/// Refuses a resolution that no picture is made at.
pub fn check_dpi(dpi: u32) -> Result<(), String> {
    if (1..=limits::DPI).contains(&dpi) {
        Ok(())
    } else {
        Err(format!("--dpi must be from 1 to {}", limits::DPI))
    }
}

/// One side of a piece, as an export without a preset writes it.
pub fn face_as_png(
    job: &Job,
    piece: PieceId,
    side: Side,
    dpi: u32,
    problems: &mut Diagnostics,
) -> Result<Arc<[u8]>, Stop> {
    check_dpi(dpi).map_err(Stop::Usage)?;
    let (bytes, _) = file(&Art::plain(job, piece, side, problems), dpi.into())?;
    Ok(bytes)
}

/// A face as a PNG, and whether its edge was extended.
fn file(art: &Art, dpi: f64) -> Result<(Arc<[u8]>, bool), Diagnostic> {
    let grid = PixelGrid::nearest(art.page(), dpi);
    let is_cut_out = art.bleed == Length::ZERO && art.outline.shape != Shape::PLAIN;
    let (pixmap, is_extended) = art.pixels(
        &grid,
        if is_cut_out {
            grid.pixel()
        } else {
            art.bleed_area().reach()
        },
    )?;
    let pixels = match is_cut_out {
        true => raster::masked(
            pixmap,
            &grid.mask(&geometry::outline(&art.outline, Length::ZERO), true),
        ),
        false => raster::opaque(pixmap),
    };
    Ok((raster::png(&pixels, dpi).into(), is_extended))
}

/// One row for each pairing of a front and a back.
fn quantities(out: &mut dyn Write, job: &Job) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record(["component", "item", "quantity", "front", "back", SIGNATURE])?;
    let names = FileNames::new(&job.game);
    for design in faces::designs(job, &job.pieces) {
        let (component, item) = (
            job.game.component(design.piece),
            job.game.item(design.piece),
        );
        let file = |side| {
            design
                .stem(job, &names, side)
                .map(|stem| format!("{stem}.png"))
                .unwrap_or_default()
        };
        let row = [
            &component.id,
            &*item.id,
            &design.count.to_string(),
            &file(Side::Front),
            &file(Side::Back),
            "",
        ];
        csv.write_record(row.map(defused))?;
    }
    csv.flush()
}
