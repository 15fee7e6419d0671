//! Making a hero by list, by prose or as you go, and changing the sheet afterwards.

use super::genre::{self, Origin};
use super::hero::{Ability, Failing, Flaw, Hero, Method, STARTING, Sort};
use super::tiers;
use super::{Commands, HeroQuest, State, Turn, attempt, budget, fields, sheet};
use crate::engine::command::{Command, Frame, Spec};
use crate::engine::field::{Field, Kind};
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::limits::{NAME, POINTS};
use crate::engine::names;
use crate::engine::reading::Args;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::text::{capital, clip, fold, same_name, signed};
use crate::engine::view::{Preview, Row};

pub fn commands() -> Commands {
    let spec = |name, title, help| Spec::new(name, title, help).topic("creation");
    let making = spec(
        "hero",
        "New hero",
        "Makes a hero by list, by prose or as you go. The sheet may be left unfinished.",
    )
    .also("add create make character player");
    let editing = spec(
        "edit",
        "Edit a sheet",
        "Adds or re-rates abilities from the creation budget, adds flaws, or rewords.",
    );
    let adjusting = spec("adjust", "Adjust numbers", "Corrects hero points or a rating directly.");
    vec![
        Command::new(
            making.key('c').frame(Frame::Sheet),
            |state, args| sheet_fields(state, args, false),
            write,
        )
        .preview(preview),
        Command::new(
            editing.key('C').frame(Frame::Sheet),
            |state, args| sheet_fields(state, args, true),
            write,
        )
        .preview(preview)
        .offered(fields::anyone),
        Command::new(adjusting, adjust_fields, adjust).offered(fields::anyone),
        Command::new(
            spec("retire", "Retire a hero", "Takes a hero out of play."),
            |state, _| vec![fields::who(&state.game)],
            retire,
        )
        .offered(fields::anyone),
    ]
}

/// The kind that a tag such as "ally:" names, and the rest.
fn tagged<'a, T: Copy + Default>(text: &'a str, tags: &[(&str, T)]) -> (T, &'a str) {
    let found = text.split_once(':').and_then(|(tag, rest)| {
        Some((tags.iter().find(|(word, _)| *word == fold(tag.trim()).trim_end_matches('s'))?.1, rest))
    });
    found.map_or((T::default(), text.trim()), |(kind, rest)| (kind, rest.trim()))
}

/// Reads "ally: Sir Kay 2W". Without a rating it gives none.
pub fn read_ability(text: &str) -> Ruled<(Ability, Option<i32>)> {
    let (sort, rest) = tagged(text, &Sort::TAGS);
    let rated = rest
        .rsplit_once(' ')
        .filter(|(_, last)| last.starts_with(|c: char| c.is_ascii_digit()))
        .and_then(|(name, last)| Some((name, tiers::read(last).ok()?)));
    let name = rated.map_or(rest, |(name, _)| name).split_whitespace().collect::<Vec<_>>().join(" ");
    if name.is_empty() || name.chars().count() > NAME {
        return Err(Refusal::input(format!(
            "\"{}\" needs a name of 1 to {NAME} characters.",
            clip(text, 30)
        ))
        .at("ability"));
    }
    Ok((
        Ability { name: capital(&name), sort, rating: STARTING, ..Ability::default() },
        rated.map(|(_, rating)| rating),
    ))
}

/// The phrases in [brackets], with those in [[double brackets]] tagged as keywords.
fn marked(prose: &str) -> Vec<String> {
    let phrases = prose.split(']').filter_map(|part| part.rsplit_once('['));
    phrases
        .map(|(before, phrase)| {
            format!(
                "{}{}",
                if before.ends_with('[') { "keyword: " } else { "" },
                phrase.replace(['{', '}'], "")
            )
        })
        .collect()
}

