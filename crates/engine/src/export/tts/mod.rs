//! `export --to tts`: the whole game as a saved object for Tabletop Simulator.

mod deck;
mod image_store;
mod other_pieces;
mod save;
mod table;

use punchboard_base::SIGNATURE;
use punchboard_base::diagnostic::Diagnostics;
use punchboard_base::outline::Shape;
use punchboard_base::piece::PieceId;
use punchboard_base::units::{Length, mm};
use punchboard_game::Make;

use self::image_store::ImageStore;
use self::save::{Book, Object, Save, Transform};
use super::faces;
use crate::job::Job;
use crate::output::{Sink, file_name};
use crate::report::Stop;

/// Sharp on a screen, and still forty poker cards to a sheet.
pub const DPI: u32 = 200;
const BOOK_SCALE: f64 = 2.0;
/// A rectangle is a card if its short side, and the ratio of its sides, lie between these.
const CARD_SIDE: std::ops::RangeInclusive<Length> = mm(30.0)..=mm(105.0);
const CARD_RATIO: std::ops::RangeInclusive<f64> = 1.15..=2.05;

/// The address of each picture is `base` and then its name.
pub fn export(
    job: &Job,
    base: &str,
    dpi: u32,
    sink: &dyn Sink,
    problems: &mut Diagnostics,
) -> Result<(), Stop> {
    let images = ImageStore::new(sink, base, dpi.into());
    let (mut piles, mut sheets) = (Vec::new(), 0);
    let make = |piece: &PieceId| &*job.game.item(*piece).make;
    for pieces in job.pieces.chunk_by(|a, b| a.component == b.component) {
        let mut designs = faces::designs(job, pieces);
        job.progress.expect(designs.len());
        let mut cards: Vec<_> = designs
            .extract_if(.., |design| is_card(make(&design.piece)))
            .collect();
        let size = |design: &faces::AlikeCopies| make(&design.piece).outline.size;
        cards.sort_by_key(|card| [size(card).w, size(card).h].map(|side| side.to_mm().to_bits()));
        for alike in cards.chunk_by(|a, b| size(a) == size(b)) {
            piles.push(vec![deck::deck(
                job,
                &images,
                alike,
                &mut sheets,
                problems,
            )?]);
        }
        piles.extend(other_pieces::piles(job, &images, &designs, problems)?);
    }
    piles.extend(rulebook(job, &images, problems)?.map(|book| vec![book]));
    let save = Save {
        note: SIGNATURE,
        save_name: &job.game.about.title,
        object_states: table::arrange(piles),
    };
    let name = format!("tts/{}.json", file_name(&job.game.about.id));
    Ok(sink.write(&name, |out| Ok(serde_json::to_writer_pretty(out, &save)?))?)
}

/// The rules as a book on the table, unless only some pieces were asked for.
fn rulebook(
    job: &Job,
    images: &ImageStore,
    problems: &mut Diagnostics,
) -> Result<Option<Object>, Stop> {
    let Some(rules) = job
        .options
        .is_whole_game()
        .then(|| job.rulebook(problems))
        .flatten()
    else {
        return Ok(None);
    };
    let mut pdf = Vec::new();
    rules
        .write(&mut pdf, None, problems)
        .map_err(|why| Stop::Usage(why.to_string()))?;
    Ok(Some(Object {
        name: "Custom_PDF",
        nickname: rules.info.title.clone(),
        transform: Transform::flat(BOOK_SCALE, false),
        custom_pdf: Some(Book {
            url: images.add_file("rules", "pdf", &pdf)?,
        }),
        footprint: rules.pages[0].size,
        ..Object::default()
    }))
}

pub fn is_card(make: &Make) -> bool {
    let size = make.outline.size;
    let (short, long) = (size.w.min(size.h), size.w.max(size.h));
    let Shape::Rect { radius } = make.outline.shape else {
        return false;
    };
    let is_square_card =
        radius > Length::ZERO && short >= mm(60.0) && long / short < *CARD_RATIO.start();
    make.net.is_none()
        && CARD_SIDE.contains(&short)
        && (CARD_RATIO.contains(&(long / short)) || is_square_card)
}

/// What every object for a piece has.
fn object(job: &Job, piece: PieceId, name: &'static str) -> Object {
    let (component, item) = (job.game.component(piece), job.game.item(piece));
    Object {
        name,
        nickname: if component.items.len() == 1 {
            component.name.clone()
        } else {
            item.label()
        },
        gm_notes: format!("{}/{}", component.id, item.id),
        footprint: item.make.outline.size,
        ..Object::default()
    }
}
