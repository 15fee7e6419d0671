//! A knight's Adventure Journal, as his sheet.

use super::knavery;
use super::wording::{gear, stake};
use crate::engine::view::{Member, Panel, Row, Span, Tone};
use crate::games::camelot::rules::prelude::{Being, Camelot, Class, Errand, Knight, Mark, count};
use crate::games::camelot::state::cards::roll_call;
use crate::games::camelot::state::realm::Castle;

pub fn summary(knight: &Knight) -> String {
    format!("{} CP, {} VP, WL {}, VL {}, at {}", knight.cp, knight.vp, knight.wl(), knight.vl(), knight.at)
}

pub fn marks(knight: &Knight, classes: &[Class]) -> Vec<String> {
    classes
        .iter()
        .flat_map(|class| knight.of_class(*class))
        .map(|mark| mark.label(knight.mark(mark)))
        .collect()
}

/// What stands out about the knight's state, in a few words each.
pub fn conditions(game: &Camelot, knight: &Knight) -> Vec<Span> {
    let grave = [Mark::Prison, Mark::Guarding, Mark::Lost, Mark::Fasting]
        .into_iter()
        .filter(|mark| knight.has(*mark))
        .map(|mark| mark.label(knight.mark(mark)));
    let bad = marks(knight, &[Class::Spell])
        .into_iter()
        .chain(grave)
        .chain((knight.poison > 0).then(|| format!("poisoned {}", knight.poison)));
    let good =
        [(game.winners.contains(&knight.id), "winner"), (game.bears_grail(knight.id), "bears the Grail")]
            .into_iter()
            .filter(|one| one.0);
    let knave = knight.has(Mark::Knave).then(|| Tone::Plain.span(format!("knave {}/10", knight.kvp())));
    good.map(|one| Tone::Good.span(one.1))
        .chain(knave)
        .chain(bad.map(|words| Tone::Bad.span(words)))
        .collect()
}

/// The shortest way to a place: "2 turns: Surrey › Kent".
pub fn way(game: &Camelot, knight: &Knight, site: &str) -> String {
    let mut names: Vec<String> = game.route(knight, site).into_iter().map(|leg| leg.to).collect();
    names.dedup();
    match game.turns_to(knight, site) {
        _ if names.is_empty() && knight.at == site => "here".to_owned(),
        _ if names.is_empty() => format!("at {site}"),
        turns => format!("{}: {}", count(turns.max(1), "turn", "turns"), names.join(" › ")),
    }
}

fn errand(game: &Camelot, knight: &Knight, errand: &Errand) -> Row {
    let award = Some(errand.award())
        .filter(|award| !award.is_empty())
        .map(|award| format!(", for {award}"))
        .unwrap_or_default();
    let with =
        if errand.with.is_empty() { String::new() } else { format!(", with {}", roll_call(&errand.with)) };
    Row::Item(
        "•".to_owned(),
        vec![
            Tone::Strong.span(stake(errand)),
            Tone::Plain.span(format!("{with}{award}. ")),
            Tone::Dim.span(way(game, knight, &errand.site)),
        ],
    )
}

fn rows(game: &Camelot, knight: &Knight) -> Vec<Row> {
    let liege = |liege: &Option<Being>| {
        liege
            .iter()
            .map(|one| {
                format!(
                    "{}{}",
                    one.name,
                    game.castle_of(one)
                        .map(|seat| format!(", at {}", game.mapped(&seat)))
                        .unwrap_or_default()
                )
            })
            .collect()
    };
    let party = |beings: &[Being]| Vec::from_iter((!beings.is_empty()).then(|| roll_call(beings)));
    let dwarf = knight.dwarf.iter().map(|dwarf| {
        format!("{}carrying {}", if dwarf.arthurian { "faithful, " } else { "" }, gear(&dwarf.spares))
    });
    let castle = |castle: &Castle| {
        format!(
            "{} ({}, {})",
            castle.name,
            count(castle.guards.len(), "guard", "guards"),
            count(castle.prisoners.len(), "prisoner", "prisoners")
        )
    };
    let names = |names: &std::collections::BTreeSet<String>| names.iter().cloned().collect();
    let mut state: Vec<String> = conditions(game, knight).into_iter().map(|span| span.text).collect();
    let others = marks(knight, &[Class::Curse, Class::Honour, Class::State]);
    state.extend(
        others
            .into_iter()
            .filter(|words| !state.iter().any(|known| known.starts_with(words)))
            .collect::<Vec<_>>(),
    );
    let lists: [(&str, Vec<String>); 20] = [
        (
            "Chivalry",
            vec![format!(
                "{} CP, WL {}{}",
                knight.cp,
                knight.wl(),
                if knight.wounds > 0 {
                    format!(", {}", count(knight.wounds, "wound", "wounds"))
                } else {
                    String::new()
                }
            )],
        ),
        ("Virtue", vec![format!("{} VP, VL {}", knight.vp, knight.vl())]),
        (
            "Place",
            vec![format!(
                "{}{}, luck {}",
                knight.at,
                if knight.aboard { ", aboard ship" } else { "" },
                knight.luck
            )],
        ),
        ("State", state),
        ("Lord", liege(&knight.lord)),
        ("Lady", liege(&knight.lady)),
        ("Gear", [gear(&knight.gear)].into_iter().chain(marks(knight, &[Class::Gift])).collect()),
        ("Party", game.members(knight.id).skip(1).map(|other| other.name.clone()).collect()),
        ("Dwarf", dwarf.collect()),
        ("Mascot", party(knight.mascot.as_slice())),
        ("Men", party(&knight.men)),
        ("Comrades", party(&knight.comrades)),
        ("Band", party(&[&knight.band[..], &knight.fleet].concat())),
        ("Oaths", marks(knight, &[Class::Oath])),
        ("Castles", game.holdings(knight.id).map(castle).collect()),
        ("Welcome", names(&knight.friendly)),
        ("Friends", names(&knight.friends)),
        ("Enemies", names(&knight.enemies)),
        ("Exiles", names(&knight.exiles)),
        ("Jousted", names(&knight.challenged)),
    ];
    let mut rows: Vec<Row> = lists
        .into_iter()
        .filter(|(_, items)| !items.is_empty())
        .map(|(label, items)| Tone::Plain.item(label, items.join("; ")))
        .collect();
    rows.extend(knavery::account(knight));
    rows.extend((!knight.errands.is_empty()).then(|| Row::Heading("Errands".to_owned())));
    rows.extend(knight.errands.iter().map(|one| errand(game, knight, one)));
    rows
}

pub fn member(game: &Camelot, knight: &Knight, number: u32) -> Member {
    let begun = !knight.at.is_empty();
    let mut conditions = conditions(game, knight);
    conditions.extend(knight.computer.then(|| Tone::Dim.span("computer")));
    Member {
        id: knight.id,
        number: Some(number),
        name: knight.name.clone(),
        figures: if game.scenario.is_some() { vec![knight.cp, knight.vp] } else { Vec::new() },
        conditions,
        sheet: Panel {
            title: knight.name.clone(),
            rows: if begun {
                rows(game, knight)
            } else {
                vec![Tone::Dim.row("His journal opens when he sets out.")]
            },
        },
        ..Member::default()
    }
}
