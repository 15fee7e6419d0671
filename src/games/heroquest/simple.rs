//! Simple, automatic and mock contests, and what opposes a hero in them.

use serde::{Deserialize, Serialize};

use super::attempt::{Attempt, Purpose, Rolled, rolled};
use super::consequences::{self, Stakes};
use super::fields::{self, flag};
use super::hero::{Harm, Hero};
use super::stance::{FOE, OWN, Stance};
use super::tiers;
use super::{Commands, HeroQuest, State, Turn, cycle, genre, long, possessions, prosperity};
use crate::engine::command::{Command, Frame, Spec};
use crate::engine::field::{Choice, Field, Kind};
use crate::engine::id::Id;
use crate::engine::names;
use crate::engine::reading::Args;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::shell::notebook;
use crate::engine::shell::prepared::{self, Prepared};
use crate::engine::text::fold;

pub fn commands() -> Commands {
    let contest =
        Spec::new("contest", "Simple contest", "Rolls one ability against a resistance, a foe or a flaw.");
    let automatic = Spec::new("automatic", "Automatic success", "Grants a minor victory without a roll.");
    let mock = Spec::new(
        "mock",
        "Mock contest",
        "Secretly makes the next simple contest a victory, unless it is fumbled.",
    );
    let prepare = Spec::new(
        "prepare contest",
        "Prepare a contest",
        "Writes a contest into the notebook, to load later.",
    );
    vec![
        rolled!(contest.hint('t', "contest").topic("contests"), contest_fields, plan).offered(fields::anyone),
        rolled!(automatic.key('y').topic("automatic"), automatic_fields, plan_automatic)
            .offered(fields::anyone),
        Command::new(
            mock.key('M').topic("automatic").gm_only(),
            |_, _| vec![flag("off", "Call it off", "Makes the next contest real again.").hotkey('o')],
            arm,
        ),
        Command::new(
            prepare.topic("notebook").frame(Frame::Sheet).gm_only(),
            prepared_fields,
            write_prepared,
        ),
    ]
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Framing {
    pub goal: String,
    secondary: String,
    stakes: Stakes,
    pub binary: bool,
    /// The first side's degree if a binary contest ties.
    pub tie_break: i32,
    /// It is no major obstacle, so it stays off the pass/fail chart.
    aside: bool,
    venture: Option<(Id, prosperity::Way)>,
    craft: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure(Id, Option<Id>, String);

/// The hero that a foe's name means, if it is the whole of a name or one word of it.
pub fn rival<'a>(game: &'a HeroQuest, foe: &str) -> Option<&'a Hero> {
    names::called_in_part(foe, game.party(), |hero| &hero.name)
}

/// The rating and hero points of a supporting character or a creature.
pub fn foe_numbers(state: &State, name: &str) -> Option<(i32, i32)> {
    let page = notebook::foe(state, name);
    let creature = || names::called(name, genre::creatures(&state.game), |creature| &creature.name);
    page.and_then(|page| page.numbers).or_else(|| creature().map(|creature| (creature.best(), 0)))
}

pub fn foe_field(state: &State, key: &'static str, help: &'static str) -> Field {
    let pages = notebook::pages(&state.table, &state.secrets.notebook).map(|(_, page)| page);
    let names: Vec<String> = (pages.filter(|page| page.numbers.is_some()).map(|page| page.name.clone()))
        .chain(genre::creatures(&state.game).map(|creature| creature.name.clone()))
        .chain(state.game.party().map(|hero| hero.name.clone()))
        .collect();
    fields::name(key, "Foe", help).ideas(&names)
}

/// Who rolls, and with what.
pub fn actor_fields(state: &State, args: &Args) -> [Field; 2] {
    [fields::who(&state.game), OWN.ability_field(fields::named(&state.game, args, "who")).subject()]
}

