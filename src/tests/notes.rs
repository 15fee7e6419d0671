//! A folder of notes: what is read from it, and what play takes from it. The notes are invented.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

use super::play::PARTY;
use super::store::{Folder, run};
use crate::engine::audience::Audience::{self, Gm, Players};
use crate::engine::call::Call;
use crate::engine::record::Event;
use crate::export::{self, Format};
use crate::host::{Actor, Host, Used};
use crate::notes::{self, Index, NOTE_LIMIT};

pub const HESPER: &str = "---
aliases: [The Eel Wife]
tags: [npc]
talent: 4
skill: 2
motive: She drowned the last reeve
---
# Hesper Quill

Suspects the party of poaching.

## For the players

Keeps the **weir** below [[Marrow Abbey|the abbey]]. %% She dies on the third evening. %%

> [!secret]- For the GM
> She is the abbot's sister.

| Ware | Price |
|---|---|
| Eel pie | 2d |

## Secrets

The key is in the smokehouse.
";

pub const WEIR: &str = "> [!read-aloud]
> Brown water folds over the stakes.

[[Hesper Quill|The Eel Wife]] watches from the bank.

```seneschal
trial aptitude=survival difficulty=3 goal=\"Walk the stakes\"
undo
```
";

pub const VAULT: [(&str, &str); 3] = [
    ("People/Hesper Quill.md", HESPER),
    ("Places/The Weir.md", WEIR),
    (
        "Places/Marrow Abbey.md",
        "The monks have not aged.\n\nThe gate is shut. See [[The Weir]] and [[Nowhere]].",
    ),
];

/// Writes files into a folder beside the saves, and gives that folder.
pub fn write(folder: &Folder, files: &[(&str, impl AsRef<[u8]>)]) -> PathBuf {
    let root = folder.temporary.path().join("vault");
    for (path, text) in files {
        fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
        fs::write(root.join(path), text).unwrap();
    }
    root
}

fn linked(game: &str, script: &str, files: &[(&str, &str)]) -> (Folder, Host) {
    let folder = Folder::new();
    let mut host = folder.play_game(game, "a", script);
    host.link_notes(&write(&folder, files)).unwrap();
    (folder, host)
}

fn read(root: &Path) -> Arc<Index> {
    notes::Folder::new(root.to_owned()).read()
}

fn index(files: &[(&str, impl AsRef<[u8]>)]) -> Arc<Index> {
    read(&write(&Folder::new(), files))
}

fn log(host: &Host) -> String {
    host.campaign().history().entries(Players).map(|entry| format!("{entry}\n")).collect()
}

fn refusal(host: &mut Host, line: &str, audience: Audience) -> String {
    let (call, revision) = (host.parse(line, audience).unwrap().unwrap(), host.campaign().revision());
    let refusal = host.submit(Actor::Gm(audience), &call).unwrap_err();
    assert_eq!(host.campaign().revision(), revision);
    refusal.reason
}

/// Runs the line, and gives the call that the journal has for it.
fn recorded(host: &mut Host, line: &str) -> Call {
    run(host, line);
    match host.campaign().history().record(host.campaign().revision()).event {
        Event::Act(act) => act.call,
        other => panic!("{other:?}"),
    }
}

#[test]
fn disclosing_a_note_by_any_of_its_names_shows_its_marked_parts_alone() {
    for name in ["Hesper Quill", "the eel wife", "People/Hesper Quill.md"] {
        let (_folder, mut host) = linked("trials", "", &VAULT);
        run(&mut host, &format!("disclose \"{name}\""));
        let everything = format!("{}{}", log(&host), host.campaign().world(Players).tree());
        for shown in ["Hesper Quill", "below the abbey", "Eel pie"] {
            assert!(everything.contains(shown), "{shown}: {everything}");
        }
        for kept in ["Marrow", "drowned", "poaching", "third evening", "sister", "smokehouse", "Wife"] {
            assert!(!everything.contains(kept), "{kept}: {everything}");
        }
    }
}

