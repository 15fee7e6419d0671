//! Changing a knight's journal by hand.

use super::fields::{ByWord, WHO, places, subject, who};
use super::running::interpose;
use super::{Commands, Turn};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::Choice;
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::engine::text::signed;
use crate::games::camelot::rules::prelude::*;
use crate::games::camelot::state::State;
use crate::games::camelot::state::cards::Card;
use crate::games::camelot::state::step::Side;
use crate::games::camelot::views::wording;

const CP: Arg<i32> = Arg::new("cp");
const VP: Arg<i32> = Arg::new("vp");
const WOUNDS: Arg<i32> = Arg::new("wounds");
const POISON: Arg<i32> = Arg::new("poison");
const FOE: Arg<i32> = Arg::new("foe");
const LUCK: Arg<i32> = Arg::new("luck");
const GEAR: Arg<Vec<ByWord<Item>>> = Arg::new("gear");
const AT: Arg<String> = Arg::new("at");

const MARK: Arg<ByWord<Mark>> = Arg::new("mark");
const LEVEL: Arg<i32> = Arg::new("level");

const END: Arg<String> = Arg::new("end");
const LORD: Arg<String> = Arg::new("lord");
const LADY: Arg<String> = Arg::new("lady");
const COMRADE: Arg<String> = Arg::new("comrade");
const CASTLE: Arg<String> = Arg::new("castle");
const DWARF: Arg<bool> = Arg::new("dwarf");

/// A knight's dwarf has no name, so this stands for him among the ties that can be ended.
const THE_DWARF: &str = "the dwarf";

pub fn commands() -> Commands {
    let spec = |name, title, help| Spec::new(name, title, help).topic("by-hand");
    let all = [
        Command::new(
            spec("adjust", "Adjust a knight", "Changes his numbers, place or equipment.")
                .also("injury wound damage hurt")
                .hint('A', "adjust"),
            adjust_fields,
            adjust,
        ),
        Command::new(
            spec("mark", "Mark a journal", "Gives or removes an oath, gift, spell or state.").key('m'),
            mark_fields,
            mark,
        ),
        Command::new(
            spec(
                "relate",
                "Friends and followers",
                "Changes whom he serves, who follows him, and where he is welcome.",
            )
            .key('f'),
            relate_fields,
            relate,
        ),
    ];
    all.map(|command| command.offered(|state| state.game.is_running())).into()
}

fn adjust_fields(state: &State, _: &Args) -> Vec<Field> {
    let by = |arg: Arg<i32>, label: &'static str, hotkey: char| {
        Field::number(arg, label, -300..=300, "How much to add, or with a minus to take away.").hotkey(hotkey)
    };
    let items = Choice::all(full_gear().into_iter().map(ByWord));
    vec![
        who(state),
        by(CP, "CP", 'c'),
        by(VP, "VP", 'v'),
        by(WOUNDS, "Wounds", 'w'),
        by(POISON, "Poison", 'p'),
        by(FOE, "Foe's wounds", 'f').shown(state.game.combat.is_some()),
        Field::number(LUCK, "Luck", 1..=6, "His luck of the day.").hotkey('l'),
        Field::many(GEAR, "Gear", items, "All that he now carries, or `none`.").hotkey('g'),
        Field::one(AT, "Place", places(&state.game), "Puts him there, with no encounter.").extra('a'),
    ]
}

fn adjust(turn: &mut Turn, args: &Args) -> Ruled {
    let (mut knight, mut told) = (subject(turn, args)?, Vec::new());
    if knight.poison == 0 {
        knight.held_wl = knight.sound_wl();
    }
    let numbers = [
        (CP, "CP", &mut knight.cp),
        (VP, "VP", &mut knight.vp),
        (WOUNDS, "wounds", &mut knight.wounds),
        (POISON, "poison", &mut knight.poison),
    ];
    for (arg, label, number) in numbers {
        if let Some(by) = args.get(arg) {
            *number += by;
            told.push(format!("{label} {} (now {number})", signed(by)));
        }
    }
    if let Some(luck) = args.get(LUCK) {
        knight.luck = luck;
        told.push(format!("luck {luck}"));
    }
    if let Some(items) = args.get(GEAR) {
        knight.gear = items.into_iter().map(|ByWord(item)| item).collect();
        told.push(format!("gear: {}", wording::gear(&knight.gear)));
    }
    if let Some(place) = args.get(AT) {
        told.push(format!("moved to {place}"));
        knight.clear(Class::Place);
        (knight.aboard, knight.leader) = (turn.game.terrain(&place) == Terrain::Sea, None);
        (knight.came_from, knight.at) = (place.clone(), place);
    }
    if let Some(by) = args.get(FOE) {
        let foe = turn
            .game
            .combat
            .as_mut()
            .and_then(|combat| combat.sides[Side::Foe as usize].first_mut())
            .filter(|foe| foe.being.player.is_none());
        let foe = foe.ok_or_else(|| Refusal::input("No card or chit is being fought.").at(FOE))?;
        foe.wounds = (foe.wounds + by).clamp(0, (foe.being.wl() - 1).max(0));
        told.push(format!("wounds of {} now {}", foe.being.name, foe.wounds));
    }
    if told.is_empty() {
        return Err(Refusal::input("Give something to change."));
    }
    turn.tell(format!("The GM adjusts {}: {}", knight.name, told.join(", ")));
    *turn.game.knight_mut(knight.id) = knight.clone();
    Ok(())
}

fn markable() -> impl Iterator<Item = Mark> {
    Mark::all().filter(|mark| !matches!(mark.class(), Class::Today | Class::Note) && *mark != Mark::Knave)
}

