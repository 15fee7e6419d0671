//! Whatever tells anybody anything about a sheet leaves a public line that nothing removes.

use super::{OPENING, table, three};
use crate::engine::audience::Audience::{Gm, Players};

#[test]
fn feeling_for_a_total_leaves_every_claim_in_the_log() {
    let mut play = three("assign Gregor\nassign Inga\nassign Manuel t3=37\nmove t3 Tortosa");
    play.refuses("object Manuel 40", "does not show").refuses("object Manuel 38", "does not show");
    play.run("object Manuel 37\nundo").has("hunt.auction.objector=null");
    let lines = [
        "9 A claim is refused: Manuel's sheet does not show 40 on T3 Alberto Castellano.",
        "10 A claim is refused: Manuel's sheet does not show 38 on T3 Alberto Castellano.",
        "11 Manuel objects with 37.",
        "12 Undid entry 11: Manuel objects with 37.",
    ];
    assert_eq!(play.log(Players)[8..], lines);
    while play.attempt("undo").is_ok() {}
    assert_eq!(play.has("seats=[]").log(Players)[8..12], lines);
}

#[test]
fn nothing_up_to_the_last_action_of_a_hunt_is_amended_or_struck_but_words() {
    let mut play = three(&format!("{OPENING}say Hush\nmove t3 Tortosa\nsheet Inga\nobject Manuel 5\nundo"));
    for entry in (1..=12).filter(|entry| *entry != 8) {
        for correction in [format!("strike {entry} drop=all force"), format!("amend {entry}")] {
            play.refuses(&correction, &format!("Entry {entry} "));
            let call = play.parse(&correction).unwrap().unwrap();
            assert_eq!(play.campaign.slow_preview(&call, Gm), None);
        }
    }
    play.refuses("amend 11 points=12", "cannot be changed");
    play.run("amend 8 text=Quiet\nroll 2d6\nstrike 14").has("hunt.auction.backing=0");
    assert!(table("seat An\namend 1 name=Ann\nseat Bob\nundo").log(Players).len() == 2);
}

#[test]
fn undo_needs_force_past_an_unmasking_or_the_end() {
    let mut play = three(&format!("{OPENING}assign\nmove a1 stay unmask=a2\nallow\nstalemate"));
    play.forbids("undo").run("undo force").told("the end of the hunt").has("hunt.winners=null");
    play.forbids("undo").run("undo force").told("the unmasking of A2").has("hunt.initiates.a2=Alamut");
    play.run("undo\nredo\nredo\nredo").told("Redid").has("hunt.winners=[]");
}

#[test]
fn a_seat_that_changes_hands_in_a_hunt_stays_in_the_log() {
    let mut play = table("seat Ann\nseat Merlin computer\nstart\nseat Merlin\nseat Ann computer");
    assert!(play.last().contains("Merlin is the only person playing"));
    let log = play.log(Players);
    assert!(play.refuses("strike 5", "cannot be changed").run("undo\nundo").log(Players).starts_with(&log));
}

#[test]
fn an_assignment_that_the_sheet_refuses_is_logged_without_its_numbers() {
    let mut play = three(OPENING);
    assert!(!play.refusal("assign Gregor t3=99").reason.contains("85"));
    assert_eq!(play.last(), "8 “Assign influence” is tried for Gregor, whose sheet does not allow it.");
}

#[test]
fn narration_that_was_undone_with_a_move_is_redone_in_its_place() {
    let mut play = three(&format!("{OPENING}move t3 Tortosa\nsay Hush\nundo\nundo\nsheet Inga\nredo\nredo"));
    let numbers: Vec<u32> = play.campaign.history().entries(Players).map(|entry| entry.number).collect();
    assert_eq!(numbers, Vec::from_iter(1..=12));
    assert_eq!(play.has("hunt.auction.backing=0").log(Players)[8], "9 Hush");
}
