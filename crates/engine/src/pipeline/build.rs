//! Writes the kit, its manifest and the rulebook.

use std::io::{self, Write};

use punchboard_base::diagnostic::{Diagnostic, Diagnostics};
use punchboard_render::pdf::{self, PictureStore};
use punchboard_scene::node::Drawing;

use super::check::{announce, check_pages, check_rules, draw_page, drawing_order};
use crate::compare::FaceDigests;
use crate::compare::record::Record;
use crate::compare::stored::PackedRecord;
use crate::job::Job;
use crate::kit::{FaceObserver, KIT, Kit, KitFile};
use crate::output::Sink;
use crate::report::{Report, Stop};

pub const RULES: &str = "rules.pdf";
pub const BOOKLET: &str = "rules-booklet.pdf";
const MANIFEST: &str = "manifest.json";
/// A kit of more bytes than this is hard to send, and slow to print.
const LARGE_KIT: u64 = 50_000_000;

/// Runs every check, and writes the files as it draws their pages.
pub fn build(job: &Job, sink: &dyn Sink, report: &mut Report) -> Result<(), Stop> {
    check_rules(job, report);
    if !report.is_ok() {
        check_pages(job, &|_, _, _| {}, report)?;
        return Err(Stop::Reported);
    }
    let kit = job.kit().map_err(Stop::Usage)?;
    announce(job, kit, report);
    let mut in_rules = Diagnostics::default();
    let (kit_written, rules_written) = rayon::join(
        || write_kit(job, kit, sink, &mut report.problems),
        || write_rules(job, sink, &mut in_rules),
    );
    report.problems.extend(in_rules);
    let bytes = kit_written?;
    rules_written?;
    if bytes > LARGE_KIT && job.print.dpi.is_none() {
        report.notes.push(format!(
            "The kit takes {} MB. `--dpi 300` embeds its pictures no finer than a printer needs.",
            bytes / 1_000_000
        ));
    }
    report.problems.extend(job.painter.changed_files());
    report.problems.extend(job.game.render_warnings());
    report.require_ok()
}

/// It gives the bytes that the kit takes.
fn write_kit(
    job: &Job,
    kit: &Kit,
    sink: &dyn Sink,
    problems: &mut Diagnostics,
) -> Result<u64, Diagnostic> {
    let faces = FaceDigests::new(job, &job.pieces);
    let record = || {
        // The record also has the faces that the pages leave out.
        faces.complete(&mut Diagnostics::default())?;
        Ok(Record::new(&faces))
    };
    let observer = |piece, side, face: &Drawing| faces.note(piece, side, face);
    let (record, bytes) = write_files(job, kit, KIT, &observer, record, sink, problems)?;
    sink.write(MANIFEST, |out| {
        kit.write_manifest(out, KIT, |out| record.write_keys(out, &job.game))
    })?;
    Ok(bytes)
}

/// Writes a kit's PDFs, of which the first is called `name`. Each ends with a record, which is asked
/// for once its pages are drawn. It gives the first one's record, and the bytes that they all take.
pub(super) fn write_files(
    job: &Job,
    kit: &Kit,
    name: &str,
    observer: FaceObserver,
    record: impl Fn() -> Result<Record, Diagnostic> + Sync,
    sink: &dyn Sink,
    problems: &mut Diagnostics,
) -> Result<(PackedRecord, u64), Diagnostic> {
    let (mut records, mut bytes) = (Vec::new(), 0);
    for file in kit.files() {
        records.push(sink.write(&file.name(name), |out| {
            let out = &mut CountingWriter {
                out,
                bytes: &mut bytes,
            };
            write_pdf(out, job, kit, file, observer, &record, problems)
        })?);
    }
    Ok((records.swap_remove(0), bytes))
}

fn write_pdf(
    out: &mut dyn Write,
    job: &Job,
    kit: &Kit,
    file: &KitFile,
    observer: FaceObserver,
    record: impl FnOnce() -> Result<Record, Diagnostic> + Send,
    problems: &mut Diagnostics,
) -> io::Result<PackedRecord> {
    let page = |index, pictures: &PictureStore, problems: &mut Diagnostics| {
        let observer = |piece, side, face: &Drawing| {
            observer(piece, side, face);
            if face.has_pictures && job.print.dpi.is_none() {
                pictures.add(&face.nodes);
            }
        };
        draw_page(job, kit, file.pages.start + index, &observer, problems).map_err(io::Error::other)
    };
    let pack = |record: Result<Record, _>, fingerprints: &[_]| {
        let record = record.map_err(io::Error::other)?;
        Ok(PackedRecord::new(record.with_pages(
            kit,
            file,
            fingerprints,
        )))
    };
    let order: Vec<_> = drawing_order(kit, file)
        .map(|page| page - file.pages.start)
        .collect();
    pdf::write_recorded(out, &kit.info(file), &order, page, record, pack, problems)
}

struct CountingWriter<'w> {
    out: &'w mut dyn Write,
    bytes: &'w mut u64,
}

impl Write for CountingWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out
            .write(bytes)
            .inspect(|written| *self.bytes += *written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

fn write_rules(job: &Job, sink: &dyn Sink, problems: &mut Diagnostics) -> Result<(), Diagnostic> {
    if let Some(rules) = job.rulebook(problems) {
        sink.write(RULES, |out| rules.write(out, job.print.dpi, problems))?;
    }
    if let Some(booklet) = job.booklet(problems) {
        sink.write(BOOKLET, |out| booklet.write(out, job.print.dpi, problems))?;
    }
    Ok(())
}
