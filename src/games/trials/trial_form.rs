//! The trial builder: its fields, its preview, and trials prepared in advance.

use serde_json::Value;

use super::aptitude::Aptitude;
use super::fields::{self, number};
use super::odds::Against;
use super::pool::{self, Talent};
use super::trial::{self, Trial};
use super::{State, Trials, Turn, virtue};
use crate::engine::field::{Field, Kind};
use crate::engine::game::Game;
use crate::engine::limits;
use crate::engine::reading::Args;
use crate::engine::refusal::Ruled;
use crate::engine::shell::notebook::{self, Page};
use crate::engine::shell::prepared::{self, Prepared};
use crate::engine::text::percent;
use crate::engine::view::{Preview, Tone};

fn difficulty(args: &Args) -> Field {
    let word = match args.number("difficulty").unwrap_or(2) {
        ..=1 => "easy",
        2 => "standard",
        3 => "fairly hard",
        4..=5 => "hard",
        _ => "very hard",
    };
    let help = "Successes needed, usually 1 to 6. An earlier trial may shift it by 1 to 3.";
    number("difficulty", "Difficulty", 0, help).default(2).hotkey('d').gloss(word)
}

pub fn complexity(args: &Args, default: i32) -> Field {
    let word = match args.number("complexity").unwrap_or(default) {
        ..=5 => "simple",
        6 => "standard",
        7..=8 => "tricky",
        9..=10 => "complex",
        _ => "intricate",
    };
    let help = "Less skill, this is the number that a die must beat. Usually 4 to 10.";
    number("complexity", "Complexity", 0, help).default(default).hotkey('c').gloss(word).topic("trials")
}

fn each(key: &'static str, label: &str, help: &'static str) -> Field {
    Field::new(key, label, Kind::Numbers(0, limits::POOL), help)
}

pub fn strength(game: &Trials, args: &Args) -> Field {
    let owned = fields::subject(game, args).or(game.lead()).map(|questor| questor.strengths.join("; "));
    let help = "Extra dice: 1 or 2 for each strength that fits. In a group, list one value each.";
    each("strength", "Strength", help).extra('s').gloss(owned.unwrap_or_default()).topic("traits")
}

pub fn aid() -> Field {
    each("aid", "Aid", "Virtue spent, each point lowering its buyer's complexity by 1.")
        .extra('a')
        .topic("aid")
}

pub fn wield(game: &Trials) -> Field {
    let field = Field::new("wield", "Wield", Kind::Flag, "Uses the relics that help only when wielded.");
    field
        .extra('r')
        .shown(game.relics.iter().any(|relic| relic.wielded && relic.holder.is_some()))
        .topic("relics")
}

pub fn wound(game: &Trials) -> Field {
    let help = "Where an infirmity would land, if not on the tested aptitude.";
    Field::new("wound", "Wound", Kind::One(fields::aptitudes(game)), help).extra('i').topic("infirmities")
}

/// A foe's two numbers come from the party or the notebook when the name is found there.
fn foe(state: &State, args: &Args) -> [Field; 3] {
    let pages = notebook::pages(&state.table, &state.secrets.notebook).map(|(_, page)| page);
    let foes: Vec<&Page> = pages.filter(|page| page.numbers.is_some()).collect();
    let name: Option<String> = args.get("foe");
    let numbers = name.as_deref().and_then(|name| match trial::rival(&state.game, name) {
        Some(rival) => args.get::<Aptitude>("aptitude").map(|aptitude| {
            (Talent::of(&state.game, rival, aptitude, false).effective().max(0), rival.rating(aptitude).skill)
        }),
        None => notebook::foe(state, name)?.numbers,
    });
    let names: Vec<String> = foes.iter().map(|page| page.name.clone()).collect();
    let theirs = |key, label: &str, help, value: Option<i32>| {
        number(key, label, 0, help)
            .required(name.is_some())
            .shown(name.is_some())
            .defaults(value)
            .topic("opposed")
    };
    let help = "Opposes the trial: any name, a notebook character or another questor.";
    [
        Field::new("foe", "Foe", Kind::Name, help).extra('f').ideas(&names).topic("opposed"),
        theirs("foe-talent", "Foe talent", "The foe's dice.", numbers.map(|pair| pair.0)),
        theirs("foe-skill", "Foe skill", "Lowers the foe's target.", numbers.map(|pair| pair.1)),
    ]
}

fn judgment() -> Field {
    let help = "Adds wisdom dice. A bad defeat costs wisdom and leaves no infirmity.";
    Field::new("judgment", "Judgment", Kind::Flag, help).extra('j').topic("judgments")
}

