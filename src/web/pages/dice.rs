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

/// The log does not say how many sides a die had. A lone low face may well be a d20's, so it keeps its numeral.
fn has_pips(pool: &Pool) -> bool {
    let is_like_cubes = pool.faces.len() > 1 || (pool.passes(6) && !pool.passes(1));
    is_like_cubes && !pool.marks.fate && pool.faces.iter().all(|face| (1..=6).contains(face))
}

fn classes(pool: &Pool, die: &ShownDie) -> String {
    let pips = format!("pips p{}", die.face);
    let is_counted = pool.passing != 0 || !pool.marks.successes.is_empty();
    let classes = [
        ("die", true),
        (pips.as_str(), has_pips(pool)),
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
