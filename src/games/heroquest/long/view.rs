//! The scoreboard of a long contest, and what it calls for next.

use serde_json::{Value, json};

use super::{
    Contestant, Long, Pair, Role, Style, ending, extended, followers, joining, scored, scored_moves, support,
};
use crate::engine::call::Call;
use crate::engine::text::{count, listed};
use crate::engine::view::{Align, Due, Panel, Row, Span, Stage, Tone};
use crate::games::heroquest::dice::degree_name;
use crate::games::heroquest::fields::{TARGET, WHO};
use crate::games::heroquest::stance::spoken;
use crate::games::heroquest::{HeroQuest, sheet, simple, tiers};

/// With more pairings than this, each that is over takes one line.
const ROOMY: usize = 4;

fn pips(scored: i32, limit: i32) -> String {
    format!(
        "{}{}",
        "●".repeat(scored.clamp(0, limit) as usize),
        "○".repeat((limit - scored).clamp(0, limit) as usize)
    )
}

impl Long {
    fn named(&self, one: &Contestant) -> Span {
        match () {
            () if self.is_out(one.id) => Tone::Bad.span(format!("× {}", one.name)),
            () if one.away => Tone::Dim.span(format!("({})", one.name)),
            () => Tone::Strong.span(&one.name),
        }
    }

    /// A number of the contestant's, which is the Narrator's secret until the book reveals it.
    fn kept(&self, game: &HeroQuest, one: &Contestant, tone: Tone, number: String) -> Span {
        match () {
            () if one.is_revealed(self.style) => tone.span(number),
            () if game.veiled => Tone::Dim.span("?"),
            () => Tone::Secret.span(number),
        }
    }

    fn advantage(&self, game: &HeroQuest, one: &Contestant) -> Option<i32> {
        (self.style == Style::Extended && one.is_rated(game, self.style)).then(|| one.ap())
    }

    /// The lines of one pairing: its number, and each side's name, rating and points.
    fn pairing(&self, game: &HeroQuest, place: usize, pair: &Pair) -> Vec<Vec<Span>> {
        let mark = if scored::next(self) == Some(place) { "▶" } else { "#" };
        let number = if self.pairs.len() > 1 { format!("{mark}{}", place + 1) } else { String::new() };
        let line = |at: usize, number: &str| {
            let (one, points) = (self.contestant(pair.sides[at]).ok()?, pair.against[1 - at]);
            let tone = if self.is_live(pair) { [Tone::Good, Tone::Bad][at] } else { Tone::Dim };
            Some(vec![
                Tone::Accent.span(number),
                self.named(one),
                self.kept(game, one, Tone::Dim, tiers::write(one.rating)),
                tone.span(pips(points, self.limit(pair.sides[1 - at]))),
                Tone::Strong.span(points),
            ])
        };
        let loser = pair.sides.iter().position(|id| self.is_out(*id)).filter(|_| self.pairs.len() > ROOMY);
        match loser.and_then(|at| Some((at, self.contestant(pair.sides[at]).ok()?))) {
            Some((at, one)) => {
                let score = Tone::Dim.span(format!("{}–{}", pair.against[1 - at], pair.against[at]));
                vec![vec![Tone::Dim.span(number), self.named(one), Span::default(), score, Span::default()]]
            }
            None => line(0, &number).into_iter().chain(line(1, "")).collect(),
        }
    }

    fn scored_rows(&self, game: &HeroQuest) -> Vec<Row> {
        let heads = [Align::Left, Align::Left, Align::Right, Align::Left, Align::Right];
        let lines = self.pairs.iter().enumerate().flat_map(|(place, pair)| self.pairing(game, place, pair));
        let unpaired =
            self.contestants.iter().filter(|one| self.pairs.iter().all(|pair| pair.place(one.id).is_none()));
        let part = |one: &Contestant| {
            let words = match one.role {
                Role::Main | Role::Contestant => ": free".to_owned(),
                Role::Secondary => {
                    format!(": beside {}", game.name(one.shields.or(one.hero).unwrap_or_default()))
                }
                Role::Supporter => ": in support".to_owned(),
            };
            let lodged = if one.lodged > 0 { format!(", {} against", one.lodged) } else { String::new() };
            Row::Text(vec![self.named(one), Tone::Dim.span(words + &lodged)])
        };
        [Row::Table(heads.map(|align| (String::new(), align)).into(), lines.collect())]
            .into_iter()
            .chain(unpaired.map(part))
            .collect()
    }

