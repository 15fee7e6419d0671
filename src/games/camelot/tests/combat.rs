//! Fights, challenges, jousts and fates.

use super::*;
use crate::games::camelot::rules::combat::odds;
use crate::games::camelot::state::knight::Dwarf;

pub fn against(foe: Being, terms: &str) -> Sim {
    let mut sim = alone();
    sim.meets([foe]).run(&format!("Fight([{terms}])"), "");
    sim
}

/// A tie of 3 to 3, which brings a combat event.
pub const TIE: &str = "pass 1 1 1 1 1 1";

#[test]
fn nine_against_thirteen_is_four_wounds() {
    let mut sim = alone();
    sim.with(|me| me.cp = 50)
        .meets([card("Bryan")])
        .run("Fight([])", "pass 3 3 3 4 4 5")
        .told("4 wounds, with 1 left");
    sim.run("Dawn, Dusk", "4").holds(|me| me.wounds == 0);
}

#[test]
fn each_method_has_its_dice_and_no_shield_gives_two() {
    let rolls = |gone: &[Item]| {
        let mut sim = alone();
        sim.with(|me| me.gear.retain(|item| !gone.contains(item)))
            .run("Meet(Monster), Fight([])", "")
            .attack()
    };
    assert_eq!(
        [rolls(&[]), rolls(&[Item::Lance]), rolls(&[Item::Horse])],
        [[(3, 0), (3, 0)], [(2, 1), (3, 0)], [(2, 0), (3, 0)]]
    );
    assert_eq!(rolls(&[Item::Lance, Item::Sword, Item::Shield]), [(1, 0), (3, 2)]);
    for place in ["London", "Lincoln Marsh", "North Sea"] {
        assert_eq!(alone().at(place).meets([stranger(5, 5)]).run("Fight([])", "").attack(), [(2, 0), (2, 0)]);
    }
    assert_eq!(
        alone().at("London").meets([stranger(5, 5)]).run("Fight([Challenge])", "").attack(),
        [(3, 0), (3, 0)]
    );
    assert_eq!(alone().run("Meet(Mad), Fight([])", "").attack(), [(3, 2), (2, 0)]);
    alone()
        .marked(Mark::Fasting, 3)
        .meets([stranger(9, 5)])
        .run("Fight([])", "pass 5 5 5 1 1 1")
        .told("halved for hunger");
}

#[test]
fn each_foe_pays_its_own_award() {
    let kinds = [
        (Kind::Monster, 7, 7),
        (Kind::Animal, 7, 0),
        (Kind::Brigand, 7, 1),
        (Kind::Watchman, 7, 0),
        (Kind::Mad, 4, 0),
        (Kind::Knight, 7, 6),
        (Kind::Druid, 0, 0),
        (Kind::Hermit, 0, -12),
    ];
    for (kind, cp, vp) in kinds {
        against(Being::chit(kind, "foe", 7), "").fights(true).has(100 + cp, 50 + vp);
    }
}

#[test]
fn each_victor_exacts_its_own_price() {
    against(Being::chit(Kind::Brigand, "foe", 7), "")
        .give("yield")
        .holds(|me| me.gear.is_empty())
        .has(100, 50);
    against(Being::chit(Kind::Watchman, "foe", 7), "").give("yield").holds(|me| me.has(Mark::Prison));
    let mut sim = alone();
    sim.with(|me| me.cp = 120)
        .run("Meet(Monster), Fight([])", "")
        .fights(false)
        .told("is slain")
        .has(100, 50)
        .is_at("Tintagel");
    let mut sim = alone();
    sim.with(|me| {
        (me.dwarf, me.mascot) = (Some(Dwarf::default()), Some(Being::chit(Kind::Animal, "wolf", 5)))
    });
    sim.meets([stranger(5, 3)])
        .run("Fight([])", "yield 1")
        .has(106, 50)
        .holds(|me| me.dwarf.is_none() && me.mascot.is_some());
}

#[test]
fn an_advantage_forfeits_the_award_and_a_foe_may_lay_his_aside() {
    let unhorsed = |terms| {
        let mut sim = against(stranger(5, 5), terms);
        sim.give(&format!("{TIE} 4 4"));
        sim
    };
    assert_eq!(unhorsed("").attack(), [(2, 0), (2, 0)]);
    unhorsed("").fights(true).has(105, 56);
    unhorsed("").give("press").fights(true).has(100, 50);
    unhorsed("").with(|me| me.lord = Some(card("King Arthur"))).give("press").fights(true).has(100, 44);
    unhorsed("Begun").offers("press", false);
    for (check, theirs) in [("2 3", (2, 0)), ("2 2", (3, 0))] {
        assert_eq!(
            against(stranger(5, 5), "").give(&format!("{TIE} 3 3 3 {check}")).attack(),
            [(2, 0), theirs]
        );
    }
}

