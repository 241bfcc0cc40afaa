//! Scenes as pixels, and pixels as PNG files.

use image::{DynamicImage, RgbaImage};
use punchboard_base::diagnostic::{Code, Diagnostic, Span};
use punchboard_base::units::{Length, Rect, Size};
use punchboard_base::{SIGNATURE, limits};
use punchboard_scene::node::{Image, Node};
use punchboard_scene::picture::Picture;
use punchboard_scene::resolution;
use tiny_skia::{BlendMode, FillRule, Mask, Path, Pixmap, Transform};

use crate::svg;

/// Rows and columns of square pixels, laid over a scene.
#[derive(Clone, Copy)]
pub struct PixelGrid {
    /// What the pixels cover.
    pub area: Rect,
    pub width: u32,
    pub height: u32,
    pub dpi: f64,
}

impl PixelGrid {
    /// The whole pixels that come nearest to an area, about its middle. The scale is exact.
    pub fn nearest(area: Rect, dpi: f64) -> Self {
        Self::new(area, dpi, f64::round)
    }

    /// The same, but leaving none of the area out.
    pub fn covering(area: Rect, dpi: f64) -> Self {
        Self::new(area, dpi, |pixels| (pixels - 1e-6).ceil())
    }

    fn new(area: Rect, dpi: f64, whole: impl Fn(f64) -> f64) -> Self {
        let [width, height] = [area.w, area.h].map(|side| whole(side.to_inches() * dpi).max(1.0));
        let area = Size::new(Length::inches(width / dpi), Length::inches(height / dpi))
            .around(area.centre());
        Self {
            area,
            width: width as u32,
            height: height as u32,
            dpi,
        }
    }

    /// The side of one pixel.
    pub fn pixel(&self) -> Length {
        Length::inches(1.0 / self.dpi)
    }

    /// From the scene to pixels.
    pub fn transform(&self) -> Transform {
        let scale = 1.0 / self.pixel().to_scene();
        Transform::from_translate(-self.area.x.to_scene(), -self.area.y.to_scene())
            .post_scale(scale, scale)
    }

    /// Draws on no background. An error points to `span`.
    pub fn render(&self, nodes: &[Node], span: &Span) -> Result<Pixmap, Diagnostic> {
        let Self {
            width, height, dpi, ..
        } = *self;
        let limit = |fault: String, hint| Diagnostic::error(Code::Limit, span, fault, hint);
        let most = limits::PIXELS / 1_000_000;
        let is_allowed = u64::from(width) * u64::from(height) <= limits::PIXELS;
        let Some(mut pixmap) = is_allowed.then(|| Pixmap::new(width, height)).flatten() else {
            let size = format!("{width} x {height} pixels");
            let fault =
                format!("at {dpi:.0} dpi this takes {size}, and the limit is {most} million");
            return Err(limit(fault, "lower --dpi, or make the piece smaller"));
        };
        let reduced = resolution::for_pixels(nodes, dpi);
        let Some(tree) = svg::tree_of(reduced.as_deref().unwrap_or(nodes), self.area, "mm") else {
            let fault = "this drawing is too intricate to be turned into pixels";
            return Err(limit(
                fault.into(),
                "use fewer or less deeply nested elements",
            ));
        };
        let fit = Transform::from_scale(
            width as f32 / tree.size().width(),
            height as f32 / tree.size().height(),
        );
        if !tree.patterns().is_empty() && !has_drawable_tiles(tree.root(), fit) {
            let fault = format!("at {dpi:.0} dpi the tile of a pattern is over {most} megapixels");
            return Err(limit(fault, "make the pattern smaller, or lower --dpi"));
        }
        resvg::render(&tree, fit, &mut pixmap.as_mut());
        Ok(pixmap)
    }

    /// How much of each pixel a path covers; all or nothing unless it is `smooth`.
    pub fn mask(&self, path: &Path, smooth: bool) -> Mask {
        let mut mask = Mask::new(self.width, self.height).expect("a grid has pixels");
        mask.fill_path(path, FillRule::Winding, smooth, self.transform());
        mask
    }

    /// Opaque pixels as a node, with their top left corner at that column and row.
    pub fn place(&self, pixels: Pixmap, [column, row]: [u32; 2]) -> Node {
        self.place_picture(Picture::of(&opaque(pixels)), [column, row])
    }

