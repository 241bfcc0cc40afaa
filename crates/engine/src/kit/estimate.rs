//! What a print run takes in paper, ink and money.

use punchboard_base::diagnostic::{Diagnostic, Diagnostics};
use punchboard_base::parallel;
use punchboard_render::raster::{self, PixelGrid};
use punchboard_scene::page::Page;
use serde::Serialize;

use super::Kit;
use crate::draw::Painter;

/// Fine enough that lines and letters cover about their true share.
const DPI: f64 = 60.0;
/// Of a longer kit, so many pages are measured, evenly spread.
const MOST_MEASURED: usize = 101;
/// The share of a page that cartridges' stated yields are for.
const RATED_COVER: f64 = 0.05;

/// What the user pays, in any one currency.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Prices {
    /// For a sheet of paper.
    pub sheet: Option<f64>,
    /// For printing one side of a sheet.
    pub page: Option<f64>,
    /// For one ink on 5 % of a page.
    pub ink: Option<f64>,
}

#[derive(Serialize)]
pub struct Estimate {
    pub copies: u32,
    /// With a rulebook for each copy, as all the figures are.
    pub sheets: usize,
    /// The sides that have any ink on them.
    pub printed_pages: usize,
    /// The four inks added up, as a share of such a side.
    pub ink_cover: f64,
    pub cost: Option<Cost>,
}

#[derive(Serialize)]
pub struct Cost {
    pub paper: Option<f64>,
    pub printing: Option<f64>,
    pub ink: Option<f64>,
    pub total: f64,
    pub per_copy: f64,
}

impl Kit {
    /// The estimate for the kit, and for the pages of the `rules` once for each copy.
    pub fn estimate(
        &self,
        painter: &Painter,
        rules: &[Page],
        prices: Prices,
        problems: &mut Diagnostics,
    ) -> Result<Estimate, Diagnostic> {
        let (pages, copies) = (self.page_count(), self.print.copies as usize);
        // An odd step meets fronts and backs in turn.
        let step = pages.div_ceil(MOST_MEASURED) | 1;
        let measured = pages.div_ceil(step);
        let measure = |index: usize, problems: &mut Diagnostics| {
            let (page, weight) = match index.checked_sub(measured) {
                Some(index) => (rules[index].clone(), copies as f64),
                None => (
                    self.page(index * step, painter, problems),
                    pages as f64 / measured as f64,
                ),
            };
            Ok((ink_cover(&page, painter)?, weight))
        };
        let (mut ink, mut printed) = (0.0, 0.0);
        parallel::each(
            measured + rules.len(),
            problems,
            measure,
            |measured: Result<_, Diagnostic>| {
                let (cover, weight) = measured?;
                ink += cover * weight;
                printed += if cover > 0.0 { weight } else { 0.0 };
                Ok::<_, Diagnostic>(())
            },
        )?;
        let rules_sheets = rules
            .len()
            .div_ceil(if self.print.flip().is_some() { 2 } else { 1 });
        let (sheets, printed) = (self.sheet_count() + rules_sheets * copies, printed.round());
        let in_cents =
            |price: Option<f64>, amount: f64| Some((price? * amount * 100.0).round() / 100.0);
        let parts = [
            in_cents(prices.sheet, sheets as f64),
            in_cents(prices.page, printed),
            in_cents(prices.ink, ink / RATED_COVER),
        ];
        let total: f64 = parts.iter().flatten().sum();
        let cost = (prices != Prices::default()).then(|| Cost {
            paper: parts[0],
            printing: parts[1],
            ink: parts[2],
            total: (total * 100.0).round() / 100.0,
            per_copy: (total * 100.0 / copies as f64).round() / 100.0,
        });
        Ok(Estimate {
            copies: self.print.copies,
            sheets,
            printed_pages: printed as usize,
            ink_cover: (ink / printed.max(1.0) * 1000.0).round() / 1000.0,
            cost,
        })
    }
}

/// The four inks added up, as a share of the page, where black prints all that is grey in a colour.
fn ink_cover(page: &Page, painter: &Painter) -> Result<f64, Diagnostic> {
    let grid = PixelGrid::nearest(page.size.rect(), DPI);
    let mut pixmap = grid.render(&page.nodes, &painter.game.about.span)?;
    raster::put_on_white(&mut pixmap);
    let inks = pixmap
        .data()
        .as_chunks::<4>()
        .0
        .iter()
        .map(|&[red, green, blue, _]| {
            let colours = [red, green, blue].map(|light| u64::from(255 - light));
            colours.iter().sum::<u64>() - 2 * colours.iter().min().unwrap_or(&0)
        });
    Ok(inks.sum::<u64>() as f64 / 255.0 / f64::from(grid.width * grid.height))
}
