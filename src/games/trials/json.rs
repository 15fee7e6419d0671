//! The game's part of `show --json`. Its keys are promised to scripts.

use serde_json::{Map, Value, json};

use super::aptitude::Aptitude;
use super::pool::{self, Talent};
use super::questor::Questor;
use super::{State, budget, grail, relic};

pub fn json(state: &State) -> Value {
    let (game, secrets) = (&state.game, &state.secrets.game);
    let last_trial = game.last_trial.as_ref().map(|last| {
        let narrator = last.narrator.map_or("GM".to_owned(), |id| game.name(id));
        json!({ "entry": last.entry, "successes": last.successes, "margin": last.margin, "won": last.won, "narrator": narrator })
    });
    let relics = relic::all(state).map(|relic| {
        let lore = secrets.lore.get(&relic.id);
        json!({
            "name": relic.name, "holder": relic.holder.map(|id| game.name(id)), "history": relic.history,
            "powers": relic.powers, "relief": relic.relief, "bolster": relic.bolster, "wielded": relic.wielded,
            "dormant": relic.announced || (lore.is_some() && relic.dormant),
            "wisdom": lore.map(|lore| lore.wisdom).or(relic.needs),
            "appears": lore.and_then(|lore| lore.appears), "secret": lore.map(|lore| &lore.secret),
        })
    });
    let gone = game.questors.iter().filter(|questor| questor.fate.is_some());
    json!({
        "setting": game.setting().name,
        "house": game.house,
        "questors": game.party().map(|own| questor(state, own)).collect::<Vec<_>>(),
        "retired": gone.map(|own| questor(state, own)).collect::<Vec<_>>(),
        "relics": relics.collect::<Vec<_>>(),
        "last_trial": last_trial,
        "grail": grail::json(state),
    })
}

fn questor(state: &State, questor: &Questor) -> Value {
    let game = &state.game;
    let aptitude = |aptitude: Aptitude| {
        let (talent, skill) = (Talent::of(game, questor, aptitude, false), questor.rating(aptitude).skill);
        let dice = talent.effective().max(0);
        (
            aptitude.key().to_owned(),
            json!({ "talent": talent.rated, "skill": skill, "infirmity": talent.infirmity, "dice": dice }),
        )
    };
    let mysteries = questor.mysteries.iter().map(|mystery| {
        json!({
            "level": mystery.level, "text": mystery.text, "impersonal": mystery.impersonal,
            "revealed": mystery.revealed.is_some(),
            "answer": mystery.revealed.as_ref().or(state.secrets.game.answers.get(&mystery.id)),
        })
    });
    let wounds = questor
        .infirmities
        .iter()
        .map(|w| json!({ "aptitude": w.aptitude, "level": w.level, "text": w.text }));
    json!({
        "name": questor.name, "number": questor.number, "role": questor.role, "fate": questor.fate,
        "player": game.player(questor).map(|player| &player.name),
        "virtue": questor.virtue, "wisdom": questor.wisdom, "np": game.np(questor),
        "crippled": pool::is_crippled(game, questor),
        "finished": budget::missing(game, questor).is_empty(),
        "aptitudes": Aptitude::ALL.into_iter().map(aptitude).collect::<Map<_, _>>(),
        "strengths": questor.strengths, "weaknesses": questor.weaknesses,
        "mysteries": mysteries.collect::<Vec<_>>(), "infirmities": wounds.collect::<Vec<_>>(),
        "description": questor.description, "notes": questor.notes,
    })
}
