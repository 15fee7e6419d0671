//! A questor's dice: the one calculation behind the sheet, the preview and the roll.

use super::aptitude::Aptitude;
use super::fields::{DiceArgs, Thrown};
use super::odds::{self, Against, Handful};
use super::questor::Questor;
use super::{Trials, Turn, party};
use crate::engine::arg::{Arg, Faces};
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, RefusalKind, Ruled};
use crate::engine::text::{count, listed, percent};
use crate::engine::turn::DiceRequest;
use crate::engine::view::{Row, Tone};
use crate::engine::{entry, limits};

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

/// One named amount in the working of a roll, such as 2 for "skill".
#[derive(Clone, Debug)]
pub struct Term {
    pub amount: i32,
    pub name: String,
}

impl Term {
    pub fn new(amount: i32, name: &str) -> Self {
        Self { amount, name: name.to_owned() }
    }
}

/// One person's part in a roll.
#[derive(Clone, Debug, Default)]
pub struct Hand {
    pub who: Id,
    pub name: String,
    /// Named amounts that add up to the dice.
    pub dice_terms: Vec<Term>,
    pub complexity: i32,
    /// Named amounts taken from the complexity to give the target.
    pub target_terms: Vec<Term>,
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

    /// A hand that comes from no aptitude, such as a foe's, or one rolled for virtue or wisdom.
    pub fn bare(name: &str, dice: i32, target: i32) -> Self {
        Self { name: name.to_owned(), complexity: target, ..Self::default() }.add(dice, "talent")
    }

    pub fn add(mut self, dice: i32, name: &str) -> Self {
        self.dice_terms.extend((dice != 0).then(|| Term::new(dice, name)));
        self
    }

    pub fn ease(mut self, amount: i32, name: &str) -> Self {
        self.target_terms.extend((amount != 0).then(|| Term::new(amount, name)));
        self
    }

    /// The number of dice is raised to 0 only once, after all its terms are summed.
    pub fn handful(&self) -> Handful {
        let sum = |terms: &[Term]| terms.iter().map(|term| term.amount).sum::<i32>();
        Handful { dice: sum(&self.dice_terms).max(0), target: self.complexity - sum(&self.target_terms) }
    }

    /// The faces that succeed, such as "5+".
    pub fn faces(&self) -> String {
        match self.handful().target {
            ..=0 => "any face".to_owned(),
            9 => "10".to_owned(),
            10.. => "no face".to_owned(),
            target => format!("{}+", target + 1),
        }
    }

    /// The hand in a few words, such as "3 dice at 5+".
    pub fn brief(&self) -> String {
        format!("{} at {}", count(self.handful().dice, "die", "dice"), self.faces())
    }

