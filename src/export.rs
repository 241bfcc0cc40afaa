//! The choices of an export, for the library.

use std::fmt;

use punchboard_engine::export::{NamedFile, Request, preset};
use punchboard_render::pdf::press::Date;

use crate::built_in;
use crate::report::UsageError;

/// A destination and its choices, for [`Project::export`](crate::Project::export).
#[derive(Clone)]
pub struct Export(pub(crate) Request);

impl Export {
    /// Chooses the destination, as `--to` does: `svg`, `png`, `cut`, `cricut`, `shop`,
    /// `tts` or `screentop`.
    pub fn to(destination: &str) -> Result<Self, UsageError> {
        Ok(Self(Request::new(destination.parse().map_err(UsageError)?)))
    }

    /// Chooses a built-in preset, as `--preset NAME` does.
    pub fn preset(mut self, name: &str) -> Result<Self, UsageError> {
        let bytes = preset::built_in(&built_in::bundle(), name).map_err(UsageError)?;
        self.0.preset = Some(NamedFile {
            name: name.into(),
            bytes,
        });
        Ok(self)
    }

    /// Takes the text of a preset of your own, as `--preset FILE` does.
    #[must_use]
    pub fn preset_toml(mut self, toml: &str) -> Self {
        self.0.preset = Some(NamedFile {
            name: "preset.toml".into(),
            bytes: toml.to_owned().into(),
        });
        self
    }

    /// Chooses the pixels to the inch, as `--dpi` does.
    #[must_use]
    pub fn dpi(mut self, dpi: u32) -> Self {
        self.0.dpi = Some(dpi);
        self
    }

    /// Sets the most that a Cricut prints and cuts, as `--area` does: a size such as `7x10in`.
    pub fn area(mut self, size: &str) -> Result<Self, UsageError> {
        self.0.area = Some(size.parse().map_err(UsageError)?);
        Ok(self)
    }

    /// Takes a print shop's CMYK profile, as `--icc` does.
    #[must_use]
    pub fn icc(mut self, profile: impl Into<Vec<u8>>) -> Self {
        self.0.icc = Some(NamedFile {
            name: "profile.icc".into(),
            bytes: profile.into().into(),
        });
        self
    }

    /// Names the web folder that Tabletop Simulator's pictures will lie in, as `--base-url` does.
    ///
    /// Without it, each picture's address is its name in the [`Report`](crate::Report).
    #[must_use]
    pub fn base_url(mut self, url: &str) -> Self {
        self.0.base_url = Some(url.into());
        self
    }

    /// Dates a print shop's files, as `SOURCE_DATE_EPOCH` does for the program.
    pub fn date(mut self, seconds_since_1970: u64) -> Result<Self, UsageError> {
        let wrong = || {
            UsageError(format!(
                "{seconds_since_1970} seconds since 1970 is no date that a PDF holds"
            ))
        };
        self.0.date = Date::from_unix(seconds_since_1970).ok_or_else(wrong)?;
        Ok(self)
    }
}

impl fmt::Debug for Export {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Export")
            .field("to", &self.0.to)
            .finish_non_exhaustive()
    }
}
