//! The shipped assets and the manual agree with the program.

use std::collections::BTreeSet;
use std::fs;

use super::store::Folder;
use crate::engine::audience::Audience::Gm;
use crate::engine::campaign::Campaign;
use crate::store::{library, load};
use crate::{games, tui};

fn read(path: &str) -> String {
    fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Holds a generated file to its text, or with `REMAKE` set writes it.
pub fn is_current(path: &str, text: &str) {
    if std::env::var_os("REMAKE").is_some() {
        fs::write(format!("{}/{path}", env!("CARGO_MANIFEST_DIR")), text).unwrap();
    }
    assert!(read(path) == text, "{path} is stale: run REMAKE=1 cargo test current");
}

#[test]
fn the_command_reference_is_current() {
    for game in games::all() {
        is_current(&format!("docs/{}-commands.md", game.about().id), &(tui::manual(&game) + "\n"));
    }
}

#[test]
fn the_manuals_links_lead_somewhere() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|item| item.unwrap().path())
        .filter(|path| path.is_file());
    for page in pages.chain([root.join("README.md")]) {
        for link in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let target = link.split([')', '#']).next().unwrap();
            assert!(page.parent().unwrap().join(target).exists(), "{page:?} links to {target}");
        }
    }
}

#[test]
fn the_manuals_examples_run() {
    let manuals = games::all().into_iter().map(|game| (game.about().id, game.about().id));
    for (page, game) in manuals.chain([("first-evening", "trials")]) {
        let (manual, folder) = (read(&format!("docs/{page}.md")), Folder::new());
        let script: String =
            manual.split("```seneschal\n").skip(1).map(|block| block.split("```").next().unwrap()).collect();
        assert!(folder.play_game(game, "a", &script).campaign().revision() > 5);
    }
}

#[test]
fn each_sample_is_what_its_script_makes() {
    for about in games::all().iter().map(|game| game.about()) {
        let folder = Folder::new();
        let made = folder.play_game(about.id, "made", &read(&format!("saves/{}/script.txt", about.id)));
        let shipped = load::from_texts(about.sample.state, about.sample.journal, about.id.as_ref()).unwrap();
        let whole = |campaign: &Campaign| {
            (campaign.world(Gm).tree(), campaign.history().entries(Gm).cloned().collect::<Vec<_>>())
        };
        assert!(
            whole(made.campaign()) == whole(&shipped),
            "the sample of {} is stale: see docs/architecture.md",
            about.id
        );
    }
}

#[test]
fn every_shipped_setting_loads_and_renames_the_aptitudes() {
    let folder = Folder::new();
    let names = library::names(&folder.saves, games::find("trials").unwrap().about(), "settings");
    let labels = |name: &String| {
        let host = folder.play(name, &format!("setting {name}"));
        let fields = host.campaign().world(Gm).fields("questor", &Default::default());
        fields.into_iter().find(|field| field.key == "warfare").unwrap().label
    };
    assert_eq!(names.iter().map(labels).collect::<BTreeSet<_>>().len(), 4);
}

#[test]
fn the_tables_are_long_and_repeat_nothing() {
    let tables = Folder::new().play("a", "").tables();
    assert_eq!(tables.shown_to(Gm).count(), 5);
    for one in tables.shown_to(Gm) {
        let entries = &one.table.as_ref().unwrap().entries;
        assert!(entries.len() >= 60, "{}", one.title);
        assert_eq!(entries.iter().map(|entry| &entry.text).collect::<BTreeSet<_>>().len(), entries.len());
    }
}

#[test]
fn every_game_has_a_frozen_save() {
    let frozen = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen");
    for about in games::all().iter().map(|game| game.about()) {
        let save =
            |format: u32| fs::read_to_string(frozen.join(format!("{format}/{}/campaign.ron", about.id))).ok();
        let newest = (1..=crate::engine::world::FORMAT).rev().find_map(save).unwrap();
        assert!(newest.contains(&format!("game: \"{}\"", about.id)));
    }
}

#[test]
fn the_architecture_names_functions_that_are_in_their_files() {
    let page = read("docs/architecture.md");
    let steps: Vec<Vec<&str>> =
        page.lines().filter(|line| line.contains(" | [`")).map(|row| row.split('|').collect()).collect();
    assert!(steps.len() > 10);
    for cells in steps {
        let source = read(cells[2].split("](../").nth(1).unwrap().trim_end_matches([')', ' ']));
        for function in cells[3].split('`').skip(1).step_by(2) {
            assert!(
                ["(", "<"].iter().any(|after| source.contains(&format!("fn {function}{after}"))),
                "{function}"
            );
        }
    }
}
