//! Destiny, and the history and pursuits that justify and restore it.

use super::hero::{Health, Hero, Parting};
use super::{Commands, Destiny, State, Turn, anyone, resolution};
use crate::engine::command::{Command, Spec};
use crate::engine::field::{Choice, Field, Kind};
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::reading::Args;
use crate::engine::refusal::{Refusal, Ruled};

pub fn commands() -> Commands {
    let destiny = Spec::new(
        "destiny",
        "Use destiny",
        "Makes the last roll a success, declares a fact or restores a hero.",
    );
    let pursue = Spec::new(
        "pursue",
        "Work toward a pursuit",
        "Records an attempt at a pursuit, which restores destiny.",
    );
    let switch =
        Spec::new("switch", "Switch pursuit", "Resolves a pursuit or sets it aside, and takes up another.");
    let history =
        Spec::new("history", "Add history", "Adds the one entry that a hero may take from an evening.");
    vec![
        Command::new(destiny.hint('d', "destiny").topic("destiny"), destiny_fields, invoke).offered(anyone),
        Command::new(pursue.key('p').topic("pursuits"), pursue_fields, attempt).offered(anyone),
        Command::new(switch.key('w').topic("pursuits"), switch_fields, change_pursuit).offered(anyone),
        Command::new(history.key('h').topic("history"), history_fields, chronicle).offered(anyone),
    ]
}

/// What can justify destiny, numbered as on the sheet: the pursuit is 1, and history follows.
pub fn reasons(hero: &Hero) -> Vec<Choice> {
    let numbered =
        std::iter::once(&hero.pursuit).chain(hero.history()).zip(1..).filter(|(text, _)| !text.is_empty());
    let value = |number: u32| if number == 1 { "pursuit".to_owned() } else { number.to_string() };
    numbered
        .map(|(text, number)| Choice { number: Some(number), ..Choice::new(value(number), text) })
        .collect()
}

fn reason_field(key: &'static str, label: &str, hero: Option<&Hero>, help: &'static str) -> Field {
    Field::new(key, label, Kind::One(hero.map(reasons).unwrap_or_default()), help).topic("destiny")
}

pub fn beforehand_field(hero: Option<&Hero>) -> Field {
    reason_field("destiny", "Destiny", hero, "Succeeds without a roll, by this pursuit or history.")
        .extra('d')
        .shown(hero.is_some_and(|hero| !hero.destiny_spent))
}

pub fn spend(turn: &mut Turn, who: Id, reason: &str) -> Ruled {
    let hero = turn.game.hero_mut(who)?;
    let (name, spent) = (hero.name.clone(), std::mem::replace(&mut hero.destiny_spent, true));
    let cited = reasons(hero).into_iter().find(|choice| choice.value == reason).map(|choice| choice.label);
    turn.forbid(spent, format!("{name}'s destiny is spent until they work toward their pursuit."))?;
    turn.tell(format!("{name} calls on destiny: “{}”", cited.unwrap_or_default()));
    Ok(())
}

pub fn recover(turn: &mut Turn, who: Id) -> Ruled {
    if std::mem::take(&mut turn.game.hero_mut(who)?.destiny_spent) {
        turn.tell(format!("{}'s destiny is ready again", turn.game.name(who)));
    }
    Ok(())
}

/// Those whose latest roll destiny could still improve.
pub fn unlucky(game: &Destiny) -> Vec<Id> {
    let throws = game.open_roll().into_iter().flat_map(|last| last.throws());
    throws.filter(|throw| throw.passes() < 2).map(|throw| throw.action.who).collect()
}

fn destiny_fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, hero, unlucky) = (&state.game, state.game.named(args), unlucky(&state.game));
    let own = hero.map(|hero| hero.id);
    let ailing = game.party().filter(|other| other.health < Health::Strong);
    let weakest = ailing.min_by_key(|other| (other.health, Some(other.id) != own)).map(|other| other.id);
    let usual = match weakest {
        _ if !unlucky.is_empty() => "success",
        Some(_) => "heal",
        None => "fact",
    };
    let benefit = args.text("use");
    let rolled = own.filter(|id| unlucky.contains(id)).or(unlucky.first().copied());
    vec![
        game.who()
            .suggest(unlucky.first().filter(|id| game.hero(**id).is_ok_and(|hero| !hero.destiny_spent))),
        reason_field(
            "because",
            "Because",
            hero,
            "The pursuit, or an event in the hero's history. C adds them.",
        )
        .subject(),
        Field::new(
            "use",
            "Use",
            Kind::One(Choice::words(&["success", "fact", "heal"])),
            "A complete success on the last roll, a fact, or health restored to Strong.",
        )
        .default(usual)
        .pinned()
        .hotkey('u'),
        Field::new("for", "For", Kind::One(game.cast()), "Whose roll succeeds, or who is restored.")
            .defaults(if benefit == "success" { rolled } else { weakest.or(own) })
            .shown(benefit != "fact")
            .hotkey('f'),
        Field::new(
            "text",
            if benefit == "fact" { "Fact" } else { "How" },
            Kind::Text,
            "The fact, or how the reason bears on the moment.",
        ),
    ]
}

