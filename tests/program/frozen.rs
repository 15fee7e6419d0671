//! Saves of every released format, under `tests/frozen/FORMAT/GAME`. They are never regenerated.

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
fn every_frozen_save_opens_whole_and_undoes_to_its_beginning() {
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
        let undone =
            String::from_utf8(rig.run("a", "undo\n".repeat(1000).as_bytes()).stdout).unwrap().lines().count();
        assert_eq!(rig.ok(&["log", "a", "--gm"]).trim(), "");
        assert!(
            rig.run("a", "redo\n".repeat(undone).as_bytes()).status.success() && holds(&rig.json("a"), &then)
        );
    }
}
