//! Playing from phones.

use super::{PIP, cast};
use crate::engine::refusal::RefusalKind;
use crate::engine::seat::Route;
use crate::engine::sitter::Sitter;
use crate::tests::phones::Phones;

fn table(then: &str) -> Phones {
    Phones::at(cast(then))
}

fn is_offered(table: &Phones, name: &str, words: &str) -> bool {
    table.labels(name).iter().any(|label| label.contains(words))
}

#[test]
fn a_newcomer_makes_a_hero_within_the_budgets_and_takes_nobody_elses() {
    let mut table = table("");
    assert_eq!(table.labels("Kim"), ["Make your hero"]);
    let form = table.form("Kim", "Make");
    for wrong in [
        [("name", "ann"), ("ability", "Bow 17")],
        [("name", "Cai"), ("ability", "Bow 8W")],
        [("name", "Cai"), ("player", "Sam")],
        [("name", "Cai"), ("who", "Ann")],
    ] {
        assert!(table.send("Kim", &form, &wrong).is_err(), "{wrong:?}");
    }
    let sheet = [("name", "Cai"), ("ability", "Bow 7W"), ("ability", "Track"), ("flaw", "Rash")];
    assert_eq!(table.tap("Kim", "Make", &sheet), Route::AtOnce);
    table.play.has("Cai.player=Kim Cai.Bow=27 Cai.Track=13 Cai.hp=3 Ann.Sword=27");
    assert_eq!(table.send("Kim", &form, &[("name", "Dai")]).unwrap_err().kind, RefusalKind::Lapsed);
    assert!(table.seating().view(&Sitter { seat: None, name: "kim".to_owned() }).forms.is_empty());
    assert_eq!(table.tap("Kim", "unfinished", &[("ability", "Swim 15")]), Route::Gm);
    table.play.has("Cai.Swim=15 Cai.Bow=27 Cai.player=Kim");
}

#[test]
fn a_player_picks_the_ability_and_enters_only_their_own_die() {
    let mut table = table("");
    table.hand_over("contest Ann resistance=14");
    assert!(table.form("Ann", "Choose the ability").is_asked && !is_offered(&table, "Ann", "Roll"));
    assert!(table.view("Bob").forms.iter().all(|form| !form.route.is_for_roll()));
    let choice = table.form("Ann", "Choose the ability");
    assert!(table.send("Ann", &choice, &[("ability", "Axe 17")]).is_err());
    assert_eq!(table.tap("Ann", "Choose the ability", &[("ability", "Charm 18")]), Route::AddsToRoll);
    let roll = table.form("Ann", "Roll");
    for wrong in
        [("dice", "1,20"), ("dice", "1 20"), ("dice", "/20"), ("dice", "21"), ("ability", "Sword 7W")]
    {
        assert!(table.send("Ann", &roll, &[wrong]).is_err(), "{wrong:?}");
    }
    assert_eq!(table.send("Bob", &roll, &[]).unwrap_err().kind, RefusalKind::Lapsed);
    assert_eq!(table.send("Ann", &roll, &[("dice", "9")]).unwrap().route, Route::MakesRoll);
    table.play.has("last_contest.targets=[18,14] last_contest.dice.0=9 last_contest.levels.0=success");
    table.hand_over("contest Ann Charm 14");
    assert_eq!(table.send("Ann", &roll, &[]).unwrap_err().kind, RefusalKind::Lapsed);
}

#[test]
fn dice_that_the_narrator_has_typed_stand() {
    let mut table = table("");
    assert!(table.hand_over("contest Ann Charm 14 dice=3,15").form("Ann", "Roll").fields.is_empty());
    table.hand_over("contest Ann Charm 14 dice=/15").tap("Ann", "Roll", &[("dice", "3")]);
    table.play.has("last_contest.dice=[3,15]").gives("minor victory");
}

#[test]
fn rival_heroes_each_give_their_own_ability_and_die() {
    let mut table = table("");
    table.hand_over("contest Ann Charm foe=Bob");
    assert!(!is_offered(&table, "Bob", "Roll"));
    table.tap("Bob", "Choose the ability", &[("foe-ability", "Sneak 15"), ("dice", "16")]);
    table.tap("Ann", "Roll", &[("dice", "4")]);
    table.play.has("last_contest.targets=[18,15] last_contest.dice=[4,16]").gives("minor victory");
}

