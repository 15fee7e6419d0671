//! Relics. Their powers are public once they are in play; the wisdom that they ask for is the GM's.

use crate::engine::entry::OccasionKind;
use crate::engine::highlights::Weight;
use serde::{Deserialize, Serialize};

use super::aptitude::{Aptitude, PerAptitude};
use super::fields::{self, NAME, WISDOM, number};
use super::house::Relics;
use super::questor::Questor;
use super::{Commands, State, Trials, Turn};
use crate::engine::arg::{Arg, joined};
use crate::engine::args::Args;
use crate::engine::call::Call;
use crate::engine::choice::{Choice, Pick};
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::{Frame, Spec};
use crate::engine::text::{capital, indefinite, same_name};
use crate::engine::view::{Due, Note, Panel, Tone};

const HOLDER: Arg<Id> = Arg::new("holder");
const APPEARS: Arg<i32> = Arg::new("appears");
const RELIEF: Arg<Vec<(Aptitude, i32)>> = Arg::new("relief");
const BOLSTER: Arg<Vec<(Aptitude, i32)>> = Arg::new("bolster");
const WIELDED: Arg<bool> = Arg::new("wielded");
const POWERS: Arg<String> = Arg::new("powers");
const HISTORY: Arg<String> = Arg::new("history");
const SECRET: Arg<String> = Arg::new("secret");
const TOLD: Arg<bool> = Arg::new("told");
const QUIET: Arg<bool> = Arg::new("quiet");
pub const RELIC: Arg<Id> = Arg::new("relic");
pub const TO: Arg<Pick> = Arg::new("to");

const MAKE: Spec =
    Spec::new("relic", "Relic", "Makes or edits a relic. Without a holder, a new one stays hidden.")
        .also("item artifact artefact treasure loot magic")
        .key('R')
        .frame(Frame::Sheet)
        .gm_only()
        .topic("relics");

pub const GIVE: Spec = Spec::new("give", "Pass a relic", "Hands a relic to a questor, or sets it down.")
    .also("item hand transfer drop find")
    .key('G')
    .topic("relics");

pub fn commands() -> Commands {
    vec![
        Command::new(MAKE, relic_fields, make),
        Command::new(GIVE, give_fields, give).offered(|state| all(state).next().is_some()),
    ]
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Relic {
    pub id: Id,
    pub name: String,
    pub holder: Option<Id>,
    pub history: String,
    pub powers: String,
    pub relief: PerAptitude<i32>,
    pub bolster: PerAptitude<i32>,
    /// It bolsters only while it is wielded.
    pub wielded: bool,
    /// The wisdom that it asks for, if the players have been told.
    pub needs: Option<i32>,
    /// The relic rejects its holder. This is public, so it is set only when the players could tell from the
    /// dice, or from `needs`.
    pub dormant: bool,
    /// The players have been told that it is dormant.
    pub announced: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lore {
    pub wisdom: i32,
    pub appears: Option<i32>,
    /// The log says nothing when the relic rejects its holder.
    pub quiet: bool,
    pub secret: String,
}

impl Relic {
    fn matters_to(&self, holder: &Questor) -> bool {
        let counts =
            |a: Aptitude| (if holder.infirmity(a) > 0 { self.relief[a] } else { self.bolster[a] }) > 0;
        self.needs.is_some() || Aptitude::ALL.into_iter().any(counts)
    }

    /// The relic's powers in a line, such as "relieves Wits 2; Warfare +2 wielded".
    pub fn summary(&self, game: &Trials) -> String {
        let mut parts = Vec::new();
        for aptitude in Aptitude::ALL {
            let (name, relief, bolster) =
                (game.terms().aptitude(aptitude), self.relief[aptitude], self.bolster[aptitude]);
            parts.extend((relief > 0).then(|| format!("relieves {name} {relief}")));
            parts.extend(
                (bolster > 0)
                    .then(|| format!("{name} +{bolster}{}", if self.wielded { " wielded" } else { "" })),
            );
        }
        parts.extend(self.needs.map(|needs| format!("needs {needs} {}", game.terms().wisdom)));
        parts.extend(Some(self.powers.clone()).filter(|powers| !powers.is_empty()));
        parts.join("; ")
    }

    fn summary_after_colon(&self, game: &Trials) -> String {
        let summary = self.summary(game);
        if summary.is_empty() { summary } else { format!(": {summary}") }
    }
}

pub fn all(state: &State) -> impl Iterator<Item = &Relic> {
    state.game.relics.iter().chain(state.secrets.game.relics.values())
}

fn named<'a>(state: &'a State, name: &str) -> Option<&'a Relic> {
    all(state).find(|relic| same_name(&relic.name, name))
}