fn invoke(turn: &mut Turn, args: Args) -> Ruled {
    let (who, benefit): (Id, String) = (args.need("who")?, args.text("use"));
    let (name, target) = (turn.game.name(who).to_owned(), args.get::<Id>("for"));
    let own_roll = turn.game.open_roll().and_then(|last| last.throws().find(|throw| throw.action.who == who));
    let just_restored = benefit == "success" && own_roll.is_some_and(|throw| throw.action.pursuing);
    // A hero may heal themselves, or undo the very roll that brought them Down.
    let helpless = turn.game.hero(who)?.health == Health::Down && (benefit == "fact" || target != Some(who));
    spend(turn, who, &args.text("because"))?;
    turn.forbid(helpless, format!("{name} is Down, and can use destiny only to recover."))?;
    turn.forbid(just_restored, format!("This roll restored {name}'s destiny, which is for later ones."))?;
    match (benefit.as_str(), target) {
        ("fact", _) if !args.has("text") => return Err(Refusal::input("Say what the fact is.").at("text")),
        ("fact", _) => {
            turn.herald(format!("It is a fact: {}", args.text("text")));
            return Ok(());
        }
        ("success", Some(id)) if unlucky(&turn.game).contains(&id) => resolution::destine(turn, id)?,
        ("success", _) => {
            return Err(
                Refusal::input("That hero has no roll just made that destiny could improve.").at("use")
            );
        }
        _ => {
            let hero = turn.game.hero_mut(args.need("for")?)?;
            let (healed, before) = (hero.name.clone(), std::mem::replace(&mut hero.health, Health::Strong));
            turn.forbid(before == Health::Strong, format!("{healed} is already Strong."))?;
            turn.tell(format!("{healed} is Strong"));
            turn.game.let_roll_stand();
        }
    }
    turn.quote(&args.text("text"));
    Ok(())
}

fn pursue_fields(state: &State, _: &Args) -> Vec<Field> {
    let help = "The risky task, or the request that another hero had reason to refuse.";
    vec![state.game.who(), Field::new("text", "Attempt", Kind::Text, help)]
}

fn attempt(turn: &mut Turn, args: Args) -> Ruled {
    let hero = turn.game.hero(args.need("who")?)?.clone();
    turn.forbid(hero.pursuit.is_empty(), format!("{} has no pursuit. Give one with switch.", hero.name))?;
    turn.forbid(hero.health == Health::Down, format!("{} is Down, and cannot act.", hero.name))?;
    turn.tell(format!("{} works toward “{}”", hero.name, hero.pursuit));
    turn.quote(&args.text("text"));
    turn.game.let_roll_stand();
    recover(turn, hero.id)
}

fn switch_fields(state: &State, args: &Args) -> Vec<Field> {
    let (hero, mut roles) = (state.game.named(args), state.game.playbook.roles.iter().collect::<Vec<_>>());
    roles.sort_by_key(|role| hero.is_none_or(|hero| hero.role != role.name));
    let aside =
        hero.into_iter().flat_map(|hero| &hero.former).filter(|(parting, _)| *parting == Parting::Aside);
    let mut ideas: Vec<String> = aside.map(|(_, text)| text.clone()).collect();
    for pursuit in roles.iter().flat_map(|role| &role.pursuits) {
        if !ideas.contains(pursuit) && hero.is_none_or(|hero| hero.pursuit != *pursuit) {
            ideas.push(pursuit.clone());
        }
    }
    vec![
        state.game.who(),
        Field::new(
            "pursuit",
            "New pursuit",
            Kind::Text,
            "From any role (Ctrl+N), one set aside, or your own.",
        )
        .subject()
        .ideas(&ideas),
        Field::new(
            "old",
            "Old pursuit",
            Kind::One(Choice::words(&["aside", "achieved", "failed"])),
            "Set aside for now, or resolved either way.",
        )
        .default("aside"),
    ]
}

fn change_pursuit(turn: &mut Turn, args: Args) -> Ruled {
    let (hero, parting): (&mut Hero, Parting) = (turn.game.hero_mut(args.need("who")?)?, args.need("old")?);
    let (name, new) = (hero.name.clone(), args.text("pursuit"));
    let old = std::mem::replace(&mut hero.pursuit, new.clone());
    hero.former.extend((!old.is_empty()).then(|| (parting, old.clone())));
    hero.former.retain(|(parting, text)| *parting != Parting::Aside || *text != new);
    turn.herald(format!("{name} now pursues “{new}”"));
    if !old.is_empty() {
        turn.tell(format!("{}: “{old}”", parting.word()));
    }
    Ok(())
}

fn history_fields(state: &State, _: &Args) -> Vec<Field> {
    let help = "An event of this evening that may be useful later. Leave it empty to add none.";
    vec![state.game.who(), Field::new("text", "Entry", Kind::Text, help).subject().required(false)]
}

fn chronicle(turn: &mut Turn, args: Args) -> Ruled {
    let (evening, text) = (turn.table.evenings, args.text("text"));
    let hero = turn.game.hero_mut(args.need("who")?)?;
    let (name, before) = (hero.name.clone(), hero.chronicled.replace(evening));
    hero.deeds.extend((!text.is_empty()).then(|| text.clone()));
    turn.forbid(before == Some(evening), format!("{name}'s history is settled for this evening."))?;
    turn.tell(if text.is_empty() {
        format!("{name} adds no history")
    } else {
        format!("{name}'s history gains “{text}”")
    });
    Ok(())
}
