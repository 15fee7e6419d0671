//! The free roller: its notation, real dice, limits and replays.

use proptest::prelude::*;

use super::play::{Play, empty};
use super::player::seeded;
use crate::engine::audience::Audience::{Gm, Players};
use crate::engine::call::Call;
use crate::engine::dice::{Dice, Draw};
use crate::engine::dispatch::Moment;
use crate::engine::document;
use crate::engine::reading::Source;
use crate::engine::record::{Act, Event};
use crate::engine::refusal::RefusalKind;
use crate::engine::replay;

fn last_act(play: &Play) -> Act {
    let Event::Act(act) = play.campaign.history().record(play.campaign.revision()).event else { panic!() };
    act
}

/// Checks the whole entry that each notation makes with these faces.
#[track_caller]
fn rolls(cases: &[(&str, &str, &str)]) {
    for (notation, faces, shown) in cases {
        let entry = empty().run(&format!("roll {notation} dice={faces}")).last();
        assert_eq!(entry, format!("1 A roll of {notation}. {shown}."));
    }
}

#[test]
fn dice_and_numbers_are_added_and_multiplied() {
    rolls(&[
        ("3d6+1", "2,3,6", "2 3 6 → total 12"),
        ("2d10-d4", "0,1/4", "10 1 / 4 → total 7"),
        ("1d8 + -2", "6", "6 → total 4"),
        ("1d8 - -2", "6", "6 → total 8"),
        ("d8 − 3", "1", "1 → total -2"),
        ("2d4*10", "1,4", "1 4 → total 50"),
        ("2d4x10", "1,4", "1 4 → total 50"),
        ("1 + d4 × 3", "2", "2 → total 7"),
        ("d4 X 2", "3", "3 → total 6"),
        ("10-(d6+1)*-2", "3", "3 → total 18"),
        ("2W6+2w4", "6,5,4,3", "6 5 / 4 3 → total 18"),
        ("к6+К8+D4", "1,2,3", "1 / 2 / 3 → total 6"),
        ("d1000", "1000", "1000 → total 1000"),
    ]);
}

#[test]
fn d66_percentile_and_fate_dice_are_read_as_at_a_table() {
    rolls(&[
        ("d66", "4,1", "41 → total 41"),
        ("2d66", "41,26", "41 26 → total 67"),
        ("d%", "73", "73 → total 73"),
        ("d100", "00", "100 → total 100"),
        ("d100", "07", "7 → total 7"),
        ("d100", "40,9", "49 → total 49"),
        ("d100", "40,0", "40 → total 40"),
        ("d100", "00,9", "9 → total 9"),
        ("d100", "00,0", "100 → total 100"),
        ("2d100", "40,9", "40 9 → total 49"),
        ("d100+d6", "40,5,2", "45 / 2 → total 47"),
        ("4dF+2", "-,−,0,+", "− − 0 + → total 1"),
        ("4df", "++0+", "+ + 0 + → total 3"),
    ]);
}

#[test]
fn the_log_shows_which_dice_were_dropped_rerolled_exploded_or_succeeded() {
    rolls(&[
        ("2d20kh1", "4,17", "(4 dropped) 17 → total 17"),
        ("2d20kl", "4,17", "4 (17 dropped) → total 4"),
        ("3d6k2", "5,2,2", "5 2 (2 dropped) → total 7"),
        ("4d6dl1", "3,2,5,6", "3 (2 dropped) 5 6 → total 14"),
        ("4d6dh2", "3,2,5,6", "3 2 (5 dropped) (6 dropped) → total 5"),
        ("2d6!", "6,3,6,1", "6! 3 6! 1 → total 16"),
        ("d6r1", "1,1,5", "(1 rerolled) (1 rerolled) 5 → total 5"),
        ("d6ro1", "1,1", "(1 rerolled) 1 → total 1"),
        ("2d6ro<=2", "2,1,1,4", "(2 rerolled) (1 rerolled) 1 4 → total 5"),
        ("3d10>7", "7,8,0", "7 [8] [10] → 2 successes"),
        ("3d10>=7", "7,8,6", "[7] [8] 6 → 2 successes"),
        ("3d10 < 7", "7,8,6", "7 8 [6] → 1 success"),
        ("2d100 <= 45", "45,46", "[45] 46 → 1 success"),
        ("d6=6", "5", "5 → 0 successes"),
        ("2d10!>7", "0,3,8", "[10!] 3 [8] → 2 successes"),
        ("2d6kh1>3", "4,5", "(4 dropped) [5] → 1 success"),
    ]);
}

