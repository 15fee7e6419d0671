//! A table of twelve seats and a television on loopback, against the same campaign unshared.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::driving::{PROGRAM, Screen, Script, compare};
use crate::{copy_slot, median, ms, play, ratio, row};

const SEATS: usize = 12;
const TAPS: usize = 240;

/// Sends a request for `path` under a link, and leaves the response to be read.
fn ask(link: &str, method: &str, path: &str, body: &str) -> TcpStream {
    let (address, token) = link.trim_start_matches("http://").split_once('/').unwrap();
    let mut stream = TcpStream::connect(address).unwrap();
    let form = "Content-Type: application/x-www-form-urlencoded";
    let request = format!(
        "{method} /{token}{path} HTTP/1.0\r\nHost: {address}\r\n{form}\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    );
    stream.write_all(request.as_bytes()).unwrap();
    stream
}

fn body(mut stream: TcpStream) -> String {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    text.split_once("\r\n\r\n").unwrap().1.to_owned()
}

/// The name of the page's offer to train a skill.
fn training(page: &str) -> &str {
    let form = page.split_once("data-verb=\"train\"").unwrap().1;
    form.split_once("value=\"").unwrap().1.split_once('"').unwrap().0
}

/// Each event of each link's stream, with the moment at which it was whole.
fn follow(links: &[&str]) -> Receiver<(Instant, String)> {
    let (sender, events) = mpsc::channel();
    for link in links {
        let (sender, stream) = (sender.clone(), BufReader::new(ask(link, "GET", "events", "")));
        thread::spawn(move || {
            let mut event = String::new();
            for line in stream.lines().map_while(Result::ok) {
                event.push_str(&line);
                if line.is_empty() && event.contains("event:") {
                    _ = sender.send((Instant::now(), std::mem::take(&mut event)));
                }
            }
        });
    }
    events
}

fn megabytes(screen: &Screen) -> f64 {
    screen.status("VmHWM:", false).map_or(f64::NAN, |kb| kb as f64 * 1024.0 / 1e6)
}

pub fn measure(saves: &Path) {
    copy_slot(&saves.join("500"), &saves.join("alone"));
    let mut script = Script::open(saves, "alone");
    for seat in 5..=SEATS {
        script.send(&format!(
            "questor Squire{seat} player=Player{seat} role=support warfare=3/2 strength=Bold weakness=Rash"
        ));
    }
    (1..=SEATS).for_each(|seat| _ = script.send(&format!("adjust {seat} virtue=+900")));
    drop(script);
    copy_slot(&saves.join("alone"), &saves.join("shared"));
    let shared = Screen::open(Path::new(PROGRAM), &["play", "shared", "--share=127.0.0.1:0"], saves);
    let mut screens = [play(saves, "alone"), shared];
    let links =
        Command::new(PROGRAM).args(["links", "shared", "--json"]).env("SENESCHAL_SAVES", saves).output();
    let links: Value = serde_json::from_slice(&links.unwrap().stdout).unwrap();
    let seats: Vec<&str> = links["seats"].as_object().unwrap().values().filter_map(Value::as_str).collect();
    assert_eq!(seats.len(), SEATS);
    let all = [seats.clone(), Vec::from_iter(links["table"].as_str())].concat();
    all.iter().for_each(|link| drop(body(ask(link, "GET", "", ""))));
    let events = follow(&all);
    screens[1].catch_up();

    let keys = |screens: &mut [Screen; 2], what: &str, keys: [&str; 2]| {
        let [alone, shared] = compare(500, |which, round| screens[which].press(keys[round % 2]));
        ratio(&format!("{what}, shared against unshared"), &shared, &alone, 1.2);
    };
    keys(&mut screens, "Key to frame", ["2", "1"]);
    screens.iter_mut().for_each(|screen| "t13".chars().for_each(|key| _ = screen.press(&key.to_string())));
    keys(&mut screens, "Key to frame in the builder", ["d", "D"]);
    screens.iter_mut().for_each(|screen| _ = screen.press("\r"));
    screens[1].ignore_frames();

    let mut largest = 0;
    let [taps] = compare(TAPS, |_, round| {
        let link = seats[round % SEATS];
        let page = body(ask(link, "GET", "", ""));
        largest = largest.max(page.len());
        thread::sleep(Duration::from_millis(10));
        events.try_iter().for_each(drop);
        let start = Instant::now();
        let reply = ask(link, "POST", "", &format!("_offer={}&aptitude=wits", training(&page)));
        let arrivals = events.iter().filter(|(_, event)| event.contains("event: page")).take(all.len());
        let last = arrivals.map(|(at, _)| at).max().unwrap();
        body(reply);
        last - start
    });
    let what = format!("A tap, saved and on 13 screens, 95th percentile (median: {:.2} ms)", median(&taps));
    row(&what, ms(taps[TAPS * 95 / 100]), " ms", 30.0);
    row("A phone's page, largest", largest as f64 / 1e3, " KB", 60.0);
    row("Peak memory that sharing adds", megabytes(&screens[1]) - megabytes(&screens[0]), " MB", 10.0);

    thread::sleep(Duration::from_secs(1));
    events.try_iter().for_each(drop);
    thread::sleep(Duration::from_secs(12));
    let others = events.try_iter().filter(|(_, event)| !event.contains("event: beat")).count();
    row("Events other than heartbeats in 12 idle seconds", others as f64, "", 0.0);
}
