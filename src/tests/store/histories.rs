//! Two laptops play on from one save, and their files meet.

use std::fs;

use super::{Folder, run};
use crate::host::Host;
use crate::store::{CAMPAIGN, JOURNAL, checkpoints, recovery};

type Files = [Vec<u8>; 2];

const OURS: &str = "adjust Arain virtue=+10\nsay A2";
const THEIRS: &str = "adjust Arain virtue=+20\nsay B2\nsay B3";

/// A slot that has played on with `ours`, its files before that, and those of another laptop that played `theirs`.
fn diverged(ours: &str, theirs: &str) -> (Folder, Files, Files) {
    let folder = Folder::played();
    let common = folder.bytes();
    folder.then(theirs);
    let other = folder.bytes();
    fs::remove_dir_all(folder.path("checkpoints")).unwrap();
    put(&folder, &common);
    folder.then(ours);
    (folder, common, other)
}

fn put(folder: &Folder, files: &Files) {
    [CAMPAIGN, JOURNAL]
        .iter()
        .zip(files)
        .for_each(|(file, bytes)| fs::write(folder.path(file), bytes).unwrap());
}

/// Each slot's virtue and the log after the five entries that all share, the slot "a" first.
fn slots(folder: &Folder) -> Vec<(u64, Vec<String>)> {
    let one =
        |(name, _): (String, _)| (folder.virtue(&name).as_u64().unwrap(), folder.log(&name)[5..].to_vec());
    folder.saves.slots().unwrap().into_iter().map(one).collect()
}

#[track_caller]
fn assert_both_are_whole(folder: &Folder, told: &str) {
    let ends = |(virtue, log): (u64, Vec<String>)| (virtue, log.len(), log.last().unwrap().clone());
    let found: Vec<_> = slots(folder).into_iter().map(ends).collect();
    assert_eq!(found, [(13, 2, "A2".to_owned()), (23, 3, "B3".to_owned())]);
    let today = crate::store::local(crate::store::now(), "%Y");
    assert!(
        ["“a” was", "“A2”", "“a (other history", "“B3”", &today].iter().all(|words| told.contains(words)),
        "{told}"
    );
    assert_eq!(opened(folder), "");
    assert_eq!(folder.saves.slots().unwrap().len(), 2);
}

fn told(host: &mut Host) -> String {
    run(host, "");
    host.take_notices(|_| true).into_iter().map(|notice| notice.text).collect()
}

fn opened(folder: &Folder) -> String {
    told(&mut Host::open(&folder.saves, "a").unwrap())
}

fn merged(common: &[u8], ours: &[u8], theirs: &[u8], [open, middle, close]: [&str; 3]) -> Vec<u8> {
    let at = common.len();
    [common, open.as_bytes(), &ours[at..], middle.as_bytes(), &theirs[at..], close.as_bytes()].concat()
}

const MARKERS: [&str; 3] = ["<<<<<<< HEAD\n", "||||||| base\n=======\n", ">>>>>>> laptop\n"];

#[test]
fn a_merged_journal_becomes_two_slots_whichever_state_is_beside_it() {
    for (markers, state, recovering) in [
        (MARKERS, 0, true),
        (MARKERS, 2, false),
        (["", "", ""], 1, true),
        (MARKERS, 2, true),
        (["", "", ""], 3, false),
    ] {
        let (folder, common, theirs) = diverged(OURS, THEIRS);
        let ours = folder.bytes();
        let states = [
            ours[0].clone(),
            theirs[0].clone(),
            merged(b"", &ours[0], &theirs[0], MARKERS),
            [&ours[0][..], &theirs[0]].concat(),
        ];
        put(&folder, &[states[state].clone(), merged(&common[1], &ours[1], &theirs[1], markers)]);
        assert_eq!(folder.log("a").last().unwrap(), "A2");
        let told = if recovering { recovery::recover(&folder.saves, "a").unwrap() } else { opened(&folder) };
        assert_both_are_whole(&folder, &told);
    }
}