#[test]
fn words_after_the_roll_go_into_the_log() {
    rolls(&[
        ("1d12 for the ferry", "9", "9 → total 9"),
        ("2d6 +2 damage", "1,2", "1 2 → total 5"),
        ("1d6 dragons", "2", "2 → total 2"),
        ("1d6 xp", "2", "2 → total 2"),
        ("1d6 Wölfe in room 3", "2", "2 → total 2"),
        ("2d20kh1 with advantage", "2,3", "(2 dropped) 3 → total 3"),
    ]);
    empty().run("roll d6 who comes? dice=2").told("A roll of d6 who comes? 2");
}

#[test]
fn faces_may_be_parted_in_any_way_that_leaves_no_doubt() {
    rolls(&[
        ("3d6", "416", "4 1 6 → total 11"),
        ("3d6", "4 1 6", "4 1 6 → total 11"),
        ("3d6", "\"4, 1 6\"", "4 1 6 → total 11"),
        ("2d6", "3/4", "3 4 → total 7"),
        ("3d10", "070", "10 7 10 → total 27"),
        ("3d10", "105", "1 10 5 → total 16"),
        ("d20+d6", "173", "17 / 3 → total 20"),
        ("d6!", "662", "6! 6! 2 → total 14"),
    ]);
}

#[test]
fn faces_that_do_not_fit_are_refused_with_what_is_needed() {
    for (roll, words) in [
        ("3d6 dice=1,2", "3d6 is 3 dice, not 2"),
        ("3d6 dice=1234", "3d6 is 3 dice, not 4"),
        ("2d20 dice=15", "is 2 dice, not 1"),
        ("2d10 dice=10", "is 2 dice, not 1"),
        ("d66 dice=3", "is 2 dice, not 1"),
        ("d6! dice=6", "The 6 explodes, so d6! needs another d6"),
        ("d6! dice=6,2,2", "is 2 dice with these faces, not 3"),
        ("d6r1 dice=1", "The 1 is rerolled, so d6r1 needs another d6"),
        ("d6!+d8 dice=6,2", "needs another d8"),
        ("d20 dice=21", "A d20 has no face 21"),
        ("3d6 dice=172", "A d6 has no face 7"),
        ("d66 dice=3,7", "A d6 has no face 7"),
        ("d6 dice=0", "A d6 has no face 0"),
        ("d6 dice=é", "A d6 has no face é"),
        ("dF dice=2", "Give +, 0 or -"),
        ("2d12 dice=112", "more than one way"),
        ("d100! dice=00,3", "more than one way"),
    ] {
        let refusal = empty().refusal(&format!("roll {roll}"));
        assert!(refusal.reason.contains(words), "{roll}: {refusal}");
        assert_eq!((refusal.kind, refusal.field), (RefusalKind::Dice, Some("dice")), "{roll}");
    }
}

#[test]
fn what_is_not_understood_or_has_no_bound_is_refused() {
    for (roll, words) in [
        ("d20+10%", "percentage"),
        ("2d6 3", "Put +, - or *"),
        ("d6 + d", "number of sides"),
        ("d6 +", "ends too soon"),
        ("d6 + fire", "not dice notation"),
        ("d6/2", "not divided"),
        ("d6*1.5", "not understood"),
        ("d6²", "not understood"),
        ("4d6d1", "not understood"),
        ("d20+5>15", "straight after its dice"),
        ("(d6", "never closed"),
        ("d6)", "never opened"),
        ("12", "no dice"),
        ("2d6 d8", "part of the roll"),
        ("4d6 kh3", "part of the roll"),
        ("4d6 drop lowest", "part of the roll"),
        ("d20 with advantage", "part of the roll"),
        ("d20 to hit +5", "part of the roll"),
        ("2d6 fire and 1d6 cold", "part of the roll"),
        ("2d6 dcie=3,4", "does not take"),
        ("d6r", "which faces"),
        ("d6r7", "no face of 7"),
        ("d6!!", "only one !"),
        ("2d6kh3", "cannot keep 3"),
        ("2d6dl2", "leaves none"),
        ("d1!", "from 2 to 1000"),
        ("d1001", "from 2 to 1000"),
        ("d6r<7", "for ever"),
        ("d6r<6!", "for ever"),
        ("251d66", "502 dice"),
        ("500d2!", "limit of 500"),
        ("d1000*1000000*2", "limit for a total"),
        ("d6*1000000*1000000*0", "limit for a total"),
        ("(((((((((((d6)))))))))))", "10 deep"),
    ] {
        let refusal = empty().refusal(&format!("roll {roll}"));
        assert!(refusal.reason.contains(words), "{roll}: {refusal}");
        assert_eq!(refusal.kind, RefusalKind::Input, "{roll}");
    }
    empty().run("roll 500d1000\nroll d1000*1000000\nroll ((((((((((d6))))))))))");
}