#[test]
fn a_note_is_disclosed_and_loaded_in_every_game_and_is_then_marked_as_used() {
    for game in crate::games::all() {
        let (_folder, mut host) = linked(game.about().id, "", &VAULT);
        run(&mut host, "load \"The Weir\"\ndisclose \"Hesper Quill\"");
        assert_eq!(host.campaign().world(Players).table().scene.as_deref(), Some("The Weir"));
        assert!(log(&host).contains("Brown water") && !log(&host).contains("watches"));
        let (index, used) = (host.notes(Gm).unwrap(), Used::of(host.campaign()));
        let marks: Vec<bool> = index.notes.iter().map(|note| used.has_note(&index, note)).collect();
        assert_eq!(marks, [true, false, true]);
    }
}

#[test]
fn of_two_notes_with_one_name_only_the_one_that_was_shown_is_used() {
    let files = [("Inn/Cellar.md", "# Read aloud\nCasks."), ("Mill/Cellar.md", "# Read aloud\nSacks.")];
    let (_folder, mut host) = linked("trials", "", &files);
    run(&mut host, "load Mill/Cellar");
    let (index, used) = (host.notes(Gm).unwrap(), Used::of(host.campaign()));
    let marked = index.notes.iter().filter(|note| used.has_note(&index, note));
    assert_eq!(marked.map(|note| note.path()).collect::<Vec<_>>(), ["Mill/Cellar.md"]);
}

#[test]
fn a_script_is_refused_an_unmarked_unknown_or_doubtful_note() {
    let files = [VAULT[2], ("Inn/Cellar.md", "---\npublic: true\n---\nCasks."), ("Mill/Cellar.md", "Sacks.")];
    let (_folder, mut host) = linked("trials", "", &files);
    assert!(
        refusal(&mut host, "disclose \"Marrow Abbey\"", Gm).contains("Nothing in Marrow Abbey is marked")
    );
    assert!(refusal(&mut host, "disclose \"Marow Abbey\"", Gm).contains("Did you mean Marrow Abbey?"));
    assert!(refusal(&mut host, "load Cellar", Gm).contains("\"Inn/Cellar\" or \"Mill/Cellar\""));
    for line in ["disclose \"Marrow Abbey\"", "disclose Nothing", "load Cellar"] {
        assert_eq!(refusal(&mut host, line, Players), "That needs the veil lifted (Ctrl+G).");
    }
    run(&mut host, "disclose inn/cellar");
    assert!(log(&host).contains("Casks."));
}

#[test]
fn a_page_of_the_same_name_comes_before_a_note() {
    let (_folder, mut host) = linked("trials", "prepare scene \"The Weir\" text=Mist", &VAULT);
    run(&mut host, "load \"The Weir\"");
    assert!(log(&host).contains("Mist") && !log(&host).contains("Brown"));
}

#[test]
fn a_foe_has_its_notes_present_numbers_and_the_past_keeps_its_own() {
    let (folder, mut host) = linked("trials", PARTY, &VAULT);
    let numbers = |call: Call| [call.all("foe-talent"), call.all("foe-skill")].concat();
    let trial = "trial Arain manner foe=\"Hesper Quill\"";
    assert_eq!(numbers(recorded(&mut host, trial)), ["4", "2"]);
    assert!(Used::of(host.campaign()).has("Hesper Quill"));
    write(&folder, &[(VAULT[0].0, HESPER.replace("talent: 4", "talent: 11"))]);
    let before = log(&host);
    run(&mut host, "undo\nredo");
    assert_eq!(log(&host), before);
    assert_eq!(
        numbers(recorded(&mut host, "trial Jervais wits foe=\"The Eel Wife\" foe-skill=0")),
        ["11", "0"]
    );
    write(&folder, &[(VAULT[0].0, HESPER.replace("talent: 4", "talent: lots"))]);
    assert!(refusal(&mut host, trial, Gm).contains("Hesper Quill.md has \"talent: lots\""));
    assert_eq!(
        refusal(&mut host, trial, Players),
        refusal(&mut host, "trial Arain manner foe=Nobody", Players)
    );
}

#[test]
fn a_heroquest_foe_resists_with_its_rating_or_an_ability() {
    let files = [
        ("Reeve.md", "---\nrating: 12W\n---"),
        ("Troll.md", "---\nhp: 2\nability:\n  - Club 18\n  - Thick Hide 2W\n---"),
    ];
    let (_folder, mut host) = linked("heroquest", "hero Ann ability=\"Haggle 17\" force", &files);
    for (words, resistance) in
        [("Reeve", 32), ("Troll", 22), ("Troll foe-ability=club", 18), ("Reeve resistance=6", 6)]
    {
        run(&mut host, &format!("contest Ann Haggle foe={words}"));
        assert_eq!(foes_target(&host), resistance, "{words}");
        run(&mut host, "undo");
    }
    let refused = refusal(&mut host, "contest Ann Haggle foe=Troll foe-ability=Song", Gm);
    assert!(refused.contains("Club") && refused.contains("Thick Hide"), "{refused}");
    run(&mut host, "prepare contest Toll foe=Reeve\nload Toll\ncontest Ann Haggle");
    assert_eq!(foes_target(&host), 32);
}

