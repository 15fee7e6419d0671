//! Asking for a seat.
//!
//! A browser is known by a ticket in a cookie, which it gets before it asks. So a double tap is one knock, and the same
//! code leads the same phone to its seat next week.

use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};

use super::answers::is_scripted;
use super::gate::Guest;
use super::pages::frame::Notice;
use super::pages::join;
use super::pages::posted::Posted;
use super::site::Site;
use crate::host::sharing::{Reply, Visit};
use crate::store::links::Token;

const COOKIE: &str = "ticket=";
/// The longest that browsers keep a cookie, in seconds.
const LIFE: u32 = 400 * 24 * 60 * 60;

pub fn ticket(headers: &HeaderMap) -> Option<Token> {
    let lines = headers.get_all(header::COOKIE).iter().filter_map(|line| line.to_str().ok());
    lines
        .flat_map(|line| line.split(';'))
        .find_map(|cookie| Token::parse(cookie.trim().strip_prefix(COOKIE)?))
}

fn with_ticket(guest: &Guest, ticket: &Token, response: impl IntoResponse) -> Response {
    let cookie = format!("{COOKIE}{ticket}; Path=/{}/; Max-Age={LIFE}; HttpOnly; SameSite=Lax", guest.link);
    ([(header::SET_COOKIE, cookie)], response).into_response()
}

pub fn show(guest: &Guest, headers: &HeaderMap) -> Response {
    let (edition, ticket) = (&guest.issue.edition, ticket(headers).unwrap_or_else(Token::fresh));
    match join::onward(edition, Some(&ticket)) {
        Some(seat) => with_ticket(guest, &ticket, Redirect::to(&seat)),
        None => with_ticket(guest, &ticket, Html(join::page(&guest.issue, &ticket, None))),
    }
}

pub async fn knock(site: &Site, guest: &Guest, headers: &HeaderMap, posted: &Posted) -> Response {
    let ticket = ticket(headers).unwrap_or_else(Token::fresh);
    let name = posted.all("name").concat();
    // A late second tap must not cost a browser the seat that it has just been given.
    let reply = match join::onward(&guest.issue.edition, Some(&ticket)) {
        Some(_) => Reply::Done,
        None => site.ask(Visit::Knock { ticket: ticket.clone(), name }).await,
    };
    let response = match reply {
        Reply::Lapsed(reason) | Reply::Refused(reason) => {
            let notice = Notice::fault(reason);
            let body = if is_scripted(headers) {
                notice.html()
            } else {
                join::page(&guest.issue, &ticket, Some(&notice))
            };
            (StatusCode::UNPROCESSABLE_ENTITY, Html(body)).into_response()
        }
        _ if is_scripted(headers) => StatusCode::NO_CONTENT.into_response(),
        _ => Redirect::to("./").into_response(),
    };
    with_ticket(guest, &ticket, response)
}
