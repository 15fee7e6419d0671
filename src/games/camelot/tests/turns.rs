//! The turn: luck, movement, castles, requests, service and Arthur. The checklist's examples are among these.

use super::*;
use crate::games::camelot::state::knight::Dwarf;
use crate::games::camelot::state::realm::Grail;

#[test]
fn levels_follow_from_points() {
    let levels = |cp, vp| {
        Some(Knight { cp, vp, ..Knight::default() }).map(|knight| (knight.wl(), knight.vl())).unwrap()
    };
    assert_eq!(levels(165, 50), (16, 4));
    let starts =
        ["basic", "advanced", "grail", "campaign"].map(|name| Sim::new(scenario(name), 1, 1).me().clone());
    assert_eq!(
        starts.each_ref().map(|me| (me.cp, me.vp, me.wl(), me.vl())),
        [(50, 5, 5, 10), (40, 4, 4, 10), (100, 25, 10, 4), (30, 3, 3, 10)]
    );
    assert!(
        starts[2].is_arthurian()
            && starts[2].at == "Camelot"
            && starts.iter().all(|me| me.gear.len() == 4 && me.friendly.contains(&me.at))
    );
    alone().run("Gain(500, -500)", "").has(300, 1).run("Gain(-500, 0)", "").has(10, 1);
}

#[test]
fn a_one_and_a_five_with_an_odd_five_deploy_to_gore() {
    alone()
        .run("Place(Countryside)", "1 5 5 1")
        .is_at("Gore")
        .run("Place(Countryside)", "1 5 3")
        .is_at("Strangore");
}

#[test]
fn luck_five_fails_three_passes_five_and_fails_two() {
    let mut sim = alone();
    sim.with(|me| me.luck = 5)
        .run(
            r#"When(Luck("a"), [Gain(0, 1)]), When(Luck("b"), [Gain(0, 2)]), When(Luck("c"), [Gain(0, 4)])"#,
            "3 5 2",
        )
        .has(100, 52);
}

#[test]
fn persistence_at_a_castle_adds_one_a_turn_until_he_leaves() {
    let mut sim = alone();
    sim.turn("4 Camelot 3 4")
        .told("(castle chart: rolled 7)")
        .turn("4 stay 3 3")
        .told("(castle chart: rolled 6+1 for")
        .turn("4 stay 2 3")
        .told("(castle chart: rolled 5+2 for");
    sim.turn("4 Hampshire 6 Camelot 3 4").holds(|me| me.persistence("castle", 5) == 0);
}

#[test]
fn three_travellers_move_two_on_two_horses_and_one_on_one() {
    let pace = |change: &dyn Fn(&mut Knight)| {
        let mut sim = alone();
        sim.with(change);
        sim.game.allowance(sim.me().id)
    };
    let three = |me: &mut Knight| (me.dwarf, me.men) = (Some(Dwarf::default()), vec![card("Phelot")]);
    assert_eq!(
        [
            pace(&|_| ()),
            pace(&three),
            pace(&|me| (three(me), me.gear.clear()).0),
            pace(&|me| me.gear.clear())
        ],
        [3, 2, 1, 1]
    );
    assert_eq!(
        [
            pace(&|me| me.set(Mark::Charger, 4)),
            pace(&|me| (me.set(Mark::Charger, 4), me.dwarf = Some(Dwarf::default())).0)
        ],
        [4, 3]
    );
    assert_eq!(pace(&|me| (me.set(Mark::Beast, 1), me.gear.clear()).0), 2);
}

#[test]
fn a_dwarf_and_three_men_make_an_encounter_value_of_three() {
    let party = || {
        let mut sim = alone();
        sim.at("Mercia").with(|me| (me.dwarf, me.men) = (Some(Dwarf::default()), vec![stranger(5, 5); 3]));
        sim
    };
    party()
        .turn("4 Listenoise")
        .asks("on 3 or less")
        .give("2 4 4")
        .told("(countryside chart: rolled 8)")
        .offers("Carbonek", false);
    party().turn("4 Listenoise 4").offers("Carbonek", true);
    party().turn("4 Bowland_Forest").asks("on 1 or less");
    party().with(|me| me.comrades = vec![stranger(5, 5); 6]).turn("4 Listenoise").asks("on 5 or less");
}

#[test]
fn the_north_and_the_marshes_are_wilder_and_logres_tamer() {
    for (place, dice, roll) in [
        ("Lothian", "4 5", "9−1"),
        ("Lincoln Marsh", "4 5", "9−1"),
        ("Kent", "3 4", "7+1"),
        ("Devon", "4 4", "8"),
    ] {
        alone()
            .at(place)
            .run("Encounter", dice)
            .told(&format!("day is gone (countryside chart: rolled {roll}"));
    }
}

