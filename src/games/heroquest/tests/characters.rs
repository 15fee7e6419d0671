//! Followers, vehicles and supporting characters, and how far harm reaches.

use super::{PIP, cast};
use crate::tests::play::Play;

fn with_pip(then: &str) -> Play {
    cast(&format!("{PIP}\n{then}"))
}

#[test]
fn a_followers_state_is_their_own_and_is_told_under_their_name() {
    with_pip("harm Pip impaired bodily")
        .told("Pip")
        .has("Bob.states=[] Bob.followers.1.states.0.state=impaired")
        .run("contest Bob Axe 14 dice=5,5")
        .has("last_contest.targets.0=17")
        .run("contest Pip Cheek 14 dice=5,5")
        .has("last_contest.targets.0=7");
    let mut play =
        with_pip("scored Bob Axe 14\njoin Pip Sling role=secondary\nscore pairing=1 score=0/9\nshift Pip 6");
    play.run("exchange dice=1,20\nend\nharm Pip").told("Pip").has("Bob.states=[] heroes.1.name=Bob");
    assert!(!play.last().contains("Bob is"), "{}", play.last());
}

#[test]
fn a_dying_heros_sidekick_can_help_him_and_he_can_roll_his_own_constitution() {
    with_pip("harm Bob dying")
        .forbids("contest Bob Axe 14")
        .run("heal Bob Sling Bob dice=2,19")
        .has("last_contest.targets=[17,40]");
    cast("harm Bob dying\nheal Bob Axe Bob 14 dice=2,19").has("Bob.states.0.state=impaired");
}

#[test]
fn a_follower_counts_once_at_the_modified_rating() {
    with_pip("")
        .forbids("extended Bob Axe 14 followers=Sling,Cheek")
        .forbids("extended Bob Sling 14 followers=Cheek");
    with_pip("harm Pip hurt bodily\nextended Bob Axe 14 followers=Sling")
        .has("long_contest.contestants.0.ap=31")
        .forbids("bid 3 ability=Sling")
        .forbids("augment Pip Cheek to=Bob")
        .forbids("join Pip Cheek");
    with_pip("harm Pip dying").forbids("extended Bob Axe 14 followers=Sling");
    with_pip("scored Bob Axe 14\njoin Pip Sling role=supporter").forbids("exchange ability=Sling");
    with_pip("scored Bob Sling 14").forbids("join Pip Cheek");
}

#[test]
fn a_follower_can_be_lent() {
    with_pip("extended Ann Charm 14 followers=Sling")
        .has("long_contest.contestants.0.ap=35")
        .forbids("join Bob Axe followers=Cheek");
    with_pip("scored Ann Charm 14\njoin Pip Sling role=secondary for=Ann\nenter Wolf 14 against=Ann")
        .exchanges("5,5 5,5")
        .has("last_contest.targets.0=18")
        .run("score pairing=1 score=0/4\nshift Pip 2")
        .has("long_contest.pairings.0.score=[0,2]")
        .refuses("shift Pip 3", "only 2");
}

#[test]
fn a_supporting_character_has_abilities_states_benefits_and_spent_points() {
    let osbert = "character Osbert rating=19 hp=1 ability=\"Haggle 5W\"";
    cast(&format!("{osbert}\ncontest Ann Lore foe=Osbert foe-ability=Haggle dice=5,5"))
        .has("last_contest.targets.1=25");
    cast(&format!(
        "{osbert}\ncontest Ann Lore foe=Osbert dice=2,3\nbump second\ncontest Ann Lore foe=Osbert dice=2,3"
    ))
    .forbids("bump second");
    cast(&format!("{osbert}\nscored Ann Charm foe=Osbert\nscore pairing=1 score=5/2\nend\nscene Later"))
        .run("contest Ann Lore foe=Osbert dice=5,5")
        .has("last_contest.targets.1=13")
        .run("benefit Osbert bonus=3\ncontest Ann Lore foe=Osbert dice=5,5")
        .has("last_contest.targets.1=16");
    cast(&format!(
        "{osbert}\nscored Ann Charm foe=Osbert\nexchange foe-ability=Haggle dice=5,5\nexchange dice=5,5"
    ))
    .has("last_contest.targets.1=25");
    cast(&format!("{osbert}\nharm Osbert dying")).forbids("scored Ann Charm foe=Osbert");
}

