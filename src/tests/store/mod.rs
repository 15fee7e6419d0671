//! Slots on a disk: interruptions, damage, hand edits and moving them about.

mod damage;
mod following;
mod histories;
mod samples;
mod upgrades;

use std::fs;
use std::path::PathBuf;

use proptest::prelude::*;
use serde_json::Value;
use tempfile::TempDir;

use super::play::PARTY;
use super::player::seeded;
use crate::engine::audience::Audience::{Gm, Players};
use crate::games;
use crate::host::{Actor, Host};
use crate::store::saves::Saves;
use crate::store::{CAMPAIGN, JOURNAL, StoreError, checkpoints, files, pack, recovery};

pub struct Folder {
    pub temporary: TempDir,
    pub saves: Saves,
}

#[track_caller]
pub fn run(host: &mut Host, script: &str) {
    for line in script.lines() {
        if let Some(call) = host.parse(line, Gm).unwrap() {
            host.submit(Actor::Script, &call)
                .unwrap_or_else(|refusal| panic!("{line}\nwas refused: {refusal}"));
        }
    }
    host.check_files();
    assert!(host.unsaved().is_none());
}

impl Folder {
    pub fn new() -> Self {
        let temporary = TempDir::new().unwrap();
        Self { saves: Saves::new(temporary.path().join("saves")), temporary }
    }

    #[track_caller]
    pub fn play(&self, name: &str, script: &str) -> Host {
        self.play_game("trials", name, script)
    }

    #[track_caller]
    pub fn play_game(&self, game: &str, name: &str, script: &str) -> Host {
        self.play_seeded(game, name, 1, script)
    }

    #[track_caller]
    pub fn play_seeded(&self, game: &str, name: &str, seed: u64, script: &str) -> Host {
        let name = self.saves.create(name, &games::find(game).unwrap(), Some(seed)).unwrap();
        let mut host = Host::open(&self.saves, &name).unwrap();
        run(&mut host, script);
        host
    }

    /// A closed slot "a", in which Arain has 3 virtue.
    fn played() -> Self {
        let folder = Self::new();
        folder.play("a", &format!("{PARTY}\nsay Snow.\nadjust Arain virtue=+3"));
        folder
    }

    fn path(&self, file: &str) -> PathBuf {
        self.saves.root().join("a").join(file)
    }

    fn bytes(&self) -> [Vec<u8>; 2] {
        [CAMPAIGN, JOURNAL].map(|file| fs::read(self.path(file)).unwrap())
    }

    fn edit(&self, file: &str, from: &str, to: &str) {
        let text = fs::read_to_string(self.path(file)).unwrap();
        assert!(text.contains(from), "{text}");
        fs::write(self.path(file), text.replacen(from, to, 1)).unwrap();
    }

    fn then(&self, script: &str) {
        run(&mut Host::open(&self.saves, "a").unwrap(), script);
    }

    fn log(&self, slot: &str) -> Vec<String> {
        let (_, campaign) = self.saves.read(slot).unwrap();
        campaign.history().entries(Gm).map(|entry| entry.text.clone()).collect()
    }

    fn virtue(&self, slot: &str) -> Value {
        self.saves.read(slot).unwrap().1.world(Gm).json()["questors"][0]["virtue"].clone()
    }

    fn fault(&self) -> StoreError {
        let before = self.bytes();
        let fault = Host::open(&self.saves, "a").err().unwrap();
        assert_eq!(self.bytes(), before);
        fault
    }
}

#[test]
fn undo_and_redo_survive_a_restart_and_name_the_action() {
    let folder = Folder::played();
    folder.then("undo");
    assert_eq!(folder.virtue("a"), 0);
    let mut host = Host::open(&folder.saves, "a").unwrap();
    let report = host.submit(Actor::Script, &crate::engine::call::Call::named("redo")).unwrap();
    assert!(
        report.message.starts_with("Redid") && report.message.contains("+3 virtue"),
        "{}",
        report.message
    );
}

