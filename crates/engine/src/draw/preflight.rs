//! What a printer would object to in a drawn face.

use kurbo::{BezPath, Shape as _};
use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics, Span};
use punchboard_base::outline::{Outline, Shape};
use punchboard_base::units::{Length, mm};
use punchboard_scene::node::{Image, Node, Text};
use tiny_skia::{Rect, Transform};

const SMALLEST_TEXT: Length = Length::points(6.0);
const LOWEST_DPI: f64 = 200.0;
/// Allowed for rounding, in millimetres and as a share.
const SLACK: f64 = 0.02;
const NEARLY: f64 = 0.995;

/// Checks the text and the pictures of a face against its cut.
pub fn check(nodes: &[Node], outline: &Outline, safe: Length, problems: &mut Diagnostics) {
    let mut inspector = Inspector {
        outline,
        safe,
        texts: Vec::new(),
        problems,
    };
    inspector.visit(nodes, Transform::identity(), None);
    for text in inspector.texts.iter().filter(|text| text.shows) {
        let line = &Span::line(text.origin.file.clone(), text.origin.line);
        if text.crosses {
            let hint = "shorten or move it, wrap it in a frame, or give it data-max-width and data-min-size";
            problems.push(Diagnostic::error(
                Code::Overflow,
                line,
                "this text runs off the piece",
                hint,
            ));
        } else if text.is_near {
            let fault = format!("this text is within {safe} of the cut");
            let hint = "move it inwards, or lower the component's `safe`";
            problems.push(Diagnostic::warning(Code::SafeArea, line, fault, hint));
        }
        if text.size < SMALLEST_TEXT * NEARLY {
            let hint = "raise its font-size or data-min-size to 6 pt, which is 2.12 mm";
            let warning = Diagnostic::warning(
                Code::SmallText,
                line,
                "this text prints smaller than 6 pt",
                hint,
            );
            problems.push(warning.example(format!(
                "{:.1} pt",
                (text.size.to_points() * 10.0).floor() / 10.0
            )));
        }
    }
}

/// Where one text element lies in relation to the cut. Text that is wholly off the piece is taken
/// for a designer's note, and is not checked.
struct TextPlacement<'a> {
    origin: &'a Span,
    shows: bool,
    crosses: bool,
    is_near: bool,
    size: Length,
}

struct Inspector<'a, 'p> {
    outline: &'a Outline,
    safe: Length,
    texts: Vec<TextPlacement<'a>>,
    problems: &'p mut Diagnostics,
}

impl<'a> Inspector<'a, '_> {
    /// Shared drawings hold nothing with an origin, or were checked as faces of their own.
    fn visit(&mut self, nodes: &'a [Node], transform: Transform, clip: Option<Rect>) {
        for node in nodes {
            match node {
                Node::Group(group) => {
                    let transform = transform.pre_concat(group.transform);
                    let own = group
                        .clip
                        .as_ref()
                        .and_then(|own| own.path.bounds().transform(transform));
                    match (clip, own) {
                        (Some(outer), Some(own)) if outer.intersect(&own).is_none() => {}
                        (Some(outer), Some(own)) => {
                            self.visit(&group.children, transform, outer.intersect(&own))
                        }
                        _ => self.visit(&group.children, transform, clip.or(own)),
                    }
                }
                Node::Text(text) => self.text(text, transform, clip),
                Node::Image(image) => self.image(image, transform),
                Node::Shape(_) | Node::Shared(_) => {}
            }
        }
    }

    fn text(&mut self, text: &'a Text, transform: Transform, clip: Option<Rect>) {
        let (Some(origin), Some(ink)) = (&text.origin, text.bounds()) else {
            return;
        };
        if let (Some(clip), Some(ink)) = (clip, ink.transform(transform))
            && clip.intersect(&ink).is_none()
        {
            return;
        }
        let whole = [ink.left(), ink.top(), ink.right(), ink.bottom()];
        let all_within = |inset: Length| {
            let region = Region::new(self.outline, inset);
            let within = |ink| {
                corners(ink, transform)
                    .into_iter()
                    .all(|corner| region.contains(corner))
            };
            within(whole) || text.glyph_boxes().all(within)
        };
        let is_near = !all_within(self.safe);
        let crosses = is_near && !all_within(Length::ZERO);
        let shows = !crosses || {
            // Text in a hole, or in a gap of a drawn outline, was meant to be on the piece.
            let piece = match self.outline.shape {
                Shape::Drawn(_) => Region::new(&Outline::rect(self.outline.size), Length::ZERO),
                _ => Region::new(self.outline, Length::ZERO),
            };
            text.glyph_boxes()
                .flat_map(|ink| corners(ink, transform))
                .any(|corner| piece.contains(corner))
        };
        let size = mm((text.nominal_size * transform.kx.hypot(transform.sy)).into());
        match self.texts.iter_mut().rfind(|known| known.origin == origin) {
            Some(known) => {
                known.shows |= shows;
                known.crosses |= crosses;
                known.is_near |= is_near;
                known.size = known.size.min(size);
            }
            None => self.texts.push(TextPlacement {
                origin,
                shows,
                crosses,
                is_near,
                size,
            }),
        }
    }

    fn image(&mut self, image: &Image, t: Transform) {
        let Some(origin) = image.origin.as_ref().filter(|_| image.smooth) else {
            return;
        };
        let dpi = |pixels: u32, side: f32| f64::from(pixels) / mm(side.into()).to_inches();
        let dpi = dpi(image.picture.width, t.sx.hypot(t.ky))
            .min(dpi(image.picture.height, t.kx.hypot(t.sy)));
        if dpi < LOWEST_DPI * NEARLY {
            let fault = format!("this picture prints at under {LOWEST_DPI} dpi");
            let hint = "use a file with more pixels, or draw it smaller; for pixel art, set image-rendering=\"pixelated\"";
            let warning = Diagnostic::warning(Code::LowResolution, origin, fault, hint);
            self.problems.push(warning.example(format!("{dpi:.0} dpi")));
        }
    }
}

fn corners([left, top, right, bottom]: [f32; 4], t: Transform) -> [kurbo::Point; 4] {
    let corner = |(x, y): (f32, f32)| {
        kurbo::Point::new(
            (t.sx * x + t.kx * y + t.tx).into(),
            (t.ky * x + t.sy * y + t.ty).into(),
        )
    };
    [(left, top), (right, top), (right, bottom), (left, bottom)].map(corner)
}

/// The part of a piece that is at least some way in from its cut.
enum Region {
    Box(kurbo::Rect),
    Path(BezPath),
}

impl Region {
    fn new(outline: &Outline, inset: Length) -> Self {
        let inset = inset.to_mm() - SLACK;
        match outline.shape {
            Shape::Rect { radius } if radius.to_mm() <= inset.max(0.0) => {
                Self::Box(kurbo::Rect::new(
                    inset,
                    inset,
                    outline.size.w.to_mm() - inset,
                    outline.size.h.to_mm() - inset,
                ))
            }
            _ => Self::Path(outline.path(mm(-inset))),
        }
    }

    fn contains(&self, point: kurbo::Point) -> bool {
        match self {
            Self::Box(rect) => rect.contains(point),
            Self::Path(path) => point.is_finite() && path.contains(point),
        }
    }
}
