//! A questor's dice: the one calculation behind the sheet, the preview and the roll.

use super::aptitude::Aptitude;
use super::fields::Thrown;
use super::odds::{self, Against, Handful};
use super::questor::Questor;
use super::{Trials, Turn};
use crate::engine::entry;
use crate::engine::id::Id;
use crate::engine::limits;
use crate::engine::refusal::{Ground, Refusal, Ruled};
use crate::engine::text::{count, listed, percent};
use crate::engine::turn::Wanted;
use crate::engine::view::{Row, Tone};

/// A talent, and what infirmities and relics do to it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Talent {
    pub rated: i32,
    pub infirmity: i32,
    pub relief: i32,
    pub bolster: i32,
}

impl Talent {
    /// Relics chapter: relief masks levels of infirmity, and any infirmity cancels bolstering.
    pub fn of(game: &Trials, questor: &Questor, aptitude: Aptitude, wielding: bool) -> Self {
        let infirmity = questor.infirmity(aptitude);
        let awake = || game.relics.iter().filter(|relic| relic.holder == Some(questor.id) && !relic.dormant);
        let bolster = awake().filter(|relic| wielding || !relic.wielded).map(|relic| relic.bolster[aptitude]);
        Self {
            rated: questor.rating(aptitude).talent,
            infirmity,
            relief: awake().map(|relic| relic.relief[aptitude]).sum::<i32>().min(infirmity),
            bolster: if infirmity == 0 { bolster.sum() } else { 0 },
        }
    }

    /// At 0 the aptitude is barred, and below 0 the questor is crippled.
    pub fn effective(self) -> i32 {
        self.rated - self.infirmity + self.relief + self.bolster
    }
}

pub fn weakest(game: &Trials, questor: &Questor) -> i32 {
    Aptitude::ALL.into_iter().map(|a| Talent::of(game, questor, a, false).effective()).min().unwrap_or(0)
}

pub fn is_crippled(game: &Trials, questor: &Questor) -> bool {
    weakest(game, questor) < 0
}

/// One person's part in a roll.
#[derive(Clone, Debug, Default)]
pub struct Hand {
    pub who: Id,
    pub name: String,
    /// Named amounts that add up to the dice.
    pub dice_terms: Vec<(i32, String)>,
    pub complexity: i32,
    /// Named amounts taken from the complexity to give the target.
    pub target_terms: Vec<(i32, String)>,
}

impl Hand {
    pub fn of(game: &Trials, questor: &Questor, aptitude: Aptitude, complexity: i32, wielding: bool) -> Self {
        let talent = Talent::of(game, questor, aptitude, wielding);
        let hand = Self { who: questor.id, name: questor.name.clone(), complexity, ..Self::default() };
        hand.add(talent.rated, "talent")
            .add(-talent.infirmity, "infirmity")
            .add(talent.relief + talent.bolster, &game.terms().relic)
            .ease(questor.rating(aptitude).skill, "skill")
    }

    /// Dice that no aptitude is behind: a foe's, or a roll for virtue or wisdom.
    pub fn bare(name: &str, dice: i32, target: i32) -> Self {
        Self { name: name.to_owned(), complexity: target, ..Self::default() }.add(dice, "talent")
    }

    pub fn add(mut self, dice: i32, name: &str) -> Self {
        self.dice_terms.extend((dice != 0).then(|| (dice, name.to_owned())));
        self
    }

    pub fn ease(mut self, amount: i32, name: &str) -> Self {
        self.target_terms.extend((amount != 0).then(|| (amount, name.to_owned())));
        self
    }

    /// The floor at 0 applies once, after summing.
    pub fn handful(&self) -> Handful {
        let sum = |terms: &[(i32, String)]| terms.iter().map(|(amount, _)| amount).sum::<i32>();
        Handful { dice: sum(&self.dice_terms).max(0), target: self.complexity - sum(&self.target_terms) }
    }

