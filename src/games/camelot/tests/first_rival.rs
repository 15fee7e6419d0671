//! The way in which the computer played in 0.1.0, kept as a fixed opponent to measure today's against.

use super::*;
use crate::games::camelot::state::atlas::SHRINES;
use crate::games::camelot::state::charts::BOOK;

/// Estimates the danger of these steps, in the wound levels of their foes. Foes who kill count double.
fn peril(steps: &[Step]) -> i32 {
    let one = |sort: &Sort| match sort {
        Sort::Chit(Kind::Monster, _, wl) => 2 * wl,
        Sort::Monster => 28,
        Sort::Knight | Sort::Common | Sort::Wicked | Sort::Garrison | Sort::Owner => 6,
        Sort::Mad => 9,
        Sort::Brigand | Sort::Animal => 1,
        _ => 0,
    };
    let step = |step: &Step| match step {
        Foes(sort, Count::N(count)) => count * one(sort),
        Foes(sort, _) => 3 * one(sort),
        Meet(sort @ (Sort::Monster | Sort::Mad)) => one(sort),
        Step::Run(script) => BOOK.scripts.get(script).map_or(0, |steps| peril(steps)),
        _ => 0,
    };
    steps.iter().map(step).sum()
}

fn might(knight: &Knight) -> i32 {
    let armed = knight.gear.contains(&Item::Sword) || knight.has(Mark::Beast);
    (knight.wl() + knight.comrades.iter().chain(&knight.men).map(Being::wl).sum::<i32>())
        / if armed { 1 } else { 3 }
}

/// Whether a knight has the CP, and the virtue, that the goal needs.
struct Readiness {
    strong: bool,
    virtuous: bool,
}

/// Judges the knight against the scenario's goal, with a margin for the tests on the way.
fn readiness(game: &Camelot, me: &Knight) -> Readiness {
    match game.goal() {
        Goal::Levels { wl, vl } => Readiness { strong: me.sound_wl() >= wl, virtuous: me.vl() <= vl },
        _ if me.has(Mark::Quester) => {
            Readiness { strong: true, virtuous: me.vl() <= 2 || game.bears_grail(me.id) }
        }
        _ if me.is_arthurian() => Readiness { strong: true, virtuous: true },
        _ => Readiness { strong: me.cp >= 100, virtuous: me.vl() <= 4 - i32::from(game.is_in_shrine(me)) },
    }
}

fn is_ready(game: &Camelot, me: &Knight) -> bool {
    let Readiness { strong, virtuous } = readiness(game, me);
    !me.has(Mark::Knave) && strong && virtuous
}

fn is_in_want(me: &Knight) -> bool {
    let bare = !me.gear.contains(&Item::Sword) || (me.lord.is_some() && me.gear.len() < 4);
    bare && !me.has(Mark::Beast)
}

/// Picks one of `places` to wander to. The knight keeps to his present goal if it is among them, and otherwise takes
/// one of the nearest four.
fn roam(game: &Camelot, me: &Knight, places: impl Iterator<Item = String>) -> Option<String> {
    let mut places: Vec<String> = places
        .filter(|place| *place != me.at && game.land(place).is_none_or(|land| !me.exiles.contains(&land)))
        .collect();
    places.sort_by_key(|place| game.distance(&me.at, me.aboard, place).unwrap_or(i32::MAX));
    let kept = me.goal.clone().filter(|goal| places.contains(goal));
    kept.or_else(|| places.get((game.round as usize + game.seat(me.id)) % places.len().clamp(1, 4)).cloned())
}

