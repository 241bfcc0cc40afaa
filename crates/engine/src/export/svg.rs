//! `export --to svg`: each face and each sheet, with text as outlines.

use punchboard_base::diagnostic::Diagnostics;
use punchboard_base::piece::{PieceId, Side};
use punchboard_render::svg::document;
use punchboard_scene::node::{Node, WHITE};
use punchboard_scene::{crop, geometry};

use super::faces;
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
        let (name, text) = match faces.get(index) {
            Some(face) => {
                let Some(text) = face_as_svg(job, face.piece, face.side, problems) else {
                    return Ok(());
                };
                (format!("svg/{}.svg", face.stem), text)
            }
            None => {
                let page = index - faces.len();
                let text = page_as_svg(job, kit, page, problems);
                (format!("svg/sheets/{}.svg", kit.page_name(page)), text)
            }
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

/// A page of the kit on white. Of a piece that spans several pages, it has only its own part.
fn page_as_svg(job: &Job, kit: &Kit, index: usize, problems: &mut Diagnostics) -> String {
    let page = kit.page(index, &job.painter, problems);
    let paper = page.size.rect();
    let mut nodes = vec![Node::filled(geometry::rect(paper), WHITE)];
    nodes.extend(crop::visible(&page.nodes, paper));
    document(&nodes, paper)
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
