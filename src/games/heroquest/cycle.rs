//! The pass/fail cycle, and the resistance that it suggests.

use serde::{Deserialize, Serialize};

use super::dice::{Degree, share};
use super::fields::NAME;
use super::tiers::{self, TIER};
use super::{Commands, HeroQuest, Turn};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::Choice;
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::engine::text::same_name;
use crate::engine::view::{Row, Span, Tone};

const RESULT: Arg<String> = Arg::new("result");

pub const CLASSES: [&str; 6] = ["very-low", "low", "moderate", "high", "very-high", "nearly-impossible"];
const ARROWS: [&str; 5] = ["▼", "↓", "→", "↑", "▲"];
const RESULTS: [&str; 6] = ["rout", "defeat", "tie", "victory", "triumph", "erase"];
/// How many obstacles the chart keeps. Older ones are only in the log.
const KEPT: usize = 40;

pub fn commands() -> Commands {
    let spec = Spec::new(
        "obstacle",
        "Chart an obstacle",
        "Adds an obstacle to the pass/fail chart, or erases the last.",
    );
    vec![Command::new(spec.topic("cycle").gm_only(), |_, args| obstacle_fields(args), chart_by_hand)]
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Obstacle {
    pub name: String,
    /// From −2 to 2. A major or complete result counts twice.
    pub arrow: i32,
    scene: i32,
}

/// Where several heroes contest one prize in a scene, the worst result stands for it. An obstacle is known to be a
/// prize by the quotation marks round its `name`.
pub fn record(turn: &mut Turn, name: &str, degree: Degree) {
    let (arrow, scene) = ((degree + degree.signum()) / 2, turn.table.scenes);
    let cycle = &mut turn.game.cycle;
    let named =
        |last: &&mut Obstacle| last.scene == scene && name.starts_with('“') && same_name(&last.name, name);
    match cycle.last_mut().filter(named) {
        Some(last) => last.arrow = last.arrow.min(arrow),
        None => cycle.push(Obstacle { name: name.to_owned(), arrow, scene }),
    }
    cycle.drain(..cycle.len().saturating_sub(KEPT));
}

/// The class of resistance that the last two obstacles call for, as a place in [`CLASSES`]. The players' copy
/// has no chart, and so none.
pub fn suggested(game: &HeroQuest) -> Option<usize> {
    let last: Vec<i32> = game.cycle.iter().rev().take(2).map(|obstacle| obstacle.arrow).collect();
    let total = |sign: i32| last.iter().map(|arrow| (arrow * sign).max(0)).sum::<i32>();
    let class = match (total(-1), total(1)) {
        (3.., _) => 0,
        (2, _) => 1,
        _ if last == [0, 0] => 1,
        (0, 2) => 3,
        (0, 3..) => 4,
        _ => 2,
    };
    (!game.veiled).then_some(class)
}

/// The resistance that the chart suggests.
pub fn next(game: &HeroQuest, master: bool) -> Option<i32> {
    suggested(game).map(|class| resistance(game, class, master))
}

pub fn base(game: &HeroQuest, master: bool) -> i32 {
    let ratings: Vec<i32> =
        game.party().map(|hero| if master { hero.best() } else { hero.colour_rating() }).collect();
    match (game.options.base, ratings.len() as i32) {
        (0, 0) => 14,
        (0, heroes) => share(ratings.iter().sum(), 1, heroes),
        (fixed, _) => fixed,
    }
}

pub fn resistance(game: &HeroQuest, class: usize, master: bool) -> i32 {
    let base = base(game, master);
    [(base - TIER).min(6), base - 6, base, base + 6, base + 9, base + 2 * TIER][class]
        .clamp(1, crate::engine::limits::RATING)
}

fn arrow(obstacle: &Obstacle) -> Span {
    [Tone::Bad, Tone::Dim, Tone::Good][(obstacle.arrow.signum() + 1) as usize]
        .span(ARROWS[(obstacle.arrow + 2) as usize])
}

/// The last `count` obstacles as a path that climbs with victories, in at most `height` lines.
fn chart(game: &HeroQuest, count: usize, height: i32) -> Vec<Row> {
    let shown = &game.cycle[game.cycle.len().saturating_sub(count)..];
    let climb = |level: &mut i32, obstacle: &Obstacle| {
        *level += obstacle.arrow;
        Some(*level)
    };
    let levels: Vec<i32> = shown.iter().scan(0, climb).collect();
    let (low, high) = (levels.iter().copied().min().unwrap_or(0), levels.iter().copied().max().unwrap_or(-1));
    let lines = (high - low + 1).min(height);
    let line_of = |level: i32| (level - low) * (lines - 1) / (high - low).max(1);
    let cell = |line: i32| {
        move |(obstacle, level): (&Obstacle, &i32)| {
            [if line_of(*level) == line { arrow(obstacle) } else { Tone::Dim.span("·") }, Tone::Dim.span("·")]
        }
    };
    (0..lines).rev().map(|line| Row::Text(shown.iter().zip(&levels).flat_map(cell(line)).collect())).collect()
}

fn advice(game: &HeroQuest) -> Option<Row> {
    let class = suggested(game)?;
    let [master, colour] = [true, false].map(|master| tiers::write(resistance(game, class, master)));
    Some(
        Tone::Secret
            .item("Resistance", format!("{} {colour} (best {master})", CLASSES[class].replace('-', " "))),
    )
}

/// The next resistance comes first, since there may be no room for the chart.
pub fn brief(game: &HeroQuest) -> Vec<Row> {
    let label = |(line, row): (usize, Row)| match row {
        Row::Text(path) => Row::Item(if line == 0 { "Pass/fail" } else { "" }.to_owned(), path),
        other => other,
    };
    advice(game).into_iter().chain(chart(game, 10, 3).into_iter().enumerate().map(label)).collect()
}

pub fn full(game: &HeroQuest) -> Vec<Row> {
    let Some(advice) = advice(game) else { return Vec::new() };
    let bases = format!(
        "{} by colour abilities, {} by master abilities",
        tiers::write(base(game, false)),
        tiers::write(base(game, true))
    );
    let listed =
        game.cycle.iter().rev().take(12).map(|obstacle| {
            Row::Text(vec![arrow(obstacle), Tone::Plain.span(format!(" {}", obstacle.name))])
        });
    let head =
        [Row::Gap, Row::Heading("The pass/fail cycle".to_owned())].into_iter().chain(chart(game, 26, 9));
    head.chain([advice, Tone::Plain.item("Base", bases)]).chain(listed).collect()
}

fn obstacle_fields(args: &Args) -> Vec<Field> {
    vec![
        Field::one(
            RESULT,
            "Result",
            Choice::words(&RESULTS),
            "A rout or triumph is major, and counts twice.",
        )
        .subject(),
        Field::name(NAME, "Obstacle", "What was faced.")
            .subject()
            .required(false)
            .only_if(args.text(RESULT) != "erase", "only the last obstacle can be erased."),
    ]
}

fn chart_by_hand(turn: &mut Turn, args: &Args) -> Ruled {
    let place = RESULTS.iter().position(|word| *word == args.text(RESULT)).unwrap_or(2);
    if let Some(degree) = [-3, -2, 0, 2, 3].get(place) {
        let name = args.get(NAME).unwrap_or("an obstacle".to_owned());
        record(turn, &name, *degree);
        turn.tell_gm(format!("The chart shows {name} as a {}", RESULTS[place]));
        return Ok(());
    }
    let erased = turn.game.cycle.pop().ok_or_else(|| Refusal::input("The chart is empty."))?;
    turn.tell_gm(format!("The chart no longer shows {}", erased.name));
    Ok(())
}
