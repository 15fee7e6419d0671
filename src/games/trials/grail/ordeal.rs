//! Facing the final trials.

use super::{Grail, Stage, at, lead, planned, require_stage, spec, wisdom_left};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::command::Command;
use crate::engine::entry::OccasionKind;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::engine::text::{capital, count, listed, percent, plural};
use crate::engine::view::{Advice, Preview, Tone};
use crate::games::trials::aptitude::Aptitude;
use crate::games::trials::fields::{
    self, AID, APTITUDE, COMPLEXITY, OWN_DICE, STRENGTH, Thrown, WIELD, WISDOM, WOUND, number,
};
use crate::games::trials::odds::Against;
use crate::games::trials::pool::{self, Hand};
use crate::games::trials::verdict::{self, LastTrial};
use crate::games::trials::{Commands, State, Trials, Turn, infirmity, planner, trial, trial_form};

pub const HELPERS: Arg<Vec<Id>> = Arg::new("helpers");
const SHIFT: Arg<i32> = Arg::new("by");

pub const FINAL_TRIAL: Spec = spec("grail trial", "Final trial", "Faces the easiest trial that remains.")
    .topic("final")
    .hint('g', "final trial");

pub fn commands() -> Commands {
    let in_trials = |state: &State| at(state, Stage::Trials);
    let shifting =
        spec("grail shift", "Shift the complexity", "Lets a victory ease or worsen the trials that remain.");
    vec![
        Command::new(FINAL_TRIAL, fields, face).preview(preview).offered(in_trials),
        Command::new(shifting.topic("final"), shift_fields, shift).offered(in_trials),
    ]
}

/// A final trial as its form describes it.
struct Ordeal {
    aptitude: Aptitude,
    complexity: i32,
    wisdom: i32,
    strength: Vec<i32>,
    aid: Vec<i32>,
    wield: bool,
    helpers: Vec<Id>,
    wound: Option<Aptitude>,
    thrown: Thrown,
}

fn fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, grail) = (&state.game, &state.game.grail);
    let tested = listed(grail.cycle().iter().map(|aptitude| game.terms().aptitude(*aptitude)), "and");
    let onlookers = game.party().map(|questor| questor.id).filter(|id| !grail.viewers.contains(id));
    let mut fields = vec![
        fields::aptitude(game).defaults(grail.called.map(Aptitude::key)).gloss(if tested.is_empty() {
            tested
        } else {
            format!("not {tested}")
        }),
        trial_form::complexity(args, if grail.is_met() { grail.complexity } else { 6 }),
        number(
            WISDOM,
            capital(&game.terms().wisdom),
            0,
            "Extra dice. Each point serves once in the encounter, and is not lost.",
        )
        .default(0)
        .gloss(format!("of {} unused", wisdom_left(game)))
        .hotkey('w'),
        trial_form::strength(game, args),
        trial_form::aid(),
        trial_form::wield(game),
        Field::many(HELPERS, "Helpers", game.cast(), "Supporters who roll too, under that house rule.")
            .extra('h')
            .unfit(onlookers.chain(pool::unable(game, args.get(APTITUDE))))
            .shown(game.house.active),
        trial_form::wound(game),
    ];
    let rollers: Vec<Id> = game.lead().map(|lead| lead.id).into_iter().chain(args.list(HELPERS)).collect();
    let help = "Faces: 0 is ten, and / comes before a helper's. Empty pools are rolled.";
    fields.extend(fields::group_dice(game, &rollers, help));
    fields
}

impl Ordeal {
    fn of(args: &Args) -> Self {
        Self {
            aptitude: args.get(APTITUDE).unwrap_or_default(),
            complexity: args.get(COMPLEXITY).unwrap_or(0),
            wisdom: args.get(WISDOM).unwrap_or(0),
            strength: args.list(STRENGTH),
            aid: args.list(AID),
            wield: args.flag(WIELD),
            helpers: args.list(HELPERS),
            wound: args.get(WOUND),
            thrown: Thrown::of(args, OWN_DICE),
        }
    }

