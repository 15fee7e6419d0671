//! Journals with lines that cannot be read.

use std::fs;

use proptest::prelude::*;

use super::Folder;
use crate::engine::audience::Audience::Gm;
use crate::host::{Actor, Host};
use crate::store::{CAMPAIGN, JOURNAL, checkpoints, recovery};
use crate::tests::player::seeded;

/// Revisions 6 to 10 are entries 6 to 10, and stand on lines 7 to 11.
fn played() -> Folder {
    let folder = Folder::played();
    folder.then("adjust Arain virtue=+10\nsay Seven.\nadjust Arain virtue=+100\nsay Nine.");
    folder.then("adjust Arain virtue=+1000");
    folder
}

fn spoil(folder: &Folder, revisions: &[usize]) {
    let text = fs::read_to_string(folder.path(JOURNAL)).unwrap();
    let line =
        |(at, line): (usize, &str)| format!("{}\n", if revisions.contains(&at) { &line[..25] } else { line });
    fs::write(folder.path(JOURNAL), text.lines().enumerate().map(line).collect::<String>()).unwrap();
}

/// Arain's virtue after each undo, until he has gone or nothing more can be undone.
fn undone(folder: &Folder, slot: &str) -> Vec<i64> {
    let mut host = Host::open(&folder.saves, slot).unwrap();
    let undo = || {
        host.submit(Actor::Script, &crate::engine::call::Call::named("undo")).ok()?;
        host.campaign().world(Gm).json()["questors"][0]["virtue"].as_i64()
    };
    std::iter::from_fn(undo).collect()
}

#[test]
fn one_bad_line_costs_its_own_entry_and_undo_goes_on_past_it() {
    let folder = played();
    let mut log = folder.log("a");
    spoil(&folder, &[6]);
    let told = recovery::recover(&folder.saves, "a").unwrap();
    for words in ["Line 7 of journal.ron", "after entry 5", "Entry 6 is missing", "The sheets are whole"] {
        assert!(told.contains(words), "{told}");
    }
    log.remove(5);
    assert_eq!((folder.log("a"), folder.virtue("a")), (log, 1113.into()));
    assert_eq!(undone(&folder, "a"), [113, 113, 13, 13, 3, 0, 0, 0, 0]);
}

#[test]
fn a_restored_checkpoint_keeps_every_readable_entry_and_names_the_rest() {
    let folder = played();
    let log = folder.log("a");
    spoil(&folder, &[7, 10]);
    let restored = checkpoints::restore(&folder.saves, "a", 9).unwrap();
    assert_eq!(folder.log(&restored.name), [&log[..6], &log[7..9]].concat());
    assert_eq!(folder.virtue(&restored.name), 113);
    assert!(
        restored.losses.len() == 1 && restored.losses[0].contains("Entry 7 is missing"),
        "{:?}",
        restored.losses
    );
}

#[test]
fn without_a_later_state_the_sheets_take_what_still_fits_and_that_is_said() {
    let folder = played();
    folder.then("award Jervais");
    spoil(&folder, &[10]);
    fs::remove_dir_all(folder.path("checkpoints"))
        .and_then(|()| fs::write(folder.path(CAMPAIGN), "?"))
        .unwrap();
    let told = recovery::recover(&folder.saves, "a").unwrap();
    assert!(told.contains("Entry 10 is missing") && told.contains("The sheets lack"), "{told}");
    let json = folder.saves.read("a").unwrap().1.world(Gm).json();
    assert_eq!((folder.virtue("a"), &json["questors"][1]["np"]), (113.into(), &1.into()));
}

#[test]
fn a_lost_undo_stays_undone() {
    let folder = Folder::played();
    folder.then("say Wrong.\nundo\nsay Right.");
    spoil(&folder, &[7]);
    recovery::recover(&folder.saves, "a").unwrap();
    assert_eq!(folder.log("a")[5..], ["Right."]);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_bad_lines_cost_only_their_own_entries(bad in prop::collection::vec(0..=10usize, 1..5)) {
        let folder = played();
        let log = folder.log("a");
        spoil(&folder, &bad);
        recovery::recover(&folder.saves, "a").unwrap();
        let readable: Vec<String> = (1..).zip(log).filter(|(at, _)| !bad.contains(at)).map(|(_, text)| text).collect();
        prop_assert_eq!((folder.log("a"), folder.virtue("a")), (readable, 1113.into()));
        prop_assert_eq!(folder.saves.slots().unwrap().len(), 1);
        prop_assert_eq!(recovery::recover(&folder.saves, "a").unwrap(), "a is not damaged.");
    }
}
