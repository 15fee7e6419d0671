//! The shipped assets and the manual agree with the program.

use std::collections::BTreeSet;
use std::fs;

use super::store::Folder;
use crate::engine::history::Audience::Gm;
use crate::store::library;
use crate::{games, tui};

fn read(path: &str) -> String {
    fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn the_command_reference_is_current() {
    let game = games::find("trials").unwrap();
    assert!(
        read("docs/commands.md").trim_end() == tui::manual(&game),
        "run: seneschal commands > docs/commands.md"
    );
}

#[test]
fn the_manuals_examples_run() {
    let (manual, folder) = (read("docs/trials.md"), Folder::new());
    let script: String =
        manual.split("```seneschal\n").skip(1).map(|block| block.split("```").next().unwrap()).collect();
    let session = folder.play("a", &script);
    assert_eq!(session.campaign().world(Gm).json()["grail"]["stage"], "won");
}

#[test]
fn the_sample_is_what_its_script_makes() {
    let (folder, about) = (Folder::new(), games::find("trials").unwrap().about());
    let made = folder.play("made", &read("saves/trials/script.txt"));
    let (_, shipped) = folder.saves.read(&folder.saves.sample(about).unwrap()).unwrap();
    let log = |campaign: &crate::engine::campaign::Campaign| {
        campaign.history().entries(Gm).cloned().collect::<Vec<_>>()
    };
    assert!(
        made.campaign().world(Gm).tree() == shipped.world(Gm).tree() && log(made.campaign()) == log(&shipped),
        "see docs/architecture.md"
    );
}

#[test]
fn every_shipped_setting_loads_and_renames_the_aptitudes() {
    let folder = Folder::new();
    let names = library::names(&folder.saves, games::find("trials").unwrap().about(), "settings");
    let labels = |name: &String| {
        let session = folder.play(name, &format!("setting {name}"));
        let fields = session.campaign().world(Gm).fields("questor", &Default::default());
        fields.into_iter().find(|field| field.key == "warfare").unwrap().label
    };
    assert_eq!(names.iter().map(labels).collect::<BTreeSet<_>>().len(), 4);
}

#[test]
fn the_tables_are_long_and_repeat_nothing() {
    let (tables, faults) = library::tables(&Folder::new().saves);
    assert_eq!((tables.len(), faults.len()), (5, 0));
    for table in tables {
        assert!(table.entries.len() >= 60, "{}", table.title);
        assert_eq!(
            table.entries.iter().collect::<BTreeSet<_>>().len(),
            table.entries.len(),
            "{}",
            table.title
        );
    }
}

#[test]
fn a_users_table_is_added_and_a_faulty_one_is_named() {
    let folder = Folder::new();
    let shelf = library::shelf_folder(&folder.saves, "tables");
    fs::create_dir_all(&shelf).unwrap();
    fs::write(shelf.join("weather.ron"), "\u{feff}(title: \"Weather\",\r\n entries: [\"Sleet\"])").unwrap();
    fs::write(shelf.join("inns.ron"), "(title: \"Inns\", entrys: [])").unwrap();
    let (tables, faults) = library::tables(&folder.saves);
    assert_eq!(tables.last().unwrap().entries, ["Sleet"]);
    assert!(
        ["inns.ron", "entrys", "entries"].iter().all(|word| faults[0].to_string().contains(word)),
        "{}",
        faults[0]
    );
}
