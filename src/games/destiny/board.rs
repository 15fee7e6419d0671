//! The story at a glance: sheets, clocks, and what the guide should not forget.

use super::clocks::{self, Clock, Purpose};
use super::hero::{Health, Hero};
use super::{Destiny, State, fate};
use crate::engine::call::Call;
use crate::engine::text::listed;
use crate::engine::view::{Board, Due, Member, Panel, Row, Span, Tone};

pub fn board(state: &State) -> Board {
    let game = &state.game;
    let mut members: Vec<Member> =
        game.heroes.iter().map(|hero| member(hero, state.table.is_present(hero.id))).collect();
    members.sort_by_key(|member| member.number.unwrap_or(u32::MAX));
    let open = game.clocks.iter().flat_map(|clock| dial(clock, None));
    let secret = clocks::secret(state).flat_map(|(clock, follows)| dial(&clock, Some(follows)));
    let (offers, progress): (Vec<Due>, Vec<Row>) = (chances(game), open.chain(secret).collect());
    // A small screen may have room for every clock only here.
    let mut premise = game.playbook.panel();
    let all = game.clocks.iter().cloned().chain(clocks::secret(state).map(|(clock, _)| clock));
    premise.rows.splice(
        ..0,
        all.map(|clock| Tone::Strong.item(clock.reading(), format!("{} ({})", clock.name, clock.kind()))),
    );
    Board {
        titles: ("Heroes".to_owned(), "Action".to_owned()),
        members,
        progress,
        premise,
        offers: offers.iter().map(|due| due.text.text.clone()).collect(),
        dues: [offers, dues(state)].concat(),
        narrator: game.last.as_ref().map(|last| (last.entry, "The guide narrates".to_owned())),
        charted: "Health (4 is Strong, 0 is Down)".to_owned(),
        ..Board::default()
    }
}

/// A ring of two rows that fills clockwise from twelve. A secret clock says whether it `follows`.
fn dial(clock: &Clock, follows: Option<bool>) -> [Row; 2] {
    let (width, tone) = ((clock.size + 1) / 2, [Tone::Good, Tone::Bad][clock.purpose as usize]);
    let segment = |clockwise: i32| match (clockwise - width / 2).rem_euclid(2 * width) {
        place if place >= clock.size => Tone::Dim.span("─"),
        place if place < clock.filled => tone.span("●"),
        _ => Tone::Dim.span("○"),
    };
    let row = |ends: [&str; 2], segments: Vec<Span>, words: Span| {
        Row::Text([vec![Tone::Dim.span(ends[0])], segments, vec![Tone::Dim.span(ends[1]), words]].concat())
    };
    let kind = match follows {
        _ if clock.is_full() => "full".to_owned(),
        Some(true) => format!("unseen {}", clock.kind()),
        Some(false) => format!("secret {}", clock.kind()),
        None => clock.kind().to_owned(),
    };
    let name = if follows.is_some() { Tone::Secret } else { Tone::Strong }.span(&clock.name);
    [
        row(["╭", "╮ "], (0..width).map(segment).collect(), name),
        row(
            ["╰", "╯ "],
            (width..2 * width).rev().map(segment).collect(),
            Tone::Dim.span(format!("{} {kind}", clock.reading())),
        ),
    ]
}

/// What could still change the last roll.
fn chances(game: &Destiny) -> Vec<Due> {
    let able = |hero: &&Hero| hero.health != Health::Down;
    let helped = game.awaiting_help().filter(|id| game.party().filter(able).any(|hero| hero.id != *id));
    let assist = helped.map(|id| {
        Due::new(format!("An assist could make {}'s two pass", game.name(id)), Call::new("assist"))
    });
    let throws = game.open_roll().into_iter().flat_map(|last| last.throws());
    let destiny = throws.filter(|throw| throw.passes() < 2 && !throw.action.pursuing).filter_map(|throw| {
        let hero = game
            .hero(throw.action.who)
            .ok()
            .filter(|hero| !hero.destiny_spent && !fate::reasons(hero).is_empty())?;
        Some(Due::new(
            format!("{}'s destiny could make it a success", hero.name),
            Call::new("destiny").with("who", hero.id),
        ))
    });
    assist.into_iter().chain(destiny).collect()
}

