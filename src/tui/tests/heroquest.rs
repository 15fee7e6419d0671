//! HeroQuest by keystroke.

use super::{Laptop, laptop_for, sample};
use crate::games::heroquest::tests::CAST;

fn table(script: &str) -> Laptop {
    laptop_for("heroquest", &format!("{CAST}{script}"))
}

#[test]
fn a_simple_contest_takes_six_keys() {
    table("").within(6, "t12<Enter><Enter>").has("last_contest.targets=[18,15]");
    table("").within(6, "t1217<^s>").has("last_contest.targets=[18,17]");
    sample("heroquest").within(6, "t213<Enter><Enter>").saved().told("Emrys rolls");
}

#[test]
fn real_dice_a_rating_with_a_mastery_and_a_hero_point() {
    let mut table = table("");
    table
        .press("t1210w<Enter>m")
        .shows("18 + 3 situation = 1W")
        .press("M6 7<Enter>")
        .shows("MINOR DEFEAT")
        .shows("1 hero point for a marginal");
    assert!(table.television().contains("spend 1 hero point for a marginal"));
    table.press("s<Enter>").shows("MARGINAL VICTORY").has("Ann.hp=2");
}

#[test]
fn a_defeat_offers_its_state_which_then_applies_unasked() {
    table("")
        .press("t1214<Enter>19 3<Enter>")
        .shows("Consequences for Ann")
        .hides("impaired")
        .press("<^g>")
        .shows("Ann may be impaired")
        .press("<^g>")
        .press("I1<^s>")
        .press("t12")
        .shows("18 − 6 impaired = 12");
}

#[test]
fn a_hero_is_made_from_prose_in_the_form() {
    let mut table = table("");
    table
        .press("cCora<Enter><Enter><Enter>2A [sly] [[bard]].<Enter>")
        .shows("Words")
        .shows("3 of 100")
        .press("<Enter> 7w<^s>")
        .has("Cora.Sly=13 Cora.Bard=27");
}

#[test]
fn a_scored_contest_is_a_scoreboard_on_both_screens() {
    let mut table = table("");
    table.press("g1214fThe ogre<^s>g3 19<Enter>").shows("●●○○○");
    assert!(table.television().contains("●●○○○"));
    table.press("g1 19<Enter>").shows("× The ogre").press("F<Enter>").saved().told("major victory");
}

#[test]
fn an_extended_contest_hides_the_foes_points_until_they_change() {
    let mut table = table("");
    table
        .press("$1217<Enter>")
        .shows("░ ?")
        .press("g6<Enter>3 19<Enter>")
        .has("long_contest.contestants.1.ap=11")
        .shows("Next bid: The resistance");
    assert!(table.television().contains(" 11"));
}

#[test]
fn a_group_contest_calls_each_hero_in_turn() {
    table("")
        .press("=*14<Enter><Enter>2<Enter>3 19<Enter>s<Esc>")
        .shows("Heroes 2 – 0")
        .press("<Enter>1<Enter>3 5<Enter>F<Enter>")
        .saved()
        .told("major victory");
}

#[test]
fn the_sample_opens_in_mid_contest() {
    sample("heroquest").shows("Scored · climax · round 3").press("g").shows("Pairing");
}

#[test]
fn a_draft_given_to_another_hero_forgets_its_numbers() {
    table("").press("t129<Esc>t12<^s>").has("last_contest.targets=[18,9]");
    table("").press("t219<Esc>t12<^s>").has("last_contest.targets=[18,15]");
}

#[test]
fn a_loaded_contest_replaces_a_draft() {
    table("prepare contest Duel foe=Mordred resistance=17")
        .press("t12fMo<Enter><Esc><^g>:load Duel<Enter><^g>t12")
        .shows("Mordred");
}

#[test]
fn a_benefit_given_by_hand_ends_with_a_defeat_of_the_ability_that_won_it() {
    table("contest Ann 2 6 dice=1,19")
        .press("G")
        .shows("led by 6 or more")
        .press("<Esc>:benefit Ann on=1<Enter>")
        .has("Ann.bonuses.0.bonus=6")
        .press(":contest Ann 2 14 dice=20,2<Enter>")
        .has("Ann.bonuses=[]");
}

#[test]
fn a_hero_has_one_number_on_the_scoreboard_in_the_forms_and_on_the_sheet() {
    let mut table = sample("heroquest");
    table.shows("#2").shows("Tamsin").shows("The Knight of the ").hides("…");
    table.press(">").shows("3 Tamsin").shows("5 His hounds").press("<Esc>3").shows("Knife and Elbow");
}

#[test]
fn a_large_screen_keeps_the_sheet_beside_the_scoreboard() {
    let mut table = sample("heroquest");
    table.size = (160, 48);
    table.press("").press("2").shows("Glamour").shows("▶1").shows("g exchange");
}

#[test]
fn a_hurt_hero_is_shown_the_advantage_points_that_the_first_bid_will_give() {
    table("harm Ann hurt on=2\nextended Ann 2 17").has("long_contest.contestants.0.ap=15");
}

#[test]
fn the_end_of_a_long_contest_shows_its_own_result_and_enter_spends_no_hero_point() {
    let mut table = table("scored Ann 2 14\nexchange dice=19,3");
    table
        .press("<Enter>")
        .hides("Spend a hero point")
        .press("1 19<Enter>g1 19<Enter>F<Enter>")
        .shows("is over for Ann");
}

#[test]
fn the_recap_has_a_roll_as_its_hero_points_left_it() {
    table("contest Ann 2 14 dice=19,1").press("O").shows("major defeat");
    table("contest Ann 2 14 dice=19,1\nbump").press("O").hides("major defeat");
}

#[test]
fn a_foes_long_name_is_whole_where_it_labels_a_field() {
    sample("heroquest").press("g").shows("r The Knight of the Causeway ");
}

#[test]
fn a_climax_totals_the_points_and_shows_their_harm_to_the_narrator_alone() {
    let mut table = table("scored Ann Sword 14 climax\nscore pairing=1 score=1/4");
    table.shows("Ann: 4 points against").hides("injured").press("<^g>").shows("injured");
    assert!(table.television().contains("4 points against") && !table.television().contains("injured"));
}

#[test]
fn the_chart_is_the_narrators_and_never_pushes_a_hero_out_of_the_cast() {
    let more = "hero Cai ability=Run\nhero Dai ability=Run\nhero Eli ability=Run\nhero Fay ability=Run";
    let mut table = table(&format!("contest Ann Charm 14 dice=2,19\n{more}"));
    table.hides("Pass/fail").press("<^g>");
    ["1 Ann", "2 Bob", "3 Cai", "4 Dai", "5 Eli", "6 Fay"].iter().for_each(|hero| _ = table.shows(hero));
    table.size = (160, 48);
    table.press("").shows("Pass/fail");
    assert!(!table.television().contains("Pass/fail"));
}
