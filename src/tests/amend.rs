use crate::engine::audience::Audience;
use crate::tests::play::{Play, party};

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

#[test]
fn any_number_of_conflicts_can_be_settled_by_a_list_or_by_all() {
    let mut play = party(&format!("{FALL}\n{}", "trial Arain survival difficulty=0\n".repeat(70)));
    let reason = play.refusal("amend 4 difficulty=3").reason;
    assert!(reason.contains("65 more entries") && reason.contains("refit=all"), "{reason}");
    let dice = |play: &Play| {
        let rolls =
            play.campaign.history().entries(Audience::Players).filter_map(|entry| entry.roll.as_ref());
        rolls.skip(1).map(|roll| roll.pools[0].faces.len()).collect::<Vec<_>>()
    };
    assert_eq!(dice(&play), [1; 70]);
    play.run(&format!("amend 4 difficulty=3 refit={}", crate::engine::arg::joined(6..76)));
    assert_eq!(dice(&play), [3; 70]);
    assert_eq!(dice(play.run("undo\namend 4 difficulty=3 refit=all")), [3; 70]);
    assert!(dice(play.run("undo\namend 4 difficulty=3 drop=all")).is_empty());
}

const RIDDLE: &str =
    "say First.\nmystery Hrofnar \"Whose horn?\" level=3\nanswer Hrofnar text=Roland\nplace Weir";

fn answer(play: &Play) -> serde_json::Value {
    play.get("Hrofnar.mysteries").pointer("/0/answer").cloned().unwrap_or_default()
}

#[test]
fn a_veiled_undo_takes_a_dependent_secret_along_and_redo_brings_it_back() {
    let mut play = party(RIDDLE);
    let before = (play.tree(), play.log(Audience::Gm));
    assert!(play.veiled("undo").aside.unwrap().contains("Roland"));
    assert!(!play.tree().to_string().contains("Roland") && play.tree().to_string().contains("Weir"));
    play.veiled("redo");
    assert_eq!((play.tree(), play.log(Audience::Gm)), before);
    play.veiled("undo");
    play.run("redo");
    assert_eq!(answer(&play), "Roland");
}

#[test]
fn amending_works_after_a_veiled_undo_from_under_a_secret() {
    let mut play = party(&format!("adjust Arain virtue=+2\n{RIDDLE}"));
    play.veiled("undo");
    play.run("amend 4 virtue=+5").has("Arain.virtue=5");
}

#[test]
fn a_veiled_strike_takes_a_dependent_secret_along_and_the_gm_can_still_read_it() {
    let mut play = party(RIDDLE);
    assert!(play.refusal("strike 5").reason.contains("S1"));
    assert_eq!(play.veiled("strike 5").entries.len(), 1);
    assert!(
        !play.tree().to_string().contains("Roland")
            && play.log(Audience::Gm).pop().unwrap().contains("Roland")
    );
    play.veiled("undo");
    assert_eq!(answer(&play), "Roland");
}

#[test]
fn a_veiled_redo_never_publishes_what_was_written_in_secret_meanwhile() {
    let mut play =
        party("handout Letter text=Come.\ndisclose Letter\nundo\nhandout Letter text=\"It is a trap.\"");
    play.veiled("redo");
    assert_eq!(play.campaign.world(Audience::Players).table().known[0].1.text, "Come.");
    play.veiled("undo");
    assert!(
        play.campaign.world(Audience::Gm).notebook().hidden.values().all(|page| page.text == "It is a trap.")
    );
}