    /// "5+", the lowest face that succeeds.
    pub fn faces(&self) -> String {
        match self.handful().target {
            ..=0 => "any face".to_owned(),
            9 => "10".to_owned(),
            10.. => "no face".to_owned(),
            target => format!("{}+", target + 1),
        }
    }

    /// "3 dice at 5+".
    pub fn brief(&self) -> String {
        format!("{} at {}", count(self.handful().dice, "die", "dice"), self.faces())
    }

    pub fn working(&self) -> [String; 2] {
        let term =
            |(n, name): &(i32, String)| format!("{} {} {name}", if *n < 0 { "−" } else { "+" }, n.abs());
        let dice = self.dice_terms.iter().map(term).collect::<Vec<_>>().join(" ");
        let eased: String = self.target_terms.iter().map(|(n, name)| format!(" − {n} {name}")).collect();
        let Handful { dice: total, target } = self.handful();
        [
            format!("{} = {total}", dice.trim_start_matches("+ ")),
            match eased.is_empty() {
                true => target.to_string(),
                false => format!("{}{eased} = {}", self.complexity, target.to_string().replace('-', "−")),
            },
        ]
    }
}

/// Infirmities chapter: the crippled take no actions, and an aptitude at 0 cannot be used.
pub fn require_able(turn: &mut Turn, who: Id, aptitude: Option<Aptitude>) -> Ruled {
    let questor = turn.game.questor(who)?;
    let name = questor.name.clone();
    if is_crippled(&turn.game, questor) {
        return turn.forbid(true, format!("{name} is crippled, and cannot act until healed."));
    }
    match aptitude.filter(|aptitude| Talent::of(&turn.game, questor, *aptitude, false).effective() == 0) {
        Some(barred) => {
            let barred = turn.game.terms().aptitude(barred).to_owned();
            turn.forbid(
                true,
                format!("{name}'s {barred} is barred by infirmity. Heal it or use another aptitude."),
            )
        }
        None => Ok(()),
    }
}

pub fn within_limit(hands: &[Hand]) -> Ruled {
    match hands.iter().map(|hand| i64::from(hand.handful().dice)).sum::<i64>() {
        dice if dice > limits::POOL.into() => {
            Err(Refusal::input(format!("That is a pool of {dice} dice; the limit is {}.", limits::POOL)))
        }
        _ => Ok(()),
    }
}

/// One side's dice as they fell.
pub struct Fallen {
    pub pools: Vec<entry::Pool>,
    /// For each hand, unless the table gave only a total.
    pub scores: Option<Vec<i32>>,
    pub total: i32,
}

/// The fields that hold one side's faces and its count.
pub type Keys = (&'static str, &'static str);
pub const OWN: Keys = ("dice", "successes");

pub fn throw(turn: &mut Turn, hands: &[Hand], thrown: &Thrown, keys: Keys) -> Ruled<Fallen> {
    within_limit(hands)?;
    if let Some(counts) = &thrown.successes {
        return tally(turn, hands, counts, keys);
    }
    let mut typed =
        thrown.dice.clone().map(|pools| share_out(pools, hands, keys.0)).transpose()?.map(Vec::into_iter);
    let (mut pools, mut scores) = (Vec::new(), Vec::new());
    for hand in hands {
        let faces = turn.roll(keys.0, wanted(hand), typed.as_mut().and_then(Iterator::next))?;
        let passing =
            (1..=10).filter(|face| *face > hand.handful().target).fold(0, |bits, face| bits | 1 << face);
        let tally = if faces.is_empty() { "no dice".to_owned() } else { String::new() };
        let pool = entry::Pool { label: label(hands, hand), faces, passing, tally };
        scores.push(pool.faces.iter().filter(|face| pool.passes(**face)).count() as i32);
        pools.push(pool);
    }
    Ok(Fallen { pools, total: scores.iter().sum(), scores: Some(scores) })
}

fn wanted(hand: &Hand) -> Wanted<'_> {
    Wanted { roller: &hand.name, dice: hand.handful().dice as usize, sides: 10, secret: false }
}

fn label(hands: &[Hand], hand: &Hand) -> String {
    if hands.len() > 1 { hand.name.clone() } else { String::new() }
}

