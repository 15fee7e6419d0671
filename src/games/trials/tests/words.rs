use crate::engine::document;
use crate::engine::game::Game;
use crate::engine::text::{plural, reworded};
use crate::games::trials::Trials;
use crate::games::trials::setting::Setting;
use crate::tests::play::empty;

fn worded(setting: &str, text: &str) -> String {
    let shipped = Trials::ABOUT.documents.iter().find(|shipped| shipped.name == setting).unwrap();
    reworded(text, &document::parse::<Setting>(shipped.text).unwrap().terms.renamed())
}

/// The reference with its line breaks, but without the opening comment or the topics' ids.
fn reference() -> String {
    let lines = Trials::ABOUT.reference.lines().map(str::trim);
    let prose = lines.filter_map(|line| line.strip_prefix("title: ").or(line.strip_prefix("text: ")));
    prose.collect::<Vec<_>>().join("\n").replace("\\n", "\n")
}

#[test]
fn terms_keep_their_capitals_plurals_and_articles() {
    assert_eq!(
        worded(
            "starfarers",
            "A supporter holds a relic. Relics aid the lead's Wits, and questors find the Grail."
        ),
        "An officer holds an heirloom. Heirlooms aid the cadet's Reason, and starfarers find the First Seed."
    );
    assert_eq!(["deputy", "boy", "witch"].map(plural), ["deputies", "boys", "witches"]);
}

#[test]
fn commands_keys_and_other_words_are_left_alone() {
    let text =
        "relics: grail split, need-wisdom, virtue=2, wits:2, the leader, a lead, the kingdom, her manner";
    assert_eq!(worded("dust", text), text);
}

#[test]
fn the_reference_keeps_no_arthurian_term_in_another_setting() {
    assert_eq!(worded("arthurian", &reference()), reference());
    let terms = "manner survival warfare wits virtue wisdom relic questor lead supporter king grail";
    for setting in ["dust", "nightshift", "starfarers"] {
        let mut text = worded(setting, &reference());
        for kept in ["grail split", "lead-mysteries", "need-wisdom", "\nrelics:", "lead to bad"] {
            assert!(text.contains(kept), "{setting} lacks {kept}");
            text = text.replace(kept, " ");
        }
        for word in text.to_lowercase().split(|c: char| !c.is_alphabetic()) {
            assert!(!terms.split(' ').any(|term| word == term || word == plural(term)), "{setting}: {word}");
        }
    }
}

#[test]
fn everyday_words_for_dying_find_retire() {
    let also = empty().campaign.spec("retire").unwrap().also;
    assert!(["death", "die", "kill"].iter().all(|word| also.split(' ').any(|known| known == *word)));
}
