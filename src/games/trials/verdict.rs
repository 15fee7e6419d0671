//! What follows from a trial's dice, and the trade in the right to narrate it.

use crate::engine::highlights::Weight;
use serde::{Deserialize, Serialize};

use super::fields::{self, TEXT, WHO};
use super::pool::{Fallen, Hand};
use super::trial::Trial;
use super::virtue::DueDeed;
use super::{Commands, State, Trials, Turn, grail, infirmity, party, payment};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::Pick;
use crate::engine::command::Command;
use crate::engine::entry::{Fortune, Pool, Roll};
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::engine::text::{capital, listed};

pub const TO: Arg<Pick> = Arg::new("to");

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LastTrial {
    pub entry: u32,
    pub who: Vec<Id>,
    pub successes: i32,
    pub margin: i32,
    pub won: bool,
    /// The questor whose player narrates, or `None` for the GM.
    pub narrator: Option<Id>,
    /// Whether the narration can still be handed off or bought.
    pub negotiable: bool,
    pub scene: i32,
}

impl LastTrial {
    pub fn narrates(&self, game: &Trials) -> String {
        format!("{} narrates", self.narrator.map_or("The GM".to_owned(), |id| game.voice(id)))
    }
}

/// A surplus of 0 or 1 leaves the success incomplete, and one of 4 or more is decisive.
pub fn outcome(pools: Vec<Pool>, won: bool, margin: i32) -> Roll {
    let (outcome, fortune) = match (won, margin) {
        (true, 0) => ("narrow victory, nothing to spare".to_owned(), Fortune::Good),
        (true, 1) => ("narrow victory by 1".to_owned(), Fortune::Good),
        (true, 2..=3) => (format!("clear victory by {margin}"), Fortune::Good),
        (true, _) => (format!("decisive victory by {margin}"), Fortune::Good),
        (false, 0) => ("a tie".to_owned(), Fortune::Neutral),
        (false, -2..) => (format!("defeat by {}", -margin), Fortune::Bad),
        (false, _) => (format!("heavy defeat by {}", -margin), Fortune::Bad),
    };
    Roll { pools, outcome, fortune }
}

/// The foe of an opposed trial, once their dice have fallen.
pub struct Opponent {
    pub hand: Hand,
    pub fallen: Fallen,
}

pub fn judge(turn: &mut Turn, trial: &Trial, hands: &[Hand], own: Fallen, foe: Option<Opponent>) -> Ruled {
    let margin = own.total - foe.as_ref().map_or(trial.difficulty, |foe| foe.fallen.total);
    let won = margin > 0 || (margin == 0 && foe.is_none());
    let rival = foe.as_ref().map(|foe| foe.hand.who).filter(|id| *id != Id::NONE);
    let narrator = if won { Some(top_scorer(trial, &own)) } else { rival.filter(|_| margin < 0) };
    remember(turn, trial, foe.as_ref().map(|foe| foe.hand.name.as_str()), won, margin);
    let mut pools = own.pools;
    if let Some(Opponent { hand, fallen }) = foe {
        pools.extend(fallen.pools.into_iter().map(|pool| Pool { label: hand.name.clone(), ..pool }));
    }
    turn.show(outcome(pools, won, margin));
    if won && margin < 4 && hands.iter().all(|hand| hand.handful().target <= 1) {
        turn.tell("With so low a target, it can be told as decisive");
    }
    let losers: Vec<Id> = if won { rival.into_iter().collect() } else { trial.who.clone() };
    for who in losers.into_iter().filter(|who| margin.abs() >= 3 && !trial.spare.contains(who)) {
        let level = margin.abs() - 2;
        if trial.judgment && !won {
            lose_wisdom(turn, who, level)?;
        } else {
            infirmity::inflict(turn, who, trial.wound.unwrap_or(trial.aptitude), level, "")?;
        }
    }
    if let Some(goodness) = trial.deed {
        let virtue = turn.game.terms().virtue.clone();
        if won {
            let due = trial.who.iter().map(|who| DueDeed { who: *who, goodness, target: trial.deed_target });
            turn.game.deeds.extend(due);
            turn.tell(format!("The deed is done, and a roll for {virtue} is due"));
        } else {
            turn.tell(format!("The deed earns no {virtue}, though its complication may still strike"));
        }
    }
    let (entry, scene, who) = (turn.entry_number(), turn.table.scenes, trial.who.clone());
    conclude(
        turn,
        LastTrial { entry, who, successes: own.total, margin, won, narrator, negotiable: true, scene },
    );
    Ok(())
}

/// Keeps a decisive result for the recap, and a lesser one if the trial had a goal or a foe to name it by.
fn remember(turn: &mut Turn, trial: &Trial, foe: Option<&str>, won: bool, margin: i32) {
    let lesser = if foe.is_some() { Weight::Notable } else { Weight::Slight };
    let (result, weight) = match (won, margin) {
        (true, 4..) => ("A decisive victory", Weight::Notable),
        (false, ..=-3) => ("A heavy defeat", Weight::Notable),
        _ if trial.goal.is_empty() && foe.is_none() => return,
        (true, _) => ("A victory", lesser),
        (false, 0) => ("A tie", lesser),
        (false, _) => ("A defeat", lesser),
    };
    let names = listed(trial.who.iter().map(|who| turn.game.name(*who)), "and");
    let against = foe.map(|foe| format!(" against {foe}")).unwrap_or_default();
    let matter = match trial.goal.as_str() {
        "" => format!(", in {}", turn.game.terms().aptitude(trial.aptitude)),
        goal => format!(": {goal}"),
    };
    turn.remember(weight, format!("{result} for {names}{against}{matter}"));
}

