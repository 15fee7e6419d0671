use super::conformance::starts;
use super::play::{Play, fresh, party};
use super::player::Player;
use crate::engine::audience::Audience::{self, Gm, Players};
use crate::engine::bookkeeping;
use crate::engine::campaign::Campaign;
use crate::engine::dispatch::Moment;
use crate::engine::history::History;
use crate::engine::line::Line;
use crate::engine::patch::{self, Patch};
use crate::engine::record::{Event, Record};
use crate::export::{Format, Part, render, vault};
use crate::games;

fn page(play: &Play, audience: Audience, evening: Option<usize>, format: Format) -> String {
    render("Winter", "".as_ref(), &play.campaign, audience, evening, format).unwrap()
}

#[test]
fn a_recap_holds_its_own_evening_only() {
    let play = party(
        "evening open First\nscene Ford\nsay Wet boots.\nevening close\nevening open Second\nsay Dry socks.",
    );
    for format in [Format::Md, Format::Html] {
        let (whole, recap) = (page(&play, Players, None, format), page(&play, Players, Some(2), format));
        assert!(
            ["First", "Ford", "Wet boots.", "Dry socks.", "Who is my mother?"]
                .iter()
                .all(|words| whole.contains(words))
        );
        assert!(recap.contains("Dry socks.") && !recap.contains("Wet boots."));
        let refusal = render("Winter", "".as_ref(), &play.campaign, Players, Some(3), format).unwrap_err();
        assert!(refusal.reason.contains("no evening 3"));
    }
}

#[test]
fn users_text_stays_text() {
    let mut play =
        party("say <script>x()</script> **bold** [a](b) ![i](j) `c` | d\nsay # Title\nsay 1. one\nsay ---");
    play.run("questor \"<b>&amp;*Kay*\" role=support description=\"</style><img src=x>\"\nadjust 4 wisdom=+1\nscene <i>_x_");
    let (html, md) = (page(&play, Gm, None, Format::Html), page(&play, Gm, None, Format::Md));
    for markup in ["<script", "<img", "<b>&amp;*", "<i>_x_"] {
        assert!(!html.contains(markup), "{markup}");
    }
    for markup in
        [" **bold**", " [a](b)", "\n<script", "\n# Title", "\n1. one", "\n---\n\n>", ";*Kay*", " `c`"]
    {
        assert!(!md.contains(markup), "{markup}");
    }
}

#[test]
fn the_page_fetches_nothing_and_charts_each_questor() {
    let html = page(&party("reveal Arain mystery=1"), Players, None, Format::Html);
    assert!(!["src=", "url(", "<link", "@import"].iter().any(|fetch| html.contains(fetch)));
    let chart = &html[html.find("<svg").unwrap()..html.find("</svg>").unwrap()];
    assert!(["6 Arain", "1 Jervais", "1 Hrofnar"].iter().all(|label| chart.contains(label)), "{chart}");
}

#[test]
fn a_held_relics_secret_reaches_no_sheet_search_or_export() {
    let play = party(
        "relic Horn holder=Arain wisdom=77 secret=\"It is cursed.\"\nanswer Arain mystery=1 text=\"The cursed queen.\"",
    );
    let all = |audience| {
        let world = play.campaign.world(audience);
        let sheet = world.character(world.board().members[0].id).unwrap();
        let found = play.campaign.history().search(audience, "77").count();
        let pages = [Format::Md, Format::Html].map(|format| page(&play, audience, None, format));
        (format!("{:?} {} {sheet} {pages:?}", world.board(), world.json()), found)
    };
    assert!(all(Players).0.contains("Horn") && !all(Players).0.contains("cursed") && all(Players).1 == 0);
    assert!(all(Gm).0.contains("It is cursed.") && all(Gm).1 == 1);
}

#[test]
fn a_leading_accent_does_not_join_the_markup_before_it() {
    let play = party("say \u{338} onclick=x()\nscene \"\u{338}onclick=y()\"");
    let html = page(&play, Players, None, Format::Html);
    assert!(html.contains("<p class=\"Narration\">\u{338} onclick") && html.contains("<h3>\u{338}onclick"));
}

/// The part as Markdown, as HTML and, unless it is a sheet, as a vault.
fn formats(play: &Play, audience: Audience, part: &Part) -> Vec<String> {
    let file =
        |format| render("Winter", "".as_ref(), &play.campaign, audience, part.clone(), format).unwrap();
    let notes = vault::notes("Winter", &play.campaign, audience, part).unwrap();
    let notes = part.sheet.is_none().then(|| notes.into_iter().map(|(_, text)| text).collect());
    [file(Format::Md), file(Format::Html)].into_iter().chain(notes).collect()
}

