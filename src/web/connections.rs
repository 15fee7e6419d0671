//! Takes connections within the limits, and closes those that stall.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Notify;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

use super::site::Site;
use super::{limits, routes};

/// The pause after a failure to accept, which is mostly for lack of files and would otherwise repeat at once.
const PAUSE: Duration = Duration::from_millis(100);

/// Keeps its connection open for another [`limits::IDLE_TIME`] each time that it is noted.
#[derive(Clone, Default)]
pub struct Progress(Arc<Notify>);

impl Progress {
    pub fn note(&self) {
        self.0.notify_one();
    }

    async fn stalled(&self) {
        while timeout(limits::IDLE_TIME, self.0.notified()).await.is_ok() {}
    }
}

pub async fn serve(listener: TcpListener, site: Arc<Site>) {
    let router = routes::router(site.clone());
    let mut open: Vec<(IpAddr, JoinHandle<()>)> = Vec::new();
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            sleep(PAUSE).await;
            continue;
        };
        site.note_reached();
        open.retain(|(_, task)| !task.is_finished());
        let own = open.iter().filter(|(address, _)| *address == peer.ip()).count();
        if open.len() < limits::CONNECTIONS && own < limits::CONNECTIONS_OF_ADDRESS {
            open.push((peer.ip(), tokio::spawn(converse(stream, router.clone()))));
        }
    }
}

async fn converse(stream: TcpStream, router: Router) {
    // Otherwise the end of a page may wait 40 ms for the browser to acknowledge its start.
    stream.set_nodelay(true).ok();
    let (progress, router) = (Progress::default(), TowerToHyperService::new(router));
    let service = service_fn(|mut request: hyper::Request<hyper::body::Incoming>| {
        progress.note();
        request.extensions_mut().insert(progress.clone());
        router.call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(limits::HEAD_TIME)
        .max_buf_size(limits::HEAD)
        .auto_date_header(false)
        .serve_connection(TokioIo::new(stream), service);
    tokio::select! {
        _ = connection => {}
        () = progress.stalled() => {}
    }
}
