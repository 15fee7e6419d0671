//! How to win as a Knave: his goal, his acts so far, and what scores next.

use crate::engine::view::{Align, Row, Tone};
use crate::games::camelot::rules::prelude::{Camelot, Goal, Knight, Mark};

pub const GOAL: &str = "10 knave points, won by acts of villainy";

/// Each kind of act, with its deed in full and in a word or two.
const ACTS: [(Mark, &str, &str); 7] = [
    (Mark::Distressing, "Distress a lady", "distress"),
    (Mark::Looting, "Loot a shrine", "loot"),
    (Mark::Seizing, "Seize a castle", "storm"),
    (Mark::Sacrilege, "Slay a hermit", "slay hermit"),
    (Mark::Murder, "Slay a good knight", "slay good knight"),
    (Mark::Imprisoning, "Imprison a captive", "imprison"),
    (Mark::Piracy, "Take a ship", "piracy"),
];

/// Whether every seat is a knave's, so that the scenario's goal is nobody's.
pub fn has_only_knaves(game: &Camelot) -> bool {
    !game.knights.is_empty() && game.knights.iter().all(|knight| knight.has(Mark::Knave))
}

/// The goal of those who are seated, with what they need to reach it.
pub fn table_goal(game: &Camelot, goal: Goal) -> String {
    if has_only_knaves(game) { GOAL.to_owned() } else { goal.explain() }
}

/// How many more acts of this kind earn a point. The 1st, 3rd, 7th and 15th do, since the price keeps doubling.
fn wanting(knight: &Knight, act: Mark) -> i32 {
    let done = knight.mark(act).max(0);
    (2 << (done + 1).ilog2()) - 1 - done
}

/// The short form, for the stage: his points, and the acts that are nearest to the next.
pub fn outlook(knight: &Knight) -> Vec<Row> {
    if !knight.has(Mark::Knave) {
        return Vec::new();
    }
    let least = ACTS.iter().map(|(act, ..)| wanting(knight, *act)).min().unwrap_or(1);
    let nearest: Vec<&str> =
        ACTS.iter().filter(|(act, ..)| wanting(knight, *act) == least).map(|(.., word)| *word).collect();
    let times = if least > 1 { format!("{least} times: ") } else { String::new() };
    vec![
        Tone::Strong.item("Goal", format!("{} of 10 knave points", knight.kvp())),
        Tone::Plain.item("Scores", format!("{times}{}", nearest.join(", "))),
    ]
}

/// The long form, for his journal.
pub fn account(knight: &Knight) -> Vec<Row> {
    if !knight.has(Mark::Knave) {
        return Vec::new();
    }
    let line = |(act, deed, _): (Mark, &str, &str)| {
        let more = wanting(knight, act);
        let next = if more == 1 { Tone::Good } else { Tone::Plain }.span(format!("{more} more"));
        vec![Tone::Plain.span(deed), Tone::Plain.span(knight.mark(act)), next]
    };
    let columns = [("Act", Align::Left), ("Done", Align::Right), ("Next point after", Align::Left)];
    let mut rows = vec![
        Row::Heading(format!("Villainy: {} of {GOAL}", knight.kvp())),
        Row::Table(columns.map(|(head, align)| (head.to_owned(), align)).into(), ACTS.map(line).into()),
    ];
    rows.extend(
        (!knight.has(Mark::Usurper))
            .then(|| Tone::Dim.row("Holding Camelot for three turns earns one more.")),
    );
    rows
}
