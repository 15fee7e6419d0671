//! Trials: single, group, led and opposed (the rulebook's chapter on trials).

use serde::{Deserialize, Serialize};

use super::aptitude::Aptitude;
use super::fields::{
    self, AID, APTITUDE, CARRY, COMPLEXITY, DEED, DEED_TARGET, DIFFICULTY, FOE, FOE_COMPLEXITY, FOE_DICE,
    FOE_SKILL, FOE_TALENT, GROUP, JUDGMENT, LEADER, NARRATOR, NP, OWN_DICE, SPARE, STRENGTH, Thrown,
    WEAKNESS, WIELD, WOUND,
};
use super::odds::Against;
use super::pool::{self, Hand, Term};
use super::questor::Questor;
use super::{Commands, State, Trials, Turn, grail, party, payment, trial_form, verdict};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::command::Command;
use crate::engine::id::Id;
use crate::engine::names;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::shell::prepared::GOAL;
use crate::engine::spec::Spec;
use crate::engine::text::{count, listed};

pub const TRIAL: Spec = Spec::new("trial", "Trial", "Rolls a trial: alone, as a group, led or opposed.")
    .also("roll check test fight attack combat contest")
    .topic("trials")
    .twist(fields::JUDGMENT)
    .hint('t', "trial");

pub fn commands() -> Commands {
    vec![Command::new(TRIAL, trial_form::fields, roll).preview(trial_form::preview).offered(fields::anyone)]
}

/// Aid that was bought earlier in the scene, and may be used again without paying.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CarriedAid {
    pub who: Id,
    pub aid: i32,
    pub trials: i32,
    /// The entry of the last trial that it helped.
    pub entry: u32,
    pub scene: i32,
}

/// A trial as its form describes it.
#[derive(Clone, Debug)]
pub struct Trial {
    pub who: Vec<Id>,
    pub aptitude: Aptitude,
    pub goal: String,
    pub difficulty: i32,
    pub complexity: i32,
    pub strength: Vec<i32>,
    pub weakness: Vec<i32>,
    pub np: i32,
    pub aid: Vec<i32>,
    pub carry: bool,
    pub judgment: bool,
    pub wield: bool,
    pub leader: Option<Id>,
    pub foe: Option<String>,
    pub foe_talent: Option<i32>,
    pub foe_skill: i32,
    pub foe_complexity: Option<i32>,
    pub foe_thrown: Thrown,
    pub wound: Option<Aptitude>,
    pub spare: Vec<Id>,
    pub narrator: Option<Id>,
    pub deed: Option<i32>,
    pub deed_target: i32,
    pub thrown: Thrown,
}

/// The questor that a foe's name means, if it is the whole of a name or one word of it.
pub fn rival<'a>(game: &'a Trials, foe: &str) -> Option<&'a Questor> {
    names::called_in_part(foe, game.party(), |questor| &questor.name)
}

/// In a group, a list gives one value for each questor in the order named.
pub fn nth(values: &[i32], place: usize) -> i32 {
    values.get(place).copied().unwrap_or(0)
}

impl Trial {
    pub fn of(args: &Args) -> Self {
        Self {
            who: args.list(GROUP),
            aptitude: args.get(APTITUDE).unwrap_or_default(),
            goal: args.text(GOAL),
            difficulty: args.get(DIFFICULTY).unwrap_or(0),
            complexity: args.get(COMPLEXITY).unwrap_or(0),
            strength: args.list(STRENGTH),
            weakness: args.list(WEAKNESS),
            np: args.get(NP).unwrap_or(0),
            aid: args.list(AID),
            carry: args.flag(CARRY),
            judgment: args.flag(JUDGMENT),
            wield: args.flag(WIELD),
            leader: args.get(LEADER),
            foe: args.get(FOE),
            foe_talent: args.get(FOE_TALENT),
            foe_skill: args.get(FOE_SKILL).unwrap_or(0),
            foe_complexity: args.get(FOE_COMPLEXITY),
            foe_thrown: Thrown::of(args, FOE_DICE),
            wound: args.get(WOUND),
            spare: args.list(SPARE),
            narrator: args.get(NARRATOR),
            deed: args.get(DEED),
            deed_target: args.get(DEED_TARGET).unwrap_or(0),
            thrown: Thrown::of(args, OWN_DICE),
        }
    }

    pub fn carried(&self, game: &Trials, who: Id) -> i32 {
        game.carried.iter().find(|aid| self.carry && aid.who == who).map_or(0, |aid| aid.aid)
    }

