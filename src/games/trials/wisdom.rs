//! Turning virtue into wisdom. The stake is made before the GM names the target.

use crate::engine::highlights::Weight;
use serde::{Deserialize, Serialize};

use super::fields::{self, NP, OWN_DICE, TARGET, TEXT, Thrown, VIRTUE, WHO, number};
use super::pool::Hand;
use super::{Commands, State, Trials, Turn, party, payment, virtue};
use crate::engine::args::Args;
use crate::engine::call::Call;
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::engine::text::capital;
use crate::engine::view::{Due, Preview, Tone};

pub const ENLIGHTEN: Spec = Spec::new(
    "enlighten",
    "Enlightenment",
    "Stakes virtue on a roll for wisdom. The target is asked for once the stake is made.",
)
.also("pray meditate vision insight")
.topic("wisdom")
.hint('e', "enlighten");

pub fn commands() -> Commands {
    vec![Command::new(ENLIGHTEN, enlighten_fields, enlighten).preview(preview).offered(fields::anyone)]
}

/// Virtue already paid, waiting for its target.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stake {
    pub who: Id,
    pub virtue: i32,
    /// The narrative points spent on the scene, if the stake comes from a healing.
    pub healing: Option<i32>,
}

fn staked<'a>(game: &'a Trials, args: &Args) -> Option<&'a Stake> {
    game.stakes.iter().find(|stake| Some(stake.who) == args.get(WHO))
}

pub fn target(args: &Args) -> Field {
    let meaning = match args.get(TARGET) {
        None => "5–6 minimal, 3–4 ordinary, 1–2 good, 0 amazing",
        Some(7..) => "barely a scene",
        Some(5..) => "a minimal scene",
        Some(3..) => "an ordinary scene",
        Some(1..) => "a good scene",
        Some(_) => "an amazing scene",
    };
    let help = "The number to beat, set by how well the scene was made.";
    Field::number(TARGET, "Target", 0..=10, help).start(4).gloss(meaning).topic("wisdom")
}

fn enlighten_fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, stake) = (&state.game, staked(&state.game, args));
    let owned = fields::subject(game, args).map(|questor| format!("of {}", questor.virtue));
    let bare_healing = stake.and_then(|stake| stake.healing).filter(|np| *np <= 1);
    let mut fields = vec![
        fields::who(game),
        number(VIRTUE, capital(&game.terms().virtue), 1, "The stake: one die each, and all of it is spent.")
            .required(true)
            .defaults(stake.map(|stake| stake.virtue))
            .gloss(owned.unwrap_or_default())
            .shown(stake.is_none())
            .hotkey('v'),
        fields::scene_price(game, args).shown(stake.is_none()),
        target(args)
            .required(stake.is_some())
            .shown(stake.is_some())
            .defaults(bare_healing.map(|_| 9))
            .pinned()
            .hotkey('t'),
        fields::text("Scene", "What opens the questor's eyes.").extra('d'),
    ];
    fields.extend(fields::dice().map(|field| field.shown(stake.is_some())));
    fields
}

fn preview(state: &State, args: &Args) -> Option<Preview> {
    let dice = args.get(VIRTUE)?;
    match (args.get(TARGET), staked(&state.game, args)) {
        (Some(target), _) => virtue::gain_preview(dice, target, &state.game.terms().wisdom),
        (None, Some(_)) => {
            Some(Preview::of(vec![Tone::Plain.row(format!("{dice} staked. Now name the target."))]))
        }
        (None, None) => {
            Some(Preview::of(vec![Tone::Dim.row("The GM names the target once this is staked.")]))
        }
    }
}

fn enlighten(turn: &mut Turn, args: &Args) -> Ruled {
    let (who, virtue, target) = (args.need(WHO)?, args.need(VIRTUE)?, args.get(TARGET));
    let (name, term) = (turn.game.name(who), turn.game.terms().virtue.clone());
    party::require_present(turn, who)?;
    let earlier = turn.game.stakes.iter().position(|stake| stake.who == who);
    let paid = earlier.map_or(0, |place| turn.game.stakes.remove(place).virtue);
    turn.forbid(paid > 0 && paid != virtue, format!("{name} has already staked {paid} {term}."))?;
    let reason = format!("Before {}, there is no time for such a scene.", turn.game.terms().grail);
    turn.forbid(paid == 0 && turn.game.grail.is_met(), reason)?;
    payment::pay_virtue(turn, who, virtue - paid)?;
    turn.tell(match (paid, target) {
        (0, None) => format!("{name} seeks enlightenment, staking {virtue} {term}"),
        (0, Some(target)) => format!("{name} seeks enlightenment, staking {virtue} {term}: target {target}"),
        (_, target) => {
            format!("{name}'s stake of {virtue} {term} meets target {}", target.unwrap_or_default())
        }
    });
    turn.quote(&args.text(TEXT));
    payment::pay_for_scene(turn, who, args.get(NP).unwrap_or(0))?;
    play(turn, Some(Stake { who, virtue, healing: None }), target, &Thrown::of(args, OWN_DICE))
}

/// Rolls a stake if its target is known, and otherwise keeps it until it is.
pub fn play(turn: &mut Turn, stake: Option<Stake>, target: Option<i32>, thrown: &Thrown) -> Ruled {
    let (Some(stake), Some(target)) = (&stake, target) else {
        if thrown.is_given() {
            return Err(Refusal::input("Dice need a target to beat.").at(TARGET));
        }
        turn.game.stakes.extend(stake);
        return Ok(());
    };
    let (name, wisdom) = (turn.game.name(stake.who), turn.game.terms().wisdom.clone());
    let gained = virtue::roll_for(turn, &Hand::bare(&name, stake.virtue, target), thrown, &wisdom)?;
    turn.game.questor_mut(stake.who)?.wisdom += gained;
    if gained > 0 {
        turn.remember(Weight::Slight, format!("{name} gains {gained} {wisdom}"));
    }
    Ok(())
}

pub fn dues(game: &Trials) -> Vec<Due> {
    let due = |stake: &Stake| {
        let text = format!("{} has staked {} {}", game.name(stake.who), stake.virtue, game.terms().virtue);
        Due::pressing(text, Call::to(ENLIGHTEN).with(WHO, stake.who))
    };
    game.stakes.iter().map(due).collect()
}
