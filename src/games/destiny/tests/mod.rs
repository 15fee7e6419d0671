//! Destiny's rules. The first six tests are the examples of the rulebook and those derived from it.

mod assisting;
mod fate;
mod seats;
mod secret_clocks;
mod setbacks;
mod wording;

use super::fields::FILE;
use super::hero::IMPORT;
use super::playbook::PLAYBOOK;
use crate::engine::audience::Audience::{Gm, Players};
use crate::engine::call::Call;
use crate::engine::dispatch::Moment;
use crate::engine::document;
use crate::engine::spec::Spec;
use crate::tests::play::{Play, fresh};

pub const HEROES: &str = r#"
    hero Freya role=warrior early="I fought off a wraith as a sick child" pursuit="Protect my village"
    hero Pell role=thief bond="Freya let me go" pursuit="Return the torc"
    hero Oda role=mystic pursuit="Lay an ancestor to rest"
"#;

pub fn heroes(then: &str) -> Play {
    let mut play = Play { campaign: fresh("destiny", 1) };
    play.run(HEROES).run(then);
    play
}

fn with_file(play: &mut Play, spec: Spec, text: &str) -> Result<(), String> {
    let call = Call::to(spec).with(FILE, document::inline("mine.ron", text));
    play.campaign.apply(&call, Gm, Moment::default()).map(drop).map_err(|refusal| refusal.reason)
}

const SPECTRE: &str = "act Freya focus setback=injury";

#[test]
fn freya_passes_on_three_five_and_six() {
    let shown = heroes("").preview(SPECTRE);
    for words in [
        "3, 5 or 6",
        "5✓ preferred",
        "4○ no expertise",
        "3✓ Strong",
        "2○ unassisted",
        "Freya will be Fair",
        "Freya will be Shaken",
    ] {
        assert!(shown.contains(words), "{shown}");
    }
}

#[test]
fn a_five_and_a_two_are_mixed_and_leave_her_fair() {
    heroes(&format!("{SPECTRE} dice=5,2")).has("last_action.result=mixed~result Freya.health=fair");
}

#[test]
fn destiny_makes_it_a_complete_success() {
    heroes(&format!("{SPECTRE} dice=5,2\ndestiny Freya wraith"))
        .has("last_action.result=complete~success Freya.health=strong Freya.destiny=spent")
        .told("wraith as a sick child");
}

#[test]
fn a_one_and_a_four_leave_her_shaken_so_that_threes_fail() {
    heroes(&format!("{SPECTRE} dice=1,4"))
        .has("last_action.result=complete~failure Freya.health=shaken")
        .run("act Freya focus dice=3,3")
        .has("last_action.passing=[5,6]")
        .run("options shaken-threes\nact Freya focus dice=3,3")
        .has("last_action.passing=[3,5,6]")
        .run("adjust Freya health=hurt\nact Freya focus dice=3,3")
        .has("last_action.passing=[5,6]");
}

#[test]
fn a_mixed_late_assist_makes_it_a_success_and_has_its_own_setback() {
    heroes(&format!("{SPECTRE} dice=5,2\nassist Pell sway setback=injury dice=5,1"))
        .has("last_action.result=complete~success Freya.health=strong Pell.health=fair");
}

