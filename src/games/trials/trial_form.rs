//! The trial builder: its fields and its preview.

use super::fields::{
    self, AID, APTITUDE, CARRY, COMPLEXITY, DEED, DEED_TARGET, DIFFICULTY, FOE, FOE_COMPLEXITY, FOE_SKILL,
    FOE_TALENT, GROUP, JUDGMENT, LEADER, NARRATOR, NP, SPARE, STRENGTH, WEAKNESS, WIELD, WOUND, number,
};
use super::odds::Against;
use super::pool::{self, Talent};
use super::trial::{self, Trial};
use super::{State, Trials, virtue};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::limits;
use crate::engine::notebook::Page;
use crate::engine::shell::filing;
use crate::engine::shell::prepared::GOAL;
use crate::engine::text::percent;
use crate::engine::view::{Preview, Tone};

pub fn difficulty(args: &Args) -> Field {
    let word = match args.get(DIFFICULTY).unwrap_or(2) {
        ..=1 => "easy",
        2 => "standard",
        3 => "fairly hard",
        4..=5 => "hard",
        _ => "very hard",
    };
    let help = "Successes needed, usually 1 to 6. An earlier trial may shift it by 1 to 3.";
    number(DIFFICULTY, "Difficulty", 0, help).default(2).hotkey('d').gloss(word)
}

pub fn complexity(args: &Args, default: i32) -> Field {
    let word = match args.get(COMPLEXITY).unwrap_or(default) {
        ..=5 => "simple",
        6 => "standard",
        7..=8 => "tricky",
        9..=10 => "complex",
        _ => "intricate",
    };
    let help = "Less skill, this is the number that a die must beat. Usually 4 to 10.";
    number(COMPLEXITY, "Complexity", 0, help).default(default).hotkey('c').gloss(word).topic("trials")
}

fn each(arg: Arg<Vec<i32>>, label: &'static str, help: &'static str) -> Field {
    Field::numbers(arg, label, 0..=limits::POOL, help)
}

pub fn strength(game: &Trials, args: &Args) -> Field {
    let owned = fields::subject(game, args).or(game.lead()).map(|questor| questor.strengths.join("; "));
    let help = "Extra dice: 1 or 2 for each strength that fits. In a group, list one value each.";
    each(STRENGTH, "Strength", help).extra('s').gloss(owned.unwrap_or_default()).topic("traits")
}

pub fn aid() -> Field {
    each(AID, "Aid", "Virtue spent, each point lowering its buyer's complexity by 1.").extra('a').topic("aid")
}

pub fn wield(game: &Trials) -> Field {
    let field = Field::flag(WIELD, "Wield", "Uses the relics that help only when wielded.");
    field
        .extra('r')
        .shown(game.relics.iter().any(|relic| relic.wielded && relic.holder.is_some()))
        .topic("relics")
}

pub fn wound(game: &Trials) -> Field {
    let help = "Where an infirmity would land, if not on the tested aptitude.";
    Field::one(WOUND, "Wound", fields::aptitudes(game), help).extra('i').topic("infirmities")
}

/// A foe's two numbers come from the party or the notebook when the name is found there.
pub fn foe(state: &State, args: &Args) -> [Field; 3] {
    let pages = state.pages().map(|(_, page)| page);
    let foes: Vec<&Page> = pages.filter(|page| page.numbers.is_some()).collect();
    let name: Option<String> = args.get(FOE);
    let numbers = name.as_deref().and_then(|name| match trial::rival(&state.game, name) {
        Some(rival) => args.get(APTITUDE).map(|aptitude| {
            (Talent::of(&state.game, rival, aptitude, false).effective().max(0), rival.rating(aptitude).skill)
        }),
        None => filing::foe(state, name)?.1.numbers,
    });
    let names: Vec<String> = foes.iter().map(|page| page.name.clone()).collect();
    let theirs = |arg, label: &'static str, help, value: Option<i32>| {
        number(arg, label, 0, help)
            .required(name.is_some())
            .shown(name.is_some())
            .defaults(value)
            .topic("opposed")
    };
    let help = "Opposes the trial: any name, a notebook character or another questor.";
    [
        Field::name(FOE, "Foe", help).extra('f').known_names(&names).topic("opposed"),
        theirs(FOE_TALENT, "Foe talent", "The foe's dice.", numbers.map(|pair| pair.0)),
        theirs(FOE_SKILL, "Foe skill", "Lowers the foe's target.", numbers.map(|pair| pair.1)),
    ]
}

pub fn judgment() -> Field {
    let help = "Adds wisdom dice. A bad defeat costs wisdom and leaves no infirmity.";
    Field::flag(JUDGMENT, "Judgment", help).extra('j').topic("judgments")
}

