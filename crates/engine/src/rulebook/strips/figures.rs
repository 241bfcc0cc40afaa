//! Pictures, and rows of them with captions.

use minijinja::Value;
use punchboard_base::diagnostic::{Code, Diagnostic, Span};
use punchboard_base::units::{Length, Size};
use punchboard_game::FileRef;
use punchboard_layout::block::Block;
use punchboard_layout::columns::{Column, Extent};
use punchboard_layout::page_breaks::Join;
use punchboard_layout::paragraph::ParagraphStyle;
use punchboard_layout::rows::even_row_length;
use punchboard_layout::text::Align;
use punchboard_scene::figure::Figure;

use super::{Place, StripBuilder};
use crate::rulebook::parse::Picture;
use crate::rulebook::strip::Strip;

/// The share of its size that a figure may lose in order to share a row, and to stay on a page.
const ROW_SHRINK: f64 = 0.4;
const PAGE_SHRINK: f64 = 0.22;
/// The share of a page's height that a diagram may take, and a piece.
const TALLEST: f64 = 0.78;
const TALLEST_PIECE: f64 = 0.4;

/// A picture with what its caption needs.
struct Captioned<'p> {
    picture: &'p Picture,
    figure: Figure,
    /// The narrowest that the caption reads well at, and its width on one line.
    least: Length,
    most: Length,
}

impl Captioned<'_> {
    fn width(&self, scale: f64) -> Length {
        (self.figure.size.w * scale).max(self.least)
    }
}

