//! The general rules, in each kind of contest.

use super::{cast, rated};

/// Ann's Charm loses a contest of each kind by a minor degree. `{}` stands for more words.
const DEFEATS: [&str; 4] = [
    "contest Ann Charm 14 {} dice=19,3",
    "group Ann 14 {}\ncontest Ann Charm dice=19,3\nend",
    "scored Ann Charm 14 {}\nscore pairing=1 score=2/5\nend",
    "extended Ann Charm 14 {}\nscore who=Ann ap=-15\nend",
];

/// The same for a major victory.
const VICTORIES: [&str; 4] = [
    "contest Ann Charm 14 {} dice=1,19",
    "group Ann 14 {}\ncontest Ann Charm dice=1,19\nend",
    "scored Ann Charm 14 {}\nscore pairing=1 score=5/0\nend",
    "extended Ann Charm 14 {}\nscore who=resistance ap=-25\nend",
];

#[test]
fn what_was_lost_is_not_tried_again_with_the_same_ability() {
    for defeat in DEFEATS {
        let mut play = cast(&defeat.replace("{}", "goal=Gate"));
        for retry in ["contest", "scored", "extended"] {
            play.forbids(&format!("{retry} Ann Charm 14 goal=Gate"));
        }
        play.run("group Ann 14 goal=Gate").forbids("contest Ann Charm").run("contest Ann Lore dice=5,5");
    }
}

#[test]
fn each_side_has_its_own_stakes() {
    for defeat in DEFEATS {
        cast(&defeat.replace("{}", "stakes=knockout")).has("offered.0.state=impaired");
        cast(&defeat.replace("{}", "foe-stakes=knockout")).has("offered.0.state=unconscious");
        cast(&defeat.replace("{}", "stakes=nothing")).has("offered=[]");
    }
    cast(
        "scored Ann Sword 14\nenter Guard 14 foe-stakes=disable against=Ann\nscore pairing=2 score=0/5\nend",
    )
    .has("offered.0.state=impaired");
}

#[test]
fn ventures_second_goals_and_crafts_hang_on_any_contest() {
    for victory in VICTORIES {
        cast(&format!(
            "prosperity Town\n{}",
            victory.replace("{}", "venture=Town secondary=Fame craft=Ring")
        ))
        .has("prosperity.Town=expansion Ann.Ring=18")
        .told("“Fame”, is won too");
        cast(&victory.replace("{}", "aside")).has("cycle.arrows=[]");
    }
    cast("prosperity Town\ngroup Ann,Bob 14\ncontest Ann Charm venture=Town dice=2,19\ncontest Bob Axe dice=4,4\nend")
        .has("prosperity.Town=profit");
}

#[test]
fn a_stretch_lasts_through_a_contest_and_caps_its_victory() {
    rated("20", "scored Ann Sword 17 stretch specific=3")
        .exchanges("1,20")
        .has("last_contest.targets.0=17")
        .exchanges("2,19 2,19")
        .run("end")
        .told("minor victory")
        .has("offered.0.bonus=3");
    rated(
        "20",
        "extended Ann Sword 6\nbid 14 stretch dice=2,19\nbid 14 who=Ann target=resistance dice=2,19\nend",
    )
    .told("minor victory");
    cast("group Ann,Bob 14\ncontest Ann Charm stretch dice=2,19\ncontest Bob Axe stretch dice=2,19\nend")
        .told("minor victory");
}

#[test]
fn an_augment_serves_one_contest_and_is_an_exchange_for_the_engaged() {
    let mut play = cast("scored Ann Charm 14");
    play.forbids("augment Ann Lore").run("exchange aim=augment ability=Lore dice=2,19");
    play.has("long_contest.pairings.0.score=[0,0]").forbids("exchange aim=augment");
    play.exchanges("5,5")
        .has("last_contest.targets.0=24")
        .exchanges("1,20")
        .run("end\nwaive\ncontest Ann Charm 14 dice=5,5");
    play.has("last_contest.targets.0=18");
    cast("scored Ann Charm 14\nexchange aim=augment dice=19,2").has("long_contest.pairings.0.score=[0,2]");
    cast("scored Ann Charm 14\nexchange aim=foe-augment dice=19,2\nexchange dice=5,5")
        .has("last_contest.targets.1=20");
}

#[test]
fn a_parting_shot_lapses() {
    let two = "scored Ann Charm 14 foe=Wolf\njoin Bob Axe\nenter Bear 14 against=Bob";
    cast(two).exchanges("1,20 4,4").run("parting Wolf dice=4,4");
    cast(two).exchanges("1,20 4,4 4,4").forbids("parting Wolf");
    let felled = "extended Ann Sword 6 foe=Wolf\njoin Bob Axe\nenter Bear 14\nbid 9 target=Wolf dice=2,19";
    cast(felled).forbids("bid 3 who=Bob target=Wolf").run("bid 3 who=Ann target=Wolf dice=5,5");
    cast(felled).run("pass Bob").forbids("bid 3 who=Ann target=Wolf");
}

