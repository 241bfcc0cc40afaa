//! Says where every face lies.

use std::io::{self, Write};

use punchboard_base::SIGNATURE;
use punchboard_base::piece::{PieceId, Side};
use punchboard_base::units::Length;
use punchboard_impose::{Part, Slot};
use serde::Serialize;

use super::Kit;
use crate::json_lines;

const FORMAT: u32 = 2;

/// One row of the manifest.
#[derive(Serialize)]
struct Placement<'g> {
    /// The file that holds the page, unless it is the kit's first.
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    /// From 1, within its file.
    page: usize,
    component: &'g str,
    item: &'g str,
    copy: u32,
    /// From 1, if there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    set: Option<u32>,
    side: Side,
    x_mm: f64,
    y_mm: f64,
    w_mm: f64,
    h_mm: f64,
    rotation: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    part: Option<[usize; 2]>,
    /// The area that a part shows, on its side of the piece as that side is seen.
    #[serde(skip_serializing_if = "Option::is_none")]
    source_mm: Option<[f64; 4]>,
}

impl Kit {
    /// The piece that each face on a page belongs to.
    pub fn pieces_on(&self, page: usize) -> impl Iterator<Item = PieceId> + use<> {
        self.faces(page).into_iter().map(|(piece, ..)| piece)
    }

    /// The manifest's rows for one page, counted from 0.
    fn placements_on<'k>(
        &'k self,
        page: usize,
        name: &'k str,
    ) -> impl Iterator<Item = Placement<'k>> {
        let (game, (file, number)) = (&*self.game, self.order.locate(page));
        self.numbered_faces(page).into_iter().map(
            move |(
                piece,
                side,
                Slot {
                    cutout,
                    source,
                    area,
                    rotation,
                    ..
                },
            )| {
                Placement {
                    file: file.is_one_sided_part.then(|| file.name(name)),
                    page: number,
                    component: &game.component(piece).id,
                    item: &game.item(piece).id,
                    copy: piece.copy,
                    set: (self.print.copies > 1)
                        .then(|| piece.copy.div_ceil(game.item(piece).count)),
                    side,
                    x_mm: area.x.rounded_mm(),
                    y_mm: area.y.rounded_mm(),
                    w_mm: area.w.rounded_mm(),
                    h_mm: area.h.rounded_mm(),
                    rotation: rotation.degrees(),
                    part: cutout.part.as_ref().map(Part::number),
                    source_mm: cutout
                        .part
                        .as_ref()
                        .map(|_| [source.x, source.y, source.w, source.h].map(Length::rounded_mm)),
                }
            },
        )
    }

    /// Writes `manifest.json`, one placement to a line, and then the keys that `rest` writes.
    /// `name` is that of the kit's first file.
    pub fn write_manifest(
        &self,
        out: &mut dyn Write,
        name: &str,
        rest: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let head = [
            ("format", FORMAT.into()),
            ("generator", SIGNATURE.into()),
            ("game", self.game.about.id.as_str().into()),
            (
                "paper_mm",
                [self.print.paper.w, self.print.paper.h]
                    .map(Length::rounded_mm)
                    .into(),
            ),
            ("pages", self.page_count().into()),
            ("sheets", self.sheet_count().into()),
            ("print", serde_json::to_value(&self.print)?),
        ];
        writeln!(out, "{{")?;
        head.iter()
            .try_for_each(|(key, value)| writeln!(out, "  \"{key}\": {value},"))?;
        write!(out, "  \"placements\": [")?;
        json_lines::write(out, self.page_count(), |page, lines| {
            self.placements_on(page, name)
                .try_for_each(|placement| serde_json::to_writer(lines.start(), &placement))
        })?;
        writeln!(out, "\n  ],")?;
        rest(out)?;
        writeln!(out, "\n}}")
    }
}
