//! `export --to shop`: one PDF/X for each component, and a specification to get a quote with.

mod flatten;
mod punchboards;
mod specification;

use std::io::{self, Write};

use punchboard_base::diagnostic::{Diagnostic, Diagnostics};
use punchboard_base::piece::{PieceId, Side};
use punchboard_base::units::{Length, Point};
use punchboard_game::Component;
use punchboard_render::pdf::press::{
    Date, DieLine, FormStore, Inks, Press, PressPage, PressProfile, Standard,
};
use punchboard_scene::geometry;
use punchboard_scene::node::Node;
use punchboard_scene::page::Page;

use self::flatten::Flattener;
use self::punchboards::Punchboards;
use super::art::Art;
use super::names::FileNames;
use super::once::Once;
use super::preset::{Preset, Shop};
use crate::bleed::Border;
use crate::job::Job;
use crate::output::Sink;
use crate::report::Stop;
use crate::rulebook::Rulebook;

/// An eighth of an inch, which is also more than the usual 3 mm.
const RULES_BLEED: Length = Length::inches(0.125);
/// How cuts and folds show on a proof: in magenta and in cyan.
const DIE_SHOWN: [f32; 4] = [0.0, 1.0, 0.0, 0.0];
const FOLD_SHOWN: [f32; 4] = [1.0, 0.0, 0.0, 0.0];

/// Writes the files for a shop, with one set of choices.
pub struct ShopExporter {
    preset: Preset,
    shop: Shop,
    press: Press,
    flattener: Flattener,
}

/// The pieces of one component, which make one file.
struct ComponentFile<'g> {
    component: &'g Component,
    pieces: &'g [PieceId],
    /// The pages that each piece gets, in order.
    sides: Vec<Side>,
    name: String,
}

impl ShopExporter {
    /// The error says why the profile does not suit the preset.
    pub fn new(
        preset: Preset,
        shop: Shop,
        profile: PressProfile,
        dpi: u32,
        date: Date,
    ) -> Result<Self, String> {
        if shop.standard == Standard::X1a && profile.version() > 2 {
            let (standard, version) = (shop.standard.name(), profile.version());
            return Err(format!(
                "{standard} takes a profile of ICC version 2, and this one is of version {version}"
            ));
        }
        let (limit, overprint_black) = (shop.ink_limit, shop.overprint_black);
        let inks = Inks {
            profile,
            limit,
            rich_black: shop.rich_black(),
            overprint_black,
        };
        let press = Press {
            standard: shop.standard,
            inks: inks.into(),
            date,
        };
        let flattener = Flattener::new(shop.standard, dpi.into(), press.inks.clone());
        Ok(Self {
            preset,
            shop,
            press,
            flattener,
        })
    }

    pub fn export(
        &self,
        job: &Job,
        sink: &dyn Sink,
        problems: &mut Diagnostics,
    ) -> Result<(), Stop> {
        self.preset.review(job, problems);
        let names = FileNames::new(&job.game);
        let boards = self
            .shop
            .punchboard
            .as_ref()
            .map(|board| Punchboards::plan(self, board, job));
        let in_preset = |why| {
            Stop::Usage(format!(
                "[shop.punchboard] of the preset {}: {why}",
                self.preset.name
            ))
        };
        let boards = boards.transpose().map_err(in_preset)?.flatten();
        let ganged = boards.as_ref().map_or(&[][..], |boards| &boards.pieces);
        let components = job.pieces.chunk_by(|a, b| a.component == b.component);
        let components = components.filter(|pieces| ganged.binary_search(&pieces[0]).is_err());
        let files: Vec<_> = components
            .map(|pieces| self.component_file(job, &names, pieces))
            .collect();
        job.progress
            .expect(files.iter().map(ComponentFile::page_count).sum());
        for file in &files {
            sink.write(&format!("shop/{}", file.name), |out| {
                self.write(out, job, file, problems)
            })?;
        }
        // No component's name ends in `~`, unless it is that of a device.
        let name = |stem: &str| {
            let is_taken = job
                .game
                .components
                .iter()
                .any(|component| component.id.eq_ignore_ascii_case(stem));
            format!("{stem}{}.pdf", if is_taken { "~" } else { "" })
        };
        if let Some(rules) = job
            .options
            .is_whole_game()
            .then(|| job.rulebook(problems))
            .flatten()
        {
            sink.write(&format!("shop/{}", name("rules")), |out| {
                self.write_rules(out, job, rules, problems)
            })?;
        }
        let boards = boards.as_ref().map(|boards| (boards, name("punchboards")));
        if let Some((boards, file)) = &boards {
            job.progress.expect(boards.page_count());
            sink.write(&format!("shop/{file}"), |out| {
                boards.write(out, self, job, problems)
            })?;
        }
        Ok(
            sink.write(&format!("shop/{}", name("specification")), |out| {
                specification::write(out, self, job, &files, boards)
            })?,
        )
    }