#[test]
fn her_odds_are_a_quarter_a_half_and_a_quarter() {
    heroes(&format!("{SPECTRE} dice=6,6"))
        .has(r#"last_action.odds={"success":0.25,"mixed":0.5,"failure":0.25}"#);
}

#[test]
fn the_odds_are_the_share_of_all_thirty_six_rolls() {
    for (action, passing) in
        [("sneak", 2), ("focus", 3), ("focus expert", 4), ("focus expert assisted force", 5)]
    {
        let (mut play, mut counts) = (heroes(""), [0; 3]);
        for roll in 0..36 {
            play.run(&format!("act Freya {action} dice={},{}", roll / 6 + 1, roll % 6 + 1));
            let result = play.get("last_action.result");
            counts[["complete failure", "mixed result", "complete success"]
                .iter()
                .position(|r| result == *r)
                .unwrap()] += 1;
        }
        assert_eq!(counts[2], passing * passing);
        for (key, count) in ["failure", "mixed", "success"].iter().zip(counts) {
            let chance = play.get(&format!("last_action.odds.{key}")).as_f64().unwrap();
            assert!((chance - f64::from(count) / 36.0).abs() < 1e-12);
        }
    }
}

#[test]
fn help_given_beforehand_covers_both_dice_of_one_action() {
    heroes("act Pell sway helps=Freya dice=1,1")
        .has("Freya.assisted_by=null")
        .run("act Pell sway helps=Freya dice=5,1\nact Freya focus assisted=no dice=2,2")
        .has("last_action.result=complete~failure Freya.assisted_by=Pell")
        .run("act Freya focus dice=2,2")
        .has("last_action.result=complete~success Freya.assisted_by=null")
        .forbids("act Freya focus assisted");
}

#[test]
fn a_late_assist_needs_a_two_and_gets_one_try() {
    heroes("act Freya focus dice=5,1").refuses("assist Pell sway", "A late assist needs");
    heroes("act Freya focus dice=5,2").refuses("assist Freya sway", r#"there is no "Freya""#);
    heroes("act Freya focus dice=5,2\nscene Later").refuses("assist Pell sway", "A late assist needs");
    heroes(&format!("{SPECTRE} dice=2,2\nassist Pell sway dice=2,1"))
        .has("last_action.result=complete~failure Freya.health=shaken")
        .refuses("assist Oda sway", "A late assist needs");
    heroes(&format!("{SPECTRE} dice=2,1\nassist Pell sway dice=6,6")).has("Freya.health=fair");
}

#[test]
fn destiny_on_a_failed_assist_makes_the_two_pass() {
    heroes(&format!("{SPECTRE} dice=5,2\nassist Pell sway setback=injury dice=1,1\ndestiny Pell pursuit"))
        .has(
            "last_action.result=complete~success Freya.health=strong Pell.health=strong Freya.destiny=ready",
        );
}

#[test]
fn each_die_marks_one_clock_or_the_other_and_overflow_is_lost() {
    let act = |dice: &str| format!("act Freya focus progress=Gate setback=Alarm dice={dice}");
    heroes("draw Gate\ndraw Alarm size=6 setback")
        .run(&act("6,6"))
        .has("clocks.0.filled=2 clocks.1.filled=0")
        .run(&act("6,1"))
        .has("clocks.0.filled=3 clocks.1.filled=1")
        .run(&act("1,1"))
        .has("clocks.0.filled=3 clocks.1.filled=3")
        .run("destiny Freya pursuit")
        .has("clocks.0.filled=4 clocks.1.filled=1")
        .told("the goal is reached")
        .run("mark Alarm -1\nerase Gate")
        .has("clocks.0.filled=0 clocks.0.name=Alarm");
}

#[test]
fn a_secret_clock_takes_unseen_ticks_until_it_is_revealed() {
    let mut play = heroes(
        "secret-clock Wyrm setback\nact Freya focus setback=unseen dice=1,1\nact Freya focus setback=unseen dice=1,6",
    );
    play.has("clocks.0.filled=3").run("destiny Freya 1").has("clocks.0.filled=2");
    play.run("secret-clock Flood setback\nact Pell sway setback=unseen dice=1,6")
        .has("clocks.0.filled=2 clocks.1.filled=1");
    assert_eq!(play.campaign.world(Players).json()["clocks"].as_array().unwrap().len(), 0);
    assert!(!play.log(Players).concat().contains("Wyrm"));
    play.run("reveal Wyrm").told("2/4").has("clocks.0.secret=false");
}

#[test]
fn a_future_setback_stays_in_sight_until_it_is_used() {
    let mut play = heroes(
        "act Pell sneak setback=future mixed=\"A guard saw his face\" dice=6,1\nscene Town\nevening open\nevening close",
    );
    assert!(play.dues().contains("A guard saw his face"));
    play.run("spring guard").has("future_setbacks=[]");
    heroes("act Pell sneak setback=future dice=1,1\ndestiny Pell 1").has("future_setbacks=[]");
}

#[test]
fn a_put_off_roll_keeps_its_faces_and_takes_effect_later() {
    heroes("act Freya focus later setback=injury\nadjust Freya health=hurt")
        .has("last_action=null")
        .run("resolve dice=3,1")
        .has("last_action.result=mixed~result Freya.health=down deferred=[]");
}

#[test]
fn a_hero_who_is_down_can_only_recover() {
    heroes("adjust Freya health=down\nadjust Pell health=hurt")
        .forbids("act Freya focus")
        .forbids("destiny Freya 1 use=fact text=Rain")
        .forbids("destiny Freya 1 use=heal for=Pell")
        .run("destiny Freya 1")
        .has("Freya.health=strong")
        .run("act Pell sway setback=injury dice=1,1")
        .has("Pell.health=down")
        .run("destiny Pell 1")
        .has("Pell.health=hurt")
        .run("rest")
        .has("Pell.health=strong");
}

#[test]
fn destiny_beforehand_needs_no_dice_and_returns_only_by_the_pursuit() {
    heroes("draw Gate\nact Freya sneak progress=Gate destiny=wraith")
        .has("last_action.dice=[] clocks.0.filled=2 Freya.destiny=spent")
        .run("rest\nevening open\nevening close")
        .forbids("destiny Freya wraith use=fact text=Rain")
        .run("act Freya fight pursuit dice=1,1")
        .has("Freya.destiny=ready")
        .forbids("destiny Freya wraith")
        .run("destiny Freya wraith use=fact text=\"The spectre fears iron\"")
        .told("fears iron")
        .run("pursue Freya text=\"She asks Pell for the torc\"")
        .has("Freya.destiny=ready");
    heroes("act Freya sneak destiny=1 pursuit").has("Freya.destiny=spent");
}

#[test]
fn destiny_restores_any_hero_and_needs_a_written_reason() {
    heroes("adjust Pell health=down\ndestiny Freya village use=heal for=Pell").has("Pell.health=strong");
    heroes("act Freya focus dice=1,1").refuses("destiny Freya dragon", r#"there is no "dragon""#);
}

#[test]
fn a_pursuit_is_resolved_or_set_aside_for_no_benefit() {
    heroes("adjust Freya destiny=spent\nswitch Freya \"Find my brother\"")
        .has("Freya.former_pursuits.0.0=aside")
        .run("switch Freya \"Protect my village\" old=achieved")
        .has(r#"Freya.former_pursuits=[["achieved","Find\u0020my\u0020brother"]] Freya.destiny=spent"#);
}

#[test]
fn each_hero_present_may_add_one_entry_an_evening() {
    let mut play = heroes("evening open absent=Oda\nevening close");
    assert_eq!(play.dues().matches("history").count(), 2);
    play.run("history Freya \"I faced the spectre\"\nhistory Pell").forbids("history Freya More");
    assert!(!play.dues().contains("history"));
    play.run("evening open\ndestiny Freya spectre use=fact text=Rain\nhistory Freya More")
        .has("Freya.history.2=More");
}

#[test]
fn a_playbook_replaces_the_roles_and_a_faulty_one_is_named() {
    let mine = r#"(name: "Mine", actions: [("SAIL", "at sea")], roles: [(name: "Pirate", preferred: ["sail"], expertise: "ships")])"#;
    let mut play = heroes("");
    assert!(
        with_file(&mut play, PLAYBOOK, &mine.replace("\"sail\"", "\"sale\"")).unwrap_err().contains("sale")
    );
    with_file(&mut play, PLAYBOOK, mine).unwrap();
    play.run("hero Anne role=pirate\nact Anne sail dice=5,5").has("last_action.result=complete~success");
    play.run("edit Freya player=Rob").has("Freya.role=Warrior Freya.preferred.2=FOCUS");
}

#[test]
fn a_hero_moves_between_campaigns() {
    let old = heroes("history Freya Spectre\nadjust Freya health=fair");
    let world = old.campaign.world(Players);
    let id = world.board().members[0].id;
    let mut new = Play { campaign: fresh("destiny", 2) };
    with_file(&mut new, IMPORT, &world.character(id).unwrap()).unwrap();
    assert_eq!(new.get("Freya"), old.get("Freya"));
}

#[test]
fn amending_the_dice_works_the_injury_out_again() {
    heroes(&format!("{SPECTRE} dice=1,4\namend 4 dice=5,4")).has("Freya.health=fair");
}
