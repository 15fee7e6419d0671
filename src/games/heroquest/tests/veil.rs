//! What the players are not shown.

use super::cast;
use crate::engine::audience::Audience;
use crate::tests::play::Play;

/// All that the players' side of the veil holds, and their log.
fn seen(play: &Play) -> (serde_json::Value, Vec<String>) {
    (play.campaign.world(Audience::Players).tree(), play.log(Audience::Players))
}

#[test]
fn a_foes_numbers_are_unseen_until_the_book_reveals_them() {
    for script in [
        "scored Ann Sword {} foe=Wolf",
        "scored Ann Sword 14 foe=Wolf hp={}",
        "scored Ann Sword 14\nenter Bear {} against=Ann",
        "group Ann,Bob {}",
        "extended Ann Sword {} foe=Wolf",
        "extended Ann Sword {} foe=Wolf\nbid 3 dice=20,4",
        "character Wolf rating={} hp=1\nextended Ann Sword foe=Wolf",
    ] {
        let [one, other] = ["12", "17"].map(|number| cast(&script.replace("{}", number)));
        assert_eq!(seen(&one), seen(&other), "{script}");
        assert_ne!(one.tree(), other.tree());
    }
    let known = cast("extended Ann Charm 17 foe=Wolf\nbid 3 dice=2,19");
    assert_eq!(known.campaign.world(Audience::Players).json()["long_contest"]["contestants"][1]["ap"], 14);
}

#[test]
fn the_chart_and_the_harm_on_offer_are_the_narrators() {
    let play = cast("scored Ann Charm 14 climax\nscore pairing=1 score=0/5\nend");
    let json = play.campaign.world(Audience::Players).json();
    assert!(json["cycle"].is_null() && json["offered"] == serde_json::json!([]), "{json}");
    assert!(!format!("{:?}", seen(&play)).contains("injured"));
    assert!(play.log(Audience::Gm).concat().contains("Ann may be injured"));
}
