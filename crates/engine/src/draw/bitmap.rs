//! Turns a file of pixels into a figure, or says why it cannot be drawn.

use std::sync::Arc;

use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics, Span};
use punchboard_base::digest::Digest;
use punchboard_base::files::Bytes;
use punchboard_base::limits;
use punchboard_base::parallel::lock;
use punchboard_base::units::{Length, Size};
use punchboard_scene::figure::Figure;
use punchboard_scene::node::{Drawing, Image, Node, Transform};
use punchboard_scene::picture::{Picture, PictureError};

use super::Painter;
use super::svg::PIXELS_PER_INCH;

/// The side of a pixel in a picture that is given no size.
pub const PIXEL: Length = Length::inches(1.0 / PIXELS_PER_INCH as f64);

impl Painter {
    /// A PNG, JPEG, GIF or WebP file at its own size. It has a `path` unless it is embedded, and
    /// messages call it `name`.
    pub(super) fn bitmap(
        &self,
        bytes: Bytes,
        path: Option<&Arc<str>>,
        name: &str,
        span: &Span,
        problems: &mut Diagnostics,
    ) -> Option<(Figure, Arc<Picture>)> {
        let picture = Picture::read(bytes.clone(), &self.game.bundle.press_profile);
        let mut picture = problems.ok(picture.map_err(|why| unreadable(name, why, span)))?;
        if let Some(path) = path {
            picture.leave_in_file(
                &bytes,
                self.reader(path.clone(), picture.digest, span.clone()),
            );
        }
        let picture = Arc::new(picture);
        if picture.has_unusable_profile {
            let fault = format!("the colour profile of {name} cannot be used, and is ignored");
            let hint = "convert the picture to sRGB and save it again";
            problems.push(Diagnostic::warning(Code::BadValue, span, fault, hint));
        }
        let (width, height, _) = picture.upright();
        let figure = Figure {
            size: Size::new(PIXEL * width.into(), PIXEL * height.into()),
            drawing: Drawing::new(vec![scaled(picture.clone(), PIXEL.to_scene())]),
        };
        Some((figure, picture))
    }

    /// Reads a picture's file again, or notes that it is no longer the one that was checked.
    fn reader(
        &self,
        path: Arc<str>,
        digest: Digest,
        span: Span,
    ) -> impl Fn() -> Option<Bytes> + use<> {
        let (files, changed) = (self.game.files.clone(), self.changed_files.clone());
        move || {
            let bytes = files
                .read(&path, &span)
                .ok()
                .filter(|bytes| Digest::of(bytes) == digest);
            if bytes.is_none() {
                let fault = format!("{path} changed while the game was being drawn");
                lock(&changed).push(Diagnostic::error(Code::Stale, &span, fault, "try again"));
            }
            bytes
        }
    }

    /// An error for each picture that is blank because its file changed after it was first read.
    pub fn changed_files(&self) -> Diagnostics {
        lock(&self.changed_files).clone()
    }
}

/// A glyph that a font holds as pixels, one unit to a pixel.
pub fn glyph(bytes: &[u8]) -> Option<Node> {
    let picture = Picture::read_png(bytes.to_vec().into()).ok()?;
    Some(scaled(picture.into(), 1.0))
}

/// A picture turned upright, with so many units to a pixel.
pub fn scaled(picture: Arc<Picture>, pixel: f32) -> Node {
    let (_, _, upright) = picture.upright();
    let transform = Transform::from_scale(pixel, pixel).pre_concat(upright);
    Node::moved(transform, vec![Image::smooth(picture).into()])
}

pub fn unreadable(name: &str, why: PictureError, span: &Span) -> Diagnostic {
    match why {
        PictureError::TooLarge(width, height) => {
            let fault = format!(
                "{name} has {width} x {height} pixels, over {} megapixels",
                limits::PIXELS / 1_000_000
            );
            Diagnostic::error(
                Code::Limit,
                span,
                fault,
                "scale it down; 300 dpi at its printed size is enough",
            )
        }
        PictureError::Damaged(why) => {
            let hint = "save it again as PNG, JPEG or SVG";
            Diagnostic::error(
                Code::Syntax,
                span,
                format!("{name} cannot be read as a picture: {why}"),
                hint,
            )
        }
    }
}
