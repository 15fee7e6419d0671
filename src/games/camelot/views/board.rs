//! What both screens show: the map, the knights, the combat, and the pending decision.

use super::wording::{self, stake};
use super::{closing, journal, knavery, map, pace};
use crate::engine::text::{clip, percent};
use crate::engine::view::{Align, Board, Due, Panel, Row, Stage, Tone};
use crate::games::camelot::machine::{Opt, Prompt};
use crate::games::camelot::rules::combat;
use crate::games::camelot::rules::prelude::{Camelot, Class, Errand, Knight, Mark, Step, Topic, listed};
use crate::games::camelot::state::step::Side;
use crate::games::camelot::state::{State, cards};

const LEGEND: [(&str, &str); 9] = [
    ("CP", "chivalry points, which give his WL"),
    ("VP", "virtue points, which give his VL"),
    ("WL", "wound level: the wounds that fell him"),
    ("VL", "virtue level: what a test of virtue must roll, so lower is better"),
    ("luck 4+", "what a test of luck must roll on a d6, this turn"),
    ("[1]", "a knight, on the map"),
    (map::ERRAND, "where an errand calls him"),
    (map::GRAIL, "the Grail, or where it calls him"),
    (map::WIZARD, "Merlin or Morgan"),
];

pub fn board(state: &State, prompt: Option<&Prompt>, dues: Vec<Due>) -> Board {
    let game = &state.game;
    let offer = |(opt, number): (Opt, u32)| {
        format!("{number} {}", wording::option(&opt, !state.table.screen.hide_odds))
    };
    Board {
        party_title: "Knights".to_owned(),
        builder_title: "Turn".to_owned(),
        columns: ["CP", "VP"].into_iter().filter(|_| game.scenario.is_some()).map(str::to_owned).collect(),
        members: game
            .knights
            .iter()
            .zip(1..)
            .map(|(knight, number)| journal::member(game, knight, number))
            .collect(),
        premise: premise(game),
        stage: game
            .playing()
            .next()
            .map(|_| prompt.map_or_else(|| closing::stage(game), |prompt| stage(game, prompt))),
        offers: prompt
            .iter()
            .flat_map(|prompt| pace::options(game, prompt).into_iter().zip(1..))
            .map(offer)
            .collect(),
        dues,
        acting: prompt.map(|prompt| prompt.who),
        charted: "Chivalry points".to_owned(),
        ..Board::default()
    }
}

fn premise(game: &Camelot) -> Panel {
    let Some(scenario) = &game.scenario else {
        return Panel {
            title: "Knights of Camelot".to_owned(),
            rows: vec![Tone::Plain.row("Seat 1 to 6 knights, and start a game.")],
        };
    };
    let mut rows = vec![
        Tone::Plain.item("Goal", knavery::table_goal(game, scenario.goal)),
        Tone::Plain.item("Start", format!("{} CP, {} VP", scenario.cp, scenario.vp)),
    ];
    let has_knaves =
        game.knights.iter().any(|knight| knight.has(Mark::Knave)) && !knavery::has_only_knaves(game);
    rows.extend(has_knaves.then(|| Tone::Plain.item("Knaves", knavery::GOAL)));
    rows.extend((!scenario.options.is_empty()).then(|| {
        Tone::Plain.item("Options", listed(scenario.options.iter().map(|rule| rule.label()), "and"))
    }));
    rows.extend((!game.slain.is_empty()).then(|| Tone::Plain.item("Slain", listed(&game.slain, "and"))));
    rows.push(Row::Gap);
    rows.extend(LEGEND.map(|(sign, meaning)| Tone::Plain.item(sign, meaning)));
    Panel { title: scenario.name.clone(), rows }
}

/// The moves that the knight who is asked has left.
pub fn moves_left(game: &Camelot, prompt: &Prompt) -> i32 {
    match game.steps.last().map(|frame| &frame.step) {
        Some(Step::Travel(left, _)) if prompt.topic == Topic::Move => (*left).clamp(0, 4),
        _ => 0,
    }
}

fn stage(game: &Camelot, prompt: &Prompt) -> Stage {
    let knight = game
        .playing()
        .find(|knight| knight.id == prompt.who)
        .or(game.playing().next())
        .cloned()
        .unwrap_or_default();
    let reach = game.in_reach(&knight, moves_left(game, prompt));
    let luck = if knight.has(Mark::Awake) { format!(" · luck {}+", knight.luck) } else { String::new() };
    let title = format!("Turn {} · {}{luck}", game.round, clip(&knight.name, 16));
    let rows = match fray(game) {
        Some(rows) => [rows, vec![Row::Gap, roster(game, &knight)]].concat(),
        None => [vec![roster(game, &knight)], outlook(game, &knight, &reach)].concat(),
    };
    let (map, footnotes) = (Some(map::around(game, &knight, &reach)), wording::footnotes(game, prompt));
    Stage { map, panel: Panel { title, rows }, footnotes, ..Stage::default() }
}