    fn hands(&self, game: &Trials) -> Ruled<Vec<Hand>> {
        let hand = |questor| Hand::of(game, questor, self.aptitude, self.complexity, self.wield);
        let own = hand(lead(game)?)
            .add(self.strength.iter().sum(), "strength")
            .add(self.wisdom, &game.terms().wisdom);
        let helpers = self.helpers.iter().map(|id| game.questor(*id).map(hand));
        [Ok(own.ease(self.aid.iter().sum(), "aid"))].into_iter().chain(helpers).collect()
    }
}

/// The lead's hand, and then each helper's.
pub fn hands(game: &Trials, args: &Args) -> Ruled<Vec<Hand>> {
    Ordeal::of(args).hands(game)
}

fn preview(state: &State, args: &Args) -> Option<Preview> {
    let (game, ordeal) = (&state.game, Ordeal::of(args));
    let (difficulty, later) = game.grail.remaining().split_first()?;
    let mut preview = Preview::default();
    if args.has(APTITUDE) {
        let hands = ordeal.hands(game).ok().filter(|hands| pool::within_limit(hands).is_ok())?;
        let win = pool::chances(&hands, Against::Difficulty(*difficulty)).win;
        let after = planned(game, game.grail.complexity).and_then(|lead| {
            let (wisdom, used) =
                ((lead.wisdom - ordeal.wisdom).max(0), lead.used | 1 << ordeal.aptitude as usize);
            planner::plan(&planner::Lead { wisdom, used, ..lead }, later)
        });
        let whole = after
            .ok()
            .filter(|_| !later.is_empty())
            .map(|plan| format!("all the way {}", percent(win * plan.win)));
        preview.ask = pool::ask(&hands, Some(*difficulty));
        preview.rollers = pool::rollers(&hands);
        preview.rows = pool::working(&hands);
        preview.odds.push(pool::win_meter(win, whole));
    }
    if let Ok(plan) =
        planned(game, game.grail.complexity).and_then(|lead| planner::plan(&lead, game.grail.remaining()))
    {
        let (aptitude, wisdom) = (Aptitude::ALL[plan.trials[0].aptitude], plan.trials[0].wisdom);
        let best = format!("{} with {wisdom} {}", game.terms().aptitude(aptitude), game.terms().wisdom);
        preview
            .counsel
            .odds
            .push(Tone::Dim.row(format!("Best plan: {best}, {} all the way", percent(plan.win))));
        preview.advice = vec![Advice::new(APTITUDE, aptitude), Advice::new(WISDOM, wisdom)];
        let wields =
            game.relics.iter().any(|relic| relic.wielded && relic.holder == game.lead().map(|lead| lead.id));
        preview.advice.extend(wields.then(|| Advice::new(WIELD, true)));
    }
    Some(preview)
}

/// No aptitude comes up again until all four have.
pub fn require_untested(turn: &mut Turn, aptitude: Aptitude) -> Ruled {
    let (cycle, terms) = (turn.game.grail.cycle(), turn.game.terms());
    let untested =
        listed(Aptitude::ALL.into_iter().filter(|a| !cycle.contains(a)).map(|a| terms.aptitude(a)), "or");
    let reason = format!("{} has been tested. {untested} must come first.", terms.aptitude(aptitude));
    turn.forbid(cycle.contains(&aptitude), reason)
}

fn check(turn: &mut Turn, ordeal: &Ordeal, who: Id) -> Ruled {
    let (terms, left) = (turn.game.terms().clone(), wisdom_left(&turn.game));
    require_untested(turn, ordeal.aptitude)?;
    let called = turn.game.grail.called.unwrap_or(ordeal.aptitude);
    turn.forbid(
        called != ordeal.aptitude,
        format!("This was described as a trial of {}.", terms.aptitude(called)),
    )?;
    turn.forbid(ordeal.wisdom > left, format!("Only {left} {} is unused in this encounter.", terms.wisdom))?;
    trial::check_strength(turn, who, ordeal.strength.iter().sum())?;
    for helper in &ordeal.helpers {
        if *helper == who {
            return Err(Refusal::input("The lead rolls anyway. Name only the helpers.").at(HELPERS));
        }
        turn.forbid(!turn.game.house.active, "Supporters only watch, unless the house rule active is on.")?;
        let reason = format!("{} cannot see {}.", turn.game.name(*helper), terms.grail);
        turn.forbid(!turn.game.grail.viewers.contains(helper), reason)?;
    }
    ordeal
        .helpers
        .iter()
        .chain([&who])
        .try_for_each(|id| pool::require_able(turn, *id, Some(ordeal.aptitude)))
}