#[test]
fn a_plain_sum_is_saved_as_old_journals_have_it() {
    let mut dice = Dice::open(1);
    let [a, b, c] = [6, 6, 100].map(|sides| dice.roll_wide(sides));
    let total = i32::from(a + b) - i32::from(c) + 3;
    let old = format!(
        r#"(call:(verb:"roll",words:[("notation","+2D6 - d%+0d4+3")]),dice:[Faces("dice",[{a},{b}]),Faces("dice",[{c}]),Faces("dice",[])],entries:[(number:1,text:"A roll of +2D6 - d%+0d4+3.",roll:Some((pools:[(faces:[{a},{b}]),(faces:[{c}]),(faces:[])],outcome:"total {total}")))])"#
    );
    let mut play = empty();
    assert_eq!(last_act(play.run("roll +2D6 - d%+0d4+3")), document::parse(&old).unwrap());
    assert!(!play.campaign.history().line(1).text.contains("marks"));
}

#[test]
fn an_amendment_keeps_every_face_and_a_refit_trims_or_adds() {
    let mut play = empty();
    play.run("roll 2d6!+d8 dice=6,2,3,7");
    let draws = [vec![6, 2, 3], vec![7]].map(|faces| Draw::Faces("dice".to_owned(), faces));
    assert_eq!(last_act(&play).dice, draws);
    play.refuses("amend 1 notation=2d6+d8", "refit=1").run("amend 1 notation=2d6+d8 refit=1");
    assert!(play.log(Players)[0].contains("6 2 / 7 → total 15"));
    play.refuses("amend 1 notation=2d6!+d8", "The 6 explodes").run("amend 1 notation=2d6!+d8 refit=1");
    assert!(play.log(Players)[0].contains("6! 2 "));

    let mut play = empty();
    let later = play.run("roll d6\nroll 9d4!r1kh3+4dF+d66+d1000").last();
    assert_eq!(play.run("amend 1 notation=d6+1").log(Players)[1], later);
}

#[test]
fn a_secret_roll_takes_the_same_notation_and_leaves_the_open_dice_alone() {
    let mut play = empty();
    let open = play.tree()["dice"].clone();
    play.run("secret-roll 9d4!\nsecret-roll 2d6>=5 dice=54");
    assert_eq!(play.log(Gm)[1], "S2 A roll of 2d6>=5. [5] 4 → 1 success.");
    assert!(play.log(Players).is_empty() && play.tree()["dice"] == open);
}

#[test]
fn the_preview_says_what_to_roll() {
    let preview = empty().preview("roll 4d6!dl1+d66+2 dice=6,1,2,3");
    for words in ["Roll 4d6 and 1d66", "Each 6 adds another die", "Drop the lowest", "tens", "The 6 explodes"]
    {
        assert!(preview.contains(words), "{preview}");
    }
}

#[test]
fn the_examples_in_the_help_can_be_rolled() {
    let mut play = empty();
    let help = play.campaign.read(&Call::named("roll"), Source::Line, Gm).fields[0].help;
    for example in help.trim_start_matches("Such as ").trim_end_matches('.').replace(" or ", ", ").split(", ")
    {
        play.run(&format!("roll {example}"));
    }
}

fn notations() -> impl Strategy<Value = String> {
    let pool =
        "[0-9]{0,2}[dWк](2|6|10|20|66|100|1000|%|F)(!|ro?[<>]?[0-9]|(k|kl|dh|dl)[0-3]?|[<>=][0-9]){0,3}";
    prop_oneof![
        4 => proptest::string::string_regex(&format!("{pool}( ?[-+*x] ?(-?[0-9]{{1,6}}|\\(?{pool}\\)?)){{0,2}}")).unwrap(),
        2 => "[-+*x×−()!<>=%dFkhlro0-9 ]{0,30}",
        1 => "(d6 )?\\PC{0,20}",
    ]
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn no_input_panics_and_whatever_is_rolled_replays_alike(
        notation in notations(),
        faces in prop_oneof![3 => Just(String::new()), 3 => "[-+0-9, /−é]{0,8}", 1 => "[012]{0,200}"],
    ) {
        let mut play = empty();
        let before = play.campaign.world(Gm).clone();
        let call = Call::named("roll").with_word("notation", &notation).with_word("dice", &faces);
        let _ = play.parse(&format!("roll {notation} dice={faces}"));
        let _ = play.campaign.slow_preview(&call, Gm);
        if play.campaign.apply(&call, Gm, Moment::default()).is_ok() {
            let (act, step) = (last_act(&play), play.campaign.history().steps().last().unwrap());
            for refit in [false, true] {
                let again = replay::again(step, &before, act.clone(), refit).unwrap().act;
                prop_assert_eq!((&again.entries, &again.dice), (&act.entries, &act.dice));
            }
        }
    }
}
