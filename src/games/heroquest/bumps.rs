//! Spending hero points on a roll that has been made.
//!
//! A hero point takes back the patch that the last roll made and applies the same dice again, so nothing has to wait
//! for the table to decline. In a group simple contest everyone rolls at once, so each roll stays open until the end.

use super::attempt::{Purpose, Rolled, tree};
use super::dice::{CRITICAL, Degree, Side, degree_name};
use super::fields::{self, POINTS, points};
use super::stance::{self, spoken};
use super::{Commands, HeroQuest, State, Turn, long};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::call::Call;
use crate::engine::choice::Choice;
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::patch::{self};
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::seat::Offer;
use crate::engine::spec::Spec;
use crate::engine::view::{Due, Preview, Tone};

const SIDE: Arg<String> = Arg::new("side");

const BUMP: Spec = Spec::new(
    "bump",
    "Spend a hero point",
    "Bumps a side of the last roll up, or any roller of a group, and works it out again.",
)
.hint('s', "hero point")
.topic("hero-points");

pub fn commands() -> Commands {
    let is_open = |state: &State| rollers(&state.game).iter().any(|roller| roller.could_spend(&state.game));
    vec![Command::new(BUMP, bump_fields, bump).preview(bump_preview).offered(is_open)]
}

/// One side of a roll.
struct Roller<'a> {
    rolled: &'a Rolled,
    at: usize,
    /// Whether it is a roll of the group simple contest that is under way.
    grouped: bool,
    /// What a call names it by: "first" or "second" in the last roll, and "7-first" in that of entry 7.
    word: String,
}

/// The sides of the last roll, then those of the group's earlier ones. The side that the table roots for comes first.
fn rollers(game: &HeroQuest) -> Vec<Roller<'_>> {
    let group = long::group::open(game).map_or(&[][..], |group| group.rolls());
    let is_last = |rolled: &Rolled| game.last.as_ref().is_some_and(|last| last.entry == rolled.entry);
    let mut all = Vec::new();
    for rolled in game.last.iter().chain(group.iter().filter(|rolled| !is_last(rolled))) {
        let grouped = group.iter().any(|other| other.entry == rolled.entry);
        for at in [rolled.favoured(), 1 - rolled.favoured()] {
            let place = ["first", "second"][at];
            let word = if is_last(rolled) { place.to_owned() } else { format!("{}-{place}", rolled.entry) };
            if is_last(rolled) || rolled.sides[at].name != stance::RESISTANCE {
                all.push(Roller { rolled, at, grouped, word });
            }
        }
    }
    all
}

impl Roller<'_> {
    fn side(&self) -> &Side {
        &self.rolled.sides[self.at]
    }

    fn is_open(&self) -> bool {
        self.grouped || self.rolled.effect.is_some()
    }

    /// Who pays. A follower's points are their hero's.
    fn payer(&self, game: &HeroQuest) -> String {
        self.side().hero.map_or_else(|| self.side().name.clone(), |hero| game.name(hero))
    }

    /// The hero points that the side has, which for a foe the veil conceals.
    fn purse(&self, game: &HeroQuest) -> Option<i32> {
        let side = self.side();
        let sheet = side.sheet().and_then(|id| game.character(id).ok()).map(|who| who.sheet.hp);
        let contestant =
            game.long.as_ref().zip(side.contestant).and_then(|(long, id)| long.contestant(id).ok());
        let held = sheet.or(contestant.map(|one| one.hp)).unwrap_or((side.purse - side.points).max(0));
        (side.hero.is_some() || !game.veiled).then_some(held)
    }

    /// Why the side may not spend `more` points on the roll.
    fn bar(&self, game: &HeroQuest, more: i32) -> Option<String> {
        let (side, automatic) = (self.side(), matches!(self.rolled.purpose, Purpose::Automatic(_)));
        let room = if automatic {
            i32::from(self.at == 0) - side.points
        } else {
            CRITICAL - self.rolled.levels()[self.at]
        };
        match self.purse(game) {
            _ if more > room => Some(format!(
                "{} can be bumped no higher, and hero points never bump an opponent down.",
                side.name
            )),
            _ if matches!(self.rolled.purpose, Purpose::Long(_)) && side.points + more > 1 => {
                Some("A long contest allows one hero point an exchange.".to_owned())
            }
            Some(held) if more > held => {
                Some(format!("That is more than the {} left to {}.", points(held), spoken(&self.payer(game))))
            }
            _ => None,
        }
    }

    fn bumped(&self, more: i32) -> Rolled {
        let mut bumped = self.rolled.clone();
        bumped.sides[self.at].points = (self.side().points + more).min(CRITICAL);
        bumped
    }

    fn degree_with(&self, game: &HeroQuest, more: i32) -> Degree {
        self.bumped(more).judged(game) * if self.at == 0 { 1 } else { -1 }
    }

    /// The fewest hero points that would improve the result, and the result that they would give.
    fn offer(&self, game: &HeroQuest) -> Option<(i32, Degree)> {
        self.purse(game).filter(|_| self.is_open())?;
        let allowed = (1..=CRITICAL).take_while(|more| self.bar(game, *more).is_none());
        allowed
            .map(|more| (more, self.degree_with(game, more)))
            .find(|(_, degree)| *degree > self.rolled.degree_for(self.at))
    }

    /// Whether a point could still help, for all that the players know of a foe's.
    fn could_spend(&self, game: &HeroQuest) -> bool {
        self.offer(game).is_some()
            || (self.is_open() && self.side().hero.is_none() && self.bar(game, 1).is_none())
    }

    fn due(&self, game: &HeroQuest) -> Option<Due> {
        let (more, degree) = self.offer(game)?;
        let text = format!("{}: spend {} for a {}", self.side().name, points(more), degree_name(degree));
        let call = Call::to(BUMP).with(SIDE, &self.word).with(POINTS, more);
        Some(if self.side().hero.is_some() { Due::new(text, call) } else { Due::secret(text, call) })
    }
}

