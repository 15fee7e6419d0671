//! Changes to the party: corrections, retirement, a new lead and the order of the seats.

use super::fields::{self, BY, NP, TEXT, VIRTUE, WHO, WISDOM};
use super::questor::{Fate, Role};
use super::{Commands, State, Trials, Turn, creation};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::call::Call;
use crate::engine::choice::Pick;
use crate::engine::command::Command;
use crate::engine::entry::OccasionKind;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::limits;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::engine::text::{capital, indefinite, listed, signed};
use crate::engine::view::Due;

pub const DEAD: Arg<bool> = Arg::new("dead");
const ORDER: Arg<Vec<Pick>> = Arg::new("order");

/// The GM's place in the seating.
pub const GM: Id = Id::NONE;

pub const RETIRE: Spec =
    Spec::new("retire", "Retire a questor", "Takes a questor out of play. The player keeps seat and points.")
        .also("death die dies dead kill leave quit remove")
        .topic("infirmities");

const PROMOTE: Spec = Spec::new("promote", "New lead", "Lets a supporter carry on the quest as the lead.")
    .also("leader succeed")
    .topic("infirmities");

pub fn commands() -> Commands {
    let adjusting =
        Spec::new("adjust", "Adjust numbers", "Adds to or takes from virtue, wisdom or narrative points.")
            .also("set change correct fix np");
    let seating = Spec::new("seating", "Seating", "Records who sits to the left of whom, for the epilogue.")
        .also("seats order table");
    let commands = [
        Command::new(adjusting.topic("corrections").key('A'), adjust_fields, adjust),
        Command::new(RETIRE, retire_fields, retire),
        Command::new(PROMOTE, |state: &State, _| vec![fields::who(&state.game)], promote),
        Command::new(seating.topic("epilogue"), seating_fields, seat),
    ];
    commands.map(|command| command.offered(fields::anyone)).into()
}

/// A questor whose player is away does not roll, act or speak. The GM's bookkeeping does not ask this.
pub fn require_present(turn: &mut Turn, who: Id) -> Ruled {
    let reason = format!("{} is away from the table. The command absent changes that.", turn.game.name(who));
    turn.forbid(!turn.table.is_present(who), reason)
}

fn adjust_fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, questor) = (&state.game, fields::subject(&state.game, args));
    let change = |arg, label: &str, hotkey, now: Option<i32>| {
        Field::number(arg, capital(label), -limits::POINTS..=limits::POINTS, "A signed change: +3 or -1.")
            .hotkey(hotkey)
            .gloss(now.map(|now| format!("now {now}")).unwrap_or_default())
    };
    vec![
        fields::who(game),
        change(VIRTUE, &game.terms().virtue, 'v', questor.map(|questor| questor.virtue)),
        change(WISDOM, &game.terms().wisdom, 'w', questor.map(|questor| questor.wisdom)),
        change(NP, "NP", 'n', questor.map(|questor| game.np(questor))),
        fields::text("Why", "For the log.").extra('t'),
    ]
}

fn adjust(turn: &mut Turn, args: &Args) -> Ruled {
    let who = args.need(WHO)?;
    let [virtue, wisdom, np] = [VIRTUE, WISDOM, NP].map(|change| args.get(change).unwrap_or(0));
    let (questor, terms) = (turn.game.questor(who)?.clone(), turn.game.terms().clone());
    let changes = [
        (virtue, questor.virtue, &*terms.virtue),
        (wisdom, questor.wisdom, &*terms.wisdom),
        (np, turn.game.np(&questor), "NP"),
    ];
    let mut said = Vec::new();
    for (change, had, name) in changes.into_iter().filter(|(change, ..)| *change != 0) {
        turn.forbid(had + change < 0, format!("{} has only {had} {name}.", questor.name))?;
        said.push(format!("{} {name}, to {}", signed(change), (had + change).max(0)));
    }
    if said.is_empty() {
        return Err(Refusal::input("Give a change, such as +3 or -1, to virtue, wisdom or np."));
    }
    let [virtue, wisdom, np] = changes.map(|(change, had, _)| (had + change).max(0));
    let changed = turn.game.questor_mut(who)?;
    (changed.virtue, changed.wisdom) = (virtue, wisdom);
    turn.game.player_mut(who)?.np = np;
    turn.tell(format!("{}: {}", questor.name, said.join("; ")));
    turn.quote(&args.text(TEXT));
    Ok(())
}

