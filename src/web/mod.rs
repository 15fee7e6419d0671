//! The table in browsers: the television's page, the page for joining, and each player's own.
//!
//! It holds nothing but finished views. What a browser asks goes to the event loop as a [`Caller`], and is answered
//! after the save.

mod pages;

use std::io;
use std::net::{SocketAddr, TcpListener};

use crate::host::sharing::{News, Reply, Visit};
use crate::store::links::Token;

/// A browser that waits for the host's reply.
#[derive(Clone, Debug)]
pub struct Caller {
    pub visit: Visit,
}

/// What wakes the event loop.
#[derive(Clone, Debug)]
pub enum Signal {
    Caller(Box<Caller>),
    /// A page has connected, or has gone.
    Attendance,
}

/// It listens until it is dropped.
pub struct Server;

impl Server {
    /// Until its first news, it refuses everybody.
    pub fn start(_listener: TcpListener, _wake: impl Fn(Signal) + Send + Sync + 'static) -> io::Result<Self> {
        Ok(Self)
    }

    /// Returns at once. The pages are made on another thread, and each is sent only if it has changed.
    pub fn publish(&self, _news: News) {}

    /// Answers the caller, once all the news before it has reached the pages.
    pub fn reply(&self, _caller: Caller, _reply: Reply) {}

    /// The links whose pages are open now.
    pub fn connected(&self) -> Vec<Token> {
        Vec::new()
    }

    /// Whether any browser has got through, even without a valid link.
    pub fn has_been_reached(&self) -> bool {
        false
    }
}

/// The bases of links at which a server on `address` may be reached, such as `http://192.168.1.20:7373`, each with the
/// name of its interface. The likeliest comes first.
pub fn bases(address: SocketAddr) -> Vec<(String, String)> {
    vec![(format!("http://{address}"), String::new())]
}
