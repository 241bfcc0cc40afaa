//! Cards of one size as a deck, drawn on as many sheets as it takes.

use punchboard_base::diagnostic::{Diagnostic, Diagnostics};
use punchboard_base::outline::Shape;
use punchboard_base::piece::Side;
use punchboard_game::Component;
use punchboard_render::raster::PixelGrid;

use super::image_store::{Address, ImageStore, LARGEST};
use super::save::{CARD_HEIGHT, Object, Sheet, Transform, UNIT};
use crate::export::art::Art;
use crate::export::faces::AlikeCopies;
use crate::export::mosaic::Mosaic;
use crate::job::Job;

/// The fewest and the most columns and rows of a sheet.
const FEWEST: usize = 2;
const COLUMNS: usize = 10;
const ROWS: usize = 7;

/// `sheets` counts the game's sheets so far, since each needs a key of its own.
pub fn deck(
    job: &Job,
    images: &ImageStore,
    designs: &[AlikeCopies],
    sheets: &mut usize,
    problems: &mut Diagnostics,
) -> Result<Object, Diagnostic> {
    let (component, outline) = (
        job.game.component(designs[0].piece),
        &job.game.item(designs[0].piece).make.outline,
    );
    let cell = images.grid(outline.size.rect(), LARGEST / FEWEST as u32);
    let columns = COLUMNS.min((LARGEST / cell.width) as usize);
    let rows = ROWS.min((LARGEST / cell.height) as usize);
    let transform = Transform::flat(
        outline.size.h / UNIT / CARD_HEIGHT,
        component.hidden.is_some(),
    );
    let held = |piece, name| Object {
        transform,
        hands: true,
        hide_when_face_down: true,
        ..super::object(job, piece, name)
    };
    let (nickname, gm_notes) = (component.name.clone(), component.id.clone());
    let mut deck = Object {
        nickname,
        gm_notes,
        hands: false,
        ..held(designs[0].piece, "Deck")
    };
    for designs in designs.chunks(columns * rows) {
        let columns = columns.min(designs.len().div_ceil(FEWEST)).max(FEWEST);
        let layout = SheetGrid {
            images,
            component,
            cell,
            columns,
            rows: designs.len().div_ceil(columns).max(FEWEST),
        };
        let sheet = layout.sheet(job, designs, problems)?;
        *sheets += 1;
        for (slot, design) in designs.iter().enumerate() {
            let (id, custom_deck) = (*sheets * 100 + slot, [(*sheets, sheet.clone())].into());
            let card = Object {
                card_id: Some(id),
                custom_deck,
                sideways_card: job.game.item(design.piece).make.is_sideways(),
                ..held(design.piece, "Card")
            };
            deck.deck_ids.extend(std::iter::repeat_n(id, design.count));
            deck.contained_objects
                .extend(std::iter::repeat_n(card, design.count));
            job.progress.step()?;
        }
        deck.custom_deck.insert(*sheets, sheet);
    }
    // The table has no deck of one card.
    Ok(if deck.deck_ids.len() == 1 {
        deck.contained_objects.remove(0)
    } else {
        deck
    })
}

struct SheetGrid<'a> {
    images: &'a ImageStore<'a>,
    component: &'a Component,
    cell: PixelGrid,
    columns: usize,
    rows: usize,
}

impl SheetGrid<'_> {
    fn sheet(
        &self,
        job: &Job,
        designs: &[AlikeCopies],
        problems: &mut Diagnostics,
    ) -> Result<Sheet, Diagnostic> {
        let face_url = self.picture(job, designs, Side::Front, problems)?;
        let backs: Vec<_> = designs
            .iter()
            .map(|design| Art::plain(job, design.piece, Side::Back, problems))
            .collect();
        let unique_back = backs
            .iter()
            .any(|back| back.drawing.digest != backs[0].drawing.digest);
        Ok(Sheet {
            face_url,
            back_url: if unique_back {
                self.picture(job, designs, Side::Back, problems)
            } else {
                self.images.face(self.component, &backs[0], &self.cell)
            }?,
            num_width: self.columns,
            num_height: self.rows,
            back_is_hidden: true,
            unique_back,
            r#type: (backs[0].outline.shape == Shape::PLAIN).into(),
        })
    }

    fn picture(
        &self,
        job: &Job,
        designs: &[AlikeCopies],
        side: Side,
        problems: &mut Diagnostics,
    ) -> Address {
        let mut mosaic = Mosaic::new(&self.cell, self.columns, self.rows);
        mosaic.fill(designs.len(), problems, |cell, problems| {
            ImageStore::pixels(
                &Art::plain(job, designs[cell].piece, side, problems),
                &self.cell,
            )
        })?;
        self.images
            .add(self.component, mosaic.pixmap, self.cell.dpi)
    }
}
