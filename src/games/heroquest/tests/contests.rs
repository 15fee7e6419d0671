use super::{cast, rated};
use crate::engine::audience::Audience::Players;
use crate::games::heroquest::dice::{Chances, Side};
use crate::games::heroquest::tiers;

fn chances(own: i32, theirs: i32, high: bool) -> Chances {
    Chances::of(&[own, theirs].map(|target| Side::bare("", target)), high)
}

#[test]
fn masteries_wrap_after_twenty() {
    assert_eq!([20, 21, 40, 41, 47].map(tiers::write), ["20", "1W", "20W", "1W2", "7W2"]);
    assert_eq!(["27", "7M", "7w", "7W2"].map(|word| tiers::read(word).unwrap()), [27, 27, 27, 47]);
    for word in ["W", "7x", "-3", "7W99"] {
        let reason = tiers::read(word).unwrap_err();
        assert!(reason.starts_with(&format!("\"{word}\" is not a rating up to")), "{reason}");
    }
}

#[test]
fn the_books_simple_contests() {
    for (own, theirs, dice, result) in [
        ("13", "17", "1,7", "minor victory"),
        ("6W", "13", "5,12", "minor victory"),
        ("14W2", "17", "5,5", "major victory"),
        ("18W", "15", "1,12", "major victory"),
        ("18", "6W", "1,16", "minor victory"),
        ("20", "20", "20,1", "complete defeat"),
        ("10", "10", "20,20", "tie"),
        ("10", "10", "12,15", "marginal victory"),
    ] {
        rated(own, &format!("contest Ann Sword {theirs} dice={dice}")).gives(result);
    }
    rated("3W", "contest Ann Sword 14 modifier=-6").has("last_contest.targets.0=17");
}

#[test]
fn exact_odds_by_masteries_ahead() {
    for (base, wins) in [(10, [190, 282, 381, 399, 400]), (14, [190, 298, 381, 399, 400])] {
        for (ahead, ways) in (0..).zip(wins) {
            let chances = chances(base + 20 * ahead, base, false);
            assert_eq!(
                (chances.win(), chances.sum([0])),
                (f64::from(ways) / 400.0, if ahead == 0 { 0.05 } else { 0.0 })
            );
        }
        assert_eq!(
            [1, 2, 3].map(|ahead| chances(base + 20 * ahead, base, true).win()),
            [0.9525, 0.9975, 1.0]
        );
    }
}

#[test]
fn the_chance_of_a_scored_contest_agrees_with_playing_it_out() {
    fn played(chances: &Chances, own: i32, theirs: i32) -> f64 {
        if own <= 0 || theirs <= 0 {
            return f64::from(u8::from(own <= 0));
        }
        let after = |(degree, points): (i32, i32)| {
            chances.sum([degree]) * played(chances, own - points, theirs)
                + chances.sum([-degree]) * played(chances, own, theirs - points)
        };
        [(1, 1), (2, 2), (3, 3), (4, 5)].map(after).iter().sum::<f64>() / (1.0 - chances.sum([0]))
    }
    let uneven = chances(17, 25, false);
    [[5, 5], [2, 4], [5, 1]].iter().for_each(|needed| {
        assert!((uneven.race(*needed).unwrap() - played(&uneven, needed[0], needed[1])).abs() < 1e-12)
    });
    assert!((chances(14, 14, false).race([5, 5]).unwrap() - 0.5).abs() < 1e-12);
    assert_eq!(chances(0, 0, false).race([5, 5]), None);
}

#[test]
fn a_hero_point_is_offered_after_the_roll_and_redoes_its_consequences() {
    let mut play = rated("13", "contest Ann Sword 10W dice=6,7");
    assert!(play.gives("minor defeat").dues().contains("Ann: spend 1 hero point for a marginal victory"));
    play.has("offered.0.state=impaired cycle.arrows=[-1]")
        .run("say The branch cracks.\nbump")
        .gives("marginal victory");
    play.has("Ann.hp=2 offered=[] cycle.arrows=[1]").forbids("bump");
}

#[test]
fn hero_points_never_bump_a_critical_but_stack_below_one() {
    rated("18", "contest Ann Sword 14 dice=1,13").gives("minor victory").forbids("bump");
    rated("18", "contest Ann Sword 14 dice=20,13\nbump points=3").gives("minor victory").has("Ann.hp=0");
}

