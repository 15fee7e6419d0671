//! Die Jagd nach dem Gral by keystroke and click.

use super::{Laptop, laptop_for};
use crate::games::jagd::tests::{OPENING, THREE};

fn table(script: &str) -> Laptop {
    laptop_for("jagd", &format!("{THREE}{script}"))
}

#[test]
fn a_move_is_announced_and_allowed_in_five_keys() {
    table(OPENING).within(5, "t34<Enter>y").has("hunt.initiates.t3=Tortosa");
}

#[test]
fn a_move_is_made_by_mouse() {
    table(OPENING).click("T4").click("Rhodes─").click("Enter").click("Allow").has("hunt.initiates.t4=Rhodes");
}

#[test]
fn an_auction_shows_its_claims_on_both_screens_and_refuses_a_false_one() {
    let mut table = table(OPENING);
    table.press("t34<Enter>o313").hides("does not show").press("<Enter>").shows("does not show");
    table.press("<Esc>o312<Enter>m<Enter>y").has("hunt.initiates.t3=Tortosa Manuel.revealed.t3=12");
    assert!(table.television().lines().any(|line| line.contains("Manuel") && line.contains("·  12")));
}

#[test]
fn a_sheet_shows_only_behind_the_curtain() {
    let mut table = table("");
    table.press("s").shows("Pass the laptop to Gregor").hides("Left").press(" 37").shows("Left  63");
    assert!(!table.television().contains("37"));
    table.press("<^s>").hides("37").press("<^g>").hides("37").press("v2 ").shows("Inga's sheet").hides("37");
    table.press("<Esc>v1 ").shows("37").press("<^g>").hides("37").press("<^g>").hides("37");
}

#[test]
fn an_abandoned_or_typed_assignment_is_not_kept_for_the_next_player() {
    table("")
        .press("s 37<Esc>s ")
        .hides("37")
        .press("<Esc>:assign a1=37")
        .hides("37")
        .press("<Enter>:<Up>")
        .hides("37");
}

#[test]
fn a_table_of_eight_is_whole_at_the_smallest_size() {
    let seats: String = (1..=8).map(|n| format!("seat P{n}\n")).collect();
    laptop_for("jagd", &format!("{seats}start")).shows("Kassel").shows("P8         ·");
}

#[test]
fn enter_never_opens_a_sheet_and_undo_does_nothing_behind_the_curtain() {
    let mut table = table("");
    table.press("s 15").press(&"<Enter>".repeat(20)).shows("Pass the laptop to Inga");
    table.press(" <^z><^z><Esc>").has("hunt.turn=Inga");
}

#[test]
fn the_table_is_told_why_it_cannot_assign_and_that_a_move_would_end_the_game() {
    table(&format!("{OPENING}move t3 Tortosa\nobject Manuel 5\nyield"))
        .press("s")
        .shows("After a rejected move");
    let walk = "Tortosa Akkon Tyre Golgota Tyre Akkon Tortosa".split(' ');
    let walk: String = walk.map(|field| format!("move t3 {field}\nallow\n")).collect();
    table(&format!("{OPENING}{walk}move t3 Temple")).shows("ENDS");
}

#[test]
fn a_move_names_the_tokens_and_says_at_once_when_it_is_out_of_turn() {
    super::sample("jagd").press("t").shows("3 T3 Alberto").shows("does not fit this point");
}

#[test]
fn the_smallest_screen_names_the_grail_and_every_initiate() {
    table(OPENING).shows("│◆ grail│").shows("Mansur").shows("Leopold").hides("more ─");
}