impl StripBuilder<'_> {
    /// What a picture's address shows; none if that was reported instead.
    pub(super) fn picture(&mut self, Picture { href, span, .. }: &Picture) -> Option<Figure> {
        if let Some(known) = self.pictures.get(href) {
            return Some(known.clone());
        }
        let (path, query) = href.split_once('?').unwrap_or((href, ""));
        let figure = if href.is_empty() {
            let hint = "name a file or a piece, as in `![caption](piece:COMPONENT/ITEM)`";
            self.problems.push(Diagnostic::error(
                Code::BadValue,
                span,
                "this picture has no address",
                hint,
            ));
            None
        } else if path.to_lowercase().ends_with(".svg") && !path.starts_with("piece:") {
            let template = FileRef {
                path: self.locate(&decode(path), span).into(),
                span: span.clone(),
            };
            self.painter
                .figure(&template, &[("figure", parameters(query))], self.problems)
        } else {
            self.painter.picture(href, span, self.problems)
        }?;
        self.pictures.insert(href.clone(), figure.clone());
        Some(figure)
    }

    /// A path is relative to the game file, or else to the Markdown file.
    fn locate(&self, path: &str, span: &Span) -> String {
        let exists = |path: &str| self.painter.game.files.read(path, span).is_ok();
        let beside = span
            .file
            .rsplit_once('/')
            .map(|(folder, _)| format!("{folder}/{path}"));
        beside
            .filter(|beside| !exists(path) && exists(beside))
            .unwrap_or_else(|| path.to_owned())
    }

    /// As few rows as hold the pictures, each about as full as the others.
    pub(super) fn figures(
        &mut self,
        pictures: &[Picture],
        place: Place,
        span: &Span,
    ) -> Vec<Strip> {
        let all: Vec<_> = pictures
            .iter()
            .filter_map(|picture| self.captioned(picture, place.wide.w))
            .collect();
        let gap = self.design.em * 1.4;
        let fits = |per_row: usize, scale: f64| {
            all.chunks(per_row)
                .all(|row| row_width(row, scale, gap).fits(place.wide.w))
        };
        let most = (2..=all.len().min(12))
            .rev()
            .find(|&count| fits(count, 1.0 - ROW_SHRINK))
            .unwrap_or(1);
        let even = even_row_length(all.len(), most);
        let per_row = if fits(even, 1.0 - ROW_SHRINK) {
            even
        } else {
            most
        };
        let scale = (0..=100)
            .map(|step| 1.0 - ROW_SHRINK * f64::from(step) / 100.0)
            .find(|&s| fits(per_row, s));

        let scale = scale.unwrap_or(1.0);
        let mut strips: Vec<_> = all
            .chunks(per_row)
            .map(|row| self.figure_row(row, scale, gap, place, span))
            .collect();
        strips
            .iter_mut()
            .skip(1)
            .for_each(|strip| strip.keep_after(self.design.em, Join::Tight));
        strips
    }

    fn caption_format(&self) -> ParagraphStyle {
        self.design
            .text(0.86)
            .italic()
            .coloured(self.design.muted())
            .aligned(Align::Centre)
    }

    fn captioned<'p>(&mut self, picture: &'p Picture, room: Length) -> Option<Captioned<'p>> {
        let figure = self.picture(picture)?;
        let tallest = self.design.frame.h
            * if picture.href.starts_with("piece:") {
                TALLEST_PIECE
            } else {
                TALLEST
            };
        let figure = figure.scaled(figure.size.scale_to_fit(Size::new(room, tallest)).min(1.0));
        let caption = self.inlines(&picture.caption, &self.caption_format());
        let Extent { least: word, most } = self.extent(&caption, &picture.span);
        let least = word.max((most / 4.0).min(self.design.em * 10.0)).min(room);
        Some(Captioned {
            picture,
            figure,
            least,
            most,
        })
    }

    fn figure_row(
        &mut self,
        row: &[Captioned],
        scale: f64,
        gap: Length,
        place: Place,
        span: &Span,
    ) -> Strip {
        let em = self.design.em;
        // Captions widen into the room that is left, though not past the text.
        let spare =
            (place.text.w - row_width(row, scale, gap)).max(Length::ZERO) / row.len() as f64;
        let longest = row
            .iter()
            .map(|one| one.most)
            .fold(Length::ZERO, Length::max);
        let width =
            |one: &Captioned| (one.width(scale) + spare).min(longest.max(one.width(scale)) + em);
        let total = row.iter().map(|one| width(one) + gap).sum::<Length>() - gap;

        let mut strip = Strip::new(Length::ZERO, Vec::new(), span);
        let (mut x, mut tallest, mut captions) =
            (place.wide.centred(total).x, Length::ZERO, Length::ZERO);
        for one in row {
            let cell = Column { x, w: width(one) };
            let caption = self.caption(one, cell.w.min(place.text.w));
            if caption.size.h > Length::ZERO {
                captions = captions.max(caption.size.h + em * 0.45);
                strip
                    .nodes
                    .push(caption.at(cell.centred(cell.w.min(place.text.w)).x, em * 0.45));
            }
            tallest = tallest.max(one.figure.size.h * scale);
            strip
                .pictures
                .push((one.figure.scaled(scale), cell.middle()));
            x += cell.w + gap;
        }
        strip.slot.height = tallest + captions;
        // A row that has already shrunk may shrink that much less.
        strip.slot.shrinkable = tallest * (PAGE_SHRINK - (1.0 - scale) / 2.0).max(0.0);
        strip
    }

    fn caption(&mut self, one: &Captioned, width: Length) -> Block {
        self.label(
            &one.picture.caption,
            &self.caption_format(),
            width,
            &one.picture.span,
        )
    }
}

fn row_width(row: &[Captioned], scale: f64, gap: Length) -> Length {
    row.iter().map(|one| one.width(scale) + gap).sum::<Length>() - gap
}

/// `a=1&b=x` as a table, in which whole numbers are numbers.
fn parameters(query: &str) -> Value {
    let pair = |pair: &str| {
        let (key, text) = pair.split_once('=').unwrap_or((pair, ""));
        let text = decode(text);
        let number = text
            .parse::<i64>()
            .ok()
            .filter(|number| number.to_string() == text);
        (
            decode(key),
            number.map_or_else(|| Value::from(text), Value::from),
        )
    };
    Value::from_pairs(query.split('&').filter(|pair| !pair.is_empty()).map(pair))
}

/// Markdown editors write a space in an address as `%20`, and `é` as `%C3%A9`.
fn decode(text: &str) -> String {
    percent_encoding::percent_decode_str(text)
        .decode_utf8()
        .map_or_else(|_| text.into(), String::from)
}
