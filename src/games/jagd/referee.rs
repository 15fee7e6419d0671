//! Carries out what a seat does, checking it against the sheets and telling only what the rules disclose.

use super::components::{Components, SOCIETIES};
use super::fields::{CLAIM, WHO};
use super::hunt::{Auction, Ending, FEE, Grail, Handling, Hunt, Move};
use super::indices::{INITIATES, Initiate, Seat};
use super::sheet::{Amount, Sheet};
use super::{Jagd, Player, Turn, computer};
use crate::engine::dice::Dice;
use crate::engine::entry::{Occasion, OccasionKind};
use crate::engine::highlights::Weight;
use crate::engine::refusal::{Refusal, RefusalKind, Ruled};
use crate::engine::text::{listed, sentence};

/// What follows a player's name in the sentences of a move.
pub const ANNOUNCES: &str = " announces ";
pub const PASSES: &str = " passes.";
pub const MADE: &str = "'s move is made.";

#[derive(Clone, Debug)]
pub enum Deed {
    /// Assigning no amounts is a bluff.
    Assign(Vec<Amount>),
    Announce(Move),
    Object(Seat, i32),
    Insist(i32),
    GiveIn,
    /// Nobody at the table objects any further.
    Allow,
    /// This one player does not object. The others may yet.
    Pass(Seat),
}

pub struct Referee<'a> {
    pub components: &'a Components,
    pub seats: &'a [Player],
    pub hunt: &'a mut Hunt,
    pub sheets: &'a mut [Sheet],
    pub news: Vec<String>,
    /// How each auction ended, for the recap.
    pub auctions: Vec<String>,
}

/// Does a deed, if there is one, and lets the computers answer.
pub fn conduct(turn: &mut Turn, deed: Option<Deed>) -> Ruled {
    let is_dry_run = turn.is_dry_run();
    let state = &mut turn.state;
    let (Jagd { components, seats, hunt }, secrets) = (&mut state.game, &mut state.secrets.game);
    let hunt = hunt.as_mut().filter(|hunt| hunt.ending.is_none());
    let hunt = hunt.ok_or_else(|| Refusal::input("No hunt is under way. Choose “Start the hunt” first."))?;
    // A veiled state has no sheets, and a form still tries its command on one.
    secrets.sheets.resize_with(seats.len(), Sheet::default);
    let before = hunt.clone();
    let mut referee = Referee {
        components,
        seats,
        hunt,
        sheets: &mut secrets.sheets,
        news: Vec::new(),
        auctions: Vec::new(),
    };
    let is_pass = matches!(deed, Some(Deed::Pass(_)));
    deed.map_or(Ok(()), |deed| referee.play(deed))?;
    // Until the last person has passed, the computers have nothing new to think about.
    let is_waiting = is_pass && referee.hunt.awaited(seats).next().is_some();
    if !is_dry_run && !is_waiting {
        referee.let_computers_play(&mut secrets.dice)?;
    }
    let occasions = occasions(referee.components, referee.seats, &before, referee.hunt);
    let Referee { news, auctions, .. } = referee;
    news.into_iter().for_each(|news| turn.tell(news));
    auctions.into_iter().for_each(|auction| turn.remember(Weight::Notable, auction));
    for Occasion { kind, title, text } in occasions {
        // The grail may change hands often, and must not crowd an unmasking out of the recap.
        let weight = if kind == OccasionKind::Grail { Weight::Great } else { Weight::of(kind) };
        let more = if kind == OccasionKind::Death { "" } else { &text };
        turn.remember(weight, format!("{} {more}", sentence(&title)).trim_end());
        turn.mark(kind, title, text);
    }
    Ok(())
}

