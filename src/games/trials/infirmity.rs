//! Infirmities (the rulebook's chapter 4).

use serde::Deserialize;

use super::aptitude::Aptitude;
use super::fields::{self, number};
use super::pool;
use super::questor::Infirmity;
use super::{Commands, State, Trials, Turn};
use crate::engine::call::Call;
use crate::engine::command::{Command, Spec};
use crate::engine::field::{Choice, Field, Kind};
use crate::engine::id::Id;
use crate::engine::reading::Args;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::view::Due;

pub fn commands() -> Commands {
    let spec = |name, title, help| Spec::new(name, title, help).topic("infirmities");
    let inflicting =
        spec("infirmity", "Inflict an infirmity", "Gives a questor an infirmity without a trial.")
            .also("injury wound damage hurt");
    let describing = spec("describe", "Describe an infirmity", "Describes, moves or corrects an infirmity.");
    vec![
        Command::new(
            inflicting.key('I'),
            inflict_fields,
            |turn, Wound { who, aptitude, level, text, .. }| inflict(turn, who, aptitude, level, &text),
        )
        .offered(fields::anyone),
        Command::new(describing.key('d'), describe_fields, describe).offered(anyone_hurt),
    ]
}

pub fn anyone_hurt(state: &State) -> bool {
    state.game.party().any(|questor| !questor.infirmities.is_empty())
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Wound {
    who: Id,
    which: Id,
    aptitude: Aptitude,
    level: i32,
    text: String,
}

fn inflict_fields(state: &State, _: &Args) -> Vec<Field> {
    vec![
        fields::who(&state.game),
        fields::aptitude(&state.game),
        number("level", "Level", 1, "Each level takes one die from the aptitude.").default(1).hotkey('l'),
        fields::text("What it is", "A wound, a fear, a shame.").hotkey('t'),
    ]
}

pub fn inflict(turn: &mut Turn, who: Id, aptitude: Aptitude, level: i32, text: &str) -> Ruled {
    let wound = Infirmity { id: turn.new_id(), aptitude, level, text: text.to_owned() };
    turn.tell(format!("{} suffers an infirmity: {}", turn.game.name(who), label(&turn.game, &wound)));
    turn.game.questor_mut(who)?.infirmities.push(wound);
    Ok(())
}

/// "Warfare 2, a broken arm".
pub fn label(game: &Trials, wound: &Infirmity) -> String {
    let text = if wound.text.is_empty() { String::new() } else { format!(", {}", wound.text) };
    format!("{} {}{text}", game.terms().aptitude(wound.aptitude), wound.level)
}

fn describe_fields(state: &State, args: &Args) -> Vec<Field> {
    let game = &state.game;
    let wounds = fields::subject(game, args).map_or(&[][..], |questor| &questor.infirmities);
    let latest = wounds.iter().rfind(|wound| wound.text.is_empty()).or(wounds.last());
    let chosen = wounds.iter().find(|wound| Some(wound.id) == args.get("which"));
    let choices = wounds.iter().map(|wound| Choice::new(wound.id, label(game, wound))).collect();
    vec![
        fields::who(game),
        Field::new("which", "Infirmity", Kind::One(choices), "By default the latest without a description.")
            .defaults(latest.map(|wound| wound.id))
            .shown(wounds.len() > 1),
        fields::text("What it is", "A wound, a fear, a shame.").defaults(chosen.map(|wound| &wound.text)),
        Field::new("aptitude", "Aptitude", Kind::One(fields::aptitudes(game)), "Its owner may choose any.")
            .defaults(chosen.map(|wound| wound.aptitude.key())),
        number("level", "Level", 0, "Corrects it. 0 removes it.").defaults(chosen.map(|wound| wound.level)),
    ]
}

fn describe(turn: &mut Turn, Wound { who, which, aptitude, level, text }: Wound) -> Ruled {
    let questor = turn.game.questor_mut(who)?;
    let name = questor.name.clone();
    let place = questor.infirmities.iter().position(|wound| wound.id == which);
    let place = place.ok_or_else(|| Refusal::input(format!("{name} has no infirmity.")).at("who"))?;
    let wound = Infirmity { id: which, aptitude, level, text };
    questor.infirmities.splice(place..=place, Some(wound.clone()).filter(|_| level > 0));
    turn.tell(match level {
        0 => format!("{name}'s infirmity is withdrawn"),
        _ => format!("{name}'s infirmity: {}", label(&turn.game, &wound)),
    });
    Ok(())
}

/// Announces who has become crippled, or is so no longer.
pub fn settle(turn: &mut Turn) {
    for place in 0..turn.game.questors.len() {
        let questor = &turn.game.questors[place];
        let (now, name) = (pool::is_crippled(&turn.game, questor), questor.name.clone());
        if std::mem::replace(&mut turn.game.questors[place].crippled, now) != now {
            turn.herald(format!("{name} {}", if now { "is crippled" } else { "can act again" }));
        }
    }
}

pub fn dues(game: &Trials) -> Vec<Due> {
    let mut dues = Vec::new();
    for questor in game.party() {
        if questor.infirmities.iter().any(|wound| wound.text.is_empty()) {
            let call = Call::new("describe").with("who", questor.id);
            dues.push(Due::new(format!("Describe {}'s infirmity", questor.name), call));
        }
        if pool::weakest(game, questor) <= -5 {
            let call = Call::new("retire").with("who", questor.id);
            dues.push(Due::new(format!("{} is hurt past mending: retire?", questor.name), call));
        }
    }
    dues
}
