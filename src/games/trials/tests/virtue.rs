use crate::tests::play::party;

#[test]
fn a_deed_pays_a_virtue_for_each_success_and_may_cost_an_infirmity() {
    party("deed Arain goodness=2 target=5 infirmity=manner:3 dice=4,7")
        .has("Arain.virtue=1 Arain.manner.infirmity=3");
}

#[test]
fn a_deed_declared_on_a_trial_is_due_only_after_a_victory() {
    assert!(
        !party("trial Arain warfare deed=2 deed-target=5 successes=1").dues().contains("roll for virtue")
    );
    let mut play = party("trial Arain warfare deed=2 deed-target=5 successes=2");
    assert!(play.dues().contains("roll for virtue"), "{}", play.dues());
    play.run("deed Arain dice=6,5").has("Arain.virtue=1");
    assert!(!play.dues().contains("roll for virtue"));
}

#[test]
fn a_skill_costs_two_for_the_lead_and_three_for_others() {
    party("adjust Arain virtue=+4\nadjust Jervais virtue=+5\ntrain Arain wits\ntrain Jervais wits")
        .has("Arain.virtue=2 Arain.wits.skill=1 Arain.wits.talent=3 Jervais.virtue=2 Jervais.wits.skill=5")
        .forbids("train Jervais wits")
        .run("infirmity Arain wits level=1")
        .forbids("train Arain wits");
}

#[test]
fn healing_costs_a_virtue_for_each_level() {
    party("adjust Arain virtue=+5 np=+2\ninfirmity Arain warfare level=1\ninfirmity Arain warfare level=3")
        .forbids("heal Arain warfare virtue=5")
        .run("heal Arain warfare virtue=4 np=2")
        .has("Arain.virtue=1 Arain.np=0 Arain.warfare.infirmity=0");
}

#[test]
fn aid_lowers_complexity_and_carries_within_its_scene() {
    let mut play = party("adjust Jervais virtue=+2\ntrial Jervais manner complexity=8 aid=2 dice=4,5,9");
    play.has("last_trial.successes=2 last_trial.won=true Jervais.virtue=0");
    play.run("trial Jervais manner complexity=8 carry dice=4,5,9")
        .has("last_trial.successes=2 Jervais.virtue=0");
    play.run("trial Jervais manner complexity=8 dice=4,5,9").has("last_trial.successes=1");
    assert!(!play.dues().contains("carry"));
    let refusal = play.run("scene Later").refusal("trial Jervais manner complexity=8 carry");
    assert_eq!(refusal.reason, "No aid was bought in this scene, so none carries over.");
    play.forbids("trial Jervais manner aid=1");
}

#[test]
fn a_sword_adds_talent_only_when_wielded_by_the_unhurt() {
    party("relic Sword holder=Arain wisdom=0 bolster=warfare:2 wielded")
        .run("trial Arain warfare wield dice=9,9,9,9,9,9,9,9")
        .run("trial Arain warfare dice=9,9,9,9,9,9")
        .run("infirmity Arain warfare level=1\ntrial Arain warfare wield dice=9,9,9,9,9")
        .has("last_trial.successes=5");
}

#[test]
fn a_horn_is_usable_at_six_and_appears_at_eight() {
    let mut play = party("relic Horn wisdom=6 appears=8 bolster=manner:1\nadjust Arain wisdom=+7");
    assert!(!play.dues().contains("Horn"));
    play.run("adjust Arain wisdom=+1");
    assert!(play.dues().contains("Horn"));
    play.run("adjust Arain wisdom=-2\nrelic Horn holder=Arain").has("Arain.manner.dice=5");
    play.run("give Horn Jervais").has("Arain.manner.dice=4 Jervais.manner.dice=3");
}

#[test]
fn a_candle_masks_a_wound_only_for_the_wise_enough() {
    party("relic Candle holder=Arain wisdom=8 appears=10 relief=wits:2\ninfirmity Arain wits level=2\nadjust Arain wisdom=+7")
        .has("Arain.wits.dice=1")
        .run("adjust Arain wisdom=+1")
        .has("Arain.wits.dice=3 Arain.wits.infirmity=2")
        .run("trial Arain warfare judgment difficulty=3 successes=0")
        .has("Arain.wisdom=7 Arain.warfare.infirmity=0 Arain.wits.dice=1 relics.0.dormant=true");
}

#[test]
fn a_game_without_relics_refuses_one() {
    party("house relics=none").forbids("relic Horn wisdom=6");
}
