//! Saves from before the state gained a field.

use std::fs;

use super::{Folder, run};
use crate::engine::audience::Audience::Gm;
use crate::engine::line::Line;
use crate::engine::patch::{self, Patch};
use crate::engine::record::Record;
use crate::host::Host;
use crate::store::{CAMPAIGN, JOURNAL, checkpoints, recovery};

/// The two files without what format 2 added to them.
pub fn as_format_one(state: &str, journal: &str) -> [Vec<u8>; 2] {
    let state = format!("{})\n", &state[..state.find("  trail:").unwrap()]).replace("format: 2", "format: 1");
    let bare = |line: &str| {
        format!("{})\n", line.split(",follows:").next().unwrap().split(",mark:").next().unwrap())
    };
    [state.into_bytes(), journal.lines().map(bare).collect::<String>().into_bytes()]
}

/// A slot as a version would have written it whose pages had no `twist`, in format 1 or 2.
fn older(format: u32) -> Folder {
    let folder = Folder::new();
    let campaign = folder.play("a", "place Weir\nplace Mill\nsay Snow.").campaign().clone();
    let (mut tree, mut written, mut journal, mut follows) =
        (Default::default(), Default::default(), String::new(), 0);
    for revision in 0..=campaign.revision() {
        let record = campaign.history().record(revision);
        patch::apply(&mut tree, &record.changes).unwrap();
        let mut lacking: serde_json::Value = tree.clone();
        let pages = lacking["secrets"]["notebook"]["hidden"].as_object_mut().unwrap();
        pages.values_mut().for_each(|page| _ = page.as_object_mut().unwrap().remove("twist"));
        let changes = if revision == 0 { Patch::whole(&lacking) } else { patch::diff(&written, &lacking) };
        let line =
            Line::new(Record { changes, checksum: patch::checksum(&lacking), follows, mark: 0, ..record });
        journal += &format!("{}\n", line.text);
        (written, follows) = (lacking, line.mark());
    }
    let state = fs::read_to_string(folder.path(CAMPAIGN)).unwrap().replace("            twist: false,\n", "");
    let state = format!("{}  trail: \"{follows:x}\",\n)\n", &state[..state.find("  trail:").unwrap()]);
    let files = if format == 1 { as_format_one(&state, &journal) } else { [state.into(), journal.into()] };
    [CAMPAIGN, JOURNAL]
        .iter()
        .zip(files)
        .for_each(|(file, bytes)| fs::write(folder.path(file), bytes).unwrap());
    fs::remove_dir_all(folder.path("checkpoints")).unwrap();
    folder
}

#[test]
fn a_save_that_lacks_a_field_is_upgraded_once_and_survives_a_crash_and_an_undo_to_its_beginning() {
    for format in [1, 2] {
        let folder = older(format);
        let [old, _] = folder.bytes();
        folder.then("disclose Weir\nforget Mill");
        let kept = checkpoints::list(&folder.path("")).unwrap();
        assert_eq!(fs::read(&kept.last().unwrap().path).unwrap(), old);
        let log = folder.log("a");
        for state in [&old[..], b"?"] {
            fs::write(folder.path(CAMPAIGN), state).unwrap();
            let told = recovery::recover(&folder.saves, "a").unwrap();
            assert!(told.contains("not damaged") || told.contains("nothing lost"), "{told}");
            assert_eq!(folder.log("a"), log);
        }
        let mut host = Host::open(&folder.saves, "a").unwrap();
        let present = host.campaign().tree().clone();
        run(&mut host, &"undo\n".repeat(5));
        assert!(host.campaign().world(Gm).notebook().hidden.is_empty() && folder.log("a").is_empty());
        run(&mut host, &format!("{}amend S1 text=Mossy\nundo", "redo\n".repeat(5)));
        assert_eq!(*host.campaign().tree(), present);
        assert_eq!(fs::read_to_string(folder.path(JOURNAL)).unwrap().matches("Upgrade(2)").count(), 1);
    }
}

#[test]
fn two_laptops_upgrade_one_save_alike() {
    let (first, second) = (older(1), Folder::played());
    [CAMPAIGN, JOURNAL].iter().for_each(|file| _ = fs::copy(first.path(file), second.path(file)).unwrap());
    [&first, &second].iter().for_each(|folder| folder.then(""));
    assert_eq!(first.bytes(), second.bytes());
}

/// The pack was written by 0.1.0. After entry 2 it has a weakness that paid no point, and a prepared trial that
/// copied its foe's numbers. Neither command would do that today.
#[test]
fn a_correction_keeps_what_an_earlier_versions_defaults_did() {
    let (folder, files) =
        (Folder::new(), std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files/1"));
    let name = crate::store::pack::unpack(&folder.saves, &files.join("defaults.seneschal"), None).unwrap();
    let mut host = Host::open(&folder.saves, &name).unwrap();
    let secrets = host.campaign().tree()["secrets"].clone();
    for virtue in [2, 5] {
        run(&mut host, &format!("amend 2 virtue=+{virtue}"));
        let mut play = crate::tests::play::Play { campaign: host.campaign().clone() };
        // Two of her virtue are from leftover points.
        play.has(&format!("Ann.virtue={} Ann.np=0", 2 + virtue));
        assert_eq!(host.campaign().tree()["secrets"], secrets);
    }
}
