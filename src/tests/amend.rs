use crate::engine::history::Audience;
use crate::tests::play::party;

/// Entry 4 is the fall, which wounds by 2.
const FALL: &str = "trial Arain survival difficulty=5 dice=1,2,9\nsay The horse waits.";

#[test]
fn a_correction_withdraws_the_wound_and_keeps_later_dice_and_text() {
    let mut play = party(&format!("{FALL}\ndeed Arain goodness=4 target=5"));
    let (later, virtue) = (play.log(Audience::Players)[4..6].to_vec(), play.get("Arain.virtue"));
    assert!(play.preview("amend 4 difficulty=3").contains("infirmity"));
    play.has("Arain.survival.infirmity=2").run("amend 4 difficulty=3").has("Arain.survival.infirmity=0");
    assert_eq!((play.log(Audience::Players)[4..6].to_vec(), play.get("Arain.virtue")), (later, virtue));
    assert!(play.log(Audience::Players)[3].contains("(amended)"));
    play.run("undo").has("Arain.survival.infirmity=2").run("redo").has("Arain.survival.infirmity=0");
}

#[test]
fn a_later_roll_that_needs_other_dice_is_named_and_never_rerolled_unasked() {
    let mut play = party(&format!("{FALL}\ntrial Arain survival dice=8"));
    assert!(play.refusal("amend 4 difficulty=3").reason.contains('6'));
    play.run("amend 4 difficulty=3 faces=\"6 8,9,1\"").has("last_trial.successes=2");
    play.run("undo\namend 4 difficulty=3 refit=6");
    assert!(play.log(Audience::Players)[5].contains(" [8] "), "{:?}", play.log(Audience::Players));
}

#[test]
fn a_later_action_that_becomes_illegal_waits_for_the_gm() {
    let mut play = party("adjust Arain virtue=+2\ntrain Arain wits");
    assert!(play.refusal("strike 4").reason.contains('5'));
    play.run("strike 4 drop=5").has("Arain.virtue=0 Arain.wits.skill=0");
    play.run("undo\nstrike 4 overrule=5").has("Arain.wits.skill=1");
}

#[test]
fn old_narration_can_be_rewritten() {
    let mut play = party(FALL);
    play.run("award Arain\namend 5 text=\"The mule waits.\"").has("Arain.np=1 Arain.survival.infirmity=2");
    assert!(play.log(Audience::Players)[4].starts_with("5 The mule waits."));
}
