//! Every adventure, ridden to and completed.

use std::sync::Arc;

use super::*;

/// Each adventure's dice, VP and CP. An award of −1 stands for the wound levels of the defeated.
const AWARDS: [(&str, i32, i32); 44] = [
    ("1:1", 6, 0),
    ("1:2", 6, 0),
    ("1:3", 6, 0),
    ("1:4", 6, 0),
    ("1:5", 6, -1),
    ("1:6", 0, 6),
    ("2:1", 0, 6),
    ("2:2", 6, 0),
    ("2:3", 6, -1),
    ("2:4", 5, 17),
    ("2:5", 12, 10),
    ("2:6", 12, -1),
    ("3:1", 12, 0),
    ("3:2", 12, -1),
    ("3:3", 12, 0),
    ("3:4", 12, 0),
    ("3:5", 7, 24),
    ("3:6", 12, -1),
    ("4:1", 12, 0),
    ("4:2", 5, 17),
    ("4:3", 12, 0),
    ("4:4", 18, -1),
    ("4:5", 24, -1),
    ("4:6", 18, 0),
    ("5:1", 18, 0),
    ("5:2", 18, 0),
    ("5:3", 18, 0),
    ("5:4", 18, 0),
    ("5:5", 12, 10),
    ("5:6", 12, 10),
    ("6:1", 22, 16),
    ("6:2", -1, -1),
    ("6:3", 12, 10),
    ("6:4", 22, 15),
    ("6:5", 30, 25),
    ("6:6", 40, -1),
    ("7:1", 18, -1),
    ("7:3", 18, 10),
    ("7:5", 18, 10),
    ("8:1", 10, -1),
    ("8:2", 7, 24),
    ("8:3", 20, 25),
    ("8:4", 10, 40),
    ("8:5", 24, 40),
];

/// The input that makes the knight succeed: lucky faces for a roll, or the answer that keeps him to his errand.
fn charmed(sim: &Sim, prompt: &Prompt) -> String {
    let Topic::Dice(dice, _) = prompt.topic else {
        let keys = ["here", "toward", "end", "release"].into_iter().find(|key| sim.keys().contains(key));
        return keys.unwrap_or(&prompt.options[0].key).to_owned();
    };
    let foe = sim
        .game
        .both_arms()
        .is_some_and(|arms| prompt.question.ends_with(&format!("of {}.", arms[1].being.name)));
    let awaited =
        sim.me().errands.first().is_some_and(|errand| {
            errand.site == sim.me().at && errand.plan().approach == Approach::Encounter
        });
    match &prompt.question {
        words if foe || (awaited && words.contains("for an encounter")) => "1 ".repeat(dice),
        words if words.contains("sea chart") => "3 4".to_owned(),
        words if words.contains("castle chart") => "5 5".to_owned(),
        words if words.contains("for the land") => "2 3".to_owned(),
        _ => "6 ".repeat(dice),
    }
}

/// Plays until the adventure leaves the journal. Gives the last gain before then, and the wound levels beaten.
fn complete(sim: &mut Sim, code: &str) -> ((i32, i32), i32) {
    let cards = Arc::make_mut(sim.game.cards.insert(Camelot::default().cards()));
    cards.ladies.retain(|lady| !lady.enchantress);
    sim.game.real_dice = false;
    sim.run(&format!("Assign({code:?}, Heard)"), "");
    sim.game.real_dice = true;
    let (mut gain, mut beaten) = ((0, 0), 0);
    while sim.me().errands.iter().any(|errand| errand.code.as_deref() == Some(code)) {
        let before = (sim.me().cp, sim.me().vp, sim.game.combat.is_some());
        sim.game.wizard = None;
        sim.asked = sim.step();
        let foes = sim.game.combat.iter().filter(|_| !before.2).flat_map(|combat| &combat.sides[1]);
        beaten += foes.filter(|foe| foe.being.kind != Kind::Druid).map(|foe| foe.being.wl()).sum::<i32>();
        gain = Some((sim.me().cp - before.0, sim.me().vp - before.1))
            .filter(|gain| *gain != (0, 0))
            .unwrap_or(gain);
        for word in
            sim.asked.as_ref().map(|prompt| charmed(sim, prompt)).unwrap_or_default().split_whitespace()
        {
            word.parse()
                .map(|face| sim.script.faces.push_back(face))
                .unwrap_or_else(|_| sim.script.answers.push_back(word.to_owned()));
        }
        assert!(sim.game.round < 60, "{code}: {}", sim.lately());
    }
    (gain, beaten)
}

