//! Infirmities (the rulebook's chapter 4).

use super::aptitude::Aptitude;
use super::fields::{self, APTITUDE, LEVEL, TEXT, WHO, number};
use super::questor::{Infirmity, Questor};
use super::{Commands, State, Trials, Turn, party, pool};
use crate::engine::arg::{Arg, joined};
use crate::engine::args::Args;
use crate::engine::call::Call;
use crate::engine::choice::{Choice, Choosable};
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, RefusalKind, Ruled};
use crate::engine::spec::{Frame, Spec};
use crate::engine::text::{capital, folded, listed};
use crate::engine::view::{Due, Labelled};

pub const WHICH: Arg<Id> = Arg::new("which");
const SEVERAL: Arg<Vec<Id>> = Arg::new("which");
/// A text for each infirmity that one form describes. Any further infirmities stay due.
const TEXTS: [Arg<String>; 8] = [
    Arg::new("first"),
    Arg::new("second"),
    Arg::new("third"),
    Arg::new("fourth"),
    Arg::new("fifth"),
    Arg::new("sixth"),
    Arg::new("seventh"),
    Arg::new("eighth"),
];

const fn spec(name: &'static str, title: &'static str, help: &'static str) -> Spec {
    Spec::new(name, title, help).topic("infirmities")
}

pub const DESCRIBE: Spec =
    spec("describe", "Describe an infirmity", "Describes, moves or corrects an infirmity.")
        .also("injury wound")
        .key('d');

const DESCRIBE_GROUP: Spec = spec(
    "describe group",
    "Describe several infirmities",
    "Describes a group's new infirmities in one form.",
)
.also("injuries party all")
.frame(Frame::Sheet);

pub fn commands() -> Commands {
    let inflicting =
        spec("infirmity", "Inflict an infirmity", "Gives a questor an infirmity without a trial.")
            .also("injury wound damage hurt");
    vec![
        Command::new(inflicting.key('I'), inflict_fields, |turn, args| {
            let level = args.get(LEVEL).unwrap_or(0);
            inflict(turn, args.need(WHO)?, args.need(APTITUDE)?, level, &args.text(TEXT))
        })
        .offered(fields::anyone),
        Command::new(DESCRIBE, describe_fields, describe).offered(anyone_hurt),
        Command::new(DESCRIBE_GROUP, group_fields, describe_group)
            .offered(|state| undescribed(&state.game).next().is_some()),
    ]
}

pub fn anyone_hurt(state: &State) -> bool {
    state.game.party().any(|questor| !questor.infirmities.is_empty())
}

fn inflict_fields(state: &State, _: &Args) -> Vec<Field> {
    vec![
        fields::who(&state.game),
        fields::aptitude(&state.game),
        number(LEVEL, "Level", 1, "Each level takes one die from the aptitude.").default(1).hotkey('l'),
        fields::text("What it is", "A wound, a fear, a shame.").hotkey('t'),
    ]
}

pub fn inflict(turn: &mut Turn, who: Id, aptitude: Aptitude, level: i32, text: &str) -> Ruled {
    let wound = Infirmity { id: turn.new_id(), aptitude, level, text: text.to_owned() };
    turn.tell(format!("{} suffers an infirmity: {}", turn.game.name(who), label(&turn.game, &wound)));
    turn.game.questor_mut(who)?.infirmities.push(wound);
    Ok(())
}

/// An infirmity in a few words, such as "Warfare 2, a broken arm".
pub fn label(game: &Trials, wound: &Infirmity) -> String {
    let text = if wound.text.is_empty() { String::new() } else { format!(", {}", wound.text) };
    format!("{} {}{text}", game.terms().aptitude(wound.aptitude), wound.level)
}

/// Each questor's infirmities, as one line of the recap. Those who have the same share a line.
pub fn lasting(game: &Trials) -> Vec<Labelled> {
    let mut lines: Vec<(Vec<&str>, String)> = Vec::new();
    for questor in game.party().filter(|questor| !questor.infirmities.is_empty()) {
        let wounds: Vec<String> = questor.infirmities.iter().map(|wound| label(game, wound)).collect();
        let harm = format!("{}: {}", if questor.crippled { ", crippled" } else { "" }, wounds.join("; "));
        match lines.iter_mut().find(|(_, own)| *own == harm) {
            Some((names, _)) => names.push(&questor.name),
            None => lines.push((vec![&questor.name], harm)),
        }
    }
    lines
        .into_iter()
        .map(|(names, harm)| Labelled::new("Lasting harm", listed(names, "and") + &harm))
        .collect()
}

fn describe_fields(state: &State, args: &Args) -> Vec<Field> {
    let game = &state.game;
    let wounds = fields::subject(game, args).map_or(&[][..], |questor| &questor.infirmities);
    let latest = wounds.iter().rfind(|wound| wound.text.is_empty()).or(wounds.last());
    let chosen = wounds.iter().find(|wound| Some(wound.id) == args.get(WHICH));
    let choices = wounds.iter().map(|wound| Choice::new(wound.id, label(game, wound))).collect();
    vec![
        fields::who(game),
        Field::one(WHICH, "Infirmity", choices, "By default the latest without a description.")
            .defaults(latest.map(|wound| wound.id))
            .shown(wounds.len() > 1),
        fields::text("What it is", "A wound, a fear, a shame.").defaults(chosen.map(|wound| &wound.text)),
        Field::one(APTITUDE, "Aptitude", fields::aptitudes(game), "Its owner may choose any.")
            .defaults(chosen.map(|wound| wound.aptitude.pick())),
        number(LEVEL, "Level", 0, "Corrects it. 0 removes it.").defaults(chosen.map(|wound| wound.level)),
    ]
}