    /// The sums that give the number of dice and the target, in that order.
    pub fn working(&self) -> [String; 2] {
        let term = |Term { amount, name }: &Term| {
            format!("{} {} {name}", if *amount < 0 { "−" } else { "+" }, amount.abs())
        };
        let dice = self.dice_terms.iter().map(term).collect::<Vec<_>>().join(" ");
        let eased: String =
            self.target_terms.iter().map(|Term { amount, name }| format!(" − {amount} {name}")).collect();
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

fn is_barred(game: &Trials, questor: &Questor, aptitude: Aptitude) -> bool {
    Talent::of(game, questor, aptitude, false).effective() == 0
}

/// The questors whose infirmities keep them out of a trial.
pub fn unable(game: &Trials, aptitude: Option<Aptitude>) -> impl Iterator<Item = Id> {
    let is_unable = move |questor: &&Questor| {
        is_crippled(game, questor) || aptitude.is_some_and(|aptitude| is_barred(game, questor, aptitude))
    };
    game.party().filter(is_unable).map(|questor| questor.id)
}

/// Infirmities chapter: the crippled take no actions, and an aptitude at 0 cannot be used. The absent do not roll
/// either.
pub fn require_able(turn: &mut Turn, who: Id, aptitude: Option<Aptitude>) -> Ruled {
    party::require_present(turn, who)?;
    let questor = turn.game.questor(who)?;
    let name = questor.name.clone();
    if is_crippled(&turn.game, questor) {
        return turn.forbid(true, format!("{name} is crippled, and cannot act until healed."));
    }
    match aptitude.filter(|aptitude| is_barred(&turn.game, questor, *aptitude)) {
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
    /// The successes of each hand, unless the table gave only a total.
    pub scores: Option<Vec<i32>>,
    pub total: i32,
}

pub fn throw(turn: &mut Turn, hands: &[Hand], thrown: &Thrown, side: DiceArgs) -> Ruled<Fallen> {
    within_limit(hands)?;
    if let Some(counts) = &thrown.successes {
        return tally(turn, hands, counts, side);
    }
    let mut typed =
        thrown.dice.clone().map(|pools| share_out(pools, hands, side.faces)).transpose()?.map(Vec::into_iter);
    let (mut pools, mut scores) = (Vec::new(), Vec::new());
    for hand in hands {
        // The program rolls a pool that was left empty among typed ones.
        let given = typed.as_mut().and_then(Iterator::next).filter(|faces| !faces.is_empty());
        let faces = turn.roll(side.faces, wanted(hand), given)?;
        let passing =
            (1..=10).filter(|face| *face > hand.handful().target).fold(0, |bits, face| bits | 1 << face);
        let tally = if faces.is_empty() { "no dice".to_owned() } else { String::new() };
        let pool = entry::Pool { label: label(hands, hand), passing, tally, ..entry::Pool::of(&faces) };
        scores.push(pool.faces.iter().filter(|face| pool.passes(**face)).count() as i32);
        pools.push(pool);
    }
    Ok(Fallen { pools, total: scores.iter().sum(), scores: Some(scores) })
}

fn wanted(hand: &Hand) -> DiceRequest<'_> {
    DiceRequest { roller: &hand.name, dice: hand.handful().dice as usize, sides: 10, secret: false }
}

fn label(hands: &[Hand], hand: &Hand) -> String {
    if hands.len() > 1 { hand.name.clone() } else { String::new() }
}

/// A group's faces may be typed in one run, without slashes.
fn share_out(pools: Faces, hands: &[Hand], arg: Arg<Faces>) -> Ruled<Faces> {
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
    Err(Refusal::new(RefusalKind::Dice, format!("The roll needs faces in this order: {each}.")).at(arg))
}

fn tally(turn: &mut Turn, hands: &[Hand], counts: &[i32], side: DiceArgs) -> Ruled<Fallen> {
    let refuse = |reason: String| Err(Refusal::new(RefusalKind::Dice, reason).at(side.successes));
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
    hands.iter().try_for_each(|hand| turn.counted(side.faces, wanted(hand)))?;
    let scores = (counts.len() == hands.len()).then(|| counts.to_vec());
    Ok(Fallen { pools, scores, total: counts.iter().sum() })
}

/// What the table is asked to roll, such as "Roll 3 dice, need 2 of 6+".
pub fn ask(hands: &[Hand], needed: Option<i32>) -> String {
    match (hands, needed) {
        ([hand], Some(needed)) => {
            format!("Roll {}, need {needed} of {}", count(hand.handful().dice, "die", "dice"), hand.faces())
        }
        ([hand], None) => format!("Roll {}", hand.brief()),
        (_, Some(needed)) => format!("Need {needed} in all"),
        (_, None) => "Roll together".to_owned(),
    }
}

/// What each of a group rolls. For one alone, [`ask`] says it.
pub fn rollers(hands: &[Hand]) -> Vec<String> {
    hands.iter().filter(|_| hands.len() > 1).map(|hand| format!("{}: {}", hand.name, hand.brief())).collect()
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

/// The chance of winning as a bar, with any `further` figures after its own.
pub fn win_meter(chance: f64, further: impl IntoIterator<Item = String>) -> Row {
    let figures = [percent(chance)].into_iter().chain(further).map(|figure| Tone::Strong.span(figure));
    Row::Meter { label: "Win".to_owned(), share: chance, figures: figures.collect() }
}
