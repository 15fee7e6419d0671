//! The story at a glance: sheets, clocks, and what the guide should not forget.

use super::clocks::{self, CLOCK, Clock, IS_SETBACK, Purpose, WHAT};
use super::fields::WHO;
use super::health::Health;
use super::hero::{self, Hero};
use super::later::{self, DEFERRED};
use super::secret_clocks::{self, Hidden};
use super::setbacks::{self, LOOMING};
use super::{Destiny, State, action, fate, pursuits};
use crate::engine::call::Call;
use crate::engine::text::{count, listed};
use crate::engine::view::{
    self, Align, BEST, Board, Due, Labelled, Member, Narrator, Panel, Row, Span, Tone,
};

pub fn board(state: &State) -> Board {
    let game = &state.game;
    let mut members: Vec<Member> =
        game.heroes.iter().map(|hero| member(game, hero, state.table.is_present(hero.id))).collect();
    members.sort_by_key(|member| member.number.unwrap_or(u32::MAX));
    let open = game.clocks.iter().map(dial);
    let secret = state.secrets.game.clocks.values().map(|hidden| secret_dial(game, hidden));
    let offers = chances(game);
    Board {
        party_title: "Heroes".to_owned(),
        builder_title: "Action".to_owned(),
        members,
        progress: open.chain(secret).map(Row::Clock).collect(),
        glance: glance(game),
        premise: premise(state),
        offers: offers.iter().map(|due| due.text.text.clone()).collect(),
        dues: [offers, dues(state)].concat(),
        narrator: game
            .last
            .as_ref()
            .map(|last| Narrator { entry: last.entry, words: "The guide narrates".to_owned() }),
        charted: "Health (4 is Strong, 0 is Down)".to_owned(),
        ..Board::default()
    }
}

/// The playbook, under a list of every clock. A small screen may have no room for them all anywhere else.
fn premise(state: &State) -> Panel {
    let Panel { title, rows } = state.game.playbook.panel();
    let secret = secret_clocks::all(state);
    let line =
        |clock: &Clock| Tone::Strong.item(clock.reading(), format!("{} ({})", clock.name, clock.kind()));
    Panel { title, rows: state.game.clocks.iter().chain(&secret).map(line).chain(rows).collect() }
}

/// Who prefers each action, then each hero's expertise and pursuit.
fn glance(game: &Destiny) -> Panel {
    if game.party().next().is_none() {
        return Panel::default();
    }
    let row = |(action, _): &(String, String)| -> Vec<Span> {
        let cell =
            |hero: &Hero| if hero.prefers(action) { Tone::Accent.span(BEST) } else { Tone::Dim.span("·") };
        [Tone::Plain.span(action)].into_iter().chain(game.party().map(cell)).collect()
    };
    let heads = [String::new()].into_iter().chain(game.party().map(|hero| hero.name.clone()));
    let heads = heads.map(|head| (head, Align::Left)).collect();
    let mut rows = vec![Row::Table(heads, game.playbook.actions.iter().map(row).collect())];
    for hero in game.party() {
        rows.push(Row::Heading(hero.name.clone()));
        rows.extend(calling(hero));
    }
    Panel { title: format!("Actions · {BEST} preferred"), rows }
}

fn dial(clock: &Clock) -> view::Clock {
    view::Clock {
        name: Tone::Strong.span(&clock.name),
        size: clock.size,
        filled: clock.filled,
        tone: match clock.purpose {
            Purpose::Progress => Tone::Good,
            Purpose::Setback => Tone::Bad,
        },
        note: if clock.is_full() { "full" } else { clock.kind() }.to_owned(),
    }
}

/// The note of a secret clock also says whether it takes the unseen ticks.
fn secret_dial(game: &Destiny, hidden: &Hidden) -> view::Clock {
    let clock = hidden.now(game);
    let mut dial = view::Clock { name: Tone::Secret.span(&clock.name), ..dial(&clock) };
    if !clock.is_full() {
        dial.note = format!("{} {}", if hidden.is_following() { "unseen" } else { "secret" }, dial.note);
    }
    dial
}

