//! Each optional rule, off and on.

use super::combat::TIE;
use super::*;
use crate::games::camelot::state::knight::Dwarf;

/// Plays the same steps without a rule and with it, and returns both results.
fn both<T>(rule: Rule, knights: usize, play: impl Fn(&mut Sim) -> T) -> [T; 2] {
    [&[][..], &[rule]].map(|options| play(&mut table(knights, options)))
}

fn ogre() -> [Being; 1] {
    [Being::chit(Kind::Monster, "ogre", 10)]
}

#[test]
fn more_adventures_take_a_d8() {
    assert_eq!(
        both(Rule::Adventures, 1, |sim| sim.run("Adventure(Heard)", "").asked.clone().unwrap().topic),
        [Topic::Dice(1, 6), Topic::Dice(1, 8)]
    );
    table(1, &[Rule::Adventures]).run("Adventure(Heard)", "8 6 7 4").asks("London");
    table(1, &[Rule::Adventures])
        .meets([card("King Arthur")])
        .run("Adventure(Asked)", "8 6 1")
        .asks("traitors");
}

#[test]
fn limited_luck_allows_a_lesser_knight_one_test_in_three_passes() {
    let may_flee = |sim: &mut Sim| {
        sim.meets(ogre()).run("Fight([])", &format!("{TIE} 3 3 4 flee")).asked.clone().unwrap().topic
            == Topic::Dice(1, 6)
    };
    assert_eq!(both(Rule::LimitedLuck, 1, may_flee), [true, false]);
    let waits = |cp| {
        table(1, &[Rule::LimitedLuck])
            .with(|me| me.cp = cp)
            .meets(ogre())
            .run("Fight([])", &format!("{TIE} 3 3 4"))
            .me()
            .mark(Mark::LuckSpent)
    };
    assert_eq!([100, 101, 200, 201].map(waits), [3, 2, 2, 1]);
}

#[test]
fn stamina_adds_one_for_each_sixty() {
    assert_eq!(
        both(Rule::Stamina, 1, |sim| sim.meets([stranger(18, 5)]).run("Fight([])", "").attack()),
        [[(3, 0), (3, 0)], [(3, 1), (3, 3)]]
    );
}

#[test]
fn a_superior_knight_keeps_his_seat_and_breaks_the_lance() {
    let lance = |sim: &mut Sim| {
        sim.meets([stranger(15, 13)]).run("Fight([])", &format!("{TIE} 4 4")).me().gear.contains(&Item::Lance)
    };
    assert_eq!(both(Rule::Superior, 1, lance), [true, false]);
}

#[test]
fn a_short_joust_ends_after_three_passes_and_pays_the_wounds() {
    let joust = |sim: &mut Sim| {
        sim.meets([stranger(20, 5)])
            .run("Fight([Joust])", &format!("fight {}", "2 2 2 1 1 1 ".repeat(3)))
            .me()
            .cp
    };
    assert_eq!(both(Rule::ShortJousts, 1, joust), [100, 109]);
}

#[test]
fn a_knight_may_trick_another_for_twelve() {
    assert_eq!(
        both(Rule::Tricks, 2, |sim| sim.run("Travel(3, None)", "").keys().contains(&"trick")),
        [false, true]
    );
    assert_eq!(
        table(2, &[Rule::Tricks]).run("Travel(3, None)", "trick 3 row-6").has(100, 38).game.knights[1]
            .gear
            .len(),
        3
    );
    table(2, &[Rule::Tricks]).run("Travel(3, None)", "trick 4").asks("Alfred against Baudrand");
}

#[test]
fn an_encounter_may_be_sought() {
    assert_eq!(both(Rule::Seeking, 1, |sim| sim.run("Explore", "6").keys().contains(&"seek")), [false, true]);
    table(1, &[Rule::Seeking]).run("Explore", "6 seek 4").asks("countryside");
}

