//! Knights of Camelot by keystroke and click.

use super::{Laptop, laptop_for, sample};
use crate::games::camelot::tests::commands::QUEST;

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
fn no_number_of_a_long_question_is_the_start_of_another() {
    table("adjust Alfred at=Mercia").shows("90 ").within(1, "1").has("Alfred.at=Listenoise");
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
    table("").click("SOMERSET").press("<Enter>6<Enter>").has("Alfred.at=Somerset");
    table("").click("3 Hampshire").has("Alfred.at=Hampshire");
}

#[test]
fn both_screens_show_the_combat_and_the_question_with_its_odds() {
    let mut table = table("chart Alfred river row=11\nchoose await dice=6");
    table.shows("lance, 3d6 against 3d6").shows("8/8").shows("Fight on · ");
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
fn what_befell_a_knight_can_be_read_before_the_computer_plays() {
    let mut table =
        super::laptop_for("camelot", "seat Alfred\nseat Conan computer\nstart basic\nchoose stay");
    table
        .press(":choose men<Enter>")
        .shows("Conan's turn is next.")
        .shows("Alfred asks")
        .press("<Enter>")
        .hides("turn is next");
}

#[test]
fn the_goal_and_the_letters_are_explained() {
    sample("camelot").press("0").shows("100 CP and VL 5 or lower").shows("virtue level");
}
