use crate::engine::audience::Audience::Gm;
use crate::engine::reading::Source;
use crate::tests::play::party;

fn cost(words: &str, house: &str) -> i64 {
    let mut play = party("adjust Jervais np=+20");
    20 - play.run(house).run(&format!("spend Jervais {words}")).get("Jervais.np").as_i64().unwrap()
}

#[test]
fn prices_follow_the_books_examples() {
    assert_eq!(cost("influence=scene", ""), 1);
    assert!((2..=3).contains(&cost("influence=scene-major", "")));
    assert!((3..=4).contains(&cost("influence=scene-major advantage=local", "")));
    assert!((1..=2).contains(&cost("influence=scene-major harm=minor", "")));
    assert_eq!(cost("influence=scene-major harm=problem", ""), 0);
    assert_eq!(cost("influence=world np=7", ""), 7);
}

#[test]
fn harm_pays_only_under_the_house_rule() {
    assert_eq!(cost("influence=scene harm=quest", ""), 0);
    assert_eq!(cost("influence=scene harm=quest", "house harm-bonus=2"), -2);
}

#[test]
fn a_rejected_fact_is_refunded_and_nobody_overspends() {
    party("award Arain")
        .has("Arain.np=1")
        .forbids("spend Arain np=2")
        .run("spend Arain")
        .has("Arain.np=0")
        .run("refund")
        .has("Arain.np=1");
}

#[test]
fn only_its_owner_invokes_a_weakness() {
    party("weakness Jervais sloth np=2").has("Jervais.np=2").forbids("weakness Jervais sloth by=Arain");
}

#[test]
fn a_weakness_in_a_trial_costs_dice_and_pays() {
    party("trial Arain warfare weakness=2 np=1 dice=9,9,9,9").has("Arain.np=1");
}

#[test]
fn whole_hours_pay_the_supporters_who_came() {
    party("evening open absent=Hrofnar\nclock +150\nhourly")
        .has("Arain.np=0 Jervais.np=2 Hrofnar.np=0")
        .run("clock +30\nhourly")
        .has("Jervais.np=3");
}

#[test]
fn the_hourly_rate_is_a_house_rule() {
    party("house hourly=2\nevening open\nhourly hours=2").has("Jervais.np=4 Arain.np=0");
}

#[test]
fn a_new_mystery_is_bought_with_points() {
    party("adjust Hrofnar np=+3\nmystery Hrofnar \"Who follows me?\" level=4 np=2")
        .has("Hrofnar.np=1 Hrofnar.mysteries.0.level=4");
}

#[test]
fn a_weakness_in_a_trial_pays_one_point_unless_told_otherwise() {
    party("trial Arain warfare weakness=2 successes=3")
        .has("Arain.np=1")
        .run("trial Arain warfare weakness=2 np=0 successes=3\ntrial Arain warfare successes=3")
        .has("Arain.np=1");
}

#[test]
fn a_script_gets_the_defaults_of_the_form() {
    let mut play = party("adjust Arain virtue=+9 np=+3\ninfirmity Arain wits level=2");
    let lines = [
        "trial Arain warfare weakness=2",
        "heal Arain virtue=1 significant",
        "enlighten Arain",
        "enlighten Arain virtue=1",
        "deed Jervais goodness=2 infirmity=manner:1",
        "mystery Arain Whence level=2",
    ];
    for line in lines {
        let call = play.parse(line).unwrap().unwrap();
        let [script, form] = [Source::Line, Source::Form].map(|source| play.campaign.read(&call, source, Gm));
        assert_eq!(script.args, form.args, "{line}");
        play.run(line);
    }
}

#[test]
fn a_refund_says_beforehand_who_gets_what_back() {
    let mut play = party("award Arain np=3\nspend Arain np=2");
    assert!(play.preview("refund").contains("Rob gets back 2 narrative points."));
    play.run("house harm-bonus=2\nspend Jervais harm=quest");
    assert!(play.preview("refund").contains("Emily gives back 2 narrative points."));
    play.run("refund").has("Jervais.np=0");
}
