//! One browser cannot take more than its share.

use std::io::Write;

use super::{Table, offer};
use crate::engine::limits::TEXT;
use crate::web::limits::{BODY, BURST, CONNECTIONS_OF_ADDRESS, STREAMS_OF_SEAT};

#[test]
fn the_longest_narration_is_taken_and_a_larger_body_is_not() {
    let mut table = Table::trials("");
    let (rob, longest) = (table.link("Rob"), "🐉".repeat(TEXT));
    assert_eq!(table.whisper(&rob, "", &longest).status, 303);
    let log = table.log();
    assert!(log.last().unwrap().ends_with(&longest));
    let over = table.whisper(&rob, "", &"a".repeat(TEXT + 1));
    assert!(over.status == 422 && over.body.contains("the limit is 20000"));
    // The body is one byte too long, so that the server reads all of it.
    let name = offer(&table.page(&rob), "whispered");
    let start = format!("_offer={name}&text=");
    let body = format!("{start}{}", "a".repeat(BODY + 1 - start.len()));
    let wire = table.send("POST", &rob.url(""), "Content-Type: application/x-www-form-urlencoded\r\n", &body);
    assert_eq!(table.response(wire).status, 413);
    assert_eq!(table.log(), log);
}

#[test]
fn a_link_that_asks_too_often_is_slowed_and_no_other_is() {
    let mut table = Table::trials("");
    let (rob, sam) = (table.link("Rob"), table.link("Sam"));
    let allowed = (0..20 * BURST).find(|_| table.get(&rob, "icon.svg", "").status == 429);
    assert!(allowed.unwrap() >= BURST);
    assert_eq!(table.get(&sam, "", "").status, 200);
}

#[test]
fn an_address_gets_no_more_connections_until_it_closes_one() {
    let mut table = Table::trials("");
    let path = table.links().table.url("");
    let mut open: Vec<_> = (0..CONNECTIONS_OF_ADDRESS).map(|_| table.connect()).collect();
    let is_served = |table: &mut Table| {
        let mut wire = table.send("GET", &path, "", "");
        table.until(|_| wire.has_ended());
        !wire.read.is_empty()
    };
    assert!(!is_served(&mut table));
    assert!(open.iter_mut().all(|wire| !wire.has_ended()));
    open.pop();
    table.until(is_served);
}

#[test]
fn a_seats_newest_page_takes_the_place_of_its_oldest() {
    let mut table = Table::trials("");
    let rob = table.link("Rob");
    let mut streams: Vec<_> = (0..=STREAMS_OF_SEAT).map(|_| table.follow(&rob, "").0).collect();
    assert_eq!(table.event(&mut streams.remove(0)), None);
    table.run("say Snow falls.");
    assert!(streams.iter_mut().all(|stream| table.event(stream).unwrap().contains("Snow falls.")));
}

#[test]
fn clients_that_stall_delay_nobody() {
    let mut table = Table::trials("");
    let (rob, sam) = (table.link("Rob"), table.link("Sam"));
    let (mut asleep, _) = table.follow(&rob, "");
    // One never finishes its headers, one its body, and one asks for far more than its socket holds and reads nothing.
    let requests = [
        format!("GET /{rob}/ HTTP/1.1\r\nHo"),
        format!(
            "POST /{rob}/ HTTP/1.1\r\nContent-Type: application/x-www-form-urlencoded\r\nContent-Length: 9\r\n\r\na"
        ),
        format!("GET /{rob}/rules HTTP/1.1\r\n\r\n").repeat(BURST as usize),
    ];
    let _stalled = requests.map(|request| {
        let mut wire = table.connect();
        wire.socket.write_all(request.as_bytes()).unwrap();
        wire
    });
    let (mut awake, _) = table.follow(&sam, "");
    for number in 0..20 {
        assert_eq!(table.whisper(&sam, "", &format!("Word {number}.")).status, 303);
        assert!(table.event(&mut awake).unwrap().contains(&format!("Word {number}.")));
    }
    table.run("say It thaws.");
    assert!(table.event(&mut asleep).unwrap().contains("It thaws."));
}
