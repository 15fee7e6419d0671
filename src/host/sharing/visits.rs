//! What players' browsers ask of the host, and its replies. A reply is given only once its effect is saved.

use super::{Host, Matter};
use crate::engine::audience::Audience;
use crate::engine::blanks::Answers;
use crate::engine::call::Call;
use crate::engine::dispatch::Moment;
use crate::engine::limits;
use crate::engine::refusal::{Refusal, RefusalKind, Ruled};
use crate::engine::seat::Route;
use crate::engine::seat_view::SeatForm;
use crate::engine::seating::{Seating, Taken};
use crate::engine::shell::whispers::WHISPERED;
use crate::engine::sitter::Sitter;
use crate::engine::text::{clean, same_name};
use crate::store::links::{Admission, Knock, Token, Wish};

/// People who may be waiting to be let in, and things that one seat may have waiting for the GM.
const KNOCKS: usize = 20;
const WISHES: usize = 5;

#[derive(Clone, Debug)]
pub enum Visit {
    /// Somebody who has the link for joining asks for the free seat of this name, or else for a new one. Asking again
    /// with the same ticket takes the place of what was asked before.
    Knock {
        ticket: Token,
        name: String,
    },
    /// A seat's own link has been opened, which takes the seat.
    Sit {
        link: Token,
    },
    /// A form is being filled in. It changes nothing.
    Draft {
        link: Token,
        offer: String,
        answers: Vec<(String, String)>,
    },
    Answer {
        link: Token,
        offer: String,
        answers: Vec<(String, String)>,
    },
}

#[derive(Clone, Debug)]
pub enum Reply {
    /// It is carried out and saved.
    Done,
    /// It is saved, and waits for the GM.
    Passed,
    /// The form as it was filled in: a draft, or an answer with the fault for which it was refused.
    Form(Box<SeatForm>),
    /// The offer is gone. These words say so.
    Lapsed(String),
    Refused(String),
}

fn unsaved() -> Refusal {
    Refusal::input("The GM's computer cannot save just now, so this may be lost. Tell the GM.")
}

impl Host {
    pub fn receive(&mut self, visit: Visit) -> Reply {
        let reply = match &visit {
            Visit::Knock { ticket, name } => self.knock(ticket, name),
            Visit::Sit { link } => self.sit(link),
            Visit::Draft { link, offer, answers } => self.draft(link, offer, answers, None),
            Visit::Answer { link, offer, answers } => self.answer(link, offer, answers).or_else(|refusal| {
                self.draft(link, offer, answers, Some(refusal.clone())).map_err(|_| refusal)
            }),
        };
        reply.unwrap_or_else(|refusal| match refusal.kind {
            RefusalKind::Lapsed => Reply::Lapsed(refusal.reason),
            _ => Reply::Refused(refusal.reason),
        })
    }