pub fn fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, who) = (&state.game, args.ids("who"));
    let (group, opposed) = (who.len() > 1, args.has("foe"));
    let member = |key, label: &str, help, hotkey| {
        Field::new(key, label, Kind::One(game.cast()), help).extra(hotkey).shown(group).topic("groups")
    };
    let weaknesses = fields::subject(game, args).map(|questor| questor.weaknesses.join("; "));
    let mut fields = vec![
        Field::new("who", "Who", Kind::Many(game.cast()), "One questor, or a group.")
            .subject()
            .topic("groups"),
        fields::aptitude(game),
        Field::new("goal", "Goal", Kind::Name, "What is at stake, for the log.").extra('g'),
    ];
    fields.extend(foe(state, args));
    fields.extend([
        number("foe-complexity", "Foe complexity", 0, "If it differs from the party's.")
            .extra('o')
            .shown(opposed),
        difficulty(args).shown(!opposed),
        complexity(args, 6),
        member("leader", "Leader", "Lends their skill to the group, and narrates.", 'l'),
        strength(game, args),
        aid(),
        Field::new("carry", "Carry aid", Kind::Flag, "Uses aid bought earlier in this scene again, free.")
            .extra('k')
            .shown(game.carried.iter().any(|aid| who.contains(&aid.who)))
            .topic("aid"),
        judgment(),
        each("weakness", "Weakness", "Dice that the player gives up to a weakness, usually 2 or 3.")
            .extra('w')
            .start(2)
            .gloss(weaknesses.unwrap_or_default())
            .topic("weaknesses"),
        number(
            "np",
            "NP paid",
            0,
            "For the weakness: 1 if it harms the scene, 2 the goals, 3 or more the quest.",
        )
        .hotkey('p')
        .shown(args.get::<Vec<i32>>("weakness").is_some_and(|lost| lost.iter().any(|dice| *dice > 0)))
        .suggest(Some(1))
        .topic("weaknesses"),
        wield(game),
        number("deed", "Deed", 1, "Declares a good deed worth this many dice, paid only on success.")
            .extra('v')
            .topic("virtue"),
        virtue::target("deed-target", args).required(args.has("deed")).shown(args.has("deed")),
        wound(game),
        Field::new("spare", "Spare", Kind::Many(game.cast()), "Members whom a defeat does not wound.")
            .extra('x')
            .shown(group)
            .topic("groups"),
        member("narrator", "Narrator", "Settles who tells a victory when the top scores tie.", 'n'),
    ]);
    fields.extend(fields::dice());
    let [faces, count] = fields::dice().map(|field| field.shown(opposed));
    fields.extend([
        Field { key: "foe-dice", label: "Foe dice".into(), ..faces }.rival("foe-successes"),
        Field { key: "foe-successes", label: "Foe successes".into(), ..count }.rival("foe-dice"),
    ]);
    fields
}

pub fn preview(state: &State, args: &Args) -> Option<Preview> {
    let trial: Trial =
        args.typed().ok().filter(|_| args.has("aptitude") && (!args.has("foe") || args.has("foe-talent")))?;
    let (game, hands) = (&state.game, trial.hands(state).ok().filter(|hands| !hands.is_empty())?);
    let (foe, against) = (trial.foe_hand(game), trial.against(game));
    pool::within_limit(&hands).and_then(|()| pool::within_limit(foe.as_slice())).ok()?;
    let needed = if let Against::Difficulty(needed) = against { Some(needed) } else { None };
    let mut ask = pool::ask(&hands, needed);
    let mut rows = pool::working(&hands);
    if let Some(foe) = &foe {
        ask += &format!(", against {} with {}", foe.name, foe.brief());
    }
    let chances = pool::chances(&hands, against);
    let harm =
        if trial.is_judgment(state) { format!("{} loss", game.terms().wisdom) } else { "injury".to_owned() };
    let tie = if foe.is_some() { format!("  tie {}", percent(chances.tie)) } else { String::new() };
    let mut odds =
        vec![pool::meter("Win", chances.win, &format!("{tie}  {harm} {}", percent(chances.injury)))];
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
    Some(Preview { ask, rows, odds, ..Preview::default() })
}

pub fn judge_fields(_: &State, _: &Args) -> Vec<Field> {
    vec![Field::new("off", "Call it off", Kind::Flag, "Withdraws an unannounced judgment.").hotkey('o')]
}

const PREPARED: [&str; 8] =
    ["goal", "aptitude", "difficulty", "complexity", "foe", "foe-talent", "foe-skill", "judgment"];

/// Giving the goal of a prepared trial edits it, so its words are the defaults.
pub fn prepared_fields(state: &State, args: &Args) -> Vec<Field> {
    let old = Prepared::named(state, args);
    let aptitude = Field { subject: false, required: false, ..fields::aptitude(&state.game) };
    let mut fields =
        vec![Field::new("goal", "Goal", Kind::Name, "Names it in the notebook.").subject(), aptitude];
    fields.extend(
        [difficulty(args), complexity(args, 6)].into_iter().chain(foe(state, args)).chain([judgment()]),
    );
    for field in &mut fields[1..] {
        field.default =
            old.word(field.key).map_or(std::mem::take(&mut field.default), |word| vec![word.to_owned()]);
    }
    let help = "A judgment that the players learn of as they roll.";
    fields.push(
        Field::new("unannounced", "Unannounced", Kind::Flag, help).defaults(old.twist()).topic("judgments"),
    );
    fields.extend(old.texts());
    fields.insert(1, notebook::former_name());
    fields
}

pub fn prepare(turn: &mut Turn, args: Args) -> Ruled {
    let word = |key: &str| match args.get::<Value>(key).filter(|_| args.has(key))? {
        Value::String(text) => Some(text),
        other => Some(other.to_string()),
    };
    prepared::file(turn, &args, "trial", PREPARED.map(|key| (key, word(key))), args.has("unannounced"))
}
