//! A questor's sheet, as every screen and export shows it.

use super::aptitude::Aptitude;
use super::pool::{self, Talent};
use super::questor::{Fate, Questor, Role};
use super::{State, Trials, budget, infirmity};
use crate::engine::text::{capital, listed, signed};
use crate::engine::view::{Align, Member, Panel, Row, Span, Tone};

pub fn member(state: &State, questor: &Questor) -> Member {
    let game = &state.game;
    let player = game.player(questor).map(|player| player.name.as_str()).filter(|name| !name.is_empty());
    let title: Vec<&str> =
        [&questor.name, game.terms().role(questor.role)].into_iter().chain(player).collect();
    Member {
        assets: assets(game, questor),
        id: questor.id,
        number: Some(questor.number).filter(|_| questor.fate.is_none()),
        name: questor.name.clone(),
        badge: if questor.role == Role::Lead { "◆" } else { "" },
        figures: vec![questor.virtue, questor.wisdom, game.np(questor)],
        conditions: conditions(state, questor),
        sheet: Panel { title: title.join(" · "), rows: rows(state, questor) },
    }
}

/// The dice and the skill of an aptitude as they stand now, as in "4/1".
pub fn standing(game: &Trials, questor: &Questor, aptitude: Aptitude) -> Span {
    let talent = Talent::of(game, questor, aptitude, false);
    let tone = if talent.infirmity > talent.relief { Tone::Bad } else { Tone::Plain };
    match talent.effective() {
        ..=0 => Tone::Bad.span("barred"),
        dice => tone.span(format!("{dice}/{}", questor.rating(aptitude).skill)),
    }
}

/// A row for the strengths and one for the weaknesses, where there are any.
pub fn leanings(questor: &Questor) -> Vec<Row> {
    let lists = [("+", &questor.strengths), ("−", &questor.weaknesses)];
    let row = |(sign, list): (&str, &Vec<String>)| {
        (!list.is_empty()).then(|| Tone::Plain.item(sign, list.join("; ")))
    };
    lists.into_iter().filter_map(row).collect()
}

fn assets(game: &Trials, questor: &Questor) -> Vec<Row> {
    let aptitude = |aptitude: Aptitude| {
        let Span { text, tone } = standing(game, questor, aptitude);
        tone.span(format!("{} {text}", game.terms().aptitude(aptitude)))
    };
    let held = game.relics.iter().filter(|relic| relic.holder == Some(questor.id));
    let relics: Vec<Span> = held.map(|relic| Tone::Accent.span(&relic.name)).collect();
    let mut rows = vec![Row::List(Aptitude::ALL.map(aptitude).into())];
    rows.extend(leanings(questor));
    rows.extend((!relics.is_empty()).then_some(Row::List(relics)));
    rows
}

fn conditions(state: &State, questor: &Questor) -> Vec<Span> {
    let game = &state.game;
    if let Some(fate) = questor.fate {
        return vec![Tone::Dim.span(if fate == Fate::Dead { "dead" } else { "retired" })];
    }
    let hurt = Aptitude::ALL.into_iter().filter(|aptitude| questor.infirmity(*aptitude) > 0);
    let hurt = hurt
        .map(|a| Tone::Bad.span(format!("{} {}", game.terms().aptitude(a), signed(-questor.infirmity(a)))));
    let crippled = pool::is_crippled(game, questor).then(|| Tone::Bad.span("CRIPPLED"));
    let away = (!state.table.is_present(questor.id)).then(|| Tone::Dim.span("away"));
    crippled.into_iter().chain(hurt).chain(away).collect()
}

/// A filled pip for each die, and a hollow one for each that infirmity has taken.
fn pips(talent: Talent) -> Span {
    let (dice, lost) = (talent.effective().max(0), (talent.infirmity - talent.relief).min(talent.rated));
    match dice + lost {
        _ if dice == 0 => Tone::Bad.span("barred"),
        ..=9 => Tone::Accent.span("●".repeat(dice as usize) + &"○".repeat(lost as usize)),
        _ => Tone::Accent.span(format!("{dice} ●")),
    }
}

