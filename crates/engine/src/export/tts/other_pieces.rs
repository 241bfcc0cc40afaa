//! Every piece that is not a card: tiles, tokens and boards, and the dice and figures that nets
//! fold into.

use punchboard_base::diagnostic::{Diagnostic, Diagnostics};
use punchboard_base::outline::{Outline, Shape};
use punchboard_base::piece::{PieceId, Side};
use punchboard_base::units::{Length, Rect, Size, mm};
use punchboard_game::Net;
use punchboard_scene::node::Drawing;

use super::image_store::{ImageStore, LARGEST};
use super::save::{
    BAG_SIDE, Bag, Colour, CustomImage, DIE_SIDE, FIGURINE_HEIGHT, Kind, Object, TILE_HEIGHT,
    TOKEN_SIDE, Transform, UNIT,
};
use crate::export::art::Art;
use crate::export::faces::AlikeCopies;
use crate::export::mosaic::Mosaic;
use crate::job::Job;

/// The thickness of a tile, in units of the table.
pub const THICKNESS: f32 = 0.1;
/// The clear edge of a token's picture, as a share of its longer side.
const TOKEN_MARGIN: f64 = 0.02;
/// More tiles than this in a pile would topple, and more pieces than this would fill the table.
const TALLEST_PILE: usize = 10;
const MOST_WITHOUT_BAG: usize = 120;
/// The cells of a die's picture of three by three that its sides 1 to 6 lie in.
const DIE_CELLS: [usize; 6] = [6, 3, 7, 4, 5, 8];
/// The sides that lie upside down in that picture.
const UPSIDE_DOWN: [usize; 2] = [1, 6];
const BAG_COLOUR: Colour = Colour {
    r: 0.7,
    g: 0.4,
    b: 0.15,
};

/// Designs of one component, as piles for the table. Hidden pieces share a bag, to be drawn at
/// random.
pub fn piles(
    job: &Job,
    images: &ImageStore,
    designs: &[AlikeCopies],
    problems: &mut Diagnostics,
) -> Result<Vec<Vec<Object>>, Diagnostic> {
    let mut piles = Vec::new();
    let make = |index: usize, problems: &mut Diagnostics| {
        let AlikeCopies { piece, count, .. } = designs[index];
        job.progress.step()?;
        ObjectBuilder { job, images, piece }
            .object(problems)
            .map(|object| vec![object; count])
    };
    punchboard_base::parallel::each(designs.len(), problems, make, |copies| {
        let copies = copies?;
        let height = if copies[0].name == "Custom_Tile" {
            TALLEST_PILE
        } else {
            1
        };
        piles.extend(copies.chunks(height).map(<[_]>::to_vec));
        Ok(())
    })?;
    let count: usize = designs.iter().map(|design| design.count).sum();
    let Some(component) = designs
        .first()
        .map(|design| job.game.component(design.piece))
    else {
        return Ok(piles);
    };
    let most_without_bag = if component.hidden.is_some() {
        1
    } else {
        MOST_WITHOUT_BAG
    };
    if count <= most_without_bag {
        return Ok(piles);
    }
    Ok(vec![vec![Object {
        name: "Bag",
        nickname: component.name.clone(),
        gm_notes: component.id.clone(),
        transform: Transform::solid(1.0),
        color_diffuse: BAG_COLOUR,
        bag: component.hidden.as_ref().map(|_| Bag { order: 2 }),
        contained_objects: piles.into_iter().flatten().collect(),
        footprint: Size::new(UNIT * BAG_SIDE, UNIT * BAG_SIDE),
        ..Object::default()
    }]])
}

struct ObjectBuilder<'a> {
    job: &'a Job,
    images: &'a ImageStore<'a>,
    piece: PieceId,
}

