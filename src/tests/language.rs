//! The command language, as people really type it.

use proptest::prelude::*;

use super::play::{empty, party};
use super::player::seeded;
use crate::engine::audience::Audience;
use crate::engine::lexer::quote;
use crate::engine::limits;
use crate::engine::text::is_unsafe;

#[test]
fn case_accents_quotes_and_spacing_change_nothing() {
    let result = |script: &str| {
        let mut play = empty();
        play.run(script);
        (play.tree(), play.log(Audience::Gm))
    };
    let clean = "questor \"Chrétien d'Or\" role=lead wits=3/1\ntrial Chrétien wits goal=\"A b\" dice=7,8,0";
    let variants = [
        "QUESTOR “Chrétien d'Or” Role=LEAD WITS=3/1\n\n  Trial chretien Wi GOAL=“A b” dice=7, 8, 10  ",
        "# a comment\r\n\tquestor \"Chre\u{301}tien d'Or\" wits=3/1 role=lead\r\ntrial 1 wits dice=7,8,0 goal=\"A b\"\r\n",
    ];
    for variant in variants {
        assert_eq!(result(variant), result(clean));
    }
}

#[test]
fn a_misspelling_is_named_with_the_nearest_right_word() {
    let mut play = party("");
    for (line, wrong, right) in [
        ("trail Arain wits", "trail", "trial"),
        ("trial Arain wits dificulty=3", "dificulty", "difficulty"),
        ("trial Arian wits", "Arian", "Arain"),
        ("trial Arain warfair", "warfair", "Warfare"),
    ] {
        let reason = play.refusal(line).reason;
        assert!(reason.contains(wrong) && reason.contains(right), "{reason}");
    }
}

#[test]
fn narration_is_verbatim_apart_from_control_characters() {
    let mut play = party("say \"Halt\" # force x=1 \u{1b}[2J\u{9b}\u{202e}\u{7}!");
    play.told("\"Halt\" # force x=1");
    assert!(!play.last().chars().any(is_unsafe), "{:?}", play.last());
}

#[test]
fn limits_are_named_and_no_number_overflows() {
    let mut play = party("");
    let long = "a".repeat(limits::TEXT + 1);
    assert!(play.refusal(&format!("say {long}")).reason.contains("20000"));
    assert!(play.refusal(&format!("scene {}", &long[..81])).reason.contains("80"));
    assert!(play.refusal("roll 501d6").reason.contains("500"));
    for line in [
        "trial Arain wits strength=999",
        "adjust Arain virtue=+2147483647",
        "roll 1d6+99999999999",
        "clock 9999999999",
    ] {
        play.refusal(&format!("{line} force"));
    }
    (3..limits::PARTY).for_each(|n| _ = play.run(&format!("questor Q{n} role=support")));
    assert!(play.refusal("questor Last role=support").reason.contains("100"));
}

#[test]
fn search_ignores_case_and_both_forms_of_accents() {
    let play = party("say Chrétien came.\nsay CHRE\u{301}TIEN left.\nsecret Chrétien lied.");
    for query in ["chretien", "CHRÉTIEN", "chre\u{301}tien"] {
        let found = |audience| play.campaign.history().search(audience, query).count();
        assert_eq!((found(Audience::Players), found(Audience::Gm)), (2, 3));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_line_is_accepted_or_refused_cleanly(
        verb in any::<prop::sample::Index>(),
        words in prop::collection::vec("Arain|wits|dice=|force|amend|[0-9]{1,11}|[\"“”=,/:#+ -]|\\PC{0,3}|\u{1b}", 0..9),
    ) {
        let mut play = party("");
        let (verb, before) = (verb.get(&play.campaign.specs()).name, play.tree());
        match play.attempt(&format!("{verb} {}", words.join(" ").replace("= ", "="))) {
            Ok(report) => prop_assert!(report.entries.iter().all(|entry| !entry.to_string().contains(is_unsafe))),
            Err(refusal) => prop_assert!(play.tree() == before && !refusal.reason.contains(is_unsafe)),
        }
    }

    #[test]
    fn quoted_text_reads_back_as_itself(text in "[a-zé龍'=,#][a-zé龍'=,#\"\\\\ ]{0,12}[a-z]") {
        let call = party("").parse(&format!("scene A text={}", quote(&text))).unwrap().unwrap();
        prop_assert_eq!(call.get("text"), Some(text.as_str()));
    }
}

#[test]
fn a_line_of_endless_words_is_refused_by_its_limit() {
    let play = super::play::party("");
    for line in [format!("scene {}", "a ".repeat(500_000)), format!("scene {}", "“a\"".repeat(100_000))] {
        assert!(
            play.parse(&line).unwrap_err().reason.contains("at most 50000 words and 4000 quotation marks")
        );
    }
    let repeated = format!("questor Kay {}", "strength=a ".repeat(40_000));
    assert!(play.parse(&repeated).unwrap_err().reason.contains("at most 60"));
}
