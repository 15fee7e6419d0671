//! Playing from phones.

use super::heroes;
use crate::engine::refusal::RefusalKind;
use crate::engine::seat::Route;
use crate::tests::phones::Phones;

const SUCCESS: &str = "last_action.result=complete~success";
const MIXED: &str = "act Freya focus setback=injury dice=5,2";

fn table(then: &str) -> Phones {
    Phones::at(heroes(then))
}

fn is_offered(table: &Phones, name: &str, words: &str) -> bool {
    table.labels(name).iter().any(|label| label.contains(words))
}

#[test]
fn a_seat_is_named_after_its_player_or_else_its_hero_and_no_two_alike() {
    let mut table = table("edit Pell player=Freya\nedit Oda player=freya");
    let seats = table.play.campaign.world(crate::engine::audience::Audience::Players).seats();
    let seats: Vec<_> = seats.iter().map(|seat| (seat.name.as_str(), seat.members.len())).collect();
    assert_eq!(seats, [("Freya (character)", 1), ("Freya", 2)]);
    assert!(is_offered(&table, "Freya", "Oda: Propose an action"));
    let seat = table.sitter("Freya").seat;
    table.play.run("retire Pell");
    assert_eq!(table.sitter("freya").seat, seat);
}

#[test]
fn a_newcomer_makes_a_hero_of_a_role_and_takes_nobody_elses() {
    let mut table = table("");
    assert_eq!(table.labels("Kim"), ["Make your hero"]);
    let form = table.form("Kim", "Make");
    for answers in [[("name", "freya"), ("role", "Scout")], [("name", "Bran"), ("player", "Sam")]] {
        assert!(table.send("Kim", &form, &answers).is_err());
    }
    assert!(
        table.send("Kim", &form, &[("name", "Bran"), ("role", "Scout"), ("preferred", "FIGHT")]).is_err()
    );
    assert_eq!(table.tap("Kim", "Make", &[("name", "Bran"), ("role", "Scout")]), Route::AtOnce);
    table.play.has("Bran.player=Kim Bran.preferred.0=STRIVE Freya.role=Warrior");
    let again = table.send("Kim", &form, &[("name", "Cai"), ("role", "Scout")]);
    assert_eq!(again.unwrap_err().kind, RefusalKind::Lapsed);
    let namesake = crate::engine::sitter::Sitter { seat: None, name: "kim".to_owned() };
    assert!(table.seating().view(&namesake).forms.is_empty());
}

#[test]
fn only_its_own_player_rolls_the_action_that_the_guide_sets_up() {
    let mut table = table("");
    table.hand_over("act Freya focus setback=injury");
    let form = table.form("Freya", "Roll");
    assert!(form.is_asked && table.labels("Freya")[0] == form.label);
    assert!(table.view("Pell").forms.iter().all(|form| !form.route.is_for_roll()));
    assert_eq!(table.send("Pell", &form, &[]).unwrap_err().kind, RefusalKind::Lapsed);
    assert_eq!(table.tap("Freya", "Claim your expertise", &[]), Route::AddsToRoll);
    // Her expertise passes the four, and the one hurts her by a level.
    assert_eq!(table.tap("Freya", "Roll", &[("dice", "4 1")]), Route::MakesRoll);
    table.play.has("last_action.result=mixed~result Freya.health=fair");
}

#[test]
fn a_second_tap_does_not_roll_the_next_action() {
    let mut table = table("");
    let form = table.hand_over("act Freya focus").form("Freya", "Roll");
    table.send("Freya", &form, &[]).unwrap();
    assert_eq!(table.play.get("last_action.dice").as_array().unwrap().len(), 2);
    table.hand_over("act Freya focus");
    assert_eq!(table.send("Freya", &form, &[]).unwrap_err().kind, RefusalKind::Lapsed);
}

