//! How a template's user units lie on paper.

use punchboard_base::diagnostic::{Code, Diagnostic, Span};
use punchboard_base::units::{Length, Rect, Size};
use punchboard_scene::node;
use roxmltree::Node;
use svgtypes::LengthUnit;
use tiny_skia::{NonZeroRect, Transform};

use super::page::{Coverage, Page};
use super::style::{PIXELS_PER_INCH, length};
use crate::draw::extent;

/// The share by which art may be stretched without a warning.
const STRETCH_TOLERANCE: f64 = 0.03;

/// The size that an SVG is drawn at.
#[derive(Clone, Copy)]
pub enum Target {
    Piece {
        trim: Size,
        bleed: Length,
    },
    /// Its own size. Where it states none, a user unit is this long.
    Own {
        unit: Length,
    },
}

pub struct Viewport {
    pub view: NonZeroRect,
    pub size: Size,
    /// From the top left corner of the view to millimetres.
    pub transform: Transform,
    /// What the view covers of a piece. A picture at its own size has none.
    coverage: Option<Coverage>,
}

/// The root's `width` or `height`.
#[derive(Clone, Copy)]
pub struct StatedSide {
    /// The length in CSS pixels.
    pub pixels: f32,
    pub unit: LengthUnit,
}

impl StatedSide {
    pub fn of(root: Node, name: &str) -> Option<Self> {
        let text = root.attribute(name)?;
        Some(Self {
            pixels: length(text, 12.0, 0.0).filter(|pixels| *pixels > 0.0)?,
            unit: text.trim().parse::<svgtypes::Length>().ok()?.unit,
        })
    }

    pub fn length(self) -> Length {
        Length::inches((self.pixels / PIXELS_PER_INCH).into())
    }
}

pub fn view_box(node: Node) -> Option<NonZeroRect> {
    let svgtypes::ViewBox { x, y, w, h } = node.attribute("viewBox")?.parse().ok()?;
    NonZeroRect::from_xywh(x as f32, y as f32, w as f32, h as f32)
}

impl Viewport {
    /// There is none if the root gives no size where one is needed.
    pub fn of(root: Node, target: Target) -> Option<Self> {
        let stated = StatedSide::of(root, "width").zip(StatedSide::of(root, "height"));
        let stated_view = |(width, height): (StatedSide, StatedSide)| {
            NonZeroRect::from_xywh(0.0, 0.0, width.pixels, height.pixels)
        };
        let view = view_box(root).or_else(|| stated.and_then(stated_view));
        let (size, area, coverage) = match target {
            Target::Piece { trim, bleed } => {
                let coverage = Page { stated, view }.coverage(trim, bleed);
                let area = match coverage {
                    Coverage::TrimAndBleed => trim.rect().grown(bleed),
                    _ => trim.rect(),
                };
                (trim, area, Some(coverage))
            }
            Target::Own { unit } => {
                let (size, area) = own_size_and_area(root, view?, unit);
                (size, area, None)
            }
        };
        let view = view
            .or_else(|| NonZeroRect::from_xywh(0.0, 0.0, size.w.to_scene(), size.h.to_scene()))?;
        let (sx, sy) = (
            area.w.to_scene() / view.width(),
            area.h.to_scene() / view.height(),
        );
        Some(Self {
            view,
            size,
            coverage,
            transform: Transform::from_row(sx, 0.0, 0.0, sy, area.x.to_scene(), area.y.to_scene()),
        })
    }

