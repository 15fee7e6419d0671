//! The other rolls of an extended contest: final actions, disengaging, lending and gifting.

use super::extended::{actor_field, enemy, has_acted};
use super::fate::band;
use super::sides::{character, defence, stance, with_sides};
use super::{Move, Style, contestant_of, is, or_empty, running, running_mut, when_free};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::refusal::Ruled;
use crate::engine::spec::Spec;
use crate::games::heroquest::attempt::{Attempt, Purpose, Rolled, rolled};
use crate::games::heroquest::dice::{by_degree, share};
use crate::games::heroquest::fields::{self, TARGET, TO, WHO};
use crate::games::heroquest::hero::Harm;
use crate::games::heroquest::modifiers::Occasion;
use crate::games::heroquest::stance::{Stance, spoken};
use crate::games::heroquest::{Commands, State, Turn, simple};

const AMOUNT: Arg<i32> = Arg::new("amount");
const RIVAL: Arg<Id> = Arg::new("rival");

const fn spec(name: &'static str, title: &'static str, help: &'static str) -> Spec {
    Spec::new(name, title, help).topic("extended-options")
}

pub const FINAL: Spec =
    spec("final", "Final action", "Spends a hero point for one who is out, and unwatched, to roll back in.")
        .key('V');

pub const WITHDRAW: Spec = spec("disengage", "Disengage", "Rolls to leave the extended contest.");

pub const LEND: Spec =
    spec("lend", "Lend advantage", "Rolls to pass advantage points to an ally, or to heal one.");

pub const GIFT: Spec =
    spec("gift", "Gift advantage", "Rolls for a hero outside the contest to give advantage points.");

pub fn commands() -> Commands {
    let extended = |state: &State| is(state, Style::Extended);
    vec![
        rolled!(FINAL, final_fields, plan_final).offered(extended),
        rolled!(WITHDRAW.key('<'), withdraw_fields, plan_withdraw).offered(extended),
        rolled!(LEND.hint('+', "lend"), lend_fields, plan_lend).offered(extended),
        rolled!(GIFT, gift_fields, plan_gift).offered(extended),
    ]
}

fn final_fields(state: &State, args: &Args) -> Vec<Field> {
    let long = or_empty(state);
    let who = Field::one(
        WHO,
        "Who",
        long.choices(&state.game, |one| long.is_out(one.id)),
        "One who is out, and whom no foe is watching.",
    );
    with_sides(state, args, vec![who.subject()], &[WHO])
}

/// The harm from the defeat that put the contestant out already counts against this roll.
fn plan_final(state: &State, args: &Args) -> Ruled<Attempt> {
    let long = running(&state.game, Style::Extended)?;
    let mut one = long.contestant(args.need(WHO)?)?.clone();
    one.ledger.scar = one.ledger.scar.into_iter().chain([one.ap()]).min();
    let purse = character(state, &one).map_or(one.hp, |who| who.sheet.hp);
    let deficit = Stance::bare("the deficit", Some((-one.ap()).max(1)));
    Ok(Attempt::new(
        "makes a final action",
        Purpose::Long(Move::Final),
        stance(state, long, &one, args, 0),
        deficit,
    )
    .object(long.contestants.len() < 3, "A final action needs a group contest.")
    .object(
        one.ledger.rallied || one.conceded,
        format!("There is no final action left to {}.", spoken(&one.name)),
    )
    .object(Harm::at(band(one.ap())) >= Some(Harm::Dying), "The dying cannot act.")
    .object(purse < 1 && (one.hero.is_some() || !state.game.veiled), "A final action costs a hero point."))
}

fn other_field(state: &State, arg: Arg<Id>, label: &'static str, args: &Args, help: &'static str) -> Field {
    let long = or_empty(state);
    Field::one(
        arg,
        label,
        long.choices(&state.game, |one| !one.away && !long.is_out(one.id) && Some(one.id) != args.get(WHO)),
        help,
    )
    .required(true)
    .pinned()
}

fn enemy_of(state: &State, id: Option<Id>) -> Option<Id> {
    let long = or_empty(state);
    enemy(&long, id.and_then(|id| long.contestant(id).ok())).map(|one| one.id)
}

fn withdraw_fields(state: &State, args: &Args) -> Vec<Field> {
    let target = other_field(state, TARGET, "From", args, "Whoever tries to keep them in it.")
        .defaults(enemy_of(state, args.get(WHO)));
    with_sides(state, args, vec![actor_field(state).subject(), target.hotkey('t')], &[WHO, TARGET])
}

fn plan_withdraw(state: &State, args: &Args) -> Ruled<Attempt> {
    let long = running(&state.game, Style::Extended)?;
    let (own, target) = (long.contestant(args.need(WHO)?)?, long.contestant(args.need(TARGET)?)?);
    let attempt = Attempt::new(
        "tries to disengage",
        Purpose::Long(Move::Withdraw),
        stance(state, long, own, args, 0),
        defence(state, long, target, args, 1),
    );
    Ok(attempt
        .object(own.acted, has_acted(own))
        .object(own.team == target.team, "They are on the same side."))
}

fn lend_fields(state: &State, args: &Args) -> Vec<Field> {
    let to = other_field(state, TO, "To", args, "An ally in the contest.").subject();
    let amount =
        fields::number(AMOUNT, "Points", 1, "The advantage points lent. They are also the resistance.")
            .subject();
    with_sides(state, args, vec![actor_field(state).subject(), to, amount], &[WHO])
}

