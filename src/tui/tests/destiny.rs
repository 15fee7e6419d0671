//! Destiny by keystroke.

use super::{Laptop, laptop_for, sample};
use crate::games::destiny::tests::HEROES;

fn table(script: &str) -> Laptop {
    laptop_for("destiny", &format!("{HEROES}{script}"))
}

#[test]
fn an_action_takes_four_keys() {
    table("").within(4, "t18<Enter>").has("last_action.passing=[3,5,6]");
    sample("destiny").within(4, "t23<Enter>").has("last_action.action=SNEAK");
}

#[test]
fn the_stakes_faces_and_odds_show_on_both_screens_before_the_roll() {
    let mut table = table("");
    table.press("t18es3").shows("3, 4, 5 or 6").shows("falls to Shaken").shows("Success 44%");
    assert!(["3, 4, 5 OR 6", "falls to Shaken"].iter().all(|words| table.television().contains(words)));
}

#[test]
fn real_dice_then_an_assist_or_destiny() {
    let rolled = "t18s352<Enter>";
    table("").press(rolled).has("Freya.health=fair").press("H2651<Enter>").has("Freya.health=strong");
    table("").press(rolled).press("d12<Enter>").has("Freya.health=strong Freya.destiny=spent");
}

#[test]
fn clocks_are_rings_on_both_screens_and_secret_ones_on_neither() {
    let mut table = table("secret-clock Wyrm setback");
    table.press("kGate<Tab>6<^s>t18p166<Enter>").shows("╭○●●╮ Gate").shows("╰○○○╯ 2/6");
    assert!(table.television().contains("╭○●●╮ Gate"));
    table.press("<^g>").shows("Wyrm");
    assert!(!table.television().contains("Wyrm"));
}

#[test]
fn a_hero_is_made_beside_the_roles_questions() {
    table("")
        .press("cBran<Enter><Enter>2")
        .shows("Where were you lost")
        .press("<^s>")
        .has("Bran.role=Scout Bran.preferred.0=STRIVE");
}

#[test]
fn real_dice_go_straight_to_the_only_put_off_roll() {
    table("act Freya focus later").press("T65<Enter>").has("last_action.dice=[6,5]");
}

#[test]
fn destiny_always_asks_its_use_and_offers_to_heal_the_weakest() {
    table("adjust Freya health=shaken\nadjust Pell health=down")
        .press("d113<Enter>")
        .has("Pell.health=strong Freya.health=shaken");
}

#[test]
fn a_secret_clock_drawn_after_unseen_ticks_starts_with_them() {
    let mut table =
        super::laptop_for("destiny", "hero Ann role=Thief\nact Ann SNEAK setback=unseen dice=1,2");
    table
        .press("<^g>")
        .shows("Unseen ticks need")
        .press("KAlarm<Enter>")
        .shows("2/4 unseen setback")
        .hides("Unseen ticks need");
}
