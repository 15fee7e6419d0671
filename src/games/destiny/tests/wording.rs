//! The log's sentences, which must suit a plural name as well as a singular one.

use super::heroes;
use crate::engine::audience::Audience::Players;

#[test]
fn the_log_reads_as_english_for_a_plural_name() {
    let play = heroes(
        "hero Hounds role=scout pursuit=Home
        act Hounds fight setback=injury dice=2,1
        assist Pell sway dice=6,6
        destiny Hounds 1
        pursue Hounds
        rest Hounds
        switch Hounds Supper old=achieved
        retire Hounds",
    );
    assert_eq!(
        play.log(Players)[3..],
        [
            "4 Hounds the scout joined the story.",
            "5 Hounds used FIGHT. 2 1 → complete failure. Hounds fell to Shaken.",
            "6 Pell used SWAY, assisting Hounds in the nick of time. Hounds: [2] 1 / Pell: [6] [6] → mixed result for \
             Hounds. The assist by Pell was a complete success. Hounds fell to Fair. This takes the place of the \
             earlier result.",
            "7 Hounds called on destiny: “Home”. Hounds: [2] 1 turned by destiny / Pell: [6] [6] → complete success \
             for Hounds. The assist by Pell was a complete success. Hounds escaped the injury after all.",
            "8 Hounds worked toward “Home”. Hounds regained destiny.",
            "9 Hounds rested and recovered to Strong.",
            "10 Hounds took up the pursuit “Supper”. The pursuit “Home” was achieved.",
            "11 Hounds left the story.",
        ]
    );
}
