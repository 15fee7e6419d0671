//! Narrative points: earning them, and spending them on facts.

use serde::{Deserialize, Serialize};

use super::fields::{self, number, points};
use super::house::Payday;
use super::questor::{Player, Questor, Role};
use super::{Commands, State, Trials, Turn, grail};
use crate::engine::call::Call;
use crate::engine::command::{Bare, Command, Spec, no_fields};
use crate::engine::field::{Choice, Field, Kind, joined};
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::reading::Args;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::text::{count, duration};
use crate::engine::view::{Due, Preview, Tone};

const HOUR: i32 = 3600;

pub fn commands() -> Commands {
    let spec = |name, title, help| Spec::new(name, title, help).topic("points");
    let awarding = spec("award", "Award points", "Rewards good play with narrative points.");
    let spending = spec("spend", "Spend points", "Buys a fact in the story, with a guide to its price.");
    let refunding = spec("refund", "Refund", "Rejects the last bought narration and returns its price.");
    let invoking =
        spec("weakness", "Invoke a weakness", "Pays a player whose questor's weakness harms the story.");
    let paying = spec("hourly", "Hourly points", "Pays the supporters' players for whole hours of play.");
    vec![
        Command::new(awarding.hint('p', "award"), award_fields, award).offered(fields::anyone),
        Command::new(spending.hint('s', "spend"), spend_fields, spend).offered(fields::anyone),
        Command::new(refunding, no_fields, refund).offered(|state| state.game.last_spend.is_some()),
        Command::new(invoking.topic("weaknesses").key('w'), weakness_fields, invoke).offered(fields::anyone),
        Command::new(paying.key('H'), hourly_fields, pay_hourly)
            .preview(hourly_preview)
            .offered(fields::anyone),
    ]
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Payment {
    who: Id,
    np: i32,
    text: String,
    weakness: String,
    by: String,
}

fn award_fields(state: &State, _: &Args) -> Vec<Field> {
    vec![
        fields::who(&state.game),
        number("np", "Points", 1, "Usually 1 to 3.").default(1).hotkey('p'),
        fields::text("For", "What earned it.").extra('t'),
    ]
}

fn award(turn: &mut Turn, Payment { who, np, text, .. }: Payment) -> Ruled {
    turn.game.player_mut(who)?.np += np;
    turn.tell(format!("{} gains {}", turn.game.voice(who), points(np)));
    turn.quote(&text);
    Ok(())
}

/// The price guide: each row is a word, its meaning, and the least and most points.
type Guide = [(&'static str, &'static str, i32, i32); 4];

const INFLUENCE: Guide = [
    ("scene", "a detail of the scene", 1, 1),
    ("scene-major", "a turn in the scene", 2, 3),
    ("world", "a detail of the world", 3, 4),
    ("world-major", "a turn in the world", 4, 5),
];
const ADVANTAGE: Guide = [
    ("slight", "slight or none", 0, 0),
    ("local", "great, here and now", 1, 1),
    ("solves", "solves the situation", 2, 3),
    ("quest", "advances the quest", 3, 4),
];
const HARM: Guide = [
    ("minor", "a small obstacle", 1, 1),
    ("local", "real trouble here", 2, 3),
    ("problem", "an urgent new problem", 3, 4),
    ("quest", "sets back the quest", 4, 5),
];

/// The least and most that the guide would charge. A house rule deepens the discount for harm, and
/// lets it pay.
fn price(game: &Trials, args: &Args) -> (i32, i32) {
    let range = |key: &str, guide: &Guide| {
        let word: String = args.get(key)?;
        guide.iter().find(|row| row.0 == word).map(|row| (row.2, row.3))
    };
    let (base, plus) = (range("influence", &INFLUENCE).unwrap_or((1, 1)), range("advantage", &ADVANTAGE));
    let bonus = game.house.harm_bonus;
    let minus = range("harm", &HARM).map_or((0, 0), |(least, most)| (least + bonus, most + bonus));
    let plus = plus.unwrap_or((0, 0));
    ((base.0 + plus.0 - minus.1).max(-bonus), (base.1 + plus.1 - minus.0).max(-bonus))
}

fn spend_fields(state: &State, args: &Args) -> Vec<Field> {
    let scale = |key, label: &str, guide: &Guide, help| {
        Field::new(key, label, Kind::One(guide.iter().map(|row| Choice::new(row.0, row.1)).collect()), help)
    };
    let (least, most) = price(&state.game, args);
    let guide = if least == most {
        format!("the guide says {least}")
    } else {
        format!("the guide says {least} to {most}")
    };
    vec![
        fields::who(&state.game),
        scale("influence", "Influence", &INFLUENCE, "How much the fact changes.")
            .default("scene")
            .hotkey('i'),
        scale("advantage", "Advantage", &ADVANTAGE, "How much it helps the party.")
            .default("slight")
            .hotkey('a'),
        scale("harm", "Harm", &HARM, "How much it hurts the party, which makes it cheaper.").hotkey('h'),
        number("np", "Price", -2, "The GM's price. By default, the guide's lowest.")
            .default(least)
            .gloss(guide)
            .hotkey('p'),
        fields::text("Fact", "It may not contradict what is established, or reveal a mystery.").extra('t'),
    ]
}

/// The last narration that was bought, in case the GM rejects it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spent {
    pub who: Id,
    pub np: i32,
    pub entry: u32,
}

