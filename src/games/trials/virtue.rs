//! Earning virtue by deeds, and spending it on training and healing (the rulebook's chapter 5).

use serde::{Deserialize, Serialize};

use super::aptitude::Aptitude;
use super::fields::{self, APTITUDE, NP, OWN_DICE, TARGET, TEXT, Thrown, VIRTUE, WHO, number};
use super::pool::{self, Hand};
use super::questor::{Questor, Role};
use super::wisdom::{self, Stake};
use super::{Commands, State, Trials, Turn, infirmity, party, payment};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::call::Call;
use crate::engine::command::Command;
use crate::engine::entry::{Fortune, Roll};
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::engine::text::{capital, count, percent};
use crate::engine::view::{Due, Preview, Tone};

pub const GOODNESS: Arg<i32> = Arg::new("goodness");
const INFIRMITY: Arg<Vec<(Aptitude, i32)>> = Arg::new("infirmity");
pub const SIGNIFICANT: Arg<bool> = Arg::new("significant");

pub const GOOD_DEED: Spec =
    Spec::new("deed", "Good deed", "Rolls for virtue after a deed that cost something.")
        .also("kindness sacrifice charity")
        .topic("virtue")
        .hint('v', "virtue");

pub const TRAIN: Spec = Spec::new("train", "Train a skill", "Buys one level of skill with virtue.")
    .also("level advance improve learn xp experience")
    .topic("training")
    .key('T');

pub const HEAL: Spec =
    Spec::new("heal", "Heal", "Spends virtue on an infirmity, and perhaps rolls for wisdom.")
        .also("cure recover rest mend")
        .topic("healing")
        .hint('h', "heal");

pub fn commands() -> Commands {
    vec![
        Command::new(GOOD_DEED, deed_fields, do_deed)
            .preview(|state, args| {
                gain_preview(args.get(GOODNESS)?, args.get(TARGET)?, &state.game.terms().virtue)
            })
            .offered(fields::anyone),
        Command::new(TRAIN, train_fields, train).offered(fields::anyone),
        Command::new(HEAL, heal_fields, heal)
            .preview(|state, args| {
                gain_preview(args.get(VIRTUE)?, args.get(TARGET)?, &state.game.terms().wisdom)
            })
            .offered(infirmity::anyone_hurt),
    ]
}

/// A deed that was declared on a trial which then succeeded.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DueDeed {
    pub who: Id,
    pub goodness: i32,
    pub target: i32,
}

/// The worse the complication, the lower the target.
pub fn target(arg: Arg<i32>, args: &Args) -> Field {
    let meaning = match args.get(arg) {
        None => "8–9 risk, 5–7 setback, 2–4 serious, 0–1 grave",
        Some(10) => "no real cost: no roll",
        Some(8..) => "some risk",
        Some(5..) => "mild setback, great risk, injury 2–4",
        Some(2..) => "serious setback, injury 5–8",
        Some(_) => "grave setback, crippling injury",
    };
    let help = "The number to beat, set by the complication that the deed brings.";
    Field::number(arg, "Target", 0..=10, help).start(5).gloss(meaning).topic("virtue")
}

fn deed_fields(state: &State, args: &Args) -> Vec<Field> {
    let game = &state.game;
    let due = game.deeds.iter().find(|deed| Some(deed.who) == args.get(WHO));
    let injury: i32 = args.list(INFIRMITY).iter().map(|(_, level)| level).sum();
    let by_injury = [(9, 1), (5, 3), (2, 6), (1, 8)].into_iter().find(|(least, _)| injury >= *least);
    let own_wound = "An infirmity taken on as the complication, as in manner:3.";
    let mut fields = vec![
        fields::who(game),
        number(GOODNESS, "Goodness", 1, "Dice for the deed: usually 1 to 4, and 6 or more for a great one.")
            .required(true)
            .defaults(due.map(|deed| deed.goodness))
            .hotkey('g'),
        Field {
            repeats: false,
            ..Field::amounts(INFIRMITY, "Infirmity", fields::aptitudes(game), own_wound)
        }
        .extra('i'),
        target(TARGET, args)
            .required(true)
            .defaults(due.map(|deed| deed.target).or(by_injury.map(|(_, target)| target)))
            .hotkey('t'),
        fields::text("Deed", "The deed and what it costs.").extra('d'),
    ];
    fields.extend(fields::dice());
    fields
}