    pub fn seating(&self) -> Seating<'_> {
        Seating::new(&self.campaign, self.sharing.as_ref().and_then(|sharing| sharing.roll()))
    }

    pub fn sitter(&self, link: &Token) -> Ruled<Sitter> {
        let pass = self.links().and_then(|links| links.pass(link));
        pass.map(|pass| pass.sitter.clone()).ok_or_else(|| Refusal::input("This link no longer works."))
    }

    fn knock(&mut self, ticket: &Token, name: &str) -> Ruled<Reply> {
        let links = self.links().ok_or_else(|| Refusal::input("The table is no longer shared."))?;
        let name = clean(name).split_whitespace().collect::<Vec<_>>().join(" ");
        if name.is_empty() || name.chars().count() > limits::NAME {
            return Err(Refusal::input(format!("Give a name of 1 to {} characters.", limits::NAME)));
        }
        let sitter = match links.valid().find(|pass| same_name(&pass.sitter.name, &name)) {
            Some(pass) if pass.is_held => {
                return Err(Refusal::input(format!(
                    "{name}'s seat is taken. If it is yours, ask the GM to free it."
                )));
            }
            Some(pass) => pass.sitter.clone(),
            None => Sitter { seat: None, name },
        };
        let others = links.knocks.iter().filter(|knock| knock.ticket != *ticket);
        if others.filter(|knock| knock.admission == Admission::Waiting).count() >= KNOCKS {
            return Err(Refusal::input(format!(
                "{KNOCKS} people are waiting already. Ask the GM to let them in."
            )));
        }
        let is_saved = self.change_links(|links| {
            links.knocks.retain(|knock| knock.ticket != *ticket);
            let mut spare = links.knocks.len().saturating_sub(limits::PARTY);
            links.knocks.retain(|knock| {
                let goes = spare > 0 && knock.admission == Admission::Declined;
                spare -= usize::from(goes);
                !goes
            });
            links.knocks.push(Knock { ticket: ticket.clone(), sitter, admission: Admission::Waiting });
        });
        is_saved.then_some(Reply::Passed).ok_or_else(unsaved)
    }

    fn sit(&mut self, link: &Token) -> Ruled<Reply> {
        self.sitter(link)?;
        if self.links().and_then(|links| links.pass(link)).is_some_and(|pass| !pass.is_held) {
            self.note_link_given(link);
        }
        self.change_links(|links| {
            links.passes.iter_mut().filter(|pass| pass.link == *link).for_each(|pass| pass.is_held = true);
        });
        Ok(Reply::Done)
    }

    fn draft(&self, link: &Token, offer: &str, answers: &Answers, fault: Option<Refusal>) -> Ruled<Reply> {
        let form = self.seating().draft(&self.sitter(link)?, offer, answers)?;
        Ok(Reply::Form(Box::new(SeatForm { fault: fault.or(form.fault), ..form })))
    }

    fn answer(&mut self, link: &Token, offer: &str, answers: &Answers) -> Ruled<Reply> {
        let sitter = self.sitter(link)?;
        if self.unsaved.is_some() {
            return Err(unsaved());
        }
        let taken = self.seating().take(&sitter, offer, answers)?;
        self.note_input();
        if taken.route.needs_gm(self.handed().is_some()) {
            return self.wish(Wish { link: link.clone(), taken });
        }
        let adds = |matter: &Matter| matches!(matter, Matter::Wish(_, wish) if wish.taken.route == Route::AddsToRoll);
        if let Some(matter) =
            self.matters().into_iter().find(adds).filter(|_| taken.route == Route::MakesRoll)
        {
            return Err(Refusal::input(format!("Wait for the GM to answer this first. {}", matter.text())));
        }
        self.carry_out_for(link, |host| host.act_for(&sitter, &taken))?;
        self.change_links(|links| {
            links.has_whisper |= taken.call.is_to(WHISPERED);
            links.passes.iter_mut().filter(|pass| pass.link == *link).for_each(|pass| pass.answer = None);
        });
        self.unsaved.as_ref().map_or(Ok(Reply::Done), |_| Err(unsaved()))
    }

    fn act_for(&mut self, sitter: &Sitter, taken: &Taken) -> Ruled {
        let roll = self.handed().filter(|_| taken.route == Route::MakesRoll).cloned();
        let (whole, public) = match roll.as_ref().map(|roll| roll.with(&self.campaign, &taken.call)) {
            Some(roll) => (self.with_foe(&roll.whole, Audience::Gm).unwrap_or(roll.whole), roll.public),
            None => (taken.call.clone(), taken.call.clone()),
        };
        let done = self.record(&whole, true, |campaign, moment: Moment| {
            campaign.apply_for(sitter, &whole, &public, moment)
        });
        match (roll, &done) {
            (Some(roll), Ok(())) => {
                self.hand_over(None);
                let revision = self.campaign.revision();
                self.sharing.iter_mut().for_each(|sharing| sharing.made = Some((revision, roll.clone())));
            }
            // The roll's twist is out now, and the player decides again.
            (Some(roll), Err(Refusal { announces: Some(flag), .. })) => {
                self.hand_over(Some(
                    roll.with(&self.campaign, &Call::named(&whole.verb).with_word(flag, "yes")),
                ));
            }
            _ => {}
        }
        done
    }

    /// A second answer to the same offer takes the place of the first.
    fn wish(&mut self, wish: Wish) -> Ruled<Reply> {
        let is_same = |other: &Wish| other.link == wish.link && other.taken.offer == wish.taken.offer;
        let wishes = self.links().into_iter().flat_map(|links| &links.wishes);
        if wishes.clone().any(|other| *other == wish) {
            return Err(Refusal::new(
                RefusalKind::Lapsed,
                "That is with the GM already. Nothing more was done.",
            ));
        }
        if wishes.filter(|other| other.link == wish.link && !is_same(other)).count() >= WISHES {
            return Err(Refusal::input(format!("You have {WISHES} things waiting for the GM already.")));
        }
        let is_saved = self.change_links(|links| {
            links.wishes.retain(|other| !is_same(other));
            links.passes.iter_mut().filter(|pass| pass.link == wish.link).for_each(|pass| pass.answer = None);
            links.wishes.push(wish.clone());
        });
        is_saved.then_some(Reply::Passed).ok_or_else(unsaved)
    }
}
