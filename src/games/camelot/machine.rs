//! Runs the stack of steps until the table has something to decide or roll.
//!
//! A step works on a copy of the game. If it needs a die or an answer that it cannot have yet, the copy is
//! dropped and only the inputs so far are kept; it starts again from them when the next arrives. So a rule is
//! written straight through, and yet a game is plain data at every prompt. The prompt itself is never stored.

use std::ops::{Deref, DerefMut};

use super::rules::computer;
use super::rules::told::{Journey, Told};
use super::state::Camelot;
use super::state::knight::Knight;
use super::state::marks::Mark;
use super::state::step::{Frame, Input, Step};
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::text::{capital, sentence};

/// Far more steps than any round takes. Only a hand-edited save could loop, and it then pauses.
const PATIENCE: usize = 20_000;

/// The key of the option that leaves the drawing of a card to the program.
pub const ANY_CARD: &str = "any";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Move,
    Meeting,
    Combat,
    Audience,
    Errand,
    Sentence,
    /// A question of yes or no that a computer's knight has to weigh.
    Proposal(Matter),
    Other,
    /// The table is to roll this many dice, each with this many sides.
    Dice(usize, u8),
    /// There is nothing to decide. The game waits to be told to go on.
    Pause,
}

/// What a knight agrees to, if he says yes to a proposal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matter {
    /// To travel with another player's knight.
    Party,
    /// To take somebody who is no player along.
    Follower,
    Challenge,
    StakeLady,
    ShareAdventure,
    Faerie,
    /// To give up his lady or lord.
    Abandon,
    /// To attempt a prophecy at whose site he finds himself.
    Prophecy,
    /// To spend time on something that is off his way.
    Detour,
    Storm,
    /// To fight three wicked knights for a lady.
    Rescue,
    GiveOnlyHorse,
}

#[derive(Clone, Debug, Default)]
pub struct Opt {
    pub key: String,
    pub label: String,
    pub chance: Option<f64>,
    /// The chance is exact. That of a fight is not, since it leaves out combat events and lances that have yet to break.
    pub exact: bool,
    /// The oaths that this option would break, if the knight has sworn them.
    pub breaks: Vec<Mark>,
    /// Whether it is a move that would end one of the knight's errands.
    pub strays: bool,
    /// The option is only an attempt. Its oaths are broken by the rule that does the deed, if it comes to that.
    pub attempt: bool,
}

impl Opt {
    pub fn new(key: impl ToString, label: impl ToString) -> Self {
        Self { key: key.to_string(), label: label.to_string(), ..Self::default() }
    }

    /// Gives it an exact chance.
    pub fn chance(self, chance: f64) -> Self {
        Self { chance: Some(chance), exact: true, ..self }
    }

    pub fn attempt(self) -> Self {
        Self { attempt: true, ..self }
    }

    pub fn breaks(mut self, oath: Mark, applies: bool) -> Self {
        self.breaks.extend(applies.then_some(oath));
        self
    }
}

#[derive(Clone, Debug)]
pub struct Prompt {
    pub who: Id,
    pub errand: u32,
    pub topic: Topic,
    pub question: String,
    pub options: Vec<Opt>,
}

pub enum Halt {
    Prompt(Box<Prompt>),
    Refused(Refusal),
}

impl From<Refusal> for Halt {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

pub type Flow<T = ()> = Result<T, Halt>;

/// Who rolls a throw of the dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hand {
    /// The table rolls real dice.
    Table,
    /// The program rolls, unless faces were given.
    Program,
    /// The program always rolls, because the throw draws a card or belongs to a computer's knight.
    Hidden,
}

/// Where dice and answers come from. `None` stops the game at a prompt.
pub trait Table {
    fn faces(&mut self, dice: usize, sides: u8, hand: Hand) -> Ruled<Option<Vec<u8>>>;
    fn answer(&mut self) -> Option<String>;

    /// The next card that the table has named, if it is among those that could be drawn.
    fn card(&mut self, _drawable: &[&str]) -> Option<String> {
        None
    }
}

struct Empty;

impl Table for Empty {
    fn faces(&mut self, _: usize, _: u8, _: Hand) -> Ruled<Option<Vec<u8>>> {
        Ok(None)
    }

    fn answer(&mut self) -> Option<String> {
        None
    }
}

/// The step that is being run, with its copy of the game. Every rule is a method of this.
pub struct Run<'a> {
    game: Camelot,
    pub who: Id,
    pub errand: u32,
    used: usize,
    said: Vec<Told>,
    next: Vec<Frame>,
    table: &'a mut dyn Table,
}

impl Deref for Run<'_> {
    type Target = Camelot;

    fn deref(&self) -> &Camelot {
        &self.game
    }
}

impl DerefMut for Run<'_> {
    fn deref_mut(&mut self) -> &mut Camelot {
        &mut self.game
    }
}