fn foes_target(host: &Host) -> i64 {
    host.campaign().tree()["game"]["last"]["sides"][1]["target"].as_i64().unwrap()
}

fn troll(club: i32) -> String {
    format!("---\naliases: [Troll, Lurker]\nhp: 2\nability: [Club {club}, Cunning 9]\n---")
}

#[test]
fn a_heroquest_foe_keeps_its_wounds_and_spent_points_while_its_ratings_follow_the_note() {
    let (folder, mut host) =
        linked("heroquest", "hero Ann ability=\"Sword 17\" force", &[("Abbot.md", &troll(18))]);
    let points = |host: &Host| host.campaign().world(Gm).json()["supporting"][0]["hp"].clone();
    run(&mut host, "contest Ann Sword foe=Troll dice=5,19\nbump Troll\nharm Troll hurt bodily");
    assert_eq!(points(&host), 1);
    write(&folder, &[("Abbot.md", troll(16))]);
    run(&mut host, "contest Ann Sword foe=Lurker dice=5,19");
    // Being hurt costs 3.
    assert_eq!((foes_target(&host), points(&host)), (16 - 3, 1.into()));
    let second = host.campaign().history().entries(Players).next_back().unwrap().number;
    run(&mut host, "scored Ann Sword foe=Lurker goal=Pass");
    assert_eq!(points(&host), 1);
    let public = format!("{}{}", host.campaign().world(Players).tree(), log(&host));
    assert!(!public.contains("Abbot") && !public.contains("Cunning"), "{public}");

    // Corrections need no note.
    fs::remove_file(folder.temporary.path().join("vault/Abbot.md")).unwrap();
    run(&mut host, &format!("undo\namend {second} dice=6,19"));
    assert_eq!((foes_target(&host), points(&host)), (16 - 3, 1.into()));
    run(&mut host, &"undo\n".repeat(5));
    assert!(points(&host).is_null());
}

/// The same marked parts and numbers as [`VAULT`], and nothing else the same.
pub const OTHER_VAULT: [(&str, &str); 4] = [
    (
        "Hesper Quill.md",
        "---\nskill: 2\ntalent: 4\n---\n> [!players]\n> Keeps <!-- x --> the **weir** below [the abbey](Crypt.md). ![[Plot]]\n>\n> | Ware | Price |\n> |-|-|\n> | Eel pie | 2d |",
    ),
    (
        "The Weir.md",
        "A trap.\n\n# Read aloud\nBrown [[Plot|water]] folds over the stakes. ^a1\n## GM\nIt is deep.",
    ),
    ("Plot.md", "---\npublic: true\n---\nThe abbot did it."),
    ("More/Crypt.md", "Bones."),
];

#[test]
fn campaigns_whose_folders_differ_only_in_what_was_not_shown_give_players_the_same() {
    let seen = |files: &[(&str, &str)]| {
        let (_folder, mut host) = linked("trials", PARTY, files);
        run(
            &mut host,
            "load \"The Weir\"\ndisclose \"Hesper Quill\"\ntrial Arain manner foe=\"Hesper Quill\"",
        );
        let exported = [Format::Md, Format::Html].map(|format| {
            export::render("a", host.folder(), host.campaign(), Players, None, format).unwrap()
        });
        (log(&host), host.campaign().world(Players).json(), exported)
    };
    assert_eq!(seen(&VAULT), seen(&OTHER_VAULT));
}

