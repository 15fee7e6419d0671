//! What every request must pass: it has a link that works, it keeps to that link's rate, and if it posts, it comes from
//! our own page. The routes behind the gate see its path without the link.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{self, HeaderMap, HeaderValue};
use axum::http::{StatusCode, Uri};
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Redirect, Response};

use super::press::{Issue, Role};
use super::site::Site;
use crate::host::sharing::{Reply, Visit};
use crate::store::links::Token;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

const HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", POLICY),
    ("cache-control", "no-store"),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    // With `no-referrer`, browsers would post our own forms with the origin `null`.
    ("referrer-policy", "same-origin"),
];

/// The holder of a link that works.
#[derive(Clone)]
pub struct Guest {
    pub link: Token,
    pub role: Role,
    /// The issue that was the latest when the request came.
    pub issue: Arc<Issue>,
}

/// One sentence, as a page that needs nothing else.
pub fn plain(status: StatusCode, sentence: &'static str) -> Response {
    let head = "<!DOCTYPE html><html lang=\"en\"><meta name=\"viewport\" content=\"width=device-width\">\
        <meta name=\"color-scheme\" content=\"light dark\"><title>Seneschal</title>";
    (status, Html(format!("{head}<p>{sentence}</p>"))).into_response()
}

/// The one answer to whoever has no link.
pub fn refusal() -> Response {
    plain(StatusCode::FORBIDDEN, "This link does not work. Ask the GM for a new one.")
}

fn unready() -> Response {
    plain(StatusCode::SERVICE_UNAVAILABLE, "The table is not ready. Try again in a moment.")
}

pub fn not_found() -> Response {
    plain(StatusCode::NOT_FOUND, "There is no such page.")
}

/// A browser names the origin of whatever it posts. Other programs name none, and no other site can make them post.
fn is_from_elsewhere(headers: &HeaderMap) -> bool {
    let said = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let is_other = |origin: &str| origin.split_once("://").is_none_or(|(_, host)| Some(host) != said("host"));
    said("origin").is_some_and(is_other)
        || said("sec-fetch-site").is_some_and(|site| !["same-origin", "none"].contains(&site))
}

pub async fn admit(State(site): State<Arc<Site>>, request: Request, next: Next) -> Response {
    let mut response = pass(&site, request, next).await;
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

async fn pass(site: &Site, mut request: Request, next: Next) -> Response {
    let Some(mut issue) = site.issue().await else { return unready() };
    let target = request.uri().path_and_query().and_then(|target| target.as_str().strip_prefix('/'));
    let target = target.unwrap_or_default();
    let (token, rest) = target.split_at(target.find(['/', '?']).unwrap_or(target.len()));
    let Some((role, link)) = Token::parse(token).and_then(|link| Some((issue.role(&link)?, link))) else {
        return ([(header::CONNECTION, "close")], refusal()).into_response();
    };
    if !site.allows(&link) {
        let refusal = plain(StatusCode::TOO_MANY_REQUESTS, "That is too much at once. Wait a moment.");
        return ([(header::RETRY_AFTER, "1")], refusal).into_response();
    }
    if !request.method().is_safe() && is_from_elsewhere(request.headers()) {
        return plain(StatusCode::FORBIDDEN, "That was sent from another site, so nothing was done.");
    }
    // Without the last slash, a page's relative addresses would lie outside its link.
    let Some(inner) = rest.parse::<Uri>().ok().filter(|_| rest.starts_with('/')) else {
        return Redirect::temporary(&format!("{link}/")).into_response();
    };
    // Nothing of a seat is given before it is taken, since in some games the log must first say so.
    if issue.seat(&link).is_some_and(|seat| !seat.is_held) {
        let is_seated = matches!(site.ask(Visit::Sit { link: link.clone() }).await, Reply::Done);
        let Some(newer) = site.issue().await.filter(|_| is_seated) else { return unready() };
        issue = newer;
    }
    *request.uri_mut() = inner;
    request.extensions_mut().insert(Guest { link, role, issue });
    next.run(request).await
}
