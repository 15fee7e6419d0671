use crate::tests::play::{Play, party};

const WORTHY: &str = "adjust Arain wisdom=+25\nadjust Jervais wisdom=+20\nadjust Hrofnar wisdom=+15";

fn worthy(then: &str) -> Play {
    party(&format!("{WORTHY}\n{then}"))
}

#[test]
fn the_lead_must_be_wise_and_whole() {
    party("adjust Arain wisdom=+24")
        .forbids("grail begin")
        .run("house threshold=24\ngrail begin")
        .has("grail.stage=splitting");
    worthy("infirmity Arain wits level=1")
        .forbids("grail begin")
        .run("house need-health=weak\ngrail begin")
        .has("grail.stage=splitting");
    party("house need-wisdom=ignored\ngrail begin").has("grail.stage=splitting");
}

#[test]
fn five_questors_face_22_and_then_32() {
    worthy("questor Bors role=support\nquestor Kay role=support\ngrail begin")
        .has("grail.master=22")
        .run("grail split 0\ngrail trial warfare complexity=6 wisdom=20 successes=21")
        .has("grail.stage=sought Arain.warfare.infirmity=1 Arain.wisdom=23 Jervais.wisdom=18 Bors.wisdom=0")
        .run("adjust Arain virtue=+1 wisdom=+2\nheal Arain warfare virtue=1\ngrail begin")
        .has("grail.master=32");
}

#[test]
fn a_heavy_failure_cripples_and_bars_the_retry() {
    worthy("questor Bors role=support\ngrail begin")
        .has("grail.master=19")
        .run("grail split 0\ngrail trial warfare complexity=6 wisdom=10 successes=12")
        .has("Arain.warfare.infirmity=7 Arain.crippled=true Arain.wisdom=23")
        .forbids("grail begin")
        .run("adjust Arain virtue=+7\nheal Arain warfare virtue=7")
        .forbids("grail begin")
        .run("adjust Arain wisdom=+2\ngrail begin")
        .has("grail.master=27");
}

#[test]
fn hurt_or_absent_supporters_do_not_see_it() {
    worthy("infirmity Jervais wits level=1\ngrail begin").has("grail.master=13").forbids("grail split 10,6");
    worthy("house master-base=12 master-each=4\nevening open absent=Hrofnar\ngrail begin")
        .has("grail.master=16");
}

#[test]
fn the_books_split_is_faced_easiest_first() {
    worthy("grail begin master=25")
        .forbids("grail split 20,11,5")
        .run("grail split 20,11,4")
        .has("grail.difficulties=[4,5,7,9]");
}

#[test]
fn the_books_final_trial_wins_by_two() {
    worthy("grail begin master=25\ngrail split 20,11,4\ngrail trial warfare complexity=7 wisdom=1 dice=6,6,7,8,9,10,5").has("last_trial.margin=2 Arain.wisdom=25 grail.stage=trials");
}

#[test]
fn aptitudes_go_in_cycles_and_wisdom_is_used_once() {
    let trial = |aptitude: &str, wisdom: i32| {
        format!("grail trial {aptitude} complexity=6 wisdom={wisdom} successes=1")
    };
    worthy("grail begin\ngrail split 4,3,2,1")
        .has("grail.difficulties=[1,1,1,1,12]")
        .run(&trial("warfare", 10))
        .forbids(&trial("warfare", 0))
        .forbids(&trial("wits", 16))
        .run(&[trial("wits", 0), trial("manner", 0), trial("survival", 0)].join("\n"))
        .run("grail trial warfare complexity=6 wisdom=15 successes=12")
        .has("grail.stage=won Arain.wisdom=25");
}

#[test]
fn points_buy_facts_and_nothing_else() {
    worthy("adjust Jervais np=+3\nadjust Arain np=+2\ngrail begin\ngrail fact Jervais \"It hums.\"")
        .has("Jervais.np=3")
        .forbids("spend Jervais")
        .forbids("trial Jervais wits")
        .run("adjust Arain virtue=+1")
        .forbids("enlighten Arain virtue=1")
        .run("grail split 5\ngrail fact Jervais \"A bridge, a storm, a child.\" facts=3")
        .has("Jervais.np=0")
        .forbids("grail fact Arain \"A door.\"")
        .run("grail donate 1 to=Hrofnar")
        .has("Arain.np=1")
        .run("grail fact Hrofnar \"A door.\"")
        .has("Hrofnar.np=0");
}

#[test]
fn the_gm_supplies_the_facts_that_nobody_bought() {
    let play = worthy(
        "adjust Jervais np=+3\ngrail begin\ngrail split 5\ngrail fact Jervais \"Three things.\" facts=3",
    );
    assert!(play.dues().contains("3 of 4"), "{}", play.dues());
}

#[test]
fn supporters_roll_only_when_the_house_lets_them() {
    let line = "grail trial wits complexity=6 helpers=Jervais dice=9,9,9/9,9,9";
    worthy("grail begin\ngrail split 5")
        .forbids(line)
        .run("house active")
        .run(line)
        .has("last_trial.successes=6");
}

#[test]
fn a_hidden_grail_is_met_only_at_its_site() {
    worthy("house appears=site\ngrail site Corbenic")
        .forbids("grail begin at=Camelot")
        .run("grail begin at=Corbenic")
        .has("grail.stage=splitting");
}

#[test]
fn the_epilogue_goes_round_twice_with_the_lead_last() {
    let mut play =
        worthy("grail begin\ngrail split 0\ngrail trial warfare complexity=6 wisdom=25 successes=16");
    let mut turn = || play.run("epilogue And so on.").last();
    let speakers = ["Emily", "Sam", "GM", "Rob"];
    for speaker in speakers.iter().chain(&speakers) {
        let told = turn();
        assert!(told.contains(speaker), "{speaker}: {told}");
    }
    assert_eq!(play.refusal("epilogue More.").reason, "The epilogue is over.");
}
