//! Every row of every chart, reached by its dice.

use super::*;
use crate::games::camelot::state::charts::{BOOK, Line};
use crate::games::camelot::state::scenario::RULES;

/// Puts the knight where a chart is rolled, and gives the steps that come before it.
fn setting(sim: &mut Sim, chart: &str) -> &'static str {
    match chart {
        "forest" => _ = sim.at("Clun Forest"),
        "river" => _ = sim.at("Severn"),
        "sea" | "merchant ship" => _ = sim.at("Irish Sea"),
        "town" | "lady in town" => _ = sim.at("London"),
        "castle" | "Arthur" | "special prize" => _ = sim.at("Camelot"),
        "Faerie" => _ = sim.at("Faerie"),
        _ if chart.starts_with("war") => _ = sim.at("The Wars"),
        _ => {}
    }
    match chart {
        "animal" => "Meet(Animal)",
        "dwarf" => "Meet(Dwarf)",
        "hermit" => "Meet(Hermit)",
        "king" | "war L" => "Meet(King)",
        "Arthur" => "Meet(Arthur)",
        "lady" | "lady in town" | "enchantment" | "war I" => "Meet(Gentlewoman)",
        "passerby" | "jailor" => "Imprison",
        "merchant ship" => "Foes(Ship, N(1))",
        _ => "Meet(Knight)",
    }
}

/// Rolls this total on a chart, and stops at the first thing that the row asks.
fn row(chart: &str, total: i32) -> Sim {
    let mut sim = alone();
    let before = setting(&mut sim, chart);
    sim.run(&format!("{before}, Row({chart:?}, {total})"), "");
    sim
}

#[test]
fn every_row_of_every_chart_is_reached_by_its_dice_and_played_out() {
    let mut reached = 0;
    for (name, chart) in &BOOK.charts {
        assert!(
            chart.lines.is_sorted_by_key(|line| line.up_to)
                && chart.lines.last().unwrap().up_to >= 6 * chart.dice as i32,
            "{name}"
        );
        for (Line { up_to: total, words, steps }, way) in
            chart.lines.iter().flat_map(|line| [0, 1, 2].map(|way| (line, way)))
        {
            let mut sim = table(1, &RULES.map(|rule| rule.0));
            let before = setting(&mut sim, name);
            sim.run(before, "");
            if name == "combat event" {
                sim.run("Fight([])", "");
            }
            let rolled = (*total).min(6 * chart.dice as i32);
            let faces = if chart.dice == 1 { vec![rolled] } else { vec![rolled / 2, rolled - rolled / 2] };
            sim.script.faces.extend(faces.into_iter().map(|face| face as u8));
            let (who, below) = (sim.me().id, sim.game.steps.len());
            sim.game.steps.push(Frame { who, errand: 0, step: RollAt(name.clone(), total - rolled) });
            sim.step();
            assert!(
                sim.game.steps[below..].iter().rev().map(|frame| &frame.step).eq(steps),
                "{name} {total}"
            );
            assert!(
                words.is_empty() || sim.tale.last().unwrap().sentence().contains(&format!("({name} ")),
                "{name} {total}"
            );
            sim.game.real_dice = false;
            sim.give("");
            // Play the row out with the first, the second or the last option at every prompt, including the steps
            // that it puts off to later turns.
            for _ in 0..200 {
                match sim.asked.clone() {
                    Some(prompt) => sim.give(&format!(
                        "={}",
                        prompt.options[[0, 1, 99][way].min(prompt.options.len() - 1)].key.replace(' ', "_")
                    )),
                    None if sim.me().later.is_empty() || sim.game.round > 8 => break,
                    None => sim.turn(""),
                };
            }
            assert!(sim.asked.is_none(), "{name} {total} goes on: {}", sim.lately());
            reached += 1;
        }
    }
    assert!(reached > 3 * 280, "{reached}");
}