fn face(turn: &mut Turn, args: &Args) -> Ruled {
    let ordeal = Ordeal::of(args);
    require_stage(&turn.game, |stage| stage == Stage::Trials)?;
    let (who, hands) = (lead(&turn.game)?.id, ordeal.hands(&turn.game)?);
    check(turn, &ordeal, who)?;
    let grail = turn.game.grail.clone();
    let (difficulty, aptitude) = (grail.remaining()[0], turn.game.terms().aptitude(ordeal.aptitude));
    turn.tell(format!(
        "{} faces final trial {} of {}: {aptitude}, difficulty {difficulty}, complexity {}",
        hands[0].name,
        grail.passed.len() + 1,
        grail.difficulties.len(),
        ordeal.complexity
    ));
    if (1..4).contains(&grail.facts) {
        turn.tell(format!("The GM supplies {}", count(4 - grail.facts, "fact", "facts")));
    }
    trial::tell_strength(turn, who, ordeal.strength.iter().sum());
    trial::buy_aid(turn, who, ordeal.aid.iter().sum())?;
    let fallen = pool::throw(turn, &hands, &ordeal.thrown, OWN_DICE)?;
    let (successes, margin) = (fallen.total, fallen.total - difficulty);
    let won = margin >= 0;
    turn.show(verdict::outcome(fallen.pools, won, margin));
    if won {
        advance(turn, &ordeal, &hands[0].name)
    } else {
        fail(turn, who, &ordeal, -margin)?
    }
    let (entry, scene, narrator) = (turn.entry_number(), turn.table.scenes, won.then_some(who));
    verdict::conclude(
        turn,
        LastTrial { entry, who: vec![who], successes, margin, won, narrator, negotiable: false, scene },
    );
    Ok(())
}

fn advance(turn: &mut Turn, ordeal: &Ordeal, name: &str) {
    let grail = &mut turn.game.grail;
    grail.passed.push(ordeal.aptitude);
    (grail.wisdom_used, grail.facts, grail.called) = (grail.wisdom_used + ordeal.wisdom, 0, None);
    if grail.remaining().is_empty() {
        grail.stage = Stage::Won;
        let news = format!("{name} has won {}", turn.game.terms().grail);
        turn.proclaim(OccasionKind::Victory, &news, &news, "");
    }
}

/// One failure ends the attempt. The infirmity is the whole margin, and even the absent lose wisdom.
fn fail(turn: &mut Turn, who: Id, ordeal: &Ordeal, margin: i32) -> Ruled {
    let Grail { mut failures, master, donated, .. } = std::mem::take(&mut turn.game.grail);
    failures.push(master);
    turn.game.grail.failures = failures;
    turn.game.player_mut(who)?.np += donated;
    let title = format!("{} is withdrawn", capital(&turn.game.terms().grail));
    let news = format!("{title}, and the {} are cast out", plural(&turn.game.terms().questor));
    turn.proclaim(OccasionKind::Grail, title, &news, "");
    infirmity::inflict(turn, who, ordeal.wound.unwrap_or(ordeal.aptitude), margin, "")?;
    let party: Vec<Id> = turn.game.party().map(|questor| questor.id).collect();
    party.into_iter().try_for_each(|id| verdict::lose_wisdom(turn, id, 2))
}

fn shift_fields(_: &State, _: &Args) -> Vec<Field> {
    vec![Field::number(SHIFT, "By", -10..=10, "A signed change, usually of 1 to 3.").subject()]
}

fn shift(turn: &mut Turn, args: &Args) -> Ruled {
    let by = args.need(SHIFT)?;
    require_stage(&turn.game, |stage| stage == Stage::Trials)?;
    turn.game.grail.complexity = (turn.game.grail.complexity + by).max(0);
    turn.tell(format!("The trials that remain start from complexity {}", turn.game.grail.complexity));
    Ok(())
}
