//! Ending a contest of several rolls, conceding one, and making one the climax.

use super::{Contestant, Long, Style, is, is_long, or_empty, report_changes, running, running_mut};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::command::Command;
use crate::engine::entry::{OccasionKind, Roll};
use crate::engine::field::Field;
use crate::engine::highlights::Weight;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::engine::text::{listed, sentence};
use crate::engine::view::{Preview, Row, Tone};
use crate::games::heroquest::consequences::{self, Owed, Part};
use crate::games::heroquest::dice::{Side, degree_name};
use crate::games::heroquest::fields::WHO;
use crate::games::heroquest::retries::{self, Task};
use crate::games::heroquest::{Commands, HeroQuest, State, Turn, attempt, cycle};

const ABANDON: Arg<bool> = Arg::new("abandon");
const OFF: Arg<bool> = Arg::new("off");

pub const END: Spec =
    Spec::new("end", "End the contest", "Closes the long or group contest, and works out its consequences.")
        .hint('F', "end")
        .topic("scored");

pub fn commands() -> Commands {
    let concede = Spec::new(
        "concede",
        "Concede",
        "Has a contestant give up, and take the consequences of the score as it stands.",
    )
    .also("surrender yield withdraw give up")
    .topic("scored-options");
    let climax = Spec::new(
        "climax",
        "Make it the climax",
        "Makes the scored contest the climax, in which every point brings harm.",
    )
    .topic("scored");
    let abandon = |_: &State, _: &Args| {
        vec![Field::flag(ABANDON, "Abandon", "It ends with no result and no consequences.").hotkey('a')]
    };
    let off = |_: &State, _: &Args| {
        vec![Field::flag(OFF, "Call it off", "Makes it a contest of the rising action again.").hotkey('o')]
    };
    vec![
        Command::new(END, abandon, end).preview(end_preview).offered(|state| state.game.long.is_some()),
        Command::new(concede, concede_fields, give_up).preview(concede_preview).offered(is_long),
        Command::new(climax, off, make_climax).offered(|state| is(state, Style::Scored)),
    ]
}

impl Long {
    fn summary(&self) -> String {
        self.verdict(&format!("ends in a {}", degree_name(self.result())))
    }

    fn verdict(&self, ends: &str) -> String {
        let heroes = self.contestants.iter().filter(|one| one.team == 1 && one.role.rolls());
        let survivor = self.standing().next().filter(|one| self.style != Style::Group && one.team > 2);
        let survivor = survivor.map(|one| format!(". It leaves {} standing", one.name)).unwrap_or_default();
        format!("The contest {ends} for {}{survivor}", listed(heroes.map(|one| &one.name), "and"))
    }

    /// The harm that the scores would bring, which only the Narrator is shown.
    pub(super) fn foreseen(&self, game: &HeroQuest, one: &Contestant) -> Option<String> {
        let harms: Vec<&str> = self.fate(one).harms.iter().map(|harm| harm.word()).collect();
        (!game.veiled && !harms.is_empty()).then(|| harms.join(", "))
    }

    fn concede(&mut self, id: Id) -> Ruled {
        let is_extended = self.style == Style::Extended;
        let one = self.contestant_mut(id)?;
        one.conceded = true;
        if is_extended {
            one.gain(-one.ap().max(0));
        }
        Ok(())
    }
}

fn end_preview(state: &State, args: &Args) -> Option<Preview> {
    let long = state.game.long.as_ref().filter(|long| long.is_over() && !args.flag(ABANDON))?;
    let row = |one: &Contestant| Some(Tone::Secret.item(&one.name, long.foreseen(&state.game, one)?));
    let rows: Vec<Row> = [Tone::Strong.row(long.summary())]
        .into_iter()
        .chain(long.contestants.iter().filter_map(row))
        .collect();
    Some(Preview::of(rows))
}

fn inflict(turn: &mut Turn, long: &Long, one: &Contestant) -> Ruled {
    let (fate, mut part) = (long.fate(one), one.part(&turn.game));
    if fate.degree >= 0 {
        part.helpers.clear();
    }
    let cause = long
        .feller(one)
        .map(Contestant::highest_target)
        .or(long.opponents(one).map(Contestant::highest_target).max());
    for harm in fate.harms {
        let details = Owed { cause: cause.unwrap_or(0), measure: fate.measure, ..Owed::default() };
        match long.style {
            Style::Group => consequences::suffer_in_passing(turn, &part, harm, long.terms.meant, details)?,
            Style::Scored | Style::Extended => consequences::suffer(turn, &part, harm, details)?,
        }
    }
    Ok(())
}

/// One who gets away from a climax that others go on with takes its harm at once (Disengaging).
pub fn settle_leaver(turn: &mut Turn, id: Id) -> Ruled {
    let long = running(&turn.game, Style::Scored)?.clone();
    let (one, known) = (long.contestant(id)?, turn.game.owed.clone());
    if long.climax && one.away && !long.is_decided() {
        inflict(turn, &long, one)?;
        consequences::report(turn, &known);
        running_mut(&mut turn.game)?.contestant_mut(id)?.settled = long.suffered(one);
    }
    Ok(())
}