/// Runs the top step, and adds to `tale` what has not been told yet.
pub fn step(game: &mut Camelot, table: &mut dyn Table, tale: &mut Vec<Told>) -> Ruled<Option<Prompt>> {
    let mut copy = game.clone();
    let Frame { who, errand, step } =
        copy.steps.pop().unwrap_or(Frame { who: game.turn, errand: 0, step: Step::Round });
    let mut run = Run { game: copy, who, errand, used: 0, said: Vec::new(), next: Vec::new(), table };
    let flow = run.perform(step).map(|()| run.keep_parties());
    let Run { game: mut copy, said, next, .. } = run;
    let told = said.len();
    tale.extend((told > copy.told).then_some(Told::Turn { knight: copy.turn, round: copy.round }));
    tale.extend(said.into_iter().skip(copy.told));
    match flow {
        Ok(()) => {
            copy.steps.extend(next.into_iter().rev());
            *game = Camelot { inputs: Vec::new(), told: 0, ..copy };
            Ok(None)
        }
        Err(Halt::Prompt(prompt)) => {
            (game.inputs, game.told) = (copy.inputs, told);
            Ok(Some(*prompt))
        }
        Err(Halt::Refused(refusal)) => Err(refusal),
    }
}

/// Plays on to the next prompt, but through no more than one whole round in which nobody is asked anything. If a
/// person has `acted` and more came of it than a journey, it also stops before a computer's turn, whose sentences
/// would push that outcome off the screen.
pub fn advance(game: &mut Camelot, table: &mut dyn Table, acted: bool) -> Ruled<Vec<Told>> {
    let (mut tale, first) = (Vec::new(), game.round);
    for _ in 0..PATIENCE {
        if !game.is_running()
            || (game.steps.is_empty() && game.round > first)
            || (acted && next_computer(game).is_some() && tale.iter().any(Told::is_eventful))
            || step(game, table, &mut tale)?.is_some()
        {
            break;
        }
    }
    Ok(tale)
}

/// The computer's knight whose turn the next step would begin, if there is one.
fn next_computer(game: &Camelot) -> Option<&Knight> {
    let knight = game.knight(game.steps.last().filter(|frame| frame.step == Step::Turn)?.who);
    (knight.computer && !knight.at.is_empty() && game.is_active(knight) && knight.acted < game.round)
        .then_some(knight)
}

/// What the game is waiting for, found by running its next step on a copy. A game that is not running has none.
pub fn prompt(game: &Camelot) -> Option<Prompt> {
    let asked = game.is_running().then(|| step(&mut game.clone(), &mut Empty, &mut Vec::new()))?;
    let waiting = || match next_computer(game) {
        Some(next) => Prompt { question: format!("{}'s turn is next.", next.name), ..pause(game.turn) },
        None => pause(game.turn),
    };
    Some(asked.ok().flatten().unwrap_or_else(waiting))
}

fn pause(who: Id) -> Prompt {
    Prompt {
        who,
        errand: 0,
        topic: Topic::Pause,
        question: "The tale waits.".to_owned(),
        options: vec![Opt::new("on", "Go on")],
    }
}

