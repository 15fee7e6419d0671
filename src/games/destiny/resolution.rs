//! Reading the dice. A result takes effect at once, and is taken back if an assist or destiny changes it.

use crate::engine::highlights::Weight;
use serde::{Deserialize, Serialize};

use super::action::Action;
use super::clocks::Purpose;
use super::fate::{self, BEFOREHAND};
use super::{Destiny, Turn, assisting, secret_clocks};
use crate::engine::arg::{Arg, Faces};
use crate::engine::args::Args;
use crate::engine::entry::{Fortune, Pool, Roll};
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::limits::within;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::text::capital;
use crate::engine::turn::DiceRequest;

pub const DICE: Arg<Faces> = Arg::new("dice");

/// The names of the results, indexed by the number of dice that pass.
pub const RESULTS: [&str; 3] = ["complete failure", "mixed result", "complete success"];

pub fn dice_field() -> Field {
    Field::dice(DICE, "Dice", 6, "Both faces, or none for the program to roll.").topic("faces")
}

/// An action with its dice, and a record of its effects from which they can be taken back.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Throw {
    pub action: Action,
    /// The faces rolled. There are none if destiny was used beforehand.
    pub dice: Vec<u8>,
    /// Whether destiny has made it a complete success, whatever the dice show.
    destined: bool,
    /// The ticks of progress that it marked. They are fewer than its passes if the clock filled up.
    gained: i32,
    /// The ticks or levels of health that its setback took, likewise as far as there was room.
    suffered: i32,
    /// The same for its second setback.
    #[serde(default)]
    also_suffered: i32,
    /// Whether it gave the help on another hero's sheet. Only a format-1 save has such a roll.
    lent: bool,
}

/// The latest action, with the assist that it had in the nick of time.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Last {
    /// The number of the log entry that shows the result.
    pub entry: u32,
    pub main: Throw,
    pub assist: Option<Throw>,
    /// Whether the result can still change, which it can until something happens that builds on it.
    open: bool,
}

impl Last {
    pub fn throws(&self) -> impl Iterator<Item = &Throw> {
        std::iter::once(&self.main).chain(&self.assist)
    }

    fn take_back(&mut self, game: &mut Destiny) {
        std::iter::once(&mut self.main).chain(&mut self.assist).for_each(|throw| throw.take_back(game));
    }

    pub fn check(&self, game: &Destiny) -> Result<(), String> {
        for throw in self.throws() {
            throw.action.check(game)?;
            within(throw.dice.len() as i32, 0..=2, || "the count of the last roll's dice".to_owned())?;
            for marks in [throw.gained, throw.suffered, throw.also_suffered] {
                within(marks, 0..=2, || "what the last roll marked".to_owned())?;
            }
        }
        Ok(())
    }
}

impl Throw {
    fn new(turn: &mut Turn, mut action: Action, args: &Args) -> Ruled<Self> {
        let destined = args.has(BEFOREHAND);
        // An action that destiny decides has no chance of failure, and so is no attempt at a pursuit.
        action.pursuing &= !destined && turn.game.hero(action.who)?.destiny_spent;
        let typed = args.get(DICE).map(|pools| pools.concat());
        if destined {
            fate::spend(turn, action.who, &args.text(BEFOREHAND))?;
        }
        let roller = turn.game.name(action.who).to_owned();
        let dice = match destined && typed.is_none() {
            true => Vec::new(),
            false => {
                turn.roll(DICE, DiceRequest { roller: &roller, dice: 2, sides: 6, secret: false }, typed)?
            }
        };
        if action.pursuing {
            fate::recover(turn, action.who)?;
        }
        Ok(Self { action, dice, destined, gained: 0, suffered: 0, also_suffered: 0, lent: false })
    }

    pub fn passes(&self) -> usize {
        let passing = self.action.passing();
        if self.destined { 2 } else { self.dice.iter().filter(|face| passing.contains(face)).count() }
    }

    fn pool(&self, label: &str) -> Pool {
        Pool {
            label: label.to_owned(),
            passing: self.action.passing().iter().map(|face| 1 << face).sum(),
            tally: match (self.destined, self.dice.is_empty()) {
                (false, _) => "",
                (true, false) => "turned by destiny",
                (true, true) => "No dice were rolled",
            }
            .to_owned(),
            ..Pool::of(&self.dice)
        }
    }

    fn apply(&mut self, turn: &mut Turn) -> Ruled {
        let action = &self.action;
        let passes = self.passes();
        if passes < 2 && !action.words[passes].is_empty() {
            turn.tell(capital(&action.words[passes]));
        }
        if let Some(target) = action.progress.filter(|_| passes > 0) {
            self.gained = target.mark(turn, Purpose::Progress, passes as i32);
        }
        if let Some(helped) = action.helps {
            assisting::give(turn, action, helped, passes > 0);
        }
        if passes < 2 {
            for ((setback, victim), suffered) in
                action.setbacks().zip([&mut self.suffered, &mut self.also_suffered])
            {
                *suffered = setback.strike(turn, action, victim, passes)?;
            }
        }
        Ok(())
    }

