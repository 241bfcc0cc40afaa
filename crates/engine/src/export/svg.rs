//! `export --to svg`: each face and each sheet, with text as outlines.

use punchboard_base::diagnostic::Diagnostics;
use punchboard_base::piece::{PieceId, Side};
use punchboard_render::svg::document;
use punchboard_scene::geometry;
use punchboard_scene::node::{Node, WHITE};

use super::faces;
use super::faces::Face;
use crate::job::Job;
use crate::kit::Kit;
use crate::output::Sink;
use crate::report::Stop;

pub fn export(
    job: &Job,
    kit: &Kit,
    sink: &dyn Sink,
    problems: &mut Diagnostics,
) -> Result<(), Stop> {
    let faces = faces::distinct(job);
    job.progress.expect(faces.len() + kit.page_count());
    let write = |index: usize, problems: &mut Diagnostics| {
        let (name, text) = if let Some(Face {
            piece, side, stem, ..
        }) = faces.get(index)
        {
            let Some(text) = face_as_svg(job, *piece, *side, problems) else {
                return Ok(());
            };
            (format!("svg/{stem}.svg"), text)
        } else {
            let number = index - faces.len() + 1;
            let mut page = kit.page(number - 1, &job.painter, problems);
            page.nodes
                .insert(0, Node::filled(geometry::rect(page.size.rect()), WHITE));
            (
                format!("svg/sheets/{number}.svg"),
                document(&page.nodes, page.size.rect()),
            )
        };
        job.progress.step()?;
        sink.write(&name, |out| out.write_all(text.as_bytes()))
    };
    Ok(punchboard_base::parallel::each(
        faces.len() + kit.page_count(),
        problems,
        write,
        |written| written,
    )?)
}

/// One side of a piece, cut to its outline; none if it cannot be drawn.
pub fn face_as_svg(
    job: &Job,
    piece: PieceId,
    side: Side,
    problems: &mut Diagnostics,
) -> Option<String> {
    let figure = job.painter.cut_out(piece, side, problems)?;
    Some(document(&figure.drawing.nodes, figure.size.rect()))
}
