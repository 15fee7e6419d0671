//! The screen on which a game closes: the winner, the standings, and each knight's deeds and fate.

use std::cmp::Reverse;

use super::journal::marks;
use super::wording::colour;
use crate::engine::text::{capital, clip, sentence};
use crate::engine::view::{Align, Emblem, Panel, Row, Stage, Tone};
use crate::games::camelot::rules::prelude::{Camelot, Class, Knight, Mark, count, listed};
use crate::games::camelot::state::deeds::crimes;
use crate::games::camelot::state::scenario::Goal;

/// With more knights than this, each has one paragraph, so that all fit the screen.
const MOST_AT_LENGTH: usize = 3;

pub fn stage(game: &Camelot) -> Stage {
    let mut ranked: Vec<&Knight> = game.playing().collect();
    ranked.sort_by_key(|knight| {
        Reverse((game.winners.contains(&knight.id), knight.kvp(), knight.cp, knight.vp))
    });
    let ending = format!("Here ends the tale, after {}", count(game.round, "turn", "turns"));
    let mut rows = vec![Tone::Dim.centred(ending)];
    for winner in game.winners.iter().map(|id| game.knight(*id)) {
        rows.push(colour(game, winner).centred(winner.name.to_uppercase()));
        rows.push(Tone::Strong.centred(triumph(game, winner)));
    }
    rows.extend([Row::Gap, standings(game, &ranked)]);
    rows.extend((ranked.len() > MOST_AT_LENGTH).then_some(Row::Gap));
    for knight in &ranked {
        let name = colour(game, knight).span(&knight.name);
        let (fate, deeds) = (format!(" {}.", fate(game, knight)), deeds(game, knight));
        if ranked.len() > MOST_AT_LENGTH {
            let deeds: String = deeds.into_iter().take(2).map(|(_, deed)| format!(" {deed}")).collect();
            rows.push(Row::Text(vec![name, Tone::Plain.span(fate + &deeds)]));
        } else {
            rows.extend([Row::Gap, Row::Text(vec![name, Tone::Strong.span(fate)])]);
            rows.extend(deeds.into_iter().map(|(label, deed)| Tone::Plain.item(label, deed)));
        }
    }
    if !game.slain.is_empty() {
        rows.extend([Row::Gap, Tone::Dim.row(format!("Britain mourns {}.", few(&game.slain, 6)))]);
    }
    let winners = listed(game.winners.iter().map(|id| &game.knight(*id).name), "and");
    let title = match game.winners.len() {
        0 => "The end".to_owned(),
        1 => format!("{winners} wins"),
        _ => format!("{winners} win"),
    };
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
        let deeds = &knight.deeds;
        cells.extend(
            [deeds.adventures, deeds.won, deeds.lost, deeds.deaths].map(|number| Tone::Plain.span(number)),
        );
        cells.push(Tone::Plain.span(villainy));
        cells
    };
    let heads = ["", "", "CP", "VP", "WL", "VL", "Deeds", "Won", "Lost", "Died", ""]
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
    format!("{doing} {}", game.within(&knight.at))
}

/// Lists the `most` first of some names, and counts the rest.
fn few<S: ToString>(names: impl IntoIterator<Item = S>, most: usize) -> String {
    let mut names: Vec<String> = names.into_iter().map(|name| name.to_string()).collect();
    if names.len() > most + 1 {
        let more = names.split_off(most).len();
        names.push(format!("{more} more"));
    }
    listed(names, "and")
}

/// What he has to show for the game, the weightiest first: a label and a sentence for each side of his life.
fn deeds(game: &Camelot, knight: &Knight) -> Vec<(&'static str, String)> {
    let deeds = &knight.deeds;
    let some = |verb: &str, names: String| (!names.is_empty()).then(|| format!("{verb} {names}"));
    let he = |clauses: &[Option<String>]| some("he", listed(clauses.iter().flatten(), "and"));
    let villainy = knight.of_class(Class::Villainy).into_iter().map(|act| crimes(act, knight.mark(act)));
    let adventures = format!("he achieved {}:", count(deeds.adventures, "adventure", "adventures"));
    let arms = [
        (deeds.won > 0).then(|| format!("won {}", count(deeds.won, "duel", "duels"))),
        (deeds.tournaments > 0)
            .then(|| format!("carried off {}", count(deeds.tournaments, "tournament", "tournaments"))),
        deeds.mightiest.as_ref().map(|foe| format!("beat {}, of WL {}", foe.name, foe.wl())),
    ];
    let deaths = match deeds.deaths {
        0 => None,
        1 => Some("one knight of his name died before him".to_owned()),
        many => Some(format!("{many} knights of his name died before him")),
    };
    let ties = [
        some("served", few(knight.lord.iter().chain(&knight.lady).map(|liege| &liege.name), 2)),
        some("held", few(game.holdings(knight.id).map(|castle| &castle.name), 3)),
        some("befriended", few(&knight.friends, 3)),
    ];
    let feuds =
        [some("made an enemy of", few(&knight.enemies, 3)), some("was exiled from", few(&knight.exiles, 3))];
    let all = [
        ("Villainy", some("he has", listed(villainy, "and"))),
        ("Deeds", some(&adventures, few(&deeds.aims, 4))),
        ("Arms", he(&arms)),
        ("Deaths", deaths),
        ("Prizes", some("his prizes:", marks(knight, &[Class::Honour, Class::Gift]).join(", "))),
        ("Service", he(&ties)),
        ("Feuds", he(&feuds)),
    ];
    all.into_iter().filter_map(|(label, words)| Some((label, sentence(&capital(&words?))))).collect()
}
