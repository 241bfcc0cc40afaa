//! What an export is asked for, and the exporter that does it.

use std::str::FromStr;

use punchboard_base::diagnostic::{Diagnostics, choose};
use punchboard_base::files::{Bundle, Bytes};
use punchboard_base::units::Size;
use punchboard_impose::{Print, PrintChoices};
use punchboard_render::pdf::press::{Date, PressProfile};

use super::preset::{self, PRINT_DPI, Preset};
use super::shop::ShopExporter;
use super::{cricut, cut, png, screentop, svg, tts};
use crate::job::Job;
use crate::kit::Kit;
use crate::output::Sink;
use crate::report::Stop;

/// The preset of a shop export that names none.
const SHOP_PRESET: &str = "factory";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    Svg,
    Png,
    Cut,
    Shop,
    Tts,
    Cricut,
    Screentop,
}

impl FromStr for Destination {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        choose(name, "a destination", &Self::ALL.map(|to| (to.name(), to)))
    }
}

impl Destination {
    const ALL: [Self; 7] = [
        Self::Svg,
        Self::Png,
        Self::Cut,
        Self::Shop,
        Self::Tts,
        Self::Cricut,
        Self::Screentop,
    ];

    /// Its name, which is also the folder that its files go in.
    pub fn name(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Cut => "cut",
            Self::Shop => "shop",
            Self::Tts => "tts",
            Self::Cricut => "cricut",
            Self::Screentop => "screentop",
        }
    }

    /// Whether it makes use of a print setting.
    pub fn uses(self, key: &str) -> bool {
        match self {
            Self::Svg | Self::Cut => key != "dpi",
            Self::Cricut => matches!(key, "gap" | "hexes" | "copies"),
            Self::Shop => key == "paper",
            Self::Png | Self::Tts | Self::Screentop => false,
        }
    }

    /// The folder whose earlier files an export outdates.
    ///
    /// The files of pieces that `--only` leaves out stay, unless they work only as a set.
    pub fn outdated_folder(self, job: &Job) -> Option<&'static str> {
        match self {
            _ if job.options.is_whole_game() => Some(self.name()),
            Self::Cut | Self::Tts | Self::Cricut | Self::Screentop => Some(self.name()),
            // The faces of a component of that name lie among the sheets.
            Self::Svg
                if job
                    .game
                    .components
                    .iter()
                    .all(|component| !component.id.eq_ignore_ascii_case("sheets")) =>
            {
                Some("svg/sheets")
            }
            Self::Svg | Self::Png | Self::Shop => None,
        }
    }
}

/// A file that the user gave, with the name that errors call it by.
#[derive(Clone, Debug)]
pub struct NamedFile {
    pub name: String,
    pub bytes: Bytes,
}

/// The choices of an export, as they were given.
#[derive(Clone)]
pub struct Request {
    pub to: Destination,
    pub preset: Option<NamedFile>,
    pub dpi: Option<u32>,
    pub icc: Option<NamedFile>,
    pub base_url: Option<String>,
    /// The most that a Cricut prints and cuts on one sheet.
    pub area: Option<Size>,
    /// The date that a PDF/X file states.
    pub date: Date,
}

/// A request that has been checked.
pub enum Exporter {
    Svg,
    Cut,
    Png {
        preset: Option<Box<Preset>>,
        dpi: u32,
    },
    Shop(Box<ShopExporter>),
    Tts {
        base_url: Option<String>,
        dpi: u32,
    },
    Cricut {
        area: Size,
        dpi: u32,
    },
    Screentop {
        dpi: u32,
    },
}

impl Request {
    pub fn new(to: Destination) -> Self {
        Self {
            to,
            preset: None,
            dpi: None,
            icc: None,
            base_url: None,
            area: None,
            date: Date::default(),
        }
    }

    /// The error says which choice cannot be met.
    pub fn exporter(&self, bundle: &Bundle, print: &PrintChoices) -> Result<Exporter, String> {
        self.refuse_unused_flags(print)?;
        if let Some(dpi) = self.dpi {
            png::check_dpi(dpi)?;
        }
        Ok(match self.to {
            Destination::Svg => Exporter::Svg,
            Destination::Cut => Exporter::Cut,
            Destination::Png => self.png()?,
            Destination::Cricut => Exporter::Cricut {
                area: self.area.unwrap_or(cricut::AREA),
                dpi: self.dpi.unwrap_or(PRINT_DPI),
            },
            Destination::Screentop => Exporter::Screentop {
                dpi: self.dpi.unwrap_or(tts::DPI),
            },
            Destination::Shop => self.shop(bundle)?,
            Destination::Tts => Exporter::Tts {
                base_url: self.base_url.as_deref().map(web_folder).transpose()?,
                dpi: self.dpi.unwrap_or(tts::DPI),
            },
        })
    }

