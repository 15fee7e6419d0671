//! Making a hero by list, by prose or as you go, and changing the sheet afterwards.

use super::fields::{self, ABILITY, HP, NAME, NEW_ABILITIES, NEW_FLAWS, RATING, WHO};
use super::genre::{self, Origin};
use super::hero::{Ability, Failing, Flaw, Hero, Method, STARTING, Sort};
use super::{Commands, HeroQuest, State, Turn, attempt, budget, prose, sheet, tiers};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::{Choice, Choosable, Pick};
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::limits;
use crate::engine::names;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::{Frame, Spec};
use crate::engine::text::{capital, clip, fold, same_name, signed};
use crate::engine::view::{Preview, Row};

pub const PLAYER: Arg<String> = Arg::new("player");
pub const CONCEPT: Arg<String> = Arg::new("concept");
pub const METHOD: Arg<Method> = Arg::new("method");
pub const PROSE: Arg<String> = Arg::new("prose");
pub const APPEARANCE: Arg<String> = Arg::new("appearance");
pub const HOOK: Arg<String> = Arg::new("hook");
/// An ability on the sheet or, by its name, one that the same command adds.
const COLOUR: Arg<Pick> = Arg::new("colour");

const fn spec(name: &'static str, title: &'static str, help: &'static str) -> Spec {
    Spec::new(name, title, help).topic("creation")
}

pub const HERO: Spec = spec(
    "hero",
    "New hero",
    "Makes a hero by list, by prose or as you go. The sheet may be left unfinished.",
)
.also("add create make character player")
.key('c')
.frame(Frame::Sheet);

pub const EDIT: Spec = spec(
    "edit",
    "Edit a sheet",
    "Adds or re-rates abilities from the creation budget, adds flaws, or rewords.",
);

pub fn commands() -> Commands {
    let adjusting = spec("adjust", "Adjust numbers", "Corrects hero points or a rating directly.");
    vec![
        Command::new(HERO, |state, args| sheet_fields(state, args, false), write).preview(preview),
        Command::new(EDIT.key('C').frame(Frame::Sheet), |state, args| sheet_fields(state, args, true), write)
            .preview(preview)
            .offered(fields::anyone),
        Command::new(adjusting.key('A'), adjust_fields, adjust).offered(fields::anyone),
        Command::new(
            spec("retire", "Retire a hero", "Takes a hero out of play."),
            |state, _| vec![fields::who(&state.game)],
            retire,
        )
        .offered(fields::anyone),
    ]
}

/// The kind that a tag such as "ally:" names, and the rest.
pub fn tagged<'a, T: Copy + Default>(text: &'a str, tags: &[(&str, T)]) -> (T, &'a str) {
    let found = text.split_once(':').and_then(|(tag, rest)| {
        Some((tags.iter().find(|(word, _)| *word == fold(tag.trim()).trim_end_matches('s'))?.1, rest))
    });
    found.map_or((T::default(), text.trim()), |(kind, rest)| (kind, rest.trim()))
}

/// An ability as it was typed.
pub struct TypedAbility {
    /// It has the starting rating, whatever was typed.
    pub ability: Ability,
    /// The rating that followed its name, if one did.
    pub rating: Option<i32>,
}

/// Reads a text such as "ally: Sir Kay 2W".
pub fn read_ability(text: &str) -> Ruled<TypedAbility> {
    let (sort, rest) = tagged(text, &Sort::TAGS);
    let rated = rest
        .rsplit_once(' ')
        .filter(|(_, last)| last.starts_with(|c: char| c.is_ascii_digit()))
        .and_then(|(name, last)| Some((name, tiers::read(last).ok()?)));
    let name = rated.map_or(rest, |(name, _)| name).split_whitespace().collect::<Vec<_>>().join(" ");
    if name.is_empty() || name.chars().count() > limits::NAME {
        return Err(Refusal::input(format!(
            "\"{}\" needs a name of 1 to {} characters.",
            clip(text, 30),
            limits::NAME
        ))
        .at(NEW_ABILITIES));
    }
    let ability = Ability { name: capital(&name), sort, rating: STARTING, ..Ability::default() };
    Ok(TypedAbility { ability, rating: rated.map(|(_, rating)| rating) })
}

