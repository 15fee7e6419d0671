//! Changing a knight's journal by hand.

use super::interventions::interpose;
use super::knight::full_gear;
use super::rules::prelude::*;
use super::step::Side;
use super::{Commands, State, Turn, playing};
use crate::engine::command::{Command, Spec};
use crate::engine::field::{Choice, Field, Kind};
use crate::engine::game::Game;
use crate::engine::reading::Args;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::text::signed;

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

pub fn who(state: &State) -> Field {
    let acting = state.game.playing().find(|knight| knight.id == state.game.turn).map(|knight| knight.id);
    Field::new("who", "Who", Kind::One(state.game.cast()), "A knight, by name or number.")
        .subject()
        .suggest(acting)
}

/// The knight whom a correction is about, who must be on the map.
pub fn subject(turn: &Turn, args: &Args) -> Ruled<Knight> {
    let knight = turn.game.knight(args.need("who")?);
    if knight.at.is_empty() {
        Err(Refusal::input(format!("{} is not on the map yet.", knight.name)))
    } else {
        Ok(knight.clone())
    }
}

fn adjust_fields(state: &State, _: &Args) -> Vec<Field> {
    let by = |key: &'static str, label: &str, hotkey: char| {
        Field::new(key, label, Kind::Number(-300, 300), "How much to add, or with a minus to take away.")
            .hotkey(hotkey)
    };
    let items = full_gear().into_iter().map(|item| Choice::new(item.word(), item.word())).collect();
    vec![
        who(state),
        by("cp", "CP", 'c'),
        by("vp", "VP", 'v'),
        by("wounds", "Wounds", 'w'),
        by("poison", "Poison", 'p'),
        by("foe", "Foe's wounds", 'f').shown(state.game.combat.is_some()),
        Field::new("luck", "Luck", Kind::Number(1, 6), "His luck of the day.").hotkey('l'),
        Field::new("gear", "Gear", Kind::Many(items), "All that he now carries, or `none`.").hotkey('g'),
        Field::new(
            "at",
            "Place",
            Kind::One(playing::places(&state.game)),
            "Puts him there, with no encounter.",
        )
        .extra('a'),
    ]
}

fn adjust(turn: &mut Turn, args: Args) -> Ruled {
    let (mut knight, mut told) = (subject(turn, &args)?, Vec::new());
    if knight.poison == 0 {
        knight.held_wl = knight.sound_wl();
    }
    let numbers = [
        ("cp", "CP", &mut knight.cp),
        ("vp", "VP", &mut knight.vp),
        ("wounds", "wounds", &mut knight.wounds),
        ("poison", "poison", &mut knight.poison),
    ];
    for (key, label, number) in numbers {
        if let Some(by) = args.number(key) {
            *number += by;
            told.push(format!("{label} {} (now {number})", signed(by)));
        }
    }
    if let Some(luck) = args.number("luck") {
        knight.luck = luck;
        told.push(format!("luck {luck}"));
    }
    if let Some(words) = args.get::<Vec<String>>("gear") {
        knight.gear =
            full_gear().into_iter().filter(|item| words.iter().any(|word| word == item.word())).collect();
        told.push(format!("gear: {}", super::journal::gear(&knight.gear)));
    }
    if let Some(place) = args.get::<String>("at") {
        told.push(format!("moved to {place}"));
        knight.clear(Class::Place);
        (knight.aboard, knight.leader) = (turn.game.terrain(&place) == Terrain::Sea, None);
        (knight.came_from, knight.at) = (place.clone(), place);
    }
    if let Some(by) = args.number("foe") {
        let foe = turn
            .game
            .combat
            .as_mut()
            .and_then(|combat| combat.sides[Side::Foe as usize].first_mut())
            .filter(|foe| foe.being.player.is_none());
        let foe = foe.ok_or_else(|| Refusal::input("No card or chit is being fought.").at("foe"))?;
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
    let held = args.get("who").is_some_and(|id| {
        markable().any(|mark| mark.word() == args.text("mark") && state.game.knight(id).has(mark))
    });
    vec![
        who(state),
        Field::new(
            "mark",
            "Mark",
            Kind::One(markable().map(|mark| Choice::new(mark.word(), label(mark))).collect()),
            "Type the start of any of its words.",
        )
        .subject(),
        Field::new("level", "Level", Kind::Number(0, 300), "0 removes it. One that has a number takes this.")
            .default(i32::from(!held))
            .pinned(),
    ]
}

fn mark(turn: &mut Turn, args: Args) -> Ruled {
    let (knight, level) = (subject(turn, &args)?, args.need::<i32>("level")?);
    for mark in markable().filter(|mark| mark.word() == args.text("mark")) {
        turn.game.knight_mut(knight.id).set(mark, level);
        turn.tell(format!(
            "The GM {} the journal of {}: {}",
            if level > 0 { "writes in" } else { "strikes from" },
            knight.name,
            mark.label(level.max(1))
        ));
    }
    Ok(())
}

fn relate_fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, cards) = (&state.game, state.game.cards());
    let named =
        |names: Vec<&String>| Kind::One(names.into_iter().map(|name| Choice::new(name, name)).collect());
    let knight = args.get("who").map(|id| game.knight(id).clone()).unwrap_or_default();
    let dwarf = knight.dwarf.as_ref().map(|_| "the dwarf".to_owned());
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
        Field::new(
            "end",
            "End",
            named(ties),
            "A service, follower, friendly castle, exile or enmity to strike out.",
        )
        .hotkey('e'),
        Field::new("lord", "Lord", named(lords.collect()), "He enters this service.").extra('l'),
        Field::new(
            "lady",
            "Lady",
            named(cards.ladies.iter().map(|card| &card.name).collect()),
            "He enters her service, and gains her award.",
        )
        .extra('y'),
        Field::new(
            "comrade",
            "Comrade",
            named(cards.knights.iter().map(|card| &card.name).collect()),
            "This knight joins him.",
        )
        .extra('c'),
        Field::new(
            "castle",
            "Castle",
            named(game.castles.iter().map(|castle| &castle.name).collect()),
            "It becomes friendly.",
        )
        .extra('a'),
        Field::new("dwarf", "Dwarf", Kind::Flag, "A dwarf joins him.").extra('d'),
    ]
}