fn aptitudes(game: &Trials, questor: &Questor) -> Row {
    let row = |aptitude: Aptitude| {
        let rating = questor.rating(aptitude);
        let tone = if questor.aptitudes[aptitude].is_some() { Tone::Strong } else { Tone::Dim };
        let name = Tone::Plain.span(game.terms().aptitude(aptitude));
        vec![
            name,
            tone.span(rating.talent),
            tone.span(rating.skill),
            pips(Talent::of(game, questor, aptitude, false)),
        ]
    };
    let heads = [("", Align::Left), ("talent", Align::Right), ("skill", Align::Right), ("dice", Align::Left)];
    Row::Table(heads.map(|(head, align)| (head.to_owned(), align)).into(), Aptitude::ALL.map(row).into())
}

fn rows(state: &State, questor: &Questor) -> Vec<Row> {
    let (game, secrets) = (&state.game, &state.secrets.game);
    let owned = [
        (questor.virtue, game.terms().virtue.as_str()),
        (questor.wisdom, &game.terms().wisdom),
        (game.np(questor), "NP"),
    ];
    let owned = owned
        .iter()
        .take(if questor.fate.is_some() { 2 } else { 3 })
        .map(|(n, what)| vec![Tone::Strong.span(n), Tone::Dim.span(format!(" {what}"))]);
    let mut rows =
        vec![aptitudes(game, questor), Row::Text(owned.collect::<Vec<_>>().join(&Tone::Dim.span(" · ")))];
    rows.extend(
        questor
            .fate
            .map(|fate| Tone::Strong.item("Fate", if fate == Fate::Dead { "dead" } else { "retired" })),
    );
    rows.extend(
        questor.infirmities.iter().map(|wound| Tone::Bad.item("Infirmity", infirmity::label(game, wound))),
    );
    rows.extend(questor.strengths.iter().map(|strength| Tone::Plain.item("Strength", strength)));
    rows.extend(questor.weaknesses.iter().map(|weakness| Tone::Plain.item("Weakness", weakness)));
    for mystery in &questor.mysteries {
        let (label, tone) =
            if mystery.revealed.is_some() { ("Revealed", Tone::Dim) } else { ("Mystery", Tone::Plain) };
        let kind = if mystery.impersonal { ", impersonal" } else { "" };
        rows.push(tone.item(label, format!("{} (level {}{kind})", mystery.text, mystery.level)));
        let told = mystery.revealed.as_ref().filter(|answer| !answer.is_empty());
        rows.extend(told.map(|answer| tone.item("Answer", answer)));
        let answer =
            secrets.answers.get(&mystery.id).filter(|answer| mystery.revealed.as_ref() != Some(answer));
        rows.extend(answer.map(|answer| Tone::Secret.item("Secret", answer)));
    }
    for relic in game.relics.iter().filter(|relic| relic.holder == Some(questor.id)) {
        let parts = [relic.summary(game), relic.history.clone()].into_iter().filter(|part| !part.is_empty());
        let asleep = if relic.announced { " (dormant)" } else { "" };
        let about: String = parts.map(|part| format!(" · {part}")).collect();
        let spans = vec![Tone::Accent.span(&relic.name), Tone::Plain.span(format!("{asleep}{about}"))];
        rows.push(Row::Item(capital(&game.terms().relic), spans));
        let lore = secrets.lore.get(&relic.id).filter(|lore| lore.wisdom > 0 || !lore.secret.is_empty());
        let lore = lore.map(|lore| {
            format!(
                "Needs {} {}{}. {}",
                lore.wisdom,
                game.terms().wisdom,
                if questor.wisdom < lore.wisdom { ", so it is dormant" } else { "" },
                lore.secret
            )
        });
        rows.extend(lore.map(|lore| Tone::Secret.item("Secret", lore.trim_end())));
    }
    for tie in game.premise.relations.iter().filter(|tie| [tie.who, tie.other].contains(&questor.id)) {
        let other = game.name(if tie.who == questor.id { tie.other } else { tie.who });
        rows.push(
            Tone::Plain.item(if tie.hostile { "Rival" } else { "Tie" }, format!("{other}: {}", tie.text)),
        );
    }
    let prose = [("About", &questor.description), ("Notes", &questor.notes)];
    rows.extend(
        prose
            .into_iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|(label, text)| Tone::Plain.item(label, text)),
    );
    let missing = budget::missing(game, questor);
    rows.extend((!missing.is_empty()).then(|| Tone::Dim.item("Unfinished", listed(missing, "and"))));
    rows
}
