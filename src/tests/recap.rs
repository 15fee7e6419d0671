//! The recap that opens an evening, and what a returning player is told.

use serde_json::json;

use super::occasions::{CAST, HEROES, game};
use super::play::{Play, party};
use crate::engine::audience::Audience::{Gm, Players};
use crate::engine::campaign::Campaign;
use crate::engine::highlights::MOST;

const JOUST: &str = r#"
    evening open
    scene "The lists"
    trial Arain warfare goal="The joust" foe="Sir Kay" foe-talent=6 foe-skill=2 successes=1 foe-successes=5
    describe Arain text="a broken arm"
    infirmity Arain wits text=shame
    infirmity Jervais manner level=2
    adjust Jervais np=+5
    spend Jervais influence=world text="Kay's lance was loaded."
    secret The queen paid for it.
    evening close text="A horn sounds in the wood."
"#;

fn markdown(play: &Play) -> String {
    play.campaign.history().entries(Players).last().unwrap().markdown.clone()
}

/// The recap that the next evening opens with.
fn recap(play: &mut Play) -> String {
    markdown(play.run("evening open"))
}

#[test]
fn the_recap_tells_what_mattered_the_last_words_and_what_is_open() {
    let mut play = party(JOUST);
    let expected = "### Last time

- Scene: The lists.
- A heavy defeat for Arain against Sir Kay: The joust.
- Emily adds to the story. “Kay's lance was loaded.”

“A horn sounds in the wood.”

### Lasting harm

- Arain: Warfare 2, a broken arm; Wits 1, shame.
- Jervais: Manner 2.

### Open mysteries

- Arain: Who is my mother? Why the scar? The green tower.
- Jervais: Who sent the ring?";
    assert_eq!(recap(&mut play), expected);
    play.told("A heavy defeat for Arain").told("Everyone is here");
    assert!(!play.last().contains('#'));
    assert!(!recap(play.run("evening close")).contains("Last time"));
}

#[test]
fn the_first_evening_has_none_and_the_gm_may_replace_or_omit_it() {
    assert_eq!(party("evening open The ford").last(), "4 Evening 1: The ford. Everyone is here.");
    assert!(party(JOUST).run("evening open recap=\"\"").last().ends_with("Evening 2. Everyone is here."));
    let mut play = party(JOUST);
    play.run("evening open Dawn recap=\"Arain *fell*. %%He was pushed.%%\"");
    assert_eq!(markdown(&play), "Arain *fell*.");
    assert!(play.last().ends_with("Evening 2: Dawn. Arain fell. Everyone is here."));
}

#[test]
fn of_too_much_the_weightiest_stay_in_their_order() {
    let mut play = party("evening open\nretire Hrofnar dead");
    (1..=30).for_each(|n| _ = play.run(&format!("scene Room{n}")));
    let told = recap(play.run("reveal Jervais text=Mother\nscene Cellar\nevening close text=Dusk"));
    let places =
        ["Hrofnar dies", "Room30", "“Mother.”", "Cellar", "“Dusk”"].map(|words| told.find(words).unwrap());
    assert!(places.is_sorted() && !told.contains("Room22") && told.contains("Room23"), "{told}");
}

#[test]
fn a_rout_is_told_once_and_crowds_out_neither_scenes_nor_a_duel() {
    let mut play = party("evening open\nhandout Map known\nscene Ford\nscene Hall");
    play.run("trial Arain warfare foe=Kay foe-talent=3 foe-skill=1 successes=2 foe-successes=1");
    (0..8).for_each(|_| _ = play.run("trial Arain warfare successes=6"));
    play.run("trial Arain,Jervais,Hrofnar wits difficulty=14 complexity=9 successes=0");
    play.told("Arain, Jervais and Hrofnar are crippled.");
    let told = recap(play.run("evening close"));
    let kept =
        ["Scene: Ford", "Scene: Hall", "against Kay", "- Arain, Jervais and Hrofnar, crippled: Wits 12."];
    assert!(kept.iter().all(|words| told.contains(words)), "{told}");
    assert!(told.matches("crippled").count() == 1 && !told.contains("Map"), "{told}");
}

#[test]
fn a_board_games_recap_has_its_auctions_and_champions_and_no_filler() {
    let after = |id: &str| {
        let script = std::fs::read_to_string(format!("{}/saves/{id}/script.txt", env!("CARGO_MANIFEST_DIR")));
        recap(&mut game(id, &script.unwrap(), "evening close"))
    };
    let told = after("jagd");
    assert!(
        told.contains("Priya wins an auction with 12: T3") && told.contains("The grail lies in"),
        "{told}"
    );
    let told = after("camelot");
    assert!(told.contains("Brannoc wins the tournament.") && !told.contains("joust"), "{told}");
}