#[test]
fn a_merged_journal_of_format_one_is_told_apart_by_its_order() {
    let (folder, common, theirs) = diverged(OURS, THEIRS);
    let ours = folder.bytes();
    let journal = String::from_utf8(merged(&common[1], &ours[1], &theirs[1], ["", "", ""])).unwrap();
    put(&folder, &super::upgrades::as_format_one(&String::from_utf8_lossy(&theirs[0]), &journal));
    assert_both_are_whole(&folder, &recovery::recover(&folder.saves, "a").unwrap());
}

#[test]
fn conflict_copies_count_however_they_are_named_and_however_often_they_come() {
    for name in [
        "@ (Sam's conflicted copy 2026-03-01).ron",
        "@.sync-conflict-20260301-ABC.ron",
        "@ 2.ron",
        "@-LAPTOP.ron",
        "@.ron.orig",
    ] {
        let (folder, _, theirs) = diverged(OURS, THEIRS);
        for _ in 0..2 {
            fs::write(folder.path(&name.replace('@', "campaign")), &theirs[0]).unwrap();
            fs::write(folder.path(&name.replace('@', "journal")), &theirs[1]).unwrap();
            assert_both_are_whole(&folder, &opened(&folder));
        }
    }
}

#[test]
fn a_conflict_copy_that_only_goes_on_from_the_slot_is_the_slot() {
    let (folder, _, theirs) = diverged("", THEIRS);
    fs::write(folder.path("journal 2.ron"), &theirs[1]).unwrap();
    opened(&folder);
    assert_eq!((slots(&folder).len(), folder.virtue("a")), (1, 23.into()));
}

#[test]
fn another_history_copied_over_an_open_slot_gets_a_slot_and_tonight_keeps_its_own() {
    for before in [true, false] {
        let (folder, _, theirs) = diverged("adjust Arain virtue=+10", THEIRS);
        let mut host = Host::open(&folder.saves, "a").unwrap();
        run(&mut host, if before { "" } else { "say A2" });
        put(&folder, &theirs);
        run(&mut host, if before { "say A2" } else { "" });
        let told = told(&mut host);
        drop(host);
        assert_both_are_whole(&folder, &told);
    }
}

#[test]
fn tonight_survives_older_files_and_a_folder_that_is_replaced_removed_or_renamed() {
    // Windows lets nobody remove or rename a folder whose lock is open.
    for harm in 0..if cfg!(windows) { 1 } else { 4 } {
        let (folder, common, _) = diverged("", "");
        let mut host = Host::open(&folder.saves, "a").unwrap();
        run(&mut host, OURS);
        match harm {
            0 => put(&folder, &common),
            1 => fs::remove_dir_all(folder.path("")).unwrap(),
            2 => fs::remove_dir_all(folder.path(""))
                .and_then(|()| fs::create_dir(folder.path("")))
                .map(|()| put(&folder, &common))
                .unwrap(),
            _ => fs::rename(folder.path(""), folder.saves.root().join("b")).unwrap(),
        }
        run(&mut host, "");
        assert!(matches!(Host::open(&folder.saves, host.name()), Err(crate::store::StoreError::Busy(_))));
        assert_eq!(
            slots(&folder).iter().map(|(virtue, log)| (*virtue, log.len())).collect::<Vec<_>>(),
            [(13, 2)]
        );
    }
}

#[test]
fn later_play_that_arrives_in_an_idle_slot_is_taken_up_in_either_order() {
    for order in [[0, 1], [1, 0]] {
        let (folder, _, theirs) = diverged("", THEIRS);
        let mut host = Host::open(&folder.saves, "a").unwrap();
        for file in order {
            fs::write(folder.path([CAMPAIGN, JOURNAL][file]), &theirs[file]).unwrap();
            run(&mut host, "");
        }
        run(&mut host, "adjust Arain virtue=+1");
        assert_eq!(
            slots(&folder).iter().map(|(virtue, log)| (*virtue, log.len())).collect::<Vec<_>>(),
            [(24, 4)]
        );
    }
}

#[test]
fn another_laptops_state_is_no_hand_edit_whether_it_is_older_as_old_or_newer() {
    for theirs in ["adjust Arain virtue=+20", "adjust Arain virtue=+20\nsay B2", THEIRS] {
        let (folder, _, theirs) = diverged(OURS, theirs);
        fs::write(folder.path(CAMPAIGN), &theirs[0]).unwrap();
        assert_eq!(folder.virtue("a"), 13);
        assert!(opened(&folder).contains("from entry 6 on"));
        let found = slots(&folder);
        assert_eq!((found[0].0, found[0].1.len(), &found[1..]), (13, 2, &[(23, vec![])][..]));
    }
}