pub fn actor<'a>(game: &'a HeroQuest, args: &Args) -> Ruled<(&'a Hero, Stance)> {
    let hero = game.hero(args.need("who")?)?;
    args.need::<serde_json::Value>("ability")?;
    let mut stance = Stance::of(game, hero, args, &OWN);
    stance.objections.extend(
        (stance.harm == Some(Harm::Dazed)).then(|| format!("{} is dazed, and can only defend.", hero.name)),
    );
    Ok((hero, stance))
}

/// The resistance, which follows the pass/fail cycle unless `usual` or the Narrator gives one.
pub fn resistance_fields(state: &State, args: &Args, usual: Option<(i32, &str)>) -> [Field; 3] {
    let hero = fields::named(&state.game, args, "who");
    let is_master = hero.is_some_and(|hero| {
        args.get("ability").and_then(|id| hero.ability(id)).is_some_and(|used| used.rating >= hero.best())
    });
    let class =
        args.get::<String>("class").and_then(|word| cycle::CLASSES.iter().position(|class| *class == word));
    let (rating, why) = match (usual, class) {
        (Some((rating, why)), None) => (rating, why.to_owned()),
        _ => {
            let class = class.unwrap_or(cycle::suggested(&state.game));
            (
                cycle::resistance(&state.game, class, args.has("master")),
                cycle::CLASSES[class].replace('-', " "),
            )
        }
    };
    let mut gloss =
        if args.number("resistance").is_none_or(|given| given == rating) { why } else { String::new() };
    // While veiled, a hidden foe looks like any stranger until the roll.
    if !gloss.is_empty() && args.has("foe") && foe_numbers(state, &args.text("foe")).is_none() {
        gloss += ", unless the notebook rates this foe";
    }
    [
        fields::word("class", "Class", &cycle::CLASSES, "Sets the resistance from the party's abilities.")
            .extra('c')
            .topic("resistances"),
        flag(
            "master",
            "Master base",
            "Some hero's best ability applies, so the base is the party's average best.",
        )
        .defaults(is_master.then_some("yes"))
        .extra('k')
        .topic("resistances"),
        Field::new(
            "resistance",
            "Resistance",
            tiers::TIERED,
            "As in 14, 7W or 27. By default the pass/fail cycle sets it.",
        )
        .subject()
        .default(tiers::write(rating))
        .gloss(gloss)
        .hotkey('r')
        .topic("resistances"),
    ]
}

fn contest_fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, foe) = (&state.game, args.text("foe"));
    let (hero, rival) = (fields::named(game, args, "who"), rival(game, &foe));
    let flaws = hero
        .into_iter()
        .flat_map(|hero| hero.flaws.iter().enumerate().map(|(place, flaw)| (flaw, hero.flaw_number(place))))
        .filter(|(_, number)| *number > 0);
    let flaw = flaws
        .clone()
        .find(|(flaw, _)| Some(flaw.id) == args.get("flaw"))
        .map(|(_, number)| (number, "the flaw"));
    let slaying = (args.get("stakes") == Some(Stakes::Slay)).then_some((14, "14 to 14W, by the victim"));
    let usual = flaw
        .or(foe_numbers(state, &foe).map(|numbers| (numbers.0, "the foe")))
        .or(slaying)
        .or(long::group_resistance(game));
    let flaws: Vec<Choice> = flaws.map(|(flaw, _)| Choice::new(flaw.id, &flaw.name)).collect();
    let mut fields = Vec::from(actor_fields(state, args));
    fields.extend([
        fields::prize(),
        foe_field(state, "foe", "Any name, a notebook character, a creature or another hero.").extra('f'),
        FOE.ability_field(rival).shown(rival.is_some()).required(rival.is_some()),
        Field::new("flaw", "Own flaw", Kind::One(flaws.clone()), "The hero contests against this flaw.")
            .extra('l')
            .shown(!flaws.is_empty())
            .topic("flaws"),
        consequences::stakes_field(),
    ]);
    fields.extend(resistance_fields(state, args, usual).map(|field| field.shown(rival.is_none())));
    fields.extend(OWN.modifier_fields(game, hero, args));
    fields.extend(
        FOE.modifier_fields(game, rival, args)
            .into_iter()
            .map(|field| Field { shown: field.shown && !foe.is_empty(), ..field }),
    );
    fields.extend([
        fields::name("secondary", "Second goal", "Won only by a major or complete victory.").extra('d'),
        flag("binary", "No ties", "A tie makes no sense here, so it goes to the hero.").extra('n'),
        flag("aside", "Off the chart", "It is no major obstacle, so the pass/fail cycle ignores it.")
            .extra('x')
            .topic("cycle"),
        fields::name("craft", "Craft", "An item that a victory makes.").extra('i').topic("gear"),
    ]);
    fields.extend(prosperity::stake_fields(game, args));
    fields.push(fields::dice());
    fields
}

