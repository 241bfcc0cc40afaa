//! Serves the page's own files, and hands every other request to the session.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes, to_bytes};
use axum::extract::{Path, Query, State};
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use punchboard_base::limits;
use punchboard_editor::{Refusal, Reply, Session, answer, is_for_editing};
use serde::Deserialize;

use super::home::DiskHome;
use super::{assets, guard, playing};

const BODY_BYTES: usize = 1 << 20;
/// How long a request for news waits for some.
const LONGEST_WAIT: Duration = Duration::from_secs(25);
const DOWNLOAD: &str = "/api/download";

struct Server {
    session: Arc<Session>,
    home: Arc<DiskHome>,
    /// Held while a download is built.
    download_turn: tokio::sync::Mutex<()>,
}

type Shared = State<Arc<Server>>;

pub fn router(session: Arc<Session>, home: Arc<DiskHome>, port: u16) -> Router {
    let server = Server {
        session,
        home,
        download_turn: tokio::sync::Mutex::default(),
    };
    Router::new()
        .route("/", get(|| asset(Path("index.html".into()))))
        .route("/page/{*name}", get(asset))
        .route("/picture/{digest}", get(picture))
        .route("/api/status", get(status))
        .route("/api/{*name}", get(read).post(post))
        .layer(axum::middleware::from_fn_with_state(port, guard::guard))
        .with_state(Arc::new(server))
}

async fn asset(Path(name): Path<String>) -> Response {
    let asset = assets::get(&name).map(|(media_type, bytes)| Reply {
        media_type,
        content: Bytes::from_static(bytes),
    });
    response(asset.ok_or_else(Refusal::missing))
}

async fn picture(server: Shared, uri: Uri) -> Response {
    let mut response = read(server, uri).await;
    if response.status().is_success() {
        let headers = [
            (header::CACHE_CONTROL, "private, max-age=86400, immutable"),
            (header::CONTENT_SECURITY_POLICY, guard::PICTURE_POLICY),
        ];
        let headers = headers.map(|(name, value)| (name, HeaderValue::from_static(value)));
        response.headers_mut().extend(headers);
    }
    response
}

#[derive(Deserialize)]
struct Known {
    /// The stamp of the status that the asker has.
    after: Option<String>,
}

/// The status, as soon as it is another than the known one.
async fn status(State(server): Shared, Query(known): Query<Known>, uri: Uri) -> Response {
    let mut news = server.home.news.subscribe();
    let news = news.wait_for(|()| known.after != Some(server.session.stamp()));
    let _ = tokio::time::timeout(LONGEST_WAIT, news).await.map(drop);
    response(answer(&server.session, uri.path(), None))
}

async fn read(State(server): Shared, uri: Uri) -> Response {
    work(server, uri, None).await
}

async fn post(State(server): Shared, uri: Uri, body: Body) -> Response {
    let limit =
        match is_for_editing(uri.path()) || [guard::UPLOAD, playing::ROUTE].contains(&uri.path()) {
            true => limits::FILE_BYTES as usize * 10,
            false => BODY_BYTES,
        };
    let Ok(body) = to_bytes(body, limit).await else {
        let message = format!("a request may hold {} MB", limit / 1_000_000);
        return (StatusCode::PAYLOAD_TOO_LARGE, message).into_response();
    };
    let _turn = match uri.path() {
        DOWNLOAD => Some(server.download_turn.lock().await),
        _ => None,
    };
    work(server.clone(), uri, Some(body)).await
}

/// Answers off the thread that takes requests, since that may be slow.
async fn work(server: Arc<Server>, uri: Uri, body: Option<Bytes>) -> Response {
    let task = tokio::task::spawn_blocking(move || {
        if let (playing::ROUTE, Some(request)) = (uri.path(), &body) {
            return playing::play(&server.session, request);
        }
        let _work = (uri.path() != DOWNLOAD).then(|| server.home.activity.begin());
        answer(&server.session, uri.path(), body)
    });
    match task.await {
        Ok(outcome) => response(outcome),
        Err(why) => (StatusCode::INTERNAL_SERVER_ERROR, why.to_string()).into_response(),
    }
}

fn response(outcome: Result<Reply, Refusal>) -> Response {
    match outcome {
        Ok(reply) if reply.content.is_empty() => StatusCode::NO_CONTENT.into_response(),
        Ok(reply) => ([(header::CONTENT_TYPE, reply.media_type)], reply.content).into_response(),
        Err(Refusal { reason, message }) => {
            let status = StatusCode::from_u16(reason as u16);
            (status.unwrap_or(StatusCode::BAD_REQUEST), message).into_response()
        }
    }
}