pub fn conclude(turn: &mut Turn, last: LastTrial) {
    turn.tell(last.narrates(&turn.game));
    turn.game.last_trial = Some(last);
}

/// The leader narrates a group's victory, or else whoever scored most. Unless the GM breaks a tie, it
/// goes to the first named.
fn top_scorer(trial: &Trial, own: &Fallen) -> Id {
    let scored = trial.who.iter().zip(own.scores.iter().flatten());
    let top = scored.min_by_key(|(_, score)| -**score).map(|(id, _)| *id);
    trial.narrator.or(trial.leader).or(top).unwrap_or(trial.who[0])
}

pub fn lose_wisdom(turn: &mut Turn, who: Id, amount: i32) -> Ruled {
    let questor = turn.game.questor_mut(who)?;
    let lost = amount.min(questor.wisdom);
    questor.wisdom -= lost;
    if lost > 0 {
        turn.tell(format!("{} loses {lost} {}", turn.game.name(who), turn.game.terms().wisdom));
    }
    Ok(())
}

pub const HANDOFF: Spec =
    Spec::new("handoff", "Hand off narration", "Passes a victory to another narrator, for a point.")
        .also("pass victory narrate")
        .topic("narrating")
        .hint('o', "hand off");
pub const BUY: Spec =
    Spec::new("buy", "Buy the narration", "Pays a narrative point to tell one's own defeat.")
        .also("defeat narrate")
        .topic("narrating")
        .hint('b', "buy narration");

pub fn commands() -> Commands {
    vec![
        Command::new(HANDOFF, handoff_fields, hand_off).offered(|state| on_offer(state, true)),
        Command::new(BUY, buy_fields, buy_defeat).offered(|state| on_offer(state, false)),
    ]
}

fn on_offer(state: &State, won: bool) -> bool {
    let last = state
        .game
        .last_trial
        .as_ref()
        .filter(|last| state.game.party().any(|questor| last.who.contains(&questor.id)));
    last.is_some_and(|last| last.won == won && last.negotiable && last.scene == state.table.scenes)
}

fn negotiate(turn: &mut Turn, won: bool) -> Ruled<LastTrial> {
    let last = turn.game.last_trial.clone().ok_or_else(|| Refusal::input("There has been no trial yet."))?;
    let wrong =
        if won { "Only a victory can be handed off." } else { "Only a defeat's narration is for sale." };
    turn.forbid(last.won != won, wrong)?;
    turn.forbid(!last.negotiable, "The narration of the last trial is already settled.")?;
    turn.forbid(
        last.scene != turn.table.scenes,
        "The scene of the last trial is over, and its narration stands.",
    )?;
    Ok(LastTrial { negotiable: false, ..last })
}

fn handoff_fields(state: &State, _: &Args) -> Vec<Field> {
    let help = "Whoever accepts it. The player who gives it up adds a complication.";
    vec![
        Field::one(TO, "To", fields::speakers(&state.game), help).subject(),
        fields::text("Complication", "What goes wrong amid the victory.").extra('t'),
    ]
}

fn hand_off(turn: &mut Turn, args: &Args) -> Ruled {
    let taker = args.need(TO)?.id();
    let last = negotiate(turn, true)?;
    let giver = last.narrator.unwrap_or(last.who[0]);
    if taker == Some(giver) {
        return Err(
            Refusal::input(format!("{} already narrates. Choose another.", turn.game.voice(giver))).at(TO)
        );
    }
    taker.into_iter().chain([giver]).try_for_each(|who| party::require_present(turn, who))?;
    turn.game.player_mut(giver)?.np += 1;
    turn.tell(format!(
        "{} adds a complication, hands off the victory and gains {}",
        turn.game.voice(giver),
        payment::points(1)
    ));
    let last = LastTrial { narrator: taker, ..last };
    turn.quote(&args.text(TEXT));
    conclude(turn, last);
    Ok(())
}

fn buy_fields(state: &State, _: &Args) -> Vec<Field> {
    let losers = state.game.last_trial.iter().flat_map(|last| &last.who);
    let in_play = losers.filter(|id| state.game.party().any(|questor| questor.id == **id));
    let loser = in_play.min_by_key(|id| !state.table.is_present(**id));
    vec![fields::who(&state.game).defaults(loser), fields::text("Narration", "How it goes wrong.").extra('t')]
}

fn buy_defeat(turn: &mut Turn, args: &Args) -> Ruled {
    let who = args.need(WHO)?;
    let last = negotiate(turn, false)?;
    grail::require_ordinary_play(turn)?;
    let name = turn.game.name(who);
    turn.forbid(!last.who.contains(&who), format!("{name} took no part in that trial."))?;
    party::require_present(turn, who)?;
    payment::pay_np(turn, who, 1)?;
    turn.tell(format!("{} pays {} to tell the defeat", capital(&turn.game.voice(who)), payment::points(1)));
    turn.quote(&args.text(TEXT));
    turn.game.last_trial = Some(LastTrial { narrator: Some(who), ..last });
    Ok(())
}