fn sheet_fields(state: &State, args: &Args, editing: bool) -> Vec<Field> {
    let (game, blank) = (&state.game, Hero::default());
    let old = fields::named(game, args).unwrap_or(&blank);
    let is_prose = args.get(METHOD) == Some(Method::Prose);
    let text = |arg, label: &'static str, help, old: &String| Field::text(arg, label, help).default(old);
    let ideas: Vec<String> = genre::keywords(game).map(|keyword| keyword.name.clone()).collect();
    let found = prose::newly_marked(&args.text(PROSE), "").0.into_iter().filter(|_| !editing);
    let name = Field::name(NAME, "Name", "What the log calls them.").default(&old.name).required(true);
    let abilities = drafted(game, args).map(|draft| draft.hero.abilities).unwrap_or_default();
    let colour = |(ability, number): (&Ability, u32)| {
        let pick = if ability.id == Id::NONE { Pick::word(&ability.name) } else { Pick::Id(ability.id) };
        Choice::numbered(pick, ability.label(), number)
    };
    let colours: Vec<Choice<Pick>> = abilities.iter().zip(1..).map(colour).collect();
    let mut fields = if editing { vec![fields::who(game), name] } else { vec![name.subject()] };
    fields.extend([
        Field::name(PLAYER, "Player", "Who plays them.").default(&old.player),
        text(CONCEPT, "Concept", "A few words: a haughty priestess.", &old.concept),
        Field::one(METHOD, "Method", Choice::all([Method::List, Method::Prose, Method::Go]), "A list has 11 abilities, and prose 100 words. As you go, 13 are named in play.")
            .default(old.method.pick()),
        text(PROSE, "Prose", "Put each ability in [brackets], a keyword in [[two]], a flaw as [flaw: Vain], and free brand names in {braces}.", &old.prose).shown(is_prose),
        Field::text(NEW_ABILITIES.each(), "Ability", "A name and a rating, if not 13: Swordplay 7W. It may start with keyword:, ally:, patron:, contact:, community:, gear:, retainer: or sidekick:")
            .defaults(found)
            .ideas(&ideas),
        Field::text(NEW_FLAWS.each(), "Flaw", "Rolled against the hero, or else starting with penalty:, absolute:, dependent:, child:, adversary: or nemesis:")
            .enough(3)
            .topic("flaws"),
        text(APPEARANCE, "Appearance", "The high points.", &old.appearance),
        text(HOOK, "Hook", "What keeps getting them into trouble.", &old.hook),
        Field::one(COLOUR, "Colour ability", colours.clone(), "The most offbeat one above 13. It sets resistances.")
            .defaults(old.colour)
            .shown(!colours.is_empty())
            .topic("resistances"),
    ]);
    fields
}

/// Puts an ability on the sheet, with the abilities and flaws of its keyword if a pack knows it.
pub fn endow(game: &HeroQuest, hero: &mut Hero, mut ability: Ability) {
    if let Some(keyword) = genre::keywords(game).find(|keyword| same_name(&keyword.name, &ability.name)) {
        (ability.sort, ability.name) = (Sort::Keyword, keyword.name.clone());
        let rating = if game.options.made_together { ability.rating } else { STARTING };
        let new = keyword.abilities.iter().filter(|name| hero.named(name).is_none());
        let members: Vec<Ability> = new
            .map(|name| Ability {
                name: name.clone(),
                of: keyword.name.clone(),
                rating,
                made: ability.made.map(|_| rating),
                ..ability.clone()
            })
            .collect();
        let fixed =
            |place: usize| (keyword.kind == Origin::Species).then_some(if place == 0 { 17 } else { 13 });
        hero.flaws.extend(keyword.flaws.iter().enumerate().map(|(place, name)| Flaw {
            name: name.clone(),
            of: keyword.name.clone(),
            fixed: fixed(place),
            ..Flaw::default()
        }));
        hero.abilities.extend([ability].into_iter().chain(members));
    } else {
        hero.abilities.push(ability);
    }
}

