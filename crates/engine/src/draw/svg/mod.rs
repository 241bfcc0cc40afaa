//! Resolves an SVG into a scene.
//!
//! Text and pictures are taken out and set here. The skeleton that remains goes through usvg, once
//! for all the faces that share it, and the scene is that skeleton with its placeholders filled.

mod clip;
mod convert;
mod expansion;
mod filter;
mod layers;
mod lint;
mod prepare;
mod skeleton;
mod style;
mod text;
mod viewport;
pub mod xml;

use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics, Span};
use punchboard_base::files::read_text;
use punchboard_base::limits;
use punchboard_base::units::{Length, Size};
use punchboard_game::{FileRef, Ink};
use punchboard_scene::low_ink;
use punchboard_scene::node::Node;

use self::prepare::Preparer;
pub(super) use self::skeleton::ParsedSkeleton;
pub(super) use self::style::PIXELS_PER_INCH;
pub(super) use self::viewport::Target;
use self::viewport::Viewport;
use self::xml::SvgError;
use super::Painter;

/// An SVG to draw.
pub(super) struct Svg<'a> {
    pub text: &'a str,
    pub file: &'a FileRef,
    pub target: Target,
    /// How many pictures it lies inside.
    pub depth: usize,
    /// Whether `--ink low` lightens it here, and not as part of what shows it.
    pub is_template: bool,
    /// Whether it may show pieces, which only a template that says `piece:` does.
    pub shows_pieces: bool,
}

impl Painter {
    /// The nodes of an SVG in millimetres, and its size.
    pub(super) fn draw(&self, svg: &Svg, problems: &mut Diagnostics) -> Option<(Vec<Node>, Size)> {
        let drawn = self
            .resolve(svg, problems)
            .map_err(|fault| self.explain(fault, svg));
        problems.ok(drawn)
    }

    fn resolve(
        &self,
        svg: &Svg,
        problems: &mut Diagnostics,
    ) -> Result<(Vec<Node>, Size), SvgError> {
        let text = prepare::keep_line_breaks(svg.text.trim_start());
        let document = xml::parse(&text)?;
        let root = document.root_element();
        let viewport = Viewport::of(root, svg.target);
        let viewport = viewport.ok_or(SvgError::Syntax(
            "it has neither a viewBox nor a width and a height".into(),
            1,
        ))?;
        let span = || {
            let line = self.source_line(svg, document.text_pos_at(root.range().start).row);
            Span::line(svg.file.path.clone(), line)
        };
        if let Some(bleed) = viewport.unclaimed_bleed {
            problems.push(shrunk(&viewport, bleed, &span()));
        } else if matches!(svg.target, Target::Piece { .. }) && viewport.is_stretched() {
            problems.push(stretched(&viewport, &span()));
        }
        if !viewport
            .size
            .w
            .max(viewport.size.h)
            .fits(limits::SIDE * 100.0)
        {
            return Err(SvgError::Limit(format!("it is {} large", viewport.size)));
        }
        let (skeleton, inserts) = Preparer::run(self, svg, &document, &viewport, problems)?;
        let parts = skeleton.parts(self, viewport.transform, &inserts)?;

        let lightens = self.game.edition.ink == Ink::Low
            && svg.is_template
            && root.attribute("data-ink") != Some("own");
        let mut nodes = parts.filled(&inserts);
        if !viewport.transform.is_identity() {
            nodes = vec![Node::moved(viewport.transform, nodes)];
        }
        Ok((
            if lightens {
                low_ink::lightened(&nodes, viewport.size)
            } else {
                nodes
            },
            viewport.size,
        ))
    }

    fn explain(&self, fault: SvgError, svg: &Svg) -> Diagnostic {
        let path = &svg.file.path;
        match fault {
            SvgError::Syntax(why, line) => {
                let span = Span::line(path.clone(), self.source_line(svg, line));
                let hint = xml::remedy(&why);
                Diagnostic::error(
                    Code::Syntax,
                    &span,
                    format!("{path} is not a well-formed SVG: {why}"),
                    hint,
                )
            }
            SvgError::Limit(why) => {
                let fault = format!("{path} is past a limit: {why}");
                Diagnostic::error(
                    Code::Limit,
                    &Span::line(path.clone(), 1),
                    fault,
                    "simplify the drawing",
                )
            }
        }
    }

    /// The line of a template that gave a line of its output: the one that starts most like it.
    fn source_line(&self, svg: &Svg, line: u32) -> u32 {
        let source =
            read_text(&*self.game.files, &svg.file.path, &svg.file.span).unwrap_or_default();
        let output = svg
            .text
            .trim_start()
            .lines()
            .nth(line.saturating_sub(1) as usize)
            .unwrap_or_default();
        let output = match output.split_once(" data-at=\"") {
            Some((before, rest)) => {
                format!("{before}{}", rest.split_once('"').unwrap_or_default().1)
            }
            None => output.to_owned(),
        };
        let likeness = |text: &str| {
            text.trim()
                .bytes()
                .zip(output.trim().bytes())
                .take_while(|(a, b)| a == b)
                .count()
        };
        let best = (1u32..)
            .zip(source.lines())
            .max_by_key(|(at, text)| (likeness(text), u32::MAX - at.abs_diff(line)));
        best.map_or(1, |(at, _)| at)
    }
}

fn shrunk(viewport: &Viewport, bleed: Length, span: &Span) -> Diagnostic {
    let fault = format!(
        "this drawing is {bleed} larger than {} on every side, and is shrunk to fit",
        viewport.size
    );
    let hint = format!(
        "if that is its bleed, give the component bleed = \"{}mm\"",
        bleed.rounded_mm()
    );
    Diagnostic::warning(Code::BadValue, span, fault, hint)
}

fn stretched(viewport: &Viewport, span: &Span) -> Diagnostic {
    let Viewport { view, size, .. } = viewport;
    let fault = format!(
        "a viewBox of {} x {} is stretched out of shape to fill {size}",
        view.width(),
        view.height()
    );
    let (w, h) = (size.w.rounded_mm(), size.h.rounded_mm());
    let hint = format!(
        "write viewBox=\"0 0 {w} {h}\", or change the component's size or bleed to match the drawing"
    );
    Diagnostic::warning(Code::BadValue, span, fault, hint)
}
