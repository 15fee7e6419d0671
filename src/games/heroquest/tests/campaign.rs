use super::{cast, rated, series};

#[test]
fn healing_removes_a_level_for_each_degree() {
    rated("14W", "harm Bob dying\nheal Ann Sword Bob dice=13,19")
        .has("Bob.states.0.state=injured last_contest.targets.1=40");
    rated("8W", "harm Bob injured\nheal Ann Sword Bob dice=1,11")
        .has("Bob.states=[] last_contest.targets.1=25");
    rated("8W", "options mundane-limit\nharm Bob injured\nheal Ann Sword Bob dice=1,11")
        .has("Bob.states.0.state=impaired");
}

#[test]
fn bad_healing_worsens_and_the_dying_get_one_rescue() {
    cast("harm Ann hurt\nheal Bob Heal Ann dice=20,3")
        .has("Ann.states.0.state=impaired last_contest.targets.1=14")
        .forbids("heal Bob Heal Ann")
        .run("heal Bob Sneak Ann dice=20,1")
        .has("Ann.states.0.state=dying");
    cast("harm Ann dying\nheal Bob Heal Ann dice=3,4").forbids("heal Bob Heal Ann");
}

#[test]
fn healing_may_go_by_the_opponent_or_the_long_contest() {
    cast("options healing=high\ncontest Ann Sword 20W2 dice=8,5\nharm Ann impaired\nheal Bob Heal Ann")
        .has("last_contest.targets.1=30");
    cast("options healing=long\nscored Ann Sword 14\nscore pairing=1 score=0/6\nend\nharm Ann\nheal Bob Heal Ann").has("last_contest.targets.1=18");
}

#[test]
fn hurts_end_with_the_session_or_a_day_each_and_impairments_take_a_week() {
    cast("harm Ann hurt\nharm Ann hurt\nharm Ann impaired\nrest 1")
        .has("Ann.states.0.state=hurt Ann.states.1.state=impaired")
        .run("rest 7")
        .has("Ann.states=[]");
    cast("evening open\nharm Ann hurt\nharm Ann impaired\nevening close").has("Ann.states.0.state=impaired");
}

#[test]
fn hero_points_come_by_the_session_and_the_arc() {
    let mut play = cast("options best-player\nbenefit Ann\nevening open absent=Bob\nevening close");
    assert!(play.dues().contains("Hero points for the session"));
    play.run("award best=Ann")
        .has("Ann.hp=7 Bob.hp=3")
        .run("award arc")
        .has("Ann.hp=10 Bob.hp=6 Ann.bonuses=[]");
    assert!(!play.dues().contains("for the session"));
}

#[test]
fn raising_costs_one_three_six_and_ten_a_session() {
    let mut play = cast("adjust Ann hp=+17\nimprove Ann Climb by=3");
    play.has("Ann.hp=14").run("improve Ann Climb").has("Ann.hp=10").forbids("improve Ann Climb");
    play.run("improve Ann Lore by=3 directed\nimprove Ann Lore").has("Ann.hp=9 Ann.Lore=18");
    play.run("evening open\noptions cost=2\nimprove Ann Climb\nlearn Ann Swim")
        .has("Ann.hp=5 Ann.Climb=18 Ann.Swim=13");
}

