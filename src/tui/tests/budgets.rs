//! The most keys that common things may take from the main screen, prose aside.

use super::{Laptop, keys, laptop};

impl Laptop {
    #[track_caller]
    pub(super) fn within(&mut self, budget: usize, text: &str) -> &mut Self {
        assert!(keys(text).len() <= budget);
        self.press(text)
    }
}

#[test]
fn a_trial_is_ready_in_four_and_rolled_in_one() {
    laptop("")
        .within(4, "t12")
        .shows("Roll 3 dice, need 2 of 6+")
        .shows("50%")
        .within(1, "<Enter>")
        .has("last_trial.entry=4");
}

#[test]
fn each_change_to_a_trial_takes_two() {
    laptop("adjust Arain virtue=+1 wisdom=+2")
        .press("t12")
        .within(2, "d")
        .shows("Roll 3 dice, need 3 of 6+")
        .within(2, "C")
        .shows("Roll 3 dice, need 3 of 5+")
        .within(2, "s")
        .shows("Roll 4 dice, need 3 of 5+")
        .within(2, "a")
        .shows("Roll 4 dice, need 3 of 4+")
        .within(2, "j")
        .shows("Roll 6 dice, need 3 of 4+");
}

#[test]
fn real_dice_take_three_by_count_or_one_more_than_their_faces() {
    laptop("")
        .press("t12")
        .within(3, "=3<Enter>")
        .has("last_trial.margin=1")
        .press("t12")
        .within(4, "605<Enter>")
        .has("last_trial.successes=2")
        .shows("[6] [10] 5");
}

#[test]
fn a_narrative_point_is_awarded_or_spent_in_three() {
    laptop("").within(3, "p2<Enter>").has("Jervais.np=1").within(3, "s2<Enter>").has("Jervais.np=0");
}

#[test]
fn narration_takes_two() {
    let mut laptop = laptop("");
    laptop.within(1, "n").press("Snow falls.").within(1, "<Enter>").saved().told("Snow falls.");
}

#[test]
fn a_sheet_takes_one_and_its_number_never_changes() {
    laptop("retire Jervais").within(1, "3").shows("Hrofnar · supporter");
}

#[test]
fn a_virtue_roll_takes_seven() {
    let mut laptop = laptop("");
    laptop.within(7, "v13<Enter>3<Enter><Enter>").saved().told("goodness 3, target 3");
}

#[test]
fn healing_and_enlightenment_take_eight() {
    let mut laptop = laptop("adjust Arain virtue=+5\ninfirmity Arain wits level=2");
    laptop.within(8, "h1<Enter>").has("Arain.wits.infirmity=0 Arain.virtue=3");
    laptop
        .within(8, "e13<Enter>2<Enter><Enter>")
        .has("Arain.virtue=0")
        .saved()
        .told("3 virtue meets target 2");
}

#[test]
fn undo_and_the_veil_take_one_from_anywhere() {
    for place in ["", "t1", "n", "c", "?", " ", ":", "/", "<F1>", "z"] {
        let mut laptop = laptop("award Arain");
        laptop.press("<^g>").press(place).shows("SECRETS SHOWING").within(1, "<^g>").shows("secrets veiled");
        laptop.press(place).within(1, "<^z>").has("Arain.np=0").shows("Undid");
    }
}

#[test]
fn a_refusal_is_overruled_in_one_and_logged() {
    let mut laptop = laptop("");
    laptop.press("s1<Enter>").shows("overrule").has("Arain.np=0").within(1, "!").saved().told("verrule");
    laptop.press(":train Arain wits<Enter>").shows("! overrules").within(1, "!").has("Arain.wits.skill=1");
}
