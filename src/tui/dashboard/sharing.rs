//! Sharing the table from the dashboard: starting and stopping, passing on what browsers ask, and the links.

use std::net::SocketAddr;

use super::Dashboard;
use crate::engine::view::{Span, Tone};
use crate::host::sharing::{Reply, Visit};
use crate::store::Stored;
use crate::tui::layers::{Seating, Seats};
use crate::tui::phones::Phones;
use crate::web::Signal;

impl Dashboard {
    /// Starts to share. With no address it takes the one that was given last, or else every interface.
    pub fn share(&mut self, address: Option<SocketAddr>) -> Stored {
        if self.phones.is_none() || address.is_some_and(|address| Some(address) != self.address) {
            self.unshare();
            let address = address.or(self.address);
            let earlier = self.host.last_shared()?;
            self.phones = Some(Phones::start(&mut self.host, address, self.sender.clone())?);
            self.address = address;
            if let Some((links, _)) =
                self.host.links().zip(earlier).filter(|(links, (base, _))| links.base != *base)
            {
                let words =
                    format!("The address is now {}, so players must scan the code again.", links.base);
                self.tell(Tone::Accent, words);
            }
        }
        self.desk.lay(Seats::new(self.context()));
        self.publish();
        Ok(())
    }

    /// Shares from the start. If every seat is held at the same address as before, nobody needs the code.
    pub fn share_at_once(&mut self, address: Option<SocketAddr>) -> Stored {
        let (waiting, earlier) = (std::mem::take(&mut self.desk.layers), self.host.last_shared()?);
        self.share(address)?;
        let is_settled = self.host.links().is_some_and(|links| {
            let is_same = earlier.is_some_and(|(base, _)| base == links.base);
            is_same && links.valid().next().is_some() && links.valid().all(|pass| pass.is_held)
        });
        if is_settled || !waiting.is_empty() {
            self.desk.layers = waiting;
            self.tell(Tone::Accent, "The table is shared. :share shows the code and the seats.");
        }
        self.catch_up();
        self.publish();
        Ok(())
    }

    /// Carries out `share ADDRESS:PORT`.
    pub(super) fn share_at(&mut self, typed: &str) {
        match typed.trim().parse() {
            Ok(address) => self.share(Some(address)).unwrap_or_else(|fault| self.tell(Tone::Bad, fault)),
            Err(_) => self.tell(Tone::Bad, "Give an address with its port, as in: share 192.168.1.20:7373"),
        }
    }

    pub(super) fn unshare(&mut self) {
        self.phones = None;
        self.host.unshare();
    }

    /// What a browser asks is answered once it is saved and on its way to every page.
    pub(super) fn receive(&mut self, signal: Signal) {
        let Signal::Caller(caller) = signal else { return };
        let reply = self.answer(caller.visit.clone());
        if let Some(phones) = &self.phones {
            phones.server.reply(*caller, reply);
        }
    }

    pub fn answer(&mut self, visit: Visit) -> Reply {
        let reply = self.host.receive(visit);
        self.catch_up();
        self.publish();
        reply
    }

    /// Sends the pages whatever is new to them.
    pub(super) fn publish(&mut self) {
        let Some(phones) = &self.phones else { return };
        let focus = self.focus();
        if let Some(news) = self.host.news(&focus) {
            phones.server.publish(news);
        }
    }

    /// The link for joining, while the players' screen is to show it.
    pub(super) fn invitation(&self) -> Option<String> {
        let is_inviting = self.desk.layers.last().is_some_and(|layer| layer.is_inviting(self.context()));
        self.host.links().filter(|_| is_inviting).map(|links| links.join.url(&links.base))
    }

    pub(super) fn seat(&mut self, seating: Seating) -> Stored {
        match seating {
            Seating::Renew(link) => {
                self.host.renew(&link);
                self.tell(Tone::Accent, "It has a new link. The old one no longer works.");
            }
            Seating::Free(link) => {
                self.host.free(&link);
                self.tell(Tone::Accent, "The seat is free. Its old link no longer works.");
            }
            Seating::Show(link) => self.host.note_link_given(&link),
            Seating::NextAddress => match self.phones.as_mut().filter(|phones| phones.has_other_address()) {
                Some(phones) => phones.next_address(&mut self.host)?,
                None => self.tell(Tone::Plain, "There is no other address to try."),
            },
        }
        Ok(())
    }

    /// A few words for the header.
    pub(super) fn attendance(&self) -> Option<Span> {
        let (links, connected) = (self.host.links()?, self.phones.as_ref()?.server.connected());
        let here = links.valid().filter(|pass| connected.contains(&pass.link)).count();
        Some(Tone::Plain.span(format!("phones {here}/{}", links.valid().count())))
    }
}
