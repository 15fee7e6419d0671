//! The table in browsers: the television's page, the page for joining, and each player's own.
//!
//! It holds nothing but finished views. What a browser asks goes to the event loop as a [`Caller`], and is answered
//! after the save. One thread serves the connections, and another, the `press`, makes the pages.
//!
//! A request passes `connections`, then the `gate`, which refuses it unless it has a link, and then `routes`. Everything
//! lies under `/TOKEN/` and is named relative to that, so no page holds its own link.

mod addresses;
mod answers;
mod connections;
mod gate;
mod joining;
pub mod limits;
mod live;
pub mod pages;
mod press;
mod routes;
mod site;

use std::io;
use std::net::TcpListener;
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};

use tokio::sync::{oneshot, watch};

pub use self::addresses::bases;
use self::press::Job;
use self::site::Site;
use crate::host::sharing::{News, Reply, Visit};
use crate::store::links::Token;

/// A browser that waits for the host's reply.
#[derive(Clone, Debug)]
pub struct Caller {
    pub visit: Visit,
    line: tokio::sync::mpsc::Sender<Reply>,
}

/// What wakes the event loop.
#[derive(Clone, Debug)]
pub enum Signal {
    Caller(Box<Caller>),
    /// A page has connected, or has gone.
    Attendance,
}

/// It listens until it is dropped.
pub struct Server {
    site: Arc<Site>,
    jobs: mpsc::Sender<Job>,
    /// The thread that serves connections, which stops when this sender is dropped.
    serving: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Server {
    /// Requests wait for its first news. `wake` must not block.
    pub fn start(listener: TcpListener, wake: impl Fn(Signal) + Send + Sync + 'static) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_io().enable_time().build()?;
        listener.set_nonblocking(true)?;
        let listener = {
            let _entered = runtime.enter();
            tokio::net::TcpListener::from_std(listener)?
        };
        let (printed, issues) = watch::channel(None);
        let site = Arc::new(Site::new(issues, Box::new(wake)));
        let (jobs, queue) = mpsc::channel();
        thread::Builder::new().name("press".to_owned()).spawn(move || press::run(&queue, &printed))?;
        let (stop, stopped) = oneshot::channel();
        let served = connections::serve(listener, site.clone());
        let thread = thread::Builder::new().name("web".to_owned()).spawn(move || {
            runtime.spawn(served);
            runtime.block_on(stopped).ok();
        })?;
        Ok(Self { site, jobs, serving: Some((stop, thread)) })
    }

    /// Returns at once. The pages are made on another thread, and each is sent only if it has changed.
    pub fn publish(&self, news: News) {
        self.jobs.send(Job::News(news)).ok();
    }

    /// Answers the caller, once all the news before it has reached the pages.
    pub fn reply(&self, caller: Caller, reply: Reply) {
        self.jobs.send(Job::Reply(caller, reply)).ok();
    }

    /// The links whose pages are open now.
    pub fn connected(&self) -> Vec<Token> {
        self.site.connected()
    }

    /// Whether any browser has got through, even without a valid link.
    pub fn has_been_reached(&self) -> bool {
        self.site.has_been_reached()
    }
}

impl Drop for Server {
    /// Waits until every socket is closed, so that the port can be taken again at once.
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.serving.take() {
            drop(stop);
            thread.join().ok();
        }
    }
}
