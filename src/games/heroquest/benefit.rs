//! Giving a character a lingering benefit.

use super::character::{self, Character};
use super::dice::by_degree;
use super::fields::{self, BONUS, ON, TEXT, WHO};
use super::hero::{Boon, Source};
use super::{Commands, HeroQuest, State, Turn, attempt, sheet, supporting};
use crate::engine::arg::{Arg, joined};
use crate::engine::args::Args;
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::refusal::Ruled;
use crate::engine::spec::Spec;

const WON: Arg<Id> = Arg::new("won");

pub const BENEFIT: Spec = Spec::new(
    "benefit",
    "Lingering benefit",
    "Gives any character a bonus that lasts until a related defeat.",
)
.topic("benefits")
.key('G');

pub fn commands() -> Commands {
    vec![Command::new(BENEFIT, benefit_fields, bestow).offered(fields::anyone)]
}

/// The place of the offer to this character, or else to one of their followers.
fn offer(game: &HeroQuest, who: Option<Id>) -> Option<usize> {
    let benefits = || game.owed.iter().enumerate().filter(|(_, owed)| owed.harm.is_none());
    let own = benefits().find(|(_, owed)| Some(owed.bearer(game)) == who);
    own.or_else(|| benefits().find(|(_, owed)| Some(owed.who) == who)).map(|(place, _)| place)
}

fn benefit_fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, who) = (&state.game, Character::named(state, args, WHO));
    let owed = offer(game, args.get(WHO)).map(|place| &game.owed[place]);
    let victory =
        game.last.as_ref().filter(|last| last.degree != 0).map(|last| (last, usize::from(last.degree < 0)));
    let own = victory.filter(|(last, at)| args.has(WHO) && last.sides[*at].actor() == args.get(WHO));
    let abilities = fields::abilities(who.as_ref().map(|who| &*who.sheet), |ability| {
        who.as_ref().is_some_and(|who| who.can_use(ability))
    });
    let used =
        owed.map(|owed| owed.on.clone()).or(own.map(|(last, at)| Vec::from_iter(last.sides[at].ability)));
    let general = who
        .as_ref()
        .filter(|who| !who.is_hero())
        .map(|_| abilities.iter().map(|choice| choice.value).collect());
    let used = used.or(general).into_iter().flatten();
    let used: Vec<Id> = used.filter(|id| abilities.iter().any(|choice| choice.value == *id)).collect();
    let earned = owed.map(|owed| owed.bonus).or(own.map(|(last, _)| by_degree(last.degree, [3, 3, 6, 9])));
    let too_easy = owed.is_none()
        && own.is_some_and(|(last, at)| last.sides[at].rating - last.sides[1 - at].rating >= 6);
    let (everyone, winner) = (character::everyone(state), victory.and_then(|(last, at)| last.sides[at].hero));
    let first = game.owed.iter().rfind(|owed| owed.harm.is_none()).map(|owed| owed.bearer(game)).or(winner);
    let first = first.filter(|id| everyone.iter().any(|choice| choice.value == *id));
    let is_unseen = game.veiled && who.is_some_and(|who| who.sheet.is_supporting());
    vec![
        Field::one(WHO, "Who", everyone, "A hero, follower, vehicle or supporting character.")
            .subject()
            .suggest(first),
        fields::number(BONUS, "Bonus", 1, "+3 for a minor victory, +6 for a major, +9 for a complete.")
            .stride(3)
            .default(earned.unwrap_or(3))
            .gloss(if too_easy { "none is due: the rating led by 6 or more" } else { "" })
            .hotkey('b'),
        Field::many(
            ON,
            "Helps",
            abilities.clone(),
            "It counts unasked with these, and is offered with any other.",
        )
        .default(joined(&used))
        .shown(!is_unseen)
        .hotkey('o'),
        Field::one(WON, "Won with", abilities, "A defeat with this ability ends it too.")
            .defaults(used.first())
            .shown(!is_unseen)
            .hotkey('w'),
        Field::name(TEXT, "When", "The situation that it helps in.").hotkey('t'),
    ]
}

fn bestow(turn: &mut Turn, args: &Args) -> Ruled {
    let (who, bonus) = (args.need(WHO)?, args.need(BONUS)?);
    supporting::enlist(turn, who, false);
    if let Some(place) = offer(&turn.game, Some(who)) {
        turn.game.owed.remove(place);
    }
    let whole = turn.game.character(who)?.whole();
    let on = Some(args.list(ON)).filter(|on| !on.is_empty()).unwrap_or(whole);
    let won_with = args.get(WON).or(on.first().copied());
    let boon =
        Boon { id: turn.new_id(), source: Source::Benefit, bonus, on, won_with, text: args.text(TEXT) };
    attempt::close(&mut turn.game);
    let sheet = turn.game.sheet_mut(who)?;
    let news = format!(
        "A lingering benefit goes to {}: {}",
        sheet.bearer(&boon.on).name(),
        sheet::boon(sheet, &boon)
    );
    sheet.boons.push(boon);
    supporting::tell(turn, who, news);
    Ok(())
}
