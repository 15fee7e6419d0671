use super::{PIP, cast, rated};
use crate::tests::play::Play;

impl Play {
    pub(super) fn exchanges(&mut self, dice: &str) -> &mut Self {
        dice.split(' ').for_each(|dice| _ = self.run(&format!("exchange dice={dice}")));
        self
    }
}

#[test]
fn the_books_car_chase() {
    rated("15", "scored Ann Sword 17")
        .exchanges("15,4 10,2 4,12 5,3 5,1")
        .has("long_contest.pairings.0.score=[1,5]")
        .run("end")
        .has("offered.0.state=impaired");
}

#[test]
fn three_pairings_of_the_arena_as_rolled() {
    for (own, foe, dice, score) in [
        ("17", "9W", "13,6 4,12 11,9 16,9", "[1,6]"),
        ("9W", "3W", "2,4 5,15 5,18", "[6,0]"),
        ("9W", "9W", "3,7 12,11 11,20 4,8 8,9", "[5,1]"),
    ] {
        rated(own, &format!("scored Ann Sword {foe}"))
            .exchanges(dice)
            .has(&format!("long_contest.pairings.0.score={score}"));
    }
}

#[test]
fn the_rising_action_goes_by_the_difference() {
    for (score, harm, result) in [
        ("4/5", "hurt", "marginal"),
        ("2/5", "impaired", "minor"),
        ("0/6", "injured", "major"),
        ("0/7", "dying", "complete"),
        ("0/8", "dead", "complete"),
    ] {
        cast(&format!("scored Ann Sword 17\nscore pairing=1 score={score}\nend"))
            .has(&format!("offered.0.state={harm}"))
            .told(&format!("{result} defeat"));
    }
    cast("scored Ann Sword 17\nscore pairing=1 score=5/4\nend").has("offered.0.state=hurt");
}

#[test]
fn a_parting_shot_at_the_climax_kills_or_revives() {
    let duel = "scored Ann Charm 18 foe=Carole climax\nscore pairing=1 score=5/1";
    cast(&format!("{duel}\nparting Carole dice=1,19"))
        .has("long_contest.pairings.0.score=[8,1]")
        .forbids("parting Carole")
        .run("end")
        .told("leaves Carole dead")
        .has("offered.0.state=dazed");
    cast(&format!("{duel}\nparting Carole dice=19,1"))
        .has("long_contest.pairings.0.score=[2,1] long_contest.pairings.0.live=true");
}

#[test]
fn jenny_escapes_the_slasher_or_does_not() {
    let cornered = "scored Ann Sword 5W\nscore pairing=1 score=0/3";
    rated("17", &format!("{cornered}\nexchange aim=disengage dice=18,20\nbump"))
        .told("lets Ann get away")
        .run("end")
        .has("offered=[]");
    rated("17", &format!("{cornered}\nexchange aim=disengage dice=20,18\nbump\nend"))
        .has("offered.0.state=injured");
    rated("17", &format!("{cornered}\nexchange aim=disengage dice=2,20\nengage Ann resistance"))
        .has("long_contest.pairings.0.score=[0,3] long_contest.pairings.0.live=true");
}

#[test]
fn a_side_goal_scores_nothing() {
    cast("scored Ann Charm 14\nexchange aim=aside dice=3,19")
        .has("long_contest.pairings.0.score=[0,0]")
        .run("exchange aim=aside dice=19,3")
        .has("long_contest.pairings.0.score=[0,2]");
}

#[test]
fn the_climax_counts_every_point_against_everyone() {
    let mut play =
        cast("scored Ann Charm 14 foe=Emaline climax\nenter Sarah 14 against=Ann\nenter Jane 14 against=Ann");
    play.run("score pairing=2 score=3/3\nscore pairing=3 score=4/0\nscore pairing=1 score=2/5\nend")
        .has("offered.0.state=dead");
    play.told("That leaves Emaline hurt. That leaves Sarah impaired. That leaves Jane injured.");
}

#[test]
fn each_further_opponent_costs_three_until_one_falls() {
    let mut play = rated(
        "9W",
        "scored Ann Sword 14 foe=Heinrich\nenter Fritz 14 against=Ann\nenter Joachim 14 against=Ann",
    );
    for target in [29, 26, 23] {
        play.run("exchange dice=20,20").has(&format!("last_contest.targets.0={target}"));
    }
    play.run("exchange before=2 dice=20,20").has("last_contest.targets.0=23").forbids("exchange before=2");
    play.run("score pairing=2 score=4/0\nexchange dice=2,19\nexchange dice=20,20")
        .has("last_contest.targets.0=29");
    play.run("exchange aim=foe-disengage before=0 dice=20,20").has("last_contest.targets.0=24");
}

#[test]
fn an_assist_moves_the_score_against_an_ally() {
    for (dice, against) in [("3,5", 3), ("1,20", 0), ("5,3", 4), ("19,3", 5)] {
        cast(&format!("scored Ann Sword 14\nscore pairing=1 score=2/4\nassist Bob Heal Ann dice={dice}"))
            .has(&format!("long_contest.pairings.0.score=[2,{against}]"));
    }
    cast("scored Ann Sword 14").forbids("assist Ann Charm Ann");
}

#[test]
fn a_secondary_shields_the_hero_and_takes_the_points() {
    let mut play = cast(&format!(
        "{PIP}\nscored Bob Axe 14 foe=Goon\njoin Bob Sling role=secondary\nenter Frank 14 against=Bob"
    ));
    play.exchanges("20,20 20,20")
        .has("last_contest.targets.0=17")
        .run("score pairing=1 score=2/8\nshift Pip 4")
        .has("long_contest.pairings.0.score=[2,4]");
    play.run("score pairing=1 score=7/4\nscore pairing=2 score=5/0\nend");
    assert!(play.dues().contains("Pip may be injured"), "{}", play.dues());
}

#[test]
fn a_follower_is_out_at_three_or_after_one_lost_roll() {
    let mut play = cast(&format!(
        "{PIP}\nscored Bob Axe 14\nenter Goon 14\njoin Bob Sling against=Goon\nexchange pairing=2 dice=19,1\nscore pairing=1 score=5/0"
    ));
    assert!(
        play.run("engage Bob Goon\nscore pairing=3 score=5/0\nend").dues().contains("Pip may be injured")
    );
    let mut play = cast(&format!(
        "{PIP}\nscored Bob Axe 14\nenter Moose 15\njoin Bob Cheek role=supporter\noust Pip who=Moose dice=2,11"
    ));
    assert!(play.run("end force").dues().contains("Pip may be impaired"));
}

#[test]
fn several_wins_take_their_degree_from_the_highest_target() {
    let mut play = rated("20", "scored Ann Sword 4W foe=Florence\nenter Hyman 3W against=Ann");
    play.exchanges("20,20 20,20")
        .run("score pairing=1 score=5/2\nscore pairing=2 score=5/0\nend")
        .told("minor victory")
        .has("offered.0.bonus=3");
}

#[test]
fn a_mob_meets_each_hero_and_a_free_for_all_has_one_winner() {
    cast("scored Ann Sword 14\njoin Bob Axe\nenter Rabble 12 mob")
        .has("long_contest.pairings.2.between.1=Rabble~2");
    let mut play =
        cast("scored Ann Sword 14 foe=Ogre\nenter Troll 14 team=3 against=Ogre\nscore pairing=1 score=0/5");
    play.forbids("end").run("score pairing=2 score=0/5\nend").told("leaves Troll standing");
}
