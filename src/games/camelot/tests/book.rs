//! Corners of the rules, and what the table is told of them.

use serde_json::Value;

use super::commands::quest;
use super::*;
use crate::engine::audience::Audience::Gm;
use crate::tests::play::{Play, fresh};

/// Follows a path such as `knights.Alfred.vp` through objects, and through lists by place or by name.
fn follow(root: Value, path: &str) -> Value {
    path.split('.').fold(root, |node, key| match (&node, key.parse::<usize>()) {
        (Value::Array(_), Ok(place)) => node[place].clone(),
        (Value::Array(items), _) => {
            items.iter().find(|item| item["name"] == key).cloned().unwrap_or_default()
        }
        _ => node[key].clone(),
    })
}

/// In `book.txt`, `==` begins a case, `!` a command that must be refused, and `?` a claim about the JSON.
#[test]
fn each_scripted_case_ends_as_the_book_says() {
    for case in include_str!("book.txt").split("\n== ").skip(1) {
        let (title, script) = case.split_once('\n').unwrap();
        let mut play = Play { campaign: fresh("camelot", 1) };
        for line in script.lines().filter(|line| !line.is_empty()) {
            if let Some((path, wanted)) = line.strip_prefix("? ").and_then(|claim| claim.split_once(" = ")) {
                let wanted: Value = serde_json::from_str(wanted).unwrap();
                assert_eq!(follow(play.campaign.world(Gm).json(), path), wanted, "{title}: {path}");
            } else if let Some(line) = line.strip_prefix("! ") {
                play.refusal(line);
            } else {
                play.run(line);
            }
        }
    }
}

#[test]
fn he_may_let_a_comrade_go_and_give_in_to_a_lady() {
    alone()
        .with(|me| me.comrades = vec![card("Kay")])
        .run("Audience", "dismiss")
        .holds(|me| me.comrades.is_empty());
    alone().meets([card("Ettard")]).run("Seduce", "submit 4 5 1").has(110, 41);
}

