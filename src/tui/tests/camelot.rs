//! Knights of Camelot by keystroke and click.

use serde_json::Value;

use super::{Laptop, SLOT, Showing, Start, laptop_for, sample};
use crate::engine::audience::Audience;
use crate::engine::campaign::Campaign;
use crate::engine::dice::Dice;
use crate::engine::entry::Entry;
use crate::engine::view::Tone;
use crate::export::{self, Format};
use crate::games::camelot::tests::commands::QUEST;
use crate::tests::store::Folder;

fn table(script: &str) -> Laptop {
    laptop_for("camelot", &format!("{QUEST}{script}"))
}

#[test]
fn a_game_is_set_up_from_the_keyboard() {
    laptop_for("camelot", "")
        .press("<Enter>Alfred<^s>b<Enter><Enter>")
        .shows("Alfred is at")
        .has("Alfred.cp=50");
}

#[test]
fn a_decision_is_one_key_and_a_real_roll_its_faces_and_enter() {
    table("")
        .shows("3 Hampshire")
        .within(1, "3")
        .shows("for an encounter")
        .press("1<Enter>34<Enter>")
        .shows("Peasants");
}

#[test]
fn the_options_of_a_long_question_are_numbered_straight_on() {
    let mercia = || table("adjust Alfred at=Mercia");
    mercia().shows("9 ").shows("10 ").hides("90 ").press("1<Enter>").has("Alfred.at=Listenoise");
    let mut table = mercia();
    let tenth = state(&table)["prompt"]["options"][9]["key"].clone();
    assert_eq!(state(table.press("10"))["knights"][0]["at"], tenth);
}

#[test]
fn other_keys_work_while_a_question_is_open_and_it_comes_back() {
    let mut table = table("");
    table.press("nThe mist lifts.<Enter>").shows("The mist lifts.").shows("3 Hampshire");
    table
        .press("3u")
        .shows("3 Hampshire")
        .press("z")
        .shows("100 CP, WL 10")
        .press("<Esc><Esc>")
        .hides("3 Hampshire");
    table.press("<Enter>3").has("Alfred.at=Hampshire");
}

#[test]
fn a_place_is_reached_by_name_or_by_click() {
    table("")
        .press("gkent")
        .hides("Sussex")
        .shows("Hampshire › ")
        .press("<Enter>6<Enter>6<Enter>")
        .has("Alfred.at=Kent");
    table("adjust Alfred at=Hampshire").click("SOMERSET").press("<Enter>").has("Alfred.at=Somerset");
    table("").click("3 Hampshire").has("Alfred.at=Hampshire");
}

#[test]
fn both_screens_show_the_combat_and_the_question_with_its_odds() {
    let mut table = table("chart Alfred river row=11\nchoose await dice=6");
    table.shows("lance, 3d6 against 3d6").shows("8/8").shows("Fight on · about ");
    let television = table.television();
    assert!(
        ["8/8", "Alfred against the troll.", "%", "[1]"].iter().all(|words| television.contains(words)),
        "{television}"
    );
}

#[test]
fn the_sample_opens_on_a_question() {
    sample("camelot").shows("Decide").shows("Chronicle");
}

#[test]
fn the_goal_and_the_letters_are_explained() {
    sample("camelot").press("0").shows("100 CP and VL 5 or lower").shows("virtue level");
}

const RACE: &str = "seat Alfred\nseat Conan computer\nstart basic";

fn campaign(table: &Laptop) -> &Campaign {
    match &table.app.showing {
        Showing::Dashboard(dashboard) => dashboard.host.campaign(),
        Showing::Picker(_) => panic!("no campaign is open in {SLOT}"),
    }
}

fn state(table: &Laptop) -> Value {
    campaign(table).world(Audience::Gm).json()
}

#[test]
fn a_request_needs_no_stay_before_it_and_no_go_on_after_it_and_is_one_undo() {
    let mut table = laptop_for("camelot", RACE);
    let before = state(&table);
    table.click("Ask for men-at-arms");
    table.hides("turn is next").shows("Turn 2, Alfred");
    assert!(table.saved().last().contains("asks for men-at-arms"));
    assert_eq!(state(table.press("u")), before);
}

#[test]
fn a_typed_command_is_asked_every_question_as_a_script_is() {
    let mut table = laptop_for("camelot", RACE);
    table.press(":choose stay<Enter>").shows("End the turn");
    table.press(":choose men<Enter>").shows("Conan's turn is next.");
}

#[test]
fn keys_that_arrive_before_a_question_is_drawn_do_not_answer_it() {
    for keys in ["<Enter><Enter>", "<Enter>1"] {
        let mut table = laptop_for("camelot", RACE);
        let before = campaign(&table).revision();
        assert_eq!(campaign(table.burst(keys)).revision(), before + 1, "{keys}");
        assert_eq!(campaign(table.press("<Enter>")).revision(), before + 2, "{keys}");
    }
}

#[test]
fn a_rivals_turn_is_brief_on_both_screens_until_it_is_opened() {
    let mut table = laptop_for("camelot", RACE);
    table.size = (160, 48);
    table.press(&"<Enter>".repeat(6)).shows("Ctrl+F rivals in full").shows("» Conan");
    assert!(table.television().contains("» Conan"));
    table.press("<^f>").shows("Ctrl+F rivals in brief").hides("» Conan").shows("• Conan");
    assert!(!table.television().contains("» Conan"));
}