    fn take_back(&mut self, game: &mut Destiny) {
        let action = &self.action;
        if let Some(target) = action.progress {
            target.shift(game, Purpose::Progress, -std::mem::take(&mut self.gained));
        }
        game.assists.retain(|assist| assist.from != action.id);
        if let Some(helped) = action.helps.filter(|_| std::mem::take(&mut self.lent)) {
            game.remove_assist(helped);
        }
        for ((setback, victim), suffered) in
            action.setbacks().zip([&mut self.suffered, &mut self.also_suffered])
        {
            setback.take_back(game, action, victim, std::mem::take(suffered));
        }
    }
}

impl Destiny {
    /// The latest action, while its result can still change.
    pub(super) fn open_roll(&self) -> Option<&Last> {
        self.last.as_ref().filter(|last| last.open)
    }

    /// The story without the effects of a roll that can still change. By the rules, they have not happened yet.
    pub(super) fn before_roll(&self) -> Self {
        let mut before = self.clone();
        if let Some(mut last) = self.open_roll().cloned() {
            last.take_back(&mut before);
        }
        before
    }

    /// Makes the latest result final. A rule calls this when it changes something that the roll may have touched.
    pub(super) fn let_roll_stand(&mut self) {
        self.last.iter_mut().for_each(|last| last.open = false);
    }

    /// The hero whose two could still be made to pass.
    pub(super) fn awaiting_help(&self) -> Option<Id> {
        let main = &self.open_roll().filter(|last| last.assist.is_none())?.main;
        let was_tried = main.action.assisted || main.action.let_down;
        (main.dice.contains(&2) && !was_tried && !main.destined).then_some(main.action.who)
    }
}

/// Applies both throws and shows them. The caller must first take back whatever they did before.
fn conclude(turn: &mut Turn, mut last: Last) -> Ruled {
    let passes = last.main.passes();
    let name = turn.game.name(last.main.action.who).to_owned();
    let mut pools = vec![last.main.pool(if last.assist.is_some() { &name } else { "" })];
    if let Some(assist) = &mut last.assist {
        let helper = turn.game.name(assist.action.who).to_owned();
        pools.push(assist.pool(&helper));
        turn.tell(format!("The assist by {helper} was a {}", RESULTS[assist.passes()]));
        assist.apply(turn)?;
    }
    let goal = last.main.action.goal();
    if passes != 1 && !goal.is_empty() {
        turn.remember(Weight::Slight, format!("A {} for {name}: {goal}", RESULTS[passes]));
    }
    last.main.apply(turn)?;
    let fortune = [Fortune::Bad, Fortune::Neutral, Fortune::Good][passes];
    let whose = if last.assist.is_some() { format!(" for {name}") } else { String::new() };
    turn.show(Roll { pools, outcome: format!("{}{whose}", RESULTS[passes]), fortune });
    turn.game.last = Some(Last { entry: turn.entry_number(), ..last });
    Ok(())
}

/// Rolls for an action, and applies the result.
pub fn begin(turn: &mut Turn, action: Action, args: &Args) -> Ruled {
    let main = Throw::new(turn, action, args)?;
    conclude(turn, Last { entry: 0, main, assist: None, open: true })
}

/// Takes the latest action's effects back, changes it, and works them out again.
fn revise(turn: &mut Turn, change: impl FnOnce(&mut Last)) -> Ruled {
    let mut last = turn.game.open_roll().cloned().ok_or_else(|| Refusal::input("The last roll stands."))?;
    let earlier: Vec<usize> = last.throws().map(Throw::passes).collect();
    last.take_back(&mut turn.game);
    turn.retract(last.entry);
    change(&mut last);
    last.main.action.assisted |= last.assist.as_ref().is_some_and(|assist| assist.passes() > 0);
    let improved = last.throws().zip(earlier).filter(|(throw, earlier)| throw.passes() == 2 && *earlier < 2);
    let spared: Vec<_> = improved.flat_map(|(throw, _)| throw.action.setbacks()).collect();
    let is_struck_again = last.main.passes() < 2;
    conclude(turn, last)?;
    secret_clocks::give_back(turn);
    for (setback, victim) in spared {
        turn.tell(setback.relief(&turn.game, victim));
    }
    if is_struck_again {
        turn.tell("This takes the place of the earlier result");
    }
    Ok(())
}

/// Rolls for an assist in the nick of time, and revises the latest action by it.
pub fn assist(turn: &mut Turn, action: Action, args: &Args) -> Ruled {
    let throw = Throw::new(turn, action, args)?;
    revise(turn, |last| last.assist = Some(throw))
}

/// Makes the latest roll of `who` a complete success.
pub fn destine(turn: &mut Turn, who: Id) -> Ruled {
    revise(turn, |last| {
        let throws = std::iter::once(&mut last.main).chain(&mut last.assist);
        throws.filter(|throw| throw.action.who == who).for_each(|throw| throw.destined = true);
    })
}
