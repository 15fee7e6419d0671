//! A hero's sheet, as every screen and export shows it.

use super::hero::{Ability, Adversity, Boon, Failing, Flaw, Harm, Hero, Sort, Source};
use super::tiers::{self, TIER};
use super::{HeroQuest, budget, fields};
use crate::engine::text::{listed, signed};
use crate::engine::view::{Align, Member, Panel, Row, Span, Tone};

fn with_text(words: String, text: &str) -> String {
    if text.is_empty() { words } else { format!("{words}: {text}") }
}

pub fn adversity(hero: &Hero, state: &Adversity) -> String {
    let scope = if state.on.is_empty() { String::new() } else { format!(" in {}", hero.titles(&state.on)) };
    with_text(
        format!("{}{scope}{}", state.harm.word(), if state.doomed { ", past rescue" } else { "" }),
        &state.text,
    )
}

pub fn boon(hero: &Hero, boon: &Boon) -> String {
    let scope = match boon.source {
        Source::Augment => return format!("{} from {}, for one contest", signed(boon.bonus), boon.text),
        _ if boon.on.is_empty() => String::new(),
        _ => format!(" to {}", hero.titles(&boon.on)),
    };
    with_text(format!("{}{scope}", signed(boon.bonus)), &boon.text)
}

/// The note in brackets after an ability. An ally, contact or patron is rated from the hero's best ability.
fn remark(hero: &Hero, ability: &Ability) -> String {
    let tag = Sort::TAGS.iter().find(|(_, sort)| *sort == ability.sort).map_or("", |(word, _)| word);
    match (ability.sort, ability.uses) {
        (_, Some(uses)) => format!("{uses} left"),
        _ if !ability.note.is_empty() => ability.note.clone(),
        _ if !ability.of.is_empty() => String::new(),
        (Sort::Ally | Sort::Contact, _) => format!("{tag}, at {}", tiers::write(hero.best())),
        (Sort::Patron, _) => format!("{tag}, at {}", tiers::write(hero.best() + 2 * TIER)),
        _ => tag.to_owned(),
    }
}

pub fn ability_rows(hero: &Hero) -> Vec<Row> {
    let row = |(ability, number): (&Ability, u32)| {
        let member = if ability.sort == Sort::Keyword && !ability.of.is_empty() { "· " } else { "" };
        let remark = Some(remark(hero, ability))
            .filter(|remark| !remark.is_empty())
            .map(|remark| format!(" ({remark})"))
            .unwrap_or_default();
        let tone = if ability.rating == hero.best() && member.is_empty() && !ability.is_lent() {
            Tone::Accent
        } else {
            Tone::Plain
        };
        vec![
            Tone::Dim.span(number),
            Tone::Strong.span(tiers::write(ability.rating)),
            tone.span(format!("{member}{}{remark}", ability.title())),
        ]
    };
    let heads = [("", Align::Right), ("", Align::Right), ("abilities", Align::Left)]
        .map(|(head, align)| (head.to_owned(), align));
    vec![Row::Table(heads.into(), hero.abilities.iter().zip(1..).map(row).collect())]
}

pub fn flaw_rows(hero: &Hero) -> Vec<Row> {
    let row = |(place, flaw): (usize, &Flaw)| {
        let number = if flaw.failing == Failing::Absolute {
            "(absolute)".to_owned()
        } else {
            tiers::write(hero.flaw_number(place))
        };
        let theirs = match flaw.failing {
            Failing::Dependent => " (dependent)".to_owned(),
            Failing::Child => " (a child, at 8 to 12)".to_owned(),
            Failing::Adversary => format!(" (adversary, at {})", tiers::write(hero.best())),
            Failing::Nemesis => format!(" (adversary, at {})", tiers::write(hero.best() + TIER)),
            _ => String::new(),
        };
        Tone::Plain.item("Flaw", format!("{} {number}{theirs}", flaw.name))
    };
    hero.flaws.iter().enumerate().map(row).collect()
}

fn conditions(hero: &Hero) -> Vec<Span> {
    if hero.gone {
        return vec![Tone::Dim.span("gone")];
    }
    let states = hero.states.iter().map(|state| {
        Tone::Bad.span(if state.harm >= Harm::Injured {
            state.harm.word().to_uppercase()
        } else {
            state.harm.word().to_owned()
        })
    });
    states
        .chain(
            hero.boons.iter().filter(|boon| boon.bonus != 0).map(|boon| Tone::Good.span(signed(boon.bonus))),
        )
        .collect()
}

pub fn member(game: &HeroQuest, hero: &Hero, present: bool) -> Member {
    let mut rows = vec![
        Tone::Dim.row(
            [hero.concept.clone(), fields::points(hero.hp)]
                .into_iter()
                .filter(|part| !part.is_empty())
                .collect::<Vec<_>>()
                .join(" · "),
        ),
    ];
    rows.extend(hero.states.iter().map(|state| Tone::Bad.item("State", adversity(hero, state))));
    rows.extend(
        hero.boons
            .iter()
            .map(|one| Tone::Good.item(["Benefit", "Augment", "Plot"][one.source as usize], boon(hero, one))),
    );
    rows.extend([ability_rows(hero), flaw_rows(hero)].concat());
    let prose = [
        ("Hook", hero.hook.clone()),
        ("Looks", hero.appearance.clone()),
        ("Prose", hero.prose.replace(['[', ']', '{', '}'], "")),
        ("To choose", listed(budget::missing(game, hero), "and")),
    ];
    rows.extend(
        prose
            .into_iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|(label, text)| Tone::Plain.item(label, text)),
    );
    let title = [hero.name.as_str(), &hero.player]
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(" · ");
    Member {
        id: hero.id,
        number: Some(hero.number).filter(|_| !hero.gone),
        name: hero.name.clone(),
        badge: "",
        figures: vec![hero.hp],
        conditions: conditions(hero).into_iter().chain((!present).then(|| Tone::Dim.span("away"))).collect(),
        sheet: Panel { title, rows },
    }
}
