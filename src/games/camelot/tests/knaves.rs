//! Knaves.

use super::combat::TIE;
use super::*;

fn knave() -> Sim {
    let mut sim = table(1, &[Rule::Knaves]);
    sim.marked(Mark::Knave, 1);
    sim
}

fn pirate() -> Sim {
    let mut sim = knave();
    sim.at("Irish Sea").run("Enter", "5 6 4").holds(|me| me.fleet.len() == 1);
    sim
}

/// Answers whatever is asked with its first option, and rolls sixes.
fn carries_on(sim: &mut Sim) -> &mut Sim {
    while let Some(prompt) = sim.fights(true).asked.clone() {
        sim.give(&if let Topic::Dice(dice, _) = prompt.topic {
            "6 ".repeat(dice)
        } else {
            prompt.options[0].key.clone()
        });
    }
    sim
}

#[test]
fn each_further_point_from_one_villainy_takes_twice_as_many() {
    let points = |acts: i32| knave().marked(Mark::Murder, acts).me().kvp();
    assert_eq!([0, 1, 2, 3, 6, 7, 1022, 1023].map(points), [0, 1, 1, 2, 2, 3, 9, 10]);
    assert!(!knave().marked(Mark::Murder, 511).run("Villainy(Looting)", "").game.is_running());
}

#[test]
fn only_a_knave_is_offered_villainy() {
    alone()
        .at("Canterbury")
        .run("Audience", "")
        .offers("loot", false)
        .meets([card("Elaine")])
        .run("Face", "")
        .offers("distress", false);
    knave().at("Canterbury").run("Audience", "loot 3").has(100, 38).holds(|me| me.kvp() == 1);
    knave()
        .meets([card("Elaine")])
        .run("Face", "distress 4")
        .fights(true)
        .has(100, 44)
        .holds(|me| me.has(Mark::Distressing));
    knave().meets([card("Elaine")]).run("Face", "distress 3").told("faces Sir");
}

#[test]
fn a_knaves_lost_chivalry_and_foul_wins_become_scoundrel_points() {
    let mut sim = knave();
    sim.meets([stranger(9, 5)])
        .run("Fight([Begun])", &format!("{TIE} 4 4 press"))
        .fights(true)
        .give("3 3 slay 3 3")
        .has(85, 44);
    sim.holds(|me| me.mark(Mark::Scoundrel) == 5 + 15 && me.wl() == 10 && me.mark(Mark::Murder) == 1);
}

