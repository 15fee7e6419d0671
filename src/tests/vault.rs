//! The chronicle as a folder of linked notes.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::play::{Play, party};
use crate::engine::audience::Audience::{self, Gm, Players};
use crate::engine::markdown::{Document, plain};
use crate::export::Part;
use crate::export::vault::notes;
use crate::store::vault;

const TWO: &str = "evening open Ford\nsay Arain wades in.\nsecret A pike waits.\nevening close\nevening open Mill\nsay Flour.";

fn by_name(play: &Play, audience: Audience) -> BTreeMap<String, String> {
    notes("Winter", &play.campaign, audience, &Part::default()).unwrap().into_iter().collect()
}

fn links(text: &str) -> Vec<String> {
    let blocks = Document::parse(text).blocks;
    blocks.iter().flat_map(|block| block.inlines()).filter_map(|run| Some(run.link.clone()?.target)).collect()
}

fn export(folder: &Path, play: &Play) -> vault::Written {
    vault::write(folder, "Winter", &notes("Winter", &play.campaign, Players, &Part::default()).unwrap())
        .unwrap()
}

#[test]
fn evenings_and_characters_link_to_each_other_and_secrets_need_asking_for() {
    let play = party(TWO);
    let all = by_name(&play, Players);
    let leads = |from: &str, to: &str| links(&all[from]).contains(&to.to_owned());
    assert!(
        leads("Winter.md", "Evening 2") && leads("Winter.md", "Arain") && leads("Evening 2.md", "Evening 1")
    );
    assert!(leads("Evening 1.md", "Arain") && leads("Arain.md", "Evening 1"));
    assert!(all["Evening 1.md"].contains("Arain wades in.") && !all["Evening 2.md"].contains("wades"));
    assert_eq!(all, by_name(&party(&TWO.replace("secret A pike waits.\n", "")), Players));
    assert!(by_name(&play, Gm)["Evening 1.md"].contains("A pike waits."));
}

#[test]
fn any_name_makes_a_safe_file_and_a_link_that_leads_to_it() {
    let names =
        ["../up", "a/b", "A:B", "con", "[[x|y]]#^", "winter", "Evening 1", "?", "Dr. No.", &"騎".repeat(80)];
    let script: String = names
        .iter()
        .map(|name| format!("questor \"{name}\" manner=3/1 survival=3/1 warfare=5/2 wits=3/0 force\n"))
        .collect();
    let text = "100%% [[Elsewhere]] ![[x]] ==bright== <!-- #tag";
    let all = notes(
        "Winter",
        &party(&format!("{script}evening open\nsay {text}")).campaign,
        Players,
        &Part::default(),
    )
    .unwrap();
    let files: Vec<String> = all.iter().map(|(name, _)| name.to_lowercase()).collect();
    for (name, text) in &all {
        let stem = name.strip_suffix(".md").unwrap();
        assert!(
            !stem.contains(|c| "/\\:*?\"<>|#^[].".contains(c)) && stem.len() < 120 && stem != "con",
            "{name}"
        );
        assert_eq!(files.iter().filter(|file| **file == name.to_lowercase()).count(), 1);
        assert!(
            links(text).iter().all(|link| all.iter().any(|(name, _)| *name == format!("{link}.md"))),
            "{text}"
        );
    }
    let (_, evening) = all.iter().find(|(name, _)| name == "Evening 1.md").unwrap();
    let blocks = Document::parse(evening).blocks;
    assert!(
        blocks.iter().any(|block| plain(&block.inlines().into_iter().cloned().collect::<Vec<_>>()) == text)
    );
    assert!(!evening.contains("=="));
}

#[test]
fn exporting_again_updates_our_notes_and_leaves_the_gms() {
    let temporary = tempfile::tempdir().unwrap();
    let (folder, read) =
        (temporary.path(), |name: &str| fs::read_to_string(temporary.path().join(name)).unwrap());
    fs::write(folder.join("Arain.md"), "Made by the GM").unwrap();
    fs::write(folder.join("Mine.md"), "Also").unwrap();
    assert_eq!(export(folder, &party(TWO)).left, ["Arain.md"]);
    fs::write(folder.join("Evening 1.md"), "Changed by the GM").unwrap();
    for _ in 0..2 {
        let written = export(folder, &party(&format!("{TWO}\nsay Bread.")));
        assert!(written.to_string().contains("Evening 1.md and Arain.md"), "{written}");
    }
    assert!(read("Evening 2.md").contains("Bread."));

    // With the evenings undone, the note that is still ours goes.
    assert_eq!(export(folder, &party("")).left, ["Evening 1.md", "Arain.md"]);
    assert!(!folder.join("Evening 2.md").exists());
    assert_eq!(
        ["Arain.md", "Mine.md", "Evening 1.md"].map(read),
        ["Made by the GM", "Also", "Changed by the GM"]
    );
    assert!(
        vault::write(folder, "Summer", &[]).err().unwrap().to_string().contains("holds the notes of Winter")
    );
}
