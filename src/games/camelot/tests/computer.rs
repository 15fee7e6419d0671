//! Particular decisions of the computer. Each question is put to a person's knight, and the computer is asked what it
//! would say in his place.

use super::*;
use crate::games::camelot::rules::computer::decide;

impl Sim {
    #[track_caller]
    fn would(&mut self, key: &str) -> &mut Self {
        let prompt = self.asked.as_ref().expect("a question is waiting");
        assert_eq!(decide(&self.game, prompt), key, "{prompt:?}");
        self
    }
}

/// Knights of 50 CP and 5 VP, as the basic scenario begins.
fn novices(knights: usize) -> Sim {
    let mut sim = table(knights, &[]);
    for knight in &mut sim.game.knights {
        knight.cp = 50;
        knight.vp = 5;
    }
    sim
}

#[test]
fn a_monster_is_avoided_alone_and_faced_with_an_army_whatever_its_hidden_chit() {
    for wl in [1, 25] {
        let monster = || [Being::chit(Kind::Monster, "giant", wl)];
        novices(1).meets(monster()).run("Face", "").would("avoid");
        novices(1)
            .with(|me| me.men = vec![stranger(25, 2); 3])
            .meets(monster())
            .run("Face", "")
            .would("await");
    }
}

#[test]
fn an_ogre_is_taken_on_only_with_the_odds() {
    let offer = |men: Vec<Being>| {
        let mut sim = novices(1);
        sim.game.real_dice = false;
        sim.with(|me| me.men = men).run(r#"Assign("2:5", Heard)"#, "");
        sim.with(|me| me.errands[0].site = "Surrey".to_owned());
        sim
    };
    offer(Vec::new()).would("no");
    offer(vec![stranger(20, 2); 2]).would("yes");
}

#[test]
fn it_stays_out_of_faerie_and_leaves_when_it_can() {
    alone().run(r#"Row("castle", 12)"#, "").would("no");
    alone().at(FAERIE).run("FaerieDay", "1").would("keep").give("keep").would("yes");
}

#[test]
fn it_challenges_a_rival_unless_it_has_men_to_lose() {
    novices(2).run("Audience", "").would("duel");
    novices(2).with(|me| me.men = vec![stranger(9, 9)]).run("Audience", "").would("end");
}

#[test]
fn it_prays_for_a_poisoned_rival() {
    let mut sim = table(2, &[]);
    sim.game.knights[1].poison = 1;
    sim.game.knights[1].held_wl = 10;
    sim.run("Audience", "").would("pray");
}

#[test]
fn it_attacks_a_rival_who_is_ahead_only_with_the_odds() {
    let mut sim = table(2, &[]);
    sim.with(|me| me.cp = 50).run("Audience", "").would("duel");
    sim.with(|me| me.men = vec![stranger(25, 9); 2]).run("Audience", "").would("fight");
}

#[test]
fn it_rides_with_a_knight_who_is_going_its_way_and_parts_when_he_is_not() {
    let mut sim = table(2, &[]);
    sim.game.knights.iter_mut().for_each(|knight| knight.at = "Lothian".to_owned());
    sim.run("SetOut", "").would("lead").give("lead").would("yes");
    let leader = sim.me().id;
    sim.game.knights[0].computer = true;
    sim.game.knights[1].leader = Some(leader);
    sim.run("Round", "").would("follow");
    sim.game.knights[1].vp = 5;
    sim.run("Round", "").would("part");
}

#[test]
fn an_unknown_question_gets_its_first_option() {
    alone().run(r#"Choose("Which way?", [("left", "Left", []), ("right", "Right", [])])"#, "").would("left");
}

/// A knight of 112 CP and VL 2 who has been let into Camelot.
fn at_court() -> Sim {
    let mut sim = alone();
    sim.at(CAMELOT).marked(Mark::Admitted, 1).with(|me| {
        me.cp = 112;
        me.vp = 56;
    });
    sim
}

#[test]
fn a_worthy_knight_at_camelot_asks_for_his_seat_before_any_errand_or_cure() {
    at_court().run(r#"Assign("5:4", Heard)"#, "").would("no").give("yes").run("SetOut", "").would(CAMELOT);
    at_court().run(r#"Charge("penance of Rome"), SetOut"#, "").would(CAMELOT);
    at_court().marked(Mark::NoWeapons, 1).run("SetOut", "").would(CAMELOT);
    at_court().run("Audience", "").would("service");
}

#[test]
fn a_prophecy_must_still_be_fulfilled_before_the_seat() {
    let mut sim = at_court();
    sim.run(r#"Assign("5:4", Prophecy), SetOut"#, "");
    assert_ne!(decide(&sim.game, sim.asked.as_ref().unwrap()), CAMELOT);
}

#[test]
fn a_proposal_is_known_by_what_follows_and_not_by_its_words() {
    alone().run(r#"Offer("Step this way?", [Later([Faerie(12)])], [])"#, "").would("no");
    alone().run(r#"Offer("Abandon the door to Faerie?", [Gain(0, 1)], [])"#, "").would("yes");
}
