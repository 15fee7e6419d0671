//! What pages hold, whatever is put into a campaign.

use std::fs;

use super::{SCRIPTED, Table, between, offer};
use crate::engine::limits::TEXT;
use crate::games;
use crate::host::sharing::News;
use crate::store::links::Token;
use crate::web::limits::PAGE;

/// The seat's own page, and every leaf of each page beside it.
fn everything(table: &mut Table, link: &Token) -> Vec<String> {
    let mut pages = vec![table.page(link)];
    for name in ["handouts", "rules", "story", "sheet", "now", "whispers", "offers"] {
        for leaf in 0.. {
            let response = table.get(link, &format!("{name}?leaf={leaf}"), "");
            assert_eq!(response.status, 200);
            pages.push(response.body);
            if !pages[pages.len() - 1].contains(&format!("href=\"?leaf={}\"", leaf + 1)) {
                break;
            }
        }
    }
    pages
}

#[test]
fn hostile_text_stays_text_on_every_page() {
    const HOSTILE: &str = "</textarea></title>'><xmp onload=x>";
    let mut table = Table::trials(&format!(
        "questor \"A{HOSTILE}\" role=support player=\"B{HOSTILE}\" manner=3/2 survival=3/4 warfare=3/4 wits=3/4 \
         weakness=\"{HOSTILE}\" mystery=\"4 {HOSTILE}\"\nscene \"{HOSTILE}\"\n\
         handout \"C{HOSTILE}\" text=\"{HOSTILE}\"\ndisclose \"C{HOSTILE}\"\nsay {HOSTILE}"
    ));
    let (links, seat) = (table.links(), table.link(&format!("B{HOSTILE}")));
    let quoted = format!("\"{HOSTILE}\n\nevent: gone\ndata: x");
    let mut pages = vec![table.page(&links.join), table.page(&links.table)];
    let name = offer(&table.page(&seat), "whispered");
    for headers in ["", SCRIPTED] {
        pages.push(
            table.post(&seat, headers, &[("_offer", &name), ("text", &quoted), ("_check", "yes")]).body,
        );
        pages.push(table.post(&links.join, headers, &[("name", &format!("B{HOSTILE}"))]).body);
    }
    pages.push(table.post(&seat, "", &[("_offer", "late"), ("text", &quoted)]).body);
    table.whisper(&seat, "", &quoted);
    let (_, pushed) = table.follow(&seat, "");
    assert!(pushed.contains("</nav>") && !pushed.contains("\nevent: gone"));
    pages.push(pushed);
    assert!(pages.iter().all(|page| page.contains("xmp onload")));
    for page in pages.iter().chain(&everything(&mut table, &seat)) {
        assert!(!page.contains("<xmp") && !page.contains("'>"), "{page}");
    }
}

#[test]
fn the_longest_texts_leave_every_page_within_the_limit_and_can_all_be_read() {
    let mut table = Table::trials("");
    let texts =
        ["<", "語", "word "].map(|unit| format!("{} END", unit.repeat((TEXT - 4) / unit.chars().count())));
    for (number, text) in texts.iter().enumerate() {
        table.run(&format!(
            "handout Page{number} text=\"{text}\"\ndisclose Page{number}\nwhisper Rob {text}\nsay {text}"
        ));
        let rob = table.link("Rob");
        assert!(table.page(&rob).len() < PAGE);
    }
    let rob = table.link("Rob");
    let pages = everything(&mut table, &rob);
    assert!(pages.iter().all(|page| page.len() < PAGE));
    assert!(["now", "whispers", "story"].iter().all(|name| pages[0].contains(&format!("href=\"{name}\""))));
    let whispers: String = pages.into_iter().filter(|page| page.contains("<h1>Whispers</h1>")).collect();
    assert_eq!(["END", "語", "&#60;"].map(|part| whispers.matches(part).count()), [3, TEXT - 4, TEXT - 4]);
}

#[test]
fn each_samples_pages_are_whole_and_within_the_limit_with_the_sheet_first() {
    for game in games::all() {
        let id = game.about().id;
        let script =
            fs::read_to_string(format!("{}/saves/{id}/script.txt", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let mut table = Table::of(id, &script);
        let links = table.links();
        assert!(!links.passes.is_empty() && table.page(&links.table).len() < PAGE, "{id}");
        for pass in links.valid() {
            let pages = everything(&mut table, &pass.link);
            assert!(pages.iter().all(|page| page.len() < PAGE), "{id}");
            assert!(between(&pages[0], "</header>", "<summary>").contains("id=\"sheet\""), "{id}");
            assert!(!pages[0].contains("href=\"offers\"") && !pages[0].contains("href=\"sheet\""), "{id}");
            assert_eq!(pages[0].contains("class=\"map\""), ["jagd", "camelot"].contains(&id), "{id}");
            assert_eq!(pages[0].contains("class=\"spot\""), pages[0].contains("id=\"spots-"), "{id}");
            assert!(pages[2].contains("class=\"topic\"") && !pages[2].contains("Ctrl+G"), "{id}");
        }
    }
}

#[test]
fn while_nothing_can_be_saved_the_pages_stay_and_say_that_they_are_not_live() {
    let mut table = Table::trials("say Snow falls.");
    let links = [table.link("Rob"), table.links().table];
    let mut streams = links.map(|link| table.follow(&link, "").0);
    table.server.publish(News::Unsaved);
    for stream in &mut streams {
        let view = table.event(stream).unwrap();
        assert!(view.contains("Not live") && view.contains("Snow falls."));
    }
    table.run("say It thaws.");
    assert!(streams.iter_mut().all(|stream| !table.event(stream).unwrap().contains("Not live")));
}

#[test]
fn a_phone_tells_the_newest_turn_first_and_each_turn_from_its_heading() {
    use crate::engine::entry::{Entry, Passage};
    let told = |text: &str, headed| Entry {
        text: text.to_owned(),
        passages: vec![Passage { seat: Some(0), headed, ..Passage::default() }],
        ..Entry::default()
    };
    let log =
        [told("Monday", true), told("He rides.", false), told("Tuesday", true), told("He rests.", false)];
    let html: String = crate::web::pages::story::by_turn(log.iter().rev(), true).collect();
    assert!(
        ["Tuesday", "He rests.", "Monday", "He rides."].map(|words| html.find(words).unwrap()).is_sorted()
    );
}
