//! A two-sided sheet that measures how a printer stretches its pages, and shifts and turns its backs.
//!
//! The back has three straight lines. Behind each, the front has a staircase of dashes about a quarter
//! of a millimetre apart, each labelled with the value that is right if the line runs through that
//! dash.

use std::sync::Arc;

use punchboard_base::diagnostic::Diagnostics;
use punchboard_base::files::{Bundle, GAME_FILE, Memory, Source};
use punchboard_base::piece::Side;
use punchboard_base::units::{Length, Point, Rect, Rotation, Size, mm};
use punchboard_game::{Edition, Game};
use punchboard_impose::{Flip, Print};
use punchboard_layout::block::Block;
use punchboard_layout::text::Align;
use punchboard_render::pdf;
use punchboard_scene::node::{BLACK, Node};
use punchboard_scene::page::{Info, Page};
use punchboard_scene::shapes::{at, lines};
use punchboard_scene::{geometry, shapes};

use super::canvas::Canvas;
use super::{corrected, duplex, ruler};
use crate::draw::Painter;
use crate::typography::Typography;
use crate::words::{Calibration, Words, fill};

/// The sheet is set in the default theme, which is that of a game with nothing in it.
const BLANK_GAME: &[u8] = b"format = 1\n[game]\nid = \"calibration\"\n";
const STEP: Length = mm(0.25);
/// How many dashes lie on each side of a scale's middle one.
const STEPS: i32 = 20;
/// The same for the scale of skew, whose steps are in degrees.
const SKEW_STEP: f64 = 0.2;
const SKEW_STEPS: i32 = 5;
const THIN: Length = mm(0.15);

/// The printer test for some settings.
pub struct TestSheet<'p> {
    print: &'p Print,
    flip: Flip,
    bundle: Arc<Bundle>,
    language: &'p str,
    words: Calibration,
    canvas: Canvas,
}

impl<'p> TestSheet<'p> {
    pub fn new(print: &'p Print, language: &'p str, bundle: Arc<Bundle>) -> Result<Self, String> {
        let flip = print
            .flip()
            .ok_or("only two-sided printing needs measuring; use `--sides long` or `short`")?;
        let words = Words::of(&bundle, language).calibration;
        Ok(Self {
            print,
            flip,
            language,
            words,
            bundle,
            canvas: Canvas::new(print),
        })
    }

    /// Writes its two pages as a PDF.
    pub fn write(&self, out: &mut dyn std::io::Write) -> std::io::Result<()> {
        let problems = &mut Diagnostics::default();
        let files = Memory::from_iter([(GAME_FILE, BLANK_GAME)]);
        let source = Source::new(Arc::new(files), GAME_FILE, self.bundle.clone());
        let game = Game::load(&source, &Edition::default(), problems)
            .expect("the blank game is well formed");
        let painter = Painter::new(game.into(), problems);
        let page = |index, _: &mut Diagnostics| {
            let typography = Typography::new(&painter);
            let nodes = if index == 0 {
                corrected(self.front(&typography), Side::Front, self.print)
            } else {
                corrected(self.back(&typography), Side::Back, self.print)
            };
            Ok(Page {
                size: self.print.paper,
                nodes,
            })
        };
        let (title, language) = (self.words.title.clone(), self.language.to_owned());
        pdf::write(
            out,
            &Info {
                title,
                language,
                duplex: duplex(self.print.sides),
                ..Default::default()
            },
            2,
            page,
            problems,
        )
    }

    /// The lines along which X, Y and the skew are read. The first two lie near the middle, where a
    /// stretch or a skew matters least.
    fn axes(&self) -> [Rect; 3] {
        let (size, middle) = (self.canvas.size, self.canvas.size.rect().centre());
        [
            Rect::new(middle.x, mm(8.0), Length::ZERO, middle.y - mm(14.0)),
            Rect::new(
                mm(12.0),
                middle.y + mm(12.0),
                size.w - mm(16.0),
                Length::ZERO,
            ),
            Rect::new(size.w - mm(58.0), mm(98.0), mm(55.0), Length::ZERO),
        ]
    }

    fn targets(&self) -> [Point; 4] {
        let area = self.canvas.size.rect().grown(mm(-4.0));
        [
            (area.x, area.y),
            (area.right(), area.y),
            (area.x, area.bottom()),
            (area.right(), area.bottom()),
        ]
        .map(|(x, y)| Point::new(x, y))
    }