    /// A warning if a template does not lie on its piece as its author seems to have meant.
    pub fn warning(&self, span: impl FnOnce() -> Span) -> Option<Diagnostic> {
        let size = self.size;
        let (fault, hint) = match self.coverage? {
            Coverage::OtherBleed(bleed) => (
                format!(
                    "this drawing is {bleed} larger than {size} on every side, and is shrunk to fit"
                ),
                format!(
                    "if that is its bleed, give the component bleed = \"{}mm\"",
                    bleed.rounded_mm()
                ),
            ),
            Coverage::PerhapsBleed(with_bleed) => (
                format!("this drawing may include its bleed, but is taken to cover only {size}"),
                format!(
                    "say which: give it {} if it does, or else {}",
                    size_attributes(with_bleed),
                    size_attributes(size)
                ),
            ),
            _ if self.is_stretched() => (
                format!(
                    "a viewBox of {} x {} is stretched out of shape to fill {size}",
                    self.view.width(),
                    self.view.height()
                ),
                format!(
                    "write viewBox=\"0 0 {} {}\", or change the component's size or bleed to match the drawing",
                    size.w.rounded_mm(),
                    size.h.rounded_mm()
                ),
            ),
            Coverage::Trim | Coverage::TrimAndBleed => return None,
        };
        Some(Diagnostic::warning(Code::BadValue, &span(), fault, hint))
    }

    /// Nodes in the units of the view, as nodes in millimetres.
    pub fn placed(&self, nodes: Vec<node::Node>) -> Vec<node::Node> {
        match self.transform.is_identity() {
            true => nodes,
            false => vec![node::Node::moved(self.transform, nodes)],
        }
    }

    /// Whether any of a template's art is on the piece. Any other drawing passes.
    pub fn shows_some(&self, art: &[node::Node]) -> bool {
        // Art that only touches the edge, give or take rounding, is not on the piece.
        const ROUNDING: f32 = 0.01;
        let (width, height) = (self.size.w.to_scene(), self.size.h.to_scene());
        let trim =
            tiny_skia::Rect::from_ltrb(ROUNDING, ROUNDING, width - ROUNDING, height - ROUNDING);
        self.coverage.is_none() || trim.is_none_or(|trim| extent::paints_in(art, trim))
    }

    /// A warning if a template has art, and none of it is on the piece.
    pub fn off_the_page(
        &self,
        art: &[node::Node],
        span: impl FnOnce() -> Span,
    ) -> Option<Diagnostic> {
        if self.shows_some(art) {
            return None;
        }
        let painted = extent::painted_box(art)?.transform(self.transform.invert()?)?;
        let fault = "all of this drawing's art lies off the page, so it prints blank";
        let hint = "move the art into the viewBox; in Inkscape, drag it onto the page";
        let warning = Diagnostic::warning(Code::BadValue, &span(), fault, hint);
        let (x, y) = (painted.x() + self.view.x(), painted.y() + self.view.y());
        Some(warning.label(format!("its top left corner is at x={x:.1}, y={y:.1}")))
    }

    fn is_stretched(&self) -> bool {
        f64::from(self.transform.sx / self.transform.sy).ln().abs() > STRETCH_TOLERANCE
    }
}

fn size_attributes(size: Size) -> String {
    let (width, height) = (size.w.rounded_mm(), size.h.rounded_mm());
    format!("width=\"{width}mm\" height=\"{height}mm\"")
}

/// The size of a picture, and the part of it that its view fills.
fn own_size_and_area(root: Node, view: NonZeroRect, unit: Length) -> (Size, Rect) {
    let side = |name| {
        StatedSide::of(root, name).map(|side| match side.unit {
            LengthUnit::None => unit * side.pixels.into(),
            _ => side.length(),
        })
    };
    let (across, down) = (f64::from(view.width()), f64::from(view.height()));
    let size = match (side("width"), side("height")) {
        (Some(w), Some(h)) => Size::new(w, h),
        (Some(w), None) => Size::new(w, w * (down / across)),
        (None, Some(h)) => Size::new(h * (across / down), h),
        (None, None) => Size::new(unit * across, unit * down),
    };
    if root.attribute("preserveAspectRatio") == Some("none") {
        return (size, size.rect());
    }
    let scale = (size.w / across).min(size.h / down);
    let (w, h) = (scale * across, scale * down);
    let centred = Rect::new((size.w - w) / 2.0, (size.h - h) / 2.0, w, h);
    (size, centred)
}
