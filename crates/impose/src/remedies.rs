//! Explains why a piece cannot be laid out, and finds settings with which it can.

use punchboard_base::limits;
use punchboard_base::piece::Seams;
use punchboard_base::units::{Size, mm};

use crate::batch::Batch;
use crate::cutout::Cutout;
use crate::print::{PAPERS, Print};
use crate::print_area::print_areas;
use crate::split::Splitting;
use crate::ways::Sides;

/// The message for a batch that does not fit. Each setting that it suggests has been tried.
pub fn explain_no_fit(batch: &Batch, print: &Print) -> String {
    let mut remedies = Vec::new();
    remedies.extend(other_paper(batch, print));
    remedies.extend(narrower_margin(batch, print));
    remedies.extend(other_flags(batch, print));
    if batch.geometry.seams != Seams::default() {
        remedies.push("`seams` that lie closer together".to_owned());
    }
    format!(
        "{} ({}) cannot be split to fit {} paper with a margin of {}; it would work with {}",
        batch.name,
        batch.geometry.outline.size,
        print.paper_name(),
        print.margin,
        remedies.join(", or ")
    )
}

fn fits(batch: &Batch, print: &Print) -> bool {
    print_areas(print)
        .is_ok_and(|areas| Cutout::of(batch, &areas, print, Splitting::Greedy).is_some())
}

/// The first named paper that works, or else a size that does.
fn other_paper(batch: &Batch, print: &Print) -> Option<String> {
    let works = |upright: Size| {
        let paper = if print.is_landscape() {
            upright.turned()
        } else {
            upright
        };
        fits(
            batch,
            &Print {
                paper,
                ..print.clone()
            },
        )
    };
    if let Some((name, _)) = PAPERS.iter().find(|(_, paper)| works(*paper)) {
        return Some(format!("`--paper {}`", name.to_lowercase()));
    }
    let Size { w, h } = (1..)
        .map(|step| {
            print
                .upright_paper()
                .rect()
                .grown(mm(5.0) * f64::from(step))
                .size()
        })
        .take_while(|paper| paper.h <= limits::SIDE)
        .find(|paper| works(*paper))?;
    Some(format!("`--paper {}x{}mm`", w.rounded_mm(), h.rounded_mm()))
}

/// The widest margin that works, in steps of half a millimetre.
fn narrower_margin(batch: &Batch, print: &Print) -> Option<String> {
    let margin = (0..=(print.margin.to_mm() * 2.0) as u32)
        .rev()
        .map(|halves| mm(f64::from(halves) / 2.0))
        .find(|&margin| {
            fits(
                batch,
                &Print {
                    margin,
                    ..print.clone()
                },
            )
        })?;
    Some(format!("`--margin {}mm`", margin.to_mm()))
}

fn other_flags(batch: &Batch, print: &Print) -> Vec<String> {
    type Change = fn(&mut Print);
    let changes: [(&str, Change); 3] = [
        ("`--sides long`", |print| print.sides = Sides::Long),
        ("no `--flaps`", |print| print.flaps = false),
        ("no `--registration`", |print| print.registration = false),
    ];
    let mut remedies = Vec::new();
    for (flag, change) in changes {
        let mut changed = print.clone();
        change(&mut changed);
        if fits(batch, &changed) {
            remedies.push(flag.to_owned());
        }
    }
    remedies
}
