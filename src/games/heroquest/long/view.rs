//! The scoreboard of a long contest, and what it calls for next.

use serde_json::{Value, json};

use super::{Contestant, Long, Role, Style, ending, extended, joining, scored, support};
use crate::engine::call::Call;
use crate::engine::text::listed;
use crate::engine::view::{Align, Due, Panel, Row, Span, Stage, Tone};
use crate::games::heroquest::dice::degree_name;
use crate::games::heroquest::fields::{TARGET, WHO};
use crate::games::heroquest::{HeroQuest, simple, tiers};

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
            () if self.is_out(one.id) => Tone::Bad.span(format!("✗ {}", one.name)),
            () if one.away => Tone::Dim.span(format!("({})", one.name)),
            () => Tone::Strong.span(&one.name),
        }
    }

    /// A foe's points are the Narrator's to know until they change.
    fn advantage(&self, one: &Contestant) -> Option<i32> {
        (self.style == Style::Extended && (one.hero.is_some() || one.ledger.known)).then(|| one.ap())
    }

    fn scored_rows(&self, game: &HeroQuest) -> Vec<Row> {
        let mut rows = Vec::new();
        // The pairings still under way come first, so that a long list never hides them.
        let mut pairs: Vec<_> = self.pairs.iter().enumerate().collect();
        pairs.sort_by_key(|(place, pair)| {
            (
                !self.is_live(pair),
                scored::next(self).is_some_and(|next| *place < next && self.pairs.len() > 4),
            )
        });
        for (place, pair) in pairs {
            let line = |at: usize| {
                let (one, points) = (self.contestant(pair.sides[at]).ok()?, pair.against[1 - at]);
                let tone = if self.is_live(pair) { [Tone::Good, Tone::Bad][at] } else { Tone::Dim };
                let number =
                    Tone::Accent.span(one.sheet(game).map(|number| number.to_string()).unwrap_or_default());
                let score =
                    [tone.span(pips(points, self.limit(pair.sides[1 - at]))), Tone::Strong.span(points)];
                Some(
                    [vec![number, self.named(one), Tone::Dim.span(tiers::write(one.rating))], score.to_vec()]
                        .concat(),
                )
            };
            let mark = if scored::next(self) == Some(place) { "▶" } else { "" };
            let heading = vec![Tone::Accent.span(mark), Tone::Dim.span(format!("pairing {}", place + 1))];
            rows.extend((self.pairs.len() > 1).then_some(heading));
            rows.extend([0, 1].into_iter().filter_map(line));
        }
        let heads = [Align::Left, Align::Left, Align::Right, Align::Left, Align::Right];
        let unpaired =
            self.contestants.iter().filter(|one| self.pairs.iter().all(|pair| pair.place(one.id).is_none()));
        let part = |one: &Contestant| {
            let words = [" is free", " is free", " shields the hero", " supports"][one.role as usize];
            Row::Text(vec![
                self.named(one),
                Tone::Dim.span(if one.lodged > 0 {
                    format!("{words}; {} against", one.lodged)
                } else {
                    words.to_owned()
                }),
            ])
        };
        [Row::Table(heads.map(|align| (String::new(), align)).into(), rows)]
            .into_iter()
            .chain(unpaired.map(part))
            .collect()
    }

    fn extended_rows(&self, game: &HeroQuest) -> Vec<Row> {
        let (most, next) = (
            self.contestants
                .iter()
                .filter_map(|one| Some(self.advantage(one)?.max(one.ledger.start)))
                .max()
                .unwrap_or(1),
            extended::next(game, self).map(|one| one.id),
        );
        let meter = |one: &Contestant| {
            let (ap, tone) = (self.advantage(one), if one.team == 1 { Tone::Good } else { Tone::Bad });
            let mark = if next == Some(one.id) && !self.is_decided() { "▶" } else { "" };
            let figure = tone.span(ap.map_or("?".to_owned(), |ap| ap.to_string()));
            Row::meter(
                format!("{mark}{}", self.named(one).text),
                f64::from(ap.unwrap_or(0)) / f64::from(most.max(1)),
                figure,
            )
        };
        self.contestants.iter().map(meter).collect()
    }
}

