//! Making a questor from a seat, and keeping the sheet.

use crate::engine::call::Call;
use crate::engine::seat::{Asker, Offer, Route};
use crate::engine::text::same_name;
use crate::games::trials::aptitude::Aptitude;
use crate::games::trials::creation::{
    self, DESCRIPTION, EDIT, IMPERSONAL, NOTES, PERSONAL, PLAYER, QUESTOR, RATINGS, REPLACES, ROLE,
    STRENGTHS, WEAKNESSES,
};
use crate::games::trials::fields::{APTITUDE, GROUP, NAME, TEXT, WHO};
use crate::games::trials::grail::Stage;
use crate::games::trials::infirmity::{self, DESCRIBE, WHICH};
use crate::games::trials::party::{DEAD, RETIRE};
use crate::games::trials::questor::{Questor, Role};
use crate::games::trials::trial::TRIAL;
use crate::games::trials::{State, Trials, budget, pool};

/// Opens the name, the traits, and the ratings of these aptitudes.
fn with_sheet(offer: Offer, aptitudes: impl IntoIterator<Item = Aptitude>) -> Offer {
    let rating = |offer: Offer, aptitude: Aptitude| {
        let offer = offer.open(RATINGS[aptitude as usize]).headed(&["Talent", "Skill"]);
        offer.explained("Talent is dice, and skill makes each die likelier.")
    };
    aptitudes
        .into_iter()
        .fold(offer.open(NAME), rating)
        .open(STRENGTHS)
        .open(WEAKNESSES)
        .open(PERSONAL)
        .explained("Its level, such as 6, and beside it a question about themselves: Who is my mother?")
        .open(IMPERSONAL)
        .explained("Its level, such as 4, and beside it a riddle of the world: The green tower.")
}

/// Opens the role. The lead's is not on offer while somebody other than `me` has it.
fn with_role(offer: Offer, game: &Trials, me: Option<&Questor>) -> Offer {
    let is_taken = game.lead().is_some() && me.is_none_or(|me| me.role != Role::Lead);
    if is_taken { offer.open_among(ROLE, [Role::Support]) } else { offer.open(ROLE) }.needed()
}

/// Whether the quest has lost its lead. Only the GM can allow another.
fn is_leaderless(game: &Trials) -> bool {
    game.lead().is_none() && game.questors.iter().any(|gone| gone.role == Role::Lead)
}

/// What a newcomer is offered, or a player who has no questor in play.
pub fn making(game: &Trials, asker: &Asker) -> Vec<Offer> {
    let gone = creation::vacancies(game).find(|gone| Some(gone.player) == asker.seat);
    let player = game.players.iter().find(|player| Some(player.id) == asker.seat);
    let call = match (gone, player) {
        (Some(gone), _) => Call::to(QUESTOR).with(REPLACES, gone.id),
        (None, Some(player)) => Call::to(QUESTOR).with(PLAYER, &player.name),
        // The command takes a known name for that player, with their seat and their points.
        _ if super::all(game).iter().any(|seat| same_name(&seat.name, asker.name)) => return Vec::new(),
        _ => Call::to(QUESTOR).with(PLAYER, asker.name),
    };
    let sheet =
        |label: String, call: Call| with_sheet(Offer::new(label, call), Aptitude::ALL).open(DESCRIPTION);
    let label = format!("Make your {}{}", if gone.is_some() { "next " } else { "" }, game.terms().questor);
    if !is_leaderless(game) {
        return vec![with_role(sheet(label, call), game, None).asked()];
    }
    let as_lead = format!("Ask to make the new {}", game.terms().lead);
    vec![
        sheet(label, call.clone().with(ROLE, Role::Support)).asked(),
        sheet(as_lead, call.with(ROLE, Role::Lead)).route(Route::Gm),
    ]
}

/// Whether play has touched the sheet, or is about to. A mystery that was built in play is outside the budget, so nothing
/// but the GM's word holds its level.
fn is_in_play(game: &Trials, asker: &Asker, me: &Questor) -> bool {
    me.tried
        || game.grail.stage != Stage::Sought
        || !me.infirmities.is_empty()
        || me.mysteries.iter().any(|mystery| mystery.gained || mystery.revealed.is_some())
        || Aptitude::ALL.into_iter().any(|aptitude| me.rating(aptitude).trained > 0)
        || asker.roll(TRIAL).is_some_and(|args| args.list(GROUP).contains(&me.id))
}

pub fn keeping(state: &State, asker: &Asker, me: &Questor) -> Vec<Offer> {
    let game = &state.game;
    let edit = |label: &str| Offer::new(label, Call::to(EDIT).with(WHO, me.id));
    // A form that was opened before the GM changed the sheet must not write the old words back.
    let mysteries: Vec<_> =
        me.open_mysteries().map(|open| (open.level, &open.text, open.impersonal)).collect();
    let traits = format!("{:?}", (me.role, &me.strengths, &me.weaknesses, mysteries));
    let prose = format!("{:?}", (&me.description, &me.notes));
    let mut offers = Vec::from_iter(wound(game, me));
    if is_in_play(game, asker, me) {
        // Talents are fixed by now, and skills rise by training.
        let unrated = Aptitude::ALL.into_iter().filter(|aptitude| me.aptitudes[*aptitude].is_none());
        offers.push(edit("Write your description and notes").open(DESCRIPTION).open(NOTES).question(prose));
        offers.push(with_sheet(edit("Ask to change your sheet"), unrated).route(Route::Gm).question(traits));
    } else {
        let label =
            if budget::missing(game, me).is_empty() { "Change your sheet" } else { "Finish your sheet" };
        let offer = with_sheet(edit(label), Aptitude::ALL).open(DESCRIPTION).open(NOTES);
        let offer = if is_leaderless(game) { offer } else { with_role(offer, game, Some(me)) };
        offers.push(offer.question(format!("{traits} {prose} {:?}", me.aptitudes)));
    }
    if pool::is_crippled(game, me) {
        let giving_up = Offer::new(format!("Give up {}", me.name), Call::to(RETIRE).with(WHO, me.id));
        offers.push(giving_up.open(DEAD).open(TEXT).explained("How they leave the story.").route(Route::Gm));
    }
    offers
}

/// Infirmities chapter: the owner describes it and picks its aptitude. The words are needed, so it is moved only once.
fn wound(game: &Trials, me: &Questor) -> Option<Offer> {
    let mut undescribed = me.infirmities.iter().filter(|wound| wound.text.is_empty());
    let wound = undescribed.next()?;
    let label = format!("Describe your infirmity: {}", infirmity::label(game, wound));
    let offer = Offer::new(label, Call::to(DESCRIBE).with(WHO, me.id).with(WHICH, wound.id));
    let place = me.infirmities.iter().position(|other| other.id == wound.id);
    let offer =
        offer.open(TEXT).needed().open(APTITUDE).explained("Where it hinders you. The choice is yours.");
    Some(offer.asked().question(format!("{place:?}")))
}
