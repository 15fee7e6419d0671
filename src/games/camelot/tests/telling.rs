//! Whatever a knight does is told, with the right numbers, and the closing screen remembers it.

use super::*;
use crate::games::camelot::state::charts::BOOK;
use crate::games::camelot::views::{closing, tale};
use crate::tests::play::{Play, fresh};

fn brigands(count: usize) -> Vec<Being> {
    vec![Being::chit(Kind::Brigand, "brigand", 2); count]
}

fn closing_words(sim: &Sim) -> String {
    format!("{:?}", closing::stage(&sim.game).panel.rows)
}

#[test]
fn a_poisoned_knight_is_billed_at_the_level_that_poison_holds_him_to() {
    let mut sim = table(2, &[]);
    sim.with(|me| me.cp = 260).run("Poison(1), Gain(30, 0)", "").has(290, 50);
    assert_eq!(sim.me().being().billing(), "Alfred [WL 25, VL 6]");
}

#[test]
fn an_attack_and_a_challenge_are_told_before_anything_comes_of_them() {
    alone().meets([stranger(5, 5)]).run("Face", "attack").told("Alfred attacks Sir Stranger");
    alone().meets([stranger(5, 5)]).run("Dare", "").told("Alfred challenges Sir Stranger.");
    table(2, &[]).run("Audience", "duel").told("Alfred challenges Baudrand.");
    table(2, &[]).run("Audience", "fight").told("Alfred picks a fight with Baudrand.");
}

#[test]
fn a_release_a_fast_a_summons_and_a_move_without_a_journey_are_told() {
    alone()
        .meets([stranger(5, 5)])
        .run("Fight([])", "")
        .fights(true)
        .give("6 6 release")
        .told("Alfred lets Sir Stranger go.");
    alone().run(r#"Row("hermit", 10)"#, "yes").turn("4").told("Alfred begins a fast.");
    alone().marked(Mark::Fasting, 3).run("SetOut", "").give("eat").told("Alfred ends his fast.");
    alone().run("SummonLord", "").told("King Mark sends for Alfred.").told("to answer his lord's summons");
    alone().at(CAMELOT).run("Expel", "").told("Alfred leaves Camelot for Hampshire.");
    let mut sim = alone();
    sim.game.real_dice = false;
    sim.at(FAERIE).run("Release(Own)", "").told("Alfred leaves Faerie");
}

#[test]
fn both_gains_share_a_verb() {
    alone().run("Gain(8, 6)", "").told("Alfred gains 8 CP (now 108) and 6 VP (now 56).");
    alone().run("Gain(8, -6)", "").told("Alfred gains 8 CP (now 108) and loses 6 VP (now 44).");
}

#[test]
fn no_errands_title_begins_with_an_article_or_is_one_word() {
    for plan in BOOK.plans.values() {
        let first = plan.title.split_once(' ').map(|(first, _)| first);
        assert!(first.is_some_and(|word| !["A", "An", "The", "His"].contains(&word)), "{}", plan.title);
    }
}

#[test]
fn an_attack_on_several_says_how_many_and_a_sure_escape_shows_its_odds() {
    let mut sim = alone();
    sim.meets(vec![stranger(5, 5); 4]).run("Face", "");
    assert!(sim.asked.as_ref().unwrap().options.iter().any(|opt| opt.label.contains("all 4 knights")));
    sim.at("Thames").run("Wizard", "");
    let avoid = sim.asked.as_ref().unwrap().options.iter().find(|opt| opt.key == "avoid").unwrap();
    assert_eq!(avoid.chance, Some(1.0));
}

#[test]
fn a_rivals_fight_has_every_pass_in_full_and_its_ending_in_brief() {
    let mut sim = table(2, &[]);
    sim.game.real_dice = false;
    sim.tale.clear();
    sim.with(|me| (me.computer, me.cp) = (true, 300)).meets([Being::chit(Kind::Watchman, "watchman", 20)]);
    sim.game.turn = sim.me().id;
    sim.run("Fight([Harmless]), Gain(0, 1)", "");
    sim.tale.push(Told::Turn { knight: sim.game.knights[1].id, round: 1 });
    sim.tale.push(Told::Event("Baudrand waits.".to_owned()));
    let (passage, sentences) = tale::passages(&sim.game, &sim.game, &sim.tale).remove(0);
    assert!(sentences.iter().any(|text| text.contains(" left (")), "{sentences:?}");
    assert!(passage.brief.ends_with("Alfred wins the fight against the watchman."), "{}", passage.brief);
}

#[test]
fn the_closing_screen_has_adventures_and_deaths_and_no_credit_for_a_lost_joust() {
    let mut sim = alone();
    sim.meets([stranger(20, 5)]).run("Fight([Challenge])", "").fights(false);
    assert!(!closing_words(&sim).contains("Sir Stranger"));
    sim.with(|me| me.wounds = 0).meets(brigands(2)).run("Fight([])", "").fights(true);
    sim.told("Alfred wins the fight against 2 brigands.");
    sim.game.real_dice = false;
    sim.run(r#"Assign("4:3", Prophecy)"#, "");
    let (who, errand) = (sim.me().id, sim.me().errands[0].serial);
    sim.game.steps = vec![Frame { who, errand, step: Succeed }];
    sim.give("").run("Die", "");
    let words = closing_words(&sim);
    for deed in ["1 adventure: to walk to Canterbury", "won 2 duels", "One knight of his name died"] {
        assert!(words.contains(deed), "{deed} in {words}");
    }
}

#[test]
fn a_table_of_knaves_is_told_their_own_goal() {
    let mut play = Play { campaign: fresh("camelot", 1) };
    play.run("seat Alfred knave\nstart basic");
    let chronicle = markdown(&play);
    assert!(chronicle.contains("to earn 10 knave points"), "{chronicle}");
    assert!(!chronicle.contains("join the Round Table") && !chronicle.contains("ask Arthur for a seat"));
}

fn markdown(play: &Play) -> String {
    use crate::export::{Format, render};
    render(
        "Tale",
        std::path::Path::new(""),
        &play.campaign,
        crate::engine::audience::Audience::Players,
        None,
        Format::Md,
    )
    .unwrap()
}

#[test]
fn the_chronicles_chart_begins_with_the_points_that_a_knight_began_with() {
    let mut play = Play { campaign: fresh("camelot", 1) };
    play.run("seat Alfred\nstart basic\nadjust Alfred cp=+20");
    let chronicle = markdown(&play).replace(' ', "");
    assert!(chronicle.contains("|Name|Atfirst|Now|") && chronicle.contains("|Alfred|50|70|"), "{chronicle}");
}