fn destination(game: &Camelot, me: &Knight) -> Option<String> {
    let castles = || game.castles.iter().map(|castle| castle.name.clone());
    let seats =
        || game.castles.iter().filter(|castle| castle.area.is_none()).map(|castle| castle.name.clone());
    let friendly = game.nearest(me, castles().filter(|castle| game.is_friendly(me, castle)));
    let shrine = game.nearest(me, SHRINES[..2].iter().map(|name| (*name).to_owned()));
    let Readiness { strong, virtuous } = readiness(game, me);
    let duty = me
        .errands
        .iter()
        .find(|errand| errand.bond != Bond::Standing)
        .or(me.errands.iter().find(|errand| !errand.is_prophecy()));
    let prophecy = me
        .errands
        .iter()
        .filter(|errand| errand.is_prophecy())
        .min_by_key(|errand| peril(&errand.plan().arrival));
    let ailing = me.has(Mark::Beast) || me.poison > 1 || me.has(Mark::NoWeapons) || me.has(Mark::KeepOaths);
    match () {
        () if game.bears_grail(me.id) && duty.is_none_or(|errand| errand.bond != Bond::Strict) => {
            game.quest_goal(me)
        }
        () if duty.is_some() => duty.map(|errand| errand.site.clone()),
        () if is_in_want(me) => friendly.or_else(|| game.nearest(me, seats())),
        // The computer remembers nothing, so it could repeat a failing plan for ever. Wandering off for a few rounds
        // in every fifty breaks such a loop.
        () if game.round % 50 >= 44 && !game.is_in_shrine(me) => roam(game, me, seats()),
        () if ailing && !me.has(Mark::Knave) => shrine,
        () if me.has(Mark::Knave) && me.mark(Mark::Looting) < 15 && me.wl() >= 6 => shrine,
        () if me.has(Mark::Knave) && (me.wl() >= 10 || me.men.len() > 1) && me.mark(Mark::Seizing) < 7 => {
            roam(game, me, seats().filter(|castle| castle != CAMELOT && !game.is_friendly(me, castle)))
        }
        () if me.has(Mark::Knave) && me.wl() >= 6 => roam(
            game,
            me,
            game.atlas().names().filter(|name| game.terrain(name) == Terrain::Town).map(str::to_owned),
        ),
        () if me.lord.is_none() && !strong => roam(game, me, seats().filter(|castle| castle != CAMELOT)),
        () if me.has(Mark::Knave) || !strong => friendly.or_else(|| game.nearest(me, seats())),
        () if !virtuous => shrine,
        () if prophecy.is_some_and(|errand| {
            me.men.is_empty()
                && me.lord.is_some()
                && peril(&errand.plan().arrival) > might(me)
                && !me.has(Mark::TravelAlone)
        }) =>
        {
            me.lord.as_ref().and_then(|lord| game.castle_of(lord))
        }
        () if prophecy.is_some() => prophecy.map(|errand| errand.site.clone()),

        () => game.quest_goal(me).or(Some(CAMELOT.to_owned())),
    }
}

/// The keys of what the knight would do in an audience, the most wanted first.
fn wishes(game: &Camelot, me: &Knight) -> Vec<&'static str> {
    let Readiness { strong, virtuous } = readiness(game, me);
    let (knave, ready, free) = (
        me.has(Mark::Knave),
        is_ready(game, me),
        me.errands.iter().all(|errand| errand.bond == Bond::Standing),
    );
    let arthur = me.at == CAMELOT || me.hosts.first().is_some_and(|host| host.name == ARTHUR);
    let lady = me.hosts.first().is_some_and(Being::is_lady)
        || game.castle(&me.at).is_some_and(|castle| castle.owner.is_lady() && me.hosts.is_empty());
    let devout = !arthur
        && me
            .hosts
            .first()
            .or(game.castle(&me.at).map(|castle| &castle.owner))
            .is_some_and(|host| host.vl <= 5);
    let suitor = if arthur { ready && !me.is_arthurian() } else { lady || me.lord.is_none() };
    let bearer =
        game.knights.iter().any(|other| other.id != me.id && other.at == me.at && game.bears_grail(other.id));
    let all = [
        ("grail", true),
        ("fight", bearer),
        ("loot", me.wl() >= 6 && !is_in_want(me)),
        ("seize", might(me) >= 10 && me.at != CAMELOT && !is_in_want(me)),
        ("quest", true),
        ("service", suitor),
        ("challenge", !is_in_want(me) && (!strong || knave) && me.men.is_empty()),
        ("storm", !is_in_want(me) && destination(game, me).as_ref() == Some(&me.at)),
        ("lift", devout),
        ("heal", devout),
        ("absolve", true),
        ("unbind", true),
        ("join", true),
        ("men", !arthur || ready),
        ("favour", !knave),
        ("adventure", free && !arthur && (!strong || (knave && me.wl() < 6))),
        ("pilgrimage", free && !virtuous && !knave),
        ("dwarf", !arthur),
        ("equip", true),
    ];
    all.into_iter().filter(|wish| wish.1).map(|wish| wish.0).collect()
}

