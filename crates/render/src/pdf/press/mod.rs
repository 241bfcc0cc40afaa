//! Writes pages as PDF/X, in the inks of a press.

mod identity;
mod paint;
mod separation;

use std::io::{self, Write};
use std::sync::Arc;

use punchboard_base::diagnostic::Diagnostics;
use punchboard_base::units::{Length, Size, mm};
use punchboard_scene::measure;
use punchboard_scene::node::{Node, Transform};

pub use self::identity::Date;
pub use self::paint::DieLine;
pub(super) use self::paint::{write_overprint, write_spot};
pub use self::separation::{Cmyk, Inks, PressProfile};
use super::content::Content;
use super::document::{Document, points};
use super::file::File;
use super::resource::{Key, Layer, Store};

/// A part of ISO 15930.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
pub enum Standard {
    /// It has no transparency.
    #[serde(rename = "PDF/X-1a:2003")]
    X1a,
    #[serde(rename = "PDF/X-4")]
    X4,
}

impl Standard {
    pub fn name(self) -> &'static str {
        match self {
            Self::X1a => "PDF/X-1a:2003",
            Self::X4 => "PDF/X-4",
        }
    }

    fn pdf_version(self) -> &'static str {
        match self {
            Self::X1a => "1.4",
            Self::X4 => "1.6",
        }
    }
}

/// How the files for one printer are made.
pub struct Press {
    pub standard: Standard,
    pub inks: Arc<Inks>,
    pub date: Date,
}

/// A page that is as large as its trim and bleed. The trim's top left corner is the origin.
pub struct PressPage {
    pub trim: Size,
    pub bleed: Length,
    pub art: Option<FormId>,
    pub die_lines: Vec<DieLine>,
}

/// Art that is in the file once, however many pages show it.
#[derive(Clone, Copy)]
pub struct FormId(Key);

/// The forms of the file that is being written.
pub struct FormStore(Store);

impl FormStore {
    /// The nodes may hold no mask or blend mode, and for PDF/X-1a nothing translucent.
    pub fn add(&self, nodes: &[Node]) -> Option<FormId> {
        let (digest, bounds) = (measure::digest(nodes), measure::bounds(nodes)?);
        Some(FormId(Content::form_in(
            &self.0,
            digest,
            bounds,
            Layer::None,
            |content| content.nodes(nodes),
        )))
    }
}

impl Press {
    /// Writes `count` pages, which are drawn on all cores and dropped once written.
    pub fn write(
        &self,
        out: &mut dyn Write,
        title: &str,
        count: usize,
        page: impl Fn(usize, &FormStore, &mut Diagnostics) -> io::Result<PressPage> + Sync,
        problems: &mut Diagnostics,
    ) -> io::Result<()> {
        let forms = FormStore(Store::with_inks(self.inks.clone()));
        let mut document = Document::new(File::new(out, self.standard.pdf_version())?, &forms.0);
        let encode = |index, problems: &mut Diagnostics| {
            let PressPage {
                trim,
                bleed,
                art,
                die_lines,
            } = page(index, &forms, problems)?;
            let content = Content::stream(&forms.0, |content| {
                let [scale, left, top] =
                    [mm(1.0), bleed, bleed + trim.h].map(|at| at.to_points() as f32);
                content
                    .ops
                    .transform(Transform::from_row(scale, 0.0, 0.0, -scale, left, top));
                if let Some(FormId(art)) = art {
                    content.invoke(art, "Do");
                }
                die_lines
                    .iter()
                    .for_each(|die_line| content.die_line(die_line));
            });
            Ok((trim, bleed, content))
        };
        punchboard_base::parallel::each_until_full(
            count,
            problems,
            || forms.0.is_full(),
            encode,
            |encoded: io::Result<_>| {
                let (trim, bleed, content) = encoded?;
                let size = trim.rect().grown(bleed).size();
                let inset = |by: Length| {
                    pdf_writer::Rect::new(
                        points(by),
                        points(by),
                        points(size.w - by),
                        points(size.h - by),
                    )
                };
                document.page_with(size, &content, |page| {
                    page.bleed_box(inset(Length::ZERO)).trim_box(inset(bleed));
                    if self.standard == Standard::X4 {
                        page.group().transparency().color_space().device_cmyk();
                    }
                })
            },
        )?;
        document.close()?;
        identity::finish(document, self, title)
    }
}
