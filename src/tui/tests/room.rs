//! What a large terminal adds to the dashboard, and the advice that stays off the players' screen.

use super::notes::with_notes;
use super::{Laptop, laptop, sample};
use crate::tests::notes::VAULT;

const SIZES: [(u16, u16); 2] = [(160, 48), (200, 50)];

/// The lines of the pane whose title begins so, each with single spaces between its words.
fn pane(laptop: &mut Laptop, title: &str) -> Vec<String> {
    let corner = laptop.position(&format!("╭ {title}"));
    let buffer = laptop.frame();
    let right = (corner.x..).find(|x| buffer[(*x, corner.y)].symbol() == "╮").unwrap();
    let line = |y: u16| {
        let cells: String = (corner.x + 1..right).map(|x| buffer[(x, y)].symbol()).collect();
        cells.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    (corner.y + 1..).take_while(|y| buffer[(corner.x, *y)].symbol() == "│").map(line).collect()
}

fn mirror(laptop: &mut Laptop) -> String {
    pane(laptop, "The players see").join("\n")
}

#[test]
fn the_best_at_each_aptitude_is_marked() {
    let mut laptop = laptop("");
    for size in SIZES {
        laptop.size = size;
        // At complexity 6 a die succeeds (4 + skill) times in ten. In Warfare that makes 3.6, 2.4 and 5 successes.
        let expected = [
            "dice/skill Manner Survival Warfare Wits",
            "Arain 4/1 ▲ 3/1 6/2 3/0",
            "Jervais 3/2 3/4 ▲ 3/4 3/4 ▲",
            "Hrofnar 2/2 3/3 5/6 ▲ 2/3",
        ];
        assert_eq!(pane(&mut laptop, "Aptitudes")[..4], expected);
    }
    // Two levels of infirmity leave Arain two dice of Manner, for 1 success against Jervais's 1.8.
    laptop.press(":trial Arain manner difficulty=4 dice=1,1,1,1<Enter>").has("Arain.manner.infirmity=2");
    assert_eq!(
        pane(&mut laptop, "Aptitudes")[1..3],
        ["Arain 2/1 3/1 6/2 3/0", "Jervais 3/2 ▲ 3/4 ▲ 3/4 3/4 ▲"]
    );
}

#[test]
fn heroes_are_compared_too() {
    for size in SIZES {
        let (mut heroquest, mut destiny) = (sample("heroquest"), sample("destiny"));
        (heroquest.size, destiny.size) = (size, size);
        assert!(pane(&mut heroquest, "Abilities")[0].starts_with("Gwenllian Knight Errant 7W ▲"));
        heroquest.shows("Win the crossing").press("2").shows("╭ Emrys");
        let actions = pane(&mut destiny, "Actions");
        assert_eq!(actions[0], "Sigrun Pell Oda");
        assert!(actions.iter().any(|line| line.starts_with("FIGHT ▲")), "{actions:?}");
    }
}

#[test]
fn the_premise_takes_what_a_short_sheet_leaves() {
    let mut table = sample("destiny");
    table.size = (200, 50);
    let (sheet, premise) = (table.position("whetstone"), table.position("Open the barrow (progress)"));
    assert!(premise.x < 50 && premise.y > sheet.y, "{}", table.screen());
}

#[test]
fn a_question_keeps_all_its_options_in_sight() {
    let mut table = sample("camelot");
    table.size = (200, 50);
    table.shows("13 Attack Brannoc").shows("gives up: Report his defeat");
}

#[test]
fn the_grail_stands_over_the_aptitudes() {
    let mut laptop = laptop("adjust Arain wisdom=+25\nadjust Jervais wisdom=+6\ngrail begin\ngrail split 6");
    for size in SIZES {
        laptop.size = size;
        let stage = pane(&mut laptop, "The Grail").join("\n");
        assert!(
            ["Trial 1 of 2", "NP: Arain", "best with"].iter().all(|words| stage.contains(words)),
            "{stage}"
        );
        assert_eq!(pane(&mut laptop, "Aptitudes")[1], "Arain 4/1 ▲ 3/1 6/2 3/0");
        laptop.shows("The players see");
    }
}

#[test]
fn the_mirror_follows_the_players_screen_and_shows_no_secret() {
    let mut laptop = laptop("");
    laptop.size = (200, 50);
    laptop.press(":say The ford is high.<Enter>");
    assert!(mirror(&mut laptop).contains("The ford is high."));
    laptop.press("<^g>:secret The ferryman lies.<Enter>").shows("The ferryman lies.");
    assert!(!mirror(&mut laptop).contains("ferryman"));
    // The roll is in it from the first frame after the key.
    laptop.press("<^g>t13");
    assert!(mirror(&mut laptop).to_lowercase().contains("roll 6"), "{}", laptop.screen());
    laptop.press("<Esc>.");
    assert_eq!(mirror(&mut laptop).trim(), "(nothing)");
}

#[test]
fn a_small_dashboard_says_what_the_players_see() {
    let mut laptop = laptop("");
    laptop.hides("The players see").press("t13").shows("screen: next roll");
    laptop.press("<^s>").shows("screen: last roll").press("<Esc>.").shows("screen blank");
}

#[test]
fn the_aptitudes_stay_beside_the_scenes_note() {
    let mut laptop = with_notes(&VAULT);
    laptop.press("<^g>:load weir<Enter>");
    for size in SIZES {
        laptop.size = size;
        laptop.shows("Commands and links").shows("╭ Chronicle");
        assert_eq!(pane(&mut laptop, "Aptitudes")[1], "Arain 4/1 ▲ 3/1 6/2 3/0");
    }
}

#[test]
fn the_best_plan_is_the_gms_until_it_is_shown() {
    let mut laptop = laptop("adjust Arain wisdom=+25\nadjust Jervais wisdom=+6\ngrail begin");
    laptop.size = (120, 36);
    let check = |laptop: &mut Laptop, keys: &str, advice: &[&str]| {
        for is_shown in [false, true] {
            laptop.press(keys).screen();
            let television = laptop.television();
            for words in advice {
                laptop.shows(words);
                assert_eq!(television.contains(words), is_shown, "{words} in\n{television}");
            }
            // A draft keeps its flag, so the form is cleared before it is left.
            laptop.press(if keys.is_empty() { "" } else { "<^x><Esc>" }).press(":advice<Enter>");
        }
    };
    check(&mut laptop, "gp", &["Best split", "Its steps", "best with"]);
    laptop.press(":grail split 0<Enter>").has("grail.stage=trials");
    check(&mut laptop, "", &["At best", "best with"]);
    check(&mut laptop, "g1", &["Best plan"]);
}
