//! The host's side of sharing: who holds which link, and what their pages are to show.
//!
//! It knows no network. `visits` answers what players' browsers ask, `matters` holds what then waits for the GM, and an
//! [`Edition`] is all that goes out.

mod edition;
mod matters;
mod visits;

use std::fs::File;

pub use self::edition::{Edition, Proof, SeatEdition};
pub use self::matters::{Accepted, Matter};
pub use self::visits::{Reply, Visit};
use super::Host;
use crate::engine::audience::Audience;
use crate::engine::call::Call;
use crate::engine::seat::Route;
use crate::engine::sitter::{CalledRoll, Sitter};
use crate::engine::table_view::Focus;
use crate::engine::text::same_name;
use crate::store::links::{self, Admission, Links, Pass, Token, Wish};
use crate::store::{self, Notice, Stored};

pub(super) struct Sharing {
    links: Links,
    /// The links as their file has them.
    written: Option<Links>,
    /// The roll whose form the GM has open.
    open_roll: Option<CalledRoll>,
    /// The last roll that a player made, after the revision of its step.
    made: Option<(u64, CalledRoll)>,
    /// What the last proof was made from, and whether the campaign was saved.
    proved: Option<(u64, Focus, Links, Option<CalledRoll>, bool)>,
    _announced: File,
}

impl Sharing {
    fn roll(&self) -> Option<&CalledRoll> {
        self.links.handed.as_ref().map(|(roll, _)| roll).or(self.open_roll.as_ref())
    }

    fn pass_mut(&mut self, link: &Token) -> Option<&mut Pass> {
        self.links.passes.iter_mut().find(|pass| pass.link == *link)
    }
}

/// What the pages are to be told.
pub enum News {
    Proof(Box<Proof>),
    /// The last actions could not be saved. The pages must go on showing what was, and say that they are not live.
    Unsaved,
}

impl Host {
    /// The base and port at which the slot was last shared, which the players' links still name.
    pub fn last_shared(&self) -> Stored<Option<(String, u16)>> {
        Links::read(self.folder()).map(|links| (links.port != 0).then_some((links.base, links.port)))
    }

    /// Starts to share, or goes on at another address. `base` is where a server has begun to listen.
    pub fn share(&mut self, base: String, port: u16) -> Stored {
        self.unshare();
        let mut links = Links { base, port, ..Links::read(self.folder())? };
        self.seat_everybody(&mut links);
        links.write(self.folder())?;
        let (written, _announced) = (Some(links.clone()), links::announce(self.folder())?);
        self.sharing =
            Some(Sharing { links, written, open_roll: None, made: None, proved: None, _announced });
        Ok(())
    }

    pub fn unshare(&mut self) {
        self.sharing = None;
    }

    pub fn links(&self) -> Option<&Links> {
        self.sharing.as_ref().map(|sharing| &sharing.links)
    }

    /// Says which roll's form the GM has open, so that players can add to it.
    pub fn set_up(&mut self, roll: Option<CalledRoll>) {
        self.sharing.iter_mut().for_each(|sharing| sharing.open_roll.clone_from(&roll));
    }

    /// The roll that waits for a player to make it.
    pub fn handed(&self) -> Option<&CalledRoll> {
        self.links()?.handed.as_ref().map(|(roll, _)| roll)
    }

    /// Whether a player who holds a seat could make the roll.
    pub fn has_roller(&self, roll: &CalledRoll) -> bool {
        let mut held = self.links().into_iter().flat_map(Links::valid).filter(|pass| pass.is_held);
        held.any(|pass| {
            self.campaign.offers_to(&pass.sitter, Some(roll)).any(|route| route == Route::MakesRoll)
        })
    }

    /// Where players keep secrets from each other, the log says that a link to one's sheet has changed hands.
    pub fn note_link_given(&mut self, link: &Token) {
        let seated = self.links().and_then(|links| links.pass(link).filter(|pass| links.is_seated(pass)));
        if let Some(pass) = seated.filter(|_| self.campaign.holds_sheets()) {
            let text =
                format!("A phone is given {}'s seat, from which that sheet can be read.", pass.sitter.name);
            // Only a full journal refuses a line, and then nothing more can be played.
            let _ = self.campaign.leave_trace(text, store::now());
            self.save();
        }
    }

    /// Leaves the roll to its player. With none, it takes back the one that was waiting.
    pub fn hand_over(&mut self, roll: Option<CalledRoll>) {
        let scenes = self.campaign.world(Audience::Players).table().scenes;
        let handed = roll.map(|roll| (CalledRoll { is_handed: true, ..roll }, scenes));
        self.change_links(|links| links.handed = handed);
    }

    /// Gives a seat, the television or the page for joining a new link. The old one stops working at once.
    pub fn renew(&mut self, link: &Token) {
        self.change_links(|links| {
            let fresh = Token::fresh();
            let passes = links.passes.iter_mut().map(|pass| &mut pass.link);
            let wishes = links.wishes.iter_mut().map(|wish| &mut wish.link);
            let all = passes.chain(wishes).chain([&mut links.table, &mut links.join]);
            all.filter(|own| *own == link).for_each(|own| own.clone_from(&fresh));
            links.knocks.retain(|knock| knock.admission != Admission::Granted(link.clone()));
        });
    }

