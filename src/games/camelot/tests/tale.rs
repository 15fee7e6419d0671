//! What the rules tell, and how it is worded for the log.

use super::*;
use crate::games::camelot::rules::told::Journey;
use crate::games::camelot::views::tale::polish;

fn leg(travellers: &[&str], mounted: bool, to: &str) -> Told {
    let travellers = travellers.iter().map(|name| (*name).to_owned()).collect();
    Told::Journey(Journey { travellers, mounted, to: to.to_owned() })
}

#[test]
fn the_legs_of_a_lone_journey_share_a_sentence_until_its_manner_changes() {
    let told = [
        leg(&["Alfred"], true, "Surrey"),
        leg(&["Alfred"], true, "Kent"),
        leg(&["Alfred"], false, "Dover"),
        Told::Event("Alfred gains a dwarf.".to_owned()),
        leg(&["Alfred", "Baudrand"], false, "Kent"),
        leg(&["Alfred", "Baudrand"], false, "Sussex"),
    ];
    assert_eq!(
        polish(&table(2, &[]).game, &told, 0),
        [
            "Alfred rides to Surrey, then Kent.",
            "He goes to Dover.",
            "He gains a dwarf.",
            "The party of Alfred and Baudrand goes to Kent.",
            "The party of Alfred and Baudrand goes to Sussex.",
        ]
    );
}

#[test]
fn a_knight_keeps_his_name_after_a_sentence_that_mentions_another() {
    let game = table(2, &[]).game;
    let after = |first: &str| {
        polish(&game, &[Told::Event(first.to_owned()), Told::Event("Alfred falls.".to_owned())], 0).remove(1)
    };
    for first in ["Alfred jousts with Sir Damas.", "Alfred takes on the brigand.", "Alfred loses his dwarf."]
    {
        assert_eq!(after(first), "Alfred falls.", "{first}");
    }
    for first in ["Alfred stays at Bradon Forest.", "Alfred gains 1 VP (now 6)."] {
        assert_eq!(after(first), "He falls.", "{first}");
    }
}

#[test]
fn a_journey_is_worded_differently_from_one_turn_to_the_next() {
    let game = table(2, &[]).game;
    let worded = |variant| polish(&game, &[leg(&["Alfred"], true, "Kent")], variant);
    assert!((0..10).all(|variant| worded(variant) != worded(variant + 1)));
}

#[test]
fn a_journey_is_known_by_its_kind_and_not_by_its_words() {
    let is_eventful = |steps: &str| {
        let mut sim = alone();
        sim.tale.clear();
        sim.meets([stranger(5, 5)]).run(steps, "").told(" to ").tale.iter().any(Told::is_eventful)
    };
    assert!(!is_eventful(r#"Stride("Surrey", false)"#));
    assert!(is_eventful("Garrison"), "a knight who goes to guard a castle is news");
}
