//! Words what the rules have told, so that the sentences of many small steps read as the turns of a tale.
//!
//! The charts' sentences are free text, so only their words can say whom they are about. Where the words leave any
//! doubt, a knight keeps his name, and a rival's turn is told in full.

use crate::engine::entry::{Passage, phrases};
use crate::engine::id::Id;
use crate::engine::text::sentence;
use crate::games::camelot::machine;
use crate::games::camelot::rules::told::Told;
use crate::games::camelot::state::Camelot;
use crate::games::camelot::state::knight::Knight;

/// What was told of one knight's turn.
struct Part {
    knight: Option<Id>,
    round: i32,
    heading: Option<String>,
    told: Vec<Told>,
}

/// The passages for the log, each with its sentences. `before` is the game as it stood before any of them.
pub fn passages(before: &Camelot, game: &Camelot, told: &[Told]) -> Vec<(Passage, Vec<String>)> {
    let parts = parts(game, told);
    let is_paused = machine::prompt(game).is_none_or(|prompt| prompt.options.len() == 1);
    let passage = |(place, part): (usize, &Part)| {
        let seat = part.knight.map(|id| game.seat(id));
        let variant = usize::try_from(part.round).unwrap_or(0) + 2 * seat.unwrap_or(0);
        let sentences = polish(game, &part.told, variant);
        // A turn that has stopped at a question is somebody's business, and so is one that decides the game.
        let is_over = place + 1 < parts.len() || is_paused;
        let rival = part.knight.map(|id| game.knight(id)).filter(|knight| {
            knight.computer && is_over && game.is_active(knight) && !concerns_a_person(game, &sentences)
        });
        let is_latest = parts[place + 1..].iter().all(|later| later.knight != part.knight);
        let brief = rival
            .filter(|_| sentences.len() > 1)
            .map(|knight| brief(game, &part.told, variant) + &score(before, knight, is_latest));
        let passage = Passage {
            seat: seat.and_then(|seat| u8::try_from(seat).ok()),
            headed: part.heading.is_some(),
            brief: brief.unwrap_or_default().trim().to_owned(),
            ..Passage::default()
        };
        (passage, part.heading.iter().cloned().chain(sentences).collect())
    };
    parts.iter().enumerate().map(passage).collect()
}

/// Divides what was told by turn. Each knight's dawn, which begins "Turn 3, ", is a heading.
fn parts(game: &Camelot, told: &[Told]) -> Vec<Part> {
    let mut parts = Vec::new();
    let mut part = Part { knight: None, round: 0, heading: None, told: Vec::new() };
    let mut turn = None;
    for item in told {
        let next = match item {
            Told::Turn { knight, round } if turn.replace((*knight, *round)) != Some((*knight, *round)) => {
                let knight = Some(*knight).filter(|id| game.knights.iter().any(|knight| knight.id == *id));
                Part { knight, round: *round, heading: None, told: Vec::new() }
            }
            Told::Turn { .. } => continue,
            Told::Event(text) if text.trim_start().starts_with(&format!("Turn {}, ", part.round)) => {
                Part { knight: part.knight, round: part.round, heading: Some(text.clone()), told: Vec::new() }
            }
            _ => {
                part.told.push(item.clone());
                continue;
            }
        };
        parts.push(std::mem::replace(&mut part, next));
    }
    parts.push(part);
    parts.retain(|part| part.heading.is_some() || !part.told.is_empty());
    // What is told before the first round is nobody's turn.
    parts.iter_mut().filter(|part| part.round == 0).for_each(|part| part.knight = None);
    parts
}

fn concerns_a_person(game: &Camelot, sentences: &[String]) -> bool {
    let mut people = game.knights.iter().filter(|knight| !knight.computer);
    people.any(|knight| sentences.iter().any(|text| text.contains(&knight.name)))
}

fn without_working(text: &str) -> String {
    let words = phrases(text).into_iter().filter(|phrase| !phrase.is_working);
    words.map(|phrase| phrase.text.trim_end()).collect()
}

/// A rival's turn without its rolls: where he ended, the last few upshots, and the last event if none follows it. A
/// turn with no upshot also has the first thing that befell him.
fn brief(game: &Camelot, told: &[Told], variant: usize) -> String {
    const MOST: usize = 5;
    let stands_alone =
        |text: &str| !["He ", "She ", "It ", "They "].iter().any(|word| text.starts_with(word));
    let is_news = |place: &usize| match &told[*place] {
        Told::Event(text) => stands_alone(text),
        other => other.is_upshot(),
    };
    let news: Vec<usize> = (0..told.len()).filter(is_news).collect();
    let ends_something = |place: &usize| told[*place].is_upshot() || news.last() == Some(place);
    let mut kept: Vec<usize> = news.iter().copied().filter(ends_something).collect();
    kept.drain(..kept.len().saturating_sub(MOST));
    let has_upshot = told.iter().any(Told::is_upshot);
    kept.extend(news.first().filter(|first| !has_upshot && !kept.contains(first)));
    let journey = told.iter().rposition(|item| matches!(item, Told::Journey(_)));
    kept.extend(journey);
    kept.extend(told.iter().position(|item| matches!(item, Told::Aside(_))).filter(|_| kept.is_empty()));
    kept.sort_unstable();
    let bare = |place: usize| match &told[place] {
        Told::Journey(_) => told[place].clone(),
        other => Told::Event(without_working(&other.sentence())),
    };
    polish(game, &kept.into_iter().map(bare).collect::<Vec<_>>(), variant).join(" ")
}