#[test]
fn luck_may_keep_a_delayed_adventure() {
    let kept = |sim: &mut Sim| {
        sim.run(r#"Assign("5:4", Heard)"#, "yes").run("Tarry", "");
        if sim.asked.is_some() {
            sim.give("4");
        }
        sim.me().errands.len()
    };
    assert_eq!(both(Rule::Delay, 1, kept), [0, 1]);
}

#[test]
fn a_devil_is_fought_on_foot_poisons_and_leaves() {
    assert_eq!(
        both(Rule::Devils, 1, |sim| sim.run(r#"Run("monster")"#, "").keys().is_empty()),
        [false, true]
    );
    let mut sim = table(1, &[Rule::Devils]);
    assert_eq!(sim.run(r#"Run("monster")"#, "1 6 await").attack(), [(2, -2), (3, 0)]);
    sim.give("fight 4 4 1 1 1 1 1 6 6 6 1 1").has(103, 53).holds(|me| me.poison == 1 && me.wounds == 0);
}

#[test]
fn the_winner_at_camelot_may_be_offered_an_honour() {
    let offered = |sim: &mut Sim| {
        sim.with(|me| me.cp = 300).at("Camelot").run(r#"Proclaim("5:6"), RoundEnd"#, "5 6").fights(true);
        sim.asked.as_ref().is_some_and(|prompt| prompt.question.contains("signal honour"))
    };
    assert_eq!(both(Rule::Honours, 1, offered), [false, true]);
    let honoured = |roll: &str| {
        let mut sim = alone();
        sim.with(|me| me.lord = Some(card("King Arthur")))
            .run(r#"Roll("signal honour")"#, &format!("{roll} yes"))
            .has(100, 38);
        sim
    };
    honoured("3")
        .at("Tara")
        .run("Knock", "2 2")
        .told("(castle chart: rolled 4+3 for")
        .meets([card("King Lot")])
        .run("React(0)", "2 3")
        .told("(king chart: rolled 5+2 for");
    honoured("4")
        .at("Camelot")
        .marked(Mark::Admitted, 1)
        .turn("4 board")
        .holds(|me| me.mark(Mark::Crew) == 35)
        .at("Narrow Sea")
        .run("Enter", "3 3")
        .offers("Kent", true);
    honoured("5")
        .meets([card("King Arthur")])
        .run("Bestow(Men)", "5 2")
        .holds(|me| me.men.len() == 5)
        .run("AskArthur", "3 3")
        .holds(|me| !me.has(Mark::Duke));
    alone().run(r#"Roll("signal honour")"#, "4").told("not open to him");
}

#[test]
fn a_summons_may_be_to_war() {
    assert_eq!(
        both(Rule::War, 1, |sim| sim.at("Tintagel").run("SummonLord, Enter", "").asked.is_some()),
        [false, true]
    );
    let war = || {
        let mut sim = table(1, &[Rule::War]);
        sim.at("Tintagel").run("SummonLord, Enter", "3").turn("4").is_at("The Wars");
        sim
    };
    war().turn("4 glory").turn("4 4").turn("4 4 5").has(120, 60).turn("4").is_at("Tintagel");
    war().with(|me| me.cp = 29).turn("4 glory").turn("4 4").turn("4 3").told("is slain");
    war().turn("4 caution").turn("4 1").turn("4 yield").has(106, 38);
    let captive = || {
        let mut sim = war();
        sim.turn("4 caution").turn("4 3").turn("4 1 yield");
        sim
    };
    captive().turn("4 1").turn("4 3 4").has(99, 50);
    captive().turn("4 3").turn("4 betray").turn("4").turn("4 Irish_Sea Ireland").holds(|me| {
        me.lord.is_none()
            && me.exiles.contains("Cornwall")
            && me.enemies.contains("King Mark")
            && me.has(Mark::Beached)
    });
    captive().turn("4 3").turn("4 pretend").turn("4 1 yield").told("is slain");
    let mut sim = captive();
    sim.turn("4 6").turn("4 yes 4 5 1").fights(true).game.real_dice = false;
    sim.give("").give("release").turn("").holds(|me| me.gear.len() == 4 && me.lady.is_some());
    assert_eq!(sim.game.around(&sim.me().at), "Road to Rome");
}

#[test]
fn the_first_turn_passes_left_or_falls_at_random() {
    let firsts = |sim: &mut Sim| {
        (0..12)
            .map(|_| Some(sim.run("Round", "")).map(|sim| sim.game.seat(sim.game.first)).unwrap())
            .collect::<Vec<_>>()
    };
    let [fixed, passed] = both(Rule::PassFirst, 3, firsts);
    assert_eq!((fixed, passed.clone()), (vec![0; 12], [1, 2, 0].repeat(4)));
    let random = &both(Rule::RandomFirst, 3, firsts)[1];
    assert!((0..3).all(|seat| random.contains(&seat)) && *random != passed);
}

#[test]
fn loyal_companions_may_stay_when_his_side_wins() {
    let stays = |sim: &mut Sim| {
        sim.with(|me| me.men = vec![card("Lancelot")])
            .meets([stranger(5, 5)])
            .run("Fight([])", "yield 1 1 1 1");
        if sim.asked.is_some() {
            sim.give("4");
        }
        sim.me().men.len()
    };
    assert_eq!(both(Rule::Loyalty, 1, stays), [0, 1]);
}

#[test]
fn luck_may_save_things_from_a_wreck() {
    let saved = |sim: &mut Sim| {
        sim.at("Irish Sea").with(|me| me.dwarf = Some(Dwarf::default())).run("Wreck", "");
        if sim.asked.is_some() {
            sim.give("3 3 4 4 4");
        }
        (sim.me().gear.len(), sim.me().dwarf.is_some())
    };
    assert_eq!(both(Rule::Salvage, 1, saved), [(0, false), (2, true)]);
}

#[test]
fn a_tournament_may_be_held_only_once() {
    let again = |sim: &mut Sim| {
        sim.run("Adventure(Heard)", "5 6")
            .with(|me| me.errands.clear())
            .run("Adventure(Heard)", "5 6")
            .me()
            .errands
            .len()
    };
    assert_eq!(both(Rule::OnceOnly, 1, again), [1, 0]);
}

#[test]
fn robbing_a_foe_whom_he_attacked_forfeits_the_virtue() {
    let robs = |sim: &mut Sim| {
        sim.with(|me| _ = me.gear.remove(&Item::Shield))
            .meets([stranger(5, 1)])
            .run("Fight([Begun])", "")
            .fights(true)
            .give("rob")
            .me()
            .vp
    };
    assert_eq!(both(Rule::Robbery, 1, robs), [56, 50]);
}

#[test]
fn a_king_who_is_saved_in_the_war_is_remembered_turns_later() {
    let mut sim = alone();
    sim.at("The Wars")
        .meets([card("King Lot")])
        .run(r#"Later([Roll("war L")])"#, "")
        .turn("4 5 end")
        .turn("4 serve")
        .turn("4");
    sim.is_at("Maidens' Castle").holds(|me| me.serves("King Lot"));
}
