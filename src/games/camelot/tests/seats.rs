//! Knights of Camelot as it is played from phones.

use super::commands::quest;
use crate::engine::audience::Audience::Players;
use crate::engine::dice::Dice;
use crate::engine::field::Kind;
use crate::engine::refusal::RefusalKind;
use crate::engine::seat::Route;
use crate::engine::seat_view::SeatForm;
use crate::engine::view::Map;
use crate::tests::phones::Phones;
use crate::tests::play::{Play, fresh};

const WHISPER: &str = "Whisper to the GM";

fn table(seed: u64, script: &str) -> Phones {
    let mut play = Play { campaign: fresh("camelot", seed) };
    play.run(script);
    Phones::at(play)
}

fn asked(phones: &Phones, name: &str) -> Vec<SeatForm> {
    phones.view(name).forms.into_iter().filter(|form| form.is_asked).collect()
}

#[track_caller]
fn lapses(phones: &mut Phones, name: &str, form: &SeatForm) {
    let revision = phones.play.campaign.revision();
    assert_eq!(phones.send(name, form, &[]).unwrap_err().kind, RefusalKind::Lapsed);
    assert_eq!(phones.play.campaign.revision(), revision);
}

#[test]
fn people_have_seats_and_a_newcomer_joins_only_under_a_free_name() {
    let mut phones = table(1, "seat Alfred\nseat Bevis computer");
    for taken in ["Bevis", "bevis", "ALFRED"] {
        assert_eq!(phones.labels(taken), [""; 0], "{taken}");
    }
    assert_eq!(phones.tap("Drogo", "Join the game as Drogo", &[("knave", "yes")]), Route::AtOnce);
    phones.play.told("Drogo, a knave, takes seat 3");
    let seats = phones.play.campaign.world(Players).seats();
    assert_eq!(seats.iter().map(|seat| &seat.name).collect::<Vec<_>>(), ["Alfred", "Drogo"]);
    phones.play.run("seat P4\nseat P5\nseat P6");
    assert_eq!(phones.labels("Seventh"), [""; 0]);

    let mut phones = Phones::at(quest(""));
    assert!(phones.form("Conan", "Join").fields.is_empty(), "this game has no knaves");
    phones.tap("Conan", "Join", &[]);
    phones.play.told("from the next round");
}

#[test]
fn a_player_reads_the_journal_taps_the_map_and_throws_real_dice() {
    let mut phones = Phones::at(quest(""));
    assert!(format!("{:?}", phones.view("Alfred").sheets).contains("100 CP, WL 10"));
    let stage = phones.play.campaign.world(Players).board().stage.unwrap();
    let Some(Map::Atlas(atlas)) = stage.map else { panic!("the stage has no atlas") };
    let form = phones.form("Alfred", "Ride toward");
    for (place, word) in &form.spots {
        assert_eq!(atlas.word(*place), Some(word));
        assert!(form.fields[0].choice(word).is_some(), "{word}");
    }
    assert!(form.spots.iter().any(|(_, word)| word == "Kent"));
    phones.send("Alfred", &form, &[("place", "Kent")]).unwrap();
    phones.play.has("Alfred.at=Hampshire");

    let form = phones.form("Alfred", "roll 1d6");
    // Faces for later rolls are refused, since one of those could be another player's.
    for (faces, why) in [("6,6,6", "give 1 face"), ("7", "no face")] {
        assert!(phones.send("Alfred", &form, &[("dice", faces)]).unwrap_err().reason.contains(why));
    }
    phones.tap("Alfred", "roll 1d6", &[("dice", "6")]);
    phones.tap("Alfred", "roll 1d6", &[("dice", "6")]);
    phones.tap("Alfred", "roll 1d6", &[("dice", "6")]);
    phones.play.has("Alfred.at=Kent");
    let revision = phones.play.campaign.revision();
    phones.tap("Alfred", "Alfred: roll", &[]);
    assert_eq!(phones.play.has("real_dice=true").campaign.revision(), revision + 1);
}

#[test]
fn an_answer_lapses_once_anybody_has_answered_or_undone() {
    for since in ["throw 6", "undo\ngo Kent", "throw 6\nundo", "settle"] {
        let mut phones = Phones::at(quest("go Kent"));
        let late = phones.form("Alfred", "Alfred: roll");
        phones.play.run(since);
        lapses(&mut phones, "Alfred", &late);
    }
    let mut phones = Phones::at(quest("go Kent"));
    let form = phones.form("Alfred", "Alfred: roll");
    phones.play.run("say Rain\nsecret A trap\nundo");
    phones.send("Alfred", &form, &[]).unwrap();
    lapses(&mut phones, "Alfred", &form);
}

