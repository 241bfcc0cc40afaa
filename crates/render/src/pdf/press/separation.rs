//! Turns sRGB into the four inks of a press, within its limits.

use std::sync::Arc;

use moxcms::{
    ColorProfile, DataColorSpace, Layout, ProfileClass, ProfileText, Transform8BitExecutor,
    TransformOptions,
};
use punchboard_base::files::{Bundle, Bytes};
use punchboard_scene::node::{Rgb, WHITE};

/// Cyan, magenta, yellow and black, where 255 is solid.
pub type Cmyk = [u8; 4];

pub const SOLID_BLACK: Cmyk = [0, 0, 0, 255];
/// Colours darker than this in every channel shade into the rich black.
const SHADOWS: u8 = 40;
/// Kept free under a limit, for readers that round up.
const HEADROOM: f32 = 2.0;

/// An ICC profile that describes a press.
pub struct PressProfile {
    pub bytes: Bytes,
    pub name: String,
    /// Its printing condition's name in the ICC's registry, if that is known.
    pub condition: Option<&'static str>,
    to_inks: Arc<Transform8BitExecutor>,
    /// How bright each tint of black ink prints.
    greys: Vec<u8>,
}

impl PressProfile {
    /// Coated paper, as most offset presses print it.
    pub fn bundled(bundle: &Bundle) -> Self {
        let profile =
            Self::read(bundle.press_profile.clone()).expect("the bundled profile is sound");
        Self {
            condition: Some("FOGRA39"),
            ..profile
        }
    }

    /// The error says what the bytes are not.
    pub fn read(bytes: Bytes) -> Result<Self, String> {
        let press = ColorProfile::new_from_slice(&bytes)
            .map_err(|_| "it is no ICC profile, or is damaged")?;
        if press.color_space != DataColorSpace::Cmyk
            || press.profile_class != ProfileClass::OutputDevice
        {
            return Err("it is not the profile of a CMYK printer".into());
        }
        let (screen, options) = (ColorProfile::new_srgb(), TransformOptions::default());
        let unusable = |error| format!("its tables cannot be used ({error})");
        let to_inks = screen.create_transform_8bit(Layout::Rgb, &press, Layout::Rgba, options);
        let to_screen = press.create_transform_8bit(Layout::Rgba, &screen, Layout::Rgb, options);
        let tints: Vec<_> = (0..=255).flat_map(|black| [0, 0, 0, black]).collect();
        let mut printed = [0; 3 * 256];
        to_screen
            .and_then(|to_screen| to_screen.transform(&tints, &mut printed))
            .map_err(unusable)?;
        let name = match press.description {
            Some(ProfileText::PlainString(name)) => name,
            Some(ProfileText::Description(names)) => names.ascii_string,
            Some(ProfileText::Localizable(mut names)) if !names.is_empty() => {
                names.swap_remove(0).value
            }
            _ => "Unnamed CMYK profile".into(),
        };
        Ok(Self {
            name: name.trim_matches(['\0', ' ']).to_owned(),
            condition: None,
            to_inks: to_inks.map_err(unusable)?,
            greys: printed.iter().skip(1).step_by(3).copied().collect(),
            bytes,
        })
    }

    /// The major version of the ICC format that it is written in.
    pub fn version(&self) -> u8 {
        self.bytes[8]
    }
}

/// How colours are printed.
pub struct Inks {
    pub profile: PressProfile,
    /// The most that the four inks may add up to, in percent.
    pub limit: u16,
    /// What black areas print in; otherwise the profile's own darkest colour.
    pub rich_black: Option<Cmyk>,
    /// Whether black text is printed over what lies beneath it, and not into a gap.
    pub overprint_black: bool,
}

impl Inks {
    pub fn of(&self, colour: Rgb) -> Cmyk {
        self.of_each(&[colour])[0]
    }

    pub fn of_each(&self, colours: &[Rgb]) -> Vec<Cmyk> {
        let mut inks = vec![[0; 4]; colours.len()];
        let converted = self
            .profile
            .to_inks
            .transform(colours.as_flattened(), inks.as_flattened_mut());
        converted.expect("there are as many places as colours");
        for (inks, colour) in inks.iter_mut().zip(colours) {
            *inks = if *colour == WHITE {
                [0; 4]
            } else {
                self.towards_rich_black(self.limited(*inks), *colour)
            };
        }
        inks
    }

    /// The inks of a row of pixels. Each run of one colour is converted once.
    pub fn of_pixels(&self, pixels: &[Rgb]) -> Vec<Cmyk> {
        let runs: Vec<_> = pixels.chunk_by(|a, b| a == b).collect();
        let colours: Vec<_> = runs.iter().map(|run| run[0]).collect();
        let mut row = Vec::with_capacity(pixels.len());
        for (run, inks) in runs.iter().zip(self.of_each(&colours)) {
            row.resize(row.len() + run.len(), inks);
        }
        row
    }

