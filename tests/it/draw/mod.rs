//! What a template comes to in the written PDF.

mod bound_templates;
mod css;
mod fidelity;
mod flows;
mod icon_sheets;
mod ink;
mod not_drawn;
mod page;
mod pictures;
mod preflight;
mod text;

use crate::support::{self, Pdf, Picture, WorkFolder, svg};

const PER_MM: f64 = 10.0;

/// A game of one 60 x 40 mm card with this drawing and these fields, and the font `Blocks`.
fn card(body: &str, fields: &str) -> WorkFolder {
    let tables = format!(
        "[components.card]\nsize = ['60mm', '40mm']\ntemplate = 'card.svg'\n[[components.card.items]]\nid = 'one'\n{fields}"
    );
    let work = WorkFolder::game(&tables, &[("card.svg", &svg(60.0, 40.0, body))]);
    work.write("fonts/Blocks.otf", include_bytes!("../../fonts/Blocks.otf"));
    work
}

/// A kit, and its first piece as it is cut from the sheet.
struct Printed {
    pdf: Pdf,
    page: usize,
    piece: Picture,
}

impl Printed {
    fn of(work: &WorkFolder, args: &str) -> Self {
        let (pdf, placements) = work.build(&format!("--paper 100x100mm {args}"));
        let page = support::page(&placements[0]);
        Self {
            piece: pdf.render(page, PER_MM).cut(&placements[0]),
            pdf,
            page,
        }
    }

    /// The runs of text on the sheet whose characters are all among `letters`.
    fn runs_of(&self, letters: &str) -> Vec<String> {
        self.pdf
            .runs(self.page)
            .into_iter()
            .filter(|run| run.chars().all(|c| letters.contains(c)))
            .collect()
    }

    /// The left, top, right and bottom of all that is red.
    fn red(&self) -> [f64; 4] {
        self.piece
            .extent(|[red, green, _]| red > 200 && green < 128)
            .expect("something is red")
    }
}

#[track_caller]
fn assert_near<const N: usize>(found: [f64; N], expected: [f64; N]) {
    support::assert_near(&found, &expected, 0.16);
}