    fn refuse_unused_flags(&self, print: &PrintChoices) -> Result<(), String> {
        use Destination::{Cricut, Png, Screentop, Shop, Tts};
        let mut flags = vec![
            (
                "--preset".to_owned(),
                self.preset.is_some(),
                vec![Png, Shop],
            ),
            (
                "--dpi".into(),
                self.dpi.is_some(),
                vec![Png, Shop, Tts, Cricut, Screentop],
            ),
            ("--icc".into(), self.icc.is_some(), vec![Shop]),
            ("--base-url".into(), self.base_url.is_some(), vec![Tts]),
            ("--area".into(), self.area.is_some(), vec![Cricut]),
        ];
        let settings = print.print().differences(&Print::default());
        for (key, _) in settings.filter(|(key, _)| *key != "dpi") {
            let flag = match key {
                "cover" => "--no-cover".into(),
                _ => format!("--{}", key.replace('_', "-")),
            };
            flags.push((
                flag,
                true,
                Destination::ALL
                    .into_iter()
                    .filter(|to| to.uses(key))
                    .collect(),
            ));
        }
        for (flag, is_given, uses) in flags {
            if is_given && !uses.contains(&self.to) {
                let uses: Vec<_> = uses.iter().map(|to| to.name()).collect();
                let (to, uses) = (self.to.name(), uses.join(" or "));
                return Err(format!(
                    "{flag} does nothing with --to {to}; it is for --to {uses}"
                ));
            }
        }
        Ok(())
    }

    fn png(&self) -> Result<Exporter, String> {
        let Some(NamedFile { name, bytes }) = &self.preset else {
            return Ok(Exporter::Png {
                preset: None,
                dpi: self.dpi.unwrap_or(PRINT_DPI),
            });
        };
        let preset = Preset::read(name, bytes)?;
        if preset.shop.is_some() {
            return Err(format!(
                "the preset {name} is for --to shop: it has a [shop] table"
            ));
        }
        Ok(Exporter::Png {
            dpi: self.dpi.unwrap_or(preset.dpi()),
            preset: Some(preset.into()),
        })
    }

    fn shop(&self, bundle: &Bundle) -> Result<Exporter, String> {
        let (name, bytes) = match &self.preset {
            Some(file) => (file.name.as_str(), file.bytes.clone()),
            None => (SHOP_PRESET, preset::built_in(bundle, SHOP_PRESET)?),
        };
        let preset = Preset::read(name, &bytes)?;
        let Some(shop) = preset.shop.clone() else {
            return Err(format!(
                "the preset {name} is for --to png: it has no [shop] table"
            ));
        };
        let dpi = self.dpi.unwrap_or(preset.dpi());
        if dpi < PRINT_DPI {
            return Err(format!("--dpi must be at least {PRINT_DPI} for --to shop"));
        }
        let profile = match &self.icc {
            Some(NamedFile { name, bytes }) => PressProfile::read(bytes.clone())
                .map_err(|fault| format!("--icc {name}: {fault}"))?,
            None => PressProfile::bundled(bundle),
        };
        Ok(Exporter::Shop(
            ShopExporter::new(preset, shop, profile, dpi, self.date)?.into(),
        ))
    }
}

impl Exporter {
    pub fn write(
        &self,
        job: &Job,
        kit: &Kit,
        sink: &dyn Sink,
        problems: &mut Diagnostics,
    ) -> Result<(), Stop> {
        match self {
            Self::Svg => svg::export(job, kit, sink, problems),
            Self::Cut => Ok(cut::export(kit, job.print.paper, sink)?),
            Self::Cricut { area, dpi } => cricut::export(job, *area, *dpi, sink, problems),
            Self::Screentop { dpi } => screentop::export(job, *dpi, sink, problems),
            Self::Png { preset, dpi } => png::export(job, preset.as_deref(), *dpi, sink, problems),
            Self::Shop(order) => order.export(job, sink, problems),
            Self::Tts { base_url, dpi } => {
                let base = base_url
                    .clone()
                    .unwrap_or_else(|| format!("{}tts/", sink.address()));
                tts::export(job, &base, *dpi, sink, problems)
            }
        }
    }
}

/// The address of a folder on the web, with a slash at its end.
fn web_folder(text: &str) -> Result<String, String> {
    match text
        .strip_prefix("https://")
        .or(text.strip_prefix("http://"))
    {
        Some(rest) if !rest.is_empty() && !rest.contains([' ', '?', '#']) => {
            Ok(format!("{}/", text.trim_end_matches('/')))
        }
        _ => Err(
            "--base-url takes the address of a folder, as in https://example.com/my-game".into(),
        ),
    }
}
