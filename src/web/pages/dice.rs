//! A roll as dice. A success has a tick, a die that does not count is struck through, and one that exploded has a "!".

use askama::Template;

use super::rows::html;
use crate::engine::entry::{Pool, Roll, ShownDie};

/// More dice than this are drawn smaller.
const FEW: usize = 12;

#[derive(Template)]
#[template(path = "table/dice.html", config = "assets/templates/askama.toml")]
struct Dice<'a> {
    roll: &'a Roll,
    is_handful: bool,
}

/// A `<div class="roll">`: each pool's dice over its tally, and then the outcome.
pub fn roll(roll: &Roll) -> String {
    let count: usize = roll.pools.iter().map(|pool| pool.faces.len()).sum();
    html(&Dice { roll, is_handful: count > FEW })
}

/// The log does not say how many sides a die had, but a pool's passing faces may. Where they leave it in
/// doubt, a die is a plain counter with a numeral.
fn sides(pool: &Pool) -> Option<u32> {
    let most = pool.passing.checked_ilog2()?;
    match most {
        _ if pool.faces.iter().any(|face| u32::from(*face) > most.max(6)) => None,
        10 if !pool.passes(1) => Some(10),
        // A lone die that passes on low faces may well be a d20.
        ..=6 if pool.faces.len() > 1 => Some(6),
        _ => None,
    }
}

fn classes(pool: &Pool, die: &ShownDie) -> String {
    let pips = format!("pips p{}", die.face);
    let is_counted = pool.passing != 0 || !pool.marks.successes.is_empty();
    let classes = [
        ("die", true),
        (pips.as_str(), sides(pool) == Some(6)),
        ("ten", sides(pool) == Some(10)),
        ("long", die.face.chars().count() > 2),
        ("passes", die.passes && die.discarded.is_none()),
        ("fails", is_counted && !die.passes),
        ("exploded", die.exploded),
        ("discarded", die.discarded.is_some()),
    ];
    classes.iter().filter(|(_, is)| *is).map(|(class, _)| *class).collect::<Vec<_>>().join(" ")
}

/// What a screen reader says for a die.
fn said(die: &ShownDie) -> String {
    let marks = [die.exploded.then_some("exploded"), die.discarded.or(die.passes.then_some("success"))];
    [die.face.as_str()].into_iter().chain(marks.into_iter().flatten()).collect::<Vec<_>>().join(", ")
}

/// Whose dice they are, what they come to, and which do not count: "Kay · 2 of 5 · dropped: 1".
fn caption(pool: &Pool) -> String {
    let discards = ["rerolled", "dropped"].map(|why| {
        let faces: Vec<String> =
            pool.dice().filter(|die| die.discarded == Some(why)).map(|die| die.face).collect();
        if faces.is_empty() { String::new() } else { format!("{why}: {}", faces.join(" ")) }
    });
    let parts = [&pool.label, &pool.tally].into_iter().chain(&discards).filter(|part| !part.is_empty());
    parts.map(String::as_str).collect::<Vec<_>>().join(" · ")
}
