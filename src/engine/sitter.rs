//! Whoever holds a seat's link: what they know, what they are offered, and how their action is carried out.

use serde::{Deserialize, Serialize};

use super::audience::Audience;
use super::blanks;
use super::call::Call;
use super::campaign::Campaign;
use super::dispatch::Moment;
use super::id::Id;
use super::reading::{Reading, Source};
use super::refusal::{Refusal, RefusalKind, Ruled};
use super::seat::{Asker, Offer, Route};
use super::turn::Context;
use super::world::SharedWorld;

/// Whoever holds one link.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sitter {
    /// If the game has no such seat, or none is given, this is a newcomer.
    pub seat: Option<Id>,
    pub name: String,
}

/// The roll that the GM is setting up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CalledRoll {
    /// The words of the GM's form, which may hold secrets.
    pub whole: Call,
    /// Those of them that the table knows.
    pub public: Call,
    /// The GM has closed the form and handed the roll to the players.
    pub is_handed: bool,
}

impl CalledRoll {
    /// The same roll with a player's words in it.
    pub fn with(&self, campaign: &Campaign, words: &Call) -> Self {
        let merged = |call: &Call| {
            blanks::merged(call, words, &campaign.read(call, Source::Form, Audience::Players).fields)
        };
        Self { whole: merged(&self.whole), public: merged(&self.public), is_handed: self.is_handed }
    }
}

/// What one sitter knows and is offered.
pub(super) struct Outlook {
    pub seat: Option<Id>,
    pub world: SharedWorld,
    pub offers: Vec<Offer>,
}

/// Why the call would be refused in this `world`, which is one sitter's.
pub(super) fn refusal_in(world: &SharedWorld, reading: &Reading, campaign: &Campaign) -> Option<Refusal> {
    let context =
        Context { revision: campaign.history().next_revision(), is_dry_run: true, ..Context::default() };
    reading.fault.clone().or_else(|| world.reduce(reading, context).err())
}

impl Campaign {
    pub(super) fn outlook(&self, sitter: &Sitter, called: Option<&CalledRoll>) -> Outlook {
        let (seat, world) = self.seen_by(sitter);
        let roll =
            called.map(|roll| (roll.public.verb.as_str(), world.read(&roll.public, Source::Form).args));
        let mut offers = world.offers_to(&Asker { seat, name: &sitter.name, roll });
        offers.retain(|offer| {
            !offer.route.is_for_roll() || called.is_some_and(|roll| roll.public.verb == offer.call.verb)
        });
        Outlook { seat, world, offers }
    }

    /// The route of each offer that the sitter has while this roll is being set up.
    pub fn offers_to(&self, sitter: &Sitter, roll: Option<&CalledRoll>) -> impl Iterator<Item = Route> {
        self.outlook(sitter, roll).offers.into_iter().map(|offer| offer.route)
    }

    /// The sitter's seat, if the game has it, and the world as it is known there.
    pub fn seen_by(&self, sitter: &Sitter) -> (Option<Id>, SharedWorld) {
        let public = self.world(Audience::Players);
        let seat = sitter.seat.filter(|id| public.seats().iter().any(|seat| seat.id == *id));
        (seat, seat.map_or_else(|| public.clone(), |seat| self.world(Audience::Gm).seen_from(seat)))
    }

    /// Carries out a call that was offered to the sitter, who knows only its `public` words. It is reduced against the
    /// whole state, but a refusal is worded from the sitter's own view.
    pub fn apply_for(&mut self, sitter: &Sitter, whole: &Call, public: &Call, moment: Moment) -> Ruled {
        let (by, own) = self.seen_by(sitter);
        let foreseen = refusal_in(&own, &own.read(public, Source::Form), self);
        // A claim that the player's own secrets do not bear out is their own affair, and leaves no line.
        foreseen.clone().filter(|refusal| refusal.kind == RefusalKind::Claim).map_or(Ok(()), Err)?;
        let reading = self.world(Audience::Gm).read(whole, Source::Form).complete();
        match reading.and_then(|reading| self.act(&reading.call, Audience::Gm, Moment { by, ..moment })) {
            Ok(_) => Ok(()),
            Err(refusal) if refusal.kind == RefusalKind::Claim || refusal.announces.is_some() => Err(refusal),
            Err(_) => {
                Err(foreseen.unwrap_or_else(|| Refusal::input("That cannot be done from here. Ask the GM.")))
            }
        }
    }
}