fn framing(args: &Args) -> Framing {
    Framing {
        goal: args.text("goal"),
        secondary: args.text("secondary"),
        stakes: args.get("stakes").unwrap_or_default(),
        binary: args.has("binary"),
        tie_break: 1,
        aside: args.has("aside"),
        venture: args.get("venture").map(|id| (id, args.get("way").unwrap_or_default())),
        craft: args.text("craft"),
    }
}

fn deed(goal: &str, verb: &str) -> String {
    if goal.is_empty() { verb.to_owned() } else { format!("{verb} for “{goal}”") }
}

fn plan(state: &State, args: &Args) -> Ruled<Attempt> {
    let (game, name, mut framing) = (&state.game, args.text("foe"), framing(args));
    let (hero, mut own) = actor(game, args)?;
    let flaw =
        hero.flaws.iter().find(|flaw| Some(flaw.id) == args.get("flaw")).map(|flaw| flaw.name.as_str());
    let mut foe = match rival(game, &name) {
        Some(rival) if rival.id == hero.id => {
            return Err(Refusal::input(format!("{} cannot be on both sides.", hero.name)).at("foe"));
        }
        Some(rival) => {
            args.need::<serde_json::Value>("foe-ability")?;
            framing.tie_break = (hero.hp - rival.hp).signum();
            Stance::of(game, rival, args, &FOE)
        }
        None => Stance::bare(
            if name.is_empty() { flaw.unwrap_or("Resistance") } else { &name },
            args.need("resistance")?,
        )
        .modified(args, &FOE),
    };
    foe.side.purse = foe_numbers(state, &name).map_or(0, |numbers| numbers.1);
    if let Some([mine, theirs]) = long::group_crowding(game, hero.id, &name) {
        (own, foe) = (own.add(mine, "opponents"), foe.add(theirs, "opponents"));
    }
    let retried = !framing.goal.is_empty()
        && game.failed.contains(&Failure(hero.id, own.side.ability, fold(&framing.goal)));
    let feeds_back =
        framing.venture.is_some() && game.ventures.iter().any(|venture| own.side.boons.contains(&venture.id));
    Ok(Attempt::new(deed(&framing.goal, "contests"), Purpose::Simple(framing), own, foe)
        .object(retried, "That was tried and lost. It needs another ability, or new circumstances.")
        .object(feeds_back, "Prosperity does not modify a contest that could change it."))
}

fn automatic_fields(state: &State, args: &Args) -> Vec<Field> {
    let mut fields = Vec::from(actor_fields(state, args));
    let aside = flag("aside", "Off the chart", "It is no major obstacle, so the pass/fail cycle ignores it.")
        .default("yes")
        .hotkey('x');
    fields.extend([
        fields::prize(),
        foe_field(state, "foe", "Who is overcome, if anyone. Never another hero.").extra('f'),
        aside,
    ]);
    fields.extend(
        OWN.modifier_fields(&state.game, fields::named(&state.game, args, "who"), args)
            .into_iter()
            .filter(|field| field.key == "applies"),
    );
    fields
}

