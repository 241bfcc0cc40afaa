//! Writes each sheet's cuts and folds for a cutting machine, as SVG and DXF in true millimetres.

use std::io::{self, Write};

use punchboard_base::SIGNATURE;
use punchboard_base::diagnostic::Diagnostic;
use punchboard_base::units::{Length, Point, Rect, Size};
use punchboard_base::xml::SVG_NAMESPACE;
use punchboard_impose::{Cut, Toolpath};

use crate::kit::Kit;
use crate::output::Sink;

/// One kind of line.
struct Layer<'p> {
    name: &'static str,
    svg_colour: &'static str,
    dxf_colour: u8,
    lines: &'p [Cut],
}

/// The page's edge. Cutting software centres or fits what it imports, and the frame makes that the
/// whole page, so that the cuts stay where the print is.
fn frame(paper: Size) -> [Cut; 1] {
    [Cut::Polygon(paper.rect().corners().into())]
}

/// Folds come before cuts, because paper is scored while it still holds together.
fn layers<'p>(path: &'p Toolpath, frame: &'p [Cut]) -> [Layer<'p>; 3] {
    [
        Layer {
            name: "frame",
            svg_colour: "#00c000",
            dxf_colour: 3,
            lines: frame,
        },
        Layer {
            name: "fold",
            svg_colour: "#0000ff",
            dxf_colour: 5,
            lines: &path.folds,
        },
        Layer {
            name: "cut",
            svg_colour: "#ff0000",
            dxf_colour: 1,
            lines: &path.cuts,
        },
    ]
}

/// Writes `cut/<page>.svg` and `.dxf` for every page that has fronts on it.
pub fn export(kit: &Kit, paper: Size, sink: &dyn Sink) -> Result<(), Diagnostic> {
    let frame = frame(paper);
    for (number, path) in
        (0..kit.page_count()).filter_map(|page| Some((kit.page_name(page), kit.toolpath(page)?)))
    {
        let layers = layers(&path, &frame);
        sink.write(&format!("cut/{number}.svg"), |out| {
            svg(out, &layers, paper.rect())
        })?;
        sink.write(&format!("cut/{number}.dxf"), |out| dxf(out, &layers, paper))?;
    }
    Ok(())
}

/// One sheet's folds and cuts without a frame, in an SVG that shows only `area`.
pub fn write_cropped(out: &mut dyn Write, path: &Toolpath, area: Rect) -> io::Result<()> {
    svg(out, &layers(path, &[])[1..], area)
}

/// The point of a circle that lies so many right angles clockwise of its right.
fn on_circle(centre: Point, radius: Length, quarters: u8) -> Point {
    let (x, y) = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)][usize::from(quarters % 4)];
    Point::new(centre.x + radius * x, centre.y + radius * y)
}