/// A sheet as a command would leave it. Whatever is new on it has no id yet.
struct Draft {
    hero: Hero,
    /// The rules of creation that the command newly breaks.
    faults: Vec<String>,
}

fn drafted(game: &HeroQuest, args: &Args) -> Ruled<Draft> {
    let mut hero = fields::named(game, args).cloned().unwrap_or(Hero { hp: 3, ..Hero::default() });
    let (known, is_new) = (budget::faults(game, &hero), hero.id == Id::NONE);
    prose::check(&args.text(PROSE)).map_err(|problem| Refusal::input(problem).at(PROSE))?;
    let (marked, marked_flaws) = prose::newly_marked(&args.text(PROSE), &hero.prose);
    hero.name = args.text(NAME);
    hero.player = args.text(PLAYER);
    hero.concept = args.text(CONCEPT);
    hero.prose = args.text(PROSE);
    hero.appearance = args.text(APPEARANCE);
    hero.hook = args.text(HOOK);
    hero.method = args.get(METHOD).unwrap_or_default();
    hero.colour = args.get(COLOUR).and_then(|pick| pick.id());
    let flaws = [marked_flaws, args.list(NEW_FLAWS)].concat();
    let chosen = hero.flaws.iter().take_while(|flaw| flaw.of.is_empty()).count();
    let new = flaws.iter().map(|text| tagged(text, &Failing::TAGS)).map(|(failing, name)| Flaw {
        name: capital(name),
        failing,
        ..Flaw::default()
    });
    hero.flaws.splice(chosen..chosen, new);
    let community = Some(format!("community: {}", game.series.community))
        .filter(|_| is_new && !game.series.community.is_empty());
    let mut faults = Vec::new();
    for text in marked.iter().chain(&args.list(NEW_ABILITIES)).chain(&community) {
        let TypedAbility { ability, rating } = read_ability(text)?;
        let free = ability.sort == Sort::Community && same_name(&ability.name, &game.series.community);
        match (hero.named(&ability.name).cloned(), rating) {
            (Some(old), Some(rating)) => {
                let together = game.options.made_together;
                faults.extend(
                    (together && !old.of.is_empty())
                        .then(|| format!("{} shares the rating of {}.", old.name, old.of)),
                );
                let change = rating - old.rating;
                let moved = |other: &&mut Ability| {
                    !other.is_lent() && (other.name == old.name || (together && other.of == old.name))
                };
                hero.abilities.iter_mut().filter(moved).for_each(|other| {
                    (other.rating, other.made) =
                        (other.rating + change, Some(other.made.unwrap_or(STARTING) + change))
                });
            }
            (Some(_), None) => {}
            (None, _) => endow(
                game,
                &mut hero,
                Ability {
                    rating: rating.unwrap_or(STARTING),
                    made: rating.or(Some(STARTING)),
                    free,
                    ..ability
                },
            ),
        }
    }
    // A keyword's flaw that is also chosen takes the chosen one's place in the order.
    for place in (0..hero.flaws.len()).rev() {
        if let Some(first) =
            hero.flaws[..place].iter().position(|earlier| same_name(&earlier.name, &hero.flaws[place].name))
        {
            let again = hero.flaws.remove(place);
            (hero.flaws[first].of, hero.flaws[first].fixed) = (again.of, again.fixed);
        }
    }
    faults.extend(budget::faults(game, &hero).into_iter().filter(|fault| !known.contains(fault)));
    Ok(Draft { hero, faults })
}

fn preview(state: &State, args: &Args) -> Option<Preview> {
    let hero = drafted(&state.game, args).ok()?.hero;
    Some(Preview::of(
        [
            budget::rows(&state.game, &hero),
            vec![Row::Gap],
            sheet::ability_rows(&hero),
            sheet::flaw_rows(&hero),
        ]
        .concat(),
    ))
}