pub fn fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, who) = (&state.game, args.list(GROUP));
    let (group, opposed) = (who.len() > 1, args.has(FOE));
    let member = |arg, label: &'static str, help, hotkey| {
        Field::one(arg, label, game.cast(), help).extra(hotkey).shown(group).topic("groups")
    };
    let weakened = args.list(WEAKNESS).iter().any(|dice| *dice > 0);
    let bystanders = game.party().map(|questor| questor.id).filter(|id| !who.contains(id));
    let weaknesses = fields::subject(game, args).map(|questor| questor.weaknesses.join("; "));
    let mut fields = vec![
        Field::many(GROUP, "Who", game.cast(), "One questor, or a group.")
            .subject()
            .unfit(pool::unable(game, args.get(APTITUDE)))
            .topic("groups"),
        fields::aptitude(game),
        Field::name(GOAL, "Goal", "What is at stake, for the log.").extra('g'),
    ];
    fields.extend(foe(state, args));
    fields.extend([
        number(FOE_COMPLEXITY, "Foe complexity", 0, "If it differs from the party's.")
            .extra('o')
            .shown(opposed),
        difficulty(args).shown(!opposed),
        complexity(args, 6),
        member(LEADER, "Leader", "Lends their skill to the group, and narrates.", 'l'),
        strength(game, args),
        aid(),
        Field::flag(CARRY, "Carry aid", "Uses aid bought earlier in this scene again, free.")
            .extra('k')
            .shown(game.carried.iter().any(|aid| who.contains(&aid.who)))
            .topic("aid"),
        judgment(),
        each(WEAKNESS, "Weakness", "Dice that the player gives up to a weakness, usually 2 or 3.")
            .extra('w')
            .start(2)
            .gloss(weaknesses.unwrap_or_default())
            .topic("weaknesses"),
        number(
            NP,
            "NP paid",
            0,
            "For the weakness: 1 if it harms the scene, 2 the goals, 3 or more the quest.",
        )
        .hotkey('p')
        .shown(weakened)
        .defaults(weakened.then_some(1))
        .pinned()
        .topic("weaknesses"),
        wield(game),
        number(DEED, "Deed", 1, "Declares a good deed worth this many dice, paid only on success.")
            .extra('v')
            .topic("virtue"),
        virtue::target(DEED_TARGET, args).required(args.has(DEED)).shown(args.has(DEED)),
        wound(game),
        Field::many(SPARE, "Spare", game.cast(), "Members whom a defeat does not wound.")
            .extra('x')
            .unfit(bystanders)
            .shown(group)
            .topic("groups"),
        member(NARRATOR, "Narrator", "Settles who tells a victory when the top scores tie.", 'n'),
    ]);
    let help = "Faces: 0 is ten, and / parts pools, a foe's last. Empty ones are rolled.";
    fields.extend(fields::group_dice(game, &who, help));
    fields.extend(fields::foe_dice().map(|field| field.shown(opposed)));
    fields
}

pub fn preview(state: &State, args: &Args) -> Option<Preview> {
    if !args.has(APTITUDE) {
        return None;
    }
    let trial = Trial::of(args);
    let (game, hands) = (&state.game, trial.hands(state).ok().filter(|hands| !hands.is_empty())?);
    let (foe, against) = (trial.foe_hand(game), trial.against(game));
    pool::within_limit(&hands).and_then(|()| pool::within_limit(foe.as_slice())).ok()?;
    if let Some(name) = trial.foe.as_ref().filter(|_| foe.is_none()) {
        // The party's own dice are known before the foe's numbers are.
        let ask = format!("{}, against {name}", pool::ask(&hands, None));
        return Some(Preview {
            ask,
            rollers: pool::rollers(&hands),
            rows: pool::working(&hands),
            ..Preview::default()
        });
    }
    let needed = if let Against::Difficulty(needed) = against { Some(needed) } else { None };
    let mut ask = pool::ask(&hands, needed);
    let mut rows = pool::working(&hands);
    if let Some(foe) = &foe {
        ask += &format!(", against {} with {}", foe.name, foe.brief());
    }
    let chances = pool::chances(&hands, against);
    let harm =
        if trial.is_judgment(state) { format!("{} loss", game.terms().wisdom) } else { "injury".to_owned() };
    let tie = foe.is_some().then(|| format!("tie {}", percent(chances.tie)));
    let harmed = format!("{harm} {}", percent(chances.injury));
    let mut odds = vec![pool::win_meter(chances.win, tie.into_iter().chain([harmed]))];
    if chances.win == 0.0 {
        let risk =
            if chances.injury > 0.0 { format!(", and {harm} is still possible") } else { String::new() };
        rows.push(Tone::Bad.row(format!("It cannot be won as it stands{risk}.")));
    }
    let with = |change: &dyn Fn(pool::Hand) -> pool::Hand| {
        let changed: Vec<pool::Hand> =
            [change(hands[0].clone())].into_iter().chain(hands[1..].to_vec()).collect();
        percent(pool::chances(&changed, against).win)
    };
    if chances.win < 1.0 {
        let (aid, die) = (with(&|hand| hand.ease(1, "")), with(&|hand| hand.add(1, "")));
        let can_pay = fields::subject(game, args)
            .is_some_and(|first| first.virtue > trial.aid.first().copied().unwrap_or(0));
        let aid = if can_pay { format!(" · spend 1 {}: {aid}", game.terms().virtue) } else { String::new() };
        odds.push(Tone::Dim.row(format!("One more die: {die}{aid}")));
    }
    Some(Preview { ask, rollers: pool::rollers(&hands), rows, odds, ..Preview::default() })
}