fn do_deed(turn: &mut Turn, args: &Args) -> Ruled {
    let (who, goodness, target) = (args.need(WHO)?, args.need(GOODNESS)?, args.need(TARGET)?);
    let thrown = Thrown::of(args, OWN_DICE);
    match turn.game.deeds.iter().position(|due| due.who == who) {
        Some(place) => {
            party::require_present(turn, who)?;
            turn.game.deeds.remove(place);
        }
        None => pool::require_able(turn, who, None)?,
    }
    let (name, virtue) = (turn.game.name(who), turn.game.terms().virtue.clone());
    turn.tell(format!("{name} does a good deed: goodness {goodness}, target {target}"));
    turn.quote(&args.text(TEXT));
    let gained = roll_for(turn, &Hand::bare(&name, goodness, target), &thrown, &virtue)?;
    turn.game.questor_mut(who)?.virtue += gained;
    args.list(INFIRMITY)
        .into_iter()
        .try_for_each(|(aptitude, level)| infirmity::inflict(turn, who, aptitude, level, ""))
}

/// Each success is one point of `prize`. A target of 10 cannot be beaten, so nothing is rolled.
pub fn roll_for(turn: &mut Turn, hand: &Hand, thrown: &Thrown, prize: &str) -> Ruled<i32> {
    if hand.handful().target >= 10 && !thrown.is_given() {
        turn.tell(format!("Against 10 there is no roll, and no {prize}"));
        return Ok(0);
    }
    let fallen = pool::throw(turn, std::slice::from_ref(hand), thrown, OWN_DICE)?;
    let (outcome, fortune) = match fallen.total {
        0 => (format!("no {prize}"), Fortune::Bad),
        gained => (format!("+{gained} {prize}"), Fortune::Good),
    };
    turn.show(Roll { pools: fallen.pools, outcome, fortune });
    Ok(fallen.total)
}

pub fn gain_preview(dice: i32, target: i32, prize: &str) -> Option<Preview> {
    let hand = [Hand::bare("", dice, target)];
    pool::within_limit(&hand).ok().filter(|()| target < 10)?;
    let any = pool::chances(&hand, super::odds::Against::Difficulty(1)).win;
    let mean = f64::from(dice) * super::odds::die_chance(target);
    let odds = vec![Tone::Plain.row(format!("{mean:.1} {prize} on average; at least 1: {}", percent(any)))];
    Some(Preview { ask: pool::ask(&hand, None), odds, ..Preview::default() })
}

pub fn price(role: Role) -> i32 {
    if role == Role::Lead { 2 } else { 3 }
}

fn train_fields(state: &State, args: &Args) -> Vec<Field> {
    let game = &state.game;
    let cost = fields::subject(game, args).map(|questor| {
        format!("costs {} of {} {}", price(questor.role), questor.virtue, game.terms().virtue)
    });
    vec![fields::who(game).gloss(cost.unwrap_or_default()), fields::aptitude(game)]
}

/// An infirmity blocks training even while a relic masks it.
fn train(turn: &mut Turn, args: &Args) -> Ruled {
    let (who, aptitude) = (args.need(WHO)?, args.need(APTITUDE)?);
    party::require_present(turn, who)?;
    let (questor, terms) = (turn.game.questor(who)?.clone(), turn.game.terms().clone());
    let (name, trained, price) = (&questor.name, terms.aptitude(aptitude), price(questor.role));
    turn.forbid(
        questor.infirmity(aptitude) > 0,
        format!("{name}'s {trained} must be healed before it is trained."),
    )?;
    payment::pay_virtue(turn, who, price)?;
    let rating = turn.game.questor_mut(who)?.aptitudes[aptitude].get_or_insert_default();
    (rating.skill, rating.trained) = (rating.skill + 1, rating.trained + 1);
    let skill = rating.skill;
    turn.tell(format!("{name} spends {price} {} to raise {trained} skill to {skill}", terms.virtue));
    Ok(())
}