fn story() -> Part {
    Part { story: true, ..Part::default() }
}

fn sheet(name: &str, evening: Option<usize>) -> Part {
    Part { sheet: Some(name.to_owned()), ..evening.into() }
}

#[track_caller]
fn all_hold(pages: &[String], present: &[&str], absent: &[&str]) {
    for page in pages {
        present.iter().for_each(|words| assert!(page.contains(words), "{words:?} is not in {page}"));
        absent.iter().for_each(|words| assert!(!page.contains(words), "{words:?} is in {page}"));
    }
}

#[test]
fn every_listed_verb_is_a_command_of_its_game() {
    for world in games::all() {
        let about = world.about();
        for verb in [bookkeeping::SHARED, about.bookkeeping, about.aftermath].concat() {
            assert!(world.spec(verb).is_some(), "{} has no {verb}", about.id);
        }
    }
}

#[test]
fn the_story_leaves_out_bookkeeping_and_keeps_everyones_words() {
    let play = party(
        "evening open\nscene Ford\nsay Wet boots.\namend 6 text=\"Damp boots.\"\npause\nabsent Hrofnar\n\
         adjust Arain virtue=+1 text=\"For the otter.\"\nevening close text=\"Night falls.\"",
    );
    let books = ["Everyone is here", "Entry 6", "The clock stops", "Away", "closes after"];
    let words = ["Ford", "Damp boots.", "For the otter.", "Night falls."];
    all_hold(&formats(&play, Players, &Part::default()), &[&books[..], &words].concat(), &[]);
    all_hold(&formats(&play, Players, &story()), &words, &books);
    assert!(page(&play, Players, None, Format::Html).contains("<p class=\"bookkeeping\">Entry 6"));
}

#[test]
fn the_story_tells_a_death_once_and_one_evening_keeps_its_recap() {
    let play = party("evening open\nretire Hrofnar dead\nevening close\nevening open\nsay Rain.");
    for page in formats(&play, Players, &story()) {
        assert_eq!(page.matches("Hrofnar dies").count(), 1, "{page}");
    }
    all_hold(
        &formats(&play, Players, &Part { evening: Some(2), ..story() }),
        &["Last time", "Hrofnar dies"],
        &[],
    );
}

#[test]
fn a_sheet_explains_a_level_and_sets_an_answer_apart() {
    let play = party("reveal Arain mystery=1 text=\"The queen.\"");
    all_hold(&formats(&play, Players, &sheet("Arain", None)), &["level ", "Answer"], &["mother? The queen"]);
    let refusal = render("Winter", "".as_ref(), &play.campaign, Players, sheet("Nobody", None), Format::Md);
    let expected = "“Nobody” is not the name of one sheet in Winter. Choose Arain, Jervais or Hrofnar.";
    assert_eq!(refusal.unwrap_err().reason, expected);
}

const LATER: &str = "answer Arain mystery=1 text=\"The otter queen.\"\nevening open\nadjust Arain virtue=+40\n\
    evening close\nquestor Latecomer role=support\nevening open\nreveal Arain mystery=1\nadjust Arain virtue=+30";

#[test]
fn an_evening_has_the_sheets_of_that_night() {
    let mut play = party(LATER);
    let then = play.get("Arain.virtue").as_i64().unwrap() - 30;
    let first = Part::from(Some(1));
    all_hold(&formats(&play, Players, &first), &["Who is my mother?"], &["otter queen", "Latecomer"]);
    all_hold(&formats(&play, Gm, &first), &["otter queen"], &["Latecomer"]);
    all_hold(&formats(&play, Players, &Some(2).into()), &["otter queen", "Latecomer"], &[]);
    let virtue = |play: &Play, virtue: i64| {
        let page = formats(play, Players, &sheet("Arain", Some(1))).remove(0);
        assert!(page.contains(&virtue.to_string()) && !page.contains(&(virtue + 30).to_string()), "{page}");
    };
    virtue(&play, then);
    // A later correction of that evening shows on its sheets, as it does in its entries.
    virtue(play.run("amend 5 virtue=+50"), then + 10);
}