#[test]
fn an_eleven_breaks_the_lance_and_a_dwarf_may_bring_another() {
    let broken = |luck: &str| {
        let mut sim = alone();
        sim.with(|me| me.dwarf = Some(Dwarf { spares: full_gear(), ..Dwarf::default() }))
            .meets([Being::chit(Kind::Monster, "ogre", 10)]);
        sim.run("Fight([])", &format!("fight 3 4 4 3 3 3 {luck}")).asks("against").attack()[0]
    };
    assert_eq!([broken("4"), broken("3")], [(3, 0), (2, 1)]);
}

#[test]
fn combat_events_take_their_toll_but_not_of_the_unknightly() {
    let after = |event: &str| against(stranger(5, 13), "").give(&format!("{TIE} {event}")).attack();
    assert_eq!(
        ["1 2", "2 2", "2 3", "3 3 4"].map(after),
        [[(3, 0), (3, 2)], [(2, 1), (3, 0)], [(2, 0), (3, 0)], [(3, 0), (3, 0)]]
    );
    let pressed = |event: &str| against(stranger(5, 13), "").give(&format!("{TIE} {event} press")).attack();
    assert_eq!(
        ["4 4", "4 5", "5 5", "5 6"].map(pressed),
        [[(3, 0), (2, 0)], [(3, 0), (2, 0)], [(3, 0), (2, 1)], [(3, 2), (3, 0)]]
    );
    against(stranger(5, 5), "").give(&format!("{TIE} 6 6")).holds(|me| me.comrades.len() == 1);
    against(stranger(5, 5), "")
        .with(|me| me.men = vec![card("Kay")])
        .give(&format!("{TIE} 1 1"))
        .holds(|me| me.men.is_empty());
    against(stranger(5, 5), "").give(&format!("pass 2 2 2 1 1 2 {TIE} 3 4 offer 3 3")).has(102, 56);
    let mut sim = against(Being::chit(Kind::Monster, "ogre", 10), "");
    assert_eq!(sim.offers("flee", false).give(&format!("{TIE} 5 5")).attack(), [(3, 0), (3, 0)]);
    assert_eq!(sim.give("flee 4").game.outcome, Outcome::Fled);
}

#[test]
fn a_challenge_lasts_three_passes_or_a_lance_and_pays_the_wounds() {
    against(stranger(9, 5), "Challenge")
        .give("fight 2 2 2 1 1 1 1 1 1 1 1 2 2 2 2 1 1 1")
        .has(106, 56)
        .holds(|me| me.challenged.len() == 1);
    against(stranger(9, 5), "Challenge").give("fight 3 4 4 3 3 3").has(102, 56);
    let mut sim = against(stranger(9, 5), "Challenge");
    sim.with(|me| me.men = vec![card("Kay")])
        .give("fight 3 3 3 3 4 4")
        .has(106, 50)
        .holds(|me| me.men.is_empty());
    assert!(sim.asked.is_none());
    against(card("King Ban"), "Challenge").give("yield").asks("fate");
}

#[test]
fn his_party_fights_on_and_spares_him_a_fate() {
    let mut sim = alone();
    sim.with(|me| me.men = vec![card("Kay")])
        .meets([stranger(9, 9)])
        .run("Fight([])", "yield 3 3 1 3")
        .told("for WL = 14; the foes")
        .has(106, 50);
    assert!(sim.asked.is_none() && sim.game.outcome == Outcome::Won && sim.me().men.is_empty());
    alone()
        .meets([card("King Ban"), stranger(9, 9)])
        .run("Fight([])", "pick 4 foe-2 yield 1")
        .told("(fate chart: rolled 1+3 for");
}

#[test]
fn a_mascot_fights_to_the_death_and_its_master_is_paid() {
    let sent = || {
        let mut sim = alone();
        sim.with(|me| me.mascot = Some(Being::chit(Kind::Animal, "wolf", 5)))
            .meets([Being::chit(Kind::Monster, "lion", 5)])
            .run("Fight([])", "send");
        sim
    };
    sent().give("6 6 1 1 1").has(105, 55);
    sent().give("1 1 6 6 6").holds(|me| me.mascot.is_none()).asks("Alfred against");
}