#[test]
fn a_save_cut_off_at_any_byte_opens_as_the_old_state_or_the_new() {
    let folder = Folder::played();
    let [old_state, old_journal] = folder.bytes();
    folder.then("adjust Arain virtue=+1");
    let [new_state, new_journal] = folder.bytes();
    for cut in old_journal.len()..=new_journal.len() {
        fs::write(folder.path(CAMPAIGN), &old_state).unwrap();
        fs::write(folder.path(JOURNAL), &new_journal[..cut]).unwrap();
        fs::write(folder.path(".campaign.ron.abc123"), &new_state[..new_state.len() / 2]).unwrap();
        let expected = if cut + 1 >= new_journal.len() { 4 } else { 3 };
        assert_eq!(folder.virtue("a"), expected, "cut at {cut}");
        if cut % 40 == 0 || expected == 4 {
            folder.then("adjust Arain virtue=+10");
            assert_eq!(folder.virtue("a"), expected + 10);
            assert!(!folder.path(".campaign.ron.abc123").exists());
        }
    }
}

#[test]
fn damage_is_located_left_alone_and_recovered_from() {
    for (file, from) in [(CAMPAIGN, "virtue: 3"), (JOURNAL, "Snow.\"")] {
        let folder = Folder::played();
        let text = fs::read_to_string(folder.path(file)).unwrap();
        let line = text[..text.find(from).unwrap()].matches('\n').count() + 1;
        folder.edit(file, from, "virtue: ?");
        let (told, damaged) = (folder.fault().to_string(), fs::read(folder.path(file)).unwrap());
        assert!(told.contains(file) && told.contains(&format!("line {line}, column ")), "{told}");
        recovery::recover(&folder.saves, "a").unwrap();
        assert_eq!(folder.virtue("a"), 3);
        assert_eq!(fs::read(folder.path(&file.replace(".ron", ".damaged.ron"))).unwrap(), damaged);
    }
}

#[test]
fn a_checkpoint_recovers_a_slot_whose_two_files_are_lost() {
    let folder = Folder::played();
    folder.then("say The evening goes on.");
    [CAMPAIGN, JOURNAL].iter().for_each(|file| fs::write(folder.path(file), [0; 64]).unwrap());
    recovery::recover(&folder.saves, "a").unwrap();
    assert_eq!(folder.virtue("a"), 3);
}

#[test]
fn a_restored_checkpoint_is_a_new_slot_and_old_ones_are_pruned() {
    let folder = Folder::played();
    (0..35).for_each(|_| folder.then("adjust Arain virtue=+1"));
    let kept = checkpoints::list(&folder.path("")).unwrap();
    assert_eq!(kept.len(), 30);
    let copy = checkpoints::restore(&folder.saves, "a", kept[5].revision).unwrap().name;
    assert_eq!((folder.virtue(&copy), folder.virtue("a")), (33.into(), 38.into()));
}

#[test]
fn every_evenings_checkpoints_outlast_any_number_of_short_runs() {
    let folder = Folder::played();
    folder.then("evening open\nadjust Arain virtue=+1\nevening close\nadjust Arain virtue=+1");
    folder.then("say Again.\nevening open\nadjust Arain virtue=+1");
    (0..35).for_each(|_| folder.then("adjust Arain virtue=+10"));
    let kept = checkpoints::list(&folder.path("")).unwrap();
    let virtue = |kept: &checkpoints::Checkpoint| {
        folder.virtue(&checkpoints::restore(&folder.saves, "a", kept.revision).unwrap().name)
    };
    // Before the second evening, at the end of the first, and before the first.
    assert_eq!(kept[30..].iter().map(virtue).collect::<Vec<_>>(), [5, 4, 3]);
}

#[test]
fn a_long_break_ends_an_evening_that_nobody_closed() {
    let mut campaign = super::play::fresh("camelot", 1);
    for at in [60, 120, 120 + 7 * 24 * 3600] {
        let said = crate::engine::call::Call::named("say").with_word("text", "Snow.");
        campaign.apply(&said, Gm, crate::engine::dispatch::Moment { at, played: 0, by: None }).unwrap();
    }
    assert_eq!([1, 2].map(|revision| checkpoints::is_lasting(&campaign, revision)), [false, true]);
}