/// Gives an id to the sheet, and to whatever is on it, that has none.
fn give_ids(turn: &mut Turn, hero: &mut Hero) {
    let ids = hero
        .abilities
        .iter_mut()
        .map(|ability| &mut ability.id)
        .chain(hero.flaws.iter_mut().map(|flaw| &mut flaw.id));
    [&mut hero.id].into_iter().chain(ids).filter(|id| **id == Id::NONE).for_each(|id| *id = turn.new_id());
}

/// Puts the sheet in the series.
pub fn file(turn: &mut Turn, mut hero: Hero) -> Ruled {
    names::require_unused(&turn.game.cast(), hero.id, &hero.name, "hero")?;
    limits::at_most(hero.abilities.len() + hero.flaws.len(), 300, "abilities and flaws")
        .map_err(|problem| Refusal::input(capital(&problem)))?;
    give_ids(turn, &mut hero);
    match turn.game.hero_mut(hero.id) {
        Ok(old) => *old = hero,
        Err(_) => {
            hero.number = names::free_number(&turn.game.cast(), None);
            turn.game.heroes.push(hero);
        }
    }
    Ok(())
}

fn write(turn: &mut Turn, args: &Args) -> Ruled {
    let Draft { hero, faults } = drafted(&turn.game, args)?;
    let named = args
        .list(NEW_ABILITIES)
        .into_iter()
        .filter_map(|text| Some(hero.named(&read_ability(&text).ok()?.ability.name)?.label()));
    turn.tell(match (hero.id == Id::NONE, named.collect::<Vec<_>>().join(", ")) {
        (true, _) if hero.concept.is_empty() => format!("{} joins the series", hero.name),
        (true, _) => format!("{} joins the series: {}", hero.name, hero.concept),
        (false, named) if named.is_empty() => format!("{}'s sheet is changed", hero.name),
        (false, named) => format!("{}'s sheet has {named}", hero.name),
    });
    faults.into_iter().try_for_each(|fault| turn.forbid(true, fault))?;
    let mut hero = hero;
    give_ids(turn, &mut hero);
    if let Some(Pick::Word(name)) = args.get(COLOUR) {
        hero.colour = hero.named(&name).map(|ability| ability.id);
    }
    file(turn, hero)
}

fn adjust_fields(state: &State, args: &Args) -> Vec<Field> {
    let hero = fields::named(&state.game, args);
    vec![
        fields::who(&state.game),
        Field::number(HP, "Hero points", -limits::POINTS..=limits::POINTS, "A signed change: +1 or -2.")
            .hotkey('p'),
        Field::one(ABILITY, "Ability", fields::abilities(hero, |_| true), "The ability to correct.")
            .hotkey('a'),
        Field::written(RATING, "Rating", &tiers::NUMERALS, "Its new rating.")
            .required(args.has(ABILITY))
            .only_if(args.has(ABILITY), "name the ability too.")
            .hotkey('r'),
    ]
}

fn adjust(turn: &mut Turn, args: &Args) -> Ruled {
    let hero = turn.game.hero_mut(args.need(WHO)?)?;
    let mut news = Vec::new();
    if let Some(change) = args.get(HP) {
        hero.hp = (hero.hp + change).max(0);
        news.push(format!("{} hero points, to {}", signed(change), hero.hp));
    }
    if let Some((id, rating)) = args.get(ABILITY).zip(args.get(RATING)) {
        hero.ability_mut(id)?.rating = rating;
        news.push(hero.ability_mut(id)?.label());
    }
    if news.is_empty() {
        return Err(Refusal::input("Give a change of hero points, or an ability and its rating."));
    }
    let news = format!("{}: {}", hero.name, news.join("; "));
    turn.tell(news);
    Ok(())
}

fn retire(turn: &mut Turn, args: &Args) -> Ruled {
    let who = args.need(WHO)?;
    turn.game.hero_mut(who)?.gone = true;
    attempt::close(&mut turn.game);
    turn.announce(format!("{} leaves the series", turn.game.name(who)));
    Ok(())
}
