use super::{cast, rated};
use crate::tests::play::Play;

impl Play {
    #[track_caller]
    fn holds(&mut self, points: &[i32]) -> &mut Self {
        let held: Vec<_> = (0..points.len())
            .map(|place| self.get(&format!("long_contest.contestants.{place}.ap")))
            .collect();
        assert_eq!(held, points, "{}", self.last());
        self
    }
}

#[test]
fn the_books_takeover_bid_by_bid() {
    let mut play = rated("18", "extended Ann Sword 18 foe=Brick");
    play.has("long_contest.contestants.1.ap=18");
    // Colt's target, Brick's, the bid, their dice, and Colt's points afterwards.
    let rounds = [
        (18, 18, 6, 1, 5, 24),
        (25, 18, 8, 16, 15, 20),
        (18, 12, 8, 19, 13, 16),
        (25, 18, 6, 19, 3, 13),
        (18, 23, 7, 13, 13, 13),
        (22, 18, 7, 15, 10, 9),
        (25, 10, 9, 11, 2, 4),
        (18, 16, 8, 9, 8, 0),
    ];
    for (turn, (colt, brick, bid, own, theirs, left)) in rounds.into_iter().enumerate() {
        play.run(&match turn % 2 {
            0 => format!("bid {bid} modifier={} foe-rating={brick} dice={own},{theirs}", colt - 18),
            _ => format!("bid {bid} rating={brick} foe-modifier={} dice={theirs},{own}", colt - 18),
        });
        play.holds(&[left, 12]);
    }
    play.run("end")
        .has("offered.0.state=hurt")
        .run("harm Ann\ncontest Ann Sword 14")
        .has("last_contest.targets.0=15");
}

#[test]
fn only_a_critical_transfers_and_only_what_the_loser_had() {
    for (dice, after) in [
        ("5,19", [18, 12]),
        ("19,5", [12, 18]),
        ("20,5", [6, 18]),
        ("5,20", [18, 6]),
        ("1,20", [36, 0]),
        ("20,20", [18, 18]),
    ] {
        let mut play =
            rated("18", &format!("extended Ann Sword foe=Bob foe-ability=Heal\nbid 6 dice={dice}"));
        play.holds(&after);
    }
    rated("18", "extended Ann Sword 4\nbid 6 dice=1,3").holds(&[22, -2]);
}

#[test]
fn a_parting_shot_worsens_the_defeat_or_revives_the_foe() {
    rated("5W", "extended Ann Sword 19 foe=Arkonn\nscore who=Arkonn ap=-8\nbid 16 target=Arkonn dice=4,10")
        .holds(&[25, -24])
        .run("end")
        .told("leaves Arkonn injured");
    rated("18", "extended Ann Sword 17 foe=Tekh\nscore who=Ann ap=8\nscore who=Tekh ap=-4\nbid 10 target=Tekh keep dice=5,1").holds(&[-2, 4]).run("end").told("leaves Tekh hurt");
}

#[test]
fn a_final_action_costs_a_point_and_keeps_the_harm() {
    let mut play =
        rated("16", "extended Ann Sword 14 foe=Yalkite\nbid 1 modifier=4 dice=5,5\nscore who=Ann ap=-14");
    play.forbids("final Ann")
        .run("join Bob Axe\nfinal Ann dice=6,20")
        .gives("major victory")
        .has("last_contest.targets=[10,14] Ann.hp=2")
        .holds(&[10]);
    play.run("score who=Yalkite ap=0\nend").has("offered.0.state=impaired");
}

#[test]
fn a_failed_disengagement_transfers_a_share() {
    let mut play = rated(
        "18",
        "extended Ann Sword 19 foe=Don\nscore who=Ann ap=8\nscore who=Don ap=24\ndisengage Ann dice=19,16",
    );
    play.holds(&[6, 26])
        .run("pass Don\ndisengage Ann dice=2,16")
        .has("long_contest.contestants.0.away=true")
        .run("engage Ann Don")
        .holds(&[6, 26]);
}

