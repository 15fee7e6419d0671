//! What a player adds to the roll that the GM is setting up, and the rolls that they make.
//!
//! In a group each player gives only their own numbers and faces. The leader, or else the first named, makes the roll,
//! and the program rolls any pool that is still empty.

use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::call::Call;
use crate::engine::seat::{Asker, Offer, Part, Route};
use crate::engine::spec::Spec;
use crate::games::trials::fields::{
    AID, APTITUDE, CARRY, FOE_DICE, OWN_DICE, STRENGTH, TARGET, TEXT, Thrown, VIRTUE, WEAKNESS, WHO, WIELD,
};
use crate::games::trials::pool::{self, Hand};
use crate::games::trials::questor::Questor;
use crate::games::trials::trial::{self, TRIAL, Trial};
use crate::games::trials::virtue::{GOOD_DEED, GOODNESS, HEAL};
use crate::games::trials::wisdom::ENLIGHTEN;
use crate::games::trials::{State, Trials};

const FACES: &str = "Your own faces, where 0 is ten. Leave it empty, and the program rolls.";
const THROWN: &str = "Your own faces, where 0 is ten. If you enter none, the program rolls them.";

/// One questor's share in a trial or a final trial that is being set up.
pub struct Share<'a> {
    pub game: &'a Trials,
    pub me: &'a Questor,
    pub spec: Spec,
    pub args: &'a Args,
    /// The questor's place among those who may add strengths, weaknesses and aid.
    pub part: Part,
}

impl Share<'_> {
    pub fn adding(&self, label: String, call: Call) -> Offer {
        Offer::new(label, call).route(Route::AddsToRoll)
    }

    fn given(&self, arg: Arg<Vec<i32>>) -> i32 {
        trial::nth(&self.args.list(arg), self.part.place)
    }

    fn number(&self, label: String, arg: Arg<Vec<i32>>, start: i32) -> Offer {
        let call = Call::to(self.spec).with_word(arg.key(), self.part.word(&start.to_string(), ","));
        self.adding(label, call).open(arg).part(self.part)
    }

    /// Strengths, aid and relics, which serve in every kind of trial.
    pub fn helps(&self) -> Vec<Offer> {
        let (game, me, virtue) = (self.game, self.me, &self.game.terms().virtue);
        let most = trial::most_strength(game, me);
        let given = self.given(STRENGTH);
        let strength = |label: String| {
            self.number(label, STRENGTH, (given + 1).min(most)).at_most(most).explained(
                "The dice that your strengths add in all: 1 for one that fits, or 2 if it fits very well.",
            )
        };
        // The roll keeps only the strengths' dice, so once it has some, it cannot say which strength is left.
        let mut offers: Vec<Offer> = match given {
            0 => me
                .strengths
                .iter()
                .map(|own| strength(format!("Offer a strength: {own}")).about(own))
                .collect(),
            _ if given < most && me.strengths.len() > 1 => {
                vec![strength("Offer another strength".to_owned())]
            }
            _ => Vec::new(),
        };
        offers.extend((me.virtue > 0).then(|| {
            self.number(format!("Spend {virtue} on aid"), AID, self.given(AID).clamp(1, me.virtue))
                .at_most(me.virtue)
                .explained("Each point lowers the number that your dice must beat by 1.")
        }));
        let held = game.relics.iter().find(|relic| relic.wielded && relic.holder == Some(me.id));
        offers.extend(held.filter(|_| !self.args.flag(WIELD)).map(|relic| {
            self.adding(format!("Wield {}", relic.name), Call::to(self.spec).with(WIELD, true))
        }));
        offers
    }

    fn weaknesses(&self) -> impl Iterator<Item = Offer> {
        let is_taken = self.given(WEAKNESS) > 0 && self.me.weaknesses.len() == 1;
        self.me.weaknesses.iter().filter(move |_| !is_taken).map(|weakness| {
            self.number(format!("Give in to a weakness: {weakness}"), WEAKNESS, 2)
                .explained("The dice that you give up, usually 2 or 3. It earns you narrative points.")
                .about(weakness)
        })
    }

    /// The offer of the dice of `hands[place]`, and of the whole roll if that is this player's to make.
    pub fn throw(&self, hands: &[Hand], place: usize, makes_it: bool) -> Option<Offer> {
        let (thrown, brief) = (Thrown::of(self.args, OWN_DICE), hands[place].brief());
        let pools = thrown.dice.as_ref().map_or(hands.len(), Vec::len);
        let part = Part { place, of: pools.max(hands.len()) };
        let rolling = |label: String| Offer::new(label, Call::to(self.spec)).route(Route::MakesRoll).asked();
        // A count or one run of faces from the GM stands for the whole group, and has no place for one member's dice.
        let is_whole = thrown.successes.is_some() || pools < hands.len();
        match (hands.len(), makes_it, is_whole) {
            (1, ..) => Some(
                rolling(format!("Roll {brief}"))
                    .open(OWN_DICE.successes)
                    .open(OWN_DICE.faces)
                    .part(part)
                    .explained(FACES),
            ),
            (_, true, true) => Some(rolling("Roll for the group".to_owned())),
            (_, true, false) => Some(
                rolling(format!("Roll for the group, with your {brief}"))
                    .open(OWN_DICE.faces)
                    .part(part)
                    .explained(FACES),
            ),
            (_, false, true) => None,
            (_, false, false) => {
                let offer = self.adding(format!("Enter your {brief}"), Call::to(self.spec));
                Some(
                    offer
                        .open(OWN_DICE.faces)
                        .part(part)
                        .needed()
                        .explained(THROWN)
                        .question(format!("{brief} {part:?}")),
                )
            }
        }
    }
}

