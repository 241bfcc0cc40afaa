//! Finds and reads what an `href` names: a file, embedded data or a piece.

use std::sync::Arc;

use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics, Span, did_you_mean, nearest};
use punchboard_base::digest::Digest;
use punchboard_base::files::{Bytes, read_text};
use punchboard_base::limits;
use punchboard_base::piece::{PieceId, Side};
use punchboard_game::FileRef;
use punchboard_scene::figure::Figure;
use punchboard_scene::picture::{Picture, PictureError};

use super::Painter;
use super::bitmap::{PIXEL, unreadable};
use super::linked_svg::{LinkedSvg, split_address};
use super::svg::{InheritedPaint, Svg};

/// The bytes that a remembered link takes besides its picture.
const LINK_COST: usize = 1000;

/// What a link led to, and the problems on the way.
pub(super) type Followed = (Option<Linked>, Arc<[Diagnostic]>);

/// A picture at its own size.
#[derive(Clone)]
pub struct Linked {
    pub figure: Figure,
    /// The user units that one of its millimetres takes where no size is given.
    pub units_per_mm: f32,
    pub pixels: Option<Arc<Picture>>,
    /// Whether it may look different in text of another colour.
    pub uses_current_colour: bool,
    /// The `preserveAspectRatio` of a picked symbol, which says how it fills a `use`.
    pub aspect_ratio: Option<String>,
}

/// A link to follow.
struct Link<'a> {
    href: &'a str,
    span: &'a Span,
    paint: &'a InheritedPaint,
    /// How many pictures it lies inside.
    depth: usize,
}

impl Painter {
    /// What an `image` element's `href` would show: a file, or `piece:COMPONENT/ITEM#back`.
    pub fn picture(&self, href: &str, span: &Span, problems: &mut Diagnostics) -> Option<Figure> {
        let link = Link {
            href,
            span,
            paint: &InheritedPaint::default(),
            depth: 0,
        };
        self.follow(&link, problems).map(|linked| linked.figure)
    }

    /// The picture that an element of `svg` names.
    pub(super) fn link(
        &self,
        href: &str,
        paint: &InheritedPaint,
        svg: &Svg,
        span: &Span,
        problems: &mut Diagnostics,
    ) -> Option<Linked> {
        if svg.depth >= limits::PICTURE_DEPTH {
            let fault = format!(
                "pictures lie more than {} deep inside each other",
                limits::PICTURE_DEPTH
            );
            problems.push(Diagnostic::error(
                Code::Limit,
                span,
                fault,
                "make sure that no picture or piece shows itself",
            ));
            return None;
        }
        if href.starts_with("piece:") && !svg.shows_pieces {
            let (fault, hint) = (
                "only a template can show a piece",
                "take this file in with {% include %}",
            );
            problems.push(Diagnostic::error(Code::BadValue, span, fault, hint));
            return None;
        }
        let depth = svg.depth + 1;
        self.follow(
            &Link {
                href,
                span,
                paint,
                depth,
            },
            problems,
        )
    }

    fn follow(&self, link: &Link, problems: &mut Diagnostics) -> Option<Linked> {
        if let Some(name) = link.href.strip_prefix("piece:") {
            return self.linked_piece(name, link, problems);
        }
        let Link {
            href,
            span,
            paint,
            depth,
        } = link;
        let place = format!("{}:{}:{depth}:{}", span.file, span.line, paint.key());
        let key = Digest::of(href.as_bytes()).and(place.as_bytes());
        let (linked, found) = self.links.get(key).unwrap_or_else(|| {
            let mut found = Diagnostics::default();
            let linked = self.load(link, &mut found);
            let bytes = linked.as_ref().map_or(0, |linked| match &linked.pixels {
                Some(picture) => picture.memory(),
                None => linked.figure.drawing.weight,
            });
            let followed = (linked, Arc::from(found.list()));
            self.links.put(key, followed.clone(), bytes + LINK_COST);
            followed
        });
        problems.extend(found.iter().cloned());
        linked
    }

    fn linked_piece(&self, name: &str, link: &Link, problems: &mut Diagnostics) -> Option<Linked> {
        // A component that could not be read has had its error.
        let component = name.split(['/', '#']).next();
        if self.game.unread.iter().any(|id| component == Some(id)) {
            return None;
        }
        let (piece, side) = problems.ok(self.named_piece(name, link.span))?;
        Some(Linked {
            figure: self.cut_out_at(piece, side, link.depth, problems)?,
            units_per_mm: 1.0,
            pixels: None,
            uses_current_colour: false,
            aspect_ratio: None,
        })
    }

