//! The book's arena fight, with its dice. Its own grading and tallies drift, so the results here are worked from the rules.

use super::series;

const ARENA: &str = r#"
    hero Ripper ability="Deadly 19"
    hero Bonespike ability="Brawler 3W"
    hero Shaman ability="Unarmed 17"
    hero Rapper ability="Bad 7W"
    adjust Rapper ability=Bad rating=9W
    scored Ripper Deadly 17 foe=Clara hp=1 climax
    join Bonespike Brawler
    enter Pete 17 hp=3 against=Bonespike
    join Shaman Unarmed
    enter Satanhead 9W against=Shaman
    join Rapper Bad
    enter Elvis 3W against=Rapper
"#;

#[test]
fn the_arena_fight_from_the_chutes_to_the_stretchers() {
    let mut play = series();
    play.run(ARENA);
    let score = |pairing: usize, score: &str| format!("long_contest.pairings.{pairing}.score=[{score}]");

    // Bonespike's 16 fails, and his mastery makes it a success. Pete's 11 is the lower die.
    play.exchanges("4,4 16,11 13,6 2,4");
    play.has(&[score(0, "0,0"), score(1, "0,1"), score(2, "0,2"), score(3, "2,0")].join(" "));

    // Bonespike's spare mastery pushes Pete down to a failure, and Pete's hero point lifts him again.
    play.exchanges("14,6 1,15").run("bump Pete").exchanges("4,12 5,15");
    play.has(&[score(0, "0,1"), score(1, "2,1"), score(2, "1,2"), score(3, "4,0")].join(" "));

    play.exchanges("6,17 20,9 11,9 5,18").told("That puts Elvis out");
    play.has(&[score(0, "1,1"), score(1, "2,3"), score(2, "1,4"), score(3, "6,0")].join(" "));

    // Satanhead has felled the Shaman by the time that Rapper reaches him, and so takes no penalty.
    play.run("engage Rapper Satanhead\nexchange dice=1,9").forbids("bump Ripper");
    play.exchanges("12,7 16,9")
        .told("That puts Shaman out")
        .exchanges("3,7")
        .has("last_contest.targets=[29,29]");
    play.has(&[score(0, "3,1"), score(1, "2,4"), score(2, "1,6"), score(4, "1,0")].join(" "));

    play.run("exchange dice=20,4\nbump Ripper\nexchange dice=16,20\nbump Bonespike")
        .told("That puts Pete out");
    play.exchanges("12,11").has(&[score(0, "3,3"), score(1, "7,4"), score(4, "1,1")].join(" "));

    // Clara meets her second opponent at 3 less. Ripper then gets away, and his 3 points impair him at once.
    play.run("engage Bonespike Clara").exchanges("5,5 11,20 7,7").has("last_contest.targets=[23,14]");
    play.run("exchange aim=disengage dice=16,19")
        .has("last_contest.targets.1=12 offered.0.who=Ripper offered.0.state=impaired");
    play.exchanges("2,20").told("That puts Satanhead out").exchanges("2,18 2,18").run("end");

    // Elvis took 6, Pete 7, Satanhead 1 and 6, and Clara 3 and 6. Bonespike took 4, the Shaman 6 and Rapper 1.
    for fate in ["Elvis dying", "Pete dying", "Satanhead dying", "Clara dead"] {
        play.told(fate);
    }
    let dues = play.dues();
    for fate in ["Bonespike may be injured", "Shaman may be dying", "Rapper may be dazed"] {
        assert!(dues.contains(fate), "{dues}");
    }
    assert_eq!(dues.matches("Ripper may be").count(), 1, "{dues}");
}