fn relate(turn: &mut Turn, args: Args) -> Ruled {
    let (knight, cards, mut steps) = (subject(turn, &args)?, turn.game.cards(), Vec::new());
    let card = |deck: &[super::cards::Card], key: &str, kind| {
        deck.iter().find(|card| card.name == args.text(key)).map(|card| Greet(vec![Being::of(kind, card)]))
    };
    let lord = turn
        .game
        .castles
        .iter()
        .find(|castle| castle.owner.name == args.text("lord"))
        .map(|castle| Greet(vec![castle.owner.clone()]));
    steps.extend(lord.into_iter().flat_map(|lord| [lord, Fealty]));
    steps.extend(
        card(&cards.ladies, "lady", super::cards::Kind::Lady)
            .into_iter()
            .flat_map(|lady| [LoseLady(0), lady, Court(0)]),
    );
    steps.extend(
        card(&cards.knights, "comrade", super::cards::Kind::Knight)
            .into_iter()
            .flat_map(|comrade| [comrade, Comrade]),
    );
    steps.extend(args.has("dwarf").then_some(Hire));
    if steps.is_empty() && !args.has("end") && !args.has("castle") {
        return Err(Refusal::input("Give something to change."));
    }
    turn.tell(format!("The GM rewrites the journal of {}", knight.name));
    let (ended, now) = (args.text("end"), turn.game.knight_mut(knight.id));
    now.friendly.extend(args.get::<String>("castle"));
    [&mut now.friendly, &mut now.exiles, &mut now.enemies]
        .into_iter()
        .for_each(|names| _ = names.remove(&ended));
    [&mut now.men, &mut now.comrades].into_iter().for_each(|party| party.retain(|being| being.name != ended));
    now.dwarf.take_if(|_| ended == "the dwarf");
    now.mascot.take_if(|mascot| mascot.name == ended);
    let left = |liege: &Option<Being>| liege.as_ref().is_some_and(|liege| liege.name == ended);
    steps.splice(
        0..0,
        [left(&knight.lord).then_some(LoseLord(0)), left(&knight.lady).then_some(LoseLady(0))]
            .into_iter()
            .flatten(),
    );
    args.get::<String>("castle").into_iter().for_each(|castle| turn.tell(format!("{castle} is friendly")));
    args.get::<String>("end").into_iter().for_each(|name| turn.tell(format!("Struck out: {name}")));
    if steps.is_empty() { Ok(()) } else { interpose(turn, knight.id, 0, steps, &args) }
}
