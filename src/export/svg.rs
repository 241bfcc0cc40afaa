//! `export --to svg`: each face and each sheet, with text as outlines.

use super::faces::{self, Face};
use crate::diagnostic::Diagnostics;
use crate::draw::geometry;
use crate::draw::markup::document;
use crate::draw::scene::{Node, WHITE};
use crate::kit::Kit;
use crate::output::Staging;
use crate::project::{Job, Stop};

pub fn export(job: &Job, kit: &Kit, staging: &Staging, problems: &mut Diagnostics) -> Result<(), Stop> {
    let faces = faces::distinct(job);
    job.project.progress.expect(faces.len() + kit.page_count());
    let write = |index: usize, problems: &mut Diagnostics| {
        let (name, text) = if let Some(Face { piece, side, stem, .. }) = faces.get(index) {
            let Some(figure) = job.painter.cut_out(*piece, *side, problems) else { return Ok(()) };
            (format!("svg/{stem}.svg"), document(&figure.drawing.nodes, figure.size.rect()))
        } else {
            let number = index - faces.len() + 1;
            let mut page = kit.page(number - 1, job.painter, problems);
            page.nodes.insert(0, Node::filled(geometry::rect(page.size.rect()), WHITE));
            (format!("svg/sheets/{number}.svg"), document(&page.nodes, page.size.rect()))
        };
        job.project.progress.step();
        staging.write(&name, |out| out.write_all(text.as_bytes()))
    };
    Ok(crate::parallel::each(faces.len() + kit.page_count(), problems, write, |written| written)?)
}
