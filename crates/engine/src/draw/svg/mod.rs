//! Resolves an SVG into a scene.
//!
//! Text and pictures are taken out and set here. The skeleton that remains goes through usvg, once
//! for all the faces that share it, and the scene is that skeleton with its placeholders filled.

mod clip;
mod convert;
mod css;
mod edits;
mod elements;
mod expansion;
mod filter;
mod flow;
mod inherited_paint;
mod known_markup;
mod labels;
mod layers;
mod lint;
mod memo;
mod origin;
mod page;
pub(super) mod pick;
mod plain_rect;
mod prepare;
mod reach;
mod skeleton;
mod skeleton_edits;
mod style;
mod support;
mod text;
mod viewport;
pub mod xml;

use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics, Span};
use punchboard_base::limits;
use punchboard_base::units::Size;
use punchboard_game::{FileRef, Ink};
use punchboard_scene::low_ink;
use punchboard_scene::node::Node;

pub(super) use self::inherited_paint::InheritedPaint;
pub(super) use self::known_markup::KnownOutputs;
use self::known_markup::{KnownMarkup, Match};
pub use self::labels::LABEL;
use self::prepare::{Prepared, Preparer};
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
        let known = self.known_outputs(svg);
        let matched = known.as_ref().and_then(|known| known.find(&text));
        if let Some(drawn) = matched.as_ref().and_then(|matched| self.redraw(matched)) {
            return Ok(drawn);
        }
        let written = xml::parse(&text)?;
        let plain_text = css::plain_text(&written);
        let document = plain_text.as_deref().map_or(Ok(written), xml::parse)?;
        let root = document.root_element();
        let viewport = Viewport::of(root, svg.target);
        let viewport = viewport.ok_or(SvgError::Syntax(
            "it has neither a viewBox nor a width and a height".into(),
            1,
        ))?;
        let span = || self.origin(svg, document.text_pos_at(root.range().start).row);
        problems.extend(viewport.warning(span));
        if !viewport
            .size
            .w
            .max(viewport.size.h)
            .fits(limits::SIDE * 100.0)
        {
            return Err(SvgError::Limit(format!("it is {} large", viewport.size)));
        }
        let known = known
            .as_ref()
            .filter(|known| matched.is_none() && plain_text.is_none() && known.has_room());
        let Prepared {
            skeleton,
            inserts,
            blanks,
        } = Preparer::run(self, svg, &document, &viewport, known.is_some(), problems)?;
        let parts = skeleton.parts_of(&skeleton.text, self, viewport.transform, &inserts)?;
        let nodes = viewport.placed(parts.filled(|index| inserts.get(index).cloned()));
        let nodes = self.within_reach(nodes, svg, &document, problems);
        problems.extend(viewport.off_the_page(&nodes, span));

        let lightens = self.game.edition.ink == Ink::Low
            && svg.is_template
            && root.attribute("data-ink") != Some("own");
        let drawn = inked(nodes, viewport.size, lightens);
        if let (Some(known), Some(blanks)) = (known, blanks) {
            known.keep(KnownMarkup {
                source: text.to_string(),
                blanks,
                skeleton,
                inserts,
                viewport,
                lightens,
            });
        }
        Ok(drawn)
    }

    /// Draws a document whose markup is known, unless there may be something to report.
    fn redraw(&self, matched: &Match) -> Option<(Vec<Node>, Size)> {
        let KnownMarkup {
            viewport, lightens, ..
        } = matched.known;
        let nodes = viewport.placed(matched.nodes(self)?);
        (reach::is_within_limit(&nodes) && viewport.shows_some(&nodes))
            .then(|| inked(nodes, viewport.size, *lightens))
    }

    fn explain(&self, fault: SvgError, svg: &Svg) -> Diagnostic {
        let path = &svg.file.path;
        match fault {
            SvgError::Syntax(why, line) => {
                let span = self.origin(svg, line);
                let path = &span.file;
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
}

/// The nodes, made lighter if ink is to be saved, and their size.
fn inked(nodes: Vec<Node>, size: Size, lightens: bool) -> (Vec<Node>, Size) {
    match lightens {
        true => (low_ink::lightened(&nodes, size), size),
        false => (nodes, size),
    }
}