    fn extended_rows(&self, game: &HeroQuest) -> Vec<Row> {
        let most = self
            .contestants
            .iter()
            .filter_map(|one| Some(self.advantage(game, one)?.max(one.ledger.start)))
            .max();
        let next = extended::next(game, self).map(|one| one.id).filter(|_| !self.is_decided());
        let meter = |one: &Contestant| {
            let (ap, tone) =
                (self.advantage(game, one).unwrap_or(0), if one.team == 1 { Tone::Good } else { Tone::Bad });
            let label = format!("{}{}", if next == Some(one.id) { "▶" } else { "" }, self.named(one).text);
            Row::meter(
                label,
                f64::from(ap) / f64::from(most.unwrap_or(1).max(1)),
                self.kept(game, one, tone, ap.to_string()),
            )
        };
        self.contestants.iter().map(meter).collect()
    }

    /// A contestant's states and bonuses and, at a climax, the points against them with the harm that they would bring.
    fn condition(&self, game: &HeroQuest, one: &Contestant) -> Option<Row> {
        let who = one.who(game).and_then(|id| game.character(id).ok());
        let mut spans = who.map(|who| sheet::conditions(&who)).unwrap_or_default();
        if self.climax && one.hero.is_some() && self.suffered(one) > 0 {
            spans.push(Tone::Plain.span(format!("{} against", count(self.suffered(one), "point", "points"))));
            spans.extend(self.foreseen(game, one).map(|harm| Tone::Secret.span(format!("would be {harm}"))));
        }
        let comma = |(place, span): (usize, Span)| {
            span.tone.span(format!("{} {}", if place == 0 { "" } else { "," }, span.text))
        };
        let spaced = spans.into_iter().enumerate().map(comma);
        let spans: Vec<Span> = [Tone::Dim.span(format!("{}:", one.name))].into_iter().chain(spaced).collect();
        (spans.len() > 1).then_some(Row::Text(spans))
    }
}

/// The hero points of every hero and, for the Narrator, of each foe who has any.
fn hero_points(game: &HeroQuest, long: &Long) -> Row {
    let heroes = game.party().map(|hero| (Tone::Dim, &hero.name, hero.hp));
    let purse = |one: &Contestant| {
        one.character.and_then(|id| game.character(id).ok()).map_or(one.hp, |who| who.sheet.hp)
    };
    let foes = long
        .contestants
        .iter()
        .filter(|one| one.hero.is_none() && purse(one) > 0)
        .map(|one| (Tone::Secret, &one.name, purse(one)));
    let item = |(place, (tone, name, hp)): (usize, (Tone, &String, i32))| {
        tone.span(format!("{}{name} {hp}", if place == 0 { "Hero points: " } else { "" }))
    };
    Row::CentredList(heroes.chain(foes).enumerate().map(item).collect())
}

pub fn stage(game: &HeroQuest) -> Option<Stage> {
    let long = game.long.as_ref()?;
    let mut rows = Vec::from_iter((!long.goal.is_empty()).then(|| Tone::Accent.centred(&long.goal)));
    let (title, board) = match long.style {
        Style::Scored => (
            format!("Scored · {}round {}", if long.climax { "climax · " } else { "" }, long.round),
            long.scored_rows(game),
        ),
        Style::Extended => (format!("Extended contest · round {}", long.round), long.extended_rows(game)),
        Style::Group => {
            let waiting = listed(long.tally.waiting.iter().map(|id| game.name(*id)), "and");
            let state = if waiting.is_empty() {
                format!("A {}", degree_name(long.result()))
            } else {
                format!("Still to roll: {waiting}")
            };
            (
                "Group contest".to_owned(),
                vec![
                    Tone::Strong.centred(format!(
                        "Heroes {} – {} Opposition",
                        long.tally.score[0], long.tally.score[1]
                    )),
                    Tone::Plain.centred(state),
                ],
            )
        }
    };
    rows.extend(board);
    rows.extend(long.contestants.iter().filter_map(|one| long.condition(game, one)));
    rows.push(hero_points(game, long));
    Some(Stage { panel: Panel { title, rows }, ..Stage::default() })
}