fn plan_lend(state: &State, args: &Args) -> Ruled<Attempt> {
    let (long, amount) = (running(&state.game, Style::Extended)?, args.need(AMOUNT)?);
    let (own, to) = (long.contestant(args.need(WHO)?)?, long.contestant(args.need(TO)?)?);
    let purpose = Purpose::Long(Move::Lend { to: to.id, amount });
    Ok(Attempt::new(
        format!("tries to lend {amount} to {}", spoken(&to.name)),
        purpose,
        stance(state, long, own, args, 0),
        Stance::resistance(Some(amount)),
    )
    .object(own.acted, has_acted(own))
    .object(own.team != to.team, "They are not on the same side.")
    .object(
        own.is_rated(&state.game, long.style) && amount > own.ap(),
        format!("That is more than {} can lend.", spoken(&own.name)),
    ))
}

fn gift_fields(state: &State, args: &Args) -> Vec<Field> {
    let mut fields = Vec::from(simple::actor_fields(state, args));
    fields.extend([
        other_field(state, TO, "To", args, "The contestant who is helped.").subject(),
        fields::number(AMOUNT, "Points", 1, "At most the giver's target number. The resistance is double.")
            .subject(),
        other_field(state, RIVAL, "Their foe", args, "Who gains the points if it goes wrong.")
            .defaults(enemy_of(state, args.get(TO)))
            .hotkey('t'),
    ]);
    fields.extend(simple::modifier_fields(state, args, Occasion::Alone));
    fields.push(fields::dice());
    fields
}

fn plan_gift(state: &State, args: &Args) -> Ruled<Attempt> {
    let (game, long, amount) = (&state.game, running(&state.game, Style::Extended)?, args.need(AMOUNT)?);
    let own = when_free(game, simple::actor(state, args, Occasion::Alone)?);
    let (name, is_in) = (
        own.side.name.clone(),
        own.side.actor().and_then(|id| contestant_of(game, id)).is_some_and(|one| !one.away),
    );
    let (to, most) = (long.contestant(args.need(TO)?)?, own.side.target);
    let purpose = Purpose::Long(Move::Gift { to: to.id, rival: args.need(RIVAL)?, amount });
    Ok(Attempt::new(
        format!("offers {amount} to {}", spoken(&to.name)),
        purpose,
        own,
        Stance::resistance(Some(2 * amount)),
    )
    .object(is_in, format!("Being in the contest, {name} can lend but not gift."))
    .object(amount > most, format!("{name} can offer at most {most}.")))
}

pub fn conclude(turn: &mut Turn, step: &Move, rolled: &Rolled) -> Ruled {
    if let (Move::Final, Some(sheet)) = (step, rolled.sides[0].sheet()) {
        let hp = &mut turn.game.sheet_mut(sheet)?.hp;
        *hp = (*hp - 1).max(0);
    }
    let (long, degree) = (running_mut(&mut turn.game)?, rolled.degree);
    for (side, id) in rolled.sides.iter().filter_map(|side| Some((side, side.contestant?))) {
        long.contestant_mut(id)?.start(side.target);
    }
    let [actor, other] = rolled.sides.each_ref().map(|side| side.contestant.unwrap_or_default());
    let part = |amount: i32, eighths: [i32; 4]| share(amount, by_degree(degree, eighths), 8);
    long.contestant_mut(actor).into_iter().for_each(|one| one.acted = true);
    let changes = match *step {
        Move::Lend { to, amount } => {
            let moved = part(amount, [4, 8, 8, 8]);
            vec![
                (
                    to,
                    if degree > 0 {
                        moved
                    } else if degree == -4 {
                        -moved
                    } else {
                        0
                    },
                ),
                (actor, if degree == 4 { 0 } else { -moved }),
            ]
        }
        Move::Gift { to, rival, amount } => {
            vec![(if degree > 0 { to } else { rival }, part(amount, [4, 8, 8, 16]))]
        }
        Move::Withdraw => {
            let one = long.contestant_mut(actor)?;
            one.away = degree > 0;
            let lost = if degree < 0 {
                part(one.ap(), [1, 2, 4, 8]).min(one.ap() - i32::from(degree == -4))
            } else {
                0
            };
            vec![(actor, -lost), (other, lost)]
        }
        _ => {
            let one = long.contestant_mut(actor)?;
            let (moved, ap) = (part(one.ledger.start, [1, 2, 4, 8]), one.ap());
            one.ledger.rallied = true;
            one.ledger.scar = one.ledger.scar.into_iter().chain([ap]).min();
            one.hp = (one.hp - 1).max(0);
            vec![(actor, if degree > 0 { moved - ap } else { -moved })]
        }
    };
    let mut news = Vec::from_iter(
        (matches!(step, Move::Withdraw) && degree > 0)
            .then(|| format!("That lets {} get away", spoken(&rolled.sides[0].name))),
    );
    for (id, change) in changes.into_iter().filter(|(_, change)| *change != 0) {
        let one = long.contestant_mut(id)?;
        one.gain(change);
        news.push(format!(
            "That {} {} to {}",
            if change > 0 { "raises" } else { "lowers" },
            spoken(&one.name),
            one.ap()
        ));
    }
    news.iter().for_each(|news| turn.tell(news));
    Ok(())
}