fn describe(turn: &mut Turn, args: &Args) -> Ruled {
    let (who, which) = (args.need(WHO)?, args.get(WHICH).unwrap_or(Id::NONE));
    let (aptitude, level) = (args.get(APTITUDE).unwrap_or_default(), args.get(LEVEL).unwrap_or(0));
    rewrite(turn, who, Infirmity { id: which, aptitude, level, text: args.text(TEXT) })
}

/// Puts `wound` in the place of the infirmity that has its id. A level of 0 removes it.
fn rewrite(turn: &mut Turn, who: Id, wound: Infirmity) -> Ruled {
    let questor = turn.game.questor_mut(who)?;
    let name = questor.name.clone();
    let place = questor.infirmities.iter().position(|old| old.id == wound.id);
    let place = place.ok_or_else(|| Refusal::input(format!("{name} has no infirmity.")).at(WHO))?;
    questor.infirmities.splice(place..=place, Some(wound.clone()).filter(|wound| wound.level > 0));
    turn.tell(match wound.level {
        0 => format!("{name}'s infirmity is withdrawn"),
        _ => format!("{name}'s infirmity: {}", label(&turn.game, &wound)),
    });
    Ok(())
}

fn undescribed(game: &Trials) -> impl Iterator<Item = (&Questor, &Infirmity)> {
    let all = game.party().flat_map(|owner| owner.infirmities.iter().map(move |wound| (owner, wound)));
    all.filter(|(_, wound)| wound.text.is_empty())
}

/// The call records which infirmities it meant, so that amending the past cannot move a text to another.
fn group_fields(state: &State, args: &Args) -> Vec<Field> {
    let game = &state.game;
    let choices: Vec<Choice<Id>> = undescribed(game)
        .map(|(owner, wound)| Choice::new(wound.id, format!("{}'s {}", owner.name, label(game, wound))))
        .collect();
    let chosen = args.list(SEVERAL);
    let text = |(place, arg): (usize, Arg<String>)| {
        let wound = choices.iter().find(|choice| Some(&choice.value) == chosen.get(place));
        let label = wound.map_or_else(|| capital(arg.key()), |wound| wound.label.clone());
        Field::text(arg, label, "A wound, a fear, a shame. If empty, it stays due.").shown(wound.is_some())
    };
    let help = "What the texts describe. By default, those without a description, in the party's order.";
    let which = Field::many(SEVERAL, "Infirmities", choices.clone(), help)
        .default(joined(choices.iter().take(TEXTS.len()).map(|choice| choice.value)))
        .pinned()
        .carried();
    [which].into_iter().chain(TEXTS.into_iter().enumerate().map(text)).collect()
}

fn describe_group(turn: &mut Turn, args: &Args) -> Ruled {
    let chosen = args.list(SEVERAL);
    if chosen.is_empty() {
        return Err(Refusal::input("No infirmity awaits a description. The command describe changes one."));
    }
    if !TEXTS.into_iter().any(|arg| args.has(arg)) {
        return Err(
            Refusal::new(RefusalKind::Missing, "Describe at least one of the infirmities.").at(TEXTS[0])
        );
    }
    for (place, arg) in TEXTS.into_iter().enumerate().filter(|(_, arg)| args.has(*arg)) {
        let found = undescribed(&turn.game).find(|(_, wound)| Some(&wound.id) == chosen.get(place));
        let (owner, wound) = found.ok_or_else(|| {
            Refusal::input(format!("There is no {} infirmity to describe.", arg.key())).at(arg)
        })?;
        rewrite(turn, owner.id, Infirmity { text: args.text(arg), ..wound.clone() })?;
    }
    Ok(())
}

/// Tells who has become crippled, or is so no longer. The recap has that under [`lasting`] harm.
pub fn settle(turn: &mut Turn) {
    let (mut news, mut names) = (Vec::new(), Vec::new());
    for place in 0..turn.game.questors.len() {
        let questor = &turn.game.questors[place];
        let (now, name) = (pool::is_crippled(&turn.game, questor), questor.name.clone());
        if std::mem::replace(&mut turn.game.questors[place].crippled, now) != now {
            news.push(format!("{name} {}", if now { "is crippled" } else { "can act again" }));
            names.push(name);
        }
    }
    folded(&news, &names).into_iter().for_each(|news| turn.tell(news));
}

pub fn dues(game: &Trials) -> Vec<Due> {
    let mut hurt: Vec<&Questor> = undescribed(game).map(|(owner, _)| owner).collect();
    hurt.dedup_by_key(|owner| owner.id);
    let mut dues = match hurt[..] {
        [] => Vec::new(),
        [one] => {
            vec![Due::new(format!("Describe {}'s infirmity", one.name), Call::to(DESCRIBE).with(WHO, one.id))]
        }
        _ => {
            let names = listed(hurt.iter().map(|owner| &owner.name), "and");
            vec![Due::new(format!("Describe the infirmities of {names}"), Call::to(DESCRIBE_GROUP))]
        }
    };
    for questor in game.party() {
        if pool::weakest(game, questor) <= -5 {
            let call = Call::to(party::RETIRE).with(WHO, questor.id);
            dues.push(Due::new(format!("{} is hurt past mending: retire?", questor.name), call));
        }
    }
    dues
}
