//! Runs the machine for a command, with the campaign's dice, and writes what happened into the log.

use std::collections::VecDeque;

use super::fields::{CARD, DICE};
use super::{Turn, telling};
use crate::engine::arg::{Arg, Faces};
use crate::engine::args::Args;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, RefusalKind, Ruled};
use crate::engine::text::count;
use crate::engine::turn::DiceRequest;
use crate::games::camelot::machine::{self, Hand, Table, Topic};
use crate::games::camelot::state::step::{Frame, Step, Steps};

/// No field takes these faces. The journal records under this key the throws that the table never makes, such as cards.
const HIDDEN: Arg<Faces> = Arg::new("card");

/// What one action supplies to the machine: its answer and the faces that were typed, and after those the campaign's
/// dice.
struct Given<'a> {
    turn: &'a mut Turn,
    answer: Option<String>,
    faces: VecDeque<u8>,
    cards: VecDeque<String>,
    /// The table has left its next roll to the program.
    delegated: bool,
}

impl Table for Given<'_> {
    fn faces(&mut self, dice: usize, sides: u8, hand: Hand) -> Ruled<Option<Vec<u8>>> {
        let typed = (hand != Hand::Hidden && !self.faces.is_empty())
            .then(|| self.faces.drain(..dice.min(self.faces.len())).collect());
        if hand == Hand::Table && typed.is_none() && !std::mem::take(&mut self.delegated) {
            return Ok(None);
        }
        let arg = if hand == Hand::Hidden { HIDDEN } else { DICE };
        self.turn.roll(arg, DiceRequest { roller: "That", dice, sides, secret: false }, typed).map(Some)
    }

    fn answer(&mut self) -> Option<String> {
        self.answer.take()
    }

    fn card(&mut self, drawable: &[&str]) -> Option<String> {
        let card = self.cards.pop_front_if(|card| drawable.contains(&card.as_str()))?;
        // The card answers the question of which is drawn, in place of that question's first option.
        self.answer.take_if(|answer| answer == machine::ANY_CARD);
        Some(card)
    }
}

/// Runs the game on to its next prompt, and tells what happened. If the table uses real dice, `delegated` leaves
/// the next roll to the program.
pub fn play(turn: &mut Turn, answer: Option<String>, args: &Args, delegated: bool) -> Ruled {
    let mut game = turn.game.clone();
    let faces = args.list(DICE).concat().into();
    let acted = answer.is_some() || delegated || args.has(DICE);
    let mut given = Given { turn, answer, faces, cards: args.list(CARD).into(), delegated };
    let told = machine::advance(&mut game, &mut given, acted)?;
    if !given.faces.is_empty() {
        let spare = count(given.faces.len(), "die is", "dice are");
        return Err(
            Refusal::new(RefusalKind::Dice, format!("{spare} left over at the next decision.")).at(DICE)
        );
    }
    if let Some(card) = given.cards.front() {
        let why =
            "It may be in play, dead or of the wrong sort. After `draw own`, the game asks for each card.";
        return Err(
            Refusal::input(format!("{card} cannot be drawn before the next decision. {why}")).at(CARD)
        );
    }
    let before = std::mem::replace(&mut turn.game, game);
    telling::write(turn, &before, &told);
    Ok(())
}

/// Runs steps ahead of the pending one, which is then asked again.
pub fn interpose(turn: &mut Turn, who: Id, errand: u32, steps: Steps, args: &Args) -> Ruled {
    if !machine::prompt(&turn.game)
        .is_some_and(|prompt| matches!(prompt.topic, Topic::Move | Topic::Audience | Topic::Pause))
        || turn.game.combat.is_some()
    {
        return Err(Refusal::input(
            "Finish or `settle` this step first. It can be done when a knight is to move, or to end his turn.",
        ));
    }
    let game = &mut turn.game;
    let restore = [Step::Greet(game.met.clone()), Step::Result(game.outcome)];
    (game.inputs, game.told) = (Vec::new(), 0);
    game.steps.extend(steps.into_iter().chain(restore).rev().map(|step| Frame { who, errand, step }));
    play(turn, None, args, false)
}