fn settle_one(turn: &mut Turn, long: &Long, one: &Contestant) -> Ruled {
    inflict(turn, long, one)?;
    let (fate, part) = (long.fate(one), one.part(&turn.game));
    let has_lost = fate.degree < 0 || (one.team == 1 && one.role.rolls() && long.result() < 0);
    for ability in
        part.used.iter().map(|id| Some(*id)).chain(one.ability.is_none().then_some(None)).filter(|_| has_lost)
    {
        retries::note(&mut turn.game, one.hero, ability, Task::Prize(&long.goal));
        retries::note(&mut turn.game, one.hero, ability, Task::Craft(&long.terms.craft));
    }
    if fate.degree < 0 {
        consequences::forfeit(turn, &part);
    } else if let Some(beaten) = fate.beaten.and_then(|id| long.contestant(id).ok()) {
        let lead = one.marks.map_or(one.rating, |(best, ..)| best)
            - beaten.marks.map_or(beaten.rating, |(_, worst, _)| worst);
        consequences::earn(turn, &part, fate.degree, lead);
    }
    release(turn, one)
}

/// Uses up what a contestant and their followers had for one contest.
fn release(turn: &mut Turn, one: &Contestant) -> Ruled {
    let part = one.part(&turn.game);
    consequences::use_up(turn, &part)?;
    let follower = |id: &Id| Part { character: Some(*id), counted: one.counted.clone(), ..Part::default() };
    one.ledger.followers.iter().try_for_each(|id| consequences::use_up(turn, &follower(id)))
}

fn end(turn: &mut Turn, args: &Args) -> Ruled {
    let long =
        turn.game.long.take().ok_or_else(|| Refusal::input("No long or group contest is under way."))?;
    attempt::close(&mut turn.game);
    if args.flag(ABANDON) {
        turn.tell("The contest is broken off");
        return long
            .contestants
            .iter()
            .filter(|one| one.marks.is_some())
            .try_for_each(|one| release(turn, one));
    }
    let (result, known) = (long.result(), turn.game.owed.clone());
    turn.tell(long.verdict("is over"));
    let summary = sentence(&long.summary());
    let goal = if long.goal.is_empty() { String::new() } else { format!("“{}”: ", long.goal) };
    turn.remember(if long.climax { Weight::Fateful } else { Weight::Notable }, format!("{goal}{summary}"));
    if long.climax && result > 0 {
        let title = if long.goal.is_empty() { "The climax is won" } else { &long.goal };
        turn.mark(OccasionKind::Victory, title, summary);
    }
    // The entry shows the whole contest's result, so that the last exchange's dice are not mistaken for it.
    turn.show(Roll { pools: Vec::new(), outcome: degree_name(result), fortune: attempt::fortune(result) });
    let unfinished = match long.style {
        Style::Group => format!(
            "There is still a roll to come from {}.",
            listed(long.tally.waiting.iter().map(|id| turn.game.name(*id)), "and")
        ),
        Style::Scored | Style::Extended => {
            "The contest is not decided. A contestant can concede, or it can be abandoned.".to_owned()
        }
    };
    turn.forbid(!long.is_over(), unfinished)?;
    long.contestants.iter().try_for_each(|one| settle_one(turn, &long, one))?;
    consequences::report(turn, &known);
    if let Some(first) = long.contestants.iter().find(|one| one.team == 1) {
        let maker = Side {
            hero: first.hero,
            character: first.character,
            ability: first.ability,
            ..Side::bare(&first.name, first.rating)
        };
        long.terms.settle(turn, result, &maker)?;
    }
    if !long.terms.aside && long.contestants.iter().all(|one| one.team == 1 || one.hero.is_none()) {
        let foe = long.contestants.iter().find(|one| one.team != 1).map_or("A contest", |one| &one.name);
        cycle::record(
            turn,
            &if long.goal.is_empty() { foe.to_owned() } else { format!("“{}”", long.goal) },
            result,
        );
    }
    Ok(())
}

fn concede_fields(state: &State, _: &Args) -> Vec<Field> {
    let long = or_empty(state);
    let able = long.choices(&state.game, |one| long.standing().any(|able| able.id == one.id));
    vec![
        Field::one(WHO, "Who", able, "They lose, without the roll that it takes to get away unharmed.")
            .subject(),
    ]
}

fn concede_preview(state: &State, args: &Args) -> Option<Preview> {
    let (mut long, id) = (state.game.long.clone()?, args.get(WHO)?);
    long.concede(id).ok()?;
    let one = long.contestant(id).ok()?;
    let harm = long.foreseen(&state.game, one).map(|harm| Tone::Secret.item(&one.name, harm));
    Some(Preview::of(
        [Tone::Strong.row(format!("A {}", degree_name(long.fate(one).degree)))]
            .into_iter()
            .chain(harm)
            .collect(),
    ))
}

fn give_up(turn: &mut Turn, args: &Args) -> Ruled {
    attempt::close(&mut turn.game);
    let (long, id) = (running_mut(&mut turn.game)?, args.need(WHO)?);
    let before = long.fallen();
    long.let_shots_lapse();
    long.concede(id)?;
    let news = format!("{} concedes", long.contestant(id)?.agent());
    turn.tell(news);
    report_changes(turn, &before, None)
}

fn make_climax(turn: &mut Turn, args: &Args) -> Ruled {
    let climax = !args.flag(OFF);
    if running(&turn.game, Style::Scored)?.climax == climax {
        return Err(Refusal::input(if climax {
            "It is the climax already."
        } else {
            "It is not the climax."
        }));
    }
    attempt::close(&mut turn.game);
    running_mut(&mut turn.game)?.climax = climax;
    turn.tell(if climax {
        "This is the climax: every point that has been scored counts"
    } else {
        "This is not the climax after all"
    });
    Ok(())
}
