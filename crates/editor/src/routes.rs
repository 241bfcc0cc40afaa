//! What each of the page's requests gets. docs/editor.md lists them.

use std::sync::Arc;

use punchboard_base::digest::Digest;
use punchboard_base::files::Bytes;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::download::{self, Download};
use crate::edit;
use crate::refusal::Refusal;
use crate::session::Session;
use crate::view::pictures::{self, PictureLink, Subject};
use crate::view::snapshot::Snapshot;
use crate::view::{figures, shelf};

const PICTURES_AT_ONCE: usize = 32;
const JSON: &str = "application/json";

/// An answer. Its content is empty where there is nothing to say.
pub struct Reply {
    pub media_type: &'static str,
    pub content: Bytes,
}

/// Whether a route reads or changes the game's own files.
pub fn is_for_editing(route: &str) -> bool {
    route.starts_with("/api/edit/")
}

/// Answers a request. One without a `body` is a GET, and changes nothing.
pub fn answer(session: &Session, route: &str, body: Option<Bytes>) -> Result<Reply, Refusal> {
    match body {
        Some(body) if is_for_editing(route) => editing(session, route, &body),
        Some(body) => post(session, route, body),
        None => get(session, route),
    }
}

fn get(session: &Session, route: &str) -> Result<Reply, Refusal> {
    if let Some(digest) = route.strip_prefix("/picture/") {
        let digest = u128::from_str_radix(digest, 16).ok().map(Digest);
        let svg = digest.and_then(|digest| session.pictures.svg(digest));
        return Ok(reply("image/svg+xml", svg.ok_or_else(Refusal::missing)?));
    }
    match route {
        "/api/status" => document(session.status()),
        "/api/catalogue" => Ok(reply(JSON, shown(session)?.catalogue.clone())),
        "/api/play-data" => document(figures::playable(&shown(session)?.job.game)),
        "/api/words" => Ok(reply(JSON, session.words())),
        "/api/shelf" => document(session.shelf.list(&*session.home)),
        "/api/looks" => document(shelf::looks(&session.home.bundle())),
        "/api/presets" => document(download::presets(&session.home.bundle())),
        _ => Err(Refusal::missing()),
    }
}

fn post(session: &Session, route: &str, body: Bytes) -> Result<Reply, Refusal> {
    match route {
        "/api/look" => document(look(session, &read::<Vec<_>>(&body)?)?),
        "/api/choices" => {
            session.choose(read(&body)?)?;
            Ok(reply(JSON, Bytes::new()))
        }
        "/api/clear-marks" => {
            session.clear_marks();
            Ok(reply(JSON, Bytes::new()))
        }
        "/api/stats" => document(figures::stats(&shown(session)?.job.game, &read(&body)?)?),
        "/api/play-checks" => document(figures::failed_checks(
            &shown(session)?.job.game,
            &read(&body)?,
        )),
        "/api/upload" => document(json!({ "upload": session.uploads.add(body) })),
        "/api/download" => {
            let (media_type, content) = read::<Download>(&body)?.make(session)?;
            Ok(reply(media_type, content))
        }
        _ => Err(Refusal::missing()),
    }
}

fn editing(session: &Session, route: &str, body: &[u8]) -> Result<Reply, Refusal> {
    let editor = edit::Editor::of(session)?;
    match route.trim_start_matches("/api/edit/") {
        "files" => document(editor.files()?),
        "text" => document(editor.text(&read(body)?)?),
        "setup" => document(editor.setup()?),
        "grid" => document(editor.grid(&read(body)?)?),
        "design" => document(editor.design(&read(body)?)?),
        "apply" => document(editor.apply(read(body)?)?),
        "undo" => document(editor.undo(read(body)?)?),
        "redo" => document(editor.redo(read(body)?)?),
        _ => Err(Refusal::missing()),
    }
}

fn shown(session: &Session) -> Result<Arc<Snapshot>, Refusal> {
    session.shown().ok_or_else(Refusal::missing)
}

fn look(session: &Session, subjects: &[Subject]) -> Result<Vec<Option<PictureLink>>, Refusal> {
    if subjects.len() > PICTURES_AT_ONCE {
        let message = format!("ask for at most {PICTURES_AT_ONCE} pictures at once");
        return Err(Refusal::wrong(message));
    }
    let (shown, good) = (session.shown(), session.good());
    let link = |subject: &Subject| {
        let picture = match subject {
            Subject::Cover { game } => pictures::cover(session.shelf.game(&*session.home, game)?.1),
            Subject::Sample { look, place } => {
                pictures::front(&shelf::sample(look, session.home.bundle())?, *place)
            }
            _ => {
                return session
                    .pictures
                    .of_game(shown.as_ref()?, good.as_deref(), subject);
            }
        };
        Some(session.pictures.keep(picture?))
    };
    Ok(subjects.iter().map(link).collect())
}

fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T, Refusal> {
    serde_json::from_slice(body).map_err(|why| Refusal::wrong(why.to_string()))
}

fn document(value: impl Serialize) -> Result<Reply, Refusal> {
    let json = serde_json::to_vec(&value).map_err(|why| Refusal::failed(why.to_string()))?;
    Ok(reply(JSON, json))
}

fn reply(media_type: &'static str, content: impl Into<Bytes>) -> Reply {
    let content = content.into();
    Reply {
        media_type,
        content,
    }
}
