//! Sheets, judged by the written PDF as a printer, a knife and a pair of eyes would judge them.

mod backs;
mod bleed;
mod calibrate;
mod cutting;
mod estimate;
mod folding;
mod grid;
mod landscape;
mod large;
mod marks;
mod opening;
mod runs;
mod settings;
mod shapes;
mod words;

use image::imageops;
use serde_json::Value;

use crate::support::{Picture, WorkFolder, assert_near, page};

const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const WHITE: [u8; 3] = [255; 3];

/// A ground whose colour tells the item and the side, with a square in its upper left quarter
/// alone.
const FACE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{ piece.width }} {{ piece.height }}">
{% set front = piece.side == "front" %}
<rect x="-9" y="-9" width="999" height="999" fill="rgb({{ item.n * 8 }},{{ 200 if front else 120 }},100)"/>
<rect x="{{ piece.width * 0.25 }}" y="{{ piece.height * 0.25 }}" width="{{ piece.width * 0.2 }}"
      height="{{ piece.height * 0.2 }}" fill="{{ 'red' if front else 'blue' }}"/>
</svg>"#;

fn ground(item: u8, side: &str) -> [u8; 3] {
    [item * 8, if side == "front" { 200 } else { 120 }, 100]
}

/// A component whose items are numbered from 1, with some more keys.
fn component(id: &str, items: u8, keys: &str) -> String {
    let numbers: Vec<_> = (1..=items).collect();
    format!(
        "[components.{id}]\ntemplate = 'face.svg'\neach = {{ n = {numbers:?} }}\n{}\n",
        keys.replace("; ", "\n")
    )
}

fn game(components: &[String]) -> WorkFolder {
    WorkFolder::game(&components.concat(), &[("face.svg", FACE)])
}

fn item(placement: &Value) -> u8 {
    placement["item"].as_str().unwrap().parse().unwrap()
}

/// A placement's x, y, width and height.
fn area(placement: &Value) -> [f64; 4] {
    ["x_mm", "y_mm", "w_mm", "h_mm"].map(|key| placement[key].as_f64().unwrap())
}

/// An area of a page, in the form of a placement, to cut out.
fn strip([x, y, w, h]: [f64; 4], rotation: u16) -> Value {
    serde_json::json!({ "x_mm": x, "y_mm": y, "w_mm": w, "h_mm": h, "rotation": rotation })
}

fn on_side<'p>(placements: &'p [Value], side: &'p str) -> impl Iterator<Item = &'p Value> {
    placements
        .iter()
        .filter(move |placement| placement["side"] == side)
}

/// The picture as seen through the paper after a turn from side to side, or else from top to
/// bottom.
fn flipped(picture: &Picture, sideways: bool) -> Picture {
    let flip = if sideways {
        imageops::flip_horizontal
    } else {
        imageops::flip_vertical
    };
    Picture {
        pixels: flip(&picture.pixels),
        per_mm: picture.per_mm,
    }
}

/// The colour at a share of a picture's width and height.
fn at_share(picture: &Picture, x: f64, y: f64) -> [u8; 3] {
    let (width, height) = picture.pixels.dimensions();
    picture.at(
        x * f64::from(width) / picture.per_mm,
        y * f64::from(height) / picture.per_mm,
    )
}

fn is_dark(pixel: [u8; 3]) -> bool {
    pixel.iter().all(|channel| *channel < 170)
}
