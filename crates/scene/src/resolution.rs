//! Scenes whose pictures have no more pixels than their size needs.

use std::sync::{Arc, LazyLock};

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8x4;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use image::{DynamicImage, RgbaImage};
use punchboard_base::cache::Cache;
use punchboard_base::digest::Digest;
use punchboard_base::units::mm;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::node::{Brush, Drawing, Group, Image, Mask, Node, Paint, Pattern, Transform};
use crate::picture::{Format, LONGEST_JPEG_SIDE, Picture, rgba};

/// The pictures that were reduced lately, such as a frame that every card has.
static REDUCED: LazyLock<Cache<Arc<Picture>>> = LazyLock::new(|| Cache::new(8 << 20));

/// The nodes with no picture at more than `dpi`. A JPEG stays a JPEG, and the rest stay lossless.
pub fn limited(nodes: Vec<Node>, dpi: f64) -> Vec<Node> {
    reduce(&nodes, dpi, Purpose::Print).unwrap_or(nodes)
}

/// Nodes that a browser shows as well at `dpi`, and fetches far sooner.
pub fn for_screen(nodes: &[Node], dpi: f64) -> Option<Vec<Node>> {
    reduce(nodes, dpi, Purpose::Screen)
}

/// Nodes whose large pictures have just the pixels that they cover at `dpi`.
pub fn for_pixels(nodes: &[Node], dpi: f64) -> Option<Vec<Node>> {
    reduce(nodes, dpi, Purpose::Pixels)
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Print,
    Screen,
    Pixels,
}

/// None if no picture is too fine.
fn reduce(nodes: &[Node], dpi: f64, purpose: Purpose) -> Option<Vec<Node>> {
    let pixels_per_mm = (mm(1.0).to_inches() * dpi) as f32;
    let place = Transform::from_scale(pixels_per_mm, pixels_per_mm);
    // A first pass only notes what is wanted, so that all cores can make it.
    let mut reducer = Reducer {
        purpose,
        wanted: Vec::new(),
        made: FxHashMap::default(),
        drawings: FxHashMap::default(),
    };
    reducer.nodes(nodes, place);
    if reducer.wanted.is_empty() {
        return None;
    }
    let mut wanted = std::mem::take(&mut reducer.wanted);
    wanted.sort_by_key(|(key, ..)| *key);
    wanted.dedup_by_key(|(key, ..)| *key);
    let make = |(key, picture, size): (Digest, Arc<Picture>, [u32; 2])| {
        let reduced = REDUCED.get(key).unwrap_or_else(|| {
            let Some(pixels) = picture.unchanged_pixels() else {
                return picture.clone();
            };
            let is_jpeg = match purpose {
                Purpose::Print => picture.format != Format::Png,
                Purpose::Screen => true,
                Purpose::Pixels => false,
            };
            let reduced = Arc::new(resized(&pixels, size, is_jpeg));
            REDUCED.put(key, reduced.clone(), reduced.memory());
            reduced
        });
        (key, reduced)
    };
    // One face's pictures were just decoded on this thread. A caller that draws pixels may hold a
    // lock, so its thread must not take on other work.
    const IN_ONE_FACE: usize = 4;
    reducer.made = if wanted.len() > IN_ONE_FACE && purpose != Purpose::Pixels {
        wanted.into_par_iter().map(make).collect()
    } else {
        wanted.into_iter().map(make).collect()
    };
    reducer.drawings.clear();
    reducer.nodes(nodes, place)
}

/// It is a JPEG only if that is wanted and every pixel is opaque.
fn resized(pixels: &DynamicImage, [width, height]: [u32; 2], is_jpeg: bool) -> Picture {
    const SIZED: &str = "each buffer has four bytes for each of its pixels";
    let (source, mut target) = (rgba(pixels), RgbaImage::new(width, height));
    let options = ResizeOptions::new()
        .resize_alg(ResizeAlg::Convolution(FilterType::CatmullRom))
        .use_alpha(pixels.has_alpha());
    let source = TypedImageRef::<U8x4>::from_buffer(source.width(), source.height(), &source);
    let mut view = TypedImage::<U8x4>::from_buffer(width, height, &mut target).expect(SIZED);
    Resizer::new()
        .resize_typed(&source.expect(SIZED), &mut view, &options)
        .expect(SIZED);

    let is_opaque = target.pixels().all(|pixel| pixel[3] == u8::MAX);
    let target = DynamicImage::from(target);
    if !is_opaque {
        return Picture::of(&target);
    }
    let target = target.into_rgb8().into();
    if is_jpeg && width.max(height) <= LONGEST_JPEG_SIDE {
        Picture::as_jpeg(&target)
    } else {
        Picture::of(&target)
    }
}