#[test]
fn a_sidekick_is_rolled_and_bumped_from_his_heros_seat() {
    let mut table = table(PIP);
    table.hand_over("contest Pip Sling 14 dice=18,3");
    assert!(!is_offered(&table, "Ann", "Pip"));
    table.tap("Bob", "Roll for Pip", &[]);
    table.tap("Bob", "Spend 1 hero point: a marginal defeat for Pip", &[]);
    table.play.has("Bob.hp=2").gives("marginal defeat");
}

#[test]
fn a_bump_is_its_rollers_and_names_its_roll() {
    const LOST: &str = "contest Ann Charm 14 dice=19,3";
    let mut table = table(LOST);
    assert!(!is_offered(&table, "Bob", "Spend"));
    let late = table.form("Ann", "Spend");
    table.play.run(LOST);
    assert_eq!(table.send("Ann", &late, &[]).unwrap_err().kind, RefusalKind::Lapsed);
    // Her failure becomes a success, which loses to the lower die, and then a critical.
    let first = table.form("Ann", "Spend 1 hero point: a marginal defeat");
    assert_eq!(table.send("Ann", &first, &[]).unwrap().route, Route::AtOnce);
    assert_eq!(table.send("Ann", &first, &[]).unwrap_err().kind, RefusalKind::Lapsed);
    table.play.has("Ann.hp=2").gives("marginal defeat");
    table.tap("Ann", "a minor victory", &[]);
    table.play.has("Ann.hp=1 Bob.hp=3").gives("minor victory");
    assert!(!is_offered(&table, "Ann", "Spend"));
    assert!(!is_offered(&self::table(&format!("adjust Ann hp=-3\n{LOST}")), "Ann", "Spend"));
}

#[test]
fn in_a_group_everybody_rolls_at_once() {
    let mut table = table("group Ann,Bob 14");
    let [ann, bob] = ["Ann", "Bob"].map(|name| table.form(name, "in the group contest"));
    assert!(ann.is_asked && ann.needs_gm);
    table.send("Bob", &bob, &[("ability", "Axe 17"), ("dice", "5")]).unwrap();
    table.play.has("last_contest.targets=[17,14] last_contest.dice.0=5");
    table.send("Ann", &ann, &[("ability", "Charm 18"), ("dice", "7")]).unwrap();
    table.play.has("last_contest.targets=[18,14] last_contest.dice.0=7");
    table.play.run("end\ngroup Ann,Bob 14");
    assert_eq!(table.send("Ann", &ann, &[("ability", "Charm 18")]).unwrap_err().kind, RefusalKind::Lapsed);
}

#[test]
fn in_a_group_everybody_bumps_at_once() {
    let mut table = table("group Ann,Bob 14\ncontest Ann Charm dice=19,15");
    let ann = table.form("Ann", "Spend");
    table.play.run("contest Bob Axe dice=18,16");
    let bob = table.form("Bob", "Spend");
    table.send("Ann", &ann, &[]).unwrap();
    table.send("Bob", &bob, &[]).unwrap();
    // Each now has a success against a failure, a minor victory that is worth 2.
    table.play.has("Ann.hp=2 Bob.hp=2").told("heroes 4, opposition 0");
}

#[test]
fn an_augment_is_proposed_once_for_each_hero_and_rolled_by_its_giver() {
    let mut table = table("");
    assert_eq!(table.tap("Ann", "augment", &[("ability", "Lore 14"), ("to", "Ann")]), Route::Gm);
    table.play.told("Ann tries for an augment, rolling Lore 14 against a resistance of 14");
    table.hand_over("augment Bob Heal to=Bob dice=/15").tap("Bob", "Roll", &[("dice", "3")]);
    table.play.has("Bob.bonuses.0.bonus=6");
    let form = table.form("Ann", "augment");
    assert!(table.send("Ann", &form, &[("ability", "Lore 14"), ("to", "Bob")]).is_err());
    assert!(!is_offered(&self::table("harm Ann state=unconscious"), "Ann", "augment"));
}

#[test]
fn incremental_augments_are_chosen_with_the_ability() {
    let mut table = table("options incremental");
    assert!(!is_offered(&table, "Ann", "augment"));
    table.hand_over("contest Ann Charm 14").tap("Ann", "Choose", &[("boost", "Sword 7W")]);
    table.tap("Ann", "Roll", &[]);
    table.play.has("last_contest.targets=[21,14]");
}

