use crate::tests::play::{empty, party};

const LEAD: &str = "questor Arain role=lead manner=4/1 survival=3/1 warfare=6/2 wits=3/0";

#[test]
fn the_books_lead_is_legal_and_has_nothing_left_over() {
    party("").has(
        "Arain.virtue=0 Arain.wisdom=0 Arain.np=0 Arain.warfare.dice=6 Arain.mysteries.2.impersonal=true",
    );
}

#[test]
fn leftover_points_become_virtue_for_the_lead_and_points_for_a_supporter() {
    empty()
        .run("questor A role=lead manner=4/1 survival=3/1 warfare=3/2 wits=3/0")
        .run("questor B role=support manner=3/3 survival=3/3 warfare=3/3 wits=3/3")
        .has("A.virtue=3 A.np=0 B.virtue=0 B.np=2");
}

#[test]
fn each_budget_refuses_one_point_too_many() {
    empty()
        .forbids("questor A role=lead manner=5/1 survival=3/1 warfare=6/2 wits=3/0")
        .forbids("questor A role=lead manner=1/3 survival=1/2 warfare=1/2 wits=1/2")
        .forbids("questor B role=support manner=4/0 survival=3/0 warfare=3/0 wits=3/0")
        .forbids("questor B role=support manner=3/4 survival=3/4 warfare=3/4 wits=3/3")
        .forbids("questor A role=lead manner=0/1 survival=3/1 warfare=6/2 wits=3/0")
        .forbids("questor A role=lead strength=a strength=b")
        .forbids("questor B role=support strength=a strength=b strength=c")
        .forbids("questor A role=lead weakness=a weakness=b weakness=c")
        .forbids(r#"questor A role=lead mystery="8 One?" mystery="8 Two?""#)
        .forbids(r#"questor B role=support mystery="6 One?" impersonal="5 Two?""#);
}

#[test]
fn there_is_one_lead() {
    party("").forbids("questor Bors role=lead");
}

#[test]
fn an_overruled_budget_is_logged() {
    let mut play = empty();
    play.run("questor A role=lead manner=9/1 survival=3/1 warfare=6/2 wits=3/0 force")
        .has("A.manner.talent=9");
    assert!(play.last().to_lowercase().contains("overrule"), "{}", play.last());
}

#[test]
fn a_sheet_can_be_finished_later() {
    empty()
        .run("questor Arain role=lead manner=4/1")
        .has("Arain.finished=false Arain.virtue=0")
        .run(r#"edit Arain survival=3/1 warfare=5/2 wits=3/0 strength=a weakness=b weakness=c mystery="6 One?" mystery="5 Two?" impersonal="4 Three""#)
        .has("Arain.finished=true Arain.virtue=1");
}

#[test]
fn house_rules_widen_the_budgets() {
    let line = format!(r#"{LEAD} strength=a strength=b mystery="10 One?" mystery="10 Two?""#);
    empty()
        .forbids(&line)
        .run("house extras")
        .forbids(&line)
        .run("house lead-mysteries=20")
        .run(&line)
        .has("Arain.strengths.1=b");
}

#[test]
fn hostile_relations_need_the_rivals_rule() {
    let line = r#"relation Arain Jervais "An old grudge" hostile"#;
    party("").forbids(line).run("house rivals").run(line).told("An old grudge");
}

#[test]
fn the_opening_vision_is_due_only_when_chosen() {
    assert!(!party("").dues().contains("vision"));
    assert!(party("house vision").dues().contains("vision"));
}

#[test]
fn a_replacement_keeps_the_players_points() {
    let mut play = party("adjust Jervais np=+3\nretire Jervais");
    assert!(play.dues().contains("Replace Jervais"));
    play.run("questor Bors replaces=Jervais manner=3/2 survival=3/4 warfare=3/4 wits=3/4 wisdom=2");
    play.has("Bors.player=Emily Bors.np=3 Bors.wisdom=2 Hrofnar.number=3");
}

#[test]
fn a_supporter_may_succeed_a_dead_lead() {
    party("retire Arain dead\npromote Jervais").has("Jervais.role=lead");
}