fn only_hurt(questor: &Questor) -> Option<Aptitude> {
    let mut hurt = Aptitude::ALL.into_iter().filter(|aptitude| questor.infirmity(*aptitude) > 0);
    hurt.next().filter(|_| hurt.next().is_none())
}

fn heal_fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, questor) = (&state.game, fields::subject(&state.game, args));
    let level = questor.zip(args.get(APTITUDE)).map(|(questor, aptitude)| questor.infirmity(aptitude));
    let affordable = questor.zip(level).map(|(questor, level)| level.min(questor.virtue).max(1));
    let gloss = level
        .map(|level| format!("infirmity {level}{}", if level > 3 { ": needs a grand scene" } else { "" }));
    let mut fields = vec![
        fields::who(game),
        fields::aptitude(game).defaults(questor.and_then(only_hurt).map(Aptitude::key)),
        number(VIRTUE, capital(&game.terms().virtue), 1, "One point heals one level.")
            .required(true)
            .defaults(affordable)
            .gloss(gloss.unwrap_or_default())
            .hotkey('v'),
        fields::scene_price(game, args),
        Field::flag(SIGNIFICANT, "Significant", "Also stakes that virtue on a roll for wisdom.")
            .extra('s')
            .gloss(if args.has(SIGNIFICANT) && !args.has(TARGET) {
                "the target is asked for next"
            } else {
                ""
            }),
        wisdom::target(args).start(if args.get(NP).unwrap_or(0) > 1 { 4 } else { 9 }).extra('t'),
        fields::text("Scene", "How the healing comes about.").extra('d'),
    ];
    fields.extend(fields::dice().map(|field| field.shown(args.has(TARGET))));
    fields
}

/// The oldest infirmity of the aptitude heals first.
fn heal(turn: &mut Turn, args: &Args) -> Ruled {
    let (who, aptitude, virtue) = (args.need(WHO)?, args.need(APTITUDE)?, args.need(VIRTUE)?);
    let (np, target) = (args.get(NP).unwrap_or(0), args.get(TARGET));
    let (questor, terms) = (turn.game.questor(who)?, turn.game.terms().clone());
    let (name, level, hurt) = (questor.name.clone(), questor.infirmity(aptitude), terms.aptitude(aptitude));
    if level == 0 {
        return Err(Refusal::input(format!("{name} has no infirmity in {hurt}.")).at(APTITUDE));
    }
    party::require_present(turn, who)?;
    let significant = args.flag(SIGNIFICANT) || target.is_some();
    let reason =
        format!("The infirmity is only {level}. More {} needs a roll for {}.", terms.virtue, terms.wisdom);
    turn.forbid(virtue > level && !significant, reason)?;
    payment::pay_virtue(turn, who, virtue)?;
    let (wounds, mut left) = (&mut turn.game.questor_mut(who)?.infirmities, virtue);
    for wound in wounds.iter_mut().filter(|wound| wound.aptitude == aptitude) {
        (wound.level, left) = ((wound.level - left).max(0), (left - wound.level).max(0));
    }
    wounds.retain(|wound| wound.level > 0);
    let result =
        if virtue >= level { "fully".to_owned() } else { format!("by {}", count(virtue, "level", "levels")) };
    turn.tell(format!("{name} spends {virtue} {} and heals {hurt} {result}", terms.virtue));
    turn.quote(&args.text(TEXT));
    payment::pay_for_scene(turn, who, np)?;
    let stake = significant.then_some(Stake { who, virtue, healing: Some(np) });
    wisdom::play(turn, stake, target, &Thrown::of(args, OWN_DICE))
}

pub fn dues(game: &Trials) -> Vec<Due> {
    let due = |deed: &DueDeed| {
        let text = format!("{} is due a roll for {}", game.name(deed.who), game.terms().virtue);
        Due::new(text, Call::to(GOOD_DEED).with(WHO, deed.who))
    };
    game.deeds.iter().map(due).collect()
}
