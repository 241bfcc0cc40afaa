//! Excel's colours, which are written out, taken from the theme, or taken from a numbered palette.

use punchboard_base::colour::Rgb;

use crate::sheet::grid::Fault;
use crate::sheet::xml::{Tag, Xml};

/// The theme's colours, in the order in which cells number them.
const THEME_NAMES: [&str; 12] = [
    "lt1", "dk1", "lt2", "dk2", "accent1", "accent2", "accent3", "accent4", "accent5", "accent6",
    "hlink", "folHlink",
];
/// The numbered colours of a workbook that does not list its own.
const STANDARD_PALETTE: &str = "\
    000000 FFFFFF FF0000 00FF00 0000FF FFFF00 FF00FF 00FFFF \
    000000 FFFFFF FF0000 00FF00 0000FF FFFF00 FF00FF 00FFFF \
    800000 008000 000080 808000 800080 008080 C0C0C0 808080 \
    9999FF 993366 FFFFCC CCFFFF 660066 FF8080 0066CC CCCCFF \
    000080 FF00FF FFFF00 00FFFF 800080 800000 008080 0000FF \
    00CCFF CCFFFF CCFFCC FFFF99 99CCFF FF99CC CC99FF FFCC99 \
    3366FF 33CCCC 99CC00 FFCC00 FF9900 FF6600 666699 969696 \
    003366 339966 003300 333300 993300 993366 333399 333333";

pub struct Palette {
    theme: [Option<Rgb>; 12],
    numbered: Vec<Option<Rgb>>,
}

impl Palette {
    pub fn read(theme_xml: &str, styles_xml: &str) -> Result<Self, Fault> {
        let mut theme = [None; 12];
        let mut xml = Xml::new(theme_xml);
        while let Some(tag) = xml.element(0)? {
            if let Some(index) = THEME_NAMES.iter().position(|name| *name == tag.name())
                && let Some(colour) = xml.element(xml.depth)?
                && let Some(digits) = colour.get("lastClr").or_else(|| colour.get("val"))
            {
                theme[index] = theme[index].or(parse_hex(&digits));
            }
        }

        let mut numbered: Vec<_> = STANDARD_PALETTE.split(' ').map(parse_hex).collect();
        let mut slots = numbered.iter_mut();
        let mut xml = Xml::new(styles_xml);
        while let Some(tag) = xml.element(0)? {
            if tag.name() == "rgbColor"
                && let Some(slot) = slots.next()
            {
                *slot = tag.get("rgb").and_then(|digits| parse_hex(&digits));
            }
        }
        Ok(Self { theme, numbered })
    }

    /// The colour of a `color` element. The automatic colour is none.
    pub fn colour(&self, tag: &Tag) -> Option<Rgb> {
        let colour = if let Some(index) = tag.parsed::<usize>("theme") {
            (*self.theme.get(index)?)?
        } else if let Some(digits) = tag.get("rgb") {
            parse_hex(&digits)?
        } else {
            (*self.numbered.get(tag.parsed::<usize>("indexed")?)?)?
        };
        Some(tinted(colour, tag.parsed("tint").unwrap_or(0.0)))
    }
}

/// Reads `RRGGBB` or `AARRGGBB`. Excel ignores the opacity.
fn parse_hex(digits: &str) -> Option<Rgb> {
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([red, green, blue])
}

/// Moves a colour's lightness towards white, or towards black for a negative tint. Its hue and
/// its saturation in HSL stay the same.
fn tinted(colour: Rgb, tint: f64) -> Rgb {
    let [red, green, blue] = colour.map(|channel| f64::from(channel) / 255.0);
    let lightness = (red.max(green).max(blue) + red.min(green).min(blue)) / 2.0;
    let room = if tint < 0.0 {
        lightness
    } else {
        1.0 - lightness
    };
    let new_lightness = lightness + tint * room;
    let most_chroma = |lightness: f64| lightness.min(1.0 - lightness);
    let scale = most_chroma(new_lightness) / most_chroma(lightness).max(f64::EPSILON);
    [red, green, blue].map(|channel| {
        let tinted = new_lightness + (channel - lightness) * scale;
        (tinted * 255.0).round() as u8
    })
}