#[test]
fn a_foe_may_answer_with_points_of_their_own() {
    rated("18", "character Pete rating=17 hp=1\ncontest Ann Sword foe=Pete dice=9,7\nbump Ann")
        .gives("minor victory")
        .run("bump Pete")
        .gives("marginal defeat");
}

#[test]
fn a_binary_tie_goes_to_the_hero_or_to_more_hero_points() {
    rated("14", "contest Ann Sword 14 binary dice=5,5").gives("marginal victory");
    let duel = "contest Ann Charm foe=Bob foe-ability=Heal binary dice=5,5";
    cast(duel).gives("tie").run(&format!("adjust Bob hp=+1\n{duel}")).gives("marginal defeat");
}

#[test]
fn an_automatic_success_is_minor_or_complete_for_a_point() {
    cast("automatic Ann Climb")
        .gives("minor victory")
        .run("bump")
        .gives("complete victory")
        .has("Ann.hp=2")
        .forbids("automatic Ann Climb foe=Bob");
}

#[test]
fn a_mock_contest_reads_exactly_like_a_real_one_with_the_dice_shown() {
    let typed =
        (1..=19).flat_map(|own| [format!("dice={own}"), format!("dice={own},1")]).chain([String::new()]);
    for (resistance, dice) in
        typed.flat_map(|dice| ["14", "14W2"].map(|resistance| (resistance, dice.clone())))
    {
        let mock = cast(&format!("mock\ncontest Ann Lore {resistance} {dice}"));
        let shown = [0, 1].map(|side| mock.get(&format!("last_contest.dice.{side}")).as_i64().unwrap());
        // Two masteries make even a fumble a success, which no failure of the hero's beats.
        let hopeless = resistance == "14W2" && shown[0] > 14 && !dice.is_empty();
        assert_eq!(mock.get("last_contest.degree").as_i64().unwrap() > 0, !hopeless, "{resistance} {dice}");
        assert!(dice.is_empty() || dice.split(',').next() == Some(&format!("dice={}", shown[0])));
        let real = cast(&format!("contest Ann Lore {resistance} dice={},{}", shown[0], shown[1]));
        assert_eq!(
            (mock.log(Players), mock.campaign.world(Players).json()),
            (real.log(Players), real.campaign.world(Players).json())
        );
    }
    cast("mock\ncontest Ann Lore 14 dice=12,7")
        .gives("marginal victory")
        .run("contest Ann Lore 14 dice=12,7")
        .gives("marginal defeat");
    cast("mock\ncontest Ann Lore 14 dice=20,7").gives("major defeat");
    cast("mock\ncontest Ann Lore foe=Bob foe-ability=Heal dice=14,7").gives("marginal defeat");
}

#[test]
fn modifiers_stretches_and_combinations() {
    cast("contest Ann Charm 14 stretch dice=1,20").gives("minor victory").has("last_contest.targets.0=12");
    cast("contest Ann Charm 14 specific=6 applies=Shy").has("last_contest.targets.0=18");
    rated("6W", "contest Ann Sword 18 with=Charm").has("last_contest.targets.0=22");
    cast("contest Ann none 14 modifier=-6 dice=1,20").gives("complete defeat");
    cast("contest Ann Charm flaw=Pride").has("last_contest.targets.1=27");
}

#[test]
fn a_second_goal_needs_a_major_victory() {
    rated("18", "contest Ann Sword 6W secondary=Live dice=1,16")
        .told("“Live”, is not won")
        .run("contest Ann Sword 14 secondary=Live dice=1,16")
        .told("won too");
}

#[test]
fn a_lost_prize_needs_another_ability() {
    cast("contest Ann Lore 14 goal=Door dice=16,3")
        .forbids("contest Ann Lore 14 goal=door")
        .run("contest Ann Charm 14 goal=Door dice=3,16")
        .gives("minor victory");
}

#[test]
fn an_injured_hero_rouses_himself_and_loses_his_mastery() {
    let mut play = cast("harm Ann hurt\nharm Ann injured");
    play.forbids("contest Ann Sword 18")
        .run("wherewithal Ann Charm dice=8,16\ncontest Ann Sword 18 dice=6,20");
    play.gives("minor victory").has("last_contest.targets.0=24").forbids("contest Ann Sword 18");
    play.run("wherewithal Ann Charm dice=1,16\ncontest Ann Sword 18 steady dice=6,20").gives("major victory");
    play.run("wherewithal Ann Charm dice=8,16\ncontest Ann Charm 18 dice=6,19").gives("marginal victory");
}