fn spend(turn: &mut Turn, Payment { who, np, text, .. }: Payment) -> Ruled {
    grail::require_ordinary_play(turn)?;
    let floor = -turn.game.house.harm_bonus;
    turn.forbid(np < floor, format!("A narration costs at least {floor}, however harmful."))?;
    let had = turn.game.player_mut(who)?.np;
    fields::pay_np(turn, who, np)?;
    turn.game.last_spend = Some(Spent { who, np: np.min(had), entry: turn.entry_number() });
    let voice = turn.game.voice(who);
    turn.tell(match np {
        1.. => format!("{voice} spends {} on the story", points(np)),
        0 => format!("{voice} adds to the story for free"),
        _ => format!("{voice} gains {} for making trouble", points(-np)),
    });
    turn.quote(&text);
    Ok(())
}

fn refund(turn: &mut Turn, _: Bare) -> Ruled {
    let Spent { who, np, entry } = turn
        .game
        .last_spend
        .take()
        .ok_or_else(|| Refusal::input("No bought narration is left to refund."))?;
    let player = turn.game.player_mut(who)?;
    player.np = (player.np + np).max(0);
    turn.tell(format!(
        "The narration of entry {entry} is rejected, and {} gets back {}",
        turn.game.voice(who),
        points(np)
    ));
    Ok(())
}

fn weakness_fields(state: &State, args: &Args) -> Vec<Field> {
    let owned = fields::subject(&state.game, args).map_or(&[][..], |questor| &questor.weaknesses);
    let reach = match args.number("np").unwrap_or(1) {
        ..=1 => "harms the scene",
        2 => "harms the party's goals",
        _ => "harms the quest",
    };
    let choices = owned.iter().map(|weakness| Choice::new(weakness, weakness)).collect();
    vec![
        fields::who(&state.game),
        Field::new("weakness", "Weakness", Kind::One(choices), "One on the sheet.")
            .subject()
            .required(owned.len() > 1),
        number("np", "Points", 0, "1 if it harms the scene, 2 the goals, 3 or more the quest.")
            .default(1)
            .gloss(reach)
            .hotkey('p'),
        fields::text("Harm", "What it costs the party.").extra('t'),
        fields::by(),
    ]
}

fn invoke(turn: &mut Turn, Payment { who, np, text, weakness, by }: Payment) -> Ruled {
    grail::require_ordinary_play(turn)?;
    let questor = turn.game.questor(who)?.clone();
    let (name, voice) = (&questor.name, turn.game.voice(who));
    turn.forbid(
        fields::is_stranger(&turn.game, &questor, &by),
        format!("Only {voice} may invoke {name}'s weaknesses."),
    )?;
    turn.game.player_mut(who)?.np += np;
    let weakness = Some(&weakness).filter(|named| !named.is_empty()).or(questor.weaknesses.first());
    turn.tell(format!(
        "{name} gives in to a weakness{}",
        weakness.map(|w| format!(": {w}")).unwrap_or_default()
    ));
    turn.quote(&text);
    turn.tell(format!("{voice} gains {}", points(np)));
    Ok(())
}