    /// Takes a seat from whoever holds it. If the game still has the seat, it gets a new link.
    pub fn free(&mut self, link: &Token) {
        self.change_links(|links| {
            links.passes.retain(|pass| pass.link != *link);
            links.wishes.retain(|wish| wish.link != *link);
            links.knocks.retain(|knock| knock.admission != Admission::Granted(link.clone()));
        });
    }

    /// The GM has looked behind the veil, where whispers are.
    pub fn note_whispers_read(&mut self) {
        self.change_links(|links| links.has_whisper = false);
    }

    /// What the pages have yet to be told, if anything.
    pub fn news(&mut self, focus: &Focus) -> Option<News> {
        let (revision, is_saved) = (self.campaign.revision(), self.unsaved.is_none());
        if self.sharing.as_ref()?.proved.as_ref().is_none_or(|(seen, ..)| *seen != revision) {
            self.change_links(|_| {});
        }
        let sharing = self.sharing.as_mut()?;
        let is_told = sharing.proved.as_ref().is_some_and(|(seen, attended, links, roll, saved)| {
            (*seen, attended, links, roll.as_ref(), *saved)
                == (revision, focus, &sharing.links, sharing.roll(), is_saved)
        });
        if is_told {
            return None;
        }
        let (links, roll) = (sharing.links.clone(), sharing.roll().cloned());
        sharing.proved = Some((revision, focus.clone(), links.clone(), roll.clone(), is_saved));
        let (name, folder) = (self.name().to_owned(), self.folder().to_owned());
        let proof =
            || Proof { name, folder, campaign: self.campaign.clone(), focus: focus.clone(), links, roll };
        Some(if is_saved { News::Proof(Box::new(proof())) } else { News::Unsaved })
    }

    /// Changes the links, brings them up to date with the campaign, and saves them. Says whether they are saved.
    fn change_links(&mut self, change: impl FnOnce(&mut Links)) -> bool {
        let Some(mut sharing) = self.sharing.take() else { return false };
        change(&mut sharing.links);
        self.seat_everybody(&mut sharing.links);
        if sharing.written.as_ref() != Some(&sharing.links) {
            let fault = sharing.links.write(self.folder()).err();
            if let Some(fault) = fault.as_ref().filter(|_| sharing.written.is_some()) {
                self.slot.notices.push(Notice { text: fault.to_string(), secret: false });
            }
            sharing.written = fault.is_none().then(|| sharing.links.clone());
        }
        self.sharing.insert(sharing).written.is_some()
    }

    /// Gives each of the game's seats a link. A newcomer gets the seat that is made in their name.
    fn seat_everybody(&self, links: &mut Links) {
        let world = self.campaign.world(Audience::Players);
        let seats = world.seats();
        links.seats = seats.iter().map(|seat| seat.id).collect();
        for seat in seats {
            let own = links.passes.iter().position(|pass| pass.sitter.seat == Some(seat.id));
            let is_named = |pass: &Pass| {
                pass.is_held && !links.is_seated(pass) && same_name(&pass.sitter.name, &seat.name)
            };
            let sitter = Sitter { seat: Some(seat.id), name: seat.name.clone() };
            match own.or_else(|| links.passes.iter().position(is_named)) {
                Some(place) => links.passes[place].sitter = sitter,
                None => {
                    links.passes.push(Pass { link: Token::fresh(), sitter, is_held: false, answer: None })
                }
            }
        }
        links.handed.take_if(|(_, scenes)| *scenes != world.table().scenes);
    }

    /// Carries out a call for the holder of `link`. If that makes a seat, a newcomer gets it.
    fn carry_out_for<T>(&mut self, link: &Token, act: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.campaign.world(Audience::Players).seats();
        let done = act(self);
        let seats = self.campaign.world(Audience::Players).seats();
        let made = seats.iter().find(|seat| before.iter().all(|old| old.id != seat.id));
        self.change_links(|links| {
            let is_unseated = |pass: &&mut Pass| {
                pass.link == *link && seats.iter().all(|seat| Some(seat.id) != pass.sitter.seat)
            };
            if let Some((pass, made)) = links.passes.iter_mut().find(is_unseated).zip(made) {
                pass.sitter.seat = Some(made.id);
            }
        });
        done
    }

    /// Closes what was wished for a roll that has now been made.
    pub(super) fn note_action(&mut self, call: &Call) {
        let Some(sharing) = &mut self.sharing else { return };
        let is_late = |wish: &mut Wish| wish.taken.route.is_for_roll() && wish.taken.call.verb == call.verb;
        for wish in sharing.links.wishes.extract_if(.., is_late).collect::<Vec<_>>() {
            if let Some(pass) = sharing.pass_mut(&wish.link) {
                pass.answer = Some(format!("The roll was made without this: {}", wish.taken.summary));
            }
        }
    }

    /// A roll that a player made goes back to them when its `step` is undone, and is taken from them when that is redone.
    pub(super) fn note_moved(&mut self, step: u64) {
        let made = self.sharing.as_ref().and_then(|sharing| sharing.made.clone());
        let Some((_, roll)) = made.filter(|(revision, _)| *revision == step) else { return };
        match (self.campaign.history().step(step), self.handed()) {
            (None, None) => self.hand_over(Some(roll)),
            (Some(_), Some(handed)) if *handed == roll => self.hand_over(None),
            _ => {}
        }
    }

    /// Whether players hold seats from an earlier time that the slot was shared.
    pub fn has_players(&self) -> bool {
        Links::read(self.folder()).is_ok_and(|links| links.valid().any(|pass| pass.is_held))
    }
}