    /// A picture as a node, with its top left corner at that column and row.
    pub fn place_picture(&self, picture: Picture, [column, row]: [u32; 2]) -> Node {
        let at = |pixels: u32| self.pixel() * pixels.into();
        let (w, h) = (at(picture.width), at(picture.height));
        let [w, h, x, y] =
            [w, h, self.area.x + at(column), self.area.y + at(row)].map(Length::to_scene);
        let image = Image::smooth(picture);
        Node::moved(
            Transform::from_row(w, 0.0, 0.0, h, x, y),
            vec![image.into()],
        )
    }
}

/// Whether the tile of every pattern in a group is within the limit on pixels.
///
/// resvg draws a tile whole, however little of it shows. `transform` is that of the group's parent.
pub fn has_drawable_tiles(group: &usvg::Group, transform: Transform) -> bool {
    let transform = transform.pre_concat(group.transform());
    let is_drawable = |paint: &usvg::Paint| {
        let usvg::Paint::Pattern(pattern) = paint else {
            return true;
        };
        let (across, down) = transform.pre_concat(pattern.transform()).get_scale();
        let (width, height) = (
            pattern.rect().width() * across,
            pattern.rect().height() * down,
        );
        width.max(1.0) * height.max(1.0) <= limits::PIXELS as f32
            && has_drawable_tiles(pattern.root(), Transform::from_scale(across, down))
    };
    let masks = std::iter::successors(group.mask(), |mask| mask.mask());
    masks
        .into_iter()
        .all(|mask| has_drawable_tiles(mask.root(), transform))
        && group.children().iter().all(|node| match node {
            usvg::Node::Group(child) => has_drawable_tiles(child, transform),
            usvg::Node::Path(path) => {
                path.fill().is_none_or(|fill| is_drawable(fill.paint()))
                    && path.stroke().is_none_or(|line| is_drawable(line.paint()))
            }
            usvg::Node::Text(text) => has_drawable_tiles(text.flattened(), transform),
            usvg::Node::Image(image) => match image.kind() {
                usvg::ImageKind::SVG(tree) => has_drawable_tiles(tree.root(), transform),
                _ => true,
            },
        })
}

/// Puts white behind the pixels.
pub fn put_on_white(pixmap: &mut Pixmap) {
    let mut paper = tiny_skia::Paint {
        blend_mode: BlendMode::DestinationOver,
        ..Default::default()
    };
    paper.set_color(tiny_skia::Color::WHITE);
    let whole = tiny_skia::Rect::from_xywh(0.0, 0.0, pixmap.width() as f32, pixmap.height() as f32);
    pixmap.fill_rect(
        whole.expect("a pixmap has pixels"),
        &paper,
        Transform::identity(),
        None,
    );
}

fn rgba(pixmap: Pixmap) -> RgbaImage {
    RgbaImage::from_raw(pixmap.width(), pixmap.height(), pixmap.take())
        .expect("a pixel has four bytes")
}

/// Opaque pixels, without their alpha channel.
pub fn opaque(pixmap: Pixmap) -> DynamicImage {
    DynamicImage::from(rgba(pixmap)).into_rgb8().into()
}

/// Pixels with their alpha channel.
pub fn translucent(pixmap: Pixmap) -> DynamicImage {
    let (width, height) = (pixmap.width(), pixmap.height());
    let pixels = RgbaImage::from_raw(width, height, pixmap.take_demultiplied());
    pixels.expect("a pixel has four bytes").into()
}

/// Opaque pixels, made transparent where the mask is empty.
pub fn masked(pixmap: Pixmap, mask: &Mask) -> DynamicImage {
    let mut pixels = rgba(pixmap);
    for (pixel, &alpha) in pixels.as_chunks_mut::<4>().0.iter_mut().zip(mask.data()) {
        match alpha {
            0 => *pixel = [255, 255, 255, 0],
            _ => pixel[3] = alpha,
        }
    }
    pixels.into()
}

/// 8-bit pixels as an sRGB PNG that states its resolution.
pub fn png(pixels: &DynamicImage, dpi: f64) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixels.width(), pixels.height());
    encoder.set_color(if pixels.has_alpha() {
        png::ColorType::Rgba
    } else {
        png::ColorType::Rgb
    });
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    let per_metre = (punchboard_base::units::mm(1000.0).to_inches() * dpi).round() as u32;
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));
    encoder
        .add_text_chunk("Software".into(), SIGNATURE.into())
        .and_then(|()| encoder.write_header())
        .and_then(|mut writer| {
            writer
                .write_image_data(pixels.as_bytes())
                .and_then(|()| writer.finish())
        })
        .expect("any pixels fit a PNG in memory");
    bytes
}