/// Keeps count of the time for which each supporter's player has been at the table.
pub fn settle(turn: &mut Turn) {
    let State { table, game, .. } = &mut turn.state;
    let earning =
        game.party().filter(|q| q.role == Role::Support && table.is_present(q.id) && table.evening.is_some());
    let earning: Vec<Id> = earning.map(|questor| questor.player).collect();
    for player in &mut game.players {
        if earning.contains(&player.id) {
            player.since.get_or_insert(table.played);
        } else {
            (player.banked, player.since) = (unpaid(player, table.played), None);
        }
    }
}

fn unpaid(player: &Player, clock: i32) -> i32 {
    player.banked.saturating_add(player.since.map_or(0, |since| clock - since)).max(0)
}

fn owed(state: &State, questor: &Questor) -> i32 {
    state.game.player(questor).map_or(0, |player| unpaid(player, state.table.played))
}

fn earners(state: &State) -> impl Iterator<Item = &Questor> {
    state.game.party().filter(|questor| questor.role == Role::Support)
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Hourly {
    who: Vec<Id>,
    hours: Option<i32>,
}

fn hourly_fields(state: &State, args: &Args) -> Vec<Field> {
    let is_due = |questor: &&Questor| match args.has("hours") {
        true => state.table.is_present(questor.id),
        false => owed(state, questor) >= HOUR,
    };
    vec![
        Field::new("hours", "Hours", Kind::Number(1, 24), "Overrides the play clock.").hotkey('h'),
        Field::new("who", "Who", Kind::Many(state.game.cast()), "By default, the supporters who were here.")
            .default(joined(earners(state).filter(is_due).map(|questor| questor.id))),
    ]
}

fn hourly_preview(state: &State, args: &Args) -> Option<Preview> {
    let (paid, rate) = (args.ids("who"), state.game.house.hourly_rate(state.table.evenings));
    let row = |questor: &Questor| {
        let hours = args.number("hours").unwrap_or(owed(state, questor) / HOUR);
        let pay = if paid.contains(&questor.id) { hours.saturating_mul(rate) } else { 0 };
        Tone::Plain.item(&questor.name, format!("{} unpaid: +{pay}", duration(owed(state, questor).into())))
    };
    Some(Preview::of(earners(state).map(row).collect()))
}

/// Fractions of an hour are kept for next time.
fn pay_hourly(turn: &mut Turn, hourly: Hourly) -> Ruled {
    if hourly.who.is_empty() {
        return Err(Refusal::input(
            "No supporter has played a whole unpaid hour. Give a number of hours to pay anyway.",
        ));
    }
    let (clock, rate) = (turn.table.played, turn.game.house.hourly_rate(turn.table.evenings));
    for who in hourly.who {
        let is_lead = turn.game.questor(who)?.role == Role::Lead;
        turn.forbid(is_lead, format!("The {}'s player earns no hourly points.", turn.game.terms().lead))?;
        let player = turn.game.player_mut(who)?;
        let hours = hourly.hours.unwrap_or(unpaid(player, clock) / HOUR);
        let pay = hours.saturating_mul(rate);
        (player.banked, player.since) =
            ((unpaid(player, clock) - hours * HOUR).max(0), player.since.map(|_| clock));
        player.np = player.np.saturating_add(pay);
        turn.tell(format!(
            "{} gains {} for {}",
            turn.game.voice(who),
            points(pay),
            count(hours, "hour", "hours")
        ));
    }
    Ok(())
}

pub fn dues(state: &State) -> Option<Due> {
    let is_owed = |questor: &Questor| match state.game.house.payday {
        Payday::Hourly => owed(state, questor) >= HOUR,
        Payday::End => {
            owed(state, questor) >= HOUR && (state.table.evening.is_none() || banked(state, questor))
        }
        Payday::Start => state.table.evening.is_some() && banked(state, questor),
    };
    earners(state).any(is_owed).then(|| Due::new("Hourly points are due", Call::new("hourly")))
}

fn banked(state: &State, questor: &Questor) -> bool {
    state.game.player(questor).is_some_and(|player| player.banked >= HOUR)
}