fn sheet_fields(state: &State, args: &Args, editing: bool) -> Vec<Field> {
    let (game, blank) = (&state.game, Hero::default());
    let old = fields::named(game, args, "who").unwrap_or(&blank);
    let prose = args.get("method") == Some(Method::Prose);
    let text = |key, label: &str, help, old: &String| Field::new(key, label, Kind::Text, help).default(old);
    let ideas: Vec<String> = genre::keywords(game).map(|keyword| keyword.name.clone()).collect();
    let found = marked(&args.text("prose")).into_iter().filter(|_| !editing);
    let name = fields::name("name", "Name", "What the log calls them.").default(&old.name).required(true);
    let mut fields = if editing { vec![fields::who(game), name] } else { vec![name.subject()] };
    fields.extend([
        fields::name("player", "Player", "Who plays them.").default(&old.player),
        text("concept", "Concept", "A few words: a haughty priestess.", &old.concept),
        fields::word("method", "Method", &["list", "prose", "go"], "A list has 11 abilities, and prose 100 words. As you go, 13 are named in play.")
            .default(["list", "prose", "go"][old.method as usize]),
        text("prose", "Prose", "Put each ability in [brackets], a keyword in [[two]], and free brand names in {braces}.", &old.prose).shown(prose),
        Field::new("ability", "Ability", Kind::Text, "A name and a rating, if not 13: Swordplay 7W. It may start with keyword:, ally:, patron:, contact:, community:, gear:, retainer: or sidekick:")
            .repeats()
            .defaults(found)
            .ideas(&ideas),
        Field::new("flaw", "Flaw", Kind::Text, "Rolled against the hero, or else starting with penalty:, absolute:, dependent:, child:, adversary: or nemesis:")
            .repeats()
            .enough(3)
            .topic("flaws"),
        text("appearance", "Appearance", "The high points.", &old.appearance),
        text("hook", "Hook", "What keeps getting them into trouble.", &old.hook),
        Field::new("colour", "Colour ability", Kind::One(fields::abilities(Some(old), |_| true)), "The most offbeat one above 13. It sets resistances.")
            .defaults(old.colour)
            .shown(editing)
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

/// The sheet as the arguments leave it, and what the rules say against that. New things have no id yet.
fn drafted(game: &HeroQuest, args: &Args) -> Ruled<(Hero, Vec<String>)> {
    let mut hero = fields::named(game, args, "who").cloned().unwrap_or(Hero { hp: 3, ..Hero::default() });
    let (known, is_new) = (budget::faults(game, &hero), hero.id == Id::NONE);
    (hero.name, hero.player, hero.concept, hero.prose) =
        (args.text("name"), args.text("player"), args.text("concept"), args.text("prose"));
    (hero.appearance, hero.hook, hero.method, hero.colour) = (
        args.text("appearance"),
        args.text("hook"),
        args.get("method").unwrap_or_default(),
        args.get("colour"),
    );
    let flaws = args.get::<Vec<String>>("flaw").unwrap_or_default();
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
    for text in marked(&hero.prose)
        .iter()
        .chain(&args.get::<Vec<String>>("ability").unwrap_or_default())
        .chain(&community)
    {
        let (ability, rating) = read_ability(text)?;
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
    Ok((hero, faults))
}

fn preview(state: &State, args: &Args) -> Option<Preview> {
    let hero = drafted(&state.game, args).ok()?.0;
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

/// Gives an id to whatever on the sheet has none, and puts the sheet in the series.
pub fn file(turn: &mut Turn, mut hero: Hero) -> Ruled {
    names::require_unused(&turn.game.cast(), hero.id, &hero.name, "hero")?;
    crate::engine::limits::at_most(hero.abilities.len() + hero.flaws.len(), 300, "abilities and flaws")
        .map_err(|problem| Refusal::input(capital(&problem)))?;
    let ids = hero
        .abilities
        .iter_mut()
        .map(|ability| &mut ability.id)
        .chain(hero.flaws.iter_mut().map(|flaw| &mut flaw.id));
    [&mut hero.id].into_iter().chain(ids).filter(|id| **id == Id::NONE).for_each(|id| *id = turn.new_id());
    match turn.game.hero_mut(hero.id) {
        Ok(old) => *old = hero,
        Err(_) => {
            hero.number = names::free_number(&turn.game.cast(), None);
            turn.game.heroes.push(hero);
        }
    }
    Ok(())
}

fn write(turn: &mut Turn, args: Args) -> Ruled {
    let (hero, faults) = drafted(&turn.game, &args)?;
    let named = args
        .get::<Vec<String>>("ability")
        .unwrap_or_default()
        .into_iter()
        .filter_map(|text| Some(hero.named(&read_ability(&text).ok()?.0.name)?.label()));
    turn.tell(match (hero.id == Id::NONE, named.collect::<Vec<_>>().join(", ")) {
        (true, _) if hero.concept.is_empty() => format!("{} joins the series", hero.name),
        (true, _) => format!("{} joins the series: {}", hero.name, hero.concept),
        (false, named) if named.is_empty() => format!("{}'s sheet is changed", hero.name),
        (false, named) => format!("{}'s sheet has {named}", hero.name),
    });
    faults.into_iter().try_for_each(|fault| turn.forbid(true, fault))?;
    file(turn, hero)
}

fn adjust_fields(state: &State, args: &Args) -> Vec<Field> {
    let hero = fields::named(&state.game, args, "who");
    vec![
        fields::who(&state.game),
        Field::new("hp", "Hero points", Kind::Number(-POINTS, POINTS), "A signed change: +1 or -2.")
            .hotkey('p'),
        Field::new(
            "ability",
            "Ability",
            Kind::One(fields::abilities(hero, |_| true)),
            "The ability to correct.",
        )
        .hotkey('a'),
        Field::new("rating", "Rating", tiers::TIERED, "Its new rating.")
            .required(args.has("ability"))
            .shown(args.has("ability"))
            .hotkey('r'),
    ]
}

fn adjust(turn: &mut Turn, args: Args) -> Ruled {
    let hero = turn.game.hero_mut(args.need("who")?)?;
    let mut news = Vec::new();
    if let Some(change) = args.number("hp") {
        hero.hp = (hero.hp + change).max(0);
        news.push(format!("{} hero points, to {}", signed(change), hero.hp));
    }
    if let Some((id, rating)) = args.get("ability").zip(args.number("rating")) {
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

fn retire(turn: &mut Turn, args: Args) -> Ruled {
    let who = args.need("who")?;
    turn.game.hero_mut(who)?.gone = true;
    attempt::close(&mut turn.game);
    turn.herald(format!("{} leaves the series", turn.game.name(who)));
    Ok(())
}
