//! The screen on which a game closes: the winner, the standings, and each knight's deeds and fate.

use std::cmp::Reverse;

use super::journal::marks;
use super::wording::colour;
use crate::engine::text::{clip, sentence};
use crate::engine::view::{Align, Emblem, Panel, Row, Stage, Tone};
use crate::games::camelot::rules::prelude::{Camelot, Class, Knight, Mark, count, listed};
use crate::games::camelot::state::scenario::Goal;

pub fn stage(game: &Camelot) -> Stage {
    let mut ranked: Vec<&Knight> = game.playing().collect();
    ranked.sort_by_key(|knight| {
        Reverse((game.winners.contains(&knight.id), knight.kvp(), knight.cp, knight.vp))
    });
    let mut rows = Vec::new();
    for winner in game.winners.iter().map(|id| game.knight(*id)) {
        rows.push(colour(game, winner).centred(winner.name.to_uppercase()));
        rows.push(Tone::Strong.centred(triumph(game, winner)));
    }
    rows.extend([Row::Gap, standings(game, &ranked), Row::Gap]);
    for knight in &ranked {
        let words = format!(" {}.{}", fate(game, knight), deeds(game, knight));
        rows.push(Row::Text(vec![colour(game, knight).span(&knight.name), Tone::Plain.span(words)]));
        rows.extend((ranked.len() < 4).then_some(Row::Gap));
    }
    rows.pop_if(|row| *row == Row::Gap);
    let title = format!("Here ends the tale, after {}", count(game.round, "turn", "turns"));
    Stage { emblem: Some(Emblem::Crown), panel: Panel { title, rows }, ..Stage::default() }
}

fn triumph(game: &Camelot, winner: &Knight) -> &'static str {
    match game.goal() {
        _ if winner.has(Mark::Knave) => "wins, as the terror of Britain",
        Goal::Grail => "wins, and sets the Grail before Arthur",
        Goal::Levels { .. } => "wins, proved in arms and in virtue",
        _ => "wins a seat at the Round Table",
    }
}

fn standings(game: &Camelot, ranked: &[&Knight]) -> Row {
    let line = |(knight, place): (&&Knight, u32)| {
        let villainy =
            if knight.has(Mark::Knave) { format!("knave {}/10", knight.kvp()) } else { String::new() };
        let mut cells = vec![Tone::Dim.span(place), colour(game, knight).span(clip(&knight.name, 16))];
        cells.extend([knight.cp, knight.vp, knight.wl(), knight.vl()].map(|number| Tone::Plain.span(number)));
        cells.push(Tone::Plain.span(villainy));
        cells
    };
    let heads = ["", "", "CP", "VP", "WL", "VL", ""]
        .map(|head| (head.to_owned(), if head.is_empty() { Align::Left } else { Align::Right }));
    Row::Table(heads.into(), ranked.iter().zip(1..).map(line).collect())
}

/// Where the end finds him, as the rest of a sentence that begins with his name.
fn fate(game: &Camelot, knight: &Knight) -> String {
    let doing = match knight.errands.first() {
        _ if game.winners.contains(&knight.id) => "rests from his labours",
        _ if knight.has(Mark::Prison) => "lies in prison",
        _ if knight.has(Mark::Mad) => "wanders witless",
        _ if knight.has(Mark::Asleep) => "sleeps under a spell",
        _ if knight.has(Mark::Beast) => "roams in a beast's shape",
        _ if knight.has(Mark::Guarding) => "keeps another's gate",
        _ if knight.has(Mark::Knave) => "is still at large",
        Some(_) => "has an errand yet to finish, and was last seen",
        None => "rides on, and was last seen",
    };
    let within = if game.terrain(&knight.at).is_settlement() { "at" } else { "in" };
    format!("{doing} {within} {}", knight.at)
}

/// What his journal has to show for the game, as sentences that each follow a space.
fn deeds(game: &Camelot, knight: &Knight) -> String {
    let some = |verb: &str, names: Vec<&str>| match names.len() {
        0 => None,
        1..=3 => Some(format!("He {verb} {}", listed(names, "and"))),
        all => Some(format!("He {verb} {}, {} and {} others", names[0], names[1], all - 2)),
    };
    let prizes = marks(knight, &[Class::Honour, Class::Gift]);
    let villainy = marks(knight, &[Class::Villainy]);
    let deeds = [
        some("served", knight.lord.iter().chain(&knight.lady).map(|liege| liege.name.as_str()).collect()),
        some("held", game.holdings(knight.id).map(|castle| castle.name.as_str()).collect()),
        some("jousted with", knight.challenged.iter().map(String::as_str).collect()),
        some("befriended", knight.friends.iter().map(String::as_str).collect()),
        some("was exiled from", knight.exiles.iter().map(String::as_str).collect()),
        (!prizes.is_empty()).then(|| format!("His prizes: {}", prizes.join(", "))),
        (!villainy.is_empty()).then(|| format!("His crimes: {}", villainy.join(", "))),
    ];
    deeds.into_iter().flatten().map(|deed| format!(" {}", sentence(&deed))).collect()
}