/// What could still change the last roll.
fn chances(game: &Destiny) -> Vec<Due> {
    let is_able = |hero: &Hero| hero.health != Health::Down;
    let before = game.before_roll();
    let helped = game.awaiting_help().filter(|id| before.party().any(|hero| is_able(hero) && hero.id != *id));
    let has_reason = |hero: &Hero| fate::reasons(hero).iter().any(|one| !fate::is_unripe(hero, one.number));
    let assist = helped.map(|id| {
        Due::new(format!("An assist could make the two pass for {}", game.name(id)), Call::to(action::ASSIST))
    });
    let throws = game.open_roll().into_iter().flat_map(|last| last.throws());
    let destiny = throws.filter(|throw| throw.passes() < 2 && !throw.action.pursuing).filter_map(|throw| {
        let hero = before
            .hero(throw.action.who)
            .ok()
            .filter(|hero| !hero.destiny_spent && is_able(hero) && has_reason(hero))?;
        Some(Due::new(
            format!("{} could make it a success by destiny", hero.name),
            Call::to(fate::INVOKE).with(WHO, hero.id),
        ))
    });
    assist.into_iter().chain(destiny).collect()
}

/// What the guide should not forget, each with the command that deals with it.
fn dues(state: &State) -> Vec<Due> {
    let State { game, table, .. } = state;
    let mut dues = Vec::new();
    for clock in game.clocks.iter().filter(|clock| clock.is_full()) {
        dues.push(Due::new(format!("Full: {}", clock.name), Call::to(clocks::ERASE).with(WHAT, clock.id)));
    }
    for clock in secret_clocks::all(state).into_iter().filter(Clock::is_full) {
        let reveal = Call::to(secret_clocks::REVEAL).with(CLOCK, clock.id);
        dues.push(Due::secret(format!("Full: {}", clock.name), reveal));
    }
    for purpose in Purpose::ALL {
        let ticks = secret_clocks::waiting(state, purpose);
        if ticks > 0 {
            let draw = Call::to(secret_clocks::DRAW).with(IS_SETBACK, purpose == Purpose::Setback);
            let ticks = count(ticks, "unseen tick needs", "unseen ticks need");
            dues.push(Due::secret(format!("{ticks} a secret {} clock", purpose.word()), draw));
        }
    }
    for hero in game.party().filter(|hero| hero.pursuit.is_empty() && hero.destiny_spent) {
        let switch = Call::to(pursuits::SWITCH).with(WHO, hero.id);
        dues.push(Due::new(format!("{} will need a pursuit to regain destiny", hero.name), switch));
    }
    if table.evenings > 0 && table.evening.is_none() {
        let attended = game.party().filter(|hero| !game.missed.contains(&hero.id));
        for hero in attended.filter(|hero| hero.chronicled != Some(table.evenings)) {
            let history = Call::to(pursuits::HISTORY).with(WHO, hero.id);
            dues.push(Due::new(format!("{} may add to their history", hero.name), history));
        }
    }
    for looming in &game.looming {
        let spring = Call::to(setbacks::SPRING).with(LOOMING, looming.id);
        dues.push(Due::new(format!("To come: {}", looming.text), spring));
    }
    for action in &game.deferred {
        let resolve = Call::to(later::RESOLVE).with(DEFERRED, action.id);
        dues.push(Due::new(format!("Unrolled: {}", action.title(game)), resolve));
    }
    if game.party().next().is_none() || (game.last.is_none() && table.evenings == 0) {
        dues.push(Due::new("Make a hero", Call::to(hero::MAKE)));
    }
    dues
}

fn health_tone(health: Health) -> Tone {
    match health {
        Health::Down | Health::Hurt | Health::Shaken => Tone::Bad,
        Health::Fair => Tone::Plain,
        Health::Strong => Tone::Good,
    }
}

