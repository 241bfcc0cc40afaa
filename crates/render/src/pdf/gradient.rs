//! Gradients as shadings, with a soft mask for their opacity.

use pdf_writer::{Dict, Name};
use punchboard_base::digest::Digest;
use punchboard_scene::node::{Brush, Gradient, GradientGeometry, Paint, Rgb, SpreadMethod, Stop};
use tiny_skia::Rect;

use super::content::Content;
use super::operators::real;
use super::press::Inks;
use super::resource::{Key, Kind, Layer, Resource};

/// PDF cannot repeat a gradient, so its stops are written again up to this many times.
const MOST_REPEATS: f32 = 500.0;

/// Inks blend differently from RGB, so for a press up to so many bands lie between two stops.
const PRESS_BANDS: usize = 8;

/// A gradient whose end colours continue past its ends.
pub struct Shading {
    /// Four numbers for a linear one, and six for a radial one.
    geometry: Vec<f32>,
    /// From offset 0 to offset 1.
    stops: Vec<(f32, Rgb)>,
    /// Whether its greys stand for opacity, and so are not to be turned into inks.
    stays_grey: bool,
}

impl Content<'_> {
    /// Paints a gradient over `bounds`. The caller has saved the state and set a clip.
    pub fn gradient(&mut self, brush: &Brush, bounds: Rect) {
        let Paint::Gradient(gradient) = &brush.paint else {
            return;
        };
        let area = gradient
            .transform
            .invert()
            .and_then(|back| bounds.transform(back));
        let (Some(area), Some(first)) = (area, gradient.stops.first()) else {
            return;
        };
        self.ops.transform(gradient.transform);
        let mut opacity = brush.opacity * first.opacity;
        if gradient
            .stops
            .iter()
            .any(|stop| stop.opacity != first.opacity)
        {
            let greys = Shading::new(gradient, area, |stop| {
                [(stop.opacity * 255.0).round() as u8; 3]
            });
            let greys = self.shading(Shading {
                stays_grey: self.store.inks.is_some(),
                ..greys
            });
            // Rounding the box lets shapes of nearly one size share their mask.
            let area = area.round_out().map_or(area, |area| area.to_rect());
            let edges =
                [area.left(), area.top(), area.right(), area.bottom()].map(f32::to_le_bytes);
            let form = self.form(
                greys.1.and(edges.as_flattened()),
                area,
                Layer::Mask,
                |mask| mask.invoke(greys, "sh"),
            );
            self.mask(form, true);
            opacity = brush.opacity;
        }
        self.opacity([opacity; 2]);
        let shading = self.shading(Shading::new(gradient, area, |stop| stop.colour));
        self.invoke(shading, "sh");
    }

    fn shading(&self, shading: Shading) -> Key {
        let stops = shading
            .stops
            .iter()
            .flat_map(|(offset, colour)| offset.to_le_bytes().into_iter().chain(*colour));
        let geometry = shading.geometry.iter().flat_map(|n| n.to_le_bytes());
        let mut geometry: Vec<u8> = geometry.collect();
        if shading.stays_grey {
            geometry.push(1);
        }
        let geometry = Digest::of(&geometry);
        self.store.provide(
            Key(Kind::Shading, geometry.and(&stops.collect::<Vec<_>>())),
            || Resource::Shading(shading),
        )
    }
}

impl Shading {
    fn new(gradient: &Gradient, area: Rect, colour: impl Fn(&Stop) -> Rgb) -> Self {
        let mut once: Vec<_> = gradient
            .stops
            .iter()
            .map(|stop| (stop.offset, colour(stop)))
            .collect();
        once.insert(0, (0.0, once[0].1));
        once.push((1.0, once[once.len() - 1].1));
        let (from, to) = if gradient.spread == SpreadMethod::Pad {
            (0.0, 1.0)
        } else {
            turns_covering(gradient.geometry, area)
        };
        let mut stops = Vec::new();
        for turn in from as i32..to as i32 {
            let place = |offset: f32| (turn as f32 + offset - from) / (to - from);
            if gradient.spread == SpreadMethod::Reflect && turn % 2 != 0 {
                stops.extend(
                    once.iter()
                        .rev()
                        .map(|&(offset, colour)| (place(1.0 - offset), colour)),
                );
            } else {
                stops.extend(once.iter().map(|&(offset, colour)| (place(offset), colour)));
            }
        }
        let (start, end) = match &gradient.geometry {
            GradientGeometry::Linear(ends) => ends.split_at(2),
            GradientGeometry::Radial(circles) => circles.split_at(3),
        };
        let at = |share: f32| {
            start
                .iter()
                .zip(end)
                .map(move |(start, end)| start + (end - start) * share)
        };
        Self {
            geometry: at(from).chain(at(to)).map(real).collect(),
            stops,
            stays_grey: false,
        }
    }

