//! What players can see, on the dashboard and on their own screen.

use proptest::prelude::*;

use super::{Input, Screen, frame, laptop, laptop_for, text};
use crate::tests::player::seeded;

const SECRETS: [&str; 9] = [
    "<^g>2NThe butler did it.<Enter><^g>",
    "<^g>NHalf a thought<^g>",
    ":secret Typed in the open.<Enter>",
    "<^g>:character Mordred talent=5 skill=3<Enter><^g>",
    "<^g>:answer Arain mystery=1 text=Morgause<Enter>/morg<^g>",
    "<^g>:relic Horn wisdom=3 appears=0<Enter><^g>",
    "<^g>:prepare trial Ambush difficulty=5<Enter>B<^g>",
    "<^g>:secret-roll 3d6<Enter><^g>",
    "<^g>:clue Ring about=1<Enter>:nonsense Mordred<Enter><^g>",
];

const PLAY: [&str; 26] = [
    "t12<Enter>",
    "t1,2<Enter>3",
    "<Esc>",
    "u",
    "U",
    "p1<Enter>",
    "nSnow.<Enter>",
    "1",
    "z",
    "B",
    " ",
    "?",
    ":<Up>",
    ":trial Arain wits foe=<Tab>",
    ":give <Tab>",
    ":load <Tab>",
    "/butler",
    "a<Up>",
    ":amend S1<Enter>",
    "m1",
    "L",
    "x",
    "O",
    ":evening open<Enter>:scene Ford<Enter>:evening close<Enter>:evening open<Enter>",
    ":absent Jervais<Enter>:scene Moor<Enter>:absent none<Enter>",
    "cYsolde<Enter>",
];

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn campaigns_that_differ_only_in_secrets_draw_the_same_frames(steps in prop::collection::vec((0..SECRETS.len(), 0..PLAY.len()), 12), is_wide: bool) {
        let (mut plain, mut scheming) = (laptop(""), laptop(""));
        if is_wide {
            (plain.size, scheming.size) = ((160, 40), (160, 40));
        }
        for (secret, play) in steps {
            for laptop in [&mut plain, &mut scheming] {
                laptop.press("<Esc><Esc><^g><Esc><Esc><^g>");
            }
            scheming.press(SECRETS[secret]);
            plain.press(PLAY[play]);
            scheming.press(PLAY[play]);
            prop_assert!(plain.frame() == scheming.frame(), "{}\n{}", plain.screen(), scheming.screen());
            prop_assert_eq!(plain.television(), scheming.television());
        }
    }
}

#[test]
fn the_dashboard_opens_veiled_and_masks_a_secret_line() {
    let mut laptop = laptop("secret The butler.");
    laptop.hides("butler").press(":secret The cook").hides("cook").press("<Enter>").hides("cook");
    laptop
        .press("NOld Wat")
        .hides("Wat")
        .press("<Enter>")
        .hides("Wat")
        .press("ROld horn")
        .shows("veil lifted")
        .has("table.evenings=0");
    laptop.press("<^g>").shows("Holder").press("<Esc>").shows("butler").shows("cook").shows("Old Wat");
    laptop.restart().hides("butler");
}

#[test]
fn a_page_is_hidden_until_it_is_disclosed_and_its_secret_for_good() {
    let mut laptop = laptop("");
    laptop
        .press("<^g>Bhandout<Enter>A letter<Enter>Come alone.<Enter>It is forged.<^s><^g>B")
        .hides("letter");
    laptop.press("<Esc><^g>B<Enter><Enter><Enter><^g>").hides("letter");
    laptop.press("<^g>B<Enter>disc<Enter><^g>").shows("is shown A letter").press("B").hides("forged");
    assert!(laptop.television().contains("Come alone.") && !laptop.television().contains("forged"));
}

#[test]
fn both_screens_the_log_and_the_reloaded_save_agree() {
    let mut laptop = laptop("");
    let mut watcher = laptop.watcher();
    let mut television = || {
        watcher.handle(Input::Refresh);
        text(&frame(&mut watcher, (80, 24)))
    };
    laptop.press("t13");
    assert!(television().contains("ROLL 6 DICE, NEED 2 OF 5+") && television().contains("Arain · Warfare"));
    let saved = laptop.press("<Enter>").saved();
    let entry =
        saved.campaign.history().entries(crate::engine::audience::Audience::Players).next_back().unwrap();
    let outcome = entry.roll.as_ref().unwrap().outcome.to_uppercase();
    laptop.shows(&outcome);
    assert!(television().contains(&outcome), "{}", television());
    laptop.press("u");
    assert!(!television().contains(&outcome));
}

