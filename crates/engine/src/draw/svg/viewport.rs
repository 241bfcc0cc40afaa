//! How a template's user units lie on paper.

use punchboard_base::units::{Length, Size, mm};
use roxmltree::Node;
use svgtypes::LengthUnit;
use tiny_skia::{NonZeroRect, Transform};

use super::style::{PIXELS_PER_INCH, length};

/// How far a stated size may be from the trim plus the bleed and still mean it; Inkscape rounds.
const SIZE_TOLERANCE: Length = mm(0.15);
/// The share by which art may be stretched without a warning.
const STRETCH_TOLERANCE: f64 = 0.03;

/// From the narrowest bleed that printers ask for to the widest, in millimetres.
const USUAL_BLEEDS: std::ops::Range<f64> = 0.9..6.5;

/// The size that an SVG is drawn at.
#[derive(Clone, Copy)]
pub enum Target {
    Piece {
        trim: Size,
        bleed: Length,
    },
    /// Its own; without a stated one, a user unit is so long.
    Own {
        unit: Length,
    },
}

pub struct Viewport {
    pub view: NonZeroRect,
    pub size: Size,
    /// From the top left corner of the view to millimetres.
    pub transform: Transform,
    /// The bleed that a template seems to be drawn with, where its piece has another.
    pub unclaimed_bleed: Option<Length>,
}

impl Viewport {
    /// None if the root gives no size where one is needed.
    pub fn of(root: Node, target: Target) -> Option<Self> {
        let side = |name| {
            let text = root.attribute(name)?;
            let pixels = length(text, 12.0, 0.0).filter(|pixels| *pixels > 0.0)?;
            Some((
                pixels,
                text.trim().parse::<svgtypes::Length>().ok()?.unit == LengthUnit::None,
            ))
        };
        let stated = side("width").zip(side("height"));
        let view_box = root
            .attribute("viewBox")
            .and_then(|text| text.parse::<svgtypes::ViewBox>().ok());
        let view_box = view_box
            .and_then(|v| NonZeroRect::from_xywh(v.x as f32, v.y as f32, v.w as f32, v.h as f32));
        let view = view_box
            .or_else(|| stated.and_then(|((w, _), (h, _))| NonZeroRect::from_xywh(0.0, 0.0, w, h)));
        let inches = |pixels: f32| Length::inches((pixels / PIXELS_PER_INCH).into());

        let mut unclaimed_bleed = None;
        let (size, area) = match target {
            Target::Piece { trim, bleed } => {
                let bled = trim.rect().grown(bleed);
                let same = |pixels, side: Length| (inches(pixels) - side).abs() < SIZE_TOLERANCE;
                let includes_bleed =
                    stated.is_some_and(|((w, _), (h, _))| same(w, bled.w) && same(h, bled.h));
                if let Some(((w, false), (h, false))) = stated.filter(|_| !includes_bleed) {
                    unclaimed_bleed = even_border(Size::new(inches(w), inches(h)), trim);
                }
                (trim, if includes_bleed { bled } else { trim.rect() })
            }
            Target::Own { unit } => {
                let real = |(pixels, bare): (f32, bool)| {
                    if bare {
                        unit * pixels.into()
                    } else {
                        inches(pixels)
                    }
                };
                let (across, down) = (f64::from(view?.width()), f64::from(view?.height()));
                let size = match (side("width").map(real), side("height").map(real)) {
                    (Some(w), Some(h)) => Size::new(w, h),
                    (Some(w), None) => Size::new(w, w * (down / across)),
                    (None, Some(h)) => Size::new(h * (across / down), h),
                    (None, None) => Size::new(unit * across, unit * down),
                };
                let scale = (size.w / across).min(size.h / down);
                let (w, h) = (scale * across, scale * down);
                let fitted =
                    punchboard_base::units::Rect::new((size.w - w) / 2.0, (size.h - h) / 2.0, w, h);
                (
                    size,
                    if root.attribute("preserveAspectRatio") == Some("none") {
                        size.rect()
                    } else {
                        fitted
                    },
                )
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
            unclaimed_bleed,
            transform: Transform::from_row(sx, 0.0, 0.0, sy, area.x.to_scene(), area.y.to_scene()),
        })
    }

    /// Whether the art is visibly stretched to fit.
    pub fn is_stretched(&self) -> bool {
        f64::from(self.transform.sx / self.transform.sy).ln().abs() > STRETCH_TOLERANCE
    }
}

/// How much larger a page is on every side. A larger square may just be drawn at another scale.
fn even_border(page: Size, trim: Size) -> Option<Length> {
    let (across, down) = ((page.w - trim.w) / 2.0, (page.h - trim.h) / 2.0);
    let is_even = (across - down).abs() < SIZE_TOLERANCE / 2.0;
    let is_oblong = (trim.w / trim.h).ln().abs() > 0.2;
    (is_even && is_oblong && USUAL_BLEEDS.contains(&across.to_mm())).then_some(across)
}
