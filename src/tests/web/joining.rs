//! Getting a seat, keeping it, and losing it.

use super::{Table, between};
use crate::engine::audience::Audience::Gm;
use crate::host::Host;
use crate::store::links::Token;

/// Opens the page for joining, and gives the header with which that browser comes back.
fn browser(table: &mut Table) -> String {
    let join = table.links().join;
    let first = table.get(&join, "", "");
    let (ticket, rest) = first.header("set-cookie").split_once("; ").unwrap();
    assert_eq!(rest, format!("Path=/{join}/; Max-Age=34560000; HttpOnly; SameSite=Lax"));
    format!("Cookie: other=1; {ticket}\r\n")
}

fn admit(table: &mut Table) {
    table.host.accept(&table.host.matters()[0], Gm).unwrap();
    table.settle();
}

#[test]
fn a_player_picks_a_free_seat_and_goes_on_to_it_once_the_gm_agrees() {
    let mut table = Table::trials("say The ford is frozen.");
    let (join, rob) = (table.links().join, table.link("Rob"));
    let cookie = browser(&mut table);
    let (mut stream, view) = table.follow(&join, &cookie);
    assert!(view.contains("value=\"Rob\"") && !view.contains("frozen"), "{view}");
    for _tap in 0..2 {
        assert_eq!(table.post(&join, &cookie, &[("name", "Rob")]).status, 303);
    }
    assert_eq!(table.host.matters().len(), 1);
    assert!(table.event(&mut stream).unwrap().contains("Waiting for the GM"));
    let waiting = table.get(&join, "", &cookie).body;
    assert!(waiting.contains("http-equiv=\"refresh\"") && !waiting.contains(&rob.to_string()));
    admit(&mut table);
    assert_eq!(
        between(&table.event(&mut stream).unwrap(), "id=\"onward\" href=\"", "\""),
        format!("../{rob}/")
    );
    // Neither a late tap nor next week's scan asks again.
    assert_eq!(table.post(&join, &cookie, &[("name", "Sam")]).status, 303);
    assert_eq!(table.get(&join, "", &cookie).header("location"), format!("../{rob}/"));
    assert!(table.page(&rob).contains("Arain"));
    let stranger = table.page(&join);
    assert!(!stranger.contains("Rob") && !stranger.contains(&rob.to_string()));
    let taken = table.post(&join, "", &[("name", "rob")]);
    assert!(taken.status == 422 && taken.body.contains("is taken"));
}

#[test]
fn a_newcomer_is_told_of_a_refusal_and_may_ask_again() {
    let mut table = Table::trials("");
    let (join, cookie) = (table.links().join, browser(&mut table));
    table.post(&join, &cookie, &[("name", "Ines")]);
    table.host.decline(&table.host.matters()[0]);
    table.settle();
    assert!(table.get(&join, "", &cookie).body.contains("The GM has declined"));
    table.post(&join, &cookie, &[("name", "Ines")]);
    admit(&mut table);
    assert!(table.page(&table.link("Ines")).contains("<h1>Ines</h1>"));
}

#[test]
fn opening_a_seats_own_link_takes_it_and_two_tabs_both_stay_live() {
    let mut table = Table::trials("");
    let (rob, join) = (table.link("Rob"), table.links().join);
    assert!(!table.server.has_been_reached());
    let mut tabs = [table.follow(&rob, "").0, table.follow(&rob, "").0];
    assert!(table.links().pass(&rob).unwrap().is_held && !table.page(&join).contains("Rob"));
    assert!(table.server.has_been_reached());
    assert_eq!(table.server.connected(), [rob]);
    table.run("say Snow falls.");
    for tab in &mut tabs {
        assert!(table.event(tab).unwrap().contains("Snow falls."));
    }
    drop(tabs);
    table.until(|table| table.server.connected().is_empty());
    assert!(!table.page(&join).contains("Rob"));
}

#[test]
fn a_renewed_or_freed_link_ends_its_streams_and_is_refused() {
    for change in [Host::renew, Host::free] {
        let mut table = Table::trials("");
        let old = table.link("Rob");
        let (mut stream, _) = table.follow(&old, "");
        change(&mut table.host, &old);
        table.run("say Snow falls.");
        assert!(table.event(&mut stream).unwrap().starts_with("event: gone\n"));
        assert_eq!(table.event(&mut stream), None);
        assert_eq!(table.get(&old, "", ""), table.get(&Token::fresh(), "", ""));
        assert!(table.page(&table.link("Rob")).contains("Snow falls."));
    }
}

#[test]
fn a_restart_frees_the_port_at_once_and_keeps_every_link() {
    let mut table = Table::trials("");
    let (join, rob, cookie) = (table.links().join, table.link("Rob"), browser(&mut table));
    table.post(&join, &cookie, &[("name", "Rob")]);
    admit(&mut table);
    let (page, (mut stream, _)) = (table.page(&rob), table.follow(&rob, ""));
    let Table { server, host, address, folder, .. } = table;
    drop((server, host));
    let listening = Host::open(&folder.saves, "a").unwrap();
    let mut table = Table::sharing(folder, listening, address.port());
    assert_eq!(table.event(&mut stream), None);
    assert_eq!(table.page(&rob), page);
    assert_eq!(table.get(&join, "", &cookie).header("location"), format!("../{rob}/"));
}
