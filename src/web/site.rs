//! What all requests share: the latest pages, the way to the host, and what each link is using.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::timeout;

use super::press::Issue;
use super::{Caller, Signal, limits};
use crate::host::sharing::{Reply, Visit};
use crate::store::links::Token;

/// It holds only the latest issue, so a slow reader skips some and delays nobody.
pub type Issues = watch::Receiver<Option<Arc<Issue>>>;

#[derive(Default)]
struct Usage {
    /// When the link will have its whole allowance of requests again.
    rested: Option<Instant>,
    /// One for each of its live pages, the oldest first. Dropping it ends that page's stream.
    streams: Vec<oneshot::Sender<()>>,
}

pub struct Site {
    pub issues: Issues,
    wake: Box<dyn Fn(Signal) + Send + Sync>,
    is_reached: AtomicBool,
    usage: Mutex<HashMap<Token, Usage>>,
}

/// A live page. It counts as connected until this is dropped.
pub struct Presence {
    site: Arc<Site>,
    /// It resolves when newer pages of the same link have taken this one's place.
    pub displaced: oneshot::Receiver<()>,
}

impl Drop for Presence {
    fn drop(&mut self) {
        self.displaced.close();
        (self.site.wake)(Signal::Attendance);
    }
}

impl Site {
    pub fn new(issues: Issues, wake: Box<dyn Fn(Signal) + Send + Sync>) -> Self {
        Self { issues, wake, is_reached: AtomicBool::new(false), usage: Mutex::default() }
    }

    fn usage(&self) -> MutexGuard<'_, HashMap<Token, Usage>> {
        self.usage.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The latest issue. A request that comes before the first waits for it.
    pub async fn issue(&self) -> Option<Arc<Issue>> {
        let mut issues = self.issues.clone();
        let first = timeout(limits::REPLY_TIME, issues.wait_for(Option::is_some)).await;
        first.ok()?.ok()?.clone()
    }

    /// The host's reply, which comes after the pages show its effect.
    pub async fn ask(&self, visit: Visit) -> Reply {
        const SILENCE: &str =
            "The GM's computer has not answered. Look whether it was done before you try again.";
        let (line, mut replies) = mpsc::channel(1);
        (self.wake)(Signal::Caller(Box::new(Caller { visit, line })));
        let reply = timeout(limits::REPLY_TIME, replies.recv()).await;
        reply.ok().flatten().unwrap_or_else(|| Reply::Refused(SILENCE.to_owned()))
    }

    /// Counts a request of this link, unless that would be more than its rate allows.
    pub fn allows(&self, link: &Token) -> bool {
        let (now, cost) = (Instant::now(), Duration::from_secs(1) / limits::RATE);
        let mut usage = self.usage();
        let rested = &mut usage.entry(link.clone()).or_default().rested;
        let later = rested.map_or(now, |rested| rested.max(now)) + cost;
        let is_allowed = later <= now + cost * limits::BURST;
        if is_allowed {
            *rested = Some(later);
        }
        is_allowed
    }

    /// Notes one more live page of a link that may have `most` of them.
    pub fn attend(self: &Arc<Self>, link: &Token, most: usize) -> Presence {
        let (place, displaced) = oneshot::channel();
        {
            let mut usage = self.usage();
            let streams = &mut usage.entry(link.clone()).or_default().streams;
            streams.retain(|stream| !stream.is_closed());
            streams.push(place);
            streams.drain(..streams.len().saturating_sub(most));
        }
        (self.wake)(Signal::Attendance);
        Presence { site: self.clone(), displaced }
    }

    pub fn connected(&self) -> Vec<Token> {
        let usage = self.usage();
        let open = usage.iter().filter(|(_, usage)| usage.streams.iter().any(|stream| !stream.is_closed()));
        open.map(|(link, _)| link.clone()).collect()
    }

    pub fn note_reached(&self) {
        if !self.is_reached.swap(true, Ordering::Relaxed) {
            (self.wake)(Signal::Attendance);
        }
    }

    pub fn has_been_reached(&self) -> bool {
        self.is_reached.load(Ordering::Relaxed)
    }
}
