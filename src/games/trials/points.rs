//! Narrative points: awarding them, and spending them on facts.

use crate::engine::highlights::{Weight, quoting};
use serde::{Deserialize, Serialize};

use super::fields::{self, BY, NP, TEXT, WHO, number};
use super::payment::{self, points};
use super::{Commands, State, Trials, Turn, grail, party};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::Choice;
use crate::engine::command::{Command, no_fields};
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::engine::text::{capital, sentence};
use crate::engine::view::{Preview, Tone};

pub const INFLUENCE: Arg<String> = Arg::new("influence");
pub const ADVANTAGE: Arg<String> = Arg::new("advantage");
pub const HARM: Arg<String> = Arg::new("harm");
pub const INVOKED: Arg<String> = Arg::new("weakness");

const fn spec(name: &'static str, title: &'static str, help: &'static str) -> Spec {
    Spec::new(name, title, help).topic("points")
}

pub const SPEND: Spec = spec("spend", "Spend points", "Buys a fact in the story, with a guide to its price.")
    .also("pay fact narrate np")
    .hint('s', "spend");
pub const INVOKE: Spec =
    spec("weakness", "Invoke a weakness", "Pays a player whose questor's weakness harms the story.")
        .also("flaw vice fault")
        .topic("weaknesses")
        .key('w');

pub fn commands() -> Commands {
    let awarding =
        spec("award", "Award points", "Rewards good play with narrative points.").also("reward bonus np");
    let refunding = spec("refund", "Refund", "Rejects the last bought narration and returns its price.")
        .also("reject veto return")
        .previewed();

    vec![
        Command::new(awarding.hint('p', "award"), award_fields, award).offered(fields::anyone),
        Command::new(SPEND, spend_fields, spend).offered(fields::anyone),
        Command::new(refunding, no_fields, refund)
            .preview(refund_preview)
            .offered(|state| state.game.last_spend.is_some()),
        Command::new(INVOKE, weakness_fields, invoke).offered(fields::anyone),
    ]
}

fn award_fields(state: &State, _: &Args) -> Vec<Field> {
    vec![
        fields::who(&state.game),
        number(NP, "Points", 1, "Usually 1 to 3.").default(1).hotkey('p'),
        fields::text("For", "What earned it.").extra('t'),
    ]
}

fn award(turn: &mut Turn, args: &Args) -> Ruled {
    let (who, np) = (args.need(WHO)?, args.get(NP).unwrap_or(0));
    turn.game.player_mut(who)?.np += np;
    turn.tell(format!("{} gains {}", turn.game.voice(who), points(np)));
    turn.quote(&args.text(TEXT));
    Ok(())
}

/// One row of the price guide: the word that picks it, what it means and the points that it is worth.
struct Grade {
    word: &'static str,
    meaning: &'static str,
    price: Price,
}

#[derive(Clone, Copy, Default)]
struct Price {
    least: i32,
    most: i32,
}

const fn grade(word: &'static str, meaning: &'static str, least: i32, most: i32) -> Grade {
    Grade { word, meaning, price: Price { least, most } }
}

type Guide = [Grade; 4];

const INFLUENCE_GUIDE: Guide = [
    grade("scene", "a detail of the scene", 1, 1),
    grade("scene-major", "a turn in the scene", 2, 3),
    grade("world", "a detail of the world", 3, 4),
    grade("world-major", "a turn in the world", 4, 5),
];
const ADVANTAGE_GUIDE: Guide = [
    grade("slight", "slight or none", 0, 0),
    grade("local", "great, here and now", 1, 1),
    grade("solves", "solves the situation", 2, 3),
    grade("quest", "advances the quest", 3, 4),
];
const HARM_GUIDE: Guide = [
    grade("minor", "a small obstacle", 1, 1),
    grade("local", "real trouble here", 2, 3),
    grade("problem", "an urgent new problem", 3, 4),
    grade("quest", "sets back the quest", 4, 5),
];

/// The least and most that the guide would charge. A house rule deepens the discount for harm, and
/// lets it pay.
fn price(game: &Trials, args: &Args) -> Price {
    let chosen = |arg: Arg<String>, guide: &Guide| {
        let word = args.get(arg)?;
        guide.iter().find(|grade| grade.word == word).map(|grade| grade.price)
    };
    let bonus = game.house.harm_bonus;
    let base = chosen(INFLUENCE, &INFLUENCE_GUIDE).unwrap_or(Price { least: 1, most: 1 });
    let surcharge = chosen(ADVANTAGE, &ADVANTAGE_GUIDE).unwrap_or_default();
    let discount = chosen(HARM, &HARM_GUIDE)
        .map(|harm| Price { least: harm.least + bonus, most: harm.most + bonus })
        .unwrap_or_default();
    Price {
        least: (base.least + surcharge.least - discount.most).max(-bonus),
        most: (base.most + surcharge.most - discount.least).max(-bonus),
    }
}