#[test]
fn a_river_is_not_crossed_by_avoiding_its_knight() {
    let mut sim = alone();
    sim.turn("4 Thames 1 1 1 avoid 4").turn("4");
    assert_eq!(sim.keys(), ["fight", "wait", "back"]);
    sim.give("wait 6").turn("4").offers("Buckingham", true);
}

#[test]
fn a_ship_moves_once_a_turn_and_a_landing_takes_a_turn() {
    let mut sim = alone();
    sim.turn("4 Camelot_Town 6 board")
        .holds(|me| me.aboard)
        .turn("4 Test")
        .turn("4 Narrow_Sea 2 2")
        .is_at("Test");
    sim.turn("4 Narrow_Sea 4 5 Wight")
        .holds(|me| me.has(Mark::Beached) && !me.aboard)
        .turn("4 6")
        .asks("with 2 moves");
}

#[test]
fn a_wreck_in_the_north_sea_leaves_him_bare_on_a_marsh() {
    alone()
        .at("North Sea")
        .run("Enter", "1 2")
        .holds(|me| me.gear.is_empty() && me.at.ends_with("Marsh") && me.has(Mark::Beached));
}

#[test]
fn a_comrade_stays_by_luck_or_by_his_virtue_plus_four() {
    let kept = |inputs| {
        alone().with(|me| me.comrades = vec![stranger(5, 3)]).run("Retain", inputs).me().comrades.len()
    };
    assert_eq!(["4", "3 3 4", "3 3 3"].map(kept), [1, 1, 0]);
    assert!(alone().meets([stranger(5, 3)]).run("Comrade, Retain", "").asked.is_none());
}

#[test]
fn a_requested_adventure_has_one_turn_of_grace() {
    let mut sim = alone();
    sim.at("Tintagel").turn("3 stay adventure 3 4 5 4 yes").holds(|me| me.errands[0].site == "Rome");
    sim.turn("3 stay men 3 3").holds(|me| me.errands.len() == 1 && me.men.len() == 3);
    sim.turn("3 stay").holds(|me| me.errands.is_empty());
}

