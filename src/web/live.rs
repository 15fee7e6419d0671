//! The stream of events that keeps one page live.
//!
//! `page` carries the whole view: at first, and then whenever its bytes have changed. `beat` comes at a fixed interval,
//! whatever else happens, so that its timing tells nothing. `gone` says that the link has stopped working, and is the last.

use std::convert::Infallible;
use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::IntoResponse;
use axum::response::sse::{Event, Sse};
use futures_util::stream;
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at};

use super::connections::Progress;
use super::gate::Guest;
use super::press::Role;
use super::site::{Issues, Presence, Site};
use super::{joining, limits};
use crate::store::links::Token;

struct Follower {
    link: Token,
    ticket: Option<Token>,
    issues: Issues,
    sent: Option<Arc<str>>,
    heartbeat: Interval,
    presence: Presence,
    progress: Progress,
}

impl Follower {
    /// The next event, and the follower again unless that event is the last.
    async fn next(mut self) -> Option<(Event, Option<Self>)> {
        self.progress.note();
        loop {
            let issue = self.issues.borrow_and_update().clone()?;
            let Some(view) = issue.view(&self.link, self.ticket.as_ref()) else {
                return Some((Event::default().event("gone").data("gone"), None));
            };
            if self.sent.as_ref() != Some(&view) {
                let event = Event::default().event("page").data(&*view);
                self.sent = Some(view);
                return Some((event, Some(self)));
            }
            tokio::select! {
                changed = self.issues.changed() => changed.ok()?,
                _ = self.heartbeat.tick() => return Some((Event::default().event("beat").data("beat"), Some(self))),
                _ = &mut self.presence.displaced => return None,
            }
        }
    }
}

pub async fn events(
    State(site): State<Arc<Site>>,
    Extension(guest): Extension<Guest>,
    Extension(progress): Extension<Progress>,
    headers: HeaderMap,
) -> impl IntoResponse {
    let most =
        if guest.role == Role::Seat { limits::STREAMS_OF_SEAT } else { limits::STREAMS_OF_SHARED_LINK };
    let mut heartbeat = interval_at(Instant::now() + limits::HEARTBEAT, limits::HEARTBEAT);
    heartbeat.set_missed_tick_behavior(MissedTickBehavior::Skip);
    let follower = Follower {
        presence: site.attend(&guest.link, most),
        link: guest.link,
        ticket: joining::ticket(&headers),
        issues: site.issues.clone(),
        sent: None,
        heartbeat,
        progress,
    };
    Sse::new(stream::unfold(Some(follower), |follower| async move {
        let (event, follower) = follower?.next().await?;
        Some((Ok::<_, Infallible>(event), follower))
    }))
}
