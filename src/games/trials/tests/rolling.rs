use crate::engine::refusal::RefusalKind;
use crate::tests::play::{empty, party};

#[test]
fn a_die_must_beat_complexity_less_skill() {
    party("trial Jervais wits complexity=8 dice=2,5,10")
        .has("last_trial.successes=2 last_trial.margin=0 last_trial.won=true last_trial.narrator=Jervais")
        .told("narrow victory")
        .run("trial Jervais wits complexity=8 dice=4,4,5")
        .has("last_trial.successes=1 last_trial.won=false last_trial.narrator=GM")
        .run("trial Jervais manner difficulty=3 dice=9,8,5")
        .has("last_trial.margin=0 last_trial.won=true");
}

#[test]
fn targets_beyond_the_die_are_certain() {
    party("trial Jervais wits complexity=4 dice=1,1,1")
        .has("last_trial.successes=3")
        .run("trial Arain wits complexity=10 dice=0,0,0")
        .has("last_trial.successes=0");
}

#[test]
fn the_sixth_die_decides_the_books_close_trial() {
    let mut play = empty();
    play.run("questor A role=lead manner=3/0 survival=3/0 warfare=6/3 wits=3/0");
    play.run("trial A warfare complexity=10 difficulty=3 dice=3,8,6,10,1,8").has("last_trial.won=true");
    play.run("trial A warfare complexity=10 difficulty=3 dice=3,8,6,10,1,7")
        .has("last_trial.won=false A.warfare.infirmity=0");
}

#[test]
fn a_group_pools_successes_against_its_own_targets() {
    party("trial Jervais,Hrofnar survival difficulty=6 dice=3,3,9/4,7,10")
        .has("last_trial.successes=6 last_trial.won=true")
        .run("trial Jervais,Hrofnar survival dice=1,1,3/3,4,4")
        .has("last_trial.successes=3 last_trial.narrator=Hrofnar");
}

#[test]
fn a_led_group_uses_the_leaders_skill_and_the_leader_narrates() {
    party("trial Arain,Jervais,Hrofnar wits leader=Jervais dice=3,3,3/1,1,2/3,3")
        .has("last_trial.successes=5 last_trial.narrator=Jervais");
}

#[test]
fn an_opposed_trial_goes_to_more_successes() {
    let duel = "trial Hrofnar warfare complexity=8 foe=Knight foe-talent=3 foe-skill=8 foe-dice=1,1,1";
    party(&format!("{duel} dice=3,3,3,2,1"))
        .has("last_trial.margin=0 last_trial.won=false last_trial.narrator=GM Hrofnar.warfare.infirmity=0")
        .run(&format!("{duel} dice=3,3,3,3,1"))
        .has("last_trial.margin=1 last_trial.won=true");
}

#[test]
fn narration_is_traded_for_points() {
    party("trial Arain warfare successes=3\nhandoff Jervais")
        .has("Arain.np=1 Jervais.np=0 last_trial.narrator=Jervais")
        .run("trial Arain warfare successes=1\nbuy Arain")
        .has("Arain.np=0 last_trial.narrator=Arain")
        .run("trial Arain warfare successes=1")
        .forbids("buy Arain");
}

#[test]
fn four_to_spare_is_decisive() {
    party("trial Arain warfare successes=6").told("decisive victory");
}