/// An offer for each side that could gain by hero points. A foe's is the Narrator's secret.
pub fn dues(game: &HeroQuest) -> Vec<Due> {
    rollers(game).iter().filter_map(|roller| roller.due(game)).collect()
}

/// An offer for each roll of this hero's, or of a follower's, that hero points would improve.
pub fn offers(game: &HeroQuest, hero: Id) -> Vec<Offer> {
    let offer = |roller: &Roller| {
        let (rolled, (more, degree)) = (roller.rolled, roller.offer(game)?);
        let label = format!("Spend {}: a {} for {}", points(more), degree_name(degree), roller.side().name);
        let call = Call::to(BUMP).with(SIDE, &roller.word).with(POINTS, more);
        // An undone roll leaves its entry's number to the next one, so the dice name the roll too.
        let dice = rolled.sides.each_ref().map(|side| side.die);
        Some(
            Offer::new(label, call)
                .deed("Bump the result")
                .question(format!("{} {dice:?} {}", rolled.entry, rolled.degree)),
        )
    };
    rollers(game).iter().filter(|roller| roller.side().hero == Some(hero)).filter_map(offer).collect()
}

fn chosen<'a>(game: &'a HeroQuest, args: &Args) -> Option<Roller<'a>> {
    rollers(game).into_iter().find(|roller| roller.word == args.text(SIDE))
}

fn bump_fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, mut all) = (&state.game, rollers(&state.game));
    // The likeliest is judged by the heroes' points alone, so that it is the same on either side of the veil.
    let likeliest = all.iter().find(|roller| roller.side().hero.is_some() && roller.offer(game).is_some());
    let foe = || {
        all.iter().take(2).find(|roller| {
            roller.side().hero.is_none()
                && roller.rolled.degree_for(roller.at) < 0
                && roller.side().character.or(roller.side().contestant).is_some()
        })
    };
    let likeliest = likeliest.or_else(foe).or(all.first()).map(|roller| roller.word.clone());
    let last = all.len().min(2);
    all[..last].sort_by_key(|roller| roller.at);
    let mut choices: Vec<Choice<String>> = Vec::new();
    for roller in &all {
        let (name, payer) = (&roller.side().name, roller.payer(game));
        let label = match choices.iter().any(|other| other.label == *name) {
            true => format!("{name} (entry {})", roller.rolled.entry),
            false if payer != *name => format!("{name} (for {payer})"),
            false => name.clone(),
        };
        choices.push(Choice::new(roller.word.clone(), label));
    }
    let fewest = chosen(game, args).and_then(|roller| roller.offer(game)).map_or(1, |(more, _)| more);
    vec![
        Field::one(SIDE, "Who", choices, "A side of the last roll, or anyone who has rolled for the group.")
            .subject()
            .defaults(likeliest),
        fields::number(POINTS, "Points", 1, "Each is one bump. A long contest allows one an exchange.")
            .default(1)
            .suggest(Some(fewest))
            .hotkey('p'),
    ]
}

fn bump_preview(state: &State, args: &Args) -> Option<Preview> {
    let roller = chosen(&state.game, args)?;
    let [from, to] =
        [roller.rolled.degree_for(roller.at), roller.degree_with(&state.game, args.get(POINTS)?)]
            .map(degree_name);
    Some(Preview::of(vec![Tone::Accent.row(format!("From {from} to {to}"))]))
}

fn bump(turn: &mut Turn, args: &Args) -> Ruled {
    let more = args.need(POINTS)?;
    let too_late = || Refusal::input("The last roll has been acted on. Undo back to it, or amend it.");
    let roller = chosen(&turn.game, args).ok_or_else(|| Refusal::input("Nothing has been rolled yet."))?;
    if !roller.is_open() {
        return Err(too_late());
    }
    let (rolled, side, grouped) = (roller.bumped(more), roller.side().clone(), roller.grouped);
    let spender = match side.hero {
        Some(hero) => format!("{} spends", turn.game.name(hero)),
        None => format!("For {}, the Narrator spends", spoken(&side.name)),
    };
    let reason = roller.bar(&turn.game, more);
    turn.forbid(reason.is_some(), reason.unwrap_or_default())?;
    if turn.game.veiled {
        // The veiled copy only foresees refusals, and does not know all that the roll did.
        return Ok(());
    }
    if let Some(effect) = rolled.effect.as_ref().filter(|_| !grouped) {
        let mut before = tree(&turn.game);
        patch::apply(&mut before, &patch::reversed(effect)).map_err(|_| too_late())?;
        turn.game = serde_json::from_value(before).map_err(|_| too_late())?;
    }
    let held = match (side.sheet(), side.contestant, &mut turn.game) {
        (Some(sheet), _, game) => Some(&mut game.sheet_mut(sheet)?.hp),
        (_, Some(id), HeroQuest { long: Some(long), .. }) => Some(&mut long.contestant_mut(id)?.hp),
        _ => None,
    };
    held.into_iter().for_each(|hp| *hp = (*hp - more).max(0));
    turn.tell(format!("{spender} {} on the roll of entry {}", points(more), rolled.entry));
    if grouped { long::group::rework(turn, rolled) } else { rolled.take_effect(turn) }
}