#[test]
fn a_slain_hermit_may_curse_him_until_he_has_been_to_rome() {
    let cursed = |roll: &str| {
        let mut sim = knave();
        sim.run("Meet(Hermit), Face", "attack")
            .fights(true)
            .give(&format!("3 {roll}"))
            .holds(|me| me.has(Mark::Sacrilege));
        sim
    };
    cursed("1")
        .run("Meet(Monster), Fight([])", "pass 4 4 4 4 4 5")
        .holds(|me| !me.gear.contains(&Item::Lance));
    cursed("4").meets([stranger(5, 5)]).run("React(0)", "4 4").told("(knights chart: rolled 8−1 for");
    cursed("5").run(r#"When(Luck("a"), [])"#, "").asks("needing 5");
    cursed("6")
        .meets([stranger(5, 1)])
        .run("Fate", "1")
        .told("(fate chart: rolled 1+1 for the victor's VL, +2 for the curse = 4)");
    cursed("2 3 4 1 1 2").turn("4 here 1 yield").told("is slain");
    cursed("5")
        .run("Meet(Hermit), Bestow(Lift)", "")
        .at("Road to Rome")
        .turn("4 toward 6")
        .holds(|me| me.of_class(Class::Curse).is_empty());
}

#[test]
fn a_stormed_castle_holds_his_prisoners_until_the_round_table_beats_him() {
    let mut sim = knave();
    carries_on(sim.at("Tara").run("Audience", "seize 1"));
    sim.holds(|me| me.has(Mark::Seizing) && me.has(Mark::Imprisoning));
    let castle = sim.game.castle("Tara").unwrap().clone();
    assert!(
        castle.prisoners == [card("Agwisance")]
            && castle.guards.len() == 3
            && castle.guards.iter().all(|guard| guard.vl >= 6)
    );
    assert!(sim.meets([card("Lancelot")]).run("Fate", "2").game.castle("Tara").unwrap().holder.is_some());
    assert!(sim.meets([card("Lancelot")]).run("Fate", "3").game.castle("Tara").unwrap().holder.is_none());
    knave().at("Tintagel").run("Audience", "").offers("seize", false);
}

#[test]
fn freeing_his_prisoners_erases_the_credit() {
    let mut sim = knave();
    sim.at("Tara")
        .run("Occupy", "1")
        .meets([card("Elaine")])
        .run("Immure, Audience", "free")
        .holds(|me| me.kvp() == 0);
}

#[test]
fn holding_camelot_three_turns_is_a_point() {
    let mut sim = knave();
    sim.at("Camelot")
        .run("Storm", "")
        .asks("roll 2d6")
        .run("Occupy", "1")
        .run("Dawn, Dawn", "4 4 4 4")
        .holds(|me| me.kvp() == 0);
    sim.run("Dawn", "4 4")
        .holds(|me| me.kvp() == 1)
        .run("Dawn", "4 3 2")
        .told("The Round Table storms Camelot");
}

#[test]
fn brigands_follow_him_on_foot_fight_first_and_tire_of_waiting() {
    let mut sim = knave();
    sim.run("Band(Brigand, N(2)), React(0)", "4").holds(|me| me.band.len() == 2);
    assert_eq!((sim.game.allowance(sim.me().id), sim.game.encounter_value(sim.me().id)), (1, 1));
    assert_eq!(
        sim.marked(Mark::Mounts, 2).meets([stranger(5, 5)]).run("Fight([])", "send").attack()[0],
        (2, 1)
    );
    sim.at("Tintagel")
        .marked(Mark::Admitted, 1)
        .run("Dawn, Dusk, Dawn, Dusk, Dawn, Dusk, Dawn, Dusk", "4 4 4 4 3")
        .holds(|me| me.band.is_empty());
}

#[test]
fn a_pirate_takes_merchants_is_hunted_and_is_jailed_if_beaten() {
    let mut sim = pirate();
    sim.run("Enter", "3 4 yes 3 4")
        .fights(true)
        .holds(|me| me.has(Mark::Piracy))
        .run("Enter", "3 4 yes 3 4")
        .told("warship");
    pirate()
        .run("Enter", "3 4 yes 3 4 yield")
        .fights(false)
        .holds(|me| me.has(Mark::Prison) && me.fleet.is_empty());
    pirate().run("Enter", "3 4 yes 5 5").fights(true).holds(|me| me.kvp() == 0);
}

#[test]
fn the_virtuous_judge_him() {
    let mut sim = knave();
    sim.with(|me| (me.vp, me.lord, me.comrades) = (10, Some(card("King Ban")), vec![card("Gawain")]))
        .run("Villainy(Looting)", "5")
        .holds(|me| me.comrades.is_empty());
    sim.at("Trebes").run("Enter", "3").holds(|me| me.lord.is_none() && me.friendly.contains("Trebes"));
    knave()
        .with(|me| me.lord = Some(card("King Arthur")))
        .run("Villainy(Looting)", "")
        .holds(|me| me.lord.is_none());
    knave().meets([card("Gawain")]).run("React(0)", "4 4").told("(knights chart: rolled 8−1 for");
}

#[test]
fn he_repents_by_a_turn_for_each_point_and_an_adventure() {
    let penitent = || {
        let mut sim = knave();
        sim.marked(Mark::Murder, 3).marked(Mark::Scoundrel, 30).at("Canterbury").run("Audience", "repent");
        sim.turn("4 stay 6 end")
            .holds(|me| me.wl() == 13)
            .turn("4 stay 6 end 2 4 yes")
            .holds(|me| me.wl() == 10);
        sim
    };
    penitent().turn("4 toward 6").fights(true).holds(|me| !me.has(Mark::Knave) && me.kvp() == 0);
    penitent().run("Audience", "backslide").holds(|me| me.wl() == 13);
}

#[test]
fn a_knight_is_paid_once_for_vanquishing_a_knave() {
    let mut sim = table(2, &[Rule::Knaves]);
    [Mark::Knave, Mark::Murder].into_iter().for_each(|mark| sim.game.knights[1].set(mark, 1));
    sim.run("Audience", "fight 4 fight yield row-4").has(110, 62).with(|me| me.declined.clear());
    sim.run("Audience", "fight 4 fight yield row-4").has(120, 68);
}

#[test]
fn a_pirates_crew_goes_first_and_a_knight_aboard_gives_his_fate() {
    let mut sim = pirate();
    assert_eq!(sim.run("Enter", "3 4 yes 2 2 1").keys()[0], "send");
    sim.give("yield").asks("fate");
}

#[test]
fn a_knave_who_wins_leaves_the_grail_to_the_knights() {
    use crate::games::camelot::state::realm::Grail;
    let mut sim = table(2, &[Rule::Knaves]);
    let id = sim.me().id;
    (sim.game.real_dice, sim.game.grail) = (false, Some(Grail::Borne(id)));
    sim.marked(Mark::Knave, 1).marked(Mark::Murder, 511).run("Villainy(Looting)", "");
    assert_eq!(sim.game.winners, [id]);
    assert!(matches!(sim.game.grail, Some(Grail::At(_))) && sim.game.is_running());
}