#[test]
fn each_player_rolls_their_own_exchange_once_a_round() {
    let mut table = table("scored Ann Charm 14 foe=Wolf\njoin Bob Axe\nenter Bear 12 against=Bob");
    let [ann, bob] = ["Ann", "Bob"].map(|name| table.form(name, "Roll for"));
    assert_eq!([&ann.label, &bob.label], ["Roll for Ann against Wolf", "Roll for Bob against Bear"]);
    assert!(ann.is_asked && !bob.is_asked && !is_offered(&table, "Ann", "Improve"));
    assert!(table.send("Bob", &bob, &[("aim", "foe-disengage")]).is_err());
    table.send("Bob", &bob, &[("ability", "Sneak 15"), ("dice", "20")]).unwrap();
    table.play.has("last_contest.targets=[15,12] last_contest.dice.0=20");
    table.send("Ann", &ann, &[("aim", "augment"), ("to", "Bob"), ("dice", "2")]).unwrap();
    table.play.told("Ann tries to augment Bob");
    assert_eq!(table.send("Ann", &ann, &[]).unwrap_err().kind, RefusalKind::Lapsed);
}

#[test]
fn the_exchange_that_the_narrator_hands_over_is_rolled_at_once() {
    let mut table = table("scored Ann Charm 14 foe=Wolf");
    table.hand_over("exchange dice=/15").tap("Ann", "ability or aim", &[("ability", "Lore 14")]);
    assert!(!table.form("Ann", "Roll").needs_gm && !is_offered(&table, "Bob", "Roll"));
    table.tap("Ann", "Roll", &[("dice", "15")]);
    table.play.has("last_contest.targets=[14,14] last_contest.dice=[15,15]").gives("tie");
}

#[test]
fn a_player_bids_in_turn_and_defends_with_their_own_die() {
    let mut table = table("extended Ann Charm 17 foe=Wolf");
    let bid = table.form("Ann", "Bid");
    assert!(bid.is_asked && bid.needs_gm && !is_offered(&table, "Bob", "Bid"));
    assert!(table.send("Ann", &bid, &[("bid", "19")]).is_err());
    table.send("Ann", &bid, &[("bid", "2"), ("dice", "7")]).unwrap();
    table.play.told("Ann bids 2").has("last_contest.dice.0=7");
    assert!(!is_offered(&table, "Ann", "Bid"));
    table.hand_over("bid 4").tap("Ann", "Choose the ability", &[("foe-ability", "Lore 14")]);
    table.tap("Ann", "Roll", &[("dice", "11")]);
    table.play.has("last_contest.targets=[17,14] last_contest.dice.1=11");
    assert_eq!(table.send("Ann", &bid, &[]).unwrap_err().kind, RefusalKind::Lapsed);
}

#[test]
fn a_handed_bid_takes_the_players_amount() {
    let mut table = table("extended Ann Charm 17 foe=Wolf");
    table.hand_over("bid dice=/19").tap("Ann", "ability or bid", &[("bid", "5")]);
    table.tap("Ann", "Roll", &[("dice", "2")]);
    // A success against a failure takes the bid.
    table.play.has("long_contest.contestants.1.ap=12");
}

#[test]
fn a_group_declares_its_bids_at_once() {
    let mut table = table("options order=bid\nextended Ann Charm 17 foe=Wolf\njoin Bob Axe");
    let [ann, bob] = ["Ann", "Bob"].map(|name| table.form(name, "Declare"));
    table.send("Bob", &bob, &[("bid", "9")]).unwrap();
    table.send("Ann", &ann, &[("bid", "4")]).unwrap();
    // The higher bid goes first.
    assert!(is_offered(&table, "Bob", "Bid for") && !is_offered(&table, "Ann", "Bid for"));
    assert!(!is_offered(&table, "Ann", "Declare"));
}