/// The turning points between two positions. They are read from the board, which everybody sees.
fn occasions(components: &Components, seats: &[Player], before: &Hunt, hunt: &Hunt) -> Vec<Occasion> {
    let unmasked = Initiate::all().filter(|one| before.at[*one].is_some() && hunt.at[*one].is_none());
    let death = |one: Initiate| Occasion {
        kind: OccasionKind::Death,
        title: format!("{} is unmasked", components.label(one)),
        text: "He leaves the board, and all influence on him is lost.".to_owned(),
    };
    let mut occasions: Vec<Occasion> = unmasked.map(death).collect();
    if let Grail::Borne(bearer) = hunt.grail
        && before.grail != hunt.grail
    {
        let text = format!("{} bears it now.", components.label(bearer));
        occasions.push(Occasion { kind: OccasionKind::Grail, title: "The grail is taken".to_owned(), text });
    }
    if hunt.ending.is_some() {
        let text = "The grail has come to a headquarters, and the hunt is over.".to_owned();
        occasions.push(Occasion { kind: OccasionKind::Victory, title: verdict(seats, hunt), text });
    }
    occasions
}

/// A move in words, as it is announced.
pub fn describe(components: &Components, hunt: &Hunt, step: &Move) -> String {
    let (name, from) = (components.label(step.initiate), hunt.at[step.initiate].unwrap_or(step.to));
    let mut words = match from == step.to {
        true => format!("{name} in {}", components.field(from)),
        false => format!("{name} from {} to {}", components.field(from), components.field(step.to)),
    };
    words.extend(step.unmask.map(|victim| format!(", unmasking {}", components.label(victim))));
    let grail = match (step.handling, hunt.grail == Grail::Borne(step.initiate)) {
        (Handling::Unchanged, false) => "",
        (Handling::Unchanged, true) => ", with the grail",
        (Handling::Take, _) => ", taking the grail",
        (Handling::DropBefore, _) => ", leaving the grail behind",
        (Handling::DropAfter, _) => ", putting the grail down there",
    };
    words + grail + if hunt.ends_game(step) { ", which ENDS THE GAME" } else { "" }
}