#[test]
fn a_note_reads_alike_however_it_was_saved() {
    let utf16: Vec<u8> = format!("\u{feff}{HESPER}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let odd = HESPER
        .replace("talent", "Talent")
        .replace("For the players", "FOR THE PLAYERS")
        .replace("motive: She", "motive: {{ said: \"She");
    let forms = [
        HESPER.into(),
        format!("\u{feff}{}", HESPER.replace('\n', "\r\n")).into_bytes(),
        utf16,
        odd.into_bytes(),
    ];
    let results = forms.map(|bytes| {
        let index = index(&[("Hesper Quill.MD", bytes)]);
        let note = index.called("The Eel Wife")[0];
        let shown = note.document().shown(|_, _| true);
        (note.properties.get("talent").map(str::to_owned), note.tags.clone(), shown)
    });
    assert_eq!(results[0].0.as_deref(), Some("4"));
    assert!(results.iter().all(|result| *result == results[0]), "{results:?}");
}

#[test]
fn a_link_leads_by_name_path_or_alias_to_the_nearest_note() {
    let index = index(&[
        ("Inn/Cellar.md", "[up](../Mill/Loft.md)"),
        ("Inn/Yard.md", "[[cellar]] ![[Loft#Hoist]]"),
        ("Mill/Cellar.md", "[[Garret]]"),
        ("Mill/Loft.md", "---\naliases:\n- Garret\n---\n[[Cellar]]"),
    ]);
    let to = |target: &str, from: &str| index.resolve(target, from).map(|note| note.path());
    assert_eq!(to("cellar", "Inn/Yard.md"), Some("Inn/Cellar.md"));
    assert_eq!(to("Cellar", "Mill/Loft.md"), Some("Mill/Cellar.md"));
    assert_eq!(to("Inn/Cellar", "Mill/Loft.md"), Some("Inn/Cellar.md"));
    assert_eq!(to("../../vault/Inn/Yard.md", "Inn/Cellar.md"), None);
    let from = |path: &str| {
        index.backlinks(index.at(path).unwrap()).iter().map(|note| note.path()).collect::<Vec<_>>()
    };
    assert_eq!(from("Mill/Loft.md"), ["Inn/Cellar.md", "Inn/Yard.md", "Mill/Cellar.md"]);
    assert_eq!(from("Inn/Cellar.md"), ["Inn/Yard.md"]);
}

#[test]
fn the_search_finds_names_aliases_tags_and_text_with_names_first() {
    let index = index(&VAULT);
    let found = |query: &str| index.search(query).iter().map(|note| note.name.as_str()).collect::<Vec<_>>();
    assert_eq!(found("hspr"), ["Hesper Quill"]);
    assert_eq!(found("eel wife"), ["Hesper Quill", "The Weir"]);
    assert_eq!(found("#npc"), ["Hesper Quill"]);
    assert_eq!(found("MÖNKS aged"), ["Marrow Abbey"]);
}

#[cfg(unix)]
#[test]
fn nothing_outside_the_folder_is_read_and_no_link_loops() {
    use std::os::unix::fs::symlink;
    let folder = Folder::new();
    let root = write(
        &folder,
        &[
            ("Own.md", "![](../Far.png) ![[Near.png]]"),
            (".trash/Old.md", ""),
            ("../Far.md", ""),
            ("../Far.png", ""),
        ],
    );
    for (target, name) in [
        ("../Far.md", "Out.md"),
        ("../Far.png", "Near.png"),
        ("..", "Up"),
        (".", "Again"),
        ("Self.md", "Self.md"),
        ("Own.md", "Twin.md"),
    ] {
        symlink(target, root.join(name)).unwrap();
    }
    let index = read(&root);
    assert_eq!(index.notes.iter().map(|note| note.path()).collect::<Vec<_>>(), ["Own.md", "Twin.md"]);
    assert_eq!(index.excerpt(&index.notes[0], &index.notes[0].document(), |_, _| true).picture, None);
}

#[test]
fn only_a_picked_picture_that_is_no_secret_goes_along() {
    let folder = Folder::new();
    let root = write(
        &folder,
        &[
            ("Map.md", "# GM\n![[Key.png]]\n# Rest\n![](Art/Old%20map.PNG)"),
            ("Key.png", ""),
            ("Art/Old map.PNG", ""),
        ],
    );
    let index = read(&root);
    let picture = |all: bool| index.excerpt(&index.notes[0], &index.notes[0].document(), |_, _| all).picture;
    assert!(picture(true).unwrap().ends_with("Art/Old map.PNG"));
    assert_eq!(picture(false), None);
}

#[test]
fn a_note_or_a_folder_past_its_limit_is_refused_by_name() {
    let (folder, mut host) =
        linked("trials", "", &[("Long.md", &"a".repeat(NOTE_LIMIT as usize + 1)), VAULT[1]]);
    assert!(refusal(&mut host, "load Long", Gm).contains("Long.md is larger than the limit of 1 MB"));
    run(&mut host, "load weir");
    let large = folder.temporary.path().join("large");
    fs::create_dir(&large).unwrap();
    (0..201)
        .for_each(|n| fs::File::create(large.join(format!("{n}.md"))).unwrap().set_len(NOTE_LIMIT).unwrap());
    assert!(host.link_notes(&large).unwrap_err().to_string().contains("limit of 200 MB"));
    assert_eq!(host.noted_files().len(), 2);
}

#[test]
fn the_link_is_kept_and_a_missing_folder_is_said_once_while_play_goes_on() {
    let (folder, host) = linked("trials", "", &VAULT);
    drop(host);
    assert_eq!(Host::open(&folder.saves, "a").unwrap().notes(Gm).unwrap().notes.len(), 3);
    // On Windows, the folder cannot go until the thread that watched it has ended.
    let remove = || fs::remove_dir_all(folder.temporary.path().join("vault"));
    crate::store::disk::patiently(std::time::Duration::from_secs(60), remove).unwrap();
    let mut host = Host::open(&folder.saves, "a").unwrap();
    run(&mut host, "say Snow.\nplace Mill\ndisclose Mill");
    let notices: Vec<String> = host.take_notices(|_| true).into_iter().map(|notice| notice.text).collect();
    assert_eq!(notices, ["The notes folder is missing. Play goes on without it."]);
    assert!(refusal(&mut host, "load Weir", Gm).contains("vault is missing"));
}

#[test]
fn an_edit_in_another_program_wakes_whoever_watches() {
    let folder = Folder::new();
    let (watched, (wake, woken)) = (notes::Folder::new(write(&folder, &VAULT)), mpsc::channel());
    watched.watch(move || _ = wake.send(()));
    woken.recv().unwrap();
    write(&folder, &[("New/Ferry.md", "Herons.")]);
    while watched.index().search("herons").is_empty() {
        woken.recv().unwrap();
    }
    assert_eq!(watched.index().notes.len(), 4);
}

#[test]
fn front_matter_gives_the_same_numbers_in_any_form_of_yaml() {
    for front in [
        "talent: 4 # dice\nskill: '2'",
        "  talent: 4\n  skill: 2",
        "{\n  \"talent\": 4,\n  \"skill\": 2\n}",
        "gear:\n  skill: 9\n  talent: [8]\nempty:\ntalent: 4\nmade: {{date}} [\nskill:\t2",
        "story: |\n  talent: 9\n\n  More.\nskill: 2\ntalent: 4",
    ] {
        let index =
            index(&[("Foe.md", format!("---\n{front}\n---\n```dataview\nLIST FROM #npc\n```\n#dead"))]);
        let note = &index.notes[0];
        assert_eq!(
            ["talent", "skill"].map(|key| note.properties.get(key)),
            [Some("4"), Some("2")],
            "{front}"
        );
        assert_eq!(note.tags, ["dead"]);
    }
}

#[test]
fn an_amendment_keeps_a_foes_old_numbers_unless_it_names_another_foe() {
    let (folder, mut host) = linked("trials", PARTY, &[VAULT[0], ("Ogre.md", "---\ntalent: 7\n---")]);
    run(&mut host, "trial Arain manner foe=\"Hesper Quill\"");
    write(&folder, &[(VAULT[0].0, HESPER.replace("talent: 4", "talent: 11"))]);
    let dice = |host: &Host| {
        let roll = host.campaign().history().find(Players, "4").unwrap().1.roll.clone();
        roll.unwrap().pools[1].faces.len()
    };
    run(&mut host, "amend 4 goal=Bargain");
    assert_eq!(dice(&host), 4);
    run(&mut host, "amend 4 foe=Ogre refit=4");
    assert_eq!(dice(&host), 7);
}

#[test]
fn a_copy_of_a_slot_is_given_its_notes() {
    let (folder, _host) = linked("trials", "", &VAULT);
    notes::link::pass_on(&folder.saves, "a", &folder.saves.copy("a", "b").unwrap());
    assert_eq!(Host::open(&folder.saves, "b").unwrap().noted_files().len(), 3);
}
