//! A hero's sheet, as every screen and export shows it.

use super::character::Character;
use super::hero::{Ability, Adversity, Boon, Failing, Flaw, Harm, Hero, Sort, Source};
use super::supporting::{self, Supporting};
use super::tiers::{self, TIER};
use super::{HeroQuest, State, budget, fields};
use crate::engine::id::Id;
use crate::engine::text::{count, listed, signed};
use crate::engine::view::{Align, BEST, Member, Panel, Row, Span, Tone};

fn with_text(words: String, text: &str) -> String {
    if text.is_empty() { words } else { format!("{words}: {text}") }
}

/// The abilities that a state or bonus touches, after the word `before`. It is empty where it touches them all.
fn scope(hero: &Hero, on: &[Id], before: &str) -> String {
    let bearer = hero.bearer(on);
    let names = on
        .iter()
        .filter_map(|id| hero.ability(*id))
        .map(|one| if bearer.is_part() { one.name.clone() } else { one.title() });
    if bearer.is_covered_by(on) { String::new() } else { format!(" {before} {}", listed(names, "and")) }
}

pub fn adversity(hero: &Hero, state: &Adversity) -> String {
    let scope = scope(hero, &state.on, "as regards");
    with_text(
        format!("{}{scope}{}", state.harm.word(), if state.doomed { ", past rescue" } else { "" }),
        &state.text,
    )
}

pub fn boon(hero: &Hero, boon: &Boon) -> String {
    let scope = match boon.source {
        Source::Augment => return format!("{} from {}, for one contest", signed(boon.bonus), boon.text),
        Source::Benefit | Source::Plot => scope(hero, &boon.on, "to"),
    };
    with_text(format!("{}{scope}", signed(boon.bonus)), &boon.text)
}

/// The note in brackets after an ability. An ally, contact or patron is rated from the hero's best ability.
fn remark(hero: &Hero, ability: &Ability) -> String {
    let tag = ability.sort.tag();
    match (ability.sort, ability.uses) {
        (_, Some(uses)) => format!("{uses} left"),
        _ if let Some(days) = ability.days => format!("works for {}", count(days, "more day", "more days")),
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

/// A character's states and bonuses, in a word each.
pub fn conditions(who: &Character) -> Vec<Span> {
    let states = who.states().map(|state| {
        let word = state.harm.word();
        Tone::Bad.span(match state.harm >= Harm::Injured {
            true if who.is_covered_by(&state.on) => word.to_uppercase(),
            true => format!("partly {word}"),
            false => word.to_owned(),
        })
    });
    let boons = who.sheet.boons.iter().filter(|boon| boon.bonus != 0 && who.bears(&boon.on));
    states.chain(boons.map(|boon| Tone::Good.span(signed(boon.bonus)))).collect()
}

/// The hero's conditions, then those of each follower and vehicle under its name.
fn all_conditions(hero: &Hero) -> Vec<Span> {
    if hero.gone {
        return vec![Tone::Dim.span("gone")];
    }
    let named = |part: Character| {
        let name = part.name().to_owned();
        conditions(&part).into_iter().map(move |span| span.tone.span(format!("{name} {}", span.text)))
    };
    conditions(&hero.character()).into_iter().chain(hero.parts().flat_map(named)).collect()
}

/// A row for each state and bonus on the sheet. A follower's or a vehicle's is labelled with its name.
fn condition_rows(hero: &Hero) -> Vec<Row> {
    let label = |on: &[Id], word: &str| {
        Some(hero.bearer(on))
            .filter(Character::is_part)
            .map_or(word.to_owned(), |part| part.name().to_owned())
    };
    let rested = |state: &Adversity| {
        if state.rested > 0 {
            format!(" ({} rested)", count(state.rested, "day", "days"))
        } else {
            String::new()
        }
    };
    let states = hero
        .states
        .iter()
        .map(|state| Tone::Bad.item(label(&state.on, "State"), adversity(hero, state) + &rested(state)));
    let boons = hero.boons.iter().map(|one| {
        Tone::Good.item(label(&one.on, ["Benefit", "Augment", "Plot"][one.source as usize]), boon(hero, one))
    });
    states.chain(boons).collect()
}

/// What play has done to the supporting characters. Only the Narrator sees their hero points.
pub fn supporting_rows(state: &State) -> Vec<Row> {
    let rows = |one: &Supporting| {
        let sheet = supporting::by_id(state, one.sheet.id).unwrap_or_default();
        let spent = (!state.game.veiled && sheet.hp != one.given)
            .then(|| Tone::Secret.item("Left", fields::points(sheet.hp)));
        let own: Vec<Row> = condition_rows(&sheet).into_iter().chain(spent).collect();
        if own.is_empty() { own } else { [vec![Row::Gap, Row::Heading(sheet.name)], own].concat() }
    };
    state.game.supporting.iter().flat_map(rows).collect()
}

/// The hero's abilities, the highest first. A keyword stands for those of its parts that have not outgrown it.
fn ranked(hero: &Hero) -> Vec<&Ability> {
    let is_covered = |part: &Ability| {
        part.sort == Sort::Keyword
            && !part.of.is_empty()
            && hero.named(&part.of).is_some_and(|keyword| keyword.rating >= part.rating)
    };
    let mut abilities: Vec<&Ability> = hero.own().filter(|ability| !is_covered(ability)).collect();
    abilities.sort_by_key(|ability| -ability.rating);
    abilities
}

/// The best abilities, the flaws, then the other abilities a few to a row, so that a short pane can stop anywhere.
fn assets(hero: &Hero) -> Vec<Row> {
    let label = |ability: &&Ability| Tone::Plain.span(ability.label());
    let mut rows: Vec<Row> =
        ranked(hero).chunks(3).map(|few| Row::List(few.iter().map(label).collect())).collect();
    if let Some(flaws) = flaws(hero) {
        rows.insert(rows.len().min(1), flaws);
    }
    rows
}

fn flaws(hero: &Hero) -> Option<Row> {
    let names: Vec<&str> = hero.flaws.iter().map(|flaw| flaw.name.as_str()).collect();
    (!names.is_empty()).then(|| Tone::Plain.item("−", names.join("; ")))
}

/// Every hero's abilities, the highest first. Heroes share few abilities, so each hero's own best is marked.
pub fn glance(game: &HeroQuest) -> Panel {
    let rows = |hero: &Hero| {
        let label = |ability: &Ability| match ability.rating == hero.best() {
            true => Tone::Accent.span(format!("{} {BEST}", ability.label())),
            false => Tone::Plain.span(ability.label()),
        };
        let abilities = Row::List(ranked(hero).into_iter().map(label).collect());
        [Row::Heading(hero.name.clone()), abilities].into_iter().chain(flaws(hero))
    };
    Panel {
        title: format!("Abilities · {BEST} each hero's best"),
        rows: game.party().flat_map(rows).collect(),
    }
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
    rows.extend([condition_rows(hero), ability_rows(hero), flaw_rows(hero)].concat());
    let prose = [
        ("Hook", hero.hook.clone()),
        ("Looks", hero.appearance.clone()),
        ("Prose", super::prose::plain(&hero.prose)),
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
        assets: assets(hero),
        id: hero.id,
        number: Some(hero.number).filter(|_| !hero.gone),
        name: hero.name.clone(),
        badge: "",
        figures: vec![hero.hp],
        conditions: all_conditions(hero)
            .into_iter()
            .chain((!present).then(|| Tone::Dim.span("away")))
            .collect(),
        sheet: Panel { title, rows },
    }
}
