//! What the players' knights do with and to each other.

use super::*;

fn party(knights: usize) -> Sim {
    let mut sim = table(knights, &[]);
    let leader = sim.me().id;
    sim.game.knights.iter_mut().skip(1).for_each(|knight| knight.leader = Some(leader));
    sim
}

fn points(sim: &Sim) -> Vec<(i32, i32)> {
    sim.game.knights.iter().map(|knight| (knight.cp - 100, knight.vp - 50)).collect()
}

#[test]
fn three_share_the_dragon_and_the_leader_keeps_the_odd_point() {
    let mut sim = party(3);
    sim.game.knights.iter_mut().for_each(|knight| knight.at = "Cornwall".to_owned());
    sim.run(r#"Assign("6:5", Heard)"#, "yes").turn("4 4 4 toward yes").fights(true);
    assert_eq!(points(&sim), [(9, 10), (8, 10), (8, 10)]);
}

#[test]
fn a_party_takes_one_turn_and_each_may_leave_it() {
    let mut sim = table(2, &[]);
    sim.run("Round", "4 lead yes 2 Surrey").asks("on 2 or less").give("3 halt 6 6 1 1");
    assert_eq!(
        sim.game.knights.iter().map(|knight| (knight.at.as_str(), knight.luck)).collect::<Vec<_>>(),
        [("Surrey", 4), ("Surrey", 2)]
    );
    sim.run("Round", "4 4 part Kent 6 halt 4").asks("Baudrand is at Surrey");
}

#[test]
fn those_who_wound_a_foe_share_its_award() {
    let mut sim = party(2);
    sim.meets([Being::chit(Kind::Monster, "ogre", 10)])
        .run("Fight([])", "fight 2 2 2 1 1 1 1 1 1 6 6 6")
        .fights(true);
    assert_eq!(points(&sim), [(5, 5), (5, 5)]);
}

#[test]
fn a_joust_between_players_is_their_one_challenge() {
    let mut sim = table(4, &[]);
    let john = sim.game.knights[2].being();
    sim.meets([john]).run("Fight([Joust]), Audience", "yield");
    let labels: Vec<String> = sim
        .asked
        .clone()
        .unwrap()
        .options
        .into_iter()
        .filter(|opt| opt.key.starts_with("duel"))
        .map(|opt| opt.label)
        .collect();
    assert_eq!(
        labels,
        ["Baudrand", "Drew"].map(|name| format!("Challenge {name}, for CP and 6 VP if he wins, 6 CP if not"))
    );
}

#[test]
fn a_player_chooses_anothers_fate_but_may_not_slay_him() {
    let mut sim = table(2, &[]);
    sim.with(|me| _ = me.gear.remove(&Item::Horse))
        .run("Audience", "fight 4 fight yield")
        .asks("fate for Baudrand");
    sim.offers("row-16", false)
        .offers("row-13", false)
        .offers("row-14", false)
        .give("row-11")
        .holds(|me| me.gear.len() == 4);
    assert_eq!((points(&sim), sim.game.knights[1].gear.len()), (vec![(10, 6), (6, 0)], 0));
    table(2, &[]).run("Audience", "fight 4 fight yield row-5 yes").asks("Choose the oath");
}

#[test]
fn a_jailor_pays_three_a_turn_and_may_be_stormed() {
    let mut sim = table(3, &[]);
    sim.run("Enfeoff", "1").at("Alfred's castle");
    sim.game.knights[1].at = sim.me().at.clone();
    sim.run("Audience", "fight fight yield row-14 cell").run("Dawn, Dusk", "4").has(110, 53);
    let (castle, rescuer) = (sim.game.knights[1].at.clone(), sim.game.knights[2].id);
    sim.game.knights[2].at = castle;
    sim.game.steps = vec![Frame { who: rescuer, errand: 0, step: Audience }];
    sim.give("storm").fights(true);
    while sim.game.knights[1].has(Mark::Prison) {
        sim.give(if sim.keys().is_empty() { "6 6" } else { "release" });
    }
    assert_eq!(sim.game.knights[2].vp, 50 + 6 + 6);
}

#[test]
fn a_lady_may_be_staked_and_a_madman_bound_and_prayed_for() {
    let mut sim = table(2, &[]);
    sim.game.knights[1].lady = Some(card("Elaine"));
    sim.run("Audience", "woo yes fight yield").holds(|me| me.friends.contains("Lady Elaine"));
    assert!(sim.game.knights[1].lady.is_none());
    let mut sim = table(2, &[]);
    sim.game.knights[1].set(Mark::Mad, 1);
    sim.run("Audience", "subdue").fights(true).give("pray 3").has(105, 56);
    assert!(!sim.game.knights[1].has(Mark::Mad));
}

#[test]
fn the_tournament_at_camelot_waits_for_all_and_pays_those_who_wait() {
    let mut sim = table(2, &[]);
    sim.run(r#"Proclaim("5:6")"#, "").at("Camelot").run("RoundEnd", "5 6").has(100, 51);
    sim.game.knights[1].at = "Camelot".to_owned();
    sim.run("RoundEnd", "5 6").told("The lists open");
    let mut sim = table(2, &[]);
    sim.run(r#"Proclaim("special tournament")"#, "yes yes").at("Camelot").game.round += 3;
    sim.run("RoundEnd", "5 6").told("The lists open");
    assert!(sim.game.knights[1].errands.is_empty());
}

#[test]
fn morgan_tries_each_of_a_party_and_an_oath_of_solitude_breaks_it_up() {
    let mut sim = party(2);
    sim.run("Wizard", "await 1 resist 6 6").asks("Baudrand");
    assert!(sim.run("Vow(TravelAlone)", "").game.knights[1].leader.is_none());
}

#[test]
fn a_madman_whom_his_fellow_fells_is_bound_and_led() {
    let mut sim = party(2);
    sim.run("Madden", "").fights(false).holds(|me| me.has(Mark::Bound) && me.leader.is_some());
}