fn roster(game: &Camelot, acting: &Knight) -> Row {
    let line = |(knight, number): (&Knight, u32)| {
        let tone = if knight.id == acting.id { Tone::Strong } else { Tone::Plain };
        let note = journal::conditions(game, knight)
            .into_iter()
            .next()
            .unwrap_or_else(|| Tone::Dim.span(clip(&knight.at, 14)));
        let numbers = [knight.cp, knight.vp, knight.wl(), knight.vl()].map(|number| tone.span(number));
        [wording::colour(game, knight).span(format!("[{number}]{}", clip(&knight.name, 8)))]
            .into_iter()
            .chain(numbers)
            .chain([note])
            .collect()
    };
    let heads = ["", "CP", "VP", "WL", "VL", ""]
        .map(|head| (head.to_owned(), if head.is_empty() { Align::Left } else { Align::Right }));
    Row::Table(
        heads.into(),
        game.knights.iter().zip(1..).filter(|(knight, _)| !knight.at.is_empty()).map(line).collect(),
    )
}

/// The knight's errands with their routes, what he has with him, and where he could get to this turn.
fn outlook(game: &Camelot, knight: &Knight, reach: &[String]) -> Vec<Row> {
    let way = |sign: &str, title: String, site: &str| {
        Row::Item(
            sign.to_owned(),
            vec![Tone::Strong.span(title), Tone::Dim.span(format!(" {}", journal::way(game, knight, site)))],
        )
    };
    // An errand bears the letter by which the options that would give it up are marked.
    let lettered = |errand: &Errand| {
        let own = knight.stakes().find(|(_, own)| std::ptr::eq(*own, errand));
        let letter = own.map(|(letter, _)| letter).unwrap_or_default();
        way(&format!("{}{letter}", map::ERRAND), stake(errand), &errand.site)
    };
    let mut rows: Vec<Row> = knight.errands.iter().map(lettered).collect();
    rows.extend(
        game.calling(knight).map(|calling| way(map::GRAIL, calling.title.to_owned(), &calling.place)),
    );
    rows.extend(knavery::outlook(knight));
    let mut means = vec![wording::gear(&knight.gear)];
    means.extend(
        knight
            .dwarf
            .iter()
            .map(|_| "a dwarf".to_owned())
            .chain(knight.mascot.iter().chain(knight.following()).map(|being| being.name.clone())),
    );
    rows.push(Tone::Plain.item("Has", means.join(", ")));
    let oaths = knight.of_class(Class::Oath);
    rows.extend(
        (!oaths.is_empty())
            .then(|| Tone::Plain.item("Sworn", listed(oaths.iter().map(|oath| oath.label(1)), "and"))),
    );
    rows.extend(
        game.wizard
            .iter()
            .map(|lair| Tone::Plain.item(map::WIZARD, format!("Merlin or Morgan is in {lair}"))),
    );
    let goal = game.scenario.as_ref().filter(|_| !knight.has(Mark::Knave) && game.calling(knight).is_none());
    rows.extend(goal.map(|scenario| Tone::Plain.item("Goal", scenario.goal.explain())));
    rows.extend((!reach.is_empty()).then(|| Tone::Dim.item("Reach", reach.join(", "))));
    rows
}

/// The combat view: the two who fight, the chances of a pass, and who waits behind them.
fn fray(game: &Camelot) -> Option<Vec<Row>> {
    let (combat, both) = (game.combat.as_ref()?, game.both_arms()?);
    let mut rows = Vec::new();
    for arms in &both {
        let figure = Tone::Strong.span(format!("{}/{}", arms.left.max(0), arms.wl));
        rows.push(Row::meter(
            clip(&arms.being.name, 14),
            f64::from(arms.left.max(0)) / f64::from(arms.wl.max(1)),
            figure,
        ));
    }
    rows.push(Tone::Plain.row(format!("{} against {}", both[0].describe(), both[1].describe())));
    let [hits, is_hit] = combat::odds::pass(&both[0], &both[1]).map(percent);
    let dealt = combat.duel.stances.map(|stance| stance.dealt);
    let score = if game.is_short() {
        format!("Pass {} of 3, {} to {}. ", (combat.duel.passes + 1).min(3), dealt[0], dealt[1])
    } else {
        String::new()
    };
    rows.push(Tone::Dim.row(format!("{score}Wounds {hits}, is wounded {is_hit}")));
    for (side, label) in Side::BOTH.into_iter().zip(["With", "Next"]) {
        let waiting: Vec<_> =
            combat.sides[side as usize].iter().skip(1).map(|fighter| fighter.being.clone()).collect();
        rows.extend((!waiting.is_empty()).then(|| Tone::Plain.item(label, cards::roll_call(&waiting))));
    }
    Some(rows)
}