fn sheet(game: &Destiny, hero: &Hero) -> Panel {
    let pips: String = (1..=Health::Strong as usize)
        .map(|level| if level <= hero.health as usize { '●' } else { '○' })
        .collect();
    let destiny = if hero.destiny_spent {
        Tone::Dim.item("Destiny", "spent, until the pursuit is attempted")
    } else {
        Tone::Accent.item("Destiny", "☼ ready")
    };
    let mut rows = vec![
        Tone::Dim.row(&hero.role),
        health_tone(hero.health).item("Health", format!("{pips} {}", hero.health.word())),
        destiny,
    ];
    rows.extend(game.assists_for(hero).iter().map(|one| Tone::Plain.item("Assist", one.label())));
    let lines = [("Prefers", listed(&hero.preferred, "and")), ("Expertise", hero.expertise.clone())];
    rows.extend(
        lines
            .into_iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|(label, text)| Tone::Plain.item(label, text)),
    );
    rows.extend(fate::reasons(hero).into_iter().map(|reason| match reason.number {
        Some(1) | None => Tone::Strong.item("1 Pursuit", reason.label),
        Some(number) if fate::is_unripe(hero, reason.number) => {
            Tone::Dim.item(format!("{number} History"), format!("{} (from the evening's end)", reason.label))
        }
        Some(number) => Tone::Plain.item(format!("{number} History"), reason.label),
    }));
    rows.extend(hero.former.iter().map(|(parting, text)| Tone::Dim.item(parting.word(), text)));
    rows.extend(Some(&hero.description).filter(|text| !text.is_empty()).map(|text| Tone::Plain.row(text)));
    let title =
        if hero.player.is_empty() { hero.name.clone() } else { format!("{} · {}", hero.name, hero.player) };
    Panel { title, rows }
}

fn calling(hero: &Hero) -> impl Iterator<Item = Row> {
    let lines = [("Expert", &hero.expertise), ("Pursuit", &hero.pursuit)];
    lines.into_iter().filter(|(_, text)| !text.is_empty()).map(|(label, text)| Tone::Plain.item(label, text))
}

/// What the hero is good at, then what could call on destiny.
fn assets(hero: &Hero) -> Vec<Row> {
    let preferred =
        (!hero.preferred.is_empty()).then(|| Tone::Plain.item("Prefers", hero.preferred.join(", ")));
    let history = fate::reasons(hero)
        .into_iter()
        .filter(|reason| {
            !hero.destiny_spent && reason.number != Some(1) && !fate::is_unripe(hero, reason.number)
        })
        .map(|reason| Tone::Dim.item("History", reason.label));
    preferred.into_iter().chain(calling(hero)).chain(history).collect()
}

fn member(game: &Destiny, hero: &Hero, present: bool) -> Member {
    let waiting = game.assists_for(hero);
    let helps = waiting.iter().filter(|one| one.worked).count();
    let conditions = [
        (hero.gone, Tone::Dim.span("gone")),
        (!hero.gone && hero.health != Health::Strong, health_tone(hero.health).span(hero.health.word())),
        (helps == 1, Tone::Good.span("assisted")),
        (helps > 1, Tone::Good.span(format!("{helps} assists"))),
        (helps < waiting.len(), Tone::Dim.span("assist failed")),
        (!present, Tone::Dim.span("away")),
    ];
    Member {
        assets: assets(hero),
        id: hero.id,
        number: Some(hero.number).filter(|_| !hero.gone),
        name: hero.name.clone(),
        badge: if hero.destiny_spent { "" } else { "☼" },
        figures: Vec::new(),
        conditions: conditions.into_iter().filter_map(|(holds, span)| holds.then_some(span)).collect(),
        sheet: sheet(game, hero),
    }
}

pub fn standing(game: &Destiny) -> Vec<Labelled> {
    let clocks = |purpose: Purpose| {
        let own = game.clocks.iter().filter(|clock| clock.purpose == purpose);
        own.map(|clock| format!("{} ({})", clock.name, clock.reading())).collect::<Vec<_>>()
    };
    let hurt = game.party().filter(|hero| hero.health != Health::Strong);
    let parts = [
        ("Health", hurt.map(|hero| format!("{} ({})", hero.name, hero.health.word())).collect()),
        (
            "Destiny spent",
            game.party().filter(|hero| hero.destiny_spent).map(|hero| hero.name.clone()).collect(),
        ),
        ("Progress", clocks(Purpose::Progress)),
        ("Trouble", clocks(Purpose::Setback)),
        ("To come", game.looming.iter().map(|one| one.text.clone()).collect()),
    ];
    parts
        .into_iter()
        .filter(|(_, items)| !items.is_empty())
        .map(|(label, items)| Labelled::new(label, items.join("; ")))
        .collect()
}