#[test]
fn a_state_of_format_one_from_other_play_of_the_same_length_is_no_hand_edit() {
    let (folder, _, theirs) = diverged(OURS, "award Jervais\nsay B2");
    let journal = fs::read_to_string(folder.path(JOURNAL)).unwrap();
    put(&folder, &super::upgrades::as_format_one(&String::from_utf8_lossy(&theirs[0]), &journal));
    assert!(opened(&folder).contains("other history"));
    assert_eq!((folder.virtue("a"), folder.saves.slots().unwrap().len()), (13.into(), 2));
}

#[test]
fn an_older_state_of_the_same_history_is_only_brought_up_to_date() {
    let (folder, common, _) = diverged(OURS, "");
    fs::write(folder.path(CAMPAIGN), &common[0]).unwrap();
    assert_eq!((opened(&folder), slots(&folder).len(), folder.virtue("a")), (String::new(), 1, 13.into()));
}

#[test]
fn a_hand_edit_after_a_crash_keeps_both_the_edit_and_the_last_action() {
    let (folder, common, _) = diverged(OURS, "");
    fs::write(folder.path(CAMPAIGN), &common[0]).unwrap();
    folder.edit(CAMPAIGN, "\"Pride\"", "\"Envy\"");
    assert!(opened(&folder).contains("The edit is kept"));
    let json = folder.saves.read("a").unwrap().1.world(crate::engine::audience::Audience::Gm).json();
    assert!(folder.virtue("a") == 13 && json.to_string().contains("Envy"));
}

#[test]
fn a_checkpoint_goes_with_its_own_history() {
    let (folder, common, _) = diverged("", "");
    let away = |file: &str| folder.temporary.path().join(file);
    folder.then(THEIRS);
    folder.then("say B4");
    [JOURNAL, "checkpoints"].iter().for_each(|file| fs::rename(folder.path(file), away(file)).unwrap());
    put(&folder, &common);
    folder.then(OURS);
    fs::rename(away(JOURNAL), folder.path("journal 2.ron")).unwrap();
    for file in fs::read_dir(away("checkpoints")).unwrap().flatten() {
        fs::rename(file.path(), folder.path("checkpoints").join(file.file_name())).unwrap();
    }
    opened(&folder);
    let newest = |(_, folder): &(String, std::path::PathBuf)| checkpoints::list(folder).unwrap()[0].revision;
    // Five actions are shared, and each laptop took a checkpoint on closing, after two and four of its own.
    assert_eq!(folder.saves.slots().unwrap().iter().map(newest).collect::<Vec<_>>(), [7, 9]);
}

#[test]
fn play_that_older_files_replace_in_a_closed_slot_gets_a_slot_with_its_whole_log() {
    let (folder, common, _) = diverged(OURS, "");
    folder.then("adjust Arain virtue=+1\nsay A3");
    let log = folder.log("a");
    put(&folder, &common);
    let told = opened(&folder);
    assert!(["lack play", "“a (other history", "“A3”"].iter().all(|words| told.contains(words)), "{told}");
    let other = folder.saves.slots().unwrap().remove(1).0;
    assert_eq!((folder.virtue("a"), folder.virtue(&other), folder.log(&other)), (3.into(), 14.into(), log));
    // A GM who meant to go back deletes it, and is not asked again.
    folder.saves.delete(&other).unwrap();
    assert_eq!((opened(&folder), slots(&folder).len()), (String::new(), 1));
}

#[test]
fn so_does_play_that_a_longer_history_replaces() {
    let (folder, _, theirs) = diverged(OURS, THEIRS);
    put(&folder, &theirs);
    assert!(opened(&folder).contains("“A2”"));
    let found: Vec<_> = slots(&folder).into_iter().map(|(virtue, log)| (virtue, log.len())).collect();
    assert_eq!((found, opened(&folder)), (vec![(23, 3), (13, 2)], String::new()));
}