fn spend_fields(state: &State, args: &Args) -> Vec<Field> {
    let scale = |arg, label: &'static str, guide: &Guide, help| {
        let choices = guide.iter().map(|grade| Choice::new(grade.word.to_owned(), grade.meaning));
        Field::one(arg, label, choices.collect(), help)
    };
    let Price { least, most } = price(&state.game, args);
    let guide = if least == most {
        format!("the guide says {least}")
    } else {
        format!("the guide says {least} to {most}")
    };
    vec![
        fields::who(&state.game),
        scale(INFLUENCE, "Influence", &INFLUENCE_GUIDE, "How much the fact changes.")
            .default("scene")
            .hotkey('i'),
        scale(ADVANTAGE, "Advantage", &ADVANTAGE_GUIDE, "How much it helps the party.")
            .default("slight")
            .hotkey('a'),
        scale(HARM, "Harm", &HARM_GUIDE, "How much it hurts the party, which makes it cheaper.").extra('h'),
        number(NP, "Price", -2, "The GM's price. By default, the guide's lowest.")
            .default(least)
            .gloss(guide)
            .hotkey('p'),
        fields::text("Fact", "It may not contradict what is established, or reveal a mystery.").extra('t'),
    ]
}

/// The last narration that was bought, in case the GM rejects it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spent {
    pub who: Id,
    pub np: i32,
    pub entry: u32,
}

fn spend(turn: &mut Turn, args: &Args) -> Ruled {
    let (who, np) = (args.need(WHO)?, args.get(NP).unwrap_or(0));
    grail::require_ordinary_play(turn)?;
    party::require_present(turn, who)?;
    let floor = -turn.game.house.harm_bonus;
    turn.forbid(np < floor, format!("A narration costs at least {floor}, however harmful."))?;
    let had = turn.game.player_mut(who)?.np;
    payment::pay_np(turn, who, np)?;
    turn.game.last_spend = Some(Spent { who, np: np.min(had), entry: turn.entry_number() });
    let voice = turn.game.voice(who);
    turn.tell(match np {
        1.. => format!("{voice} spends {} on the story", points(np)),
        0 => format!("{voice} adds to the story for free"),
        _ => format!("{voice} gains {} for making trouble", points(-np)),
    });
    turn.quote(&args.text(TEXT));
    if let Some(fact) = args.get(TEXT) {
        turn.remember(Weight::Notable, quoting(&format!("{} adds to the story", capital(&voice)), &fact));
    }
    Ok(())
}

impl Spent {
    /// Who gets what back. A harmful fact may have paid its player, who then returns what is left of that.
    fn repayment(&self, game: &Trials) -> String {
        let (voice, owned) =
            (game.voice(self.who), game.questor(self.who).map_or(0, |questor| game.np(questor)));
        match self.np {
            0.. => format!("{voice} gets back {}", points(self.np)),
            _ => format!("{voice} gives back {}", points(owned.min(-self.np))),
        }
    }
}

fn refund_preview(state: &State, _: &Args) -> Option<Preview> {
    let spent = state.game.last_spend.as_ref()?;
    Some(Preview::of(vec![
        Tone::Plain.row(sentence(&capital(&spent.repayment(&state.game)))),
        Tone::Dim.row(format!("The narration of entry {} is rejected.", spent.entry)),
    ]))
}

fn refund(turn: &mut Turn, _: &Args) -> Ruled {
    let spent = turn.game.last_spend.take();
    let spent = spent.ok_or_else(|| Refusal::input("No bought narration is left to refund."))?;
    turn.tell(format!(
        "The narration of entry {} is rejected, and {}",
        spent.entry,
        spent.repayment(&turn.game)
    ));
    turn.retract(spent.entry);
    let player = turn.game.player_mut(spent.who)?;
    player.np = (player.np + spent.np).max(0);
    Ok(())
}

fn weakness_fields(state: &State, args: &Args) -> Vec<Field> {
    let owned = fields::subject(&state.game, args).map_or(&[][..], |questor| &questor.weaknesses);
    let reach = match args.get(NP).unwrap_or(1) {
        ..=1 => "harms the scene",
        2 => "harms the party's goals",
        _ => "harms the quest",
    };
    let choices = owned.iter().map(|weakness| Choice::new(weakness.clone(), weakness)).collect();
    vec![
        fields::who(&state.game),
        Field::one(INVOKED, "Weakness", choices, "One on the sheet.").subject().required(owned.len() > 1),
        number(NP, "Points", 0, "1 if it harms the scene, 2 the goals, 3 or more the quest.")
            .default(1)
            .gloss(reach)
            .hotkey('p'),
        fields::text("Harm", "What it costs the party.").extra('t'),
        fields::by(),
    ]
}

fn invoke(turn: &mut Turn, args: &Args) -> Ruled {
    let (who, np) = (args.need(WHO)?, args.get(NP).unwrap_or(0));
    grail::require_ordinary_play(turn)?;
    party::require_present(turn, who)?;
    let questor = turn.game.questor(who)?.clone();
    let (name, voice) = (&questor.name, turn.game.voice(who));
    turn.forbid(
        fields::is_stranger(&turn.game, &questor, &args.text(BY)),
        format!("Only {voice} may invoke {name}'s weaknesses."),
    )?;
    turn.game.player_mut(who)?.np += np;
    let weakness = args.get(INVOKED).or_else(|| questor.weaknesses.first().cloned());
    turn.tell(format!(
        "{name} gives in to a weakness{}",
        weakness.map(|w| format!(": {w}")).unwrap_or_default()
    ));
    turn.quote(&args.text(TEXT));
    turn.tell(format!("{voice} gains {}", points(np)));
    Ok(())
}