#[test]
fn lending_risks_the_points() {
    for (dice, after) in [("15,3", [24, 14, 17]), ("1,20", [28, 14, 25]), ("5,9", [20, 14, 25])] {
        let mut play = cast(&format!(
            "extended Ann Sword 14 foe=Slim\njoin Bob Axe\nscore who=Ann ap=28\nscore who=Slim ap=13\nscore who=Slim ap=14\nlend Ann Bob 8 dice={dice}"
        ));
        play.holds(&after);
    }
}

#[test]
fn a_gift_goes_to_the_foe_unless_it_is_won() {
    let mut play = rated("20", "extended Bob Axe 14 foe=Lambert\nscore who=Bob ap=6");
    play.forbids("gift Ann Sword Bob 21")
        .run("gift Ann Sword Bob 7 dice=12,11")
        .gives("marginal defeat")
        .holds(&[6, 18]);
    play.run("bump").gives("minor victory").holds(&[13, 14]);
}

#[test]
fn desperation_is_for_heroes_up_to_their_starting_points() {
    let mut play = rated("18", "extended Ann Sword 14 foe=Ogre\nscore who=Ann ap=2");
    play.forbids("bid 19").run("bid 18 dice=5,5").forbids("bid 15");
}

#[test]
fn followers_add_points_and_suffer_a_level_worse() {
    let mut play = cast("sidekick Bob Pip ability=\"Sling 17\" ability=Cheek");
    play.forbids("extended Bob Axe 14 followers=Guards")
        .run("options retainers\nextended Bob Axe 14 followers=Guards,Sling")
        .holds(&[51]);
    play.run("bid 3 dice=5,5\nscore who=Bob ap=0\nend\nharm Bob")
        .has("Bob.states.0.state=hurt Bob.followers.0.states.0.state=impaired Bob.followers.1.states.0.state=impaired");
}

#[test]
fn several_opponents_cost_three_each_and_share_the_bid() {
    let mut play =
        rated("18", "extended Ann Sword 14 foe=Ogre\nenter Wolf 12\nbid 7 target=Ogre,Wolf dice=2,15,13");
    play.has("last_contest.targets.0=15")
        .holds(&[15, 10, 9])
        .run("bid 1 dice=5,5\nbid 1 dice=5,5")
        .has("last_contest.targets=[12,15] long_contest.round=2");
}

#[test]
fn a_group_goes_by_points_or_by_what_is_declared() {
    let mut play = cast("extended Ann Lore 5W foe=Ogre\njoin Bob Axe");
    assert!(play.dues().starts_with("Next bid: Ogre"));
    assert!(
        play.run("options order=bid\ndeclare Bob 9\ndeclare Ann 4 daring=5")
            .dues()
            .starts_with("Next bid: Bob")
    );
    assert!(play.run("options order=daring").dues().starts_with("Next bid: Ann"));
    assert!(play.run("contest Ann Climb 14 dice=5,5").dues().starts_with("Next bid: Bob"));
}

#[test]
fn edges_double_fumbles_and_impersonal_bids() {
    rated("18", "options edges\nextended Ann Sword 18 edge=2\nbid 3 dice=5,20")
        .holds(&[18, 8])
        .run("bid 3 dice=20,5")
        .holds(&[18, 2]);
    rated("18", "options double-fumble\nextended Ann Sword 18\njoin Bob Axe\nbid 5 dice=20,20")
        .holds(&[15, 15]);
    rated("18", "extended Ann Sword 10W impersonal foe-first\nbid dice=5,5").told("bids 15");
}

#[test]
fn a_long_contest_allows_one_hero_point_and_no_nesting() {
    rated("18", "extended Ann Sword 18\nbid 3 dice=20,5\nbump")
        .holds(&[15])
        .forbids("bump")
        .forbids("scored Bob Axe 14");
}
