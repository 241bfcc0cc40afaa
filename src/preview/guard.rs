//! Keeps other sites from using the server, and the page from loading anything of theirs.

use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const PAGE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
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
    if !text(header::HOST).is_some_and(|host| is_own(host, port)) {
        Some("The preview answers only at 127.0.0.1 and localhost.")
    } else if !text(header::ORIGIN).is_none_or(is_own_origin) {
        Some("The preview answers only its own page.")
    } else if request.method() == Method::POST
        && text(header::CONTENT_TYPE) != Some("application/json")
    {
        // A form on another site cannot send this type.
        Some("The preview takes only application/json.")
    } else {
        None
    }
}

fn is_own(host: &str, port: u16) -> bool {
    let (name, given) = host.rsplit_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && given.parse() == Ok(port)
}