#[test]
fn every_adventure_is_completed_for_its_award() {
    assert_eq!(
        crate::games::camelot::state::charts::BOOK.plans.keys().filter(|name| name.contains(':')).count(),
        AWARDS.len()
    );
    for (code, vp, cp) in AWARDS {
        let mut sim = alone();
        let ((got_cp, got_vp), beaten) = complete(&mut sim, code);
        let escorted = if ["1:2", "1:3"].contains(&code) { sim.game.round - 1 } else { 0 };
        let expected = |award: i32| if award < 0 { beaten } else { award };
        assert_eq!((got_cp, got_vp), (expected(cp), expected(vp) + escorted), "{code}: {}", sim.lately());
        sim.told("succeeds in his errand").sound();
    }
}

#[test]
fn a_failure_pays_half_the_virtue_and_fulfils_a_prophecy() {
    let mut sim = alone();
    sim.run(r#"Assign("2:4", Prophecy)"#, "").turn("4 Surrey 6 halt").holds(|me| me.errands.len() == 1);
    sim.turn("4 toward 6 yield").has(100, 53).holds(|me| me.errands.is_empty());
}

#[test]
fn an_encounter_at_the_site_puts_the_adventure_off_a_turn() {
    let mut sim = alone();
    sim.run(r#"Assign("2:4", Heard)"#, "yes")
        .at("Surrey")
        .turn("4 toward 1 3 4")
        .turn("4 here")
        .asks("against the brigand");
}

#[test]
fn an_enchantress_cheapens_her_rescue() {
    let mut sim = alone();
    Arc::make_mut(sim.game.cards.insert(Camelot::default().cards())).ladies.retain(|lady| lady.enchantress);
    sim.run(r#"Assign("3:2", Heard)"#, "3 4 1 1 2 yes")
        .turn("4 here")
        .fights(true)
        .give("1 1 release")
        .holds(|me| me.vp == 56);
}

#[test]
fn arthur_adds_one_to_each_die_and_lends_a_knight() {
    let mut sim = alone();
    sim.meets([card("King Arthur")])
        .run("Adventure(Asked)", "4 3 yes")
        .holds(|me| me.errands[0].plan == "5:4" && me.men[0].arthurian);
    sim.meets([card("King Mark")]).run("Adventure(Asked)", "2 2 6 5 5 4").asks("Rome");
}

#[test]
fn a_tournament_runs_from_the_weakest_and_consoles_a_loser() {
    let mut sim = alone();
    sim.with(|me| me.cp = 10)
        .at("Tintagel")
        .marked(Mark::Token, 1)
        .run(r#"Assign("6:3", Heard), Enter"#, "4 5 yes")
        .told("open at Tintagel: Alfred,");
    sim.give("yield").has(16, 62).holds(|me| me.errands.is_empty());
}

#[test]
fn a_prophesied_escort_waits_until_he_begins_it() {
    let mut sim = alone();
    sim.run(r#"Assign("1:3", Prophecy)"#, "1").turn("4").asks("3 moves").give("begin").asks("1 move");
    sim.give("Somerset 6").turn("4").asks("3 moves");
    alone()
        .run(r#"Assign("1:2", Prophecy)"#, "1")
        .holds(|me| me.charges().count() == 0)
        .turn("4 begin")
        .holds(|me| me.charges().count() == 1);
}

#[test]
fn a_fight_for_an_aid_pays_as_any_fight_does() {
    let mut sim = alone();
    sim.run(r#"Charge("friend in prison")"#, "")
        .turn("4 toward storm 1")
        .fights(true)
        .holds(|me| me.cp > 100 && me.vp >= 56);
}

#[test]
fn a_mad_knight_cured_on_the_way_home_no_longer_slows_the_party() {
    let mut sim = alone();
    let with = vec![Being { kind: Kind::Mad, ..stranger(5, 5) }];
    let (plan, code) = ("mad homecoming".to_owned(), Some("5:3".to_owned()));
    let errand =
        Errand { serial: 1, plan, code, site: "Camelot".to_owned(), vp: 18, with, ..Errand::default() };
    sim.game.errands_made = 1;
    sim.with(|me| me.errands.push(errand));
    sim.turn("4").asks("2 moves").give("pray 1").offers("pray", false);
    sim.game.round += 1;
    sim.turn("4 pray 6").told("cured the mad knight");
    sim.game.round += 1;
    sim.turn("4").asks("3 moves").offers("pray", false).holds(|me| me.errands[0].vp == 18);
}

#[test]
fn the_lady_slandered_at_the_castle_that_he_visits_is_its_owner() {
    let mut sim = alone();
    sim.game.real_dice = false;
    sim.run(r#"Assign("2:1", Duty)"#, "");
    sim.game.real_dice = true;
    let castle = sim.me().errands[0].site.clone();
    sim.at(&castle).with(|me| me.cp = 300).run("Insult", "yes").fights(true);
    sim.holds(|me| me.errands.iter().any(|errand| errand.plan == "grateful lady" && errand.site == castle));
}