#[test]
fn a_put_off_action_is_rolled_only_when_the_guide_calls_for_it() {
    let mut table = table("");
    assert!(!is_offered(table.hand_over("act Freya focus later"), "Freya", "Roll"));
    table.play.run("act Freya focus later");
    assert!(!is_offered(table.hand_over("resolve"), "Pell", "Roll"));
    table.tap("Freya", "Roll", &[("dice", "65")]);
    table.play.has(SUCCESS);
}

#[test]
fn two_players_propose_at_once_and_the_guide_gets_both() {
    let mut table = table("");
    let (action, assist) = (table.form("Oda", "Propose"), table.form("Pell", "Assist another"));
    assert!(action.needs_gm && assist.needs_gm);
    assert!(table.send("Oda", &action, &[("action", "SWAY"), ("who", "Pell")]).is_err());
    assert!(table.send("Pell", &assist, &[("action", "CRAFT")]).is_err());
    table.send("Oda", &action, &[("action", "SWAY"), ("goal", "Calm it")]).unwrap();
    table.play.told("Oda used SWAY for “Calm it”");
    table.send("Pell", &assist, &[("action", "CRAFT"), ("helps", "Freya")]).unwrap();
    table.play.has("Freya.assists.0.by=Pell");
}

#[test]
fn a_two_invites_one_late_assist_from_somebody_else() {
    assert!(!is_offered(&table("act Freya focus dice=5,1"), "Pell", "nick of time"));
    let mut table = table(&format!("adjust Oda health=down\n{MIXED}"));
    assert!(!is_offered(&table, "Freya", "nick of time") && !is_offered(&table, "Oda", "nick of time"));
    let form = table.form("Pell", "Assist Freya in the nick of time");
    assert!(form.needs_gm);
    table.play.run(MIXED);
    assert_eq!(table.send("Pell", &form, &[("action", "SWAY")]).unwrap_err().kind, RefusalKind::Lapsed);
    table.tap("Pell", "nick of time", &[("action", "SWAY")]);
    table.play.told("assisting Freya in the nick of time");
    assert!(!is_offered(&table, "Pell", "nick of time"));
}

#[test]
fn the_helper_rolls_the_late_assist_that_the_guide_sets_up() {
    let mut table = table(MIXED);
    table.hand_over("assist Pell sway").tap("Pell", "Roll", &[("dice", "6,6")]);
    table.play.has(SUCCESS).has("Freya.health=strong");
}

#[test]
fn destiny_succeeds_before_the_dice_and_needs_a_reason() {
    let mut table = table("");
    let form = table.hand_over("act Freya focus setback=injury").form("Freya", "in place of the dice");
    assert!(table.send("Freya", &form, &[]).is_err());
    table.send("Freya", &form, &[("destiny", "pursuit")]).unwrap();
    table.play.has(SUCCESS).has("Freya.destiny=spent last_action.dice=[]");
    assert!(!is_offered(table.hand_over("act Freya focus"), "Freya", "destiny"));
}

#[test]
fn destiny_turns_ones_own_roll_at_once_and_anothers_if_the_guide_agrees() {
    let mut table = table(MIXED);
    assert!(table.form("Pell", "make Freya's roll").needs_gm);
    let form = table.form("Freya", "make your roll");
    table.play.run("act Freya focus dice=5,2");
    assert_eq!(table.send("Freya", &form, &[("because", "2")]).unwrap_err().kind, RefusalKind::Lapsed);
    table.play.run("undo");
    assert_eq!(table.tap("Freya", "make your roll", &[("because", "2")]), Route::AtOnce);
    table.play.has(SUCCESS).has("Freya.health=strong Freya.destiny=spent Pell.destiny=ready").told("wraith");
    assert!(!is_offered(&table, "Pell", "a success"));
}

#[test]
fn a_roller_and_her_helper_turn_their_rolls_at_once() {
    let mut table = table("act Freya focus dice=1,2\nassist Pell sway dice=6,1");
    let forms = ["Freya", "Pell"].map(|name| (name, table.form(name, "make your roll")));
    for (name, form) in forms {
        table.send(name, &form, &[("because", "pursuit")]).unwrap();
    }
    table.play.has(SUCCESS).has("Freya.destiny=spent Pell.destiny=spent");
}

