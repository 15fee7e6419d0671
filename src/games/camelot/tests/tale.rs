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
        polish(&table(2, &[]).game, &told),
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
fn a_journey_is_known_by_its_kind_and_not_by_its_words() {
    let is_eventful = |steps: &str| {
        let mut sim = alone();
        sim.tale.clear();
        sim.meets([stranger(5, 5)]).run(steps, "").told(" to ").tale.iter().any(Told::is_eventful)
    };
    assert!(!is_eventful(r#"Stride("Surrey", false)"#));
    assert!(is_eventful("Garrison"), "a knight who goes to guard a castle is news");
}
