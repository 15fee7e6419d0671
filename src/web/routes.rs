//! What lies under a link. The `gate` has admitted each request that comes here.

use std::sync::Arc;

use axum::extract::rejection::FormRejection;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Form, Router, middleware};
use serde::Deserialize;

use super::gate::{self, Guest};
use super::pages::frame::Frame;
use super::pages::posted::Posted;
use super::pages::{asides, moment, phone, rows};
use super::press::Role;
use super::site::Site;
use super::{answers, joining, limits, live};
use crate::host::sharing::Edition;
use crate::store::pictures;

const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";
const ASSETS: [(&str, &str, &str); 7] = [
    ("/table.css", CSS, include_str!("../../assets/web/table.css")),
    ("/live.css", CSS, include_str!("../../assets/web/live.css")),
    ("/phone.css", CSS, include_str!("../../assets/web/phone.css")),
    ("/television.css", CSS, include_str!("../../assets/web/television.css")),
    ("/live.js", SCRIPT, include_str!("../../assets/web/live.js")),
    ("/television.js", SCRIPT, include_str!("../../assets/web/television.js")),
    ("/icon.svg", "image/svg+xml", include_str!("../../assets/web/icon.svg")),
];

#[derive(Default, Deserialize)]
#[serde(default)]
struct Query {
    /// Names the notice of a success.
    said: String,
    leaf: usize,
}

pub fn router(site: Arc<Site>) -> Router {
    let inner = Router::new()
        .route("/", get(show).post(take))
        .route("/events", get(live::events))
        .route("/picture/{name}", get(picture))
        .route("/{name}", get(other))
        .fallback(async || gate::not_found())
        .layer(DefaultBodyLimit::max(limits::BODY))
        .with_state(site.clone());
    // The gate stands before all routing, so that its refusal is the same for every path and method.
    Router::new().fallback_service(inner).layer(middleware::from_fn_with_state(site, gate::admit))
}

async fn show(Extension(guest): Extension<Guest>, headers: HeaderMap, Form(query): Form<Query>) -> Response {
    if guest.role == Role::Join {
        return joining::show(&guest, &headers);
    }
    let issue = guest.issue;
    let Some(view) = issue.view(&guest.link, None) else { return gate::refusal() };
    let page = match issue.seat(&guest.link) {
        Some(seat) => {
            let (title, notice) = (phone::title(&issue.edition, seat), answers::success(&query.said));
            Frame { notice: notice.as_ref(), ..Frame::phone(&title, &view) }.html()
        }
        None => Frame::television(&issue.edition.name, &view).html(),
    };
    Html(page).into_response()
}

async fn take(
    State(site): State<Arc<Site>>,
    Extension(guest): Extension<Guest>,
    headers: HeaderMap,
    form: Result<Form<Posted>, FormRejection>,
) -> Response {
    match (guest.role, form) {
        (Role::Table, _) => {
            gate::plain(StatusCode::METHOD_NOT_ALLOWED, "The television's link can only watch.")
        }
        (_, Err(fault)) if fault.status() == StatusCode::PAYLOAD_TOO_LARGE => {
            gate::plain(fault.status(), "That is too long to send. Shorten it, or send it in parts.")
        }
        (_, Err(fault)) => gate::plain(fault.status(), "That is not a form of this page."),
        (Role::Join, Ok(Form(posted))) => joining::knock(&site, &guest, &headers, &posted).await,
        (Role::Seat, Ok(Form(posted))) => answers::answer(&site, &guest, &headers, posted).await,
    }
}

/// A stylesheet, a script, or a page beside a seat's own.
async fn other(Extension(guest): Extension<Guest>, address: Uri, Form(query): Form<Query>) -> Response {
    if let Some((_, kind, text)) = ASSETS.iter().find(|(path, ..)| *path == address.path()) {
        return ([(header::CONTENT_TYPE, *kind)], *text).into_response();
    }
    let (seat, name) = (guest.issue.seat(&guest.link), address.path().trim_start_matches('/'));
    let page = seat.and_then(|seat| asides::page(&guest.issue.edition, seat, name, query.leaf));
    page.map_or_else(gate::not_found, |page| Html(page).into_response())
}

/// Whether a view of the players' shows the picture. The slot also holds those that the GM has only prepared.
fn is_shown(edition: &Edition, name: &str) -> bool {
    let pages = edition.pages.iter().flat_map(|(_, page)| rows::pictures(&page.rows));
    let told = edition.story.iter().filter_map(|entry| entry.picture.as_deref());
    pages.chain(told).chain(moment::pictures(&edition.table)).any(|shown| shown == name)
}

async fn picture(Extension(guest): Extension<Guest>, address: Uri) -> Response {
    let (edition, name) = (&guest.issue.edition, address.path().trim_start_matches("/picture/"));
    let is_allowed = guest.role != Role::Join && is_shown(edition, name);
    match is_allowed.then(|| pictures::read(&edition.folder, name)).flatten().zip(name.split_once('.')) {
        Some((bytes, (_, kind))) => {
            ([(header::CONTENT_TYPE, format!("image/{kind}"))], bytes).into_response()
        }
        None => gate::not_found(),
    }
}
