use crate::tests::play::party;

#[test]
fn enlightenment_spends_the_whole_stake() {
    party("adjust Arain virtue=+6")
        .forbids("enlighten Arain virtue=7 target=3")
        .run("enlighten Arain virtue=5 target=3 dice=1,6,4,2,2")
        .has("Arain.wisdom=2 Arain.virtue=1");
}

#[test]
fn a_stake_can_be_made_before_the_target_is_heard() {
    let mut play = party("adjust Arain virtue=+5\nenlighten Arain virtue=3");
    assert!(play.campaign.world(crate::engine::audience::Audience::Players).board().dues[0].pressing);
    play.run("enlighten Arain target=3 dice=4,4,3").has("Arain.wisdom=2 Arain.virtue=2");
}

#[test]
fn significant_healing_heals_and_rolls_all_its_virtue() {
    party("adjust Arain virtue=+3\ninfirmity Arain warfare level=2\nheal Arain warfare virtue=3 target=4 dice=2,5,9").has("Arain.warfare.infirmity=0 Arain.virtue=0 Arain.wisdom=2");
}

#[test]
fn a_mystery_pays_its_level_and_one_to_each_witness() {
    party("reveal Arain mystery=1")
        .has("Arain.wisdom=6 Jervais.wisdom=1 Hrofnar.wisdom=1")
        .run("reveal Arain mystery=1 witnesses=Hrofnar")
        .has("Arain.wisdom=11 Jervais.wisdom=1 Hrofnar.wisdom=2")
        .run("evening open absent=Hrofnar\nreveal Jervais mystery=1")
        .has("Arain.wisdom=12 Jervais.wisdom=5 Hrofnar.wisdom=2");
}

#[test]
fn a_judgment_adds_wisdom_dice_and_its_defeat_costs_wisdom() {
    let mut play = party("adjust Arain wisdom=+7");
    assert!(play.preview("trial Arain warfare judgment").starts_with("Roll 13 dice"));
    play.run("trial Arain warfare judgment difficulty=6 successes=1")
        .has("Arain.wisdom=4 Arain.warfare.infirmity=0");
}

#[test]
fn an_unannounced_judgment_holds_for_one_trial() {
    party("adjust Arain wisdom=+2\njudge\ntrial Arain wits judgment dice=9,9,9,9,9\ntrial Arain wits dice=9,9,9").has("last_trial.successes=3");
}
