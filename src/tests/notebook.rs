//! Hiding and renaming pages.

use super::play::party;
use crate::engine::audience::Audience::Players;

#[test]
fn a_known_page_stays_known_when_edited_and_can_be_hidden_again() {
    for hiding in ["place Weir known=no text=Drained", "hide Weir\nplace Weir text=Drained"] {
        let mut play = party("place Weir text=Mossy known\nplace Weir text=Slimy\nspotlight Weir");
        play.has("table.notebook.0.known=true")
            .run(hiding)
            .has("table.notebook.0.known=false table.notebook.0.text=Drained");
        let seen = format!("{}{:?}", play.campaign.world(Players).json(), play.log(Players));
        assert!(!seen.contains("Drained") && play.campaign.world(Players).table().screen.spotlight.is_none());
    }
}

#[test]
fn a_renamed_page_is_one_page_with_all_that_it_held() {
    let mut play = party(
        "character Wat talent=3 skill=1 text=Old secret=Spy\ncharacter Nan\nprepare trial Ford difficulty=5",
    );
    play.run("character Walter was=Wat\nprepare trial \"Deep ford\" was=Ford");
    assert_eq!(play.get("table.notebook").as_array().unwrap().len(), 3);
    play.has("table.notebook.0.name=Walter table.notebook.0.secret=Spy table.notebook.0.numbers=[3,1]");
    play.run("load Deep\ntrial Arain wits").told("difficulty 5");
    assert!(play.refusal("character Nan was=Walter").reason.contains("Another page is called Nan"));
    assert!(play.refusal("character Ned was=Wat").reason.contains("no character called Wat"));
}

#[test]
fn two_pages_of_one_name_are_chosen_by_their_kinds() {
    let mut play = party("character Mørk text=Tall\nplace Mørk text=Wet");
    assert!(play.refusal("disclose Mørk").reason.contains("Mørk (character) or Mørk (place)"));
    play.run("disclose \"Mørk (place)\"").told("Wet");
}
