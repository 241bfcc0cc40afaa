//! Colours, and the little arithmetic that is done with them.

/// An sRGB colour.
pub type Rgb = [u8; 3];
pub const BLACK: Rgb = [0; 3];
pub const WHITE: Rgb = [255; 3];

/// The colour that lies `share` of the way from one to another.
pub fn mix(from: Rgb, to: Rgb, share: f64) -> Rgb {
    std::array::from_fn(|i| {
        let (from, to) = (f64::from(from[i]), f64::from(to[i]));
        (from + (to - from) * share).round() as u8
    })
}

/// How bright a colour is to SVG, from 0 to 1.
pub fn luminance([red, green, blue]: Rgb) -> f32 {
    (0.2125 * f32::from(red) + 0.7154 * f32::from(green) + 0.0721 * f32::from(blue)) / 255.0
}

/// As in `#cc3333`.
pub fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