#[test]
fn every_name_in_the_charts_is_in_the_book() {
    let text = format!("{:?}", *BOOK);
    let named = |step: &str| {
        text.split(&format!("{step}(\""))
            .skip(1)
            .map(|rest| rest.split('"').next().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert!(["Roll", "Again"].into_iter().flat_map(named).all(|name| BOOK.charts.contains_key(&name)));
    assert!(named("Run").iter().all(|name| BOOK.scripts.contains_key(name)));
    assert!(
        ["Charge", "Propose", "Onward", "Task", "Proclaim", "Resume", "AtSite", "Spent"]
            .into_iter()
            .flat_map(named)
            .all(|name| BOOK.plans.contains_key(&name))
    );
}

#[test]
fn the_terrain_charts_bring_whom_the_rulebook_says() {
    use Kind::*;
    let met = |chart: &str, total: i32| {
        let mut sim = row(chart, total);
        if sim.asked.as_ref().is_some_and(|prompt| prompt.topic == Topic::Dice(1, 6)) {
            sim.give("4");
        }
        (sim.game.them().kind, sim.game.met.len())
    };
    let countryside = [(Monster, 1), (Mad, 1), (Animal, 1), (Knight, 3), (Brigand, 4), (Knight, 4)];
    assert_eq!([2, 3, 4, 5, 6, 7].map(|total| met("countryside", total)), countryside);
    assert_eq!([10, 11, 12].map(|total| met("countryside", total)), [(Hermit, 1), (Dwarf, 1), (King, 2)]);
    assert_eq!(
        [2, 5, 6, 7, 10, 11].map(|total| met("forest", total).0),
        [Monster, Monster, Animal, Animal, Brigand, Mad]
    );
    assert_eq!(
        [2, 7, 8, 9, 11].map(|total| met("river", total).0),
        [Knight, Knight, Animal, Highwayman, Monster]
    );
    assert_eq!([2, 11, 12].map(|total| met("sea", total)), [(Monster, 1), (Brigand, 10), (Monster, 1)]);
    assert_eq!([4, 5, 9, 11, 12].map(|total| met("town", total).0), [Brigand, Knight, Hermit, Dwarf, King]);
    row("town", 4).give("2").offers("avoid", false);
    row("town", 2).give("3").has(70, 50);
    row("town", 10).has(100, 53).holds(|me| me.later.len() == 1);
    row("town", 3).give("1 resist").has(100, 47).fights(true).holds(|me| me.vp == 47 && me.has(Mark::Hunted));
    row("forest", 8).turn("4 3").asks("forest").turn("4 4").offers("Mercia", true);
    row("forest", 12)
        .marked(Mark::NoFood, 1)
        .give("await 2")
        .turn("4")
        .turn("4")
        .holds(|me| me.has(Mark::NoFood))
        .turn("4")
        .holds(|me| !me.has(Mark::NoFood));
}

#[test]
fn castles_open_to_whom_the_rulebook_says() {
    let opens = |sim: &mut Sim| sim.me().has(Mark::Admitted);
    assert_eq!(
        [7, 9, 10, 11, 12].map(|total| opens(&mut row("castle", total))),
        [false, true, true, true, true]
    );
    assert!(
        opens(row("castle", 6).give("2"))
            && opens(row("castle", 8).give("yes").fights(true))
            && opens(row("castle", 2).give("await").fights(true))
    );
    row("castle", 6).give("1").has(100, 47).is_at("Hampshire");
    assert!(row("castle", 3).give("6").game.met.iter().all(|knight| knight.arthurian));
    row("castle", 10).holds(|me| !me.friendly.contains("Camelot"));
    row("castle", 12).give("yes").turn("4 cp").has(112, 50).is_at("Faerie");
}

#[test]
fn reactions_have_their_prices_and_rewards() {
    row("hermit", 2).give("no").has(100, 38);
    row("hermit", 5).give("4").has(100, 56);
    row("hermit", 5).give("3 3 4").has(100, 49);
    row("hermit", 7).give("yes").turn("4").has(100, 51).offers("pilgrimage", true);
    row("hermit", 9).give("yes").turn("4 5 =4").has(100, 62).holds(|me| me.wl() == 6);
    row("hermit", 10).give("yes").turn("4 stay 6 end").turn("4 eat stay 6").has(100, 53);
    row("hermit", 11).give("1 yes").at("Kent").turn("4 toward 6").has(100, 62);
    row("knights", 4).give("attack").fights(true).has(100, 53);
    row("lady", 2).give("4").has(100, 56);
    assert_eq!(row("lady", 2).give("3").game.slain.len(), 1);
    row("lady", 8).give("1 1 no").has(100, 44).holds(|me| me.hosts.is_empty());
    row("king", 5).with(|me| me.men = vec![card("Kay")]).give("no").holds(|me| me.men.is_empty());
    row("king", 10).give("no").holds(|me| !me.hosts.is_empty());
    row("animal", 10).holds(|me| me.mascot.is_some());
    row("animal", 11).give("yes 2").has(100, 56);
    row("animal", 3).give("fight 1 1 1 3 3").holds(|me| !me.gear.contains(&Item::Horse) && me.wounds == 0);
    row("dwarf", 2).has(100, 50).is_at("Faerie");
    row("dwarf", 10).holds(|me| me.dwarf.as_ref().is_some_and(|dwarf| dwarf.spares.is_empty()));
    row("dwarf", 11).give("3 3").told("(knights chart: rolled 6+1 for");
}

#[test]
fn aids_tricks_enchantments_and_messages_have_their_effects() {
    row("aid", 12).has(100, 56);
    row("aid", 8).give("yes").has(100, 56).run("Give(Sword)", "").has(100, 56);
    row("aid", 9).give("no").has(100, 44);
    assert_eq!(
        [2, 3, 5, 6, 7, 8, 9, 10, 11, 12].map(|total| row("trick", total).me().vp),
        [44, 44, 44, 44, 49, 44, 44, 44, 44, 44]
    );
    row("trick", 2).holds(|me| me.lord.is_none());
    row("trick", 4).fights(true).has(100, 44);
    row("enchantment", 3).has(100, 44).holds(|me| me.lord.is_none());
    row("enchantment", 4)
        .holds(|me| me.gear.is_empty())
        .run("Meet(Monster), Face", "avoid")
        .told("keeps out of the way");
    row("enchantment", 10)
        .holds(|me| me.gear.is_empty())
        .run("Lift(Bereft)", "")
        .holds(|me| me.gear.len() == 4);
    row("enchantment", 12).give("2").turn("4").turn("4").turn("4").offers("stay", true);
    row("message", 3)
        .at("Tintagel")
        .turn("4 here 1")
        .turn("4 here 1")
        .turn("4 here 1")
        .told("kinsman dies")
        .has(100, 50);
    row("message", 5).give("4 5 1 no").has(100, 44);
    row("message", 2).at("Cornwall").turn("4 toward yes 1").fights(true).holds(|me| me.cp > 100);
    row("message", 10).give("3 4 2").asks("in Lincoln");
    let oaths: Vec<Mark> = (2..=12).flat_map(|total| row("oath", total).me().of_class(Class::Oath)).collect();
    assert_eq!(oaths, Mark::all().take(11).collect::<Vec<_>>());
}

#[test]
fn each_fate_is_carried_out() {
    assert_eq!(
        [3, 4, 13].map(|total| Some(row("fate", total)).map(|sim| (sim.me().cp, sim.me().vp)).unwrap()),
        [(100, 56), (100, 50), (80, 50)]
    );
    row("fate", 5).give("no").has(100, 38);
    row("fate", 10).holds(|me| me.gear.is_empty());
    row("fate", 12).give("yes").holds(|me| me.exiles.contains("Jagent"));
    row("fate", 14).holds(|me| me.has(Mark::Prison));
    row("fate", 15).holds(|me| me.wl() == 5);
    row("fate", 19).told("is slain");
    row("fate", 13).run("React(0)", "yield").told("is slain");
    row("fate", 9).give("2 4 yes").turn("4 here yield").has(100, 50);
    row("fate", 7).give("2 4 yes").turn("4 here").fights(true).has(100, 50);
}