fn plan_automatic(state: &State, args: &Args) -> Ruled<Attempt> {
    let (own, framing) = (actor(&state.game, args)?.1, Framing { stakes: Stakes::Nothing, ..framing(args) });
    let attempt = Attempt::new(
        deed(&framing.goal, "succeeds at once"),
        Purpose::Automatic(framing),
        own,
        Stance::default(),
    );
    Ok(attempt.object(
        rival(&state.game, &args.text("foe")).is_some(),
        "No hero succeeds automatically against another.",
    ))
}

pub fn conclude(turn: &mut Turn, framing: &Framing, rolled: &Rolled) -> Ruled {
    let (degree, [own, foe]) = (rolled.degree, &rolled.sides);
    let Some(hero) = own.hero else { return Ok(()) };
    if matches!(rolled.purpose, Purpose::Simple(_)) && long::tally(turn, rolled)? {
        return Ok(());
    }
    if !framing.secondary.is_empty() && degree > 0 {
        turn.tell(format!(
            "The second goal, “{}”, is {}",
            framing.secondary,
            if degree >= 3 { "won too" } else { "not won" }
        ));
    }
    if framing.stakes == Stakes::Slay {
        turn.tell(if degree > 0 { "The killing is done" } else { "Reluctance stays the hand" });
    }
    if degree < 0 && !framing.goal.is_empty() {
        turn.game.failed.push(Failure(hero, own.ability, fold(&framing.goal)));
    }
    if matches!(rolled.purpose, Purpose::Simple(_)) {
        for (side, other, degree) in [(own, foe, degree), (foe, own, -degree)] {
            consequences::after_contest(turn, side, other, degree, framing.stakes)?;
        }
    }
    if let Some((venture, way)) = framing.venture {
        prosperity::shift(turn, venture, way, degree);
    }
    possessions::craft(turn, own, &framing.craft, degree)?;
    if !framing.aside && turn.game.long.is_none() && foe.hero.is_none() {
        let used = own
            .ability
            .and_then(|id| turn.game.hero(hero).ok()?.ability(id))
            .map_or(own.name.clone(), |ability| ability.title());
        let obstacle = if framing.goal.is_empty() { used } else { format!("“{}”", framing.goal) };
        cycle::record(turn, &obstacle, degree);
        // A hero point replaces what the recap was to say of this roll.
        let (lead, bumped) = (format!("{}, {obstacle}: ", own.name), own.points + foe.points > 0);
        turn.table.highlights.pop_if(|last| bumped && last.starts_with(&lead));
        if degree.abs() >= 3 {
            turn.table.remember(format!("{lead}{}.", super::dice::degree_name(degree)));
        }
    }
    Ok(())
}

fn arm(turn: &mut Turn, args: Args) -> Ruled {
    turn.secrets.notebook.twist = !args.has("off");
    turn.confide(if args.has("off") {
        "The next contest is real"
    } else {
        "The next simple contest is a mock one, unless it is between heroes. The resistance's die will be forged, so keep yours out of sight, and give it no more masteries than the hero"
    });
    Ok(())
}

fn prepared_fields(state: &State, args: &Args) -> Vec<Field> {
    let old = Prepared::named(state, args);
    let own = [
        fields::name("goal", "Prize", "Names it in the notebook. An existing one is edited.").subject(),
        notebook::former_name(),
        foe_field(state, "foe", "Who opposes it, if anyone.").defaults(old.word("foe")),
        Field::new(
            "resistance",
            "Resistance",
            tiers::TIERED,
            "By default the pass/fail cycle sets it when it is rolled.",
        )
        .defaults(old.word("resistance")),
        flag("mock", "Mock", "It is secretly a victory, unless it is fumbled.").defaults(old.twist()),
    ];
    own.into_iter().chain(old.texts()).collect()
}

fn write_prepared(turn: &mut Turn, args: Args) -> Ruled {
    let words = [
        ("goal", args.get("goal")),
        ("foe", args.get("foe")),
        ("resistance", args.number("resistance").map(tiers::write)),
    ];
    prepared::file(turn, &args, "contest", words, args.has("mock"))
}