pub fn is_able(game: &Trials, me: &Questor, args: &Args) -> bool {
    pool::unable(game, args.get(APTITUDE)).all(|id| id != me.id)
}

pub fn offers(state: &State, asker: &Asker, me: &Questor) -> Vec<Offer> {
    let mut offers = asker.roll(TRIAL).map(|args| in_trial(state, me, args)).unwrap_or_default();
    offers.extend(for_gain(state, asker, me));
    offers
}

fn in_trial(state: &State, me: &Questor, args: &Args) -> Vec<Offer> {
    let (game, trial) = (&state.game, Trial::of(args));
    let Some(place) = trial.who.iter().position(|who| *who == me.id) else {
        return Vec::from_iter(as_foe(game, me, &trial));
    };
    if !is_able(game, me, args) {
        return Vec::new();
    }
    let share = Share { game, me, spec: TRIAL, args, part: Part { place, of: trial.who.len() } };
    let roller = trial.leader.filter(|leader| trial.who.contains(leader)).unwrap_or(trial.who[0]);
    let hands = trial.hands(state).ok().filter(|_| args.has(APTITUDE));
    let throw = hands.and_then(|hands| {
        let offer = share.throw(&hands, place, roller == me.id)?;
        // The faces are the last blank. A longer run of them would be read as the whole group's.
        Some(if offer.blanks.is_empty() { offer } else { offer.faces(hands[place].handful().dice) })
    });
    let mut offers: Vec<Offer> = throw.into_iter().chain(share.helps()).collect();
    offers.extend(game.carried.iter().find(|aid| aid.who == me.id && !trial.carry).map(|aid| {
        share.adding(format!("Use your aid of {} again", aid.aid), Call::to(TRIAL).with(CARRY, true))
    }));
    offers.extend(share.weaknesses().filter(|_| !game.grail.is_met()));
    offers
}

/// A questor who opposes the trial gives the foe's dice.
fn as_foe(game: &Trials, me: &Questor, trial: &Trial) -> Option<Offer> {
    let brief = trial.foe_hand(game).filter(|foe| foe.who == me.id)?.brief();
    let offer = Offer::new(format!("Enter your {brief}"), Call::to(TRIAL)).route(Route::AddsToRoll);
    Some(offer.open(FOE_DICE.faces).explained(THROWN).open(FOE_DICE.successes).question(brief))
}

/// A roll for virtue or wisdom whose dice and target the GM has settled.
fn for_gain(state: &State, asker: &Asker, me: &Questor) -> Option<Offer> {
    let (game, terms) = (&state.game, state.game.terms());
    let rolling = |call: Call, dice: i32, target: i32, prize: &str| {
        let label = format!("Roll for {prize}: {}", Hand::bare(&me.name, dice, target).brief());
        Offer::new(label, call).open(OWN_DICE.faces).explained(FACES).open(OWN_DICE.successes).asked()
    };
    let kinds = [
        (GOOD_DEED, GOODNESS, &terms.virtue),
        (ENLIGHTEN, VIRTUE, &terms.wisdom),
        (HEAL, VIRTUE, &terms.wisdom),
    ];
    let called = kinds.into_iter().find_map(|(spec, dice, prize)| {
        let args = asker.roll(spec).filter(|args| args.get(WHO) == Some(me.id))?;
        Some(rolling(Call::to(spec), args.get(dice)?, args.get(TARGET)?, prize).route(Route::MakesRoll))
    });
    called.or_else(|| {
        let due = game.deeds.iter().find(|deed| deed.who == me.id)?;
        let offer = rolling(Call::to(GOOD_DEED).with(WHO, me.id), due.goodness, due.target, &terms.virtue);
        let own = game.deeds.iter().filter(|deed| deed.who == me.id).count();
        Some(
            offer
                .open(TEXT)
                .question(format!("{:?}", (due.goodness, due.target, own, me.virtue, state.table.scenes))),
        )
    })
}
