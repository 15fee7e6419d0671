//! What a roll's form shows: each side's working, the odds and what is at stake.

use super::attempt::{Attempt, Purpose};
use super::dice::{Chances, Side};
use super::stance::{Stance, spoken};
use super::{HeroQuest, tiers};
use crate::engine::text::{capital, clip, count, percent};
use crate::engine::view::{Align, Preview, Row, Span, Tone};

/// A table with a column for each degree.
pub fn by_degrees(corner: &str, rows: impl IntoIterator<Item = (String, [String; 4])>) -> Row {
    let heads = [(corner, Align::Left)]
        .into_iter()
        .chain(["marg.", "minor", "major", "compl."].map(|head| (head, Align::Right)));
    let row = |(name, cells): (String, [String; 4])| -> Vec<Span> {
        [Tone::Dim.span(name)].into_iter().chain(cells.map(|cell| Tone::Plain.span(cell))).collect()
    };
    Row::Table(
        heads.map(|(head, align)| (head.to_owned(), align)).collect(),
        rows.into_iter().map(row).collect(),
    )
}

/// A side's name, short enough to head a row of a table at any size.
pub fn short(side: &Side) -> String {
    clip(&capital(side.name.trim_start_matches("The ")), 10)
}

fn ask(sides: [&Stance; 2]) -> String {
    let [own, theirs] = sides.map(|stance| match stance.unknown {
        true => "the Narrator's die".to_owned(),
        false => format!("{} or less", tiers::rest(stance.side.target)),
    });
    let bumps = match tiers::masteries(sides[0].side.target) - tiers::masteries(sides[1].side.target) {
        lead if lead == 0 || sides.iter().any(|stance| stance.unknown) => String::new(),
        lead => format!(
            "; {} for {}",
            count(lead.abs(), "bump", "bumps"),
            spoken(&sides[usize::from(lead < 0)].side.name)
        ),
    };
    format!("Roll d20s: {own}, against {theirs}{bumps}")
}

impl Attempt {
    pub fn preview(self, game: &HeroQuest) -> Preview {
        let working = self.stances().filter(|stance| !stance.side.name.is_empty()).flat_map(Stance::rows);
        let preview = Preview::of(self.stakes.iter().cloned().chain(working).collect());
        match &self.foes[..] {
            _ if matches!(self.purpose, Purpose::Automatic(_)) => preview,
            [foe] if foe.unknown || self.own.unknown => Preview { ask: ask([&self.own, foe]), ..preview },
            [foe] => {
                let sides = [self.own.side.clone(), foe.side.clone()];
                let chances = Chances::of(&sides, game.options.high_die);
                let row = |(side, sign): (&Side, i32)| {
                    (short(side), [1, 2, 3, 4].map(|degree| percent(chances.sum([degree * sign]))))
                };
                let tables = vec![by_degrees("Winner", sides.iter().zip([1, -1]).map(row))];
                Preview { ask: ask([&self.own, foe]), odds: self.odds(&chances), tables, ..preview }
            }
            _ => Preview { ask: "Roll a d20 for each, the attacker's first".to_owned(), ..preview },
        }
    }

    fn odds(&self, chances: &Chances) -> Vec<Row> {
        let label = match self.purpose {
            Purpose::Long(_) => format!("Win for {}", short(&self.own.side)),
            _ => "Win".to_owned(),
        };
        let figures = [percent(chances.win()), format!("tie {}", percent(chances.sum([0])))];
        let winning = Row::Meter {
            label,
            share: chances.win(),
            figures: figures.map(|text| Tone::Strong.span(text)).into(),
        };
        let race = self.race.and_then(|needed| chances.race(needed));
        let race = race.map(|chance| Row::meter("Pairing", chance, Tone::Strong.span(percent(chance))));
        [winning].into_iter().chain(race).collect()
    }
}
