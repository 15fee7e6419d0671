//! The narrative points that supporters' players earn for each hour at the table.

use super::house::Payday;
use super::payment::points;
use super::questor::{Player, Questor, Role};
use super::{Commands, State, Turn, fields};
use crate::engine::arg::{Arg, joined};
use crate::engine::args::Args;
use crate::engine::call::Call;
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::engine::text::{count, duration};
use crate::engine::view::{Due, Preview, Tone};

const HOURS: Arg<i32> = Arg::new("hours");
const PAID: Arg<Vec<Id>> = Arg::new("who");

const HOUR: i32 = 3600;

const HOURLY: Spec =
    Spec::new("hourly", "Hourly points", "Pays the supporters' players for whole hours of play.")
        .also("pay time np")
        .topic("points")
        .key('H');

pub fn commands() -> Commands {
    vec![Command::new(HOURLY, hourly_fields, pay_hourly).preview(hourly_preview).offered(fields::anyone)]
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

fn hourly_fields(state: &State, args: &Args) -> Vec<Field> {
    let is_due = |questor: &&Questor| match args.has(HOURS) {
        true => state.table.is_present(questor.id),
        false => owed(state, questor) >= HOUR,
    };
    vec![
        Field::number(HOURS, "Hours", 1..=24, "Overrides the play clock.").hotkey('h'),
        Field::many(PAID, "Who", state.game.cast(), "By default, the supporters who were here.")
            .unfit(state.game.lead().map(|lead| lead.id))
            .default(joined(earners(state).filter(is_due).map(|questor| questor.id))),
    ]
}

fn hourly_preview(state: &State, args: &Args) -> Option<Preview> {
    let (paid, rate) = (args.list(PAID), state.game.house.hourly_rate(state.table.evenings));
    let row = |questor: &Questor| {
        let hours = args.get(HOURS).unwrap_or(owed(state, questor) / HOUR);
        let pay = if paid.contains(&questor.id) { hours.saturating_mul(rate) } else { 0 };
        Tone::Plain.item(&questor.name, format!("{} unpaid: +{pay}", duration(owed(state, questor).into())))
    };
    Some(Preview::of(earners(state).map(row).collect()))
}

/// Fractions of an hour are kept for next time.
fn pay_hourly(turn: &mut Turn, args: &Args) -> Ruled {
    let paid = args.list(PAID);
    if paid.is_empty() {
        return Err(Refusal::input(
            "No supporter has played a whole unpaid hour. Give a number of hours to pay anyway.",
        ));
    }
    let (clock, rate) = (turn.table.played, turn.game.house.hourly_rate(turn.table.evenings));
    for who in paid {
        let is_lead = turn.game.questor(who)?.role == Role::Lead;
        turn.forbid(is_lead, format!("The {}'s player earns no hourly points.", turn.game.terms().lead))?;
        let player = turn.game.player_mut(who)?;
        let hours = args.get(HOURS).unwrap_or(unpaid(player, clock) / HOUR);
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
    earners(state).any(is_owed).then(|| Due::new("Hourly points are due", Call::to(HOURLY)))
}

fn banked(state: &State, questor: &Questor) -> bool {
    state.game.player(questor).is_some_and(|player| player.banked >= HOUR)
}