impl Run<'_> {
    /// The acting knight, whom the step is about.
    pub fn me(&self) -> &Knight {
        self.game.knight(self.who)
    }

    /// The acting knight, to be changed.
    pub fn my(&mut self) -> &mut Knight {
        self.game.knight_mut(self.who)
    }

    /// Adds a sentence to the log.
    pub fn say(&mut self, text: impl AsRef<str>) {
        self.said.push(Told::Event(sentence(&capital(text.as_ref()))));
    }

    /// Adds a sentence that begins with the acting knight's name.
    pub fn tell(&mut self, text: impl AsRef<str>) {
        self.said.push(Told::Event(sentence(&format!("{} {}", self.me().name, text.as_ref()))));
    }

    /// Makes the sentence that was just added another kind of `Told`, such as an upshot or an aside.
    pub fn rank(&mut self, kind: impl FnOnce(String) -> Told) {
        if let Some(last) = self.said.last_mut() {
            *last = kind(last.sentence());
        }
    }

    /// Like `tell`, for a sentence that says how something ended.
    pub fn report(&mut self, text: impl AsRef<str>) {
        self.tell(text);
        self.rank(Told::Upshot);
    }

    /// Like `tell`, for a sentence that a brief account can do without.
    pub fn mention(&mut self, text: impl AsRef<str>) {
        self.tell(text);
        self.rank(Told::Aside);
    }

    pub fn tell_journey(&mut self, journey: Journey) {
        self.said.push(Told::Journey(journey));
    }

    /// Queues steps to follow this one, in their order.
    pub fn then(&mut self, steps: impl IntoIterator<Item = Step>) {
        let frames = self.framed(steps);
        self.next.extend(frames);
    }

    pub fn framed(&self, steps: impl IntoIterator<Item = Step>) -> Vec<Frame> {
        steps.into_iter().map(|step| Frame { who: self.who, errand: self.errand, step }).collect()
    }

    pub fn then_frames(&mut self, frames: Vec<Frame>) {
        self.next.extend(frames);
    }

    pub fn then_for(&mut self, who: Id, steps: impl IntoIterator<Item = Step>) {
        self.next.extend(steps.into_iter().map(|step| Frame { who, errand: 0, step }));
    }

    /// Runs `act` with `who` as the acting knight, and then changes back.
    pub fn being<T>(&mut self, who: Id, act: impl FnOnce(&mut Self) -> T) -> T {
        let before = (std::mem::replace(&mut self.who, who), self.errand);
        self.errand = if who == before.0 { before.1 } else { 0 };
        let done = act(self);
        (self.who, self.errand) = before;
        done
    }

    /// The next of the inputs that were kept from earlier runs of this step, if it still `fits`. After a correction
    /// by the GM it may not, and then it is dropped with all that follow it.
    fn kept<T>(&mut self, fits: impl FnOnce(&Input) -> Option<T>) -> Option<T> {
        let found = self.game.inputs.get(self.used).and_then(fits);
        if found.is_none() {
            self.game.inputs.truncate(self.used);
            self.game.told = self.game.told.min(self.said.len());
        }
        self.used += 1;
        found
    }

    fn throw(&mut self, dice: usize, sides: u8, hand: Hand, what: &str) -> Flow<Vec<u8>> {
        let fits = |input: &Input| match input {
            Input::Faces(faces)
                if faces.len() == dice && faces.iter().all(|face| (1..=sides).contains(face)) =>
            {
                Some(faces.clone())
            }
            _ => None,
        };
        if let Some(faces) = self.kept(fits) {
            return Ok(faces);
        }
        let Some(faces) = self.table.faces(dice, sides, hand)? else {
            let question = format!("{}: roll {dice}d{sides} {what}.", self.me().name);
            let asked =
                Prompt { question, topic: Topic::Dice(dice, sides), options: Vec::new(), ..pause(self.who) };
            return Err(Halt::Prompt(Box::new(if hand == Hand::Table { asked } else { pause(self.who) })));
        };
        self.game.inputs.push(Input::Faces(faces.clone()));
        Ok(faces)
    }

    /// Rolls dice for the acting knight, and returns each face. `what` ends the prompt "Roll 2d6 …".
    pub fn faces(&mut self, dice: usize, sides: u8, what: &str) -> Flow<Vec<i32>> {
        let hand = match () {
            () if self.me().computer => Hand::Hidden,
            () if self.real_dice => Hand::Table,
            () => Hand::Program,
        };
        Ok(self.throw(dice.clamp(1, 12), sides, hand, what)?.into_iter().map(i32::from).collect())
    }

    pub fn dice(&mut self, dice: usize, what: &str) -> Flow<i32> {
        Ok(self.faces(dice, 6, what)?.into_iter().sum())
    }

    /// Rolls d6s for the world: for Merlin, a placement, or anybody who is no player's knight.
    pub fn world_dice(&mut self, dice: usize, what: &str) -> Flow<i32> {
        if self.own_dice { self.unseen_dice(dice.clamp(1, 12)) } else { self.dice(dice, what) }
    }

    /// Rolls d6s for `roller`, who may be a player's knight or part of the world.
    pub fn dice_of(&mut self, roller: Option<Id>, dice: usize, what: &str) -> Flow<i32> {
        match roller.filter(|_| self.own_dice) {
            Some(id) => self.being(id, |run| run.dice(dice, what)),
            None => self.world_dice(dice, what),
        }
    }

    /// The card that the table has drawn from its own deck, or `None` if the program is to draw. `what` is
    /// the card that is wanted, and why.
    pub fn named_card(&mut self, drawable: &[&str], what: &str) -> Flow<Option<String>> {
        if self.game.inputs.len() <= self.used {
            let named = self.table.card(drawable);
            self.game.inputs.extend(named.map(Input::Answer));
        }
        if let Some(Input::Answer(name)) = self.game.inputs.get(self.used)
            && drawable.contains(&name.as_str())
        {
            self.used += 1;
            return Ok(Some(name.clone()));
        }
        let drawn = matches!(self.game.inputs.get(self.used), Some(Input::Faces(_)));
        if drawn || !self.own_cards || self.me().computer {
            return Ok(None);
        }
        let cards = drawable.iter().map(|name| (Opt::new(name, name), Some((*name).to_owned())));
        let ways = [(Opt::new(ANY_CARD, "Let the program draw"), None)].into_iter().chain(cards);
        self.choose(
            Topic::Other,
            format!("Draw {what}. Which is it? Draw again if it is not listed."),
            ways.collect(),
        )
    }

    /// The total of some d6s that the program rolls, even if the table uses real dice.
    pub fn unseen_dice(&mut self, dice: usize) -> Flow<i32> {
        Ok(self.throw(dice, 6, Hand::Hidden, "")?.into_iter().map(i32::from).sum())
    }

    /// Picks one of a list at random, as a card is drawn from a deck or a chit from a cup.
    pub fn pick<T: Clone>(&mut self, list: &[T]) -> Flow<Option<T>> {
        let place =
            if list.len() < 2 { 1 } else { self.throw(1, list.len().min(255) as u8, Hand::Hidden, "")?[0] };
        Ok(list.get(usize::from(place) - 1).cloned())
    }

    /// Picks one of a list by rolling a d6, whose faces are shared evenly among the items.
    pub fn split<T: Clone + Default>(&mut self, list: &[T], what: &str) -> Flow<T> {
        let face = if list.len() < 2 { 1 } else { self.world_dice(1, what)? };
        Ok(list.get((face as usize - 1) * list.len() / 6).cloned().unwrap_or_default())
    }

    /// Gets the answer to a prompt. It is the key of an option or, for a move, the name of any place.
    pub fn answer(&mut self, prompt: Prompt) -> Flow<String> {
        let offered = |game: &Camelot, word: &str| {
            prompt.options.iter().any(|opt| opt.key == word)
                || (prompt.topic == Topic::Move && game.is_place(word))
        };
        let kept = self.game.inputs.get(self.used).and_then(|input| match input {
            Input::Answer(word) if offered(&self.game, word) => Some(word.clone()),
            _ => None,
        });
        if let Some(word) = self.kept(|_| kept) {
            return Ok(word);
        }
        let given = if self.me().computer {
            Some(computer::decide(&self.game, &prompt))
        } else {
            self.table.answer()
        };
        let Some(word) = given.filter(|word| offered(&self.game, word)) else {
            return Err(Halt::Prompt(Box::new(prompt)));
        };
        self.game.inputs.push(Input::Answer(word.clone()));
        Ok(word)
    }

    /// Leaves out the options that break an oath which the knight may not break, unless none would be left. Options
    /// that share a key are given distinct keys.
    pub fn lawful<T>(&self, mut options: Vec<(Opt, T)>) -> Vec<(Opt, T)> {
        let me = self.me();
        options.iter_mut().for_each(|(opt, _)| opt.breaks.retain(|oath| me.has(*oath)));
        if !me.may_break_oaths() && options.iter().any(|(opt, _)| opt.breaks.is_empty()) {
            options.retain(|(opt, _)| opt.breaks.is_empty());
        }
        for place in (1..options.len()).rev() {
            let twins = options[..place].iter().filter(|(opt, _)| opt.key == options[place].0.key).count();
            if twins > 0 {
                options[place].0.key += &format!("-{}", twins + 1);
            }
        }
        options
    }

    /// Asks the acting knight to choose, unless there is only one option, and returns the value paired with his
    /// choice. If the choice breaks an oath, he pays for that here.
    pub fn choose<T: Default>(
        &mut self,
        topic: Topic,
        question: impl ToString,
        options: Vec<(Opt, T)>,
    ) -> Flow<T> {
        let (options, values): (Vec<Opt>, Vec<T>) = self.lawful(options).into_iter().unzip();
        let mut place = 0;
        if options.len() > 1 {
            let word = self.answer(Prompt {
                who: self.who,
                errand: self.errand,
                topic,
                question: question.to_string(),
                options: options.clone(),
            })?;
            place = options.iter().position(|opt| opt.key == word).unwrap_or(0);
        }
        options.get(place).into_iter().for_each(|opt| self.break_oaths_of(opt));
        Ok(values.into_iter().nth(place).unwrap_or_default())
    }

    /// Breaks the oaths that choosing this option breaks at once.
    pub fn break_oaths_of(&mut self, opt: &Opt) {
        opt.breaks.iter().filter(|_| !opt.attempt).for_each(|oath| self.break_oath(*oath));
    }

    /// Asks the acting knight to choose, and queues the steps paired with his choice.
    pub fn decide(&mut self, topic: Topic, question: impl ToString, options: Vec<(Opt, Vec<Step>)>) -> Flow {
        let steps = self.choose(topic, question, options)?;
        self.then(steps);
        Ok(())
    }

    pub fn agrees(&mut self, question: impl ToString) -> Flow<bool> {
        self.agrees_to(Topic::Other, question)
    }

    pub fn agrees_to(&mut self, topic: Topic, question: impl ToString) -> Flow<bool> {
        self.choose(topic, question, vec![(Opt::new("yes", "Yes"), true), (Opt::new("no", "No"), false)])
    }
}