#[test]
fn losing_by_three_wounds_by_the_margin_less_two() {
    party("trial Arain wits successes=0")
        .has("Arain.wits.infirmity=0")
        .run("trial Arain warfare difficulty=3 successes=0")
        .has("Arain.warfare.infirmity=1 Arain.warfare.dice=5")
        .run("trial Hrofnar wits difficulty=4 successes=0 wound=warfare")
        .has("Hrofnar.wits.dice=2 Hrofnar.warfare.dice=3")
        .run(r#"describe Hrofnar aptitude=survival text="a cough""#)
        .has("Hrofnar.warfare.dice=5 Hrofnar.survival.dice=1");
}

#[test]
fn no_talent_bars_an_aptitude_and_less_than_none_cripples() {
    party("infirmity Hrofnar wits level=2")
        .has("Hrofnar.crippled=false")
        .forbids("trial Hrofnar wits strength=2")
        .run("trial Hrofnar warfare successes=5\ninfirmity Hrofnar wits level=1")
        .has("Hrofnar.crippled=true Hrofnar.wits.dice=0")
        .forbids("trial Hrofnar warfare");
}

#[test]
fn a_ruinous_defeat_offers_retirement() {
    let mut play = party("questor Wat role=support manner=1/0 survival=1/0 warfare=1/0 wits=1/0");
    let points = play.get("Wat.np");
    play.run("trial Wat warfare foe=Giant foe-talent=8 foe-skill=0 dice=4 foe-successes=8")
        .has("Wat.warfare.infirmity=6 Wat.crippled=true");
    assert!(play.dues().to_lowercase().contains("retire"), "{}", play.dues());
    play.run("retire Wat\nquestor Hob replaces=Wat");
    assert_eq!(play.get("Hob.np"), points);
}

#[test]
fn a_pool_is_floored_once_and_the_preview_agrees_with_the_roll() {
    let mut play = party("infirmity Hrofnar wits level=1");
    let line = "trial Hrofnar wits weakness=2 strength=2";
    assert!(play.preview(line).starts_with("Roll 1 die"), "{}", play.preview(line));
    let refusal = play.refusal(&format!("{line} dice=5,5"));
    assert_eq!((refusal.kind, refusal.reason.as_str()), (RefusalKind::Dice, "Hrofnar rolls 1 die, not 2."));
    play.run(&format!("{line} dice=5")).has("last_trial.successes=1");
}

#[test]
fn every_roll_takes_typed_faces_and_refuses_wrong_ones() {
    let mut play = party("adjust Arain virtue=+20 wisdom=+25\ninfirmity Arain manner level=1");
    let rolls = [
        "trial Arain wits",
        "deed Arain goodness=3 target=5",
        "enlighten Arain virtue=3 target=5",
        "heal Arain manner virtue=3 target=5",
        "roll 3d10",
        "secret-roll 3d10",
    ];
    for roll in rolls.into_iter().chain(["grail trial wits complexity=6"]) {
        if roll.starts_with("grail") {
            play.run("grail begin\ngrail split 0");
        }
        for (wrong, why) in
            [("7,7", "3 dice, not 2"), ("7,7,7,7", "3 dice, not 4"), ("7,7,11", "d10 has no face")]
        {
            let refusal = play.refusal(&format!("{roll} dice={wrong}"));
            assert_ne!(refusal.kind, RefusalKind::Rule, "{roll}");
            assert!(refusal.reason.contains(why), "{roll}: {refusal}");
        }
        play.run(&format!("{roll} dice=7,8,0"));
        let entry = play
            .campaign
            .history()
            .entries(crate::engine::audience::Audience::Gm)
            .rfind(|entry| entry.roll.is_some());
        assert_eq!(entry.unwrap().roll.as_ref().unwrap().pools[0].faces, [7, 8, 10], "{roll}");
    }
}

#[test]
fn a_count_cannot_exceed_the_dice() {
    let refusal = party("").refusal("trial Arain wits successes=4");
    assert_eq!(refusal.reason, "Arain rolls 3 dice at 7+, which cannot give 4 successes.");
}

#[test]
fn a_narration_is_not_traded_once_play_has_moved_on() {
    for later in ["scene Dawn", "evening close", "evening close\nevening open"] {
        party("evening open\ntrial Arain warfare successes=3").run(later).forbids("handoff Jervais");
        party("evening open\naward Arain\ntrial Arain warfare successes=1").run(later).forbids("buy Arain");
    }
}

#[test]
fn a_strength_is_in_the_log() {
    party("trial Jervais,Arain warfare strength=0,2 successes=4")
        .told("Arain draws on a strength, for 2 dice")
        .run("adjust Arain wisdom=+25\ngrail begin\ngrail split 0\ngrail trial wits strength=1")
        .told("Arain draws on a strength, for 1 die");
}
