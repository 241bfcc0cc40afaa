//! Writes finished pages, and each resource when a page first needs it.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use pdf_writer::{Chunk, Dict, Filter, Name, Rect, Ref};
use punchboard_base::units::{Length, Size};
use punchboard_scene::font::Font;
use punchboard_scene::node::BlendMode;
use punchboard_scene::picture::Profile;
use rustc_hash::FxHashMap;

use super::file::File;
use super::font;
use super::font::Glyphs;
use super::image::{Pixels, Plane, write_profile};
use super::operators::real;
use super::press::{write_overprint, write_spot};
use super::resource::{Key, Kind, Layer, Resource, Store, Stream};

pub struct Document<'a> {
    pub file: File<'a>,
    store: &'a Store,
    /// The object of each resource that is written, or that will be at the end.
    objects: FxHashMap<Key, Ref>,
    fonts: BTreeMap<Key, (Arc<Font>, Glyphs)>,
    /// The root of the page tree.
    pub tree: Ref,
    pub pages: Vec<(Ref, Size)>,
    /// A kit's record, which every page points to.
    pub record: Option<Ref>,
}

impl<'a> Document<'a> {
    pub fn new(mut file: File<'a>, store: &'a Store) -> Self {
        let tree = file.reserve();
        Self {
            file,
            store,
            objects: FxHashMap::default(),
            fonts: BTreeMap::new(),
            tree,
            pages: Vec::new(),
            record: None,
        }
    }

    pub fn page(&mut self, size: Size, content: &Stream) -> io::Result<()> {
        self.page_with(size, content, |_| {})
    }

    /// A page to whose dictionary `more` adds.
    pub fn page_with(
        &mut self,
        size: Size,
        content: &Stream,
        more: impl FnOnce(&mut pdf_writer::writers::Page),
    ) -> io::Result<()> {
        let (id, stream) = (self.file.reserve(), self.file.reserve());
        let (uses, tree, record) = (self.write_used(stream, content)?, self.tree, self.record);
        self.pages.push((id, size));
        self.file.object(id, |chunk| {
            let mut page = chunk.page(id);
            page.parent(tree)
                .media_box(Rect::new(0.0, 0.0, points(size.w), points(size.h)))
                .contents(stream);
            more(&mut page);
            if let Some(record) = record {
                page.pair(Name(super::RECORD_KEY), record);
            }
            write_resources(&mut page, &uses);
        })?;
        self.file.deflated(stream, &content.deflated)
    }

    /// Writes the fonts and the page tree, once every page is written.
    pub fn close(&mut self) -> io::Result<()> {
        for (key, (font, glyphs)) in &self.fonts {
            font::embed(&mut self.file, self.objects[key], font, glyphs)?;
        }
        let (tree, pages) = (self.tree, &self.pages);
        self.file.object(tree, |chunk| {
            chunk
                .pages(tree)
                .kids(pages.iter().map(|(id, _)| *id))
                .count(pages.len() as i32);
        })
    }

    /// Writes what the stream `id` names, and gives the objects' numbers.
    fn write_used(&mut self, id: Ref, content: &Stream) -> io::Result<Vec<(Key, Ref)>> {
        if let Some(written) = &mut self.file.written {
            written.note_content(id, content.digest);
        }
        for (font, glyphs) in &content.glyphs {
            let known = self
                .fonts
                .entry(Key(Kind::Font, font.digest))
                .or_insert_with(|| (font.clone(), Glyphs::default()));
            glyphs
                .iter()
                .for_each(|(glyph, letters)| known.1.add(glyph, || letters));
        }
        content
            .uses
            .iter()
            .map(|key| Ok((*key, self.resource(*key)?)))
            .collect()
    }

    fn resource(&mut self, key: Key) -> io::Result<Ref> {
        if let Some(id) = self.objects.get(&key) {
            return Ok(*id);
        }
        let id = self.file.reserve();
        self.objects.insert(key, id);
        if key.0 != Kind::Font {
            self.write(id, self.store.take(key))?;
        }
        Ok(id)
    }