#[test]
fn each_of_a_friendly_party_is_asked_once() {
    let mut sim = alone();
    sim.with(|me| me.hosts = vec![card("Kay"), card("Balin")]).run("Audience", "").offers("join-2", true);
    sim.meets([card("Alice")])
        .run(r#"Befriend, Charge("lady's escort"), Audience"#, "4 5")
        .offers("adventure", true)
        .offers("adventure-2", false);
}

#[test]
fn a_prisoner_may_end_his_fast() {
    alone().marked(Mark::Prison, 1).marked(Mark::Fasting, 3).turn("4 eat").holds(|me| !me.has(Mark::Fasting));
}

#[test]
fn knights_on_the_road_may_be_bound_for_the_tournament_at_camelot() {
    alone().meets([card("Kay")]).run("Adventure(Shared)", "5 6").holds(|me| me.errands[0].plan == "5:6");
}

#[test]
fn a_message_can_outlaw_him_from_his_ladys_castle() {
    let mut sim = alone();
    sim.meets([card("Alice")]).run("Court(0), Outlaw", "4 5 1");
    assert!(!sim.game.is_friendly(sim.me(), &sim.game.castle_of(&card("Alice")).unwrap()));
}

#[test]
fn a_prize_can_be_given_to_another_player() {
    let mut sim = table(2, &[]);
    sim.marked(Mark::Girdle, 1).run("SetOut", "give").holds(|me| me.wl() == 10);
    assert_eq!(sim.game.knights[1].wl(), 15);
}

#[test]
fn a_knave_wins_a_kings_friendship_in_a_fair_fight() {
    let mut sim = alone();
    sim.marked(Mark::Knave, 1)
        .meets([card("Pellam")])
        .run("Fight([])", "")
        .fights(true)
        .holds(|me| me.friends.contains("King Pellam"));
}

#[test]
fn a_shrines_hermit_is_slain_only_once() {
    let mut sim = alone();
    sim.at("Canterbury").meets([Being::chit(Kind::Hermit, "hermit", 1)]);
    sim.run(r#"Slay((kind: Hermit, name: "the hermit")), Run("shrine"), SetOut"#, "")
        .told("No hermit")
        .offers("hermit", false);
}

#[test]
fn a_loss_is_told_as_it_falls_and_a_modifier_by_name() {
    alone()
        .with(|me| me.vp = 3)
        .run("Gain(0, -6), Gain(0, -1)", "")
        .told("loses 2 VP (now 1)")
        .told("no VP left to lose");
    alone().meets([stranger(5, 3)]).run("Fate", "1").told("(fate chart: rolled 1+3 for the victor's VL = 4)");
}

#[test]
fn a_prisoner_is_led_to_the_cell_and_is_free_if_his_escort_turns_aside() {
    let led = || {
        let mut sim = table(2, &[]);
        let jailor = sim.game.knights[1].clone();
        sim.game.castle_mut("Camelot").unwrap().holder = Some(jailor.id);
        sim.meets([jailor.being()]).run("Result(Lost), Imprison", "cell").is_at("Hampshire");
        sim
    };
    for (to, jailed) in [("Camelot", true), ("Surrey", false)] {
        let mut sim = led();
        let who = sim.game.knights[1].id;
        let ride = jailed.then_some(Enter).into_iter().chain([Stride(to.to_owned(), false)]);
        sim.game.steps = ride.map(|step| Frame { who, errand: 0, step }).collect();
        sim.give("").holds(|me| me.has(Mark::Prison) == jailed && me.gear.is_empty() == jailed);
    }
}

#[test]
fn with_own_dice_the_program_moves_merlin() {
    quest("choose stay\nchoose end").has("round=1 prompt.dice.count=2");
    quest("dice own\nchoose stay\nchoose end").has("round=2 prompt.dice.count=1");
}

#[test]
fn the_table_names_its_own_cards_ahead_or_when_asked() {
    quest("chart Alfred fate row=4 card=\"Sir Balin\"").told("Sir Balin lets Alfred go");
    quest("draw own\nchart Alfred fate row=4\nchoose \"Sir Balan\"").told("Sir Balan lets Alfred go");
    quest("").refuses("chart Alfred fate row=4 card=\"Lady Alice\"", "cannot be drawn");
}

#[test]
fn chart_reaches_every_chart() {
    for name in super::super::state::charts::BOOK.charts.keys().filter(|name| *name != "combat event") {
        quest(&format!("dice program\nchart Alfred \"{name}\"")).told(name);
    }
    quest("").refuses("chart Alfred \"combat event\"", "in a duel");
    quest("chart Alfred trick row=8\nchart Alfred \"combat event\" row=3").told("Alfred's shield breaks");
}

#[test]
fn a_tournaments_tie_in_cp_goes_by_vp() {
    let mut sim = table(2, &[]);
    sim.with(|me| me.vp = 60);
    sim.game.knights[1].leader = Some(sim.game.knights[0].id);
    sim.run("Tourney(1, 0, 0, [])", "");
    let told = sim.lately();
    let list = told.split("The lists open").last().unwrap();
    assert!(list.find("Baudrand") < list.find("Alfred"), "{list}");
}

#[test]
fn about_one_enchantress_in_six_holds_a_prisoner() {
    let mut sim = alone();
    let mut holds = |lady: &str| {
        sim.meets([card(lady)]).run("OpenHome", "4 5 1");
        !sim.game.castles.pop().unwrap().prisoners.is_empty()
    };
    assert!((8..=35).contains(&(0..120).filter(|_| holds("Nimue")).count()));
    assert!(!(0..30).any(|_| holds("Alice")));
}

#[test]
fn a_traitor_picks_his_coast() {
    alone().run("PickCoast", "Irish_Sea Ireland").is_at("Ireland");
}

#[test]
fn a_suit_on_the_road_says_what_is_asked() {
    alone().meets([card("Alice")]).run("Petition(Service, Present)", "1").told("offers to serve");
}

#[test]
fn a_slaying_shows_its_price_and_a_challenge_its_odds() {
    let option = |sim: &mut Sim, key: &str| {
        sim.asked.clone().unwrap().options.into_iter().find(|opt| opt.key == key).unwrap()
    };
    // Two dice reach 7 in 21 throws of 36.
    let slay =
        option(alone().run(r#"Sentence((name: "Sir Stranger", cp: 50, vl: 7), false)"#, "6 6"), "slay");
    assert_eq!(slay.label, "Slay: 58% to lose 15 CP and 6 VP");
    let even = option(alone().meets([stranger(10, 5)]).run("Defy([])", ""), "yes");
    assert!((even.chance.unwrap() - 0.5).abs() < 0.01);
}
