//! Copies of the sample campaigns, each of which has dice of its own.

use std::fs;

use serde_json::Value;

use super::{Folder, run};
use crate::engine::audience::Audience::{Gm, Players};
use crate::engine::patch;
use crate::games;
use crate::host::Host;
use crate::store::{CAMPAIGN, recovery};
use crate::tests::play::{Play, party};

fn copy(folder: &Folder, game: &str, seed: Option<u64>) -> Host {
    let name = folder.saves.sample(games::find(game).unwrap().about(), seed).unwrap();
    Host::open(&folder.saves, &name).unwrap()
}

fn generators(tree: &Value) -> [Value; 2] {
    [tree["dice"].clone(), tree["secrets"]["dice"].clone()]
}

#[test]
fn two_copies_roll_differently_unless_they_are_given_one_seed() {
    let folder = Folder::new();
    let rolls = |seed: Option<u64>| {
        let mut host = copy(&folder, "trials", seed);
        ["roll 20d100", "secret-roll 20d100"].map(|line| {
            run(&mut host, line);
            host.campaign().history().last_roll(Gm).unwrap().roll.clone()
        })
    };
    let ([open, secret], [other_open, other_secret]) = (rolls(None), rolls(None));
    assert!(open != other_open && secret != other_secret && open != secret);
    assert_eq!(rolls(Some(7)), rolls(Some(7)));
}

#[test]
fn undo_and_redo_cross_the_whole_sample_and_leave_the_copy_its_dice() {
    for game in games::all() {
        for audience in [Gm, Players] {
            let mut play =
                Play { campaign: copy(&Folder::new(), game.about().id, Some(7)).campaign().clone() };
            let (tree, log) = (play.tree(), play.log(Gm));
            assert_eq!(generators(&tree), generators(&game.fresh(7).tree()));
            let step = |play: &mut Play, line: &str| match audience {
                Gm => drop(play.run(line)),
                Players => drop(play.veiled(line)),
            };
            while play.campaign.history().to_undo(audience).is_some() {
                step(&mut play, "undo");
            }
            // An indelible action stays in the log, and so does everything before it.
            let keeps_log = game.specs().iter().any(|spec| spec.indelible);
            assert_eq!(play.log(Players).is_empty(), !keeps_log);
            assert_eq!(generators(&play.tree()), generators(&tree));
            while play.campaign.history().to_redo(audience).is_some() {
                step(&mut play, "redo");
            }
            assert_eq!(patch::diff(&tree, &play.tree()), Default::default());
            assert!(if keeps_log { play.log(Gm).starts_with(&log) } else { play.log(Gm) == log });
        }
    }
}

#[test]
fn a_correction_replays_the_whole_sample() {
    // No correction replays an indelible action.
    for game in games::all().iter().filter(|game| !game.specs().iter().any(|spec| spec.indelible)) {
        let mut play = Play { campaign: copy(&Folder::new(), game.about().id, Some(7)).campaign().clone() };
        let tree = play.tree();
        // Words alone are corrected without a replay.
        let actions = play.campaign.history().steps().iter().filter(|step| !step.is_words());
        let first = actions.flat_map(|step| step.entries(Gm)).next().unwrap().tag();
        play.run(&format!("strike {first} drop=all"));
        assert_eq!(generators(&play.tree()), generators(&tree));
        assert_eq!(play.run("undo").tree(), tree);
    }
}

#[test]
fn rolls_from_before_the_new_dice_can_be_amended_undone_and_redone() {
    let mut play = party("roll 2d6\nsecret-roll 2d6\namend S1 notation=3d6 refit=S1");
    play.campaign.reseed(7);
    let (tree, log) = (play.tree(), play.log(Gm));
    play.run("undo\nundo\nundo\nredo\nredo\nredo");
    assert_eq!((play.tree(), play.log(Gm)), (tree, log));
    assert!(play.run("amend 4 dice=3,4").log(Gm)[3].contains("total 7"));
}

#[test]
fn a_copy_is_recovered_with_its_dice_from_the_journal_alone() {
    let folder = Folder::new();
    let name = folder.saves.sample(games::find("trials").unwrap().about(), None).unwrap();
    folder.saves.rename(&name, "a").unwrap();
    folder.then("undo\nundo\nredo\nroll 3d6\nsecret-roll 3d6");
    let whole = || (folder.saves.read("a").unwrap().1.tree().clone(), folder.log("a"));
    let before = whole();
    fs::write(folder.path(CAMPAIGN), "?").unwrap();
    fs::remove_dir_all(folder.path("checkpoints")).unwrap();
    recovery::recover(&folder.saves, "a").unwrap();
    assert_eq!(whole(), before);
}