    fn write(&mut self, id: Ref, resource: Resource) -> io::Result<()> {
        let inks = self.store.inks.as_deref();
        match resource {
            Resource::Form {
                content,
                bounds,
                layer,
            } => {
                let uses = self.write_used(id, &content)?;
                self.file.object(id, |chunk| {
                    let mut form = chunk.form_xobject(id, &content.deflated);
                    form.bbox(Rect::new(
                        real(bounds.left()),
                        real(bounds.top()),
                        real(bounds.right()),
                        real(bounds.bottom()),
                    ));
                    form.filter(Filter::FlateDecode);
                    if layer != Layer::None {
                        let mut group = form.group();
                        let space = group.transparency().isolated(true).color_space();
                        match (inks, layer) {
                            (None, _) => space.device_rgb(),
                            (Some(_), Layer::Mask) => space.device_gray(),
                            (Some(_), _) => space.device_cmyk(),
                        }
                    }
                    write_resources(&mut form, &uses);
                })
            }
            Resource::Tile {
                content,
                size,
                transform: t,
            } => {
                let [width, height] = size.map(real);
                let uses = self.write_used(id, &content)?;
                self.file.object(id, |chunk| {
                    let mut tile = chunk.tiling_pattern(id, &content.deflated);
                    tile.paint_type(pdf_writer::types::PaintType::Colored);
                    tile.tiling_type(pdf_writer::types::TilingType::NoDistortion);
                    tile.bbox(Rect::new(0.0, 0.0, width, height))
                        .x_step(width)
                        .y_step(height);
                    tile.matrix([t.sx, t.ky, t.kx, t.sy, t.tx, t.ty].map(real))
                        .filter(Filter::FlateDecode);
                    write_resources(&mut tile, &uses);
                })
            }
            Resource::Image(pixels) => self.image(id, &pixels),
            Resource::Shading(shading) => self
                .file
                .object(id, |chunk| shading.write(chunk.indirect(id).dict(), inks)),
            Resource::Opacity([fill, stroke]) => self.file.object(id, |chunk| {
                chunk
                    .ext_graphics(id)
                    .non_stroking_alpha(fill)
                    .stroking_alpha(stroke);
            }),
            Resource::Blend(mode) => self.file.object(id, |chunk| write_blend(chunk, id, mode)),
            Resource::Overprint => self.file.object(id, |chunk| write_overprint(chunk, id)),
            Resource::Spot(name, shown) => self
                .file
                .object(id, |chunk| write_spot(chunk, id, &name, shown)),
            Resource::Mask { form, luminance } => {
                let form = self.resource(form)?;
                let kind = if luminance {
                    pdf_writer::types::MaskType::Luminosity
                } else {
                    pdf_writer::types::MaskType::Alpha
                };
                self.file.object(id, |chunk| {
                    chunk.ext_graphics(id).soft_mask().subtype(kind).group(form);
                })
            }
        }
    }

    fn image(&mut self, id: Ref, pixels: &Pixels) -> io::Result<()> {
        let mut mask = None;
        if let Some(opacity) = &pixels.opacity {
            let id = *mask.insert(self.file.reserve());
            self.note_samples(id, opacity);
            self.file
                .object(id, |chunk| opacity.write(chunk, id, None, None))?;
        }
        let profile = match &pixels.colour.profile {
            Some(profile) => Some(self.profile(profile)?),
            None => None,
        };
        self.note_samples(id, &pixels.colour);
        self.file
            .object(id, |chunk| pixels.colour.write(chunk, id, mask, profile))
    }

    /// Spares the fingerprints from inflating a picture again.
    fn note_samples(&mut self, id: Ref, plane: &Plane) {
        if let (Some(written), Some(samples)) = (&mut self.file.written, plane.samples) {
            written.note_content(id, samples);
        }
    }

    /// The object of a picture's profile, which is written once for all that have it.
    fn profile(&mut self, profile: &Profile) -> io::Result<Ref> {
        let key = Key(Kind::ColorSpace, profile.digest);
        if let Some(id) = self.objects.get(&key) {
            return Ok(*id);
        }
        let id = self.file.reserve();
        self.objects.insert(key, id);
        self.file
            .object(id, |chunk| write_profile(chunk, id, profile))?;
        Ok(id)
    }
}

/// A length as a page's boxes give it.
pub fn points(length: Length) -> f32 {
    ((length.to_points() * 1e3).round() / 1e3) as f32
}

fn write_resources(owner: &mut Dict, uses: &[(Key, Ref)]) {
    let mut resources = owner.insert(Name(b"Resources")).dict();
    for of_kind in uses.chunk_by(|a, b| a.0.0 == b.0.0) {
        let mut names = resources.insert(Name(of_kind[0].0.0.name())).dict();
        for (key, id) in of_kind {
            names.pair(Name(&key.name()), *id);
        }
    }
}

fn write_blend(chunk: &mut Chunk, id: Ref, mode: BlendMode) {
    // PDF names its modes as usvg does, and lacks only this one.
    let name = if mode == BlendMode::PlusLighter {
        "Screen".to_owned()
    } else {
        format!("{mode:?}")
    };
    chunk
        .ext_graphics(id)
        .pair(Name(b"BM"), Name(name.as_bytes()));
}