#[test]
fn a_benefit_is_judged_against_ones_own_opponent() {
    cast("scored Ann Charm 17 foe=Boss\njoin Bob Axe\nenter Page 6 against=Bob")
        .exchanges("1,20 1,20")
        .run("end")
        .has(r#"offered=[{"who":"Ann","state":null,"bonus":6}]"#);
    cast(
        "group Ann,Bob 14\ncontest Ann Charm 17 foe=Boss dice=2,19\ncontest Bob Axe 6 foe=Page dice=5,5\nend",
    )
    .has(r#"offered=[{"who":"Ann","state":null,"bonus":3}]"#);
}

#[test]
fn a_word_that_could_have_no_effect_is_refused() {
    let mut play = cast("");
    for line in [
        "scored Ann Sword 14 impersonal",
        "scored Bob Axe 14 followers=Guards",
        "extended Ann Sword 14 climax",
        "extended Ann Sword 14 edge=2",
        "scored Ann Sword foe=Bob foe-ability=Axe hp=2",
        "contest Ann Sword 14 foe=Bob foe-ability=Axe",
        "contest Ann Sword 14 steady",
    ] {
        play.refusal(line);
    }
    play.run("scored Ann Sword 14");
    for line in
        ["exchange rating=12", "exchange to=Ann", "join Bob Axe role=secondary", "score pairing=1 ap=3"]
    {
        play.refusal(line);
    }
    play.run("end abandon\nextended Ann Sword 14");
    for line in ["bid 3 keep", "bid 3 shares=3", "join Bob Axe against=resistance"] {
        play.refusal(line);
    }
}

#[test]
fn a_group_rolls_once_each_and_any_roller_may_spend_a_point() {
    cast("group Ann,Bob 14\ncontest Ann Charm dice=19,3")
        .forbids("contest Ann Lore")
        .run("contest Bob Axe dice=2,19\nbump Ann")
        .has("long_contest.score=[2,1] Ann.hp=2")
        .run("end")
        .told("marginal victory");
}

#[test]
fn conceding_brings_the_consequences_of_the_score() {
    cast("scored Ann Sword 14\nscore pairing=1 score=1/4\nconcede Ann\nend")
        .has("offered.0.state=impaired")
        .told("minor defeat");
    cast("scored Ann Sword 14\nscore pairing=1 score=4/0\nconcede Ann\nend").has("offered.0.state=hurt");
    cast("extended Ann Sword 14\nconcede Ann\nend").has("offered.0.state=hurt");
    cast("scored Ann Charm 14 foe=Hounds\nscore pairing=1 score=3/0\nconcede Hounds")
        .told("For Hounds, the Narrator concedes")
        .forbids("parting Hounds")
        .run("end")
        .told("minor victory");
}

#[test]
fn a_contest_becomes_the_climax_and_a_leaver_takes_its_harm_at_once() {
    cast("scored Ann Sword 14\nscore pairing=1 score=5/3\nclimax\nend").has("offered.0.state=impaired");
    cast("scored Ann Charm 14 foe=Wolf climax\njoin Bob Axe against=Wolf\nscore pairing=1 score=0/4")
        .run("exchange aim=disengage dice=2,19")
        .has("offered.0.state=injured")
        .run("waive\nscore pairing=2 score=5/0\nend")
        .has("offered.0.who=Bob");
}

#[test]
fn a_late_attacker_is_met_at_the_next_penalty_and_an_assist_is_for_an_ally() {
    let mut play = cast("scored Bob Axe 14 foe=Heinrich\nenter Joachim 14 against=Bob");
    play.exchanges("4,4 4,4").run("enter Wolfgang 14 against=Bob\nexchange pairing=3 dice=4,4");
    play.has("last_contest.targets.0=11 long_contest.round=2")
        .exchanges("4,4")
        .has("last_contest.targets.0=17");
    play.forbids("assist Ann Lore Heinrich");
}

#[test]
fn a_round_of_bids_keeps_the_order_that_it_began_with() {
    let mut play = cast("extended Ann Sword 20 foe=Ogre\njoin Bob Axe\nbid 9 dice=2,19");
    assert!(play.dues().starts_with("Next bid: Ogre"), "{}", play.dues());
    play.run("pass Ogre\npass Bob\npass Ann");
    assert!(play.dues().starts_with("Next bid: Bob"), "{}", play.dues());
    assert!(cast("extended Ann Sword 6 foe=Rat foe-first\njoin Bob Axe").dues().starts_with("Next bid: Rat"));
}

#[test]
fn a_bid_shows_what_each_side_stands_to_lose() {
    let preview = cast("options edges\nextended Ann Sword 14 foe=Wolf edge=2").preview("bid 5");
    let words = preview.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains("Ann wins 4 7 14 21 Wolf wins 3 5 10 15"), "{preview}");
}

#[test]
fn a_mob_meets_those_who_are_named() {
    cast("scored Ann Sword 14\njoin Bob Axe\nenter Rabble 12 mob against=Bob")
        .has("long_contest.pairings.1.between=[\"Bob\",\"Rabble\\u00201\"]");
}

#[test]
fn harm_that_is_asked_for_is_told_and_an_automatic_success_is_no_second_try() {
    cast("contest Ann Charm 14 foe=Hounds stakes=harm dice=3,19").told("leaves Hounds impaired");
    cast("contest Ann Charm 14 goal=Key dice=19,3").forbids("automatic Ann Charm goal=Key");
}
