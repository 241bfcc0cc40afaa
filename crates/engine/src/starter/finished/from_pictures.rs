//! A deck from a folder of card pictures.

use std::collections::BTreeMap;
use std::path::Path;

use punchboard_base::files::{Bundle, Bytes, is_picture};
use punchboard_base::natural_order;
use punchboard_scene::picture::{Picture, PictureError};

use super::measures::Measures;
use super::names::{self, Named};
use super::{Card, Deck};
use crate::draw::picture_face::MOST_MISFIT;
use crate::starter::Draft;

struct Face {
    /// Its file's name.
    file: String,
    named: Named,
    pixels: [u32; 2],
}

impl Draft {
    /// `files` are those of one folder, by name. The error is a sentence with a remedy.
    pub fn from_pictures(
        name: &str,
        mut files: Vec<(String, Bytes)>,
        bundle: &Bundle,
    ) -> Result<Self, String> {
        files.retain(|(file, _)| is_picture(file));
        let faces = files.iter().map(|(file, bytes)| face(file, bytes, bundle));
        let mut faces = faces.collect::<Result<Vec<_>, _>>()?;
        faces.sort_by(|a, b| natural_order(&a.named.card, &b.named.card).then(a.file.cmp(&b.file)));
        let mut notes = Vec::new();
        // A card may have a name such as "Fall Back", which is the back of nothing.
        let fronts: Vec<_> = faces
            .iter()
            .filter(|face| !face.named.is_back)
            .map(|face| face.named.card.to_lowercase())
            .collect();
        for Face { file, named, .. } in &mut faces {
            if named.is_back
                && !named.card.is_empty()
                && !fronts.contains(&named.card.to_lowercase())
            {
                notes.push(format!(
                    "{file} is taken for a front, since no front is called `{}`.",
                    named.card
                ));
                (named.card, named.is_back) = (stem(file), false);
            }
        }
        let (backs, fronts): (Vec<_>, Vec<_>) = faces.iter().partition(|face| face.named.is_back);
        if fronts.is_empty() {
            return Err("there is no picture of a card's front; save the cards as PNG or JPEG files in one folder".into());
        }
        let pixels = usual_pixels(&fronts, &backs)?;
        let (measures, how) = Measures::of_pixels(pixels);
        notes.push(format!(
            "Pictures of {} x {} pixels are {}, {how}.",
            pixels[0],
            pixels[1],
            measures.describe()
        ));

        let back_of = |card: &str| {
            backs
                .iter()
                .find(|back| back.named.card.to_lowercase() == card.to_lowercase())
        };
        let card = |front: &&Face| Card {
            name: front.named.card.clone(),
            count: front.named.count.unwrap_or(1),
            front: path(&front.file),
            back: back_of(&front.named.card)
                .or(back_of(""))
                .map(|back| path(&back.file)),
            is_sideways: is_sideways(front.pixels, pixels),
        };
        let own_backs = fronts
            .iter()
            .filter(|front| back_of(&front.named.card).is_some())
            .count();
        notes.push(match (back_of(""), own_backs) {
            (None, 0) => "The cards have no backs. A picture called back.png, or fox-back.png for fox.png, would be one.".into(),
            (Some(shared), 0) => format!("They share the back {}.", shared.file),
            (None, own) => format!("Cards with a back of their own: {own}."),
            (Some(shared), own) => format!("Cards with a back of their own: {own}. Any others share {}.", shared.file),
        });
        let cards = fronts.iter().map(card).collect();
        let files = files
            .into_iter()
            .map(|(file, bytes)| (path(&file), bytes.into()))
            .collect();
        Ok(Deck {
            measures,
            cards,
            files,
            notes,
        }
        .draft(name))
    }
}

fn path(file: &str) -> String {
    format!("art/{file}")
}

fn stem(file: &str) -> String {
    Path::new(file)
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

fn face(file: &str, bytes: &Bytes, bundle: &Bundle) -> Result<Face, String> {
    let picture = Picture::read(bytes.clone(), &bundle.press_profile).map_err(|why| match why {
        PictureError::Damaged(why) => {
            format!("{file} cannot be read as a picture: {why}; save it again")
        }
        PictureError::TooLarge(..) => format!("{file} has too many pixels; scale it down"),
    })?;
    let (width, height, _) = picture.upright();
    Ok(Face {
        file: file.into(),
        named: names::read(&stem(file)),
        pixels: [width as u32, height as u32],
    })
}

fn is_sideways([width, height]: [u32; 2], deck: [u32; 2]) -> bool {
    (width > height) != (deck[0] > deck[1])
}

/// The size that most fronts have, lying as the backs do. All must have its proportions.
fn usual_pixels(fronts: &[&Face], backs: &[&Face]) -> Result<[u32; 2], String> {
    let mut counts = BTreeMap::<_, usize>::new();
    fronts
        .iter()
        .for_each(|face| *counts.entry(face.pixels).or_default() += 1);
    let usual = fronts
        .iter()
        .rev()
        .max_by_key(|face| counts[&face.pixels])
        .expect("there is a front");
    let mut pixels = usual.pixels;
    if backs
        .first()
        .is_some_and(|back| is_sideways(back.pixels, pixels))
    {
        pixels.reverse();
    }
    let proportions = |[width, height]: [u32; 2]| (f64::from(width) / f64::from(height)).ln();
    let is_odd = |face: &&&Face| match face.named.is_back {
        true => (proportions(face.pixels) - proportions(pixels)).abs() > MOST_MISFIT,
        false => (proportions(face.pixels).abs() - proportions(pixels).abs()).abs() > MOST_MISFIT,
    };
    let describe =
        |face: &Face| format!("{} has {} x {}", face.file, face.pixels[0], face.pixels[1]);
    let odd: Vec<_> = fronts.iter().chain(backs).filter(is_odd).collect();
    match odd.first() {
        None => Ok(pixels),
        Some(first) => Err(format!(
            "the pictures are of mixed sizes: {} pixels, but {}, and {} in all are not of that shape; \
             crop them alike, or make a game of each size",
            describe(usual),
            describe(first),
            odd.len()
        )),
    }
}