#[test]
fn a_defeat_offers_a_state_that_stacks_on_related_abilities() {
    cast("contest Ann Charm 14 dice=19,5\nharm Ann\nharm Ann hurt on=Charm\ncontest Ann Charm 14 dice=2,3")
        .has("last_contest.targets.0=9")
        .run("contest Ann Lore 14 dice=2,3")
        .has("last_contest.targets.0=14")
        .run("harm Ann dying")
        .forbids("contest Ann Lore 14");
}

#[test]
fn stakes_ease_or_replace_the_harm() {
    cast("contest Ann Charm 14 foe-stakes=disable dice=20,1").has("offered.0.state=injured");
    cast("contest Ann Charm 14 stakes=disable dice=20,1").has("offered.0.state=dying");
    cast("contest Ann Charm 14 stakes=knockout dice=5,19")
        .told("the resistance unconscious")
        .run("contest Ann Charm 14 stakes=knockout dice=5,6")
        .told("the resistance dazed");
    cast("harm Ann dazed")
        .forbids("contest Ann Charm 14")
        .run("contest Bob Axe foe=Ann foe-ability=Sword")
        .has("Ann.states=[]");
    cast("contest Ann Charm stakes=slay dice=19,3")
        .has("last_contest.targets.1=14 offered=[]")
        .told("Reluctance");
}

#[test]
fn a_benefit_lingers_until_a_related_defeat_and_needs_a_worthy_foe() {
    cast("contest Ann Charm 12 dice=1,19").has("offered=[]");
    cast("contest Ann Charm 13 dice=1,19\nbenefit Ann on=Lore\ncontest Ann Lore 14 dice=2,3")
        .has("last_contest.targets.0=20")
        .run("contest Ann Charm 14 dice=19,3")
        .has("Ann.bonuses=[]");
}

#[test]
fn the_three_kinds_of_augment() {
    let mut play = cast("augment Bob Heal to=Ann dice=1,3");
    play.forbids("augment Bob Axe to=Ann").run("plot Ann bonus=9 text=Heel\ncontest Ann Lore 14 applies=1,2");
    play.has("last_contest.targets.0=29 Ann.bonuses=[]");
    cast("augment Ann Charm dice=1,20").has("Ann.bonuses.0.bonus=20");
    cast("augment Ann Charm dice=20,1").has("Ann.bonuses.0.bonus=-3");
    for (rating, bonus) in [("18", 2), ("14", 1), ("18W2", 6), ("10W", 3)] {
        rated(rating, "options incremental\ncontest Ann Climb 14 boost=Sword")
            .has(&format!("last_contest.targets.0={}", 13 + bonus));
    }
}

#[test]
fn a_group_against_one_resistance() {
    let mut play = rated("18", "group Ann,Bob 16\ncontest Ann Sword dice=14,13");
    for (name, rating, dice) in [("C", "8W", "12,17"), ("D", "3W", "11,15"), ("E", "8W", "15,15")] {
        play.run(&format!("hero {name} ability=\"Fish {rating}\" force\ncontest {name} Fish dice={dice}"));
    }
    play.has("long_contest.score=[3,1] long_contest.result=minor~victory").forbids("end");
}

#[test]
fn a_group_in_pairings_with_a_second_opponent_and_a_hero_point() {
    let mut play = rated(
        "18",
        "hero Steve ability=\"Ride 8W\" force\nhero Stu ability=\"Find 3W\" ability=\"Adjust 5W\" force\nhero Stark ability=\"Turn 8W\" force",
    );
    play.run("group Ann,Steve,Stu,Stark\ncontest Ann Sword 16 foe=Irene dice=1,9\ncontest Steve Ride 5W foe=Ratter dice=6,2");
    play.run("contest Stu Find 17 foe=Forsythia dice=9,2\ncontest Stu Adjust 10W foe=Salton dice=13,10")
        .has("last_contest.targets.0=22");
    play.run("contest Stark Turn 16 foe=Architect dice=13,14\nbump")
        .has("long_contest.score=[4,4]")
        .run("end")
        .told("tie");
}

#[test]
fn a_group_that_wins_by_one_is_hurt() {
    cast("group Ann 14\ncontest Ann Charm dice=3,5\nend").has("offered.0.state=hurt cycle.arrows=[1]");
}
