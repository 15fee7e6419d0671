//! `odds`: chances that need no campaign.

use clap::{Subcommand, value_parser};
use serde_json::json;

use super::report::print_json;
use super::{Done, print};
use crate::engine::limits::{PARTY, POOL, RATING};
use crate::engine::refusal::Refusal;
use crate::engine::text::precise_percent;
use crate::games::heroquest::dice::{Chances, Side, degree_name};
use crate::games::heroquest::tiers;
use crate::games::trials::odds::{Against, Handful, odds};
use crate::games::trials::planner::{self, Lead};

/// Dice and skill.
type Rating = (i32, i32);

fn rating(word: &str) -> Result<Rating, String> {
    let number = |word: &str, most: i32| word.trim().parse().ok().filter(|n| (0..=most).contains(n));
    let both = word.split_once('/').and_then(|(dice, skill)| number(dice, POOL).zip(number(skill, RATING)));
    both.ok_or_else(|| format!("give dice (0 to {POOL}) and skill (0 to {RATING}), as in 5/2"))
}

fn aptitudes(word: &str) -> Result<[Rating; 4], String> {
    let all: Vec<Rating> = word.split(',').map(rating).collect::<Result<_, _>>()?;
    all.try_into().map_err(|all: Vec<Rating>| format!("give four aptitudes, not {}", all.len()))
}

fn score(word: &str) -> Result<(i32, i32), String> {
    let points = |word: &str| word.trim().parse().ok().filter(|n| (0..5).contains(n));
    word.split_once(['/', '-'])
        .and_then(|(own, theirs)| points(own).zip(points(theirs)))
        .ok_or("give two scores from 0 to 4, as in 3/1".to_owned())
}

fn from(least: i64) -> clap::builder::RangedI64ValueParser<i32> {
    value_parser!(i32).range(least..=RATING.into())
}

#[derive(Subcommand)]
pub enum Question {
    /// Trials of the Grail: the chances of winning, tying and injury
    Trial {
        /// A questor's dice and skill. Repeat it for a group
        #[arg(long, required = true, value_name = "DICE/SKILL", value_parser = rating)]
        pool: Vec<Rating>,
        /// A die succeeds above this, less skill
        #[arg(long, value_parser = from(0))]
        complexity: i32,
        /// The successes needed
        #[arg(long, required_unless_present = "foe", conflicts_with = "foe", value_parser = from(0))]
        difficulty: Option<i32>,
        /// The opponent's dice and skill
        #[arg(long, value_name = "DICE/SKILL", value_parser = rating)]
        foe: Option<Rating>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// HeroQuest: the chance of each degree of a simple contest
    Contest {
        /// The hero's target number: 27, 7W and 7M are the same
        #[arg(long, value_parser = tiers::read)]
        rating: i32,
        /// The opposing target number
        #[arg(long, value_parser = tiers::read)]
        resistance: i32,
        /// Between equal results, the high die wins
        #[arg(long)]
        high_die: bool,
        /// Also the chance of winning a scored contest from this score, the hero's points first
        #[arg(long, value_name = "N/N", value_parser = score)]
        score: Option<(i32, i32)>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Trials of the Grail: the best way through the final trials
    Grail {
        /// The master difficulty
        #[arg(long, value_parser = from(1))]
        master: i32,
        /// The supporters' wisdom, all together
        #[arg(long, value_parser = from(0))]
        support_wisdom: i32,
        /// The lead's wisdom
        #[arg(long, value_parser = from(0))]
        lead_wisdom: i32,
        /// The lead's four talents and skills
        #[arg(long, value_name = "T/S,T/S,T/S,T/S", value_parser = aptitudes)]
        aptitudes: [Rating; 4],
        /// A die succeeds above this, less skill
        #[arg(long, value_parser = from(0))]
        complexity: i32,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

pub fn answer(question: Question) -> Done {
    let handful = |complexity: i32| move |(dice, skill): Rating| Handful { dice, target: complexity - skill };
    let percent = |chance: f64| precise_percent(chance, 3);
    match question {
        Question::Trial { pool, complexity, difficulty, foe, json } => {
            if pool.len() > PARTY {
                return Err(
                    Refusal::input(format!("That is {} pools; the limit is {PARTY}.", pool.len())).into()
                );
            }
            let pools: Vec<Handful> = pool.into_iter().map(handful(complexity)).collect();
            let against = foe
                .map(handful(complexity))
                .map_or(Against::Difficulty(difficulty.unwrap_or(0)), Against::Foe);
            let odds = odds(&pools, against);
            if json {
                return print_json(&json!({"win": odds.win, "tie": odds.tie, "injury": odds.injury}));
            }
            print(&format!(
                "win {}  tie {}  injury {}",
                percent(odds.win),
                percent(odds.tie),
                percent(odds.injury)
            ))
        }
        Question::Contest { rating, resistance, high_die, score, json } => {
            let chances = Chances::of(&[rating, resistance].map(|target| Side::bare("", target)), high_die);
            let degrees = (-4..=4)
                .rev()
                .filter(|degree| *degree != 0)
                .map(|degree| (degree_name(degree), chances.sum([degree])));
            let scored = score.and_then(|(own, theirs)| chances.race([5 - own, 5 - theirs]));
            if json {
                let degrees: serde_json::Map<_, _> =
                    degrees.map(|(name, chance)| (name.replace(' ', "_"), json!(chance))).collect();
                return print_json(
                    &json!({"win": chances.win(), "tie": chances.sum([0]), "degrees": degrees, "scored": scored}),
                );
            }
            print(&format!("win {}  tie {}", percent(chances.win()), percent(chances.sum([0]))))?;
            degrees
                .chain(scored.map(|chance| ("the scored contest".to_owned(), chance)))
                .try_for_each(|(name, chance)| print(&format!("{name:<18} {:>8}", percent(chance))))
        }
        Question::Grail { master, support_wisdom, lead_wisdom, aptitudes, complexity, json } => {
            let lead = Lead { aptitudes: aptitudes.map(handful(complexity)), wisdom: lead_wisdom, used: 0 };
            let plan = planner::best(&lead, master, support_wisdom).map_err(Refusal::input)?;
            let mut difficulties = plan.difficulties();
            difficulties.sort_unstable();
            if json {
                return print_json(&json!({"win": plan.win, "difficulties": difficulties}));
            }
            print(&format!("win {}", percent(plan.win)))?;
            plan.trials.iter().try_for_each(|trial| {
                let (dice, skill) = aptitudes[trial.aptitude];
                print(&format!(
                    "difficulty {:>2}  aptitude {} ({dice}/{skill})  wisdom dice {:>2}  passes {}",
                    trial.difficulty,
                    trial.aptitude + 1,
                    trial.wisdom,
                    percent(trial.chance)
                ))
            })
        }
    }
}
