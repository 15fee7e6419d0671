//! Pastes that arrive as keys.

use super::laptop;
use crate::engine::audience::Audience::{Gm, Players};

const SECRET: &str = "The ford.<Enter>In truth the ferryman is the traitor.<Enter>He took the gold.";

#[test]
fn the_lines_of_a_pasted_secret_stay_in_its_editor() {
    for (opening, ending) in [("N", ""), ("N", "<Enter>"), ("", "")] {
        let mut laptop = laptop("");
        let before = laptop.saved().log(Players);
        let burst = format!("{}{SECRET}{ending}", if opening.is_empty() { "N" } else { "" });
        laptop.press(opening).burst(&burst).hides("ferryman").shows("hidden while veiled").press("<Enter>");
        assert_eq!(laptop.saved().log(Players), before);
        assert!(laptop.saved().log(Gm).pop().unwrap().ends_with(&SECRET.replace("<Enter>", "\n")));
    }
}

#[test]
fn a_paste_is_one_edit_whatever_ends_its_lines() {
    let mut laptop = laptop("");
    laptop.press("nSo. ").burst("One.<Enter><NewLine>Two.<Enter>").shows("Two.").press("<^z>").hides("One.");
    laptop.burst("One.<Enter><NewLine>Two.<Enter>").press("<Enter>").saved().told("So. One.\nTwo.");
}

#[test]
fn a_pasted_line_with_its_line_break_is_not_submitted() {
    laptop("").press("n").burst("Snow falls.<Enter>").shows("write it");
}

#[test]
fn a_paste_finds_the_text_of_a_form() {
    let mut laptop = laptop("");
    laptop.press("p2").burst("Held the door.<Enter>q and stayed.").has("Jervais.np=0").press("<Enter>");
    laptop.has("Jervais.np=1").saved().told("Held the door.\nq and stayed.");
}

#[test]
fn lines_pasted_into_a_name_are_one_line() {
    laptop("").press("t12g").burst("Cross<Enter>over").shows("Cross over").shows("Roll 3 dice, need 2");
}

#[test]
fn words_pasted_on_the_dashboard_or_for_a_veiled_form_are_never_keys() {
    let mut laptop = laptop("");
    let before = laptop.saved().log(Gm);
    laptop.burst("Quietly they pass.<Enter>p1<Enter>").shows("Quietly they pass.").shows("write it");
    laptop.press("<^x><Esc> place<Enter>").burst(SECRET).hides("ferryman").shows("needs the veil lifted");
    assert_eq!(laptop.saved().log(Gm), before);
}

#[test]
fn quick_shortcuts_are_still_shortcuts() {
    let mut laptop = laptop("");
    laptop.burst("p2<Enter>t12605<Enter>:award Arain<Enter>nSnow falls.<Enter>");
    laptop.has("Jervais.np=1 Arain.np=1 last_trial.successes=2").saved().told("Snow falls.");
}
