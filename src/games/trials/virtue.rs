//! Earning virtue by deeds, and spending it on training and healing (the rulebook's chapter 5).

use serde::{Deserialize, Serialize};

use super::aptitude::Aptitude;
use super::fields::{self, Thrown, number};
use super::pool::{self, Hand};
use super::questor::{Questor, Role};
use super::wisdom::{self, Stake};
use super::{Commands, State, Trials, Turn, infirmity};
use crate::engine::call::Call;
use crate::engine::command::{Command, Spec};
use crate::engine::entry::{Fortune, Roll};
use crate::engine::field::{Field, Kind};
use crate::engine::id::Id;
use crate::engine::reading::Args;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::text::{capital, count, percent};
use crate::engine::view::{Due, Preview, Tone};

pub fn commands() -> Commands {
    let deed = Spec::new("deed", "Good deed", "Rolls for virtue after a deed that cost something.");
    let training = Spec::new("train", "Train a skill", "Buys one level of skill with virtue.");
    let healing = Spec::new("heal", "Heal", "Spends virtue on an infirmity, and perhaps rolls for wisdom.");
    vec![
        Command::new(deed.topic("virtue").hint('v', "virtue"), deed_fields, do_deed)
            .preview(|state, args| {
                gain_preview(args.number("goodness")?, args.number("target")?, &state.game.terms().virtue)
            })
            .offered(fields::anyone),
        Command::new(training.topic("training").key('T'), train_fields, train).offered(fields::anyone),
        Command::new(healing.topic("healing").hint('h', "heal"), heal_fields, heal)
            .preview(|state, args| {
                gain_preview(args.number("virtue")?, args.number("target")?, &state.game.terms().wisdom)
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
pub fn target(key: &'static str, args: &Args) -> Field {
    let meaning = match args.number(key) {
        None => "8–9 risk, 5–7 setback, 2–4 serious, 0–1 grave",
        Some(10) => "no real cost: no roll",
        Some(8..) => "some risk",
        Some(5..) => "mild setback, great risk, injury 2–4",
        Some(2..) => "serious setback, injury 5–8",
        Some(_) => "grave setback, crippling injury",
    };
    let help = "The number to beat, set by the complication that the deed brings.";
    Field::new(key, "Target", Kind::Number(0, 10), help).start(5).gloss(meaning).topic("virtue")
}

#[derive(Deserialize)]
struct Deed {
    who: Id,
    goodness: i32,
    target: i32,
    #[serde(default)]
    infirmity: Vec<(Aptitude, i32)>,
    #[serde(default)]
    text: String,
    #[serde(flatten)]
    thrown: Thrown,
}

fn deed_fields(state: &State, args: &Args) -> Vec<Field> {
    let game = &state.game;
    let due = game.deeds.iter().find(|deed| Some(deed.who) == args.get("who"));
    let injury: i32 =
        args.get::<Vec<(Aptitude, i32)>>("infirmity").iter().flatten().map(|wound| wound.1).sum();
    let by_injury = [(9, 1), (5, 3), (2, 6), (1, 8)].into_iter().find(|(least, _)| injury >= *least);
    let own_wound = "An infirmity taken on as the complication, as in manner:3.";
    let mut fields = vec![
        fields::who(game),
        number(
            "goodness",
            "Goodness",
            1,
            "Dice for the deed: usually 1 to 4, and 6 or more for a great one.",
        )
        .required(true)
        .defaults(due.map(|deed| deed.goodness))
        .hotkey('g'),
        Field::new("infirmity", "Infirmity", Kind::Amounts(fields::aptitudes(game)), own_wound).extra('i'),
        target("target", args)
            .required(true)
            .defaults(due.map(|deed| deed.target))
            .suggest(by_injury.map(|(_, target)| target))
            .hotkey('t'),
        fields::text("Deed", "The deed and what it costs.").extra('d'),
    ];
    fields.extend(fields::dice());
    fields
}

fn do_deed(turn: &mut Turn, deed: Deed) -> Ruled {
    match turn.game.deeds.iter().position(|due| due.who == deed.who) {
        Some(place) => drop(turn.game.deeds.remove(place)),
        None => pool::require_able(turn, deed.who, None)?,
    }
    let (name, virtue) = (turn.game.name(deed.who), turn.game.terms().virtue.clone());
    turn.tell(format!("{name} does a good deed: goodness {}, target {}", deed.goodness, deed.target));
    turn.quote(&deed.text);
    let gained = roll_for(turn, &Hand::bare(&name, deed.goodness, deed.target), &deed.thrown, &virtue)?;
    turn.game.questor_mut(deed.who)?.virtue += gained;
    deed.infirmity
        .into_iter()
        .try_for_each(|(aptitude, level)| infirmity::inflict(turn, deed.who, aptitude, level, ""))
}

/// Each success is one point of `prize`. A target of 10 cannot be beaten, so nothing is rolled.
pub fn roll_for(turn: &mut Turn, hand: &Hand, thrown: &Thrown, prize: &str) -> Ruled<i32> {
    if hand.handful().target >= 10 && !thrown.is_given() {
        turn.tell(format!("Against 10 there is no roll, and no {prize}"));
        return Ok(0);
    }
    let fallen = pool::throw(turn, std::slice::from_ref(hand), thrown, pool::OWN)?;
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

#[derive(Deserialize)]
struct Training {
    who: Id,
    aptitude: Aptitude,
}

fn price(role: Role) -> i32 {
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
fn train(turn: &mut Turn, Training { who, aptitude }: Training) -> Ruled {
    let (questor, terms) = (turn.game.questor(who)?.clone(), turn.game.terms().clone());
    let (name, trained, price) = (&questor.name, terms.aptitude(aptitude), price(questor.role));
    turn.forbid(
        questor.infirmity(aptitude) > 0,
        format!("{name}'s {trained} must be healed before it is trained."),
    )?;
    fields::pay_virtue(turn, who, price)?;
    let rating = turn.game.questor_mut(who)?.aptitudes[aptitude].get_or_insert_default();
    (rating.skill, rating.trained) = (rating.skill + 1, rating.trained + 1);
    let skill = rating.skill;
    turn.tell(format!("{name} spends {price} {} to raise {trained} skill to {skill}", terms.virtue));
    Ok(())
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Healing {
    who: Id,
    aptitude: Aptitude,
    virtue: i32,
    np: i32,
    significant: bool,
    target: Option<i32>,
    text: String,
    #[serde(flatten)]
    thrown: Thrown,
}

fn only_hurt(questor: &Questor) -> Option<&'static str> {
    let mut hurt = Aptitude::ALL.into_iter().filter(|aptitude| questor.infirmity(*aptitude) > 0);
    hurt.next().filter(|_| hurt.next().is_none()).map(Aptitude::key)
}

fn heal_fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, questor) = (&state.game, fields::subject(&state.game, args));
    let level = questor.zip(args.get("aptitude")).map(|(questor, aptitude)| questor.infirmity(aptitude));
    let affordable = questor.zip(level).map(|(questor, level)| level.min(questor.virtue).max(1));
    let gloss = level
        .map(|level| format!("infirmity {level}{}", if level > 3 { ": needs a grand scene" } else { "" }));
    let mut fields = vec![
        fields::who(game),
        fields::aptitude(game).suggest(questor.and_then(only_hurt)),
        number("virtue", capital(&game.terms().virtue), 1, "One point heals one level.")
            .required(true)
            .defaults(affordable)
            .gloss(gloss.unwrap_or_default())
            .hotkey('v'),
        fields::scene_price(game, args),
        Field::new("significant", "Significant", Kind::Flag, "Also stakes that virtue on a roll for wisdom.")
            .extra('s')
            .gloss(if args.has("significant") && !args.has("target") {
                "the target is asked for next"
            } else {
                ""
            }),
        wisdom::target(args).start(if args.number("np").unwrap_or(0) > 1 { 4 } else { 9 }).extra('t'),
        fields::text("Scene", "How the healing comes about.").extra('d'),
    ];
    fields.extend(fields::dice().map(|field| field.shown(args.has("target"))));
    fields
}

/// The oldest infirmity of the aptitude heals first.
fn heal(turn: &mut Turn, healing: Healing) -> Ruled {
    let Healing { who, aptitude, virtue, .. } = healing;
    let (questor, terms) = (turn.game.questor(who)?, turn.game.terms().clone());
    let (name, level, hurt) = (questor.name.clone(), questor.infirmity(aptitude), terms.aptitude(aptitude));
    if level == 0 {
        return Err(Refusal::input(format!("{name} has no infirmity in {hurt}.")).at("aptitude"));
    }
    let significant = healing.significant || healing.target.is_some();
    let reason =
        format!("The infirmity is only {level}. More {} needs a roll for {}.", terms.virtue, terms.wisdom);
    turn.forbid(virtue > level && !significant, reason)?;
    fields::pay_virtue(turn, who, virtue)?;
    let (wounds, mut left) = (&mut turn.game.questor_mut(who)?.infirmities, virtue);
    for wound in wounds.iter_mut().filter(|wound| wound.aptitude == aptitude) {
        (wound.level, left) = ((wound.level - left).max(0), (left - wound.level).max(0));
    }
    wounds.retain(|wound| wound.level > 0);
    let result =
        if virtue >= level { "fully".to_owned() } else { format!("by {}", count(virtue, "level", "levels")) };
    turn.tell(format!("{name} spends {virtue} {} and heals {hurt} {result}", terms.virtue));
    turn.quote(&healing.text);
    fields::pay_for_scene(turn, who, healing.np)?;
    let stake = significant.then_some(Stake { who, virtue, healing: Some(healing.np) });
    wisdom::play(turn, stake, healing.target, &healing.thrown)
}

pub fn dues(game: &Trials) -> Vec<Due> {
    let due = |deed: &DueDeed| {
        let text = format!("{} is due a roll for {}", game.name(deed.who), game.terms().virtue);
        Due::new(text, Call::new("deed").with("who", deed.who))
    };
    game.deeds.iter().map(due).collect()
}
