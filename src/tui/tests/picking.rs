use super::{Folder, Laptop, SLOT, Start, laptop};
use crate::store::CAMPAIGN;

#[test]
fn slots_show_their_game_and_party_and_can_be_copied_renamed_and_deleted() {
    let mut laptop = laptop("");
    laptop.press("Q").shows("Trials of the Grail · Arain, Jervais and Hrofnar");
    laptop
        .press("c<^u>Spring<Enter>r<^u>Winter<Enter>")
        .shows("already")
        .press("<^u>Summer<Enter>d")
        .shows("Deleted Summer");
    assert_eq!(laptop.folder.saves.list().unwrap().len(), 1);
    laptop
        .press("u")
        .shows("Summer is back")
        .press("dD")
        .shows("Deleted campaigns")
        .press("<Enter><Enter>")
        .shows("Summer")
        .shows("Arain · lead");
}

#[test]
fn the_sample_opens_in_mid_quest() {
    Laptop::new(Folder::new(), Start::Picker)
        .shows("no campaigns yet")
        .press("s<Enter>")
        .shows("The Wounded Year · evening 2")
        .shows("Elowen");
}

#[test]
fn a_damaged_slot_is_offered_recovery_without_quoting_the_file() {
    let mut laptop = laptop("award Arain");
    let path = laptop.press("Q").folder.saves.find(SLOT).unwrap().1.join(CAMPAIGN);
    std::fs::write(path, "(format: the_butler_did_it").unwrap();
    laptop
        .press("<Enter>")
        .shows("campaign.ron is damaged")
        .shows("line 1")
        .hides("butler")
        .press("R")
        .shows("Recovered")
        .press("<Enter>")
        .has("Arain.np=1");
}

#[test]
fn a_checkpoint_opens_as_a_copy() {
    let mut laptop = laptop("award Arain").restart();
    laptop.press("p1<Enter><^g>:checkpoints<Enter><Enter>").shows("Winter at checkpoint").has("Arain.np=2");
}
