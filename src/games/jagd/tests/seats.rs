//! The hunt as it is played from phones.

use super::{FETCH, FOUR, OPENING, OPENING_OF_FOUR, RETURN, example, table, three};
use crate::engine::audience::Audience::{Gm, Players};
use crate::engine::dice::Dice;
use crate::engine::field::Kind;
use crate::engine::refusal::RefusalKind;
use crate::engine::seat::Route;
use crate::engine::seat_view::SeatForm;
use crate::engine::view::{Map, plain};
use crate::layout;
use crate::tests::phones::Phones;

const NAMES: [&str; 3] = ["Gregor", "Inga", "Manuel"];
const WHISPER: &str = "Whisper to the GM";

/// Gregor has announced Alberto's step to Tortosa.
fn announced() -> Phones {
    Phones::at(three(&format!("{OPENING}move t3 Tortosa")))
}

fn asked(phones: &Phones, name: &str) -> Vec<SeatForm> {
    phones.view(name).forms.into_iter().filter(|form| form.is_asked).collect()
}

fn in_hand(phones: &Phones, name: &str) -> String {
    let strips = layout::lay(&phones.view(name).sheets[0].rows, 200);
    let lines: Vec<String> = strips.iter().map(|strip| plain(strip)).collect();
    lines.join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn lapses(phones: &mut Phones, name: &str, form: &SeatForm) {
    let revision = phones.play.campaign.revision();
    assert_eq!(phones.send(name, form, &[]).unwrap_err().kind, RefusalKind::Lapsed);
    assert_eq!(phones.play.campaign.revision(), revision);
}

/// Everybody who is asked passes.
fn let_pass(phones: &mut Phones) {
    for name in NAMES {
        if phones.labels(name)[0].starts_with("Pass") {
            phones.tap(name, "Pass", &[]);
        }
    }
}

#[test]
fn people_have_seats_and_a_newcomer_joins_only_under_a_free_name_between_hunts() {
    let mut phones = Phones::at(table("seat Ann\nseat Merlin computer"));
    assert_eq!(phones.labels("Bob"), ["Join the hunt as Bob"]);
    for taken in ["Merlin", "merlin", "ANN"] {
        assert_eq!(phones.labels(taken), [""; 0], "{taken}");
    }
    let form = phones.form("Bob", "Join");
    assert!(phones.send("Bob", &form, &[("name", "Merlin")]).is_err());
    assert_eq!(phones.tap("Bob", "Join", &[]), Route::AtOnce);
    lapses(&mut phones, "Bob", &form);
    let seats = phones.play.campaign.world(Players).seats();
    assert_eq!(seats.iter().map(|seat| &seat.name).collect::<Vec<_>>(), ["Ann", "Bob"]);
    phones.play.run("start");
    assert_eq!(phones.labels("Cid"), [""; 0]);
    let full = Phones::at(table(&(1..=8).map(|n| format!("seat P{n}\n")).collect::<String>()));
    assert_eq!(full.labels("Ninth"), [""; 0]);
}

#[test]
fn a_whole_hunt_is_played_from_the_seats() {
    let mut phones = Phones::at(three(""));
    phones.tap("Gregor", "opening influence", &[("t3", "15")]);
    phones.tap("Inga", "opening influence", &[("a1", "10")]);
    phones.tap("Manuel", "opening influence", &[("t3", "12"), ("a1", "5")]);
    // Gregor gives in to 12, and Inga pays 10 to unmask.
    phones.tap("Gregor", "Move T3", &[("to", "Tortosa")]);
    phones.tap("Manuel", "Object", &[("points", "5")]);
    phones.tap("Gregor", "Insist against Manuel's 5", &[]);
    phones.tap("Manuel", "Object", &[("points", "12")]);
    phones.tap("Gregor", "Give in", &[]);
    assert_eq!(phones.form("Gregor", "Move T3").spots, [(9, "Rhodes".to_owned())]);
    assert!(!phones.labels("Gregor").iter().any(|label| label.contains("Assign")));
    phones.tap("Gregor", "Move I7", &[("to", "Toledo")]);
    let_pass(&mut phones);
    phones.tap("Inga", "unmasking A2", &[]);
    let_pass(&mut phones);
    phones.play.has("hunt.initiates.i7=Toledo hunt.initiates.a2=null hunt.turn=Manuel");
    assert!(in_hand(&phones, "Inga").contains("A1 Mansur Al-Jallah · · T3"));

    let way = ["Tortosa", "Akkon", "Tyre", "Golgota", "Tyre", "Akkon", "Tortosa"];
    for (to, name) in way.into_iter().zip(NAMES.into_iter().cycle().skip(2)) {
        phones.tap(name, "Move T3", &[("to", to)]);
        let_pass(&mut phones);
    }
    phones.tap("Gregor", "Assign influence, or bluff", &[]);
    assert!(!phones.form("Inga", "Move T3").spots.iter().any(|(_, word)| word == "Temple"));
    phones.tap("Inga", "ENDS THE GAME", &[]);
    let_pass(&mut phones);
    phones.play.has(r#"hunt.winners=["Gregor"]"#);
    NAMES.into_iter().for_each(|name| assert_eq!(phones.labels(name), [WHISPER]));
}

#[test]
fn a_phone_holds_its_own_sheet_and_no_other() {
    let phones = Phones::at(three(OPENING));
    let sheet = in_hand(&phones, "Manuel");
    assert!(sheet.contains("A1 Mansur Al-Jallah 5 ·") && sheet.contains("Castellano 12 ·"), "{sheet}");
    assert!(sheet.contains("Left 83"), "{sheet}");
    let known = phones.play.campaign.seen_by(&phones.sitter("Inga")).1.tree();
    let on = |seat: usize| known["secrets"]["game"]["sheets"][seat]["on"].to_string();
    assert_eq!([on(0), on(1), on(2)], ["[0,0,0,0,0,0,0,0]", "[10,0,0,0,0,0,0,0]", "[0,0,0,0,0,0,0,0]"]);
}

#[test]
fn a_move_stands_once_every_other_person_has_passed_even_one_who_could_not_object() {
    let mut phones = announced();
    assert_eq!(phones.labels("Gregor"), [WHISPER]);
    assert_eq!(phones.labels("Inga"), phones.labels("Manuel"));
    phones.tap("Manuel", "Pass", &[]);
    phones.play.told("Manuel passes").has("hunt.initiates.t3=Temple");
    assert!(phones.play.dues().starts_with("Inga has yet to pass"));
    assert!(asked(&phones, "Manuel").is_empty());
    phones.tap("Inga", "Pass", &[]);
    phones.play.has("hunt.initiates.t3=Tortosa hunt.turn=Inga");
}

#[test]
fn one_who_has_passed_may_come_back_in_and_insisting_asks_everybody_again() {
    let mut phones = announced();
    phones.tap("Manuel", "Pass", &[]);
    phones.tap("Manuel", "after all", &[("points", "3")]);
    assert_eq!(phones.labels("Inga"), [WHISPER]);
    phones.tap("Gregor", "Insist", &[]);
    phones.tap("Inga", "Pass", &[]);
    phones.play.has("hunt.auction.backing=3");
    assert_eq!(phones.form("Manuel", "Object").fields[0].default, ["4"]);
    phones.tap("Manuel", "Pass", &[]);
    phones.play.has("hunt.initiates.t3=Tortosa");
}

#[test]
fn the_laptop_passes_for_one_player_or_allows_for_all() {
    let mut phones = announced();
    phones.play.refuses("pass Gregor", "Gregor").run("pass Manuel").refuses("pass Manuel", "Manuel");
    phones.tap("Inga", "Pass", &[]);
    phones.play.has("hunt.initiates.t3=Tortosa").run("move a1 Masyaf");
    let late = phones.form("Manuel", "Pass");
    phones.tap("Gregor", "Pass", &[]);
    phones.play.run("allow").has("hunt.initiates.a1=Masyaf");
    lapses(&mut phones, "Manuel", &late);
}

#[test]
fn a_move_does_not_wait_for_a_seat_that_has_gone_to_the_computer() {
    let mut phones = announced();
    phones.tap("Manuel", "Pass", &[]);
    phones.play.run("seat Inga beginner").has("hunt.initiates.t3=Tortosa");
    assert!(phones.view("Inga").sheets.is_empty() && phones.labels("Inga").is_empty());
}

#[test]
fn two_who_pass_at_once_both_count_and_a_repeat_does_nothing() {
    let mut phones = announced();
    let (inga, manuel) = (phones.form("Inga", "Pass"), phones.form("Manuel", "Pass"));
    phones.send("Inga", &inga, &[]).unwrap();
    lapses(&mut phones, "Inga", &inga);
    phones.send("Manuel", &manuel, &[]).unwrap();
    phones.play.has("hunt.initiates.t3=Tortosa").run("move t3 Akkon");
    lapses(&mut phones, "Manuel", &manuel);
}

#[test]
fn a_late_pass_answers_neither_a_higher_bid_nor_a_move_that_replaced_the_one_it_saw() {
    for since in ["object Manuel 5\ninsist", "undo\nmove t3 Rhodes", "object Manuel 5\nyield\nmove t4 Rhodes"]
    {
        let mut phones = announced();
        let late = phones.form("Inga", "Pass");
        phones.play.run(since);
        assert!(phones.form("Inga", "Pass").is_asked);
        lapses(&mut phones, "Inga", &late);
    }
}

#[test]
fn nobody_acts_for_another() {
    let mut phones = Phones::at(three(OPENING));
    assert_eq!(phones.labels("Inga"), [WHISPER]);
    for form in phones.view("Gregor").forms {
        lapses(&mut phones, "Inga", &form);
    }
    let mut phones = announced();
    for form in phones.view("Manuel").forms {
        lapses(&mut phones, "Inga", &form);
        lapses(&mut phones, "Stranger", &form);
    }
    let own = phones.form("Inga", "Object");
    assert!(phones.send("Inga", &own, &[("who", "Manuel")]).is_err());
    phones.play.has("hunt.auction.objector=null");
}

#[test]
fn a_slip_on_a_players_own_phone_leaves_no_line_and_the_same_claim_at_the_laptop_does() {
    let mut phones = Phones::at(three(OPENING));
    let log = phones.play.log(Gm);
    let form = phones.form("Gregor", "Assign");
    assert!(phones.send("Gregor", &form, &[("t3", "99")]).unwrap_err().reason.contains("85 are left"));
    assert_eq!(phones.play.log(Gm), log);

    let mut phones = announced();
    let (log, form) = (phones.play.log(Gm), phones.form("Manuel", "Object"));
    assert!(
        phones.send("Manuel", &form, &[("points", "13")]).unwrap_err().reason.contains("does not show 13")
    );
    assert_eq!(phones.play.log(Gm), log);
    phones.play.refuses("object Manuel 13", "does not show").told("A claim is refused");
}

#[test]
fn the_spots_of_a_move_are_the_neighbouring_squares_of_the_stage() {
    let phones = Phones::at(example());
    let stage = phones.play.campaign.world(Players).board().stage.unwrap();
    let Some(Map::Grid(grid)) = stage.map else { panic!("the stage has no grid") };
    let form = phones.form("Gregor", "Move I7 Adam zu Weisenheim from Malta");
    let words: Vec<&String> = form.spots.iter().map(|(_, word)| word).collect();
    assert_eq!(words, ["Golgota", "Venice", "Avignon", "Prague"]);
    form.spots.iter().for_each(|(square, word)| assert_eq!(&grid.squares[*square].word, word));
}

#[test]
fn the_grail_is_taken_unless_the_player_chooses_otherwise() {
    let at_tyre = || {
        let mut play = three(OPENING);
        play.walk("Alberto Tortosa; Alberto Akkon; Alberto Tyre");
        Phones::at(play)
    };
    for (words, bearer) in [("Move T3", "t3"), ("leaving the grail where it lies", "null")] {
        let mut phones = at_tyre();
        phones.tap("Gregor", words, &[("to", "Golgota")]);
        phones.play.run("allow").has(&format!("hunt.grail.bearer={bearer}"));
    }
    for (words, field) in [("leaving the grail behind", "Golgota"), ("down on arrival", "Sinai")] {
        let mut phones = at_tyre();
        phones.play.walk("Alberto Golgota");
        phones.tap("Inga", words, &[("to", "Sinai")]);
        phones.play.run("allow").has(&format!("hunt.grail.bearer=null hunt.grail.field={field}"));
    }
}

#[test]
fn an_unmasking_is_offered_to_one_who_can_pay_and_with_four_players_only_without_a_step() {
    let unmaskings = |phones: &Phones| -> Vec<String> {
        phones.labels("Gregor").into_iter().filter(|label| label.contains("unmasking")).collect()
    };
    let standing = "Announce T3 Alberto Castellano in Temple, unmasking T4 Hugues de Brac (costs 10)";
    assert_eq!(unmaskings(&Phones::at(three(OPENING))), [standing]);
    for (mut play, offered) in [(three(OPENING), 1), (table(&format!("{FOUR}start\n{OPENING_OF_FOUR}")), 0)] {
        play.walk("Hugues Rhodes").until("Gregor");
        assert_eq!(unmaskings(&Phones::at(play)).len(), offered);
    }
}

/// Takes one of the seat's offers at random, as a careless player would. It may be refused.
fn fumble(phones: &mut Phones, name: &str, dice: &mut Dice) {
    let mut pick = |among: usize| usize::from(dice.roll(among as u8) - 1);
    let mut forms = phones.view(name).forms;
    forms.retain(|form| form.label != WHISPER);
    let form = &forms[pick(forms.len())];
    let answer = form.fields.get(pick(form.fields.len().max(1))).map(|field| match &field.kind {
        Kind::One(choices) => (field.key, choices[pick(choices.len())].value.to_string()),
        _ => (field.key, (5 * pick(4) + 1).to_string()),
    });
    let answers: Vec<(&str, &str)> = answer.iter().map(|(key, word)| (*key, word.as_str())).collect();
    if let Err(refusal) = phones.send(name, form, &answers) {
        assert!(["assign", "object", "insist"].contains(&form.verb), "{}: {refusal}", form.label);
    }
}

fn first_asked(phones: &Phones, names: &[&'static str]) -> Option<&'static str> {
    names.iter().copied().find(|name| !asked(phones, name).is_empty())
}

#[test]
fn with_computers_at_the_table_somebody_is_asked_until_the_hunt_ends_and_no_answer_counts_twice() {
    let tables = [
        ("seat Ann\nseat Merlin beginner\nseat Bob", &["Ann", "Bob"][..]),
        ("seat Merlin beginner\nseat Ann", &["Ann"]),
    ];
    for (seed, (seats, people)) in (0..).zip(tables) {
        let (mut phones, mut dice) = (Phones::at(table(&format!("{seats}\nstart"))), Dice::open(seed));
        let mut answered: Vec<(&str, String)> = Vec::new();
        while let Some(name) = first_asked(&phones, people) {
            let (forms, revision) = (asked(&phones, name), phones.play.campaign.revision());
            assert!(forms.iter().all(|form| !answered.contains(&(name, form.name.clone()))));
            fumble(&mut phones, name, &mut dice);
            if phones.play.campaign.revision() > revision {
                answered.extend(forms.into_iter().map(|form| (name, form.name)));
            }
            assert!(revision < 1000, "the hunt goes on for ever");
        }
        assert!(phones.play.get("hunt.winners").is_array(), "nobody is asked after: {}", phones.play.last());
    }
}

#[test]
fn hunts_that_differ_in_one_sheet_look_the_same_from_the_other_seats_until_a_public_line_differs() {
    let mut compared = 0;
    for seed in 0..6 {
        let mut hunts = ["t3=12 a1=5", "r5=40 i8=21"].map(|own| {
            Phones::at(three(&format!("assign Gregor t3=15\nassign Inga a1=10\nassign Manuel {own}")))
        });
        let mut dice = Dice::open(seed);
        for _ in 0..40 {
            if hunts[0].play.log(Players) != hunts[1].play.log(Players) {
                break;
            }
            for name in ["Gregor", "Inga", "Stranger"] {
                assert_eq!(format!("{:?}", hunts[0].view(name)), format!("{:?}", hunts[1].view(name)));
            }
            compared += 1;
            let name = first_asked(&hunts[0], &NAMES).unwrap();
            assert_eq!(first_asked(&hunts[1], &NAMES), Some(name));
            if name == "Manuel" {
                // He does in both what tells nothing, with other points in each.
                for (phones, points) in hunts.iter_mut().zip([&[("t4", "1")][..], &[]]) {
                    match phones.labels(name)[0].starts_with("Pass") {
                        true => phones.tap(name, "Pass", &[]),
                        false => phones.tap(name, "Assign", points),
                    };
                }
            } else {
                fumble(&mut hunts[0], name, &mut dice.clone());
                fumble(&mut hunts[1], name, &mut dice);
            }
        }
    }
    assert!(compared > 100, "{compared}");
}

#[test]
fn the_last_step_home_is_never_made_by_a_tap_on_the_map() {
    let mut play = three(OPENING);
    play.walk(FETCH).walk(RETURN).until("Gregor");
    let phones = Phones::at(play);
    assert!(phones.view("Gregor").forms.iter().all(|form| {
        !form.label.starts_with("Move T3")
            || form.label.contains("behind")
            || form.spots.iter().all(|spot| spot.1 != "Temple")
    }));
    assert!(phones.form("Gregor", "to Temple, with the grail, which ENDS THE GAME").is_asked);
}

#[test]
fn a_player_is_told_whom_they_wait_for_and_what_they_could_claim() {
    let phones = Phones::at(three(""));
    assert!(in_hand(&phones, "Inga").contains("Waiting for Gregor"));
    assert!(!in_hand(&phones, "Gregor").contains("Waiting"));
    let mut phones = announced();
    assert_eq!(phones.form("Manuel", "Object").help, "You have 12 on T3 Alberto Castellano.");
    phones.tap("Manuel", "Object", &[]);
    let insist = phones.form("Gregor", "Insist");
    assert!(insist.help.ends_with("on T3 Alberto Castellano.") && insist.deed == Some("Insist"));
}
