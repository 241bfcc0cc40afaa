//! Keeps other sites from using the server, and the page from loading anything of theirs.

use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use punchboard_editor::is_for_editing;

/// The page connects elsewhere only to fetch a linked sheet.
const PAGE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    style-src-attr 'unsafe-inline'; img-src 'self' blob: data:; font-src 'self'; \
    connect-src 'self' https: http://127.0.0.1:* http://localhost:*; base-uri 'none'; \
    form-action 'none'; frame-ancestors 'none'";
/// The one route whose request is not JSON.
pub const UPLOAD: &str = "/api/upload";
/// For a picture that is opened on its own.
pub const PICTURE_POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; sandbox";

/// Headers that every answer has, unless it sets its own.
const DEFAULTS: [(&str, &str); 5] = [
    ("content-security-policy", PAGE_POLICY),
    ("cache-control", "no-store"),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
];

pub async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match refusal(&request, port) {
        Some(why) => (StatusCode::FORBIDDEN, why).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in DEFAULTS {
        response
            .headers_mut()
            .entry(name)
            .or_insert(HeaderValue::from_static(value));
    }
    response
}

fn refusal(request: &Request, port: u16) -> Option<&'static str> {
    let text = |name| {
        request
            .headers()
            .get(name)
            .map(|value| value.to_str().unwrap_or_default())
    };
    let is_own_origin = |origin: &str| {
        origin
            .strip_prefix("http://")
            .is_some_and(|host| is_own(host, port))
    };
    let route = request.uri().path();
    // A form on another site can send neither of these types.
    let media_type = match route {
        UPLOAD => "application/octet-stream",
        _ => "application/json",
    };
    // A browser names the origin of every POST, so an edit that has none is not the page's.
    let is_own_page = text(header::ORIGIN).map_or(!is_for_editing(route), is_own_origin);
    if !text(header::HOST).is_some_and(|host| is_own(host, port)) {
        Some("Punchboard answers only at 127.0.0.1 and localhost.")
    } else if !is_own_page {
        Some("Punchboard answers only its own page.")
    } else if request.method() == Method::POST && text(header::CONTENT_TYPE) != Some(media_type) {
        Some("Punchboard takes only application/json, and application/octet-stream for an upload.")
    } else {
        None
    }
}

fn is_own(host: &str, port: u16) -> bool {
    let (name, given) = host.rsplit_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && given.parse() == Ok(port)
}
