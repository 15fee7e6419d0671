//! What the passing of time does: days of rest, and the end of a session.

use super::consequences::Owed;
use super::fields::{self, HEROES};
use super::hero::{Adversity, Harm, Hero};
use super::{Commands, HeroQuest, State, Turn, attempt, items, supporting};
use crate::engine::arg::{Arg, joined};
use crate::engine::args::Args;
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::refusal::Ruled;
use crate::engine::spec::Spec;
use crate::engine::text::{count, listed};

const DAYS: Arg<i32> = Arg::new("days");

pub fn commands() -> Commands {
    let rest = Spec::new("rest", "Rest", "Lets days pass: a hurt mends in one, an impairment in seven.");
    vec![Command::new(rest.topic("healing").key('Z'), rest_fields, take_rest).offered(fields::anyone)]
}

fn rest_fields(state: &State, _: &Args) -> Vec<Field> {
    let help = "One for each hurt, seven for each impairment. The series sets injuries. Days add up.";
    vec![
        fields::number(DAYS, "Days", 1, help).subject().default(1),
        Field::many(HEROES, "Who", state.game.cast(), "Those who rest, with their followers.")
            .default(joined(state.game.party().map(|hero| hero.id)))
            .hotkey('w'),
    ]
}

/// Rests everyone on a sheet, and gives the states that have mended. A character mends one state of each kind at
/// a time, and days that are left over go to the next.
fn mend(sheet: &mut Hero, days: i32, injury_days: i32) -> Vec<Adversity> {
    let needed = |harm: Harm| match harm {
        Harm::Dazed | Harm::Unconscious => Some(0),
        Harm::Hurt => Some(1),
        Harm::Impaired => Some(7),
        Harm::Injured => Some(injury_days),
        Harm::Dying | Harm::Dead => None,
    };
    let bearers: Vec<Id> = sheet.states.iter().map(|state| sheet.bearer(&state.on).id()).collect();
    let mut spent: Vec<(Id, Harm, i32)> = Vec::new();
    for (state, bearer) in sheet.states.iter_mut().zip(bearers) {
        let same = spent.iter().filter(|(who, harm, _)| (*who, *harm) == (bearer, state.harm));
        let left = days - same.map(|(.., days)| days).sum::<i32>();
        let taken = (needed(state.harm).unwrap_or(0) - state.rested).clamp(0, left);
        state.rested += taken;
        spent.push((bearer, state.harm, taken));
    }
    sheet.states.extract_if(.., |state| needed(state.harm).is_some_and(|days| state.rested >= days)).collect()
}

/// Supporting characters mend as time passes for the whole party.
fn take_rest(turn: &mut Turn, args: &Args) -> Ruled {
    let (days, injury_days, mut resting) =
        (args.need(DAYS)?, turn.game.options.injury_days, args.list(HEROES));
    let is_everyone = turn.game.party().all(|hero| resting.contains(&hero.id));
    let names = if is_everyone {
        "the party".to_owned()
    } else {
        listed(resting.iter().map(|id| turn.game.name(*id)), "and")
    };
    turn.tell(format!("{} of rest for {names}", count(days, "day", "days")));
    resting.extend(turn.game.supporting.iter().map(|one| one.sheet.id).filter(|_| is_everyone));
    attempt::close(&mut turn.game);
    turn.game.failed.clear();
    for who in resting {
        let sheet = turn.game.sheet_mut(who)?;
        let mended = mend(sheet, days, injury_days);
        let news = |state: &Adversity| {
            format!("{} recovered from being {}", sheet.bearer(&state.on).name(), state.harm.word())
        };
        mended
            .iter()
            .map(news)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|news| supporting::tell(turn, who, news));
        items::age(turn, who, days)?;
        offer_deaths(&mut turn.game, who, |_| true);
    }
    Ok(())
}

/// Offers the death of each character on this sheet who is dying in a state that `is_due`.
pub fn offer_deaths(game: &mut HeroQuest, sheet: Id, is_due: impl Fn(&Adversity) -> bool) {
    let states = game.sheets().filter(|own| own.id == sheet).flat_map(|sheet| &sheet.states);
    let dying = states.filter(|state| state.harm == Harm::Dying && is_due(state));
    let new = dying.filter(|state| game.owed.iter().all(|owed| owed.doom != Some(state.id)));
    let death = |state: &Adversity| Owed {
        who: sheet,
        harm: Some(Harm::Dead),
        on: state.on.clone(),
        doom: Some(state.id),
        ..Owed::default()
    };
    let deaths: Vec<Owed> = new.map(death).collect();
    game.owed.extend(deaths);
}

pub fn end_session(turn: &mut Turn) {
    let game = &mut turn.game;
    game.owed.retain(|owed| owed.harm > Some(Harm::Hurt));
    let was_hurt = game.party().flat_map(|hero| &hero.states).any(|state| state.harm <= Harm::Hurt);
    game.sheets_mut().for_each(|sheet| sheet.states.retain(|state| state.harm > Harm::Hurt));
    let sheets: Vec<Id> = game.sheets().map(|sheet| sheet.id).collect();
    sheets.into_iter().for_each(|sheet| offer_deaths(game, sheet, |state| state.doomed));
    if was_hurt {
        turn.tell("Every hurt is gone");
    }
}