/// A group's faces may be typed in one run, without slashes.
fn share_out(pools: Vec<Vec<u8>>, hands: &[Hand], key: &'static str) -> Ruled<Vec<Vec<u8>>> {
    let sizes = || hands.iter().map(|hand| hand.handful().dice as usize);
    if pools.len() == hands.len() {
        return Ok(pools);
    }
    if let [run] = &pools[..]
        && run.len() == sizes().sum::<usize>()
    {
        let mut faces = run.iter().copied();
        return Ok(sizes().map(|size| faces.by_ref().take(size).collect()).collect());
    }
    let each = listed(hands.iter().map(|hand| format!("{} for {}", hand.handful().dice, hand.name)), "and");
    Err(Refusal::new(Ground::Dice, format!("The roll needs faces in this order: {each}.")).at(key))
}

fn tally(turn: &mut Turn, hands: &[Hand], counts: &[i32], keys: Keys) -> Ruled<Fallen> {
    let refuse = |reason: String| Err(Refusal::new(Ground::Dice, reason).at(keys.1));
    let groups: Vec<&[Hand]> = match counts.len() {
        1 => vec![hands],
        n if n == hands.len() => hands.chunks(1).collect(),
        _ if hands.len() == 1 => return refuse("Give one count of successes.".to_owned()),
        _ => return refuse(format!("Give one count of successes, or one each for all {}.", hands.len())),
    };
    let mut pools = Vec::new();
    for (group, given) in groups.into_iter().zip(counts) {
        let dice =
            |below: i32| group.iter().map(Hand::handful).filter(|h| h.target < below).map(|h| h.dice).sum();
        let (fewest, most, all): (i32, i32, i32) = (dice(1), dice(10), dice(i32::MAX));
        if !(fewest..=most).contains(given) {
            let rolls =
                listed(group.iter().map(|hand| format!("{} rolls {}", hand.name, hand.brief())), "and");
            return refuse(format!("{rolls}, which cannot give {}.", count(*given, "success", "successes")));
        }
        let label = if group.len() == 1 { label(hands, &group[0]) } else { String::new() };
        pools.push(entry::Pool { label, tally: format!("{given} of {all}"), ..entry::Pool::default() });
    }
    hands.iter().try_for_each(|hand| turn.counted(keys.0, wanted(hand)))?;
    let scores = (counts.len() == hands.len()).then(|| counts.to_vec());
    Ok(Fallen { pools, scores, total: counts.iter().sum() })
}

/// "Roll 3 dice, need 2 of 6+".
pub fn ask(hands: &[Hand], needed: Option<i32>) -> String {
    match (hands, needed) {
        ([hand], Some(needed)) => {
            format!("Roll {}, need {needed} of {}", count(hand.handful().dice, "die", "dice"), hand.faces())
        }
        ([hand], None) => format!("Roll {}", hand.brief()),
        _ => {
            let each: Vec<String> =
                hands.iter().map(|hand| format!("{} {}", hand.name, hand.brief())).collect();
            each.join(", ") + &needed.map(|needed| format!("; need {needed} in all")).unwrap_or_default()
        }
    }
}

pub fn working(hands: &[Hand]) -> Vec<Row> {
    let rows = |hand: &Hand| match hand.working() {
        [dice, target] if hands.len() == 1 => {
            vec![Tone::Plain.item("Pool", dice), Tone::Plain.item("Beat", target)]
        }
        [dice, target] => vec![Tone::Plain.item(&hand.name, format!("{dice}; beat {target}"))],
    };
    hands.iter().flat_map(rows).collect()
}

pub fn chances(hands: &[Hand], against: Against) -> odds::Odds {
    odds::odds(&hands.iter().map(Hand::handful).collect::<Vec<_>>(), against)
}

pub fn meter(label: &str, chance: f64, after: &str) -> Row {
    Row::Meter(label.to_owned(), chance, Tone::Strong.span(format!("{}{after}", percent(chance))))
}
