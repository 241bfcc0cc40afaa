//! What each address answers. None of them takes a path.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use punchboard_base::digest::Digest;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::choices::Choices;
use super::download::Download;
use super::pictures::Subject;
use super::session::{Event, Session};
use super::{assets, guard};

const BODY_BYTES: usize = 1 << 20;
const PICTURES_AT_ONCE: usize = 32;
/// How long a request for news waits for some.
const LONGEST_WAIT: Duration = Duration::from_secs(25);

type Shared = State<Arc<Session>>;
type Refusal = (StatusCode, String);
type Answer = Result<Response, Refusal>;

pub fn router(session: Arc<Session>, port: u16) -> Router {
    Router::new()
        .route("/", get(|| asset(Path("index.html".into()))))
        .route("/page/{name}", get(asset))
        .route("/picture/{digest}", get(picture))
        .route("/api/status", get(status))
        .route("/api/catalogue", get(catalogue))
        .route("/api/shelf", get(built_in_games))
        .route("/api/look", post(look))
        .route("/api/choices", post(choose))
        .route("/api/clear-marks", post(clear_marks))
        .route("/api/download", post(download))
        .layer(DefaultBodyLimit::max(BODY_BYTES))
        .layer(axum::middleware::from_fn_with_state(port, guard::guard))
        .with_state(session)
}

async fn asset(Path(name): Path<String>) -> Answer {
    let (kind, bytes) = assets::get(&name).ok_or_else(missing)?;
    Ok(([(header::CONTENT_TYPE, kind)], bytes).into_response())
}

async fn picture(State(session): Shared, Path(digest): Path<String>) -> Answer {
    let digest = Digest(u128::from_str_radix(&digest, 16).map_err(|_| missing())?);
    let svg = work(move || session.pictures.svg(digest))
        .await?
        .ok_or_else(missing)?;
    let headers = [
        (header::CONTENT_TYPE, "image/svg+xml"),
        (header::CACHE_CONTROL, "private, max-age=86400, immutable"),
        (header::CONTENT_SECURITY_POLICY, guard::PICTURE_POLICY),
    ];
    Ok((headers, svg).into_response())
}

#[derive(Deserialize)]
struct Known {
    /// The stamp of the status that the asker has.
    after: Option<String>,
}

/// The status, as soon as it is another than the known one.
async fn status(State(session): Shared, Query(known): Query<Known>) -> Response {
    let mut views = session.views.clone();
    let news = views.wait_for(|view| known.after.as_ref() != Some(&view.stamp));
    let _ = tokio::time::timeout(LONGEST_WAIT, news).await.map(drop);
    document(session.view().status.clone())
}

async fn catalogue(State(session): Shared) -> Answer {
    Ok(document(
        session
            .view()
            .shown
            .as_ref()
            .ok_or_else(missing)?
            .catalogue
            .clone(),
    ))
}

async fn built_in_games(State(session): Shared) -> Answer {
    Ok(document(
        work(move || session.pictures.built_in_games().to_string()).await?,
    ))
}

async fn look(State(session): Shared, body: Bytes) -> Answer {
    let subjects: Vec<Subject> = read(&body)?;
    if subjects.len() > PICTURES_AT_ONCE {
        return Err(wrong(format!(
            "ask for at most {PICTURES_AT_ONCE} pictures at once"
        )));
    }
    let looks = work(move || {
        let view = session.view();
        json!(
            subjects
                .iter()
                .map(|subject| session.pictures.link(
                    view.shown.as_deref(),
                    view.good.as_deref(),
                    subject
                ))
                .collect::<Vec<_>>()
        )
    });
    Ok(document(looks.await?.to_string()))
}

async fn choose(State(session): Shared, body: Bytes) -> Answer {
    let choices: Choices = read(&body)?;
    session.validate(&choices).map_err(wrong)?;
    session.send(Event::Chose(choices));
    Ok(StatusCode::NO_CONTENT.into_response())
}

async fn clear_marks(State(session): Shared) -> StatusCode {
    session.send(Event::ClearMarks);
    StatusCode::NO_CONTENT
}

async fn download(State(session): Shared, body: Bytes) -> Answer {
    let download: Download = read(&body)?;
    let turn = session.download_lock.clone().lock_owned().await;
    let project = session
        .view()
        .project
        .clone()
        .ok_or_else(|| wrong("choose a game first".into()))?;
    let pdf = work(move || {
        let _turn = turn;
        download.build(project)
    });
    let pdf = pdf
        .await?
        .map_err(|why| (StatusCode::UNPROCESSABLE_ENTITY, why))?;
    Ok(([(header::CONTENT_TYPE, "application/pdf")], pdf).into_response())
}

/// Does slow work off the thread that answers requests.
async fn work<T: Send + 'static>(task: impl FnOnce() -> T + Send + 'static) -> Result<T, Refusal> {
    tokio::task::spawn_blocking(task)
        .await
        .map_err(|why| (StatusCode::INTERNAL_SERVER_ERROR, why.to_string()))
}

fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T, Refusal> {
    serde_json::from_slice(body).map_err(|why| wrong(why.to_string()))
}

fn document(json: impl Into<Bytes>) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], json.into()).into_response()
}

fn wrong(why: String) -> Refusal {
    (StatusCode::BAD_REQUEST, why)
}

fn missing() -> Refusal {
    (StatusCode::NOT_FOUND, "There is no such thing here.".into())
}
