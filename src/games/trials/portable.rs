//! A questor as a file that moves between campaigns. A file made from the GM's view also holds the answers to the
//! questor's mysteries.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::aptitude::PerAptitude;
use super::questor::{Infirmity, Mystery, Questor, Rating, Role};
use super::{Commands, State, Turn, budget, check, creation};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::command::Command;
use crate::engine::document;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;

const FILE: Arg<String> = Arg::new("file");

pub fn commands() -> Commands {
    let spec = Spec::new("import", "Import a questor", "Adds a questor from a character file.")
        .also("character file")
        .topic("creation");
    vec![Command::new(spec, fields, import)]
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Character {
    name: String,
    #[serde(default)]
    role: Role,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    made_as: Option<Role>,
    #[serde(default)]
    player: String,
    #[serde(default)]
    aptitudes: PerAptitude<Option<Rating>>,
    #[serde(default)]
    bonus: i32,
    /// If the file gives neither `virtue` nor `np`, leftover points are paid as for a new sheet.
    #[serde(default)]
    virtue: Option<i32>,
    #[serde(default)]
    wisdom: i32,
    #[serde(default)]
    np: Option<i32>,
    #[serde(default)]
    strengths: Vec<String>,
    #[serde(default)]
    weaknesses: Vec<String>,
    #[serde(default)]
    mysteries: Vec<Mystery>,
    #[serde(default)]
    infirmities: Vec<Infirmity>,
    #[serde(default)]
    description: String,
    #[serde(default)]
    notes: String,
    /// Mysteries by their place on the sheet, from 1, each with its secret answer.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    answers: BTreeMap<usize, String>,
}

pub fn export(state: &State, id: Id) -> Option<String> {
    let questor = state.game.questor(id).ok()?.clone();
    let player = state.game.player(&questor)?;
    let answer = |(place, mystery): (usize, &Mystery)| {
        Some((place, state.secrets.game.answers.get(&mystery.id)?.clone()))
    };
    Some(document::pretty(&Character {
        answers: (1..).zip(&questor.mysteries).filter_map(answer).collect(),
        name: questor.name,
        role: questor.role,
        made_as: Some(questor.made_as).filter(|role| *role != questor.role),
        player: player.name.clone(),
        aptitudes: questor.aptitudes,
        bonus: questor.bonus,
        virtue: Some(questor.virtue),
        wisdom: questor.wisdom,
        np: Some(player.np),
        strengths: questor.strengths,
        weaknesses: questor.weaknesses,
        mysteries: questor.mysteries.into_iter().map(|mystery| Mystery { id: Id::NONE, ..mystery }).collect(),
        infirmities: questor
            .infirmities
            .into_iter()
            .map(|wound| Infirmity { id: Id::NONE, ..wound })
            .collect(),
        description: questor.description,
        notes: questor.notes,
    }))
}

fn fields(_: &State, _: &Args) -> Vec<Field> {
    vec![Field::document(FILE, "File", "characters", "A character's RON file.").subject()]
}

fn import(turn: &mut Turn, args: &Args) -> Ruled {
    let file: Character = document::parse_inline(&args.need(FILE)?).map_err(Refusal::input)?;
    let mut questor = Questor {
        name: file.name,
        role: file.role,
        made_as: file.made_as.unwrap_or(file.role),
        aptitudes: file.aptitudes,
        bonus: file.bonus,
        virtue: file.virtue.unwrap_or(0),
        wisdom: file.wisdom,
        strengths: file.strengths,
        weaknesses: file.weaknesses,
        mysteries: file.mysteries.into_iter().map(|mystery| Mystery { id: Id::NONE, ..mystery }).collect(),
        infirmities: file.infirmities,
        description: file.description,
        notes: file.notes,
        ..Questor::default()
    };
    check::sheet(&questor).map_err(|problem| Refusal::input(format!("In that file, {problem}.")))?;
    questor.infirmities.iter_mut().for_each(|wound| wound.id = turn.new_id());
    if file.virtue.or(file.np).is_some() {
        questor.paid = budget::leftover(&turn.game, &questor);
    }
    let seats = turn.game.players.len();
    creation::enlist(turn, questor, None, &file.player)?;
    // A player who is already at this table keeps the points earned here.
    if let Some((player, np)) = turn.game.players.get_mut(seats).zip(file.np) {
        player.np = np;
    }
    for (place, answer) in file.answers {
        let mystery =
            turn.game.questors.last().and_then(|joined| joined.mysteries.get(place.checked_sub(1)?));
        let missing =
            || Refusal::input(format!("That file answers mystery {place}, which is not on its sheet."));
        let id = mystery.ok_or_else(missing)?.id;
        turn.secrets.game.answers.insert(id, answer);
    }
    Ok(())
}