#[test]
fn the_longest_texts_leave_the_state_small_and_the_evening_able_to_open() {
    let long = "*a* [b] ".repeat(2_400);
    let mut play = party("evening open absent=Hrofnar\nadjust Arain np=+99");
    (0..20).for_each(|_| _ = play.run(&format!("spend Arain text=\"{long}\"")));
    play.run(&format!("evening close text=\"{long}\""));
    let memory = &play.tree()["table"]["memory"];
    assert_eq!(memory["missed"][0]["highlights"].as_array().unwrap().len(), MOST);
    assert!(memory.to_string().len() < 20_000);
    play.run("evening open").told("“*a* [b] *a*");
}

#[test]
fn what_is_secret_or_taken_back_stays_out() {
    let script =
        "evening open\nclue Ring text=Gold secret=Stolen\nclue Key text=Iron known\nclue Map known\nhide Map
        relic Horn\nadjust Arain np=+1\nspend Arain text=Dragons\nrefund\nevening close";
    let told = recap(&mut party(script));
    assert!(told.contains("A clue: Key. “Iron.”"), "{told}");
    assert!(["Ring", "Stolen", "Map", "Horn", "Dragons"].iter().all(|word| !told.contains(word)), "{told}");

    let script = "evening open\nsecret-clock Wyrm size=2\nmark Wyrm 2\ndraw Alarm size=2 setback\ndraw Door
        act Freya sneak goal=Creep setback=Alarm dice=1,1\ndestiny Freya 1\nevening close";
    let told = recap(&mut game("destiny", HEROES, script));
    assert!(told.contains("A complete success for Freya: Creep.") && told.contains("Door (0/4)"), "{told}");
    assert!(["Wyrm", "failure", "is full"].iter().all(|word| !told.contains(word)), "{told}");

    let script = "evening open\ncharacter Spy\nharm Spy injured\nharm Ann injured\nevening close";
    assert_eq!(recap(&mut game("heroquest", CAST, script)), "### Adversity\n\n- Ann: injured.");
}

#[test]
fn a_player_who_comes_back_is_told_what_happened_meanwhile() {
    let mut play = party("evening open\nscene Hall\nabsent Jervais,Hrofnar\nscene Crypt\nabsent none");
    assert_eq!(markdown(&play), "### What Jervais and Hrofnar missed\n\n- Scene: Crypt.");
    assert_eq!(markdown(play.run("absent Jervais\nabsent none")), "");

    play.run("absent Jervais\nscene Tower\nevening close text=Night\nevening open absent=Jervais");
    assert!(!markdown(&play).contains("missed"));
    let told = recap(play.run("scene Moor\nevening close text=Dawn"));
    assert!(
        told.ends_with("### What Jervais missed\n\n- Scene: Tower.\n\nThe rest is told above."),
        "{told}"
    );
    let told = recap(play.run("scene Fen\nabsent Jervais\nscene Weir\nevening close"));
    assert!(told.ends_with("missed\n\nWhat is told above, starting at: Scene: Weir."), "{told}");

    let told = recap(play.run("absent Hrofnar\nscene Ship\nevening close"));
    assert!(told.ends_with("### What Hrofnar missed\n\nThe whole of last time, as told above."), "{told}");
    assert_eq!(play.tree()["table"]["memory"]["missed"], json!([]));
}

#[test]
fn a_correction_of_last_time_reaches_a_recap_that_was_not_edited() {
    let mut play =
        party("evening open\ntrial Arain wits goal=Riddle difficulty=2 successes=1\nevening close");
    assert!(recap(&mut play).contains("A defeat for Arain: Riddle."));
    let log = play.run("amend 5 successes=2").log(Players).join("\n");
    assert!(log.contains("A victory for Arain: Riddle.") && !log.contains("A defeat for"), "{log}");
}

#[test]
fn an_older_save_is_recapped_from_its_highlights() {
    let world = party("evening open\nevening close").campaign.world(Gm).clone();
    let mut tree = world.tree();
    tree["table"].as_object_mut().unwrap().remove("memory");
    tree["table"]["highlights"] = json!(["Scene: The ford.", "Arain comes to hold Horn."]);
    let mut play = Play { campaign: Campaign::begin(world.with_tree(&tree).unwrap(), 0) };
    assert!(recap(&mut play).starts_with("### Last time\n\n- Scene: The ford.\n- Arain comes to hold Horn."));
    assert!(!recap(play.run("evening close")).contains("ford"));
}

#[test]
fn a_broken_reference_is_refused_without_its_id() {
    let world = party("").campaign.world(Gm).clone();
    for (path, value) in [
        ("/table/absent", json!([77001])),
        ("/game/seating", json!([77001])),
        ("/game/grail/viewers", json!([77001])),
        ("/game/questors/0/player", json!(77001)),
    ] {
        let mut tree = world.tree();
        *tree.pointer_mut(path).unwrap() = value;
        let reason = world.with_tree(&tree).err().unwrap().to_string();
        assert!(reason.contains("not exist") && !reason.contains("77001"), "{reason}");
    }
}