fn retire_fields(state: &State, _: &Args) -> Vec<Field> {
    vec![
        fields::who(&state.game),
        Field::flag(DEAD, "Dead", "The questor dies.").hotkey('d'),
        fields::text("How", "As the player tells it.").hotkey('t'),
        fields::by(),
    ]
}

fn retire(turn: &mut Turn, args: &Args) -> Ruled {
    let (who, dead) = (args.need(WHO)?, args.flag(DEAD));
    let questor = turn.game.questor(who)?.clone();
    let reason = format!("Only {} may give up {}.", turn.game.voice(who), questor.name);
    turn.forbid(fields::is_stranger(&turn.game, &questor, &args.text(BY)), reason)?;
    turn.game.questor_mut(who)?.fate = Some(if dead { Fate::Dead } else { Fate::Retired });
    if dead {
        let news = format!("{} dies", questor.name);
        turn.proclaim(OccasionKind::Death, &news, &news, &args.text(TEXT));
    } else {
        turn.announce(format!("{} leaves the quest", questor.name));
        turn.quote(&args.text(TEXT));
    }
    if questor.role == Role::Lead {
        turn.tell(format!(
            "Without {} the quest ends, unless the GM allows a new one",
            indefinite(&turn.game.terms().lead)
        ));
    }
    Ok(())
}

fn promote(turn: &mut Turn, args: &Args) -> Ruled {
    let who = args.need(WHO)?;
    if let Some(lead) = turn.game.lead().cloned() {
        turn.forbid(true, format!("{} is still the {}.", lead.name, turn.game.terms().lead))?;
        turn.game.questor_mut(lead.id)?.role = Role::Support;
    }
    turn.game.questor_mut(who)?.role = Role::Lead;
    turn.announce(format!("{} now leads the quest", turn.game.name(who)));
    Ok(())
}

fn seating_fields(state: &State, _: &Args) -> Vec<Field> {
    let help = "Round the table to the left, with the GM. Whoever is left out sits after them.";
    vec![Field::many(ORDER, "Order", fields::speakers(&state.game), help).subject()]
}

fn seat(turn: &mut Turn, args: &Args) -> Ruled {
    let player = |speaker: &Pick| speaker.id().map_or(Ok(GM), |id| turn.game.questor(id).map(|q| q.player));
    turn.game.seating = args.need(ORDER)?.iter().map(player).collect::<Ruled<_>>()?;
    let names =
        seats(&turn.game).into_iter().map(|seat| seat.map_or("the GM".to_owned(), |id| turn.game.voice(id)));
    turn.tell(format!("Round the table sit {}", listed(names, "and")));
    Ok(())
}

/// The party's questors in the order of their players' seats. `None` is the GM.
pub fn seats(game: &Trials) -> Vec<Option<Id>> {
    let mut seats: Vec<(Id, u32, Option<Id>)> =
        game.party().map(|q| (q.player, q.number, Some(q.id))).collect();
    seats.push((GM, u32::MAX, None));
    seats.sort_by_key(|(player, number, _)| {
        (game.seating.iter().position(|p| p == player).unwrap_or(usize::MAX), *number)
    });
    seats.into_iter().map(|(.., questor)| questor).collect()
}

pub fn dues(game: &Trials) -> Vec<Due> {
    let replace = |gone: &super::Questor| {
        Due::new(
            format!("Replace {}", gone.name),
            Call::to(creation::QUESTOR).with(creation::REPLACES, gone.id),
        )
    };
    let mut dues: Vec<Due> = creation::vacancies(game).map(replace).collect();
    match game.lead() {
        None if game.questors.iter().any(|gone| gone.role == Role::Lead) && game.party().next().is_some() => {
            dues.push(Due::new(
                format!("The {} is gone: name another?", game.terms().lead),
                Call::to(PROMOTE),
            ));
        }
        None => dues.push(Due::new(format!("Make the {}", game.terms().lead), Call::to(creation::QUESTOR))),
        // Four make a full table, whose GM needs no reminder.
        Some(_) if game.last_trial.is_none() && game.party().count() < 4 => {
            dues.push(Due::new(
                format!("Add {}", indefinite(&game.terms().supporter)),
                Call::to(creation::QUESTOR),
            ));
        }
        Some(_) => {}
    }
    dues
}