/// The hero points of every hero, and of each foe who has any.
fn hero_points(game: &HeroQuest, long: &Long) -> Row {
    let heroes = game.party().map(|hero| (&hero.name, hero.hp));
    let foes = long.contestants.iter().filter(|one| one.hp > 0).map(|one| (&one.name, one.hp));
    let item = |(place, (name, hp))| {
        let heading = if place == 0 { "Hero points: " } else { "" };
        Tone::Dim.span(format!("{heading}{name} {hp}"))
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
    rows.extend(board.into_iter().chain([Row::Gap, hero_points(game, long)]));
    Some(Stage { panel: Panel { title, rows }, ..Stage::default() })
}

pub fn dues(game: &HeroQuest) -> Vec<Due> {
    let Some(long) = &game.long else { return Vec::new() };
    let end =
        || Due::new(format!("End the contest: a {}", degree_name(long.result())), Call::to(ending::END));
    let mut dues = match long.style {
        Style::Group => {
            let roll =
                |id| Due::new(format!("{} rolls", game.name(id)), Call::to(simple::CONTEST).with(WHO, id));
            return vec![long.tally.waiting.first().copied().map_or_else(end, roll)];
        }
        _ if long.is_decided() => vec![end()],
        Style::Scored => {
            let next = scored::next(long).map(|place| {
                Due::new(format!("Next: {}", long.title(&long.pairs[place])), Call::to(scored::EXCHANGE))
            });
            let free = long.standing().filter(|one| long.engagements(one.id).next().is_none());
            next.into_iter()
                .chain(free.map(|one| {
                    Due::new(
                        format!("{} is free to engage", one.name),
                        Call::to(joining::ENGAGE).with(WHO, one.id),
                    )
                }))
                .collect()
        }
        Style::Extended => Vec::from_iter(
            extended::next(game, long)
                .map(|one| Due::new(format!("{} bids", one.name), Call::to(extended::BID))),
        ),
    };
    let fresh = |one: &&Contestant| {
        game.last.as_ref().is_some_and(|last| last.sides.iter().any(|side| side.contestant == Some(one.id)))
    };
    for one in long.contestants.iter().filter(|one| long.is_out(one.id) && one.role == Role::Main) {
        let winner = game
            .last
            .iter()
            .flat_map(|last| &last.sides)
            .filter_map(|side| side.contestant)
            .find(|id| !long.is_out(*id));
        let shot = winner.filter(|_| fresh(&one) && !one.parted).map(|winner| match long.style {
            Style::Scored => Call::to(scored::PARTING).with(WHO, winner).with(TARGET, one.id),
            Style::Extended | Style::Group => {
                Call::to(extended::BID).with(WHO, winner).with(extended::TARGETS, vec![one.id])
            }
        });
        dues.extend(shot.map(|call| Due::new(format!("A parting shot at {}?", one.name), call)));
        let may_rally = long.style == Style::Extended
            && long.contestants.len() > 2
            && !one.ledger.rallied
            && one.hero.is_some();
        dues.extend(may_rally.then(|| {
            Due::new(format!("A final action for {}?", one.name), Call::to(support::FINAL).with(WHO, one.id))
        }));
        let shield = long
            .contestants
            .iter()
            .find(|other| other.role == Role::Secondary && other.hero == one.hero && !long.is_out(other.id));
        dues.extend(shield.map(|shield| {
            Due::new(
                format!("{} could take the points", shield.name),
                Call::to(scored::SHIFT).with(scored::FOLLOWER, shield.id),
            )
        }));
    }
    dues
}

pub fn json(game: &HeroQuest) -> Value {
    let Some(long) = &game.long else { return Value::Null };
    let one = |one: &Contestant| json!({ "name": one.name, "side": one.team, "rating": one.rating, "ap": long.advantage(one), "out": long.is_out(one.id), "away": one.away });
    let pair = |pair: &super::Pair| json!({ "between": pair.sides.map(|id| long.name(id)), "score": [pair.against[1], pair.against[0]], "live": long.is_live(pair) });
    json!({
        "style": long.style, "prize": long.goal, "climax": long.climax, "round": long.round, "result": degree_name(long.result()),
        "contestants": long.contestants.iter().map(one).collect::<Vec<_>>(), "pairings": long.pairs.iter().map(pair).collect::<Vec<_>>(),
        "score": (long.style == Style::Group).then_some(long.tally.score),
    })
}