    /// The colour space, and the stops in it.
    fn in_space(&self, inks: Option<&Inks>) -> (&'static [u8], Vec<(f32, Vec<u8>)>) {
        let channels = |count| {
            self.stops
                .iter()
                .map(|(at, colour)| (*at, colour[..count].to_vec()))
                .collect()
        };
        let inks = match inks {
            None => return (b"DeviceRGB", channels(3)),
            Some(_) if self.stays_grey => return (b"DeviceGray", channels(1)),
            Some(inks) => inks,
        };
        let bands = (MOST_REPEATS as usize / self.stops.len()).clamp(1, PRESS_BANDS);
        let between = self.stops.windows(2).flat_map(|pair| {
            let [(start, from), (end, to)] = [pair[0], pair[1]];
            (1..=bands).map(move |band| {
                let mix = |from: f32, to: f32| from + (to - from) * band as f32 / bands as f32;
                (
                    mix(start, end),
                    std::array::from_fn(|i| mix(from[i].into(), to[i].into()).round() as u8),
                )
            })
        });
        let stops = std::iter::once(self.stops[0]).chain(between);
        (
            b"DeviceCMYK",
            stops
                .map(|(at, colour)| (at, inks.of(colour).to_vec()))
                .collect(),
        )
    }

    pub fn write(&self, mut dict: Dict, inks: Option<&Inks>) {
        let (space, stops) = self.in_space(inks);
        dict.pair(
            Name(b"ShadingType"),
            if self.geometry.len() == 4 { 2 } else { 3 },
        );
        dict.pair(Name(b"ColorSpace"), Name(space));
        dict.insert(Name(b"Coords"))
            .array()
            .items(self.geometry.iter().copied());
        dict.insert(Name(b"Extend")).array().items([true, true]);
        let bands: Vec<_> = stops
            .windows(2)
            .filter(|pair| pair[1].0 - pair[0].0 > 1e-6)
            .collect();
        let mut function = dict.insert(Name(b"Function")).dict();
        if let [band] = bands[..] {
            return write_band(function, band);
        }
        function.pair(Name(b"FunctionType"), 3);
        function.insert(Name(b"Domain")).array().items([0, 1]);
        function
            .insert(Name(b"Bounds"))
            .array()
            .items(bands.iter().skip(1).map(|band| band[0].0));
        function
            .insert(Name(b"Encode"))
            .array()
            .items(bands.iter().flat_map(|_| [0, 1]));
        let mut functions = function.insert(Name(b"Functions")).array();
        bands
            .iter()
            .for_each(|band| write_band(functions.push().dict(), band));
    }
}

fn write_band(mut function: Dict, band: &[(f32, Vec<u8>)]) {
    function.pair(Name(b"FunctionType"), 2).pair(Name(b"N"), 1);
    function.insert(Name(b"Domain")).array().items([0, 1]);
    for (name, (_, colour)) in [b"C0", b"C1"].into_iter().zip(band) {
        function.insert(Name(name)).array().items(
            colour
                .iter()
                .map(|channel| (f32::from(*channel) / 0.255).round() / 1000.0),
        );
    }
}

/// The whole turns of a repeating gradient, from and to, that cover an area.
fn turns_covering(geometry: GradientGeometry, area: Rect) -> (f32, f32) {
    let corners = [area.left(), area.right()]
        .into_iter()
        .flat_map(|x| [(x, area.top()), (x, area.bottom())]);
    let turn = |(x, y): (f32, f32)| match geometry {
        GradientGeometry::Linear([x0, y0, x1, y1]) => {
            ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / (x1 - x0).hypot(y1 - y0).powi(2)
        }
        GradientGeometry::Radial([x0, y0, r0, x1, y1, r1]) => {
            (x - x0).hypot(y - y0) / (r1 - r0 - (x1 - x0).hypot(y1 - y0)).max(r1 / 50.0)
        }
    };
    let (from, to) = corners
        .map(turn)
        .fold((0.0f32, 1.0f32), |(from, to), turn| {
            (from.min(turn), to.max(turn))
        });
    (from.floor().max(-MOST_REPEATS), to.ceil().min(MOST_REPEATS))
}