#[test]
fn obligations_are_met_in_the_order_received() {
    let mut sim = alone();
    sim.at("Kent").run(r#"Task("2:4", []), Proclaim("5:6"), Charge("deathbed")"#, "").at("Surrey");
    let next = |sim: &mut Sim| {
        sim.run("Travel(3, None)", "")
            .asked
            .clone()
            .unwrap()
            .options
            .into_iter()
            .map(|opt| opt.label)
            .collect::<Vec<_>>()
            .join("|")
    };
    assert_eq!(next(&mut sim), "Task: Vanquish five brigands: Kent, 1 turn|Kent");
    sim.with(|me| _ = me.errands.remove(0)).at("Hampshire");
    assert_eq!(next(&mut sim), "Joust in the tournament at Camelot: Camelot, 1 turn|Camelot");
    assert!(next(sim.with(|me| _ = me.errands.remove(0))).starts_with("Pray at the deathbed: Tintagel"));
}

#[test]
fn a_friendly_castle_gives_a_lordless_knight_only_a_sword() {
    alone().at("Tintagel").with(|me| me.gear.clear()).run("Enter", "").holds(|me| me.gear.len() == 4);
    alone()
        .at("Tintagel")
        .with(|me| (me.gear.clear(), me.lord = None).0)
        .run("Enter", "")
        .holds(|me| me.gear == [Item::Sword].into());
}

#[test]
fn a_second_summons_costs_virtue_or_a_ladys_life() {
    alone()
        .run("SummonLord, SummonLord, SummonLord", "")
        .has(100, 38)
        .at("Tintagel")
        .run("Enter", "")
        .holds(|me| me.errands.is_empty());
    let mut sim = alone();
    sim.meets([card("Lyonesse")])
        .run("Court(6)", "4 5 1")
        .has(120, 56)
        .run("SummonLady, SummonLady", "1")
        .has(100, 44);
    assert!(sim.me().has(Mark::Mad) && sim.me().gear.is_empty() && sim.game.slain.contains("Lady Lyonesse"));
}

#[test]
fn seduction_swaps_awards_and_costs_her_virtue_level() {
    let mut sim = alone();
    sim.meets([card("Lyonesse")])
        .run("Court(0)", "4 5 1")
        .meets([card("Ettard")])
        .run("Seduce", "resist 3 3")
        .has(120, 50);
    sim.run("Seduce", "resist 2 3 4 5 1").has(110, 41);
}

#[test]
fn madness_ends_on_two_luck_tests_and_earns_nothing() {
    let mut sim = alone();
    sim.run("Madden, Gain(9, 9)", "")
        .has(100, 50)
        .turn("4 6 4 3")
        .is_at("Somerset")
        .holds(|me| me.has(Mark::Mad));
    sim.turn("4 6 4 4").holds(|me| !me.has(Mark::Mad));
}

#[test]
fn poison_holds_the_wound_level_and_never_kills() {
    let mut sim = alone();
    sim.run("Poison(3), Gain(50, 0)", "")
        .holds(|me| me.wl() == 7)
        .run("Poison(20)", "")
        .holds(|me| me.wl() == 1);
    sim.meets([card("Elaine")])
        .run("Bestow(Heal)", "")
        .holds(|me| me.wl() == 2)
        .run("Meet(Hermit), Bestow(Heal)", "")
        .holds(|me| me.wl() == 15);
}

#[test]
fn an_oath_is_broken_only_by_one_who_can_pay() {
    let faces = |vp: i32, guarded: bool| {
        let mut sim = alone();
        sim.marked(Mark::NeverAvoid, 1)
            .marked(Mark::KeepOaths, guarded.into())
            .with(|me| me.vp = vp)
            .run("Meet(Dwarf), Face", "");
        sim
    };
    faces(13, false).give("avoid 4").has(100, 1).holds(|me| !me.has(Mark::NeverAvoid));
    faces(12, false).offers("avoid", false);
    faces(50, true)
        .offers("avoid", false)
        .run("Bless", "")
        .holds(|me| me.has(Mark::NeverAvoid) && !me.has(Mark::KeepOaths));
}

#[test]
fn every_oath_binds_its_own_choices() {
    let breaks = |oath: Mark, met: Being, steps: &str, inputs: &str, key: &str| {
        let mut sim = alone();
        let asked = sim.marked(oath, 1).meets([met]).run(steps, inputs).asked.clone().unwrap();
        assert!(
            asked.options.iter().all(|opt| opt.breaks.contains(&oath) == (opt.key == key))
                && sim.keys().contains(&key),
            "{asked:?}"
        );
    };
    breaks(Mark::NeverYield, stranger(5, 5), "Fight([])", "", "yield");
    breaks(Mark::NoWeapons, stranger(5, 13), "Fight([])", "", "arm");
    breaks(Mark::HelpLadies, card("Elaine"), "Give(Sword)", "", "no");
    breaks(Mark::GrantRequests, stranger(5, 5), r#"Propose("letter")"#, "1 1", "no");
    breaks(Mark::FightFair, stranger(5, 5), "Fight([])", "pass 1 1 1 1 1 1 4 4", "press");
    breaks(
        Mark::SpareKnights,
        stranger(5, 5),
        "Sentence((name: \"Sir Stranger\", cp: 50), false)",
        "",
        "slay",
    );
    breaks(Mark::KeepLord, card("King Lot"), "Boon", "", "service");
    breaks(Mark::TravelAlone, stranger(5, 5), "Join", "", "yes");
    breaks(Mark::NoFood, stranger(5, 5), "Travel(3, None)", "", "eat");
}

#[test]
fn exile_must_be_left_and_costs_twelve_to_break() {
    let mut sim = alone();
    sim.run("Exile(Here)", "")
        .turn("4 toward")
        .holds(|me| me.errands.is_empty() && me.exiles.contains("Jagent"));
    sim.turn("4 Hampshire").has(100, 38).holds(|me| me.exiles.is_empty());
}

#[test]
fn a_prisoner_appeals_through_a_passerby_and_rolls_again_if_ignored_twice() {
    let mut sim = alone();
    sim.run("Imprison", "").holds(|me| me.gear.is_empty()).turn("4 3 4").turn("4 3 4 6 6 5 6");
    sim.holds(|me| !me.has(Mark::Prison) && me.gear == [Item::Sword, Item::Shield].into());
}

#[test]
fn merlin_takes_the_whole_turn_in_his_province_and_its_wilds() {
    let mut sim = alone();
    sim.game.wizard = Some("Norfolk".to_owned());
    assert_eq!(
        ["Yarmouth", "Terrington Marsh", "Yare", "Gore"].map(|place| sim.game.is_haunted(place)),
        [true, true, true, false]
    );
    sim.at("Yarmouth").turn("4 4 6 6 5 5").holds(|me| me.wl() == 15 && me.at == "Yarmouth");
    sim.game.merlin = Some(false);
    sim.turn("4 3 resist 3 3 4").has(130, 38).holds(Knight::is_enthralled);
}

#[test]
fn faerie_exchanges_exactly_the_roll_or_nothing() {
    for (way, cp, vp) in [("virtue", 80, 25), ("chivalry", 90, 15), ("keep", 85, 20)] {
        alone()
            .at("Faerie")
            .with(|me| (me.cp, me.vp) = (85, 20))
            .turn(&format!("4 3 5 {way} no"))
            .has(cp, vp);
    }
    alone()
        .at("Faerie")
        .run("FaerieDay", "5 keep yes 5 5 5 6")
        .is_at("Ireland")
        .holds(|me| me.gear.is_empty());
}

#[test]
fn arthur_exiles_the_presumptuous_and_seats_the_worthy() {
    let court = || {
        let mut sim = alone();
        sim.at("Camelot").marked(Mark::Admitted, 1);
        sim
    };
    court()
        .with(|me| me.cp = 99)
        .run("Audience", "service 4")
        .is_at("Hampshire")
        .holds(|me| me.exiles.contains("Jagent"));
    let mut sim = court();
    sim.marked(Mark::Favour, 1)
        .run("Audience", "service 4 5 6 2")
        .holds(|me| me.mark(Mark::Merit) == 1 && !me.has(Mark::Favour) && me.friendly.contains("Camelot"));
    sim.turn("4 stay service 4 5 6 3").holds(Knight::is_arthurian);
    assert!(!sim.game.is_running());
    court().run(r#"Assign("5:4", Prophecy), Audience"#, "").offers("service", false);
}

#[test]
fn a_task_earns_its_bonus_once_and_arthur_then_keeps_his_word() {
    let mut sim = alone();
    sim.at("Camelot")
        .marked(Mark::Admitted, 1)
        .run("Audience", "dwarf 4 4 5")
        .turn("4 toward 6")
        .fights(true)
        .has(117, 55);
    sim.holds(|me| me.mark(Mark::Merit) == 1)
        .turn("4 Camelot")
        .holds(|me| me.dwarf.as_ref().is_some_and(|dwarf| dwarf.arthurian));
}

#[test]
fn the_grail_is_seen_grasped_kept_and_brought_home() {
    let quest = || {
        let mut sim = Sim::new(scenario("grail"), 1, 1);
        sim.game.real_dice = true;
        sim.at("Listenoise").turn("4 Carbonek halt grail 4");
        sim
    };
    assert_eq!(
        quest().give("4").run("RoundEnd", "5 6 5 5 4 5").game.grail,
        Some(Grail::At("Tintagel".to_owned()))
    );
    assert_eq!(quest().give("5 4").run("RoundEnd", "5 6").game.grail, Some(Grail::At("Carbonek".to_owned())));
    assert_eq!(quest().give("5 5").turn("4 3 5 6").game.grail, Some(Grail::At("Tara".to_owned())));
    assert!(!quest().give("5 5").at("Hampshire").turn("4 4 Camelot").game.is_running());
    let mut knave = quest();
    knave.give("5 5").marked(Mark::Knave, 1).at("Camelot").marked(Mark::Admitted, 1).run("Received", "");
    assert!(knave.game.bears_grail(knave.me().id) && knave.game.winners.is_empty());
}

#[test]
fn a_lord_grants_a_castle_for_an_adventure_and_takes_it_back() {
    let mut sim = alone();
    sim.at("Tintagel")
        .meets([card("King Mark")])
        .run("Bestow(Castle)", "2 4 yes")
        .turn("4 toward 6")
        .fights(true)
        .give("1");
    let id = sim.me().id;
    assert_eq!(
        sim.game.holdings(id).map(|castle| (castle.area.as_deref(), castle.guards.len())).collect::<Vec<_>>(),
        [(Some("Devon"), 1)]
    );
    assert_eq!(sim.meets([card("King Lot")]).run("Fealty", "").game.holdings(id).count(), 0);
}

#[test]
fn a_captured_lord_must_be_freed_even_under_summons() {
    alone().run("SummonLord, Seized", "").has(100, 44).at("Tintagel").run("Enter", "").asks("Storm");
}

#[test]
fn the_way_back_to_arthur_is_offered() {
    alone().at("Kent").marked(Mark::Awaited, 1).turn("4 toward 6 6").is_at("Camelot");
}