    fn front(&self, typography: &Typography) -> Vec<Node> {
        let (mut page, [across, down, skew]) = (self.rulers(typography), self.axes());
        let offset = self.print.back_offset;
        page.nodes.push(
            self.staircase(typography, &self.offset_steps(offset.x), across.h)
                .around(across.centre(), Rotation::R0),
        );
        page.nodes.push(
            self.staircase(typography, &self.offset_steps(offset.y), down.w)
                .around(down.centre(), Rotation::R270),
        );
        page.nodes.push(
            self.staircase(typography, &self.skew_steps(skew), skew.w)
                .around(skew.centre(), Rotation::R270),
        );
        page.put(self.scale_table(typography), at(16.0, 14.0));
        for (name, place) in [
            ("S", Point::new(skew.x - mm(4.0), skew.y)),
            ("X", Point::new(across.x, mm(3.0))),
            ("Y", Point::new(mm(5.0), down.y)),
        ] {
            page.nodes.push(
                typography
                    .line(name, &typography.display(7.0), mm(20.0))
                    .around(place, Rotation::R0),
            );
        }
        let rings = self.targets().into_iter().flat_map(|centre| {
            [1.0, 2.0].map(|radius| shapes::disc(centre, mm(radius) / self.canvas.scale))
        });
        page.nodes
            .extend(rings.map(|ring| shapes::outlined(ring, BLACK, THIN)));
        page.put(
            self.instructions(typography),
            Point::new(Length::ZERO, down.y + mm(19.0)),
        );
        self.canvas.place(page)
    }

    fn back(&self, typography: &Typography) -> Vec<Node> {
        let mut page = self.rulers(typography);
        let axes = self
            .axes()
            .map(|axis| self.flip.behind(axis, self.canvas.size));
        let axes = axes.map(|axis| [axis.corner(), Point::new(axis.right(), axis.bottom())]);
        let crosses = self.targets().into_iter().flat_map(|Point { x, y }| {
            let arm = mm(3.5);
            [
                [Point::new(x - arm, y), Point::new(x + arm, y)],
                [Point::new(x, y - arm), Point::new(x, y + arm)],
            ]
        });
        page.nodes.extend(lines(
            crosses.chain(axes),
            BLACK,
            mm(0.2) / self.canvas.scale,
        ));
        page.put(
            typography.line(&self.words.back, &typography.muted(3.2), mm(70.0)),
            at(12.0, 2.0),
        );
        vec![Node::moved(
            geometry::shift(self.print.back_offset),
            self.canvas.place(page),
        )]
    }

    /// The centimetres of the level ruler and of the upright one.
    fn ruler_lengths(&self) -> [usize; 2] {
        [160.0, 104.0].map(|room| ((room * self.canvas.scale / 10.0) as usize).clamp(1, 15))
    }

    /// For each length that a ruler may be found to have, the scale that makes it true.
    fn scale_table(&self, typography: &Typography) -> Block {
        let width = mm(27.0);
        let column = |((name, centimetres), current): ((&str, usize), f64)| {
            let stated = centimetres as f64 * 10.0;
            let rows = (-8..=8).map(|quarters| {
                let measured = stated + f64::from(quarters) / 4.0;
                let style = if quarters == 0 {
                    typography.bold(2.7)
                } else {
                    typography.plain(2.7)
                };
                let row = format!(
                    "{measured:.2} mm: {:.2}%",
                    current * stated / measured * 100.0
                );
                typography.line(&row, &style, width)
            });
            typography
                .line(name, &typography.display(7.0), width)
                .above(mm(0.5), Block::column(mm(0.7), rows))
        };
        let columns = ["W", "H"]
            .into_iter()
            .zip(self.ruler_lengths())
            .zip(self.print.scale)
            .map(column);
        let help = [(&*self.words.measured, &typography.muted(2.7))];
        typography
            .paragraph(&help, width * 2.0 + mm(4.0), Align::Start)
            .above(mm(1.0), Block::row(mm(4.0), columns))
    }

    /// An otherwise empty page with a true ruler each way.
    fn rulers(&self, typography: &Typography) -> Block {
        let Canvas { size, scale, .. } = self.canvas;
        let [level, upright] = self
            .ruler_lengths()
            .map(|centimetres| ruler::large(centimetres, typography).scaled(1.0 / scale));
        let (level_at, upright_at) = (size.h - level.size.h / 2.0, upright.size.h / 2.0);
        let level = level.around(Point::new(size.w / 2.0, level_at), Rotation::R0);
        Block::new(
            size,
            vec![
                level,
                upright.around(Point::new(upright_at, mm(66.0)), Rotation::R270),
            ],
        )
    }

