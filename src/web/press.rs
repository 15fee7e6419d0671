//! The thread that turns the host's news into pages, so that neither the GM's keys nor any connection waits for that.

use std::collections::HashMap;
use std::sync::{Arc, mpsc};

use tokio::sync::watch;

use super::Caller;
use super::pages::{frame, join, phone};
use crate::host::sharing::{Edition, News, Reply, SeatEdition};
use crate::store::links::Token;

pub enum Job {
    News(News),
    Reply(Caller, Reply),
}

/// What a link is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Table,
    Join,
    Seat,
}

/// An edition with its pages.
pub struct Issue {
    pub edition: Arc<Edition>,
    /// Otherwise play has gone on, but could not be saved.
    pub is_live: bool,
    /// The live part of the television's page and of each seat's, by link.
    views: HashMap<Token, Arc<str>>,
}

impl Issue {
    fn new(edition: Arc<Edition>, is_live: bool) -> Self {
        let common = phone::Common::of(&edition, is_live);
        let seats =
            edition.seats.iter().map(|seat| (seat.link.clone(), phone::view(&common, seat, None).into()));
        let table = (edition.table_link.clone(), frame::television_view(&edition, is_live).into());
        let views = seats.chain([table]).collect();
        Self { edition, is_live, views }
    }

    pub fn role(&self, link: &Token) -> Option<Role> {
        if *link == self.edition.join_link {
            Some(Role::Join)
        } else if *link == self.edition.table_link {
            Some(Role::Table)
        } else {
            self.views.contains_key(link).then_some(Role::Seat)
        }
    }

    pub fn seat(&self, link: &Token) -> Option<&SeatEdition> {
        self.edition.seats.iter().find(|seat| seat.link == *link)
    }

    /// The live part of the link's page. The page for joining differs for each ticket, so it is made when it is wanted.
    pub fn view(&self, link: &Token, ticket: Option<&Token>) -> Option<Arc<str>> {
        match self.role(link)? {
            Role::Join => Some(join::view(self, ticket).into()),
            Role::Table | Role::Seat => self.views.get(link).cloned(),
        }
    }
}

/// Works until the queue's sender is dropped. Of the news that has piled up, only the newest is printed.
pub fn run(queue: &mpsc::Receiver<Job>, issues: &watch::Sender<Option<Arc<Issue>>>) {
    let mut edition = None;
    while let Ok(first) = queue.recv() {
        let (mut proof, mut is_live, mut replies) = (None, None, Vec::new());
        for job in std::iter::once(first).chain(queue.try_iter()) {
            match job {
                Job::News(News::Proof(newer)) => (proof, is_live) = (Some(newer), Some(true)),
                Job::News(News::Unsaved) => is_live = Some(false),
                Job::Reply(caller, reply) => replies.push((caller, reply)),
            }
        }
        edition = proof.map(|proof| Arc::new(proof.edition())).or(edition);
        if let Some((edition, is_live)) = edition.clone().zip(is_live) {
            issues.send_replace(Some(Arc::new(Issue::new(edition, is_live))));
        }
        for (caller, reply) in replies {
            caller.line.try_send(reply).ok();
        }
    }
}