#[test]
fn galahad_and_a_two_send_him_to_a_shrine_on_pain_of_twelve() {
    against(card("Galahad"), "").give("yield 2 1 no").has(106, 38);
    against(card("Galahad"), "").give("yield 2 1 yes").has(106, 50).turn("4 Somerset").has(106, 38);
}

#[test]
fn slaying_costs_by_the_victim() {
    alone()
        .meets([card("Queen of North Wales")])
        .run("Fight([Begun])", "")
        .fights(true)
        .give("slay")
        .has(80, 47);
    alone().meets([card("Elaine")]).run("Fight([Begun])", "").fights(true).give("slay").has(80, 38);
    against(stranger(5, 5), "").fights(true).give("3 3 slay 3 3").has(90, 50);
    against(stranger(5, 5), "").fights(true).give("2 2").offers("rob", false).give("slay 2 2").has(105, 56);
    against(card("King Ban"), "").fights(true).give("3 3").holds(|me| me.friends.contains("King Ban"));
}

#[test]
fn marvels_change_the_dice_and_wear_down() {
    let mut sim = alone();
    sim.run(r#"Gift(MagicSword, ""), Gift(MagicShield, ""), Gift(Charger, ""), Lose(Lance)"#, "1")
        .meets([Being::chit(Kind::Monster, "giant", 20)]);
    assert_eq!(sim.run("Fight([])", "").attack()[0], (2, 6));
    sim.give("pass 1 1 6 6 1")
        .holds(|me| me.wounds == 3)
        .give("pass 1 1 2 3 3 2 2")
        .give("pass 1 1 2 2 3 2 3");
    sim.holds(|me| me.mark(Mark::MagicSword) == 3 && me.mark(Mark::Charger) == 3 && me.gear.len() == 3);
}

#[test]
fn a_joust_heals_pays_at_once_and_rerolls_ties() {
    let mut sim = alone();
    sim.marked(Mark::Token, 1)
        .meets([stranger(5, 5)])
        .run("Fight([Joust])", "fight 1 1 1 1 1 2 1 1 1 2 2 2 3 4 4 1 1 1");
    sim.has(106, 56).holds(|me| me.wounds == 0 && me.gear.len() == 4);
}

#[test]
fn the_odds_agree_with_counting() {
    let sim = against(Being::chit(Kind::Hermit, "foe", 1), "Unarmed");
    let [own, foe] = sim.game.both_arms().unwrap();
    let near = |a: f64, b: f64| (a - b).abs() < 1e-12;
    assert!(odds::pass(&own, &foe).iter().all(|chance| near(*chance, 15.0 / 36.0)));
    // With two wounds left, he loses at once in 10 of the 30 passes that wound, and is brought level in 5.
    let own = crate::games::camelot::rules::combat::arms::Arms { left: 2, ..own };
    assert!(near(odds::duel(&own, &foe), 15.0 / 30.0 + 5.0 / 30.0 * 0.5));
    assert!(near(odds::joust(7, 7), 0.5) && near(odds::joust(3, 9) + odds::joust(9, 3), 1.0));
}

#[test]
fn a_challenge_from_a_party_is_with_its_leader_alone() {
    alone()
        .meets([stranger(9, 5), card("Kay")])
        .run("Defy([])", "yes fight 3 4 4 3 3 3")
        .has(102, 56)
        .holds(|me| me.hosts.len() == 2);
}

#[test]
fn picking_the_same_opponent_does_not_ask_his_chivalry_again() {
    let mut sim = alone();
    sim.with(|me| _ = me.gear.remove(&Item::Horse))
        .meets([stranger(9, 5), card("Kay")])
        .run("Fight([])", "3 3 pick 4 foe")
        .asks("against");
}

#[test]
fn a_lance_broken_by_an_event_ends_a_challenge_too() {
    against(stranger(9, 5), "Challenge").give(&format!("pass 2 2 2 1 1 1 {TIE} 5 5")).has(103, 56);
}

#[test]
fn one_who_has_fallen_starts_his_next_fight_on_his_feet() {
    alone()
        .with(|me| me.wounds = 14)
        .meets([stranger(1, 1)])
        .run("Fight([])", "pass 2 2 2 1 1 1")
        .has(101, 56);
}

#[test]
fn the_dwarf_with_arms_to_spare_fights_at_plus_one_from_his_horse() {
    let mut sim = alone();
    sim.run("Meet(Dwarf), React(0)", "3 4 attack");
    assert_eq!(sim.attack()[1], (2, 1));
    assert_eq!(alone().run("Meet(Dwarf), Fight([Begun])", "").attack()[1], (2, 0));
}