fn dues(state: &State) -> Vec<Due> {
    let (game, table) = (&state.game, &state.table);
    let full = game.clocks.iter().filter(|clock| clock.is_full());
    let mut dues: Vec<Due> = full
        .map(|clock| Due::new(format!("Full: {}", clock.name), Call::new("erase").with("what", clock.id)))
        .collect();
    dues.extend(clocks::secret(state).filter(|(clock, _)| clock.is_full()).map(|(clock, _)| {
        Due::secret(format!("Full: {}", clock.name), Call::new("reveal").with("clock", clock.id))
    }));
    let unseen =
        Due::new("Unseen ticks need a secret clock, if there is none yet", Call::new("secret-clock"));
    dues.extend(clocks::untaken(state).map(|_| unseen));
    let aimless = game.party().filter(|hero| hero.pursuit.is_empty() && hero.destiny_spent);
    dues.extend(aimless.map(|hero| {
        Due::new(
            format!("{} needs a pursuit to regain destiny", hero.name),
            Call::new("switch").with("who", hero.id),
        )
    }));
    let closed = table.evenings > 0 && table.evening.is_none();
    let unwritten = game
        .party()
        .filter(|hero| closed && hero.chronicled != Some(table.evenings) && !game.missed.contains(&hero.id));
    dues.extend(unwritten.map(|hero| {
        Due::new(format!("{} may add to their history", hero.name), Call::new("history").with("who", hero.id))
    }));
    dues.extend(
        game.looming.iter().map(|one| {
            Due::new(format!("To come: {}", one.text), Call::new("spring").with("setback", one.id))
        }),
    );
    dues.extend(game.deferred.iter().map(|action| {
        Due::new(format!("Unrolled: {}", action.title(game)), Call::new("resolve").with("action", action.id))
    }));
    if game.party().next().is_none() || (game.last.is_none() && table.evenings == 0) {
        dues.push(Due::new("Make a hero", Call::new("hero")));
    }
    dues
}

fn member(hero: &Hero, present: bool) -> Member {
    let health = [Tone::Bad, Tone::Bad, Tone::Bad, Tone::Plain, Tone::Good][hero.health as usize];
    let pips: String = (1..=Health::Strong as usize)
        .map(|level| if level <= hero.health as usize { '●' } else { '○' })
        .collect();
    let destiny = if hero.destiny_spent {
        Tone::Dim.item("Destiny", "spent, until the pursuit is attempted")
    } else {
        Tone::Accent.item("Destiny", "✦ ready")
    };
    let mut rows = vec![
        Tone::Dim.row(&hero.role),
        health.item("Health", format!("{pips} {}", hero.health.word())),
        destiny,
    ];
    let lines = [
        ("Assisted", hero.helper.as_ref().map(|name| format!("by {name}")).unwrap_or_default()),
        ("Prefers", listed(&hero.preferred, "and")),
        ("Expertise", hero.expertise.clone()),
    ];
    rows.extend(
        lines
            .into_iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|(label, text)| Tone::Plain.item(label, text)),
    );
    rows.extend(fate::reasons(hero).into_iter().map(|reason| match reason.number {
        Some(1) | None => Tone::Strong.item("1 Pursuit", reason.label),
        Some(number) => Tone::Plain.item(format!("{number} History"), reason.label),
    }));
    rows.extend(hero.former.iter().map(|(parting, text)| Tone::Dim.item(parting.word(), text)));
    rows.extend(Some(&hero.description).filter(|text| !text.is_empty()).map(|text| Tone::Plain.row(text)));
    let conditions = [
        (hero.gone, Tone::Dim.span("gone")),
        (!hero.gone && hero.health != Health::Strong, health.span(hero.health.word())),
        (hero.helper.is_some(), Tone::Good.span("assisted")),
        (!present, Tone::Dim.span("away")),
    ];
    let title =
        if hero.player.is_empty() { hero.name.clone() } else { format!("{} · {}", hero.name, hero.player) };
    Member {
        id: hero.id,
        number: Some(hero.number).filter(|_| !hero.gone),
        name: hero.name.clone(),
        badge: if hero.destiny_spent { "" } else { "✦" },
        figures: Vec::new(),
        conditions: conditions.into_iter().filter_map(|(holds, span)| holds.then_some(span)).collect(),
        sheet: Panel { title, rows },
    }
}

pub fn standing(game: &Destiny) -> Vec<(String, String)> {
    let clocks = |purpose: Purpose| {
        let own = game.clocks.iter().filter(|clock| clock.purpose == purpose);
        own.map(|clock| format!("{} {}", clock.name, clock.reading())).collect::<Vec<_>>()
    };
    let hurt = game.party().filter(|hero| hero.health != Health::Strong);
    let parts = [
        ("Health", hurt.map(|hero| format!("{} is {}", hero.name, hero.health.word())).collect()),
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
        .map(|(label, items)| (label.to_owned(), items.join("; ")))
        .collect()
}
