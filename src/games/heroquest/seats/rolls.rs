//! A player's part in the roll that the Narrator is setting up: the ability, and their own die.

use crate::engine::args::Args;
use crate::engine::call::Call;
use crate::engine::choice::{Choice, Pick};
use crate::engine::id::Id;
use crate::engine::seat::{Asker, Offer, Part, Route};
use crate::engine::spec::Spec;
use crate::games::heroquest::augment::AUGMENT;
use crate::games::heroquest::fields::{DICE, FOE_NAME, WHO};
use crate::games::heroquest::healing::HEAL;
use crate::games::heroquest::hero::UNLISTED;
use crate::games::heroquest::modifiers::{FOE, NO_ABILITY, OWN};
use crate::games::heroquest::simple::CONTEST;
use crate::games::heroquest::wherewithal::WHEREWITHAL;
use crate::games::heroquest::{HeroQuest, attempt, long, opposition};

/// A hero or a follower who is one side of that roll.
pub struct Roller<'a> {
    pub args: &'a Args,
    /// The hero, or the follower's hero.
    pub hero: Id,
    pub name: String,
    /// Which side they are, counted from 0.
    pub at: usize,
    /// Whether their player makes the roll. Of two heroes, the first does.
    pub leads: bool,
    /// The offer to choose what they roll with.
    pub choice: Offer,
}

/// Opens the fields in which the player of this side says what they roll with.
pub fn with_abilities(offer: Offer, at: usize) -> Offer {
    with_ability(offer, at).needed().open([&OWN, &FOE][at].boost)
}

pub fn with_ability(offer: Offer, at: usize) -> Offer {
    let unlisted = Choice::new(Pick::word(NO_ABILITY), format!("No ability that fits: {UNLISTED}"));
    offer.open([&OWN, &FOE][at].ability).relabelled([unlisted])
}

/// Opens the die of this side, and not the opposition's.
pub fn with_own_die(offer: Offer, at: usize) -> Offer {
    let help = "The face of your own d20, or nothing for the program to roll it.";
    offer.open(DICE).part(Part { place: at, of: 2 }).faces(1).titled("Your d20").explained(help)
}

impl<'a> Roller<'a> {
    pub fn new(spec: Spec, args: &'a Args, hero: Id, name: &str, at: usize) -> Self {
        let choice = Offer::new(format!("Choose the ability for {name}"), Call::to(spec));
        let choice = with_abilities(choice, at).route(Route::AddsToRoll).question(name);
        Self { args, hero, name: name.to_owned(), at, leads: at == 0, choice }
    }

    pub fn offers(&self) -> Vec<Offer> {
        let has_die = attempt::typed_dice(self.args).get(self.at).is_some_and(Option::is_some);
        let with_die = |offer: Offer| if has_die { offer } else { with_own_die(offer, self.at) };
        let choice = if self.leads { self.choice.clone() } else { with_die(self.choice.clone()) };
        if !self.args.has([&OWN, &FOE][self.at].ability) {
            return vec![choice.asked()];
        }
        let roll = self.leads.then(|| {
            let offer = Offer::new(format!("Roll for {}", self.name), Call::named(&choice.call.verb));
            with_die(offer).route(Route::MakesRoll).question(&choice.question).asked()
        });
        roll.into_iter().chain([choice]).collect()
    }
}

/// The heroes and followers in the roll that is being set up.
pub fn called<'a>(game: &HeroQuest, asker: &'a Asker) -> Vec<Roller<'a>> {
    let mut specs = [CONTEST, AUGMENT, HEAL, WHEREWITHAL].into_iter().chain(long::seats::BY_CHARACTERS);
    let Some((spec, args)) = specs.find_map(|spec| Some((spec, asker.roll(spec)?))) else {
        return long::seats::called(game, asker);
    };
    let who = args.get(WHO).and_then(|id| game.character(id).ok());
    let own = who.map(|who| Roller::new(spec, args, who.sheet.id, who.name(), 0));
    let rival = args.get(FOE_NAME).and_then(|name| opposition::rival(game, &name));
    own.into_iter().chain(rival.map(|hero| Roller::new(spec, args, hero.id, &hero.name, 1))).collect()
}