fn relic_fields(state: &State, args: &Args) -> Vec<Field> {
    let game = &state.game;
    let old = args.get(NAME).and_then(|name: String| named(state, &name));
    let lore = old.and_then(|relic| state.secrets.game.lore.get(&relic.id));
    let amounts = |arg, label: &'static str, help, values: Option<&PerAptitude<i32>>| {
        let rated =
            Aptitude::ALL.into_iter().filter_map(|a| Some((a.key(), values?[a])).filter(|(_, n)| *n > 0));
        let words = joined(rated.map(|(key, n)| format!("{key}:{n}")));
        Field::amounts(arg, label, fields::aptitudes(game), help).default(words)
    };
    let flag = |arg, label: &'static str, help, set: bool| {
        Field::flag(arg, label, help).defaults(set.then_some("yes"))
    };
    let prose =
        |arg, label: &'static str, help, text: Option<&String>| Field::text(arg, label, help).defaults(text);
    let names: Vec<String> = all(state).map(|relic| relic.name.clone()).collect();
    vec![
        Field::name(NAME, "Name", "An existing name edits that relic.").subject().ideas(&names),
        Field::one(HOLDER, "Holder", game.cast(), "Who has it.").defaults(old.and_then(|r| r.holder)),
        number(WISDOM, capital(&game.terms().wisdom), 0, "What its holder needs to use it. A secret.")
            .default(lore.map_or(0, |lore| lore.wisdom)),
        number(APPEARS, "Appears at", 0, "The wisdom at which it may appear unsought. A secret.")
            .defaults(lore.and_then(|lore| lore.appears)),
        amounts(RELIEF, "Relief", "Levels of infirmity that it masks, as in wits:2.", old.map(|r| &r.relief)),
        amounts(
            BOLSTER,
            "Bolster",
            "Talent added to an unhurt aptitude, as in warfare:2.",
            old.map(|r| &r.bolster),
        ),
        flag(
            WIELDED,
            "Wielded",
            "It bolsters only in trials where it is wielded.",
            old.is_some_and(|r| r.wielded),
        ),
        prose(POWERS, "Other powers", "Anything else that it does.", old.map(|relic| &relic.powers)),
        prose(HISTORY, "History", "Whose it was, and why it is holy.", old.map(|relic| &relic.history)),
        prose(SECRET, "Secret", "What the players never read.", lore.map(|lore| &lore.secret)),
        flag(
            TOLD,
            "Tell the need",
            "The players learn what wisdom it needs.",
            old.is_some_and(|r| r.needs.is_some()),
        ),
        flag(
            QUIET,
            "Quiet",
            "Nothing says so when it rejects its holder.",
            lore.is_some_and(|lore| lore.quiet),
        ),
    ]
}

fn make(turn: &mut Turn, args: &Args) -> Ruled {
    let (name, holder, wisdom) = (args.text(NAME), args.get(HOLDER), args.get(WISDOM).unwrap_or(0));
    let old = named(turn, &name).cloned();
    let reason = format!("By the house rules, {} is the only relic.", turn.game.terms().grail);
    turn.forbid(old.is_none() && turn.game.house.relics == Relics::None, reason)?;
    let rated = |arg: Arg<Vec<(Aptitude, i32)>>| {
        let given = args.list(arg);
        PerAptitude::from_fn(|aptitude| {
            given.iter().filter(|(named, _)| *named == aptitude).map(|(_, amount)| amount).sum()
        })
    };
    let old = old.unwrap_or_else(|| Relic { id: turn.new_id(), ..Relic::default() });
    let relic = Relic {
        name,
        holder,
        history: args.text(HISTORY),
        powers: args.text(POWERS),
        relief: rated(RELIEF),
        bolster: rated(BOLSTER),
        wielded: args.flag(WIELDED),
        needs: args.flag(TOLD).then_some(wisdom),
        ..old.clone()
    };
    let place = turn.game.relics.iter().position(|known| known.id == relic.id);
    let (name, summary) = (relic.name.clone(), relic.summary_after_colon(&turn.game));
    turn.tell_gm(format!("{name} needs {wisdom} {}", turn.game.terms().wisdom));
    let lore =
        Lore { wisdom, appears: args.get(APPEARS), quiet: args.flag(QUIET), secret: args.text(SECRET) };
    turn.secrets.game.lore.insert(relic.id, lore);
    match (place, holder) {
        (Some(_), _) if relic == old => {}
        (Some(place), _) => {
            let held = holder.map(|holder| format!(", held by {},", turn.game.name(holder)));
            turn.tell(format!("{name}{} is changed{summary}", held.unwrap_or_default()));
            turn.game.relics[place] = relic;
        }
        (None, Some(holder)) => bring_into_play(turn, relic, holder),
        (None, None) => drop(turn.secrets.game.relics.insert(relic.id, relic)),
    }
    Ok(())
}

fn bring_into_play(turn: &mut Turn, relic: Relic, holder: Id) {
    turn.secrets.game.relics.remove(&relic.id);
    let summary = relic.summary_after_colon(&turn.game);
    let news = format!("{} comes to hold {}", turn.game.name(holder), relic.name);
    turn.tell(format!("{news}{summary}"));
    turn.quote(&relic.history);
    turn.mark(OccasionKind::Relic, &relic.name, &relic.history);
    turn.remember(Weight::Great, news);
    turn.game.relics.push(Relic { holder: Some(holder), ..relic });
    if turn.game.house.relics == Relics::Rare && turn.game.relics.len() >= turn.game.party().count().max(2) {
        turn.tell_gm("By the house rules relics are rare, and the party now has one each");
    }
}

