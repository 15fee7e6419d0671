//! Injuries that fall on another hero, and actions with two setbacks.

use super::heroes;

const BOTH: &str = "draw Alarm size=6 setback\nact Freya strive hurts=Pell also=Alarm";

#[test]
fn both_setbacks_strike_and_both_are_worked_out_again() {
    let failed = format!("{BOTH} dice=2,1");
    heroes(&failed)
        .has(r#"Pell.health=shaken Freya.health=strong clocks.0.filled=2 last_action.hurts=["Pell"]"#);
    heroes(&failed).run("assist Oda sway dice=6,6").has("Pell.health=fair clocks.0.filled=1");
    heroes(&failed).run("destiny Freya 1").has("Pell.health=strong clocks.0.filled=0");
    heroes(&failed)
        .run("amend 5 hurts=Oda dice=6,1")
        .has("Pell.health=strong Oda.health=fair clocks.0.filled=1");
    heroes(&format!("{BOTH} later\nresolve dice=1,1")).has("Pell.health=shaken clocks.0.filled=2");
}

#[test]
fn the_stakes_name_who_is_hurt_and_whose_two_is_helped() {
    let mut play = heroes("adjust Pell health=fair");
    assert!(
        play.preview("act Freya strive hurts=Pell also=future")
            .contains("Pell will be Hurt; a setback later")
    );
    let shown = play.run("act Freya strive hurts=Pell dice=2,1").preview("assist Pell sway setback=injury");
    assert!(shown.contains("twos pass for Freya; Pell will be Shaken"), "{shown}");
}

#[test]
fn a_second_injury_falls_on_the_hero_who_rolls() {
    heroes("act Freya strive hurts=Pell also=injury dice=6,1").has("Pell.health=fair Freya.health=fair");
    heroes("act Freya strive setback=future hurts=Pell also=injury dice=6,1")
        .has("Pell.health=fair Freya.health=strong");
}

#[test]
fn setbacks_that_do_not_go_together_are_refused() {
    heroes("")
        .refuses("act Freya strive setback=future hurts=Pell", "no setback is an injury")
        .refuses("act Freya strive setback=injury also=injury", "the same as the first")
        .refuses("act Freya strive hurts=Freya also=injury", "the same as the first")
        .refuses("prepare action Rope setback=future hurts=Pell", "no setback is an injury");
}

#[test]
fn a_late_assist_comes_before_the_injury_that_it_may_prevent() {
    heroes("adjust Pell health=hurt\nact Freya strive hurts=Pell dice=2,2")
        .has("Pell.health=down")
        .run("assist Pell sway hurts=Oda dice=6,1")
        .has("Pell.health=hurt Oda.health=fair");
    heroes("act Freya strive hurts=Pell dice=2,2\nassist Pell sway dice=3,3").has("Pell.health=strong");
}

#[test]
fn a_prepared_action_keeps_its_victim_and_both_setbacks() {
    heroes("prepare action Rope hurts=Pell also=future\nprepare action Rope failure=Snap\nload Rope")
        .run("act Freya strive dice=1,1")
        .has(r#"Pell.health=shaken future_setbacks=["Snap"]"#);
}