#[test]
fn an_evening_takes_in_what_sums_it_up() {
    let mut play = Play { campaign: fresh("destiny", 1) };
    play.run("hero Oda role=mystic\nevening open\nevening close\nsecret Hush.\nhistory Oda text=\"I swam\"");
    play.run("hero Pell role=thief");
    all_hold(&formats(&play, Players, &Some(1).into()), &["I swam"], &["Pell", "Hush"]);
}

#[test]
fn a_sheet_is_one_character_and_is_veiled() {
    let play = party(LATER);
    all_hold(&formats(&play, Players, &sheet("arain", None)), &["Pride", "otter queen"], &["Sloth", "joins"]);
    all_hold(&formats(&play, Players, &sheet("Arain", Some(1))), &["end of evening 1"], &["otter queen"]);
    all_hold(&formats(&play, Gm, &sheet("Arain", Some(1))), &["otter queen"], &[]);
    for (part, words) in [(sheet("Mordred", None), "Mordred"), (sheet("Latecomer", Some(1)), "evening 1")] {
        let refusal = render("Winter", "".as_ref(), &play.campaign, Players, part, Format::Md).unwrap_err();
        assert!(
            refusal.reason.contains("is not the name of one sheet in Winter")
                && refusal.reason.contains(words),
            "{refusal}"
        );
    }
}

#[test]
fn secrets_change_no_part_that_players_get() {
    let script =
        "evening open\nsay Rain.\nevening close\nsay Dusk.\nadjust Arain np=+1\nevening open\nsay Sun.";
    let secrets = script.replace('\n', "\nsecret A pike.\nanswer Arain mystery=1 text=Hush\n");
    let (plain, scheming) = (party(script), party(&format!("place Crypt\n{secrets}")));
    for evening in [None, Some(1), Some(2)] {
        for part in [evening.into(), Part { evening, ..story() }, sheet("Arain", evening)] {
            assert_eq!(formats(&plain, Players, &part), formats(&scheming, Players, &part));
        }
    }
}

#[test]
fn every_game_can_go_back_to_an_evenings_sheets() {
    for (campaign, seed) in starts() {
        let (mut play, mut player) = (Play { campaign }, Player::new(seed + 700, "word"));
        let _ = play.attempt("evening open");
        play.run("evening close");
        let evening = play.campaign.world(Gm).table().evenings as usize;
        let pages =
            |play: &Play| [Players, Gm].map(|audience| page(play, audience, Some(evening), Format::Md));
        let that_night = pages(&play);
        play.run("evening open");
        for _ in 0..40 {
            let call = player.call(&play.campaign, Gm, |spec| spec.group != "Corrections");
            let _ = play.campaign.apply(&call, Gm, Moment::default());
        }
        assert_eq!(pages(&play), that_night);
    }
}

#[test]
fn the_chart_has_room_for_a_long_name() {
    let name = "Gwalchmai ap Gwyar of the Outer Isles";
    let play = party(&format!("questor \"{name}\" role=support"));
    let html = page(&play, Players, None, Format::Html);
    let view = html.split("viewBox=\"").nth(1).unwrap().split(' ');
    let view: Vec<i32> = view.take(3).map(|number| number.parse().unwrap()).collect();
    // Names begin at 568, and a letter of the chart's type is about 7 wide.
    assert!(view[0] + view[2] >= 568 + 7 * name.len() as i32, "{view:?}");
}

#[test]
fn an_evening_from_before_a_recovery_has_its_sheets() {
    let mut play = party(
        "evening open First\nadjust Arain virtue=+3\nevening close\nevening open Second\nadjust Arain virtue=+4",
    );
    let first = |play: &Play| [Players, Gm].map(|audience| page(play, audience, Some(1), Format::Md));
    let before = first(&play);
    // Seneschal 0.1.0 recovered a slot with a line that holds the whole state.
    let (old, tree) = (play.campaign.history(), play.campaign.tree());
    let mut history = History::default();
    (0..old.next_revision()).for_each(|revision| history.push(old.line(revision)));
    history.push(Line::new(Record {
        revision: old.next_revision(),
        at: 0,
        event: Event::Base,
        changes: Patch::whole(tree),
        checksum: patch::checksum(tree),
        follows: old.last_mark(),
        mark: 0,
    }));
    play.campaign = Campaign::resume(play.campaign.world(Gm).clone(), history);
    assert!(before[0].contains("Who is my mother?"));
    assert_eq!(first(&play), before);
}