#[test]
fn a_hand_edit_is_a_step_that_undo_names() {
    let folder = Folder::played();
    folder.edit(CAMPAIGN, "virtue: 3", "virtue: 9");
    folder.then("say Later.\nundo");
    assert_eq!(folder.virtue("a"), 9);
    let (_, campaign) = folder.saves.read("a").unwrap();
    assert!(campaign.label(campaign.history().to_undo(Gm).unwrap(), Gm).contains("edit"));
    folder.then("undo\nredo");
    assert_eq!(folder.virtue("a"), 9);
}

#[test]
fn an_edit_made_during_play_is_kept_aside() {
    let folder = Folder::played();
    let mut host = Host::open(&folder.saves, "a").unwrap();
    folder.edit(CAMPAIGN, "virtue: 3", "virtue: 99");
    run(&mut host, "say Later.");
    assert!(fs::read_to_string(folder.path("campaign.edited.ron")).unwrap().contains("virtue: 99"));
}

#[test]
fn an_edit_that_breaks_an_invariant_is_refused_by_name() {
    for (from, to, named) in [
        ("virtue: 3", "virtue: -3", "virtue"),
        ("virtue: 3", "virtu: 3", "virtue"),
        ("absent: []", "absent: [777]", "absent list"),
    ] {
        let folder = Folder::played();
        folder.edit(CAMPAIGN, from, to);
        assert!(folder.fault().to_string().contains(named), "{}", folder.fault());
    }
}

#[test]
fn a_newer_format_is_refused_untouched() {
    let folder = Folder::played();
    folder.edit(CAMPAIGN, "format: 2", "format: 3, novelty: true");
    assert!(matches!(folder.fault(), StoreError::Newer { found: 3, .. }));
    assert!(matches!(recovery::recover(&folder.saves, "a"), Err(StoreError::Newer { .. })));
}

#[test]
fn deep_nesting_and_huge_files_are_refused() {
    let folder = Folder::played();
    fs::write(folder.path(CAMPAIGN), format!("(x: {}", "[".repeat(200_000))).unwrap();
    assert!(matches!(folder.fault(), StoreError::Damaged { .. }));
    fs::File::create(folder.path(CAMPAIGN)).unwrap().set_len(files::STATE + 1).unwrap();
    assert!(folder.saves.read("a").err().unwrap().to_string().contains("512 MB"));
}

#[test]
fn a_state_past_the_limit_opens_and_may_shrink_but_not_grow() {
    let folder = Folder::played();
    folder.then("place Weir text=LONG\nplace Mill");
    folder.edit(CAMPAIGN, "LONG", &"x".repeat(crate::engine::limits::STATE));
    let mut host = Host::open(&folder.saves, "a").unwrap();
    let grow = host.parse("place Ford", Gm).unwrap().unwrap();
    assert!(host.submit(Actor::Script, &grow).unwrap_err().reason.contains("limit of 64 MB"));
    let shrink = host.parse("forget Weir", Gm).unwrap().unwrap();
    assert!(host.submit(Actor::Script, &shrink).is_ok() && host.submit(Actor::Script, &grow).is_ok());
}

#[test]
fn slots_that_differ_in_an_accent_are_two_slots() {
    let folder = Folder::new();
    let made = ["Bär", "Bar"].map(|name| folder.play(name, &format!("say {name}")).name().to_owned());
    assert_eq!(
        (made, folder.log("bär"), folder.log("bar")),
        (["Bär", "Bar"].map(String::from), vec!["Bär".to_owned()], vec!["Bar".to_owned()])
    );
}

#[test]
fn a_second_writer_is_refused_but_a_reader_is_not() {
    let folder = Folder::played();
    let _first = Host::open(&folder.saves, "a").unwrap();
    assert!(matches!(folder.fault(), StoreError::Busy(_)));
    for refused in [folder.saves.delete("a"), folder.saves.rename("a", "b")] {
        assert!(matches!(refused, Err(StoreError::Busy(_))));
    }
    assert_eq!(folder.virtue("a"), 3);
}