#[test]
fn a_player_buys_raises_and_asks_for_new_abilities() {
    let mut table = table("adjust Ann hp=+4");
    let form = table.form("Ann", "Improve");
    for wrong in [("directed", "yes"), ("who", "Bob"), ("by", "4")] {
        assert!(table.send("Ann", &form, &[("ability", "Charm 18"), wrong]).is_err(), "{wrong:?}");
    }
    table.send("Ann", &form, &[("ability", "Charm 18"), ("by", "3")]).unwrap();
    assert_eq!(table.send("Ann", &form, &[("ability", "Lore 14")]).unwrap_err().kind, RefusalKind::Lapsed);
    table.play.has("Ann.Charm=21 Ann.hp=1");
    assert_eq!(table.tap("Ann", "Catch up", &[]), Route::AtOnce);
    assert_eq!(table.tap("Ann", "new ability", &[("ability", "Swim")]), Route::Gm);
    table.play.has("Ann.Climb=16 Ann.Swim=13 Ann.hp=0");
    assert!(!is_offered(&table, "Ann", "Improve") && !is_offered(&table, "Ann", "new ability"));
}

#[test]
fn one_players_improvement_leaves_anothers_roll_open_to_a_bump() {
    let mut table = table("contest Ann Charm 14 dice=19,3");
    let bump = table.form("Ann", "Spend");
    assert_eq!(table.tap("Bob", "Improve", &[("ability", "Axe 17")]), Route::AtOnce);
    table.send("Ann", &bump, &[]).unwrap();
    table.play.has("Bob.Axe=18 Bob.hp=2 Ann.hp=2").gives("marginal defeat");
}

/// Every seat's view, and each of its forms as a draft with its preview and its fault.
fn given(table: &Phones) -> String {
    let seating = table.seating();
    let own = |name| {
        let (sitter, view) = (table.sitter(name), table.view(name));
        let drafts = view.forms.iter().flat_map(|form| {
            let first = |field: &crate::engine::field::Field| {
                let choice = field.kind.choices().first().map(|choice| choice.value.to_string());
                Some((field.key.to_owned(), field.default.first().cloned().or(choice)?))
            };
            let filled: Vec<_> = form.fields.iter().filter_map(first).collect();
            [Vec::new(), filled].map(|answers| seating.draft(&sitter, &form.name, &answers))
        });
        format!("{view:#?}{:#?}", drafts.collect::<Vec<_>>())
    };
    ["Ann", "Bob", "Kim"].map(own).concat()
}

#[test]
fn the_narrators_numbers_change_nothing_that_a_seat_is_given() {
    for (script, values, roll) in [
        ("{}", ["", "obstacle triumph Gate\nobstacle triumph Moat"], "contest Ann Charm"),
        ("{}", ["", "mock"], "contest Ann Charm 14"),
        ("character Wolf rating={}", ["12", "17"], "contest Ann Charm foe=Wolf"),
        (
            "character Wolf rating=14 hp={}\ncontest Ann Charm foe=Wolf dice=4,9",
            ["0", "3"],
            "augment Bob Axe",
        ),
        ("group Ann,Bob {}", ["12", "17"], "contest Ann Charm"),
        ("scored Ann Charm {} foe=Wolf", ["12", "17"], "exchange"),
        ("scored Ann Charm 14 foe=Wolf hp={}\nexchange dice=4,9", ["0", "3"], "exchange"),
        ("extended Ann Charm {} foe=Wolf", ["12", "17"], "bid 3"),
        ("extended Ann Charm {} foe=Wolf\nbid 3 dice=20,4", ["12", "17"], "bid 3"),
    ] {
        let mut tables = values.map(|value| table(&script.replace("{}", value)));
        assert_ne!(tables[0].play.tree(), tables[1].play.tree());
        assert_eq!(given(&tables[0]), given(&tables[1]), "{script}");
        tables.iter_mut().for_each(|table| _ = table.hand_over(roll));
        assert_eq!(given(&tables[0]), given(&tables[1]), "{script}, then {roll}");
    }
}

#[test]
fn harm_that_is_only_on_offer_is_in_nothing_that_a_seat_is_given() {
    let table = table("contest Ann Charm 14 dice=19,1");
    assert!(table.play.dues().contains("Ann may be injured"));
    assert!(!given(&table).contains("injured") && is_offered(&table, "Ann", "augment"));
}

#[test]
fn a_newcomer_must_pick_a_method_and_reads_what_each_is() {
    let form = table("").form("Kim", "Make");
    let method = form.fields.iter().find(|field| field.key == "method").unwrap();
    assert!(method.required);
    assert_eq!(method.kind.choices()[2].label, "Name abilities as you go");
}