fn svg(out: &mut dyn Write, layers: &[Layer], area: Rect) -> io::Result<()> {
    let [x, y, w, h] = [area.x, area.y, area.w, area.h].map(Length::rounded_mm);
    writeln!(
        out,
        r#"<svg xmlns="{SVG_NAMESPACE}" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" width="{w}mm" height="{h}mm" viewBox="{x} {y} {w} {h}">"#
    )?;
    writeln!(out, "<!-- {SIGNATURE} -->")?;
    let pair = |point: &Point| format!("{} {}", point.x.rounded_mm(), point.y.rounded_mm());
    for Layer {
        name,
        svg_colour,
        lines,
        ..
    } in layers
    {
        writeln!(
            out,
            r#"<g id="{name}" inkscape:groupmode="layer" inkscape:label="{name}" fill="none" stroke="{svg_colour}" stroke-width="0.1">"#
        )?;
        for line in *lines {
            match *line {
                Cut::Line([from, to]) => {
                    writeln!(out, r#"  <path d="M {} L {}"/>"#, pair(&from), pair(&to))
                }
                Cut::Polygon(ref corners) => {
                    let corners: Vec<_> = corners.iter().map(pair).collect();
                    writeln!(out, r#"  <path d="M {} Z"/>"#, corners.join(" L "))
                }
                Cut::Circle { centre, radius } => {
                    let [x, y, r] = [centre.x, centre.y, radius].map(Length::rounded_mm);
                    writeln!(out, r#"  <circle cx="{x}" cy="{y}" r="{r}"/>"#)
                }
                Cut::Corner {
                    centre,
                    radius,
                    start,
                } => {
                    let [from, to] =
                        [start, start + 1].map(|turn| pair(&on_circle(centre, radius, turn)));
                    writeln!(
                        out,
                        r#"  <path d="M {from} A {r} {r} 0 0 1 {to}"/>"#,
                        r = radius.rounded_mm()
                    )
                }
            }?;
        }
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</svg>")
}

/// Release 12 of DXF, which every cutter's software reads. Its y runs up from the paper's bottom
/// edge.
struct Dxf<'o> {
    out: &'o mut dyn Write,
    paper: Size,
}

impl Dxf<'_> {
    fn tags(&mut self, tags: &[(u16, &dyn std::fmt::Display)]) -> io::Result<()> {
        tags.iter()
            .try_for_each(|(code, value)| writeln!(self.out, "{code:>3}\n{value}"))
    }

    fn point(&mut self, code: u16, point: Point) -> io::Result<()> {
        self.tags(&[
            (code, &point.x.rounded_mm()),
            (code + 10, &(self.paper.h - point.y).rounded_mm()),
        ])
    }

    fn start(&mut self, kind: &str, layer: &str, first: Point) -> io::Result<()> {
        self.tags(&[(0, &kind), (8, &layer)])?;
        self.point(10, first)
    }

    fn entity(&mut self, line: &Cut, layer: &str) -> io::Result<()> {
        match *line {
            Cut::Line([from, to]) => {
                self.start("LINE", layer, from)?;
                self.point(11, to)
            }
            Cut::Polygon(ref corners) => {
                self.tags(&[
                    (0, &"POLYLINE"),
                    (8, &layer),
                    (66, &1),
                    (10, &0),
                    (20, &0),
                    (30, &0),
                    (70, &1),
                ])?;
                corners
                    .iter()
                    .try_for_each(|corner| self.start("VERTEX", layer, *corner))?;
                self.tags(&[(0, &"SEQEND"), (8, &layer)])
            }
            Cut::Circle { centre, radius } => {
                self.start("CIRCLE", layer, centre)?;
                self.tags(&[(40, &radius.rounded_mm())])
            }
            Cut::Corner {
                centre,
                radius,
                start,
            } => {
                let anticlockwise = u32::from(3 - start) * 90;
                self.start("ARC", layer, centre)?;
                self.tags(&[
                    (40, &radius.rounded_mm()),
                    (50, &anticlockwise),
                    (51, &(anticlockwise + 90)),
                ])
            }
        }
    }
}

fn dxf(out: &mut dyn Write, layers: &[Layer], paper: Size) -> io::Result<()> {
    const MILLIMETRES: u8 = 4;
    let mut dxf = Dxf { out, paper };
    dxf.tags(&[
        (999, &SIGNATURE),
        (0, &"SECTION"),
        (2, &"HEADER"),
        (9, &"$ACADVER"),
        (1, &"AC1009"),
    ])?;
    dxf.tags(&[
        (9, &"$INSUNITS"),
        (70, &MILLIMETRES),
        (9, &"$EXTMIN"),
        (10, &0),
        (20, &0),
        (9, &"$EXTMAX"),
    ])?;
    dxf.point(10, Point::new(paper.w, Length::ZERO))?;
    dxf.tags(&[
        (0, &"ENDSEC"),
        (0, &"SECTION"),
        (2, &"TABLES"),
        (0, &"TABLE"),
        (2, &"LAYER"),
        (70, &layers.len()),
    ])?;
    for Layer {
        name, dxf_colour, ..
    } in layers
    {
        dxf.tags(&[
            (0, &"LAYER"),
            (2, &name),
            (70, &0),
            (62, &dxf_colour),
            (6, &"CONTINUOUS"),
        ])?;
    }
    dxf.tags(&[
        (0, &"ENDTAB"),
        (0, &"ENDSEC"),
        (0, &"SECTION"),
        (2, &"ENTITIES"),
    ])?;
    for Layer { name, lines, .. } in layers {
        lines.iter().try_for_each(|line| dxf.entity(line, name))?;
    }
    dxf.tags(&[(0, &"ENDSEC"), (0, &"EOF")])
}
