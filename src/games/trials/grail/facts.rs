//! Describing the Grail and its trials, and paying for that.

use super::{Stage, lead, ordeal, require_stage, spec};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::Pick;
use crate::engine::command::Command;
use crate::engine::entry::OccasionKind;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::highlights::{Weight, quoting};
use crate::engine::id::Id;
use crate::engine::refusal::Ruled;
use crate::engine::spec::Spec;
use crate::engine::text::{capital, count};
use crate::games::trials::fields::{self, APTITUDE, NP, TEXT, number};
use crate::games::trials::payment::{self, points};
use crate::games::trials::{Commands, State, Turn, party};

pub const SPEAKER: Arg<Pick> = Arg::new("who");
const FACTS: Arg<i32> = Arg::new("facts");
pub const TO: Arg<Id> = Arg::new("to");

pub const FACT: Spec =
    spec("grail fact", "State a fact", "Describes the Grail or its next trial, at a point a fact.")
        .hint('f', "fact");

pub const DONATE: Spec =
    spec("grail donate", "Donate points", "Gives the lead's narrative points to the others.")
        .also("gift share np")
        .hint('D', "donate");

pub fn commands() -> Commands {
    let is_met = |state: &State| state.game.grail.is_met();
    vec![
        Command::new(FACT, fact_fields, state_fact).offered(is_met),
        Command::new(DONATE, donate_fields, donate).offered(is_met),
    ]
}

fn fact_fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, grail) = (&state.game, &state.game.grail);
    let in_trials = grail.stage == Stage::Trials;
    let help = "A supporter, or the GM, who fills in the rest for free.";
    vec![
        Field::one(SPEAKER, "Who", fields::speakers(game), help).subject().gloss(
            fields::subject(game, args)
                .map(|questor| format!("has {} NP; 1 a fact", game.np(questor)))
                .unwrap_or_default(),
        ),
        fields::text("Fact", "It may be spoken and not typed.").subject().required(false),
        number(FACTS, "Facts", 1, "Four describe a trial. Donated points are spent first.").default(1).gloss(
            if in_trials {
                format!("{} of 4 told", grail.facts)
            } else {
                "each supporter's first is free".to_owned()
            },
        ),
        Field::one(APTITUDE, "Aptitude", fields::aptitudes(game), "The one that this trial tests.")
            .shown(in_trials),
    ]
}

fn state_fact(turn: &mut Turn, args: &Args) -> Ruled {
    require_stage(&turn.game, |_| turn.game.grail.is_met())?;
    let (facts, speaker) = (args.get(FACTS).unwrap_or(1), args.need(SPEAKER)?.id());
    let voice = speaker.map_or("The GM".to_owned(), |who| capital(&turn.game.voice(who)));
    turn.tell(format!("{voice} states {}", count(facts, "fact", "facts")));
    turn.quote(&args.text(TEXT));
    if let Some(fact) = args.get(TEXT) {
        let grail = turn.game.terms().grail.clone();
        turn.remember(Weight::Slight, quoting(&format!("{voice} tells of {grail}"), &fact));
        turn.mark(OccasionKind::Revelation, format!("Of {grail}"), fact);
    }
    if let Some(who) = speaker {
        let reason = format!("The {}'s player may donate points, but not describe.", turn.game.terms().lead);
        turn.forbid(lead(&turn.game)?.id == who, reason)?;
        party::require_present(turn, who)?;
        let grail = &mut turn.game.grail;
        let price = facts - i32::from(grail.silent.contains(&who));
        let gift = price.min(grail.donated);
        grail.silent.retain(|silent| *silent != who);
        grail.donated -= gift;
        if gift > 0 {
            turn.tell(format!("{gift} of the donated points pay for it"));
        }
        payment::pay_for_scene(turn, who, price - gift)?;
    }
    if turn.game.grail.stage == Stage::Trials {
        turn.game.grail.facts += facts;
        if let Some(aptitude) = args.get(APTITUDE) {
            ordeal::require_untested(turn, aptitude)?;
            turn.game.grail.called = Some(aptitude);
            turn.tell(format!("It is a trial of {}", turn.game.terms().aptitude(aptitude)));
        }
    }
    Ok(())
}

fn donate_fields(state: &State, _: &Args) -> Vec<Field> {
    let owned = state.game.lead().map_or(0, |lead| state.game.np(lead));
    let takers = state.game.cast();
    vec![
        number(NP, "Points", 1, "Narrative points of the lead's player.")
            .subject()
            .gloss(format!("of {owned}")),
        Field::one(TO, "To", takers, "One player. By default, the whole group.").hotkey('t'),
    ]
}

fn donate(turn: &mut Turn, args: &Args) -> Ruled {
    let (np, to) = (args.need(NP)?, args.get(TO));
    require_stage(&turn.game, |_| turn.game.grail.is_met())?;
    let giver = lead(&turn.game)?.id;
    party::require_present(turn, giver)?;
    payment::pay_np(turn, giver, np)?;
    match to {
        Some(taker) => turn.game.player_mut(taker)?.np += np,
        None => turn.game.grail.donated += np,
    }
    let taker = to.map_or("the group".to_owned(), |taker| turn.game.voice(taker));
    turn.tell(format!("{} gives {} to {taker}", capital(&turn.game.voice(giver)), points(np)));
    Ok(())
}