impl ObjectBuilder<'_> {
    fn object(&self, problems: &mut Diagnostics) -> Result<Object, Diagnostic> {
        if let Shape::Drawn(_) = self.job.game.item(self.piece).make.outline.shape {
            return self.token(problems);
        }
        let is_open = self.job.game.component(self.piece).hidden.is_none();
        let Some(net) = self
            .job
            .game
            .item(self.piece)
            .make
            .net
            .as_ref()
            .filter(|_| is_open)
        else {
            return self.tile(problems);
        };
        let named = |name: &str| net.panels.iter().position(|panel| panel.name == name);
        let square = net
            .panels
            .first()
            .map(|panel| Size::new(panel.area.w, panel.area.w));
        match (named("front"), named("back"), named("left")) {
            _ if net.panels.len() == 6
                && net
                    .panels
                    .iter()
                    .all(|panel| Some(panel.area.size()) == square) =>
            {
                self.die(net, problems)
            }
            (Some(front), Some(back), None) => {
                self.figurine([front, back].map(|index| self.panel(net, index, problems)))
            }
            _ => self.tile(problems),
        }
    }

    fn panel(&self, net: &Net, index: usize, problems: &mut Diagnostics) -> Art {
        let (panel, drawing) = (
            &net.panels[index],
            self.job
                .painter
                .panel(self.piece, Side::Front, index, problems),
        );
        Art {
            drawing: drawing.unwrap_or_else(|| Drawing::new(Vec::new())),
            outline: Outline::rect(panel.rotation.apply(panel.area.size())),
            bleed: Length::ZERO,
            page_size: None,
            span: self.job.game.item(self.piece).make.front.span.clone(),
        }
    }

    /// The same area of two faces.
    fn pictures(
        &self,
        faces: &[Art; 2],
        area: Rect,
        kind: Option<Kind>,
    ) -> Result<CustomImage, Diagnostic> {
        let (component, grid) = (
            self.job.game.component(self.piece),
            self.images.grid(area, LARGEST),
        );
        let [front, back] = faces
            .each_ref()
            .map(|face| self.images.face(component, face, &grid));
        Ok(CustomImage {
            image_url: front?,
            image_secondary_url: back?,
            image_scalar: 1.0,
            kind,
        })
    }

    /// The table's hexagons have a flat top and its oblongs lie wide, so an upright piece is drawn
    /// turned.
    fn tile(&self, problems: &mut Diagnostics) -> Result<Object, Diagnostic> {
        let component = self.job.game.component(self.piece);
        let (Outline { shape, size }, is_hidden) = (
            &self.job.game.item(self.piece).make.outline,
            component.hidden.is_some(),
        );
        let is_turned = size.h > size.w;
        let faces = [Side::Front, Side::Back].map(|side| {
            let art = Art::plain(self.job, self.piece, side, problems);
            if is_turned { art.turned(side) } else { art }
        });
        let mut area = faces[0].page();
        if *shape == Shape::Hex {
            area = Rect {
                y: (area.h - area.w) / 2.0,
                h: area.w,
                ..area
            };
        }
        let r#type = match shape {
            Shape::Hex => 1,
            Shape::Circle => 2,
            Shape::Rect { radius } if *radius > Length::ZERO => 3,
            Shape::Rect { .. } | Shape::Polygon(_) | Shape::Drawn(_) => 0,
        };
        let kind = Kind::Tile {
            r#type,
            thickness: THICKNESS,
            stackable: false,
            stretch: true,
        };
        let mut tile = Object {
            transform: Transform::flat(area.h / UNIT / TILE_HEIGHT, is_hidden),
            custom_image: Some(self.pictures(&faces, area, Some(kind))?),
            hands: is_hidden,
            ..super::object(self.job, self.piece, "Custom_Tile")
        };
        if is_turned {
            tile.transform.rot_y += if is_hidden { 90.0 } else { -90.0 };
        }
        if is_hidden {
            // A name would show under the pointer.
            tile.nickname.clone_from(&component.name);
        }
        Ok(tile)
    }

    /// The table cuts a token along the opaque part of its one picture.
    fn token(&self, problems: &mut Diagnostics) -> Result<Object, Diagnostic> {
        let component = self.job.game.component(self.piece);
        let art = Art::plain(self.job, self.piece, Side::Front, problems);
        let Size { w, h } = art.outline.size;
        let area = art.page().grown(w.max(h) * TOKEN_MARGIN);
        let grid = self.images.grid(area, LARGEST);
        Ok(Object {
            transform: Transform::flat(mm(area.size().area().sqrt()) / UNIT / TOKEN_SIDE, false),
            custom_image: Some(CustomImage {
                image_url: self.images.cut_out(component, &art, &grid)?,
                image_secondary_url: "".into(),
                image_scalar: 1.0,
                kind: Some(Kind::Token {
                    thickness: THICKNESS,
                    merge_distance_pixels: 5.0,
                    stackable: false,
                }),
            }),
            ..super::object(self.job, self.piece, "Custom_Token")
        })
    }

    fn figurine(&self, faces: [Art; 2]) -> Result<Object, Diagnostic> {
        let area = faces[0].page();
        Ok(Object {
            transform: Transform::solid(area.h / UNIT / FIGURINE_HEIGHT),
            custom_image: Some(self.pictures(&faces, area, None)?),
            footprint: Size::new(area.w, area.w),
            ..super::object(self.job, self.piece, "Figurine_Custom")
        })
    }

    fn die(&self, net: &Net, problems: &mut Diagnostics) -> Result<Object, Diagnostic> {
        let footprint = net.panels[0].area.size();
        let cell = self.images.grid(footprint.rect(), LARGEST / 3);
        let mut mosaic = Mosaic::new(&cell, 3, 3);
        for (index, place) in DIE_CELLS.into_iter().enumerate() {
            let mut side = ImageStore::pixels(&self.panel(net, index, problems), &cell)?;
            if UPSIDE_DOWN.contains(&(index + 1)) {
                side.pixels_mut().reverse();
            }
            mosaic.put(place, &side);
        }
        let image_url =
            self.images
                .add(self.job.game.component(self.piece), mosaic.pixmap, cell.dpi)?;
        let kind = Some(Kind::Dice { r#type: 1 });
        Ok(Object {
            transform: Transform::solid(footprint.w / UNIT / DIE_SIDE),
            custom_image: Some(CustomImage {
                image_url,
                image_secondary_url: "".into(),
                image_scalar: 1.0,
                kind,
            }),
            footprint,
            ..super::object(self.job, self.piece, "Custom_Dice")
        })
    }
}
