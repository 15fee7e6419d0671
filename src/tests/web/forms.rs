//! Answering from a phone, with the script and without it.

use super::{SCRIPTED, Table, between, offer};
use crate::engine::audience::Audience::Gm;

#[test]
fn an_answer_is_saved_before_the_phone_is_told_and_a_double_tap_does_nothing_more() {
    let mut table = Table::trials("");
    let rob = table.link("Rob");
    let name = offer(&table.page(&rob), "whispered");
    let boxes = [("_offer", name.as_str()), ("text", "I pocket the key\r\nand say nothing.")];
    let done = table.post(&rob, "", &boxes);
    assert_eq!((done.status, done.header("location")), (303, "./?said=done#asked"));
    let log = table.log();
    assert_eq!(log.last().unwrap(), "Rob to the GM: I pocket the key\nand say nothing.");
    let page = table.get(&rob, "?said=done", "").body;
    assert!(
        page.contains("Done.") && between(&page, "id=\"heard\"", "</section>").contains("I pocket the key")
    );
    let again = table.post(&rob, "", &boxes);
    assert!(again.status == 409 && again.body.contains("Nothing more was done"));
    assert!(between(&again.body, "id=\"unsent\"", "</aside>").contains("I pocket the key"));
    assert_eq!(table.log(), log);
}

#[test]
fn two_players_who_act_at_once_both_count_and_one_who_taps_twice_at_once_counts_once() {
    let mut table = Table::trials("");
    let [rob, sam] = ["Rob", "Sam"].map(|name| table.link(name));
    let names = [&rob, &sam, &rob].map(|link| (link, offer(&table.page(link), "whispered")));
    let wires =
        names.map(|(link, name)| table.send_form(link, SCRIPTED, &[("_offer", &name), ("text", "Now!")]));
    let mut statuses = wires.map(|wire| table.response(wire).status);
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 200, 409]);
    let mut said: Vec<String> = table.log().into_iter().filter(|text| text.ends_with("Now!")).collect();
    said.sort();
    assert_eq!(said, ["Rob to the GM: Now!", "Sam to the GM: Now!"]);
}

#[test]
fn nothing_but_an_offers_own_blanks_is_taken_and_only_from_its_own_seat() {
    let mut table = Table::trials("");
    let (rob, sam, television) = (table.link("Rob"), table.link("Sam"), table.links().table);
    let (name, log) = (offer(&table.page(&rob), "whispered"), table.log());
    for more in [("force", "yes"), ("verb", "undo"), ("seat", "Sam"), ("picture", "map.png")] {
        let refused = table.post(&rob, "", &[("_offer", &name), ("text", "Psst."), more]);
        assert!(refused.status == 422 && refused.body.contains("no such field"), "{more:?}");
        assert!(refused.body.contains("\nPsst.</textarea>"));
    }
    for (link, name, status) in
        [(&rob, "undo", 409), (&rob, "", 409), (&sam, &name, 409), (&television, &name, 405)]
    {
        assert_eq!(table.post(link, "", &[("_offer", name), ("text", "Psst.")]).status, status);
    }
    assert_eq!(table.log(), log);
}

#[test]
fn a_post_from_another_origin_is_refused() {
    let mut table = Table::trials("");
    let (rob, join, log) = (table.link("Rob"), table.links().join, table.log());
    let others = [
        "Origin: http://example.test",
        "Origin: null",
        "Origin: http://127.0.0.1:1",
        "Sec-Fetch-Site: same-site",
    ];
    for header in others.map(|header| format!("{header}\r\n")) {
        assert_eq!(table.whisper(&rob, &header, "Psst.").status, 403, "{header}");
        assert_eq!(table.post(&join, &header, &[("name", "Ines")]).status, 403, "{header}");
    }
    assert!(table.log() == log && table.host.matters().is_empty());
    let own = format!("Origin: http://{}\r\nSec-Fetch-Site: same-origin\r\n", table.address);
    assert_eq!(table.whisper(&rob, &own, "Psst.").status, 303);
}

#[test]
fn a_questor_is_made_through_checks_and_a_fault_that_keep_what_was_typed() {
    let mut table = Table::trials("");
    table.post(&table.links().join, "", &[("name", "Ines")]);
    table.host.accept(&table.host.matters()[0], Gm).unwrap();
    table.settle();
    let ines = table.link("Ines");
    let (name, log) = (offer(&table.page(&ines), "questor"), table.log());
    let boxes = |manner: &'static str, role: &'static str| {
        let mut boxes =
            vec![("_offer", name.as_str()), ("name", "Ysolde"), ("role", role), ("weakness", "Envy")];
        let pairs =
            [("manner/", manner, "2"), ("survival/", "3", "4"), ("warfare/", "3", "4"), ("wits/", "3", "4")];
        boxes.extend(pairs.iter().flat_map(|(key, talent, skill)| [(*key, *talent), (*key, *skill)]));
        boxes.extend([("mystery#", "4"), ("mystery", "Who rang?"), ("mystery#", ""), ("mystery", "")]);
        boxes
    };
    let checked = table.post(&ines, "", &[boxes("3", "support"), vec![("_check", "yes")]].concat());
    assert!(checked.status == 200 && checked.body.contains("class=\"preview\""), "{}", checked.body);
    for (manner, role, field) in [("x", "support", "manner"), ("3", "king", "role")] {
        let refused = table.post(&ines, "", &boxes(manner, role));
        assert!(refused.status == 422 && refused.body.contains(&format!("-{field}\" class=\"faulty")));
        for typed in ["Ysolde", manner, "Who rang?"] {
            assert!(refused.body.contains(&format!("value=\"{typed}\"")), "{typed} in {}", refused.body);
        }
    }
    assert_eq!(table.log(), log);
    assert_eq!(table.post(&ines, "", &boxes("3", "support")).status, 303);
    for matter in table.host.matters() {
        assert!(between(&table.page(&ines), "id=\"waiting\"", "</section>").contains("Ysolde"));
        table.host.accept(&matter, Gm).unwrap();
    }
    table.settle();
    let page = table.page(&ines);
    let sheet = between(&page, "id=\"sheet\"", "</details>");
    assert!(sheet.contains("Ysolde") && sheet.contains("Who rang?"), "{sheet}");
}

#[test]
fn a_move_is_made_by_a_button_on_the_map() {
    let mut table = Table::of("jagd", "seat Priya\nseat Tom\nstart\nassign Priya t3=10\nassign Tom r5=20");
    let (priya, tom) = (table.link("Priya"), table.link("Tom"));
    let page = table.page(&priya);
    let spot = between(&page, "<button class=\"spot\"", ">");
    let [form, field, place] =
        ["form", "name", "value"].map(|name| between(spot, &format!(" {name}=\""), "\""));
    let name = between(between(&page, &format!("id=\"{form}\""), "</form>"), "value=\"", "\"");
    assert_eq!(table.post(&priya, "", &[("_offer", name), (field, place)]).status, 303);
    assert!(between(&table.page(&tom), "id=\"asked\"", "</section>").contains(&format!("to {place}")));
}