#[test]
fn a_turn_has_a_heading_in_its_colour_and_dim_rolls_and_an_older_entry_is_one_paragraph() {
    let mut table = laptop_for("camelot", RACE);
    table.click("Ask for men-at-arms");
    let entry = campaign(&table).history().entries(Audience::Players).next_back().unwrap().clone();
    let spans = crate::layout::entry(&entry, 400, true).concat();
    let tone = |start: &str| spans.iter().find(|span| span.text.trim().starts_with(start)).unwrap().tone;
    assert_eq!([tone("Turn 2, Alfred"), tone("(")], [Tone::Player(0), Tone::Dim]);
    let older = Entry { text: "One (1).".to_owned(), notes: vec!["Two.".to_owned()], ..Entry::default() };
    assert_eq!(crate::layout::entry(&older, 40, false), [[Tone::Plain.span("One (1). Two.")]]);

    let exported = |format| {
        export::render(SLOT, "".as_ref(), campaign(&table), Audience::Players, None, format).unwrap()
    };
    let markdown = exported(Format::Md);
    assert!(["#### Turn 2, Alfred", "\n- Alfred stays", " *("].iter().all(|words| markdown.contains(words)));
    let html = exported(Format::Html);
    assert!(["Player(0)\"><h4>Turn 2, Alfred", "class=\"Dim\">("].iter().all(|words| html.contains(words)));
}

#[test]
fn a_knave_sees_his_goal_and_what_scores_next() {
    let mut table = laptop_for("camelot", "seat Alfred knave\nstart basic\nmark Alfred looting");
    table.size = (160, 48);
    table.shows("1 of 10 knave points").shows("distress, storm").press("z");
    let screen = table.screen();
    assert!(screen.lines().any(|line| line.contains("Loot a shrine") && line.contains("2 more")), "{screen}");
}

#[test]
fn a_game_closes_on_its_winner_on_both_screens() {
    let mut table = laptop_for("camelot", "seat Alfred computer\nseat Conan computer\nstart basic");
    for _ in 0..2000 {
        if state(&table)["prompt"].is_null() {
            break;
        }
        table.press("<Enter>");
    }
    let winner = state(&table)["winners"][0].as_str().unwrap().to_uppercase();
    for screen in [table.screen(), table.television()] {
        let words = ["Here ends the tale", &winner, "wins a seat at the Round Table", "Alfred", "Conan"];
        assert!(words.iter().all(|words| screen.contains(words)), "{screen}");
    }
}

/// Plays seeded games by keystroke, and counts the questions and those among them with a single sensible answer.
/// Those are:
///
/// - a question with one option, such as "Go on";
/// - a choice between "Fight on" and "One pass" alone, which are the same fight at two speeds;
/// - a choice between the way to an errand and its own first step, with no other way open;
/// - a list of requests that follows "Stay" with no die rolled, since the player chose his request when he stayed.
///
/// A choice that is merely easy, such as keeping to an errand's road, is still a decision. The player takes the first
/// option two times in three, and otherwise any. With `typed`, he gives each answer as a script does.
fn count_questions(seeds: std::ops::Range<u64>, answers: usize, typed: bool) -> [usize; 2] {
    let [mut asked, mut idle] = [0, 0];
    for seed in seeds {
        let folder = Folder::new();
        let seats = ["seat Conan computer", "seat Conan", "seat Conan computer\nseat Bors computer knave"];
        let script = format!("seat Alfred\n{}\nstart basic", seats[seed as usize % seats.len()]);
        let host = folder.play_seeded("camelot", SLOT, seed, &script);
        let mut table = Laptop::new(folder, Start::Playing(Box::new(host)));
        let mut whims = Dice::open(seed);
        let mut has_stayed = false;
        for _ in 0..answers {
            let now = state(&table);
            let Some(options) = now["prompt"]["options"].as_array() else { break };
            if now["winners"].as_array().is_some_and(|winners| !winners.is_empty()) {
                break;
            }
            let keys: Vec<&str> = options.iter().filter_map(|option| option["key"].as_str()).collect();
            let is_one_way = matches!(keys[..], ["toward", leg] if !["stay", "halt"].contains(&leg));
            asked += 1;
            idle += usize::from(
                keys.len() == 1
                    || is_one_way
                    || keys == ["fight", "pass"]
                    || (has_stayed && keys[0] == "end"),
            );
            let offered =
                if typed { keys.len() } else { campaign(&table).world(Audience::Gm).board().offers.len() };
            let place = if whims.roll(3) < 3 { 1 } else { usize::from(whims.roll(offered as u8)) };
            let dice = campaign(&table).world(Audience::Gm).tree()["dice"].clone();
            match place {
                _ if typed => table.press(&format!(":choose \"{}\"<Enter>", keys[place - 1])),
                _ => table.press(&format!("{}<Enter>", "<Down>".repeat(place - 1))),
            };
            let has_rolled = dice != campaign(&table).world(Audience::Gm).tree()["dice"];
            has_stayed = keys.get(place - 1) == Some(&"stay") && !has_rolled;
        }
    }
    [asked, idle]
}

#[test]
fn at_most_one_question_in_ten_has_a_single_sensible_answer() {
    let [asked, idle] = count_questions(0..3, 60, false);
    assert!(asked > 150 && idle * 10 <= asked, "{idle} of {asked}");
}

#[test]
#[ignore = "a soak run"]
fn over_more_games_the_dashboard_asks_fewer_idle_questions_than_a_script_is_asked() {
    let [asked, idle] = count_questions(0..6, 100, false);
    let [typed, typed_idle] = count_questions(0..6, 100, true);
    println!("By keystroke, {idle} of {asked}. As a script, {typed_idle} of {typed}.");
    assert!(idle * 10 <= asked && idle * typed < typed_idle * asked);
}