fn give_fields(state: &State, _: &Args) -> Vec<Field> {
    let relics = all(state).map(|relic| Choice::new(relic.id, &relic.name)).collect();
    let takers = fields::cast_and(&state.game, Choice::numbered(Pick::word("nobody"), "nobody", 0));
    vec![
        Field::one(RELIC, "Relic", relics, "One in play or, with the veil lifted, a hidden one.").subject(),
        Field::one(TO, "To", takers, "Its new holder, or nobody.").subject(),
    ]
}

fn give(turn: &mut Turn, args: &Args) -> Ruled {
    let (relic, holder) = (args.need(RELIC)?, args.need(TO)?.id());
    if let Some(hidden) = turn.secrets.game.relics.get(&relic).cloned() {
        let holder = holder.ok_or_else(|| Refusal::input("It needs a holder to come into play.").at(TO))?;
        bring_into_play(turn, hidden, holder);
        return Ok(());
    }
    let relic = turn.game.relics.iter_mut().find(|known| known.id == relic);
    let relic = relic.ok_or_else(|| Refusal::input("That relic is not in play."))?;
    relic.holder = holder;
    let name = relic.name.clone();
    turn.tell(
        holder.map_or(format!("{name} is set down"), |id| format!("{name} passes to {}", turn.game.name(id))),
    );
    Ok(())
}

/// A relic sleeps while its holder lacks the wisdom that it asks for.
pub fn settle(turn: &mut Turn) {
    for place in 0..turn.game.relics.len() {
        let relic = turn.game.relics[place].clone();
        let lore = turn.secrets.game.lore.get(&relic.id).cloned().unwrap_or_default();
        let holder = turn.game.party().find(|questor| Some(questor.id) == relic.holder);
        let rejects = holder.is_some_and(|holder| holder.wisdom < relic.needs.unwrap_or(lore.wisdom));
        // A relic that the players have seen dormant stays so until it wakes, even while no roll depends on it.
        let dormant = rejects && (relic.dormant || holder.is_some_and(|holder| relic.matters_to(holder)));
        let (holder, announced) = (holder.map(|holder| holder.id), dormant && !lore.quiet);
        if announced != relic.announced && holder.is_some() && !(dormant && lore.quiet) {
            turn.tell(format!("{} {}", relic.name, if announced { "lies dormant" } else { "wakes" }));
        }
        turn.game.relics[place] = Relic { holder, dormant, announced, ..relic };
    }
}

/// The relics that have not entered play.
pub fn notes(state: &State) -> Vec<Note> {
    let (game, secrets) = (&state.game, &state.secrets.game);
    let note = |relic: &Relic| {
        let lore = secrets.lore.get(&relic.id).cloned().unwrap_or_default();
        let wisdom = |amount: i32| format!("{amount} {}", game.terms().wisdom);
        let parts = [
            (Tone::Plain, "Powers", relic.summary(game)),
            (Tone::Plain, "History", relic.history.clone()),
            (Tone::Secret, "Needs", wisdom(lore.wisdom)),
            (Tone::Secret, "Appears at", lore.appears.map(wisdom).unwrap_or_default()),
            (Tone::Secret, "Secret", lore.secret),
        ];
        let filled = parts.into_iter().filter(|(.., text)| !text.is_empty());
        let rows = filled.map(|(tone, label, text)| tone.item(label, text)).collect();
        let giving = format!("Give it to {}", indefinite(&game.terms().questor));
        Note {
            kind: game.terms().relic.clone(),
            panel: Panel { title: relic.name.clone(), rows },
            uses: vec![
                Due::new(giving, Call::to(GIVE).with(RELIC, relic.id)),
                Due::new("Edit it", Call::to(MAKE).with(NAME, &relic.name)),
            ],
        }
    };
    secrets.relics.values().map(note).collect()
}

pub fn dues(state: &State) -> Vec<Due> {
    let ready = |relic: &Relic| {
        let needed = state.secrets.game.lore.get(&relic.id)?.appears?;
        let worthy = state.game.party().find(|questor| questor.wisdom >= needed)?;
        let call = Call::to(MAKE).with(NAME, &relic.name).with(HOLDER, worthy.id);
        Some(Due::secret(format!("{} may appear to {}", relic.name, worthy.name), call))
    };
    let asleep = state.game.relics.iter().filter(|relic| relic.announced);
    let asleep = asleep
        .map(|relic| Due::new(format!("{} lies dormant", relic.name), Call::to(GIVE).with(RELIC, relic.id)));
    state.secrets.game.relics.values().filter_map(ready).chain(asleep).collect()
}
