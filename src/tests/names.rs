//! Names that differ in an accent are different things, and the one that was typed wins.

use super::play::{Play, fresh, party};
use crate::engine::audience::Audience::{Gm, Players};

const PAIRS: [[&str; 2]; 4] = [["Rose", "Rosé"], ["Bär", "Bar"], ["カイ", "ガイ"], ["Masse", "Maße"]];

#[test]
fn a_page_with_other_accents_is_another_page_and_stays_secret() {
    for [known, hidden] in PAIRS {
        let mut play =
            party(&format!("character {known} text=Innkeeper known\ncharacter {hidden} text=Assassin"));
        let seen = play.campaign.world(Players).json().to_string();
        assert!(seen.contains("Innkeeper") && !seen.contains("Assassin"), "{seen}");
        assert!(play.refusal(&format!("disclose {known}")).reason.contains("cannot be chosen here"));
        play.run(&format!("forget {known}")).has(&format!("table.notebook.0.name={hidden}"));
    }
}

#[test]
fn whatever_is_named_in_any_game_can_have_a_twin_with_other_accents() {
    let lines = [
        ("trials", "questor @ role=support"),
        ("trials", "relic @"),
        ("trials", "prepare trial @"),
        ("heroquest", "hero @"),
        ("destiny", "draw @"),
        ("destiny", "secret-clock @"),
        ("jagd", "seat @"),
        ("camelot", "seat @"),
    ];
    for ((game, line), pair) in lines.iter().flat_map(|line| PAIRS.map(|pair| (line, pair))) {
        let mut play = Play { campaign: fresh(game, 1) };
        pair.iter().for_each(|name| _ = play.run(&line.replace('@', name)));
        let state = play.campaign.world(Gm).tree().to_string();
        assert!(pair.iter().all(|name| state.contains(&format!("\"name\":\"{name}\""))), "{line} {pair:?}");
    }
}

#[test]
fn the_exact_name_wins_and_a_name_without_accents_finds_the_only_one_with_them() {
    let mut play =
        party("questor Rose role=support\nquestor \"Rosé Gold\" role=support\nquestor Chrétien role=support");
    play.run("award Rosé")
        .told("Rosé Gold")
        .run("award rose")
        .told("Rose")
        .run("award chretien")
        .told("Chrétien");
    play.run("character Bär talent=7 skill=0\ncharacter Bar talent=2 skill=0");
    assert!(play.preview("trial Arain wits foe=Bär").contains("Bär with 7 dice"));
    assert!(play.preview("trial Arain wits foe=bar").contains("with 2 dice"));
    play.run("character Zoë talent=7 skill=0");
    assert!(play.refusal("trial Arain wits foe=Zoe").reason.contains("Foe talent is missing"));
    assert!(play.run("disclose Zoë").preview("trial Arain wits foe=Zoe").contains("with 7 dice"));
    assert!(play.refusal("trial Arain wits foe=Bár").reason.contains("Foe talent is missing"));
}
