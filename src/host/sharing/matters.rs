//! What waits for the GM's word: people who ask for a seat, and offers that need judgment.

use super::Host;
use crate::engine::audience::Audience;
use crate::engine::call::Call;
use crate::engine::dispatch::Report;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::seat::Route;
use crate::engine::text::same_name;
use crate::host::Actor;
use crate::store::links::{Admission, Knock, Pass, Token, Wish};

#[derive(Clone, Debug, PartialEq)]
pub enum Matter {
    Knock(Knock),
    /// With the name of its seat.
    Wish(String, Wish),
}

/// What came of accepting a matter.
pub enum Accepted {
    /// There is nothing more to do. These words say what was done.
    Settled(String),
    Acted(Call, Report),
    /// These words are for the roll whose form the GM has open, which they complete if the route says so.
    ForForm(Call, Route),
}

impl Matter {
    pub fn text(&self) -> String {
        match self {
            Self::Knock(Knock { sitter, .. }) if sitter.seat.is_some() => {
                format!("Somebody asks for {}'s seat", sitter.name)
            }
            Self::Knock(Knock { sitter, .. }) => format!("{} asks for a new seat", sitter.name),
            Self::Wish(name, wish) => format!("{name}: {}", wish.taken.summary),
        }
    }
}

impl Host {
    /// The oldest first. What was wished for a roll is listed only while that roll is being set up.
    pub fn matters(&self) -> Vec<Matter> {
        let Some(links) = self.links() else { return Vec::new() };
        let seating = links.wishes.iter().any(|wish| wish.taken.route.is_for_roll()).then(|| self.seating());
        let wish = |wish: &Wish| {
            let sitter = &links.pass(&wish.link)?.sitter;
            let stands =
                !wish.taken.route.is_for_roll() || seating.as_ref()?.is_offered(sitter, &wish.taken.offer);
            stands.then(|| Matter::Wish(sitter.name.clone(), wish.clone()))
        };
        let knocks = links.knocks.iter().filter(|knock| knock.admission == Admission::Waiting);
        knocks.cloned().map(Matter::Knock).chain(links.wishes.iter().filter_map(wish)).collect()
    }

    /// If the rules refuse it, the matter goes on waiting.
    pub fn accept(&mut self, matter: &Matter, audience: Audience) -> Ruled<Accepted> {
        let (name, wish) = match matter {
            Matter::Knock(knock) => return self.admit(knock).map(Accepted::Settled),
            Matter::Wish(name, wish) => (name, wish),
        };
        let (call, sitter) = (&wish.taken.call, self.sitter(&wish.link)?);
        if wish.taken.route == Route::Gm && !self.seating().is_open(&sitter, &wish.taken.offer) {
            return Err(Refusal::input(format!(
                "Play has moved on since {name} asked. Change it, or decline."
            )));
        }
        let accepted = match (wish.taken.route, self.handed().map(|roll| roll.with(&self.campaign, call))) {
            (Route::AtOnce | Route::Gm, _) => {
                let actor = Actor::Agreeing(audience, self.campaign.seen_by(&sitter).0);
                Accepted::Acted(
                    call.clone(),
                    self.carry_out_for(&wish.link, |host| host.submit(actor, call))?,
                )
            }
            (route, None) => Accepted::ForForm(call.clone(), route),
            (Route::AddsToRoll, Some(roll)) => {
                self.hand_over(Some(roll));
                Accepted::Settled(format!("The roll has what {name} offered."))
            }
            (Route::MakesRoll, Some(roll)) => {
                let report = self.submit(Actor::Gm(audience), &roll.whole)?;
                self.hand_over(None);
                Accepted::Acted(roll.whole, report)
            }
        };
        self.close_wish(wish, "The GM agrees");
        Ok(accepted)
    }

    pub fn decline(&mut self, matter: &Matter) {
        match matter {
            Matter::Knock(knock) => self.answer_knock(&knock.ticket, Admission::Declined),
            Matter::Wish(_, wish) => self.close_wish(wish, "The GM declines"),
        }
    }

    /// The GM makes a wish their own, to change it before it is carried out.
    pub fn take_up(&mut self, wish: &Wish) {
        self.close_wish(wish, "The GM takes it up");
    }

    fn close_wish(&mut self, wish: &Wish, verdict: &str) {
        if let Some(pass) = self.sharing.as_mut().and_then(|sharing| sharing.pass_mut(&wish.link)) {
            pass.answer = Some(format!("{verdict}: {}", wish.taken.summary));
        }
        self.change_links(|links| links.wishes.retain(|other| other != wish));
    }

    fn answer_knock(&mut self, ticket: &Token, admission: Admission) {
        self.change_links(|links| {
            let own = links.knocks.iter_mut().filter(|knock| knock.ticket == *ticket);
            own.for_each(|knock| knock.admission = admission.clone());
        });
    }

    fn admit(&mut self, knock: &Knock) -> Ruled<String> {
        let name = &knock.sitter.name;
        let named =
            self.links().and_then(|links| links.valid().find(|pass| same_name(&pass.sitter.name, name)));
        if named.is_some_and(|pass| pass.is_held) {
            return Err(Refusal::input(format!(
                "{name}'s seat has been taken meanwhile. Decline, or free it first."
            )));
        }
        let link = named.map_or_else(Token::fresh, |pass| pass.link.clone());
        self.note_link_given(&link);
        if let Some(sharing) = &mut self.sharing {
            match sharing.pass_mut(&link) {
                Some(pass) => pass.is_held = true,
                None => {
                    let sitter = knock.sitter.clone();
                    sharing.links.passes.push(Pass {
                        link: link.clone(),
                        sitter,
                        is_held: true,
                        answer: None,
                    });
                }
            }
        }
        self.answer_knock(&knock.ticket, Admission::Granted(link));
        Ok(format!("{name} has a seat."))
    }
}
