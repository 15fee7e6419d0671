//! Unseen ticks, which always reach a secret clock in the end, and marking those clocks by hand.

use super::heroes;
use crate::engine::audience::Audience::{Gm, Players};
use crate::engine::dispatch::Moment;

const TWO_TICKS: &str = "act Freya fight setback=unseen dice=1,1";

#[test]
fn unseen_ticks_wait_for_a_clock_of_their_own_kind_and_fill_only_one() {
    let mut play =
        heroes(&format!("{TWO_TICKS}\nact Pell sway progress=unseen also=unseen dice=6,1\nscene Later"));
    assert!(play.dues().contains("3 unseen ticks need a secret setback clock"));
    play.run("secret-clock Idle setback follow=no\nsecret-clock Wyrm size=6 setback\nsecret-clock Trail")
        .has("clocks.0.filled=0 clocks.1.filled=3 clocks.2.filled=1");
    assert!(!play.dues().contains("unseen"));
    play.run("secret-clock Flood setback").has("clocks.1.filled=3 clocks.3.filled=0");
}

#[test]
fn ticks_wait_while_the_last_clock_is_full_revealed_or_erased() {
    for gone in ["mark Wyrm 2", "reveal Wyrm", "erase Wyrm", "secret-clock Wyrm follow=no"] {
        let mut play =
            heroes(&format!("secret-clock Wyrm setback\n{TWO_TICKS}\n{gone}\n{TWO_TICKS}\nscene Later"));
        let clocks = play.run("secret-clock Flood setback").get("clocks");
        assert_eq!(clocks.as_array().unwrap().last().unwrap()["filled"], 2, "{gone}");
    }
}

#[test]
fn a_turned_roll_takes_its_ticks_back_from_the_clock_that_got_them() {
    heroes(&format!("{TWO_TICKS}\nsecret-clock Wyrm setback\ndestiny Freya 1"))
        .has("clocks.0.filled=0")
        .run(TWO_TICKS)
        .has("clocks.0.filled=2");
    heroes(&format!(
        "secret-clock Wyrm setback\n{TWO_TICKS}\nsecret-clock Flood setback\ndestiny Freya 1\n{TWO_TICKS}"
    ))
    .has("clocks.0.filled=0 clocks.1.filled=2");
}

#[test]
fn a_secret_clock_is_marked_without_a_sign_to_the_players() {
    let mut play =
        heroes("evening open\nsecret-clock Wyrm size=6 setback\nact Freya fight setback=unseen dice=1,6");
    let (seen, log) = (play.campaign.world(Players).tree(), play.log(Players));
    let call = play.parse("mark Wyrm 3").unwrap().unwrap();
    play.campaign.apply(&call, Gm, Moment { at: 0, played: 90, by: None }).unwrap();
    assert_eq!((play.campaign.world(Players).tree(), play.log(Players)), (seen, log));
    play.has("clocks.0.filled=4").run("destiny Freya 1").has("clocks.0.filled=3");
    play.run("draw Wyrm\nmark Wyrm\nmark secret -1").has("clocks.0.filled=1 clocks.1.filled=2");
}
