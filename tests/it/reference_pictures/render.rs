//! Pages and single faces of a written PDF, as pixels.

use std::collections::BTreeMap;

use hayro::hayro_interpret::InterpreterSettings;
use hayro::hayro_syntax::Pdf;
use hayro::kurbo::{Affine, Size};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::vello_cpu::{Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit};
use hayro::{RenderCache, RenderSettings};
use image::RgbImage;
use serde_json::Value;

use crate::support::{Picture, page};

const PIXELS_PER_MM: f64 = 2.0;
const MM_PER_POINT: f64 = 25.4 / 72.0;

/// The widest row of a contact sheet and the space between its faces, in pixels.
const ROW_WIDTH: u32 = 1100;
const GAP: u32 = 4;
const BACKGROUND_GREY: u8 = 204;

pub struct Document(Pdf);

impl Document {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self(Pdf::new(bytes).unwrap())
    }

    pub fn page_count(&self) -> usize {
        self.0.pages().len()
    }

    /// A whole page, counted from 1.
    pub fn page(&self, number: usize) -> RgbImage {
        let (width, height) = self.0.pages()[number - 1].render_dimensions();
        let size = Size::new(width.into(), height.into()) * MM_PER_POINT;
        self.render(number, Affine::IDENTITY, size, &RenderCache::new())
    }

    /// One picture for each component, of the fronts and then the backs of each item's first
    /// `copies`.
    pub fn contact_sheets(&self, placements: &[Value], copies: u64) -> BTreeMap<String, RgbImage> {
        let text = |placement: &Value, key: &str| placement[key].as_str().unwrap().to_owned();
        let mut shown: Vec<_> = placements
            .iter()
            .filter(|at| at["copy"].as_u64().unwrap() <= copies)
            .collect();
        shown.sort_by_key(|at| {
            (
                at["side"] == "back",
                text(at, "item"),
                at["copy"].as_u64(),
                at["part"][0].as_u64(),
            )
        });

        let cache = RenderCache::new();
        let mut faces: BTreeMap<String, Vec<RgbImage>> = BTreeMap::new();
        for placement in shown {
            faces
                .entry(text(placement, "component"))
                .or_default()
                .push(self.face(placement, &cache));
        }
        faces
            .into_iter()
            .map(|(component, faces)| (component, in_rows(&faces)))
            .collect()
    }

    /// A face, upright and with its corner on a pixel's corner, wherever it lies on its page.
    fn face<'a>(&'a self, placement: &Value, cache: &RenderCache<'a>) -> RgbImage {
        let [x, y, width, height, degrees] = ["x_mm", "y_mm", "w_mm", "h_mm", "rotation"]
            .map(|key| placement[key].as_f64().unwrap());
        let upright = if degrees % 180.0 == 0.0 {
            Size::new(width, height)
        } else {
            Size::new(height, width)
        };
        let view = Affine::translate(upright.to_vec2() / 2.0)
            * Affine::rotate(-degrees.to_radians())
            * Affine::translate((-x - width / 2.0, -y - height / 2.0));
        self.render(page(placement), view, upright, cache)
    }

    /// `view` maps millimetres from the page's top left corner to millimetres in a picture of that
    /// `size`.
    fn render<'a>(
        &'a self,
        number: usize,
        view: Affine,
        size: Size,
        cache: &RenderCache<'a>,
    ) -> RgbImage {
        let page = &self.0.pages()[number - 1];
        let page_height = f64::from(page.render_dimensions().1);
        let from_points =
            Affine::scale(MM_PER_POINT) * Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, page_height]);
        let transform = Affine::scale(PIXELS_PER_MM) * view * from_points;
        // Hinting, cached glyphs and unsmoothed images snap to a grid, and so magnify rounding
        // errors.
        let settings = RenderSettings {
            hinting: false,
            glyph_caching: false,
            force_image_interpolation: true,
            ..RenderSettings::default()
        };

        let [width, height] =
            [size.width, size.height].map(|mm| (mm * PIXELS_PER_MM).round() as u16);
        let mut context = RenderContext::new(width, height);
        hayro::render_into(
            page,
            cache,
            &InterpreterSettings::default(),
            &settings,
            &mut context,
            transform,
        );
        context.flush();
        let mut pixmap = Pixmap::new(width, height);
        let on_white = RasterizerSettings {
            target_init: TargetInit::Clear(WHITE),
            ..Default::default()
        };
        context.render_with(&mut pixmap, &mut Resources::default(), on_white);

        Picture::from_rgba(
            width.into(),
            height.into(),
            pixmap.data_as_u8_slice(),
            PIXELS_PER_MM,
        )
        .pixels
    }
}

/// Lays pictures out from left to right, in as many rows as they need.
fn in_rows(faces: &[RgbImage]) -> RgbImage {
    let (mut x, mut y, mut width, mut height) = (0, 0, 0, 0);
    let mut corners = Vec::new();
    for face in faces {
        if x > 0 && x + face.width() > ROW_WIDTH {
            (x, y) = (0, height + GAP);
        }
        corners.push((x, y));
        width = width.max(x + face.width());
        height = height.max(y + face.height());
        x += face.width() + GAP;
    }
    // Whole rows are copied, because setting single pixels is slow in a debug build.
    let mut sheet = vec![BACKGROUND_GREY; (3 * width * height) as usize];
    for (face, (left, top)) in faces.iter().zip(corners) {
        for (row, y) in face.chunks(3 * face.width() as usize).zip(top..) {
            let start = 3 * (y * width + left) as usize;
            sheet[start..start + row.len()].copy_from_slice(row);
        }
    }
    RgbImage::from_raw(width, height, sheet).unwrap()
}
