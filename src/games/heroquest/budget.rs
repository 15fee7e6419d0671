//! What a hero may be made with: words, abilities and rating points.

use super::genre::Origin;
use super::hero::{Ability, Hero, Method, STARTING, Sort};
use super::{HeroQuest, genre, tiers};
use crate::engine::text::{count, same_name};
use crate::engine::view::{Row, Tone};

/// What the one best ability starts with over the others.
const HEAD_START: i32 = 4;
const MOST_ON_ONE: i32 = 10;

/// Brand names, in braces, are free.
pub fn words(prose: &str) -> usize {
    let unbranded: String = prose
        .split('{')
        .enumerate()
        .map(
            |(place, part)| {
                if place == 0 { part } else { part.split_once('}').map_or(part, |(_, rest)| rest) }
            },
        )
        .collect();
    let is_tag = |word: &str| word.starts_with('[') && word.ends_with(':');
    unbranded
        .split_whitespace()
        .filter(|word| word.chars().any(char::is_alphanumeric) && !is_tag(word))
        .count()
}

/// The rating points that have been spent on some abilities.
pub struct Spent {
    pub total: i32,
    pub most_on_one: i32,
}

/// Counts from 13 for each rating, and from 17 for the highest.
pub fn spent(ratings: impl Iterator<Item = i32>) -> Spent {
    let mut raised: Vec<i32> = ratings.map(|rating| (rating - STARTING).max(0)).collect();
    raised.iter_mut().max().into_iter().for_each(|best| *best = (*best - HEAD_START).max(0));
    Spent { total: raised.iter().sum(), most_on_one: raised.into_iter().max().unwrap_or(0) }
}

fn is_chosen(ability: &Ability) -> bool {
    ability.made.is_some() && ability.of.is_empty()
}

/// A list has one keyword for free, of a culture or the like, besides the hero's expertise. A keyword that no pack
/// describes is taken for the expertise if it heads the list.
fn has_free_keyword(game: &HeroQuest, hero: &Hero) -> bool {
    let chosen = hero.abilities.iter().filter(|ability| is_chosen(ability) && !ability.free).enumerate();
    let keywords: Vec<(usize, &Ability)> =
        chosen.filter(|(_, ability)| ability.sort == Sort::Keyword).collect();
    let is_other = |(place, ability): &(usize, &Ability)| {
        let described = genre::keywords(game).find(|keyword| same_name(&keyword.name, &ability.name));
        described.map_or(*place > 0, |keyword| keyword.kind != Origin::Occupation)
    };
    keywords.len() > 1 || keywords.iter().any(is_other)
}

struct Budget {
    label: &'static str,
    used: i32,
    most: i32,
}

/// The budgets for the sheet's size, its rating points and its flaws, in that order.
fn budgets(game: &HeroQuest, hero: &Hero) -> [Budget; 3] {
    let paid = hero
        .abilities
        .iter()
        .filter(|ability| ability.of.is_empty() || !game.options.made_together)
        .filter_map(|ability| ability.made);
    let chosen = hero.abilities.iter().filter(|ability| is_chosen(ability) && !ability.free);
    let size = match hero.method {
        Method::Prose => Budget { label: "Words", used: words(&hero.prose) as i32, most: 100 },
        Method::List => Budget {
            label: "Abilities",
            used: chosen.count() as i32,
            most: 11 + i32::from(has_free_keyword(game, hero)),
        },
        Method::Go => Budget { label: "Abilities", used: chosen.count() as i32, most: 13 },
    };
    let flaws = hero.flaws.iter().filter(|flaw| flaw.of.is_empty()).count() as i32;
    [
        size,
        Budget { label: "Rating points", used: spent(paid).total, most: 20 },
        Budget { label: "Flaws", used: flaws, most: 3 },
    ]
}

/// Why a power may not stand at its rating on this sheet.
pub fn power_fault(game: &HeroQuest, hero: &Hero, ability: &Ability) -> Option<String> {
    let (framework, power) = genre::power(game, &ability.name)?;
    let lacking = power
        .needs
        .as_ref()
        .filter(|(name, least)| hero.named(name).is_none_or(|known| known.rating < least.0));
    let capped = framework
        .rating_cap
        .filter(|cap| ability.rating > cap.0)
        .map(|cap| format!("{} goes no higher than {}.", framework.name, tiers::write(cap.0)));
    lacking.map(|(name, least)| format!("{} needs {name} {}.", power.name, tiers::write(least.0))).or(capped)
}

pub fn faults(game: &HeroQuest, hero: &Hero) -> Vec<String> {
    let over = budgets(game, hero).into_iter().filter(|budget| budget.used > budget.most);
    let mut faults: Vec<String> = over
        .map(|Budget { label, used, most }| format!("{label} come to {used}, but a hero has {most}."))
        .collect();
    let made = || {
        hero.abilities
            .iter()
            .filter(|ability| ability.of.is_empty() || !game.options.made_together)
            .filter_map(|ability| ability.made)
    };
    let sidekicks =
        hero.abilities.iter().filter(|ability| ability.sort == Sort::Sidekick && !ability.is_lent()).count();
    let rules = [
        (
            spent(made()).most_on_one > MOST_ON_ONE,
            "At most 10 points go on one ability: the best can reach 7W, and the others 3W.",
        ),
        (made().any(|rating| rating < STARTING), "Every ability starts at 13 or more."),
        (sidekicks > 1, "A hero has one sidekick at most."),
        (sidekicks > 0 && !game.options.sidekicks, "This series has no sidekicks."),
    ];
    faults.extend(rules.iter().filter(|rule| rule.0).map(|rule| rule.1.to_owned()));
    faults.extend(hero.own().filter_map(|ability| power_fault(game, hero, ability)));
    faults
}

/// What is still to be chosen.
pub fn missing(game: &HeroQuest, hero: &Hero) -> Vec<String> {
    let [abilities, points, _] = budgets(game, hero).map(|budget| budget.most - budget.used);
    let parts = [
        (hero.method != Method::Prose && abilities > 0).then(|| count(abilities, "ability", "abilities")),
        (points > 0).then(|| count(points, "rating point", "rating points")),
        hero.abilities
            .iter()
            .all(|ability| ability.made < Some(STARTING + HEAD_START))
            .then(|| "the one ability at 17".to_owned()),
    ];
    parts.into_iter().flatten().collect()
}

pub fn rows(game: &HeroQuest, hero: &Hero) -> Vec<Row> {
    let meter = |Budget { label, used, most }| {
        let figure = if used > most {
            Tone::Bad.span(format!("{used} of {most}, over"))
        } else {
            Tone::Strong.span(format!("{used} of {most}"))
        };
        Row::meter(label.to_owned(), f64::from(used) / f64::from(most), figure)
    };
    let start = Tone::Dim.row("Points count from 13, and from 17 for the highest ability.");
    budgets(game, hero).into_iter().map(meter).chain([start]).collect()
}
