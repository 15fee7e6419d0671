//! Finding the Grail, and giving it up.

use super::{Grail, Stage, at, lead, require_stage, spec};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::command::Command;
use crate::engine::entry::OccasionKind;
use crate::engine::field::Field;
use crate::engine::highlights::Weight;
use crate::engine::id::Id;
use crate::engine::refusal::Ruled;
use crate::engine::spec::{Frame, Spec};
use crate::engine::text::{capital, listed, same_name};
use crate::engine::view::{Preview, Row, Tone};
use crate::engine::{limits, names};
use crate::games::trials::fields::{self, TEXT, number};
use crate::games::trials::house::{Appears, Need};
use crate::games::trials::questor::{Questor, Role};
use crate::games::trials::{Commands, State, Turn, party};

const MASTER: Arg<i32> = Arg::new("master");
const AT: Arg<String> = Arg::new("at");
const PLACE: Arg<String> = Arg::new("place");
const REMOVE: Arg<bool> = Arg::new("remove");

pub const BEGIN: Spec =
    spec("grail begin", "Meet the Grail", "Begins the final encounter, if the lead is ready.")
        .also("finale climax endgame")
        .key('g')
        .frame(Frame::Screen)
        .checkpoint();

pub const CONCEDE: Spec =
    spec("grail concede", "Accept defeat", "Ends the quest after a failed attempt.").also("surrender lose");

pub fn commands() -> Commands {
    let siting = spec("grail site", "Hide the Grail", "Notes a secret place where it can be found.")
        .also("location place");
    vec![
        Command::new(BEGIN, begin_fields, begin)
            .preview(preview)
            .offered(|state| at(state, Stage::Sought) && state.game.lead().is_some()),
        Command::new(siting.gm_only(), site_fields, hide)
            .offered(|state| is_sited(state) && at(state, Stage::Sought)),
        Command::new(CONCEDE, |_, _| vec![fields::text("Ending", "How the tale ends.")], concede)
            .offered(|state: &State| at(state, Stage::Sought) && !state.game.grail.failures.is_empty()),
    ]
}

fn is_sited(state: &State) -> bool {
    matches!(state.game.house.appears, Appears::Site | Appears::Sites)
}

/// Injured or absent supporters add neither difficulty nor wisdom.
fn viewers(state: &State) -> Vec<Id> {
    let any_health = state.game.house.need_health != Need::Strong;
    let supporters = state.game.party().filter(|q| q.role == Role::Support && state.table.is_present(q.id));
    supporters
        .filter(|questor| any_health || questor.infirmities.is_empty())
        .map(|questor| questor.id)
        .collect()
}

/// The master difficulty of the next attempt. Each failure raises it by 2 for every questor in the party.
pub fn master(state: &State) -> i32 {
    let (game, house) = (&state.game, &state.game.house);
    let first = house.master_base + house.master_each * viewers(state).len() as i32;
    game.grail
        .failures
        .last()
        .map_or(first, |last| last + 2 * game.party().count() as i32)
        .clamp(1, limits::RATING)
}

/// A requirement for meeting the Grail that is not met.
pub struct Lack {
    /// How strictly the house rules hold to the requirement.
    pub need: Need,
    pub why: String,
}

/// The requirements of wisdom and health that the lead does not meet.
pub fn lacks(state: &State) -> Vec<Lack> {
    let (game, house) = (&state.game, &state.game.house);
    let Some(lead) = game.lead() else {
        return vec![Lack { need: Need::Strong, why: format!("The party has no {}.", game.terms().lead) }];
    };
    let unwise = format!(
        "{} has {} {} of the {} needed.",
        lead.name,
        lead.wisdom,
        game.terms().wisdom,
        house.threshold
    );
    let unmet = [
        (lead.wisdom < house.threshold, house.need_wisdom, unwise),
        (
            !lead.infirmities.is_empty(),
            house.need_health,
            format!("{} must be healed of every infirmity.", lead.name),
        ),
    ];
    unmet
        .into_iter()
        .filter(|(unmet, need, _)| *unmet && *need != Need::Ignored)
        .map(|(_, need, why)| Lack { need, why })
        .collect()
}

fn begin_fields(state: &State, _: &Args) -> Vec<Field> {
    let help = "The sum of the final trials. Raise it for a long or grim quest.";
    vec![
        number(MASTER, "Master", 1, help).default(master(state)).hotkey('m'),
        Field::name(AT, "At", "Where the party is. By default, the scene.")
            .defaults(&state.table.scene)
            .shown(is_sited(state))
            .hotkey('a'),
        fields::text("Scene", "The Grail, its surroundings and the mood.").hotkey('t'),
    ]
}

