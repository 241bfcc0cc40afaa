//! Pixels that are measured in millimetres.

use image::{RgbImage, imageops};
use serde_json::Value;

#[derive(Clone)]
pub struct Picture {
    pub pixels: RgbImage,
    pub per_mm: f64,
}

impl Picture {
    /// Opaque RGBA pixels.
    pub fn from_rgba(width: u32, height: u32, rgba: &[u8], per_mm: f64) -> Self {
        let pixels = image::RgbaImage::from_raw(width, height, rgba.to_vec()).unwrap();
        Self {
            pixels: image::DynamicImage::from(pixels).into_rgb8(),
            per_mm,
        }
    }

    /// An SVG as resvg draws it with no fonts, on white and `width` millimetres wide.
    pub fn of_svg(svg: &str, width: f64, per_mm: f64) -> Self {
        let tree =
            usvg::Tree::from_str(svg, &usvg::Options::default(), &usvg::Resolvers::default())
                .unwrap();
        let scale = (width * per_mm) as f32 / tree.size().width();
        let [w, h] =
            [tree.size().width(), tree.size().height()].map(|side| (side * scale).round() as u32);
        let mut pixmap = tiny_skia::Pixmap::new(w, h).unwrap();
        pixmap.fill(tiny_skia::Color::WHITE);
        resvg::render(
            &tree,
            tiny_skia::Transform::from_scale(scale, scale),
            &mut pixmap.as_mut(),
        );
        Self::from_rgba(w, h, pixmap.data(), per_mm)
    }

    /// The colour at a point.
    pub fn at(&self, x: f64, y: f64) -> [u8; 3] {
        self.pixels
            .get_pixel((x * self.per_mm) as u32, (y * self.per_mm) as u32)
            .0
    }

    /// The piece at one of the manifest's placements, cut out and turned upright.
    pub fn cut(&self, placement: &Value) -> Self {
        let pixels = |key: &str| (placement[key].as_f64().unwrap() * self.per_mm).round() as u32;
        let [x, y, w, h] = ["x_mm", "y_mm", "w_mm", "h_mm"].map(pixels);
        let mut pixels = imageops::crop_imm(&self.pixels, x, y, w, h).to_image();
        for _ in 0..placement["rotation"].as_u64().unwrap() / 90 {
            pixels = imageops::rotate270(&pixels);
        }
        Self {
            pixels,
            per_mm: self.per_mm,
        }
    }

    /// The left, top, right and bottom of the pixels that pass `test`.
    pub fn extent(&self, test: impl Fn([u8; 3]) -> bool) -> Option<[f64; 4]> {
        let found = self
            .pixels
            .enumerate_pixels()
            .filter(|(.., pixel)| test(pixel.0));
        let boxes = found.map(|(x, y, _)| [x, y, x + 1, y + 1]);
        let all = boxes.reduce(|a, b| {
            [
                a[0].min(b[0]),
                a[1].min(b[1]),
                a[2].max(b[2]),
                a[3].max(b[3]),
            ]
        })?;
        Some(all.map(|edge| f64::from(edge) / self.per_mm))
    }

    /// The share of pixels that have no like colour at or beside their place in `other`.
    pub fn difference(&self, other: &Self) -> f64 {
        let (width, height) = self.pixels.dimensions();
        let (other_width, other_height) = other.pixels.dimensions();
        assert!(
            width.abs_diff(other_width) <= 1 && height.abs_diff(other_height) <= 1,
            "the sizes differ"
        );
        let unmatched = self.pixels.enumerate_pixels().filter(|&(x, y, pixel)| {
            let like = |same: &image::Rgb<u8>| {
                same.0[0] == pixel.0[0] && same.0[1] == pixel.0[1] && same.0[2] == pixel.0[2]
            };
            if other.pixels.get_pixel_checked(x, y).is_some_and(like) {
                return false;
            }
            let beside =
                (0..9).map(|i| ((x + i % 3).saturating_sub(1), (y + i / 3).saturating_sub(1)));
            let near: Vec<_> = beside
                .filter_map(|(x, y)| other.pixels.get_pixel_checked(x, y))
                .collect();
            (0..3).any(|channel| {
                let values = || near.iter().map(|pixel| i32::from(pixel[channel]));
                !(values().min().unwrap() - 16..=values().max().unwrap() + 16)
                    .contains(&pixel[channel].into())
            })
        });
        unmatched.count() as f64 / f64::from(width * height)
    }
}