/// The rolls that a scored contest calls for.
fn exchanges(long: &Long) -> Vec<Due> {
    let title = |place: usize| long.title(&long.pairs[place]);
    let next = scored::next(long)
        .map(|place| Due::new(format!("Next: {}", title(place)), Call::to(scored::EXCHANGE)));
    let late = (0..long.pairs.len()).filter(|place| long.is_late(*place)).map(|place| {
        let call = Call::to(scored::EXCHANGE).with(scored::PAIRING, (place + 1).to_string());
        Due::new(format!("Or to end round {}: {}", long.round - 1, title(place)), call)
    });
    let free = long.standing().filter(|one| !long.is_engaged(one.id));
    let free = free.map(|one| {
        Due::new(format!("Free to engage: {}", one.name), Call::to(joining::ENGAGE).with(WHO, one.id))
    });
    next.into_iter().chain(late).chain(free).collect()
}

/// What could still be done to, or for, one who is out.
fn last_chances(long: &Long, one: &Contestant) -> Vec<Due> {
    let feller = long.feller(one).filter(|by| !by.away && !long.is_out(by.id) && long.is_open_to_shot(one));
    let shot = feller.map(|by| match long.style {
        Style::Scored => Call::to(scored_moves::PARTING).with(WHO, by.id).with(TARGET, one.id),
        Style::Extended | Style::Group => {
            Call::to(extended::BID).with(WHO, by.id).with(extended::TARGETS, vec![one.id])
        }
    });
    let shot = shot.map(|call| Due::new(format!("A parting shot at {}?", spoken(&one.name)), call));
    let may_rally = long.style == Style::Extended
        && long.contestants.len() > 2
        && !one.ledger.rallied
        && one.hero.is_some();
    let rally = may_rally.then(|| {
        Due::new(format!("A final action for {}?", one.name), Call::to(support::FINAL).with(WHO, one.id))
    });
    let shield = followers::shields(long, one).next().map(|shield| {
        Due::new(
            format!("{} could take the points", shield.name),
            Call::to(scored_moves::SHIFT).with(scored_moves::FOLLOWER, shield.id),
        )
    });
    [shot, rally, shield].into_iter().flatten().collect()
}

pub fn dues(game: &HeroQuest) -> Vec<Due> {
    let Some(long) = &game.long else { return Vec::new() };
    let mut dues = match long.style {
        _ if long.is_over() => vec![Due::new(
            format!("End the contest: a {}", degree_name(long.result())),
            Call::to(ending::END),
        )],
        Style::Group => {
            let roll = |id: &_| {
                Due::new(format!("Next roll: {}", game.name(*id)), Call::to(simple::CONTEST).with(WHO, *id))
            };
            Vec::from_iter(long.tally.waiting.first().map(roll))
        }
        Style::Scored => exchanges(long),
        Style::Extended => Vec::from_iter(
            extended::next(game, long)
                .map(|one| Due::new(format!("Next bid: {}", one.name), Call::to(extended::BID))),
        ),
    };
    let fallen =
        long.contestants.iter().filter(|one| long.is_out(one.id) && one.role == Role::Main && !one.conceded);
    dues.extend(fallen.flat_map(|one| last_chances(long, one)));
    dues
}

pub fn json(game: &HeroQuest) -> Value {
    let Some(long) = &game.long else { return Value::Null };
    let one = |one: &Contestant| {
        json!({
            "name": one.name, "side": one.team, "rating": one.is_rated(game, long.style).then_some(one.rating),
            "ap": long.advantage(game, one), "out": long.is_out(one.id), "away": one.away,
        })
    };
    let pair = |pair: &Pair| json!({ "between": pair.sides.map(|id| long.name(id)), "score": [pair.against[1], pair.against[0]], "live": long.is_live(pair) });
    json!({
        "style": long.style, "prize": long.goal, "climax": long.climax, "round": long.round, "result": degree_name(long.result()),
        "contestants": long.contestants.iter().map(one).collect::<Vec<_>>(), "pairings": long.pairs.iter().map(pair).collect::<Vec<_>>(),
        "score": (long.style == Style::Group).then_some(long.tally.score),
    })
}
