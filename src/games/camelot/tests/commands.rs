//! Knights of Camelot through its commands.

use crate::engine::audience::Audience::Gm;
use crate::engine::call::Call;
use crate::engine::dispatch::Moment;
use crate::engine::document;
use crate::engine::refusal::RefusalKind;
use crate::tests::play::{Play, fresh};

/// Alfred, of 100 CP and 25 VP, is to move from Camelot with luck 3 and real dice.
pub const QUEST: &str = "seat Alfred\ndice real\nstart grail\nthrow 3\n";

pub fn quest(then: &str) -> Play {
    let mut play = Play { campaign: fresh("camelot", 1) };
    play.run(QUEST).run(then);
    play
}

/// Gives a command a file with this text.
fn with_file(play: &mut Play, verb: &str, key: &str, text: &str) -> Result<(), String> {
    let call = Call::named(verb).with_word(key, document::inline("mine.ron", text));
    play.campaign.apply(&call, Gm, Moment::default()).map(|_| ()).map_err(|refusal| refusal.reason)
}

#[track_caller]
fn refuses_dice(play: &mut Play, line: &str, words: &str) {
    let refusal = play.refusal(line);
    assert!(refusal.kind == RefusalKind::Dice && refusal.reason.contains(words), "{refusal}");
}

fn seated() -> Play {
    let mut play = Play { campaign: fresh("camelot", 1) };
    play.run("seat Alfred");
    play
}

#[test]
fn real_dice_are_asked_for_one_roll_at_a_time_or_given_ahead() {
    let mut play = quest("go Kent");
    play.has("prompt.dice.count=1 Alfred.at=Hampshire").run("throw 6").run("throw 6,6").has("Alfred.at=Kent");
    refuses_dice(&mut play, "throw 1", "rolls 2 dice, not 1");
    refuses_dice(&mut play, "throw 7,1", "A d6 has no face 7");
    refuses_dice(&mut quest(""), "choose Hampshire dice=6,6", "1 die is left over");
    quest("go Kent dice=6,6,6").has("Alfred.at=Kent");
}

#[test]
fn a_blank_throw_leaves_one_roll_to_the_program() {
    quest("choose Hampshire dice=1\nthrow").told("(countryside ").has("real_dice=true");
}

#[test]
fn nothing_is_told_twice_when_a_step_waits_for_dice() {
    let play = quest("choose Hampshire dice=1,3,3\nthrow 2\nchoose avoid\nthrow 1\nthrow 6,6");
    let log = play.log(Gm).join(" ");
    assert_eq!(
        ["armour on the road", "fails to slip away", " meets "].map(|words| log.matches(words).count()),
        [1, 1, 1]
    );
}

#[test]
fn a_card_is_face_down_until_he_has_chosen() {
    let mut play = quest("choose Hampshire dice=1,3,3,1");
    let shown = |play: &Play| {
        format!("{}{:?}{:?}", play.campaign.world(Gm).json(), play.campaign.world(Gm).board(), play.log(Gm))
    };
    let (before, name) = (shown(&play), play.tree()["game"]["met"][0]["name"].as_str().unwrap().to_owned());
    assert!(!before.contains(&name) && before.contains("meets 1 knight"));
    assert!(shown(play.run("choose await")).contains(&name));
}

#[test]
fn a_binding_errand_bars_other_ways_unless_the_gm_overrules() {
    let mut play = quest("adjust Alfred at=Kent\nchart Alfred message row=3");
    assert!(play.refusal("go Dover").reason.contains("must take the shortest way"));
    play.forbids("go Dover").run("go Dover force").has("Alfred.at=Dover Alfred.errands=[]");
}

#[test]
fn the_gm_corrects_a_fight_in_progress_and_settles_it() {
    let mut play = quest(
        "chart Alfred river row=11\nchoose await dice=6\nadjust Alfred wounds=+4 foe=+3 gear=sword,shield",
    );
    play.has("combat.0.left=6 combat.0.dice=2 combat.1.left=5");
    assert!(play.refusal("chart Alfred oath").reason.contains("settle"));
    play.run("settle won").has("combat=null").run("undo\nsettle lost").told("is slain");
}