#[test]
fn any_player_may_let_a_computers_turn_go_on_and_two_who_do_so_at_once_skip_nothing() {
    let mut phones = Phones::at(quest("seat Conan\nseat Drogo\nseat Alfred computer"));
    let [conan, drogo] = ["Conan", "Drogo"].map(|name| phones.form(name, "Go on"));
    assert!(conan.is_asked && phones.labels("Alfred").is_empty());
    phones.send("Conan", &conan, &[]).unwrap();
    lapses(&mut phones, "Drogo", &drogo);
}

#[test]
fn a_phone_shows_no_chances_while_the_table_hides_the_odds() {
    let has_chances = |phones: &Phones| format!("{:?}", asked(phones, "Alfred")).contains('%');
    let (mut phones, mut dice) = (table(1, "seat Alfred\nstart basic"), Dice::open(1));
    for _ in 0..200 {
        if !has_chances(&phones) {
            answer(&mut phones, "Alfred", &mut dice);
        }
    }
    assert!(has_chances(&phones));
    phones.play.run("odds");
    assert!(!has_chances(&phones));
}

#[test]
fn what_a_phone_shows_does_not_depend_on_the_dice_to_come_or_on_secret_actions() {
    let script = "seat Alfred\ndice real\nstart grail\nthrow 3";
    let tables = [table(1, script), table(1, &format!("secret A trap\n{script}\nsecret-roll 3d6"))];
    let [plain, other] = tables.map(|phones| format!("{:?}", phones.view("Alfred")));
    assert_eq!(plain, other);
    let phones = Phones::at(quest(""));
    let world = phones.play.campaign.seen_by(&phones.sitter("Alfred")).1;
    assert_eq!(world.tree()["dice"], serde_json::to_value(Dice::default()).unwrap());
}

/// Takes the first offer that is asked of the seat, with a random answer, and gives its form.
fn answer(phones: &mut Phones, name: &str, dice: &mut Dice) -> SeatForm {
    let (form, wanted) = (asked(phones, name).remove(0), phones.play.get("prompt.dice"));
    let number = |key: &str| wanted[key].as_u64().unwrap() as u8;
    let answer = form.fields.first().map(|field| match &field.kind {
        Kind::One(choices) => {
            (field.key, choices[usize::from(dice.roll(choices.len() as u8) - 1)].value.to_string())
        }
        Kind::Dice(_) => {
            (field.key, (0..number("count")).map(|_| format!("{},", dice.roll(number("sides")))).collect())
        }
        kind => panic!("a phone is asked for {kind:?}"),
    });
    let answers: Vec<(&str, &str)> = answer.iter().map(|(key, word)| (*key, word.as_str())).collect();
    if let Err(refusal) = phones.send(name, &form, &answers) {
        panic!("{}: {answers:?} was refused: {refusal}", form.label);
    }
    form
}

#[test]
fn seeded_games_go_on_from_the_seats_alone_and_each_answers_only_for_their_own_knight() {
    let (people, mut out_of_turn) = (["Alfred", "Conan"], 0);
    for (seed, whose) in (1..).zip(["program", "own", "real", "program"]) {
        let script = format!("seat Bevis computer\nseat Alfred\nseat Conan\ndice {whose}\nstart grail");
        let (mut phones, mut dice) = (table(seed, &script), Dice::open(seed));
        for _ in 0..150 {
            let (prompt, turn) = (phones.play.get("prompt"), phones.play.tree()["game"]["turn"].clone());
            let Some(knight) = prompt["knight"].as_str() else { break };
            let due: Vec<&str> =
                people.into_iter().filter(|name| [name, "Bevis"].contains(&knight)).collect();
            for name in people {
                assert_eq!(!asked(&phones, name).is_empty(), due.contains(&name), "{name}, at {prompt}");
                assert!(due.contains(&name) || phones.labels(name) == [WHISPER]);
            }
            let (name, other) =
                if due[0] == people[0] { (people[0], people[1]) } else { (people[1], people[0]) };
            let (own, theirs) = (asked(&phones, name).remove(0), asked(&phones, other).pop());
            match &theirs {
                Some(form) => assert_eq!(form.label, "Go on"),
                None => lapses(&mut phones, other, &own),
            }
            out_of_turn +=
                usize::from(theirs.is_none() && serde_json::json!(phones.sitter(name).seat) != turn);
            let form = answer(&mut phones, name, &mut dice);
            lapses(&mut phones, name, &form);
        }
        assert!(phones.play.tree()["game"]["round"].as_i64() > Some(3), "{whose}");
    }
    assert!(out_of_turn > 0, "no question came to a knight in another's turn");
}