    pub fn hands(&self, state: &State) -> Ruled<Vec<Hand>> {
        let game = &state.game;
        let leader = self.leader.map(|id| game.questor(id)).transpose()?;
        let hand = |(place, id): (usize, &Id)| {
            let questor = game.questor(*id)?;
            let mut hand = Hand::of(game, questor, self.aptitude, self.complexity, self.wield);
            // A led member uses the better of the two skills.
            let led = leader.map_or(0, |leader| leader.rating(self.aptitude).skill);
            if led > questor.rating(self.aptitude).skill {
                hand.target_terms = vec![Term::new(led, "leader's skill")];
            }
            Ok(hand
                .add(nth(&self.strength, place), "strength")
                .add(if self.is_judgment(state) { questor.wisdom } else { 0 }, &game.terms().wisdom)
                .add(-nth(&self.weakness, place), "weakness")
                .ease(nth(&self.aid, place) + self.carried(game, *id), "aid"))
        };
        self.who.iter().enumerate().map(hand).collect()
    }

    pub fn is_judgment(&self, state: &State) -> bool {
        self.judgment || state.secrets.notebook.twist
    }

    pub fn foe_hand(&self, game: &Trials) -> Option<Hand> {
        let typed = self.foe.as_deref().or(self.foe_talent.map(|_| "the foe"))?;
        let rival = rival(game, typed);
        let name = rival.map_or(typed, |rival| &rival.name);
        let hand = Hand::bare(name, self.foe_talent?, self.foe_complexity.unwrap_or(self.complexity));
        Some(Hand {
            who: rival.map(|rival| rival.id).unwrap_or_default(),
            ..hand.ease(self.foe_skill, "skill")
        })
    }

    pub fn against(&self, game: &Trials) -> Against {
        self.foe_hand(game).map_or(Against::Difficulty(self.difficulty), |foe| Against::Foe(foe.handful()))
    }

    /// In an opposed trial, one pool more than the party needs is the foe's. The party's own faces may be a pool for
    /// each member, or one run.
    fn pass_last_pool_to_foe(&mut self, hands: &[Hand]) -> Ruled {
        let Some(pools) = &mut self.thrown.dice else { return Ok(()) };
        let sizes: Vec<usize> = hands.iter().map(|hand| hand.handful().dice as usize).collect();
        let follows_a_run = matches!(&pools[..], [run, _] if run.len() > sizes[0] && run.len() == sizes.iter().sum::<usize>());
        if pools.len() != hands.len() + 1 && !follows_a_run {
            return Ok(());
        }
        if let Some(last) = pools.pop().filter(|last| !last.is_empty()) {
            if self.foe_thrown.is_given() {
                let reason =
                    "The last pool is the foe's, whose roll is also given by itself. Keep one of them.";
                return Err(Refusal::input(reason).at(OWN_DICE.faces));
            }
            self.foe_thrown.dice = Some(vec![last]);
        }
        Ok(())
    }

    fn require_members<T>(&self, arg: Arg<T>, named: &[Id]) -> Ruled {
        if named.iter().all(|id| self.who.contains(id)) {
            return Ok(());
        }
        Err(Refusal::input(format!("{} must name one of those in the trial.", arg.key())).at(arg))
    }

    fn check_names(&self, foe: Option<&Hand>) -> Ruled {
        if self.who.is_empty() {
            return Err(Refusal::input("A trial needs at least one questor.").at(GROUP));
        }
        for (arg, values) in [(STRENGTH, &self.strength), (WEAKNESS, &self.weakness), (AID, &self.aid)] {
            if values.len() > self.who.len() {
                let reason = format!("{} has more values than the trial has questors.", arg.key());
                return Err(Refusal::input(reason).at(arg));
            }
        }
        self.require_members(LEADER, self.leader.as_slice())?;
        self.require_members(NARRATOR, self.narrator.as_slice())?;
        self.require_members(SPARE, &self.spare)?;
        match foe {
            Some(foe) if self.who.contains(&foe.who) => {
                Err(Refusal::input(format!("{} cannot be on both sides.", foe.name)).at(FOE))
            }
            None if self.foe_thrown.is_given() => {
                Err(Refusal::input("The foe's dice need a foe, with foe-talent and foe-skill.").at(FOE))
            }
            _ => Ok(()),
        }
    }
}

/// Each strength that the GM accepts adds one die or two.
pub fn most_strength(game: &Trials, questor: &Questor) -> i32 {
    2 * game.house.strengths(questor.made_as).max(questor.strengths.len()) as i32
}

pub fn check_strength(turn: &mut Turn, who: Id, dice: i32) -> Ruled {
    let questor = turn.game.questor(who)?;
    let most = most_strength(&turn.game, questor);
    let reason = format!("A strength adds 1 or 2 dice, so {} gains at most {most}.", questor.name);
    turn.forbid(dice > most, reason)
}

pub fn tell_strength(turn: &mut Turn, who: Id, dice: i32) {
    if dice > 0 {
        turn.tell(format!("{} draws on a strength, for {}", turn.game.name(who), count(dice, "die", "dice")));
    }
}