#[test]
fn every_part_of_a_journal_can_be_changed_by_hand() {
    let mut play =
        quest("adjust Alfred cp=+20 vp=-5 poison=+2 luck=1 gear=sword at=York\nmark Alfred never-yield");
    play.has(r#"Alfred.cp=120 Alfred.vp=20 Alfred.wl=8 Alfred.gear=["sword"] Alfred.at=York Alfred.marks.never-yield=1"#);
    play.run(
        "mark Alfred never-yield\nrelate Alfred comrade=Kay dwarf castle=Tara\nrelate Alfred end=Arthur",
    );
    play.has(r#"Alfred.comrades=["Sir\u0020Kay"] Alfred.dwarf=true Alfred.lord=null Alfred.friendly=["Tara"] Alfred.marks={"quester":1}"#);
    play.run("errand Alfred give=5:4 prophecy")
        .has("Alfred.errands.0.site=Rome")
        .run("errand Alfred done=1")
        .has("Alfred.vp=38");
    assert!(play.refusal("adjust Alfred cp=+300").reason.contains("from 10 to 300"));
    play.run("abandon\nstart basic").has("Alfred.cp=0 scenario=Basic~Scenario");
}

#[test]
fn a_table_of_computers_pauses_after_each_round() {
    let mut play = Play { campaign: fresh("camelot", 1) };
    play.run("seat A computer\nseat B computer knave\nstart")
        .has(r#"round=1 options=["knaves"]"#)
        .run("choose\nchoose")
        .has("round=3");
}

#[test]
fn a_custom_scenario_sets_the_start_and_the_goal() {
    let mut play = seated();
    let text = r#"(name: "Mine", cp: 70, vp: 35, goal: Levels(wl: 8, vl: 3), homeland: "Gore", gear: [Sword], options: [Devils])"#;
    assert!(
        with_file(&mut play, "start", "scenario", &text.replace("Gore", "Goer"))
            .unwrap_err()
            .contains("Did you mean Gore?")
    );
    assert!(
        with_file(&mut play, "start", "scenario", &text.replace("vp:", "vps:"))
            .unwrap_err()
            .contains("mine.ron, line 1")
    );
    with_file(&mut play, "start", "scenario", text).unwrap();
    play.has(r#"Alfred.at=Sorhaute Alfred.vl=2 Alfred.gear=["sword"] options=["devils"]"#);
    play.run("adjust Alfred cp=+10\nchoose stay\nchoose end").has(r#"winners=["Alfred"] prompt=null"#);
}

#[test]
fn custom_components_are_used_and_faulty_ones_named() {
    let mut play = seated();
    let documents = play.campaign.world(Gm).about().documents;
    let [map, cards] = ["britain", "malory"]
        .map(|name| documents.iter().find(|document| document.name == name).unwrap().text);
    let faults = [
        ("map", map.replace(r#"["Kent", "Narrow Sea"]"#, r#"["Kant"]"#), "no area Kant"),
        (
            "map",
            map.replace(r#"("Carisbrooke", Town, (5055, -115), ["Wight", "Narrow Sea"]),"#, ""),
            "No way joins Wight",
        ),
        ("cards", cards.replace("King Mark", "King Marc"), "King Mark, who has no card"),
        ("cards", cards.replace("vl: 13", "vl: 31"), "from 0 to 13"),
    ];
    for (verb, text, fault) in faults {
        let refusal = with_file(&mut play, verb, "file", &text).unwrap_err();
        assert!(refusal.contains(fault), "{refusal}");
    }
    with_file(&mut play, "map", "file", &map.replace("Dover", "Deal")).unwrap();
    with_file(&mut play, "cards", "file", &cards.replace("Sir Kay", "Sir Cai")).unwrap();
    play.run("start grail\nadjust Alfred at=Deal\nrelate Alfred comrade=Cai").has("Alfred.at=Deal");
}