/// Each of its methods takes the transform to pixels, and gives none where nothing changes.
struct Reducer {
    purpose: Purpose,
    wanted: Vec<(Digest, Arc<Picture>, [u32; 2])>,
    made: FxHashMap<Digest, Arc<Picture>>,
    /// What became of each shared drawing, at each scale.
    drawings: FxHashMap<Digest, Option<Arc<Drawing>>>,
}

impl Reducer {
    fn nodes(&mut self, nodes: &[Node], place: Transform) -> Option<Vec<Node>> {
        let mut changed = None;
        for (at, node) in nodes.iter().enumerate() {
            if let Some(reduced) = self.node(node, place) {
                changed.get_or_insert_with(|| nodes.to_vec())[at] = reduced;
            }
        }
        changed
    }

    fn node(&mut self, node: &Node, place: Transform) -> Option<Node> {
        match node {
            Node::Group(group) => self.group(group, place.pre_concat(group.transform)),
            Node::Image(image) => self.image(image, place),
            Node::Shared(drawing) => self.drawing(drawing, place).map(Node::Shared),
            Node::Shape(shape) if shape.brushes().any(has_pictures) => {
                let mut shape = (**shape).clone();
                shape
                    .brushes_mut()
                    .for_each(|brush| self.brush(brush, place));
                Some(Node::Shape(shape.into()))
            }
            Node::Shape(_) | Node::Text(_) => None,
        }
    }

    fn group(&mut self, group: &Group, place: Transform) -> Option<Node> {
        let children = self.nodes(&group.children, place);
        let mask = group.mask.as_ref().and_then(|mask| {
            let (luminance, nodes) = (mask.luminance, self.nodes(&mask.nodes, place)?);
            Some(Arc::new(Mask { luminance, nodes }))
        });
        if children.is_none() && mask.is_none() {
            return None;
        }
        let reduced = Group {
            children: children.unwrap_or_else(|| group.children.clone()),
            mask: mask.or_else(|| group.mask.clone()),
            clip: group.clip.clone(),
            ..*group
        };
        Some(reduced.into())
    }

    fn drawing(&mut self, drawing: &Drawing, place: Transform) -> Option<Arc<Drawing>> {
        if !drawing.has_pictures {
            return None;
        }
        let scale = [place.sx, place.kx, place.ky, place.sy].map(f32::to_le_bytes);
        let key = drawing.digest.and(scale.as_flattened());
        if let Some(known) = self.drawings.get(&key) {
            return known.clone();
        }
        let reduced = self.nodes(&drawing.nodes, place).map(Drawing::new);
        self.drawings.insert(key, reduced.clone());
        reduced
    }

    fn brush(&mut self, brush: &mut Brush, place: Transform) {
        if let Paint::Pattern(pattern) = &mut brush.paint
            && let Some(tile) = self.drawing(&pattern.tile, place.pre_concat(pattern.transform))
        {
            *pattern = Arc::new(Pattern { tile, ..**pattern });
        }
    }

    fn image(&mut self, image: &Image, place: Transform) -> Option<Node> {
        let picture = &image.picture;
        let own = [picture.width, picture.height];
        let covered = [place.sx.hypot(place.ky), place.kx.hypot(place.sy)];
        let size = [0, 1].map(|axis| ((covered[axis] + 0.01) as u32).clamp(1, own[axis]));
        let is_worthwhile = match self.purpose {
            Purpose::Print => size != own,
            Purpose::Screen | Purpose::Pixels => size
                .iter()
                .zip(own)
                .all(|(size, own)| size + size / 8 < own),
        };
        if !is_worthwhile {
            return None;
        }
        let key = picture.digest.and(
            [size[0], size[1], self.purpose as u32]
                .map(u32::to_le_bytes)
                .as_flattened(),
        );
        let Some(reduced) = self.made.get(&key) else {
            self.wanted.push((key, picture.clone(), size));
            return None;
        };
        // Pixels that lie square on those of the output need no smoothing a second time.
        let is_square = (place.kx, place.ky) == (0.0, 0.0) || (place.sx, place.sy) == (0.0, 0.0);
        let smooth = image.smooth && !(self.purpose == Purpose::Pixels && is_square);
        Some(
            Image {
                picture: reduced.clone(),
                smooth,
                origin: None,
            }
            .into(),
        )
    }
}

fn has_pictures(brush: &Brush) -> bool {
    matches!(&brush.paint, Paint::Pattern(pattern) if pattern.tile.has_pictures)
}