#[test]
fn the_gm_spotlights_hides_the_odds_and_blanks_the_players_screen() {
    let mut laptop = laptop("say Snow.");
    assert!(laptop.press("t12").television().contains("50%"));
    assert!(!laptop.press("<Esc>%t").television().contains("50%"));
    assert!(laptop.press("<Esc>L2<Enter>").television().contains("Who sent the ring?"));
    assert_eq!(laptop.press(".").television().split_whitespace().collect::<Vec<_>>(), ["Winter"]);
}

#[test]
fn with_thirty_questors_the_active_one_stays_in_sight() {
    let mut laptop =
        laptop(&(4..=30).map(|n| format!("questor Knight{n} role=support\n")).collect::<String>());
    laptop.press("<Left><Left><End>").shows("›30 Knight30").press("t").press("<Left>").shows("30•Knight30");
    laptop.press("<Enter>1");
    assert!(laptop.television().contains("30 Knight30"), "{}", laptop.television());
}

#[test]
fn a_form_closed_behind_the_veil_stays_closed() {
    laptop("")
        .press("t12<^g>")
        .shows("Enter roll")
        .press("<Esc><^g>")
        .hides("Enter roll")
        .press("t")
        .shows("draft");
}

#[test]
fn a_masked_note_shows_that_keys_arrive_and_does_not_come_back_in_sight() {
    let mut laptop = laptop("");
    laptop.press("NWat").shows("•••").hides("Wat");
    let mut laptop = laptop.restart();
    laptop.hides("Secret note").hides("unfinished").press("N<Enter><^g>").shows("Wat");
}

#[test]
fn the_players_screen_keeps_earlier_outcomes_and_fits_its_dice_to_the_room() {
    let mut laptop = laptop("roll 2d6 dice=3,4\ntrial Arain warfare dice=1,2,3,4,6,8");
    let television = laptop.television();
    assert!(television.contains("║  █▀█  ║") && !television.contains("║    ██████"), "{television}");
    laptop.size = (160, 48);
    let television = laptop.television();
    assert!(television.contains("total 7") && television.contains("║    ██████"), "{television}");
}

#[test]
fn a_hidden_foe_is_rolled_at_his_own_rating_and_keeps_his_points_to_himself() {
    let script = "hero Ann ability=\"Sword 17\"\ncharacter Troll rating=12W hp=3";
    let logs = ["", "<^g>"].map(|veil| {
        let mut laptop = laptop_for("heroquest", script);
        laptop.press(veil).press("t11fTroll<Enter><Enter>5 15<Enter>");
        assert!(!laptop.television().contains("Troll: "), "{}", laptop.television());
        assert_eq!(laptop.screen().contains("Troll may be hurt"), !veil.is_empty(), "{}", laptop.screen());
        laptop.saved().last()
    });
    assert!(logs[0] == logs[1] && logs[0].contains("Troll (12W)"), "{logs:?}");
}

#[test]
fn a_hidden_foes_dice_are_filled_in_when_the_table_is_about_to_roll_them() {
    let mut laptop = laptop("character Mordred talent=5 skill=3");
    laptop.press("t13fMordred<Enter>").hides("5 dice").press("<Enter>").shows("5 dice");
    laptop.press("<^s>").saved().told("against Mordred");
}

#[test]
fn a_hand_edit_of_a_secret_is_told_only_behind_the_veil() {
    let mut laptop = laptop("place Weir text=Mossy");
    let path = laptop.press("Q").folder.saves.find(super::SLOT).unwrap().1.join(crate::store::CAMPAIGN);
    std::fs::write(&path, std::fs::read_to_string(&path).unwrap().replace("Mossy", "Dry")).unwrap();
    laptop.press("<Enter>").hides("edit").press("<^g>").shows("The edit is kept");
}

#[test]
fn a_secret_that_went_along_with_an_undo_is_told_only_behind_the_veil() {
    let mut laptop = laptop("mystery Hrofnar \"Whose horn?\" level=3\nanswer Hrofnar text=Roland");
    laptop.press("u").shows("Undid entry 4").hides("Roland").press("<^g>").shows("went entry S1");
}
