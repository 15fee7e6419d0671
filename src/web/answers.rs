//! A form that a seat has posted: what the host is asked, and what the browser is then told.
//!
//! Without the script, the reply is a whole page. The script gets only the notice or the form, since its stream brings
//! the rest.

use axum::http::{HeaderMap, StatusCode};
use axum::response::{Html, IntoResponse, Redirect, Response};

use super::gate::{self, Guest};
use super::pages::form::{self, Filled};
use super::pages::frame::Notice;
use super::pages::phone;
use super::pages::posted::Posted;
use super::site::Site;
use crate::engine::refusal::Refusal;
use crate::engine::seat_view::SeatForm;
use crate::host::sharing::{Reply, Visit};

/// The words by which an address names the notice of a success.
const DONE: &str = "done";
const PASSED: &str = "passed";

pub fn is_scripted(headers: &HeaderMap) -> bool {
    headers.contains_key("seneschal-live")
}

pub fn success(word: &str) -> Option<Notice> {
    match word {
        DONE => Some(Notice::good("Done.")),
        PASSED => Some(Notice::good("Sent to the GM.")),
        _ => None,
    }
}

pub async fn answer(site: &Site, guest: &Guest, headers: &HeaderMap, posted: Posted) -> Response {
    let (link, offer, answers) = (guest.link.clone(), posted.offer().to_owned(), posted.answers());
    let is_draft = posted.is_draft();
    let visit =
        if is_draft { Visit::Draft { link, offer, answers } } else { Visit::Answer { link, offer, answers } };
    let reply = site.ask(visit).await;
    let issue = site.issue().await.unwrap_or_else(|| guest.issue.clone());
    let Some(seat) = issue.seat(&guest.link) else { return gate::refusal() };
    let succeeded = |word: &str| match success(word).filter(|_| is_scripted(headers)) {
        Some(notice) => Html(notice.html()).into_response(),
        None => Redirect::to(&format!("./?said={word}#asked")).into_response(),
    };
    let (status, form, notice) = match reply {
        Reply::Done => return succeeded(DONE),
        Reply::Passed => return succeeded(PASSED),
        Reply::Form(form) if is_draft => (StatusCode::OK, Some(*form), None),
        Reply::Form(form) => {
            let notice = form.fault.as_ref().map(|fault| Notice::fault(&fault.reason));
            (StatusCode::UNPROCESSABLE_ENTITY, Some(*form), notice)
        }
        Reply::Lapsed(reason) => (StatusCode::CONFLICT, None, Some(Notice::fault(reason))),
        Reply::Refused(reason) => {
            let offered = seat.view.forms.iter().find(|form| form.name == posted.offer());
            let form = offered.map(|form| SeatForm { fault: Some(Refusal::input(&reason)), ..form.clone() });
            (StatusCode::UNPROCESSABLE_ENTITY, form, Some(Notice::fault(reason)))
        }
    };
    let filled = form.as_ref().map(|form| Filled { form, posted: &posted });
    let body = if is_scripted(headers) {
        notice
            .iter()
            .map(Notice::html)
            .chain(filled.map(|filled| form::filled(filled, &seat.view.forms)))
            .collect()
    } else {
        let unsent = if filled.is_none() { posted.prose() } else { Vec::new() };
        phone::returned(&issue, seat, filled, notice.as_ref(), &unsent)
    };
    (status, Html(body)).into_response()
}
