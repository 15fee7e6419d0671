//! Assists made beforehand: each waits for one action, and is used exactly once.

use std::path::Path;

use super::heroes;
use crate::store::load;
use crate::tests::play::Play;

const TWO: &str =
    "act Pell craft goal=Whet helps=Freya dice=6,6\nact Oda craft goal=Ward helps=Freya dice=6,1";
const TWOS: &str = "act Freya fight dice=2,2";
const PASSED: &str = "last_action.result=complete~success";
const FAILED: &str = "last_action.result=complete~failure";

#[test]
fn two_assists_serve_two_actions_and_no_third() {
    let mut play = heroes(TWO);
    play.run(TWOS).has(PASSED).has("Freya.assisted_by=Oda");
    play.run(TWOS).has(PASSED).has("Freya.assists=[]").run(TWOS).has(FAILED);
    play.run("undo\nundo\nundo").has("Freya.assists.0.goal=Whet Freya.assists.1.goal=Ward");
}

#[test]
fn the_guide_says_which_assists_an_action_was_meant_for() {
    heroes(TWO).run(&format!("{TWOS} using=Ward")).has(PASSED).has("Freya.assisted_by=Pell");
    heroes(TWO).run(&format!("{TWOS} using=Ward,Whet")).has("Freya.assists=[]");
    heroes(TWO).run(&format!("{TWOS} using=none")).has(FAILED).has("Freya.assists.1.by=Oda");
    heroes(TWO).refuses(&format!("{TWOS} using=Ward assisted=no"), "turned off");
    heroes(TWO).run("erase Whet").has("Freya.assisted_by=Oda");
}

#[test]
fn a_failed_assist_rules_out_a_late_one_for_its_own_action_only() {
    let failed = "act Pell sway helps=Freya dice=1,1";
    let mut play = heroes(failed);
    play.forbids("act Freya fight assisted").run(TWOS).refuses("assist Oda sway", "no second try");
    assert!(!play.dues().contains("assist"));
    play.run(TWOS).run("assist Oda sway dice=6,6").has(PASSED);
    heroes(failed)
        .run(&format!("{TWOS} assisted=no\nassist Oda sway dice=6,6\n{TWOS}"))
        .refuses("assist Oda sway", "no second try");
    heroes(failed).run("act Freya fight later\nresolve dice=2,2").refuses("assist Oda sway", "no second try");
}

#[test]
fn a_second_try_beforehand_makes_up_for_a_failed_one() {
    heroes("act Pell sway helps=Freya dice=1,1\nact Oda sway helps=Freya dice=6,6")
        .run(TWOS)
        .has(PASSED)
        .has("Freya.assists=[]");
}

#[test]
fn turning_or_amending_an_assist_leaves_exactly_one() {
    let failed = "act Oda craft helps=Freya dice=6,6\nact Pell sway helps=Freya dice=1,1";
    for mend in ["destiny Pell 1", "amend 5 dice=6,6"] {
        let mut play = heroes(failed);
        play.run(mend).has("Freya.assists.0.by=Oda Freya.assists.1.worked=true");
        assert_eq!(play.get("Freya.assists").as_array().unwrap().len(), 2);
    }
}

#[test]
fn an_assist_that_a_put_off_action_used_does_not_come_back() {
    heroes("act Pell sway helps=Freya dice=6,1\nact Freya fight later")
        .refuses("destiny Pell 1 use=success", "roll just made")
        .run("resolve dice=2,2")
        .has(PASSED)
        .has("Freya.assists=[]");
}

#[test]
fn a_put_off_action_or_a_late_assist_takes_a_waiting_assist_only_when_told_to() {
    let waiting = "act Freya fight later\nact Pell sway helps=Freya dice=6,6";
    heroes(waiting).run("resolve dice=2,2").has(FAILED).has("Freya.assisted_by=Pell");
    heroes(waiting).run("resolve assisted dice=2,2").has(PASSED).has("Freya.assists=[]");
    heroes(&format!("act Oda sway helps=Pell dice=6,6\n{TWOS}\nassist Pell sway dice=2,2"))
        .has(FAILED)
        .has("Pell.assisted_by=Oda");
}

/// In that save, Oda's assist waits for Sigrun. It was made four actions from the end.
fn format_one() -> Play {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/1/destiny");
    let [state, journal] =
        ["campaign.ron", "journal.ron"].map(|file| std::fs::read_to_string(folder.join(file)).unwrap());
    Play { campaign: load::from_texts(&state, &journal, Path::new("a")).unwrap() }
}

#[test]
fn the_assist_in_a_format_one_save_waits_beside_new_ones() {
    let twos = "act Sigrun fight dice=2,2";
    let mut play = format_one();
    play.run("act Pell craft helps=Sigrun dice=6,6").run(twos).has(PASSED).has("Sigrun.assisted_by=Pell");
    play.run(twos).has(PASSED).run(twos).has(FAILED);
    play.run(&"undo\n".repeat(4)).has("Sigrun.assisted_by=Oda");
    play.run(&"undo\n".repeat(3)).run("destiny Oda 1").has("Oda.health=strong");
    assert_eq!(play.get("Sigrun.assists").as_array().unwrap().len(), 1);
    play.run("undo\nundo").has("Sigrun.assists=[]");
}
