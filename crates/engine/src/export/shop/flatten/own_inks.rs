//! Gives CMYK pictures their own inks back in a flattened face, which was drawn in RGB.

use std::sync::Arc;

use image::{RgbImage, RgbaImage};
use punchboard_base::diagnostic::{Diagnostic, Span};
use punchboard_render::pdf::press::{Cmyk, Inks};
use punchboard_render::raster::PixelGrid;
use punchboard_scene::node::{Group, Image, Node, Rgb};
use punchboard_scene::picture::{Picture, Profile};
use tiny_skia::Pixmap;

/// Where flattening changes a picture's colour by this many levels, none of its own inks are left.
const FULL_CHANGE: f32 = 96.0;

/// The flattened `nodes` as inks; none if no CMYK picture is among them.
///
/// Where a picture shows unchanged it has its own inks, and they give way smoothly under a tint.
pub fn with_own_inks(
    flattened: &Pixmap,
    nodes: &[Node],
    grid: &PixelGrid,
    inks: &Inks,
    span: &Span,
) -> Result<Option<Picture>, Diagnostic> {
    let mut profile: Option<Arc<Profile>> = None;
    let pictures = cmyk_pictures(nodes, &mut |picture| {
        profile = picture.cmyk_profile().cloned();
        picture.clone()
    });
    let Some(profile) = profile else {
        return Ok(None);
    };
    let alone = grid.render(&pictures, span)?;
    // The pictures are drawn again with three of their inks in the places of red, green and blue.
    let render_inks = |channels: [usize; 3]| {
        let mut replace = |picture: &Arc<Picture>| inks_as_rgb(picture, channels).into();
        grid.render(&cmyk_pictures(&pictures, &mut replace), span)
    };
    let (colours, blacks) = (render_inks([0, 1, 2])?, render_inks([3; 3])?);

    let mut samples = Vec::with_capacity(flattened.data().len());
    for row in 0..grid.height {
        let [shown, unchanged, colours, blacks] =
            [flattened, &alone, &colours, &blacks].map(|pixmap| row_of(pixmap, row));
        let [shown_inks, unchanged_inks] = [shown, unchanged].map(|row| inks.of_pixels(&rgb(row)));
        for at in 0..shown.len() {
            let [cyan, magenta, yellow, _] = colours[at];
            let own = [cyan, magenta, yellow, blacks[at][0]];
            let share = unchanged_share(shown[at], unchanged[at]);
            samples.extend(corrected(shown_inks[at], unchanged_inks[at], own, share));
        }
    }
    let samples = RgbaImage::from_raw(grid.width, grid.height, samples);
    Ok(samples.map(|samples| Picture::of_inks(samples, profile)))
}

/// The CMYK pictures among the nodes, each as `replace` gives it, moved and clipped but not faded.
fn cmyk_pictures(
    nodes: &[Node],
    replace: &mut impl FnMut(&Arc<Picture>) -> Arc<Picture>,
) -> Vec<Node> {
    let mut found = Vec::new();
    for node in nodes {
        match node {
            Node::Image(image) if image.picture.cmyk_profile().is_some() => {
                found.push(Node::Image(Image {
                    picture: replace(&image.picture),
                    ..image.clone()
                }));
            }
            Node::Shared(drawing) => found.extend(cmyk_pictures(&drawing.nodes, replace)),
            Node::Group(group) => {
                let pictures = Group {
                    transform: group.transform,
                    clip: group.clip.clone(),
                    ..Group::of(cmyk_pictures(&group.children, replace))
                };
                if !pictures.children.is_empty() {
                    found.push(pictures.into());
                }
            }
            _ => {}
        }
    }
    found
}

fn inks_as_rgb(picture: &Picture, channels: [usize; 3]) -> Picture {
    let inks = picture.inks().expect("the picture is CMYK");
    let pixel = |x, y| channels.map(|channel| inks[(x, y)][channel]).into();
    Picture::of(&RgbImage::from_fn(inks.width(), inks.height(), pixel).into())
}

fn row_of(pixmap: &Pixmap, row: u32) -> &[[u8; 4]] {
    let width = pixmap.width() as usize;
    &pixmap.data().as_chunks().0[row as usize * width..][..width]
}

fn rgb(row: &[[u8; 4]]) -> Vec<Rgb> {
    row.iter().map(|&[r, g, b, _]| [r, g, b]).collect()
}

/// From 1 where a picture's pixel shows as it is, to 0 where it is much changed or there is none.
fn unchanged_share(shown: [u8; 4], unchanged: [u8; 4]) -> f32 {
    if unchanged[3] < u8::MAX {
        return 0.0;
    }
    let change = (0..3).map(|i| shown[i].abs_diff(unchanged[i])).max();
    (1.0 - f32::from(change.unwrap_or(0)) / FULL_CHANGE).max(0.0)
}

/// Adds a share of what a picture's `own` inks lose on the way through RGB to `converted`.
fn corrected(shown: Cmyk, converted: Cmyk, own: Cmyk, share: f32) -> Cmyk {
    if share == 0.0 {
        return shown;
    }
    std::array::from_fn(|i| {
        let lost = f32::from(own[i]) - f32::from(converted[i]);
        (f32::from(shown[i]) + share * lost).round() as u8
    })
}