    /// How far each dash lies from the middle one, and its offset, on a sheet that is printed with
    /// the `current` one.
    ///
    /// Seen from the front, a back that lies too far right (or, once this is turned, too high)
    /// needs more offset after a sideways flip, and less after the other.
    fn offset_steps(&self, current: Length) -> Vec<(Length, f64)> {
        let sign = if self.flip == Flip::Sideways {
            1.0
        } else {
            -1.0
        };
        let changes = (-STEPS..=STEPS).map(|step| STEP * step.into());
        changes
            .map(|change| (change * sign, (current + change).rounded_mm()))
            .collect()
    }

    /// The same for the skew, along a line to the right of the page's middle.
    ///
    /// Either flip mirrors the back, so one that is turned clockwise on its own side lies too high
    /// there when it is seen from the front.
    fn skew_steps(&self, line: Rect) -> Vec<(Length, f64)> {
        let pitch = line.w / f64::from(SKEW_STEPS * 2 + 1);
        let dash = |step: i32| {
            let lever = (line.centre().x + pitch * step.into() - self.canvas.size.w / 2.0)
                * self.canvas.scale;
            let change = SKEW_STEP * f64::from(step);
            (
                lever * -change.to_radians().sin(),
                self.print.back_skew + change,
            )
        };
        (-SKEW_STEPS..=SKEW_STEPS).map(dash).collect()
    }

    /// An upright staircase about its block's middle line.
    fn staircase(&self, typography: &Typography, steps: &[(Length, f64)], length: Length) -> Block {
        let pitch = length / steps.len() as f64;
        let mut scale = Block::new(Size::new(Length::ZERO, length), vec![]);
        let mut dashes = Vec::new();
        for (step, (distance, value)) in steps.iter().enumerate() {
            let (x, top) = (*distance / self.canvas.scale, pitch * step as f64);
            dashes.push([
                Point::new(x, top + pitch * 0.08),
                Point::new(x, top + pitch * 0.92),
            ]);
            let style = if step.abs_diff(steps.len() / 2) % 4 == 0 {
                typography.bold(2.5)
            } else {
                typography.plain(2.5)
            };
            let label = typography.line(&format!("{:+.2}", value + 0.0), &style, mm(20.0));
            scale
                .nodes
                .push(label.around(Point::new(x + mm(5.5), top + pitch / 2.0), Rotation::R0));
        }
        scale
            .nodes
            .extend(lines(dashes, BLACK, THIN / self.canvas.scale));
        scale
    }

    fn instructions(&self, typography: &Typography) -> Block {
        let (words, print, width) = (&self.words, self.print, self.canvas.size.w);
        let (sides, edge) = if self.flip == Flip::Sideways {
            ("long", &words.long)
        } else {
            ("short", &words.short)
        };
        let offset = format!(
            "{}mm,{}mm",
            print.back_offset.x.rounded_mm(),
            print.back_offset.y.rounded_mm()
        );
        let mut settings = fill(
            &words.settings,
            &[
                ("paper", &print.paper_name()),
                ("sides", &sides),
                ("offset", &offset),
            ],
        );
        let corrections = print.flags().into_iter();
        for flag in corrections
            .filter(|flag| flag.starts_with("--back-skew") || flag.starts_with("--scale"))
        {
            settings += &format!(" · {flag}");
        }
        let mut block = typography.heading(&words.title, 7.0, &[&settings], width);
        for (step, number) in words.steps.iter().zip(1..) {
            let step = typography.paragraph(
                &[(&fill(step, &[("edge", edge)]), &typography.plain(3.2))],
                width - mm(7.0),
                Align::Start,
            );
            block = block.above(
                mm(1.6),
                typography.badge(number, mm(2.2)).beside(mm(2.6), step),
            );
        }

        let paper = print.paper_name().to_lowercase().replace(' ', "");
        let paper = if print.paper == Print::default().paper {
            String::new()
        } else {
            format!(" --paper {paper}")
        };
        let flags =
            format!("{paper} --sides {sides} --back-offset Xmm,Ymm --back-skew S --scale W%,H%");
        let commands = format!(
            "punchboard calibrate{flags} --save home\n\
             punchboard build GAME --printer home"
        );
        let commands = typography.paragraph(
            &[(&commands, &typography.bold(3.2))],
            width - mm(14.0),
            Align::Start,
        );
        let size = Size::new(width, commands.size.h + mm(4.0));
        let panel = typography.panel(commands, size);
        block.above(mm(2.0), panel).above(
            mm(2.5),
            typography.paragraph(
                &[(&words.corners, &typography.muted(3.0))],
                width,
                Align::Start,
            ),
        )
    }
}
