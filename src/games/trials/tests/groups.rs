use crate::engine::audience::Audience::Gm;
use crate::engine::field::Field;
use crate::engine::reading::Source;
use crate::tests::play::{Play, party};

fn fields(play: &Play, line: &str) -> Vec<Field> {
    play.campaign.read(&play.parse(line).unwrap().unwrap(), Source::Form, Gm).fields
}

fn field(play: &Play, line: &str, key: &str) -> Field {
    fields(play, line).into_iter().find(|field| field.key == key).unwrap()
}

fn all_means(play: &Play, line: &str, key: &str) -> Vec<String> {
    let field = field(play, line, key);
    let fit = field.kind.choices().iter().filter(|choice| !field.unfit.contains(&choice.value));
    fit.map(|choice| choice.label.clone()).collect()
}

fn faces(play: &Play) -> Vec<Vec<u16>> {
    let roll = play.campaign.history().entries(Gm).filter_map(|entry| entry.roll.clone()).next_back();
    roll.unwrap().pools.into_iter().map(|pool| pool.faces).collect()
}

#[test]
fn all_leaves_out_those_who_cannot_take_part() {
    let mut play = party("house active\nadjust Arain wisdom=+25\ngrail begin\ngrail split 0");
    play.run("infirmity Hrofnar wits level=3");
    assert_eq!(all_means(&play, "trial", "who"), ["Arain", "Jervais"]);
    assert_eq!(all_means(&play, "grail trial", "helpers"), ["Jervais"]);
    assert_eq!(all_means(&play, "hourly", "who"), ["Jervais", "Hrofnar"]);
}

#[test]
fn the_dice_name_their_owners_where_several_roll() {
    let play = party("house active");
    assert_eq!(field(&play, "trial Hrofnar,Arain wits", "dice").pools, ["Hrofnar", "Arain"]);
    assert_eq!(field(&play, "grail trial wits helpers=Jervais", "dice").pools, ["Arain", "Jervais"]);
    assert!(field(&play, "trial Arain wits", "dice").pools.is_empty());
}

#[test]
fn an_empty_pool_is_rolled_and_then_kept_by_an_amendment() {
    let mut play = party("trial Arain,Hrofnar,Jervais wits dice=3,6,9//8,0,5");
    let fallen = faces(&play);
    assert_eq!((&fallen[0], fallen[1].len(), &fallen[2]), (&vec![3, 6, 9], 2, &vec![8, 10, 5]));
    play.run(&format!("amend {} difficulty=1", play.get("last_trial.entry")));
    assert_eq!(faces(&play), fallen);
}

#[test]
fn one_pool_more_than_the_party_needs_is_the_foes() {
    let foe = "wits foe=Sphinx foe-talent=2 foe-skill=0";
    let mut play = party(&format!("trial Arain {foe} dice=3,6,9/8,0"));
    assert_eq!(faces(&play), [vec![3, 6, 9], vec![8, 10]]);
    for dice in ["3,6,9/7,7/8,0", "3,6,9,7,7/8,0"] {
        play.run(&format!("trial Arain,Hrofnar {foe} dice={dice}"));
        assert_eq!(faces(&play), [vec![3, 6, 9], vec![7, 7], vec![8, 10]]);
    }
    play.refuses(&format!("trial Arain {foe} dice=3,6,9/8,0 foe-successes=1"), "Keep one")
        .refuses("trial Arain wits dice=3,6,9/8,0", "3 for Arain");
}

#[test]
fn a_groups_wounds_are_described_in_one_form() {
    let mut play = party("trial Arain,Jervais,Hrofnar warfare difficulty=3 complexity=9 successes=0");
    assert_eq!(play.dues().matches("Describe").count(), 1);
    let rows = fields(&play, "describe group").into_iter().filter(|field| field.shown && !field.carried);
    let labels: Vec<_> = rows.map(|field| field.label).collect();
    assert_eq!(labels, ["Arain's Warfare 1", "Jervais's Warfare 1", "Hrofnar's Warfare 1"]);
    play.refuses("describe group", "at least one")
        .refuses("describe group fourth=Ache", "no fourth infirmity")
        .run("describe group first=Cut third=Bruise")
        .has("Arain.infirmities.0.text=Cut Hrofnar.infirmities.0.text=Bruise");
    assert!(play.dues().contains("Describe Jervais's infirmity"), "{}", play.dues());
    play.run("describe Jervais text=Limp").refuses("describe group first=Ache", "No infirmity awaits");
}
