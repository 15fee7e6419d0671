//! The players' screen follows the dashboard wherever it goes, or says that it cannot.

use std::fs;

use super::{Input, SLOT, Screen, Watcher, frame, laptop, text};
use crate::store::JOURNAL;
use crate::store::feed::STATUS;

fn look(watcher: &mut Watcher) -> String {
    watcher.handle(Input::Refresh);
    text(&frame(watcher, (80, 24)))
}

#[track_caller]
fn shows_live(watcher: &mut Watcher, words: &str) {
    let screen = look(watcher);
    assert!(
        screen.contains(words) && !screen.contains("NOT LIVE") && !screen.contains("no dashboard"),
        "{screen}"
    );
}

#[test]
fn it_follows_a_rename_a_restored_checkpoint_and_another_saves_folder() {
    let mut laptop = laptop("say First.").restart();
    let mut watcher = laptop.press("nSecond.<Enter>").watcher();
    laptop.press("Qr<^u>Spring<Enter><Enter>nRenamed.<Enter>");
    shows_live(&mut watcher, "Renamed.");
    shows_live(&mut watcher, "Spring");
    laptop.input(Input::Refresh).press("<^g>:checkpoints<Enter><Enter>nRestored.<Enter>");
    shows_live(&mut watcher, "Restored.");
    assert!(!look(&mut watcher).contains("Renamed."));
    let stick = laptop.folder.temporary.path().join("stick");
    laptop.press(&format!(":save elsewhere<Enter>{}<Enter>nElsewhere.<Enter>", stick.display()));
    shows_live(&mut watcher, "Elsewhere.");
}

#[test]
fn roll_now_ends_with_the_dashboard_however_that_ends() {
    for killed in [false, true] {
        let mut laptop = laptop("");
        let mut watcher = laptop.press("t12").watcher();
        shows_live(&mut watcher, "ROLL 3 DICE");
        if !killed {
            laptop.press("<^c>");
        }
        drop(laptop.app);
        let screen = look(&mut watcher);
        assert!(
            !screen.contains("ROLL 3 DICE")
                && screen.contains(if killed { "NOT LIVE" } else { "no dashboard" }),
            "{screen}"
        );
    }
}

#[test]
fn it_owns_up_while_the_dashboard_cannot_write_and_recovers_with_it() {
    for file in [STATUS, JOURNAL] {
        let mut laptop = laptop("");
        let mut watcher = laptop.press("1").watcher();
        let blocked = laptop.folder.saves.find(SLOT).unwrap().1.join(file);
        fs::remove_file(&blocked).and_then(|()| fs::create_dir(&blocked)).unwrap();
        laptop.press("nSnow.<Enter>t12");
        assert!(look(&mut watcher).contains("NOT LIVE"), "{file}");
        fs::remove_dir(&blocked).unwrap();
        laptop.input(Input::Refresh).frame();
        shows_live(&mut watcher, "ROLL 3 DICE");
        shows_live(&mut watcher, "Snow.");
    }
}
