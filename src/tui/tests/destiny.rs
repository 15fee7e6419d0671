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
    table.press("t18es3").shows("3, 4, 5 or 6").shows("Freya will be Fair").shows("Success 44%");
    assert!(["3, 4, 5 OR 6", "Freya will be Fair"].iter().all(|words| table.television().contains(words)));
}

#[test]
fn real_dice_then_an_assist_or_destiny() {
    let rolled = "t18s352<Enter>";
    table("").press(rolled).has("Freya.health=fair").press("+2651<Enter>").has("Freya.health=strong");
    table("").press(rolled).press("s12<Enter>").has("Freya.health=strong Freya.destiny=spent");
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
    table("act Freya focus later").press(";65<Enter>").has("last_action.dice=[6,5]");
}

#[test]
fn destiny_always_asks_its_use_and_offers_to_heal_the_weakest() {
    table("adjust Freya health=shaken\nadjust Pell health=down")
        .press("s113<Enter>")
        .has("Pell.health=strong Freya.health=shaken");
}

#[test]
fn a_secret_clock_drawn_after_unseen_ticks_starts_with_them() {
    let mut table =
        super::laptop_for("destiny", "hero Ann role=Thief\nact Ann SNEAK setback=unseen dice=1,2");
    table
        .press("<^g>")
        .shows("2 unseen ticks need")
        .press("KAlarm<Enter>")
        .shows("2/4 unseen setback")
        .hides("2 unseen ticks need");
}

#[test]
fn a_second_setback_and_its_victim_are_set_by_key() {
    table("draw Alarm setback")
        .press("t18i2o4")
        .shows("be Shaken; “Alarm” +2")
        .press("11<Enter>")
        .has("Pell.health=shaken Freya.health=strong clocks.0.filled=2");
}

#[test]
fn one_of_several_assists_is_chosen_by_key() {
    table("act Pell craft goal=Whet helps=Freya dice=6,6\nact Oda craft goal=Ward helps=Freya dice=6,6")
        .shows("2 assists")
        .press("t18")
        .shows("by Pell: Whet")
        .press("w2")
        .shows("by Oda: Ward")
        .press("<Enter>22<Enter>")
        .has("last_action.result=complete~success Freya.assisted_by=Pell");
}

#[test]
fn destiny_asks_its_use_once_the_roll_stands() {
    table("act Freya focus setback=injury dice=1,1\nscene Later")
        .press("s11<Enter>")
        .shows("the last roll")
        .has("Freya.destiny=ready")
        .press("3<Enter>")
        .has("Freya.health=strong");
}

#[test]
fn a_secret_clock_is_marked_only_with_the_veil_lifted() {
    let mut table = table("draw Gate\nsecret-clock Wyrm");
    table.press("#").shows("Gate").hides("Wyrm").press("<Esc><^g>#22<Enter>").has("clocks.1.filled=2");
    assert!(!table.television().contains("Wyrm"));
}

/// The words in some columns of a screen, without the borders and the breaks between lines.
fn words_in(screen: &str, columns: std::ops::Range<usize>) -> String {
    let cut = |line: &str| line.chars().skip(columns.start).take(columns.len()).collect::<String>();
    let text = screen.lines().map(cut).collect::<Vec<_>>().join(" ").replace(['│', '┃'], " ");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn all_three_outcomes_fit_a_small_screen_whatever_is_at_stake() {
    let mut table = table(
        r#"hero "Bartholomew Fitzwilliam the Younger of Hallow Mere" role=smith
        hero "Wilhelmina Featherstonehaugh of the Northern Marches" role=scout
        draw "Raise the great portcullis of the drowned keep" size=8
        draw "The garrison musters in the courtyard below" size=8 setback"#,
    );
    let words =
        "The chain slips through his hands and the whole gate comes down again with a roar. ".repeat(3);
    table.press("t42i5o4p1h1gHold the winch while the others crawl under the spikes of the gate<Enter>");
    table.press(&format!("m{words}<Enter>f{words}<Enter>"));
    for shown in [words_in(&table.screen(), 0..36), words_in(&table.television(), 32..80)] {
        for stake in [
            "Success “Raise the great…” +2; twos pass for Freya. Hold",
            "Mixed “Raise the great…” +1; twos pass for Freya; Wilhelmina Feat… will be Fair; “The garrison mu…” +1. The",
            "Failure Wilhelmina Feat… will be Shaken; “The garrison mu…” +2. The",
        ] {
            assert!(shown.contains(stake), "no {stake:?} in {shown}");
        }
    }
}
