//! Saves of every released format, under `tests/frozen/FORMAT/GAME`. They are never regenerated, and nor
//! are the packs, checkpoints and characters under `tests/files/FORMAT`.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::rig::Rig;

/// Later versions may add keys, but every one that was there keeps its value.
fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, old)| now.get(key).is_some_and(|new| holds(new, old)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(new, old)| holds(new, old))
        }
        _ => now == then,
    }
}

#[test]
fn every_frozen_save_opens_whole_survives_a_crash_and_undoes_to_its_beginning() {
    let folders = |path: &Path| fs::read_dir(path).unwrap().map(|item| item.unwrap().path());
    let saves: Vec<_> = folders(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen"))
        .flat_map(|format| folders(&format))
        .collect();
    assert!(!saves.is_empty());
    for save in saves {
        let (rig, read) = (Rig::new(), |file: &str| fs::read_to_string(save.join(file)).unwrap());
        fs::create_dir(rig.path("a")).unwrap();
        ["campaign.ron", "journal.ron"]
            .iter()
            .for_each(|file| fs::write(rig.path("a").join(file), read(file)).unwrap());
        let then: Value = serde_json::from_str(&read("show.json")).unwrap();
        assert!(holds(&rig.json("a"), &then), "{save:?}");
        assert_eq!(rig.ok(&["log", "a", "--gm"]), read("log.txt"));
        assert!(rig.run("a", b"place Weir\nscene Ford\n").status.success());
        assert!(fs::read_to_string(rig.path("a/campaign.ron")).unwrap().contains("format: 2"));
        let (acted, log) = (rig.json("a"), rig.ok(&["log", "a", "--gm"]));
        // A crash leaves the state behind the journal, and a worse one leaves none.
        fs::write(rig.path("a/campaign.ron"), read("campaign.ron")).unwrap();
        assert_eq!(rig.json("a"), acted);
        fs::write(rig.path("a/campaign.ron"), "").unwrap();
        fs::remove_dir_all(rig.path("a/checkpoints")).unwrap();
        assert!(rig.ok(&["recover", "a"]).contains("with nothing lost"));
        assert_eq!((rig.json("a"), rig.ok(&["log", "a", "--gm"])), (acted.clone(), log));
        let undone =
            String::from_utf8(rig.run("a", "undo\n".repeat(1000).as_bytes()).stdout).unwrap().lines().count();
        // A hunt stays in the log, with a line for each undo.
        let left = rig.ok(&["log", "a", "--gm"]);
        assert!(
            if save.ends_with("jagd") { left.contains("Undid entry 1:") } else { left.trim().is_empty() },
            "{left}"
        );
        assert!(rig.run("a", "redo\n".repeat(undone).as_bytes()).status.success() && rig.json("a") == acted);
    }
}

#[test]
fn format_ones_packs_checkpoints_and_characters_open() {
    let (rig, files) = (Rig::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files/1"));
    let virtue = |slot: &str| rig.json(slot)["questors"][0]["virtue"].as_i64().unwrap();
    rig.ok(&["unpack", files.join("trials.seneschal").to_str().unwrap()]);
    fs::create_dir(rig.path("Old/checkpoints")).unwrap();
    fs::copy(files.join("checkpoint.ron"), rig.path("Old/checkpoints/000003.ron")).unwrap();
    assert_eq!(rig.ok(&["restore", "Old", "3"]), "Made Old at checkpoint 3. Old is unchanged.\n");
    assert_eq!(virtue("Old at checkpoint 3") + 1, virtue("Old"));
    assert_eq!(
        ["Old at checkpoint 3", "Old"].map(|slot| rig.ok(&["log", slot, "--gm"]).lines().count()),
        [3, 5]
    );
    for game in ["trials", "heroquest", "destiny"] {
        let file = files.join(format!("{game}.ron"));
        rig.ok(&["new", game, "--game", game]);
        assert!(
            rig.run(game, format!("import \"{}\" force", file.display()).as_bytes()).status.success(),
            "{game}"
        );
        let name = fs::read_to_string(file).unwrap().split('"').nth(1).unwrap().to_owned();
        assert!(rig.ok(&["show", game]).contains(&name));
    }
}

#[test]
fn an_old_save_is_amended_without_rewording_what_the_correction_leaves_alone() {
    // In Destiny the corrected roll also changes the clock that a later one reports.
    for (game, amendment, changed) in
        [("destiny", "amend 21 dice=6,6\n", 2), ("heroquest", "amend 13 goal=Another\n", 1)]
    {
        let (rig, save) =
            (Rig::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/1").join(game));
        fs::create_dir(rig.path("a")).unwrap();
        for file in ["campaign.ron", "journal.ron"] {
            fs::copy(save.join(file), rig.path("a").join(file)).unwrap();
        }
        let output = rig.run("a", amendment.as_bytes());
        assert!(output.status.success(), "{output:?}");
        let log = rig.ok(&["log", "a", "--gm"]);
        assert_eq!(log.matches("(amended)").count(), changed, "{log}");
    }
}