    fn load(&self, link: &Link, problems: &mut Diagnostics) -> Option<Linked> {
        let span = link.span;
        let (address, drawing) = split_address(link.href);
        let (path, bytes) = problems.ok(self.bytes(address, span))?;
        let is_embedded = address.starts_with("data:");
        let name = if is_embedded {
            "the embedded picture"
        } else {
            &path
        };
        if Picture::recognises(&bytes) {
            let (figure, picture) =
                self.bitmap(bytes, (!is_embedded).then_some(&path), name, span, problems)?;
            return Some(Linked {
                figure,
                units_per_mm: (1.0 / PIXEL.to_mm()) as f32,
                pixels: Some(picture),
                uses_current_colour: false,
                aspect_ratio: None,
            });
        }
        let text = if is_embedded {
            let text = String::from_utf8_lossy(&bytes);
            text.trim_start_matches('\u{FEFF}').to_owned()
        } else {
            read_text(&*self.game.files, &path, span).unwrap_or_default()
        };
        if !text.trim_start().starts_with('<') {
            let why = PictureError::Damaged("its format is unknown".into());
            problems.push(unreadable(name, why, span));
            return None;
        }
        let svg = LinkedSvg {
            text: &text,
            file: &FileRef {
                path,
                span: span.clone(),
            },
            drawing: drawing.as_deref(),
            paint: link.paint,
            depth: link.depth,
        };
        self.linked_svg(&svg, problems)
    }

    /// The path and the content of a linked file. Embedded data has the path of the file that holds
    /// it.
    fn bytes(&self, href: &str, span: &Span) -> Result<(Arc<str>, Bytes), Diagnostic> {
        if let Ok(url) = data_url::DataUrl::process(href) {
            let damaged = |_| {
                unreadable(
                    "the embedded picture",
                    PictureError::Damaged("its base64 is broken".into()),
                    span,
                )
            };
            return Ok((
                span.file.clone(),
                url.decode_to_vec().map_err(damaged)?.0.into(),
            ));
        }
        // Inkscape writes a path from the template's folder, with `%20` for a space.
        let folder = span
            .file
            .rfind(['/', '\\'])
            .map_or("", |at| &span.file[..=at]);
        let is_rooted = href.starts_with(['/', '\\']) || href.contains(':');
        let folders = if folder.is_empty() || is_rooted {
            &[""][..]
        } else {
            &[folder, ""]
        };
        let decoded = percent_encoding::percent_decode_str(href).decode_utf8_lossy();
        let names = if decoded == href {
            &[href][..]
        } else {
            &[&decoded, href]
        };
        let mut failures = Vec::new();
        for path in folders
            .iter()
            .flat_map(|folder| names.iter().map(move |name| format!("{folder}{name}")))
        {
            match self.game.files.read(&path, span) {
                Ok(bytes) => return Ok((path.into(), bytes)),
                Err(failure) => failures.push(failure),
            }
        }
        // A path such as `../art/a.png` is meant from the template, and a plain one more often from
        // the game file.
        let at = if href.starts_with("..") {
            0
        } else {
            failures.len() - 1
        };
        Err(failures.swap_remove(at))
    }

    fn named_piece(&self, name: &str, span: &Span) -> Result<(PieceId, Side), Diagnostic> {
        let (name, side) = match name.strip_suffix("#back") {
            Some(name) => (name, Side::Back),
            None => (name.trim_end_matches("#front"), Side::Front),
        };
        let unknown = |wrong: &str, hint: Option<String>| {
            let hint = hint.unwrap_or("write piece:COMPONENT or piece:COMPONENT/ITEM".into());
            Diagnostic::error(
                Code::BadValue,
                span,
                format!("piece:{name} names `{wrong}`, which the game lacks"),
                hint,
            )
        };
        let (component_id, item_id) = name
            .split_once('/')
            .map_or((name, None), |(component, item)| (component, Some(item)));
        let components = &self.game.components;
        let component = components
            .iter()
            .position(|component| component.id == component_id);
        let component = component.ok_or_else(|| {
            unknown(
                component_id,
                did_you_mean(component_id, components.iter().map(|c| &*c.id)),
            )
        })?;
        let items = &components[component].items;
        let item = match item_id {
            Some(id) => items.iter().position(|item| &*item.id == id),
            None if items.is_empty() => None,
            None => items.iter().position(|item| item.count > 0).or(Some(0)),
        };
        let item_id = item_id.unwrap_or(name);
        let item = item.ok_or_else(|| {
            unknown(
                item_id,
                did_you_mean(item_id, items.iter().map(|item| &*item.id)),
            )
        })?;
        if items[item].make.template(side).is_none() {
            return Err(Diagnostic::error(
                Code::BadValue,
                span,
                format!("piece:{name} has no back"),
                "leave out `#back`",
            ));
        }
        Ok((
            PieceId {
                component: component as u32,
                item: item as u32,
                copy: 1,
            },
            side,
        ))
    }

    /// The file of the icon `:name:`. In a game that has icons, an unknown name is a mistake.
    pub fn icon_path(&self, name: &str, span: &Span, problems: &mut Diagnostics) -> Option<&str> {
        let icons = self.icons.get_or_init(|| self.game.files.list("icons"));
        let found = icons
            .iter()
            .find(|path| stem(path).to_lowercase() == name.to_lowercase());
        if found.is_none() {
            let hint = match nearest(name, icons.iter().map(|path| stem(path))) {
                Some(near) => format!("did you mean `:{near}:`?"),
                None => format!("add icons/{name}.svg, or write `\\:{name}:` to print it as it is"),
            };
            let report = if icons.is_empty() {
                Diagnostic::warning
            } else {
                Diagnostic::error
            };
            problems.push(report(
                Code::MissingFile,
                span,
                format!("there is no icon `:{name}:`"),
                hint,
            ));
        }
        found.map(String::as_str)
    }
}

fn stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