    /// Inks that a picture states, unchanged unless they add up to more than the limit.
    pub fn within_limit(&self, inks: Cmyk) -> Cmyk {
        let [cyan, magenta, yellow, mut black] = inks.map(u32::from);
        if self.overprint_black {
            black = 255;
        }
        if (cyan + magenta + yellow + black) * 100 <= u32::from(self.limit) * 255 {
            inks
        } else {
            self.limited(inks)
        }
    }

    /// Black and grey text takes black ink alone, so that it stays sharp on misaligned plates.
    pub fn of_text(&self, colour: Rgb) -> Cmyk {
        let [darkest, middle, lightest] = sorted(colour);
        match (lightest, lightest - darkest) {
            (..=0x33, ..=24) => SOLID_BLACK,
            (_, ..=6) if colour != WHITE => {
                let tint = self.profile.greys.iter().position(|grey| *grey <= middle);
                [0, 0, 0, tint.unwrap_or(255) as u8]
            }
            _ => self.of(colour),
        }
    }

    /// Trades equal parts of the three colours for black, and thins them if that is not enough.
    fn limited(&self, inks: Cmyk) -> Cmyk {
        let most = f32::from(self.limit) * 2.55 - HEADROOM;
        let [cyan, magenta, yellow, black] = [
            inks[0] as f32,
            inks[1] as f32,
            inks[2] as f32,
            inks[3] as f32,
        ];
        // Solid black may be printed over any colour.
        let room = |black: f32| most - if self.overprint_black { 255.0 } else { black };
        let colours = cyan + magenta + yellow;
        if colours <= room(black) {
            return inks;
        }
        let gain = 1.0 - black / 255.0;
        let freed = if self.overprint_black {
            3.0
        } else {
            3.0 - gain
        };
        let traded = ((colours - room(black)) / freed)
            .min(cyan)
            .min(magenta)
            .min(yellow);
        let black = black + traded * gain;
        let share = (room(black) / (colours - 3.0 * traded)).min(1.0);
        let thinned = |ink: f32| ((ink - traded) * share) as u8;
        [
            thinned(cyan),
            thinned(magenta),
            thinned(yellow),
            black as u8,
        ]
    }

    fn towards_rich_black(&self, inks: Cmyk, [red, green, blue]: Rgb) -> Cmyk {
        let (Some(rich), light @ ..SHADOWS) = (self.rich_black, red.max(green).max(blue)) else {
            return inks;
        };
        let weigh = |ink: u8, weight: u8| u16::from(ink) * u16::from(weight);
        std::array::from_fn(|i| {
            ((weigh(inks[i], light) + weigh(rich[i], SHADOWS - light)) / u16::from(SHADOWS)) as u8
        })
    }
}

fn sorted(mut colour: Rgb) -> Rgb {
    colour.sort_unstable();
    colour
}

#[cfg(test)]
mod tests {
    use super::*;

    fn inks(limit: u16, overprint_black: bool) -> Inks {
        Inks {
            profile: PressProfile::bundled(&punchboard_base::testing::bundle()),
            limit,
            rich_black: None,
            overprint_black,
        }
    }

    #[test]
    fn no_colour_passes_the_limit_even_under_black_text() {
        let steps = || (0..=255).step_by(15);
        let cube: Vec<Rgb> = steps()
            .flat_map(|r| steps().flat_map(move |g| steps().map(move |b| [r, g, b])))
            .collect();
        for (limit, overprint) in [(150, false), (240, false), (240, true), (300, true)] {
            let totals = inks(limit, overprint)
                .of_each(&cube)
                .into_iter()
                .map(|[c, m, y, k]| {
                    [c, m, y, if overprint { 255 } else { k }]
                        .map(f32::from)
                        .iter()
                        .sum::<f32>()
                        / 2.55
                });
            let most = totals.fold(0.0, f32::max);
            assert!(
                (f32::from(limit) - 5.0..=f32::from(limit)).contains(&most),
                "{most} of {limit}"
            );
        }
    }

    #[test]
    fn black_areas_are_rich_and_black_text_is_not() {
        let inks = Inks {
            rich_black: Some([153, 102, 102, 255]),
            ..inks(240, false)
        };
        assert_eq!(inks.of([0; 3]), [153, 102, 102, 255]);
        assert_eq!(
            [[0; 3], [0x22, 0x1c, 0x18]].map(|colour| inks.of_text(colour)),
            [SOLID_BLACK; 2]
        );
        assert!(matches!(inks.of_text([128; 3]), [0, 0, 0, 130..=190]));
        assert!(matches!(
            inks.of_text([200, 0, 0]),
            [_, 200..=255, 200..=255, _]
        ));
        assert_eq!([inks.of(WHITE), inks.of_text(WHITE)], [[0; 4]; 2]);
    }
}
