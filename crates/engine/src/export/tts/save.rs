//! The parts of Tabletop Simulator's save format that a game needs.

use std::collections::BTreeMap;
use std::sync::Arc;

use punchboard_base::units::{Length, Size, mm};
use serde::Serialize;

/// One unit of the table. A card at scale 1 is about 3.06 units tall, which makes it a poker card.
pub const UNIT: Length = mm(88.9 / CARD_HEIGHT);
/// The sizes of objects at scale 1, in units.
pub const CARD_HEIGHT: f64 = 3.06;
pub const TILE_HEIGHT: f64 = 2.0;
pub const FIGURINE_HEIGHT: f64 = 2.0;
/// The side of a square with the area of its picture.
pub const TOKEN_SIDE: f64 = 3.7;
pub const DIE_SIDE: f64 = 1.0;
pub const BAG_SIDE: f64 = 2.5;

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
pub struct Save<'g> {
    pub note: &'static str,
    pub save_name: &'g str,
    pub object_states: Vec<Object>,
}

#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "PascalCase")]
pub struct Object {
    #[serde(rename = "GUID")]
    pub guid: String,
    pub name: &'static str,
    pub transform: Transform,
    pub nickname: String,
    /// `COMPONENT/ITEM`, which only the game master and scripts can read.
    #[serde(rename = "GMNotes")]
    pub gm_notes: String,
    pub color_diffuse: Colour,
    /// Whether it can be held in a hand.
    pub hands: bool,
    pub hide_when_face_down: bool,
    /// Whether the card is shown on its side when a player looks closer.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub sideways_card: bool,
    #[serde(rename = "CustomPDF", skip_serializing_if = "Option::is_none")]
    pub custom_pdf: Option<Book>,
    #[serde(rename = "CardID", skip_serializing_if = "Option::is_none")]
    pub card_id: Option<usize>,
    #[serde(rename = "DeckIDs", skip_serializing_if = "Vec::is_empty")]
    pub deck_ids: Vec<usize>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub custom_deck: BTreeMap<usize, Sheet>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub custom_image: Option<CustomImage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bag: Option<Bag>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub contained_objects: Vec<Object>,
    /// The room that it takes on the table.
    #[serde(skip)]
    pub footprint: Size,
}

#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Transform {
    pub pos_x: f32,
    pub pos_y: f32,
    pub pos_z: f32,
    pub rot_x: f32,
    pub rot_y: f32,
    pub rot_z: f32,
    pub scale_x: f32,
    pub scale_y: f32,
    pub scale_z: f32,
}

impl Transform {
    /// Lying upright for the nearest seat, with its thickness left alone.
    pub fn flat(scale: f64, is_face_down: bool) -> Self {
        let (scale, rot_z) = (scale as f32, if is_face_down { 180.0 } else { 0.0 });
        Self {
            rot_y: 180.0,
            rot_z,
            scale_x: scale,
            scale_y: 1.0,
            scale_z: scale,
            ..Self::default()
        }
    }

    /// Scaled alike in every direction.
    pub fn solid(scale: f64) -> Self {
        Self {
            scale_y: scale as f32,
            ..Self::flat(scale, false)
        }
    }
}

#[derive(Clone, Copy, Serialize)]
pub struct Colour {
    pub r: f32,
    pub g: f32,
    pub b: f32,
}

impl Default for Colour {
    /// It tints nothing.
    fn default() -> Self {
        Self {
            r: 1.0,
            g: 1.0,
            b: 1.0,
        }
    }
}

/// A picture of many cards.
#[derive(Clone, Serialize)]
#[serde(rename_all = "PascalCase")]
pub struct Sheet {
    #[serde(rename = "FaceURL")]
    pub face_url: Arc<str>,
    #[serde(rename = "BackURL")]
    pub back_url: Arc<str>,
    pub num_width: usize,
    pub num_height: usize,
    pub back_is_hidden: bool,
    pub unique_back: bool,
    /// 0 for rounded corners, and 1 for square ones.
    pub r#type: u8,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "PascalCase")]
pub struct CustomImage {
    #[serde(rename = "ImageURL")]
    pub image_url: Arc<str>,
    #[serde(rename = "ImageSecondaryURL")]
    pub image_secondary_url: Arc<str>,
    pub image_scalar: f32,
    #[serde(flatten)]
    pub kind: Option<Kind>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all_fields = "PascalCase")]
pub enum Kind {
    /// Its type is 0 for a box, 1 for a hexagon, 2 for a circle and 3 for rounded corners.
    #[serde(rename = "CustomTile")]
    Tile {
        r#type: u8,
        thickness: f32,
        stackable: bool,
        stretch: bool,
    },
    #[serde(rename = "CustomToken")]
    Token {
        thickness: f32,
        merge_distance_pixels: f32,
        stackable: bool,
    },
    /// Its type is 1 for a cube.
    #[serde(rename = "CustomDice")]
    Dice { r#type: u8 },
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "PascalCase")]
pub struct Bag {
    /// 2 hands its contents out at random.
    pub order: u8,
}

#[derive(Clone, Serialize)]
pub struct Book {
    #[serde(rename = "PDFUrl")]
    pub url: Arc<str>,
}
