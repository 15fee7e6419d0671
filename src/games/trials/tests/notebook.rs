use crate::engine::audience::Audience::{self, Gm, Players};
use crate::engine::call::Call;
use crate::engine::dispatch::Moment;
use crate::engine::reading::Source;
use crate::tests::play::{Play, party};

const PREPARED: &str = "character Reeve talent=3 skill=1\nprepare trial Toll aptitude=wits foe=Reeve";

#[test]
fn a_prepared_trial_meets_the_foe_as_he_is_now() {
    party(PREPARED)
        .run("prepare trial Toll complexity=7\ncharacter Reeve talent=7\nload Toll")
        .refuses("trial Arain foe-dice=9", "7 dice, not 1")
        .run("prepare trial Quarrel aptitude=warfare foe=Hrofnar\ninfirmity Hrofnar warfare\nload Quarrel")
        .refuses("trial Arain foe-dice=9", "4 dice, not 1");
}

#[test]
fn a_number_that_the_gm_gave_stays_with_its_foe() {
    party(&format!("{PREPARED} foe-talent=5"))
        .run("prepare trial Toll complexity=7\ncharacter Reeve talent=7\nload Toll")
        .refuses("trial Arain foe-dice=9", "5 dice, not 1")
        .run("character Clerk talent=2 skill=0\nprepare trial Toll foe=Clerk\nload Toll")
        .refuses("trial Arain foe-dice=9", "2 dice, not 1")
        .refuses("prepare trial Toll foe=Stranger", "Foe talent is missing");
}

#[test]
fn hidden_relics_and_noted_answers_are_listed_until_they_are_used() {
    let mut play = party("relic Horn secret=Cursed\nanswer Arain mystery=2 text=Wolves");
    assert!(play.campaign.world(Players).notes().is_empty());
    let notes = play.campaign.world(Gm).notes();
    let titles: Vec<_> = notes.iter().map(|note| (&*note.kind, &*note.panel.title)).collect();
    assert_eq!(titles, [("relic", "Horn"), ("answer", "Why the scar?")]);
    let give = notes[0].uses[0].call.clone().with_word("to", "Arain");
    for call in [&notes[0].uses[1].call, &notes[1].uses[1].call, &give, &notes[1].uses[0].call] {
        play.campaign.apply(call, Gm, Moment::default()).unwrap();
    }
    play.told("Wolves").has("relics.0.holder=Arain relics.0.secret=Cursed");
    assert!(play.campaign.world(Gm).notes().is_empty());
}

#[test]
fn giving_a_hidden_relic_brings_it_into_play() {
    let made = "relic Horn history=Old bolster=wits:1\nrelic Cup holder=Jervais";
    let mut play = party(made);
    let offered = |play: &Play, audience: Audience| -> Vec<String> {
        let fields = play.campaign.read(&Call::named("give"), Source::Form, audience).fields;
        fields[0].kind.choices().iter().map(|choice| choice.label.clone()).collect()
    };
    assert_eq!(offered(&play, Gm), ["Cup", "Horn"]);
    assert_eq!(offered(&play, Players), ["Cup"]);
    play.refuses("give Horn nobody", "needs a holder").run("give Horn Arain");
    let mut other = party(made);
    other.run("relic Horn holder=Arain");
    assert_eq!((play.tree(), play.last()), (other.tree(), other.last()));
}

#[test]
fn the_reveal_form_shows_the_noted_answer_only_with_the_veil_lifted() {
    let play = party("answer Jervais text=Morgan");
    assert!(play.preview("reveal Jervais").contains("Morgan"));
    let call = play.parse("reveal Jervais").unwrap().unwrap();
    assert_eq!(play.campaign.slow_preview(&call, Players), party("").campaign.slow_preview(&call, Gm));
}