/// The knight's points, if they have changed and this is the last that is told of him.
fn score(before: &Camelot, knight: &Knight, is_latest: bool) -> String {
    let is_same = |old: &Knight| {
        old.id == knight.id && (old.at.is_empty() || (old.cp == knight.cp && old.vp == knight.vp))
    };
    match is_latest && !before.knights.iter().any(is_same) {
        true => format!(" Now {} CP, {} VP.", knight.cp, knight.vp),
        false => String::new(),
    }
}

/// The sentences of one turn. The legs of a knight's journey share a sentence, which `variant` words. He is "he"
/// while he goes on being the subject and nobody else has been mentioned.
pub fn polish(game: &Camelot, told: &[Told], variant: usize) -> Vec<String> {
    let mut tale: Vec<String> = Vec::new();
    let mut alone = None;
    for (place, item) in told.iter().enumerate() {
        let mut text = match item {
            Told::Journey(journey) => journey.sentence(variant),
            _ => item.sentence(),
        };
        let subject = subject(game, &text);
        let goes_on = subject.filter(|_| subject == alone);
        alone = subject.filter(|name| !item.is_eventful() || !mentions_another(game, &text[name.len()..]));
        if let (Some(name), Some(before)) = (goes_on, tale.last_mut()) {
            if let Some(to) = next_leg(&told[place - 1], item) {
                *before = sentence(&format!("{}, then {to}", before.trim_end_matches('.')));
                continue;
            }
            text.replace_range(..name.len(), "He");
        }
        tale.push(with_articles(game, text));
    }
    tale
}

/// Puts "the" before a lady whose card has only a title, such as "Lady of the Rock".
fn with_articles(game: &Camelot, text: String) -> String {
    let cards = game.cards();
    let is_title = |name: &&str| ["Lady of ", "Queen of "].iter().any(|title| name.starts_with(title));
    cards.ladies.iter().map(|card| card.name.as_str()).filter(is_title).fold(text, |text, name| {
        let text = text.replace(&format!(" {name}"), &format!(" the {name}"));
        if text.starts_with(name) { format!("The {text}") } else { text }
    })
}

/// Whether the rest of a sentence could hold somebody whom a later "he" might mean: a name that is no place's, or
/// any noun that is not known to be a thing. The working of a pass names both fighters.
fn mentions_another(game: &Camelot, rest: &str) -> bool {
    const THINGS: [&str; 10] =
        ["CP", "VP", "turn", "tournament", "coast", "path", "day", "adventure", "errand", "way"];
    if phrases(rest).iter().any(|phrase| phrase.is_working && phrase.text.matches("rolled").count() > 1) {
        return true;
    }
    let rest = without_working(rest);
    let rest = rest.trim_end_matches('.');
    let place = rest.match_indices(' ').map(|(at, _)| at).find(|at| game.is_place(&rest[at + 1..]));
    let words: Vec<&str> = rest[..place.unwrap_or(rest.len())].split([' ', ',', ':', '.']).collect();
    words.windows(2).any(|pair| {
        let is_noun = ["a", "an", "the", "his", "her", "1"].contains(&pair[0])
            || pair[1].starts_with(char::is_uppercase);
        is_noun && !THINGS.contains(&pair[1])
    })
}

/// The name of the player's knight with whom a sentence begins, unless it goes on "and" somebody else.
fn subject<'a>(game: &'a Camelot, text: &str) -> Option<&'a str> {
    let begins = |name: &&str| {
        text.strip_prefix(name).is_some_and(|rest| rest.starts_with(' ') && !rest.starts_with(" and "))
    };
    game.knights.iter().map(|knight| knight.name.as_str()).filter(begins).max_by_key(|name| name.len())
}

/// Where `item` leads, if it carries on the journey `before` it in the same manner.
fn next_leg<'a>(before: &Told, item: &'a Told) -> Option<&'a str> {
    match (before, item) {
        (Told::Journey(before), Told::Journey(leg)) if before.mounted == leg.mounted => Some(&leg.to),
        _ => None,
    }
}