#[test]
fn a_new_mastery_raises_the_five_lowest() {
    let mut play = series();
    play.run(r#"hero B ability="Bluster 20" ability=Seduce ability=Mend ability="Whine 14" ability="Spot 15" ability="Give 15" ability="Adapt 15""#);
    play.forbids("catch-up B")
        .run("improve B Bluster")
        .forbids("catch-up B abilities=Seduce,Whine,Spot,Give,Adapt");
    play.run("catch-up B abilities=Seduce,Mend,Whine,Give,Adapt")
        .has("B.Seduce=16 B.Whine=17 B.Adapt=18 B.Spot=15");
}

#[test]
fn bases_are_the_partys_averages() {
    let mut play = series();
    for (name, master, colour) in [("A", "7W", 14), ("B", "7W", 16), ("C", "3W", 17), ("D", "6W", 18)] {
        play.run(&format!("hero {name} ability=\"Main {master}\" ability=\"Odd {colour}\" ability=Plain"));
    }
    play.has("cycle.master=26 cycle.colour=17")
        .run("obstacle victory\nobstacle rout")
        .has("cycle.class=low cycle.master=20 cycle.colour=11");
    for (words, target) in [
        ("Plain", 11),
        ("Main", 20),
        ("Plain class=very-low", 1),
        ("Main class=very-low", 6),
        ("Plain class=nearly-impossible", 57),
        ("Plain master class=very-high", 35),
    ] {
        play.run(&format!("contest A {words} aside")).has(&format!("last_contest.targets.1={target}"));
    }
}

#[test]
fn the_last_two_obstacles_choose_the_class() {
    for (first, second, class) in [
        ("rout", "defeat", "very-low"),
        ("defeat", "defeat", "low"),
        ("tie", "tie", "low"),
        ("defeat", "triumph", "moderate"),
        ("victory", "victory", "high"),
        ("triumph", "victory", "very-high"),
    ] {
        cast(&format!("obstacle triumph\nobstacle {first}\nobstacle {second}"))
            .has(&format!("cycle.class={class}"));
    }
    cast("contest Ann Charm 14 goal=Cliff dice=1,20\ncontest Bob Axe 14 goal=Cliff dice=19,3")
        .has("cycle.arrows=[-1]");
}

#[test]
fn a_financial_contest_moves_prosperity() {
    let deal = |state: &str, words: &str| {
        rated(
            "5W",
            &format!(
                "evening open\nprosperity Stornwood state={state}\ncontest Ann Sword 7W venture=Stornwood {words}"
            ),
        )
    };
    deal("equilibrium", "dice=6,3")
        .gives("minor defeat")
        .run("evening close\nevening open")
        .has("prosperity.Stornwood=erosion");
    deal("equilibrium", "dice=4,3")
        .has("prosperity.Stornwood=erosion")
        .run("evening close\nevening open")
        .has("prosperity.Stornwood=equilibrium");
    deal("profit", "dice=1,20").has("prosperity.Stornwood=unsustainable");
    deal("unsustainable", "dice=4,3").has("prosperity.Stornwood=erosion");
    deal("profit", "way=up dice=20,1").has("prosperity.Stornwood=profit");
}

#[test]
fn growth_needs_tending_and_colours_other_contests() {
    let mut play = cast("evening open\nprosperity Mill state=expansion\ncontest Ann Lore 14 applies=Mill");
    play.has("last_contest.targets.0=20").forbids("contest Ann Lore 14 applies=Mill venture=Mill");
    play.run("evening close")
        .has("prosperity.Mill=unsustainable")
        .run("evening open\nevening close")
        .has("prosperity.Mill=erosion");
}

#[test]
fn amending_an_old_contest_leaves_a_later_default_resistance_as_it_was() {
    let mut play = cast("contest Ann Lore 14 dice=1,20\ncontest Bob Sneak dice=5,9");
    let faced = play.get("last_contest.targets.1");
    assert_eq!(play.run("amend 3 dice=20,1").has("cycle.arrows.0=-2").get("last_contest.targets.1"), faced);
}

#[test]
fn a_granted_mastery_brings_a_catch_up_and_a_session_pays_once() {
    cast("adjust Ann ability=Charm rating=20\nimprove Ann Charm directed\ncatch-up Ann").has("Ann.Climb=16");
    cast("evening open\nevening close\naward session").forbids("award session");
}

#[test]
fn another_heros_master_ability_sets_the_base() {
    // The best abilities are 7W and 18, whose average rounds up to 3W.
    cast("learn Bob Sword\ncontest Bob Sword class=moderate dice=2,3").has("last_contest.targets.1=23");
}