#[test]
fn destiny_restores_a_hero_at_once_and_declares_a_fact_if_the_guide_agrees() {
    assert!(!is_offered(&table(""), "Freya", "restore"));
    let mut table = table("adjust Pell health=hurt");
    assert_eq!(table.tap("Freya", "restore", &[("because", "pursuit")]), Route::AtOnce);
    assert_eq!(table.tap("Oda", "fact", &[("because", "pursuit"), ("text", "It fears iron")]), Route::Gm);
    table
        .play
        .told("It fears iron")
        .has("Pell.health=strong Pell.destiny=ready Freya.destiny=spent Oda.destiny=spent");
    assert_eq!(table.tap("Oda", "Work toward", &[("text", "She asks for the torc")]), Route::Gm);
    table.play.has("Oda.destiny=ready");
}

#[test]
fn a_hero_who_is_down_can_only_recover_or_turn_the_roll_that_felled_them() {
    let mut table =
        table("adjust Pell health=fair\nadjust Freya health=hurt\nact Freya fight setback=injury dice=1,1");
    assert!(is_offered(&table, "Freya", "make your roll"));
    table.play.run("act Oda sway dice=1,2");
    for words in ["a success", "fact", "Propose", "Assist"] {
        assert!(!is_offered(&table, "Freya", words), "{words}");
    }
    let form = table.form("Freya", "restore");
    assert!(table.send("Freya", &form, &[("because", "2"), ("for", "Pell")]).is_err());
    table.send("Freya", &form, &[("because", "2")]).unwrap();
    table.play.has("Freya.health=strong Pell.health=fair");
}

#[test]
fn the_destiny_that_a_roll_restores_is_not_offered_for_that_roll() {
    let mut table = table("adjust Freya destiny=spent");
    table.hand_over("act Freya fight").tap("Freya", "serves your pursuit", &[]);
    table.tap("Freya", "Roll", &[("dice", "1,1")]);
    table.play.has("Freya.destiny=ready");
    assert!(!is_offered(&table, "Freya", "a success"));
}

#[test]
fn each_player_writes_one_line_of_history_for_an_evening() {
    let mut table = table("");
    assert!(!is_offered(&table, "Freya", "history"));
    table.play.run("evening open Barrow");
    assert!(!table.form("Oda", "history").is_asked);
    table.tap("Oda", "history", &[("text", "I woke the king")]);
    let fact = table.form("Oda", "fact");
    assert!(table.send("Oda", &fact, &[("because", "2"), ("text", "He knows me")]).is_err());
    table.play.run("evening close");
    let forms = ["Freya", "Pell"].map(|name| (name, table.form(name, "history")));
    for (name, form) in forms {
        assert!(form.is_asked && !form.needs_gm);
        table.send(name, &form, &[("text", "I saw it")]).unwrap();
        table.play.told(&format!("{name} added a line of history: “I saw it”"));
        assert_eq!(table.send(name, &form, &[("text", "Twice")]).unwrap_err().kind, RefusalKind::Lapsed);
    }
    table.tap("Oda", "fact", &[("because", "2"), ("text", "He knows me")]);
    table.play.told("I woke the king");
}

#[test]
fn a_player_changes_pursuit_and_answers_the_roles_questions_later() {
    let mut table = table("");
    assert_eq!(table.tap("Oda", "Change your pursuit", &[("pursuit", "Find the well")]), Route::AtOnce);
    assert_eq!(table.tap("Oda", "questions", &[("bond", "Pell owes me")]), Route::Gm);
    table.play.has("Oda.pursuit=Find~the~well Oda.role=Mystic");
    assert!(table.play.get("Oda").to_string().contains("Pell owes me"));
}
