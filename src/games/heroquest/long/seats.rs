//! A player's part in a contest of several rolls.
//!
//! A turn that a player takes unbidden goes to the Narrator, who judges the ability and the bid, and who may first want
//! to spend a foe's hero point on the roll before.

use super::ending::END;
use super::extended::{self, AMOUNT, BID, DECLARE, SHARES, TARGETS};
use super::scored::{self, AIM, Aim, EXCHANGE, PAIRING};
use super::scored_moves::{ASSIST, OUST, PARTING};
use super::support::{FINAL, GIFT, LEND, WITHDRAW};
use super::{Contestant, Long, Style};
use crate::engine::call::Call;
use crate::engine::id::Id;
use crate::engine::seat::{Asker, Offer, Route};
use crate::engine::spec::Spec;
use crate::games::heroquest::HeroQuest;
use crate::games::heroquest::fields::{TARGET, TO, WHO};
use crate::games::heroquest::options::Order;
use crate::games::heroquest::seats::rolls::{Roller, with_abilities, with_own_die};
use crate::games::heroquest::simple::CONTEST;
use crate::games::heroquest::stance::spoken;

/// The rolls that are made by a character, who need not be a contestant.
pub const BY_CHARACTERS: [Spec; 2] = [ASSIST, GIFT];

/// Lets this side of an exchange give up scoring, for an augment or for something else.
fn with_aim(offer: Offer, at: usize) -> Offer {
    let own = Aim::ALL.into_iter().filter(|aim| aim.forgoing().is_none_or(|side| side == at));
    offer.open_among(AIM, own).open(TO)
}

/// The heroes and followers in the roll between contestants that is being set up.
pub fn called<'a>(game: &HeroQuest, asker: &'a Asker) -> Vec<Roller<'a>> {
    let mut specs = [EXCHANGE, BID, PARTING, OUST, FINAL, WITHDRAW, LEND].into_iter();
    let roll = specs.find_map(|spec| Some((spec, asker.roll(spec)?)));
    let Some((long, (spec, args))) = game.long.as_ref().zip(roll) else { return Vec::new() };
    let (is_exchange, is_bid) = (spec.name == EXCHANGE.name, spec.name == BID.name);
    let targets = args.ids(TARGET.key());
    let ids = match scored::named_pair(long, args) {
        Some((_, pair)) => pair.sides.map(Some),
        None => [args.get(WHO), targets.first().copied()],
    };
    let sides = ids.map(|id| long.contestant(id?).ok());
    let names = sides.map(|one| one.map(|one| &one.name));
    let is_against_narrator = sides[0].is_some_and(|one| one.hero.is_none()) && targets.len() <= 1;
    let roller = |at: usize| {
        let one = sides[at]?;
        let roller = Roller::new(spec, args, one.hero?, &one.name, at);
        let mut choice = roller.choice.clone().question(format!("{names:?}"));
        if is_exchange && args.get(AIM).and_then(Aim::forgoing).is_none_or(|side| side == at) {
            choice.label = format!("Choose the ability or aim for {}", one.name);
            choice = with_aim(choice, at);
        } else if is_bid && at == 0 {
            choice.label = format!("Choose the ability or bid for {}", one.name);
            choice = choice.open(AMOUNT);
        }
        Some(Roller { choice, leads: at == 0 || is_against_narrator, ..roller })
    };
    [0, 1].into_iter().filter_map(roller).collect()
}

/// The turns that this hero and their followers have yet to take.
pub fn turns(game: &HeroQuest, hero: Id) -> Vec<Offer> {
    let Some(long) = game.long.as_ref().filter(|long| !long.is_over()) else { return Vec::new() };
    let offers = match long.style {
        Style::Group => group_rolls(game, long, hero),
        Style::Scored => exchanges(long, hero),
        Style::Extended => {
            let own = long.standing().filter(|one| one.hero == Some(hero) && !one.acted);
            own.flat_map(|one| bid(game, long, one).into_iter().chain(declaration(game, long, one))).collect()
        }
    };
    // Only its own round and contest end a turn, so that the turns of two players do not cancel each other.
    offers.into_iter().map(|offer| offer.lapses_with(&[END]).question(long.round)).collect()
}

fn group_rolls(game: &HeroQuest, long: &Long, hero: Id) -> Vec<Offer> {
    let waiting = long.tally.waiting.iter().filter_map(|id| game.character(*id).ok());
    let offers = waiting.filter(|who| who.sheet.id == hero).map(|who| {
        let label = format!("Roll for {} in the group contest", who.name());
        with_abilities(Offer::new(label, Call::to(CONTEST).with(WHO, who.id())), 0)
    });
    offers.map(|offer| with_own_die(offer, 0).route(Route::Gm).asked()).collect()
}

fn exchanges(long: &Long, hero: Id) -> Vec<Offer> {
    let mut offers = Vec::new();
    for (place, pair) in
        long.pairs.iter().enumerate().filter(|(_, pair)| long.is_live(pair) && pair.ranks.is_none())
    {
        // Of two heroes, the first makes the roll.
        let mut played =
            pair.sides.iter().map(|id| long.contestant(*id).ok().and_then(|one| one.hero)).zip(0..);
        let Some((_, at)) = played.find(|(who, _)| who.is_some()).filter(|(who, _)| *who == Some(hero))
        else {
            continue;
        };
        let label = format!(
            "Roll for {} against {}",
            long.name(pair.sides[at]),
            spoken(long.name(pair.sides[1 - at]))
        );
        let offer = Offer::new(label, Call::to(EXCHANGE).with(PAIRING, (place + 1).to_string()));
        let offer = with_own_die(with_aim(with_abilities(offer, at), at), at).route(Route::Gm);
        offers.push(if scored::next(long) == Some(place) { offer.asked() } else { offer });
    }
    offers
}

fn bid(game: &HeroQuest, long: &Long, one: &Contestant) -> Option<Offer> {
    extended::next(game, long).filter(|next| next.id == one.id)?;
    let enemies = long.standing().filter(|other| other.team != one.team).map(|other| other.id);
    let offer = Offer::new(format!("Bid for {}", one.name), Call::to(BID).with(WHO, one.id));
    let offer = offer.open_among(TARGETS, enemies).open(AMOUNT).open(SHARES);
    Some(with_own_die(with_abilities(offer, 0), 0).route(Route::Gm).asked())
}

/// Where bids set a group's order, everybody states one as the round begins. Its daring is the Narrator's to rank.
fn declaration(game: &HeroQuest, long: &Long, one: &Contestant) -> Option<Offer> {
    let is_opening = long.contestants.len() > 2 && long.standing().all(|other| !other.acted);
    (is_opening && game.options.order != Order::Points && one.ledger.declared.is_none()).then(|| {
        let label = format!("Declare this round's bid for {}", one.name);
        Offer::new(label, Call::to(DECLARE).with(WHO, one.id)).open(AMOUNT)
    })
}