fn accepts(game: &Camelot, me: &Knight, errand: &Errand) -> bool {
    let (plan, turns) = (errand.plan(), game.turns_to(me, &errand.site));
    let safe = peril(&plan.arrival) <= might(me) && !is_in_want(me);
    let prayer = ["2:6", "3:1", "4:6"].contains(&errand.plan.as_str())
        && me.men.iter().map(|man| man.vl).fold(me.vl(), i32::min) > 5;
    let idle =
        !is_ready(game, me) && me.errands.iter().filter(|other| other.bond != Bond::Standing).count() == 1;
    match errand.bond {
        Bond::Sworn(cost) => {
            safe && !game.bears_grail(me.id) && turns <= cost + errand.vp / 2 && !me.has(Mark::Knave)
        }
        _ => {
            safe && idle
                && !prayer
                && turns <= 3 + (errand.vp + errand.cp) / 4
                && !(me.has(Mark::Knave) && me.wl() >= 6)
        }
    }
}

/// The keys of the options that the knight would choose, the best first.
fn preferences(game: &Camelot, me: &Knight, prompt: &Prompt) -> Vec<&'static str> {
    let (knave, chance) = (me.has(Mark::Knave), |key: &str| {
        prompt.options.iter().find(|opt| opt.key == key).and_then(|opt| opt.chance)
    });
    // A card is face down until the knight has chosen, so the computer may look only at its kind.
    let kind = game.them().kind;
    match prompt.topic {
        Topic::Audience => wishes(game, me),
        Topic::Errand => match me.errands.iter().find(|errand| errand.serial == prompt.errand) {
            Some(errand) if !accepts(game, me, errand) => vec!["no"],
            _ => vec!["yes"],
        },
        Topic::Meeting if knave && kind == Kind::Hermit => vec!["attack"],
        Topic::Meeting if knave && game.them().is_lady() && game.met.len() < 3 => vec!["distress"],
        Topic::Meeting => {
            let danger = match kind {
                Kind::Monster | Kind::Devil => 25,
                Kind::Mad => 10,
                Kind::Knight => 3 * game.met.len() as i32,
                Kind::Brigand if !knave => game.met.len() as i32,
                _ => 0,
            };
            Vec::from_iter((danger > might(me) && (!me.is_arthurian() || danger >= 10)).then_some("avoid"))
        }
        Topic::Combat if knave && chance("press").is_some() => vec!["press"],
        Topic::Combat if chance("fight").is_some_and(|odds| odds < 0.4) => vec!["send", "flee"],
        Topic::Combat => Vec::from_iter(knave.then_some("send")),
        Topic::Sentence if knave => vec!["imprison", "slay"],
        Topic::Sentence => vec!["rob", "enlist", "join", "release", "row-11"],
        // It never travelled with another knight.
        _ if prompt.question.contains("travel with") => vec!["no"],
        _ if prompt.options.iter().any(|opt| opt.key == "part") => vec!["part"],
        _ if readiness(game, me).strong => vec!["vp", "virtue"],
        _ => vec!["cp"],
    }
}

/// The computer's answer to a prompt. Where it has no preference, it takes the first option that breaks no oath.
pub fn decide(game: &Camelot, prompt: &Prompt) -> String {
    let me = game.knight(prompt.who);
    let offered = |key: &str| prompt.options.iter().find(|opt| opt.key == key);
    let first = || {
        prompt
            .options
            .iter()
            .find(|opt| opt.breaks.is_empty())
            .or(prompt.options.first())
            .map(|opt| opt.key.clone())
            .unwrap_or_default()
    };
    if prompt.topic != Topic::Move {
        // The computer breaks an oath only to join the Round Table.
        let lawful = |opt: &&Opt| opt.breaks.is_empty() || (opt.key == "service" && me.at == CAMELOT);
        return preferences(game, me, prompt)
            .into_iter()
            .find_map(|key| offered(key).filter(lawful))
            .map_or_else(first, |opt| opt.key.clone());
    }
    let goal = destination(game, me).unwrap_or_else(|| me.at.clone());
    let idle = goal == me.at && me.errands.iter().all(|errand| errand.site != goal);
    let ailing =
        me.poison > 0 || !me.of_class(Class::Spell).is_empty() || !me.of_class(Class::Oath).is_empty();
    match () {
        () if offered("begin").is_some()
            && me.errands.iter().any(|errand| errand.is_dormant() && errand.site == goal) =>
        {
            "begin".to_owned()
        }
        () if offered("eat").is_some() => "eat".to_owned(),
        () if idle && (ailing || me.has(Mark::Knave)) && offered("hermit").is_some() => "hermit".to_owned(),
        () if game.barred_by(me, game.route(me, &goal).first()).is_some() => first(),
        () => goal,
    }
}