impl Referee<'_> {
    fn name(&self, seat: Seat) -> &str {
        &self.seats[seat].name
    }

    pub fn play(&mut self, deed: Deed) -> Ruled {
        let (mover, auction) = (self.name(self.hunt.turn).to_owned(), self.hunt.auction);
        match (deed, auction, auction.and_then(|auction| auction.objection)) {
            (Deed::Assign(amounts), None, _) => self.assign(&amounts),
            (Deed::Announce(step), None, _) => self.announce(step),
            (_, None, _) => Err(Refusal::input("No move has been announced.")),
            (Deed::Object(seat, claim), Some(auction), None) => {
                if seat == self.hunt.turn {
                    return Err(Refusal::input("Nobody can object to their own move.").at(WHO));
                }
                if claim <= auction.backing {
                    let reason = format!("An objection must reveal more than {}.", auction.backing);
                    return Err(Refusal::input(reason).at(CLAIM));
                }
                self.reveal(seat, auction.announced.initiate, claim)?;
                self.hunt.auction = Some(Auction { objection: Some((seat, claim)), ..auction });
                self.news.push(format!("{} objects with {claim}", self.name(seat)));
                Ok(())
            }
            (Deed::Allow, Some(auction), None) => {
                self.hunt.auction = Some(Auction { allowed: true, ..auction });
                Ok(())
            }
            (Deed::Pass(seat), Some(mut auction), None) => {
                auction.passed[seat.0] = true;
                self.hunt.auction = Some(auction);
                self.news.push(format!("{}{PASSES}", self.name(seat)));
                Ok(())
            }
            (Deed::Insist(backing), Some(auction), Some((_, claim))) => {
                if backing < claim {
                    return Err(Refusal::input(format!("It takes {claim} to insist.")).at(CLAIM));
                }
                self.reveal(self.hunt.turn, auction.announced.initiate, backing)?;
                self.hunt.auction = Some(Auction::open(auction.announced, backing));
                self.news.push(format!("{mover} insists with {backing}"));
                Ok(())
            }
            (Deed::GiveIn, Some(auction), Some((objector, claim))) => {
                let step = describe(self.components, self.hunt, &auction.announced);
                self.auctions.push(format!("{} stops {mover} with {claim}: {step}", self.name(objector)));
                self.hunt.record.note_giving_in(self.hunt.turn, &auction);
                self.hunt.rejected.push(auction.announced);
                self.hunt.auction = None;
                self.news.push(format!("{mover} gives in, and must choose again"));
                Ok(())
            }
            (_, Some(_), Some(_)) => Err(Refusal::input(format!("{mover} must first insist or give in."))),
            (_, Some(_), None) => {
                Err(Refusal::input("The announced move waits for an objection, or to be allowed."))
            }
        }
    }

    fn reveal(&mut self, seat: Seat, initiate: Initiate, points: i32) -> Ruled {
        if self.sheets[seat].on[initiate] < points {
            let reason = format!(
                "{}'s sheet does not show {points} on {}.",
                self.name(seat),
                self.components.label(initiate)
            );
            return Err(Refusal::new(RefusalKind::Claim, reason));
        }
        let known = &mut self.hunt.revealed[seat][initiate];
        *known = points.max(*known);
        Ok(())
    }

    fn pass_turn(&mut self) {
        self.hunt.turn = self.hunt.turn.after(1, self.hunt.seats());
        self.hunt.rejected.clear();
    }

    fn assign(&mut self, amounts: &[Amount]) -> Ruled {
        let (seat, opening) = (self.hunt.turn, self.hunt.opening > 0);
        let several = amounts.iter().any(|amount| amount.initiate != amounts[0].initiate);
        let faults = [
            (
                !self.hunt.may_assign(self.components),
                "After a rejected move, influence can be assigned only once every move is rejected.",
            ),
            (
                several && !opening && self.hunt.is_crowded(),
                "With four or more players, a turn's influence goes to one initiate.",
            ),
            (
                amounts.iter().any(|amount| self.hunt.at[amount.initiate].is_none()),
                "An unmasked initiate takes no influence.",
            ),
        ];
        if let Some((_, reason)) = faults.into_iter().find(|(broken, _)| *broken) {
            return Err(Refusal::input(reason));
        }
        let assigned = self.sheets[seat].assigning(amounts);
        self.sheets[seat] = assigned.map_err(|refusal| Refusal { kind: RefusalKind::Claim, ..refusal })?;
        self.news.push(format!(
            "{} assigns {}influence in secret",
            self.name(seat),
            if opening { "opening " } else { "" }
        ));
        if !opening {
            self.hunt.record.note_assignment(seat, self.hunt.grail);
        }
        self.hunt.opening -= usize::from(opening);
        self.pass_turn();
        Ok(())
    }

    fn announce(&mut self, step: Move) -> Ruled {
        let opening = (self.hunt.opening > 0).then_some("Every player first assigns opening influence.");
        let again = self.hunt.rejected.contains(&step).then_some("That move has been rejected this turn.");
        if let Some(reason) = opening.or(self.hunt.fault(&step)).or(again) {
            return Err(Refusal::input(reason));
        }
        let backing = step.unmask.map_or(0, |_| FEE);
        self.reveal(self.hunt.turn, step.initiate, backing)?;
        self.news.push(format!(
            "{}{ANNOUNCES}{}",
            self.name(self.hunt.turn),
            describe(self.components, self.hunt, &step)
        ));
        self.hunt.auction = Some(Auction::open(step, backing));
        Ok(())
    }

    fn perform(&mut self, Auction { announced: step, backing, .. }: Auction) {
        if backing > step.unmask.map_or(0, |_| FEE) {
            let (mover, step) = (self.name(self.hunt.turn), describe(self.components, self.hunt, &step));
            self.auctions.push(format!("{mover} wins an auction with {backing}: {step}"));
        }
        let (mover, ends) = (self.hunt.turn, self.hunt.ends_game(&step));
        let after = self.hunt.after(&step);
        self.hunt.record.note_move(mover, &step);
        self.hunt.at = after.at;
        self.hunt.grail = after.grail;
        self.hunt.auction = None;
        self.news.push(format!("{}{MADE}", self.name(mover)));
        if let Some(victim) = step.unmask {
            for points in
                [&mut self.sheets[mover].on[step.initiate], &mut self.hunt.revealed[mover][step.initiate]]
            {
                *points = (*points - FEE).max(0);
            }
            for (revealed, sheet) in self.hunt.revealed.iter_mut().zip(self.sheets.iter()) {
                revealed[victim] = sheet.on[victim];
            }
            let (name, losses) = (self.components.label(victim), self.holdings(victim));
            self.news.push(format!(
                "{name} is unmasked, for which {} pays {FEE}. Lost with him: {losses}",
                self.name(mover)
            ));
        }
        if ends { self.finish(&step) } else { self.pass_turn() }
    }

    fn holdings(&self, initiate: Initiate) -> String {
        listed(
            self.seats
                .iter()
                .zip(self.sheets.iter())
                .map(|(player, sheet)| format!("{} {}", player.name, sheet.on[initiate])),
            "and",
        )
    }

    fn finish(&mut self, step: &Move) {
        let society = step.to.society().unwrap_or(0);
        // In the variant, each headquarters belongs to the seat at its own place in the order.
        let owner = Seat(society);
        let most = self.sheets.iter().map(|sheet| sheet.on[step.initiate]).max();
        let leaders: Vec<Seat> = Seat::all(self.hunt.seats())
            .filter(|seat| Some(self.sheets[*seat].on[step.initiate]) == most)
            .collect();
        let winners = match (self.hunt.original, leaders.contains(&self.hunt.turn)) {
            (true, _) => vec![owner],
            (_, true) => vec![self.hunt.turn],
            _ => leaders,
        };
        self.news.extend([
            format!("The grail has come to the {}", SOCIETIES[society].0),
            match self.hunt.original {
                true => format!("Their headquarters is {}'s", self.name(owner)),
                false => format!("The sheets show on its bearer: {}", self.holdings(step.initiate)),
            },
        ]);
        end(self.hunt, winners, self.sheets);
        self.news.push(verdict(self.seats, self.hunt));
    }

    /// Goes on until a person has to speak. With no person at the table, it stops after one turn.
    pub fn let_computers_play(&mut self, dice: &mut Dice) -> Ruled {
        let (first, unattended) = (self.hunt.turn, self.seats.iter().all(|player| player.computer));
        while self.hunt.ending.is_none() && !(unattended && self.hunt.turn != first) {
            let Some(auction) = self.hunt.auction.filter(|auction| auction.objection.is_none()) else {
                if !self.seats[self.hunt.turn].computer {
                    break;
                }
                let deed = self.mind(self.hunt.turn).on_turn(dice);
                self.play(deed)?;
                continue;
            };
            // The computers that sit before the first person speak at once. The rest wait until the people allow the move.
            let is_allowed = self.hunt.awaited(self.seats).next().is_none();
            let speakers = self.hunt.others().take_while(|seat| is_allowed || self.seats[*seat].computer);
            let mut computers = speakers.filter(|seat| self.seats[*seat].computer);
            match computers
                .find_map(|seat| Some(Deed::Object(seat, self.mind(seat).objection(&auction, dice)?)))
            {
                Some(objection) => self.play(objection)?,
                None if is_allowed => self.perform(auction),
                None => break,
            }
        }
        Ok(())
    }

    fn mind(&self, seat: Seat) -> computer::Mind<'_> {
        computer::Mind::new(self.components, self.hunt, self.seats, seat, &self.sheets[seat])
    }
}

/// Turns the sheets face up.
pub fn end(hunt: &mut Hunt, winners: Vec<Seat>, sheets: &[Sheet]) {
    let shown = |seat: Seat| sheets.get(seat.0).map_or([0; INITIATES], |sheet| sheet.on);
    hunt.revealed = Seat::all(hunt.seats()).map(shown).collect();
    hunt.auction = None;
    hunt.ending = Some(Ending { winners, sheets: sheets.to_vec() });
}

pub fn verdict(seats: &[Player], hunt: &Hunt) -> String {
    let winners: Vec<&String> =
        hunt.ending.iter().flat_map(|ending| &ending.winners).map(|seat| &seats[*seat].name).collect();
    match winners[..] {
        [] => "The hunt is drawn".to_owned(),
        [winner] => format!("{winner} wins"),
        _ => format!("{} share the victory", listed(winners, "and")),
    }
}