#[test]
fn any_name_makes_one_folder_inside_the_saves() {
    let folder = Folder::new();
    let names = [
        "..",
        "../up",
        "/etc/x",
        "a\\b:c",
        "_deleted",
        ".hidden",
        "CON",
        "CONIN$",
        "Con .x",
        "com¹",
        "50% off?",
        "龍の年 🐉",
        "%2e%2e",
    ];
    for name in names {
        assert_eq!(folder.play(name, "").folder().parent(), Some(folder.saves.root()));
    }
    let mut listed: Vec<String> = folder.saves.list().unwrap().into_iter().map(|slot| slot.name).collect();
    listed.sort_by_key(|name| names.iter().position(|given| given == name));
    assert_eq!(listed, names);
    assert_eq!(fs::read_dir(folder.temporary.path()).unwrap().count(), 1);
}

#[test]
fn unpacking_never_overwrites_or_escapes() {
    let (folder, other) = (Folder::played(), Folder::new());
    let (campaign, file) = (folder.saves.read("a").unwrap().1, folder.temporary.path().join("pack"));
    fs::write(&file, pack::pack("../../a", "".as_ref(), &campaign).unwrap()).unwrap();
    let name = pack::unpack(&other.saves, &file, None).unwrap();
    let journal =
        |campaign: &crate::engine::campaign::Campaign| crate::store::journal::text(campaign.history(), 0);
    assert_eq!(journal(&other.saves.read(&name).unwrap().1), journal(&campaign));
    assert_eq!(other.saves.find(&name).unwrap().1.parent(), Some(other.saves.root()));
    assert_ne!(pack::unpack(&other.saves, &file, None).unwrap(), name);
    assert!(
        pack::unpack(&other.saves, &file, Some(&name)).unwrap_err().to_string().contains("already a slot")
    );
}

#[test]
fn a_character_moves_between_campaigns_whole() {
    let folder = Folder::played();
    folder.then(
        "infirmity Arain wits level=1 text=Fever\ntrain Arain manner\nreveal Arain mystery=1 text=Maud\n\
         answer Arain mystery=scar text=\"A boar did it.\"",
    );
    let (campaign, file) = (folder.saves.read("a").unwrap().1, folder.temporary.path().join("arain.ron"));
    let world = campaign.world(Gm);
    fs::write(&file, world.character(world.board().members[0].id).unwrap()).unwrap();
    let host = folder.play("b", &format!("import \"{}\"", file.display()));
    assert_eq!(host.campaign().world(Gm).json()["questors"][0]["mysteries"][1]["answer"], "A boar did it.");
    assert!(!host.campaign().world(Players).json().to_string().contains("boar"));
    assert_eq!(host.campaign().world(Gm).json()["questors"][0], world.json()["questors"][0]);
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_damaged_save_opens_or_is_refused_and_recovered(journal: bool, at: prop::sample::Index, lost in 0..40usize, junk in "[0-9\"(),:\\[\\]a-z\n\0é-]{0,4}") {
        let folder = Folder::played();
        let (path, mut bytes) = (folder.path([CAMPAIGN, JOURNAL][usize::from(journal)]), folder.bytes()[usize::from(journal)].clone());
        let at = at.index(bytes.len());
        bytes.splice(at..(at + lost).min(bytes.len()), junk.bytes());
        fs::write(&path, &bytes).unwrap();
        match folder.saves.read("a") {
            Ok(_) => {}
            Err(StoreError::Newer { .. }) => return Ok(()),
            Err(_) => {
                prop_assert_eq!(fs::read(&path).unwrap(), bytes);
                recovery::recover(&folder.saves, "a").unwrap();
                prop_assert_eq!(folder.virtue("a"), 3);
            }
        }
        let mut host = Host::open(&folder.saves, "a").unwrap();
        while host.submit(Actor::Script, &crate::engine::call::Call::named("undo")).is_ok() {}
        prop_assert!(host.campaign().world(Gm).check().is_ok());
    }
}
