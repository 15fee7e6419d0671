//! The server over real HTTP on the loopback address, with a host that is driven as the dashboard drives it.

mod forms;
mod joining;
mod limits;
mod pages;
mod secrets;

use std::io::{ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::play::PARTY;
use super::store::{Folder, run};
use crate::engine::audience::Audience;
use crate::engine::table_view::Focus;
use crate::host::Host;
use crate::store::links::{Links, Token};
use crate::web::{Server, Signal};

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(30);
/// The header with which the script asks for only the notice and the form.
const SCRIPTED: &str = "Seneschal-Live: 1\r\n";

struct Table {
    server: Server,
    host: Host,
    address: SocketAddr,
    signals: mpsc::Receiver<Signal>,
    folder: Folder,
}

#[derive(Debug, PartialEq)]
struct Response {
    status: u16,
    head: String,
    body: String,
}

/// A connection, with what has been read from it and not yet looked at.
struct Wire {
    socket: TcpStream,
    read: Vec<u8>,
}

/// The text between the first `start` and the next `end`.
#[track_caller]
fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    let (_, rest) = text.split_once(start).unwrap_or_else(|| panic!("no {start} in {text}"));
    rest.split_once(end).unwrap_or_else(|| panic!("no {end} in {rest}")).0
}

/// The name of the page's first offer of this command.
#[track_caller]
fn offer(page: &str, verb: &str) -> String {
    between(between(page, &format!("data-verb=\"{verb}\""), "</form>"), "name=\"_offer\" value=\"", "\"")
        .to_owned()
}

impl Response {
    fn header(&self, name: &str) -> &str {
        between(&self.head, &format!("\r\n{name}: "), "\r\n")
    }
}

impl Table {
    /// Rob, Emily and Sam at a game of Trials.
    fn trials(script: &str) -> Self {
        Self::of("trials", &format!("{PARTY}\n{script}"))
    }

    fn of(game: &str, script: &str) -> Self {
        let folder = Folder::new();
        let host = folder.play_game(game, "a", script);
        Self::sharing(folder, host, 0)
    }

    fn sharing(folder: Folder, mut host: Host, port: u16) -> Self {
        let listener = TcpListener::bind(("127.0.0.1", port)).unwrap();
        let (address, (sender, signals)) = (listener.local_addr().unwrap(), mpsc::channel());
        let server = Server::start(listener, move |signal| drop(sender.send(signal))).unwrap();
        host.share(format!("http://{address}"), address.port()).unwrap();
        let mut table = Self { server, host, address, signals, folder };
        table.publish();
        table
    }

    fn links(&self) -> Links {
        self.host.links().unwrap().clone()
    }

    fn link(&self, name: &str) -> Token {
        self.links().valid().find(|pass| pass.sitter.name == name).unwrap().link.clone()
    }

    fn publish(&mut self) {
        self.host.news(&Focus::default()).into_iter().for_each(|news| self.server.publish(news));
    }

    /// Publishes, and returns once the pages have it. Any reply comes after the news before it, even a refusal.
    fn settle(&mut self) {
        self.publish();
        let join = self.links().join;
        let refused = |table: &mut Self| table.post(&join, "", &[("name", "")]).status == 422;
        self.until(refused);
    }

    #[track_caller]
    fn run(&mut self, script: &str) {
        run(&mut self.host, script);
        self.settle();
    }

    fn log(&self) -> Vec<String> {
        let (_, saved) = self.folder.saves.read("a").unwrap();
        saved.history().entries(Audience::Gm).map(|entry| entry.text.clone()).collect()
    }

    /// Does the event loop's work until something holds.
    #[track_caller]
    fn until(&mut self, mut holds: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert!(start.elapsed() < PATIENCE, "it never came");
            if let Ok(Signal::Caller(caller)) = self.signals.recv_timeout(Duration::from_millis(1)) {
                let reply = self.host.receive(caller.visit.clone());
                self.publish();
                self.server.reply(*caller, reply);
            }
        }
    }

    fn connect(&self) -> Wire {
        Wire { socket: TcpStream::connect(self.address).unwrap(), read: Vec::new() }
    }

    /// Sends a request without waiting. HTTP/1.0 has the response come unchunked, and end with its connection.
    fn send(&self, method: &str, path: &str, headers: &str, body: &str) -> Wire {
        let mut wire = self.connect();
        let (host, length) = (self.address, body.len());
        let request = format!(
            "{method} {path} HTTP/1.0\r\nHost: {host}\r\nContent-Length: {length}\r\n{headers}\r\n{body}"
        );
        // A server that refuses a request need not read all of it.
        wire.socket.write_all(request.as_bytes()).ok();
        wire
    }

    fn send_form(&self, link: &Token, headers: &str, boxes: &[(&str, &str)]) -> Wire {
        let word = |text| utf8_percent_encode(text, NON_ALPHANUMERIC);
        let body: Vec<String> =
            boxes.iter().map(|(name, value)| format!("{}={}", word(name), word(value))).collect();
        let headers = format!("Content-Type: application/x-www-form-urlencoded\r\n{headers}");
        self.send("POST", &link.url(""), &headers, &body.join("&"))
    }

    #[track_caller]
    fn response(&mut self, mut wire: Wire) -> Response {
        self.until(|_| wire.has_ended());
        let text = String::from_utf8_lossy(&wire.read);
        let (head, body) = text.split_once("\r\n\r\n").expect("a response");
        Response { status: head[9..12].parse().unwrap(), head: format!("{head}\r\n"), body: body.to_owned() }
    }

    #[track_caller]
    fn get(&mut self, link: &Token, path: &str, headers: &str) -> Response {
        self.response(self.send("GET", &format!("/{link}/{path}"), headers, ""))
    }

    #[track_caller]
    fn post(&mut self, link: &Token, headers: &str, boxes: &[(&str, &str)]) -> Response {
        self.response(self.send_form(link, headers, boxes))
    }

    #[track_caller]
    fn page(&mut self, link: &Token) -> String {
        let response = self.get(link, "", "");
        assert_eq!(response.status, 200, "{}", response.body);
        response.body
    }

    #[track_caller]
    fn whisper(&mut self, link: &Token, headers: &str, text: &str) -> Response {
        let name = offer(&self.page(link), "whispered");
        self.post(link, headers, &[("_offer", &name), ("text", text)])
    }

    /// Opens the link's stream, and takes the whole view with which it begins.
    #[track_caller]
    fn follow(&mut self, link: &Token, headers: &str) -> (Wire, String) {
        let mut wire = self.send("GET", &format!("/{link}/events"), headers, "");
        let view = self.event(&mut wire).unwrap();
        (wire, view)
    }

    /// The stream's next event that is no heartbeat, unless the stream ends first.
    #[track_caller]
    fn event(&mut self, wire: &mut Wire) -> Option<String> {
        let end = |wire: &Wire| wire.read.windows(2).position(|pair| pair == b"\n\n");
        self.until(|_| wire.has_ended() || end(wire).is_some());
        let event = String::from_utf8(wire.read.drain(..end(wire)? + 2).collect()).unwrap();
        if event.contains("event: beat\n") { self.event(wire) } else { Some(event) }
    }
}

impl Wire {
    /// Reads whatever has come, without waiting for more.
    fn has_ended(&mut self) -> bool {
        self.socket.set_nonblocking(true).unwrap();
        !self.socket.read_to_end(&mut self.read).is_err_and(|fault| fault.kind() == ErrorKind::WouldBlock)
    }
}
