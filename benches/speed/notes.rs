//! A folder of 5,000 invented notes (25 MB), against none.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crate::driving::{PROGRAM, Script, compare, timed};
use crate::{TRIAL, copy_slot, median, ms, play, ratio, row};

const NOTES: usize = 5000;
const WORDS: [&str; 12] = [
    "river",
    "abbey",
    "heron",
    "toll",
    "lantern",
    "the",
    "miller's",
    "under",
    "salt",
    "Chrétien",
    "bell",
    "of",
];

fn name(number: usize) -> String {
    format!("{} {} {number}", WORDS[number % 12], WORDS[number / 12 % 12])
}

/// A foe with 5,000 bytes of text and ten links.
fn note(number: usize) -> String {
    let mut text =
        format!("---\naliases: [Other {number}]\ntags: [npc]\ntalent: 4\nskill: 2\n---\n## Read aloud\n");
    for paragraph in 0..10 {
        let words = (0..78).map(|word| WORDS[(number + paragraph * word + word * word / 5) % 12]);
        text += &format!(
            "{} [[{}]].\n\n",
            words.collect::<Vec<_>>().join(" "),
            name((number * 7 + paragraph) % NOTES)
        );
    }
    format!("{text:5000}")
}

pub fn measure(saves: &Path) {
    let vault = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let file = |number: usize| vault.path().join(format!("{}/{}.md", number % 50, name(number)));
    (0..50).for_each(|folder| fs::create_dir(vault.path().join(folder.to_string())).unwrap());
    (0..NOTES).for_each(|number| fs::write(file(number), note(number)).unwrap());
    let slots = ["noted", "unnoted"];
    slots.iter().for_each(|slot| copy_slot(&saves.join("500"), &saves.join(slot)));
    let mut link = Command::new(PROGRAM);
    link.args(["notes", "noted", "--folder"]).arg(vault.path()).env("SENESCHAL_SAVES", saves);
    assert!(link.output().unwrap().status.success());

    let [with, without] = compare(25, |which, _| {
        let mut kept = None;
        timed(|| kept = Some(play(saves, slots[which])))
    });
    ratio("First frame, 5,000 notes against none", &with, &without, 1.2);

    let mut scripts = slots.map(|slot| Script::open(saves, slot));
    let opposed = [
        format!("{TRIAL} foe=\"{}\" force", name(77)),
        format!("{TRIAL} foe=Nobody foe-talent=4 foe-skill=2 force"),
    ];
    let [with, without, noted, typed] = compare(200, |which, _| {
        let time = scripts[which % 2].send(if which < 2 { TRIAL } else { &opposed[which % 2] });
        scripts[which % 2].send("undo");
        time
    });
    ratio("Action to durable save, 5,000 notes against none", &with, &without, 1.2);
    ratio("An opposed trial, a note's numbers against typed ones", &noted, &typed, 1.5);
    drop(scripts);

    let mut screen = play(saves, "noted");
    // The frame that follows the reading of the folder.
    screen.frame();
    std::thread::sleep(Duration::from_secs(3));
    ["\u{7}", "B"].iter().for_each(|key| _ = screen.press(key));
    let typed: Vec<String> = "chretien bell\u{15}zq xj\u{15}#npc\u{15}".chars().map(String::from).collect();
    let searching: [Vec<Duration>; 25] = compare(9, |key, _| screen.press(&typed[key]));
    let slowest = searching.iter().map(|key| median(key)).fold(0.0, f64::max);
    row("Search of 5,000 notes, slowest keystroke", slowest, " ms", 16.0);

    name(77).chars().chain(['\r']).for_each(|key| _ = screen.press(&key.to_string()));
    let [edits] = compare(30, |_, round| {
        let word = ["x", "y", "z"][round % 3].repeat(30);
        std::thread::sleep(Duration::from_millis(100));
        timed(|| {
            fs::write(file(77), format!("{word}\n")).unwrap();
            while !screen.frame().windows(20).any(|drawn| drawn == &word.as_bytes()[..20]) {}
        })
    });
    row("An edit of one of 5,000 notes to its frame, slowest of 30", ms(edits[29]), " ms", 200.0);
}