fn roll(turn: &mut Turn, args: &Args) -> Ruled {
    let mut trial = Trial::of(args);
    let foe = trial.foe_hand(&turn.game);
    trial.check_names(foe.as_ref())?;
    for (place, who) in trial.who.iter().enumerate() {
        pool::require_able(turn, *who, Some(trial.aptitude))?;
        check_strength(turn, *who, nth(&trial.strength, place))?;
        let (game, passive) = (&turn.game, turn.game.grail.is_met() && !turn.game.house.active);
        let reason = format!("Before {}, only the {} is tested.", game.terms().grail, game.terms().lead);
        turn.forbid(passive && game.lead().is_some_and(|lead| lead.id != *who), reason)?;
    }
    if let Some(rival) = foe.as_ref().map(|foe| foe.who).filter(|id| *id != Id::NONE) {
        party::require_present(turn, rival)?;
    }
    if trial.weakness.iter().any(|dice| *dice > 0) {
        grail::require_ordinary_play(turn)?;
    }
    if trial.carry && trial.who.iter().all(|who| trial.carried(&turn.game, *who) == 0) {
        return Err(Refusal::input("No aid was bought in this scene, so none carries over.").at(CARRY));
    }
    let (hands, judgment) = (trial.hands(turn)?, trial.is_judgment(turn));
    if judgment && !trial.judgment && trial.thrown.is_given() {
        let reason = format!("This is a judgment, so {} dice join the pool.", turn.game.terms().wisdom);
        return Err(Refusal::input(reason).at(OWN_DICE.faces).announcing(JUDGMENT));
    }
    if foe.is_some() {
        trial.pass_last_pool_to_foe(&hands)?;
    }
    turn.secrets.notebook.twist = false;
    turn.tell(headline(&turn.game, &trial, &hands, foe.as_ref(), judgment));
    for (place, who) in trial.who.iter().enumerate() {
        tell_strength(turn, *who, nth(&trial.strength, place));
        take_aid(turn, &trial, *who, nth(&trial.aid, place))?;
        turn.game.questor_mut(*who)?.tried = true;
        if nth(&trial.weakness, place) > 0 {
            turn.game.player_mut(*who)?.np += trial.np;
            let pay = Some(trial.np).filter(|np| *np > 0).map(|np| format!(", for {}", payment::points(np)));
            turn.tell(format!("{} gives in to a weakness{}", turn.game.name(*who), pay.unwrap_or_default()));
        }
    }
    let own = pool::throw(turn, &hands, &trial.thrown, OWN_DICE)?;
    let opposed = foe.map(|hand| {
        let fallen = pool::throw(turn, std::slice::from_ref(&hand), &trial.foe_thrown, FOE_DICE)?;
        Ok(verdict::Opponent { hand, fallen })
    });
    verdict::judge(turn, &Trial { judgment, ..trial }, &hands, own, opposed.transpose()?)
}

fn headline(game: &Trials, trial: &Trial, hands: &[Hand], foe: Option<&Hand>, judgment: bool) -> String {
    let names = listed(hands.iter().map(|hand| &hand.name), "and");
    let led = trial.leader.filter(|_| hands.len() > 1).map(|id| format!(", led by {}", game.name(id)));
    let goal = if trial.goal.is_empty() { String::new() } else { format!(" ({})", trial.goal) };
    let test = match foe {
        Some(foe) => format!(" against {}", foe.name),
        None => format!(", difficulty {}", trial.difficulty),
    };
    let kind = if judgment { "a judgment of " } else { "" };
    let aptitude = game.terms().aptitude(trial.aptitude);
    format!(
        "{names}{}{goal}: {kind}{aptitude}{test}, complexity {}",
        led.unwrap_or_default(),
        trial.complexity
    )
}

/// Virtue chapter: a point of virtue lowers its buyer's complexity by one, for the rest of the scene.
fn take_aid(turn: &mut Turn, trial: &Trial, who: Id, bought: i32) -> Ruled {
    let carried = trial.carried(&turn.game, who);
    if bought + carried == 0 {
        return Ok(());
    }
    buy_aid(turn, who, bought)?;
    let earlier =
        turn.game.carried.iter().find(|aid| aid.who == who && carried > 0).map_or(0, |aid| aid.trials);
    if carried > 0 {
        let stretch = if earlier >= 3 { ", past the usual three trials" } else { "" };
        turn.tell(format!("{}'s aid of {carried} carries over{stretch}", turn.game.name(who)));
    }
    let (scene, entry) = (turn.table.scenes, turn.entry_number());
    turn.game.carried.retain(|aid| aid.who != who);
    turn.game.carried.push(CarriedAid { who, aid: bought + carried, trials: earlier + 1, entry, scene });
    Ok(())
}

pub fn buy_aid(turn: &mut Turn, who: Id, aid: i32) -> Ruled {
    payment::pay_virtue(turn, who, aid)?;
    if aid > 0 {
        turn.tell(format!("{} spends {aid} {} on aid", turn.game.name(who), turn.game.terms().virtue));
    }
    Ok(())
}