fn mark_fields(state: &State, args: &Args) -> Vec<Field> {
    let label = |mark: Mark| {
        format!(
            "{}{}",
            if mark.class() == Class::Oath { "oath " } else { "" },
            mark.label(1).replace('1', "N")
        )
    };
    let held =
        args.get(WHO).zip(args.get(MARK)).is_some_and(|(id, ByWord(mark))| state.game.knight(id).has(mark));
    vec![
        who(state),
        Field::one(
            MARK,
            "Mark",
            markable().map(|mark| Choice::new(ByWord(mark), label(mark))).collect(),
            "Type the start of any of its words.",
        )
        .subject(),
        Field::number(LEVEL, "Level", 0..=300, "0 removes it. One that has a number takes this.")
            .default(i32::from(!held))
            .pinned(),
    ]
}

fn mark(turn: &mut Turn, args: &Args) -> Ruled {
    let (knight, level) = (subject(turn, args)?, args.need(LEVEL)?);
    let ByWord(mark) = args.need(MARK)?;
    turn.game.knight_mut(knight.id).set(mark, level);
    turn.tell(format!(
        "The GM {} the journal of {}: {}",
        if level > 0 { "writes in" } else { "strikes from" },
        knight.name,
        mark.label(level.max(1))
    ));
    Ok(())
}

fn relate_fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, cards) = (&state.game, state.game.cards());
    let named = |names: Vec<&String>| Choice::all(names.into_iter().cloned());
    let knight = args.get(WHO).map(|id| game.knight(id).clone()).unwrap_or_default();
    let dwarf = knight.dwarf.as_ref().map(|_| THE_DWARF.to_owned());
    let mut ties: Vec<&String> = knight
        .lord
        .iter()
        .chain(&knight.lady)
        .chain(&knight.mascot)
        .chain(&knight.men)
        .chain(&knight.comrades)
        .map(|being| &being.name)
        .collect();
    ties.extend(dwarf.iter().chain(&knight.friendly).chain(&knight.exiles).chain(&knight.enemies));
    let lords = game.castles.iter().filter(|castle| castle.area.is_none()).map(|castle| &castle.owner.name);
    vec![
        who(state),
        Field::one(
            END,
            "End",
            named(ties),
            "A service, follower, friendly castle, exile or enmity to strike out.",
        )
        .hotkey('e'),
        Field::one(LORD, "Lord", named(lords.collect()), "He enters this service.").extra('l'),
        Field::one(
            LADY,
            "Lady",
            named(cards.ladies.iter().map(|card| &card.name).collect()),
            "He enters her service, and gains her award.",
        )
        .extra('y'),
        Field::one(
            COMRADE,
            "Comrade",
            named(cards.knights.iter().map(|card| &card.name).collect()),
            "This knight joins him.",
        )
        .extra('c'),
        Field::one(
            CASTLE,
            "Castle",
            named(game.castles.iter().map(|castle| &castle.name).collect()),
            "It becomes friendly.",
        )
        .extra('a'),
        Field::flag(DWARF, "Dwarf", "A dwarf joins him.").extra('d'),
    ]
}

fn relate(turn: &mut Turn, args: &Args) -> Ruled {
    let (knight, cards, mut steps) = (subject(turn, args)?, turn.game.cards(), Vec::new());
    let card = |deck: &[Card], arg: Arg<String>, kind| {
        deck.iter().find(|card| card.name == args.text(arg)).map(|card| Greet(vec![Being::of(kind, card)]))
    };
    let lord = turn
        .game
        .castles
        .iter()
        .find(|castle| castle.owner.name == args.text(LORD))
        .map(|castle| Greet(vec![castle.owner.clone()]));
    steps.extend(lord.into_iter().flat_map(|lord| [lord, Fealty]));
    steps.extend(
        card(&cards.ladies, LADY, Kind::Lady).into_iter().flat_map(|lady| [LoseLady(0), lady, Court(0)]),
    );
    steps.extend(
        card(&cards.knights, COMRADE, Kind::Knight).into_iter().flat_map(|comrade| [comrade, Comrade]),
    );
    steps.extend(args.flag(DWARF).then_some(Hire));
    if steps.is_empty() && !args.has(END) && !args.has(CASTLE) {
        return Err(Refusal::input("Give something to change."));
    }
    turn.tell(format!("The GM rewrites the journal of {}", knight.name));
    let (ended, now) = (args.text(END), turn.game.knight_mut(knight.id));
    now.friendly.extend(args.get(CASTLE));
    [&mut now.friendly, &mut now.exiles, &mut now.enemies]
        .into_iter()
        .for_each(|names| _ = names.remove(&ended));
    [&mut now.men, &mut now.comrades].into_iter().for_each(|party| party.retain(|being| being.name != ended));
    now.dwarf.take_if(|_| ended == THE_DWARF);
    now.mascot.take_if(|mascot| mascot.name == ended);
    let left = |liege: &Option<Being>| liege.as_ref().is_some_and(|liege| liege.name == ended);
    steps.splice(
        0..0,
        [left(&knight.lord).then_some(LoseLord(0)), left(&knight.lady).then_some(LoseLady(0))]
            .into_iter()
            .flatten(),
    );
    args.get(CASTLE).into_iter().for_each(|castle| turn.tell(format!("{castle} is friendly")));
    args.get(END).into_iter().for_each(|name| turn.tell(format!("Struck out: {name}")));
    if steps.is_empty() { Ok(()) } else { interpose(turn, knight.id, 0, steps, args) }
}