#[test]
fn harm_is_bodily_or_related() {
    cast("contest Ann Sword 14 dice=20,1\nharm Ann dying").forbids("contest Ann Charm 14");
    let lost = "contest Ann Charm 14 dice=19,3";
    cast(&format!("{lost}\nharm Ann impaired related\ncontest Ann Lore 14 dice=5,5"))
        .has("last_contest.targets.0=14");
    cast(&format!("{lost}\nharm Ann impaired bodily\ncontest Ann Lore 14 dice=5,5"))
        .has("last_contest.targets.0=8");
}

#[test]
fn a_vehicles_harm_falls_on_the_vehicle() {
    cast("vehicle Ann Skiff ability=\"Swift 18\" ability=\"Sturdy 14\"\nharm Skiff impaired bodily")
        .has("Ann.states=[] Ann.vehicles.0.states.0.state=impaired")
        .run("contest Ann Swift 14 dice=5,5")
        .has("last_contest.targets.0=12")
        .run("contest Ann Charm 14 dice=5,5")
        .has("last_contest.targets.0=18");
}

#[test]
fn rest_adds_up_and_a_doomed_heros_death_comes_due() {
    cast("harm Ann impaired\nrest 4").has("Ann.states.0.state=impaired").run("rest 3").has("Ann.states=[]");
    let mut play = cast("harm Ann dying\nheal Bob Heal Ann dice=3,4");
    assert!(play.dues().contains("Death comes due for Ann"), "{}", play.dues());
    play.run("harm Ann").has("retired.0.name=Ann");
}

#[test]
fn states_bar_every_kind_of_contest() {
    for state in ["dazed", "injured", "dying"] {
        let mut play = cast(&format!("harm Ann {state}"));
        play.forbids("contest Ann Sword 14").forbids("scored Ann Sword 14").forbids("extended Ann Sword 14");
        play.run("scored Bob Axe 14").forbids("join Ann Sword").forbids("assist Ann Lore Bob");
        play.run("end abandon\nextended Bob Axe 14").forbids("join Ann Sword").forbids("gift Ann Lore Bob 3");
        play.run("end abandon\ngroup Bob 14").forbids("contest Ann Sword");
    }
    for defence in
        ["contest Ann Sword 14 foe-first dice=5,5", "scored Ann Sword 14 foe-first\nexchange dice=5,5"]
    {
        cast(&format!("harm Ann dazed\n{defence}")).has("Ann.states=[]");
    }
}

#[test]
fn a_lost_contest_of_wherewithal_is_not_rolled_again_and_uses_no_augment() {
    cast("harm Ann injured\nwherewithal Ann Lore dice=19,2").forbids("wherewithal Ann Lore");
    cast("harm Ann injured\naugment Bob Heal to=Ann dice=2,19\nwherewithal Ann Lore dice=2,19")
        .has("last_contest.targets.0=14")
        .run("contest Ann Charm 14 dice=2,19")
        .has("last_contest.targets.0=24");
}

#[test]
fn harm_takes_up_the_named_characters_latest_offer() {
    cast("contest Ann Charm 14 dice=19,3\ncontest Ann Lore 14 dice=20,3\nharm Ann")
        .has("Ann.states.0.state=injured offered.0.state=impaired");
    with_pip("contest Pip Sling 14 dice=19,3").run("harm Bob").told("Pip is injured").has("Bob.states=[]");
}

#[test]
fn a_group_takes_nobody_who_cannot_roll_and_does_not_wait_for_the_dead() {
    cast("harm Ann dying").forbids("group Ann,Bob 14");
    cast("group Ann,Bob 14\ncontest Bob Axe dice=2,19")
        .refuses("end", "from Ann")
        .run("harm Ann dead\nend")
        .told("minor victory");
}