    /// Single pages in reading order, which the shop imposes itself.
    fn write_rules(
        &self,
        out: &mut dyn Write,
        job: &Job,
        rules: &Rulebook,
        problems: &mut Diagnostics,
    ) -> io::Result<()> {
        let page = |index: usize, forms: &FormStore, _: &mut Diagnostics| {
            let Page { size, nodes } = &rules.pages[index];
            let nodes =
                self.flattener
                    .flatten(nodes, size.rect().grown(RULES_BLEED), &job.game.about.span);
            Ok(PressPage {
                trim: *size,
                bleed: RULES_BLEED,
                art: forms.add(&nodes.map_err(io::Error::other)?),
                die_lines: Vec::new(),
            })
        };
        self.press
            .write(out, &rules.info.title, rules.pages.len(), page, problems)
    }

    fn component_file<'g>(
        &self,
        job: &'g Job,
        names: &FileNames,
        pieces: &'g [PieceId],
    ) -> ComponentFile<'g> {
        ComponentFile {
            component: job.game.component(pieces[0]),
            pieces,
            sides: self.sides(job, pieces),
            name: format!("{}.pdf", names.component(pieces[0])),
        }
    }

    /// The sides that get pages in a file of these pieces, in order.
    fn sides(&self, job: &Job, pieces: &[PieceId]) -> Vec<Side> {
        let has_back = |piece: &PieceId| job.game.item(*piece).make.back.is_some();
        match self.shop.first {
            _ if !self.shop.blank_backs && !pieces.iter().any(has_back) => vec![Side::Front],
            Side::Front => vec![Side::Front, Side::Back],
            Side::Back => vec![Side::Back, Side::Front],
        }
    }

    fn write(
        &self,
        out: &mut dyn Write,
        job: &Job,
        file: &ComponentFile,
        problems: &mut Diagnostics,
    ) -> io::Result<()> {
        let prepared = Once::with_room(usize::MAX);
        let page = |index: usize, forms: &FormStore, problems: &mut Diagnostics| {
            let (piece, side) = (
                file.pieces[index / file.sides.len()],
                file.sides[index % file.sides.len()],
            );
            let art = Art::for_vendor(job, &self.preset, piece, side, problems);
            let prepare = || {
                self.prepare(&art)
                    .map(|(nodes, is_extended)| (forms.add(&nodes), is_extended))
            };
            let prepared = prepared.get(art.digest(), prepare);
            let (form, is_extended) = problems.ok(prepared).unwrap_or_default();
            problems.extend(is_extended.then(|| art.short_of_bleed(job, piece)));
            job.progress.step().map_err(io::Error::other)?;
            Ok(PressPage {
                trim: art.outline.size,
                bleed: art.bleed,
                art: form,
                die_lines: self.die_lines(job, piece, side, &art),
            })
        };
        let title = format!("{}: {}", job.game.about.title, file.component.name);
        self.press
            .write(out, &title, file.page_count(), page, problems)
    }

    /// A face as the press takes it, and whether its edge was extended.
    fn prepare(&self, art: &Art) -> Result<(Vec<Node>, bool), Diagnostic> {
        let border = match art.fills_page() {
            true => None,
            false => Border::of(
                &art.drawing.nodes,
                &art.bleed_area(),
                self.flattener.dpi,
                &art.span,
            )?,
        };
        let extended = border.map(|border| border.around(art.drawing.nodes.clone()));
        let nodes = self.flattener.flatten(
            extended.as_ref().unwrap_or(&art.drawing.nodes),
            art.page(),
            &art.span,
        )?;
        Ok((nodes, extended.is_some()))
    }

    /// The cuts and the folds, as seen from that side.
    fn die_lines(&self, job: &Job, piece: PieceId, side: Side, art: &Art) -> Vec<DieLine> {
        let (net, width) = (job.game.item(piece).make.net.as_ref(), art.outline.size.w);
        let seen = |p: Point| {
            if side == Side::Back {
                Point::new(width - p.x, p.y)
            } else {
                p
            }
        };
        let lines = |lines: &[[Point; 2]]| geometry::lines(lines.iter().map(|line| line.map(seen)));
        let die_lines = [
            (
                &self.shop.die_line,
                DIE_SHOWN,
                Some(geometry::outline(&art.outline, Length::ZERO)),
            ),
            (
                &self.shop.die_line,
                DIE_SHOWN,
                net.and_then(|net| lines(&net.slits)),
            ),
            (
                &self.shop.fold_line,
                FOLD_SHOWN,
                net.and_then(|net| lines(&net.folds)),
            ),
        ];
        die_lines
            .into_iter()
            .filter_map(|(name, shown, path)| {
                Some(DieLine {
                    name: name.clone()?,
                    shown,
                    path: path?,
                })
            })
            .collect()
    }
}

impl ComponentFile<'_> {
    fn page_count(&self) -> usize {
        self.pieces.len() * self.sides.len()
    }
}