fn preview(state: &State, _: &Args) -> Option<Preview> {
    let (game, viewers, lacks) = (&state.game, viewers(state), lacks(state));
    let mut rows = vec![Row::Heading("Readiness".to_owned())];
    rows.extend(
        lacks.is_empty().then(|| Tone::Good.row(format!("The {} is worthy to meet it.", game.terms().lead))),
    );
    rows.extend(lacks.into_iter().map(|lack| Tone::Bad.row(lack.why)));
    rows.push(Row::Gap);
    rows.extend(game.party().filter(|questor| questor.role == Role::Support).map(|questor| {
        match (viewers.contains(&questor.id), state.table.is_present(questor.id)) {
            (true, _) => {
                Tone::Plain.item(&questor.name, format!("brings {} {}", questor.wisdom, game.terms().wisdom))
            }
            (false, true) => Tone::Bad.item(&questor.name, "is infirm, and cannot see it"),
            (false, false) => Tone::Dim.item(&questor.name, "is away"),
        }
    }));
    Some(Preview::of(rows))
}

fn begin(turn: &mut Turn, args: &Args) -> Ruled {
    require_stage(&turn.game, |stage| stage == Stage::Sought)?;
    let who = lead(&turn.game)?.id;
    party::require_present(turn, who)?;
    let (name, grail) = (turn.game.name(who), capital(&turn.game.terms().grail));
    turn.forbid(turn.game.grail.conceded, "The players have accepted defeat.")?;
    let mut lacks = lacks(turn);
    let sites = &turn.secrets.game.sites;
    if is_sited(turn)
        && !sites.is_empty()
        && names::called(&args.text(AT), sites.values(), |site| site).is_none()
    {
        lacks.push(Lack {
            need: turn.game.house.need_place,
            why: format!("{grail} is not to be found here."),
        });
    }
    lacks.iter().try_for_each(|lack| turn.forbid(lack.need == Need::Strong, &lack.why))?;
    let (master, viewers) = (args.get(MASTER).unwrap_or_else(|| master(turn)), viewers(turn));
    let news = capital(&format!("{grail} appears before {name}"));
    turn.tell(format!("{news}. The master difficulty is {master}"));
    turn.quote(&args.text(TEXT));
    turn.mark(OccasionKind::Grail, &news, args.text(TEXT));
    turn.remember(Weight::Fateful, news);
    for Lack { why, .. } in lacks.into_iter().filter(|lack| lack.need == Need::Weak) {
        turn.tell(format!("It appears all the same. {why}"));
    }
    if !viewers.is_empty() {
        turn.tell(format!(
            "It is seen also by {}",
            listed(viewers.iter().map(|id| turn.game.name(*id)), "and")
        ));
    }
    let failures = std::mem::take(&mut turn.game.grail.failures);
    // A hurt supporter does not see the Grail, but their player still has a free fact.
    let speaks = |questor: &&Questor| questor.role != Role::Lead && turn.table.is_present(questor.id);
    let silent = turn.game.party().filter(speaks).map(|questor| questor.id).collect();
    turn.game.grail = Grail {
        stage: Stage::Splitting,
        failures,
        master,
        viewers,
        silent,
        complexity: 6,
        ..Grail::default()
    };
    Ok(())
}

fn site_fields(state: &State, _: &Args) -> Vec<Field> {
    let sites: Vec<String> = state.secrets.game.sites.values().cloned().collect();
    vec![
        Field::name(PLACE, "Place", "As the scene there will be titled.").subject().ideas(&sites),
        Field::flag(REMOVE, "Remove", "It is no longer there."),
    ]
}

/// Under the house rule of one site, a new site replaces the old.
fn hide(turn: &mut Turn, args: &Args) -> Ruled {
    let (place, remove) = (args.need(PLACE)?, args.flag(REMOVE));
    turn.forbid(!is_sited(turn), "Sites need the house rule appears=site or appears=sites.")?;
    let (id, only) = (turn.new_id(), turn.game.house.appears == Appears::Site && !remove);
    turn.tell_gm(format!(
        "{} is {} at {place}",
        capital(&turn.game.terms().grail),
        if remove { "not" } else { "hidden" }
    ));
    let sites = &mut turn.secrets.game.sites;
    sites.retain(|_, site| !only && !same_name(site, &place));
    sites.extend((!remove).then_some((id, place)));
    Ok(())
}

fn concede(turn: &mut Turn, args: &Args) -> Ruled {
    require_stage(&turn.game, |stage| stage == Stage::Sought)?;
    turn.forbid(turn.game.grail.failures.is_empty(), "No attempt has failed yet.")?;
    turn.game.grail.conceded = true;
    let news = "The quest ends in defeat";
    turn.tell(news);
    turn.remember(Weight::Fateful, news);
    turn.quote(&args.text(TEXT));
    Ok(())
}
