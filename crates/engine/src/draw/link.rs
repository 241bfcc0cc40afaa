//! Finds and reads what an `href` names: a file, embedded data or a piece.

use std::sync::Arc;

use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics, Span, did_you_mean, nearest};
use punchboard_base::digest::Digest;
use punchboard_base::files::Bytes;
use punchboard_base::limits;
use punchboard_base::piece::{PieceId, Side};
use punchboard_game::FileRef;
use punchboard_scene::figure::Figure;
use punchboard_scene::geometry;
use punchboard_scene::node::{Drawing, Node};
use punchboard_scene::picture::{Picture, PictureError};

use super::Painter;
use super::bitmap::{PIXEL, unreadable};
use super::svg::{Svg, Target};

/// What a link led to, and the problems on the way.
pub(super) type Followed = (Option<Linked>, Arc<[Diagnostic]>);

/// A picture at its own size.
#[derive(Clone)]
pub struct Linked {
    pub figure: Figure,
    /// The user units that one of its millimetres takes where no size is given.
    pub units_per_mm: f32,
    pub pixels: Option<Arc<Picture>>,
}

impl Painter {
    /// What an `image` element's `href` would show: a file, or `piece:COMPONENT/ITEM#back`.
    pub fn picture(&self, href: &str, span: &Span, problems: &mut Diagnostics) -> Option<Figure> {
        self.follow(href, span, 0, problems)
            .map(|linked| linked.figure)
    }

    /// The picture that an element of `svg` names.
    pub(super) fn link(
        &self,
        href: &str,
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
        self.follow(href, span, svg.depth + 1, problems)
    }

    fn follow(
        &self,
        href: &str,
        span: &Span,
        depth: usize,
        problems: &mut Diagnostics,
    ) -> Option<Linked> {
        if let Some(name) = href.strip_prefix("piece:") {
            if self
                .game
                .unread
                .iter()
                .any(|id| name.split(['/', '#']).next() == Some(id))
            {
                return None;
            }
            let (piece, side) = problems.ok(self.named_piece(name, span))?;
            let figure = self.cut_out_at(piece, side, depth, problems)?;
            return Some(Linked {
                figure,
                units_per_mm: 1.0,
                pixels: None,
            });
        }
        let key = Digest::of(href.as_bytes())
            .and(format!("{}:{}:{depth}", span.file, span.line).as_bytes());
        let (linked, found) = self.links.get(key).unwrap_or_else(|| {
            let mut found = Diagnostics::default();
            let linked = self.load(href, span, depth, &mut found);
            let cost = |linked: &Linked| {
                linked
                    .pixels
                    .as_ref()
                    .map_or(linked.figure.drawing.weight, |p| p.bytes.len())
            };
            let entry = (linked, Arc::from(found.list()));
            self.links
                .put(key, entry.clone(), entry.0.as_ref().map_or(0, cost) + 1000);
            entry
        });
        problems.extend(found.iter().cloned());
        linked
    }

    fn load(
        &self,
        href: &str,
        span: &Span,
        depth: usize,
        problems: &mut Diagnostics,
    ) -> Option<Linked> {
        let (path, bytes) = problems.ok(self.bytes(href, span))?;
        let name = if path == span.file {
            "the embedded picture"
        } else {
            &path
        };
        let units_per_mm = (1.0 / PIXEL.to_mm()) as f32;
        if Picture::recognises(&bytes) {
            let (figure, picture) = self.bitmap(bytes, name, span, problems)?;
            return Some(Linked {
                figure,
                units_per_mm,
                pixels: Some(picture),
            });
        }
        let text = if path == span.file {
            String::from_utf8_lossy(&bytes)
                .trim_start_matches('\u{FEFF}')
                .to_owned()
        } else {
            punchboard_base::files::read_text(&*self.game.files, &path, span).unwrap_or_default()
        };
        if !text.trim_start().starts_with('<') {
            problems.push(unreadable(
                name,
                PictureError::Damaged("its format is unknown".into()),
                span,
            ));
            return None;
        }
        let file = FileRef {
            path,
            span: span.clone(),
        };
        let svg = Svg {
            text: &text,
            file: &file,
            target: Target::Own { unit: PIXEL },
            depth,
            is_template: false,
            shows_pieces: false,
        };
        let (nodes, size) = self.draw(&svg, problems)?;
        let drawing = Drawing::new(vec![Node::clipped(geometry::rect(size.rect()), nodes)]);
        Some(Linked {
            figure: Figure { size, drawing },
            units_per_mm,
            pixels: None,
        })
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
            None => items
                .iter()
                .position(|item| item.count > 0)
                .or((!items.is_empty()).then_some(0)),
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
    pub(super) fn icon_path(
        &self,
        name: &str,
        span: &Span,
        problems: &mut Diagnostics,
    ) -> Option<&str> {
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
