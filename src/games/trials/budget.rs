//! The budgets of a new sheet (the rulebook's chapter on questors).
//!
//! Skill bought with virtue and mysteries built in play are outside them.

use super::aptitude::Aptitude;
use super::questor::{Questor, Role};
use super::{Trials, mystery};
use crate::engine::text::{count, listed, same_name};
use crate::engine::view::{Row, Tone};

/// Something of which a sheet may hold only so much.
struct Allowance {
    label: &'static str,
    used: i32,
    most: i32,
}

fn allowances(game: &Trials, questor: &Questor) -> [Allowance; 5] {
    let ratings = Aptitude::ALL.map(|aptitude| questor.rating(aptitude));
    let talents: i32 = ratings.iter().map(|rating| rating.talent).sum();
    let skills: i32 = ratings.iter().map(|rating| (rating.skill - rating.trained).max(0)).sum();
    let mysteries =
        questor.mysteries.iter().filter(|mystery| !mystery.gained).map(|mystery| mystery.level).sum();
    let (house, role, bonus) = (&game.house, questor.made_as, questor.bonus);
    let allow = |label, used, most| Allowance { label, used, most };
    let (points, capped) = match role {
        Role::Lead => (20, allow("Skill points", skills, 8 + bonus)),
        Role::Support => (26, allow("Talent points", talents, 12 + bonus)),
    };
    [
        allow("Aptitude points", talents + skills, points + bonus),
        capped,
        allow("Strengths", questor.strengths.len() as i32, house.strengths(role) as i32),
        allow("Weaknesses", questor.weaknesses.len() as i32, house.weaknesses() as i32),
        allow("Mystery points", mysteries, house.mystery_points(role)),
    ]
}

/// The aptitude points left over. There are none until all four aptitudes are filled in.
pub fn leftover(game: &Trials, questor: &Questor) -> i32 {
    let [points, ..] = allowances(game, questor);
    let complete = Aptitude::ALL.iter().all(|aptitude| questor.aptitudes[*aptitude].is_some());
    if complete { (points.most - points.used).max(0) } else { 0 }
}

/// The rules that the sheet breaks, a sentence each.
pub fn breaches(game: &Trials, questor: &Questor) -> Vec<String> {
    let role = game.terms().role(questor.made_as);
    let over = allowances(game, questor).into_iter().filter(|allowance| allowance.used > allowance.most);
    let mut found: Vec<String> = over
        .map(|Allowance { label, used, most }| format!("{label} come to {used}, but the {role} has {most}."))
        .collect();
    let untalented = Aptitude::ALL.into_iter().filter(|aptitude| questor.rating(*aptitude).talent < 1);
    found.extend(
        untalented
            .map(|aptitude| format!("{} needs a talent of at least 1.", game.terms().aptitude(aptitude))),
    );
    found.extend(questor.mysteries.iter().find_map(|open| mystery::names_the_grail(game, &open.text)));
    found
}

/// What an unfinished sheet still lacks.
pub fn missing(game: &Trials, questor: &Questor) -> Vec<String> {
    let unset = Aptitude::ALL.into_iter().filter(|aptitude| questor.aptitudes[*aptitude].is_none());
    let [_, _, traits @ ..] = allowances(game, questor);
    let short = traits.into_iter().filter(|allowance| allowance.used < allowance.most);
    let aptitudes = unset.map(|aptitude| game.terms().aptitude(aptitude).to_owned());
    aptitudes.chain(short.map(|allowance| allowance.label.to_lowercase())).collect()
}

/// The book's guidance that the sheet does not follow. A sheet is never refused for it.
fn advice(game: &Trials, questor: &Questor) -> Vec<String> {
    let extra = usize::from(game.house.extras);
    let (all, impersonal) =
        (questor.mysteries.len(), questor.mysteries.iter().filter(|m| m.impersonal).count());
    let is_lead = questor.made_as == Role::Lead;
    let usual = if is_lead { 3 + extra..=6 + extra } else { 2 + extra..=5 + extra };
    let others = || game.party().filter(|other| other.id != questor.id).flat_map(|other| &other.mysteries);
    let shared = questor.mysteries.iter().any(|own| others().any(|other| same_name(&other.text, &own.text)));
    let tips = [
        (!usual.contains(&all), format!("{} to {} mysteries are usual.", usual.start(), usual.end())),
        (is_lead && impersonal > 1, "One impersonal mystery is usually the most.".to_owned()),
        (!is_lead && impersonal * 2 > all, "Half the mysteries or more are usually personal.".to_owned()),
        (shared, "Another questor has the same mystery.".to_owned()),
    ];
    tips.into_iter().filter(|(applies, _)| *applies).map(|(_, tip)| tip).collect()
}

/// The live budgets beside the form.
pub fn rows(game: &Trials, questor: &Questor) -> Vec<Row> {
    let meter = |Allowance { label, used, most }| {
        let figure = match used > most {
            true => Tone::Bad.span(format!("{used} of {most}, over")),
            false => Tone::Strong.span(format!("{used} of {most}")),
        };
        Row::meter(label.to_owned(), f64::from(used) / f64::from(most.max(1)), figure)
    };
    let mut rows: Vec<Row> = allowances(game, questor).map(meter).into();
    rows.push(Row::Gap);
    let left = leftover(game, questor);
    let prize = if questor.made_as == Role::Lead { &game.terms().virtue } else { "narrative points" };
    rows.extend(
        (left > 0).then(|| {
            Tone::Good.row(format!("{} left over, taken as {prize}.", count(left, "point", "points")))
        }),
    );
    let missing = missing(game, questor);
    rows.extend(
        (!missing.is_empty()).then(|| Tone::Plain.row(format!("Can wait: {}.", listed(missing, "and")))),
    );
    rows.extend(advice(game, questor).into_iter().map(|tip| Tone::Dim.row(tip)));
    rows
}
